//! What the chase adds to the screens that it shares with the classic game.

mod moment;
pub mod players;
pub mod results;
mod show;
pub mod stakes;

pub use show::Show;

use super::View;
use crate::base::text::{counted, joined};
use crate::sense::chase::{Round, Verdict};
use crate::sense::position::{Phase, PlayerId};
use crate::term::theme::Tone;

pub const ABOUT: &str = "Everyone hides a picture and hunts another player's, all at once. Each \
    turn, attack a square of your quarry's picture or guess it. The sooner a right guess comes, \
    the more it scores, with a bonus while you are still hidden. A wrong one ends your hunt for \
    the round. The most points win.";

/// For the title, which has room for a name or two.
pub fn waiting_for(view: &View) -> String {
    let awaited = view.game.position.player_ids().filter(|&player| view.game.awaits(player));
    let names: Vec<_> = awaited.map(|player| view.game.name(player)).collect();
    match names.len() {
        ..=2 => format!("Waiting for {}", joined(names, ", ")),
        count => format!("Waiting for {count} players"),
    }
}

/// Says what the host has done in this person's place, until they move themselves.
pub fn what_was_missed(view: &View) -> Option<String> {
    let game = view.game;
    let round = game.chase().filter(|_| game.is_my_turn())?;
    match game.turns_missed() {
        0 if round.turn == 1 && game.was_pick_forced() => {
            Some("You missed the pick, so the host chose for you.".into())
        }
        0 => None,
        turns => Some(format!("You missed {}, so the host moved for you.", counted(turns, "turn"))),
    }
}

/// What a player is doing, or how their hunt has ended.
pub fn doing(round: &Round, player: PlayerId, view: &View) -> (String, Tone) {
    let hunt = round.hunt(player);
    let (word, tone) = match (hunt.verdict, view.game.phase, view.game.awaits(player)) {
        (Some(Verdict::Caught { points, .. }), ..) => {
            return (format!("caught +{points}"), Tone::TableStrong);
        }
        (Some(Verdict::Missed), ..) => ("missed", Tone::TableAlarm),
        _ if hunt.has_left => ("gone", Tone::TableFaint),
        _ if view.model.room.is_away(view.game.name(player)) => ("away", Tone::TableAlarm),
        (_, Phase::Picking, true) => ("picking", Tone::TableAccent),
        (_, Phase::Picking, false) => ("ready", Tone::TableFaint),
        (_, _, true) => ("to move", Tone::TableAccent),
        (_, _, false) => ("moved", Tone::TableFaint),
    };
    (word.into(), tone)
}
