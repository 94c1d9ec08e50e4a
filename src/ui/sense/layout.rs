//! Where each part of a game goes, at any size of terminal.

use crate::base::Square;
use crate::term::Rect;

const SIDE: i32 = Square::SIDE as i32;

/// The columns and rows of the screen that each larger board needs, from the second smallest.
const ROOM_FOR_BOARDS: [(i32, i32); 3] = [(112, 32), (190, 49), (268, 66)];
/// The columns on a board's left that hold the numbers of its rows.
pub const LABEL_COLUMNS: i32 = 3;
/// A row of the smallest pictures.
pub const GALLERY_ROW: i32 = 6;

/// The notes go under the board only where they get this many columns.
pub const NARROWEST_NOTES: i32 = 40;
/// The rows that the notes get beside one's own picture.
const NOTE_ROWS_BESIDE: i32 = 6;

/// A player as a card: a name over a small board.
const CARD_ROWS: i32 = 6;
/// A player as a line of a list, in full and at the least.
pub const LINE_COLUMNS: i32 = 25;
const SHORT_LINE_COLUMNS: i32 = 14;

/// How many rows a square of the board takes. It takes twice as many columns.
pub fn board_scale(area: Rect) -> i32 {
    let fits = |&&(width, height): &&(i32, i32)| area.width >= width && area.height >= height;
    1 + ROOM_FOR_BOARDS.iter().filter(fits).count() as i32
}

/// The width of a board with its labels and a margin.
pub fn board_columns(scale: i32) -> i32 {
    LABEL_COLUMNS + 2 * SIDE * scale + 1
}

/// The height of a board with its letters, or of one's own picture with its name.
pub fn board_rows(scale: i32) -> i32 {
    1 + SIDE * scale
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayersAs {
    Cards,
    List { columns: i32 },
}

/// What a game needs room for.
#[derive(Clone, Copy)]
pub struct Contents {
    pub players: usize,
    /// A spectator has no picture.
    pub has_own_picture: bool,
    pub card_columns: i32,
    pub has_score_row: bool,
    /// For the log, with any lesson or advice.
    pub note_rows: i32,
}

/// The screen in the middle of a game. A part for which there is no room is empty.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// What is left of the title, once the status is in it.
    pub title: Rect,
    pub players: Rect,
    pub players_as: PlayersAs,
    pub board: Rect,
    pub own_picture: Rect,
    /// For how close the others are to finding one's picture.
    pub danger: Rect,
    /// A row for what a guess is worth, and one for the danger if that has no other place.
    pub score_row: Rect,
    /// One row, over the gallery.
    pub heading: Rect,
    pub gallery: Rect,
    pub notes: Rect,
}

impl Layout {
    pub fn new(mut area: Rect, contents: Contents) -> Self {
        let scale = board_scale(area);
        let height = area.height;
        let count = contents.players as i32;
        let Contents { card_columns, has_score_row, .. } = contents;
        let gallery_rows = i32::from(has_score_row) + 1 + least_gallery_rows(height);
        let rows_under_cards = (board_rows(scale) + board_rows(1)).max(gallery_rows);
        let has_cards = count > 2
            && count * card_columns <= area.width
            && height - CARD_ROWS >= rows_under_cards;
        let mut players = area.cut_top(if has_cards { CARD_ROWS } else { 0 });
        if has_cards && area.height > rows_under_cards + 1 {
            area.cut_top(1);
        }

        let mut side = area.cut_left(board_columns(scale));
        let board = side.cut_top(board_rows(scale));
        let Side { own_picture, danger, notes } = Side::new(side, contents);

        let note_rows = if notes.is_some() { 0 } else { contents.note_rows };
        let score_rows = if has_score_row { 1 + i32::from(danger.width == 0) } else { 0 };
        let mut players_as = PlayersAs::Cards;
        if !has_cards {
            let other_rows = score_rows + 1 + least_gallery_rows(height) + note_rows;
            let most_rows = (area.height - other_rows).max(1);
            let (columns, rows) = list_shape(count, area.width, most_rows);
            let padding = i32::from(height >= 40 && rows + 2 <= most_rows);
            players = area.cut_top(rows + 2 * padding).inset(0, padding);
            players_as = PlayersAs::List { columns };
        }
        let score_row = area.cut_top(score_rows);
        let heading = area.cut_top(1);
        let notes = notes.unwrap_or_else(|| {
            // The log also gets a few of the rows that are too few for more pictures.
            let spare =
                ((area.height - note_rows) % GALLERY_ROW).min(if height >= 50 { 4 } else { 2 });
            area.cut_bottom(note_rows + spare).inset(1, 0)
        });
        let (title, gallery) = (Rect::default(), area);
        Self {
            title,
            players,
            players_as,
            board,
            own_picture,
            danger,
            score_row,
            heading,
            gallery,
            notes,
        }
    }
}

