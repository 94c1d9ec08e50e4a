//! Games that differ only in a secret look the same to everyone else.

use super::setups::{hosted, recorded, saved, sense};
use super::world::World;
use crate::ui::canvas::Canvas;

/// What Ann keeps to herself.
#[derive(Clone, Copy)]
struct Secrets {
    card: usize,
    /// Keys that turn to the target of her wrong guess.
    target: &'static str,
    guess: usize,
}

const USUAL: Secrets = Secrets { card: 1, target: "", guess: 1 };

#[derive(PartialEq)]
struct Witness {
    bytes: String,
    frames: Vec<Canvas>,
}

struct Evidence {
    ann: Witness,
    /// Two players and a spectator.
    others: [Witness; 3],
    log: String,
    save: String,
    recording: String,
}

/// Up to just after Ann's wrong guess, and to the very end if `is_finished`.
fn play(secrets: Secrets, is_finished: bool) -> Evidence {
    let mut world = World::new();
    world.is_filming = true;
    let host = world.headless(saved(recorded(hosted(sense("")))));
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| world.join(name));
    let spectator = world.watch("Sam");
    world.press(ann, "Enter");
    for (pid, card) in [(ann, secrets.card), (bob, 2), (cy, 2)] {
        world.pick(pid, card);
    }
    (0..4).for_each(|_| world.attack_in_turn(&[ann, bob, cy]));
    world.play_until_turn_of(ann, &[bob, cy]);
    world.press(ann, secrets.target);
    world.guess(ann, secrets.guess);
    world.expect(spectator, "Ann guessed wrong");
    // Someone who returns is told the whole game again.
    world.unplug(cy);
    world.plug_in(cy);
    world.play_until_turn_of(bob, &[cy]);
    if is_finished {
        world.guess(bob, 2);
        world.expect(spectator, "Bob wins");
    }
    let witness =
        |pid| Witness { bytes: world.heard(pid), frames: world.processes[pid].film.clone() };
    Evidence {
        ann: witness(ann),
        others: [bob, cy, spectator].map(witness),
        log: world.log(host),
        save: world.disk.text("save"),
        recording: world.disk.text("recording"),
    }
}

fn assert_alike_to_others(one: &Evidence, other: &Evidence) {
    assert_ne!(one.ann.bytes, other.ann.bytes, "the games should differ");
    for (one, other) in one.others.iter().zip(&other.others) {
        assert_eq!(one.bytes, other.bytes);
        assert!(one.frames.len() > 10 && one.frames == other.frames, "the frames differ");
    }
    assert_eq!((&one.log, &one.recording), (&other.log, &other.recording));
}

#[test]
fn a_hidden_picture_shows_nowhere_until_the_end() {
    let changed = Secrets { card: 3, ..USUAL };
    assert_alike_to_others(&play(USUAL, false), &play(changed, false));
    assert!(play(USUAL, true).others != play(changed, true).others);
}

#[test]
fn a_wrong_guess_never_shows_its_picture_or_its_target() {
    let usual = play(USUAL, true);
    for changed in [Secrets { guess: 4, ..USUAL }, Secrets { target: "n", ..USUAL }] {
        let changed = play(changed, true);
        assert_alike_to_others(&usual, &changed);
        assert_eq!(usual.save, changed.save);
    }
}
