//! Setting up a game, at this terminal alone or as its host.

use super::game_choice::{self, GameChoice};
use super::page::{Page, start};
use crate::base::text::number;
use crate::base::{Fallible, GameKind, joined};
use crate::games::launch::parse_people;
use crate::games::{Hosting, Launch, Setup};
use crate::term::{Change, Frame, Rect, Row, TextField};
use crate::ui::command::Command;
use crate::ui::screen::{Context, Flow};
use crate::ui::settings::Preference;
use crate::wire::protocol::DEFAULT_PORT;

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Play,
    Host,
    People,
    Choice(game_choice::Id),
    Port,
    Password,
    Record,
}

pub struct SetupPage {
    /// Everything that is chosen with the arrows. What is typed is in the fields below.
    game: GameChoice,
    people: TextField,
    port: TextField,
    password: TextField,
    record: TextField,
    /// Someone who plays alone needs none of those three, so they are shown only on request.
    shows_more: bool,
}

impl SetupPage {
    pub fn new(kind: GameKind, context: &Context, out: &mut Vec<Command>) -> Self {
        let mut people = vec![context.name().clone()];
        people.extend(context.settings.last_friends.iter().cloned());
        let typed = TextField::with_default(&joined(&people, ", "), 900);
        let game =
            GameChoice::new(Setup::new(Some(kind), people), context.settings, context.menu_data);
        game.load_pictures(out);
        Self {
            game,
            people: typed,
            port: TextField::with_default(&DEFAULT_PORT.to_string(), 5),
            password: TextField::secret(),
            record: TextField::new("", 1000),
            shows_more: false,
        }
    }

    fn launch(&self, hosts: bool, context: &Context) -> Fallible<Launch> {
        let people = parse_people(&self.people.text())?;
        let port = number(&self.port.text()).ok_or("a port is a number up to 65535")?;
        let hosting = hosts.then(|| Hosting {
            port,
            password: self.password.filled(),
            ..Hosting::usual(people[0].clone())
        });
        let record = self.record.filled().map(Into::into);
        let setup = Setup { people, hosting, record, ..self.game.chosen(context)? };
        setup.check().map(|()| Launch::Play(setup))
    }

    fn remember(&self, context: &Context, out: &mut Vec<Command>) {
        let Some((name, friends)) = self.game.setup.people.split_first() else { return };
        if name != context.name() {
            out.push(Command::Prefer(Preference::Name(name.clone())));
        }
        if friends != context.settings.last_friends {
            out.push(Command::Prefer(Preference::LastFriends(friends.into())));
        }
        self.game.remember(context.settings, out);
    }
}

impl Page for SetupPage {
    type Id = Id;

    fn heading(&self) -> &'static str {
        self.game.setup.kind().title()
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let mut rows = vec![
            Row::button(Id::Play, "Play at this terminal")
                .note("Alone against bots, or with friends at this keyboard."),
            Row::button(Id::Host, "Host for friends on the network")
                .note("They need nothing but ssh, or can choose Join a game in parlor."),
            Row::text(Id::People, "People", &self.people)
                .leading_to_top()
                .note("Everyone at this keyboard, with commas between: Ann, Bob")
                .apart(),
        ];
        rows.extend(self.game.rows(context, Id::Choice));
        let note = "A password and a port for hosting, and a file to record the game in.";
        if !self.shows_more {
            rows.push(Row::button(Id::Password, "More…").note(note).apart());
            return rows;
        }
        rows.extend([
            Row::text(Id::Password, "Password", &self.password)
                .leading_to_top()
                .note("When hosting: friends must give it. Empty for none.")
                .apart(),
            Row::text(Id::Port, "Port", &self.port)
                .leading_to_top()
                .note("When hosting: the TCP port. 0 takes a free one."),
            Row::path(Id::Record, "Record to", &self.record)
                .leading_to_top()
                .note("A file to record the game in, to watch later. Empty for none."),
        ]);
        rows
    }

    fn change(&mut self, change: Change<Id>, context: &Context, out: &mut Vec<Command>) -> Flow {
        match change {
            Change::Edited(Id::People, field) => {
                self.game.setup.people =
                    parse_people(&field.text()).unwrap_or(vec![context.name().clone()]);
                self.people = field;
            }
            Change::Pressed(Id::Password) => self.shows_more = true,
            Change::Edited(Id::Port, field) => self.port = field,
            Change::Edited(Id::Password, field) => self.password = field,
            Change::Edited(Id::Record, field) => self.record = field,
            Change::Pressed(id @ (Id::Play | Id::Host)) => {
                self.remember(context, out);
                start(self.launch(id == Id::Host, context), out);
            }

            _ => {
                let of_choice = |id| if let Id::Choice(id) = id { Some(id) } else { None };
                let change = change.narrowed(of_choice);
                return change.map_or(Flow::Stay, |it| self.game.change(it, context, out));
            }
        }
        Flow::Stay
    }

    fn decorate(&self, frame: &mut Frame, area: Rect, context: &Context) -> Rect {
        self.game.decorate(frame, area, context)
    }
}
