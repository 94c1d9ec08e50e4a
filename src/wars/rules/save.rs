//! The game in a save. All of it is recorded anew, a second after anything changes.
//!
//! - `space:ROUND:CHART` replaces everything recorded before it
//! - `captain:NAME:PLACE:HEADING:KILLS:VITALS` is one player. They are listed in turn order
//! - `career:NAME:DEATHS:AGE:TEAM:HAS_FLOWN:MISSES_TURN:WAS_HIT` is the rest of that player
//! - `turn:NAME:ACTIONS`
//! - `phase:waiting`, `phase:open:MILLISECONDS_LEFT` or `phase:won:NAME:TEAM:IS_TIED`
//! - `paused`, while every clock is stopped
//! - `hoard` or `conquest` is the mode's own part
//! - `departed:NAME:SCORE:KILLS:DEATHS`
//!
//! A save of 0.1.0 has only `space`, `captain` and `turn`.

use std::time::Duration;

use super::WarsReferee;
use super::directing::MOST_DEPARTED;
use super::hoards::Hoards;
use super::mode::Contest;
use super::players::{Player, PlayerId, Players};
use super::rounds::{Phase, Round, Winner};
use super::turns::Turns;
use super::universe::Universe;
use crate::base::choices::Pace;
use crate::base::fields::{Fields, or_empty};
use crate::base::time::{millis, seconds};
use crate::host::room::{Role, Room, SeatId};
use crate::wars::chart::Chart;
use crate::wars::ship::Vitals;
use crate::wars::space::Place;
use crate::wars::tuning;
use crate::wire::protocol::UserState;
use crate::wire::result::Standing;

/// A saved chart with more things than this would leave too few cells for a full host's ships.
const MOST_THINGS: usize = Place::COUNT / 4;

/// The age of a ship in a save of 0.1.0: enough for a full bounty.
const AGE_IF_UNKNOWN: Duration = seconds(120);

impl WarsReferee {
    pub(super) fn mark_unsaved(&mut self, room: &Room) {
        if room.is_saved() && self.save_due.is_none() {
            self.save_due = Some(room.now + seconds(1));
        }
    }

    pub(super) fn advance_save(&mut self, room: &mut Room) {
        if self.save_due.is_some_and(|due| due <= room.now) {
            self.save_now(room);
        }
    }

    pub(super) fn save_now(&mut self, room: &mut Room) {
        if !room.is_saved() {
            return;
        }
        self.save_due = None;
        for record in self.records(room) {
            room.record(|_| Some(record));
        }
        // The time that is left changes even if nothing else does.
        if self.round.is_playing() && self.options.time.is_some() && self.paused_at.is_none() {
            self.mark_unsaved(room);
        }
    }

    pub(super) fn records(&self, room: &Room) -> Vec<String> {
        let chart = self.universe.chart.encode(|_| true);
        let mut records = vec![format!("space:{}:{chart}", self.round.number)];
        records.push(match &self.round.phase {
            Phase::Waiting => "phase:waiting".to_owned(),
            Phase::Over { winner, .. } => {
                let Winner { name, team, is_tied } = winner;
                format!("phase:won:{name}:{}:{}", or_empty(*team), u8::from(*is_tied))
            }
            _ => format!("phase:open:{}", or_empty(self.time_left(room).map(|it| it.as_millis()))),
        });
        records.extend(self.paused_at.map(|_| "paused".to_owned()));
        records.push(match &self.contest {
            Contest::Race(race) => race.hoards.record(),
            Contest::Conquest(conquest) => conquest.record(),
        });
        for Standing { name, score, kills, deaths, .. } in &self.round.departed {
            records.push(format!("departed:{name}:{score}:{kills}:{deaths}"));
        }
        for id in self.players_to_save(room) {
            let player = &self.players[id];
            let Player { name, place, heading, kills, vitals, deaths, team, .. } = player;
            records.push(format!("captain:{name}:{place}:{heading}:{kills}:{vitals}"));
            let (age, team) = (self.seconds_lived(id, room), or_empty(*team));
            let [has_flown, misses_turn, was_hit] =
                [player.has_flown, player.misses_turn, player.was_hit].map(u8::from);
            records.push(format!(
                "career:{name}:{deaths}:{age}:{team}:{has_flown}:{misses_turn}:{was_hit}"
            ));
            if self.turns.holder == Some(id) {
                records.push(format!("turn:{name}:{}", self.turns.actions));
            }
        }
        records
    }

