//! What clients that sent `hi` are told, players and spectators alike.

use super::*;

fn spectator(bench: &mut Bench) -> Peer {
    bench.enter("hi:2\nwatch:eve")
}

#[test]
fn joining_tells_the_rules_the_solid_things_and_what_is_near() {
    let scene = Scene::duel(Live, 1, SHIELDED)
        .with(Star, Place::default())
        .with(Treasure, east(2))
        .with(Treasure, FAR);
    let (mut bench, [_, _]) = scene.ship(FAR.step(East), East, FULL).classic();
    let token = Scene::token(0);
    let ann = bench.enter(&format!("hi:2\nback:{token}"));
    let expected = lines![
        "connected:true:H8:F:6",
        "token:{token}",
        "rules:live:0",
        "user:bob:busy",
        "user:cy:busy",
        "round:1:0s",
        "near:H8",
        "ship:ann:H8:F:6:e:0:0",
        "ship:bob:H8:G:6:w:1:0",
        "gold:H8:H:6:1",
        "gauges:{FULL}",
    ];
    assert_eq!(bench.heard(ann)[2..][..expected.len()], expected);
}

#[test]
fn what_a_ship_does_is_seen_near_it_and_nowhere_else() {
    let (mut bench, [ann, bob, far]) = Scene::duel(Live, 3, FULL).ship(FAR, East, FULL).greeted();
    bench.time(ann, "m:1\nf:p\nr:n\ns:1");
    let expected = [
        "ship:ann:H8:G:6:e:0:0",
        "fire:p:H8:G:6:e:2",
        "damage:5:hit by ann's phasor",
        "hit:H8:I:6:5:bob:ann",
        "hull:bob:95::",
        "gauges:95:15:50:50:10:0:0",
        "ship:ann:H8:G:6:n:0:0",
        "ship:ann:H8:G:6:n:1:0",
    ];
    bench.wait(seconds(5));
    let hoards = ["hoard:K7:C:7:11000:21", "hoard:K7:C:7:10000:21", "hoard:K7:C:7:9000:21"];
    assert_eq!(bench.heard(bob), [&expected[..], &hoards].concat());
    assert_eq!(bench.heard(far), hoards);
}

#[test]
fn only_changes_are_told() {
    let (mut bench, [ann, bob]) = Scene::duel(Free, 1, FULL).greeted();
    bench.ask(ann, "r:e\ns:0\nm:1\nv:u\nme:v");
    bench.wait(seconds(5));
    assert_eq!(bench.heard(bob), [""; 0]);
}

#[test]
fn ships_come_into_each_others_view_and_go_out_of_it() {
    let (mut bench, [ann, bob]) = Scene::duel(Free, 25, FULL).greeted();
    let seen = ["near:J8", "ship:ann:H8:F:6:e:0:0"];
    assert_eq!(bench.ask(bob, "m:1")[..2], seen);
    assert_eq!(bench.heard(ann), ["ship:bob:J8:J:6:w:0:0", "where:ann:H8:bob:J8"]);
    bench.ask(bob, "r:e\nm:3");
    assert_eq!(bench.heard(ann)[..2], ["ship:bob:J8:J:6:e:0:0", "gone:bob"]);
}

#[test]
fn a_jump_is_seen_coming() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, FULL).greeted();
    bench.ask(bob, "m:h");
    assert_eq!(bench.heard(ann), ["ship:bob:H8:G:6:w:0:1"]);
    bench.wait(HYPERSPACE_TIME);
    assert_eq!(bench.heard(ann)[0], "warp:H8:G:6");
}

#[test]
fn a_wreck_is_news_to_all_in_a_small_game_and_only_to_neighbours_in_a_crowd() {
    let duel = || Scene::duel(Live, 1, DYING);
    for (scene, told_afar) in [(duel().ship(FAR, East, FULL), 1), (duel().crowd(), 0)] {
        let (mut bench, [ann, _, far]) = scene.greeted();
        assert_eq!(of_kind("wreck", bench.ask(ann, "f:p")), ["wreck:H8:G:6:bob:shot:ann"]);
        assert_eq!(of_kind("wreck", bench.heard(far)).len(), told_afar);
    }
}

