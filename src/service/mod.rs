//! A standing server, as `--serve` runs it: people with names, a menu, and tables that they open.
//!
//! Every guest's screens are drawn here, whether they come by SSH or by `--join`. Scripts reach
//! only the universe, which is the table that the listener sends each new link to.

mod admin;
mod code;
mod context;
mod entrants;
mod guest;
mod guests;
mod people;
mod person;
mod register;
mod results;
mod seat;
mod session;
mod sign_in;
mod tables;
mod upkeep;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use admin::{Admin, Reach};
use context::Context;
use guests::Guests;
use people::People;
use register::Register;
use results::ResultQueue;
use tables::Tables;

use crate::base::{Fallible, Name, Time, earliest};
use crate::client::LeaveReason;
use crate::database::{Access, Database, accounts, puzzles};
use crate::games::Hosting;
use crate::pictures::PictureSet;
use crate::puzzle::rules::Secret;
use crate::server::Server;
use crate::server::guests::Connection;
use crate::system::{ExitStatus, GuestLogin, GuestNews, System, SystemEvent};
use crate::term::{Abilities, Depth};
use crate::ui::server::{AdminAction, ServerView, TableNumber};

#[derive(Clone)]
pub struct ServiceConfig {
    pub hosting: Hosting,
    /// Where it keeps everything. It exists.
    pub folder: PathBuf,
    /// Their public keys, as SSH sends them.
    pub admins: Vec<Vec<u8>>,
    /// A set besides the built-in ones, with its name.
    pub pictures: Option<(String, PictureSet)>,
}

pub struct Service {
    folder: PathBuf,
    guests: Guests,
    tables: Tables,
    people: People,
    admin: Admin,
    register: Rc<RefCell<Register>>,
    database: Database,
    secret: Secret,
}

impl Service {
    pub fn start(config: ServiceConfig, now: Time, system: &mut dyn System) -> Fallible<Self> {
        let ServiceConfig { hosting, folder, admins, pictures } = config;
        let results = ResultQueue::open(&folder, system)?;
        let (mut database, entropy) = (Database::open(&folder, system), system.entropy());
        let loaded = database.run(Access::Read, move |db| {
            Ok((puzzles::secret(db, entropy() as u64)?, accounts::names(db)?, accounts::bans(db)?))
        });
        let (secret, names, bans) = loaded.wait()?;
        database.run(Access::Write, puzzles::forget_visitors);
        let register = Rc::new(RefCell::new(Register::new(names, bans)));
        let mut tables =
            Tables::new(Server::listen(&hosting, system)?, results, Rc::clone(&register), entropy);
        let mut guests = Guests::new(admins, pictures);
        guests.log = upkeep::restore(&mut tables, &folder, &mut database, now, system);
        let (people, admin) = (People::default(), Admin::default());
        Ok(Self { folder, guests, tables, people, admin, register, database, secret })
    }

    pub fn server(&self) -> &Server {
        &self.tables.server
    }

    fn split<'a>(
        &'a mut self,
        now: Time,
        system: &'a mut dyn System,
    ) -> (&'a mut Guests, Context<'a>) {
        let Self { guests, tables, people, admin, register, database, secret, .. } = self;
        (
            guests,
            Context { tables, people, admin, register, database, secret: *secret, system, now },
        )
    }

    pub fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        let is_guest = |link| self.guests.has(Connection::Link(link));
        let (connection, news) = match event {
            SystemEvent::Guest(id, GuestNews::Arrived(login)) => {
                if let Err(why) = self.tables.server.finish_login(id) {
                    return system.send_away(id, format!("parlor: {why}\r\n"), ExitStatus::Badly);
                }
                let (guests, context) = &mut self.split(now, system);
                return guests.admit(Connection::Ssh(id), *login, context);
            }
            SystemEvent::Guest(id, news) if self.guests.has(Connection::Ssh(id)) => {
                (Connection::Ssh(id), news)
            }
            SystemEvent::Received(link, bytes) if is_guest(link) => {
                (Connection::Link(link), GuestNews::Typed(bytes.into()))
            }
            SystemEvent::Drained(link) if is_guest(link) => {
                (Connection::Link(link), GuestNews::Drained)
            }
            SystemEvent::Finished(link) | SystemEvent::Broken(link, _) if is_guest(link) => {
                (Connection::Link(link), GuestNews::Gone)
            }
            event => return self.tables.server.handle(event, now, system),
        };
        let (guests, context) = &mut self.split(now, system);
        guests.handle(connection, news, context);
    }

    pub fn advance(&mut self, now: Time, system: &mut dyn System) {
        let news = self.tables.results.borrow_mut().advance(&mut self.database, system, now);
        self.register.borrow_mut().settle();
        self.tables.server.advance(None, now, system);
        self.admit_joiners(now, system);
        let (guests, context) = &mut self.split(now, system);
        guests.advance(context);
        let Self { tables, people, database, guests, register, .. } = self;
        let entropy = system.entropy();
        let answers = self.admin.advance(&mut Reach {
            tables,
            people,
            register: &mut register.borrow_mut(),
            database,
            entropy,
            now,
        });
        news.into_iter()
            .chain(guests.log.drain(..))
            .chain(answers)
            .for_each(|line| system.print(line));
        upkeep::advance(tables, people, &self.folder, now, system);
        if std::mem::take(&mut people.has_changed) {
            self.guests.refresh(self.view());
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let has_news = self.people.has_changed || !self.people.notices.is_empty();
        let results = self.tables.results.borrow().deadline();
        earliest([
            self.server().deadline(),
            self.guests.deadline(&self.tables),
            results,
            self.admin.deadline(),
            has_news.then_some(Time::START),
        ])
    }

    /// Those who came by `--join` have been let in at the universe's table, and leave it for the menu.
    fn admit_joiners(&mut self, now: Time, system: &mut dyn System) {
        let universe = self.tables.get_mut(TableNumber::UNIVERSE);
        for (link, request) in universe.peers.take_menu_links(&mut universe.host, now) {
            system.set_reading(link, true);
            let login = GuestLogin {
                address: request.address,
                user: request.name,
                public_key: request.key.map(|key| format!("parlor:{key}").into()),
                // Its first request corrects these.
                abilities: Abilities::new(Depth::Sixteen, true),
                size: (0, 0),
            };
            let (guests, context) = &mut self.split(now, system);
            guests.admit(Connection::Link(link), login, context);
        }
    }

    pub fn view(&self) -> ServerView {
        ServerView {
            people: self.people.list(),
            tables: self.tables.summaries(),
            chat: self.people.chat(),
        }
    }

    pub fn banned(&self) -> Vec<Name> {
        self.register.borrow().bans.iter().map(|ban| ban.name.clone()).collect()
    }

    /// Its answer is printed.
    pub fn administer(&mut self, action: AdminAction, name: Name) {
        self.admin.requests.push((None, action, name));
    }

    /// A message from the console, to the menu and to every table.
    pub fn wall(&mut self, said: &str, now: Time) {
        self.people.say(None, said, now);
        for id in self.tables.server.tables.ids() {
            self.tables.server.tables[id].host.wall(said, now);
        }
    }

    /// Every table is left in its save, and every result in the file or the database.
    pub fn stop(&mut self, now: Time, system: &mut dyn System) -> Fallible {
        let outcome = self.tables.server.stop(LeaveReason::Forced, now, system);
        let (guests, context) = &mut self.split(now, system);
        guests.stop(context);
        self.tables.results.borrow_mut().finish(&mut self.database).and(outcome)
    }
}
