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

use farewell::Departure;
use guest::Guest;
use passwords::Passwords;
use seats::{GuestContext, GuestStore};
pub use terminal::GIVE_BACK;

use super::table::Tables;
use crate::base::{Time, TokenBucket, earliest, limits, millis};
use crate::system::{ExitStatus, GuestId, GuestLogin, GuestNews, GuestSystem};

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
    pub passwords: Passwords,
    store: GuestStore,
    /// The next turn begins after this guest.
    last_served: Option<GuestId>,
    failures_logged: TokenBucket,
}

impl Guests {
    pub fn handle(
        &mut self,
        id: GuestId,
        news: GuestNews,
        tables: &mut Tables,
        now: Time,
        system: &mut dyn GuestSystem,
    ) {
        let at = self.guests.get(&id).map_or(tables.for_newcomers, |guest| guest.table);
        let context =
            &mut GuestContext { table: &mut tables.all[at], store: &mut self.store, system, now };
        let departure = match (news, self.guests.get_mut(&id)) {
            (GuestNews::Password(address, word), _) => {
                return self.passwords.ask(id, address, &word);
            }
            (GuestNews::Arrived(login), _) => return self.admit(id, *login, tables, now, system),
            (GuestNews::Gone, _) => {
                self.passwords.finish(id);
                Departure::Gone
            }
            (GuestNews::LoginFailed(address, why), _) => {
                if self.failures_logged.spend(limits::REFUSALS_LOGGED, now).is_ok() {
                    context.table.host.log(format!("ssh from {address} did not get in: {why}"));
                }
                return;
            }
            (GuestNews::Silent, Some(guest)) => return guest.go_away(context),
            (GuestNews::Recovered, Some(guest)) => match guest.come_back(context) {
                Ok(()) => return,
                Err(departure) => departure,
            },
            // These keys were pressed at a frozen screen, and the game has moved on.
            (GuestNews::Typed(_), Some(guest)) if guest.is_away() => return,
            (GuestNews::Typed(bytes), Some(guest)) => {
                guest.terminal.receive(&bytes, now);
                if !guest.terminal.is_flooded() {
                    return;
                }
                Departure::Flooded
            }
            (GuestNews::Resized(columns, rows), Some(guest)) => {
                return guest.resize((columns, rows));
            }
            (GuestNews::Drained, Some(guest)) => {
                guest.terminal.is_congested = false;
                return;
            }
            (_, None) => return,
        };
        if let Some(guest) = self.guests.remove(&id) {
            guest.depart(departure, context);
        }
    }

    fn admit(
        &mut self,
        id: GuestId,
        login: GuestLogin,
        tables: &mut Tables,
        now: Time,
        system: &mut dyn GuestSystem,
    ) {
        let (password, store) = (self.passwords.finish(id), &mut self.store);
        if self.guests.len() >= limits::GUESTS
            && let Some((&away, _)) = self.guests.iter().find(|(_, guest)| guest.is_away())
            && let Some(guest) = self.guests.remove(&away)
        {
            let context =
                &mut GuestContext { table: &mut tables.all[guest.table], store, system, now };
            let why = "your link was down and the host was full; ssh again to get your seat back";
            guest.depart(Departure::Failed(why.into()), context);
        }
        let at = tables.for_newcomers;
        let refusal = if tables.all[at].host.access.has_password() && password.is_none() {
            "this host needs its password".into()
        } else if self.guests.len() >= limits::GUESTS {
            format!("this host has its {} guests; try later, or use parlor --join", limits::GUESTS)
        } else {
            let context = &mut GuestContext { table: &mut tables.all[at], store, system, now };
            self.guests.insert(id, Guest::arrive(id, login, password, at, context));
            return;
        };
        system.send_away(id, format!("parlor: {refusal}\r\n"), ExitStatus::Badly);
    }

    /// Serves every guest who has typed, and the next few of the others who have anything due.
    pub fn advance(&mut self, tables: &mut Tables, now: Time, system: &mut dyn GuestSystem) {
        let pause = self.pause();
        let is_due = |due: Option<Time>| due.is_some_and(|due| due <= now);
        let mut typists = Vec::new();
        let mut others = Vec::new();
        for (&id, guest) in self.guests.iter().filter(|(_, guest)| !guest.is_away()) {
            if is_due(guest.terminal.input_deadline()) {
                typists.push(id);
            } else if is_due(guest.deadline(&tables.all[guest.table], pause)) {
                others.push(id);
            }
        }
        let had_their_turn = others.partition_point(|&id| Some(id) <= self.last_served);
        others.rotate_left(had_their_turn);
        others.truncate(GUESTS_PER_TURN);
        self.last_served = others.last().copied().or(self.last_served);

        for id in typists.into_iter().chain(others) {
            let Some(guest) = self.guests.get_mut(&id) else { continue };
            let table = &mut tables.all[guest.table];
            let context = &mut GuestContext { table, store: &mut self.store, system, now };
            if let Err(departure) = guest.poll(pause, context)
                && let Some(guest) = self.guests.remove(&id)
            {
                guest.depart(departure, context);
            }
        }
    }

    fn pause(&self) -> Duration {
        SHORTEST_PAUSE.max(PAUSE_PER_GUEST * self.guests.len() as u32)
    }

    pub fn deadline(&self, tables: &Tables) -> Option<Time> {
        let pause = self.pause();
        let guests = self.guests.values().map(|it| it.deadline(&tables.all[it.table], pause));
        earliest(guests.chain([self.passwords.deadline()]))
    }

    /// Gives every guest their terminal back, once the tables have stopped.
    pub fn stop(&mut self, tables: &mut Tables, now: Time, system: &mut dyn GuestSystem) {
        let Self { guests, mut store, .. } = std::mem::take(self);
        for mut guest in guests.into_values() {
            let table = &mut tables.all[guest.table];
            let context = &mut GuestContext { table, store: &mut store, system, now };
            let departure = guest.note_host_stop(context);
            guest.depart(departure, context);
        }
    }
}
