//! Stored frames of the StahrWars screens. `../frames.rs` says how to renew them.

use super::*;
use crate::base::GameRng;
use crate::tests::setups::recorded;
use crate::tests::world::portrait::{FRAME_TIME, portray};
use crate::wars::Team;

impl Flight {
    #[track_caller]
    fn frame(&mut self, name: &str, keys: &str, phrase: &str) -> &mut Self {
        self.world.frame(self.pid, name, keys, phrase);
        self
    }
}

/// Scatters things round `HOME`, but not in its own row or the ones beside that.
fn scenery(pace: Pace) -> Space {
    let (mut space, mut rng) = (Space::at(pace).goal(1000), GameRng::new(1));
    let things = [(Thing::Star, 90), (Thing::Planet, 10), (Thing::BlackHole, 6)];
    for thing in things.into_iter().flat_map(|(thing, count)| vec![thing; count]) {
        let south = rng.between(4, 25) * rng.choose(&[-1, 1]).unwrap();
        space = space.with(thing, HOME.shifted(rng.between(-30, 30), south));
    }
    space
}

fn at_a_hoard(pace: Pace) -> Space {
    let hoard = [(9, 0), (8, -2), (10, 2), (11, -1), (7, 1), (12, 1)];
    let space = scenery(pace).hoard(&hoard.map(|(east, south)| HOME.shifted(east, south)));
    space.ann(|ann| ann.vitals = Vitals { life: 45, fuel: 31, treasure: 240, ..ann.vitals })
}

fn race() -> Space {
    at_a_hoard(Pace::Live)
        .rival(Rival::new("Bob", east(5), 620).life(70))
        .rival(Rival::new("Cy", HOME.shifted(-6, -3), 90).ordered("s:1"))
        .rival(Rival::new("Di", FAR, 310))
}

#[test]
fn a_race() {
    let mut flight = race().start();
    flight.frame("wars_race", "", "In your sights");
    flight.frame("wars_firing", "f", "-5");
    flight.frame("wars_autopilot", "r", "Bob 65%").tap("Up");
    flight.frame("wars_map", "m Right", "fly there");
    flight.frame("wars_help", "Esc ?", "close");
    flight.frame("wars_order", "Esc : m", "send");
    flight.frame("wars_menu", "Esc Esc", "Pause for everyone").click("Pause for everyone");
    flight.frame("wars_paused", "", "Resume");
}

#[test]
#[ignore = "writes a picture for the README"]
fn portrait() {
    let mut flight = race().start();
    flight.world.resize(flight.pid, 100, 30);
    flight.world.press(flight.pid, "f");
    flight.world.expect(flight.pid, "-5");
    portray("stahrwars", &[flight.world.snapshot(flight.pid)]);
}

/// Ann goes for the hoard among five bots, and fires when told to. The film is the stretch of that
/// in which most hits are on screen.
#[test]
#[ignore = "writes a picture for the README"]
fn moving_portrait() {
    const FRAMES: usize = 70;
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(5), ..wars("Ann", Pace::Live) });
    world.resize(ann, 120, 35);
    let (mut frames, mut hits) = (Vec::new(), Vec::new());
    for frame in 0..1200 {
        if world.shows(ann, "In your sights") {
            world.press(ann, if frame % 3 == 0 { "g" } else { "f" });
        } else if !world.shows(ann, "Autopilot") && frame % 4 == 0 {
            world.press(ann, if world.shows(ann, "Hoard") { "c" } else { "x" });
        }
        world.wait(FRAME_TIME);
        frames.push(world.snapshot(ann));
        let screen = world.screen(ann);
        let count = screen.matches("-5").count() + screen.matches("-15").count();
        hits.push(if screen.contains("Destroyed") { -2 } else { count.min(2) as i32 });
    }
    let sums = hits.windows(FRAMES).map(|it| it.iter().sum::<i32>());
    let (start, _) = sums.enumerate().max_by_key(|&(_, sum)| sum).unwrap();
    portray("race", &frames[start..][..FRAMES]);
}

#[test]
fn a_race_on_the_projector_and_in_a_replay() {
    let mut flight = race().start_as(recorded);
    let ann = flight.pid;
    flight.pid = flight.world.watch("Sam");
    flight.wait(seconds(1)).frame("wars_projector", "", "following");
    flight.world.close_terminal(ann);
    flight.pid = flight.world.replay();
    flight.frame("wars_replay", "End", "following Ann");
}

#[test]
fn a_conquest() {
    let space = scenery(Pace::Live).conquest("412:530::red:blue:red:blue");
    let mut flight = space
        .ann(|ann| ann.place = east(-3))
        .rival(Rival::new("Bob", east(2), 0).of(Team::Blue).life(55))
        .rival(Rival::new("Cy", HOME.shifted(-7, 2), 0).of(Team::Red))
        .rival(Rival::new("Di", east(20), 0).of(Team::Blue))
        .start();
    let ann = flight.pid;
    flight.frame("wars_conquest", "", "#1 Free!");
    flight.pid = flight.world.watch("Sam");
    flight.wait(seconds(1)).frame("wars_conquest_projector", "", "following");
    while !flight.world.shows(ann, "wins") {
        flight.wait(seconds(1));
    }
    flight.pid = ann;
    flight.frame("wars_conquest_won", "", "Blue wins");
}

#[test]
fn one_terminal() {
    let mut split = at_a_hoard(Pace::Live).goal(241).shared_with_bob(HOME.shifted(4, -2)).start();
    split.frame("wars_split", ",", "Shields up").tap("c").wait(seconds(2));
    split.frame("wars_won", "", "wins");
    let mut turns = at_a_hoard(Pace::Turns).shared_with_bob(HOME.shifted(4, -2)).start();
    turns.frame("wars_turns", "", "4 actions").frame("wars_hand_over", "n", "takes the helm");
}
