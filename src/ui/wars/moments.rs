//! Noticing the big moments of a round, by comparing a model with what was last seen of it.

use crate::term::palette;
use std::time::Duration;

use super::headline::Headline;
use super::mode::Objective;
use super::modes;
use super::scene::{DrawContext, Scene, is_spectator};
use crate::base::{Name, Time, earliest, millis, seconds};
use crate::term::{Motion, Tone};
use crate::wars::{Model, RoundStage};

const HEADLINE_TIME: Duration = millis(1800);
const CONFETTI_TIME: Duration = millis(1500);
const GAIN_TIME: Duration = millis(900);
/// In a close race the lead changes with every treasure, and only some of that is news.
const LEAD_NEWS_GAP: Duration = seconds(15);

struct Seen {
    round: u32,
    subject: Name,
    treasure: u32,
    leader: Option<Name>,
    objectives: Vec<Objective>,
    last_wreck: Option<Time>,
    is_counting_down: bool,
    has_winner: bool,
}

impl Seen {
    fn of(model: &Model) -> Self {
        Self {
            round: model.round,
            subject: model.subject.clone(),
            treasure: model.vitals.treasure,
            leader: model.leader.clone(),
            objectives: modes::of(model).objectives(model),
            last_wreck: model.wreck.as_ref().map(|wreck| wreck.at),
            is_counting_down: matches!(model.stage, RoundStage::Countdown(_)),
            has_winner: model.winner.is_some(),
        }
    }
}

#[derive(Default)]
pub struct Moments {
    seen: Option<Seen>,
    /// Each with the time at which it ends.
    headline: Option<(Headline, Time)>,
    gain: Option<(i64, Time)>,
    next_lead_news: Time,
    /// It falls when the round is won, until a key ends that.
    pub confetti: Option<Motion>,
}

impl Moments {
    /// A spectator is told of everyone's moments, and a captain of their own.
    pub fn update(&mut self, context: DrawContext, scene: &Scene) {
        let (DrawContext { model, now, .. }, is_spectator) = (context, is_spectator(scene));
        let Some(before) = self.seen.replace(Seen::of(model)) else { return };
        if before.round != model.round {
            *self = Self { seen: self.seen.take(), ..Self::default() };
            return;
        }
        if model.winner.is_some() && !before.has_winner {
            self.confetti = Some(scene.motion(CONFETTI_TIME));
        }
        if before.subject != model.subject {
            self.gain = None;
        } else if before.treasure != model.vitals.treasure {
            let change = i64::from(model.vitals.treasure) - i64::from(before.treasure);
            let so_far = Some(self.gain(now)).filter(|gain| gain.signum() == change.signum());
            self.gain = Some((so_far.unwrap_or(0) + change, now + GAIN_TIME));
        }
        let news = kill(&before, context, is_spectator)
            .or_else(|| start(&before, model))
            .or_else(|| modes::of(model).headline(&before.objectives, model, is_spectator))
            .or_else(|| self.change_of_lead(&before, context, is_spectator));
        if model.winner.is_some() {
            self.headline = None;
        } else if let Some(headline) = news {
            let headline = Headline { opens_at: Some(now), ..headline };
            self.headline = Some((headline, now + HEADLINE_TIME));
        }
    }

    fn change_of_lead(
        &mut self,
        before: &Seen,
        context: DrawContext,
        is_spectator: bool,
    ) -> Option<Headline> {
        let DrawContext { model, now, .. } = context;
        let leader = model.leader.as_ref().filter(|&name| before.leader.as_ref() != Some(name))?;
        // The first treasure of a round makes a leader, which is no news.
        let ousted = before.leader.as_ref()?;
        if now < self.next_lead_news || self.headline(now).is_some() {
            return None;
        }
        let tone = context.badge(leader).paint();
        let headline = if is_spectator {
            Headline::new("New lead", format!("{leader} passes {ousted}"), tone)
        } else if *leader == model.subject {
            Headline::new("You lead", "Everyone will be after you", tone)
        } else if *ousted == model.subject {
            Headline::new("Passed", format!("{leader} has taken your lead"), Tone::Alarm)
        } else {
            return None;
        };
        self.next_lead_news = now + LEAD_NEWS_GAP;
        Some(headline)
    }

    pub fn headline(&self, now: Time) -> Option<&Headline> {
        self.headline.as_ref().filter(|(_, end)| *end > now).map(|(headline, _)| headline)
    }

    /// The treasure that has just been won, or lost if it is negative.
    pub fn gain(&self, now: Time) -> i64 {
        self.gain.filter(|&(_, end)| end > now).map_or(0, |(gain, _)| gain)
    }

    /// Ends what moves. Words stay for their time, since in flight keys come all the time.
    pub fn skip(&mut self) {
        self.confetti = None;
        if let Some((headline, _)) = &mut self.headline {
            headline.opens_at = None;
        }
    }

    pub fn deadline(&self, now: Time) -> Option<Time> {
        let ends = [self.headline.as_ref().map(|(_, end)| *end), self.gain.map(|(_, end)| end)];
        let next_end = ends.into_iter().flatten().filter(|&end| end > now).min();
        earliest([next_end, self.headline(now).and_then(|headline| headline.next_change(now))])
    }
}

fn kill(before: &Seen, context: DrawContext, is_spectator: bool) -> Option<Headline> {
    let model = context.model;
    let wreck = model.wreck.as_ref().filter(|wreck| before.last_wreck != Some(wreck.at))?;
    let killer = wreck.killer.as_ref()?;
    let is_by_subject = *killer == model.subject;
    let words = if is_spectator && (is_by_subject || wreck.name == model.subject) {
        format!("{killer} destroyed {}", wreck.name)
    } else if is_by_subject {
        format!("You destroyed {}", wreck.name)
    } else {
        return None;
    };
    Some(Headline::new("Kill!", words, context.badge(killer).paint()))
}

fn start(before: &Seen, model: &Model) -> Option<Headline> {
    let has_started = before.is_counting_down && matches!(model.stage, RoundStage::Playing(_));
    has_started.then(|| Headline::new("Go!", "", Tone::Of(palette::LAND)))
}
