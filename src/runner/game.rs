//! One game of a run, from starting its programs to its result.

use std::cmp::Reverse;

use super::judge::Judge;
use super::outcome::{Conduct, Crash, Outcome, Placing};
use super::plan::Plan;
use super::process::Launcher;
use super::schedule::Lineup;
use super::seat::{REQUEST_TIME, Seat};
use super::table::SimulatedTable;
use crate::base::{Fallible, GameRng, Name, earliest};
use crate::client::Client;
use crate::games::HostParts;
use crate::host::referee::Direction;
use crate::host::room::{LogEntry, Role};
use crate::server::table::Table;
use crate::wire::{CloseReason, GameResult, Token};

/// A game that is to be played.
#[derive(Clone)]
pub struct Order {
    pub lineup: Lineup,
    /// The entrants that are not started, since they never join.
    pub given_up: Vec<usize>,
    pub is_recorded: bool,
    pub is_traced: bool,
    /// The entrant that a recording follows, if it plays.
    pub favourite: usize,
    /// It makes the tokens, which no program may guess.
    pub entropy: fn() -> u128,
}

/// One entrant's part in the game.
struct Side {
    entrant: usize,
    names: Vec<Name>,
    /// A bot has none.
    seats: Vec<Seat>,
    /// Why it could not be started.
    failure: Option<String>,
}

pub fn play(plan: &Plan, order: &Order, launcher: &mut dyn Launcher) -> Fallible<Outcome> {
    let mut rng = GameRng::new(order.lineup.seed);
    let mut table = open_table(plan, order, &mut rng);
    let mut sides = Vec::new();
    for (index, &entrant) in order.lineup.entrants.iter().enumerate() {
        let seats = index * plan.team_size..(index + 1) * plan.team_size;
        let names: Vec<_> = seats.map(|seat| plan.seat_name(entrant, seat)).collect();
        names.iter().for_each(|name| table.table.host.set_side(name, index));
        let mut side = Side { entrant, names, seats: Vec::new(), failure: None };
        side.sit_down(plan, order, rng.seed() as u32, launcher, &mut table)?;
        sides.push(side);
    }
    let mut judge = Judge::join(order.is_recorded, &mut table);
    // It is refused where the game has begun by itself, or where too few have joined for one.
    let _ = table.table.host.direct(Direction::Start, table.now);
    let seated = sides.iter().filter(|side| !side.has_crashed());
    if let Some(side) = seated.min_by_key(|side| (side.entrant != order.favourite, side.entrant)) {
        judge.follow(&side.names[0], &mut table);
    }
    let result = play_out(&mut sides, &mut table, &mut judge);
    judge.listen(&mut table);
    table.table.host.stop(CloseReason::Stopped);
    table.pump();
    sides.iter_mut().flat_map(|side| &mut side.seats).for_each(|seat| seat.hang_up(&mut table));
    let (placings, conduct) = conclude(sides, result);
    let (recording, trace) = (judge.recording.unwrap_or_default(), table.table.host.take_trace());
    Ok(Outcome { number: order.lineup.number, placings, conduct, recording, trace })
}

fn open_table(plan: &Plan, order: &Order, rng: &mut GameRng) -> SimulatedTable {
    let (config, entropy) = (plan.config.clone(), order.entropy);
    let parts = HostParts {
        pictures: plan.pictures.clone(),
        is_open: true,
        login: Default::default(),
        seed: rng.seed(),
        tokens: Box::new(move || Token(entropy())),
    };
    let mut host = config.new_host(config.kind.into(), parts);
    host.set_tournament(true);
    if order.is_traced {
        host.start_trace();
    }
    SimulatedTable::new(Table::new(host, config, GameRng::new(rng.seed())))
}

