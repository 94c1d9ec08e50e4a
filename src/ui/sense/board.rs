//! Boards: what is known of an opponent's picture, and one's own with the attacks on it.

use super::layout::LABEL_COLUMNS;
use super::view::Target;
use crate::base::Square;
use crate::pictures::{PictureSet, Squares};
use crate::sense::{Board, Shade, Suspect};
use crate::term::{Depth, Pixels, palette};
use crate::term::{Frame, Pixel, Rect, Spot, Tone, columns};
use crate::ui::pictures::art::Card;

const SIDE: i32 = Square::SIDE as i32;

/// The hundred squares of a board, under a row for its letters or its name.
#[derive(Clone, Copy)]
pub struct SquareGrid {
    pub heading: Rect,
    pub squares: Rect,
    /// The rows that a square takes.
    scale: i32,
}

impl SquareGrid {
    pub fn new(area: Rect) -> Self {
        let scale = (area.height / SIDE).max(1);
        let width = 2 * SIDE * scale;
        Self {
            heading: area.part(LABEL_COLUMNS, 0, width, 1),
            squares: area.part(LABEL_COLUMNS, 1, width, SIDE * scale),
            scale,
        }
    }

    fn cell(self, square: Square) -> Rect {
        let Self { squares, scale, .. } = self;
        squares.part(2 * scale * square.column(), scale * square.row(), 2 * scale, scale)
    }

    /// Fills a square, and writes `mark` in its middle.
    fn draw(self, frame: &mut Frame, square: Square, fill: char, mark: &str, tone: Tone) {
        let cell = self.cell(square);
        frame.fill_with(cell, fill, tone);
        frame.text(cell.centred(2, 1), mark, tone);
    }
}

pub struct BoardView<'a> {
    pub board: &'a Board,
    pub pointer: Option<Square>,
    /// A picture that is tried on the board: it shows through the squares that are not known.
    pub tried: Option<Squares>,
    /// For the coach's rating of each square.
    pub rated: Option<&'a Suspect>,
    /// The coach's choice.
    pub best: Option<Square>,
}

impl BoardView<'_> {
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let grid = SquareGrid::new(area);
        self.draw_labels(frame, area, grid);
        // Squares are chequered where they can be, so that the eye can tell where each ends.
        let is_chequered = frame.theme.depth == Depth::True;
        for square in Square::all() {
            let (fill, mark, tone) = self.look(square, is_chequered);
            grid.draw(frame, square, fill, &mark, tone);
            frame.spot(grid.cell(square), Spot::of(Target::Square(square)));
        }
    }

    fn draw_labels(&self, frame: &mut Frame, area: Rect, grid: SquareGrid) {
        let tone = |is_pointed| if is_pointed { Tone::Accent } else { Tone::Faint };
        for index in 0..SIDE {
            let diagonal = Square::at(index, index);
            let middle = grid.cell(diagonal).centred(2, 1);
            let in_column = self.pointer.is_some_and(|pointer| pointer.column() == index);
            let in_row = self.pointer.is_some_and(|pointer| pointer.row() == index);
            let letter = diagonal.letter().to_string();
            frame.text(Rect { y: area.y, ..middle }, &letter, tone(in_column));
            frame.text(Rect { x: area.x, ..middle }, &format!("{:>2}", index + 1), tone(in_row));
        }
    }

    /// The glyph that fills a square, the mark in its middle, and its tone.
    fn look(&self, square: Square, is_chequered: bool) -> (char, String, Tone) {
        let is_pointed = self.pointer == Some(square);
        let (fill, mark, tone) = match self.board.shade(square) {
            Some(Shade::Black) if is_pointed => (' ', "[]", Tone::MarkOnBlack),
            Some(Shade::White) if is_pointed => (' ', "[]", Tone::MarkOnWhite),
            None if is_pointed => (' ', "[]", Tone::Pointer),
            Some(Shade::Black) => ('█', "", Tone::Ink),
            Some(Shade::White) => (' ', "X", Tone::Pencil),
            None if self.tried.is_some_and(|black| black.contains(square)) => {
                ('░', "", Tone::Tried)
            }
            None if self.best == Some(square) => (' ', "<>", Tone::Selected),
            None => match self.rated.map(|suspect| suspect.evenness(square)) {
                Some(evenness) if evenness > 0.0 => {
                    let rating = rating(evenness);
                    return (' ', rating.to_string(), rating_tone(rating));
                }
                _ if is_chequered && (square.column() + square.row()) % 2 == 1 => {
                    (' ', "", Tone::UnknownShaded)
                }
                _ if is_chequered => (' ', "", Tone::Unknown),
                _ => (' ', "·", Tone::Unknown),
            },
        };
        (fill, mark.into(), tone)
    }
}

