//! Each tutorial is finished by doing only what its words say.

use std::collections::BTreeSet;

use crate::base::{Mode, seconds};
use crate::games::Launch;
use crate::tests::world::World;

#[test]
fn the_shoddy_sense_lessons_lead_to_the_end_of_a_game() {
    let lessons = [
        ("will you hide", "Enter"),
        ("press Enter to uncover", "Enter"),
        ("does not match", "Right Enter"),
        ("Keep halving", "Right Down Down Enter"),
        ("Press g", "g Enter y"),
    ];
    let (mut world, mut taught) = (World::new(), BTreeSet::new());
    // Luck may skip a lesson in any one game.
    for _ in 0..4 {
        let pupil = world.start(Launch::Tutorial(Mode::Classic));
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
fn the_lessons_of_the_chase_lead_through_both_rounds() {
    let lessons = [
        ("In the chase everyone", "Enter"),
        ("Enter to uncover", "Enter"),
        ("orange dot", "Right Enter"),
        ("You are hunted too", "Right Down Down Enter"),
        ("Time to guess", "g Enter y"),
        ("Your hunt is over for", ""),
        ("any key", ""),
        ("A round ends with", "Enter"),
        ("In each round you", "Enter"),
    ];
    let (mut world, mut taught) = (World::new(), BTreeSet::new());
    // Luck may skip a lesson in any one match.
    for _ in 0..4 {
        let pupil = world.start(Launch::Tutorial(Mode::Chase));
        for _ in 0..100 {
            world.wait(seconds(2));
            let mut shown = lessons.into_iter().filter(|(words, _)| world.shows(pupil, words));
            let Some((words, keys)) = shown.next_back() else { break };
            taught.insert(words);
            world.press(pupil, keys);
        }
        world.expect(pupil, "That is the whole chase");
        world.close_terminal(pupil);
    }
    assert_eq!(taught, lessons.map(|(words, _)| words).into());
}
