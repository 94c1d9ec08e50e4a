//! The screens of Shoddy Sense.

pub mod art;
mod board;
mod curtain;
mod desk;
mod ending;
mod gallery;
mod hand_over;
mod lobby;
mod picking;
mod play;
mod review;
mod story;
mod table;
mod tutorial;

use super::command::Command;
use super::frame::Frame;
use super::game_screen::{Attention, GameScreen};
use super::geometry::Rect;
use super::input::{Input, Key};
use super::keymap::{Hint, Keymap};
use super::theme::Tone;
use crate::base::person::{PerPerson, PersonId};
use crate::base::time::{Time, earliest};
use crate::sense::model::{Game, Model, Stage};
use crate::sense::notes::SavedNotes;
use crate::sense::protocol::Request;
use desk::Desk;
use hand_over::{HandOver, Standing};

type Scene<'a> = super::game_screen::Scene<'a, Model>;

/// What the seat on screen is looking at.
struct View<'a> {
    scene: &'a Scene<'a>,
    seat: PersonId,
    model: &'a Model,
    game: &'a Game,
    /// Someone else at this terminal, who has to move next.
    waiting: Option<&'a Model>,
}

impl View<'_> {
    fn is_shared(&self) -> bool {
        self.scene.people.len() > 1
    }

    fn send(&self, request: Request) -> Command {
        Command::send(self.seat, request)
    }

    /// What Esc offers in a game.
    fn pause(&self) -> Command {
        let me = &self.model.room.me;
        let label = match self.game.me_playing() {
            Some(_) if self.game.must_pick() && self.scene.venue.is_open => {
                "Decline this game".into()
            }
            Some(_) if self.is_shared() => format!("{me} resigns"),
            Some(_) => "Resign".into(),
            None => "Go to the lobby".into(),
        };
        let is_offered = self.scene.venue.is_open
            || (self.game.me_playing().is_some() && self.game.stage == Stage::Playing);
        Command::Pause(Vec::from_iter(is_offered.then(|| (label, self.send(Request::Leave)))))
    }

    /// The countdowns that this seat can see.
    fn countdowns(&self) -> impl Iterator<Item = Time> {
        let away = self.game.players.iter().filter(|player| self.model.room.is_away(&player.name));
        away.filter_map(|player| player.kept_until).chain(self.model.room.clock)
    }
}

