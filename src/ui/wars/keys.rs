//! Which keys act now, and what each asks for.

use super::modes;
use super::scene::{Scene, is_spectator, is_split};
use super::state::ScreenState;
use crate::base::{Pace, PersonId};
use crate::host::referee::Direction;
use crate::term::{Key, Keymap};
use crate::ui::command::{Command, HostCommand, Purpose};
use crate::ui::controls::{self, Control, Side};
use crate::wars::{Model, RoundStage};

/// No turn can be ended between rounds, so the two share a key.
pub const NEXT_GAME: Key = controls::END_TURN;
pub const CAMERA: Key = Key::Char('c');
/// Starts a round that waits, or resumes one that is paused.
pub const GO_ON: Key = Key::Enter;

#[derive(Clone)]
pub enum Action {
    Steer(PersonId, Control),
    Advance(u32),
    EndTurn,
    Scuttle(PersonId),
    KeepShip,
    TakeOver,
    Follow(i32),
    StartCamera,
    OpenMap,
    ToggleMap(PersonId),
    CloseMaps,
    MoveOnMap(i32, i32),
    FlyToSector,
    Give(Command),
    NextTeam(PersonId),
}

pub fn may_choose_next_game(scene: &Scene) -> bool {
    scene.first().winner.is_some() && scene.hosting.is_in_charge && !scene.hosting.is_replay
}

/// What whoever hosts can do about a game that stands still, and the words for it.
pub fn how_to_go_on(scene: &Scene) -> Option<(Direction, &'static str)> {
    match scene.first().stage {
        _ if !scene.hosting.is_in_charge || scene.hosting.is_replay => None,
        RoundStage::Waiting { .. } => Some((Direction::Start, "Start now")),
        RoundStage::Paused(_) => Some((Direction::Resume, "Resume")),
        _ => None,
    }
}

/// The key with which a captain changes team, while that is allowed. Someone alone is on the left.
pub fn team_key(side: Side, model: &Model, scene: &Scene) -> Option<Key> {
    let key = match side {
        Side::Left => Key::Tab,
        Side::Right => Key::Backspace,
    };
    (model.may_change_team() && scene.settings.keys.find(key).is_none()).then_some(key)
}

/// What the game adds to its menu. With no guests there is no need to pause for anyone.
fn menu_choices(scene: &Scene) -> Vec<(String, Command)> {
    let is_running = matches!(
        scene.first().stage,
        RoundStage::Countdown(_) | RoundStage::Playing(_) | RoundStage::Intermission(_)
    );
    let may_pause = is_running && scene.hosting.is_in_charge && scene.hosting.is_open;
    let pause = may_pause.then_some((Direction::Pause, "Pause for everyone"));
    let choices = how_to_go_on(scene).or(pause).into_iter();
    choices
        .map(|(direction, words)| (words.into(), HostCommand::Direct(direction).into()))
        .collect()
}

pub fn keymap(state: &ScreenState, scene: &Scene) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if let Some(person) = state.pilots.find(|pilot| pilot.asks_to_scuttle(scene.now)) {
        keys.bind(&[scene.settings.keys.confirmation()], Action::Scuttle(person), "scuttle");
        keys.esc(Action::KeepShip, "keep the ship");
    }
    if state.inspected.is_some() {
        return inspection_keymap(scene);
    }
    if let Some((direction, words)) = how_to_go_on(scene) {
        keys.bind(
            &[GO_ON],
            Action::Give(HostCommand::Direct(direction).into()),
            &words.to_lowercase(),
        );
    }
    if may_choose_next_game(scene) {
        keys.bind(&[NEXT_GAME], Action::Give(HostCommand::ChooseNext.into()), "next game");
    }
    if is_spectator(scene) {
        bind_camera(state, &mut keys, scene);
    } else if is_split(scene) {
        bind_halves(state, &mut keys, scene);
    } else {
        bind_ship(state, &mut keys, scene);
    }
    keys.bind(&[controls::MAP], Action::OpenMap, "map");
    keys.esc(Action::Give(Command::Pause(menu_choices(scene))), "menu");
    if !scene.hosting.is_replay {
        keys.bind(&[controls::TALK], Action::Give(Command::Talk(state.shown)), "talk");
        keys.bind(
            &[controls::ORDER],
            Action::Give(Command::Prompt(Purpose::Order)),
            "type a request",
        )
        .quietly();
    }
    keys
}

