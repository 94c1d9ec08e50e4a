//! How a game, or one round of StahrWars, has ended.

use std::fmt;

use crate::base::{Mode, Name, text, words};

#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    pub mode: Mode,
    /// Only StahrWars counts the games of one referee.
    pub round: Option<u32>,
    /// Everyone who took part, the best first.
    pub standings: Vec<Standing>,
    pub finish: Finish,
    /// Every person had left or was away by the end.
    pub was_left_to_bots: bool,
}

words!(
    /// What first place means.
    Finish {
        /// One player or team has it.
        Won = "won",
        Tied = "tied",
        /// It is a tie at no score.
        Scoreless = "scoreless",
    }
);

impl Finish {
    /// Takes the number of players or teams in first place, and their score.
    pub fn of(firsts: usize, score: u32) -> Self {
        match (firsts, score) {
            (..=1, _) => Self::Won,
            (_, 0) => Self::Scoreless,
            _ => Self::Tied,
        }
    }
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

/// What a game adds to one player's row of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Award {
    pub standing: Standing,
    pub points: u32,
    pub wins: u32,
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
    /// Of a game without teams or rounds.
    pub fn new(mode: Mode, standings: Vec<Standing>) -> Self {
        let firsts = standings.partition_point(|standing| standing.place == 1);
        let finish = Finish::of(firsts, standings.first().map_or(0, |first| first.score));
        Self { mode, round: None, standings, finish, was_left_to_bots: false }
    }

    /// Takes the players who stayed to the end.
    pub fn ended_with<'a>(self, stayers: impl IntoIterator<Item = &'a Name>) -> Self {
        let has_bots = self.standings.iter().any(|standing| standing.name.is_bot());
        Self { was_left_to_bots: has_bots && stayers.into_iter().all(Name::is_bot), ..self }
    }

    /// Those in first place, which may be a tie.
    pub fn winners(&self) -> impl Iterator<Item = &Name> {
        let firsts = self.standings.iter().take_while(|standing| standing.place == 1);
        firsts.map(|standing| &standing.name)
    }

    /// A game gives each player a point for everyone placed below them, and first place one more.
    /// So a large game is worth more than a duel, and last place gets nothing. A tie is not a win.
    pub fn awards(&self) -> Vec<Award> {
        let award = |standing: &Standing| {
            let no_worse = self.standings.partition_point(|it| it.place <= standing.place);
            let beaten = (self.standings.len() - no_worse) as u32;
            let is_first = self.gives_points() && standing.place == 1;
            let points = if self.gives_points() { beaten + u32::from(is_first) } else { 0 };
            let wins = u32::from(is_first && self.finish == Finish::Won);
            Award { standing: standing.clone(), points, wins }
        };
        self.standings.iter().map(award).collect()
    }

    pub fn gives_points(&self) -> bool {
        self.finish != Finish::Scoreless && !self.was_left_to_bots
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let firsts = text::joined(self.winners(), ", ");
        let round =
            |before| self.round.map(|it| format!("{before} round {it}")).unwrap_or_default();
        match self.finish {
            Finish::Won => write!(f, "{firsts} won{}", round(""))?,
            Finish::Tied => write!(f, "{firsts} tied{}", round(" in"))?,
            Finish::Scoreless => return write!(f, "nobody scored{}", round(" in")),
        }
        if self.was_left_to_bots {
            f.write_str(", for no points, since only bots were left")?;
        }
        Ok(())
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
        assert_eq!(GameResult::new(Mode::Chase, standings).to_string(), "b, c tied");
    }
}
