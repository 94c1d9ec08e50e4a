//! The same seed and requests give the same game, however long anyone thinks.

use super::setups::{hosted, wars};
use super::world::World;
use crate::base::{Mode, Pace, millis};
use crate::games::Setup;
use crate::host::options::MODE;
use crate::wars::options::GOAL;

const TURNS: usize = 25;

/// What a spectator hears while Ann ends each of her turns after thinking for so long.
fn game(mode: Mode, thinking: u64) -> Vec<String> {
    let mut world = World::new();
    let setup = Setup { bots: Some(3), seed: Some(7), ..wars("Ann", Pace::Turns) };
    let ann = world.play(hosted(setup.with(&MODE, mode).with(&GOAL, 0)));
    let eve = world.script("hi:2\nwatch:Eve\nfield\n");
    for turn in 1..=TURNS {
        while world.heard(eve).matches("turn:Ann:4").count() < turn {
            assert!(world.step());
        }
        world.wait(millis(thinking));
        world.order(ann, "end");
    }
    world.heard(eve).lines().map(Into::into).collect()
}

#[test]
fn at_pace_turns_everyone_hears_the_same_whatever_the_timing() {
    for (mode, news) in [(Mode::Race, "hoard:"), (Mode::Conquest, "beacons:")] {
        let at_once = game(mode, 0);
        for kind in [news, "wreck:"] {
            assert!(at_once.iter().any(|event| event.starts_with(kind)), "{mode}: no {kind}");
        }
        for thinking in [130, 4000] {
            let slower = game(mode, thinking);
            let difference = at_once.iter().zip(&slower).enumerate().find(|(_, (a, b))| a != b);
            assert_eq!(difference, None, "{mode}, thinking for {thinking} ms");
        }
    }
}
