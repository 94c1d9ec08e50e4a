//! The tables of a server: opening them, who may sit at each and who runs it, and closing them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::rc::Rc;

use super::entrants::Entrants;
use super::register::Register;
use super::results::ResultQueue;
use crate::base::{Fallible, GameKind, Mode, Name, Pace, Time, limits};
use crate::games::Setup;
use crate::host::options::PACE;
use crate::host::room::{Origin, Role};
use crate::server::Server;
use crate::server::start::NewTable;
use crate::server::table::{Table, TableId};
use crate::ui::server::{TableChoice, TableNumber, TableSummary};
use crate::wire::Token;

const UNIVERSE_BOTS: usize = 3;
const PEOPLE_LISTED: usize = 6;

/// What the server knows of a table, besides its game.
pub struct Listing {
    pub id: TableId,
    /// Where whoever opened it came from, in this run.
    opener: Option<IpAddr>,
    /// Whose table it is, until they leave it.
    owner: Option<Name>,
    pub invited: BTreeSet<Name>,
    /// It is neither listed, saved nor rated.
    pub is_tutorial: bool,
    /// Whoever runs it has ended its evening, which has yet to take effect.
    pub is_ending: bool,
    /// The universe has had nobody in it since it was made.
    pub is_fresh: bool,
}

pub struct Tables {
    pub server: Server,
    pub listings: BTreeMap<TableNumber, Listing>,
    pub results: Rc<RefCell<ResultQueue>>,
    register: Rc<RefCell<Register>>,
    entropy: fn() -> u128,
}

pub fn universe() -> Setup {
    Setup { bots: Some(UNIVERSE_BOTS), ..Setup::new(Some(GameKind::Wars), Vec::new()) }
}

/// Why a server will not play this, if so.
pub fn check(setup: &Setup) -> Fallible {
    if setup.bots() > limits::BOTS_AT_A_TABLE {
        Err(format!("a table on a server takes at most {} bots", limits::BOTS_AT_A_TABLE))
    } else if setup.options.get(&PACE) == Pace::Free {
        Err("at pace free the bots would take all of the server's time; choose live or turns"
            .into())
    } else {
        Ok(())
    }
}

impl Tables {
    pub fn new(
        server: Server,
        results: ResultQueue,
        register: Rc<RefCell<Register>>,
        entropy: fn() -> u128,
    ) -> Self {
        Self {
            server,
            listings: BTreeMap::new(),
            results: Rc::new(results.into()),
            register,
            entropy,
        }
    }

    pub fn get(&self, number: TableNumber) -> &Table {
        &self.server.tables[self.listings[&number].id]
    }

    pub fn get_mut(&mut self, number: TableNumber) -> &mut Table {
        &mut self.server.tables[self.listings[&number].id]
    }

    pub fn listing(&mut self, number: TableNumber) -> &mut Listing {
        self.listings.get_mut(&number).expect("a table stays while anyone is at it")
    }

    fn all(&self) -> impl Iterator<Item = (TableNumber, &Table)> {
        let open = self.listings.iter().map(|(&number, it)| (number, &self.server.tables[it.id]));
        open.filter(|(_, table)| !table.is_closed())
    }

    /// Makes a table one of this server's.
    pub fn list(&mut self, number: TableNumber, mut table: Table, is_tutorial: bool) {
        let register = Rc::clone(&self.register);
        table.host.access.gate =
            Some(Box::new(move |name, address| register.borrow().refusal(name, address)));
        let is_restored = table.storage.save.is_some();
        if !is_tutorial {
            table.storage.observer =
                Some(Box::new(Entrants::new(Rc::clone(&self.results), self.entropy, is_restored)));
        }

        let id = self.server.tables.add(table);
        if number == TableNumber::UNIVERSE {
            self.server.for_newcomers = id;
        }
        let invited = BTreeSet::new();
        self.listings.insert(
            number,
            Listing {
                id,
                opener: None,
                owner: None,
                invited,
                is_tutorial,
                is_ending: false,
                is_fresh: !is_restored,
            },
        );
    }

    /// Long enough that no two of a server's series ever share it.
    pub fn new_series_id(&self) -> String {
        format!("{:024x}", (self.entropy)() >> 32)
    }

    pub fn add(&mut self, number: TableNumber, new: NewTable, now: Time) {
        let is_tutorial = new.is_tutorial;
        let mut table =
            new.open_empty(self.server.listener.as_ref(), &self.server.login, self.entropy, now);
        table.host.start_series(self.new_series_id());
        self.list(number, table, is_tutorial);
    }

