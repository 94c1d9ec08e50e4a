//! What else went well in an evening, so that more than one person has something.

use super::scoreboard::Row;
use crate::base::{Mode, Name};

const MOST_FEATS: usize = 5;

/// A figure, and the words for having the highest.
type Measure = (fn(&Row) -> u32, &'static str);

fn score_in(mode: Mode, row: &Row) -> u32 {
    row.scores.get(&mode).copied().unwrap_or(0)
}

const MEASURES: [Measure; 6] = [
    (|row| score_in(Mode::Drawing, row), "scored most at drawing and guessing"),
    (|row| score_in(Mode::Chase, row), "scored most in the chase"),
    (|row| score_in(Mode::Race, row), "brought home the most treasure"),
    (|row| row.kills, "destroyed the most ships"),
    // One win is no feat.
    (|row| if row.total.wins > 1 { row.total.wins } else { 0 }, "won the most games"),
    (|row| row.deaths, "came back from the most wrecks"),
];

/// Each is one person's alone. Nobody has a second while another has none.
pub fn of(rows: &[&Row]) -> Vec<(Name, String)> {
    let (mut firsts, mut others): (Vec<(Name, String)>, Vec<_>) = (Vec::new(), Vec::new());
    for (figure, words) in MEASURES {
        let most = rows.iter().map(|row| figure(row)).max().unwrap_or(0);
        let best: Vec<_> =
            rows.iter().filter(|row| figure(row) == most).map(|row| &row.total.name).collect();
        if let [name] = best[..]
            && most > 0
            && rows.len() > 1
            && !name.is_bot()
        {
            let has_one = firsts.iter().any(|(other, _)| other == name);
            let list = if has_one { &mut others } else { &mut firsts };
            list.push((name.clone(), format!("{words}: {most}")));
        }
    }
    firsts.into_iter().chain(others).take(MOST_FEATS).collect()
}

#[cfg(test)]
mod tests {
    use super::super::Scoreboard;
    use super::*;
    use crate::wire::result::ranked;
    use crate::wire::{GameResult, Standing};

    #[test]
    fn a_feat_is_one_persons_alone_and_everyone_has_one_before_anyone_has_two() {
        let player = |(name, score, kills, deaths)| {
            (score, Standing { kills, deaths, ..Standing::new(str::parse(name).unwrap(), score) })
        };
        let players = [("Ann", 900, 3, 1), ("Bob", 40, 2, 6), ("~Cog", 10, 9, 9)];
        let result = GameResult::new(Mode::Race, ranked(players.map(player).into()));
        let mut scoreboard = Scoreboard::default();
        scoreboard.count(&result.awards());
        scoreboard.add_scores(&result);
        let mut restored = Scoreboard::default();
        for record in scoreboard.records() {
            restored.restore(crate::base::Fields::of(&record).1).unwrap();
        }
        let feats: Vec<_> =
            of(&restored.rows()).iter().map(|(name, words)| format!("{name} {words}")).collect();
        assert_eq!(
            feats,
            [
                "Ann brought home the most treasure: 900",
                "Bob came back from the most wrecks: 6",
                "Ann destroyed the most ships: 3"
            ]
        );
    }
}
