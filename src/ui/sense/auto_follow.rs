//! Turning to a game unasked, for those who have none of their own to play.

use super::view::Scene;
use crate::base::{Name, PersonId};
use crate::sense::Model;
use crate::sense::protocol::Request;
use crate::ui::command::Command;

#[derive(Default)]
pub struct AutoFollow {
    /// A spectator is shown the first game to begin after a lull, but may then leave it.
    has_followed: bool,
}

impl AutoFollow {
    /// The command that is due, if any. A spectator who has left a game's ending for the lobby is
    /// not taken to its rematch.
    pub fn tick(&mut self, scene: &Scene, has_left_ending: bool) -> Option<Command> {
        if scene.hosting.is_replay {
            return None;
        }
        let model = scene.first();
        let has_no_game = |model: &&Model| model.game.is_none() && !model.room.is_waiting();
        if !scene.hosting.is_open && scene.people.values().all(has_no_game) {
            // With no network there is no lobby to wait in: watch the rest, if there is any.
            return Some(match (model.player_to_follow(), model.room.messages.back()) {
                (Some(name), _) => look_at(name),
                (None, Some(why)) if model.room.was_refused() => Command::Fail(why.text.clone()),
                (None, _) => Command::Leave,
            });
        }
        if !model.is_game_on() {
            self.has_followed = false;
        }
        let name = model.player_to_follow()?;
        let may_ask = !model.room.was_refused();
        if !model.room.is_watching() {
            // Someone who waits to be dealt in is shown the game meanwhile.
            return (model.is_latecomer() && may_ask).then(|| look_at(name));
        }
        let is_rematch = model.game.as_ref().is_some_and(|game| game.player_id(name).is_some());
        let follows_rematch = is_rematch && !has_left_ending && may_ask;
        if self.has_followed && !follows_rematch {
            return None;
        }
        self.has_followed = true;
        Some(look_at(name))
    }
}

fn look_at(name: &Name) -> Command {
    Command::send(PersonId::FIRST, Request::Look(name.clone()))
}
