//! What stays in a guest's terminal after the visit: why it ended, and how they did.

use crate::app::system::Ending;
use crate::base::limits;
use crate::base::text::{counted, ordinal, sentence};
use crate::games::model::Model;
use crate::host::view::RoomView;
use crate::ui::ssh::WayBack;
use crate::wars;

const LEADERS_SHOWN: usize = 8;

/// How a visit ends.
#[derive(Debug, PartialEq)]
pub enum Departure {
    Chosen,
    /// The connection has ended, so nothing more can be said.
    Gone,
    Flooded,
    /// For this reason, such as being removed.
    Failed(String),
    HostEnded,
    /// The host has stopped with the game saved.
    HostPaused,
}

impl Departure {
    pub fn ending(&self) -> Ending {
        match self {
            Self::Chosen | Self::HostEnded | Self::HostPaused => Ending::Well,
            Self::Gone | Self::Flooded | Self::Failed(_) => Ending::Badly,
        }
    }
}

/// `model` is none for a guest who had no seat. The lines end as a raw terminal needs them to.
pub fn last_words(departure: &Departure, model: Option<&Model>, way_back: &WayBack) -> String {
    let steps = model.and_then(|model| way_back.steps(&model.room().me));
    let mut lines = Vec::new();
    match departure {
        Departure::Chosen | Departure::Gone => lines.push(match model {
            Some(model) => format!("Thanks for coming, {}.", model.room().me),
            None => "Goodbye.".into(),
        }),
        Departure::Failed(why) => lines.push(sentence(why)),
        Departure::HostEnded => lines.push("The host has ended the evening.".into()),
        Departure::HostPaused => {
            lines.push("The host has stopped, with the game saved.".into());
            lines.extend(steps.map(|steps| format!("When it is back, {steps}.")));
        }
        Departure::Flooded => {
            let most = limits::GUEST_GESTURES_WAITING;
            lines.push(format!("Your terminal sent over {most} keys faster than they are taken."));
            lines.extend(steps.map(|steps| format!("To get your seat back, {steps}.")));
        }
    }
    if let Some(model) = model {
        lines.extend(how_it_went(model));
        lines.extend(standings(model.room()));
    }
    lines.iter().map(|line| format!("{line}\r\n")).collect()
}

fn how_it_went(model: &Model) -> Vec<String> {
    let room = model.room();
    if room.is_watching() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    let placings = &room.evening.last_game;
    if let Some(own) = placings.iter().find(|placing| placing.name == room.me) {
        lines.push(match own.place {
            1 => "You won your last game.".into(),
            place => format!("You came {} in your last game.", ordinal(place as usize)),
        });
    }
    // Another round opens by itself after the last, and may never have been played.
    let is_played = |wars: &&wars::model::Model| wars.board.iter().any(|it| it.treasure > 0);
    let round = model.wars().filter(|wars| lines.is_empty() || is_played(wars));
    lines.extend(round.map(how_the_round_stood));
    if lines.is_empty() && !room.evening.totals.iter().any(|total| total.name == room.me) {
        lines.push("You finished no game.".into());
    }
    lines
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

/// The evening's leaders, and the guest wherever they stand.
fn standings(room: &RoomView) -> Vec<String> {
    let evening = &room.evening;
    if evening.totals.is_empty() {
        return Vec::new();
    }
    let games = counted(evening.games_played as usize, "game");
    let mut lines = vec![String::new(), format!("The evening, after {games}:")];
    for (row, (place, total)) in evening.places().enumerate() {
        let is_own = total.name == room.me;
        if row < LEADERS_SHOWN || is_own {
            let points = counted(total.points as usize, "point");
            let you = if is_own { " (you)" } else { "" };
            lines.push(format!("{:>6}  {}{you}, {points}", ordinal(place), total.name));
        }
    }
    lines
}
