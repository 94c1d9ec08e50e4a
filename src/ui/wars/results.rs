//! The end of a round: the winner, the standings and the evening's table.

use std::time::Duration;

use super::badges::Badge;
use super::keys::{GO_ON, NEXT_GAME, how_to_go_on, may_choose_next_game};
use super::scene::{DrawContext, Scene};
use super::scores;
use super::title::round_in_words;
use crate::base::{GameRng, Name, Time, millis};
use crate::term::{Frame, Livery, Rect, Tone, columns, lettering};
use crate::ui::series::points;
use crate::wars::{Model, RoundStage};

const CONFETTI_STEPS: u32 = 15;
const CONFETTI_STEP_TIME: Duration = millis(100);
/// From this height of the terminal the winner's name is twice as large.
const TALL: i32 = 34;

/// How far the confetti has fallen, until it has come to rest.
fn confetti_step(won_at: Option<Time>, now: Time) -> Option<u32> {
    let step = (now - won_at?).div_duration_f64(CONFETTI_STEP_TIME) as u32;
    (step < CONFETTI_STEPS).then_some(step)
}

pub fn next_change(won_at: Option<Time>, now: Time) -> Option<Time> {
    Some(won_at? + CONFETTI_STEP_TIME * (confetti_step(won_at, now)? + 1))
}

pub fn draw(
    frame: &mut Frame,
    winner: &Name,
    won_at: Option<Time>,
    context: DrawContext,
    scene: &Scene,
) {
    let model = context.model;
    let is_scoreless = model.is_tie && scores::best(model) == 0;
    let wins = |name: &str, badge: Badge| (format!("{name} wins!"), badge.hull(), badge.paint());
    let (words, label_tone, paint) = match model.victors {
        _ if is_scoreless => ("Nobody scored".into(), Tone::Halo, Tone::Halo),
        _ if model.is_tie => ("A tie!".into(), Tone::Halo, Tone::Halo),
        Some(team) => wins(team.title(), Badge::of_team(team)),
        None => wins(winner.as_str(), context.badge(winner)),
    };
    let is_tall = scene.area.height >= TALL;
    let (width, banner_rows) = if is_tall { (110, 9) } else { (74, 5) };
    let table_rows = (scores::height(model) + 1).max(points::height(&model.room));
    if width >= scene.area.width - 6 {
        // Only scraps of the game would show above and below the window.
        frame.fill(scene.area.part(0, 1, scene.area.width, scene.area.height), Tone::Text);
    }
    let width = width.min(scene.area.width - 6);
    let mut inside =
        frame.window(&window_title(winner, model), width, banner_rows + table_rows + 3);

    let mut banner = inside.cut_top(banner_rows);
    frame.fill(banner, Tone::Space);
    if !is_scoreless {
        draw_confetti(frame, banner, confetti_step(won_at, scene.now));
    }
    frame.centre(banner.cut_bottom(1), &format!(" {words} "), label_tone);
    let letters =
        banner.centred((columns(&words) * 5 * banner.height / 4).min(width), banner.height);
    lettering::draw(frame, letters, &words, paint);
    inside.cut_top(1);

    let mut footer = inside.cut_bottom(1);
    inside.cut_bottom(1);
    if let Some((_, words)) = how_to_go_on(scene) {
        frame.buttons(footer.cut_right(points::WIDTH), &[(GO_ON, words)]);
    } else if may_choose_next_game(scene) {
        frame.buttons(footer.cut_right(points::WIDTH), &[(NEXT_GAME, "Next game")]);
    }
    frame.text(footer, &what_comes_next(model, scene.now), Tone::Strong);
    if points::height(&model.room) > 0 {
        points::draw(frame, inside.cut_right(points::WIDTH), &model.room, points::ON_TEXT);
        inside.cut_right(2);
    }
    let heading = inside.cut_top(1);
    frame.fill(heading, Tone::Bar);
    frame.text(heading.inset(1, 0), "This round (k kills, d deaths)", Tone::Bar);
    scores::draw(frame, inside, context);
}

/// A round that ended short of its goal was ended by the clock.
fn window_title(winner: &Name, model: &Model) -> String {
    let round = round_in_words(model);
    let is_short = model.goal == 0 || scores::best(model) < model.goal;
    // A winner who has left has taken the winning score along.
    let is_listed = model.board.iter().any(|standing| standing.name == *winner);
    if is_short && is_listed { format!("{round}: time is up") } else { round }
}

fn what_comes_next(model: &Model, now: Time) -> String {
    match model.stage {
        RoundStage::Intermission(start) => {
            format!("The next round starts in {} s.", start.seconds_from(now))
        }
        RoundStage::Finished => "That was the last round.".into(),
        RoundStage::Paused(_) => "The host has paused the game.".into(),
        _ => "A new universe is on its way.".into(),
    }
}

/// It falls for a moment, and then lies still.
fn draw_confetti(frame: &mut Frame, area: Rect, step: Option<u32>) {
    let fallen = step.unwrap_or(CONFETTI_STEPS) as i32;
    let mut rng = GameRng::new(0);
    for (x, livery) in (0..area.width).step_by(2).zip(Livery::ALL.into_iter().cycle()) {
        let y = (rng.between(0, 99) + fallen / rng.between(1, 2)) % area.height.max(1);
        let glyph = rng.choose(&['*', '+', '•', '·']).unwrap_or('*');
        frame.fill_with(area.part(x, y, 1, 1), glyph, Tone::Paint(livery));
    }
}
