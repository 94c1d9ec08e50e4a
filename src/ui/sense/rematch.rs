//! Who will be in the rematch, and whom it is waiting for.

use super::view::View;
use crate::base::{Name, joined};
use crate::wire::UserState;

/// Beyond this many, people are counted and not named.
const MOST_NAMED: usize = 4;

/// Whether this person only watches the game, and could ask to be dealt in.
pub fn may_be_dealt_in(view: &View) -> bool {
    let model = view.model;
    view.game.me.is_none()
        && view.scene.hosting.is_open
        && !model.room.is_watching()
        && !model.is_latecomer()
}

pub struct Rematch<'a> {
    has_asked: bool,
    is_wanted: bool,
    /// How many would play if it began now.
    ready: usize,
    /// Those who hold it up. The host does not wait for anyone who is away or in another game.
    awaited: Vec<&'a Name>,
}

impl<'a> Rematch<'a> {
    pub fn of(view: &View<'a>) -> Self {
        let (game, model) = (view.game, view.model);
        let has_stayed = |&player: &_| !game.position.state.has_left(player);
        let players = game.position.player_ids().filter(has_stayed).map(|it| game.player(it));
        let free = players.filter(|it| model.room.users.get(&it.name) == Some(&UserState::Free));
        let (ready, awaited): (Vec<_>, Vec<_>) =
            free.partition(|player| player.wants_rematch || player.name.is_bot());
        Self {
            has_asked: game.me.is_some_and(|me| game.player(me).wants_rematch),
            is_wanted: ready.iter().any(|it| it.wants_rematch) || !model.latecomers.is_empty(),
            ready: ready.len() + model.latecomers.len(),
            awaited: awaited.iter().map(|player| &player.name).collect(),
        }
    }

    /// Whether this person can start it without those who have not asked.
    pub fn may_go(&self) -> bool {
        self.has_asked && self.ready >= 2 && !self.awaited.is_empty()
    }

    pub fn status(&self, view: &View) -> Option<String> {
        let me = &view.model.room.me;
        let awaited = self.awaited.iter().map(|&it| if it == me { "you" } else { it.as_str() });
        let waiting = (self.is_wanted && !self.awaited.is_empty())
            .then(|| format!("Rematch: waiting for {}.", listed(awaited.collect())));
        let sentences: Vec<_> = waiting.into_iter().chain(latecomers(view)).collect();
        (!sentences.is_empty()).then(|| joined(sentences, " "))
    }
}

/// Says who waits to be dealt in, if anyone does.
pub fn latecomers(view: &View) -> Option<String> {
    let (model, game) = (view.model, view.game);
    let has_more_rounds = !game.position.state.is_last_round();
    let next = if has_more_rounds && !game.is_over() { "round" } else { "game" };
    let who = match model.latecomers.len() {
        0 => return None,
        _ if model.is_latecomer() => "You".into(),
        _ => listed(model.latecomers.iter().map(Name::as_str).collect()),
    };
    Some(format!("{who} will be dealt into the next {next}."))
}

fn listed(names: Vec<&str>) -> String {
    match names.len() {
        count if count > MOST_NAMED => format!("{count} players"),
        _ => joined(names, ", "),
    }
}
