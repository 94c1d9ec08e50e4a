//! The grid on which one picture is drawn, by keys or by the mouse. It holds no picture: it is
//! shown one, and answers input with strokes.

use crate::base::Square;
use crate::pictures::{Squares, Stroke};
use crate::term::{Frame, Input, Key, Keymap, Rect, Spot, Tone};

const SIDE: i32 = Square::SIDE as i32;
/// The columns taken by the row numbers.
const LABELS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Pen,
    Eraser,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(i32, i32),
    Flip,
    /// Puts a tool down on the grid, or lifts it.
    Use(Tool),
    Invert,
    Mirror,
    Slide(i32, i32),
    Wipe,
}

/// A tool that is down, and marks every square that the cursor comes to.
#[derive(Clone, Copy)]
struct ActiveTool {
    tool: Tool,
    is_by_mouse: bool,
    /// Whether it has changed a square yet. From then on its strokes continue one another.
    has_marked: bool,
}

pub struct PaintGrid {
    cursor: Square,
    active: Option<ActiveTool>,
    /// A drag has left the grid, so no line is drawn to where it comes back.
    has_left_grid: bool,
}

impl PaintGrid {
    pub fn new() -> Self {
        Self { cursor: Square::at(4, 4), active: None, has_left_grid: false }
    }

    /// The tool that a key has put down.
    pub fn tool(&self) -> Option<Tool> {
        self.active.filter(|active| !active.is_by_mouse).map(|active| active.tool)
    }

    /// To be called whenever the picture is changed by other means, or swapped for another.
    pub fn lift(&mut self) {
        self.active = None;
    }

    /// Adds the grid's keys to those of the screen that holds it.
    pub fn bind<A: Clone>(&self, keys: &mut Keymap<A>, wrap: impl Fn(Action) -> A) {
        let moving = match self.tool() {
            None => "move",
            Some(Tool::Pen) => "draw",
            Some(Tool::Eraser) => "erase",
        };
        let label = |tool, name| if self.tool() == Some(tool) { "lift" } else { name };
        keys.arrows(|columns, rows| wrap(Action::Move(columns, rows)), moving);
        keys.bind(&[Key::SPACE, Key::Enter], wrap(Action::Flip), "paint");
        keys.char('p', wrap(Action::Use(Tool::Pen)), label(Tool::Pen, "pen"));
        keys.char('e', wrap(Action::Use(Tool::Eraser)), label(Tool::Eraser, "eraser"));
        keys.char('i', wrap(Action::Invert), "invert").quietly();
        keys.char('m', wrap(Action::Mirror), "mirror").quietly();
        keys.char('w', wrap(Action::Wipe), "wipe").quietly();
        let slides = [('h', -1, 0), ('j', 0, 1), ('k', 0, -1), ('l', 1, 0)];
        let slides = slides.map(|(key, x, y)| (Key::Char(key), wrap(Action::Slide(x, y))));
        keys.group("h j k l", slides, "slide ← ↓ ↑ →").quietly();
    }

    pub fn act(&mut self, action: Action, black: Squares) -> Option<Stroke> {
        let tool = self.tool();
        if tool.is_none() || !matches!(action, Action::Move(..)) {
            self.lift();
        }
        let each_square = |is_black: &dyn Fn(Square) -> bool| {
            let black = Square::all().filter(|&square| is_black(square)).collect();
            Some(Stroke { black, continues: false })
        };
        match action {
            Action::Move(columns, rows) => {
                let column = (self.cursor.column() + columns).clamp(0, SIDE - 1);
                let row = (self.cursor.row() + rows).clamp(0, SIDE - 1);
                self.move_to(Square::at(column, row), black)
            }
            Action::Use(chosen) if tool == Some(chosen) => None,
            Action::Use(tool) => {
                self.active = Some(ActiveTool { tool, is_by_mouse: false, has_marked: false });
                self.move_to(self.cursor, black)
            }
            Action::Flip => {
                each_square(&|square| black.contains(square) != (square == self.cursor))
            }
            Action::Invert => each_square(&|square| !black.contains(square)),
            Action::Mirror => each_square(&|square| {
                black.contains(Square::at(SIDE - 1 - square.column(), square.row()))
            }),
            // What slides off one edge comes back at the other, so nothing is lost.
            Action::Slide(x, y) => each_square(&|square| black.contains(square.shifted(-x, -y))),
            Action::Wipe => each_square(&|_| false),
        }
    }

