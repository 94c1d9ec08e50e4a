//! The part of the set-up page on which the pictures for Shoddy Sense are chosen and previewed.

use std::rc::Rc;

use crate::base::text::clean_to;
use crate::pictures::{Builtin, Import, Imported, PictureSet};
use crate::term::{Change, Frame, Rect, Row, next_of};
use crate::ui::MenuData;
use crate::ui::command::{AppCommand, Command};
use crate::ui::menu_data::Loading;
use crate::ui::pictures::browser;
use crate::ui::pictures::browser::WholeSet;
use crate::ui::pictures::source::{Field, SourceFields};
use crate::ui::screen::{Context, Flow};
use crate::ui::settings::{LastSet, Settings};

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
    /// Those of the evening's last game.
    Present(PictureSet),
    Builtin(Builtin),
    /// A server's own, with its name.
    Served(Rc<(String, PictureSet)>),
    Remembered(Import),
    Typed,
}

pub struct PictureChoice {
    set: Set,
    present: Option<Set>,
    fields: SourceFields,
}

/// Those that were last used, and then those of every drawing round.
fn own_sets(context: &Context) -> Vec<Import> {
    let used = context.settings.picture_sets();
    let drawn = context.menu_data.drawings.iter().filter(|import| !used.contains(import));
    used.iter().chain(drawn).cloned().collect()
}

fn served(data: &MenuData) -> Option<Set> {
    data.membership.as_ref()?.pictures.clone().map(Set::Served)
}

impl PictureChoice {
    /// Starts from the pictures that are being played with, or else from those of the last time.
    pub fn new(present: Option<PictureSet>, settings: &Settings, data: &MenuData) -> Self {
        let present = present.map(|pictures| {
            let builtin = Builtin::ALL.iter().find(|builtin| builtin.pictures() == pictures);
            builtin.map_or(Set::Present(pictures), |&builtin| Set::Builtin(builtin))
        });
        let last = match settings.last_set {
            LastSet::Builtin(builtin) => Some(Set::Builtin(builtin)),
            LastSet::Own if data.is_guest => None,
            LastSet::Own => settings.picture_sets().into_iter().next().map(Set::Remembered),
        };
        Self {
            set: present
                .clone()
                .or(served(data))
                .or(last)
                .unwrap_or(Set::Builtin(Builtin::Classic)),
            present: present.filter(|set| matches!(set, Set::Present(_))),
            fields: SourceFields::new(),
        }
    }

    pub fn to_remember(&self) -> Option<LastSet> {
        match self.set {
            Set::Present(_) | Set::Served(_) => None,
            Set::Builtin(builtin) => Some(LastSet::Builtin(builtin)),
            Set::Remembered(_) | Set::Typed => Some(LastSet::Own),
        }
    }

    pub fn load(&self, out: &mut Vec<Command>) {
        if let Some(import) = self.import() {
            out.push(AppCommand::LoadPictures(import).into());
        }
    }

    /// What has to be loaded. `None` for a built-in set, or while no source is typed.
    fn import(&self) -> Option<Import> {
        match &self.set {
            Set::Present(_) | Set::Builtin(_) | Set::Served(_) => None,
            Set::Remembered(import) => Some(import.clone()),
            Set::Typed => Some(self.fields.import()).filter(|import| !import.sources.is_empty()),
        }
    }

    fn loading(&self, context: &Context) -> Loading {
        match (&self.set, self.import()) {
            (Set::Builtin(builtin), _) => {
                Loading::Done(Imported { pictures: builtin.pictures(), ..Imported::default() })
            }
            (Set::Present(pictures), _) => {
                Loading::Done(Imported { pictures: pictures.clone(), ..Imported::default() })
            }
            (Set::Served(set), _) => {
                Loading::Done(Imported { pictures: set.1.clone(), ..Imported::default() })
            }
            (_, Some(import)) => context.menu_data.loading(&import).clone(),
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
            Set::Present(_) => ("the same".into(), "those that you last played with".into()),
            Set::Served(set) => (clean_to(&set.0, NAME_CHARS), "this server's own".into()),
            Set::Typed => ("your own".into(), "icons, logos, photos, or a sheet".into()),
        };
        let mut rows =
            vec![Row::choice(id(Id::Set), "Pictures", name).note(&format!("Pictures: {about}."))];
        if self.set == Set::Typed {
            rows.extend(self.fields.rows(|field| id(Id::Source(field))));
        }
        if self.import().is_some_and(|import| context.menu_data.loading(&import).done().is_some()) {
            let note = "Every picture as it will be played, and what was fitted or left out.";
            rows.push(Row::button(id(Id::SeeAll), "See them all").note(note));
        }
        rows
    }

    pub fn change(
        &mut self,
        change: Change<Id>,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Flow {
        match change {
            Change::Pressed(Id::SeeAll) => {
                let whole = |set| Flow::Open(Box::new(WholeSet::new(set)));
                return self.chosen(context).map_or(Flow::Stay, whole);
            }
            Change::Edited(Id::Source(field), typed) => {
                self.fields.edit(field, typed);
                return Flow::Stay;
            }
            Change::Stepped(Id::Set, steps) => {
                let builtins = Builtin::ALL.iter().copied().map(Set::Builtin);
                let own = own_sets(context).into_iter().map(Set::Remembered).chain([Set::Typed]);
                let own = own.filter(|_| !context.menu_data.is_guest);
                let sets: Vec<_> = self
                    .present
                    .clone()
                    .into_iter()
                    .chain(served(context.menu_data))
                    .chain(builtins)
                    .chain(own)
                    .collect();
                self.set = next_of(&sets, &self.set, steps);
            }
            Change::Stepped(..) => self.fields.toggle_fit(),
            _ => {}
        }
        self.load(out);
        Flow::Stay
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, context: &Context) {
        browser::draw_preview(frame, area, &self.loading(context));
    }
}
