//! What an admin can do about a name.

use crate::base::limits;
use crate::games::launch::parse_person;
use crate::term::{Change, Row, TextField};
use crate::ui::command::Command;
use crate::ui::menu::page::{Page, not_yet};
use crate::ui::screen::{Context, Dialog, Flow};
use crate::ui::server::{AdminAction, ServerCommand};

#[derive(smart_default::SmartDefault)]
pub struct AdminPage {
    #[default(TextField::new("", limits::NAME_CHARS))]
    name: TextField,
}

/// Its verb, and what it does.
fn describe(action: AdminAction) -> (&'static str, &'static str) {
    match action {
        AdminAction::Remove => ("Remove", "Ends their visit. They can come back."),
        AdminAction::Ban => (
            "Ban",
            "Keeps out the name and its keys, and visitors, scripts and new names from its address.",
        ),
        AdminAction::Unban => ("Unban", "Undoes a ban."),
        AdminAction::Reset => (
            "Reset",
            "For someone who is locked out: drops their keys, and gives you a new recovery code for them.",
        ),
        AdminAction::Free => {
            ("Free", "Deletes the name with its ratings and replays, so that anyone can take it.")
        }
    }
}

impl Page for AdminPage {
    /// None for the name.
    type Id = Option<AdminAction>;

    fn heading(&self) -> &'static str {
        "Admin"
    }

    fn rows(&self, _: &Context) -> Vec<Row<Self::Id>> {
        let name =
            Row::text(None, "Name", &self.name).note("Type a name, and then choose what to do.");
        let actions = AdminAction::ALL
            .iter()
            .map(|&it| Row::button(Some(it), describe(it).0).note(describe(it).1));
        [name].into_iter().chain(actions).collect()
    }

    fn change(&mut self, change: Change<Self::Id>, _: &Context, out: &mut Vec<Command>) -> Flow {
        match (change, parse_person(&self.name.text())) {
            (Change::Edited(_, field), _) => self.name = field,
            (Change::Pressed(Some(_)), Err(why)) => out.push(not_yet(&why)),
            (Change::Pressed(Some(action)), Ok(name)) => {
                self.name = TextField::with_default(name.as_str(), limits::NAME_CHARS);
                let (verb, effect) = describe(action);
                let question = Dialog::new(&format!("{verb} {name}?"), effect).choice("No", None);
                out.push(Command::open(
                    question.choice("Yes", Some(ServerCommand::Admin(action, name).into())),
                ));
            }
            _ => {}
        }
        Flow::Stay
    }
}
