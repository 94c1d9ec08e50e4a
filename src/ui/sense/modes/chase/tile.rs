//! A player among all the boards, with their quarry's board.

use super::words::{doing, round};
use crate::sense::modes::chase::round::GuessResult;
use crate::sense::position::PlayerId;
use crate::term::theme::Tone;
use crate::ui::sense::players::count_tone;
use crate::ui::sense::tile::Tile;
use crate::ui::sense::view::{View, fitting};

pub fn of(player: PlayerId, width: i32, progress: f64, view: &View) -> Tile {
    let round = round(view);
    let (hunt, hider) = (round.hunt(player), round.quarry(player));
    let (quarry, left) = (view.name_or(hider, "you"), view.candidates(hider));
    let target = match view.game.found_picture(hider) {
        Some(picture) => {
            let picture = &view.model.pictures[picture].name;
            let wordings = [format!("{quarry} had: {picture}"), format!("→ {quarry}")];
            (fitting(width, wordings), Tone::Table)
        }
        None if !hunt.is_on() => (format!("→ {quarry}"), Tone::TableFaint),
        None => {
            let wordings = [
                format!("hunts {quarry}: {left} left"),
                format!("→ {quarry}: {left} left"),
                format!("→ {quarry}: {left}"),
                format!("{left} left"),
            ];
            (fitting(width, wordings), count_tone(left))
        }
    };
    let is_fresh = view.game.last_turn().iter().any(|&(by, _)| by == player);
    Tile {
        player,
        hider,
        is_due: view.game.awaits(player),
        is_closed: hunt.guess == Some(GuessResult::Missed) || hunt.has_left,
        turned: if is_fresh { progress } else { 1.0 },
        captions: [target, doing(round, player, view)],
    }
}
