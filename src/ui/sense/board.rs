//! Boards: what is known of an opponent's picture, and one's own with the attacks on it.

use super::art::{self, Size};
use crate::base::square::Square;
use crate::sense::coach::Suspect;
use crate::sense::picture::Squares;
use crate::sense::position::{Board, PlayerId};
use crate::sense::protocol::Shade;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;

/// With its labels and a margin.
pub const COLUMNS: i32 = 24;
pub const ROWS: i32 = 11;

pub const HEAT_KEY: &str = "9 halves them, 1 tells little, <> is best";

pub struct BoardView<'a> {
    pub player: PlayerId,
    pub board: &'a Board,
    pub pointer: Option<Square>,
    /// For the coach's heat map.
    pub heat: Option<&'a Suspect>,
    /// The coach's choice.
    pub best: Option<Square>,
}

fn square_area(squares: Rect, square: Square) -> Rect {
    squares.part(2 * square.column(), square.row(), 2, 1)
}

/// Where the squares go, so that a picture drawn below lines up with them.
pub fn without_labels(area: Rect) -> Rect {
    area.part(3, 0, Size::Full.columns(), area.height)
}

impl BoardView<'_> {
    pub fn draw(&self, frame: &mut Frame, mut area: Rect) {
        let letters = without_labels(area.cut_top(1));
        for index in 0..Square::SIDE as i32 {
            let diagonal = Square::at(index, index);
            let tone = |is_pointed| if is_pointed { Tone::TableStrong } else { Tone::TableFaint };
            let (in_column, in_row) =
                self.pointer.map_or((false, false), |it| (it.column() == index, it.row() == index));
            frame.text(
                letters.part(2 * index, 0, 2, 1),
                &diagonal.letter().to_string(),
                tone(in_column),
            );
            frame.text(area.row(index), &format!("{:>2}", index + 1), tone(in_row));
        }
        for square in Square::all() {
            let cell = square_area(without_labels(area), square);
            let (glyphs, tone) = self.look(square);
            frame.text(cell, &glyphs, tone);
            frame.spot(cell, Spot::Square(self.player, square));
        }
    }

    fn look(&self, square: Square) -> (String, Tone) {
        let (glyphs, tone) = match (self.board.shade(square), self.pointer == Some(square)) {
            (Some(Shade::Black), true) => ("[#", Tone::MarkOnBlack),
            (Some(Shade::White), true) => ("[X", Tone::Pointer),
            (None, true) => ("[]", Tone::Pointer),
            (Some(Shade::Black), false) => ("██", Tone::Ink),
            (Some(Shade::White), false) => ("X ", Tone::Paper),
            (None, false) if self.best == Some(square) => ("<>", Tone::BarKey),
            (None, false) => {
                match self.heat.map(|suspect| suspect.evenness(square)).filter(|&it| it > 0.0) {
                    Some(evenness) => return heat(evenness),
                    None => ("· ", Tone::Unknown),
                }
            }
        };
        (glyphs.into(), tone)
    }
}

/// A digit from 1, for a lopsided split, to 9 for an even one.
fn heat(evenness: f64) -> (String, Tone) {
    let smaller_share = (1.0 - (1.0 - evenness).max(0.0).sqrt()) / 2.0;
    let digit = (smaller_share * 18.0).round().max(1.0) as u8;
    let tone = match digit {
        8.. => Tone::Hot,
        5.. => Tone::Warm,
        _ => Tone::Cool,
    };
    (format!("{digit} "), tone)
}

/// One's own picture, with an X on each square attacked.
pub fn draw_own(frame: &mut Frame, area: Rect, black: Squares, board: &Board) {
    art::draw(frame, area, black, Size::Full, Tone::Paper);
    for square in Square::all() {
        match board.shade(square) {
            Some(Shade::Black) => frame.text(square_area(area, square), "X ", Tone::MarkOnBlack),
            Some(Shade::White) => frame.text(square_area(area, square), "X ", Tone::MarkOnWhite),
            None => {}
        }
    }
}
