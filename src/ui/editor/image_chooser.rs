//! Starting a picture from an image: give a source, see how it is fitted, and take what you want.

use crate::pictures::{Import, Imported, Picture};
use crate::term::{
    Change, Form, Frame, Hint, Input, Key, Keymap, Payload, Rect, Row, Spot, Tone, below_title,
    title_bar,
};
use crate::ui::command::{AppCommand, Command};
use crate::ui::pictures::browser::{self, Browser};
use crate::ui::pictures::panel::Move;
use crate::ui::pictures::source::{Field, SourceFields};
use crate::ui::screen::{Context, Flow, Screen};

const FORM_ROWS: i32 = 3;

#[derive(Clone, Copy)]
enum Action {
    Browse(Move),
    TakeOne,
    TakeAll,
    Back,
}

pub struct ImageChooser {
    fields: SourceFields,
    form: Form<Field>,
    browser: Browser,
    /// Whether the keys go to the pictures, once they have loaded, and not to the form.
    is_choosing: bool,
}

impl ImageChooser {
    pub fn new() -> Self {
        let fields = SourceFields::new();
        Self { fields, form: Form::default(), browser: Browser::default(), is_choosing: false }
    }

    fn import(&self) -> Import {
        Import { one_is_enough: true, ..self.fields.import() }
    }

    fn rows(&self) -> Vec<Row<Field>> {
        self.fields.rows(|field| field)
    }

    /// The pictures, while they have the keys.
    fn choices<'a>(&self, context: &Context<'a>) -> Option<&'a Imported> {
        context.menu_data.loading(&self.import()).done().filter(|_| self.is_choosing)
    }

    fn keymap(count: usize) -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind(&[Key::Enter, Key::SPACE], Action::TakeOne, "take this");
        if count > 1 {
            keys.char('a', Action::TakeAll, "take all");
            Browser::bind(&mut keys, Action::Browse);
        }
        keys.esc(Action::Back, "back");
        keys
    }

    fn choose(&mut self, input: &Input, imported: &Imported, area: Rect) -> Flow {
        self.browser.point(input, imported, area);
        let action = match input {
            Input::Click(Spot::Row(_)) => Some(Action::TakeOne),
            _ => Self::keymap(imported.pictures.len()).action(input),
        };
        let pictures = imported.pictures.as_slice();
        let take = |taken: Vec<Picture>| Flow::CloseWith(Input::Answer(Payload::new(taken)));
        match action {
            Some(Action::Browse(movement)) => self.browser.go(movement, imported, area),
            Some(Action::TakeOne) => {
                return take(Vec::from_iter(pictures.get(self.browser.selected).cloned()));
            }
            Some(Action::TakeAll) => return take(pictures.to_vec()),
            Some(Action::Back) => self.is_choosing = false,
            None => {}
        }
        Flow::Stay
    }

    fn load(&mut self, out: &mut Vec<Command>) {
        if !self.import().sources.is_empty() {
            self.browser = Browser::default();
            self.is_choosing = true;
            out.push(AppCommand::LoadPictures(self.import()).into());
        }
    }
}

impl Screen for ImageChooser {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        if let Some(imported) = self.choices(context) {
            return self.choose(input, imported, below_title(context.area));
        }
        match self.form.input(input, &self.rows(), out) {
            Some(Change::Back) => return Flow::Close,
            Some(Change::Edited(field, text)) => {
                self.fields.edit(field, text);
                self.is_choosing = false;
            }
            Some(Change::Stepped(..)) => {
                self.fields.toggle_fit();
                self.load(out);
            }
            Some(Change::Pressed(_)) => self.load(out),
            None => {}
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match self.choices(context) {
            Some(imported) => Self::keymap(imported.pictures.len()).hints,
            None => self.form.keymap(&self.rows(), "back").hints,
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let bar = title_bar(frame, context.area, "Start from an image");
        let mut area = below_title(context.area);
        if let Some(imported) = self.choices(context) {
            frame.text(bar, &format!("  {}", self.import().name()), Tone::BarKey);
            return self.browser.draw(frame, area, imported);
        }
        area.cut_top(1);
        let rows = self.rows();
        let note = self.form.draw(frame, area.cut_top(FORM_ROWS).inset(1, 0), &rows);
        frame.text(area.cut_top(2).inset(3, 0), note, Tone::Faint);
        browser::draw_preview(frame, area, context.menu_data.loading(&self.import()));
    }
}
