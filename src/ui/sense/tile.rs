//! One player on the overview, with a board that the mode chooses.

use super::backdrop::draw_turning;
use super::board;
use super::card_grid::CardGrid;
use super::view::{Target, View};
use crate::base::Square;
use crate::sense::{Phase, PlayerId};
use crate::term::{Frame, Rect, Spot, Tone, lettering};

pub const CAPTION_ROWS: i32 = 2;

pub struct Tile {
    /// Whose picture is under the board. Their name is over it.
    pub hider: PlayerId,

    /// Nothing more will be shown of the board.
    pub is_closed: bool,
    /// How far a picture that has been found is turned over, from 0 to 1.
    pub turned: f64,
    pub captions: [(String, Tone); CAPTION_ROWS as usize],
}

impl Tile {
    pub fn draw(
        &self,
        frame: &mut Frame,
        mut area: Rect,
        cards: &CardGrid,
        name_rows: i32,
        view: &View,
    ) {
        let game = view.game;
        if game.phase == Phase::Playing {
            frame.spot(area, Spot::of(Target::Player(self.hider)));
        }
        let livery = view.livery(self.hider);
        let (letters, band) = if self.is_closed {
            (Tone::Faint, Tone::Bar)
        } else {
            (Tone::Paint(livery), Tone::Hull(livery))
        };
        if name_rows > 1 {
            let name = lettering::shortened(game.name(self.hider).as_str(), area.width - 2);
            lettering::draw(frame, area.cut_top(name_rows), name, letters);
        } else {
            cards.draw_name(frame, &mut area, &view.name_or(self.hider, "You"), band);
        }
        let place = cards.cut_card(&mut area);
        // The model also holds one's own picture, which may be shown only to its owner.
        match game.found_picture(self.hider).map(|picture| &view.model.pictures[picture]) {
            Some(picture) if self.is_closed => {
                cards.card.draw(frame, place, picture.black, Tone::CrossedOff);
            }
            Some(picture) => draw_turning(frame, place, cards.card, Some(picture), self.turned),
            None if self.is_closed => {
                frame.fill(place, Tone::CrossedOff);
                lettering::draw(frame, place.inset(place.width / 3, 1), "X", Tone::Alarm);
            }
            None if Square::all().all(|it| game.position.board(self.hider).shade(it).is_none()) => {
                draw_turning(frame, place, cards.card, None, 1.0)
            }
            None => {
                let known = game.position.board(self.hider);
                let set = (!view.model.is_by_eye).then_some(&view.model.pictures);
                board::draw_small(frame, place, cards.card, known, set);
            }
        }
        for (line, (caption, tone)) in area.rows().zip(&self.captions) {
            frame.centre(line, caption, *tone);
        }
    }
}
