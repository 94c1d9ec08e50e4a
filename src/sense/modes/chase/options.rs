//! The options that only a chase has, or that mean more in it.

use crate::host::{Choices, Clock, Description, GameOption, options};

pub const USUAL_ROUNDS: u32 = 5;
/// The seconds for a turn of a chase that others can join, unless a clock is chosen.
pub const USUAL_CLOCK: u64 = 20;

pub const ROUNDS: GameOption<u32> = GameOption {
    usual: |_| USUAL_ROUNDS,
    choices: Choices::Scale(&[1, 2, 3, 4, 5, 6, 8, 10]),
    describe: |rounds, _| {
        let note = "A round takes about two minutes. The most points after the last one win.";
        Some(Description::new(rounds, note))
    },
    ..options::ROUNDS
};

pub const CLOCK: GameOption<Clock> = GameOption {
    describe: |clock, chosen| match clock {
        Clock::None => Some(Description::new(
            format!("{USUAL_CLOCK} s if hosted"),
            "With no network there is no clock. When it runs out, a square is attacked for you.",
        )),
        Clock::Seconds(_) => (options::CLOCK.describe)(clock, chosen),
    },
    ..options::CLOCK
};
