//! The standings of the captains, or of the teams.

use super::badges::Badge;
use super::scene::DrawContext;
use crate::base::{counted, joined, ordinal};
use crate::term::{Frame, Rect, Spot, Tone};
use crate::wars::model::Rank;
use crate::wars::{BoardRow, Model, RoundStage, Team, TeamStanding};

/// From this width a row has the kills and deaths too.
const WIDE: i32 = 30;
/// From this width it also has a bar that shows how near the goal is.
const VERY_WIDE: i32 = 50;
const NAME_COLUMNS: i32 = 16;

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
    let tone = if *away {
        Tone::Faint
    } else if *name == model.subject {
        // The accent is blue, which is a team's colour.
        if !model.has_teams() { Tone::Accent } else { Tone::Strong }
    } else {
        Tone::Text
    };
    context.badge(name).write(frame, &mut line);
    let digits = if width >= WIDE { 5 } else { 1 };
    if *away {
        frame.write_right(&mut line, &format!(" {:>digits$}", "away"), tone);
    } else if !model.has_teams() {
        frame.write_right(&mut line, &format!(" {treasure:>digits$}"), tone);
    }
    if width >= WIDE && row.is_some() {
        let deaths = model.captains.get(name).map(|captain| captain.deaths);
        let record = match deaths {
            Some(deaths) => format!(" {kills:>2} k {deaths:>2} d"),
            None => format!(" {}", counted(*kills as usize, "kill")),
        };
        frame.write_right(&mut line, &record, Tone::Faint);
    }
    if width >= VERY_WIDE && !model.has_teams() {
        let room = line.cut_right(line.width - NAME_COLUMNS);
        draw_progress(frame, room, *treasure, ('■', Tone::Accent), model);
    }
    let has_turn = model.turn.as_ref().is_some_and(|(due, _)| due == name);
    let turn = if has_turn { "►" } else { "" };
    frame.text(line, &format!("{turn}{}", context.title_of(name)), tone);
}

/// A bar that is full at the goal. Where the clock decides, or nothing does, the best fills it.
fn draw_progress(frame: &mut Frame, mut line: Rect, score: u32, bar: (char, Tone), model: &Model) {
    let is_timed =
        matches!(model.stage, RoundStage::Playing(Some(_)) | RoundStage::Paused(Some(_)));
    let has_goal = model.goal > 0 && !is_timed && model.winner.is_none();
    let full = if has_goal { model.goal } else { best(model).max(1) };
    let filled = u64::from(score.min(full)) * line.width as u64 / u64::from(full);
    frame.fill_with(line.cut_left(filled as i32), bar.0, bar.1);
    frame.fill_with(line, '·', Tone::Faint);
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
        draw_progress(frame, line, score, ('█', Badge::of_team(team).paint()), model);
        for standing in members(team, model).filter(|_| has_room) {
            let whole = area.cut_top(1);
            draw_captain(frame, whole.part(1, 0, whole.width, 1), whole, standing, context);
        }
    }
}
