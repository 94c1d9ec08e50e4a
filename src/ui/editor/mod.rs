//! The picture editor.
//!
//! [`grid`] turns keys and the mouse into strokes, and a `Draft` holds the pictures and
//! their history. Neither knows of files. After each change the screen asks for a save.
//! A drawing round holds an editor too, and sends the pictures to the host instead.

mod grid;
mod image_chooser;
mod layout;
mod state;
mod view;

use self::image_chooser::ImageChooser;
pub use self::state::{Editor, Intent};
pub use self::view::draw_editor;
use super::command::{AppCommand, Command};
use super::screen::{Context, Dialog, Flow, Screen};
use crate::base::sentence;
use crate::pictures::Picture;
use crate::pictures::draft::is_unnamed;
use crate::term::{Frame, Hint, Input};

const ABOUT: &str = "Click or drag to paint, or put the pen down and move it. Every change is \
    saved at once. To play with your pictures, choose them under Pictures in the menu of Shoddy \
    Sense.";

fn save(pictures: &[Picture]) -> Command {
    // A picture that was added and never touched would turn up blank in a game.
    let is_begun = |picture: &&Picture| !picture.is_blank() || !is_unnamed(picture);
    AppCommand::SaveSheet(pictures.iter().filter(is_begun).cloned().collect()).into()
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
            out.push(save(self.pictures()));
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
        draw_editor(self, frame, context.area, failure);
        view::draw_title(self, frame, context.area, failure.is_none());
    }
}
