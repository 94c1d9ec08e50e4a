//! What each request of a seat comes to, or why it is refused.

use std::collections::BTreeSet;

use super::records::MatchId;
use super::rematch::WaitFor;
use super::runner::MatchRunner;
use super::start_limits;
use crate::base::Name;
use crate::host::room::{Role, Room, SeatId};
use crate::sense::protocol::{Event, Request};
use crate::sense::rules::{Outcome, SeatedPlayer};
use crate::wire::{Code, Refusal, UserState, refuse};

pub fn execute(
    request: Request,
    seat: SeatId,
    runner: &mut MatchRunner,
    room: &mut Room,
) -> Result<(), Refusal> {
    let playing = runner.seating.playing(seat);
    let place = || playing.ok_or_else(|| Refusal::new(Code::State, "you are not in a game"));
    let outcome = match request {
        Request::Pick(picture) => Outcome::Pick(picture),
        Request::Attack(square) => Outcome::Attack(square),
        Request::End => Outcome::EndTurn,
        Request::Guess(name, picture) => {
            let (id, player) = place()?;
            // The name may be spelled in another way that looks the same.
            let name = room.find(name.as_str()).map_or(name, |target| room.name(target));
            runner.seating[id].rules().guess(player, &name, picture, &runner.pictures)?
        }
        Request::Here => return Ok(()),
        Request::Reading(is_reading) => {
            if let Some((id, player)) = playing {
                runner.with_clock(id, room, |clock, wait| {
                    wait.allow_for_reading(player, is_reading, clock)
                });
            }
            return Ok(());
        }
        Request::New(_) | Request::NewWithAll | Request::Again | Request::Go
            if room.is_tournament =>
        {
            return refuse(Code::State, "in a tournament the host starts the games");
        }
        Request::New(names) => return new_game(seat, Some(&names), runner, room),
        Request::NewWithAll => return new_game(seat, None, runner, room),
        Request::Again => return again(seat, runner, room),
        Request::Go => return go(seat, runner, room),
        Request::Look(name) => return look(seat, &name, runner, room),
        Request::Leave
            if room.is_tournament
                && playing.is_some_and(|(id, _)| !runner.seating[id].rules().has_begun()) =>
        {
            return refuse(Code::Rule, "a game of a tournament cannot be declined; pick first");
        }
        Request::Leave => {
            let was_watching = runner.seating.stop_watching(seat);
            if !runner.seating.stop_waiting(seat, room) && !was_watching {
                place()?;
                runner.return_to_lobby(seat, room);
            }
            return Ok(());
        }
    };
    let (id, player) = place()?;
    runner.play(id, player, outcome, room)
}

fn find_player(name: &Name, room: &Room) -> Result<SeatId, Refusal> {
    let player = room.find(name.as_str()).filter(|&seat| room.seat(seat).role == Role::Player);
    player.ok_or_else(|| Refusal::new(Code::Arg, format!("nobody here is called {name}")))
}

/// The player and the other players at the same terminal.
fn party_of(seat: SeatId, room: &Room) -> Vec<SeatId> {
    let mut party = room.party_of(seat);
    party.retain(|&mate| room.seat(mate).role == Role::Player);
    party
}

fn look(
    seat: SeatId,
    name: &Name,
    runner: &mut MatchRunner,
    room: &mut Room,
) -> Result<(), Refusal> {
    if runner.seating.playing(seat).is_some() {
        return refuse(Code::State, "leave your own game first");
    }
    let Some((id, _)) = runner.seating.playing(find_player(name, room)?) else {
        return refuse(Code::State, format!("{name} is not in a game"));
    };
    runner.seating.watch(id, seat, room);
    Ok(())
}

