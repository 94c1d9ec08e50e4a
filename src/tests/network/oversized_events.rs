//! However much a host sends, a joiner keeps no more than a true host could have to tell.

use crate::base::limits::{CONNECTIONS, PICTURES};
use crate::base::{Name, Square, Time, joined};
use crate::client::Client;
use crate::games::Model;
use crate::host::room::Role;
use crate::sense::LoggedMove;

const TWO_PICTURES: &str = "pic:1:8000000000000000000000000:a\npic:2:4000000000000000000000000:b";

fn model_after(game: &str, events: &[String]) -> Model {
    let mut client = Client::new(Name::lenient("me"), Role::Player);
    client.greet();
    let all = format!("host:1:{game}\nhi:1\nconnected:true\nj:me\n{}\n", events.join("\n"));
    client.receive(all.as_bytes(), Time::START);
    assert_eq!(client.failure, None);
    client.model.unwrap()
}

fn numbered(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    joined((0..count).map(item), separator)
}

fn game_of(players: usize) -> String {
    format!("{TWO_PICTURES}\ngame:{}", numbered(players, ",", |number| format!("{number:x}")))
}

#[test]
fn a_game_of_more_players_than_a_host_can_seat_is_passed_over() {
    for (players, is_shown) in [(CONNECTIONS, true), (CONNECTIONS + 1, false), (300_000, false)] {
        let model = model_after("sense", &[game_of(players)]);
        assert_eq!(model.sense().unwrap().game.is_some(), is_shown, "{players}");
    }
}

#[test]
fn endless_or_overlong_attacks_take_no_more_memory_than_a_true_game() {
    let overlong = format!("shot:0:A1:{}", "1".repeat(1_000_000));
    let endless = numbered(2000, "\n", |_| "shot:0:A1:-".into());
    let model = model_after("sense", &[game_of(1000), overlong, endless]);
    let moves = &model.sense().unwrap().game.as_ref().unwrap().moves;
    let shades = moves.iter().map(|(_, logged)| match logged {
        LoggedMove::Attack { shades, .. } => shades.capacity(),
        _ => 0,
    });
    assert_eq!(shades.sum::<usize>(), 2 * Square::COUNT * 1000);
}

#[test]
fn endless_people_pictures_and_chat_are_cut_off() {
    let line = |number| {
        format!("user:u{number}:free\nwatcher:w{number}:1\npic:1:{number:025x}:p\nchat:u:{number}")
    };
    let model = model_after("sense", &[numbered(2 * CONNECTIONS, "\n", line)]);
    let room = model.room();
    assert!(room.users.len() <= CONNECTIONS + 1 && room.spectators.len() <= CONNECTIONS);
    assert!(room.messages.len() < 1000);
    assert_eq!(model.sense().unwrap().pictures.len(), PICTURES);
}

#[test]
fn endless_ships_are_cut_off_and_a_huge_scoreboard_is_passed_over() {
    let board = |count| format!("board:{}", numbered(count, ":", |it| format!("p{it}:0:0:0")));
    let ships = numbered(2 * CONNECTIONS, "\n", |number| format!("ship:s{number}:A1:A:1:e:0:0"));
    let model = model_after("wars", &[board(16), board(100_000), ships]);
    let wars = model.wars().unwrap();
    assert_eq!((wars.board.len(), wars.ships.len()), (16, CONNECTIONS));
}
