//! The screens of a conquest.

use super::*;
use crate::base::Mode;
use crate::wars::Team;
use crate::wars::modes::conquest::options::SIDES;
use crate::wars::modes::conquest::tuning::BEACON_SPACING;
use crate::wars::options::{COUNTDOWN, MODE};
use crate::wars::team::Sides;

/// Ann is beside the middle beacon, which is free. Each team holds the one before its home.
fn beside_the_middle(bob: Place) -> Space {
    let space = Space::at(Pace::Live).conquest("30:40::red:blue::").goal(1000);
    space.ann(|ann| ann.place = east(-1)).rival(Rival::new("Bob", bob, 0).of(Team::Blue))
}

#[test]
fn a_beacon_that_is_taken_changes_hands_in_the_title_the_list_and_the_view() {
    let mut flight = beside_the_middle(FAR).start();
    flight.expect("►Red 3").expect("1 Free").expect("#1 Free").expect("c beacon").expect_no("●●");
    flight.tap("c").wait(millis(500)).expect("Red holds beacon 1");
    flight.expect("●●").expect("1 Red").expect("#1 Red").expect("3 Blue");
}

#[test]
fn a_captain_on_a_beacon_is_told_when_an_enemy_keeps_it_from_being_taken() {
    let mut flight = beside_the_middle(HOME.shifted(1, 1)).start();
    flight.tap("Right").expect("1 Free!").wait(seconds(3)).expect("Contested");
}

#[test]
fn a_beacon_is_shown_as_fortified_or_else_its_captain_is_told_how_it_could_be() {
    let with_cy_at = |place| beside_the_middle(FAR).rival(Rival::new("Cy", place, 0).of(Team::Red));
    let mut alone = with_cy_at(FAR.shifted(9, 0)).start();
    alone.tap("Right").wait(seconds(3)).expect("A teammate near would fortify it");
    let mut together = with_cy_at(HOME.shifted(0, 2)).start();
    together.tap("Right").wait(seconds(3)).expect("1 Red+").expect(" +● ").expect_no("would fort");
}

#[test]
fn homes_are_named_in_the_view_and_marked_on_the_map() {
    let space = beside_the_middle(FAR).ann(|ann| ann.place = east(2 - 2 * BEACON_SPACING));
    assert_eq!(space.start().expect("Red home").styles_of('⌂').len(), 2);
}

#[test]
fn the_autopilot_flies_up_to_a_beacon_that_another_ship_is_on() {
    let mut flight = beside_the_middle(HOME).ann(|ann| ann.place = east(-7)).start();
    flight.tap("c").wait(seconds(3)).expect_at(east(-3)).expect_no("Autopilot");
}

#[test]
fn a_teammate_is_no_target() {
    let space = beside_the_middle(FAR).ann(|ann| ann.place = HOME.shifted(0, 2));
    let mut flight = space.rival(Rival::new("Cy", HOME.shifted(3, 2), 0).of(Team::Red)).start();
    flight.expect("Cy 100%").expect_no("In your sights");
    assert_eq!(flight.click("◄R").wait(seconds(1)).gauges("Phasors"), [50]);
}

#[test]
fn the_ending_names_the_team_and_lists_its_captains() {
    let mut flight = beside_the_middle(FAR).goal(45).start();
    flight.wait(seconds(6)).expect("Blue wins!").expect("B Bob").expect("R Ann");
}

fn choosing(people: &str) -> Setup {
    let setup = wars(people, Pace::Live).with(&MODE, Mode::Conquest).with(&SIDES, Sides::Chosen);
    Setup { bots: Some(2), ..setup.with(&COUNTDOWN, 10) }
}

#[test]
fn people_choose_their_teams_by_key_or_click_and_the_bots_fill_the_gaps() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(choosing("Ann"))), world.join("Bob"));
    world.wait(millis(300));
    world.expect(bob, "Choose your team");
    world.expect(bob, "►Blue    Bob, ~");
    world.click(bob, " Red     Ann");
    world.wait(millis(300));
    world.expect(ann, "►Red     Ann, Bob");
    world.expect(ann, " Blue    ~Bolt, ~Cog");
    world.press(ann, "Tab");
    world.wait(millis(300));
    world.expect(bob, " Blue    Ann, ~");

    world.wait(seconds(12));
    world.expect(ann, "Until you fly, Tab changes team");
    world.press(ann, "g Tab");
    world.wait(seconds(1));
    world.expect(ann, "►Blue");
    world.expect_no(ann, "change team");
}

#[test]
fn on_a_split_screen_each_captain_has_a_key_for_the_team() {
    let mut world = World::new();
    let both = world.play(choosing("Ann,Bob"));
    for (key, ann, bob) in [("Backspace", "R: Ann", "R: Bob"), ("Tab", "B: Ann", "R: Bob")] {
        world.press(both, key);
        world.wait(millis(300));
        world.expect(both, ann);
        world.expect(both, bob);
    }
}

#[test]
fn people_who_all_play_together_need_a_bot_to_play_against() {
    let setup = |bots| Setup { bots: Some(bots), ..choosing("Ann").with(&SIDES, Sides::Together) };
    assert!(setup(0).check().is_err_and(|why| why.contains("at least one bot")));
    assert_eq!(setup(1).check(), Ok(()));
}
