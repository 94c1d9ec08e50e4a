//! The top row: the round, the score, whose turn it is, the time left, and the host's address.

use super::badges::Badge;
use super::modes;
use super::scene::{Scene, is_spectator, is_split};
use super::scores::rank_in_words;
use crate::base::{Time, counted, joined, minutes_and_seconds};
use crate::term::headings::bar;
use crate::term::{Frame, Rect, Tone, columns};
use crate::ui::invitation;
use crate::wars::{Model, RoundStage, Team, TeamStanding, tuning};

/// With no more than this left of a round, its clock is urgent.
pub const LAST_SECONDS: u64 = 30;
/// With less of the row for each team, they go by their marks.
const ROOM_FOR_A_TEAM: i32 = 24;

/// The seconds left of a timed round.
pub fn seconds_left(model: &Model, now: Time) -> Option<u64> {
    match model.stage {
        RoundStage::Playing(end) => end.map(|end| end.seconds_from(now)),
        RoundStage::Paused(left) => left.map(|left| (now + left).seconds_from(now)),
        _ => None,
    }
}

pub fn round_in_words(model: &Model) -> String {
    match (&model.room.series.party, model.rounds) {
        (Some(party), _) => format!("Game {} of {}", party.step, party.steps),
        (None, 0) => format!("Round {}", model.round),
        (None, last) => format!("Round {} of {last}", model.round),
    }
}

pub fn treasure(model: &Model) -> String {
    match model.goal {
        0 => format!("$ {}", model.vitals.treasure),
        goal => format!("$ {} of {goal}", model.vitals.treasure),
    }
}

/// Where the row is short, the parts are given room in the order in which they are drawn here.
pub fn draw(frame: &mut Frame, mut title: Rect, model: &Model, scene: &Scene) {
    title = bar(frame, title, "StahrWars");
    draw_turn(frame, &mut title, model, scene);
    if let Some(seconds) = seconds_left(model, scene.now) {
        let tone = if seconds <= LAST_SECONDS { Tone::Urgent } else { Tone::BarKey };
        frame.write_right(&mut title, &format!(" {} left ", minutes_and_seconds(seconds)), tone);
    }
    let has_own_score = !is_split(scene) && !is_spectator(scene) && !model.has_teams();
    if has_own_score {
        frame.write(&mut title, &format!(" {} ", treasure(model)), Tone::BarKey);
    }
    let own_team = model.team_of(&model.room.me).filter(|_| !is_split(scene));
    draw_teams(frame, &mut title, own_team, model);
    let address = scene.hosting.addresses.first().filter(|_| !is_spectator(scene));
    let commands = invitation::commands(scene.hosting, &model.room);
    let command = address.and(commands.first().cloned());
    // While captains are awaited, how to join matters more than the goal and the round.
    let least =
        if matches!(model.stage, RoundStage::Waiting { .. }) { command.as_ref() } else { address };
    let kept = least.map_or(0, |words| columns(words) + 2);
    let goal = (!has_own_score && model.goal > 0).then(|| format!("first to {}", model.goal));
    let rank = rank_in_words(model).filter(|_| has_own_score);
    for words in [goal, rank, Some(round_in_words(model))].into_iter().flatten() {
        if columns(&words) + 2 + kept <= title.width {
            frame.write(&mut title, &format!(" {words} "), Tone::Bar);
        }
    }
    if let Some((address, command)) = address.zip(command) {
        let ways = [joined(&commands, "  or  "), command, address.clone()];
        if let Some(way) = ways.iter().find(|way| columns(way) + 2 <= title.width) {
            frame.write_right(&mut title, &format!(" {way} "), Tone::BarKey);
        }
    }
}

/// Each team's score, with the marks that the mode gives it, and an arrow at one's own.
fn draw_teams(frame: &mut Frame, title: &mut Rect, own_team: Option<Team>, model: &Model) {
    let has_room = title.width >= ROOM_FOR_A_TEAM * model.teams.len() as i32;
    for &TeamStanding { team, score, .. } in &model.teams {
        let badge = Badge::of_team(team);
        let own = if own_team == Some(team) { '►' } else { ' ' };
        let name = if has_room { team.title().into() } else { badge.mark.to_string() };
        let held = modes::of(model).team_marks(team, model);
        let words = format!("{own}{name} {score} {held}");
        frame.write(title, &format!("{} ", words.trim_end()), badge.hull());
    }
}

fn draw_turn(frame: &mut Frame, title: &mut Rect, model: &Model, scene: &Scene) {
    let Some((name, left)) = &model.turn else { return };
    let clock = match model.room.clock {
        Some(end) => format!("{} s ", end.seconds_from(scene.now)),
        None => String::new(),
    };
    if *name == model.room.me && !is_spectator(scene) {
        let pips = "●".repeat((*left).min(tuning::ACTIONS).into());
        let status = format!(" {name}: {} {pips:4} {clock}", counted((*left).into(), "action"));
        frame.write_right(title, &status, Tone::Urgent);
    } else {
        frame.write_right(title, &format!(" {name}'s turn {clock}"), Tone::Bar);
    }
}
