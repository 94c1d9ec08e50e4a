//! Nobody keeps a chase waiting.

use super::chase::{CHASE, Match};
use super::*;
use crate::base::millis;
use crate::host::Options;
use crate::host::options::MODE;

const TIMED: SenseOptions = SenseOptions { clock: Some(seconds(20)), ..CHASE };

fn has_opened(game: &mut Match, turn: u32) -> bool {
    game.news().contains(&format!("step:{turn}"))
}

#[test]
fn a_chase_has_a_clock_only_with_a_network() {
    let options = Options::default().with(&MODE, Mode::Chase);
    assert_eq!(crate::sense::modes::chase::MODE.options(&options, true).clock, Some(seconds(20)));
    assert_eq!(crate::sense::modes::chase::MODE.options(&options, false).clock, None);
}

#[test]
fn the_host_picks_for_whoever_is_late_and_tells_only_them() {
    let mut game = Match::new(2, TIMED);
    game.ask("p0", "p:1");
    game.news();
    game.bench.wait(seconds(20));
    assert_eq!(game.news(), ["picked:p1", "step:1", "clock:20"]);
    assert!(game.bench.heard(game.peers["p1"].0).last().unwrap().starts_with("has:p1:"));
}

#[test]
fn someone_who_was_late_is_not_waited_for_again_until_they_move() {
    let mut game = Match::new(2, TIMED);
    let [a, b] = game.pick();
    game.ask(&a, "a:J1");
    game.bench.wait(millis(19_999));
    assert!(!has_opened(&mut game, 2));
    game.bench.wait(millis(1));
    assert!(game.news().iter().any(|event| event.starts_with(&format!("probe:{b}:"))));

    assert!(game.ask(&a, "a:J2").contains(&"clock:3".to_owned()));
    game.bench.wait(seconds(3));
    assert!(has_opened(&mut game, 3));

    game.ask(&b, "a:E5");
    game.ask(&a, "a:J3");
    game.ask(&a, "a:J4");
    game.bench.wait(seconds(19));
    assert!(!has_opened(&mut game, 5));
}

#[test]
fn someone_who_is_away_is_not_waited_for() {
    let mut game = Match::new(3, TIMED);
    let [a, b, c] = game.pick();
    game.bench.cut(game.peers[&c].0);
    game.ask(&a, "a:J1");
    assert!(!has_opened(&mut game, 2));
    game.ask(&b, "a:J1");
    assert!(has_opened(&mut game, 2));
}

#[test]
fn a_chase_waits_while_all_its_people_are_away() {
    let mut game = Match::new(2, TIMED);
    let [a, b] = game.pick();
    for name in [&a, &b] {
        game.bench.cut(game.peers[name].0);
    }
    game.bench.wait(seconds(100));
    assert!(!has_opened(&mut game, 2));
    let peer = game.bench.connect();
    let told = game.bench.ask(peer, &format!("hi:2\nback:{}", game.peers[&a].1));
    assert_eq!(told.iter().rfind(|event| event.starts_with("clock:")).unwrap(), "clock:20");
    assert!(!has_opened(&mut game, 2));
}
