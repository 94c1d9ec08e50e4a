//! A player among all the boards, with their own board.

use super::ending::fate;
use crate::sense::position::{Phase, PlayerId};
use crate::term::theme::Tone;
use crate::ui::sense::players::count_tone;
use crate::ui::sense::tile::Tile;
use crate::ui::sense::view::{View, fitting};

pub fn of(player: PlayerId, width: i32, view: &View) -> Tile {
    let game = view.game;
    let is_in = game.position.is_in(player);
    let is_picking = game.phase == Phase::Picking;
    let is_due = game.awaits(player);
    let left = view.candidates(player);
    let count = if is_in {
        (format!("{left} left"), count_tone(left))
    } else {
        ("out".into(), Tone::TableFaint)
    };
    let doing = if !is_in {
        (fitting(width, [fate(game, player), String::new()]), Tone::TableFaint)
    } else if view.model.room.is_away(game.name(player)) {
        ("away".into(), Tone::TableAlarm)
    } else if is_due {
        (if is_picking { "picking" } else { "to move" }.into(), Tone::TableAccent)
    } else {
        (if is_picking { "ready" } else { "" }.into(), Tone::TableFaint)
    };
    let captions = [count, doing];
    Tile { player, hider: player, is_due, is_closed: !is_in, turned: 1.0, captions }
}
