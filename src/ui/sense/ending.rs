//! The end of a game: the winner, every player's picture and fate, and the score.

use std::cmp::Reverse;

use super::chase::{Show, results};
use super::desk::Desk;
use super::keys::bind_more_players;
use super::rematch::{self, Rematch};
use super::review::Review;
use super::view::fitting;
use super::wall::{Wall, Words};
use super::{View, standings, story, television, tutorial};
use crate::base::text::counted;
use crate::sense::model::Game;
use crate::sense::position::{Deed, Phase, PlayerId};
use crate::sense::protocol::Request;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::{Input, Key};
use crate::term::keymap::Keymap;
use crate::term::lettering;
use crate::term::theme::Tone;
use crate::ui::command::{AppCommand, Command};
use crate::ui::messages;
use crate::ui::prompt::bind_talk;
use crate::ui::series::points;

/// A player's name over their picture, and its name and their fate under it.
const WORDS: Words = Words { columns: 19, rows: 3 };

#[derive(Default)]
pub struct Ending {
    pub is_dismissed: bool,
    pub review: Option<Review>,
    page: usize,
}

#[derive(Clone, Copy)]
pub enum Action {
    Again,
    Go,
    Review,
    Next,
    Page,
    Peek,
    Talk,
    Back,
}

impl Ending {
    pub(super) fn keymap(desk: &Desk, view: &View) -> Keymap<Action> {
        let mut keys = Keymap::new();
        for (key, action, label) in offers(view) {
            keys.char(key, action, label);
        }
        let wall = match view.game.chase() {
            Some(_) => results::Parts::new(view).wall,
            None => Parts::new(view).wall,
        };
        bind_more_players(&mut keys, wall.pages(), Action::Page);
        if view.is_shared() && desk.wrong_guess(view.game).is_some() {
            keys.char('o', Action::Peek, "peek at your guess");
        }
        bind_talk(&mut keys, Action::Talk, view.scene.hosting_info);
        keys.bind(&[Key::Esc], Action::Back, way_back(view).0);
        keys
    }

    pub(super) fn input(
        &mut self,
        desk: &mut Desk,
        input: &Input,
        view: &View,
        out: &mut Vec<Command>,
    ) {
        let Some(action) = Self::keymap(desk, view).action(input) else { return };
        desk.is_peeking = matches!(action, Action::Peek) && !desk.is_peeking;
        match action {
            Action::Again => rematch::ask(view, out),
            Action::Go => out.push(view.send(Request::Go)),
            Action::Review => self.review = Review::of(view),
            Action::Next => out.push(AppCommand::ChooseNext.into()),
            Action::Page => self.page += 1,
            Action::Peek => {}
            Action::Talk => out.push(Command::Talk(view.person)),
            Action::Back if view.scene.hosting_info.is_open => self.is_dismissed = true,
            Action::Back => out.push(Command::Leave),
        }
    }

    pub(super) fn draw(
        &self,
        desk: &Desk,
        show: &Show,
        frame: &mut Frame,
        mut title: Rect,
        view: &View,
    ) {
        let Phase::Won(winner) = view.game.phase else { return };
        let victory = match view.game.chase() {
            Some(round) => results::headline(round, view),
            None => story::victory(winner, view),
        };
        frame.write_right(&mut title, &format!(" Game over. {victory} "), Tone::Urgent);
        let (buttons_row, mut notes) = if view.game.chase().is_some() {
            let parts = results::Parts::new(view);
            parts.draw(frame, title, self.page, show.progress(view.scene.now), view);
            (parts.buttons, parts.notes)
        } else {
            let parts = Parts::new(view);
            parts.draw(frame, title, self.page, &victory, view);
            (parts.buttons, parts.notes)
        };

        let offers = offers(view).into_iter();
        let mut labels: Vec<_> =
            offers.map(|(key, _, it)| (Key::Char(key), capitalised(it))).collect();
        labels.push((Key::Esc, way_back(view).1.into()));
        let buttons: Vec<_> = labels.iter().map(|(key, label)| (*key, label.as_str())).collect();
        frame.buttons(buttons_row, &buttons);
        if view.scene.hosting_info.is_tutorial {
            messages::draw_lesson(frame, notes, tutorial::ending(view));
        } else {
            let remark = Rematch::of(view).status(view).or(story::reminder(desk, view));
            if view.model.room.is_watching() {
                television::draw_invitation(frame, notes.cut_bottom(1), view);
            }
            story::draw(frame, notes.inset(1, 0), view, remark);
        }
    }
}

