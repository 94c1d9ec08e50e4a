//! Where everything goes: one captain with all the instruments, or two side by side.

use super::caption::Caption;
use super::inspection::Purpose;
use super::map::Map;
use super::projection::{Offset, Projection, scale_for};
use super::scene::{Scene, is_spectator, is_split};
use super::state::ScreenState;
use super::viewport::{COARSE_FRAME, SMOOTH_FRAME, Viewport};
use super::{
    bearings, gauges, inspection, modes, results, scores, spectator, stage, ticker, title,
};
use crate::base::PersonId;
use crate::term::{Frame, Key, Rect, Spot, Tone, columns};
use crate::ui::controls::Side;
use crate::ui::messages;
use crate::wars::tuning::TORPEDO_RANGE;
use std::time::Duration;

/// Cells are drawn as large as still shows a torpedo's range on each side of the ship.
const LONE_REACH: Offset = (TORPEDO_RANGE as i32, TORPEDO_RANGE as i32);
const SPLIT_REACH: Offset = (9, 8);
/// From this size the panel is wider and holds the messages, and cells are large.
const TALL: i32 = 32;
const BROAD: i32 = 100;
/// The panel keeps so many rows for the messages.
const MESSAGE_ROWS: i32 = 4;
/// From this width a split screen has the map and the scores between its halves.
const WIDE: i32 = 120;
/// A caption is this many cells below the ship, if the view reaches so far.
const CAPTION_DISTANCE: i32 = 10;
const LESSON_ROWS: i32 = 3;

/// The time between two frames of what moves.
pub fn frame_gap(scene: &Scene) -> Duration {
    if scene.area.height > TALL && scene.theme.has_pixels() { SMOOTH_FRAME } else { COARSE_FRAME }
}

pub fn draw(screen: &ScreenState, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let context = screen.context(screen.shown, scene);
    title::draw(frame, area.cut_top(1), context.model, scene);
    if is_spectator(scene) {
        spectator::draw(screen, frame, area, scene);
    } else if is_split(scene) {
        draw_split(screen, frame, area, scene);
    } else {
        draw_single(screen, frame, area, scene);
    }
    if let Some(sector) = screen.inspected {
        inspection::draw(frame, screen.shown, context, sector);
    } else if let Some(winner) = &context.model.winner {
        results::draw(frame, winner, screen.moments[screen.shown].confetti, context, scene);
    }
}

fn draw_single(screen: &ScreenState, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let room = &scene.people[screen.shown].room;
    let lesson = screen.tutorial.lesson(scene);
    let is_roomy = area.height >= TALL && area.width >= BROAD;
    let panel_columns = if is_roomy { (area.width / 5).clamp(30, 40) } else { 22 };
    // Words take rows from the view, and must not change its scale as they come and go.
    let scale = scale_for(
        area.part(0, 0, area.width - panel_columns, area.height),
        LONE_REACH,
        scene.theme,
    );
    if let Some(lesson) = &lesson {
        messages::draw_lesson(frame, area.cut_bottom(LESSON_ROWS), lesson);
    }
    let panel = area.cut_right(panel_columns);
    frame.fill(panel, Tone::Panel);
    if is_roomy {
        let mut panel = panel.inset(2, 1);
        let mut rows = panel.cut_bottom(MESSAGE_ROWS);
        let spare = draw_panel(screen, frame, panel, 1, scene);
        (rows.y, rows.height) = (spare.y, rows.bottom() - spare.y);
        ticker::draw_rows(frame, rows, room, scene.now);
    } else {
        draw_panel(screen, frame, panel.inset(1, 0), 0, scene);
        if lesson.is_none() {
            ticker::draw(frame, &mut area, 1, room, scene.now);
        }
    }
    draw_view(screen, frame, (area, scale), screen.shown, Side::Left, scene);
}

/// The instruments beside a lone captain's view, `gap` rows apart. Gives the room that is left.
fn draw_panel(
    screen: &ScreenState,
    frame: &mut Frame,
    mut panel: Rect,
    gap: i32,
    scene: &Scene,
) -> Rect {
    let context = screen.context(screen.shown, scene);
    let model = context.model;
    let keys = &scene.settings.keys;
    gauges::draw(frame, panel.cut_top(gauges::ROWS), model.vitals, Some((keys, Side::Left)));
    let other_rows = 1 + bearings::rows(context) + scores::height(model) + 3 * gap;
    let map_rows = (panel.height - other_rows).clamp(7, (panel.width - 1) / 2);
    panel.cut_top(gap);
    // An odd number of rows has one in the middle, for the ship.
    let map = panel.cut_top((map_rows - 1) | 1);
    Map::round(modes::of(model).map_centre(model).unwrap_or(model.eye), map).draw(frame, context);
    let whereabouts = format!("At {} {}", model.eye.sector(), model.eye.cell());
    frame.centre(panel.cut_top(1), &whereabouts, Tone::Faint);
    bearings::draw(frame, panel.cut_top(bearings::rows(context)), context, screen.shown, keys);
    panel.cut_top(i32::from(panel.height > scores::height(model)));
    // The teams' scores are in the title too.
    if panel.height >= model.teams.len() as i32 {
        scores::draw(frame, panel.cut_top(scores::height(model)), context);
    }
    panel.cut_top(gap);
    panel
}

