//! Who has the keyboard at a shared terminal.
//!
//! This is what keeps one person's picture and notes from the next: the holder never changes
//! without the curtain coming down, unless their game is over and nothing is secret.

use std::time::Duration;

use crate::base::{PerPerson, PersonId, Time, millis};
use crate::sense::{Model, Phase};

/// A key that comes this soon after the curtain fell was typed ahead by the last holder.
const TYPE_AHEAD: Duration = millis(250);

/// Where one person stands in their game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Situation {
    NoGame,
    MustPick,
    AwaitsPicks,
    MustMove,
    AwaitsTurn,
    GameOver,
}

impl Situation {
    pub fn of(model: &Model) -> Self {
        let Some(game) = &model.game else { return Self::NoGame };
        match game.phase {
            Phase::Picking if game.must_pick() => Self::MustPick,
            Phase::Picking => Self::AwaitsPicks,
            Phase::Playing if game.is_my_turn() => Self::MustMove,
            Phase::Playing => Self::AwaitsTurn,
            Phase::Won(_) | Phase::CalledOff => Self::GameOver,
        }
    }

    fn is_due(self) -> bool {
        matches!(self, Self::MustPick | Self::MustMove)
    }

    /// The state of a holder who has the screen and has not moved.
    fn open_state(self) -> State {
        match self {
            Self::NoGame | Self::GameOver => State::NoSecrets,
            Self::MustPick | Self::AwaitsPicks => State::Picking,
            Self::MustMove | Self::AwaitsTurn => State::Playing,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    /// The holder is in the lobby, or their game is over.
    #[default]
    NoSecrets,
    /// The screen is hidden until the holder says that they have the keyboard.
    Hidden {
        lifts_from: Time,
    },
    Picking,
    Playing,
    /// The holder has moved, and keeps the screen until they pass the keyboard on.
    ReadingResult,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct HandOver {
    holder: PersonId,
    state: State,
    /// The person for whom the game is waiting.
    due: Option<PersonId>,
}

impl HandOver {
    /// The person whose screen is shown, or is behind the curtain.
    pub fn holder(&self) -> PersonId {
        self.holder
    }

    pub fn due(&self) -> Option<PersonId> {
        self.due
    }

    /// Someone other than the holder, for whom the game is waiting.
    pub fn waiting(&self) -> Option<PersonId> {
        self.due.filter(|&due| due != self.holder)
    }

    /// While the curtain is down, the time from which a key lifts it.
    pub fn hidden_until(&self) -> Option<Time> {
        match self.state {
            State::Hidden { lifts_from } => Some(lifts_from),
            _ => None,
        }
    }

    /// Catches up with the game.
    pub fn follow(&mut self, people: &PerPerson<Situation>, is_new_game: bool, now: Time) {
        let situation = people[self.holder];
        self.due = if situation.is_due() {
            Some(self.holder)
        } else {
            people.find(|situation| situation.is_due())
        };
        let is_playing = situation.open_state() == State::Playing;
        let is_reading = is_playing && self.state == State::ReadingResult;
        // The last to pick may be the first to move, and a second Enter must not attack.
        let has_play_begun = is_playing && self.state == State::Picking;
        let must_pass = is_new_game || has_play_begun || (self.waiting().is_some() && !is_reading);
        if people.len() > 1 && must_pass {
            self.pass(now);
        }
        if self.due.is_none() && situation == Situation::NoGame {
            let in_game = people.find(|&situation| situation != Situation::NoGame);
            self.hide_for(in_game.unwrap_or(PersonId::FIRST), now);
        }
        self.state = match (self.state, people[self.holder].open_state()) {
            (_, State::NoSecrets) => State::NoSecrets,
            (State::Hidden { .. }, _) | (State::ReadingResult, State::Playing) => self.state,
            (_, open) => open,
        };
    }

    /// The holder has attacked or guessed.
    pub fn note_move(&mut self) {
        if self.state == State::Playing {
            self.state = State::ReadingResult;
        }
    }

    /// Gives the keyboard to the person who is due, behind the curtain.
    pub fn pass(&mut self, now: Time) {
        if let Some(due) = self.due {
            self.hide_for(due, now);
        }
    }

    /// Lifts the curtain, unless the key was typed ahead. `situation` is the holder's.
    pub fn lift(&mut self, situation: Situation, now: Time) {
        if self.hidden_until().is_some_and(|lifts_from| now >= lifts_from) {
            self.state = situation.open_state();
        }
    }

    fn hide_for(&mut self, holder: PersonId, now: Time) {
        self.holder = holder;
        self.state = State::Hidden { lifts_from: now + TYPE_AHEAD };
    }
}

#[cfg(test)]
mod tests {
    use super::Situation::*;
    use super::*;
    use crate::base::GameRng;

    const ANN: PersonId = PersonId(0);
    const BOB: PersonId = PersonId(1);
    const NOW: Time = Time::START;

    fn follow(hand_over: &mut HandOver, people: &[Situation]) {
        hand_over.follow(&people.iter().copied().collect(), false, NOW);
    }

    /// Ann has the screen, and Bob is not due.
    fn held_by_ann(situation: Situation) -> HandOver {
        let mut hand_over = HandOver::default();
        hand_over.follow(&[situation, AwaitsTurn].into_iter().collect(), true, NOW);
        hand_over.lift(situation, NOW + TYPE_AHEAD);
        assert_eq!((hand_over.holder(), hand_over.hidden_until()), (ANN, None));
        hand_over
    }

    #[test]
    fn someone_alone_at_a_terminal_never_sees_a_curtain() {
        let mut hand_over = HandOver::default();
        for situation in [NoGame, MustPick, AwaitsPicks, MustMove, AwaitsTurn, GameOver, NoGame] {
            hand_over.follow(&[situation].into_iter().collect(), situation == MustPick, NOW);
            assert_eq!(hand_over.hidden_until(), None, "{situation:?}");
        }
    }

    #[test]
    fn a_pick_is_hidden_at_once_and_a_key_typed_ahead_does_not_lift_the_curtain() {
        let mut hand_over = held_by_ann(MustPick);
        follow(&mut hand_over, &[AwaitsPicks, MustPick]);
        hand_over.lift(MustPick, NOW + millis(249));
        assert_eq!((hand_over.holder(), hand_over.hidden_until()), (BOB, Some(NOW + TYPE_AHEAD)));
    }

    #[test]
    fn the_curtain_falls_when_play_begins_even_if_the_last_to_pick_moves_first() {
        let mut hand_over = held_by_ann(MustPick);
        follow(&mut hand_over, &[MustMove, AwaitsTurn]);
        assert!(hand_over.holder() == ANN && hand_over.hidden_until().is_some());
    }

    #[test]
    fn a_result_stays_until_the_mover_passes_the_keyboard_on() {
        let mut hand_over = held_by_ann(MustMove);
        hand_over.note_move();
        follow(&mut hand_over, &[AwaitsTurn, MustMove]);
        assert_eq!((hand_over.waiting(), hand_over.hidden_until()), (Some(BOB), None));
        hand_over.pass(NOW);
        assert!(hand_over.holder() == BOB && hand_over.hidden_until().is_some());
    }

    #[test]
    fn a_turn_that_the_clock_ends_is_passed_on_without_a_key() {
        let mut hand_over = held_by_ann(MustMove);
        follow(&mut hand_over, &[AwaitsTurn, MustMove]);
        assert!(hand_over.holder() == BOB && hand_over.hidden_until().is_some());
    }

    #[test]
    fn whatever_happens_a_new_holder_with_secrets_is_behind_the_curtain() {
        let situations = [NoGame, MustPick, AwaitsPicks, MustMove, AwaitsTurn, GameOver];
        let mut rng = GameRng::new(1);
        let mut hand_over = HandOver::default();
        let mut changes = 0;
        for _ in 0..5000 {
            let people: PerPerson<_> = (0..3).filter_map(|_| rng.choose(&situations)).collect();
            let before = hand_over.holder();
            hand_over.follow(&people, rng.percent(10), NOW);
            let situation = people[hand_over.holder()];
            if hand_over.holder() != before && !matches!(situation, NoGame | GameOver) {
                assert!(hand_over.hidden_until().is_some());
                changes += 1;
            }
            hand_over.lift(situation, NOW + TYPE_AHEAD);
            if rng.percent(50) {
                hand_over.note_move();
            }
        }
        assert!(changes > 1000, "{changes}");
    }
}
