//! How a round stands for one captain, in a sentence.

use super::model::Model;
use crate::base::{counted, ordinal};

pub fn has_scores(model: &Model) -> bool {
    model.board.iter().any(|standing| standing.treasure > 0)
}

pub fn how_the_round_stood(model: &Model) -> String {
    let me = &model.room.me;
    if let Some(own) = model.teams.iter().find(|it| Some(it.team) == model.team_of(me)) {
        let ahead = model.teams.iter().filter(|other| other.score > own.score).count();
        let (place, points) = (ordinal(ahead + 1), counted(own.score as usize, "point"));
        format!("In this round your team, {}, was {place}: {points}.", own.team.title())
    } else if let Some(own) = model.board.iter().find(|standing| standing.name == *me) {
        let place = ordinal(model.rank_of(own) as usize);
        let kills = counted(own.kills as usize, "kill");
        format!("In this round you were {place}: {} treasure, {kills}.", own.treasure)
    } else {
        // The board has only the leaders.
        format!("In this round you had {} treasure.", model.vitals.treasure)
    }
}