fn draw_split(screen: &ScreenState, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    frame.fill(area, Tone::Panel);
    let has_middle = area.width >= WIDE;
    let gap = if has_middle { 20 } else { 2 };
    let width = (area.width - gap) / 2;
    let halves = [(area.cut_left(width), Side::Left), (area.cut_right(width), Side::Right)];
    for (person, (half, side)) in scene.people.ids().zip(halves) {
        draw_half(screen, frame, half, person, side, scene);
    }
    if has_middle {
        let context = screen.context(PersonId::FIRST, scene);
        let mut middle = area.inset(1, 1);
        let eyes: Vec<_> = scene.people.values().map(|model| model.eye).collect();
        let (east, south) = eyes[0].offset_to(eyes[1]);
        let between = eyes[0].shifted(east / 2, south / 2);
        let centre = modes::of(context.model).map_centre(context.model).unwrap_or(between);
        Map::round(centre, middle.cut_top(9)).draw(frame, context);
        // The map belongs to neither captain, so a click on it cannot set a course.
        frame.spot(area, Spot::Margin);
        scores::draw(frame, middle.inset(0, 1), context);
    }
}

fn draw_half(
    screen: &ScreenState,
    frame: &mut Frame,
    mut half: Rect,
    person: PersonId,
    side: Side,
    scene: &Scene,
) {
    let context = screen.context(person, scene);
    let model = context.model;
    let keys = &scene.settings.keys;
    let badge = context.badge(&model.room.me);
    let mut heading = half.cut_top(1);
    frame.fill(heading, badge.hull());
    if !model.has_teams() {
        let rank = scores::rank_in_words(model).unwrap_or_default();
        let score = format!(" $ {}  {rank} ", model.vitals.treasure);
        frame.write_right(&mut heading, &score, badge.hull());
    }
    let name = format!(" {}: {}", badge.mark, context.title_of(&model.room.me));
    frame.text(heading, &name, badge.hull());

    let prize = modes::of(model).prize_label();
    gauges::draw_legend(frame, half.cut_bottom(1), prize, keys, side);
    gauges::draw(frame, half.cut_bottom(2), model.vitals, Some((keys, side)));
    let scale = scale_for(half.inset(0, 1), SPLIT_REACH, scene.theme);
    let rows = if half.height > TALL { 2 } else { 1 };
    ticker::draw(frame, &mut half, rows, &model.room, scene.now);
    if screen.has_map_open[person] {
        inspection::draw_map(frame, half, context, Purpose::Course(person));
    } else {
        draw_view(screen, frame, (half, scale), person, side, scene);
    }
}

/// Draws the space round a person's ship, with a caption or a question under the ship.
fn draw_view(
    screen: &ScreenState,
    frame: &mut Frame,
    (area, scale): (Rect, i32),
    person: PersonId,
    side: Side,
    scene: &Scene,
) {
    let context = screen.context(person, scene);
    let model = context.model;
    let (pilot, moments) = (&screen.pilots[person], &screen.moments[person]);
    let (east, south) = context.glides.lag(&model.subject, scene.now);
    let projection = Projection::new(area, model.eye, scale).lagging((-east, -south));
    let plan = pilot.plan(model);
    let caption = Caption::most_pressing(pilot, plan.as_ref(), context, side, scene);
    let words = caption.as_ref().map(|caption| format!(" {} ", caption.text)).unwrap_or_default();
    let row = (area.height / 2 + CAPTION_DISTANCE * scale / 2).min(area.height - 1);
    let line = area.row(row);
    let standing = stage::headline(context, false);
    Viewport {
        projection,
        context,
        pilot: Some(person),
        route: plan.as_ref().map_or(&[], |plan| &plan.route),
        headline: standing.as_ref().or(moments.headline(scene.now)),
        gain: moments.gain(scene.now),
        caption_room: line.centred(columns(&words), 1),
    }
    .draw(frame);
    stage::draw_notices(frame, area.part(0, 0, area.width, row), person, scene);

    if let Some(next) = screen.next_to_play(scene) {
        frame.buttons(line, &[(Key::Enter, &format!("{} takes the helm", next.room.me))]);
        frame.spot(area, Spot::Key(Key::Enter));
    } else if pilot.asks_to_scuttle(scene.now) {
        frame.centre(area.row(row - 1), " Scuttle your ship? ", Tone::Urgent);
        frame.buttons(line, &[(scene.settings.keys.confirmation(), "Yes"), (Key::Esc, "No")]);
    } else if let Some(caption) = caption {
        frame.centre(line, &words, caption.tone);
    }
}
