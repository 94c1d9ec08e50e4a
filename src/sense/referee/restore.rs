//! Reading the records of a save. Moves are loaded through the ordinary rules.

use std::collections::HashMap;

use super::records::MatchId;
use super::runner::MatchRunner;
use crate::base::Fields;
use crate::host::room::{Role, Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{Outcome, SeatedPlayer};

/// The match that each number of the save stands for.
#[derive(Default)]
pub struct SaveReader(HashMap<usize, MatchId>);

impl SaveReader {
    /// Gives `None` for a record that does not fit.
    pub fn read(&mut self, record: &str, runner: &mut MatchRunner, room: &mut Room) -> Option<()> {
        let (kind, mut fields) = Fields::of(record);
        match kind {
            "pic" => match Event::parse(record)? {
                Event::Picture(id, picture) if id.index() == runner.pictures.len() => {
                    runner.pictures.push(picture)
                }
                _ => return None,
            },
            "deal" => runner.deal(self.id(fields.parse()?, runner)?, fields.list()?, &[], room)?,
            "late" => {
                let seat = seat(&mut fields, room)?;
                match fields.optional()? {
                    Some(number) => runner.seating.wait_for(self.id(number, runner)?, seat, room),
                    None => _ = runner.seating.stop_waiting(seat, room),
                }
            }
            "move" => {
                let (id, player) = self.player(&mut fields, runner)?;
                runner.apply(id, player, Outcome::parse(fields.text())?, room).ok()?;
            }
            "sit" => {
                let (id, player) = self.player(&mut fields, runner)?;
                let seat = seat(&mut fields, room)?;
                runner.seating.unseat(seat, room);
                if runner.seating[id].seats.get(player).is_some() {
                    return None;
                }
                let (is_present, wants_rematch) = (fields.flag()?, fields.flag()?);
                let seated = SeatedPlayer { is_present, wants_rematch, ..SeatedPlayer::new(seat) };
                runner.seating.seat(id, player, seated, room);
            }
            "vacate" => _ = runner.seating.unseat(room.find(fields.word()?)?, room),
            _ => {
                let number = fields.parse()?;
                let rules = (runner.mode().restore_rules)(kind, &mut fields)?;
                self.0.insert(number, runner.add(rules, room));
            }
        }
        Some(())
    }

    fn id(&self, number: usize, runner: &MatchRunner) -> Option<MatchId> {
        self.0.get(&number).copied().filter(|&id| runner.seating.matches().get(id).is_some())
    }

    fn player(&self, fields: &mut Fields, runner: &MatchRunner) -> Option<(MatchId, PlayerId)> {
        let id = self.id(fields.parse()?, runner)?;
        let player = PlayerId(fields.parse()?);
        (player.0 < runner.seating[id].rules().players().len()).then_some((id, player))
    }
}

fn seat(fields: &mut Fields, room: &Room) -> Option<SeatId> {
    room.find(fields.word()?).filter(|&seat| room.seat(seat).role == Role::Player)
}