fn bind_camera(state: &ScreenState, keys: &mut Keymap<Action>, scene: &Scene) {
    let model = scene.first();
    // A recording of one ship's sensors knows of no other ship's.
    if model.hears_field || !scene.hosting.is_replay {
        keys.bind(&[Key::Tab, Key::Right], Action::Follow(1), "next ship");
        keys.bind(&[Key::BackTab, Key::Left], Action::Follow(-1), "previous ship").quietly();
    }
    if model.hears_field && !state.camera.is_automatic(model) {
        keys.bind(&[CAMERA], Action::StartCamera, "camera");
    }
}

/// The fight goes on while a map is open, so both captains keep their keys.
fn bind_halves(state: &ScreenState, keys: &mut Keymap<Action>, scene: &Scene) {
    let bindings = &scene.settings.keys;
    for ((person, model), &side) in scene.people.iter().zip(Side::ALL) {
        if let Some(key) = team_key(side, model, scene) {
            keys.bind(&[key], Action::NextTeam(person), &format!("{}: team", model.room.me));
        }
    }
    if scene.first().winner.is_some() {
        return;
    }
    for ((person, model), &side) in scene.people.iter().zip(Side::ALL) {
        bindings.bind_side(keys, side, &model.room.me, modes::of(model).prize_label(), |control| {
            Action::Steer(person, control)
        });
    }
    for ((person, model), key) in scene.people.iter().zip([controls::MAP, controls::RIGHT_MAP]) {
        keys.bind(&[key], Action::ToggleMap(person), &format!("{}: map", model.room.me)).quietly();
    }
    if state.has_map_open.values().any(|&is_open| is_open) {
        keys.esc(Action::CloseMaps, "back");
    }
}

fn bind_ship(state: &ScreenState, keys: &mut Keymap<Action>, scene: &Scene) {
    if let Some(next) = state.next_to_play(scene) {
        keys.bind(&[Key::Enter], Action::TakeOver, &format!("{} takes the helm", next.room.me));
        return;
    }
    let model = scene.people[state.shown];
    let bindings = &scene.settings.keys;
    if let Some(key) = team_key(Side::Left, model, scene) {
        keys.bind(&[key], Action::NextTeam(state.shown), "change team");
    }
    if model.winner.is_some() {
        return;
    }
    if model.pace == Pace::Turns {
        keys.bind(&[controls::END_TURN], Action::EndTurn, "end turn");
    }
    let unshifted = scene.settings.keyboard.unshifted_digits();
    let digits = ('1'..='3').zip(1..).chain(unshifted.into_iter().zip(1..));
    let moves = digits
        .map(|(digit, cells)| (Key::Char(digit), Action::Advance(cells)))
        .filter(|&(key, _)| bindings.find(key).is_none());
    keys.group("1 2 3", moves, "move so far").quietly();
    bindings.bind_both(keys, modes::of(model).prize_label(), |control| {
        Action::Steer(state.shown, control)
    });
}

fn inspection_keymap(scene: &Scene) -> Keymap<Action> {
    let mut keys = Keymap::new();
    keys.arrows(Action::MoveOnMap, "inspect a sector");
    if !is_spectator(scene) {
        keys.bind(&[Key::Enter], Action::FlyToSector, "fly there");
    }
    keys.bind(&[Key::Esc, controls::MAP], Action::CloseMaps, "back");
    keys
}
