//! Ratings by Glicko-2, one for each person and game, and the standings that they make.

use std::cmp::{Ordering, Reverse};

use rusqlite::{Connection, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::sql::{Result, execute, rows, value};
use crate::base::{Day, GameKind, Name, Skill};
use crate::games::records::{AccountId, Period, Ranked, Ranking};
use crate::games::{FinishedGame, Player, modes};
use crate::wire::Finish;

const FIRST: Glicko2Rating = Glicko2Rating { rating: 1000.0, deviation: 200.0, volatility: 0.06 };
/// No game lifts a rating further above the best opponent who was not lost to. So beating the same
/// weak opponent again and again stops paying.
const MOST_ABOVE_OPPONENT: f64 = 300.0;
const LEADERS_SHOWN: usize = 100;

/// Seven even duels bring the deviation down so far. Lopsided ones hardly do, so ten games of any
/// kind are enough.
fn is_certain(deviation: f64, games: u32) -> bool {
    deviation < 120.0 || games >= 10
}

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
    Ok(kept.map_or(FIRST, Into::into))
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
                Ordering::Less | Ordering::Equal if !other.is_rated => return None,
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
    for &kind in GameKind::ALL {
        for &period in Period::ALL {
            rankings.push(Ranking { kind, period, rows: ranked(db, kind, period, asker, today)? });
        }
    }
    Ok(rankings)
}

fn ranked(
    db: &Connection,
    kind: GameKind,
    period: Period,
    asker: AccountId,
    today: Day,
) -> Result<Vec<Ranked>> {
    let figures = match period {
        Period::Week => "week_change, week_games, week_wins FROM ratings WHERE week = ?2",
        Period::AllTime => "0, games, wins FROM ratings WHERE ?2 NOT NULL",
    };
    let sql = format!(
        "SELECT account, rating, deviation, games, {figures} AND kind = ?1
            AND account NOT IN (SELECT id FROM bans CROSS JOIN accounts USING (name))"
    );
    // Reading ten thousand names would take longer than all the rest.
    let unnamed = Name::default();
    let unranked =
        |(account, rating, deviation, all_games, change, games, wins): (_, f64, _, _, _, _, _)| {
            let rank = is_certain(deviation, all_games).then_some(0);
            Ranked {
                rank,
                account,
                name: unnamed.clone(),
                rating: rating.round() as i32,
                change,
                games,
                wins,
            }
        };
    let mut all: Vec<_> =
        rows(db, &sql, (kind, today.monday()))?.into_iter().map(unranked).collect();
    all.sort_by_key(|row| Reverse((row.rank.is_some(), row.change, row.rating)));
    let shown = (1..).zip(all).filter(|(rank, row)| *rank <= LEADERS_SHOWN || row.account == asker);
    let named = shown.map(|(rank, row)| {
        let name =
            value(db, "SELECT name FROM accounts WHERE id = ?", [row.account])?.unwrap_or_default();
        Ok(Ranked { rank: row.rank.and(Some(rank)), name, ..row })
    });
    named.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_beating(skill: Skill, times: usize) -> Glicko2Rating {
        (0..times).fold(FIRST, |rating, _| after(rating, &[(of_bot(skill), Outcomes::WIN)]))
    }

    #[test]
    fn someone_alone_can_climb_and_beating_the_same_bot_stops_paying() {
        let reached =
            [Skill::Easy, Skill::Normal, Skill::Hard].map(|it| after_beating(it, 500).rating);
        assert_eq!(reached, [1200.0, 1500.0, 1800.0]);
        assert_eq!(after_beating(Skill::Easy, 10).rating, 1200.0);
    }

    #[test]
    fn a_rating_is_certain_after_seven_even_duels_and_not_after_three() {
        let draw = |it: Glicko2Rating, _| {
            after(it, &[(Glicko2Rating { deviation: 50.0, ..FIRST }, Outcomes::DRAW)])
        };
        assert_eq!(
            [3, 7].map(|games| is_certain((0..games).fold(FIRST, draw).deviation, games)),
            [false, true]
        );
    }
}
