//! What takes time at pace `live`, and that nothing does at `free`.

use super::*;

fn time(pace: Pace, requests: &str) -> Duration {
    let (mut bench, [ann]) =
        Scene::at(pace).ship(HOME, East, FULL).with(Planet, HOME.shifted(0, -1)).classic();
    bench.time(ann, requests)
}

/// Each ends with an order that is done as soon as the ship is ready.
const TIMES: [(&str, Duration); 6] = [
    ("m:1\ns:1", CELL_TIME),
    ("m:3\ns:1", CELL_TIME.saturating_mul(3)),
    ("f:p\ns:1", PHASOR_TIME),
    ("f:t\ns:1", TORPEDO_TIME),
    ("r:n\nm:1\ns:1", LANDING_TIME),
    ("m:h\ns:1", HYPERSPACE_TIME),
];

#[test]
fn at_live_each_action_keeps_the_ship_busy() {
    for (requests, expected) in TIMES {
        assert_eq!(time(Live, requests), expected, "{requests:?}");
    }
}

#[test]
fn at_free_nothing_waits() {
    for (requests, _) in TIMES {
        assert_eq!(time(Free, requests), Duration::ZERO, "{requests:?}");
    }
}

#[test]
fn turning_and_looking_never_wait() {
    assert_eq!(time(Live, "f:t\nr:n\nr:w\nme:v\nv:u\nv:A1"), Duration::ZERO);
}

#[test]
fn early_requests_wait_in_order_so_a_script_buys_no_speed() {
    let (mut bench, [ann]) = Scene::at(Live).ship(HOME, East, FULL).classic();
    assert_eq!(bench.ask(ann, "m:1\nm:1\nping\nm:1"), ["loc:H8:G:6:e", "m:1"]);
    bench.wait(CELL_TIME - TICK);
    assert_eq!(bench.heard(ann), [""; 0]);
    bench.wait(TICK);
    assert_eq!(bench.heard(ann), ["loc:H8:H:6:e", "m:1", "ping"]);
    bench.wait(CELL_TIME);
    assert_eq!(bench.heard(ann), ["loc:H8:I:6:e", "m:1"]);
}

#[test]
fn a_move_goes_a_cell_at_a_time_and_can_be_cut_off() {
    let (mut bench, [ann, bob]) =
        Scene::at(Live).ship(HOME, East, FULL).ship(HOME.shifted(3, 1), North, FULL).classic();
    bench.ask(ann, "m:3");
    assert_eq!(bench.occupant(bob, east(1)), Some(Occupant::Ship));
    bench.ask(bob, "m:1");
    bench.wait(2 * CELL_TIME);
    assert_eq!(bench.heard(ann), ["loc:H8:H:6:e", "m:3"]);
}

#[test]
fn a_ship_shot_down_in_mid_move_is_answered_at_once() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 4, DYING).classic();
    bench.ask(bob, "m:3");
    bench.ask(ann, "f:p");
    assert_eq!(bench.heard(bob), ["damage:5:destroyed by ann's phasor", "m:3"]);
}

#[test]
fn the_wait_comes_before_hyperspace_so_an_escape_can_be_punished() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, DYING).classic();
    bench.ask(bob, "m:h");
    bench.wait(HYPERSPACE_TIME - TICK);
    bench.ask(ann, "f:p");
    let heard = bench.heard(bob);
    assert_eq!([&heard[0], heard.last().unwrap()], ["damage:5:destroyed by ann's phasor", "m:h"]);
}

#[test]
fn at_live_a_torpedo_takes_time_and_elsewhere_it_lands_at_once() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 4, FULL).classic();
    bench.ask(ann, "f:t");
    bench.wait(3 * TORPEDO_CELL_TIME - TICK);
    assert_eq!(bench.vitals(bob).life, 100);
    bench.wait(TICK);
    assert_eq!(bench.vitals(bob).life, 85);
    for pace in [Turns, Free] {
        let (mut bench, [ann, bob]) = Scene::duel(pace, 4, FULL).classic();
        bench.ask(ann, "f:t");
        assert_eq!(bench.vitals(bob).life, 85);
    }
}

#[test]
fn a_torpedo_can_be_dodged_but_not_flown_through() {
    for (orders, life) in [("r:n\nm:1", 100), ("m:1", 85)] {
        let (mut bench, [ann, bob]) = Scene::duel(Live, 2, FULL).classic();
        bench.ask(ann, "f:t");
        bench.ask(bob, orders);
        bench.wait(TORPEDO_RANGE * TORPEDO_CELL_TIME);
        assert_eq!(bench.vitals(bob).life, life, "{orders:?}");
    }
}

#[test]
fn at_free_a_new_ship_comes_before_the_next_request_in_the_packet() {
    let (mut bench, [ann]) = Scene::at(Free).ship(HOME, East, DYING).classic();
    let answer = bench.ask(ann, "scuttle\nme:v");
    assert!(answer[2].starts_with("loc:"), "{answer:?}");
    assert_eq!(answer[3..], ["vit:100:15:50:50:10:0:0", "me:v"]);
}

#[test]
fn a_universe_where_nothing_moves_has_no_deadline() {
    for &pace in Pace::ALL {
        let (mut bench, [ann, _]) = Scene::duel(pace, 2, DYING).greeted();
        bench.host.snapshot();
        bench.ask(ann, "radar\nf:t\nm:3\nf:t");
        bench.wait(seconds(60));
        assert_eq!(bench.host.deadline(), None, "{pace}");
        bench.ask(ann, "me:l\nme:v\nv:u\nv:A1");
        assert_eq!(bench.host.deadline(), None, "{pace}");
    }
}
