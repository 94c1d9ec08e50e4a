//! The screens of StahrWars.

mod badges;
mod bearings;
mod camera;
mod caption;
mod effects;
mod figure;
mod gauges;
mod glides;
mod glyphs;
mod headline;
mod held;
mod inspection;
mod keys;
mod labels;
mod landmarks;
mod layout;
mod map;
mod mode;
mod modes;
mod moments;
mod orders;
mod pilot;
mod projection;
mod repeats;
mod results;
mod scene;
mod scores;
pub mod skirmish;
mod space;
mod spectator;
mod sprites;
mod stage;
mod state;
mod tags;
mod ticker;
mod title;
mod tutorial;
mod viewport;

use std::collections::BTreeSet;
use std::time::Duration;

use keys::Action;
use moments::Moments;
use pilot::Sharing;
use scene::{Scene, is_spectator, is_split};
use state::ScreenState;

use self::scene::Target;
use super::command::Command;
use super::controls::Control;
use super::game_screen::{Attention, GameScreen};
use crate::base::{Name, Pace, PerPerson, PersonId, Time, earliest, seconds};
use crate::term::{Frame, Hint, Input, Spot, next_of};
use crate::wars::protocol::{Request, SYNTAX};
use crate::wars::{Model, Place, RoundStage, Sector};
use crate::wire::RawRequest;

/// A replay that moves on by more than this at once has been wound.
const LONGEST_STEP: Duration = seconds(5);

#[derive(Default)]
pub struct WarsScreen {
    state: ScreenState,
    /// The request for the whole universe has been sent, and has not yet had its effect.
    has_asked_for_field: bool,
    last_update: Time,
}

/// The input that a click on this place would be, for the first person's pilot.
#[cfg(any(test, feature = "lab"))]
pub fn click_on(place: Place) -> Input {
    Input::Click(Spot::of(Target::Cell(PersonId::FIRST, place)))
}

/// In the order of their names. The board alone would leave out most of a large game.
fn captains_in_play(model: &Model) -> Vec<Name> {
    let plays = |name: &&Name| !model.has_teams() || model.team_of(name).is_some();
    let on_the_board = model.board.iter().map(|standing| &standing.name);
    let names: BTreeSet<_> = on_the_board.chain(model.captains.keys()).filter(plays).collect();
    names.into_iter().cloned().collect()
}

impl WarsScreen {
    /// After a replay has been wound, nothing that was seen before is news or a guide any more.
    fn note_jump_in_time(&mut self, scene: &Scene) {
        let last = std::mem::replace(&mut self.last_update, scene.now);
        if scene.hosting.is_replay && (scene.now < last || scene.now - last > LONGEST_STEP) {
            self.state.moments = PerPerson::default();
            self.state.camera.forget_the_past();
        }
    }

    fn inspect(&mut self, sector: Sector, out: &mut Vec<Command>) {
        if self.state.inspected != Some(sector) {
            self.state.inspected = Some(sector);
            out.push(Command::send(self.state.shown, Request::ViewSector(sector)));
        }
    }

    /// Sends a typed request as it is. One for a view opens the map, where its answer is shown.
    fn order(&mut self, line: &str, scene: &Scene, out: &mut Vec<Command>) {
        match RawRequest::find(line, SYNTAX).map(|raw| Request::parse(&raw)) {
            Some(Ok(Request::ViewSector(sector))) => self.inspect(sector, out),
            Some(Ok(Request::ViewUniverse)) => self.act(Action::OpenMap, scene, out),
            _ => out.push(Command::send(self.state.shown, line)),
        }
    }

    /// Turns a spectator's view to a ship of their own choice.
    fn follow(&mut self, name: Name, out: &mut Vec<Command>) {
        self.state.camera.choose_by_hand();
        out.push(Command::send(PersonId::FIRST, Request::Look(name)));
    }

