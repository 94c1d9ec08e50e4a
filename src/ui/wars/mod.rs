//! The screens of StahrWars.

pub mod controls;
mod gauges;
mod helm;
mod layout;
mod map;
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
use helm::Helm;

type Scene<'a> = super::game_screen::Scene<'a, Model>;

/// How often the screen is drawn while something flashes.
const FLASH_FRAME: Duration = millis(40);

#[derive(Clone, Copy)]
enum Action {
    Steer(PersonId, Control),
    Advance(u32),
    EndTurn,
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
    /// The seat on screen, where there is one at a time.
    shown: PersonId,
    /// The sector being inspected, while the map is open.
    map: Option<Sector>,
    /// The seat whose turn it was at the last look.
    due: Option<PersonId>,
    tutorial: tutorial::Tutorial,
}

fn is_split(scene: &Scene) -> bool {
    scene.people.len() > 1 && scene.first().pace != Pace::Turns
}

impl WarsScreen {
    /// The next captain at this terminal, who has yet to take the keyboard. Until then, keys that
    /// the last one still holds spend nothing.
    fn waiting<'a>(&self, scene: &Scene<'a>) -> Option<&'a Model> {
        self.due.filter(|&due| due != self.shown).map(|due| scene.people[due])
    }

    fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let (model, layout, mut keys) =
            (scene.people[self.shown], &scene.settings.keys, Keymap::new());
        if self.map.is_some() && is_split(scene) {
            // The fight goes on, so both captains keep their keys, and any of them closes the map.
            keys.bind(&[Key::Esc, controls::MAP], Action::CloseMap, "back");
        } else if self.map.is_some() {
            keys.arrows(Action::MoveOnMap, "inspect a sector");
            if !model.room.is_watching() {
                keys.bind(&[Key::Enter], Action::FlyToSector, "fly there");
            }
            keys.bind(&[Key::Esc, controls::MAP], Action::CloseMap, "back");
            return keys;
        }
        if let Some(next) = self.waiting(scene) {
            keys.bind(&[Key::Enter], Action::TakeOver, &format!("{} takes the helm", next.room.me));
        } else if model.room.is_watching() {
            if !scene.venue.is_replay {
                keys.bind(&[Key::Tab, Key::Right], Action::Follow(1), "next ship");
                keys.bind(&[Key::BackTab, Key::Left], Action::Follow(-1), "previous ship")
                    .quietly();
            }
        } else if is_split(scene) {
            for (seat, &side) in scene.people.ids().zip(Side::ALL) {
                layout.bind_side(&mut keys, side, &scene.people[seat].room.me, |control| {
                    Action::Steer(seat, control)
                });
            }
        } else {
            if model.pace == Pace::Turns {
                keys.bind(&[controls::END_TURN], Action::EndTurn, "end turn");
            }
            keys.group(
                "1 2 3",
                ('1'..='3').zip(1..).map(|(key, cells)| (Key::Char(key), Action::Advance(cells))),
                "move so far",
            );
            keys.quietly();
            layout.bind_both(&mut keys, |control| Action::Steer(self.shown, control));
        }
        keys.bind(&[controls::MAP], Action::OpenMap, "map").bind(
            &[controls::TALK],
            Action::Talk,
            "talk",
        );
        keys.bind(&[controls::ORDER], Action::Order, "type a request").bind(
            &[Key::Esc],
            Action::Pause,
            "menu",
        );
        keys
    }

    fn inspect(&mut self, sector: Sector, out: &mut Vec<Command>) {
        if self.map.replace(sector) != Some(sector) {
            out.push(Command::send(self.shown, Request::ViewSector(sector)));
        }
    }

    /// Any line goes to the host as typed. The answer to `v` is shown on the map.
    fn order(&mut self, line: &str, scene: &Scene, out: &mut Vec<Command>) {
        match RawRequest::find(line, SYNTAX).map(|raw| Request::parse(&raw)) {
            Some(Ok(Request::ViewSector(sector))) => self.inspect(sector, out),
            Some(Ok(Request::ViewUniverse)) => self.act(Action::OpenMap, scene, out),
            _ => out.push(Command::send(self.shown, line)),
        }
    }

    fn act(&mut self, action: Action, scene: &Scene, out: &mut Vec<Command>) {
        let (seat, model) = (self.shown, scene.people[self.shown]);
        match action {
            Action::Steer(seat, control) => {
                self.map = None;
                self.helms[seat].press(control, scene.people[seat], is_split(scene), scene.now);
            }
            Action::Advance(cells) => self.helms[seat].advance(cells, model, scene.now),
            Action::EndTurn => self.helms[seat].end_turn(),
            Action::TakeOver => self.shown = self.due.unwrap_or(seat),
            Action::Follow(steps) => {
                let mut names: Vec<_> =
                    model.board.iter().map(|standing| standing.name.clone()).collect();
                names.sort();
                out.push(Command::send(
                    seat,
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
                self.helms[seat].set_course(Place::middle_of(sector), model);
            }
            Action::Talk => out.push(Command::Talk(seat)),
            Action::Order => out.push(Command::Order),
            Action::Pause => out.push(Command::Pause(Vec::new())),
        }
    }
}

impl GameScreen for WarsScreen {
    type Model = Model;

    const ABOUT: &'static str = "Be first to the goal. Collect treasure ($), or shoot it out of others. Moving burns \
        fuel; landing on a planet () restores everything. A star (*) destroys you, and a black hole (@) flings you away.";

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
        let action = match *input {
            Input::Click(Spot::Cell(seat, place)) => {
                self.map = None;
                return self.helms[seat].set_course(place, scene.people[seat]);
            }
            Input::Order(ref line) => return self.order(line, scene, out),
            Input::Hover(Spot::Sector(sector)) if self.map.is_some() => {
                return self.inspect(sector, out);
            }
            Input::Click(Spot::Sector(sector)) if scene.first().room.is_watching() => {
                return self.inspect(sector, out);
            }
            Input::Click(Spot::Sector(sector)) => {
                self.map = Some(sector);
                Some(Action::FlyToSector)
            }
            Input::Click(Spot::Row(row)) => {
                let name = scene.first().board.get(row).map(|standing| standing.name.clone());
                return out
                    .extend(name.map(|name| Command::send(PersonId::FIRST, Request::Look(name))));
            }
            _ => self.keymap(scene).action(input),
        };
        if let Some(action) = action {
            self.act(action, scene, out);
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
        earliest(self.helms.values().zip(scene.people.values()).flat_map(|(helm, model)| {
            let flashing = model.flashes_at(now).next().map(|_| now + FLASH_FRAME);
            [
                helm.deadline(model, now),
                flashing,
                model.room.clock.and_then(|end| end.next_tick(now)),
            ]
        }))
    }
}
