//! Setting up a table on a server.

use crate::base::{Fallible, GameKind};
use crate::games::Setup;
use crate::term::{Change, Frame, Rect, Row};
use crate::ui::command::Command;
use crate::ui::menu::game_choice::{self, GameChoice};
use crate::ui::menu::page::{Page, not_yet};
use crate::ui::screen::{Context, Flow};
use crate::ui::server::{ServerCommand, TableChoice};

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Play,
    Open,
    Private,
    Choice(game_choice::Id),
}

pub struct NewTablePage {
    game: GameChoice,
    is_private: bool,
}

impl NewTablePage {
    pub fn new(kind: GameKind, context: &Context) -> Self {
        let setup = Setup::new(Some(kind), vec![context.name().clone()]);
        Self {
            game: GameChoice::new(setup, context.settings, context.menu_data),
            is_private: false,
        }
    }

    fn chosen(&self, begins_at_once: bool, context: &Context) -> Fallible<TableChoice> {
        let setup = self.game.chosen(context)?;
        let bots = if begins_at_once {
            setup.check().map(|()| setup.bots())?
        } else {
            setup.bots.unwrap_or(0)
        };
        let (kind, Setup { options, skill, pictures, .. }) = (setup.kind(), setup);
        Ok(TableChoice {
            kind,
            options,
            bots,
            skill,
            pictures,
            is_private: self.is_private,
            is_party: false,
            begins_at_once,
        })
    }
}

impl Page for NewTablePage {
    type Id = Id;

    fn heading(&self) -> &'static str {
        self.game.setup.kind().title()
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let open_to = if self.is_private { "those I invite" } else { "anyone" };
        let mut rows = vec![
            Row::button(Id::Play, "Play now, against bots")
                .note("It starts at once. Others can still come to your table."),
            Row::button(Id::Open, "Open a table for people")
                .note("It is listed for everyone here, and you run it."),
            Row::choice(Id::Private, "Open to", open_to)
                .note("At the table, Esc has the invitations.")
                .apart(),
        ];
        rows.extend(self.game.rows(context, Id::Choice));
        rows
    }

    fn change(&mut self, change: Change<Id>, context: &Context, out: &mut Vec<Command>) -> Flow {
        match change {
            Change::Pressed(id @ (Id::Play | Id::Open)) => {
                self.game.remember(context.settings, out);
                let choice = self.chosen(id == Id::Play, context);
                out.push(choice.map_or_else(
                    |why| not_yet(&why),
                    |it| ServerCommand::Open(Box::new(it)).into(),
                ));
            }
            Change::Stepped(Id::Private, _) => self.is_private = !self.is_private,
            _ => {
                let change =
                    change.narrowed(|id| if let Id::Choice(id) = id { Some(id) } else { None });
                return change.map_or(Flow::Stay, |it| self.game.change(it, context, out));
            }
        }
        Flow::Stay
    }

    fn decorate(&self, frame: &mut Frame, area: Rect, context: &Context) -> Rect {
        self.game.decorate(frame, area, context)
    }
}
