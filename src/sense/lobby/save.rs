//! The lobby in a save: the pictures, and each match as its players and moves. Moves are loaded
//! through the ordinary rules.
//!
//! - `pic:N:HEX:NAME`, as on the wire
//! - `table:ID:NAMES:WINS` lays a table
//! - `sit:ID:CHAIR:NAME:PRESENT:AGAIN` and `vacate:NAME` say who is at it
//! - `move:ID:CHAIR:` and then `pick:N`, `attack:C7`, `found:CHAIR`, `wrong`, `end` or `leave`

use super::{Lobby, MatchId, Sitter};
use crate::base::fields::Fields;
use crate::base::slab::Id;
use crate::base::text::joined;
use crate::host::room::{Role, Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{Move, Table};

fn table_record(id: MatchId, table: &Table) -> String {
    let names = joined(table.players().iter().map(|player| &player.name), ",");
    let wins = joined(table.players().iter().map(|player| player.wins), ",");
    format!("table:{}:{names}:{wins}", id.index())
}

fn move_record(id: MatchId, by: PlayerId, played: Move) -> String {
    let played = match played {
        Move::Pick(picture) => format!("pick:{picture}"),
        Move::Attack(square) => format!("attack:{square}"),
        Move::Found(target) => format!("found:{}", target.0),
        Move::Wrong => "wrong".into(),
        Move::EndTurn => "end".into(),
        Move::Leave => "leave".into(),
    };
    format!("move:{}:{}:{played}", id.index(), by.0)
}

fn parse_move(fields: &mut Fields) -> Option<Move> {
    Some(match fields.word()? {
        "pick" => Move::Pick(fields.parse()?),
        "attack" => Move::Attack(fields.parse()?),
        "found" => Move::Found(PlayerId(fields.parse()?)),
        "wrong" => Move::Wrong,
        "end" => Move::EndTurn,
        "leave" => Move::Leave,
        _ => return None,
    })
}

/// A seat without a token is not in the save, so its chair is empty there.
fn sitter_record(id: MatchId, chair: PlayerId, sitter: Sitter, room: &Room) -> Option<String> {
    let seat = room.seat(sitter.seat);
    let (present, again) = (u8::from(sitter.present), u8::from(sitter.wants_again));
    seat.token.map(|_| format!("sit:{}:{}:{}:{present}:{again}", id.index(), chair.0, seat.name))
}

pub fn record_table(id: MatchId, table: &Table, room: &mut Room) {
    room.record(|_| Some(table_record(id, table)));
}

pub fn record_move(id: MatchId, by: PlayerId, played: Move, room: &mut Room) {
    room.record(|_| Some(move_record(id, by, played)));
}

pub fn record_sitter(id: MatchId, chair: PlayerId, sitter: Sitter, room: &mut Room) {
    room.record(|room| sitter_record(id, chair, sitter, room));
}

pub fn record_vacancy(seat: SeatId, room: &mut Room) {
    room.record(|room| room.seat(seat).token.map(|_| format!("vacate:{}", room.name(seat))));
}

impl Lobby {
    pub(super) fn records(&self, room: &Room) -> Vec<String> {
        let pictures =
            self.pictures.iter().map(|(id, picture)| Event::Picture(id, picture.clone()));
        let mut records: Vec<_> = pictures.map(|event| event.to_string()).collect();
        for (id, game) in self.matches.iter() {
            records.push(table_record(id, &game.table));
            records.extend(game.moves.iter().map(|&(by, played)| move_record(id, by, played)));
            records.extend(
                game.sitters().filter_map(|(chair, it)| sitter_record(id, chair, it, room)),
            );
        }
        records
    }

    pub(super) fn restore_record(&mut self, record: &str, room: &mut Room) -> Option<()> {
        match Fields::of(record) {
            ("pic", _) => match Event::parse(record)? {
                Event::Picture(id, picture) if id.index() == self.pictures.len() => {
                    self.pictures.push(picture)
                }
                _ => return None,
            },
            ("table", mut fields) => {
                let (number, names, wins) = (fields.parse()?, fields.list()?, fields.list()?);
                if names.len() < 2 || names.len() != wins.len() {
                    return None;
                }
                let id = self.lay_table(names.into_iter().zip(wins).collect(), room);
                self.restored.insert(number, id);
            }
            ("move", mut fields) => {
                let (id, chair) = self.restored_chair(&mut fields)?;
                self.play(id, chair, parse_move(&mut fields)?, room).ok()?;
            }
            ("sit", mut fields) => {
                let (id, chair) = self.restored_chair(&mut fields)?;
                let seat = room
                    .find(fields.word()?)
                    .filter(|&seat| room.seat(seat).role == Role::Player)?;
                self.vacate(seat, room);
                if self.matches[id].sitters[chair.0].is_some() {
                    return None;
                }
                let sitter = Sitter { seat, present: fields.flag()?, wants_again: fields.flag()? };
                self.set_sitter(id, chair, sitter, room);
            }
            ("vacate", mut fields) => drop(self.vacate(room.find(fields.word()?)?, room)),
            _ => return None,
        }
        Some(())
    }

    fn restored_chair(&self, fields: &mut Fields) -> Option<(MatchId, PlayerId)> {
        let (id, chair) = (*self.restored.get(&fields.parse()?)?, PlayerId(fields.parse()?));
        (chair.0 < self.matches.get(id)?.sitters.len()).then_some((id, chair))
    }

    pub(super) fn resume_matches(&mut self, room: &mut Room) -> Option<()> {
        self.restored.clear();
        for id in self.matches.ids() {
            let Some(game) = self.matches.get(id) else { continue };
            let is_empty =
                |chair: &PlayerId| !game.sitters[chair.0].is_some_and(|sitter| sitter.present);
            for chair in game.table.position().still_in().filter(is_empty).collect::<Vec<_>>() {
                // Refused only once the game is over, when it no longer matters.
                let _ = self.play(id, chair, Move::Leave, room);
            }
            if self.matches[id].table.is_over() {
                self.reconsider(id, room);
            } else {
                self.wind_clock(id, room);
            }
        }
        (self.pictures.len() >= 2).then_some(())
    }
}