    /// In turn order, starting from whoever joined first. A seat without a token cannot be taken
    /// back, so its ship is not kept.
    fn players_to_save(&self, room: &Room) -> Vec<PlayerId> {
        let has_token = |seat| room.seat(seat).token.is_some();
        let is_kept = |&id: &PlayerId| self.players[id].seat.is_some_and(has_token);
        let seniority = |&id: &PlayerId| self.players[id].seniority;
        if self.pace != Pace::Turns {
            let mut kept: Vec<_> = self.players.ids().into_iter().filter(is_kept).collect();
            kept.sort_unstable_by_key(seniority);
            return kept;
        }
        let mut kept: Vec<_> = self.turns.order().filter(is_kept).collect();
        let first = (0..kept.len()).min_by_key(|&index| seniority(&kept[index]));
        kept.rotate_left(first.unwrap_or(0));
        kept
    }

    /// Gives `None` if the record does not fit.
    pub(super) fn restore_record(&mut self, record: &str, room: &Room) -> Option<()> {
        let (kind, mut fields) = Fields::of(record);
        match kind {
            "space" => self.restore_space(fields),
            "captain" => self.restore_player(fields, room),
            "career" => self.restore_career(fields, room),
            "phase" => self.restore_phase(fields, room),
            "paused" => {
                self.paused_at = Some(room.now);
                Some(())
            }
            "hoard" => {
                self.contest.race_mut()?.hoards = Hoards::from_fields(&mut fields)?;
                Some(())
            }
            "conquest" => self.contest.conquest_mut()?.restore(&mut fields),
            "departed" if self.round.departed.len() < MOST_DEPARTED => {
                let standing = Standing::new(fields.parse()?, fields.parse()?);
                let (kills, deaths) = (fields.parse()?, fields.parse()?);
                self.round.departed.push(Standing { kills, deaths, ..standing });
                Some(())
            }
            "turn" if self.pace == Pace::Turns => self.restore_turn(fields, room),
            _ => None,
        }
    }

    fn restore_space(&mut self, mut fields: Fields) -> Option<()> {
        let number = fields.parse()?;
        let chart = Chart::decode(fields.word()?)?;
        if chart.things().count() > MOST_THINGS {
            return None;
        }
        self.universe = Universe::new(chart);
        self.round = Round::new(number, &self.universe, self.options.time);
        self.round.has_countdown = false;
        self.contest = Contest::new(&self.options);
        self.players = Players::default();
        self.turns = Turns::default();
        self.paused_at = None;
        Some(())
    }

    fn restore_player(&mut self, mut fields: Fields, room: &Room) -> Option<()> {
        let seat = seat_of_player(fields.word()?, room)?;
        if self.players.in_seat(seat).is_some() {
            return None;
        }
        let id = self.enlist(seat, room);
        let player = &mut self.players[id];
        player.announced_as = Some(UserState::Away);
        player.place = Place::from_fields(&mut fields)?;
        player.heading = fields.parse()?;
        player.kills = fields.parse()?;
        player.vitals = Vitals::from_fields(&mut fields)?;
        player.launched = room.now;
        player.age = AGE_IF_UNKNOWN;
        Some(())
    }

    fn restore_career(&mut self, mut fields: Fields, room: &Room) -> Option<()> {
        let id = self.players.in_seat(seat_of_player(fields.word()?, room)?)?;
        let player = &mut self.players[id];
        player.deaths = fields.parse()?;
        player.age = seconds(fields.parse::<u32>()?.into());
        player.team = fields.optional()?;
        player.has_flown = fields.flag()?;
        player.misses_turn = fields.flag()?;
        player.was_hit = fields.flag()?;
        let is_in_game =
            |team| self.contest.conquest().is_some() && self.options.teams.contains(&team);
        player.team.is_none_or(is_in_game).then_some(())
    }

    fn restore_phase(&mut self, mut fields: Fields, room: &Room) -> Option<()> {
        self.round.has_countdown = true;
        match fields.word()? {
            "waiting" => self.round.phase = Phase::Waiting,
            "open" => self.round.time_allowed = fields.optional()?.map(millis),
            "won" => {
                let (name, team) = (fields.parse()?, fields.optional()?);
                let winner = Winner { name, team, is_tied: !fields.is_done() && fields.flag()? };
                let next = (!self.is_last_round()).then(|| room.now + tuning::INTERMISSION);
                self.round.phase = Phase::Over { winner, next };
            }
            _ => return None,
        }
        Some(())
    }

    fn restore_turn(&mut self, mut fields: Fields, room: &Room) -> Option<()> {
        let id = self.players.in_seat(seat_of_player(fields.word()?, room)?)?;
        self.turns.holder = Some(id);
        self.turns.actions = fields.parse::<u8>()?.min(tuning::ACTIONS);
        Some(())
    }

    /// Goes on after the last record. A round that had been won, but not yet announced, is won again.
    pub(super) fn resume_round(&mut self, room: &Room) {
        self.pause_reminder = self.paused_at;
        self.resume_turns(room);
        for id in self.players.ids() {
            self.contend_for_lead(id);
            self.check_victory(id, room);
        }
    }
}

fn seat_of_player(name: &str, room: &Room) -> Option<SeatId> {
    room.find(name).filter(|&seat| room.seat(seat).role == Role::Player)
}
