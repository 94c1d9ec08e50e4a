//! The sums of a run, which take no more memory with more games.

use super::outcome::{Conduct, Placing, Requests};
use super::plan::Plan;
use crate::server::standings::Line;
use crate::wire::shares::{IMAGINED, Z};

/// What the table shows of an entrant, besides its [`Line`].
#[derive(Clone, Default)]
pub struct Details {
    pub score: u64,
    /// The share, score and number of its worst game.
    pub worst: Option<(f64, u32, u32)>,
    /// Its first crash, or else its first late game, or else its first game.
    pub sample: Option<(u32, Conduct)>,
    /// The first game in which its refusals showed a fault.
    pub refusals: Option<(u32, Requests)>,
}

/// Sums over the games that one entrant has shared with another.
#[derive(Clone, Copy, Default)]
struct Shared {
    games: f64,
    own: f64,
    products: f64,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Real,
    /// With about how many times as many games the same gap would be real, if there is a gap.
    Unsure(Option<f64>),
}

pub struct Tally {
    pub games: u32,
    /// These have an item for each entrant.
    pub lines: Vec<Line>,
    pub details: Vec<Details>,
    shared: Vec<Vec<Shared>>,
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        Self::of(plan.entrants.iter().map(|it| it.listed.clone()).collect())
    }

    fn of(names: Vec<String>) -> Self {
        let count = names.len();
        Self {
            games: 0,
            lines: names.into_iter().map(|name| Line { name, ..Line::default() }).collect(),
            details: vec![Details::default(); count],
            shared: vec![vec![Shared::default(); count]; count],
        }
    }

    pub fn add(&mut self, number: u32, placings: &[Placing]) {
        self.games += 1;
        let shares: Vec<_> = placings.iter().map(|it| it.share(placings)).collect();
        for (own, &share) in placings.iter().zip(&shares) {
            let (line, details) = (&mut self.lines[own.entrant], &mut self.details[own.entrant]);
            line.shares.add(own.beaten(placings));
            line.wins += u32::from(own.is_win(placings));
            line.late += u32::from(own.was_late);
            line.crashed += u32::from(own.has_crashed);
            details.score += u64::from(own.score);
            let game = (share, own.score, number);
            details.worst = details.worst.filter(|&worst| worst < game).or(Some(game));
            for (other, its) in placings.iter().zip(&shares) {
                let shared = &mut self.shared[own.entrant][other.entrant];
                shared.games += 1.0;
                shared.own += share;
                shared.products += share * its;
            }
        }
    }

    pub fn add_conduct(&mut self, entrant: usize, number: u32, conduct: Conduct) {
        if conduct.requests.show_a_fault() {
            self.details[entrant]
                .refusals
                .get_or_insert_with(|| (number, conduct.requests.clone()));
        }
        let gravity = |it: &Conduct| if it.crash.is_some() { 2 } else { u8::from(it.was_late) };
        let sample = &mut self.details[entrant].sample;
        if sample.as_ref().is_none_or(|(_, kept)| gravity(&conduct) > gravity(kept)) {
            *sample = Some((number, conduct));
        }
    }

    /// Whether `one` is ahead of `other` by more than luck explains, 95 times in 100.
    ///
    /// In a game of both, one's gain is the other's loss. That widens the spread of their gap, so
    /// comparing their two intervals would call too many gaps real.
    pub fn compare(&self, one: usize, other: usize) -> Verdict {
        let (first, second) = (&self.lines[one].shares, &self.lines[other].shares);
        let (Shared { games, own, products }, theirs) =
            (self.shared[one][other], self.shared[other][one].own);
        // The imagined games count as shared, each won by one of the two.
        let (games, own, theirs) = (games + 2.0 * IMAGINED, own + IMAGINED, theirs + IMAGINED);
        let (mean, their_mean) = (first.mean(), second.mean());
        let together = products - own * their_mean - theirs * mean + games * mean * their_mean;
        let covariance = together / (first.weight() * second.weight());
        let reach = Z * (first.variance() + second.variance() - 2.0 * covariance).max(0.0).sqrt();
        match mean - their_mean {
            gap if gap > reach => Verdict::Real,
            gap => Verdict::Unsure((gap > 0.0).then(|| (reach / gap).powi(2))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::GameRng;
    use crate::runner::schedule::Schedule;

    /// In how many of 1,000 runs the first two are called different. The first has an `edge`.
    fn verdicts(entrants: usize, sides: usize, games: usize, edge: usize) -> usize {
        let is_called_real = |&seed: &u64| {
            let mut rng = GameRng::new(!seed);
            let mut tally = Tally::of(vec![String::new(); entrants]);
            for lineup in Schedule::new(entrants, sides, seed).take(games) {
                let luck = |&it: &usize| (rng.below(1000) + if it == 0 { edge } else { 0 }, it);
                let scores: Vec<_> = lineup.entrants.iter().map(luck).collect();
                let placing = |&(score, entrant): &(usize, usize)| {
                    let rank = 1 + scores.iter().filter(|it| it.0 > score).count() as u32;
                    Placing { entrant, rank, ..Placing::default() }
                };
                tally.add(lineup.number, &Vec::from_iter(scores.iter().map(placing)));
            }
            [(0, 1), (1, 0)].iter().any(|&(one, other)| tally.compare(one, other) == Verdict::Real)
        };
        (0..1000).filter(is_called_real).count()
    }

    #[test]
    fn equals_are_seldom_called_different_and_a_true_gap_is_found() {
        for (entrants, sides, games) in
            [(2, 2, 4), (2, 2, 100), (4, 4, 30), (4, 4, 100), (9, 4, 60)]
        {
            let wrong = verdicts(entrants, sides, games, 0);
            assert!(wrong <= 70, "{wrong} of 1000, with {entrants} in {games} games");
        }
        assert!(verdicts(4, 4, 100, 200) > 950);
    }
}
