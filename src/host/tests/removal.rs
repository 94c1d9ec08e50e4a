//! Whom a removal keeps out, and whom it does not.

use super::bench;
use super::roster::{assert_refused, class, restarted, seat};

const REMOVED: &str = "the host has removed you";

#[test]
fn a_removal_holds_by_address_and_token_through_a_restart_until_it_is_undone() {
    let mut bench = bench(None);
    let saved = bench.host.snapshot();
    let key = format!("hi:2\nkey:{:032}", 7);
    seat(&mut bench, &format!("1 {key}\nj:Bob"));
    // The address of a seat that is away is known from the save.
    let mut bench = restarted(&mut bench, saved);
    let saved = bench.host.snapshot();
    assert!(bench.host.kick("Bob", bench.now));
    let mut bench = restarted(&mut bench, saved);
    for requests in ["1 j:Bob", "1 j:Rob", "1 watch:Rob", &format!("2 {key}\nj:Rob")] {
        assert_refused(&mut bench, requests, REMOVED);
    }
    seat(&mut bench, "2 j:Bob");
    let saved = bench.host.snapshot();
    assert!(bench.host.readmit("bob") && !bench.host.readmit("bob"));
    seat(&mut restarted(&mut bench, saved), "1 j:Rob");
}

#[test]
fn others_at_the_address_stay_and_come_back_with_or_without_a_token() {
    let mut bench = bench(None);
    let saved = bench.host.snapshot();
    let (ann, cy) = (seat(&mut bench, "j:Ann"), seat(&mut bench, "hi:2\nj:Cy"));
    seat(&mut bench, "j:Bob");
    bench.host.kick("Bob", bench.now);
    assert!(bench.is_open(ann) && bench.is_open(cy));
    bench.ask(cy, "quit");
    let mut bench = restarted(&mut bench, saved);
    seat(&mut bench, "j:Ann");
    seat(&mut bench, "hi:2\nj:Cy");
    assert_refused(&mut bench, "j:Bob", REMOVED);
    bench.host.kick("Ann", bench.now);
    assert_refused(&mut bench, "j:Ann", REMOVED);
}

#[test]
fn a_password_lets_in_a_classmate_at_that_address_but_not_the_removed_at_another() {
    let mut bench = class(None);
    seat(&mut bench, "pw:apple\nj:Amie");
    bench.host.kick("Amie", bench.now);
    assert_refused(&mut bench, "2 pw:apple\nj:Amie", REMOVED);
    seat(&mut bench, "pw:acorn\nj:Arnie");
}

#[test]
fn removing_an_impostor_and_releasing_the_name_lets_only_the_student_in() {
    let mut bench = class(None);
    seat(&mut bench, "1 j:Cy");
    bench.host.kick("Cy", bench.now);
    assert_refused(&mut bench, "2 j:Cy", "release");
    bench.host.release("Cy", bench.now);
    assert_refused(&mut bench, "1 j:Cy", REMOVED);
    seat(&mut bench, "2 j:Cy");
}
