//! What a view shows while nobody flies: the wait for captains, the countdown and a pause.

use super::badges::Badge;
use super::headline::Headline;
use super::keys::{GO_ON, how_to_go_on};
use super::modes;
use super::scene::{DrawContext, Scene, Target};
use super::scores::roster;
use crate::base::{PersonId, Time, counted, joined};
use crate::term::palette;
use crate::term::{Frame, Rect, Spot, Tone, wrap};
use crate::wars::{Due, Loss, Model, RoundStage};

const LINE_UP_WIDTH: i32 = 80;

/// The headline that stays for as long as the round or the ship is in some state.
pub fn headline(context: DrawContext, is_spectator: bool) -> Option<Headline> {
    let DrawContext { model, now, .. } = context;
    match model.stage {
        RoundStage::Waiting { here, wanted } => {
            let missing = wanted.saturating_sub(here) as usize;
            let words = format!("Waiting for {}", counted(missing, "more captain"));
            Some(Headline::new(format!("{here} of {wanted}"), words, Tone::Of(palette::ICE)))
        }
        RoundStage::Countdown(end) => {
            let seconds = end.seconds_from(now).max(1);
            let words = match &model.readers[..] {
                [] => modes::of(model).aim(model),
                [one] => format!("Waiting for {one} to read the rules"),
                [one, two] => format!("Waiting for {one} and {two}"),
                [one, ..] => format!("Waiting for {one} and others"),
            };
            Some(Headline::new(seconds.to_string(), words, Tone::Of(palette::GOLD)))
        }
        RoundStage::Paused(_) => {
            Some(Headline::new("Paused", "by the host", Tone::Of(palette::ICE)))
        }
        RoundStage::Playing(_) if model.vitals.life == 0 && !is_spectator => {
            let cost = model.loss.as_ref().map(cost_in_words).unwrap_or_default();
            Some(Headline::new("Wrecked", cost, Tone::Alarm))
        }
        RoundStage::Playing(_) | RoundStage::Intermission(_) | RoundStage::Finished => None,
    }
}

fn cost_in_words(Loss { treasure, killer, .. }: &Loss) -> String {
    match (killer, treasure) {
        (Some(killer), 0) => format!("by {killer}"),
        (Some(killer), lost) => format!("by {killer}: it cost you $ {lost}"),
        (None, 0) => String::new(),
        (None, lost) => format!("It cost you $ {lost}"),
    }
}

/// When a countdown on the screen next shows another number.
pub fn next_tick(model: &Model, now: Time) -> Option<Time> {
    let stage_end = match model.stage {
        RoundStage::Countdown(end)
        | RoundStage::Intermission(end)
        | RoundStage::Playing(Some(end)) => Some(end),
        _ => None,
    };
    let own_hull = model.hull(&model.subject, now);
    let landings = model.ships.keys().map(|name| model.hull(name, now).grounded);
    let waits = landings.chain([modes::of(model).countdown(model)]);
    let time = |due| if let Some(Due::At(time)) = due { Some(time) } else { None };
    let ends = waits.map(time).chain([stage_end, model.room.clock]).flatten();
    ends.filter_map(|end| end.next_tick(now)).chain(time(own_hull.protected)).min()
}

/// While nobody flies, says at the bottom of `area` who is in the round, and offers whoever hosts
/// the way to go on.
pub fn draw_notices(frame: &mut Frame, mut area: Rect, person: PersonId, scene: &Scene) {
    let model = scene.people[person];
    if let Some((_, words)) = how_to_go_on(scene) {
        frame.buttons(area.cut_bottom(1), &[(GO_ON, words)]);
        area.cut_bottom(1);
    }
    let area = area.centred(area.width.min(LINE_UP_WIDTH) - 2, area.height);
    match model.stage {
        RoundStage::Waiting { .. } if !model.has_teams() => draw_names(frame, area, model),
        RoundStage::Waiting { .. } | RoundStage::Countdown(_) => {
            draw_teams(frame, area, person, model)
        }
        _ => {}
    }
}

fn draw_names(frame: &mut Frame, mut area: Rect, model: &Model) {
    let names = joined(model.captains.keys(), ", ");
    let mut lines = wrap(&names, area.width - 2);
    // The upper part is left to the headline and the ship.
    let most = (area.height / 3).max(1) as usize;
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1] += " …";
    }
    for (line, words) in area.cut_bottom(lines.len() as i32).rows().zip(lines) {
        frame.fill(line, Tone::Bar);
        frame.centre(line, &words, Tone::Bar);
    }
}

/// A click on a team chooses it.
fn draw_teams(frame: &mut Frame, mut area: Rect, person: PersonId, model: &Model) {
    let rows = area.cut_bottom(model.teams.len() as i32);
    if model.may_change_team() {
        let heading = area.cut_bottom(1);
        frame.fill(heading, Tone::Selected);
        frame.centre(heading, "Choose your team", Tone::Selected);
    }
    for (mut line, standing) in rows.rows().zip(&model.teams) {
        let team = standing.team;
        let is_own = model.team_of(&model.room.me) == Some(team);
        frame.fill(line, Tone::Bar);
        if model.may_change_team() {
            frame.spot(line, Spot::of(Target::Team(person, team)));
        }
        let name = format!("{}{:7}", if is_own { '►' } else { ' ' }, team.title());
        frame.write(&mut line, &name, Badge::of_team(team).hull());
        let tone = if is_own { Tone::BarKey } else { Tone::Bar };
        frame.text(line, &format!(" {}", roster(team, model)), tone);
    }
}
