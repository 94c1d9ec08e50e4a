//! Takes each call from the host to the part that deals with it.

use super::broadcast::Broadcaster;
use super::game::{Game, RefereeParts};
use super::mode::NewRules;
use super::play::{self, orders, rounds, scoring, seats, teams};
use super::save::{self, Saver};
use super::state::universe::Universe;
use super::state::world::World;
use crate::base::{Fields, GameRng, Name, Pace, Time, earliest};
use crate::host::buckets::Limit;
use crate::host::referee::{Direction, Referee};
use crate::host::room::{Role, Room, SeatId};
use crate::host::{Handled, Priority, Progress};
use crate::wars::options::WarsOptions;
use crate::wars::protocol::{self, Event, Request};
use crate::wars::report::Report;
use crate::wars::space::Sector;
use crate::wire::{Code, GameResult, RawRequest, Syntax, UserState, refuse};

pub struct WarsReferee {
    parts: RefereeParts,
    /// When the log says that a game from a save is paused.
    pause_reminder: Option<Time>,
}

fn show_readers(world: &World, room: &mut Room) {
    const MOST_NAMED: usize = 8;
    let seats: Vec<_> = room.players().map(|(seat, _)| seat).collect();
    let readers = seats.iter().filter(|seat| world.round.readers.contains(seat));
    let names: Vec<_> = readers.map(|&seat| room.name(seat)).take(MOST_NAMED).collect();
    if names.is_empty() {
        // An order may be waiting for the old end of the countdown.
        seats.into_iter().for_each(|seat| room.wake(seat));
    }
    room.announce(Report::Readers(names));
}

impl WarsReferee {
    pub fn new(options: WarsOptions, new_rules: NewRules, seed: u64) -> Self {
        let mut rng = GameRng::new(seed);
        Self::in_universe(new_rules(&options).new_universe(&mut rng), options, new_rules, rng)
    }

    pub(super) fn in_universe(
        universe: Universe,
        options: WarsOptions,
        new_rules: NewRules,
        rng: GameRng,
    ) -> Self {
        let parts = RefereeParts {
            world: World::new(options, universe, rng),
            mode: new_rules(&options),
            new_rules,
            broadcaster: Broadcaster::default(),

            saver: Saver::default(),
        };
        Self { parts, pause_reminder: None }
    }

    fn game<'a>(&'a mut self, room: &'a mut Room) -> Game<'a> {
        Game::new(&mut self.parts, room)
    }
}

/// The answer to `v:u`: the number of enemies in each sector. A spectator counts every ship.
fn view_universe(seat: SeatId, world: &World) -> Vec<u8> {
    let mut enemies = world.universe.census;
    let own = world.players.in_seat(seat);
    let team = own.and_then(|id| world.players[id].team);
    let side = team.into_iter().flat_map(|team| world.players.members_of(team));
    for friend in side.chain(own.filter(|_| team.is_none())) {
        if let Some(sector) = world.players[friend].sector_on_board() {
            enemies[sector.index()] -= 1;
        }
    }
    protocol::encode_universe(Sector::all().zip(enemies))
}

impl Referee for WarsReferee {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn has_classic_clients(&self) -> bool {
        true
    }

    fn sit(&mut self, seat: SeatId, room: &mut Room) -> String {
        if room.seat(seat).role == Role::Spectator {
            return String::new();
        }
        let id = self.parts.world.players.in_seat(seat).unwrap_or_else(|| {
            let id = self.parts.world.add_player(seat, room);
            seats::join(&mut self.game(room), id);
            id
        });
        seats::sit(&mut self.game(room), id);
        format!(":{}", self.parts.world.players[id].place)
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        self.parts.broadcaster.welcome(seat, &self.parts.world, room);
        seats::settle_in(&mut self.game(room), seat);
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        self.parts.broadcaster.remove_viewer(seat);
        if let Some(id) = self.parts.world.players.in_seat(seat) {
            seats::lose_link(&mut self.game(room), id);
        }
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        self.parts.broadcaster.remove_viewer(seat);
        if let Some(id) = self.parts.world.players.in_seat(seat) {
            seats::leave(&mut self.game(room), id);
        }
    }

