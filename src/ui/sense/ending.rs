//! The end of a game: the winner, every player's picture and fate, and the score.

use std::cmp::Reverse;

use super::art::{Card, Size};
use super::desk::Desk;
use super::review::Review;
use super::{View, story, tutorial};
use crate::base::text::{counted, joined};
use crate::sense::model::Game;
use crate::sense::position::{Deed, Phase, PlayerId};
use crate::sense::protocol::Request;
use crate::ui::command::Command;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key, Spot};
use crate::ui::keymap::Keymap;
use crate::ui::theme::Tone;
use crate::ui::{lettering, messages};

/// A player's name over their picture, and its name and their fate under it.
const TEXT_ROWS: i32 = 3;
const TEXT_COLUMNS: i32 = 19;

#[derive(Default)]
pub struct Ending {
    pub is_dismissed: bool,
    pub review: Option<Review>,
    page: usize,
}

#[derive(Clone, Copy)]
pub enum Action {
    Again,
    Review,
    Page,
    Peek,
    Talk,
    Back,
}

impl Ending {
    pub(super) fn keymap(desk: &Desk, view: &View) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if view.game.me.is_some() {
            keys.char('r', Action::Again, "rematch");
        }
        keys.char('v', Action::Review, "review");
        if Parts::new(view).pages() > 1 {
            keys.bind(&[Key::Tab, Key::PageDown, Key::Right], Action::Page, "more players");
        }
        if view.is_shared() && desk.wrong_guess(view.game).is_some() {
            keys.char('o', Action::Peek, "peek at your guess");
        }
        keys.char('t', Action::Talk, "talk");
        keys.bind(&[Key::Esc], Action::Back, way_back(view));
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
            Action::Again => {
                let people = view.scene.people.ids();
                out.extend(people.map(|person| Command::send(person, Request::Again)));
            }
            Action::Review => self.review = Review::of(view),
            Action::Page => self.page += 1,
            Action::Peek => {}
            Action::Talk => out.push(Command::Talk(view.person)),
            Action::Back if view.scene.venue.is_open => self.is_dismissed = true,
            Action::Back => out.push(Command::Leave),
        }
    }

    pub(super) fn draw(&self, desk: &Desk, frame: &mut Frame, mut title: Rect, view: &View) {
        let Phase::Won(winner) = view.game.phase else { return };
        let parts = Parts::new(view);
        let victory = story::victory(winner, view);
        frame.write_right(&mut title, &format!(" Game over. {victory} "), Tone::Urgent);
        // The font has no glyph for the mark before a bot's name.
        lettering::draw(frame, parts.headline, victory.trim_start_matches('~'), Tone::TableAccent);

        let page = self.page % parts.pages().max(1);
        let players = parts.players.chunks(parts.per_page()).nth(page).unwrap_or_default();
        frame.fill(parts.cards, Tone::Tray);
        let needed = parts.card.rows() + TEXT_ROWS;
        let height = (parts.cards.height / parts.down).min(needed + 1);
        let mut area = parts.cards.centred(parts.cards.width, height * (parts.down - 1) + needed);
        let width = (area.width / parts.across).min(parts.card.columns().max(TEXT_COLUMNS) + 8);
        for row in players.chunks(parts.across as usize) {
            let mut line = area.cut_top(height).centred(row.len() as i32 * width, height);
            for &player in row {
                draw_player(frame, line.cut_left(width), parts.card, player, view);
            }
        }
        if parts.pages() > 1 {
            let label = format!(" page {} of {} ", page + 1, parts.pages());
            frame.link(&mut title, &label, Tone::Bar, Spot::Key(Key::Tab));
        }

        let back = format!("To the {}", way_back(view));
        let mut buttons = vec![(Key::Char('v'), "Review"), (Key::Esc, back.as_str())];
        if view.game.me.is_some() {
            buttons.insert(0, (Key::Char('r'), "Rematch"));
        }
        frame.buttons(parts.buttons, &buttons);
        if view.scene.venue.is_tutorial {
            messages::draw_lesson(frame, parts.notes, tutorial::ENDING);
        } else {
            let remark = rematch_status(view).or(story::reminder(desk, view));
            story::draw(frame, parts.notes.inset(1, 0), view, remark);
        }
    }
}

/// Where the parts of the ending go.
struct Parts {
    headline: Rect,
    cards: Rect,
    buttons: Rect,
    notes: Rect,
    /// The winner, and then the others from the last to go out.
    players: Vec<PlayerId>,
    card: Card,
    across: i32,
    down: i32,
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

        let grid = |card: Card| {
            let across = area.width / (card.columns() + 2).max(TEXT_COLUMNS);
            (card, across, area.height / (card.rows() + TEXT_ROWS))
        };
        let count = players.len().max(1) as i32;
        let fitting =
            Card::largest_first().map(grid).find(|(_, across, down)| across * down >= count);
        let (card, mut across, mut down) = fitting.unwrap_or(grid(Card::bare(Size::Medium)));
        if fitting.is_some() {
            down = (count + across - 1) / across;
            across = (count + down - 1) / down;
        }
        let (across, down) = (across.max(1), down.max(1));
        Self { headline, cards: area, buttons, notes, players, card, across, down }
    }

    fn per_page(&self) -> usize {
        (self.across * self.down) as usize
    }

    fn pages(&self) -> usize {
        self.players.len().div_ceil(self.per_page())
    }
}

fn draw_player(frame: &mut Frame, mut area: Rect, card: Card, id: PlayerId, view: &View) {
    let player = view.game.player(id);
    let Some(picture) = player.picture.map(|picture| &view.model.pictures[picture]) else { return };
    let is_winner = view.game.phase == Phase::Won(id);
    let score = match player.wins {
        0 => player.name.to_string(),
        wins => format!("{}: {}", player.name, counted(wins as usize, "win")),
    };
    frame.centre(area.cut_top(1), &score, Tone::TrayStrong);
    let place = area.cut_top(card.rows()).centred(card.columns(), card.rows());
    card.draw(frame, place, picture.black, if is_winner { Tone::Hot } else { Tone::Paper });
    frame.centre(area.cut_top(1), &picture.name, Tone::Tray);
    frame.centre(area.cut_top(1), &fate(view.game, id), Tone::TrayFaint);
}

fn way_back(view: &View) -> &'static str {
    if view.scene.venue.is_open { "lobby" } else { "menu" }
}

fn fate(game: &Game, player: PlayerId) -> String {
    match game.went_out_at(player).map(|deed| &game.deeds[deed]) {
        Some((by, Deed::Found { .. })) => format!("found by {}", game.name(*by)),
        Some((_, Deed::Wrong)) => "guessed wrong".into(),
        Some(_) => "left".into(),
        None => "the last one in".into(),
    }
}

fn rematch_status(view: &View) -> Option<String> {
    let is_here = |name| view.model.room.users.contains_key(name);
    let players = view.game.players.iter();
    let people = players.filter(|player| !player.name.is_bot() && is_here(&player.name));
    let (asked, awaited): (Vec<_>, Vec<_>) = people.partition(|player| player.wants_rematch);
    let awaited = joined(awaited.iter().map(|player| &player.name), ", ");
    (!asked.is_empty()).then(|| format!("Rematch: waiting for {awaited}"))
}
