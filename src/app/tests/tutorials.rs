//! Each tutorial is finished by doing only what its words say.

use std::collections::BTreeSet;

use super::world::World;
use crate::base::choices::GameKind;
use crate::base::time::{millis, seconds};
use crate::games::plan::Plan;

#[test]
fn the_shoddy_sense_lessons_lead_to_the_end_of_a_game() {
    let lessons = [
        ("will you hide", "Enter"),
        ("press Enter to uncover", "Enter"),
        ("two numbers", "Right Enter"),
        ("Keep halving", "Right Down Down Enter"),
        ("Press g", "g Enter y"),
    ];
    let (mut world, mut taught) = (World::new(), BTreeSet::new());
    // Luck may skip a lesson in any one game.
    for _ in 0..4 {
        let pupil = world.start(Plan::Tutorial(GameKind::Sense));
        for _ in 0..60 {
            world.wait(seconds(5));
            let Some((words, keys)) =
                lessons.into_iter().find(|(words, _)| world.shows(pupil, words))
            else {
                break;
            };
            taught.insert(words);
            world.press(pupil, keys);
        }
        world.expect(pupil, "That is the whole game");
        world.close_terminal(pupil);
    }
    assert_eq!(taught, lessons.map(|(words, _)| words).into());
}

#[test]
fn the_stahrwars_lessons_lead_to_the_wreck_of_the_drone() {
    let mut world = World::new();
    let pupil = world.start(Plan::Tutorial(GameKind::Wars));
    let lessons = [
        ("Steer with", "Up Up Left Left"),
        ("press c", "c"),
        ("r flies", "r"),
        ("press e to raise", "e"),
        ("Keep them up", ""),
        ("Press e again", "e"),
        ("Press m", "m Esc"),
        ("Press x", "x"),
        ("x lines you up", "x"),
    ];
    let (mut taught, start) = (Vec::new(), world.now);
    while !world.shows(pupil, "That is all") {
        assert!(
            world.now - start < seconds(180),
            "stuck after {taught:?}:\n{}",
            world.screen(pupil)
        );
        // The words may be wrapped anywhere.
        let screen = world.screen(pupil).split_whitespace().collect::<Vec<_>>().join(" ");
        let (words, keys) =
            lessons.into_iter().find(|(words, _)| screen.contains(words)).expect(&screen);
        taught.push(words);
        taught.dedup();
        for key in keys.split(' ') {
            world.press(pupil, key);
            world.wait(millis(200));
        }
        while world.shows(pupil, "Autopilot") && world.now - start < seconds(180) {
            world.wait(millis(200));
        }
        if world.shows(pupil, "In your sights") {
            world.press(pupil, if taught.len() == lessons.len() { "f" } else { "g" });
            world.wait(millis(300));
        }
    }
    world.expect(pupil, "You destroyed");
    assert_eq!(taught, lessons.map(|(words, _)| words));
}
