//! The screens of Shoddy Sense.

pub mod art;
mod board;
mod curtain;
mod desk;
mod ending;
mod gallery;
mod hand_over;
mod layout;
mod lobby;
mod motion;
mod own;
mod picking;
mod play;
mod players;
mod reveal;
mod review;
mod story;
mod table;
mod tutorial;

use super::command::Command;
use super::frame::{Frame, columns};
use super::game_screen::{Attention, GameScreen};
use super::geometry::Rect;
use super::input::{Input, Key};
use super::keymap::{Hint, Keymap};
use super::theme::Tone;
use crate::base::person::{PerPerson, PersonId};
use crate::base::time::{Time, earliest};
use crate::sense::model::{Game, Model};
use crate::sense::notes::SavedNotes;
use crate::sense::position::{Phase, PlayerId};
use crate::sense::protocol::Request;
use desk::{Desk, News};
use ending::Ending;
use hand_over::{HandOver, Situation};
use lobby::LobbyPage;
use reveal::Reveal;

type Scene<'a> = super::game_screen::Scene<'a, Model>;

/// What the person at the keyboard is looking at.
struct View<'a> {
    scene: &'a Scene<'a>,
    person: PersonId,
    model: &'a Model,
    game: &'a Game,
    /// Someone else at this terminal, who has to move next.
    waiting: Option<&'a Model>,
}

impl View<'_> {
    fn is_shared(&self) -> bool {
        self.scene.people.len() > 1
    }

    /// The player whom the screen calls "you". At a shared terminal everyone has their name.
    fn reader(&self) -> Option<PlayerId> {
        self.game.me.filter(|_| !self.is_shared())
    }

    fn name_or(&self, player: PlayerId, you: &str) -> String {
        if self.reader() == Some(player) { you.into() } else { self.game.name(player).to_string() }
    }

    fn may_show_secrets(&self, desk: &Desk) -> bool {
        !self.is_shared() || desk.is_peeking
    }

    /// How many pictures a player could still have.
    fn candidates(&self, player: PlayerId) -> usize {
        self.game.position.board(player).candidates(&self.model.pictures).len()
    }

    fn area(&self) -> Rect {
        below_title(self.scene)
    }

    fn send(&self, request: Request) -> Command {
        Command::send(self.person, request)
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
            || (self.game.me_playing().is_some() && self.game.phase == Phase::Playing);
        Command::Pause(if is_offered { vec![(label, self.send(Request::Leave))] } else { vec![] })
    }

    /// The countdowns that this person can see.
    fn countdowns(&self) -> impl Iterator<Item = Time> {
        let away = self.game.players.iter().filter(|player| self.model.room.is_away(&player.name));
        away.filter_map(|player| player.kept_until).chain(self.model.room.clock)
    }
}

