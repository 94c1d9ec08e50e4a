//! The standings of the captains, or of the teams.

use super::badges::Badge;
use super::scene::DrawContext;
use crate::base::{counted, joined, ordinal};
use crate::term::{Frame, Rect, Spot, Tone};
use crate::term::{columns, scoreboard};
use crate::wars::model::Rank;
use crate::wars::{BoardRow, Model, RoundStage, Team, TeamStanding};

/// From this width a row has a bar that shows how near the goal is.
const WIDE: i32 = 26;
/// From this width it has the kills and deaths too.
const VERY_WIDE: i32 = 40;
const NAME_COLUMNS: i32 = 8;

/// "2nd of 30". A member of a team has none, and neither has someone alone.
pub fn rank_in_words(model: &Model) -> Option<String> {
    let Rank { rank, of } = model.rank().filter(|rank| rank.of > 1 && !model.has_teams())?;
    Some(format!("{} of {of}", ordinal(rank as usize)))
}

/// The rows that all of the standings would take.
pub fn height(model: &Model) -> i32 {
    (model.teams.len() + model.board.len()) as i32
}

/// The highest score of any team, or without teams of any captain.
pub fn best(model: &Model) -> u32 {
    let of_a_team = model.teams.iter().map(|standing| standing.score).max();
    of_a_team.or(model.board.first().map(|standing| standing.treasure)).unwrap_or(0)
}

/// A click on a captain's row gives its place on the board.
pub fn draw(frame: &mut Frame, area: Rect, context: DrawContext) {
    if !context.model.has_teams() {
        draw_captains(frame, area, context);
    } else {
        draw_teams(frame, area, context);
    }
}

/// Lists as many leaders as fit. If the followed ship is further down, it takes the last row.
fn draw_captains(frame: &mut Frame, area: Rect, context: DrawContext) {
    let model = context.model;

    let fitting = area.height as usize;
    let mut rows: Vec<_> =
        model.board.iter().take(fitting).map(|it| (model.rank_of(it), it)).collect();
    let (name, treasure) = (model.subject.clone(), model.vitals.treasure);
    let off_the_board = BoardRow { name, treasure, kills: 0, away: false };
    if let Some(Rank { rank, .. }) = model.rank()
        && rows.iter().all(|(_, standing)| standing.name != model.subject)
    {
        let own = model.board.iter().find(|standing| standing.name == model.subject);
        if let Some(own) = own.or(model.has_gauges.then_some(&off_the_board)) {
            rows.truncate(fitting.saturating_sub(1));
            rows.push((rank, own));
        }
    }
    let digits = rows.iter().map(|(rank, _)| rank.to_string().len()).max().unwrap_or(1);
    for (whole, (rank, standing)) in area.rows().zip(rows) {
        let mut line = whole;
        frame.write(&mut line, &format!("{rank:>digits$} "), Tone::Faint);
        draw_captain(frame, line, whole, standing, context);
    }
}

/// Draws in `line`, which is the rest of the `whole` row.
fn draw_captain(
    frame: &mut Frame,
    mut line: Rect,
    whole: Rect,
    standing: &BoardRow,
    context: DrawContext,
) {
    let (model, width) = (context.model, whole.width);
    let BoardRow { name, treasure, kills, away } = standing;
    let row = model.board.iter().position(|other| other.name == *name);
    if let Some(row) = row {
        frame.spot(whole, Spot::Row(row));
    }
    let paint = context.badge(name).paint();
    let tone = match (*away, *name == model.subject) {
        (true, _) => Tone::Faint,
        (false, true) => Tone::Strong,
        (false, false) => Tone::Text,
    };
    context.badge(name).write(frame, &mut line);
    let digits = if width >= WIDE { 5 } else { 1 };
    if *away {
        frame.write_right(&mut line, &format!(" {:>digits$}", "away"), tone);
    } else if !model.has_teams() {
        frame.write_right(&mut line, &format!(" {treasure:>digits$}"), tone);
    }
    if (width >= VERY_WIDE || (model.winner.is_some() && width > WIDE)) && row.is_some() {
        let deaths = model.captains.get(name).map(|captain| captain.deaths);
        let record = match deaths {
            Some(deaths) => format!(
                " {:>8} {:>9}",
                counted(*kills as usize, "kill"),
                counted(deaths as usize, "death")
            ),
            None => format!(" {}", counted(*kills as usize, "kill")),
        };
        frame.write_right(&mut line, &record, Tone::Faint);
    }
    if width >= WIDE && !model.has_teams() {
        let longest = model.board.iter().map(|row| columns(row.name.as_str()) + 3).max();
        let room = line.cut_right(line.width - longest.unwrap_or(0).max(NAME_COLUMNS));
        frame.meter(room, progress(*treasure, model), paint);
    }
    let has_turn = model.turn.as_ref().is_some_and(|(due, _)| due == name);
    let turn = if has_turn { "►" } else { "" };
    frame.text(line, &format!("{turn}{}", context.title_of(name)), tone);
}

/// It is 1 at the goal. Where the clock decides, or nothing does, the best score is.
fn progress(score: u32, model: &Model) -> f64 {
    let is_timed =
        matches!(model.stage, RoundStage::Playing(Some(_)) | RoundStage::Paused(Some(_)));
    let has_goal = model.goal > 0 && !is_timed && model.winner.is_none();
    f64::from(score) / f64::from(if has_goal { model.goal } else { best(model).max(1) })
}

/// The teams, or else the captains, for a room to read.
pub fn large_rows(context: DrawContext) -> Vec<scoreboard::Row> {
    let model = context.model;
    let row = |name: &str, score, badge: Badge| scoreboard::Row {
        name: name.into(),
        score,
        paint: badge.paint(),
    };
    let teams =
        model.teams.iter().map(|it| row(it.team.title(), it.score, Badge::of_team(it.team)));
    let captains =
        model.board.iter().map(|it| row(it.name.as_str(), it.treasure, context.badge(&it.name)));
    let mut rows: Vec<_> = if model.has_teams() { teams.collect() } else { captains.collect() };
    rows.sort_by_key(|row| std::cmp::Reverse(row.score));
    rows
}

fn members(team: Team, model: &Model) -> impl Iterator<Item = &BoardRow> {
    model.board.iter().filter(move |standing| model.team_of(&standing.name) == Some(team))
}

/// The names in a team, the people before the bots.
pub fn roster(team: Team, model: &Model) -> String {
    let captains = model.captains.iter().filter(|(_, captain)| captain.team == Some(team));
    let mut names: Vec<_> = captains.map(|(name, _)| name).collect();
    names.sort_by_key(|name| name.is_bot());
    joined(names, ", ")
}

/// The best team first. Its captains follow each team if all of them fit.
fn draw_teams(frame: &mut Frame, mut area: Rect, context: DrawContext) {
    let model = context.model;
    let has_room = height(model) <= area.height;
    let mut teams = model.teams.clone();
    teams.sort_by_key(|standing| std::cmp::Reverse(standing.score));
    for TeamStanding { team, score, .. } in teams {
        let mut line = area.cut_top(1);
        frame.write(&mut line, &format!(" {:7}", team.title()), Badge::of_team(team).hull());
        frame.write_right(&mut line, &format!(" {score:>4}"), Tone::Strong);
        line.cut_left(1);
        frame.meter(line, progress(score, model), Badge::of_team(team).paint());
        for standing in members(team, model).filter(|_| has_room) {
            let whole = area.cut_top(1);
            draw_captain(frame, whole.part(1, 0, whole.width, 1), whole, standing, context);
        }
    }
}