    fn click(&mut self, spot: &Spot, scene: &Scene, out: &mut Vec<Command>) {
        let model = scene.people[self.state.shown];
        match (spot, spot.get()) {
            (_, Some(Target::Sector(sector))) if is_spectator(scene) => self.inspect(sector, out),
            (&Spot::Row(row), _) if is_spectator(scene) => {
                if let Some(standing) = model.board.get(row) {
                    self.follow(standing.name.clone(), out);
                }
            }
            // A spectator has no ship to set a course for.
            (_, Some(Target::Cell(..))) if is_spectator(scene) => {}
            (_, Some(Target::Cell(person, place))) => {
                self.close_map(person);
                self.state.pilots[person].click(place, scene.people[person]);
            }
            (_, Some(Target::Sector(sector))) => {
                self.state.inspected = Some(sector);
                self.act(Action::FlyToSector, scene, out);
            }
            (_, Some(Target::Team(person, team))) => {
                out.push(Command::send(person, Request::Team(team)))
            }
            _ => {}
        }
    }

    fn close_map(&mut self, person: PersonId) {
        self.state.inspected = None;
        self.state.has_map_open[person] = false;
    }

    /// Any key ends the question whether to scuttle, unless the other player flies with it.
    /// Only one player is asked at a time, since they share the key that answers.
    fn withdraw_questions(&mut self, action: &Action) {
        for (person, pilot) in self.state.pilots.iter_mut() {
            match *action {
                Action::Steer(other, control) if other != person && control != Control::Scuttle => {
                }
                _ => pilot.withdraw_question(),
            }
        }
    }

    fn act(&mut self, action: Action, scene: &Scene, out: &mut Vec<Command>) {
        let person = self.state.shown;
        let model = scene.people[person];
        self.withdraw_questions(&action);
        match action {
            Action::Steer(person, control) => {
                self.close_map(person);
                let sharing = if is_split(scene) { Sharing::SplitScreen } else { Sharing::Alone };
                self.state.pilots[person].hold(held::controls(person, scene));
                self.state.pilots[person].press(control, sharing, scene.people[person], scene.now);
            }
            Action::Advance(cells) => self.state.pilots[person].advance(cells, model, scene.now),
            Action::EndTurn => self.state.pilots[person].end_turn(model, scene.now),
            Action::Scuttle(person) => self.state.pilots[person].scuttle(scene.people[person]),
            Action::KeepShip => {}
            Action::TakeOver => self.state.shown = self.state.due.unwrap_or(person),
            Action::Follow(steps) => {
                self.follow(next_of(&captains_in_play(model), &model.subject, steps), out);
            }
            Action::StartCamera => self.state.camera.choose_automatically(),
            Action::NextTeam(person) => {
                let model = scene.people[person];
                let teams: Vec<_> = model.teams.iter().map(|standing| standing.team).collect();
                if let Some(own) = model.team_of(&model.room.me) {
                    out.push(Command::send(person, Request::Team(next_of(&teams, &own, 1))));
                }
            }

            Action::ToggleMap(person) => self.state.has_map_open[person] ^= true,
            Action::OpenMap if is_split(scene) => self.state.has_map_open[person] = true,
            Action::OpenMap => self.inspect(model.eye.sector(), out),
            Action::CloseMaps => scene.people.ids().for_each(|person| self.close_map(person)),
            Action::MoveOnMap(columns, rows) => {
                self.inspect(self.state.inspected.unwrap_or_default().shifted(columns, rows), out)
            }
            Action::FlyToSector => {
                let sector = self.state.inspected.take().unwrap_or_default();
                self.state.pilots[person].set_course(Place::middle_of(sector), model);
            }
            Action::Give(command) => out.push(command),
        }
    }
}

impl GameScreen for WarsScreen {
    type Model = Model;

    const ABOUT: &'static str = "The best score wins. In a race, collect treasure ($) from hoards, \
        or shoot it out of others. In a conquest, land on beacons and hold them; with a \
        teammate near, one is fortified (+) and scores more. A planet restores everything, a star \
        destroys you, and a black hole flings you away. Click on space to fly there, or on a ship to fire.";

