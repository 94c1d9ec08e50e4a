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

/// How many pictures each player could have, in turn order from me. 0 is out.
pub type Counts = [usize; CROWD];
pub const ME: usize = 0;

/// My chance at a table of three or four, where an attack halves each opponent's pictures for all
/// to see. The others play as sensible people do: they halve, and guess when sure or found out.
pub struct Crowd {
    solved: Vec<Option<f32>>,
}

impl Crowd {
    pub fn new() -> Self {
        Self { solved: vec![None; 2 * CROWD * (CROWD_PICTURES + 1).pow(CROWD as u32)] }
    }

    /// Once `mover` has passed the turn on.
    pub fn after_turn(&mut self, counts: Counts, mover: usize) -> f64 {
        let next = opponents(counts, mover).next().unwrap_or(mover);
        self.chance(counts, next, false)
    }

    pub fn after_guess(&mut self, counts: Counts, mover: usize, target: usize) -> f64 {
        let without = |player| with_count(counts, player, 0);
        let right = 1.0 / counts[target] as f64;
        right * self.chance(without(target), mover, true)
            + (1.0 - right) * self.after_turn(without(mover), mover)
    }

    /// My chance with `mover` to move, who may have `guessed` right in this turn already.
    fn chance(&mut self, counts: Counts, mover: usize, guessed: bool) -> f64 {
        if counts[ME] == 0 || opponents(counts, mover).all(|player| counts[player] == 1) {
            return f64::from(counts[ME] > 0 && mover == ME);
        }
        let key = counts.iter().fold(2 * mover + usize::from(guessed), |key, count| {
            key * (CROWD_PICTURES + 1) + count
        });
        if let Some(chance) = self.solved[key] {
            return chance.into();
        }
        let nearest = opponents(counts, mover).min_by_key(|&player| counts[player]).unwrap_or(ME);
        let is_time_to_guess = counts[nearest] == 1 || counts[mover] == 1;
        let mut chance = if mover != ME && is_time_to_guess {
            self.after_guess(counts, mover, nearest)
        } else if guessed {
            self.after_turn(counts, mover)
        } else {
            self.after_halving(counts, mover, 0)
        };
        for target in opponents(counts, mover).filter(|_| mover == ME) {
            chance = chance.max(self.after_guess(counts, mover, target));
        }
        // The stored value is given, so that a second call gives exactly the same.
        let stored = chance as f32;
        self.solved[key] = Some(stored);
        stored.into()
    }

    /// Halves the pictures of the mover's opponents, from player `first` on.
    fn after_halving(&mut self, counts: Counts, mover: usize, first: usize) -> f64 {
        let Some(player) = (first..CROWD).find(|&player| player != mover && counts[player] > 1)
        else {
            return self.after_turn(counts, mover);
        };
        let mut after = |left: usize| {
            let halved = with_count(counts, player, left);
            left as f64 / counts[player] as f64 * self.after_halving(halved, mover, player + 1)
        };
        after(counts[player] / 2) + after(counts[player].div_ceil(2))
    }
}

fn with_count(mut counts: Counts, player: usize, count: usize) -> Counts {
    counts[player] = count;
    counts
}

/// Those still in, in the order in which they move after `mover`.
fn opponents(counts: Counts, mover: usize) -> impl Iterator<Item = usize> {
    (1..CROWD).map(move |step| (mover + step) % CROWD).filter(move |&player| counts[player] > 0)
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
    fn at_a_larger_table_the_next_player_takes_whoever_is_found_out() {
        // The next player guesses the last, and ends the turn. Then I toss a coin or worse.
        assert_eq!(Crowd::new().after_turn([2, 2, 1, 0], ME), 0.5);
        assert_eq!(Crowd::new().after_turn([1, 8, 8, 0], ME), 0.0);
    }
}
