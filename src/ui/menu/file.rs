//! Choosing a file: a recording to watch, or a sheet to draw in.

use super::page::{Page, start};
use crate::games::Launch;
use crate::pictures::PictureSet;
use crate::term::{Change, Row, TextField};
use crate::ui::command::Command;
use crate::ui::screen::{Context, Flow};

pub struct FilePage {
    heading: &'static str,
    note: &'static str,
    path: TextField,
    recent: Vec<String>,
    launch: fn(String) -> Launch,
}

impl FilePage {
    pub fn for_replay(context: &Context) -> Self {
        let last = context.menu_data.recording.as_ref().map(|path| path.to_string_lossy());
        Self {
            heading: "Watch a recording",
            note: "Type or paste the path of a recording, and press Enter.",
            path: TextField::with_default(&last.unwrap_or_default(), 1000),
            recent: Vec::new(),
            launch: |path| Launch::Replay(path.into()),
        }
    }

    /// It offers the remembered sets that look like sheets on this machine.
    pub fn for_drawing(context: &Context) -> Self {
        let is_sheet = |it: &String| it.to_lowercase().ends_with(".txt") && !it.contains("://");
        let sources = context.settings.picture_sets().into_iter().map(|import| import.sources);
        Self {
            heading: "Draw pictures",
            note: "The sheet that keeps your pictures. Enter opens it, or begins it.",
            path: TextField::with_default("~/my-pictures.txt", 1000),
            recent: sources.filter(|it| it.len() == 1).flatten().filter(is_sheet).collect(),
            launch: |path| Launch::Draw(path, PictureSet::default()),
        }
    }
}

impl Page for FilePage {
    /// The path of a recent file, or none for the field.
    type Id = Option<String>;

    fn heading(&self) -> &'static str {
        self.heading
    }

    fn rows(&self, _: &Context) -> Vec<Row<Self::Id>> {
        let mut rows = vec![Row::path(None, "File", &self.path).note(self.note)];
        for (index, path) in self.recent.iter().enumerate() {
            let row = Row::button(Some(path.clone()), path).note("Go on with this sheet.");
            rows.push(if index == 0 { row.apart() } else { row });
        }
        rows
    }

    fn change(&mut self, change: Change<Self::Id>, _: &Context, out: &mut Vec<Command>) -> Flow {
        match change {
            Change::Edited(_, field) => self.path = field,
            Change::Pressed(recent) => {
                let launch = recent.or(self.path.filled()).map(self.launch);
                start(launch.ok_or("type the file's path".into()), out);
            }
            Change::Stepped(..) | Change::Back => {}
        }
        Flow::Stay
    }
}
