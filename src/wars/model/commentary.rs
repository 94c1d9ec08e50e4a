//! Words for what happens in a round.

use crate::base::Name;
use crate::wars::chart::Thing;
use crate::wars::protocol::Cause;
use crate::wars::team::{Beacon, Team};
use crate::wire::Voice;

/// Tells of a beacon that has changed hands, or been fortified.
pub fn capture(old: &[Beacon], new: &[Beacon], own: Option<Team>) -> Option<(Voice, String)> {
    let state = |beacon: &Beacon| (beacon.holder, beacon.is_fortified);
    let mut numbered = (1..).zip(new.iter().zip(old));
    let (number, (new, old)) = numbered.find(|(_, (new, old))| state(new) != state(old))?;
    let (team, worth) = (new.holder?.title(), Beacon::FORTIFIED_WORTH);
    let text = if new.is_fortified {
        format!("{team} fortifies beacon {number}: it scores {worth} times over.")
    } else {
        format!("{team} takes beacon {number}.")
    };
    let was_ours = own.is_some() && old.holder == own && new.holder != own;
    Some((if was_ours { Voice::Alarm } else { Voice::News }, text))
}

/// For a captain whose ship has just moved onto this.
pub fn arrival(thing: Thing) -> Option<(Voice, String)> {
    match thing {
        Thing::Planet => Some((Voice::News, "Landed: everything is restored.".into())),
        Thing::BlackHole => {
            Some((Voice::Alarm, "A black hole flings you across the universe!".into()))
        }
        Thing::Star | Thing::Treasure => None,
    }
}

pub fn new_leader(leader: &Name, me: &Name) -> String {
    if leader == me { "You take the lead.".into() } else { format!("{leader} takes the lead.") }
}

pub fn fate(victim: &Name, cause: Cause, killer: Option<&Name>, me: &Name) -> String {
    match killer {
        Some(killer) if killer == me => format!("You destroyed {victim}!"),
        Some(killer) => format!("{killer} destroyed {victim}."),
        None if cause == Cause::Star => format!("{victim} flew into a star."),
        None => format!("{victim} scuttled."),
    }
}
