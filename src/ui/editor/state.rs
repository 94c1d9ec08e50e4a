//! What is being edited, and what each input does to it.

use super::grid::{self, PaintGrid};
use super::layout::Layout;
use crate::base::limits;
use crate::pictures::draft::{Full, is_unnamed};
use crate::pictures::{Draft, Picture, PictureSet, Squares};
use crate::term::{Hint, Input, Key, Keymap, Rect, Spot, TextField, cycled};

#[derive(Clone, Copy)]
enum Action {
    Draw(grid::Action),
    Undo,
    Redo,
    Name,
    Add,
    Copy,
    Delete,
    FromImage,
    Turn(i32),
    TurnPage(i32),
    Save,
    Finish,
    Leave,
}

/// What the person asks for that the editor cannot do by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    FromImage,
    Save,
    /// In a drawing round: every picture is drawn and named.
    Finish,
    Leave,
}

pub enum Purpose {
    /// With what the title calls it.
    Sheet(String),
    /// With how many pictures may be drawn.
    Round(usize),
}

#[derive(Clone, Copy)]
enum NameAction {
    Accept,
    Cancel,
}

pub struct Editor {
    pub(super) purpose: Purpose,
    pub(super) draft: Draft,
    pub(super) grid: PaintGrid,
    /// The name that is being typed.
    pub(super) naming: Option<TextField>,
    /// That name was asked for on the way to finishing.
    is_finishing: bool,
    /// What came of the last key, where that cannot be seen.
    pub(super) remark: Option<String>,
}

impl Editor {
    pub fn new(title: String, pictures: PictureSet) -> Self {
        Self::with_purpose(Purpose::Sheet(title), pictures)
    }

    pub fn for_round(pictures: PictureSet, most: usize) -> Self {
        Self::with_purpose(Purpose::Round(most), pictures)
    }

    fn with_purpose(purpose: Purpose, pictures: PictureSet) -> Self {
        let (draft, grid) = (Draft::new(pictures), PaintGrid::new());
        Self { purpose, draft, grid, naming: None, is_finishing: false, remark: None }
    }

    pub fn pictures(&self) -> &[Picture] {
        self.draft.pictures()
    }

    pub fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub fn is_for_round(&self) -> bool {
        matches!(self.purpose, Purpose::Round(_))
    }

    pub fn key_hints(&self) -> Vec<Hint> {
        if self.is_naming() { Self::naming_keys().hints } else { self.keymap().hints }
    }

    fn keymap(&self) -> Keymap<Action> {
        let mut keys = Keymap::new();
        self.grid.bind(&mut keys, Action::Draw);
        if self.is_for_round() {
            keys.char('f', Action::Finish, "finished").esc(Action::Leave, "menu");
        }
        keys.char('u', Action::Undo, "undo");
        keys.char('r', Action::Redo, "redo").quietly();
        keys.char('n', Action::Name, "name").quietly();
        keys.char('a', Action::Add, "add a picture").quietly();
        keys.char('c', Action::Copy, "add a copy").quietly();
        keys.bind(&[Key::Char('d'), Key::Delete], Action::Delete, "delete the picture").quietly();
        keys.bind(&[Key::Tab], Action::Turn(1), "next picture").quietly();
        keys.bind(&[Key::BackTab], Action::Turn(-1), "previous picture").quietly();
        keys.pages(Action::TurnPage);
        if !self.is_for_round() {
            keys.char('f', Action::FromImage, "start from an image").quietly();
            keys.bind(&[Key::Char('s'), Key::Ctrl('s')], Action::Save, "save again").quietly();
            keys.esc(Action::Leave, "done");
        }
        keys
    }

    fn naming_keys() -> Keymap<NameAction> {
        let mut keys = Keymap::new();
        keys.group("type", [], "the name");
        keys.bind(&[Key::Enter, Key::Tab], NameAction::Accept, "done");
        keys.esc(NameAction::Cancel, "cancel");
        keys
    }

