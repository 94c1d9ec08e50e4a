//! All of a server's guests: their arrival, what their connections bring, and their turns.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::rc::Rc;

use super::context::Context;
use super::guest::{Departure, Guest};
use super::people::People;
use super::sign_in::Credentials;
use super::tables::Tables;
use crate::base::{Time, earliest, limits};
use crate::database::accounts::Hash;
use crate::pictures::PictureSet;
use crate::server::guests::{Connection, Schedule, Terminal};
use crate::system::{ExitStatus, GuestLogin, GuestNews};
use crate::term::relay;
use crate::ui::server::{Membership, ServerView};
use crate::wire::Framed;

#[derive(Default)]
pub struct Guests {
    guests: BTreeMap<Connection, Guest>,
    schedule: Schedule<Connection>,
    view: Rc<ServerView>,
    /// The public keys of the admins.
    admins: Vec<Vec<u8>>,
    pictures: Option<Rc<(String, PictureSet)>>,
    /// Lines for the log.
    pub log: Vec<String>,
}

impl Guests {
    pub fn new(admins: Vec<Vec<u8>>, pictures: Option<(String, PictureSet)>) -> Self {
        Self { admins, pictures: pictures.map(Rc::new), ..Self::default() }
    }

    pub fn has(&self, connection: Connection) -> bool {
        self.guests.contains_key(&connection)
    }

    pub fn admit(&mut self, connection: Connection, login: GuestLogin, context: &mut Context) {
        let GuestLogin { address, user, public_key, abilities, size } = login;
        // Only by SSH has a guest proved to hold a public key.
        let is_admin = matches!(connection, Connection::Ssh(_))
            && public_key.as_ref().is_some_and(|it| self.admins.contains(it));
        if self.guests.len() >= limits::GUESTS
            && let Some(other) =
                self.who_makes_way(address.to_canonical(), is_admin, context.people)
        {
            self.depart(
                other,
                Departure::Failed(
                    "the server is full, and you were idle longest; come again later".into(),
                ),
                context,
            );
        }
        let terminal = Terminal::take(connection, abilities.ascii, context.system);
        if self.guests.len() >= limits::GUESTS {
            let why = format!("This server has its {} guests. Try again later.", limits::GUESTS);
            return terminal.send_away(&[why], Some(ExitStatus::Badly), context.system);
        }
        let membership = Membership {
            is_admin,
            pictures: self.pictures.clone(),
            view: Rc::clone(&self.view),
            ..Membership::default()
        };
        let credentials =
            Credentials::new(address, user, public_key.as_deref().map(Hash::of), is_admin);
        let mut guest = Guest::new(connection, terminal, abilities, credentials, membership);
        guest.resize(size, None);
        self.guests.insert(connection, guest);
        self.with_guest(connection, context, Guest::sign_in);
    }

    /// At a full server: someone whose link is down, or else whoever has been idle longest at the
    /// address with most guests. So no one address can keep out the others, or an admin.
    fn who_makes_way(
        &self,
        address: IpAddr,
        is_admin: bool,
        people: &People,
    ) -> Option<Connection> {
        let mut counts = BTreeMap::<_, usize>::new();
        self.guests
            .values()
            .for_each(|guest| *counts.entry(guest.credentials.address).or_default() += 1);
        let own = if is_admin { 0 } else { counts.get(&address).map_or(1, |count| count + 1) };
        let count = |guest: &Guest| counts[&guest.credentials.address];
        let others = self.guests.iter().filter(|(_, guest)| guest.is_away || count(guest) > own);
        others
            .max_by_key(|&(&it, guest)| {
                (guest.is_away, count(guest), Reverse(people.last_input(it)))
            })
            .map(|(&it, _)| it)
    }

    fn with_guest(
        &mut self,
        connection: Connection,
        context: &mut Context,
        act: impl FnOnce(&mut Guest, &mut Context) -> Result<(), Departure>,
    ) {
        let Some(guest) = self.guests.get_mut(&connection) else { return };
        let was = guest.person().map(|person| person.key);
        let outcome = act(guest, context);
        if let Some(person) = guest.person().filter(|person| Some(person.key) != was) {
            let visiting = if person.key.account().is_some() { "" } else { ", as a visitor" };
            self.log.push(format!("{} came from {}{visiting}", person.name, person.address));
        }
        if let Err(departure) = outcome {
            self.depart(connection, departure, context);
        }
    }

