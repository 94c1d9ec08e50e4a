//! All that a guest who has signed in can do.

use super::code::RecoveryCode;
use super::context::Context;
use super::person::Person;
use super::seat::Seat;
use super::tables::Tables;
use crate::base::{Fallible, Name, Time, earliest, sentence};
use crate::client::{Frontend, LeaveReason};
use crate::database::{Access, Asker, Pending, Questions, accounts, puzzles};
use crate::games::records::Query;
use crate::host::room::Role;
use crate::puzzle::rules::Secret;
use crate::server::guests::Connection;
use crate::ui::server::{ServerCommand, TableNumber};
use crate::ui::{AppCommand, Dialog, menu};

pub struct Session {
    pub person: Person,
    connection: Connection,
    is_admin: bool,
    pub seat: Option<Seat>,
    pub questions: Questions,
    new_code: Option<(RecoveryCode, Pending<()>)>,
    /// The settings as the database has been given them, and that job.
    settings: String,
    saving: Option<Pending<()>>,
}

impl Session {
    /// Opens the menu, or the game in which a seat is kept.
    pub fn begin(
        person: Person,
        connection: Connection,
        is_admin: bool,
        frontend: &mut Frontend,
        context: &mut Context,
    ) -> Self {
        context.people.arrive(connection, person.clone(), context.now);
        let (settings, questions) = (frontend.settings().text.clone(), Questions::default());
        let mut session = Self {
            person,
            connection,
            is_admin,
            seat: None,
            questions,
            new_code: None,
            settings,
            saving: None,
        };
        session.go_to_menu(LeaveReason::Forced, frontend, context);
        session
    }

    pub fn return_to_seat(&mut self, frontend: &mut Frontend, context: &mut Context) {
        if let Some(number) = context.tables.find_seat(self.person.key.token(context.system)) {
            self.sit(number, Role::Player, frontend, context);
        }
    }

    pub fn go_to_menu(
        &mut self,
        reason: LeaveReason,
        frontend: &mut Frontend,
        context: &mut Context,
    ) {
        self.stand_up(reason, frontend, context);
        frontend.start_over(menu::server());
        self.ask(Query::Puzzle, context);
    }

    fn stand_up(&mut self, reason: LeaveReason, frontend: &mut Frontend, context: &mut Context) {
        match self.seat.take() {
            Some(seat) => seat.leave(reason, frontend, context),
            // It may show a replay.
            None => drop(frontend.leave()),
        }
    }

    pub fn end(mut self, reason: LeaveReason, frontend: &mut Frontend, context: &mut Context) {
        self.stand_up(reason, frontend, context);
        self.saving = None;
        self.save_settings(frontend, context);
        context.people.leave(self.connection);
        if self.person.key.account().is_none() {
            let account = self.person.key.puzzle_account();
            context.database.run(Access::Write, move |db| puzzles::forget(db, account));
        }
    }

    fn sit(
        &mut self,
        number: TableNumber,
        role: Role,
        frontend: &mut Frontend,
        context: &mut Context,
    ) -> &mut Seat {
        self.stand_up(LeaveReason::Chosen, frontend, context);
        self.seat.insert(Seat::take(number, role, self.connection, &self.person, frontend, context))
    }

    fn ask(&mut self, query: Query, context: &mut Context) {
        // A visitor gets the puzzle of home, or else anyone could try the server's first as one.
        let secret =
            if self.person.key.account().is_some() { context.secret } else { Secret::default() };
        let asker = Asker { account: self.person.key.puzzle_account(), secret };
        self.questions.ask(query, asker, context.database, context.system);
    }

    pub fn deadline(&self, tables: &Tables) -> Option<Time> {
        let has_answers = |seat: &Seat| {
            seat.link.is_some_and(|link| tables.get(seat.table).peers.has_answers(link))
        };
        let is_due = self.seat.as_ref().is_some_and(has_answers)
            || self.new_code.iter().map(|(_, job)| job).chain(&self.saving).any(Pending::is_ready);
        earliest([self.questions.deadline(), is_due.then_some(Time::START)])
    }

    /// Moves the seat's requests and answers, and keeps the database up to date. Says whether there is more to send.
    pub fn pump(&mut self, frontend: &mut Frontend, context: &mut Context) -> bool {
        if let Some((code, job)) = self.new_code.take_if(|(_, job)| job.is_ready()) {
            let words = job.wait().map_or_else(|why| sentence(&why), |()| code.notice());
            frontend
                .menu_data_mut()
                .membership
                .iter_mut()
                .for_each(|it| it.notice = Some(words.clone()));
        }
        self.saving.take_if(|job| job.is_ready());
        self.save_settings(frontend, context);
        self.seat.as_mut().is_some_and(|seat| seat.pump(frontend, context))
    }

