//! A guest's seat at one table, and the controls of that table while they run it.

use super::context::Context;
use super::people::{Notice, Presence};
use super::person::Person;
use super::{entrants, tables};
use crate::base::{Fallible, Fields, Name, PersonId, limits, seconds};
use crate::client::history::Kept;
use crate::client::{Client, ClientGroup, Frontend, LeaveReason, Session};
use crate::database::{Access, replays};
use crate::games::Setup;
use crate::host::play_log::PlayEvent;
use crate::host::room::Role;
use crate::sense::SavedNotes;
use crate::server::controls::Controls;
use crate::server::guests::Connection;
use crate::server::peers::Caller;
use crate::system::LinkId;
use crate::ui::server::{ServerCommand, TableNumber};
use crate::ui::{Dialog, HostCommand, HostingInfo, questions};
use std::time::Duration;

const IDLE: Duration = seconds(60);

pub struct Seat {
    pub table: TableNumber,
    pub link: Option<LinkId>,
    connection: Connection,
    person: Person,
    controls: Controls,
}

impl Seat {
    /// A seat that is kept for the person is taken back, whatever the role.
    pub fn take(
        number: TableNumber,
        role: Role,
        connection: Connection,
        person: &Person,
        frontend: &mut Frontend,
        context: &mut Context,
    ) -> Self {
        let is_tutorial = context.tables.listing(number).is_tutorial;
        if !context.tables.get(number).is_private {
            context.tables.listing(number).invited.remove(&person.name);
        }
        let (table, token) = (context.tables.get_mut(number), person.key.token(context.system));
        let mut client = Client::new(person.name.clone(), role);
        client.key = Some(token);
        if let Some(kept) = table.host.room().find_token(token) {
            (client.token, client.role) = (Some(token), table.host.room().seat(kept).role);
        } else if person.key.account().is_some() {
            // A script or a visitor may have sat down under the name before it was taken.
            table.host.send_away(person.name.as_str(), context.now);
        }
        let notes =
            table.storage.save.as_ref().and_then(|save| save.notes.get(&person.name)).cloned();
        let is_recorded =
            person.key.account().is_some() && client.role == Role::Player && !is_tutorial;
        let group = ClientGroup::new("the table", vec![(client, notes.unwrap_or_default())]);
        let info = HostingInfo {
            addresses: table.host.access.invitation.iter().map(|it| it.address.clone()).collect(),
            is_open: !is_tutorial,
            is_tutorial,
            table: Some((number, table.is_private)),
            ..HostingInfo::default()
        };
        frontend.enter(
            Session::Live(Box::new(if is_recorded { group.with_history() } else { group })),
            info,
        );
        context.people.set_table(connection, Some(number));
        let controls = Controls::new(Caller::Member(person.key.0));
        let mut seat =
            Self { table: number, link: None, connection, person: person.clone(), controls };
        seat.pump(frontend, context);
        if number != TableNumber::UNIVERSE {
            context.tables.choose_runner(number);
            seat.pump(frontend, context);
        }
        seat
    }

    /// Starts a game with whoever is at the table, if it waits in a lobby.
    pub fn begin(&mut self, frontend: &mut Frontend, context: &mut Context) {
        let Some(group) = frontend.group() else { return };
        if let Some(request) =
            group.models().get(PersonId::FIRST).and_then(|it| it.request_to_begin())
        {
            group.client(PersonId::FIRST).send(request);
        }
        self.pump(frontend, context);
    }

    fn runs_table(&self, context: &Context) -> bool {
        let table = context.tables.get(self.table);
        let is_runner = table.host.current_game().host.as_ref() == Some(&self.person.name);
        is_runner && !table.is_closed() && !context.tables.listings[&self.table].is_tutorial
    }

    /// Whether leaving now may cost a rating.
    fn is_in_rated_game(&self, frontend: &mut Frontend) -> bool {
        let is_tutorial = frontend.hosting_mut().is_some_and(|info| info.is_tutorial);
        let is_playing = |group: &mut ClientGroup| {
            let models = group.models();
            !group.is_series_over()
                && models.values().any(|it| it.is_in_mid_play() && it.drawing().is_none())
        };
        self.person.key.account().is_some()
            && !is_tutorial
            && frontend.group().is_some_and(is_playing)
    }

    /// Moves requests and answers. Says whether there is more to send.
    pub fn pump(&mut self, frontend: &mut Frontend, context: &mut Context) -> bool {
        let Some(group) = frontend.group() else { return false };
        let table = context.tables.get_mut(self.table);
        table.pump(Some((group, Caller::Member(self.person.key.0))), context.now, context.system);
        self.link = group.links().pop();
        for kept in group.take_kept() {
            if let (Kept::Game(game), Some(account)) = (kept, self.person.key.account()) {
                let (series, mut number) = Fields::of(&game.id);
                let uid = entrants::uid(series, number.text());
                context.database.run(Access::Write, move |db| {
                    replays::keep(db, account, &uid, game.recording.as_bytes())
                });
            }
        }
        let has_directed = self.controls.advance(table, frontend, context.now);
        let is_private = table.is_private;
        let cost = self
            .is_in_rated_game(frontend)
            .then_some("In a game that is under way, that counts as last place.");
        if let Some(info) = frontend.hosting_mut() {
            (info.is_in_charge, info.cost_of_stopping) = (self.runs_table(context), cost);
            info.table = Some((self.table, is_private));
        }
        has_directed
    }

