//! Games that differ only in a secret look the same to everyone else.

use super::chase::chase;
use crate::base::seconds;
use crate::term::canvas::Canvas;
use crate::tests::moves::card_of;
use crate::tests::setups::{hosted, recorded, saved, sense};
use crate::tests::world::{Pid, World};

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
    world.leave_lobby(&[ann, bob, cy]);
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
    gather(&world, ann, [bob, cy, spectator], host)
}

fn gather(world: &World, ann: Pid, others: [Pid; 3], host: Pid) -> Evidence {
    // What a host receives is the players' requests, which are no secret from it.
    let bytes = |pid| if pid == host { String::new() } else { world.heard(pid) };
    let witness = |pid| Witness { bytes: bytes(pid), frames: world.processes[pid].film.clone() };
    Evidence {
        ann: witness(ann),
        others: others.map(witness),
        log: world.log(host),
        save: world.disk.text("save"),
        recording: world.disk.text("recording"),
    }
}

/// What Ann does in the second turn of a chase.
#[derive(Clone, Copy)]
enum Move {
    /// After these keys.
    Attack(&'static str),
    /// The card that comes this many after her quarry's, so that 0 is right.
    Guess(usize),
}

/// How far a chase is played after her move.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    /// Cy has yet to move.
    TurnIsOpen,
    TurnIsShown,
    RoundIsOver,
}

/// Bob hosts. In the end he changes game and back, which must show nothing that was still hidden.
fn play_chase(card: usize, secret_move: Move, until: Until) -> Evidence {
    let mut world = World::new();
    world.is_filming = true;
    let bob = world.play(saved(recorded(hosted(chase("Bob")))));
    let [ann, cy] = ["Ann", "Cy"].map(|name| world.join(name));
    let spectator = world.watch("Sam");
    world.press(bob, "Enter");
    for (pid, card) in [(ann, card), (bob, 2), (cy, 3)] {
        world.pick(pid, card);
    }
    for pid in [ann, bob, cy, bob] {
        world.probe(pid);
    }
    match secret_move {
        Move::Attack(keys) => world.press(ann, &format!("{keys} Enter")),
        Move::Guess(after) => world.guess(ann, (card_of(&world.quarry(ann)) - 1 + after) % 4 + 1),
    }
    world.expect(spectator, "Waiting for Cy");
    // Someone who returns is told the whole match again.
    world.unplug(spectator);
    world.plug_in(spectator);
    if until != Until::TurnIsOpen {
        world.probe(cy);
        world.let_moment_pass();
    }
    while until == Until::RoundIsOver && !world.shows(spectator, "Round 1 of 2 is over") {
        for pid in [bob, cy] {
            world.probe(pid);
        }
    }
    let save = world.disk.text("save");
    for title in ["StahrWars", "Shoddy Sense"] {
        world.change_to_other_game(bob);
        world.wait(seconds(1));
        world.expect(spectator, title);
    }
    Evidence { save, ..gather(&world, ann, [bob, cy, spectator], bob) }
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

#[test]
fn in_a_chase_a_hidden_picture_shows_nowhere_until_its_round_is_over() {
    let play = |card, until| play_chase(card, Move::Guess(1), until);
    assert_alike_to_others(&play(1, Until::TurnIsShown), &play(4, Until::TurnIsShown));
    assert!(play(1, Until::RoundIsOver).others != play(4, Until::RoundIsOver).others);
}

#[test]
fn in_a_chase_nothing_tells_one_move_from_another_until_all_have_moved() {
    let moves = [Move::Attack("Up"), Move::Attack("Down"), Move::Guess(0), Move::Guess(1)];
    let [first, others @ ..] = moves.map(|it| play_chase(1, it, Until::TurnIsOpen));
    for other in &others {
        assert_alike_to_others(&first, other);
    }
    let [one, other] = [moves[0], moves[1]].map(|it| play_chase(1, it, Until::TurnIsShown));
    assert!(one.others != other.others);
}

#[test]
fn in_a_chase_a_wrong_guess_never_shows_its_picture() {
    let [one, other] = [1, 2].map(|after| play_chase(1, Move::Guess(after), Until::RoundIsOver));
    assert_alike_to_others(&one, &other);
    assert_eq!(one.save, other.save);
}
