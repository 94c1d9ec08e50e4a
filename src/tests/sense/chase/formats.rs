//! A chase's save and recording as parlor has written them. The samples are never rewritten.

use super::chase;
use crate::base::seconds;
use crate::tests::setups::saved;
use crate::tests::world::World;

const SAVE: &[u8] = include_bytes!("../../../../tests/fixtures/formats/chase.save");
const RECORDING: &[u8] = include_bytes!("../../../../tests/fixtures/formats/chase.recording");

/// Bob won the first round. In the second, Cy has made a right guess that is not yet shown.
#[test]
fn a_save_continues_in_the_middle_of_a_turn() {
    let mut world = World::new();
    world.disk.put("save", SAVE);
    let all = world.play(saved(chase("Zed")));
    for _ in 0..2 {
        world.take_keyboard(all);
        world.expect(all, "Round 2 of 2, turn 2 of 6");
        world.expect_words(all, "Cy 0 moved");
        world.miss(all);
    }
    world.let_moment_pass();
    world.expect(all, "Bob and Cy tie!");
    world.expect_words(all, "1 Cy 8 +8");
}

#[test]
fn a_recording_plays_both_rounds_to_a_tie() {
    let mut world = World::new();
    world.disk.put("recording", RECORDING);
    let viewer = world.replay();
    world.wait(seconds(10));
    world.expect(viewer, "Round 1 of 2 is over");
    world.expect_words(viewer, "1 Bob 8 +8");
    world.wait(seconds(30));
    world.expect(viewer, "Bob and Cy tie!");
}
