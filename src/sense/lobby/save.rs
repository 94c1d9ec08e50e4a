//! The lobby in a save: the pictures, and each table as its players and moves. Moves are loaded
//! through the ordinary rules.
//!
//! - `pic:N:HEX:NAME`, as on the wire
//! - `table:ID:NAMES:WINS` adds a table, and `chase:ID:NAMES:ROUNDS` one for a chase
//! - `deal:ID:NAMES` begins a round of a chase
//! - `late:NAME:ID` waits to be dealt in, and with no ID has stopped waiting
//! - `sit:ID:PLAYER:NAME:PRESENT:AGAIN` and `vacate:NAME` say who is at it
//! - `move:ID:PLAYER:` and then `pick:N`, `attack:C7`, `found:PLAYER`, `wrong`, `end` or `leave`

use super::SenseReferee;
use super::rematch::WaitFor;
use super::table::{Entry, MatchId, SeatedPlayer};
use crate::base::fields::{Fields, or_empty};
use crate::base::name::Name;
use crate::base::slab::Id;
use crate::base::text::joined;
use crate::host::room::{Role, Room, SeatId};
use crate::sense::chase::MOST_PLAYERS;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{Chase, Classic, HostedGame, Outcome};

fn table_record(id: MatchId, game: &HostedGame) -> String {
    if let Some(chase) = game.chase() {
        let names = joined(chase.first_players().iter().map(|player| &player.name), ",");
        return format!("chase:{}:{names}:{}", id.index(), chase.round().rounds);
    }
    let names = joined(game.players().iter().map(|player| &player.name), ",");
    let wins = joined(game.players().iter().map(|player| player.wins), ",");
    format!("table:{}:{names}:{wins}", id.index())
}

fn entry_record(id: MatchId, entry: &Entry) -> String {
    match entry {
        Entry::Move(by, outcome) => move_record(id, *by, *outcome),
        Entry::Deal(ring) => format!("deal:{}:{}", id.index(), joined(ring, ",")),
    }
}

fn latecomer_record(id: Option<MatchId>, seat: SeatId, room: &Room) -> Option<String> {
    let seat = room.seat(seat);
    seat.token.map(|_| format!("late:{}:{}", seat.name, or_empty(id.map(|id| id.index()))))
}

fn move_record(id: MatchId, by: PlayerId, outcome: Outcome) -> String {
    let outcome = match outcome {
        Outcome::Pick(picture) => format!("pick:{picture}"),
        Outcome::Attack(square) => format!("attack:{square}"),
        Outcome::Found(target) => format!("found:{}", target.0),
        Outcome::Wrong => "wrong".into(),
        Outcome::EndTurn => "end".into(),
        Outcome::Leave => "leave".into(),
    };
    format!("move:{}:{}:{outcome}", id.index(), by.0)
}

fn parse_move(fields: &mut Fields) -> Option<Outcome> {
    Some(match fields.word()? {
        "pick" => Outcome::Pick(fields.parse()?),
        "attack" => Outcome::Attack(fields.parse()?),
        "found" => Outcome::Found(PlayerId(fields.parse()?)),
        "wrong" => Outcome::Wrong,
        "end" => Outcome::EndTurn,
        "leave" => Outcome::Leave,
        _ => return None,
    })
}

/// A seat without a token is not in the save, so its player has no seat there.
fn seated_record(
    id: MatchId,
    player: PlayerId,
    seated: SeatedPlayer,
    room: &Room,
) -> Option<String> {
    let seat = room.seat(seated.seat);
    let present = u8::from(seated.is_present);
    let again = u8::from(seated.wants_rematch);
    seat.token.map(|_| format!("sit:{}:{}:{}:{present}:{again}", id.index(), player.0, seat.name))
}

pub fn record_table(id: MatchId, game: &HostedGame, room: &mut Room) {
    room.record(|_| Some(table_record(id, game)));
}

pub fn record_entry(id: MatchId, entry: &Entry, room: &mut Room) {
    room.record(|_| Some(entry_record(id, entry)));
}

pub fn record_latecomer(id: Option<MatchId>, seat: SeatId, room: &mut Room) {
    room.record(|room| latecomer_record(id, seat, room));
}

pub fn record_seated(id: MatchId, player: PlayerId, seated: SeatedPlayer, room: &mut Room) {
    room.record(|room| seated_record(id, player, seated, room));
}

