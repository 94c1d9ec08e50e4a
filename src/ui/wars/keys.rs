//! Which keys act now, and what each asks for.

use super::controls::{self, Control, Side};
use super::{Scene, WarsScreen, is_spectator, is_split};
use crate::base::choices::Pace;
use crate::base::person::PersonId;
use crate::ui::input::Key;
use crate::ui::keymap::Keymap;

/// No turn can be ended between rounds, so the two share a key.
pub const NEXT_GAME: Key = controls::END_TURN;
pub const CAMERA: Key = Key::Char('c');
/// For the left captain or someone alone, and for the right captain.
const NEXT_TEAM: [Key; 2] = [Key::Tab, Key::Backspace];

#[derive(Clone, Copy)]
pub enum Action {
    Steer(PersonId, Control),
    Advance(u32),
    EndTurn,
    Scuttle(PersonId),
    KeepShip,
    TakeOver,
    Follow(i32),
    StartCamera,
    NextTeam(PersonId),
    NextGame,
    OpenMap,
    ToggleMap(PersonId),
    CloseMaps,
    MoveOnMap(i32, i32),
    FlyToSector,
    Talk,
    Order,
    Pause,
}

pub fn may_choose_next_game(scene: &Scene) -> bool {
    scene.first().winner.is_some() && scene.venue.is_in_charge && !scene.venue.is_replay
}

impl WarsScreen {
    pub(super) fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if let Some(person) = self.helms.find(|helm| helm.asks_to_scuttle(scene.now)) {
            keys.bind(&[scene.settings.keys.confirmation()], Action::Scuttle(person), "scuttle");
            keys.bind(&[Key::Esc], Action::KeepShip, "keep the ship");
        }
        if self.inspected.is_some() {
            return inspection_keymap(scene);
        }
        if may_choose_next_game(scene) {
            keys.bind(&[NEXT_GAME], Action::NextGame, "next game");
        }
        if is_spectator(scene) {
            self.bind_camera(&mut keys, scene);
        } else if is_split(scene) {
            self.bind_halves(&mut keys, scene);
        } else {
            self.bind_helm(&mut keys, scene);
        }
        keys.bind(&[controls::MAP], Action::OpenMap, "map");
        keys.bind(&[Key::Esc], Action::Pause, "menu");
        if !scene.venue.is_replay {
            keys.bind(&[controls::TALK], Action::Talk, "talk");
            keys.bind(&[controls::ORDER], Action::Order, "type a request");
        }
        keys
    }

    fn bind_camera(&self, keys: &mut Keymap<Action>, scene: &Scene) {
        let model = scene.first();
        // A recording of one ship's sensors knows of no other ship's.
        if model.hears_field || !scene.venue.is_replay {
            keys.bind(&[Key::Tab, Key::Right], Action::Follow(1), "next ship");
            keys.bind(&[Key::BackTab, Key::Left], Action::Follow(-1), "previous ship").quietly();
        }
        if model.hears_field && !self.camera.is_automatic(model) {
            keys.bind(&[CAMERA], Action::StartCamera, "camera");
        }
    }

    /// The fight goes on while a map is open, so both captains keep their keys.
    fn bind_halves(&self, keys: &mut Keymap<Action>, scene: &Scene) {
        let bindings = &scene.settings.keys;
        for ((person, model), key) in scene.people.iter().zip(NEXT_TEAM) {
            if model.may_change_team() && bindings.find(key).is_none() {
                keys.bind(&[key], Action::NextTeam(person), &format!("{}: team", model.room.me));
            }
        }
        for ((person, model), &side) in scene.people.iter().zip(Side::ALL) {
            bindings
                .bind_side(keys, side, &model.room.me, |control| Action::Steer(person, control));
        }
        for ((person, model), key) in scene.people.iter().zip([controls::MAP, controls::RIGHT_MAP])
        {
            keys.bind(&[key], Action::ToggleMap(person), &format!("{}: map", model.room.me))
                .quietly();
        }
        if self.has_map_open.values().any(|&is_open| is_open) {
            keys.bind(&[Key::Esc], Action::CloseMaps, "back");
        }
    }

    fn bind_helm(&self, keys: &mut Keymap<Action>, scene: &Scene) {
        if let Some(next) = self.next_at_the_helm(scene) {
            keys.bind(&[Key::Enter], Action::TakeOver, &format!("{} takes the helm", next.room.me));
            return;
        }
        let model = scene.people[self.shown];
        let bindings = &scene.settings.keys;
        if model.may_change_team() && bindings.find(NEXT_TEAM[0]).is_none() {
            keys.bind(&NEXT_TEAM[..1], Action::NextTeam(self.shown), "change team");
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
        bindings.bind_both(keys, |control| Action::Steer(self.shown, control));
    }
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
