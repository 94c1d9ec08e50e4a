//! How a game, or one round of StahrWars, has ended.

use std::fmt;

use crate::base::choices::Mode;
use crate::base::name::Name;
use crate::base::text;

#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    pub mode: Mode,
    /// Only StahrWars counts the games of one referee.
    pub round: Option<u32>,
    /// Everyone who took part, the best first.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: Name,
    /// One more than the number of players who did better.
    pub place: u32,
    pub score: u32,
    pub kills: u32,
    pub deaths: u32,
}

impl Standing {
    /// One that [`ranked`] has yet to give a place.
    pub fn new(name: Name, score: u32) -> Self {
        Self { name, place: 0, score, kills: 0, deaths: 0 }
    }
}

/// Sorts by merit, the highest first, and gives each a place. Equal merit shares a place.
pub fn ranked<M: Ord>(mut players: Vec<(M, Standing)>) -> Vec<Standing> {
    players.sort_by(|(one, _), (other, _)| other.cmp(one));
    let mut place = 1;
    for index in 0..players.len() {
        if index > 0 && players[index].0 != players[index - 1].0 {
            place = index as u32 + 1;
        }
        players[index].1.place = place;
    }
    players.into_iter().map(|(_, standing)| standing).collect()
}

impl GameResult {
    pub fn winners(&self) -> impl Iterator<Item = &Name> {
        let firsts = self.standings.iter().take_while(|standing| standing.place == 1);
        firsts.map(|standing| &standing.name)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} won", text::joined(self.winners(), ", "))?;
        match self.round {
            Some(round) => write!(f, " round {round}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_merit_shares_a_place_and_the_next_place_is_skipped() {
        let player = |(name, score)| (score, Standing::new(Name::lenient(name), score));
        let standings = ranked([("a", 3), ("b", 9), ("c", 9), ("d", 0)].map(player).into());
        let places: Vec<_> = standings.iter().map(|it| (it.name.as_str(), it.place)).collect();
        assert_eq!(places, [("b", 1), ("c", 1), ("a", 3), ("d", 4)]);
        let result = GameResult { mode: Mode::Chase, round: None, standings };
        assert_eq!(result.to_string(), "b, c won");
    }
}
