//! The screens of Shoddy Sense.

mod auto_follow;
mod backdrop;
mod board;
mod card_grid;
mod ending;
mod gallery;
mod hand_over;
mod hand_over_page;
mod layout;
mod lobby;
mod log;
mod mode;
mod modes;

mod overview;
mod person_state;
mod picking;
mod play;
mod play_view;
mod players;
mod rematch;
mod standings;
#[cfg(test)]
mod testing;
mod tile;
mod tutorial;
mod view;

use auto_follow::AutoFollow;
use ending::Ending;
use hand_over::{HandOver, Situation};
use lobby::LobbyPage;
use mode::ModeScreen;
use person_state::{BoardsShown, News, PersonState};
use smart_default::SmartDefault;
use view::{Scene, View};

use super::command::Command;
use super::game_screen::{Attention, GameScreen};
use crate::base::{Mode, PerPerson, Time, earliest};
use crate::sense::protocol::Request;
use crate::sense::{Model, Phase, SavedNotes};
use crate::term::headings::bar;
use crate::term::{Frame, Hint, Input, Key, Keymap, below_title};

enum Page<'a> {
    Lobby,
    HandOver(View<'a>),
    Picking(View<'a>),
    Playing(View<'a>),
    Overview(View<'a>),
    OfMode(View<'a>),
    Ending(View<'a>),
}

#[derive(SmartDefault)]
pub struct SenseScreen {
    states: PerPerson<PersonState>,
    hand_over: HandOver,
    lobby: LobbyPage,
    auto_follow: AutoFollow,
    ending: Ending,
    /// The mode of the game in view, for which `mode` was made.
    shown: Option<Mode>,
    #[default(modes::screen(None))]
    mode: Box<dyn ModeScreen>,
}

impl SenseScreen {
    /// With each person's notes from before, as [`Command::KeepNotes`] gave them.
    pub fn new(notes: &PerPerson<SavedNotes>) -> Self {
        let states = notes.values().cloned().map(PersonState::restored).collect();
        Self { states, ..Self::default() }
    }

    /// None while the person who has the keyboard has no game.
    fn view<'a>(&self, scene: &'a Scene) -> Option<View<'a>> {
        let person = self.hand_over.holder();
        let model = scene.people[person];
        let waiting = self.hand_over.waiting().map(|due| scene.people[due]);
        let game = model.game.as_ref().filter(|game| Some(game.mode) == self.shown)?;
        Some(View { scene, style: self.mode.style(), person, model, game, waiting })
    }

    fn page<'a>(&self, scene: &'a Scene) -> Page<'a> {
        let Some(view) = self.view(scene) else { return Page::Lobby };
        let boards_shown = self.states[view.person].boards_shown(&view);
        match view.game.phase {
            Phase::Won(_) if self.ending.is_dismissed => Page::Lobby,
            _ if self.mode.has_page(&view) => Page::OfMode(view),
            Phase::Won(_) => Page::Ending(view),
            Phase::CalledOff => Page::Lobby,
            _ if self.hand_over.hidden_until().is_some() => Page::HandOver(view),
            _ if boards_shown == BoardsShown::AllBoards => Page::Overview(view),
            Phase::Picking => Page::Picking(view),
            Phase::Playing => Page::Playing(view),
        }
    }

    /// Ends a reveal at any key, and says whether the input is used up. A key that confirms or
    /// goes back is, since it was not meant for the page behind.
    fn skip_reveal(&mut self, input: &Input, scene: &Scene) -> bool {
        let was_covered = self.mode.is_covering();
        let Input::Key(key) = *input else { return was_covered };
        if let Some(view) = self.view(scene) {
            self.mode.skip(&view);
        }
        was_covered && [Key::Enter, Key::SPACE, Key::Esc].contains(&key)
    }

    fn follow_people(&mut self, scene: &Scene, is_new_game: bool) -> Attention {
        let was_due = self.hand_over.due();
        let people = scene.people.values().map(|model| Situation::of(model)).collect();
        self.hand_over.follow(&people, is_new_game, scene.now);
        if self.hand_over.hidden_until().is_some() {
            for (_, state) in self.states.iter_mut() {
                state.is_peeking = false;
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

    const ABOUT: &'static str = modes::USUAL_STYLE.about;

    fn about(&self, scene: &Scene) -> &'static str {
        let next = scene.first().room.series.mode();
        modes::screen(self.shown.or(next)).style().about
    }

    fn update(&mut self, scene: &Scene) -> Attention {
        self.states.match_up(&scene.people);
        let mut is_new_game = false;
        let mut holders_news = News::Moves(0..0);
        for (person, state) in self.states.iter_mut() {
            let news = state.follow(scene.people[person], scene.now);
            is_new_game |= matches!(news, News::NewGame);
            state.fall = state.fall.filter(|_| scene.settings.motion);
            if person == self.hand_over.holder() {
                holders_news = news;
            }
        }
        if is_new_game {
            self.ending = Ending::default();
            self.mode.begin_game();
        }
        let attention = self.follow_people(scene, is_new_game);
        let shown = scene.people[self.hand_over.holder()].game.as_ref().map(|game| game.mode);
        if shown != self.shown {
            (self.shown, self.mode) = (shown, modes::screen(shown));
        }
        if scene.hosting.is_replay {
            // Time stands still in a paused replay, so motion would hang there.
            self.states[self.hand_over.holder()].fall = None;
            return attention;
        }
        if let Some(view) = self.view(scene) {
            let is_seen =
                matches!(self.page(scene), Page::Playing(_) | Page::Overview(_) | Page::Ending(_));
            self.mode.update(is_seen.then_some(holders_news), &view);
        }
        attention
    }

    fn tick(&mut self, scene: &Scene, out: &mut Vec<Command>) {
        for (person, state) in self.states.iter_mut() {
            if let Some(notes) = state.changed_notes() {
                out.push(Command::KeepNotes(person, notes));
            }
        }
        self.lobby.tick(scene, out);
        out.extend(self.auto_follow.tick(scene, self.ending.is_dismissed));
    }

    fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        let person = self.hand_over.holder();
        let is_deliberate = !matches!(input, Input::Hover(_));
        let model = scene.people[person];
        if model.was_late && is_deliberate && !model.room.is_waiting() {
            out.push(Command::send(person, Request::Here));
        }
        if self.skip_reveal(input, scene) || self.mode.takes_late_key(input, scene.now) {
            return;
        }
        let page = self.page(scene);
        let state = &mut self.states[person];
        match page {
            Page::Lobby => self.lobby.input(input, scene, out),
            Page::HandOver(view) => hand_over_page::input(&mut self.hand_over, input, &view, out),
            Page::Picking(view) => picking::input(state, input, &view, out),
            Page::Playing(view) => play::input(state, &mut self.hand_over, input, &view, out),
            Page::Overview(view) => overview::input(state, input, &view, out),
            Page::OfMode(view) => self.mode.page_input(input, &view, out),
            Page::Ending(view) => self.ending.input(state, &mut *self.mode, input, &view, out),
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if self.mode.is_covering() {
            let mut keys = Keymap::new();
            keys.group("any key", [(Key::Enter, ())], "go on");
            return keys.hints;
        }
        let state = &self.states[self.hand_over.holder()];
        match self.page(scene) {
            Page::Lobby => self.lobby.keymap(scene).hints,
            Page::HandOver(_) => hand_over_page::keymap().hints,
            Page::Picking(view) => picking::keymap(&view).hints,
            Page::Playing(view) => play::keymap(state, &view).hints,
            Page::Overview(view) => overview::keymap(&view).hints,
            Page::OfMode(view) => self.mode.page_hints(&view),
            Page::Ending(view) => Ending::keymap(state, &*self.mode, &view).hints,
        }
    }

    fn draw(&self, frame: &mut Frame, scene: &Scene) {
        let title = bar(frame, scene.area, "Shoddy Sense");

        let state = &self.states[self.hand_over.holder()];
        let page = self.page(scene);
        match &page {
            Page::Lobby => {
                self.lobby.view(scene).draw(frame, title, below_title(scene.area), scene)
            }
            Page::HandOver(view) => hand_over_page::draw(&self.hand_over, frame, title, view),
            Page::Picking(view) => picking::draw(state, frame, title, view),
            Page::Playing(view) => play_view::draw(state, &*self.mode, frame, title, view),
            Page::Overview(view) => overview::draw(state, &*self.mode, frame, title, view),
            Page::OfMode(view) => self.mode.draw_page(frame, title, view),
            Page::Ending(view) => self.ending.draw(state, &*self.mode, frame, title, view),
        }
        if let Some(view) = self.view(scene) {
            self.mode.draw_cover(state, frame, &view);
        }
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let now = scene.now;
        let mut changes = vec![self.view(scene).and_then(|view| self.mode.deadline(&view))];
        match self.page(scene) {
            Page::Lobby => {}
            Page::OfMode(view) if view.game.is_over() => {}
            Page::Ending(view) => changes.push(log::next_change(view.model, now)),
            Page::HandOver(view)
            | Page::Picking(view)
            | Page::Playing(view)
            | Page::Overview(view)
            | Page::OfMode(view) => {
                let fall = self.states[view.person].fall;
                changes.push(fall.and_then(|fall| fall.motion.next_frame(now)));
                changes.push(log::next_change(view.model, now));
                changes.push(self.hand_over.hidden_until().filter(|&lifts_from| lifts_from > now));
                changes.extend(view.countdowns().map(|end| end.next_tick(now)));
            }
        }
        earliest(changes)
    }
}