pub fn record_vacancy(seat: SeatId, room: &mut Room) {
    room.record(|room| room.seat(seat).token.map(|_| format!("vacate:{}", room.name(seat))));
}

fn restored_seat(fields: &mut Fields, room: &Room) -> Option<SeatId> {
    room.find(fields.word()?).filter(|&seat| room.seat(seat).role == Role::Player)
}

impl SenseReferee {
    pub(super) fn records(&self, room: &Room) -> Vec<String> {
        let pictures =
            self.pictures.iter().map(|(id, picture)| Event::Picture(id, picture.clone()));
        let mut records: Vec<_> = pictures.map(|event| event.to_string()).collect();
        for (id, table) in self.tables.iter() {
            records.push(table_record(id, &table.game));
            records.extend(table.entries.iter().map(|entry| entry_record(id, entry)));
            records.extend(
                table.latecomers.iter().filter_map(|&seat| latecomer_record(Some(id), seat, room)),
            );
            records.extend(
                table
                    .seated_players()
                    .filter_map(|(player, seated)| seated_record(id, player, seated, room)),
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
                let game = Classic::new(names.into_iter().zip(wins).collect());
                let id = self.add_table(HostedGame::Classic(game), room);
                self.restored.insert(number, id);
            }
            ("chase", mut fields) => {
                let (number, names): (_, Vec<Name>) = (fields.parse()?, fields.list()?);
                if !(2..=MOST_PLAYERS).contains(&names.len()) {
                    return None;
                }
                let id =
                    self.add_table(HostedGame::Chase(Chase::new(names, fields.parse()?)), room);
                self.restored.insert(number, id);
            }
            ("deal", mut fields) => {
                let id = self.restored_table(fields.parse()?)?;
                self.deal(id, fields.list()?, &[], room)?;
            }
            ("late", mut fields) => {
                let seat = restored_seat(&mut fields, room)?;
                match fields.optional()? {
                    Some(number) => self.wait_at(self.restored_table(number)?, seat, room),
                    None => {
                        self.stop_waiting(seat, room);
                    }
                }
            }
            ("move", mut fields) => {
                let (id, player) = self.restored_player(&mut fields)?;
                self.apply(id, player, parse_move(&mut fields)?, room).ok()?;
            }
            ("sit", mut fields) => {
                let (id, player) = self.restored_player(&mut fields)?;
                let seat = restored_seat(&mut fields, room)?;
                self.unseat(seat, room);
                if self.tables[id].seated(player).is_some() {
                    return None;
                }
                let seated = SeatedPlayer {
                    is_present: fields.flag()?,
                    wants_rematch: fields.flag()?,
                    ..SeatedPlayer::new(seat)
                };
                self.seat_player(id, player, seated, room);
            }
            ("vacate", mut fields) => {
                let seat = room.find(fields.word()?)?;
                self.unseat(seat, room);
            }
            _ => return None,
        }
        Some(())
    }

    fn restored_table(&self, number: usize) -> Option<MatchId> {
        self.restored.get(&number).copied().filter(|&id| self.tables.get(id).is_some())
    }

    fn restored_player(&self, fields: &mut Fields) -> Option<(MatchId, PlayerId)> {
        let id = self.restored_table(fields.parse()?)?;
        let player = PlayerId(fields.parse()?);
        (player.0 < self.tables[id].game.players().len()).then_some((id, player))
    }

    pub(super) fn resume_tables(&mut self, room: &mut Room) -> Option<()> {
        if self.pictures.len() < 2 {
            return None;
        }
        self.restored.clear();
        self.wait_for_returns(room);
        for (seat, _) in room.seats() {
            self.known.insert(seat, ());
        }
        for id in self.tables.ids() {
            if self.tables.get(id).is_none() {
                continue;
            }
            self.move_chase_on(id, room);
            let table = &self.tables[id];
            let still_in = table.game.player_ids().filter(|&player| table.game.is_in(player));
            let absent: Vec<_> = still_in.filter(|&player| !table.is_present(player)).collect();
            for player in absent {
                // Refused only once the game is over, when it no longer matters.
                let _ = self.play(id, player, Outcome::Leave, room);
            }
            if self.tables[id].game.is_over() {
                self.settle_rematch(id, WaitFor::ThoseWhoAreHere, room);
            } else {
                self.start_clock(id, room);
            }
        }
        Some(())
    }
}