/// From 1 for a lopsided split to 9 for an even one.
fn rating(evenness: f64) -> u8 {
    let smaller_share = (1.0 - (1.0 - evenness).max(0.0).sqrt()) / 2.0;
    (smaller_share * 18.0).round().max(1.0) as u8
}

fn rating_tone(rating: u8) -> Tone {
    match rating {
        8.. => Tone::Hot,
        5.. => Tone::Warm,
        _ => Tone::Cool,
    }
}

/// Says what the coach's marks mean at the top of `area`, and takes those rows from it.
pub fn draw_legend(frame: &mut Frame, area: &mut Rect) {
    let marks = [
        ("1 ", rating_tone(1), " tells little "),
        ("9 ", rating_tone(9), " halves them "),
        ("<>", Tone::Selected, " best"),
    ];
    let mut line = area.cut_top(1);
    for (mark, tone, meaning) in marks {
        if line.width < columns(mark) + columns(meaning) {
            line = area.cut_top(1);
        }
        frame.write(&mut line, mark, tone);
        frame.write(&mut line, meaning, Tone::Text);
    }
}

/// A board at the size of a card. Given the set, it also shades each square by how many of the
/// pictures left are black there, so that the picture looms up as they dwindle.
pub fn draw_small(
    frame: &mut Frame,
    area: Rect,
    card: Card,
    board: &Board,
    set: Option<&PictureSet>,
) {
    let pictures = set.into_iter().flat_map(|set| set.iter()).map(|(_, picture)| picture.black);
    let left: Vec<_> = pictures.filter(|&black| board.allows(black)).collect();
    let share = |square| {
        left.iter().filter(|it| it.contains(square)).count() as f32 / left.len().max(1) as f32
    };
    let has_shades = frame.theme.has_pixels();
    card.paint(frame, area, Tone::Unknown, |square| match board.shade(square) {
        Some(shade) => Pixel { tone: Tone::Paper, is_ink: shade == Shade::Black },
        None if share(square) == 1.0 => Pixel { tone: Tone::Tried, is_ink: true },
        None => Pixel { tone: Tone::Unknown, is_ink: false },
    });
    let mut pixels = Pixels::new(frame, area);
    for square in
        Square::all().filter(|&it| has_shades && !left.is_empty() && board.shade(it).is_none())
    {
        pixels.fill(card.square(square), palette::PALE_SLATE, 0.7 - 1.5 * share(square));
        pixels.fill(card.square(square), palette::DEEP_SLATE, 1.5 * share(square) - 0.7);
    }
}

/// One's own picture, with a broad red X on each square attacked. A white square's is narrow.
pub fn draw_own(frame: &mut Frame, grid: SquareGrid, black: Squares, board: &Board) {
    for square in Square::all() {
        let (fill, mark, tone) = match (black.contains(square), board.shade(square)) {
            (true, None) => ('█', "", Tone::Ink),
            (false, None) => (' ', "", Tone::Paper),
            (true, Some(_)) => (' ', "><", Tone::AttackedBlack),
            (false, Some(_)) => (' ', "><", Tone::AttackedWhite),
        };
        grid.draw(frame, square, fill, mark, tone);
    }
}