enum Page<'a> {
    Lobby,
    Curtain(View<'a>),
    Picking(View<'a>),
    Playing(View<'a>),
    Ending(View<'a>),
    Review(View<'a>),
}

#[derive(Default)]
pub struct SenseScreen {
    desks: PerPerson<Desk>,
    hand_over: HandOver,
    lobby: LobbyPage,
    ending: Ending,
    /// It covers the page until it ends or a key skips it.
    reveal: Option<Reveal>,
}

impl SenseScreen {
    /// With each person's notes from before, as [`Command::KeepNotes`] gave them.
    pub fn new(notes: &PerPerson<SavedNotes>) -> Self {
        Self { desks: notes.values().cloned().map(Desk::restored).collect(), ..Self::default() }
    }

    fn page<'a>(&self, scene: &'a Scene) -> Page<'a> {
        let model = scene.people[self.hand_over.holder()];
        let Some(game) = &model.game else { return Page::Lobby };
        let waiting = self.hand_over.waiting().map(|due| scene.people[due]);
        let view = View { scene, person: self.hand_over.holder(), model, game, waiting };
        match game.phase {
            Phase::Won(_) if self.ending.is_dismissed => Page::Lobby,
            Phase::Won(_) if self.ending.review.is_some() => Page::Review(view),
            Phase::Won(_) => Page::Ending(view),
            Phase::CalledOff => Page::Lobby,
            _ if self.hand_over.curtain().is_some() => Page::Curtain(view),
            Phase::Picking => Page::Picking(view),
            Phase::Playing => Page::Playing(view),
        }
    }

    /// Starts a reveal for the holder's news, and ends the one whose time is up.
    fn follow_reveals(&mut self, news: News, scene: &Scene) {
        let (Page::Playing(view) | Page::Ending(view), News::Deeds(deeds)) =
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

    /// Ends a reveal at any key, and says whether the input is used up. A key that confirms or
    /// goes back is, since it was not meant for the page behind.
    fn skip_reveal(&mut self, input: &Input) -> bool {
        match *input {
            Input::Key(key) => {
                self.reveal.take().is_some() && [Key::Enter, Key::SPACE, Key::Esc].contains(&key)
            }
            _ => self.reveal.is_some(),
        }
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
        if scene.venue.is_replay {
            // Time stands still in a paused replay, so motion would hang there.
            self.desks[self.hand_over.holder()].fall = None;
        } else {
            self.follow_reveals(holders_news, scene);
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
        if self.skip_reveal(input) {
            return;
        }
        let page = self.page(scene);
        let desk = &mut self.desks[self.hand_over.holder()];
        match page {
            Page::Lobby => self.lobby.input(input, scene, out),
            Page::Curtain(view) => curtain::input(&mut self.hand_over, input, &view, out),
            Page::Picking(view) => picking::input(desk, input, &view, out),
            Page::Playing(view) => play::input(desk, &mut self.hand_over, input, &view, out),
            Page::Ending(view) => self.ending.input(desk, input, &view, out),
            Page::Review(view) => {
                let review = self.ending.review.take();
                self.ending.review = review.and_then(|review| review.after(input, &view));
            }
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if self.reveal.is_some() {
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
        frame.fill(below_title(scene), Tone::Table);
        let desk = &self.desks[self.hand_over.holder()];
        let page = self.page(scene);
        match &page {
            Page::Lobby => self.lobby.draw(frame, title, below_title(scene), scene),
            Page::Curtain(view) => curtain::draw(&self.hand_over, frame, title, view),
            Page::Picking(view) => picking::draw(desk, frame, title, view),
            Page::Playing(view) => table::draw(desk, frame, title, view),
            Page::Ending(view) => self.ending.draw(desk, frame, title, view),
            Page::Review(view) => {
                if let Some(review) = &self.ending.review {
                    review.draw(frame, title, view);
                }
            }
        }
        if let (Some(reveal), Page::Playing(view) | Page::Ending(view)) = (self.reveal, &page) {
            reveal.draw(desk, frame, view);
        }
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let now = scene.now;
        let mut changes = vec![self.reveal.map(|reveal| reveal.deadline(now))];
        match self.page(scene) {
            Page::Lobby | Page::Review(_) => {}
            Page::Ending(view) => changes.push(story::next_change(view.model, now)),
            Page::Curtain(view) | Page::Picking(view) | Page::Playing(view) => {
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

fn below_title(scene: &Scene) -> Rect {
    let mut area = scene.area;
    area.cut_top(1);
    area
}

/// Writes what is happening, and how long is left for it, at the end of `title`. Takes that room
/// from it, and gives it.
fn draw_status(frame: &mut Frame, title: &mut Rect, status: &str, tone: Tone, view: &View) -> Rect {
    let clock = view.model.room.clock.map(|end| format!(" {} s", end.seconds_from(view.scene.now)));
    let status = format!(" {status}{} ", clock.unwrap_or_default());
    let area = title.cut_right(columns(&status));
    frame.text(area, &status, tone);
    area
}
