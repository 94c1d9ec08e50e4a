//! The screens of StahrWars.

mod caption;
pub mod controls;
mod gauges;
mod helm;
pub mod keyboard;
mod layout;
mod map;
mod orders;
mod repeats;
mod tutorial;
mod viewport;

use std::time::Duration;

use super::command::Command;
use super::frame::Frame;
use super::game_screen::{Attention, GameScreen};
use super::input::{Input, Key, Spot, next_of};
use super::keymap::{Hint, Keymap};
use crate::base::choices::Pace;
use crate::base::person::{PerPerson, PersonId};
use crate::base::time::{Time, earliest, millis};
use crate::host::request::RawRequest;
use crate::wars::model::Model;
use crate::wars::protocol::{Request, SYNTAX};
use crate::wars::space::{Place, Sector};
use controls::{Control, Side};
use helm::{Helm, Sharing};

type Scene<'a> = super::game_screen::Scene<'a, Model>;

/// How often the screen is drawn while something flashes.
const FLASH_FRAME: Duration = millis(40);

#[derive(Clone, Copy)]
enum Action {
    Steer(PersonId, Control),
    Advance(u32),
    EndTurn,
    Scuttle(PersonId),
    KeepShip,
    TakeOver,
    Follow(i32),
    OpenMap,
    CloseMap,
    MoveOnMap(i32, i32),
    FlyToSector,
    Talk,
    Order,
    Pause,
}

#[derive(Default)]
pub struct WarsScreen {
    helms: PerPerson<Helm>,
    /// The person whose ship is on screen, unless the screen is split.
    shown: PersonId,
    /// The sector being inspected, while the map is open.
    map: Option<Sector>,
    /// The person whose turn it is, if that is anyone at this terminal.
    due: Option<PersonId>,
    tutorial: tutorial::Tutorial,
}

fn is_split(scene: &Scene) -> bool {
    scene.people.len() > 1 && scene.first().pace != Pace::Turns
}