    fn add_next(&mut self, new: NewTable, from: IpAddr, now: Time) -> Fallible<TableNumber> {
        let most = limits::TABLES_FROM_AN_ADDRESS;
        if self.listings.values().filter(|it| it.opener == Some(from)).count() >= most {
            return Err(format!(
                "{most} tables are open from your address; join one, or try later"
            ));
        }
        if self.listings.len() > limits::TABLES {
            return Err(format!(
                "this server has its {} tables; join one, or try later",
                limits::TABLES
            ));
        }
        let number = (1..)
            .map(TableNumber)
            .find(|it| !self.listings.contains_key(it))
            .expect("the numbers never run out");
        self.add(number, new, now);
        self.listing(number).opener = Some(from);
        Ok(number)
    }

    pub fn open(&mut self, choice: &TableChoice, from: IpAddr, now: Time) -> Fallible<TableNumber> {
        check(&choice.setup())?;
        if let Some((why, _)) = &self.results.borrow().failure {
            return Err(format!(
                "the server cannot keep results at present, so it opens no table: {why}"
            ));
        }
        let number = self.add_next(NewTable::unsaved(choice.setup()), from, now)?;
        self.get_mut(number).is_private = choice.is_private;
        Ok(number)
    }

    pub fn open_tutorial(&mut self, mode: Mode, from: IpAddr, now: Time) -> Fallible<TableNumber> {
        self.add_next(NewTable::tutorial(mode, Name::default()), from, now)
    }

    /// Why this person cannot sit down there, if so.
    pub fn check_welcome(&self, number: TableNumber, name: &Name) -> Fallible {
        let listing = self
            .listings
            .get(&number)
            .filter(|it| !it.is_tutorial && !self.get(number).is_closed());
        match listing {
            None => Err("that table has closed".into()),
            Some(it) if self.get(number).is_private && !it.invited.contains(name) => {
                Err("that table is only for those who are invited".into())
            }
            Some(_) => Ok(()),
        }
    }

    /// Where a seat is kept for this token.
    pub fn find_seat(&self, token: Token) -> Option<TableNumber> {
        self.all()
            .find(|(_, table)| table.host.room().find_token(token).is_some())
            .map(|(number, _)| number)
    }

    /// That of a script.
    pub fn address_of(&self, name: &Name) -> Option<IpAddr> {
        let room = self.get(TableNumber::UNIVERSE).host.room();
        room.seat(room.find(name.as_str())?).identity().address
    }

    /// Says whether they had a seat.
    pub fn remove_everywhere(&mut self, name: &Name, now: Time) -> bool {
        let numbers: Vec<_> = self.all().map(|(number, _)| number).collect();
        numbers
            .into_iter()
            .filter(|&number| self.get_mut(number).host.send_away(name.as_str(), now))
            .count()
            > 0
    }

    /// Its owner runs a table, and the next player does while the owner is away.
    pub fn choose_runner(&mut self, number: TableNumber) {
        let Some(Listing { id, owner, .. }) = self.listings.get_mut(&number) else { return };
        let host = &mut self.server.tables[*id].host;
        let players = host.room().players().map(|(_, seat)| seat);
        let seated: Vec<_> = players.filter(|it| it.origin == Origin::Remote).collect();
        let seat_of =
            |name: &Option<Name>| seated.iter().find(|it| Some(&it.name) == name.as_ref());
        let runner = &host.current_game().host;
        let claims = || seat_of(owner).into_iter().chain(seat_of(runner)).chain(&seated);
        let next = claims().find(|it| !it.is_away()).map(|it| it.name.clone());
        *owner = claims().next().map(|it| it.name.clone());
        if next != *runner {
            host.hand_over(next);
        }
    }

    pub fn summaries(&self) -> Vec<TableSummary> {
        let listed = self.all().filter(|(number, _)| !self.listings[number].is_tutorial);
        let summary = |(number, table): (TableNumber, &Table)| {
            let (room, game) = (table.host.room(), table.host.current_game());
            let seats = room
                .seats()
                .map(|(_, seat)| seat)
                .filter(|it| (it.origin, it.role) == (Origin::Remote, Role::Player));
            let others =
                seats.map(|seat| seat.name.clone()).filter(|name| Some(name) != game.host.as_ref());
            TableSummary {
                number,
                words: game.words.clone(),
                mode: game.mode,
                people: game.host.clone().into_iter().chain(others).take(PEOPLE_LISTED).collect(),
                players: room.player_count(),
                bots: table.bots().len(),
                is_private: table.is_private,
                invited: self.listings[&number].invited.iter().cloned().collect(),
            }
        };
        listed.map(summary).collect()
    }
}
