//! The screens of Shoddy Sense.

mod board;
mod chase;
mod curtain;
mod desk;
mod ending;
mod following;
mod gallery;
mod hand_over;
mod keys;
mod layout;
mod lobby;
mod motion;
mod own;
mod picking;
mod play;
mod players;
mod rematch;
mod reveal;
mod review;
pub mod stage;
mod standings;
mod story;
mod table;
mod target;
mod television;
mod tile;
mod tutorial;
mod view;
mod wall;

use super::command::Command;
use super::game_screen::{Attention, GameScreen};
use crate::base::choices::Mode;
use crate::base::person::PerPerson;
use crate::base::time::{Time, earliest};
use crate::sense::model::Model;
use crate::sense::notes::SavedNotes;
use crate::sense::position::Phase;
use crate::sense::protocol::Request;
use crate::term::frame::Frame;
use crate::term::headings::below_title;
use crate::term::input::{Input, Key};
use crate::term::keymap::{Hint, Keymap};
use crate::term::theme::Tone;
use chase::{Show, results};
use desk::{Desk, News, Vantage};
use ending::Ending;
use following::Following;
use hand_over::{HandOver, Situation};
use lobby::LobbyPage;
use reveal::Reveal;
use view::View;

type Scene<'a> = super::game_screen::Scene<'a, Model>;

