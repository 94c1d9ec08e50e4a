//! The race in numbers alone: chances of winning when each player's picture is one of so many, and
//! an attack can split them any way.

use std::sync::LazyLock;

/// Duels are solved exactly up to this many pictures. Larger ones are scaled down to it.
const SOLVED: usize = 64;

/// `DUELS[theirs][mine]`, for the player to move.
static DUELS: LazyLock<Vec<[f64; SOLVED + 1]>> = LazyLock::new(|| {
    let mut duels = vec![[1.0; SOLVED + 1]; SOLVED + 1];
    // An attack lowers the total, so smaller totals are solved first.
    for total in 2..=2 * SOLVED {
        for theirs in total.saturating_sub(SOLVED).max(1)..total.min(SOLVED + 1) {
            let replies = &duels[total - theirs];
            let kept = |part: usize| part as f64 * (1.0 - replies[part]);
            let attacks = (1..=theirs / 2).map(|part| kept(part) + kept(theirs - part));
            duels[theirs][total - theirs] = attacks.fold(1.0, f64::max) / theirs as f64;
        }
    }
    duels
});

/// The chance of the player to move in a game of two, with `theirs` pictures left to tell apart
/// while the opponent has `mine` left.
pub fn duel(theirs: usize, mine: usize) -> f64 {
    let scale = theirs.max(mine).div_ceil(SOLVED).max(1);
    DUELS[theirs.div_ceil(scale)][mine.div_ceil(scale)].max(1.0 / theirs.max(1) as f64)
}

/// The most players, and pictures each, for which a larger table is searched.
pub const CROWD: usize = 4;
pub const CROWD_PICTURES: usize = 8;

/// How many pictures each player could have, starting with the one to move. 0 is out.
pub type Counts = [usize; CROWD];
type Chances = [f64; CROWD];

/// Searches tables of three or four, where everyone plays for their own chance, and an attack
/// halves each opponent's pictures for all to see.
pub struct Crowd {
    solved: Vec<Option<Chances>>,
}

impl Crowd {
    pub fn new() -> Self {
        Self { solved: vec![None; 2 * (CROWD_PICTURES + 1).pow(CROWD as u32)] }
    }

    /// Everyone's chances once the turn has passed on.
    pub fn after_turn(&mut self, mut counts: Counts) -> Chances {
        let next = (1..CROWD).find(|&player| counts[player] > 0).unwrap_or(0);
        counts.rotate_left(next);
        let mut chances = self.best(counts, false);
        chances.rotate_right(next);
        chances
    }

    pub fn after_guess(&mut self, counts: Counts, target: usize) -> Chances {
        let without = |player| std::array::from_fn(|it| if it == player { 0 } else { counts[it] });
        let right = 1.0 / counts[target] as f64;
        blend(right, self.best(without(target), true), self.after_turn(without(0)))
    }

    fn best(&mut self, counts: Counts, guessed: bool) -> Chances {
        let opponents = || (1..CROWD).filter(|&player| counts[player] > 0);
        if opponents().all(|player| counts[player] == 1) {
            return [1.0, 0.0, 0.0, 0.0];
        }
        let key = counts.iter().fold(usize::from(guessed), |key, count| key * (CROWD_PICTURES + 1) + count);
        if let Some(chances) = self.solved[key] {
            return chances;
        }
        let mut best = if guessed { self.after_turn(counts) } else { self.after_halving(counts, 1) };
        for target in opponents() {
            let guess = self.after_guess(counts, target);
            if guess[0] > best[0] {
                best = guess;
            }
        }
        self.solved[key] = Some(best);
        best
    }

    /// Halves the pictures of every player from `first` on.
    fn after_halving(&mut self, counts: Counts, first: usize) -> Chances {
        let Some(player) = (first..CROWD).find(|&player| counts[player] > 1) else {
            return self.after_turn(counts);
        };
        let (mut few, mut many) = (counts, counts);
        few[player] /= 2;
        many[player] -= few[player];
        let share = few[player] as f64 / counts[player] as f64;
        blend(share, self.after_halving(few, player + 1), self.after_halving(many, player + 1))
    }
}

fn blend(share: f64, first: Chances, second: Chances) -> Chances {
    std::array::from_fn(|player| share * first[player] + (1.0 - share) * second[player])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of FiveThirtyEight's Riddler on Guess Who (2020).
    #[test]
    fn the_duel_matches_its_published_solution() {
        for (pictures, chance) in [(4, 9.0 / 16.0), (14, 55.0 / 98.0), (24, 5.0 / 9.0)] {
            assert!((duel(pictures, pictures) - chance).abs() < 1e-12, "{pictures}");
        }
    }

    #[test]
    fn a_player_who_is_found_out_has_only_a_blind_guess() {
        assert_eq!(duel(5, 1), 0.2);
        assert_eq!(duel(1, 1000), 1.0);
    }

    #[test]
    fn chances_at_a_larger_table_add_up_to_one() {
        let chances = Crowd::new().after_turn([8, 3, 5, 2]);
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{chances:?}");
    }
}
