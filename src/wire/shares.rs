//! How much of the opposition a player has beaten, and how sure that figure is.

/// So many standard errors each way hold the truth 95 times in 100.
pub const Z: f64 = 1.96;
/// Every interval counts so many imagined wins, and as many losses. Otherwise a few equal results
/// would look certain (Agresti and Coull, 1998).
pub const IMAGINED: f64 = 2.0;

/// One player's games. The share of a game is the part of the opponents that the player placed
/// above, with a tie as half.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shares {
    pub games: u32,
    pub opponents: f64,
    pub beaten: f64,
    pub sum: f64,
    pub squares: f64,
}

/// The opponents whom the player in `place` has beaten, and how many there were. Takes everyone's
/// place, the best first.
pub fn beaten(place: u32, places: &[u32]) -> (f64, f64) {
    let above = places.partition_point(|&other| other < place) as f64;
    let no_worse = places.partition_point(|&other| other <= place) as f64;
    let count = places.len() as f64;
    (count - no_worse + (no_worse - above - 1.0) / 2.0, count - 1.0)
}

impl Shares {
    /// Takes what [`beaten`] gave. A game with no opponent tells nothing.
    pub fn add(&mut self, (beaten, opponents): (f64, f64)) {
        if opponents > 0.0 {
            self.games += 1;
            self.opponents += opponents;
            self.beaten += beaten;
            self.sum += beaten / opponents;
            self.squares += (beaten / opponents).powi(2);
        }
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.beaten / self.opponents.max(1.0)
    }

    /// The games, with the imagined ones.
    pub fn weight(&self) -> f64 {
        f64::from(self.games) + 2.0 * IMAGINED
    }

    /// The share of a game, with the imagined ones.
    pub fn mean(&self) -> f64 {
        (self.sum + IMAGINED) / self.weight()
    }

    /// The variance of [`Self::mean`].
    pub fn variance(&self) -> f64 {
        ((self.squares + IMAGINED) / self.weight() - self.mean().powi(2)) / self.weight()
    }

    pub fn interval(&self) -> (f64, f64) {
        let reach = Z * self.variance().sqrt();
        let (low, high) = (self.mean() - reach, self.mean() + reach);
        (low.min(self.share()).max(0.0), high.max(self.share()).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::GameRng;

    #[test]
    fn a_tie_is_half_a_win() {
        let places = [1, 2, 2, 4];
        assert_eq!(places.map(|it| beaten(it, &places).0), [3.0, 1.5, 1.5, 0.0]);
    }

    #[test]
    fn an_interval_holds_the_truth_in_about_95_runs_of_100() {
        let mut rng = GameRng::new(1);
        for (games, chance) in [(5, 50), (20, 90), (100, 30), (400, 55)] {
            let holds = |_: &u32| {
                let mut shares = Shares::default();
                (0..games).for_each(|_| shares.add((f64::from(rng.percent(chance)), 1.0)));
                let (low, high) = shares.interval();
                (low..=high).contains(&(chance as f64 / 100.0))
            };
            let held = (0..2000).filter(holds).count();
            assert!((1860..=1980).contains(&held), "{held} of 2000, with {games} games");
        }
    }
}