    /// One job at a time, so that a held key cannot fill the database's queue.
    fn save_settings(&mut self, frontend: &Frontend, context: &mut Context) {
        let text = &frontend.settings().text;
        if let Some(account) =
            self.person.key.account().filter(|_| self.saving.is_none() && self.settings != *text)
        {
            self.settings.clone_from(text);
            let text = text.clone();
            self.saving = Some(
                context
                    .database
                    .run(Access::Write, move |db| accounts::set_settings(db, account, &text)),
            );
        }
    }

    /// An error is shown to the guest.
    pub fn execute(
        &mut self,
        command: AppCommand,
        frontend: &mut Frontend,
        context: &mut Context,
    ) -> Fallible {
        match (command, &mut self.seat) {
            (AppCommand::Ask(query), _) => self.ask(query, context),
            (AppCommand::Server(command), _) => {
                self.execute_for_server(command, frontend, context)?
            }
            (AppCommand::Host(command), Some(seat)) => {
                seat.as_organiser(context)?.execute(command, frontend, context)?
            }
            (AppCommand::EndSeries, Some(seat)) => {
                seat.as_organiser(context)?.end_series(frontend, context)
            }
            (AppCommand::SaveNotes(_, notes), Some(seat)) => seat.keep_notes(notes, context),
            // The rest need files or the network, which a context does not have.
            _ => {}
        }
        Ok(())
    }

    fn execute_for_server(
        &mut self,
        command: ServerCommand,
        frontend: &mut Frontend,
        context: &mut Context,
    ) -> Fallible {
        let name = self.person.name.clone();
        match (command, &mut self.seat) {
            (ServerCommand::Open(choice), _) => {
                let number = context.tables.open(&choice, self.person.address, context.now)?;
                let seat = self.sit(number, Role::Player, frontend, context);
                if choice.begins_at_once {
                    seat.begin(frontend, context);
                }
            }
            (ServerCommand::Learn(mode), _) => {
                let number =
                    context.tables.open_tutorial(mode, self.person.address, context.now)?;
                self.sit(number, Role::Player, frontend, context).begin(frontend, context);
            }
            (ServerCommand::Sit(number, role), seat) => {
                if seat.as_ref().is_none_or(|seat| seat.table != number)
                    || context.tables.get(number).is_closed()
                {
                    context.tables.check_welcome(number, &name)?;
                }
                self.sit(number, role, frontend, context);
            }
            (ServerCommand::Say(said), _) => {
                context.people.spend_talk(&self.person, context.now)?;
                context.people.say(Some(name), &said, context.now);
            }
            (ServerCommand::NewCode, _) if self.new_code.is_none() => {
                let account = self.person.key.account().ok_or("a visitor has no recovery code")?;
                let code = RecoveryCode::new(context.system.entropy()());
                let hash = code.hash();
                self.new_code = Some((
                    code,
                    context
                        .database
                        .run(Access::Write, move |db| accounts::set_code(db, account, hash)),
                ));
            }
            (ServerCommand::Admin(action, target), _) if self.is_admin => {
                context.admin.requests.push((Some(name), action, target))
            }
            (ServerCommand::ChooseInvitee, Some(seat)) => {
                frontend.open(seat.as_organiser(context)?.choose_invitee(context))
            }
            (ServerCommand::Invite(guest), Some(seat)) => {
                seat.as_organiser(context)?.invite(guest.clone(), context)?;
                frontend.tell(&format!("{guest} is invited."), context.now);
            }
            (ServerCommand::SetPrivate(is_private), Some(seat)) => {
                seat.as_organiser(context)?.set_private(is_private, context);
                let words = if is_private {
                    "Only those whom you invite can come now."
                } else {
                    "Anyone can come now."
                };
                frontend.tell(words, context.now);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn take_invitation(
        &self,
        from: &Name,
        number: TableNumber,
        frontend: &mut Frontend,
        context: &Context,
    ) {
        let Some(listing) = context.tables.listings.get(&number) else { return };
        let words = format!(
            "{from} invites you to {}.",
            context.tables.server.tables[listing.id].host.current_game().words
        );
        if frontend.group().is_some() {
            return frontend.tell(&format!("{words} The table is in the main menu."), context.now);
        }
        // Declining comes first, so that a key that was meant for something else cannot agree.
        let join = ServerCommand::Sit(number, Role::Player).into();
        frontend.open(
            Dialog::new("An invitation", &words)
                .choice("Not now", None)
                .choice("Join the table", Some(join)),
        );
    }
}
