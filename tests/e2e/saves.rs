//! Games that outlive their processes: saves, kept seats and recordings.

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::support::sense::{self, Player, attack, pick};
use crate::support::{Client, HOST, Headless, Home, Launch, Port, Terminal, key, parlor};

fn saving_host(home: &Home) -> Launch {
    parlor(&format!("{HOST} --save game")).at(home)
}

/// Ann, with picture 1, and Bob, with picture 2, before the first turn.
fn begin(host: &Headless) -> [Client; 2] {
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| host.seat(name));
    ann.ask("new:*");
    ann.ask("p:1");
    bob.ask("p:2");
    ann.ask("ping");
    [ann, bob]
}

/// Who is to move, and an attack that they have not made yet.
fn next_attack(players: &mut [Client; 2]) -> (&mut Client, String) {
    players.iter_mut().for_each(|player| player.ask("ping"));
    let (round, turn) = (players[0].all("shot:").len() as u8 / 2, players[0].last("turn:"));
    (
        &mut players[usize::from(turn == "Bob")],
        format!("a:{}{}", char::from(b'A' + round % 10), round / 10 + 1),
    )
}

fn joiners(host: &Headless) -> [Player; 2] {
    [("Ann", "wall"), ("Bob", "floor")].map(|(name, shape)| Player {
        name,
        shape,
        terminal: host.joiner(&format!("--name {name}")),
    })
}

#[test]
fn no_echoed_move_is_lost_when_the_host_is_killed() {
    let (home, mut dice) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut host = saving_host(&home).headless();
    let mut players = begin(&host);
    let tokens = players.each_ref().map(|player| player.last("token:"));
    for _ in 0..30 {
        for _ in 0..dice.next_u32() % 5 {
            let (player, attack) = next_attack(&mut players);
            player.ask(&attack);
        }
        let (player, attack) = next_attack(&mut players);
        player.send(&attack);
        // The kill lands before, during or after this move.
        std::thread::sleep(Duration::from_micros(dice.next_u64() % 300));
        drop(host);
        while player.line().is_some() {}
        let told = player.all("shot:");

        host = saving_host(&home).headless();
        players = tokens.each_ref().map(|token| Client::come_back(host.address, token));
        let kept = players[0].all("shot:");
        assert!(
            kept.starts_with(&told) && kept.len() <= told.len() + 1,
            "told {told:?}, kept {kept:?}"
        );
        assert_eq!(players.each_ref().map(|player| player.last("has:")), ["Ann:1", "Bob:2"]);
    }
}

#[test]
fn joiners_return_by_themselves_to_a_restarted_host() {
    let (home, port) = (Home::new(), Port::reserve());
    let start =
        || parlor(&format!("{} --save game --images shapes.txt", port.host())).at(&home).headless();
    let host = start();
    let mut players = joiners(&host);
    let first = sense::begin(&mut players);
    attack(&mut players[first].terminal).shows("You attacked E5");
    drop(host);
    for player in &mut players {
        player.terminal.shows("link to the host is lost");
    }
    let _host = start();
    for player in &mut players {
        player
            .terminal
            .drops("link to the host is lost")
            .shows(&format!("yours: {}", player.shape));
    }
    sense::win(&mut players, 1 - first);
}

#[test]
fn a_restarted_joiner_gets_its_seat_secret_and_notes_in_every_phase() {
    let (host, home) = (parlor(&format!("{HOST} --images shapes.txt")).headless(), Home::new());
    let start = || parlor(&format!("--join {}", host.address)).at(&home).on_terminal();
    let restart = |mut terminal: Terminal| {
        terminal.close().exit_code();
        host.logs("Ann is away");
        let terminal = start();
        host.logs("Ann is back");
        terminal
    };
    let (mut ann, mut bob) = (start(), host.seat("Bob"));
    ann.shows("Lobby");
    ann = restart(ann);
    ann.shows("I am ready");
    bob.ask("new:*");
    ann.shows("pick a picture");
    ann = restart(ann);
    pick(&mut ann, "door");
    bob.ask("p:1");
    ann.shows("4 pictures").press(key::TAB).press(" ").shows("1 crossed off");
    restart(ann).shows("yours: door").shows("1 crossed off");
}

#[test]
fn a_game_at_a_terminal_is_saved_unasked_and_the_menu_continues_it() {
    let home = Home::new();
    let mut killed = parlor("sense --images shapes.txt").at(&home).on_terminal();
    pick(&mut killed, "door");
    attack(&mut killed).shows("You attacked E5");
    drop(killed);
    parlor("").at(&home).on_terminal().click("Continue Shoddy Sense").shows("yours: door");
}

#[test]
fn a_save_is_for_its_owner_and_one_process_alone() {
    let home = Home::new();
    let host = saving_host(&home).after("umask 0").headless();
    let _players = begin(&host);
    assert_eq!(home.path("game").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let before = home.read("game");
    saving_host(&home).argument("--headless").run().assert_failed("another parlor is using it");
    assert_eq!(home.read("game"), before);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_untouched() {
    let home = Home::new();
    begin(&saving_host(&home).headless());
    let good = home.read("game");
    for (contents, complaint) in [
        (good.replacen("Ann", "Amy", 1), "is damaged"),
        ("Dear diary,\n".into(), "is not a parlor save"),
        (good.replacen("parlor-save:", "parlor-save:9", 1), "newer parlor"),
    ] {
        home.write("game", &contents);
        saving_host(&home).argument("--headless").run().assert_failed(complaint);
        assert_eq!(home.read("game"), contents);
    }
}

#[test]
fn a_failing_write_warns_and_play_goes_on() {
    let host = saving_host(&Home::new()).after("ulimit -f 1").headless();
    let mut players = begin(&host);
    host.logs("Not saved");
    let (player, attack) = next_attack(&mut players);
    player.ask(&attack);
    assert_eq!(player.all("shot:").len(), 1);
}

#[test]
fn a_recorded_game_is_played_back() {
    let home = Home::new();
    let mut host =
        parlor(&format!("{HOST} --images shapes.txt --record film")).at(&home).headless();
    let mut players = joiners(&host);
    let first = sense::begin(&mut players);
    attack(&mut players[first].terminal);
    sense::win(&mut players, 1 - first);
    host.command("/quit");
    assert_eq!(host.exit_code(), Some(0));

    let ending = format!("{} wins!", players[1 - first].name);
    let mut replay = parlor("--replay film").at(&home).on_terminal();
    replay.shows(&ending).shows("wall").shows("floor");
    replay.press(key::HOME).drops(&ending).press(key::END).shows(&ending);
    parlor("--replay shapes.txt").on_terminal().fails_with("is not a parlor recording");
}
