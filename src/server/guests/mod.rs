//! Guests: people who join by SSH, and whose screens are drawn in the host's own process.
//!
//! Each has a frontend, and a joiner with a link in memory, which the host takes for a link from the
//! guest's address. So a guest is one more remote player, with the same limits. Nothing here is
//! handed files or a dialler, and no command of a guest's frontend is ever done.

mod farewell;
mod guest;
mod passwords;
mod reception;
mod schedule;
mod seats;
mod terminal;

use std::collections::BTreeMap;

use farewell::Departure;
use guest::Guest;
pub use passwords::Passwords;
pub use reception::{SPECTATOR_LOGIN, UNCHOSEN_LOGINS};
pub use schedule::Schedule;
pub use seats::CODE_SYMBOLS;
use seats::{GuestContext, GuestStore};
pub use terminal::{Connection, GIVE_BACK, Terminal};

use super::table::Table;
use crate::base::{Fallible, Time, earliest, limits};
use crate::system::{GuestId, GuestLogin, GuestNews, GuestSystem};

#[derive(Default)]
pub struct Guests {
    guests: BTreeMap<GuestId, Guest>,
    store: GuestStore,
    schedule: Schedule<GuestId>,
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
        let context = &mut GuestContext { table, store: &mut self.store, system, now };
        let Some(guest) = self.guests.get_mut(&id) else { return };
        let departure = match news {
            GuestNews::Gone => Departure::Gone,
            GuestNews::Silent => return guest.go_away(context),
            GuestNews::Recovered => match guest.come_back(context) {
                Ok(()) => return,
                Err(departure) => departure,
            },
            // These keys were pressed at a frozen screen, and the game has moved on.
            GuestNews::Typed(_) if guest.is_away() => return,
            GuestNews::Typed(bytes) => {
                guest.terminal.receive(&bytes, now);
                if !guest.terminal.is_flooded() {
                    return;
                }
                Departure::Flooded
            }
            GuestNews::Resized(columns, rows) => return guest.resize((columns, rows)),
            GuestNews::Drained => {
                guest.terminal.is_congested = false;
                return;
            }
            GuestNews::Password(..) | GuestNews::Arrived(_) | GuestNews::LoginFailed(..) => return,
        };
        if let Some(guest) = self.guests.remove(&id) {
            guest.depart(departure, context);
        }
    }

    /// An error says why there is no room.
    pub fn admit(
        &mut self,
        id: GuestId,
        login: GuestLogin,
        password: Option<String>,
        table: &mut Table,
        now: Time,
        system: &mut dyn GuestSystem,
    ) -> Fallible {
        let context = &mut GuestContext { table, store: &mut self.store, system, now };
        if self.guests.len() >= limits::GUESTS
            && let Some((&away, _)) = self.guests.iter().find(|(_, guest)| guest.is_away())
            && let Some(guest) = self.guests.remove(&away)
        {
            let why = "your link was down and the host was full; ssh again to get your seat back";
            guest.depart(Departure::Failed(why.into()), context);
        }
        if self.guests.len() >= limits::GUESTS {
            return Err(format!(
                "this host has its {} guests; try later, or use parlor --join",
                limits::GUESTS
            ));
        }
        self.guests.insert(id, Guest::arrive(id, login, password, context));
        Ok(())
    }

    pub fn advance(&mut self, table: &mut Table, now: Time, system: &mut dyn GuestSystem) {
        let pause = self.schedule.pause;
        let here = self.guests.iter().filter(|(_, guest)| !guest.is_away());
        let here = here.map(|(&id, guest)| (id, &guest.terminal, guest.deadline(table, pause)));
        for id in self.schedule.next(here, now) {
            let Some(guest) = self.guests.get_mut(&id) else { continue };
            let context = &mut GuestContext { table, store: &mut self.store, system, now };
            if let Err(departure) = guest.poll(pause, context)
                && let Some(guest) = self.guests.remove(&id)
            {
                guest.depart(departure, context);
            }
        }
    }

    pub fn deadline(&self, table: &Table) -> Option<Time> {
        earliest(self.guests.values().map(|guest| guest.deadline(table, self.schedule.pause)))
    }

    /// Gives every guest their terminal back, once the table has stopped.
    pub fn stop(&mut self, table: &mut Table, now: Time, system: &mut dyn GuestSystem) {
        let Self { guests, mut store, .. } = std::mem::take(self);
        for mut guest in guests.into_values() {
            let context = &mut GuestContext { table, store: &mut store, system, now };
            let departure = guest.note_host_stop(context);
            guest.depart(departure, context);
        }
    }
}
