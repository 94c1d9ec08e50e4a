//! What stays in the terminal of a host or a joiner who quits.

use crate::base::{Pace, seconds};
use crate::games::Setup;
use crate::tests::setups::{hosted, sense, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::TIME;

impl World {
    /// Gives what is left in the terminal.
    fn quit(&mut self, pid: Pid) -> String {
        self.press(pid, "Ctrl-c");
        if self.is_running(pid) {
            self.press(pid, "Ctrl-c");
        }
        assert_eq!(self.processes[pid].outcome, Some(Ok(())));
        self.log(pid)
    }
}

#[test]
fn a_joiner_and_a_host_are_told_how_they_did() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.guess(bob, 1);
    let for_bob = "You won your last game.

The evening, after 1 game:
   1st  Bob (you), 2 points
   2nd  Ann, 0 points";
    assert_eq!(world.quit(bob), for_bob);
    let for_ann = world.quit(ann);
    assert!(for_ann.starts_with("You came 2nd") && for_ann.contains("Ann (you)"), "{for_ann}");
}

#[test]
fn people_at_one_terminal_get_the_table_also_by_way_of_the_menu() {
    let mut world = World::new();
    let shared = world.play(wars("Ann,Bob", Pace::Live).with(&TIME, 5));
    world.wait(seconds(6));
    world.press(shared, "Esc");
    world.click(shared, "Leave for the main menu");
    let table = "The evening, after 1 game:\n   1st  Ann, 0 points\n   1st  Bob, 0 points";
    assert_eq!(world.quit(shared), table);
}

#[test]
fn a_round_that_has_just_ended_is_told_once() {
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(3), ..wars("Ann", Pace::Live) }.with(&TIME, 20));
    world.wait(seconds(21));
    world.expect(ann, "time is up");
    let words = world.quit(ann);
    assert!(words.contains("your last game") && !words.contains("this round"), "{words}");
}

#[test]
fn nothing_is_left_before_anyone_has_scored() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(wars("Ann", Pace::Live))), world.join("Bob"));
    assert_eq!([world.quit(bob), world.quit(ann)], ["", ""]);
}