    /// A click flips a square, and a drag from there paints others in the same colour.
    pub fn point(&mut self, input: &Input, black: Squares) -> Option<Stroke> {
        let is_dragging = self.active.is_some_and(|active| active.is_by_mouse);
        let (Input::Hover(spot) | Input::Click(spot) | Input::Drag(spot)) = input else {
            return None;
        };
        match (input, spot.get::<Square>()) {
            (Input::Click(_), Some(square)) => {
                let tool = if black.contains(square) { Tool::Eraser } else { Tool::Pen };
                self.active = Some(ActiveTool { tool, is_by_mouse: true, has_marked: false });
                self.has_left_grid = false;
                self.cursor = square;
                return self.move_to(square, black);
            }
            (Input::Drag(_), Some(square)) if is_dragging => {
                if std::mem::take(&mut self.has_left_grid) {
                    self.cursor = square;
                }
                return self.move_to(square, black);
            }
            (Input::Drag(_), _) => self.has_left_grid = true,
            (_, square) if self.tool().is_none() => {
                self.lift();
                self.cursor = square.unwrap_or(self.cursor);
            }
            _ => {}
        }
        None
    }

    /// A fast drag skips squares, so a tool marks the whole line from where the cursor was.
    fn move_to(&mut self, square: Square, before: Squares) -> Option<Stroke> {
        let line = line(self.cursor, square);
        self.cursor = square;
        let active = self.active.as_mut()?;
        let is_black = |&square: &Square| {
            if line.contains(square) { active.tool == Tool::Pen } else { before.contains(square) }
        };
        let black: Squares = Square::all().filter(is_black).collect();
        if black == before {
            return None;
        }
        let continues = std::mem::replace(&mut active.has_marked, true);
        Some(Stroke { black, continues })
    }

    /// The columns and rows of the largest grid that fits in `room`, with its labels.
    pub fn size_within(room: Rect) -> (i32, i32) {
        let rows = square_rows(room);
        (LABELS + 2 * rows * SIDE, 1 + rows * SIDE)
    }

    /// From the corner of `area`.
    pub fn draw(&self, frame: &mut Frame, area: Rect, black: Squares) {
        let rows = square_rows(area);
        let columns = 2 * rows;
        let label_tone = |is_in_line| if is_in_line { Tone::Strong } else { Tone::Faint };
        for square in Square::all() {
            let (x, y) = (LABELS + square.column() * columns, 1 + square.row() * rows);
            let cell = area.part(x, y, columns, rows);
            draw_square(frame, cell, square, black.contains(square));
            if square == self.cursor {
                draw_cursor(frame, cell, black.contains(square));
            }
            if square.row() == 0 {
                let tone = label_tone(square.column() == self.cursor.column());
                frame.centre(area.part(x, 0, columns, 1), &square.letter().to_string(), tone);
            }
            if square.column() == 0 {
                let line = area.part(0, y + (rows - 1) / 2, LABELS, 1);
                let tone = label_tone(square.row() == self.cursor.row());
                frame.text(line, &format!("{:2}", square.row() + 1), tone);
            }
        }
    }
}

/// The height of a square. It is twice as many columns wide.
fn square_rows(room: Rect) -> i32 {
    ((room.height - 1) / SIDE).min((room.width - LABELS) / (2 * SIDE)).max(1)
}

/// The squares on the way from one to another, both included.
fn line(from: Square, to: Square) -> Squares {
    let (columns, rows) = (to.column() - from.column(), to.row() - from.row());
    let steps = columns.abs().max(rows.abs()).max(1);
    let part = |whole: i32, step: i32| (f64::from(whole * step) / f64::from(steps)).round() as i32;
    (0..=steps).map(|step| from.shifted(part(columns, step), part(rows, step))).collect()
}

/// White squares are chequered, or dotted where there is no colour, so that they can be counted.
fn draw_square(frame: &mut Frame, cell: Rect, square: Square, is_black: bool) {
    frame.spot(cell, Spot::of(square));
    if is_black {
        frame.fill_with(cell, '█', Tone::Ink);
    } else if frame.theme.has_colour() {
        let is_shaded = (square.column() + square.row()) % 2 == 1;
        frame.fill(cell, if is_shaded { Tone::ShadedPaper } else { Tone::Paper });
    } else {
        frame.fill_with(cell.centred(1, 1), '·', Tone::Paper);
    }
}

/// A ring, through which the square's own colour shows.
fn draw_cursor(frame: &mut Frame, cell: Rect, is_black: bool) {
    let tone = if is_black { Tone::MarkOnBlack } else { Tone::MarkOnWhite };
    frame.fill_with(cell, '█', tone);
    let inside = cell.inset(1, 0);
    frame.fill(inside, tone);
    frame.fill_with(inside.row(0), '▀', tone);
    frame.fill_with(inside.row(cell.height - 1), '▄', tone);
}
