//! A spectator's screen, which is meant for a whole room: one ship close up, the whole universe,
//! the standings, the time left, and how to join.

use crate::term::scoreboard;
use std::collections::VecDeque;

use super::keys::CAMERA;
use super::map::Map;
use super::projection::{Offset, Projection, scale_for};
use super::scene::{DrawContext, Scene};
use super::state::ScreenState;
use super::title::{LAST_SECONDS, seconds_left, treasure};
use super::viewport::Viewport;
use super::{gauges, scores, stage, ticker};
use crate::base::{Name, PersonId, minutes_and_seconds};
use crate::term::{Frame, Key, Rect, Tone, columns, lettering};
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
    let panel = area.cut_right(if is_large {
        60
    } else if is_roomy {
        42
    } else {
        32
    });
    frame.fill(panel, Tone::Panel);
    let mut panel = panel.inset(1, 0);
    let scale = scale_for(area.inset(0, 2), LEAST_REACH, scene.theme);
    if let Some(seconds) = seconds_left(model, context.now).filter(|_| is_roomy) {
        let tone = if seconds <= LAST_SECONDS { Tone::Accent } else { Tone::Strong };
        lettering::draw(
            frame,
            panel.cut_top(if is_large { 7 } else { 4 }),
            &minutes_and_seconds(seconds),
            tone,
        );
    }
    if let Some(log) = model.room.logs.get(&model.subject) {
        let rows = scores::height(model).min(panel.height / 3);
        scores::draw(frame, panel.cut_bottom(rows), context);
        draw_log(frame, panel, &model.subject, log);
    } else {
        draw_standings(frame, &mut panel, context);
        let map_rows = panel.height.min(panel.width / 2);
        Map::round(screen.camera.map_centre(model), panel.centred(panel.width, (map_rows - 1) | 1))
            .draw_with_names(frame, context);
    }

    ticker::draw(frame, &mut area, if is_roomy { 2 } else { 1 }, &model.room, scene.now);
    if model.board.is_empty() && model.ship().is_none() {
        frame.centre(area.cut_top(1), "Nobody is flying yet", Tone::Strong);
    } else {
        draw_subject(frame, &mut area, screen.camera.is_automatic(model), context);
    }
    let moments = &screen.moments[PersonId::FIRST];
    let standing = stage::headline(context, true);
    let (east, south) = screen.camera.lag(context);
    Viewport {
        projection: Projection::new(area, screen.camera.centre(model), scale)
            .lagging((-east, -south)),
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
    let inside = frame.panel(area, &format!("{name}'s requests"));
    let lines = log.iter().enumerate().map(|(index, line)| match line.split_once(':') {
        Some(("note", note)) => (note.to_owned(), Tone::Accent),
        Some(("err", _)) => (line.clone(), Tone::Alarm),
        _ => (format!("> {line}"), if index + 1 == log.len() { Tone::Strong } else { Tone::Text }),
    });
    messages::draw_lines(frame, inside, lines);
}

/// Takes rows from the top of `area`, and leaves some for the map. Where there is room, the leaders
/// are in large letters, and anyone else is listed under them.
fn draw_standings(frame: &mut Frame, area: &mut Rect, context: DrawContext) {
    const LEADERS: usize = 4;
    const MAP_ROWS: i32 = 9;
    let mut room = area.part(0, 0, area.width, area.height - MAP_ROWS);
    let mut rows = scores::large_rows(context);
    let is_whole = scoreboard::fits(frame, room, &rows);
    rows.truncate(if is_whole { rows.len() } else { LEADERS });
    if scoreboard::fits(frame, room, &rows) {
        scoreboard::draw(frame, &mut room, &rows);
    }
    if !is_whole || context.model.has_teams() {
        scores::draw(frame, room.cut_top(scores::height(context.model)), context);
    }
    area.cut_top(room.y - area.y);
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
    let invitation = invitation::Invitation::new(*area, scene.hosting, &model.room, scene.theme);
    invitation.draw(frame, area.cut_bottom(invitation.rows()));
}

/// Names the followed ship above the view, and gives its gauges below.
fn draw_subject(frame: &mut Frame, area: &mut Rect, is_automatic: bool, context: DrawContext) {
    let model = context.model;
    let mut line = area.cut_top(1);
    frame.fill(line, Tone::Panel);
    let camera = if is_automatic { " Camera" } else { "" };
    frame.write(
        &mut line,
        &format!("{camera} following {} ", model.subject),
        context.badge(&model.subject).paint(),
    );
    let whereabouts = format!("At {} {}", model.eye.sector(), model.eye.cell());
    let score = (model.has_gauges && !model.has_teams()).then(|| treasure(model));
    for words in [whereabouts].into_iter().chain(score) {
        if columns(&words) + 2 <= line.width {
            frame.write_right(&mut line, &format!(" {words} "), Tone::Faint);
        }
    }
    if model.has_gauges {
        let rows = if area.width >= 90 { 1 } else { 2 };
        gauges::draw(frame, area.cut_bottom(rows), model.vitals, None);
    }
}
