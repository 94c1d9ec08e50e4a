//! One player on the television: in a classic game their board, and in a chase their quarry's.

use super::View;
use super::chase;
use super::players::count_tone;
use super::stage::draw_turning;
use super::target::Target;
use super::view::fitting;
use super::wall::Wall;
use super::{board, ending};
use crate::sense::chase::{Round, Verdict};
use crate::sense::position::{Phase, PlayerId};
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::Spot;
use crate::term::lettering;
use crate::term::theme::Tone;

pub const CAPTION_ROWS: i32 = 2;

pub struct Tile {
    player: PlayerId,
    /// Whose picture is under the board.
    hider: PlayerId,
    is_due: bool,
    /// Nothing more will be shown of the board.
    is_closed: bool,
    /// How far a picture that has been found is turned over, from 0 to 1.
    turned: f64,
    captions: [(String, Tone); CAPTION_ROWS as usize],
}

impl Tile {
    /// The captions get `width` columns. `progress` is that of the last turn's motion.
    pub fn of(player: PlayerId, width: i32, progress: f64, view: &View) -> Self {
        match view.game.chase() {
            Some(round) => Self::of_hunter(round, player, width, progress, view),
            None => Self::of_hider(player, width, view),
        }
    }

    fn of_hider(player: PlayerId, width: i32, view: &View) -> Self {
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
            (fitting(width, [ending::fate(game, player), String::new()]), Tone::TableFaint)
        } else if view.model.room.is_away(game.name(player)) {
            ("away".into(), Tone::TableAlarm)
        } else if is_due {
            (if is_picking { "picking" } else { "to move" }.into(), Tone::TableAccent)
        } else {
            (if is_picking { "ready" } else { "" }.into(), Tone::TableFaint)
        };
        let captions = [count, doing];
        Self { player, hider: player, is_due, is_closed: !is_in, turned: 1.0, captions }
    }

    fn of_hunter(round: &Round, player: PlayerId, width: i32, progress: f64, view: &View) -> Self {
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
        Self {
            player,
            hider,
            is_due: view.game.awaits(player),
            is_closed: hunt.verdict == Some(Verdict::Missed) || hunt.has_left,
            turned: if is_fresh { progress } else { 1.0 },
            captions: [target, chase::doing(round, player, view)],
        }
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        mut area: Rect,
        wall: &Wall,
        name_rows: i32,
        view: &View,
    ) {
        let game = view.game;
        if game.phase == Phase::Playing {
            frame.spot(area, Spot::of(Target::Player(self.hider)));
        }
        let (letters, band) = if self.is_due {
            (Tone::TableAccent, Tone::Hot)
        } else if self.is_closed {
            (Tone::TableFaint, Tone::Heading)
        } else {
            (Tone::TableStrong, Tone::Heading)
        };
        if name_rows > 1 {
            let name = lettering::shortened(game.name(self.player).as_str(), area.width - 2);
            lettering::draw(frame, area.cut_top(name_rows), name, letters);
        } else {
            wall.draw_name(frame, &mut area, &view.name_or(self.player, "You"), band);
        }
        let place = wall.cut_card(&mut area);
        // The model also holds one's own picture, which may be shown only to its owner.
        match game.found_picture(self.hider).map(|picture| &view.model.pictures[picture]) {
            Some(picture) if self.is_closed => {
                wall.card.draw(frame, place, picture.black, Tone::CrossedOff);
            }
            Some(picture) => draw_turning(frame, place, wall.card, Some(picture), self.turned),
            None if self.is_closed => {
                frame.fill(place, Tone::CrossedOff);
                lettering::draw(frame, place.inset(place.width / 3, 1), "X", Tone::TrayAlarm);
            }
            None => {
                let known = game.position.board(self.hider);
                let set = (!view.model.is_by_eye).then_some(&view.model.pictures);
                board::draw_small(frame, place, wall.card, known, set);
            }
        }
        for (line, (caption, tone)) in area.rows().zip(&self.captions) {
            frame.centre(line, caption, *tone);
        }
    }
}
