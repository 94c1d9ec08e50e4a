//! Words for the events that the screen shows only for a moment, or not at all.

use super::chart::Thing;
use super::model::Model;
use super::protocol::{Cause, Event};
use super::space::Place;
use crate::base::name::Name;
use crate::base::text::sentence;
use crate::host::view::Voice;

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
        Event::Won(name) => format!("{name} wins round {}.", model.round),
        _ => return None,
    };
    Some((Voice::News, news))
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
