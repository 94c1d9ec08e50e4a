//! What the recording of one game needs to know of its events.

use super::modes;
use crate::base::{GameKind, Mode, Name};
use crate::wars::protocol::Event;
use crate::wire::{Finish, Placing};

/// `earlier` gives a recording's events before its result, the latest first.
pub fn finish_in<'a>(
    earlier: impl Iterator<Item = &'a str>,
    mode: Mode,
    placings: &[Placing],
) -> Finish {
    let mut events = earlier.take_while(|line| !begins_game(line));
    match finish_of(mode, placings) {
        Finish::Won if events.any(|line| Event::parse(line) == Some(Event::Tied)) => Finish::Tied,
        finish => finish,
    }
}

/// What the placings of a `result` show. They name no teams, so a tie of some teams above others
/// looks like a win.
pub fn finish_of(mode: Mode, placings: &[Placing]) -> Finish {
    let firsts = placings.iter().filter(|placing| placing.place == 1).count();
    if modes::info(mode).has_teams && firsts < placings.len() {
        return Finish::Won;
    }
    Finish::of(firsts, placings.first().map_or(0, |first| first.score))
}

/// The event that turns a recording's viewer to the player who made it, if the game needs one.
pub fn opening_event(kind: GameKind, player: &Name) -> Option<String> {
    (kind == GameKind::Wars).then(|| Event::Follow(player.clone()).to_string())
}

/// Whether `event` is the first of a game, so that nothing of an earlier game is needed after it.
pub fn begins_game(event: &str) -> bool {
    ["game:", "chase:1:", "round:"].iter().any(|start| event.starts_with(start))
}

/// The events of StahrWars that are sent only when they change, so that the last of each still
/// holds in the next round.
pub const LASTING_EVENTS: [&str; 6] = ["captains", "where", "leader", "teams", "beacons", "board"];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_teams_level_above_a_third_have_no_win() {
        let placings = [("a", 1, 90), ("b", 1, 90), ("c", 3, 10)].map(|(name, place, score)| {
            Placing { name: Name::lenient(name), place, score, gain: 0 }
        });
        for (earlier, finish) in [(&["won:a", "tied"][..], Finish::Tied), (&["won:a"], Finish::Won)]
        {
            assert_eq!(finish_in(earlier.iter().copied(), Mode::Conquest, &placings), finish);
        }
    }
}
