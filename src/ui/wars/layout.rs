//! Where everything goes: one player with all the instruments, or two side by side.

use super::caption::Caption;
use super::controls::{Bindings, Control, Side};
use super::viewport::Viewport;
use super::{Scene, WarsScreen, gauges, is_split, map};
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::text::counted;
use crate::ui::frame::{Frame, columns};
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::messages;
use crate::ui::theme::Tone;
use crate::wars::model::Model;
use crate::wars::tuning;

/// Sensors reach at least 20 cells each way. In a much larger view, space that holds unseen ships
/// would look empty.
const MOST_VIEW_COLUMNS: i32 = 2 * 70;
const MOST_VIEW_ROWS: i32 = 60;
/// The keys listed beside a lone player's view. The others are in the bottom row.
const LONE_LEGEND: [Control; 4] =
    [Control::Planet, Control::Treasure, Control::Hunt, Control::Hyperspace];
const SPLIT_LEGEND: [Control; 6] = [
    Control::Phasor,
    Control::Torpedo,
    Control::Shields,
    Control::Planet,
    Control::Treasure,
    Control::Hunt,
];
/// From this height the instruments are stacked, with a larger map.
const TALL: i32 = 33;
/// From this width a split screen has the map and the scores between its halves.
const WIDE: i32 = 140;

pub fn draw(screen: &WarsScreen, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let model = scene.people[screen.shown];
    draw_title(screen, frame, area.cut_top(1), scene);
    if is_split(scene) {
        draw_split(screen, frame, area, scene);
    } else {
        draw_single(screen, frame, area, scene);
    }
    if let Some(sector) = screen.map {
        map::draw_inspection(frame, screen.shown, model, sector);
    } else if let Some(winner) = &model.winner {
        draw_winner(frame, winner, model);
    }
}

fn draw_winner(frame: &mut Frame, winner: &Name, model: &Model) {
    let rows = model.board.len().min(10) as i32;
    let mut inside = frame.window(&format!("Round {}", model.round), 40, rows + 4);
    frame.centre(inside.cut_top(2), &format!("  *  {winner} wins!  *  "), Tone::Urgent);
    frame.centre(inside.cut_bottom(1), "A new universe is on its way.", Tone::Faint);
    gauges::draw_scores(frame, inside.cut_top(rows), model);
}

fn draw_title(screen: &WarsScreen, frame: &mut Frame, mut title: Rect, scene: &Scene) {
    let model = scene.people[screen.shown];
    frame.fill(title, Tone::Bar);
    frame.write(&mut title, " StahrWars ", Tone::BarKey);
    let clock = match model.room.clock {
        Some(end) => format!("{} s ", end.seconds_from(scene.now)),
        None => String::new(),
    };
    match (&model.turn, model.actions()) {
        (_, Some(left)) => {
            let pips = "●".repeat(left.min(tuning::ACTIONS).into());
            let status =
                format!(" {}: {} {pips:4} {clock}", model.room.me, counted(left.into(), "action"));
            frame.write_right(&mut title, &status, Tone::Urgent);
        }
        (Some((name, _)), None) => {
            frame.write_right(&mut title, &format!(" {name}'s turn {clock}"), Tone::Bar)
        }
        (None, _) => {}
    }
    if model.room.is_watching() && model.subject != model.room.me {
        frame.write(&mut title, &format!(" following {} ", model.subject), Tone::Bar);
    }
    let goal = if model.goal > 0 { format!(", first to {}", model.goal) } else { String::new() };
    frame.write(&mut title, &format!(" Round {}{goal} ", model.round), Tone::Bar);
    if let Some(address) = scene.venue.addresses.first() {
        let mut invitation = format!(" parlor --join {address} ");
        if columns(&invitation) > title.width {
            invitation = format!(" {address} ");
        }
        frame.write_right(&mut title, &invitation, Tone::BarKey);
    }
}

fn draw_single(screen: &WarsScreen, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let model = scene.people[screen.shown];
    let is_tall = area.height >= TALL;
    let panel_width = map::columns(2) + 2;
    // A tall screen has its messages under the view alone, and a short one under the panel too.
    let (panel, notes) = if is_tall {
        let panel = area.cut_right(panel_width);
        (panel, area.cut_bottom(4))
    } else {
        let notes = area.cut_bottom(3);
        (area.cut_right(panel_width), notes)
    };
    draw_view(screen, frame, area, screen.shown, Side::Left, scene);
    draw_panel(frame, panel.inset(1, 0), is_tall, model, &scene.settings.keys);
    match screen.tutorial.lesson(scene) {
        Some(lesson) => messages::draw_lesson(frame, notes, &lesson),
        None => messages::draw(frame, notes.inset(1, 0), model.room.messages.iter()),
    }
}

