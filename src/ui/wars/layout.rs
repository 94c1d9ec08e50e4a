//! Where everything goes: one captain with all the instruments, or two side by side.

use super::controls::{Control, Side};
use super::viewport::Viewport;
use super::{Scene, WarsScreen, gauges, is_split, map};
use crate::base::choices::Pace;
use crate::base::person::PersonId;
use crate::base::text::counted;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::messages;
use crate::ui::theme::Tone;
use crate::wars::model::Model;
use crate::wars::tuning;

/// Sensors reach at least 20 cells each way, and a much wider view would show empty space that is not.
const MOST_VIEW_COLUMNS: i32 = 2 * 70;
const MOST_VIEW_ROWS: i32 = 60;
const AUTOPILOT: [Control; 3] = [Control::Planet, Control::Treasure, Control::Hunt];
/// From this height the instruments are stacked, with a larger map.
const TALL: i32 = 33;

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
        let rows = model.board.len().min(10) as i32;
        let mut inside = frame.window(&format!("Round {}", model.round), 40, rows + 4);
        frame.centre(inside.cut_top(2), &format!("  *  {winner} wins!  *  "), Tone::Urgent);
        frame.centre(inside.cut_bottom(1), "A new universe is on its way.", Tone::Faint);
        gauges::draw_scores(frame, inside.cut_top(rows), model);
    }
}

fn draw_title(screen: &WarsScreen, frame: &mut Frame, mut title: Rect, scene: &Scene) {
    let model = scene.people[screen.shown];
    frame.fill(title, Tone::Bar);
    frame.write(&mut title, " StahrWars ", Tone::BarKey);
    let clock = model
        .room
        .clock
        .map(|end| format!("{} s ", end.seconds_from(scene.now)))
        .unwrap_or_default();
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
        let invitation = format!(" parlor --join {address} ");
        let fits = crate::ui::frame::columns(&invitation) <= title.width;
        frame.write_right(
            &mut title,
            &if fits { invitation } else { format!(" {address} ") },
            Tone::BarKey,
        );
    }
}

fn draw_single(screen: &WarsScreen, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let (model, keys) = (scene.people[screen.shown], &scene.settings.keys);
    let is_tall = area.height >= TALL;
    let mut side = area.cut_right(map::columns(2) + 2).inset(1, 0);
    let notes = area.cut_bottom(if is_tall { 4 } else { 0 });
    let notes = if is_tall {
        notes
    } else {
        Rect { x: area.x, width: area.width + side.width + 2, ..area.cut_bottom(3) }
    };
    side = side.part(0, 0, side.width + 1, if is_tall { side.height } else { area.height });
    draw_view(
        screen,
        frame,
        area.centred(MOST_VIEW_COLUMNS, MOST_VIEW_ROWS),
        screen.shown,
        Side::Left,
        scene,
    );

    let legend = side.cut_bottom(2);
    if !model.room.is_watching() {
        gauges::draw_legend(
            frame,
            legend,
            &[&AUTOPILOT[..], &[Control::Hyperspace]].concat(),
            keys,
            Side::Left,
        );
    }
    let chart = if is_tall {
        side.cut_top(map::ROWS)
    } else {
        side.cut_right(map::columns(1)).cut_top(map::ROWS)
    };
    map::draw(frame, chart, model, None);
    side.cut_top(i32::from(is_tall));
    gauges::draw(frame, side.cut_top(gauges::ROWS), model.vitals, keys, Side::Left);
    side.cut_right(1);
    let mut facts = side.cut_top(5).inset(0, 1);
    frame.text(facts.cut_top(1), &treasure(model), Tone::Strong);
    frame.text(
        facts.cut_top(1),
        &format!("At {} {}", model.eye.sector(), model.eye.cell()),
        Tone::Text,
    );
    frame.link(
        &mut facts,
        &gauges::nearest(model),
        Tone::Alarm,
        Spot::Key(keys.key(Side::Left, Control::Hunt)),
    );
    gauges::draw_scores(frame, side, model);

    match screen.tutorial.lesson(scene) {
        Some(lesson) => messages::draw_lesson(frame, notes, &lesson),
        None => messages::draw(frame, notes.inset(1, 0), model.room.messages.iter()),
    }
}

