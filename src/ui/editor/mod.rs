//! The picture editor.
//!
//! [`easel`] turns keys and the mouse into strokes, and a [`Sketchbook`] holds the pictures and
//! their history. Neither knows of files. After each change the screen asks its owner to save.
//! A drawing round holds an editor too, and sends the pictures to the host instead.

mod easel;
mod image_chooser;
mod view;

use self::easel::Easel;
use self::image_chooser::ImageChooser;
use super::command::{AppCommand, Command};
use super::dialog::Dialog;
use super::screen::{Context, Flow, Screen};
use crate::base::limits;
use crate::base::text::sentence;
use crate::pictures::picture::{Picture, PictureSet, Squares};
use crate::pictures::sketchbook::{Full, Sketchbook, is_unnamed};
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::{Input, Key, Spot, cycled};
use crate::term::keymap::{Hint, Keymap};
use crate::term::text_field::TextField;

const ABOUT: &str = "Click or drag to paint, or put the pen down and move it. Every change is \
    saved at once. To play with your pictures, choose them under Pictures in the menu of Shoddy \
    Sense.";

#[derive(Clone, Copy)]
enum Action {
    Draw(easel::Action),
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

enum Purpose {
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
    purpose: Purpose,
    book: Sketchbook,
    easel: Easel,
    /// The name that is being typed.
    naming: Option<TextField>,
    /// That name was asked for on the way to finishing.
    is_finishing: bool,
    /// What came of the last key, where that cannot be seen.
    remark: Option<String>,
}

impl Editor {
    pub fn new(title: String, pictures: PictureSet) -> Self {
        Self::with_purpose(Purpose::Sheet(title), pictures)
    }

    pub fn for_round(pictures: PictureSet, most: usize) -> Self {
        Self::with_purpose(Purpose::Round(most), pictures)
    }

    fn with_purpose(purpose: Purpose, pictures: PictureSet) -> Self {
        let book = Sketchbook::new(pictures);
        Self { purpose, book, easel: Easel::new(), naming: None, is_finishing: false, remark: None }
    }

    pub fn pictures(&self) -> &[Picture] {
        self.book.pictures()
    }

    pub fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    fn is_for_round(&self) -> bool {
        matches!(self.purpose, Purpose::Round(_))
    }

    pub fn key_hints(&self) -> Vec<Hint> {
        if self.is_naming() { Self::naming_keys().hints } else { self.keymap().hints }
    }

    /// Draws all but the title. `failure` is why the last change could not be saved.
    pub fn draw_bench(&self, frame: &mut Frame, area: Rect, failure: Option<&str>) {
        view::draw_bench(self, frame, area, failure);
    }

    fn keymap(&self) -> Keymap<Action> {
        let mut keys = Keymap::new();
        self.easel.bind(&mut keys, Action::Draw);
        if self.is_for_round() {
            keys.char('f', Action::Finish, "finished").bind(&[Key::Esc], Action::Leave, "menu");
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
            keys.bind(&[Key::Esc], Action::Leave, "done");
        }
        keys
    }

    fn naming_keys() -> Keymap<NameAction> {
        let mut keys = Keymap::new();
        keys.group("type", [], "the name");
        keys.bind(&[Key::Enter, Key::Tab], NameAction::Accept, "done");
        keys.bind(&[Key::Esc], NameAction::Cancel, "cancel");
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
        self.book.rename(&field.text());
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
        if let Some(stroke) = self.easel.point(input, self.book.open_picture().black) {
            self.book.draw(stroke);
        }
        match input {
            Input::Click(Spot::Row(index)) => self.turn_to(*index),
            Input::Scroll(steps) => {
                self.turn_to(self.book.open_index().saturating_add_signed(*steps as isize));
            }
            Input::Answer(pictures) => {
                let outcome = self.book.bring_in(pictures.get().unwrap_or_default());
                self.tell_if_full(outcome);
            }
            _ => {}
        }
        self.act(self.keymap().action(input)?, area)
    }

    fn act(&mut self, action: Action, area: Rect) -> Option<Intent> {
        let had_tool_down = self.easel.tool().is_some();
        if !matches!(action, Action::Draw(_)) {
            self.easel.lift();
        }
        let open = self.book.open_picture().clone();
        let index = self.book.open_index();
        match action {
            Action::Draw(action) => {
                if let Some(stroke) = self.easel.act(action, open.black) {
                    self.book.draw(stroke);
                }
            }
            Action::Undo if self.book.can_undo() => self.book.undo(),
            Action::Undo => self.remark = Some("There is nothing to undo.".into()),
            Action::Redo if self.book.can_redo() => self.book.redo(),
            Action::Redo => self.remark = Some("There is nothing to redo.".into()),
            Action::Name => {
                self.naming = Some(TextField::with_default(&open.name, limits::PICTURE_NAME_CHARS));
            }
            Action::Add => self.add(Squares::default()),
            Action::Copy => self.add(open.black),
            Action::Delete => {
                self.book.delete();
                self.remark = Some(format!("Deleted {}. Press u to bring it back.", open.name));
            }
            Action::FromImage => return Some(Intent::FromImage),
            Action::Turn(steps) => self.turn_to(cycled(index, steps, self.book.pictures().len())),
            Action::TurnPage(pages) => {
                let page = view::Layout::new(area).shelf(&self.book).page_size() as isize;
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
        self.easel.lift();
        self.book.turn_to(index);
    }

    fn add(&mut self, black: Squares) {
        if let Purpose::Round(most) = self.purpose
            && self.pictures().len() >= most
        {
            self.remark = Some(format!("There is room for {most} pictures. Press f to finish."));
            return;
        }
        let outcome = self.book.add(black);
        self.tell_if_full(outcome);
    }

    fn tell_if_full(&mut self, outcome: Result<(), Full>) {
        if outcome == Err(Full) {
            self.remark = Some(format!("A set holds at most {} pictures.", limits::PICTURES));
        }
    }

    fn save(&self) -> Command {
        // A picture that was added and never touched would turn up blank in a game.
        let is_begun = |picture: &&Picture| !picture.is_blank() || !is_unnamed(picture);
        AppCommand::SaveSheet(self.book.pictures().iter().filter(is_begun).cloned().collect())
            .into()
    }
}

/// Leaves the editor, but asks first if that would lose work.
fn leave(context: &Context) -> Command {
    let Some(why) = &context.menu_data.sheet_failure else { return AppCommand::CloseSheet.into() };
    let text = format!("Your last changes could not be saved. {}", sentence(why));
    let question = Dialog::new("Not saved", &text)
        .choice("Stay, and press s to try again", None)
        .choice("Leave, and lose them", Some(AppCommand::CloseSheet.into()));
    Command::open(question)
}

impl Screen for Editor {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        let before = self.pictures().to_vec();
        let intent = self.edit(input, context.area);
        if self.pictures() != before || intent == Some(Intent::Save) {
            out.push(self.save());
        }
        match intent {
            Some(Intent::FromImage) => return Flow::Open(Box::new(ImageChooser::new())),
            Some(Intent::Leave) => out.push(leave(context)),
            Some(Intent::Save | Intent::Finish) | None => {}
        }
        Flow::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.key_hints()
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        self.naming.is_none().then_some(ABOUT)
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let failure = context.menu_data.sheet_failure.as_deref();
        self.draw_bench(frame, context.area, failure);
        view::draw_title(self, frame, context.area, failure.is_none());
    }
}