impl WarsScreen {
    /// The person whose turn has come, until they take the keyboard. Meanwhile, a key that the last
    /// person is still holding cannot spend any of the new turn.
    fn next_at_the_helm<'a>(&self, scene: &Scene<'a>) -> Option<&'a Model> {
        let due = self.due?;
        (due != self.shown).then(|| scene.people[due])
    }

    fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if let Some(person) = self.helms.find(|helm| helm.asks_to_scuttle(scene.now)) {
            keys.bind(&[scene.settings.keys.confirmation()], Action::Scuttle(person), "scuttle");
            keys.bind(&[Key::Esc], Action::KeepShip, "keep the ship");
        }
        if self.map.is_some() {
            if !is_split(scene) {
                return self.map_keymap(scene);
            }
            // The fight goes on, so both players keep their keys, and any of those closes the map.
            keys.bind(&[Key::Esc, controls::MAP], Action::CloseMap, "back");
        }
        self.bind_helm(&mut keys, scene);
        keys.bind(&[controls::MAP], Action::OpenMap, "map");
        keys.bind(&[controls::TALK], Action::Talk, "talk");
        keys.bind(&[controls::ORDER], Action::Order, "type a request");
        keys.bind(&[Key::Esc], Action::Pause, "menu");
        keys
    }

    fn map_keymap(&self, scene: &Scene) -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.arrows(Action::MoveOnMap, "inspect a sector");
        if !scene.people[self.shown].room.is_watching() {
            keys.bind(&[Key::Enter], Action::FlyToSector, "fly there");
        }
        keys.bind(&[Key::Esc, controls::MAP], Action::CloseMap, "back");
        keys
    }

    /// Binds the keys that fly a ship or, for a spectator, choose one.
    fn bind_helm(&self, keys: &mut Keymap<Action>, scene: &Scene) {
        let model = scene.people[self.shown];
        let bindings = &scene.settings.keys;
        if let Some(next) = self.next_at_the_helm(scene) {
            keys.bind(&[Key::Enter], Action::TakeOver, &format!("{} takes the helm", next.room.me));
        } else if model.room.is_watching() {
            if !scene.venue.is_replay {
                keys.bind(&[Key::Tab, Key::Right], Action::Follow(1), "next ship");
                keys.bind(&[Key::BackTab, Key::Left], Action::Follow(-1), "previous ship")
                    .quietly();
            }
        } else if is_split(scene) {
            for ((person, model), &side) in scene.people.iter().zip(Side::ALL) {
                let steer = |control| Action::Steer(person, control);
                bindings.bind_side(keys, side, &model.room.me, steer);
            }
        } else {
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

    fn inspect(&mut self, sector: Sector, out: &mut Vec<Command>) {
        if self.map != Some(sector) {
            self.map = Some(sector);
            out.push(Command::send(self.shown, Request::ViewSector(sector)));
        }
    }

    /// Sends a typed request as it is. One for a view opens the map, where its answer is shown.
    fn order(&mut self, line: &str, scene: &Scene, out: &mut Vec<Command>) {
        match RawRequest::find(line, SYNTAX).map(|raw| Request::parse(&raw)) {
            Some(Ok(Request::ViewSector(sector))) => self.inspect(sector, out),
            Some(Ok(Request::ViewUniverse)) => self.act(Action::OpenMap, scene, out),
            _ => out.push(Command::send(self.shown, line)),
        }
    }

    fn click(&mut self, spot: Spot, scene: &Scene, out: &mut Vec<Command>) {
        match spot {
            Spot::Cell(person, place) => {
                self.map = None;
                self.helms[person].set_course(place, scene.people[person]);
            }
            Spot::Sector(sector) if scene.first().room.is_watching() => self.inspect(sector, out),
            Spot::Sector(sector) => {
                self.map = Some(sector);
                self.act(Action::FlyToSector, scene, out);
            }
            Spot::Row(row) => {
                if let Some(standing) = scene.first().board.get(row) {
                    out.push(Command::send(PersonId::FIRST, Request::Look(standing.name.clone())));
                }
            }
            _ => {}
        }
    }

    /// Any key ends the question whether to scuttle, unless the other player flies with it.
    /// Only one player is asked at a time, since they share the key that answers.
    fn withdraw_questions(&mut self, action: Action) {
        for (person, helm) in self.helms.iter_mut() {
            match action {
                Action::Steer(other, control) if other != person && control != Control::Scuttle => {
                }
                _ => helm.withdraw_question(),
            }
        }
    }

    fn act(&mut self, action: Action, scene: &Scene, out: &mut Vec<Command>) {
        let person = self.shown;
        let model = scene.people[person];
        self.withdraw_questions(action);
        match action {
            Action::Steer(person, control) => {
                self.map = None;
                let sharing = if is_split(scene) { Sharing::SplitScreen } else { Sharing::Alone };
                self.helms[person].press(control, sharing, scene.people[person], scene.now);
            }
            Action::Advance(cells) => self.helms[person].advance(cells, model, scene.now),
            Action::EndTurn => self.helms[person].end_turn(model, scene.now),
            Action::Scuttle(person) => self.helms[person].scuttle(scene.people[person]),
            Action::KeepShip => {}
            Action::TakeOver => self.shown = self.due.unwrap_or(person),
            Action::Follow(steps) => {
                let mut names: Vec<_> =
                    model.board.iter().map(|standing| standing.name.clone()).collect();
                names.sort();
                out.push(Command::send(
                    person,
                    Request::Look(next_of(&names, &model.subject, steps)),
                ));
            }
            Action::OpenMap => self.inspect(model.eye.sector(), out),
            Action::CloseMap => self.map = None,
            Action::MoveOnMap(columns, rows) => {
                self.inspect(self.map.unwrap_or_default().shifted(columns, rows), out)
            }
            Action::FlyToSector => {
                let sector = self.map.take().unwrap_or_default();
                self.helms[person].set_course(Place::middle_of(sector), model);
            }
            Action::Talk => out.push(Command::Talk(person)),
            Action::Order => out.push(Command::Order),
            Action::Pause => out.push(Command::Pause(Vec::new())),
        }
    }
}

impl GameScreen for WarsScreen {
    type Model = Model;

    const ABOUT: &'static str = "Be first to the goal. Collect treasure ($), or shoot it out of \
        others. Moving burns fuel; landing on a planet () restores everything. A star (*) destroys \
        you, and a black hole (@) flings you away.";

    fn update(&mut self, scene: &Scene) -> Attention {
        self.helms.match_up(&scene.people);
        if scene.venue.is_tutorial {
            self.tutorial.follow(scene.first(), self.map.is_some());
        }
        let was_due = self.due;
        self.due = scene.people.find(|model| model.actions().is_some());
        if self.due.is_some() && self.due != was_due {
            Attention::TurnHasCome
        } else {
            Attention::NotNeeded
        }
    }

    fn tick(&mut self, scene: &Scene, out: &mut Vec<Command>) {
        for (person, helm) in self.helms.iter_mut() {
            if let Some(order) = helm.next_order(scene.people[person], scene.now) {
                out.push(Command::send(person, order));
            }
        }
    }

    fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        match *input {
            Input::Order(ref line) => self.order(line, scene, out),
            Input::Hover(Spot::Sector(sector)) if self.map.is_some() => self.inspect(sector, out),
            Input::Click(spot) => self.click(spot, scene, out),
            _ => {
                if let Some(action) = self.keymap(scene).action(input) {
                    self.act(action, scene, out);
                }
            }
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        self.keymap(scene).hints
    }

    fn draw(&self, frame: &mut Frame, scene: &Scene) {
        layout::draw(self, frame, scene.area, scene);
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let now = scene.now;
        let mut due = None;
        for (helm, model) in self.helms.values().zip(scene.people.values()) {
            let is_flashing = model.flashes_at(now).next().is_some();
            let next_frame = is_flashing.then_some(now + FLASH_FRAME);
            let next_second = model.room.clock.and_then(|end| end.next_tick(now));
            due = earliest([due, helm.deadline(model, now), next_frame, next_second]);
        }
        due
    }
}