enum Page<'a> {
    Lobby,
    Curtain(View<'a>),
    Picking(View<'a>),
    Play(View<'a>),
    Ending(View<'a>),
    Review(View<'a>),
}

#[derive(Default)]
pub struct SenseScreen {
    desks: PerPerson<Desk>,
    hand_over: HandOver,
    lobby: lobby::LobbyPage,
    ending: ending::Ending,
    review: Option<review::Review>,
    tutorial: tutorial::Tutorial,
}

impl SenseScreen {
    /// With each seat's notes from before, as [`Command::KeepNotes`] gave them.
    pub fn new(notes: &PerPerson<SavedNotes>) -> Self {
        Self { desks: notes.values().cloned().map(Desk::restored).collect(), ..Self::default() }
    }

    fn page<'a>(&self, scene: &'a Scene) -> Page<'a> {
        let model = scene.people[self.hand_over.holder()];
        let Some(game) = &model.game else { return Page::Lobby };
        let waiting = self.hand_over.waiting().map(|due| scene.people[due]);
        let view = View { scene, seat: self.hand_over.holder(), model, game, waiting };
        match game.stage {
            Stage::Won(_) if self.ending.is_dismissed => Page::Lobby,
            Stage::Won(_) if self.review.is_some() => Page::Review(view),
            Stage::Won(_) => Page::Ending(view),
            _ if self.hand_over.curtain().is_some() => Page::Curtain(view),
            Stage::Picking => Page::Picking(view),
            Stage::Playing => Page::Play(view),
        }
    }

    fn follow_people(&mut self, scene: &Scene, is_new_game: bool) -> Attention {
        let was_due = self.hand_over.due();
        let people = scene.people.values().map(|model| Standing::of(model)).collect();
        self.hand_over.follow(&people, is_new_game, scene.now);
        if self.hand_over.curtain().is_some() {
            for (_, desk) in self.desks.iter_mut() {
                desk.is_peeking = false;
            }
        }
        match self.hand_over.due() {
            Some(due) if Some(due) != was_due => Attention::TurnHasCome,
            _ => Attention::NotNeeded,
        }
    }
}

impl GameScreen for SenseScreen {
    type Model = Model;

    const ABOUT: &'static str = "Everyone hides one picture. On your turn, attack a square to learn whether it is \
        black or white in every other picture, or guess someone's picture: if you are right they are out, \
        and if you are wrong you are. The last player in wins.";

    fn update(&mut self, scene: &Scene) -> Attention {
        self.desks.match_up(&scene.people);
        let mut is_new_game = false;
        for (person, desk) in self.desks.iter_mut() {
            is_new_game |= desk.follow(scene.people[person], scene);
        }
        if is_new_game {
            (self.ending, self.review) = Default::default();
        }
        let attention = self.follow_people(scene, is_new_game);
        if let Page::Play(view) = self.page(scene) {
            self.tutorial.follow(&self.desks[self.hand_over.holder()], &view);
        }
        attention
    }

    fn tick(&mut self, scene: &Scene, out: &mut Vec<Command>) {
        for (person, desk) in self.desks.iter_mut() {
            if let Some(notes) = desk.changed_notes() {
                out.push(Command::KeepNotes(person, notes));
            }
        }
        self.lobby.follow_games(scene, self.ending.is_dismissed, out);
    }

    fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        let (page, desk) = (self.page(scene), &mut self.desks[self.hand_over.holder()]);
        match page {
            Page::Lobby => self.lobby.input(input, scene, out),
            Page::Curtain(view) => curtain::input(&mut self.hand_over, input, &view, out),
            Page::Picking(view) => picking::input(desk, input, &view, out),
            Page::Play(view)
                if view.waiting.is_some() && passing_keys().action(input).is_some() =>
            {
                self.hand_over.pass(scene.now)
            }
            Page::Play(view) => play::input(desk, &mut self.hand_over, input, &view, out),
            Page::Ending(view) => self.review = self.ending.input(input, &view, out),
            Page::Review(view) => {
                self.review.take_if(|review| review.is_closed_by(input, &view));
            }
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let desk = &self.desks[self.hand_over.holder()];
        match self.page(scene) {
            Page::Lobby => self.lobby.keymap(scene).hints,
            Page::Curtain(_) => curtain::keymap().hints,
            Page::Picking(view) => picking::keymap(&view).hints,
            Page::Play(view) if view.waiting.is_some() => {
                [passing_keys().hints, play::keymap(desk, &view).hints].concat()
            }
            Page::Play(view) => play::keymap(desk, &view).hints,
            Page::Ending(view) => self.ending.keymap(&view).hints,
            Page::Review(_) => review::Review::keymap().hints,
        }
    }

    fn draw(&self, frame: &mut Frame, scene: &Scene) {
        let mut title = scene.area.row(0);
        let area = below_title(scene);
        frame.fill(title, Tone::Bar);
        frame.write(&mut title, " Shoddy Sense ", Tone::BarKey);
        let desk = &self.desks[self.hand_over.holder()];
        match self.page(scene) {
            Page::Lobby => self.lobby.draw(frame, title, area, scene),
            Page::Curtain(view) => curtain::draw(&self.hand_over, frame, title, area, &view),
            Page::Picking(view) => picking::draw(desk, frame, title, area, &view),
            Page::Play(view) => {
                table::draw(desk, frame, title, area, &view, self.tutorial.lesson(&view))
            }
            Page::Ending(view) => self.ending.draw(frame, title, area, &view),
            Page::Review(view) => {
                self.review.iter().for_each(|review| review.draw(frame, title, area, &view))
            }
        }
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let (Page::Curtain(view) | Page::Picking(view) | Page::Play(view)) = self.page(scene)
        else {
            return None;
        };
        let ticks = view.countdowns().map(|end| end.next_tick(scene.now));
        let fading = story::next_change(view.model, scene.now);
        earliest(ticks.chain([fading, self.hand_over.curtain().filter(|&then| then > scene.now)]))
    }
}

fn below_title(scene: &Scene) -> Rect {
    let mut area = scene.area;
    area.cut_top(1);
    area
}

fn passing_keys() -> Keymap<()> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Enter], (), "pass on");
    keys
}

/// The right end of the title: what is happening, and how long is left for it.
fn draw_status(frame: &mut Frame, title: &mut Rect, status: &str, is_urgent: bool, view: &View) {
    let clock = view.model.room.clock.map(|end| format!(" {} s", end.seconds_from(view.scene.now)));
    let status = format!(" {status}{} ", clock.unwrap_or_default());
    frame.write_right(title, &status, if is_urgent { Tone::Urgent } else { Tone::Bar });
}
