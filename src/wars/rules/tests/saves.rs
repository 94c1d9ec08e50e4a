//! Keeping a game, and going on from it.

use super::*;
use crate::base::limits::SEAT_KEPT;

const MOST_BEHIND: Duration = seconds(2);

fn back(bench: &mut Bench, number: usize) -> Peer {
    bench.enter(&format!("back:{}", Scene::token(number)))
}

/// All that these players can find out.
fn answers(bench: &mut Bench, peers: &[Peer]) -> Vec<Vec<String>> {
    let views: String = Sector::all().map(|sector| format!("v:{sector}\n")).collect();
    peers.iter().map(|&peer| bench.ask(peer, &format!("{views}v:u\nme:l\nme:v"))).collect()
}

#[test]
fn a_save_is_at_most_two_seconds_behind_and_restores_to_the_same_answers() {
    for &pace in Pace::ALL {
        let scene = Scene::duel(pace, 4, Vitals { treasure: 99, ..FULL })
            .with(Treasure, east(1))
            .with(Star, FAR);
        let (mut bench, peers) = scene.classic::<2>();
        let mut save = bench.host.snapshot();
        for order in ["m:2", "f:t", "r:n", "s:1"] {
            bench.ask(peers[0], order);
            bench.wait(MOST_BEHIND);
            save.extend(bench.host.take_records());
            let mut restored = scene.clone().seed(2).restored(&save).unwrap();
            let returned = [0, 1].map(|number| back(&mut restored, number));
            assert_eq!(
                answers(&mut restored, &returned),
                answers(&mut bench, &peers),
                "{pace} {order}"
            );
        }
    }
}

#[test]
fn a_ship_that_never_rests_is_saved_all_the_same() {
    let scene = Scene::at(Free).ship(HOME, East, FULL);
    let (mut bench, [ann]) = scene.classic();
    let mut save = bench.host.snapshot();
    for _ in 0..20 {
        bench.ask(ann, "m:1");
        bench.wait(MOST_BEHIND / 10);
    }
    save.extend(bench.host.take_records());
    let mut restored = scene.restored(&save).unwrap();
    let ann = back(&mut restored, 0);
    assert!(restored.vitals(ann).fuel <= 40);
}

#[test]
fn looking_round_adds_nothing_to_the_save() {
    let (mut bench, [ann]) = Scene::at(Live).ship(HOME, East, FULL).classic();
    bench.host.snapshot();
    bench.ask(ann, "v:u\nv:A1\nme:l\nme:v\nm:9");
    bench.wait(MOST_BEHIND);
    assert_eq!(bench.host.take_records(), [""; 0]);
}

#[test]
fn a_turn_goes_on_with_what_was_left_of_it() {
    let scene = Scene::duel(Turns, 1, FULL);
    let (mut bench, [ann, bob]) = scene.classic();
    bench.ask(ann, "end");
    bench.ask(bob, "f:p");
    let mut restored = scene.restored(&bench.host.snapshot()).unwrap();
    let ann = back(&mut restored, 0);
    assert_eq!(restored.refusal(ann, "m:1"), "turn");
    let bob = restored.enter(&format!("hi:2\nback:{}", Scene::token(1)));
    assert_eq!(of_kind("turn", restored.heard(bob)), [format!("turn:bob:{}", ACTIONS - 1)]);
}

#[test]
fn a_saved_turn_does_not_wait_long_for_its_player() {
    let scene = Scene::duel(Turns, 1, FULL);
    let (mut bench, [_, _]) = scene.classic();
    let mut restored = scene.restored(&bench.host.snapshot()).unwrap();
    let bob = back(&mut restored, 1);
    restored.wait(SEAT_KEPT / 4);
    assert_eq!(restored.ask(bob, "s:1"), ["s:1"]);
}

#[test]
fn a_round_that_was_won_stays_won() {
    let scene = Scene::match_point(Live);
    let (mut bench, [ann, _]) = scene.classic();
    bench.ask(ann, "f:p");
    let mut restored = scene.restored(&bench.host.snapshot()).unwrap();
    let cy = restored.join("cy");
    restored.wait(INTERMISSION);
    let heard = restored.heard(cy);
    assert!(
        heard.contains(&"won:ann".into())
            && heard.iter().any(|event| event.starts_with("round:2:"))
    );
}

#[test]
fn those_who_joined_or_left_just_before_a_crash_are_not_missed() {
    let scene = Scene::duel(Turns, 1, FULL);
    let (mut bench, [ann, _]) = scene.classic();
    let mut save = bench.host.snapshot();
    bench.ask(ann, "quit");
    let cy = bench.join("cy");
    save.extend(bench.host.take_records());
    let mut restored = scene.restored(&save).unwrap();
    let (ann, cy) = (back(&mut restored, 0), restored.enter(&format!("back:{}", bench.token(cy))));
    assert!(restored.heard(ann)[0].starts_with("connected:false:"));
    assert_eq!(restored.ask(cy, "s:1"), ["s:1"]);
}

#[test]
fn a_record_that_does_not_fit_is_refused() {
    let [cy, eve] = [2, 3].map(Scene::token);
    let seats = lines!["seat:cy:player:remote:{cy}:", "seat:eve:watcher:remote:{eve}:"];
    let crammed = format!("space:1:{}", "0s".repeat(Place::COUNT));
    let damaged = [
        "space:1",
        "space:x:",
        "space:1:5",
        "space:1:5x",
        "space:1:25600s",
        "space:1:99999999999999999999s",
        &crammed,
        "captain:ann:A1:A:1:n:0:100:15:50:50:10:0:0",
        "captain:eve:A1:A:1:n:0:100:15:50:50:10:0:0",
        "captain:nobody:A1:A:1:n:0:100:15:50:50:10:0:0",
        "captain:cy:Q17:A:1:n:0:100:15:50:50:10:0:0",
        "captain:cy:A1:A:1:n:0:100:15:51:50:10:0:0",
        "captain:cy:A1:A:1:n:0:100:0:50:50:10:0:1",
        "captain:cy:A1:A:1:n:0:100",
        "turn:cy:1",
        "turn:eve:1",
        "turn:ann:x",
        "comet:1",
    ];
    let scene = Scene::duel(Turns, 1, FULL);
    let sound = [scene.records(), seats].concat();
    assert!(scene.restored(&sound).is_ok());
    for record in damaged {
        assert!(
            scene.restored(&[sound.as_slice(), &[record.into()]].concat()).is_err(),
            "{record:.60}"
        );
    }
}

#[test]
fn ships_saved_on_a_star_or_on_each_other_are_moved_aside() {
    let scene = Scene::duel(Free, 0, FULL).with(Star, HOME);
    let (mut bench, peers) = scene.classic::<2>();
    let places = peers.map(|peer| bench.place(peer));
    assert!(
        places[0] != places[1] && places.iter().all(|place| place.distance(HOME) == 1),
        "{places:?}"
    );
}

#[test]
fn a_saved_fortune_does_not_overflow() {
    let rich = Vitals { treasure: u32::MAX, ..DYING };
    let (mut bench, [ann, _]) =
        Scene::at(Free).ship(HOME, East, rich).ship(east(1), East, rich).classic();
    bench.ask(ann, "f:p");
    assert_eq!(bench.vitals(ann).treasure, u32::MAX);
}