/// The keys that also have a button.
fn offers(view: &View) -> Vec<(char, Action, &'static str)> {
    let mut offers = Vec::new();
    if Rematch::of(view).may_go(view) {
        offers.push(('s', Action::Go, "start anyway"));
    } else if view.game.me.is_some() {
        offers.push(('r', Action::Again, "rematch"));
    } else if rematch::may_be_dealt_in(view) {
        offers.push(('r', Action::Again, "deal me in"));
    }
    if view.game.chase().is_none() {
        offers.push(('v', Action::Review, "review"));
    }
    if view.scene.hosting_info.is_in_charge {
        offers.push(('n', Action::Next, "next game"));
    }
    offers
}

fn capitalised(label: &str) -> String {
    let (first, rest) = label.split_at(1);
    first.to_uppercase() + rest
}

/// Where the parts of a classic game's ending go.
struct Parts {
    headline: Rect,
    wall: Wall,
    /// For the evening's table.
    points: Rect,
    buttons: Rect,
    notes: Rect,
    /// The winner, and then the others from the last to go out.
    players: Vec<PlayerId>,
}

impl Parts {
    fn new(view: &View) -> Self {
        let game = view.game;
        let has_played = |&player: &PlayerId| game.player(player).picture.is_some();
        let mut players: Vec<_> = game.position.player_ids().filter(has_played).collect();
        players.sort_by_key(|&player| Reverse(game.went_out_at(player).unwrap_or(usize::MAX)));

        let mut area = view.area();
        let gap = i32::from(area.height >= 30);
        let notes = area.cut_bottom(2 + gap);
        area.cut_bottom(gap);
        let buttons = area.cut_bottom(1);
        area.cut_bottom(gap);
        let headline_rows = if gap > 0 {
            (area.height / 6 + 2).max(7)
        } else if players.len() <= 4 {
            4
        } else {
            3
        };
        let headline = area.cut_top(headline_rows).inset(1, gap);

        // With no network, one game is often all, and its table would only repeat the result.
        let games_played = view.model.room.series.games_played;
        let has_points = games_played > u32::from(!view.scene.hosting_info.is_open);
        let points = if has_points { standings::cut_place(&mut area) } else { Rect::default() };
        let words = if has_points && area.width < 80 { results::WORDS } else { WORDS };
        let wall = Wall::new(area, players.len(), words);
        Self { headline, wall, points, buttons, notes, players }
    }

    fn draw(&self, frame: &mut Frame, title: Rect, page: usize, victory: &str, view: &View) {
        lettering::draw(frame, self.headline, victory, Tone::TableAccent);
        frame.fill(self.wall.area, Tone::Tray);
        for (place, player) in self.wall.places(&self.players, page) {
            draw_player(frame, place, &self.wall, player, view);
        }
        self.wall.draw_page_number(frame, title, page);
        points::draw(frame, self.points, &view.model.room, points::ON_TABLE);
    }
}

fn draw_player(frame: &mut Frame, mut area: Rect, wall: &Wall, id: PlayerId, view: &View) {
    let player = view.game.player(id);
    let Some(picture) = player.picture.map(|picture| &view.model.pictures[picture]) else { return };
    let is_winner = view.game.phase == Phase::Won(id);
    let score = match player.wins {
        0 => player.name.to_string(),
        wins => format!("{}: {}", player.name, counted(wins as usize, "win")),
    };
    frame.centre(area.cut_top(1), &score, Tone::TrayStrong);
    let place = wall.cut_card(&mut area);
    wall.card.draw(frame, place, picture.black, if is_winner { Tone::Hot } else { Tone::Paper });
    frame.centre(area.cut_top(1), &picture.name, Tone::Tray);
    let fate = fitting(area.width - 1, [fate(view.game, id), short_fate(view.game, id).into()]);
    frame.centre(area.cut_top(1), &fate, Tone::TrayFaint);
}

/// What Esc does, in the words of the bottom row and of its button.
fn way_back(view: &View) -> (&'static str, &'static str) {
    let hosting_info = view.scene.hosting_info;
    if hosting_info.is_replay {
        ("leave", "Leave the replay")
    } else if hosting_info.is_open {
        ("lobby", "To the lobby")
    } else {
        ("menu", "To the menu")
    }
}

fn short_fate(game: &Game, player: PlayerId) -> &'static str {
    match game.went_out_at(player).map(|deed| &game.deeds[deed].1) {
        Some(Deed::Found { .. }) => "found",
        Some(Deed::Wrong) => "wrong guess",
        Some(_) => "left",
        None => "winner",
    }
}

pub fn fate(game: &Game, player: PlayerId) -> String {
    match game.went_out_at(player).map(|deed| &game.deeds[deed]) {
        Some((by, Deed::Found { .. })) => format!("found by {}", game.name(*by)),
        Some((_, Deed::Wrong)) => "guessed wrong".into(),
        Some(_) => "left".into(),
        None => "the last one in".into(),
    }
}
