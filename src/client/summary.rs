//! How the evening has gone, in a few lines that stay in the terminal of someone who leaves.

use crate::base::{Name, PerPerson, PersonId, counted, ordinal};
use crate::games::history::finish_of;
use crate::games::{Model, modes};
use crate::wire::{Finish, SeriesView};

const LEADERS_SHOWN: usize = 8;

/// For everyone at one terminal. It is empty if nobody has scored yet.
pub fn for_all(people: &PerPerson<&Model>) -> Vec<String> {
    let Some(first) = people.get(PersonId::FIRST) else { return Vec::new() };
    let series = &first.room().series;
    if people.len() > 1 {
        let names: Vec<_> = people.values().map(|model| &model.room().me).collect();
        standings(series, &names)
    } else if !series.totals.is_empty() || first.has_round_scores() {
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
            _ if modes::info(mode).has_teams && own.place == 1 => {
                "Your team came 1st in your last game.".into()
            }
            _ if modes::info(mode).has_teams => "Your team lost your last game.".into(),
            (Finish::Won, 1) => "You won your last game.".into(),
            _ => format!("You came {place} in your last game."),
        });
    }
    // A round that has a winner is that last game, and the one after it may never have been played.
    if lines.is_empty() || (model.has_round_scores() && model.is_in_mid_play()) {
        lines.extend(model.round_summary());
    }
    if lines.is_empty() && !room.series.totals.iter().any(|total| total.name == room.me) {
        lines.push("You finished no game.".into());
    }
    lines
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
