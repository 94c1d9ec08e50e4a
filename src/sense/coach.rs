//! The best move in a position, from public knowledge and the real pictures.

use super::moves::Move;
use super::odds::{self, CROWD, CROWD_PICTURES, Counts, Crowd, ME};
use super::position::{PlayerId, Position};
use crate::base::Square;
use crate::pictures::{PictureId, PictureSet};

/// A move that wins less than this much more often is no better: as a percentage it may not differ.
const CLEAR_GAIN: f64 = 0.01;
/// An attack whose evenness is at least this share of the best one's is as good.
const NEARLY_AS_EVEN: f64 = 0.9;

/// The pictures that one player could still have, and how each square splits them.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub player: PlayerId,
    pub pictures: Vec<PictureId>,
    black: [usize; Square::COUNT],
}

impl Suspect {
    pub fn new(position: &Position, player: PlayerId, set: &PictureSet) -> Self {
        let pictures = position.board(player).candidates(set);
        let mut black = [0; Square::COUNT];
        for &picture in &pictures {
            for square in Square::all() {
                black[square.index()] += usize::from(set[picture].black.contains(square));
            }
        }
        Self { player, pictures, black }
    }

    /// At least one, even if a broken host has ruled out everything.
    pub fn count(&self) -> usize {
        self.pictures.len().max(1)
    }

    /// How many are black there, and how many white.
    pub fn split(&self, square: Square) -> [usize; 2] {
        let black = self.black[square.index()];
        [black, self.count() - black]
    }

    /// From 0 for a square that tells nothing to 1 for one that halves.
    pub fn evenness(&self, square: Square) -> f64 {
        let [black, white] = self.split(square);
        (4 * black * white) as f64 / self.count().pow(2) as f64
    }
}

/// Every legal move of one player, with its worth.
#[derive(Clone, Debug)]
pub struct Advice {
    pub suspects: Vec<Suspect>,
    worth: Vec<(Move, f64)>,
    /// Each worth is a chance of winning. Otherwise it comes from a rule of thumb.
    is_searched: bool,
}

impl Advice {
    /// For `mover`, as if it were their turn.
    pub fn new(position: &Position, mover: PlayerId, set: &PictureSet) -> Self {
        let suspects: Vec<_> =
            position.opponents(mover).map(|player| Suspect::new(position, player, set)).collect();
        let mine = position.board(mover).candidates(set).len().max(1);
        let moves = position.with_turn(mover).legal_moves(mover);
        if let [only] = &suspects[..]
            && let Some(should_guess) = position.state.should_guess(mover, only.count(), mine)
        {
            let guess = if should_guess { 1.0 } else { -1.0 };
            let rate = |choice: Move| (choice, if choice.square().is_some() { 0.0 } else { guess });
            let worth = moves.into_iter().map(rate).collect();
            return Self { suspects, worth, is_searched: false };
        }
        let largest = suspects.iter().map(Suspect::count).fold(mine, usize::max);
        let mut crowd = (suspects.len() > 1 && suspects.len() < CROWD && largest <= CROWD_PICTURES)
            .then(Crowd::new);
        let is_searched = suspects.len() == 1 || crowd.is_some();
        let worth = moves.into_iter().map(|choice| match (&suspects[..], &mut crowd) {
            ([suspect], _) => (choice, duel_chance(choice, suspect, mine)),
            (_, Some(crowd)) => (choice, crowd_chance(choice, &suspects, mine, crowd)),
            (_, None) => (choice, rule_of_thumb(choice, &suspects, mine)),
        });
        let worth = worth.collect();
        Self { suspects, worth, is_searched }
    }

    /// The moves that are equally the best. Among attacks, those that tell the most.
    pub fn best(&self) -> Vec<Move> {
        let told = |choice| match choice {
            Move::Attack(square) => evenness(&self.suspects, square),
            Move::Guess(_) | Move::EndTurn => 0.0,
        };
        let best = highest(self.worth.iter().copied());
        highest(best.into_iter().map(|choice| (choice, told(choice))))
    }

    /// The best move, if it is clearly better than `played`.
    pub fn better_than(&self, played: Move) -> Option<Move> {
        let best = *self.best().first()?;
        let is_worth_more = self.worth(best)? - self.worth(played)? >= CLEAR_GAIN;
        let tells_more = match (best, played) {
            (Move::Attack(best), Move::Attack(played)) if !self.is_searched => {
                evenness(&self.suspects, played) < NEARLY_AS_EVEN * evenness(&self.suspects, best)
            }
            _ => false,
        };
        (is_worth_more || tells_more).then_some(best)
    }

    fn worth(&self, choice: Move) -> Option<f64> {
        self.worth.iter().find(|(other, _)| *other == choice).map(|&(_, worth)| worth)
    }

    /// The chance of winning after `choice`, in a game of two.
    pub fn chance(&self, choice: Move) -> Option<f64> {
        self.worth(choice).filter(|_| self.is_searched && self.suspects.len() == 1)
    }

    pub fn best_chance(&self) -> Option<f64> {
        self.chance(*self.best().first()?)
    }
}

pub fn evenness(suspects: &[Suspect], square: Square) -> f64 {
    suspects.iter().map(|suspect| suspect.evenness(square)).sum()
}

