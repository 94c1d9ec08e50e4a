//! The game in a save. All of it is recorded anew, a second after anything changes.
//!
//! - `space:ROUND:CHART` replaces everything recorded before it
//! - `captain:NAME:PLACE:HEADING:KILLS:VITALS` is one player. They are listed in turn order
//! - `turn:NAME:ACTIONS`

use super::Arena;
use super::players::{Player, PlayerId, Players};
use super::rounds::Round;
use super::turns::Turns;
use super::universe::Universe;
use crate::base::choices::Pace;
use crate::base::fields::Fields;
use crate::base::time::seconds;
use crate::host::protocol::UserState;
use crate::host::room::{Role, Room, SeatId};
use crate::wars::chart::Chart;
use crate::wars::ship::Vitals;
use crate::wars::space::Place;
use crate::wars::tuning;

/// A saved chart with more things than this would leave too few cells for a full host's ships.
const MOST_THINGS: usize = Place::COUNT / 4;

impl Arena {
    pub(super) fn mark_unsaved(&mut self, room: &Room) {
        if room.is_saved() && self.save_due.is_none() {
            self.save_due = Some(room.now + seconds(1));
        }
    }

    pub(super) fn advance_save(&mut self, room: &mut Room) {
        if self.save_due.is_some_and(|due| due <= room.now) {
            self.save_due = None;
            for record in self.records(room) {
                room.record(|_| Some(record));
            }
        }
    }

    pub(super) fn records(&self, room: &Room) -> Vec<String> {
        let chart = self.universe.chart.encode(|_| true);
        let mut records = vec![format!("space:{}:{chart}", self.round.number)];
        for id in self.players_to_save(room) {
            let Player { name, place, heading, kills, vitals, .. } = &self.players[id];
            records.push(format!("captain:{name}:{place}:{heading}:{kills}:{vitals}"));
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
        let (kind, fields) = Fields::of(record);
        match kind {
            "space" => self.restore_space(fields),
            "captain" => self.restore_player(fields, room),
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
        self.round = Round::new(number, &self.universe);
        self.players = Players::default();
        self.turns = Turns::default();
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
        Some(())
    }

    fn restore_turn(&mut self, mut fields: Fields, room: &Room) -> Option<()> {
        let id = self.players.in_seat(seat_of_player(fields.word()?, room)?)?;
        self.turns.holder = Some(id);
        self.turns.actions = fields.parse::<u8>()?.min(tuning::ACTIONS);
        Some(())
    }

    /// Goes on after the last record. A round that had been won is won again.
    pub(super) fn resume_round(&mut self, room: &Room) {
        self.resume_turns(room);
        for id in self.players.ids() {
            self.check_victory(id, room);
        }
    }
}

fn seat_of_player(name: &str, room: &Room) -> Option<SeatId> {
    room.find(name).filter(|&seat| room.seat(seat).role == Role::Player)
}
