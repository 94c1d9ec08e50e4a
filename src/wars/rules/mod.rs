//! StahrWars at the host: one set of rules for all three paces.
//!
//! [`WarsReferee`] holds the whole game, and each file here adds one part of its behaviour.
//!
//! | File | Decides |
//! |---|---|
//! | `seats` | What joining, a broken link and leaving do to a ship |
//! | `flight`, `combat` | What orders do |
//! | `ships` | Where a ship starts, and what its age and its landings mean |
//! | `mode` | Who is an enemy, what is scored, and who wins |
//! | `race`, `hoards`; `conquest`, `teams` | Each mode's own rules |
//! | `turns`, `beats`, `rounds` | Whose turn it is, and when the next thing happens |
//! | `directing` | Starting, pausing and the standings |
//! | `sensors`, `viewers`, `bulletin`, `reports` | Who is told of it all |
//! | `pacing` | How much one player can make the others receive |
//! | `save` | What is kept |

mod beats;
mod bulletin;
mod combat;
mod conquest;
mod directing;
mod flight;
mod hoards;
mod mode;
mod pacing;
mod players;
mod race;
mod reports;
mod rounds;
mod save;
mod seats;
mod sensors;
mod ships;
mod teams;
#[cfg(test)]
mod tests;
mod turns;
mod universe;
mod viewers;

use std::collections::VecDeque;
use std::time::Duration;

use super::options::WarsOptions;
use super::protocol::{self, Cause, Event, Order, Request};
use super::space::Sector;
use super::tuning;
use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::rng::GameRng;
use crate::base::time::{Time, earliest};
use crate::base::timers::Timers;
use crate::host::outbox::Priority;
use crate::host::referee::{Direction, Progress, Referee};
use crate::host::room::{Room, SeatId};
use crate::wire::request::{Code, RawRequest, Refusal, Syntax, refuse};
use crate::wire::result::GameResult;
use beats::Beats;
use bulletin::Bulletin;
use combat::Torpedo;
use mode::Contest;
use pacing::Pacing;
use players::{Player, PlayerId, Players, Task};
use rounds::{Phase, Round};
use turns::Turns;
use universe::Universe;
use viewers::Viewers;

pub struct WarsReferee {
    options: WarsOptions,
    pace: Pace,
    contest: Contest,
    rng: GameRng,
    universe: Universe,
    players: Players,
    /// The torpedoes in flight, in the order in which they next move.
    torpedoes: VecDeque<Torpedo>,
    /// When each destroyed ship is replaced.
    new_ships: Timers<PlayerId>,
    /// When each ship that is without its player leaves the board.
    departures: Timers<PlayerId>,
    round: Round,
    paused_at: Option<Time>,
    /// When the log says that a game from a save is paused.
    pause_reminder: Option<Time>,
    turns: Turns,
    beats: Beats,
    viewers: Viewers,
    pacing: Pacing,
    bulletin: Bulletin,
    /// When the save is next brought up to date, if it is behind.
    save_due: Option<Time>,
}

impl WarsReferee {
    pub fn new(options: WarsOptions, seed: u64) -> Self {
        let mut rng = GameRng::new(seed);
        Self::in_universe(Contest::new(&options).new_universe(&mut rng), options, rng)
    }

    fn in_universe(universe: Universe, options: WarsOptions, rng: GameRng) -> Self {
        let mut round = Round::new(1, &universe, options.time);
        if options.wait > 0 {
            round.phase = Phase::Waiting;
        }
        Self {
            options,
            pace: options.pace,
            contest: Contest::new(&options),
            rng,
            round,
            paused_at: None,
            pause_reminder: None,
            universe,
            players: Players::default(),
            torpedoes: VecDeque::new(),
            new_ships: Timers::default(),
            departures: Timers::default(),
            turns: Turns::default(),
            beats: Beats::default(),
            viewers: Viewers::default(),
            pacing: Pacing::default(),
            bulletin: Bulletin::default(),
            save_due: None,
        }
    }

    /// Whether there are few enough players that all of them can be told of each other.
    fn is_small(&self) -> bool {
        self.players.len() <= tuning::SMALL_GAME
    }

    /// Makes the ship's next order wait. Orders take time only at pace `live`.
    fn keep_busy(&mut self, id: PlayerId, time: Duration, room: &Room) {
        let now = self.play_time(room);
        match self.pace {
            Pace::Live => self.players[id].ready_at = now + time,
            Pace::Free => self.players[id].age += time,
            Pace::Turns => {}
        }
    }

    fn player_in(&self, seat: SeatId) -> Result<PlayerId, Refusal> {
        self.players.in_seat(seat).ok_or(Refusal::new(Code::State, "a spectator has no ship"))
    }

    /// The player, unless their ship is off the board.
    fn flying(&self, id: PlayerId) -> Result<&Player, Refusal> {
        let player = &self.players[id];
        if !player.is_on_board {
            return refuse(Code::State, "your ship is destroyed; a new one is on its way");
        }
        Ok(player)
    }

