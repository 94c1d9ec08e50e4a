//! What a captain's screen tells about the ships, the race and the captain's own danger.

use super::*;
use crate::term::colour::Colour;

fn duel(bob: Rival) -> Space {
    Space::at(Pace::Live).with(Thing::Planet, HOME.shifted(-4, 4)).rival(bob)
}

#[test]
fn each_ship_has_one_colour_and_mark_in_the_view_on_the_map_and_in_the_scores() {
    let space = duel(Rival::new("Bob", east(2), 0)).rival(Rival::new("Bea", east(3), 0));
    let mut flight = space.start().in_glyphs();
    for (width, height) in [(80, 24), (200, 55)] {
        flight.resize(width, height);
        let patches = |mark| -> Vec<_> {
            let patches =
                flight.styles_of(mark).into_iter().filter(|it| it.fg == Some(Colour::Index(16)));
            patches.map(|style| style.bg).collect()
        };
        // Bob is also the nearest opponent, who has a row of his own.
        let [ann, bob, bea] = ['A', 'B', 'E'].map(patches);
        assert_eq!([&ann, &bob, &bea], [&vec![ann[0]; 3], &vec![bob[0]; 4], &vec![bea[0]; 3]]);
        assert!(ann[0] != bob[0] && bob[0] != bea[0] && bea[0] != ann[0]);
    }
}

#[test]
fn the_halves_of_a_split_screen_agree_on_colours() {
    let flight = Space::at(Pace::Live).shared_with_bob(east(3)).start();
    let [ann, bob, ann_again, bob_again] = flight.styles_of('►')[..] else {
        panic!("four ships")
    };
    assert_eq!((ann, bob), (ann_again, bob_again));
    assert_ne!(ann, bob);
}

#[test]
fn an_opponents_label_shows_its_life_and_the_crown_and_keeps_clear_of_stars() {
    let bob = east(5);
    let space = duel(Rival::new("Bob", bob, 500).life(40)).with(Thing::Star, bob.shifted(0, -1));
    let mut flight = space.start().in_glyphs();
    assert_eq!(flight.find("♛ Bob 40%").1, flight.find("◄B").1 + 1);
    flight.expect("*").tap("f").expect("♛ Bob 35%");
}

#[test]
fn an_opponent_that_is_hemmed_in_has_its_life_beside_it() {
    let bob = HOME.shifted(0, -3);
    let space = duel(Rival::new("Bob", bob, 0).life(40)).with(Thing::Treasure, bob.shifted(0, -1));
    space.start().tap("Up").expect("◄B 40%");
}

#[test]
fn the_leader_and_the_hoard_are_pointed_at_from_the_edge_of_the_view() {
    let space = duel(Rival::new("Bob", east(-20), 500)).hoard(&[HOME.shifted(30, -30)]);
    let mut flight = space.start();
    flight.expect("←20 ♛ Bob").expect("Hoard 60↗");
    flight.world.expect_words(flight.pid, "$ Hoard →30 ↑30");
}

#[test]
fn a_kill_is_announced_and_a_wrecked_leader_is_said_to_be_down() {
    let mut flight = duel(Rival::new("Bob", east(3), 5000).life(5)).start();
    flight.tap("f").wait(millis(300)).expect("You destroyed Bob").expect("Leader is down");
}

#[test]
fn a_hoard_is_announced_with_the_way_to_it_and_counted_down_at_its_site() {
    let mut flight = Space::at(Pace::Live).start();
    flight.tap("Right");
    while !flight.world.shows(flight.pid, "A hoard is coming") {
        assert!(flight.world.step(), "no hoard comes");
    }
    flight.expect(" cells ");

    let mut flight = Space::at(Pace::Live).hoard_to_come(east(8)).start();
    let seconds_to_go = flight.tap("Right").wait(seconds(1)).gauges("$ Hoard")[0];
    assert_eq!(flight.expect("Hoard in").wait(seconds(2)).gauges("$ Hoard"), [seconds_to_go - 2]);
    flight.wait(seconds(seconds_to_go as u64)).expect("$ Hoard").expect_no("Hoard in");
    assert!(flight.styles_of('$').len() > 5);
}

#[test]
fn a_captain_far_down_among_thirty_sees_their_rank_and_their_own_row() {
    let mut space = Space::at(Pace::Live).ann(|ann| ann.vitals.treasure = 85);
    for number in 1..30 {
        let place = FAR.shifted(2 * number, 0);
        space = space.rival(Rival::new(&format!("Bob{number}"), place, 10 * number as u32));
    }
    space.start().wait(seconds(1)).expect("22nd of 30").expect("22 A Ann");
}

