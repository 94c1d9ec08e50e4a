//! A spectator's screen, which is meant for a whole room: one ship close up, the whole universe,
//! the standings, the time left, and how to join.

use super::keys::CAMERA;
use super::lens::{Lens, Offset};
use super::map::Map;
use super::title::{minutes_and_seconds, seconds_left, treasure};
use super::vantage::Vantage;
use super::viewport::Viewport;
use super::{Scene, WarsScreen, gauges, scores, stage, ticker};
use crate::base::person::PersonId;
use crate::base::text::joined;
use crate::ui::frame::{Frame, columns, wrap};
use crate::ui::geometry::Rect;
use crate::ui::input::Key;
use crate::ui::theme::Tone;
use crate::ui::{invitation, lettering};
use crate::wars::model::Model;

/// Nobody steers by this view, so it takes large cells as soon as a phasor's range fits.
const LEAST_REACH: Offset = (9, 6);
/// From this height the map has two rows for each sector, if the width allows that too.
const TALL: i32 = 46;
const WIDE: i32 = 160;
/// From this height there is room for more news, and for the time in large letters.
const ROOMY: i32 = 30;
const CLOCK_ROWS: i32 = 3;

pub fn draw(screen: &WarsScreen, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let vantage = screen.vantage(PersonId::FIRST, scene);
    let model = vantage.model;
    let map_rows = if area.height >= TALL && area.width >= WIDE { 32 } else { 16 };
    let is_roomy = area.height >= ROOMY;
    draw_invitation(frame, &mut area, model, scene);
    let mut panel = area.cut_right(2 * map_rows);
    area.cut_right(1);

    Map::fixed(panel.cut_top(map_rows)).draw_with_names(frame, vantage);
    if is_roomy {
        panel.cut_top(1);
        if let Some(seconds) = seconds_left(model, scene.now) {
            let clock = panel.cut_bottom(CLOCK_ROWS + 2 * (map_rows / 32));
            lettering::draw(frame, clock, &minutes_and_seconds(seconds), Tone::Strong);
        }
    }
    scores::draw(frame, panel, vantage);

    ticker::draw(frame, &mut area, if is_roomy { 2 } else { 1 }, &model.room, scene.now);
    if !model.room.users.contains_key(&model.subject) && model.ship().is_none() {
        frame.centre(area.cut_top(1), "Nobody is flying yet", Tone::Strong);
    } else {
        draw_subject(frame, &mut area, screen.camera.is_automatic(model), vantage);
    }
    let moments = &screen.moments[PersonId::FIRST];
    let standing = stage::headline(vantage, true);
    Viewport {
        lens: Lens::new(area, screen.camera.centre(model), LEAST_REACH),
        vantage,
        pilot: None,
        route: &[],
        headline: standing.as_ref().or(moments.headline(scene.now)),
        gain: moments.gain(scene.now),
        caption_room: Rect::default(),
    }
    .draw(frame);
    stage::draw_line_up(frame, area, PersonId::FIRST, model);
}

/// Takes rows from the bottom of `area` to say how to join. The keys of a replay fill the bottom
/// row, so there it names the keys of the camera instead.
fn draw_invitation(frame: &mut Frame, area: &mut Rect, model: &Model, scene: &Scene) {
    if scene.venue.is_replay && model.hears_field {
        frame.buttons(area.cut_bottom(1), &[(Key::Tab, "Next ship"), (CAMERA, "Camera")]);
    }
    let commands = invitation::commands(scene.venue, &model.room);
    if commands.is_empty() {
        return;
    }
    let mut words = format!("Join: {}", joined(commands, "  or  "));
    let mut fingerprint = invitation::fingerprint(scene.venue, &model.room);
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
fn draw_subject(frame: &mut Frame, area: &mut Rect, is_automatic: bool, vantage: Vantage) {
    let model = vantage.model;
    let mut line = area.cut_top(1);
    let hull = vantage.badge(&model.subject).hull();
    frame.fill(line, hull);
    let camera = if is_automatic { " Camera" } else { "" };
    frame.write(&mut line, &format!("{camera} following {} ", model.subject), hull);
    let whereabouts = format!("At {} {}", model.eye.sector(), model.eye.cell());
    for words in
        [Some(whereabouts), model.teams.is_empty().then(|| treasure(model))].into_iter().flatten()
    {
        if columns(&words) + 2 <= line.width {
            frame.write_right(&mut line, &format!(" {words} "), hull);
        }
    }
    gauges::draw(frame, area.cut_bottom(if area.width >= 90 { 1 } else { 2 }), model.vitals, None);
}
