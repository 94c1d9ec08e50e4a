//! Leaving, being away, and coming back.

use super::*;
use crate::base::limits::SEAT_KEPT;

fn bob_is_back(bench: &mut Bench) -> Peer {
    bench.enter(&format!("back:{}", Scene::token(1)))
}

#[test]
fn an_away_players_ship_leaves_the_board_and_comes_back_as_it_was() {
    let worn = Vitals { life: 40, fuel: 9, treasure: 77, ..SHIELDED };
    let (mut bench, [ann, bob]) = Scene::duel(Free, 1, worn).classic();
    bench.cut(bob);
    bench.wait(LINGER_TIME);
    bench.ask(ann, "f:t");
    assert_eq!((bench.survey(ann, Occupant::Ship), bench.data(ann, "v:u")), (vec![HOME], vec![]));
    let bob = bob_is_back(&mut bench);
    assert_eq!(bench.heard(bob)[0], "connected:true:H8:G:6");
    assert_eq!(bench.ask(bob, "me:l\nme:v"), lines!["loc:H8:G:6:w", "me:l", "vit:{worn}", "me:v"]);
}

#[test]
fn a_ship_whose_cell_is_taken_comes_back_beside_it() {
    let (mut bench, [ann, bob]) =
        Scene::duel(Free, 1, FULL).with(Star, HOME.shifted(1, -1)).classic();
    bench.cut(bob);
    bench.wait(LINGER_TIME);
    bench.ask(ann, "m:1");
    let bob = bob_is_back(&mut bench);
    assert_eq!([bench.place(ann), bench.place(bob)], [east(1), east(2)]);
}

#[test]
fn coming_back_on_a_planet_is_no_landing() {
    let (mut bench, [_, bob]) = Scene::duel(Free, 1, DYING).with(Planet, east(1)).classic();
    assert_eq!((bench.place(bob), bench.vitals(bob)), (east(1), DYING));
}

#[test]
fn a_broken_link_calls_off_a_move_or_a_jump() {
    for (order, end) in [("m:3", east(4)), ("m:h", east(5))] {
        let (mut bench, [_, bob]) = Scene::duel(Live, 5, FULL).classic();
        bench.ask(bob, order);
        bench.cut(bob);
        let bob = bob_is_back(&mut bench);
        bench.time(bob, "s:1");
        assert_eq!(bench.place(bob), end, "{order}");
    }
}

#[test]
fn coming_back_buys_no_time() {
    for (order, wait) in [("f:t", TORPEDO_TIME), ("scuttle", NEW_SHIP_TIME)] {
        let (mut bench, [_, bob]) = Scene::duel(Live, 1, FULL).classic();
        bench.ask(bob, order);
        let bob = bob_is_back(&mut bench);
        assert_eq!(bench.time(bob, "f:p"), wait, "{order}");
    }
}

#[test]
fn no_new_ship_comes_while_its_player_is_away() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, DYING).classic();
    bench.ask(ann, "f:p");
    bench.cut(bob);
    bench.wait(NEW_SHIP_TIME);
    assert_eq!(bench.survey(ann, Occupant::Ship), [HOME]);
    let bob = bob_is_back(&mut bench);
    assert_eq!(bench.vitals(bob), FULL);
}

#[test]
fn the_others_see_a_player_go_away_and_then_lose_the_seat() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, FULL).greeted();
    bench.cut(bob);
    bench.wait(SEAT_KEPT - TICK);
    assert_eq!(
        bench.heard(ann),
        ["user:bob:away", "board:ann:0:0:0:bob:0:0:1", "gone:bob", "where:ann:H8"]
    );
    bench.wait(TICK);
    assert_eq!(bench.heard(ann), ["user:bob:gone", "board:ann:0:0:0", "captains:ann:0::0:0"]);
    let bob = bob_is_back(&mut bench);
    assert!(bench.heard(bob)[0].starts_with("connected:false:"));
}

#[test]
fn a_ship_without_a_token_goes_with_its_connection() {
    let (mut bench, [ann]) = Scene::at(Live).ship(HOME, East, FULL).classic();
    let bob = bench.join_plainly("bob");
    bench.cut(bob);
    assert_eq!(bench.survey(ann, Occupant::Ship), [HOME]);
    assert_eq!(bench.host.deadline(), None);
}
