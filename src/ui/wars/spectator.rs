//! A spectator's screen, which is meant for a whole room: one ship close up, the whole universe,
//! the standings, the time left, and how to join.

use std::collections::VecDeque;

use super::badges::Badge;
use super::keys::CAMERA;
use super::map::Map;
use super::projection::{Offset, Projection};
use super::scene::{DrawContext, Scene};
use super::state::ScreenState;
use super::title::{LAST_SECONDS, seconds_left, treasure};
use super::viewport::Viewport;
use super::{gauges, scores, stage, ticker};
use crate::base::{Name, PersonId, joined, minutes_and_seconds};
use crate::term::{Frame, Key, Rect, Tone, columns, lettering, wrap};
use crate::ui::playback::{LAST_DEATH, NEXT_DEATH, NEXT_ROUND, ROUND_BACK};
use crate::ui::{invitation, messages};
use crate::wars::Model;

/// Nobody steers by this view, so it takes large cells as soon as a phasor's range fits.
const LEAST_REACH: Offset = (9, 6);
/// From this size the map and the standings are twice as wide.
const TALL: i32 = 46;
const WIDE: i32 = 160;
/// From this height there is room for more news, and for words in large letters.
const ROOMY: i32 = 30;

pub fn draw(screen: &ScreenState, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let context = screen.context(PersonId::FIRST, scene);
    let model = context.model;
    let is_large = area.height >= TALL && area.width >= WIDE;
    let is_roomy = area.height >= ROOMY;
    draw_invitation(frame, &mut area, model, scene);
    let mut panel = area.cut_right(if is_large { 64 } else { 32 });
    area.cut_right(1);

    if is_roomy {
        draw_large_status(frame, panel.cut_top(if is_large { 7 } else { 4 }), context);
    }
    if let Some(log) = model.room.logs.get(&model.subject) {
        let rows = scores::height(model).min(panel.height / 3);
        scores::draw(frame, panel.cut_bottom(rows), context);
        draw_log(frame, panel, &model.subject, log);
    } else {
        // The map gives up as much as half of its height to the standings.
        let square = panel.width / 2;
        let map_rows = (panel.height - scores::height(model)).clamp(square / 2 + 1, square);
        Map::round(screen.camera.map_centre(model), panel.cut_top(map_rows))
            .draw_with_names(frame, context);
        scores::draw(frame, panel, context);
    }

    ticker::draw(frame, &mut area, if is_roomy { 2 } else { 1 }, &model.room, scene.now);
    if model.board.is_empty() && model.ship().is_none() {
        frame.centre(area.cut_top(1), "Nobody is flying yet", Tone::Strong);
    } else {
        draw_subject(frame, &mut area, screen.camera.is_automatic(model), context);
    }
    let moments = &screen.moments[PersonId::FIRST];
    let standing = stage::headline(context, true);
    Viewport {
        projection: Projection::new(area, screen.camera.centre(model), LEAST_REACH),
        context,
        pilot: None,
        route: &[],
        headline: standing.as_ref().or(moments.headline(scene.now)),
        gain: moments.gain(scene.now),
        caption_room: Rect::default(),
    }
    .draw(frame);
    stage::draw_notices(frame, area, PersonId::FIRST, scene);
}

/// What a program has sent and been refused, the newest at the bottom.
fn draw_log(frame: &mut Frame, area: Rect, name: &Name, log: &VecDeque<String>) {
    let inside = frame.panel(area, &format!("{name}'s requests"), Tone::Faint, Tone::Strong);
    let lines = log.iter().enumerate().map(|(index, line)| match line.split_once(':') {
        Some(("note", note)) => (note.to_owned(), Tone::Accent),
        Some(("err", _)) => (line.clone(), Tone::Alarm),
        _ => (format!("> {line}"), if index + 1 == log.len() { Tone::Strong } else { Tone::Text }),
    });
    messages::draw_lines(frame, inside, lines);
}

/// For the back of the room: the time left, or else who is ahead.
fn draw_large_status(frame: &mut Frame, area: Rect, context: DrawContext) {
    let model = context.model;
    let best = scores::best(model);
    let mut teams_ahead = model.teams.iter().filter(|standing| standing.score == best);
    let (words, tone) = if let Some(seconds) = seconds_left(model, context.now) {
        let tone = if seconds <= LAST_SECONDS { Tone::Beam } else { Tone::Halo };
        (minutes_and_seconds(seconds), tone)
    } else if let (Some(first), None) = (teams_ahead.next(), teams_ahead.next()) {
        (format!("{} {best}", first.team.title()), Badge::of_team(first.team).paint())
    } else if model.has_teams() && best > 0 {
        (format!("Tied {best}"), Tone::Halo)
    } else if let Some(leader) = &model.leader {
        (leader.to_string(), context.badge(leader).paint())
    } else {
        (format!("Round {}", model.round), Tone::Halo)
    };
    frame.fill(area, Tone::Space);
    lettering::draw(frame, area, &words, tone);
}

/// Takes rows from the bottom of `area` to say how to join. The keys of a replay fill the bottom
/// row, so there it offers those that the row has no room for.
fn draw_invitation(frame: &mut Frame, area: &mut Rect, model: &Model, scene: &Scene) {
    if scene.hosting.is_replay {
        let mut buttons = match model.room.logs.is_empty() {
            true => vec![(ROUND_BACK, "Round back"), (NEXT_ROUND, "Next round")],
            false => vec![(NEXT_DEATH, "Next death"), (LAST_DEATH, "Death before")],
        };
        if model.hears_field {
            buttons.extend([(Key::Tab, "Next ship"), (CAMERA, "Camera")]);
        }
        frame.buttons(area.cut_bottom(1), &buttons);
    }
    let commands = invitation::commands(scene.hosting, &model.room);
    if commands.is_empty() {
        return;
    }
    let mut words = format!("Join: {}", joined(commands, "  or  "));
    let mut fingerprint = invitation::fingerprint(scene.hosting, &model.room);
    if let Some(short) = fingerprint.take_if(|it| columns(&words) + columns(it) + 8 <= area.width) {
        words += &format!("   Key {short}");
    }
    if let Some(fingerprint) = fingerprint {
        frame.centre(area.cut_bottom(1), &format!("SSH key {fingerprint}"), Tone::Faint);
    }
    for words in wrap(&words, area.width).iter().rev() {
        let line = area.cut_bottom(1);
        frame.fill(line, Tone::Selected);
        frame.centre(line, words, Tone::Selected);
    }
}

/// Names the followed ship above the view, and gives its gauges below.
fn draw_subject(frame: &mut Frame, area: &mut Rect, is_automatic: bool, context: DrawContext) {
    let model = context.model;
    let mut line = area.cut_top(1);
    let hull = context.badge(&model.subject).hull();
    frame.fill(line, hull);
    let camera = if is_automatic { " Camera" } else { "" };
    frame.write(&mut line, &format!("{camera} following {} ", model.subject), hull);
    let whereabouts = format!("At {} {}", model.eye.sector(), model.eye.cell());
    let score = (model.has_gauges && !model.has_teams()).then(|| treasure(model));
    for words in [whereabouts].into_iter().chain(score) {
        if columns(&words) + 2 <= line.width {
            frame.write_right(&mut line, &format!(" {words} "), hull);
        }
    }
    if model.has_gauges {
        let rows = if area.width >= 90 { 1 } else { 2 };
        gauges::draw(frame, area.cut_bottom(rows), model.vitals, None);
    }
}