    fn update(&mut self, scene: &Scene) -> Attention {
        self.note_jump_in_time(scene);
        self.state.pilots.match_up(&scene.people);
        self.state.moments.match_up(&scene.people);
        self.state.has_map_open.match_up(&scene.people);
        self.state.glides.match_up(&scene.people);
        for (person, glides) in self.state.glides.iter_mut() {
            // In a replay that is paused, a ship would hang between two cells.
            if scene.settings.motion && scene.theme.has_pixels() && !scene.is_paused {
                glides.update(scene.people[person], scene.now);
            } else {
                *glides = Default::default();
            }
        }
        self.state.badges.update(scene.first());
        let is_paused = matches!(scene.first().stage, RoundStage::Paused(_));
        self.state.paused_at = is_paused.then(|| self.state.paused_at.unwrap_or(scene.now));
        let mut moments = std::mem::take(&mut self.state.moments);
        for (person, moments) in moments.iter_mut() {
            moments.update(self.state.context(person, scene), scene);
        }
        self.state.moments = moments;
        if is_spectator(scene) {
            self.state.camera.update(scene.first(), scene.hosting.is_replay, scene.now);
            return Attention::NotNeeded;
        }
        if scene.hosting.is_tutorial {
            self.state.tutorial.follow(scene.first(), self.state.inspected.is_some(), scene.now);
        }
        let was_due = self.state.due;
        self.state.due = scene.people.find(|model| model.actions().is_some());
        if self.state.due.is_some() && self.state.due != was_due {
            Attention::TurnHasCome
        } else {
            Attention::NotNeeded
        }
    }

    fn tick(&mut self, scene: &Scene, out: &mut Vec<Command>) {
        if is_spectator(scene) {
            let model = scene.first();
            let field = model.request_for_field().filter(|_| !scene.hosting.is_replay);
            let has_asked = std::mem::replace(&mut self.has_asked_for_field, field.is_some());
            let look = self.state.camera.cut(model, scene.now).map(Request::Look);
            let requests = field.filter(|_| !has_asked).into_iter().chain(look);
            return out.extend(requests.map(|request| Command::send(PersonId::FIRST, request)));
        }
        for (person, pilot) in self.state.pilots.iter_mut() {
            pilot.hold(held::controls(person, scene));
            if let Some(order) = pilot.next_order(scene.people[person], scene.now) {
                out.push(Command::send(person, order));
            }
        }
    }

    fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        if let Input::Key(_) = input {
            self.state.moments.values_mut().for_each(Moments::skip);
        }
        match (input, input.target()) {
            (Input::Answer(line), _) => {
                self.order(&line.get::<String>().unwrap_or_default(), scene, out)
            }
            (Input::Hover(_), Some(Target::Sector(sector))) if self.state.inspected.is_some() => {
                self.inspect(sector, out)
            }
            (Input::Click(spot), _) => self.click(spot, scene, out),
            _ => {
                if let Some(action) = keys::keymap(&self.state, scene).action(input) {
                    self.act(action, scene, out);
                }
            }
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        keys::keymap(&self.state, scene).hints
    }

    fn draw(&self, frame: &mut Frame, scene: &Scene) {
        layout::draw(&self.state, frame, scene.area, scene);
    }

    fn is_flying(&self, scene: &Scene) -> bool {
        let model = scene.first();
        let is_under_way = matches!(model.stage, RoundStage::Countdown(_) | RoundStage::Playing(_));
        is_under_way
            && model.pace != Pace::Turns
            && !is_spectator(scene)
            && self.state.inspected.is_none()
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let now = scene.now;
        let mut due = self.state.tutorial.deadline();
        for ((person, pilot), moments) in self.state.pilots.iter().zip(self.state.moments.values())
        {
            let model = scene.people[person];
            due = earliest([
                due,
                pilot.deadline(model, now),
                moments.deadline(now),
                viewport::next_change(self.state.context(person, scene), layout::frame_gap(scene)),
                moments.confetti.and_then(|it| it.next_frame(now)),
                stage::next_tick(model, now),
                ticker::deadline(&model.room, now),
            ]);
        }
        due
    }
}