    fn execute(
        &mut self,
        id: PlayerId,
        order: Order,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        if let Some(Task::Moving { cells_left }) = self.players[id].task {
            return Ok(self.fly(id, cells_left, room));
        }
        if let Some(until) = self.must_wait_until(id, room) {
            return Ok(Progress::Throttled(until));
        }
        let start = match self.round.phase {
            Phase::Over { next: None, .. } => return refuse(Code::State, "the last round is over"),
            _ if self.paused_at.is_some() => return refuse(Code::State, "the game is paused"),
            Phase::Waiting => return refuse(Code::State, "the round is waiting for more captains"),
            Phase::Ready => {
                self.open_round(room);
                return self.execute(id, order, room);
            }
            Phase::Countdown { until } => until,
            Phase::Playing { .. } => room.now,
            // At pace `free` a script expects the next round at once, so it is not refused.
            Phase::Over { next: Some(next), .. } if self.pace == Pace::Free => {
                return Ok(Progress::Throttled(next));
            }
            Phase::JustWon { .. } | Phase::Over { .. } => {
                return refuse(Code::State, "the round is over; a new one is about to begin");
            }
        };
        let ready_at = self.flying(id)?.ready_at.max(start);
        self.check_turn(id, order)?;
        if ready_at > room.now && !matches!(order, Order::Turn(_)) {
            return Ok(Progress::WaitUntil(ready_at));
        }
        self.pace_news(id, room);
        self.keep_beating(room);
        match order {
            Order::Turn(heading) => self.turn_ship(id, heading, room),
            Order::Move(cells) => return self.start_move(id, cells, room),
            Order::Hyperspace => return self.hyperspace(id, room),
            Order::Fire(weapon) => self.fire(id, weapon, room)?,
            Order::Shields(up) => self.set_shields(id, up, room)?,
            Order::Scuttle => self.destroy(id, Cause::Scuttled, room),
            Order::EndTurn => self.end_turn_of(id, room),
        }
        Ok(Progress::Done)
    }

    /// Does what is due in the game itself, all of which a pause stops.
    fn advance_play(&mut self, room: &mut Room) {
        self.advance_round(room);
        self.advance_torpedoes(room);
        while let Some(id) = self.new_ships.pop_due(room.now) {
            self.send_new_ship(id, room);
        }
        self.advance_departures(room);
        self.advance_beats(room);
        self.advance_turns(room);
    }

    fn next_in_play(&self) -> Option<Time> {
        earliest([
            self.round.due(),
            self.torpedoes.front().map(|torpedo| torpedo.due),
            self.new_ships.next(),
            self.departures.next(),
            self.beats.due,
            self.turns.due,
            self.turns.reminder,
        ])
    }

    /// Answers `v:u` with the number of enemies in each sector. A spectator counts every ship.
    fn view_universe(&self, seat: SeatId, room: &mut Room) {
        let mut enemies = self.universe.census;
        if let Some(id) = self.players.in_seat(seat) {
            for friend in self.side_of(id).into_iter().filter_map(|friend| self.flying(friend).ok())
            {
                enemies[friend.place.sector().index()] -= 1;
            }
        }
        let answer = protocol::encode_universe(Sector::all().zip(enemies));
        room.tell_bytes(seat, &answer, Priority::Now);
    }
}

impl Referee for WarsReferee {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn has_classic_clients(&self) -> bool {
        true
    }

    fn sit(&mut self, seat: SeatId, room: &mut Room) -> String {
        match self.take_in(seat, room) {
            Some(id) => format!(":{}", self.players[id].place),
            None => String::new(),
        }
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        self.introduce(seat, room);
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        self.lose_link(seat, room);
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        self.give_up_seat(seat, room);
    }

    fn request(
        &mut self,
        seat: SeatId,
        raw: &RawRequest,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        // A packet may hold several requests. What the last one made due, such as a new ship, has
        // to happen before this one.
        self.advance(room);
        match Request::parse(raw)? {
            Request::Order(order) => {
                let progress = self.execute(self.player_in(seat)?, order, room)?;
                self.publish_before_next_action(room);
                self.mark_unsaved(room);
                return Ok(progress);
            }
            Request::Location => room.tell(seat, self.flying(self.player_in(seat)?)?.location()),
            Request::Vitals => {
                room.tell(seat, Event::Vitals(self.players[self.player_in(seat)?].vitals));
            }
            Request::ViewSector(sector) => {
                room.tell_bytes(seat, &self.universe.view(sector).encode(), Priority::Now);
            }
            Request::ViewUniverse => self.view_universe(seat, room),
            Request::Radar => self.switch_on_radar(seat, room)?,
            Request::Look(name) => self.look(seat, &name, room)?,
            Request::Field => self.show_field(seat, room)?,
            Request::Team(team) => {
                let id = self.player_in(seat)?;
                if let Some(until) = self.must_wait_until(id, room) {
                    return Ok(Progress::Throttled(until));
                }
                self.change_team(id, team, room)?;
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
        if self.paused_at.is_none() {
            self.advance_play(room);
        }
        self.advance_held_news(room);
        self.advance_bulletin(room);
        self.advance_save(room);
    }

    fn deadline(&self) -> Option<Time> {
        let play = if self.paused_at.is_none() { self.next_in_play() } else { None };
        earliest([play, self.pause_reminder, self.pacing.due(), self.bulletin.due, self.save_due])
    }

    fn snapshot(&self, room: &Room) -> Vec<String> {
        self.records(room)
    }

    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()> {
        self.restore_record(record, room)
    }

    fn resume(&mut self, room: &mut Room) -> Option<()> {
        self.resume_round(room);
        Some(())
    }

    fn skip_result(&mut self, round: u32, players: &[Name], room: &mut Room) {
        if let Some(first) = players.first() {
            self.skip_round(round, first.clone(), room.now);
        }
    }

    fn is_under_way(&self) -> bool {
        self.players.len() > 0 && !self.is_finished()
    }

    fn direct(&mut self, direction: Direction, room: &mut Room) -> Result<(), &'static str> {
        self.advance(room);
        if self.paused_at.is_none() {
            // A torpedo may just have won the round.
            self.advance_round(room);
        }
        self.take_direction(direction, room)
    }

    fn standings(&self) -> Option<GameResult> {
        Some(self.result())
    }

    fn is_finished(&self) -> bool {
        matches!(self.round.phase, Phase::Over { next: None, .. })
    }
}