#[test]
fn the_board_gathers_changes_and_lists_only_the_leaders() {
    let (mut bench, [ann, _, far]) =
        Scene::duel(Free, 1, Vitals { treasure: 10_000, ..FULL }).crowd().greeted();
    for _ in 0..10 {
        bench.ask(ann, "f:p");
    }
    bench.wait(seconds(5));
    let boards = of_kind("board", bench.heard(far));
    assert!(boards.len() <= 2, "{boards:?}");
    let Some(Event::Board(board)) = Event::parse(boards.last().unwrap()) else {
        panic!("{boards:?}")
    };
    assert_eq!(board.len(), SMALL_GAME);
    assert_eq!(
        [board[0].treasure, board[1].treasure],
        [10_000 - 50 * LOOT_PER_DAMAGE, 50 * LOOT_PER_DAMAGE]
    );
}

#[test]
fn radar_gives_the_map_and_then_its_changes() {
    let (mut bench, [ann, bob]) =
        Scene::at(Free).ship(HOME, East, FULL).ship(FAR, East, FULL).greeted();
    assert_eq!(bench.ask(ann, "radar"), ["map:H8:1:P16:1", "radar"]);
    bench.ask(bob, "m:3\nm:3");
    bench.wait(seconds(1));
    assert_eq!(bench.heard(ann), ["map:A16:1:P16:0", "where:ann:H8:bob:A16"]);
    assert_eq!(of_kind("map", bench.heard(bob)), [""; 0]);
}

#[test]
fn a_spectator_follows_a_ship_and_may_look_at_another() {
    let (mut bench, [ann, bob]) =
        Scene::at(Free).ship(HOME, East, FULL).ship(FAR, East, DYING).classic();
    let eve = spectator(&mut bench);
    assert_eq!(of_kind("follow", bench.heard(eve)), ["follow:ann"]);
    let expected = lines![
        "follow:bob",
        "near:P16",
        "ship:bob:P16:F:6:e:0:0",
        "hull:bob:5::",
        "gauges:{DYING}",
        "look:BOB"
    ];
    assert_eq!(bench.ask(eve, "look:BOB"), expected);
    bench.ask(ann, "m:1");
    bench.ask(bob, "m:1");
    assert_eq!(bench.heard(eve), ["ship:bob:P16:G:6:e:0:0", "gauges:5:15:49:50:10:0:0"]);
}

#[test]
fn a_spectator_is_given_the_first_ship_to_come_and_another_when_it_leaves() {
    let mut bench = Scene::at(Free).unscripted();
    let eve = spectator(&mut bench);
    let [ann, _] = ["ann", "bob"].map(|name| bench.join_plainly(name));
    bench.ask(ann, "quit");
    assert_eq!(of_kind("follow", bench.heard(eve)), ["follow:ann", "follow:bob"]);
}

#[test]
fn a_spectator_of_an_away_player_sees_the_next_universe() {
    let (mut bench, [ann, _, cy]) = Scene::match_point(Free).ship(FAR, East, FULL).classic();
    let eve = spectator(&mut bench);
    bench.ask(eve, "look:cy");
    bench.cut(cy);
    bench.ask(ann, "f:p");
    assert_eq!(of_kind("near", bench.heard(eve)), ["near:P16"]);
}

#[test]
fn a_spectator_has_no_ship_and_counts_every_ship_as_an_enemy() {
    let (mut bench, [_, _]) = Scene::duel(Free, 1, FULL).classic();
    let eve = spectator(&mut bench);
    for request in "m:1 m:h r:n f:p s:1 scuttle end me:l me:v".split(' ') {
        assert_eq!(bench.refusal(eve, request), "state", "{request}");
    }
    assert_eq!(bench.refusal(eve, "look:nobody"), "arg");
    assert_eq!(bench.refusal(eve, "look:eve"), "arg");
    assert_eq!(bench.data(eve, "v:u"), [7 * 16 + 7, 2]);
}

#[test]
fn look_is_for_spectators_and_like_radar_needs_hi() {
    let (mut bench, [ann, _]) = Scene::duel(Free, 1, FULL).greeted();
    let plain = bench.enter("watch:eve");
    for (peer, request) in [(ann, "look:bob"), (plain, "look:bob"), (plain, "radar")] {
        assert_eq!(bench.refusal(peer, request), "state");
    }
}
