//! The end of a round: the winner, the standings and the evening's table.

use crate::term::Motion;
use crate::term::confetti::draw_confetti;

use super::badges::Badge;
use super::keys::{GO_ON, NEXT_GAME, how_to_go_on, may_choose_next_game};
use super::scene::{DrawContext, Scene};
use super::scores;
use super::title::round_in_words;
use crate::base::{Name, Time};
use crate::term::{Frame, Tone, columns, lettering};
use crate::ui::series::points;
use crate::wars::{Model, RoundStage};

/// From this height of the terminal the winner's name is twice as large.
const TALL: i32 = 34;

pub fn draw(
    frame: &mut Frame,
    winner: &Name,
    confetti: Option<Motion>,
    context: DrawContext,
    scene: &Scene,
) {
    let model = context.model;
    let is_scoreless = model.is_tie && scores::best(model) == 0;
    let wins = |name: &str, badge: Badge| (format!("{name} wins!"), badge.hull(), badge.paint());
    let (words, label_tone, paint) = match model.victors {
        _ if is_scoreless => ("Nobody scored".into(), Tone::Strong, Tone::Strong),
        _ if model.is_tie => ("A tie!".into(), Tone::Strong, Tone::Strong),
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

    if !is_scoreless {
        draw_confetti(frame, banner, confetti.map_or(1.0, |it| it.progress(scene.now)));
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
        points::draw(frame, inside.cut_right(points::WIDTH), &model.room);
        inside.cut_right(2);
    }
    let heading = inside.cut_top(1);
    frame.text(heading.inset(1, 0), "This round", Tone::Strong);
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
        RoundStage::Intermission(_) if model.room.series.party.is_some() => String::new(),
        RoundStage::Intermission(start) => {
            format!("The next round starts in {} s.", start.seconds_from(now))
        }
        RoundStage::Finished => "That was the last round.".into(),
        RoundStage::Paused(_) => "The host has paused the game.".into(),
        _ => "A new universe is on its way.".into(),
    }
}
