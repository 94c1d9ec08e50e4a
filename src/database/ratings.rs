//! Ratings by Glicko-2, one for each person and game, and the standings that they make.

use std::cmp::{Ordering, Reverse};

use rusqlite::{Connection, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::sql::{Result, execute, rows};
use crate::base::{Day, GameKind, Skill};
use crate::games::records::{AccountId, Period, Ranked, Ranking};
use crate::games::{FinishedGame, Player, modes};
use crate::wire::Finish;

const FIRST_RATING: f64 = 1000.0;
/// A rating is uncertain until its deviation is below this, which takes about five duels.
const CERTAIN: f64 = 150.0;
/// No game lifts a rating further above the best opponent who was not lost to. So beating the same
/// weak opponent again and again stops paying.
const MOST_ABOVE_OPPONENT: f64 = 300.0;
const LEADERS_SHOWN: usize = 100;

fn of_bot(skill: Skill) -> Glicko2Rating {
    let rating = match skill {
        Skill::Easy => 900.0,
        Skill::Normal => 1200.0,
        Skill::Hard => 1500.0,
    };
    Glicko2Rating { rating, deviation: 50.0, ..Glicko2Rating::new() }
}

fn of_account(db: &Connection, account: AccountId, kind: GameKind) -> Result<Glicko2Rating> {
    let sql = "SELECT rating, deviation, volatility FROM ratings WHERE account = ? AND kind = ?";
    let kept = rows::<(f64, f64, f64)>(db, sql, (account, kind))?.pop();
    Ok(kept.map_or(Glicko2Rating { rating: FIRST_RATING, ..Glicko2Rating::new() }, Into::into))
}

fn after(before: Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    let rated = glicko2_rating_period(&before, results, &Glicko2Config::new());
    let not_lost = results.iter().filter(|(_, outcome)| *outcome != Outcomes::LOSS);
    let ceiling =
        not_lost.map(|(it, _)| it.rating + MOST_ABOVE_OPPONENT).fold(before.rating, f64::max);
    Glicko2Rating { rating: rated.rating.min(ceiling), ..rated }
}

/// Gives the change to each player's rating, if they were rated.
pub fn update(
    db: &Connection,
    game: &FinishedGame,
    players: &[Player],
) -> Result<Vec<Option<i32>>> {
    let info = modes::info(game.mode);
    let rating_of = |player: &Player| match (player.account, player.skill) {
        (Some(account), _) => of_account(db, account, info.kind).map(Some),
        (None, skill) => Ok(skill.map(of_bot)),
    };
    let ratings = players.iter().map(rating_of).collect::<Result<Vec<_>>>()?;
    let mut changes = vec![None; players.len()];
    for (index, player) in players.iter().enumerate().filter(|(_, it)| it.is_rated) {
        let (Some(account), Some(before)) = (player.account, ratings[index]) else { continue };
        let others =
            players.iter().zip(&ratings).filter(|(it, _)| it.placing.name != player.placing.name);
        let results = others.filter_map(|(other, rating)| {
            let outcome = match player.placing.place.cmp(&other.placing.place) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal if info.has_teams => return None,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            Some(((*rating)?, outcome))
        });
        let results: Vec<_> = results.collect();
        if results.is_empty() {
            continue;
        }
        let Glicko2Rating { rating, deviation, volatility } = after(before, &results);
        let change = (rating.round() - before.rating.round()) as i32;
        let has_won = player.placing.place == 1 && game.finish == Some(Finish::Won);
        let sql = "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, ?7, ?8, 1, ?6)
            ON CONFLICT DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5,
                games = games + 1, wins = wins + ?6, week = ?7,
                week_change = iif(week = ?7, week_change, 0) + ?8,
                week_games = iif(week = ?7, week_games, 0) + 1,
                week_wins = iif(week = ?7, week_wins, 0) + ?6";
        let week = game.day.monday();
        execute(
            db,
            sql,
            params![account, info.kind, rating, deviation, volatility, has_won, week, change],
        )?;
        changes[index] = Some(change);
    }
    Ok(changes)
}

/// All time goes by the rating, and the week by what it has gained.
pub fn standings(db: &Connection, asker: AccountId, today: Day) -> Result<Vec<Ranking>> {
    let mut rankings = Vec::new();
    for (&period, &kind) in
        Period::ALL.iter().flat_map(|it| std::iter::repeat(it).zip(GameKind::ALL))
    {
        let sql = "SELECT id, name, rating, deviation, iif(?2, week_change, 0), iif(?2, week_games, games),
                iif(?2, week_wins, wins)
            FROM ratings JOIN accounts ON id = account
            WHERE kind = ?1 AND (NOT ?2 OR week = ?3) AND name NOT IN (SELECT name FROM bans)";
        let found = rows::<(_, _, f64, f64, _, _, _)>(
            db,
            sql,
            (kind, period == Period::Week, today.monday()),
        )?;
        let ranked =
            |(account, name, rating, deviation, change, games, wins): (_, _, f64, f64, _, _, _)| {
                let rank = (deviation < CERTAIN).then_some(0);
                Ranked { rank, account, name, rating: rating.round() as i32, change, games, wins }
            };
        let mut rows: Vec<_> = found.into_iter().map(ranked).collect();
        rows.sort_by_key(|row| (row.rank.is_none(), Reverse((row.change, row.rating))));
        let rows = rows.into_iter().enumerate();
        let shown = rows.filter(|(index, row)| *index < LEADERS_SHOWN || row.account == asker);
        let rows = shown
            .map(|(index, row)| Ranked { rank: row.rank.and(Some(index + 1)), ..row })
            .collect();
        rankings.push(Ranking { kind, period, rows });
    }
    Ok(rankings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_beating(skill: Skill, times: usize) -> Glicko2Rating {
        let first = Glicko2Rating { rating: FIRST_RATING, ..Glicko2Rating::new() };
        (0..times).fold(first, |rating, _| after(rating, &[(of_bot(skill), Outcomes::WIN)]))
    }

    #[test]
    fn someone_alone_can_climb_and_beating_the_same_bot_stops_paying() {
        let reached =
            [Skill::Easy, Skill::Normal, Skill::Hard].map(|it| after_beating(it, 500).rating);
        assert_eq!(reached, [1200.0, 1500.0, 1800.0]);
        assert_eq!(after_beating(Skill::Easy, 3).rating, 1200.0);
    }

    #[test]
    fn a_rating_is_uncertain_after_one_duel_and_certain_after_ten() {
        assert!(after_beating(Skill::Normal, 1).deviation > CERTAIN);
        assert!(after_beating(Skill::Normal, 10).deviation < CERTAIN);
    }
}
