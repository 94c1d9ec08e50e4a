//! The universe in a save, as it stands. It is recorded whole, a second after it changes.
//!
//! - `space:ROUND:CHART` replaces everything recorded before it
//! - `captain:NAME:PLACE:HEADING:KILLS:VITALS`, in turn order
//! - `turn:NAME:ACTIONS`

use super::rounds::Round;
use super::universe::Universe;
use super::{Arena, Captain};
use crate::base::choices::Pace;
use crate::base::fields::Fields;
use crate::base::time::seconds;
use crate::host::room::{Role, Room, SeatId};
use crate::wars::chart::Chart;
use crate::wars::ship::Vitals;
use crate::wars::space::Place;
use crate::wars::tuning;

/// More would leave no room for a full house of ships.
const MOST_THINGS: usize = Place::COUNT / 4;

impl Arena {
    pub(super) fn mark_unsaved(&mut self, room: &Room) {
        if room.is_saved() {
            self.save_due.get_or_insert(room.now + seconds(1));
        }
    }

    pub(super) fn advance_save(&mut self, room: &mut Room) {
        if self.save_due.take_if(|due| *due <= room.now).is_some() {
            for record in self.records(room) {
                room.record(|_| Some(record));
            }
        }
    }

    pub(super) fn records(&self, room: &Room) -> Vec<String> {
        let mut records =
            vec![format!("space:{}:{}", self.round.number, self.universe.chart.encode(|_| true))];
        let mut kept: Vec<_> =
            self.captains.iter().filter(|&(seat, _)| room.seat(seat).token.is_some()).collect();
        kept.sort_unstable_by_key(|(_, captain)| captain.seniority);
        for (seat, Captain { seniority, place, heading, kills, vitals, .. }) in kept {
            records.push(format!("captain:{}:{place}:{heading}:{kills}:{vitals}", room.name(seat)));
            if self.turns.holder == Some((*seniority, seat)) {
                records.push(format!("turn:{}:{}", room.name(seat), self.turns.actions));
            }
        }
        records
    }

    pub(super) fn restore_record(&mut self, record: &str, room: &mut Room) -> Option<()> {
        let (kind, mut fields) = Fields::of(record);
        let player =
            |name| room.find(name).filter(|&seat: &SeatId| room.seat(seat).role == Role::Player);
        match kind {
            "space" => {
                let number = fields.parse()?;
                let chart = Chart::decode(fields.word()?)
                    .filter(|chart| chart.things().count() <= MOST_THINGS)?;
                self.universe = Universe::new(chart);
                self.round = Round::new(number, &self.universe);
                (self.captains, self.turns) = Default::default();
            }
            "captain" => {
                let seat =
                    player(fields.word()?).filter(|&seat| self.captains.get(seat).is_none())?;
                let captain = self.enlist(seat);
                captain.place = Place::from_fields(&mut fields)?;
                captain.heading = fields.parse()?;
                captain.kills = fields.parse()?;
                captain.vitals = Vitals::from_fields(&mut fields)?;
            }
            "turn" if self.options.pace == Pace::Turns => {
                let seat = player(fields.word()?)?;
                self.turns.holder = Some((self.captains.get(seat)?.seniority, seat));
                self.turns.actions = fields.parse::<u8>()?.min(tuning::ACTIONS);
            }
            _ => return None,
        }
        Some(())
    }

    pub(super) fn resume_round(&mut self, room: &Room) {
        self.resume_turns(room);
        for seat in self.captains.ids() {
            self.check_goal(seat, room);
        }
    }
}
