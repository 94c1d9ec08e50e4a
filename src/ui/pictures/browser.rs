//! Looking through pictures that have been loaded, with the notes on how that went.

use super::panel::{Move, PicturePanel};
use crate::base::{counted, joined};
use crate::pictures::Imported;
use crate::term::{
    Frame, Hint, Input, Key, Keymap, Rect, Spot, Tone, below_title, title_bar, wrap,
};
use crate::ui::command::Command;
use crate::ui::menu_data::Loading;
use crate::ui::screen::{Context, Flow, Screen};

/// However many notes there are, they leave room for a row of pictures in its panel.
const LEAST_PANEL_ROWS: i32 = 8;

#[derive(Default)]
pub struct Browser {
    pub selected: usize,
}

impl Browser {
    pub fn bind<A: Clone>(keys: &mut Keymap<A>, wrap: impl Fn(Move) -> A) {
        keys.arrows(|columns, rows| wrap(Move::By(columns, rows)), "move");
        let pages = [(Key::PageUp, -1), (Key::PageDown, 1)];
        keys.group("PgUp PgDn", pages.map(|(key, by)| (key, wrap(Move::Pages(by)))), "page");
    }

    pub fn go(&mut self, movement: Move, imported: &Imported, area: Rect) {
        let (panel, _) = layout(area, imported);
        self.selected = panel.moved(self.selected, movement, imported.pictures.len());
    }

    /// Follows the mouse and its wheel.
    pub fn point(&mut self, input: &Input, imported: &Imported, area: Rect) {
        match *input {
            Input::Hover(Spot::Row(index)) | Input::Click(Spot::Row(index)) => {
                self.selected = index
            }
            Input::Scroll(pages) => self.go(Move::Pages(pages.signum()), imported, area),
            _ => {}
        }
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, imported: &Imported) {
        let (panel, mut notes_area) = layout(area, imported);
        panel.draw(frame, imported.pictures.as_slice(), Some(self.selected));
        for line in note_lines(imported, notes_area.width) {
            frame.text(notes_area.cut_top(1), &line, Tone::Text);
        }
    }
}

/// The panel, and the room for the notes beneath it.
fn layout(mut area: Rect, imported: &Imported) -> (PicturePanel, Rect) {
    let rows = note_lines(imported, area.width).len() as i32;
    let notes = area.cut_bottom(rows.min(area.height - LEAST_PANEL_ROWS));
    (PicturePanel::new(area, imported.pictures.len()), notes)
}

fn note_lines(imported: &Imported, width: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for note in &imported.notes {
        for (index, line) in wrap(note, width - 2).into_iter().enumerate() {
            lines.push(format!("{} {line}", if index == 0 { '•' } else { ' ' }));
        }
    }
    lines
}

/// The first page of the pictures, or else how their loading stands.
pub fn draw_preview(frame: &mut Frame, area: Rect, loading: &Loading) {
    let (title, words) = match loading {
        Loading::Done(imported) => return draw_first_page(frame, area, imported),
        Loading::Idle => ("Preview", "Type or drop a source, and press Enter.".to_owned()),
        Loading::Busy(progress) => ("Loading", format!("{progress}…")),
        Loading::Failed(why) => ("Cannot load", joined(why.lines(), "\n\n")),
    };
    let inside = frame.panel(area, title);
    frame.paragraph(&mut inside.inset(1, 1), &words, Tone::Text);
}

fn draw_first_page(frame: &mut Frame, area: Rect, imported: &Imported) {
    let pictures = imported.pictures.as_slice();
    PicturePanel::new(area, pictures.len()).draw(frame, pictures, None);
    if !imported.notes.is_empty() {
        let notes = format!(" {} to read ", counted(imported.notes.len(), "note"));
        frame.centre(area.row(area.height - 1), &notes, Tone::Urgent);
    }
}

/// A screen that shows every picture of a set.
pub struct WholeSet {
    imported: Imported,
    browser: Browser,
}

impl WholeSet {
    pub fn new(imported: Imported) -> Self {
        Self { imported, browser: Browser::default() }
    }

    /// `None` closes the screen.
    fn keymap() -> Keymap<Option<Move>> {
        let mut keys = Keymap::new();
        Browser::bind(&mut keys, Some);
        keys.bind(&[Key::Esc, Key::Enter], None, "back");
        keys
    }
}

impl Screen for WholeSet {
    fn input(&mut self, input: &Input, context: &Context, _: &mut Vec<Command>) -> Flow {
        let area = below_title(context.area);
        match Self::keymap().action(input) {
            Some(Some(movement)) => self.browser.go(movement, &self.imported, area),
            Some(None) => return Flow::Close,
            None => self.browser.point(input, &self.imported, area),
        }
        Flow::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        Self::keymap().hints
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        Some("Every picture as it will be played, with notes on what was fitted or left out.")
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let bar = title_bar(frame, context.area, "Pictures");
        // A long name is cut short on the panel.
        if let Some(picture) = self.imported.pictures.as_slice().get(self.browser.selected) {
            frame.text(bar, &format!("  {}", picture.name), Tone::BarKey);
        }
        self.browser.draw(frame, below_title(context.area), &self.imported);
    }
}
