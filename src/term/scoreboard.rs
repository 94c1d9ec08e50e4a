//! Names and scores in large letters, to be read from across a room.

use super::frame::Frame;
use super::geometry::Rect;
use super::lettering;
use super::theme::Tone;

const ROW_HEIGHT: i32 = 3;
/// For four letters, and a gap.
const LEAST_NAME_WIDTH: i32 = 18;
/// A lower terminal is no television.
const LEAST_SCREEN_HEIGHT: i32 = 30;

pub struct Row {
    pub name: String,
    pub score: u32,
    pub paint: Tone,
}

pub fn fits(frame: &Frame, area: Rect, rows: &[Row]) -> bool {
    let widest = rows.iter().map(|row| lettering::width(&row.score.to_string())).max().unwrap_or(0);
    let has_room =
        area.width >= LEAST_NAME_WIDTH + widest && area.height >= ROW_HEIGHT * rows.len() as i32;
    has_room && frame.area().height >= LEAST_SCREEN_HEIGHT && !frame.theme.ascii
}

/// Takes the rows that it needs from the top of `area`.
pub fn draw(frame: &mut Frame, area: &mut Rect, rows: &[Row]) {
    let gap = i32::from(area.height > (ROW_HEIGHT + 1) * rows.len() as i32);
    for Row { name, score, paint } in rows {
        let (mut line, score) = (area.cut_top(ROW_HEIGHT), score.to_string());
        lettering::draw(frame, line.cut_right(lettering::width(&score)), &score, Tone::Strong);
        lettering::draw_left(frame, line, lettering::shortened(name, line.width - 2), *paint);
        area.cut_top(gap);
    }
}
