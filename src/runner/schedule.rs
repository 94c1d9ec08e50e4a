//! Who sits where in each game of a run. It has no last game, so `--games` changes none of them.

use crate::base::GameRng;

#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    /// From 1.
    pub number: u32,
    pub seed: u64,
    /// The entrant on each side.
    pub entrants: Vec<usize>,
}

pub struct Schedule {
    rng: GameRng,
    sides: usize,
    last: Lineup,
    /// How often each two have met. An entrant meets itself in each of its games.
    meetings: Vec<Vec<u32>>,
    /// How often each has had each side.
    sides_had: Vec<Vec<u32>>,
}

impl Schedule {
    pub fn new(entrants: usize, sides: usize, seed: u64) -> Self {
        Self {
            rng: GameRng::new(seed),
            sides,
            last: Lineup { number: 0, seed, entrants: Vec::new() },
            meetings: vec![vec![0; entrants]; entrants],
            sides_had: vec![vec![0; sides]; entrants],
        }
    }

    /// Those with the fewest games, and among them those who have met the least.
    fn choose(&mut self) -> Vec<usize> {
        let mut left = Vec::from_iter(0..self.meetings.len());
        self.rng.shuffle(&mut left);
        let mut chosen: Vec<usize> = Vec::new();
        while chosen.len() < self.sides {
            let wear = |&index: &usize| {
                let (own, met) = (left[index], &self.meetings[left[index]]);
                (met[own], chosen.iter().map(|&other| u64::from(met[other]).pow(2)).sum::<u64>())
            };
            let Some(index) = (0..left.len()).min_by_key(wear) else { break };
            chosen.push(left.remove(index));
        }
        chosen
    }

    /// Swaps pairs for as long as that gives them sides which they have had less.
    fn seat(&self, chosen: &mut [usize]) {
        let pairs = || (0..self.sides).flat_map(|one| (0..one).map(move |other| (one, other)));
        let wear = |one: usize, side: usize, other: usize, its: usize| {
            self.sides_had[one][side] + self.sides_had[other][its]
        };
        while let Some((a, b)) = pairs()
            .find(|&(a, b)| wear(chosen[a], b, chosen[b], a) < wear(chosen[a], a, chosen[b], b))
        {
            chosen.swap(a, b);
        }
    }
}

impl Iterator for Schedule {
    type Item = Lineup;

    fn next(&mut self) -> Option<Lineup> {
        let is_everyone = self.sides == self.meetings.len();
        let mut entrants = self.last.entrants.clone();
        if is_everyone && !(self.last.number as usize).is_multiple_of(self.sides) {
            entrants.rotate_left(1);
        } else {
            entrants = self.choose();
            self.seat(&mut entrants);
        }
        for (side, &own) in entrants.iter().enumerate() {
            self.sides_had[own][side] += 1;
            entrants.iter().for_each(|&other| self.meetings[own][other] += 1);
        }
        let number = self.last.number.checked_add(1)?;
        self.last = Lineup { number, seed: self.rng.seed(), entrants };
        Some(self.last.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(counts: impl Iterator<Item = u32>) -> u32 {
        let counts: Vec<_> = counts.collect();
        counts.iter().max().unwrap() - counts.iter().min().unwrap()
    }

    #[test]
    fn games_seats_and_opponents_go_round_evenly() {
        for (entrants, sides) in [(2, 2), (4, 4), (8, 8), (5, 2), (9, 8), (12, 4), (30, 8)] {
            let mut schedule = Schedule::new(entrants, sides, 7);
            for _ in 0..240 {
                schedule.next();
                assert!(spread((0..entrants).map(|it| schedule.meetings[it][it])) <= 1);
            }
            let Schedule { meetings, sides_had, .. } = &schedule;
            let seats = sides_had.iter().map(|had| spread(had.iter().copied())).max().unwrap();
            let met = spread((0..entrants).flat_map(|one| meetings[one][..one].iter().copied()));
            let is_even = if entrants == sides { seats + met == 0 } else { seats <= 3 && met <= 5 };
            assert!(is_even, "{entrants} at {sides}: seats differ by {seats}, meetings by {met}");
        }
    }
}