/// What goes under the board.
struct Side {
    own_picture: Rect,
    danger: Rect,
    notes: Option<Rect>,
}

impl Side {
    fn new(mut area: Rect, contents: Contents) -> Self {
        if area.height > board_rows(1) {
            area.cut_top(1);
        }
        let holds_notes =
            |area: &Rect| area.width >= NARROWEST_NOTES && area.height >= contents.note_rows.max(4);
        if !contents.has_own_picture && holds_notes(&area) {
            let notes = Some(area.inset(1, 0));
            return Self { own_picture: Rect::default(), danger: Rect::default(), notes };
        }
        let is_roomy = area.width >= board_columns(3) && area.height >= board_rows(2);
        let scale = if is_roomy { 2 } else { 1 };
        let mut beside = area.cut_top(board_rows(scale));
        let own_picture = beside.cut_left(board_columns(scale));
        if area.height > contents.note_rows.max(4) {
            area.cut_top(1);
        }
        let mut notes = Some(area).filter(holds_notes).map(|under| under.inset(1, 0));
        if notes.is_none() && holds_notes(&beside) && contents.note_rows <= NOTE_ROWS_BESIDE {
            notes = Some(beside.cut_bottom(NOTE_ROWS_BESIDE).inset(1, 0));
        }
        let danger = if beside.width > 0 {
            beside.inset(1, 0)
        } else if area.height >= 5 {
            area.inset(2, 0)
        } else {
            Rect::default()
        };
        Self { own_picture, danger, notes }
    }
}

/// The rows that the gallery keeps, however many players there are.
fn least_gallery_rows(height: i32) -> i32 {
    let rows_of_pictures = match height {
        43.. => 6,
        33.. => 4,
        _ => 2,
    };
    rows_of_pictures * GALLERY_ROW
}

/// The columns and rows of a list of players.
fn list_shape(players: i32, width: i32, most_rows: i32) -> (i32, i32) {
    let shape = |line: i32| {
        let columns = (width / line).clamp(1, players.max(1));
        (columns, (players + columns - 1) / columns)
    };
    match shape(LINE_COLUMNS) {
        (columns, rows) if rows <= most_rows => (columns, rows),
        _ => {
            let (columns, rows) = shape(SHORT_LINE_COLUMNS);
            (columns, rows.min(most_rows))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::sense::gallery::grid;

    fn overlap(one: Rect, other: Rect) -> bool {
        one.x.max(other.x) < one.right().min(other.right())
            && one.y.max(other.y) < one.bottom().min(other.bottom())
    }

    #[test]
    fn at_any_size_the_parts_are_apart_and_enough_pictures_fit() {
        let sizes =
            (80..280).step_by(2).flat_map(|width| (24..72).map(move |height| (width, height)));
        for (width, height) in sizes {
            let classics = [(2, 2), (2, 6), (3, 2), (4, 4), (8, 2), (8, 4), (50, 2)];
            let chases = [(2, 2), (4, 2), (8, 2), (50, 2)];
            let games =
                classics.map(|it| (it, false)).into_iter().chain(chases.map(|it| (it, true)));
            for ((players, note_rows), is_chase) in games {
                let card_columns = if is_chase { 24 } else { 21 };
                let contents = Contents {
                    players,
                    has_own_picture: true,
                    card_columns,
                    has_score_row: is_chase,
                    note_rows,
                };
                let layout = Layout::new(Rect::new(0, 1, width, height - 2), contents);
                let case = || format!("{players} players at {width}x{height}: {layout:?}");
                let Layout { players, board, own_picture, danger, heading, gallery, notes, .. } =
                    layout;
                let parts = [players, board, own_picture, danger, heading, gallery, notes];
                for (index, &part) in parts.iter().enumerate() {
                    assert!(
                        !parts[..index].iter().any(|&other| overlap(part, other)),
                        "{}",
                        case()
                    );
                }
                assert!(
                    own_picture.height >= board_rows(1) && notes.height >= note_rows,
                    "{}",
                    case()
                );
                let least = match (width, height) {
                    (160.., 45..) => 54,
                    (120.., 35..) => 24,
                    _ => 8,
                };
                assert_eq!(grid(gallery, least).pages(), 1, "{}", case());
            }
        }
    }
}
