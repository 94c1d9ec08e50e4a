//! Scuttling, which no slip of a finger may do.

use super::*;

const QUESTION: &str = "Scuttle your ship?";

#[test]
fn the_scuttle_key_never_confirms_itself() {
    for pace in [Pace::Live, Pace::Turns] {
        let mut flight = Space::at(pace).start();
        flight.tap("z z z k z").hold("k", seconds(2)).expect_no("Destroyed").expect(QUESTION);
        flight.tap("y").expect("Destroyed by scuttling");
    }
}

#[test]
fn any_other_key_or_a_wait_withdraws_the_question() {
    for keys in ["Esc", "Up", "f", "1", "m Esc"] {
        let mut flight = Space::at(Pace::Live).start();
        flight.tap("z").tap(keys).expect_no(QUESTION).tap("y").expect_no("Destroyed");
    }
    let mut flight = Space::at(Pace::Live).start();
    flight.tap("z").wait(seconds(5)).expect_no(QUESTION).tap("y").expect_no("Destroyed");
}

#[test]
fn the_question_can_be_answered_with_the_mouse() {
    let mut flight = Space::at(Pace::Live).start();
    flight.tap("z");
    flight.world.click(flight.pid, "Yes (y)");
    flight.expect("Destroyed by scuttling");
}

#[test]
fn on_a_split_screen_only_whoever_asked_last_is_scuttled() {
    let mut flight = Space::at(Pace::Live).shared_with_bob(FAR).start();
    flight.tap("z k w y");
    assert_eq!(flight.gauges("Life"), [100, 0]);
}

#[test]
fn a_key_that_has_another_use_never_confirms() {
    let mut flight = Space::at(Pace::Live).settings("left.scuttle = y\n").start();
    flight.tap("y y").expect_no("Destroyed").expect("Yes (Enter)");
    flight.tap("Enter").expect("Destroyed by scuttling");
}
