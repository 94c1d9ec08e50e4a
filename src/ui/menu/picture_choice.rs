//! The part of the set-up page on which the pictures for Shoddy Sense are chosen and previewed.

use super::{Context, Destination};
use crate::base::text::clean_to;
use crate::sense::builtin::Builtin;
use crate::sense::import::{Import, Imported};
use crate::ui::command::{Command, Errand};
use crate::ui::form::{Change, Row};
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::next_of;
use crate::ui::pictures::browser;
use crate::ui::pictures::source::{Field, SourceFields};
use crate::ui::surroundings::Loading;

/// A longer name would push the arrow beside it off the form.
const NAME_CHARS: usize = 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Set,
    Source(Field),
    SeeAll,
}

#[derive(Clone, PartialEq)]
enum Set {
    Builtin(Builtin),
    Remembered(Import),
    Typed,
}

pub struct PictureChoice {
    set: Set,
    fields: SourceFields,
}

impl PictureChoice {
    pub fn new() -> Self {
        Self { set: Set::Builtin(Builtin::Classic), fields: SourceFields::new() }
    }

    /// What has to be loaded. `None` for a built-in set, or while no source is typed.
    fn import(&self) -> Option<Import> {
        match &self.set {
            Set::Builtin(_) => None,
            Set::Remembered(import) => Some(import.clone()),
            Set::Typed => Some(self.fields.import()).filter(|import| !import.sources.is_empty()),
        }
    }

    fn loading(&self, context: &Context) -> Loading {
        match (&self.set, self.import()) {
            (Set::Builtin(builtin), _) => {
                Loading::Done(Imported { pictures: builtin.pictures(), ..Imported::default() })
            }
            (_, Some(import)) => context.around.loading(&import).clone(),
            (_, None) => Loading::Idle,
        }
    }

    /// The pictures to play with, or why there are none yet.
    pub fn chosen(&self, context: &Context) -> Result<Imported, &'static str> {
        match self.loading(context) {
            Loading::Done(imported) => Ok(imported),
            Loading::Idle => Err("give the source of your pictures, and press Enter to load it"),
            Loading::Busy(_) => Err("the pictures are still loading"),
            Loading::Failed(_) => Err("these pictures cannot be loaded; choose others"),
        }
    }

    pub fn rows<T>(&self, context: &Context, id: impl Fn(Id) -> T) -> Vec<Row<T>> {
        let (name, about) = match &self.set {
            Set::Builtin(builtin) => (builtin.word().into(), builtin.about().into()),
            Set::Remembered(import) => (clean_to(&import.name(), NAME_CHARS), import.to_string()),
            Set::Typed => ("your own".into(), "icons, logos, photos, or a sheet".into()),
        };
        let mut rows =
            vec![Row::choice(id(Id::Set), "Pictures", name, &format!("Pictures: {about}."))];
        if self.set == Set::Typed {
            rows.extend(self.fields.rows(|field| id(Id::Source(field))));
        }
        if self.import().is_some_and(|import| context.around.loading(&import).done().is_some()) {
            let note = "Every picture as it will be played, and what was fitted or left out.";
            rows.push(Row::button(id(Id::SeeAll), "See them all", note));
        }
        rows
    }

    pub fn change(
        &mut self,
        change: Change<Id>,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Option<Destination> {
        match change {
            Change::Pressed(Id::SeeAll) => {
                return self.chosen(context).ok().map(Destination::WholeSet);
            }
            Change::Edited(Id::Source(field), typed) => {
                self.fields.edit(field, typed);
                return None;
            }
            Change::Stepped(Id::Set, steps) => {
                let builtins = Builtin::ALL.iter().copied().map(Set::Builtin);
                let remembered = context.settings.picture_sets().into_iter().map(Set::Remembered);
                let sets: Vec<_> = builtins.chain(remembered).chain([Set::Typed]).collect();
                self.set = next_of(&sets, &self.set, steps);
            }
            Change::Stepped(..) => self.fields.toggle_fit(),
            _ => {}
        }
        if let Some(import) = self.import() {
            out.push(Errand::LoadPictures(import).into());
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, context: &Context) {
        browser::draw_preview(frame, area, &self.loading(context));
    }
}