    fn request(&mut self, seat: SeatId, raw: &RawRequest, room: &mut Room) -> Handled {
        // A packet may hold several requests. What the last one made due, such as a new ship, has
        // to happen before this one.
        self.advance(room);
        let RefereeParts { world, broadcaster, .. } = &mut self.parts;
        let is_watching =
            world.players.in_seat(seat).is_none() && broadcaster.sensors.viewers.contains(seat);
        match Request::parse(raw)? {
            Request::Order(order) => {
                let id = world.player_in(seat)?;
                let progress = orders::execute(&mut self.game(room), id, order)?;
                let RefereeParts { world, mode, broadcaster, saver, .. } = &mut self.parts;
                broadcaster.publish_if_in_turn(world, &**mode, room);
                saver.schedule(room);
                return Ok(progress);
            }
            Request::Team(team) => {
                let id = world.player_in(seat)?;
                return teams::change(&mut self.game(room), id, team);
            }
            Request::Reading(is_reading) => {
                world.player_in(seat)?;
                if let Err(then) = room.spend(seat, Limit::Talk) {
                    return Ok(Progress::Throttled(then));
                }
                if rounds::hold(&mut self.game(room), seat, is_reading) {
                    show_readers(&self.parts.world, room);
                }
            }
            Request::Location => {
                let player = world.flying(world.player_in(seat)?)?;
                room.tell(seat, Event::Location(player.place, player.heading));
            }
            Request::Vitals => {
                room.tell(seat, Event::Vitals(world.players[world.player_in(seat)?].vitals));
            }
            Request::ViewSector(sector) => {
                room.tell_bytes(seat, &world.universe.view(sector).encode(), Priority::Now);
            }
            Request::ViewUniverse => {
                room.tell_bytes(seat, &view_universe(seat, world), Priority::Now)
            }
            Request::Radar if room.is_in_audience(seat) => {
                broadcaster.bulletin.add_radar(seat, room)
            }
            Request::Radar => {
                return refuse(Code::State, "radar needs hi before joining; v:u shows the same");
            }
            Request::Look(name) if is_watching => {
                let Some(subject) = world.player_named(name.as_str(), room) else {
                    return refuse(Code::Arg, format!("no captain is called {name}"));
                };
                broadcaster.sensors.follow(seat, subject, world, room);
            }
            Request::Look(_) => {
                return refuse(Code::State, "only a spectator who sent hi can follow a ship");
            }
            Request::Field if is_watching => broadcaster.sensors.show_field(seat, world, room),
            Request::Field => {
                let why = "only a spectator who sent hi can hear the whole field";
                return refuse(Code::State, why);
            }
        }
        Ok(Progress::Done)
    }

    fn advance(&mut self, room: &mut Room) {
        if self.deadline().is_none_or(|due| due > room.now) {
            return;
        }
        if self.pause_reminder.take().is_some() {
            room.log("the game is still paused, with every clock stopped; /resume goes on".into());
        }
        play::advance(&mut self.game(room));
        let RefereeParts { world, mode, broadcaster, saver, .. } = &mut self.parts;
        broadcaster.advance(world, &**mode, room);
        if saver.due().is_some_and(|due| due <= room.now) {
            saver.write(world, &**mode, room);
        }
    }

    fn deadline(&self) -> Option<Time> {
        let RefereeParts { world, broadcaster, saver, .. } = &self.parts;
        earliest([world.deadline(), broadcaster.deadline(), saver.due(), self.pause_reminder])
    }

    fn snapshot(&self, room: &Room) -> Vec<String> {
        save::records(&self.parts.world, &*self.parts.mode, room)
    }

    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()> {
        let RefereeParts { world, mode, new_rules, broadcaster, .. } = &mut self.parts;
        if let ("captain", fields) = Fields::of(record) {
            // A later record may make them leave, which the sensors are told of.
            let id = save::restore_player(world, fields, room)?;
            broadcaster.sensors.add_player(id, Some(UserState::Away));
            return Some(());
        }
        if record.starts_with("space:") {
            *mode = new_rules(&world.options);
        }
        save::restore(record, world, &mut **mode, room)
    }

    fn resume(&mut self, room: &mut Room) -> Option<()> {
        self.pause_reminder = self.parts.world.paused_at;
        rounds::resume(&mut self.game(room));
        Some(())
    }

    fn skip_result(&mut self, round: u32, players: &[Name], room: &mut Room) {
        if let Some(first) = players.first() {
            rounds::skip(&mut self.game(room), round, first.clone());
        }
    }

    fn is_under_way(&self) -> bool {
        self.parts.world.players.len() > 0 && !self.is_finished()
    }

    fn is_due(&self, seat: SeatId) -> bool {
        let world = &self.parts.world;
        let has_turn = |id| world.options.pace != Pace::Turns || world.turns.current() == Some(id);
        let may_act = |id| world.players[id].is_on_board && has_turn(id);
        world.round.is_playing() && world.players.in_seat(seat).is_some_and(may_act)
    }

    fn direct(&mut self, direction: Direction, room: &mut Room) -> Result<(), &'static str> {
        self.advance(room);
        rounds::direct(&mut self.game(room), direction)
    }

    fn standings(&self) -> Option<GameResult> {
        Some(scoring::result(&self.parts.world, &*self.parts.mode))
    }

    fn is_finished(&self) -> bool {
        self.parts.world.round.is_final()
    }
}