    fn depart(&mut self, connection: Connection, departure: Departure, context: &mut Context) {
        if let Some(guest) = self.guests.remove(&connection) {
            self.log.extend(guest.person().map(|person| format!("{} left", person.name)));
            guest.depart(departure, context);
        }
    }

    pub fn handle(&mut self, connection: Connection, news: GuestNews, context: &mut Context) {
        self.with_guest(connection, context, |guest, context| {
            match (news, connection) {
                (GuestNews::Gone, _) => return Err(Departure::Gone),
                (GuestNews::Silent, _) => guest.go_away(context),
                (GuestNews::Recovered, _) => guest.come_back(context),
                // These keys were pressed at a frozen screen, and the game has moved on.
                (GuestNews::Typed(_), _) if guest.is_away => {}
                (GuestNews::Typed(bytes), Connection::Ssh(_)) => {
                    guest.terminal.receive(&bytes, context.now)
                }
                (GuestNews::Typed(bytes), Connection::Link(_)) => {
                    read_requests(guest, &bytes, context.now)
                }
                (GuestNews::Resized(columns, rows), _) => guest.resize((columns, rows), None),
                (GuestNews::Drained, _) => guest.terminal.is_congested = false,
                (
                    GuestNews::Password(..) | GuestNews::Arrived(_) | GuestNews::LoginFailed(..),
                    _,
                ) => {}
            }
            let why = || {
                format!(
                    "your terminal sent over {} keys faster than they are taken",
                    limits::GUEST_INPUTS_WAITING
                )
            };
            if guest.terminal.is_flooded() { Err(Departure::Failed(why())) } else { Ok(()) }
        });
    }

    pub fn advance(&mut self, context: &mut Context) {
        self.pass_notices(context);
        let pause = self.schedule.pause;
        let here = self.guests.iter().filter(|(_, guest)| !guest.is_away);
        let here = here.map(|(&connection, guest)| {
            (connection, &guest.terminal, guest.deadline(context.tables, pause))
        });
        for connection in self.schedule.next(here, context.now) {
            let view = Rc::clone(&self.view);
            self.with_guest(connection, context, |guest, context| {
                guest.show(&view);
                guest.poll(pause, context)
            });
            self.pass_notices(context);
        }
    }

    fn pass_notices(&mut self, context: &mut Context) {
        while !context.people.notices.is_empty() {
            let (connection, notice) = context.people.notices.remove(0);
            self.with_guest(connection, context, |guest, context| {
                guest.take_notice(notice, context)
            });
        }
    }

    /// Shows the menus who is here now, and at which tables.
    pub fn refresh(&mut self, view: ServerView) {
        if *self.view != view {
            self.view = Rc::new(view);
        }
        self.guests.values_mut().for_each(|guest| guest.show(&self.view));
    }

    pub fn deadline(&self, tables: &Tables) -> Option<Time> {
        earliest(self.guests.values().map(|guest| guest.deadline(tables, self.schedule.pause)))
    }

    pub fn stop(&mut self, context: &mut Context) {
        std::mem::take(&mut self.guests)
            .into_values()
            .for_each(|guest| guest.depart(Departure::ServerStopped, context));
    }
}

fn read_requests(guest: &mut Guest, bytes: &[u8], now: Time) {
    guest.requests.push(bytes);
    while let Some(Framed::Line(line) | Framed::TooLong(line)) = guest.requests.peek() {
        let request = relay::Request::parse(&String::from_utf8_lossy(line));
        guest.requests.pop();
        match request {
            Some(relay::Request::Terminal { columns, rows, abilities }) => {
                guest.resize((columns.into(), rows.into()), Some(abilities));
            }
            Some(relay::Request::Seen) => guest.terminal.note_answer(now),
            request => guest.terminal.queue(request.and_then(relay::Request::into_input)),
        }
    }
}
