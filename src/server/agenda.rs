//! The agenda of a party: the games that a table goes through by itself.

use std::time::Duration;

use crate::base::{Fields, Mode, Skill, Time, seconds};
use crate::games::{Setup, modes};
use crate::host::options::MODE;
use crate::host::referee::Direction;
use crate::host::{Host, Options};
use crate::wars::options::TIME;
use crate::wire::series::PartyNews;

/// They follow the lobby, which is step 0.
const STEPS: [Mode; 5] = [Mode::Drawing, Mode::Chase, Mode::Race, Mode::Race, Mode::Conquest];
/// For reading a result. StahrWars would start another round after 15 seconds.
const PAUSE: Duration = seconds(14);
const SECONDS_A_ROUND: u32 = 360;
/// Easy bots make up these numbers.
const LEAST_HUNTERS: usize = 3;
const LEAST_CAPTAINS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agenda {
    step: usize,
    /// The results that the series had when this step began.
    games_before: u32,
    /// When the next step begins, once this one is over.
    due: Option<Time>,
}

impl Agenda {
    fn mode(self) -> Option<Mode> {
        STEPS.get(self.step.checked_sub(1)?).copied()
    }

    pub const fn is_over(self) -> bool {
        self.step > STEPS.len()
    }

    pub const fn deadline(self) -> Option<Time> {
        if self.is_over() { Some(Time::START) } else { self.due }
    }

    pub fn news(self) -> PartyNews {
        let next = match STEPS.get(self.step) {
            None => "the finale",
            Some(Mode::Race) if self.mode() == Some(Mode::Race) => "a second race",
            Some(&mode) => modes::info(mode).title,
        };
        PartyNews {
            step: self.step as u32,
            steps: STEPS.len() as u32,
            next: next.into(),
            due: self.due,
        }
    }

    /// The agenda at its next step, and what is played in that, if anything.
    pub fn next(self, host: &Host) -> (Self, Option<Setup>) {
        let next = Self { step: self.step + 1, games_before: host.games_played(), due: None };
        let people = host.room().players().filter(|(_, seat)| !seat.name.is_bot()).count();
        (next, next.mode().map(|mode| setup(mode, people)))
    }

    /// Starts this step's game or the pause after it, and says whether it has.
    pub fn advance(&mut self, host: &mut Host, now: Time) -> bool {
        let Some(mode) = self.mode() else { return false };
        // A round with nothing to guess has no result.
        let is_done = match mode {
            Mode::Drawing => self.due.is_some() || host.drawings().is_some(),
            _ => host.games_played() > self.games_before,
        };
        // A party waits for its people, as after a restart.
        let is_pausing = is_done && host.room().has_people();
        if is_pausing != self.due.is_some() {
            self.due = is_pausing.then_some(now + PAUSE);
            host.set_party(Some(self.news()), now);
            return true;
        }
        let should_start = !is_done && !host.is_under_way() && host.room().has_people();
        should_start && host.direct(Direction::Start, now).is_ok()
    }

    /// None if no game would be cut short.
    pub fn note_on_skipping(self) -> Option<String> {
        let is_cut_short = self.mode().is_some() && self.due.is_none();
        is_cut_short.then(|| format!("The host skipped game {}.", self.step))
    }

    pub fn is_due(self, now: Time) -> bool {
        self.due.is_some_and(|due| due <= now)
    }

    pub fn record(self) -> String {
        format!("party:{}:{}", self.step, self.games_before)
    }

    pub fn restore(mut fields: Fields) -> Option<Self> {
        Some(Self { step: fields.parse::<u8>()?.into(), games_before: fields.parse()?, due: None })
    }
}

fn setup(step: Mode, people: usize) -> Setup {
    let draws_first = step == Mode::Drawing;
    let mode = if draws_first { Mode::Chase } else { step };
    let timed = Options::default().with(&TIME, SECONDS_A_ROUND);
    let (options, bots) = match step {
        Mode::Drawing => (Options::default(), 0),
        Mode::Race => (timed, LEAST_CAPTAINS.saturating_sub(people)),
        Mode::Conquest => (timed, people.max(LEAST_CAPTAINS).next_multiple_of(2) - people),
        _ => (Options::default(), LEAST_HUNTERS.saturating_sub(people)),
    };
    Setup {
        options: options.with(&MODE, mode),
        bots: Some(bots),
        skill: Skill::Easy,
        draws_first,
        ..Setup::default()
    }
}
