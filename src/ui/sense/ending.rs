//! The end of a game: the winner, every picture, and the score.

use super::art::{self, Size};
use super::review::Review;
use super::{View, story, tutorial};
use crate::base::text::{counted, joined};
use crate::sense::model::{Game, Stage};
use crate::sense::position::{Deed, PlayerId};
use crate::sense::protocol::Request;
use crate::ui::command::Command;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key};
use crate::ui::keymap::Keymap;
use crate::ui::messages;
use crate::ui::theme::Tone;

#[derive(Default)]
pub struct Ending {
    pub is_dismissed: bool,
    page: usize,
}

#[derive(Clone, Copy)]
pub enum Action {
    Again,
    Review,
    Page,
    Talk,
    Back,
}

impl Ending {
    pub(super) fn keymap(&self, view: &View) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if view.game.me.is_some() {
            keys.char('r', Action::Again, "rematch");
        }
        keys.char('v', Action::Review, "review");
        if Cards::new(view).pages() > 1 {
            keys.bind(&[Key::Tab, Key::PageDown, Key::Right], Action::Page, "more players");
        }
        keys.char('t', Action::Talk, "talk").bind(&[Key::Esc], Action::Back, way_back(view));
        keys
    }

    /// Gives a review, if one was asked for.
    pub(super) fn input(
        &mut self,
        input: &Input,
        view: &View,
        out: &mut Vec<Command>,
    ) -> Option<Review> {
        match self.keymap(view).action(input)? {
            Action::Again => {
                out.extend(view.scene.people.ids().map(|seat| Command::send(seat, Request::Again)))
            }
            Action::Review => return Review::of(view.game),
            Action::Page => self.page += 1,
            Action::Talk => out.push(Command::Talk(view.seat)),
            Action::Back if view.scene.venue.is_open => self.is_dismissed = true,
            Action::Back => out.push(Command::Leave),
        }
        None
    }

    pub(super) fn draw(&self, frame: &mut Frame, mut title: Rect, mut area: Rect, view: &View) {
        let game = view.game;
        let Stage::Won(winner) = game.stage else { return };
        frame.write_right(&mut title, " Game over ", Tone::Bar);
        let is_mine = game.me == Some(winner) && !view.is_shared();
        let headline =
            if is_mine { "You win!".into() } else { format!("{} wins!", game.name(winner)) };
        let notes = area.cut_bottom(2);
        if view.scene.venue.is_tutorial {
            messages::draw_lesson(frame, notes, tutorial::ENDING);
        } else {
            story::draw(frame, notes.inset(1, 0), view, game.me.filter(|_| !view.is_shared()));
        }
        frame.fill(area, Tone::Table);
        let mut area = stage(area, game);
        frame.centre(area.cut_top(2).row(1), &format!("  *  {headline}  *  "), Tone::Urgent);
        let mut foot = area.cut_bottom(2);
        let again = game.me.map(|_| (Key::Char('r'), "Rematch"));
        let back = format!("To the {}", way_back(view));
        let buttons: Vec<_> =
            again.into_iter().chain([(Key::Char('v'), "Review"), (Key::Esc, &*back)]).collect();
        frame.buttons(foot.cut_top(1), &buttons);
        frame.centre(foot, &rematch_status(view), Tone::TableStrong);
        self.draw_cards(frame, area, view);
    }

    fn draw_cards(&self, frame: &mut Frame, area: Rect, view: &View) {
        let game = view.game;
        let Cards { players, size, width, height, across, per_page } = Cards::new(view);
        let pages: Vec<_> = players.chunks(per_page).collect();
        let Some(page) = pages.get(self.page % pages.len().max(1)) else { return };
        let rows = page.chunks(across as usize);
        let mut area = area.centred(area.width, rows.len() as i32 * height);
        for row in rows {
            let mut line = area.cut_top(height).centred(row.len() as i32 * width, height);
            for &id in row {
                let (mut card, player) = (line.cut_left(width).inset(1, 0), game.player(id));
                let Some(picture) = player.picture.map(|id| &view.model.pictures[id]) else {
                    continue;
                };
                card.cut_top(1);
                let name = format!("{}: {}", player.name, counted(player.wins as usize, "win"));
                frame.centre(card.cut_top(1), &name, Tone::TableStrong);
                art::draw(
                    frame,
                    card.cut_top(size.rows()).centred(size.columns(), size.rows()),
                    picture.black,
                    size,
                    Tone::Paper,
                );
                frame.centre(card.cut_top(1), &picture.name, Tone::Table);
                frame.centre(card.cut_top(1), &fate(game, id), Tone::TableFaint);
            }
        }
    }
}

/// The middle of `area`, which holds the headline, the cards and the buttons.
fn stage(area: Rect, game: &Game) -> Rect {
    area.centred(area.width, if game.players.len() <= 3 { 20 } else { area.height.min(40) })
}

/// How the players' pictures are laid out.
struct Cards {
    /// The winner comes first.
    players: Vec<PlayerId>,
    size: Size,
    width: i32,
    height: i32,
    across: i32,
    per_page: usize,
}

impl Cards {
    fn new(view: &View) -> Self {
        let game = view.game;
        let mut area = super::below_title(view.scene);
        area.cut_bottom(2);
        let area = stage(area, game).inset(0, 2);
        let mut players: Vec<_> =
            game.position.player_ids().filter(|&id| game.player(id).picture.is_some()).collect();
        players.sort_by_key(|&player| game.stage != Stage::Won(player));
        let is_roomy = players.len() as i32 * 26 <= area.width;
        let (size, width) = if is_roomy { (Size::Full, 26) } else { (Size::Medium, 19) };
        let height = size.rows() + 5;
        let across = (area.width / width).max(1);
        let per_page = (across * (area.height / height).max(1)) as usize;
        Self { players, size, width, height, across, per_page }
    }

    fn pages(&self) -> usize {
        self.players.len().div_ceil(self.per_page)
    }
}

fn way_back(view: &View) -> &'static str {
    if view.scene.venue.is_open { "lobby" } else { "menu" }
}

fn fate(game: &Game, player: PlayerId) -> String {
    let fate = game.deeds.iter().find_map(|(by, deed)| match deed {
        Deed::Found { target, .. } if *target == player => {
            Some(format!("found by {}", game.name(*by)))
        }
        Deed::Wrong if *by == player => Some("guessed wrong".into()),
        Deed::Left if *by == player => Some("left".into()),
        _ => None,
    });
    fate.unwrap_or("the last one in".into())
}

fn rematch_status(view: &View) -> String {
    let is_here = |name| view.model.room.users.contains_key(name);
    let people =
        view.game.players.iter().filter(|player| !player.name.is_bot() && is_here(&player.name));
    let (asked, awaited): (Vec<_>, Vec<_>) = people.partition(|player| player.wants_again);
    match asked.is_empty() {
        true => String::new(),
        false => format!(
            "Rematch: waiting for {}",
            joined(awaited.iter().map(|player| &player.name), ", ")
        ),
    }
}
