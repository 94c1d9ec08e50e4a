//! Choosing the sheet to draw in.

use super::page::{Destination, Page, start};
use crate::games::launch::Launch;
use crate::pictures::picture::PictureSet;
use crate::term::form::{Change, Row};
use crate::term::text_field::TextField;
use crate::ui::command::Command;
use crate::ui::screen::Context;

const FIRST_SHEET: &str = "~/my-pictures.txt";

#[derive(Clone, PartialEq)]
pub enum Id {
    File,
    Recent(String),
}

pub struct DrawPage(TextField);

impl DrawPage {
    pub fn new() -> Self {
        Self(TextField::with_default(FIRST_SHEET, 1000))
    }
}

/// The remembered sets that look like sheets on this machine.
fn recent_sheets(context: &Context) -> Vec<String> {
    let is_sheet =
        |source: &str| source.to_lowercase().ends_with(".txt") && !source.contains("://");
    let sources = context.settings.picture_sets().into_iter().map(|import| import.sources);
    let alone = sources.filter(|sources| sources.len() == 1).flatten();
    alone.filter(|source| is_sheet(source)).collect()
}

impl Page for DrawPage {
    type Id = Id;

    fn heading(&self) -> &'static str {
        "Draw pictures"
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let note = "The sheet that keeps your pictures. Enter opens it, or begins it.";
        let mut rows = vec![Row::path(Id::File, "File", &self.0, note)];
        for (index, path) in recent_sheets(context).into_iter().enumerate() {
            let row = Row::button(Id::Recent(path.clone()), &path, "Go on with this sheet.");
            rows.push(if index == 0 { row.apart() } else { row });
        }
        rows
    }

    fn change(
        &mut self,
        change: Change<Id>,
        _: &Context,
        out: &mut Vec<Command>,
    ) -> Option<Destination> {
        let path = match change {
            Change::Back => return Some(Destination::Back),
            Change::Edited(_, field) => {
                self.0 = field;
                return None;
            }
            Change::Pressed(Id::Recent(path)) => Some(path),
            Change::Pressed(Id::File) | Change::Stepped(..) => self.0.filled(),
        };
        let launch = path.map(|path| Launch::Draw(path, PictureSet::default()));
        start(launch.ok_or("type the file's path".into()), out);
        None
    }
}