    pub fn leave(self, reason: LeaveReason, frontend: &mut Frontend, context: &mut Context) {
        context.people.set_table(self.connection, None);
        let Some(Session::Live(mut group)) = frontend.leave() else { return };
        // Nothing is worth keeping of a spectator's seat, or of a tutorial.
        let is_kept = group.client(PersonId::FIRST).role == Role::Player
            && !context.tables.listing(self.table).is_tutorial;
        let table = context.tables.get_mut(self.table);
        let mut dialler =
            table.peers.dialler(Caller::Member(self.person.key.0), &mut table.host, context.now);
        group.stop(if is_kept { reason } else { LeaveReason::Chosen }, &mut dialler);
        drop(dialler);
        table.pump(None, context.now, context.system);
    }

    pub fn keep_notes(&self, notes: SavedNotes, context: &mut Context) {
        if let Some(save) = &mut context.tables.get_mut(self.table).storage.save {
            save.keep_notes(self.person.name.clone(), notes);
        }
    }

    /// The controls, for whoever has them.
    pub fn as_organiser(&mut self, context: &Context) -> Fallible<Organiser<'_>> {
        if self.runs_table(context) {
            Ok(Organiser(self))
        } else {
            Err("you do not run this table".into())
        }
    }
}

/// Proof that a guest runs the table that they sit at. It reaches no other.
pub struct Organiser<'a>(&'a mut Seat);

impl Organiser<'_> {
    pub fn execute(
        self,
        command: HostCommand,
        frontend: &mut Frontend,
        context: &mut Context,
    ) -> Fallible {
        let seat = self.0;
        let is_in_rated_game = seat.is_in_rated_game(frontend);
        let table = context.tables.get_mut(seat.table);
        // Neither dropping a game nor removing an opponent may be a way not to lose.
        match &command {
            HostCommand::AddBot(_) => {
                let setup = table.setup(Vec::new());
                tables::check(&Setup { bots: Some(setup.bots() + 1), ..setup })?;
            }
            HostCommand::ChooseRemoval => {
                let mut others = table.removable();
                others.retain(|name| *name != seat.person.name);
                let dialog =
                    questions::choose_removal(others, table.host.access.removed(), Vec::new());
                let warning = "Removing a rated opponent in mid-game counts as last place for you, unless they have been idle for a minute.";
                frontend.open(if is_in_rated_game { dialog.with_text(warning) } else { dialog });
                return Ok(());
            }
            HostCommand::Remove(name) if *name == seat.person.name => {
                return Err("to go, leave the table".into());
            }
            HostCommand::Remove(name) => {
                let is_active = |it: &Presence| {
                    it.person.name == *name
                        && it.person.key.account().is_some()
                        && context.now - it.last_input < IDLE
                };
                if table.host.is_playing(name)
                    && (name.is_bot() || context.people.iter().any(|(_, it)| is_active(it)))
                {
                    table.host.note(PlayEvent::Left(seat.person.name.clone()));
                }
            }
            HostCommand::GoOn(setup) => {
                tables::check(setup)?;

                table.host.note(PlayEvent::Left(seat.person.name.clone()));
            }
            HostCommand::Skip => table.host.note(PlayEvent::Left(seat.person.name.clone())),
            _ => {}
        }
        seat.controls.execute(command, table, frontend, context.now, context.system);
        context.people.has_changed = true;
        Ok(())
    }

    pub fn end_series(self, frontend: &mut Frontend, context: &mut Context) {
        context.tables.get_mut(self.0.table).host.note(PlayEvent::Left(self.0.person.name.clone()));
        context.tables.listing(self.0.table).is_ending = true;
        frontend.uncover_game();
    }

    pub fn set_private(self, is_private: bool, context: &mut Context) {
        let table = context.tables.get_mut(self.0.table);
        table.is_private = is_private;
        table.save_again();
        context.people.has_changed = true;
    }

    pub fn choose_invitee(self, context: &Context) -> Dialog {
        let others = context.people.iter().filter(|(_, it)| it.table != Some(self.0.table));
        let mut others: Vec<_> =
            others.map(|(_, it)| (it.table.is_some(), it.person.name.clone())).collect();
        others.sort();
        let text = if others.is_empty() { "Nobody else is here." } else { "" };
        let choices = others.into_iter().map(|(is_playing, name)| {
            (
                format!("Invite {name}{}", if is_playing { " (playing)" } else { "" }),
                ServerCommand::Invite(name).into(),
            )
        });
        Dialog::new("Invite someone", text).choices(choices).choice("Back", None)
    }

    pub fn invite(self, name: Name, context: &mut Context) -> Fallible {
        let Seat { table: number, person, .. } = self.0;
        context.people.find(&name).ok_or(format!("{name} has left"))?;
        context.people.spend_talk(person, context.now)?;
        context.tables.get_mut(*number).host.readmit(name.as_str());
        let invited = &mut context.tables.listing(*number).invited;
        if invited.len() >= limits::GUESTS {
            invited.pop_first();
        }
        // A second invitation would only be a way to pester.
        if invited.insert(name.clone()) {
            context.people.tell(&name, Notice::Invited(person.name.clone(), *number));
        }
        context.people.has_changed = true;
        Ok(())
    }
}