impl Side {
    /// Programs start one at a time. So each has the machine to itself for joining, and its port
    /// is open for no longer than that.
    fn sit_down(
        &mut self,
        plan: &Plan,
        order: &Order,
        seed: u32,
        launcher: &mut dyn Launcher,
        table: &mut SimulatedTable,
    ) -> Fallible {
        for (index, name) in self.names.clone().into_iter().enumerate() {
            let started = match plan.entrants[self.entrant].command.as_deref() {
                _ if self.has_crashed() => break,
                None => {
                    table.table.seat_bot(Client::new(name, Role::Player), plan.skill, table.now);
                    continue;
                }
                Some([]) => Err("has no command".into()),
                _ if order.given_up.contains(&self.entrant) => Err("was not started again".into()),
                Some(command) => launcher.start(command, &name, seed.wrapping_add(index as u32))?,
            };
            match started {
                Ok(process) => self.seats.push(Seat::join(name, process, table)),
                Err(why) => self.failure = Some(why),
            }
        }
        Ok(())
    }

    fn has_crashed(&self) -> bool {
        self.failure.is_some() || self.seats.iter().any(Seat::has_crashed)
    }

    /// That of the seat which did worst.
    fn conduct(self) -> Conduct {
        let seats = self.seats.into_iter().map(Seat::finish);
        let mut all: Vec<_> = seats.collect();
        all.extend(
            self.failure
                .map(|why| Conduct { crash: Some(Crash::Other(why)), ..Conduct::default() }),
        );
        let was_late = all.iter().any(|it| it.was_late);
        let worst = all.into_iter().min_by_key(|it| Reverse((it.crash.is_some(), it.was_late)));
        Conduct { was_late, ..worst.unwrap_or_default() }
    }
}

/// Goes from each deadline to the next. None if the game stops with no result.
fn play_out(
    sides: &mut [Side],
    table: &mut SimulatedTable,
    judge: &mut Judge,
) -> Option<GameResult> {
    let mut seats: Vec<_> = sides.iter_mut().flat_map(|side| &mut side.seats).collect();
    loop {
        if table.table.deadline().is_some_and(|due| due <= table.now) {
            table.advance();
        }
        for seat in &mut seats {
            seat.serve(table, judge);
        }
        judge.listen(table);
        for entry in table.table.take_log() {
            if let LogEntry::Finished(result) = entry {
                return Some(result);
            }
        }
        if !table.table.host.is_under_way() && table.table.host.room().player_count() < 2 {
            return None;
        }
        let deadlines = seats.iter().map(|seat| seat.deadline(table));
        // A bot's request takes as long as a program's, so time passes also at pace `free`.
        table.now =
            earliest(deadlines.chain([table.table.deadline()]))?.max(table.now + REQUEST_TIME);
    }
}

/// Whoever has crashed comes last, whatever their score. The rest keep the host's order.
fn conclude(sides: Vec<Side>, result: Option<GameResult>) -> (Vec<Placing>, Vec<Conduct>) {
    let standings = result.map(|it| it.standings).unwrap_or_default();
    let (mut placings, mut conduct, mut order) = (Vec::new(), Vec::new(), Vec::new());
    for side in sides {
        let keys: Vec<_> = side.names.iter().map(Name::key).collect();
        let own = || standings.iter().filter(|it| keys.contains(&it.name.key()));
        let (entrant, has_crashed) = (side.entrant, side.has_crashed());
        let place = own().map(|it| it.place).min().filter(|_| !has_crashed);
        order.push((has_crashed, place.unwrap_or(u32::MAX)));
        let its = side.conduct();
        placings.push(Placing {
            entrant,
            rank: 0,
            score: own().map(|it| it.score).max().unwrap_or(0),
            kills: own().map(|it| it.kills).sum(),
            deaths: own().map(|it| it.deaths).sum(),
            was_late: its.was_late,
            has_crashed,
        });
        conduct.push(its);
    }
    for (placing, own) in placings.iter_mut().zip(&order) {
        placing.rank = 1 + order.iter().filter(|other| *other < own).count() as u32;
    }
    (placings, conduct)
}
