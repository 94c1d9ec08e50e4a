//! Words for the events that the screen shows only for a moment, or not at all.

use crate::base::name::Name;
use crate::base::text::sentence;
use crate::wars::chart::{Chart, Thing};
use crate::wars::protocol::{Cause, Event};
use crate::wars::report::{Report, RoundStage};
use crate::wars::space::Place;
use crate::wars::team::{Beacon, Team};
use crate::wire::view::Voice;

/// What a seat knew before an event.
pub struct Commentator<'a> {
    pub me: &'a Name,
    /// The view follows its own ship.
    pub is_subject: bool,
    pub team: Option<Team>,
    /// Where the followed ship is.
    pub place: Option<Place>,
    pub chart: &'a Chart,
    pub round: u32,
    pub is_tie: bool,
    pub victors: Option<Team>,
    pub leader: Option<&'a Name>,
    pub has_hoard: bool,
    pub beacons: &'a [Beacon],
}

impl Commentator<'_> {
    /// What to say about an event that the model has yet to take in.
    pub fn on_event(&self, event: &Event) -> Option<(Voice, String)> {
        let me = self.me;
        let news = match event {
            Event::Damage(1.., why) => return Some((Voice::Alarm, sentence(why))),
            Event::Ship(name, ship) if name == me => return self.arrival(ship.place),
            Event::Damage(0, why) => sentence(why),
            Event::Vitals(_) => event.to_string(),
            Event::Treasure(gained) => format!("+{gained} treasure."),
            Event::Hit { damage: 0, name, by, .. } if by == me => format!("{name}'s shields hold."),
            Event::Wreck { name, cause, killer, .. } if name != me => {
                fate(name, *cause, killer.as_ref(), me)
            }
            Event::Won(_) if self.is_tie => {
                format!("Round {} is a tie.", self.round)
            }
            Event::Won(name) => {
                let winner = self.victors.map_or(name.as_str(), |team| team.title());
                format!("{winner} wins round {}.", self.round)
            }
            _ => return None,
        };
        Some((Voice::News, news))
    }

    /// What to say about a report that the model has yet to take in.
    pub fn on_report(&self, report: &Report) -> Option<(Voice, String)> {
        let me = self.me;
        let news = match report {
            Report::Hoard(Some(hoard)) if !self.has_hoard => {
                format!("A hoard is coming to {}.", hoard.place.sector())
            }
            Report::Leader(Some(name)) if self.leader != Some(name) => {
                if name == me {
                    "You lead, which makes you slower and worth more.".into()
                } else {
                    format!("{name} takes the lead.")
                }
            }
            Report::Lost { treasure: lost @ 1.., .. } if self.is_subject => {
                return Some((Voice::Alarm, format!("The wreck cost you {lost} treasure.")));
            }
            Report::Stage(RoundStage::Paused(_)) => "The host has paused the game.".into(),
            Report::Beacons(beacons) => return self.capture(beacons),
            _ => return None,
        };
        Some((Voice::News, news))
    }

    /// Tells of a beacon that has changed hands, or been fortified.
    fn capture(&self, beacons: &[Beacon]) -> Option<(Voice, String)> {
        let state = |beacon: &Beacon| (beacon.holder, beacon.is_fortified);
        let mut numbered = (1..).zip(beacons.iter().zip(self.beacons));
        let (number, (new, old)) = numbered.find(|(_, (new, old))| state(new) != state(old))?;
        let team = new.holder?.title();
        let text = if new.is_fortified {
            format!(
                "{team} fortifies beacon {number}: it scores {} times over.",
                Beacon::FORTIFIED_WORTH
            )
        } else {
            format!("{team} takes beacon {number}.")
        };
        let is_ours = |beacon: &Beacon| beacon.holder == self.team;
        let was_ours = old.holder.is_some() && is_ours(old) && !is_ours(new);
        Some((if was_ours { Voice::Alarm } else { Voice::News }, text))
    }

    /// What this seat's own ship has met at `place`, if it has just moved there.
    fn arrival(&self, place: Place) -> Option<(Voice, String)> {
        if self.place? == place {
            return None;
        }
        match self.chart.at(place)? {
            Thing::Planet => Some((Voice::News, "Landed: everything is restored.".into())),
            Thing::BlackHole => {
                Some((Voice::Alarm, "A black hole flings you across the universe!".into()))
            }
            Thing::Star | Thing::Treasure => None,
        }
    }
}

fn fate(victim: &Name, cause: Cause, killer: Option<&Name>, me: &Name) -> String {
    match killer {
        Some(killer) if killer == me => format!("You destroyed {victim}!"),
        Some(killer) => format!("{killer} destroyed {victim}."),
        None if cause == Cause::Star => format!("{victim} flew into a star."),
        None => format!("{victim} scuttled."),
    }
}
