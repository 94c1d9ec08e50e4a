//! Choosing a file to replay.

use super::page::{Destination, Page, start};
use crate::games::launch::Launch;
use crate::term::form::{Change, Row};
use crate::term::text_field::TextField;
use crate::ui::command::Command;
use crate::ui::screen::Context;

pub struct ReplayPage(TextField);

impl ReplayPage {
    pub fn new(context: &Context) -> Self {
        let last = context.menu_data.recording.as_ref().map(|path| path.to_string_lossy());
        Self(TextField::with_default(&last.unwrap_or_default(), 1000))
    }
}

impl Page for ReplayPage {
    type Id = ();

    fn heading(&self) -> &'static str {
        "Watch a recording"
    }

    fn rows(&self, _: &Context) -> Vec<Row<()>> {
        vec![Row::path(
            (),
            "File",
            &self.0,
            "Type or paste the path of a recording, and press Enter.",
        )]
    }

    fn change(
        &mut self,
        change: Change<()>,
        _: &Context,
        out: &mut Vec<Command>,
    ) -> Option<Destination> {
        match change {
            Change::Edited((), field) => self.0 = field,
            Change::Back => return Some(Destination::Back),
            Change::Pressed(()) | Change::Stepped(..) => {
                let launch = self.0.filled().map(|path| Launch::Replay(path.into()));
                start(launch.ok_or("type the file's path".into()), out);
            }
        }
        None
    }
}
