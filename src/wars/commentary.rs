//! Words for the events that the screen shows only for a moment, or not at all.

use super::chart::Thing;
use super::model::Model;
use super::protocol::{Cause, Event};
use super::report::{Report, Stage};
use super::space::Place;
use super::team::Beacon;
use super::tuning::FORTIFIED_WORTH;
use crate::base::name::Name;
use crate::base::text::sentence;
use crate::wire::view::Voice;

/// What to say about an event that `model` has not yet taken in.
pub fn comment_on(event: &Event, model: &Model) -> Option<(Voice, String)> {
    let me = &model.room.me;
    let news = match event {
        Event::Damage(1.., why) => return Some((Voice::Alarm, sentence(why))),
        Event::Ship(name, ship) if name == me => return arrival(ship.place, model),
        Event::Damage(0, why) => sentence(why),
        Event::Vitals(_) => event.to_string(),
        Event::Treasure(gained) => format!("+{gained} treasure."),
        Event::Hit { damage: 0, name, by, .. } if by == me => format!("{name}'s shields hold."),
        Event::Wreck { name, cause, killer, .. } if name != me => {
            fate(name, *cause, killer.as_ref(), me)
        }
        Event::Won(_) if model.is_tie => {
            format!("Round {} is a tie.", model.round)
        }
        Event::Won(name) => {
            let winner = model.victors.map_or(name.as_str(), |team| team.title());
            format!("{winner} wins round {}.", model.round)
        }
        _ => return None,
    };
    Some((Voice::News, news))
}

/// What to say about a report that `model` has not yet taken in.
pub fn comment_on_report(report: &Report, model: &Model) -> Option<(Voice, String)> {
    let me = &model.room.me;
    let news = match report {
        Report::Hoard(Some(hoard)) if model.hoard.is_none() => {
            format!("A hoard is coming to {}.", hoard.place.sector())
        }
        Report::Leader(Some(name)) if model.leader.as_ref() != Some(name) => {
            if name == me {
                "You lead, which makes you slower and worth more.".into()
            } else {
                format!("{name} takes the lead.")
            }
        }
        Report::Lost { treasure: lost @ 1.., .. } if model.subject == *me => {
            return Some((Voice::Alarm, format!("The wreck cost you {lost} treasure.")));
        }
        Report::Stage(Stage::Paused(_)) => "The host has paused the game.".into(),
        Report::Beacons(beacons) => return capture(beacons, model),
        _ => return None,
    };
    Some((Voice::News, news))
}

/// Tells of a beacon that has changed hands, or been fortified.
fn capture(beacons: &[Beacon], model: &Model) -> Option<(Voice, String)> {
    let state = |beacon: &Beacon| (beacon.holder, beacon.is_fortified);
    let mut numbered = (1..).zip(beacons.iter().zip(&model.beacons));
    let (number, (new, old)) = numbered.find(|(_, (new, old))| state(new) != state(old))?;
    let team = new.holder?.title();
    let text = if new.is_fortified {
        format!("{team} fortifies beacon {number}: it scores {FORTIFIED_WORTH} times over.")
    } else {
        format!("{team} takes beacon {number}.")
    };
    let is_ours = |beacon: &Beacon| beacon.holder == model.team_of(&model.room.me);
    let was_ours = old.holder.is_some() && is_ours(old) && !is_ours(new);
    Some((if was_ours { Voice::Alarm } else { Voice::News }, text))
}

/// What this seat's own ship has met at `place`, if it has just moved there.
fn arrival(place: Place, model: &Model) -> Option<(Voice, String)> {
    if model.ship()?.place == place {
        return None;
    }
    match model.chart.at(place)? {
        Thing::Planet => Some((Voice::News, "Landed: everything is restored.".into())),
        Thing::BlackHole => {
            Some((Voice::Alarm, "A black hole flings you across the universe!".into()))
        }
        Thing::Star | Thing::Treasure => None,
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