fn treasure(model: &Model) -> String {
    match model.goal {
        0 => format!("$ {}", model.vitals.treasure),
        goal => format!("$ {} of {goal}", model.vitals.treasure),
    }
}

fn draw_split(screen: &WarsScreen, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let keys = &scene.settings.keys;
    let has_middle = area.width >= 140;
    let half = (area.width - if has_middle { map::columns(1) + 2 } else { 2 }) / 2;
    let halves = [area.cut_left(half), area.cut_right(half)];
    for (seat, (mut half, &side)) in scene.people.ids().zip(halves.into_iter().zip(Side::ALL)) {
        let model = scene.people[seat];
        let mut heading = half.cut_top(1);
        frame.write_right(&mut heading, &format!(" $ {} ", model.vitals.treasure), Tone::Strong);
        frame.write(&mut heading, &format!("{}  ", model.room.me), Tone::Accent);
        frame.text(heading, &gauges::nearest(model), Tone::Alarm);
        let legend = [[Control::Phasor, Control::Torpedo, Control::Shields], AUTOPILOT];
        gauges::draw_legend(frame, half.cut_bottom(2), legend.as_flattened(), keys, side);
        messages::draw(
            frame,
            half.cut_bottom(if half.height > 30 { 3 } else { 1 }),
            model.room.messages.iter(),
        );
        let mut instruments = half.cut_bottom(3);
        gauges::draw(frame, instruments, model.vitals, keys, side);
        if let Some(leader) = model.board.first().filter(|leader| leader.treasure > 0) {
            let corner = instruments.cut_bottom(1).cut_right(half.width - half.width / 2);
            frame.text(corner, &format!("Lead {} {}", leader.treasure, leader.name), Tone::Faint);
        }
        draw_view(
            screen,
            frame,
            half.centred(MOST_VIEW_COLUMNS, MOST_VIEW_ROWS),
            seat,
            side,
            scene,
        );
    }
    if has_middle {
        let mut middle = area.inset(1, 1);
        map::draw(frame, middle.cut_top(map::ROWS), scene.first(), None);
        gauges::draw_scores(frame, middle.inset(0, 1), scene.first());
    }
}

/// Space, with a word along its lower edge when there is something to say.
fn draw_view(
    screen: &WarsScreen,
    frame: &mut Frame,
    area: Rect,
    seat: PersonId,
    side: Side,
    scene: &Scene,
) {
    let (helm, own) = (&screen.helms[seat], scene.people[seat]);
    let (doing, route) = helm.plan(own).unzip();
    Viewport { area, seat, model: own, route: &route.unwrap_or_default(), now: scene.now }
        .draw(frame);
    let line = area.row(area.height - 1);
    if let Some(next) = screen.waiting(scene) {
        frame.buttons(line, &[(Key::Enter, &format!("{} takes the helm", next.room.me))]);
        frame.spot(area, Spot::Key(Key::Enter));
        return;
    }
    let remark = helm.remark(scene.now).map(|remark| (remark.to_owned(), true));
    let doing = doing.map(|doing| (doing.to_owned(), false));
    let is_fresh_turn = own.pace == Pace::Turns && own.actions() == Some(tuning::ACTIONS);
    let tip = is_fresh_turn.then(|| ("Arrows move 3 cells; 1 or 2 move fewer".to_owned(), false));
    let is_empty = own.subject == own.room.me && own.room.is_watching();
    let nobody = is_empty.then(|| ("Nobody is flying yet".to_owned(), false));
    if let Some((text, is_bad)) = remark
        .or(doing)
        .or_else(|| gauges::alert(own, &scene.settings.keys, side))
        .or(tip)
        .or(nobody)
    {
        frame.centre(
            line,
            &format!(" {text} "),
            if is_bad { Tone::Urgent } else { Tone::Selected },
        );
    }
}