/// The instruments beside a lone player's view. The map is above them if the screen is tall.
fn draw_panel(frame: &mut Frame, mut panel: Rect, is_tall: bool, model: &Model, keys: &Bindings) {
    let legend = panel.cut_bottom(2);
    if !model.room.is_watching() {
        gauges::draw_legend(frame, legend, &LONE_LEGEND, keys, Side::Left);
    }
    if is_tall {
        map::draw(frame, panel.cut_top(map::ROWS), model, None);
        panel.cut_top(1);
    } else {
        map::draw(frame, panel.cut_right(map::columns(1)).cut_top(map::ROWS), model, None);
    }
    gauges::draw(frame, panel.cut_top(gauges::ROWS), model.vitals, keys, Side::Left);
    panel.cut_right(1);

    let mut facts = panel.cut_top(5).inset(0, 1);
    let whereabouts = format!("At {} {}", model.eye.sector(), model.eye.cell());
    let hunt = Spot::Key(keys.key(Side::Left, Control::Hunt));
    frame.text(facts.cut_top(1), &treasure(model), Tone::Strong);
    frame.text(facts.cut_top(1), &whereabouts, Tone::Text);
    frame.link(&mut facts, &gauges::nearest_enemy(model), Tone::Alarm, hunt);
    gauges::draw_scores(frame, panel, model);
}

fn treasure(model: &Model) -> String {
    match model.goal {
        0 => format!("$ {}", model.vitals.treasure),
        goal => format!("$ {} of {goal}", model.vitals.treasure),
    }
}

fn draw_split(screen: &WarsScreen, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let has_middle = area.width >= WIDE;
    let gap = if has_middle { map::columns(1) + 2 } else { 2 };
    let width = (area.width - gap) / 2;
    let halves = [(area.cut_left(width), Side::Left), (area.cut_right(width), Side::Right)];
    for (person, (half, side)) in scene.people.ids().zip(halves) {
        draw_half(screen, frame, half, person, side, scene);
    }
    if has_middle {
        let mut middle = area.inset(1, 1);
        map::draw(frame, middle.cut_top(map::ROWS), scene.first(), None);
        gauges::draw_scores(frame, middle.inset(0, 1), scene.first());
    }
}

fn draw_half(
    screen: &WarsScreen,
    frame: &mut Frame,
    mut half: Rect,
    person: PersonId,
    side: Side,
    scene: &Scene,
) {
    let model = scene.people[person];
    let keys = &scene.settings.keys;
    let mut heading = half.cut_top(1);
    frame.write_right(&mut heading, &format!(" $ {} ", model.vitals.treasure), Tone::Strong);
    frame.write(&mut heading, &format!("{}  ", model.room.me), Tone::Accent);
    frame.text(heading, &gauges::nearest_enemy(model), Tone::Alarm);

    gauges::draw_legend(frame, half.cut_bottom(2), &SPLIT_LEGEND, keys, side);
    let message_rows = if half.height > 30 { 3 } else { 1 };
    messages::draw(frame, half.cut_bottom(message_rows), model.room.messages.iter());
    let mut instruments = half.cut_bottom(3);
    gauges::draw(frame, instruments, model.vitals, keys, side);
    if let Some(leader) = model.board.first()
        && leader.treasure > 0
    {
        let corner = instruments.cut_bottom(1).cut_right(half.width - half.width / 2);
        frame.text(corner, &format!("Lead {} {}", leader.treasure, leader.name), Tone::Faint);
    }
    draw_view(screen, frame, half, person, side, scene);
}

/// Draws the space round a person's ship, with a caption along its lower edge.
fn draw_view(
    screen: &WarsScreen,
    frame: &mut Frame,
    area: Rect,
    person: PersonId,
    side: Side,
    scene: &Scene,
) {
    let area = area.centred(MOST_VIEW_COLUMNS, MOST_VIEW_ROWS);
    let helm = &screen.helms[person];
    let model = scene.people[person];
    let plan = helm.plan(model);
    let route = plan.as_ref().map_or(&[][..], |plan| &plan.route);
    Viewport { area, person, model, route, now: scene.now }.draw(frame);

    let line = area.row(area.height - 1);
    if let Some(next) = screen.next_at_the_helm(scene) {
        frame.buttons(line, &[(Key::Enter, &format!("{} takes the helm", next.room.me))]);
        frame.spot(area, Spot::Key(Key::Enter));
    } else if helm.asks_to_scuttle(scene.now) {
        frame.centre(area.row(area.height - 2), " Scuttle your ship? ", Tone::Urgent);
        frame.buttons(line, &[(scene.settings.keys.confirmation(), "Yes"), (Key::Esc, "No")]);
    } else if let Some(caption) = Caption::most_pressing(helm, plan.as_ref(), model, side, scene) {
        frame.centre(line, &format!(" {} ", caption.text), caption.tone);
    }
}