/// The items that share the highest score.
pub fn highest<T>(scored: impl Iterator<Item = (T, f64)> + Clone) -> Vec<T> {
    let top = scored.clone().map(|(_, score)| score).fold(f64::MIN, f64::max);
    scored.filter(|&(_, score)| score > top - 1e-6).map(|(item, _)| item).collect()
}

fn duel_chance(choice: Move, suspect: &Suspect, mine: usize) -> f64 {
    let count = suspect.count();
    let after = |left: usize| left as f64 / count as f64 * (1.0 - odds::duel(mine, left));
    match choice {
        Move::Attack(square) => suspect.split(square).map(after).iter().sum(),
        Move::Guess(_) => 1.0 / count as f64,
        Move::EndTurn => after(count),
    }
}

/// Weighs what an attack hands to those who move next, since they all see its answers.
fn crowd_chance(choice: Move, suspects: &[Suspect], mine: usize, crowd: &mut Crowd) -> f64 {
    let mut counts: Counts = [mine, 0, 0, 0];
    for (count, suspect) in counts[1..].iter_mut().zip(suspects) {
        *count = suspect.count();
    }
    match choice {
        Move::EndTurn => crowd.after_turn(counts, ME),
        Move::Guess(player) => {
            let target = 1 + suspects.iter().take_while(|suspect| suspect.player != player).count();
            crowd.after_guess(counts, ME, target)
        }
        Move::Attack(square) => {
            // Each bit of `answers` says whether the square is white for one opponent.
            let answers = (0..1 << suspects.len()).map(|answers: usize| {
                let mut likelihood = 1.0;
                for (index, suspect) in suspects.iter().enumerate() {
                    counts[index + 1] = suspect.split(square)[(answers >> index) & 1];
                    likelihood *= counts[index + 1] as f64 / suspect.count() as f64;
                }
                if likelihood > 0.0 { likelihood * crowd.after_turn(counts, ME) } else { 0.0 }
            });
            answers.sum()
        }
    }
}

/// Where the game is too large to search: take sure guesses, gamble once found out, else halve.
fn rule_of_thumb(choice: Move, suspects: &[Suspect], mine: usize) -> f64 {
    let Move::Guess(player) = choice else { return 0.0 };
    let count = suspects.iter().find(|suspect| suspect.player == player).map_or(1, Suspect::count);
    if count == 1 || mine == 1 { 1.0 / count as f64 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pictures::Picture;
    use crate::sense::position::LoggedMove;
    use crate::sense::protocol::Shade;

    /// Picture `n` is black in the first `n` squares, so square `n` splits off the first `n`.
    fn staircase(pictures: usize) -> PictureSet {
        (1..=pictures).map(|n| Picture::new("step", Square::all().take(n).collect())).collect()
    }

    /// A position in which each player could have the first so many pictures of a staircase.
    fn position(counts: &[usize]) -> Position {
        let mut position = crate::sense::modes::classic::turns::position(counts.len());
        for (player, &count) in counts.iter().enumerate() {
            let shades =
                (0..counts.len()).map(|other| (other == player).then_some(Shade::White)).collect();
            position.record(
                PlayerId(0),
                &LoggedMove::Attack { square: Square::from_index(count).unwrap(), shades },
            );
        }
        position
    }

    fn smaller_parts(counts: &[usize]) -> Vec<usize> {
        let advice = Advice::new(&position(counts), PlayerId(0), &staircase(40));
        let part = |choice| match choice {
            Move::Attack(square) => advice.suspects[0].split(square).into_iter().min(),
            _ => None,
        };
        advice.best().into_iter().filter_map(part).collect()
    }

    #[test]
    fn ahead_it_halves_and_under_pressure_it_splits_unevenly() {
        assert_eq!(smaller_parts(&[32, 8]), [4]);
        assert_eq!(smaller_parts(&[13, 22]), [10, 10]);
        assert_eq!(smaller_parts(&[4, 4]), [1, 1]);
    }

    #[test]
    fn no_move_is_called_better_than_one_with_the_same_percentage() {
        let mut verdicts = [0, 0];
        for counts in [[39, 39], [27, 14], [13, 22], [5, 9]] {
            let position = position(&counts).with_turn(PlayerId(0));
            let advice = Advice::new(&position, PlayerId(0), &staircase(40));
            let percent = |choice| (advice.chance(choice).unwrap() * 100.0).round();
            for played in position.legal_moves(PlayerId(0)) {
                let better = advice.better_than(played);
                assert!(better.is_none_or(|better| percent(better) > percent(played)));
                verdicts[usize::from(better.is_some())] += 1;
            }
        }
        assert!(verdicts[0] > 4 && verdicts[1] > 100, "{verdicts:?}");
    }

    #[test]
    fn found_out_it_guesses_blind() {
        let advice = Advice::new(&position(&[1, 5]), PlayerId(0), &staircase(40));
        assert_eq!(
            (advice.best(), advice.best_chance()),
            (vec![Move::Guess(PlayerId(1))], Some(0.2))
        );
    }

    #[test]
    fn at_a_table_of_three_it_does_not_hand_the_next_player_the_game() {
        // Halving both opponents brings the end nearer for them, who move first, than for me.
        let advice = Advice::new(&position(&[2, 4, 4]), PlayerId(0), &staircase(40));
        let worth = |choice| advice.worth(choice).unwrap();
        assert!(
            worth(advice.best()[0]) > worth(Move::Attack(Square::from_index(2).unwrap())) + 0.1
        );
    }
}