    fn type_name(&mut self, mut field: TextField, input: &Input) -> Option<Intent> {
        let is_click = matches!(input, Input::Click(_));
        let action = Self::naming_keys().action(input).or(is_click.then_some(NameAction::Accept));
        let Some(action) = action else {
            field.edit(input);
            self.naming = Some(field);
            return None;
        };
        let was_finishing = std::mem::take(&mut self.is_finishing);
        if let NameAction::Cancel = action {
            return None;
        }
        self.draft.rename(&field.text());
        if was_finishing { self.finish() } else { None }
    }

    /// `area` is where the editor is drawn.
    pub fn edit(&mut self, input: &Input, area: Rect) -> Option<Intent> {
        if !matches!(input, Input::Hover(_)) {
            self.remark = None;
        }
        if let Some(field) = self.naming.take() {
            return self.type_name(field, input);
        }
        if let Some(stroke) = self.grid.point(input, self.draft.open_picture().black) {
            self.draft.draw(stroke);
        }
        match input {
            Input::Click(Spot::Row(index)) => self.turn_to(*index),
            Input::Scroll(steps) => {
                self.turn_to(self.draft.open_index().saturating_add_signed(*steps as isize));
            }
            Input::Answer(pictures) => {
                let outcome = self.draft.insert(pictures.get().unwrap_or_default());
                self.note_if_full(outcome);
            }
            _ => {}
        }
        self.act(self.keymap().action(input)?, area)
    }

    fn act(&mut self, action: Action, area: Rect) -> Option<Intent> {
        let had_tool_down = self.grid.tool().is_some();
        if !matches!(action, Action::Draw(_)) {
            self.grid.lift();
        }
        let open = self.draft.open_picture().clone();
        let index = self.draft.open_index();
        match action {
            Action::Draw(action) => {
                if let Some(stroke) = self.grid.act(action, open.black) {
                    self.draft.draw(stroke);
                }
            }
            Action::Undo if self.draft.can_undo() => self.draft.undo(),
            Action::Undo => self.remark = Some("There is nothing to undo.".into()),
            Action::Redo if self.draft.can_redo() => self.draft.redo(),
            Action::Redo => self.remark = Some("There is nothing to redo.".into()),
            Action::Name => {
                self.naming = Some(TextField::with_default(&open.name, limits::PICTURE_NAME_CHARS));
            }
            Action::Add => self.add(Squares::default()),
            Action::Copy => self.add(open.black),
            Action::Delete => {
                self.draft.delete();
                self.remark = Some(format!("Deleted {}. Press u to bring it back.", open.name));
            }
            Action::FromImage => return Some(Intent::FromImage),
            Action::Turn(steps) => self.turn_to(cycled(index, steps, self.draft.pictures().len())),
            Action::TurnPage(pages) => {
                let page = Layout::new(area).panel(&self.draft).page_size() as isize;
                self.turn_to(index.saturating_add_signed(pages as isize * page));
            }
            Action::Save => {
                self.remark = Some("Saved. Every change is saved as you make it.".into());
                return Some(Intent::Save);
            }
            Action::Finish => return self.finish(),
            Action::Leave if had_tool_down => {}
            Action::Leave => return Some(Intent::Leave),
        }
        None
    }

    /// A picture that is drawn has to be named first.
    fn finish(&mut self) -> Option<Intent> {
        let lacks_name = |picture: &Picture| !picture.is_blank() && is_unnamed(picture);
        let Some(index) = self.pictures().iter().position(lacks_name) else {
            return Some(Intent::Finish);
        };
        self.turn_to(index);
        self.naming = Some(TextField::new("", limits::PICTURE_NAME_CHARS));
        self.is_finishing = true;
        None
    }

    fn turn_to(&mut self, index: usize) {
        self.grid.lift();
        self.draft.turn_to(index);
    }

    fn add(&mut self, black: Squares) {
        if let Purpose::Round(most) = self.purpose
            && self.pictures().len() >= most
        {
            self.remark = Some(format!("There is room for {most} pictures. Press f to finish."));
            return;
        }
        let outcome = self.draft.add(black);
        self.note_if_full(outcome);
    }

    fn note_if_full(&mut self, outcome: Result<(), Full>) {
        if outcome == Err(Full) {
            self.remark = Some(format!("A set holds at most {} pictures.", limits::PICTURES));
        }
    }
}
