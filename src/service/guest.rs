//! One guest's visit to a server, from logging in to the last words.

use std::rc::Rc;
use std::time::Duration;

use super::context::Context;
use super::people::Notice;
use super::person::Person;
use super::session::Session;
use super::sign_in::{Credentials, Step};
use super::tables::Tables;
use crate::base::{Name, Time, earliest, sentence};
use crate::client::{Exit, Frontend, LeaveReason};
use crate::server::guests::{Connection, Terminal};
use crate::system::ExitStatus;
use crate::term::Abilities;
use crate::ui::server::{Membership, ServerCommand, ServerView};
use crate::ui::{AppCommand, Dialog, MenuData, SeatRequest, Settings};
use crate::wire::Requests;

/// An answer can prompt another request. After this many, everyone else gets their turn first.
const ROUNDS_AT_ONCE: usize = 4;

/// How a visit ends.
pub enum Departure {
    Chosen,
    /// The connection has ended, so nothing more can be said.
    Gone,
    /// For this reason. Any seat is kept.
    Failed(String),
    ServerStopped,
}

pub struct Guest {
    pub terminal: Terminal,
    /// What a guest by `--join` has sent.
    pub requests: Requests,
    frontend: Frontend,
    connection: Connection,
    pub credentials: Credentials,
    /// What they have before they have signed in.
    membership: Membership,
    session: Option<Session>,
    /// Their client has fallen silent.
    pub is_away: bool,
    /// The frontend's deadline, as it was after the guest's last turn.
    due: Option<Time>,
}

impl Guest {
    pub fn new(
        connection: Connection,
        terminal: Terminal,
        abilities: Abilities,
        credentials: Credentials,
        membership: Membership,
    ) -> Self {
        let frontend =
            Frontend::new(abilities, Settings::default(), MenuData::of_guest(Name::default()));
        let (requests, due) = (Requests::default(), Some(Time::START));
        Self {
            terminal,
            requests,
            frontend,
            connection,
            credentials,
            membership,
            session: None,
            is_away: false,
            due,
        }
    }

    pub fn sign_in(&mut self, context: &mut Context) -> Result<(), Departure> {
        let step = self.credentials.begin(context);
        self.follow(step, context)
    }

    pub fn resize(&mut self, size: (u32, u32), abilities: Option<Abilities>) {
        abilities.into_iter().for_each(|abilities| self.frontend.set_abilities(abilities));
        self.terminal.resize(size, &mut self.frontend);
        self.terminal.is_awaited = true;
        self.due = Some(Time::START);
    }

    /// Only the menu shows it, so nobody in a game is drawn again for it.
    pub fn show(&mut self, view: &Rc<ServerView>) {
        let is_behind = self
            .frontend
            .menu_data()
            .membership
            .as_ref()
            .is_some_and(|it| !Rc::ptr_eq(&it.view, view));
        if is_behind && self.frontend.hosting_mut().is_none() {
            self.frontend
                .menu_data_mut()
                .membership
                .iter_mut()
                .for_each(|it| it.view = Rc::clone(view));
        }
    }

    /// To the others it is a broken link.
    pub fn go_away(&mut self, context: &mut Context) {
        self.is_away = true;
        self.terminal.forget_input();
        if let Some(session) = self.session.as_mut().filter(|it| it.seat.is_some()) {
            session.go_to_menu(LeaveReason::Forced, &mut self.frontend, context);
        }
    }

    pub fn come_back(&mut self, context: &mut Context) {
        if let Some(session) = self.session.as_mut().filter(|_| self.is_away) {
            session.return_to_seat(&mut self.frontend, context);
        }
        (self.is_away, self.due) = (false, Some(Time::START));
        self.terminal.repaint();
    }

    pub fn take_notice(&mut self, notice: Notice, context: &mut Context) -> Result<(), Departure> {
        let (Some(session), frontend) = (&mut self.session, &mut self.frontend) else {
            return Ok(());
        };
        self.due = Some(Time::START);
        match notice {
            Notice::Replaced => {
                return Err(Departure::Failed("you have come back on another connection".into()));
            }
            Notice::Expelled(why) => return Err(Departure::Failed(why.into())),
            Notice::Invited(from, table) => {
                session.take_invitation(&from, table, frontend, context)
            }
            Notice::TableClosed => {
                session.go_to_menu(LeaveReason::Chosen, frontend, context);
                frontend.open(Dialog::notice(
                    "The table has closed",
                    "Its last player has left.",
                    None,
                ));
            }
            Notice::Words(words) => {
                frontend.open(Dialog::notice("Admin", &format!("{words}."), None))
            }
        }
        Ok(())
    }

    pub fn deadline(&self, tables: &Tables, pause: Duration) -> Option<Time> {
        let session = self.session.as_ref().and_then(|session| session.deadline(tables));
        let frame = self.terminal.frame_deadline(&self.frontend, pause);
        earliest([
            self.due,
            session,
            self.credentials.deadline(),
            self.terminal.input_deadline(),
            frame,
        ])
        .filter(|_| !self.is_away)
    }

