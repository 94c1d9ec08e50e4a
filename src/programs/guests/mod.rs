//! Guests: people who join by SSH, and whose screens are drawn in the host's own process.
//!
//! Each has a frontend, and a joiner with a link in memory, which the host takes for a link from the
//! guest's address. So a guest is one more remote player, with the same limits. Nothing here is
//! handed files or a dialler, and no command of a guest's frontend is ever done.

mod farewell;
mod guest;
mod passwords;
mod reception;
mod seats;
mod terminal;

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::limits;
use crate::base::time::{Time, earliest, millis};
use crate::base::token_bucket::TokenBucket;
use crate::server::table::Table;
use crate::system::program::{GuestNews, Login};
use crate::system::{Ending, GuestId, GuestSystem};
use farewell::Departure;
use guest::{Guest, GuestContext};
use passwords::Passwords;
use seats::GuestStore;
pub use terminal::GIVE_BACK;

/// How many guests are shown the others' doings in one turn of the loop. A key that comes
/// meanwhile waits for no more than these.
const GUESTS_PER_TURN: usize = 4;
/// A screen that changes by itself is drawn no more often than this allows.
const SHORTEST_PAUSE: Duration = millis(16);
/// With a crowd the pause grows, so that all guests together get so many frames and no more.
const PAUSE_PER_GUEST: Duration = Duration::from_micros(1200);

#[derive(Default)]
pub struct Guests {
    guests: BTreeMap<GuestId, Guest>,
    passwords: Passwords,
    guest_store: GuestStore,
    /// The next turn begins after this guest.
    last_attended: Option<GuestId>,
    failures_logged: TokenBucket,
}

impl Guests {
    pub fn handle(
        &mut self,
        id: GuestId,
        news: GuestNews,
        table: &mut Table,
        now: Time,
        system: &mut dyn GuestSystem,
    ) {
        let context = &mut GuestContext { table, guest_store: &mut self.guest_store, system, now };
        match (news, self.guests.get_mut(&id)) {
            (GuestNews::Password(address, word), _) => {
                self.passwords.ask(id, address, &word, table, now);
            }
            (GuestNews::Arrived(login), _) => self.admit(id, *login, table, now, system),
            (GuestNews::Gone, _) => {
                self.passwords.finish(id, context.table, now);
                if let Some(guest) = self.guests.remove(&id) {
                    guest.depart(Departure::Gone, context);
                }
            }
            (GuestNews::LoginFailed(address, why), _) => {
                if self.failures_logged.spend(limits::REFUSALS_LOGGED, now).is_ok() {
                    context.table.host.log(format!("ssh from {address} did not get in: {why}"));
                }
            }
            (GuestNews::Silent, Some(guest)) => guest.go_away(context),
            (GuestNews::Recovered, Some(guest)) => {
                if let Err(departure) = guest.come_back(context)
                    && let Some(guest) = self.guests.remove(&id)
                {
                    guest.depart(departure, context);
                }
            }
            // These keys were pressed at a frozen screen, and the game has moved on.
            (GuestNews::Typed(_), Some(guest)) if guest.is_away() => {}
            (GuestNews::Typed(bytes), Some(guest)) => {
                guest.terminal.receive(&bytes, now);
                if guest.terminal.is_flooded()
                    && let Some(guest) = self.guests.remove(&id)
                {
                    guest.depart(Departure::Flooded, context);
                }
            }
            (GuestNews::Resized(columns, rows), Some(guest)) => guest.resize((columns, rows)),
            (GuestNews::Drained, Some(guest)) => guest.terminal.is_congested = false,
            (_, None) => {}
        }
    }

    fn admit(
        &mut self,
        id: GuestId,
        login: Login,
        table: &mut Table,
        now: Time,
        system: &mut dyn GuestSystem,
    ) {
        let password = self.passwords.finish(id, table, now);
        if self.guests.len() >= limits::GUESTS
            && let Some((&away, _)) = self.guests.iter().find(|(_, guest)| guest.is_away())
            && let Some(guest) = self.guests.remove(&away)
        {
            let context =
                &mut GuestContext { table, guest_store: &mut self.guest_store, system, now };
            let why = "your link was down and the host was full; ssh again to get your seat back";
            guest.depart(Departure::Failed(why.into()), context);
        }
        let refusal = if table.host.has_password() && password.is_none() {
            "this host needs its password".into()
        } else if self.guests.len() >= limits::GUESTS {
            format!("this host has its {} guests; try later, or use parlor --join", limits::GUESTS)
        } else {
            let context =
                &mut GuestContext { table, guest_store: &mut self.guest_store, system, now };
            self.guests.insert(id, Guest::arrive(id, login, password, context));
            return;
        };
        system.send_away(id, format!("parlor: {refusal}\r\n"), Ending::Badly);
    }

    /// Serves every guest who has typed, and the next few of the others who have anything due.
    pub fn advance(&mut self, table: &mut Table, now: Time, system: &mut dyn GuestSystem) {
        self.passwords.advance(table, system);
        let pause = self.pause();
        let is_due = |due: Option<Time>| due.is_some_and(|due| due <= now);
        let mut typists = Vec::new();
        let mut others = Vec::new();
        for (&id, guest) in self.guests.iter().filter(|(_, guest)| !guest.is_away()) {
            if is_due(guest.terminal.input_deadline()) {
                typists.push(id);
            } else if is_due(guest.deadline(table, pause)) {
                others.push(id);
            }
        }
        let had_their_turn = others.partition_point(|&id| Some(id) <= self.last_attended);
        others.rotate_left(had_their_turn);
        others.truncate(GUESTS_PER_TURN);
        self.last_attended = others.last().copied().or(self.last_attended);

        let context = &mut GuestContext { table, guest_store: &mut self.guest_store, system, now };
        for id in typists.into_iter().chain(others) {
            if let Some(guest) = self.guests.get_mut(&id)
                && let Err(departure) = guest.poll(pause, context)
                && let Some(guest) = self.guests.remove(&id)
            {
                guest.depart(departure, context);
            }
        }
    }

    fn pause(&self) -> Duration {
        SHORTEST_PAUSE.max(PAUSE_PER_GUEST * self.guests.len() as u32)
    }

    pub fn deadline(&self, table: &Table) -> Option<Time> {
        if self.passwords.has_answers(table) {
            return Some(Time::START);
        }
        let pause = self.pause();
        earliest(self.guests.values().map(|guest| guest.deadline(table, pause)))
    }

    /// Gives every guest their terminal back, once the table has stopped.
    pub fn stop(&mut self, table: &mut Table, now: Time, system: &mut dyn GuestSystem) {
        let Self { guests, mut guest_store, .. } = std::mem::take(self);
        let context = &mut GuestContext { table, guest_store: &mut guest_store, system, now };
        for mut guest in guests.into_values() {
            let departure = guest.note_host_stop(context);
            guest.depart(departure, context);
        }
    }
}