/// A game of the named players, or of all who are free.
fn new_game(
    by: SeatId,
    names: Option<&[Name]>,
    runner: &mut MatchRunner,
    room: &mut Room,
) -> Result<(), Refusal> {
    if room.seat(by).role == Role::Spectator {
        return refuse(Code::State, "a spectator cannot play");
    }
    let state = |seat| runner.seating.state(seat, room);
    let is_free = |seat| state(seat) == UserState::Free;
    let own_party = party_of(by, room);
    let wants_peace =
        |seat| !own_party.contains(&seat) && start_limits::is_left_in_peace(seat, room);
    let can_come = |seat| is_free(seat) && !wants_peace(seat);
    let invited: Vec<SeatId> = match names {
        Some(names) => {
            names.iter().map(|name| find_player(name, room)).collect::<Result<_, _>>()?
        }
        // This spares a search of the whole lobby for a request that will be refused.
        None if !is_free(by) => vec![by],
        None => {
            let players = room.players().map(|(seat, _)| seat);
            players
                .filter(|&seat| seat == by || party_of(seat, room).into_iter().all(can_come))
                .collect()
        }
    };
    if !invited.contains(&by) {
        return refuse(Code::Arg, "name yourself among the players");
    }
    let seats: BTreeSet<SeatId> = invited.iter().flat_map(|&seat| party_of(seat, room)).collect();
    if let Some(&seat) = seats.iter().find(|&&seat| !is_free(seat)) {
        return refuse(Code::State, format!("{} is {}", room.name(seat), state(seat)));
    }
    if let Some(&seat) = seats.iter().find(|&&seat| wants_peace(seat)) {
        let why = format!("{} has just declined several games; wait a moment", room.name(seat));
        return refuse(Code::Limit, why);
    }
    let (mode, most) = (runner.options.mode, runner.mode().most_players);
    if seats.len() > most {
        return refuse(Code::Limit, format!("a {mode} takes at most {most} players"));
    }
    if seats.len() < 2 {
        let code = if names.is_some() { Code::Arg } else { Code::State };
        return refuse(code, "a game needs two players");
    }
    runner.invite(by, seats, room);
    Ok(())
}

/// Asks for a rematch, or for a player with none to ask for, to be dealt in elsewhere.
fn again(seat: SeatId, runner: &mut MatchRunner, room: &mut Room) -> Result<(), Refusal> {
    let seating = &mut runner.seating;
    let (finished, watched) = (seating.finished(seat), seating.watched(seat));
    let company =
        |id: MatchId| seating[id].seats.players().count() + seating[id].seats.latecomers.len();
    let has_company = finished.is_some_and(|(id, _)| company(id) >= 2);
    let may_join = room.seat(seat).role == Role::Player
        && seating.playing(seat).is_none()
        && (!has_company || watched.is_some());
    let own = seating.place(seat).map(|(id, _)| id);
    let fullest = || {
        seating
            .fullest(|id, it| Some(id) != own && (!it.rules().is_over() || it.rules().has_begun()))
    };
    let id = match (watched.or_else(fullest).filter(|_| may_join), finished) {
        (Some(id), _) => {
            seating.wait_for(id, seat, room);
            start_limits::count_start(seat, 1, room);
            id
        }
        (None, None) => return refuse(Code::State, "you have no finished game to play again"),
        (None, Some(_)) if !has_company => {
            return refuse(Code::State, "the others have left, or are in another game");
        }
        (None, Some((id, player))) => {
            if let Some(seated) = seating[id].seats.get(player).filter(|it| !it.wants_rematch) {
                seating.seat(id, player, SeatedPlayer { wants_rematch: true, ..seated }, room);
                seating[id].seats.send_to_all(Event::Ready(room.name(seat)), room);
                start_limits::count_start(seat, seating[id].seats.players().count(), room);
            }
            id
        }
    };
    runner.try_rematch(id, WaitFor::ThoseWhoAreHere, room);
    Ok(())
}

/// Starts the rematch with those who have asked for it.
fn go(seat: SeatId, runner: &mut MatchRunner, room: &mut Room) -> Result<(), Refusal> {
    let asked = runner.seating.finished(seat).filter(|&(id, player)| {
        runner.seating[id].seats.get(player).is_some_and(|seated| seated.wants_rematch)
    });
    match asked {
        None => refuse(Code::State, "ask for a rematch first"),
        Some((id, _)) if runner.try_rematch(id, WaitFor::Nobody, room) => Ok(()),
        Some(_) => refuse(Code::State, "nobody else is ready yet"),
    }
}
