//! How the evening has gone, in a few lines that stay in the terminal of someone who leaves.

use crate::base::choices::Mode;
use crate::base::name::Name;
use crate::base::person::{PerPerson, PersonId};
use crate::base::text::{counted, ordinal};
use crate::games::model::Model;
use crate::wars;
use crate::wire::result::Finish;
use crate::wire::series_view::{SeriesView, finish_of};

const LEADERS_SHOWN: usize = 8;

/// For everyone at one terminal. It is empty if nobody has scored yet.
pub fn for_all(people: &PerPerson<&Model>) -> Vec<String> {
    let Some(first) = people.get(PersonId::FIRST) else { return Vec::new() };
    let series = &first.room().series;
    if people.len() > 1 {
        let names: Vec<_> = people.values().map(|model| &model.room().me).collect();
        standings(series, &names)
    } else if !series.totals.is_empty() || first.wars().is_some_and(has_scores) {
        for_one(first)
    } else {
        Vec::new()
    }
}

/// How one person did, and then the standings.
pub fn for_one(model: &Model) -> Vec<String> {
    let mut lines = how_it_went(model);
    let table = standings(&model.room().series, &[&model.room().me]);
    if !lines.is_empty() && !table.is_empty() {
        lines.push(String::new());
    }
    lines.extend(table);
    lines
}

fn how_it_went(model: &Model) -> Vec<String> {
    let room = model.room();
    if room.is_watching() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    let placings = &room.series.last_game;
    if let Some(own) = placings.iter().find(|placing| placing.name == room.me)
        && let Some(mode) = room.series.last_mode
    {
        let place = ordinal(own.place as usize);
        lines.push(match (finish_of(mode, placings), own.place) {
            (Finish::Scoreless, _) => "Nobody scored in your last game.".into(),
            (Finish::Tied, 1) => "You tied for 1st in your last game.".into(),
            _ if mode == Mode::Conquest && own.place == 1 => {
                "Your team came 1st in your last game.".into()
            }
            (Finish::Won, 1) => "You won your last game.".into(),
            _ => format!("You came {place} in your last game."),
        });
    }
    // A round that has a winner is that last game, and the one after it may never have been played.
    let is_under_way = |wars: &wars::model::Model| wars.winner.is_none() && has_scores(wars);
    let round = model.wars().filter(|wars| lines.is_empty() || is_under_way(wars));
    lines.extend(round.map(how_the_round_stood));
    if lines.is_empty() && !room.series.totals.iter().any(|total| total.name == room.me) {
        lines.push("You finished no game.".into());
    }
    lines
}

fn has_scores(model: &wars::model::Model) -> bool {
    model.board.iter().any(|standing| standing.treasure > 0)
}

fn how_the_round_stood(model: &wars::model::Model) -> String {
    let me = &model.room.me;
    if let Some(own) = model.teams.iter().find(|it| Some(it.team) == model.team_of(me)) {
        let ahead = model.teams.iter().filter(|other| other.score > own.score).count();
        let (place, points) = (ordinal(ahead + 1), counted(own.score as usize, "point"));
        format!("In this round your team, {}, was {place}: {points}.", own.team.title())
    } else if let Some(own) = model.board.iter().find(|standing| standing.name == *me) {
        let ahead = model.board.iter().filter(|other| other.treasure > own.treasure).count();
        let (place, kills) = (ordinal(ahead + 1), counted(own.kills as usize, "kill"));
        format!("In this round you were {place}: {} treasure, {kills}.", own.treasure)
    } else {
        // The board has only the leaders.
        format!("In this round you had {} treasure.", model.vitals.treasure)
    }
}

/// The evening's leaders, and the readers wherever they stand.
fn standings(series: &SeriesView, readers: &[&Name]) -> Vec<String> {
    if series.totals.is_empty() {
        return Vec::new();
    }
    let games = counted(series.games_played as usize, "game");
    let mut lines = vec![format!("The evening, after {games}:")];
    for (row, (place, total)) in series.places().enumerate() {
        let is_own = readers.contains(&&total.name);
        if row < LEADERS_SHOWN || is_own {
            let points = counted(total.points as usize, "point");
            let you = if is_own && readers.len() == 1 { " (you)" } else { "" };
            lines.push(format!("{:>6}  {}{you}, {points}", ordinal(place), total.name));
        }
    }
    lines
}