#[test]
fn a_wreck_says_who_did_it_and_what_it_cost() {
    let bob = Rival::new("Bob", east(3), 2000).ordered("f:p f:p f:p f:p f:p f:p");
    let space = duel(bob).ann(|ann| ann.vitals = Vitals { life: 5, treasure: 1000, ..ann.vitals });
    let mut flight = space.start();
    flight.wait(millis(500)).expect("by Bob: it cost you $ ");
    let (cost, left) = (flight.gauges("it cost you $")[0], flight.gauges("StahrWars $")[0]);
    // The last shot has stolen a little besides.
    assert!(cost > 0 && (990..=1000).contains(&(cost + left)), "{cost} and {left}");
}

#[test]
fn a_gauge_changes_as_it_runs_low() {
    let look_of_fuel = |fuel| {
        let flight = Space::at(Pace::Live).fuel(fuel).start();
        let (x, y) = flight.find("Fuel");
        flight.world.canvas(flight.pid).get(x + 8, y).unwrap().style
    };
    let [full, plenty, half, low] = [50, 26, 25, 12].map(look_of_fuel);
    assert!(full == plenty && plenty != half && half != low && low != full);
}

#[test]
fn a_ship_that_is_badly_damaged_or_out_of_phasors_is_sent_to_a_planet() {
    let space = || Space::at(Pace::Live).with(Thing::Planet, east(-5));
    space().ann(|ann| ann.vitals.life = 25).start().expect("Badly damaged: r flies");
    space().ann(|ann| ann.vitals.phasors = 1).start().tap("f").expect("No phasors left: r flies");
}

#[test]
fn the_wait_on_the_ground_is_counted_down_and_grows_with_the_repair() {
    let wait_with = |life| {
        let space = Space::at(Pace::Live).with(Thing::Planet, east(1));
        space.ann(|ann| ann.vitals.life = life).start().tap("Right").gauges("lift-off in")[0]
    };
    assert!(wait_with(10) > wait_with(100) + 1);
}

#[test]
fn a_click_on_an_opponent_in_range_turns_and_fires() {
    for (cells, life) in [(4, "Bob 95%"), (9, "Bob 85%")] {
        let mut flight = duel(Rival::new("Bob", HOME.shifted(0, -cells), 0)).start();
        flight.click("◄B").wait(seconds(1)).expect(life).expect_at(HOME);
    }
}

#[test]
fn a_click_on_an_opponent_out_of_line_hunts_it() {
    let mut flight = duel(Rival::new("Bob", HOME.shifted(9, -8), 0)).start();
    flight.click("◄B").expect("Autopilot: hunting");
    assert_eq!(flight.wait(seconds(4)).expect("In your sights").gauges("Phasors"), [50]);
}

#[test]
fn a_click_on_a_mark_on_the_map_flies_to_its_sector() {
    let hoard = HOME.shifted(0, -20);
    let mut flight = Space::at(Pace::Live).with(Thing::Planet, east(1)).hoard(&[hoard]).start();
    let screen = flight.screen();
    let mut rows_of_the_map = (6..15).zip(screen.lines().skip(6));
    let (x, y) = rows_of_the_map
        .find_map(|(y, row)| Some((row.chars().position(|c| c == '$')?, y)))
        .unwrap();
    flight.world.input(flight.pid, RawInput::Click(x as i32, y));
    flight.wait(seconds(5)).expect_at(hoard);
}

#[test]
fn a_held_arrow_stops_where_the_fuel_still_reaches_a_planet_and_a_tap_goes_on() {
    let mut flight = Space::at(Pace::Live).with(Thing::Planet, east(-2)).start();
    flight.hold("Right", seconds(4)).expect_at(east(24)).expect("any further strands you");
    flight.wait(seconds(3)).tap("Right").expect_at(east(25)).expect("No planet in reach");
}

#[test]
fn one_captains_map_leaves_the_other_half_alone() {
    let mut flight = Space::at(Pace::Live).shared_with_bob(FAR).start();
    let bob = flight.find("B►");
    assert_eq!(flight.tap("m").expect("A B C D").expect_no("A►").find("B►"), bob);
    flight.tap("Up").expect("B▲").expect("A B C D");
    flight.tap("Enter").expect_no("B▲").tap("w").expect("A▲").expect("A B C D");
}

#[test]
fn at_turns_a_captain_who_is_early_for_a_hoard_is_told_to_end_the_turn() {
    Space::at(Pace::Turns).hoard_to_come(HOME).start().tap("c").expect("end your turn");
}