enum Page<'a> {
    Lobby,
    Curtain(View<'a>),
    Picking(View<'a>),
    Playing(View<'a>),
    Television(View<'a>),
    /// Between two rounds of a chase.
    Results(View<'a>),
    Ending(View<'a>),
    Review(View<'a>),
}

#[derive(Default)]
pub struct SenseScreen {
    desks: PerPerson<Desk>,
    hand_over: HandOver,
    lobby: LobbyPage,
    following: Following,
    ending: Ending,
    /// It covers the page until it ends or a key skips it.
    reveal: Option<Reveal>,
    show: Show,
}

impl SenseScreen {
    /// With each person's notes from before, as [`Command::KeepNotes`] gave them.
    pub fn new(notes: &PerPerson<SavedNotes>) -> Self {
        Self { desks: notes.values().cloned().map(Desk::restored).collect(), ..Self::default() }
    }

    /// None while the person who has the keyboard has no game.
    fn view<'a>(&self, scene: &'a Scene) -> Option<View<'a>> {
        let person = self.hand_over.holder();
        let model = scene.people[person];
        let waiting = self.hand_over.waiting().map(|due| scene.people[due]);
        Some(View { scene, person, model, game: model.game.as_ref()?, waiting })
    }

    fn page<'a>(&self, scene: &'a Scene) -> Page<'a> {
        let Some(view) = self.view(scene) else { return Page::Lobby };
        let vantage = self.desks[view.person].vantage(&view);
        match view.game.phase {
            Phase::Won(_) if self.ending.is_dismissed => Page::Lobby,
            Phase::Won(_) if self.ending.review.is_some() => Page::Review(view),
            Phase::Won(_) => Page::Ending(view),
            Phase::CalledOff => Page::Lobby,
            _ if self.show.shows_results(&view) => Page::Results(view),
            _ if self.hand_over.curtain().is_some() => Page::Curtain(view),
            _ if vantage == Vantage::AllBoards => Page::Television(view),
            Phase::Picking => Page::Picking(view),
            Phase::Playing => Page::Playing(view),
        }
    }

    /// Starts a reveal for the holder's news, and ends the one whose time is up.
    fn follow_reveals(&mut self, news: News, scene: &Scene) {
        let (Page::Playing(view) | Page::Television(view) | Page::Ending(view), News::Deeds(deeds)) =
            (self.page(scene), news)
        else {
            self.reveal = None;
            return;
        };
        self.reveal = self.reveal.filter(|reveal| reveal.end() > scene.now);
        // Being knocked out is not cut short by whatever the others do next.
        if !self.reveal.is_some_and(|reveal| reveal.puts_me_out(view.game)) {
            self.reveal = Reveal::of(view.game, deeds, scene.now).or(self.reveal);
        }
    }

    fn is_covered(&self) -> bool {
        self.reveal.is_some() || self.show.has_moment()
    }

    /// Ends a reveal at any key, and says whether the input is used up. A key that confirms or
    /// goes back is, since it was not meant for the page behind.
    fn skip_reveal(&mut self, input: &Input, now: Time) -> bool {
        let Input::Key(key) = *input else { return self.is_covered() };
        self.show.end_motion();
        let was_covered = self.reveal.take().is_some() || self.show.end_moment(now);
        was_covered && [Key::Enter, Key::SPACE, Key::Esc].contains(&key)
    }

    fn follow_people(&mut self, scene: &Scene, is_new_game: bool) -> Attention {
        let was_due = self.hand_over.due();
        let people = scene.people.values().map(|model| Situation::of(model)).collect();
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

    const ABOUT: &'static str = "Everyone hides one picture. On your turn, attack a square to \
        learn whether it is black or white in every other picture, or guess someone's picture: \
        if you are right they are out, and if you are wrong you are. The last player in wins.";

    fn about(&self, scene: &Scene) -> &'static str {
        let is_chase = match self.view(scene) {
            Some(view) => view.game.chase().is_some(),
            None => scene
                .first()
                .room
                .series
                .current_game
                .as_ref()
                .is_some_and(|it| it.mode == Mode::Chase),
        };
        if is_chase { chase::ABOUT } else { Self::ABOUT }
    }

    fn update(&mut self, scene: &Scene) -> Attention {
        self.desks.match_up(&scene.people);
        let mut is_new_game = false;
        let mut holders_news = News::Deeds(0..0);
        for (person, desk) in self.desks.iter_mut() {
            let news = desk.follow(scene.people[person], scene.now);
            is_new_game |= matches!(news, News::NewGame);
            if person == self.hand_over.holder() {
                holders_news = news;
            }
        }
        if is_new_game {
            self.ending = Ending::default();
        }
        let attention = self.follow_people(scene, is_new_game);
        if scene.hosting_info.is_replay {
            // Time stands still in a paused replay, so motion would hang there.
            self.desks[self.hand_over.holder()].fall = None;
            return attention;
        }
        match self.view(scene).filter(|view| view.game.chase().is_some()) {
            Some(view) => self.show.follow(&view),
            None => {
                self.show = Show::default();
                self.follow_reveals(holders_news, scene);
            }
        }
        attention
    }

    fn tick(&mut self, scene: &Scene, out: &mut Vec<Command>) {
        for (person, desk) in self.desks.iter_mut() {
            if let Some(notes) = desk.changed_notes() {
                out.push(Command::KeepNotes(person, notes));
            }
        }
        self.lobby.tick(scene, out);
        out.extend(self.following.tick(scene, self.ending.is_dismissed));
    }

    fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        let person = self.hand_over.holder();
        let is_deliberate = !matches!(input, Input::Hover(_));
        let model = scene.people[person];
        if model.was_late && is_deliberate && !model.room.is_waiting() {
            out.push(Command::send(person, Request::Here));
        }
        if self.skip_reveal(input, scene.now) || self.show.take_late_key(input, scene.now) {
            return;
        }
        let page = self.page(scene);
        let desk = &mut self.desks[person];
        match page {
            Page::Lobby => self.lobby.input(input, scene, out),
            Page::Curtain(view) => curtain::input(&mut self.hand_over, input, &view, out),
            Page::Picking(view) => picking::input(desk, input, &view, out),
            Page::Playing(view) => play::input(desk, &mut self.hand_over, input, &view, out),
            Page::Television(view) => television::input(desk, input, &view, out),
            Page::Results(view) => results::input(&mut self.show, input, &view, out),
            Page::Ending(view) => self.ending.input(desk, input, &view, out),
            Page::Review(view) => {
                let review = self.ending.review.take();
                self.ending.review = review.and_then(|review| review.after(input, &view));
            }
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if self.is_covered() {
            let mut keys = Keymap::new();
            keys.group("any key", [(Key::Enter, ())], "go on");
            return keys.hints;
        }
        let desk = &self.desks[self.hand_over.holder()];
        match self.page(scene) {
            Page::Lobby => self.lobby.keymap(scene).hints,
            Page::Curtain(_) => curtain::keymap().hints,
            Page::Picking(view) => picking::keymap(&view).hints,
            Page::Playing(view) => play::keymap(desk, &view).hints,
            Page::Television(view) => television::keymap(&view).hints,
            Page::Results(view) => results::keymap(&view).hints,
            Page::Ending(view) => Ending::keymap(desk, &view).hints,
            Page::Review(view) => match &self.ending.review {
                Some(review) => review.keymap(&view).hints,
                None => Vec::new(),
            },
        }
    }

    fn draw(&self, frame: &mut Frame, scene: &Scene) {
        let mut title = scene.area.row(0);
        frame.fill(title, Tone::Bar);
        frame.write(&mut title, " Shoddy Sense ", Tone::BarKey);
        frame.fill(below_title(scene.area), Tone::Table);
        let desk = &self.desks[self.hand_over.holder()];
        let page = self.page(scene);
        match &page {
            Page::Lobby => self.lobby.draw(frame, title, below_title(scene.area), scene),
            Page::Curtain(view) => curtain::draw(&self.hand_over, frame, title, view),
            Page::Picking(view) => picking::draw(desk, frame, title, view),
            Page::Playing(view) => table::draw(desk, frame, title, view),
            Page::Television(view) => television::draw(desk, &self.show, frame, title, view),
            Page::Results(view) => results::draw(&self.show, frame, title, view),
            Page::Ending(view) => self.ending.draw(desk, &self.show, frame, title, view),
            Page::Review(view) => {
                if let Some(review) = &self.ending.review {
                    review.draw(frame, title, view);
                }
            }
        }
        let Some(view) = self.view(scene) else { return };
        if let Some(reveal) = self.reveal {
            reveal.draw(desk, frame, &view);
        }
        self.show.draw_moment(desk, frame, &view);
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let now = scene.now;
        let mut changes = vec![self.reveal.map(|reveal| reveal.deadline(now))];
        changes.extend(self.view(scene).map(|view| self.show.deadline(&view)));
        match self.page(scene) {
            Page::Lobby | Page::Review(_) => {}
            Page::Ending(view) => changes.push(story::next_change(view.model, now)),
            Page::Curtain(view)
            | Page::Picking(view)
            | Page::Playing(view)
            | Page::Television(view)
            | Page::Results(view) => {
                let fall = self.desks[view.person].fall;
                changes.push(fall.and_then(|fall| fall.motion.next_frame(now)));
                changes.push(story::next_change(view.model, now));
                changes.push(self.hand_over.curtain().filter(|&lifts_from| lifts_from > now));
                changes.extend(view.countdowns().map(|end| end.next_tick(now)));
            }
        }
        earliest(changes)
    }
}