    /// Does all that is due. An error says that the visit is over.
    pub fn poll(&mut self, pause: Duration, context: &mut Context) -> Result<(), Departure> {
        let now = context.now;
        let mut is_settled = self.settle(context)?;
        while let Some(input) = self.terminal.next_input(&mut self.frontend, now) {
            self.frontend.take_raw_input(input, now);
            context.people.note_input(self.connection, now);
            // Each key acts on what the last one led to, even when they arrive together.
            is_settled = self.settle(context)?;
        }
        if self.terminal.frame_deadline(&self.frontend, pause).is_some_and(|due| due <= now) {
            self.terminal.show(&mut self.frontend, now, context.system);
        }
        self.due = if is_settled { self.frontend.deadline() } else { Some(Time::START) };
        Ok(())
    }

    /// Runs the frontend and the server against each other, and says whether both came to rest.
    fn settle(&mut self, context: &mut Context) -> Result<bool, Departure> {
        for _ in 0..ROUNDS_AT_ONCE {
            let step = self.credentials.advance(context);
            self.follow(step, context)?;
            self.terminal.is_awaited |= self
                .session
                .as_mut()
                .is_some_and(|it| it.questions.deliver(&mut self.frontend, context.now));
            let mut has_acted =
                self.session.as_mut().is_some_and(|it| it.pump(&mut self.frontend, context));
            has_acted |= self.frontend.advance(context.now);
            while let Some(command) = self.frontend.take_app_command() {
                self.execute(command, context)?;
                has_acted = true;
            }
            if let Some(exit) = self.frontend.take_exit() {
                self.take_exit(exit, context)?;
            } else if !has_acted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn execute(&mut self, command: AppCommand, context: &mut Context) -> Result<(), Departure> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let name = session.person.name.clone();
        let step = match command {
            AppCommand::Server(ServerCommand::KeepName) => {
                self.credentials.answer(SeatRequest::Play(name), context)
            }
            AppCommand::Server(ServerCommand::ChangeName) => {
                self.credentials.ask("What is your name?", name.as_str(), context)
            }
            command => {
                if let Err(why) = session.execute(command, &mut self.frontend, context) {
                    self.frontend.open(Dialog::notice("Not now", &sentence(&why), None));
                }
                Step::Wait
            }
        };
        self.follow(step, context)
    }

    fn take_exit(&mut self, exit: Exit, context: &mut Context) -> Result<(), Departure> {
        let frontend = &mut self.frontend;
        match (exit, &mut self.session) {
            (Exit::SeatRequest(request), _) => {
                let step = self.credentials.answer(request, context);
                self.follow(step, context)?;
            }
            (Exit::Quit, _) | (_, None) => return Err(Departure::Chosen),
            // After a replay, the page that led there is still of use.
            (Exit::Leave, Some(Session { seat: None, .. })) => drop(frontend.leave()),
            (Exit::Leave, Some(session)) => {
                session.go_to_menu(LeaveReason::Chosen, frontend, context)
            }
            (Exit::Fail(why), Some(session)) => {
                session.go_to_menu(LeaveReason::Chosen, frontend, context);
                frontend.open(Dialog::notice("The game is off", &sentence(&why), None));
            }
        }
        Ok(())
    }

    fn follow(&mut self, step: Step, context: &mut Context) -> Result<(), Departure> {
        if let Step::Wait = step {
            return Ok(());
        }
        self.terminal.is_awaited = true;
        if let Some(session) = self.session.take() {
            session.end(LeaveReason::Chosen, &mut self.frontend, context);
        }
        match step {
            Step::Wait => {}
            Step::Ask(form) => self.frontend.start_over(form),
            Step::Enter { person, settings, notice } => {
                self.enter(person, settings, notice, context)
            }
            Step::TurnAway(why) => return Err(Departure::Failed(why)),
        }
        Ok(())
    }

    fn enter(
        &mut self,
        person: Person,
        settings: String,
        notice: Option<String>,
        context: &mut Context,
    ) {
        // A new name keeps what was set before it was taken.
        if !settings.is_empty() {
            self.frontend.set_settings(Settings::parse(&settings));
        }
        let membership =
            Membership { account: person.key.account(), notice, ..self.membership.clone() };
        *self.frontend.menu_data_mut() =
            MenuData { membership: Some(membership), ..MenuData::of_guest(person.name.clone()) };
        let mut session = Session::begin(
            person,
            self.connection,
            self.membership.is_admin,
            &mut self.frontend,
            context,
        );
        session.return_to_seat(&mut self.frontend, context);
        self.session = Some(session);
    }

    pub fn person(&self) -> Option<&Person> {
        Some(&self.session.as_ref()?.person)
    }

    pub fn depart(mut self, departure: Departure, context: &mut Context) {
        self.credentials.abandon(context);
        let farewell = self
            .person()
            .map_or("Goodbye.".into(), |it| format!("Thanks for coming, {}.", it.name));
        let (words, ending) = match &departure {
            Departure::Chosen => (farewell, Some(ExitStatus::Well)),
            Departure::Failed(why) => (sentence(why), Some(ExitStatus::Badly)),
            Departure::Gone | Departure::ServerStopped => (
                "The server has stopped. If you were at a table, your seat is kept for when it is back.".into(),
                None,
            ),
        };
        let lines = [vec![words], self.frontend.lines_to_paste()].concat();
        if let Some(session) = self.session.take() {
            let reason = if let Departure::Chosen = departure {
                LeaveReason::Chosen
            } else {
                LeaveReason::Forced
            };
            session.end(reason, &mut self.frontend, context);
        }
        match (departure, self.connection) {
            (Departure::Gone, Connection::Ssh(_)) => {}
            _ => self.terminal.send_away(&lines, ending, context.system),
        }
    }
}
