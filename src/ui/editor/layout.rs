//! Where the parts of the editor go.

use super::grid::PaintGrid;
use crate::pictures::Draft;
use crate::term::Rect;
use crate::ui::pictures::panel::PicturePanel;

/// Room for three pictures on the panel.
const NARROWEST_SIDE: i32 = 36;
pub const TOOL_COLUMNS: i32 = 12;
/// The buttons, by their keys.
pub const TOOLS: [(char, &str); 12] = [
    ('p', "pen"),
    ('e', "eraser"),
    ('w', "wipe"),
    ('u', "undo"),
    ('r', "redo"),
    ('i', "invert"),
    ('a', "add"),
    ('c', "copy"),
    ('m', "mirror"),
    ('n', "name"),
    ('d', "delete"),
    ('f', "from image"),
];

pub struct Layout {
    pub grid: Rect,
    pub name: Rect,
    panel: Rect,
    pub tools: Rect,
    pub status: Rect,
}

impl Layout {
    pub fn new(mut area: Rect) -> Self {
        area.cut_top(1);
        let status = area.cut_bottom(1);
        let room = area.part(0, 0, area.width - NARROWEST_SIDE - 1, area.height);
        let (width, height) = PaintGrid::size_within(room);
        let margin = i32::from(room.width >= width + 3);
        let mut area = area.centred(area.width - 2 * margin, height);
        let grid = area.cut_left(width);
        area.cut_left(1 + margin);
        let name = area.cut_top(1).inset(1, 0);
        let tool_rows = (TOOLS.len() as u32).div_ceil(tools_across(area) as u32) as i32;
        let tools = area.cut_bottom(tool_rows + 1);
        Self { grid, name, panel: area, tools, status }
    }

    pub fn panel(&self, draft: &Draft) -> PicturePanel {
        PicturePanel::new(self.panel, draft.pictures().len())
    }
}

/// A multiple of three, which keeps like tools together.
pub fn tools_across(area: Rect) -> i32 {
    (area.width / (3 * TOOL_COLUMNS)).max(1) * 3
}
