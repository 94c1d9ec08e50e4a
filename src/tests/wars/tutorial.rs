//! The tutorial is finished by doing only what its words say.

use super::*;
use crate::base::Mode;
use crate::games::Launch;
use crate::tests::world::terminal::squeezed;

/// Some words of each lesson, and the keys that it asks for.
const LESSONS: [(&str, &str); 10] = [
    ("Steer with", "Up Up Left Left"),
    ("or press c", "c"),
    ("r flies", "r"),
    ("press e to raise", "e"),
    ("Keep them up", ""),
    ("Press e again", "e"),
    ("Press m", "m Esc"),
    ("c flies there", "c"),
    ("Press x", "x"),
    ("x lines you up", "x"),
];

/// Does as the lessons say until they end. Gives each with the screen on which it first appeared.
fn take_lessons(world: &mut World, pupil: Pid) -> Vec<(&'static str, String)> {
    let mut taught: Vec<(&str, String)> = Vec::new();
    let end = world.now + seconds(240);
    while !world.shows(pupil, "That is all") {
        let screen = world.screen(pupil);
        assert!(world.now < end, "stuck at\n{screen}");
        // The words may be wrapped anywhere.
        let text = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        let (words, keys) =
            LESSONS.into_iter().find(|(words, _)| text.contains(words)).expect(&screen);
        if taught.last().is_none_or(|(last, _)| *last != words) {
            taught.push((words, screen));
        }
        for key in keys.split(' ') {
            world.press(pupil, key);
            world.wait(millis(200));
        }
        while world.shows(pupil, "Autopilot") && world.now < end {
            world.wait(millis(200));
        }
        if keys == "x" && world.shows(pupil, "In your sights") {
            world.press(pupil, "f");
            world.wait(millis(300));
        }
    }
    taught
}

#[test]
fn the_lessons_lead_through_a_shot_on_the_shields_and_a_hoard_to_the_wreck_of_the_drone() {
    let mut world = World::new();
    let pupil = world.start(Launch::Tutorial(Mode::Race));
    let taught = take_lessons(&mut world, pupil);
    let order: Vec<_> = taught.iter().map(|(words, _)| *words).collect();
    assert_eq!(order, LESSONS.map(|(words, _)| words));

    let (_, after_the_shot) = &taught[5];
    let after_the_shot = squeezed(after_the_shot);
    assert!(after_the_shot.contains("Shields 14"), "{after_the_shot}");
    assert!(after_the_shot.contains("Life 100"), "{after_the_shot}");
    world.wait(millis(500));
    world.expect(pupil, "You destroyed ~Drone");
}

#[test]
fn the_tutorial_has_no_goal_that_could_end_it_early() {
    let mut world = World::new();
    let pupil = world.start(Launch::Tutorial(Mode::Race));
    let treasure = |world: &World| -> u32 {
        let screen = world.screen(pupil);
        screen.split_whitespace().nth(2).and_then(|word| word.parse().ok()).expect(&screen)
    };
    // This is more than the smallest goal that the menu offers.
    for _ in 0..300 {
        if treasure(&world) < 400 {
            world.press(pupil, "c");
            world.wait(millis(600));
        }
    }
    assert!(treasure(&world) >= 400);
    // The title would name a goal after the treasure.
    world.expect(pupil, &format!(" $ {}  1st", treasure(&world)));
}
