//! The end of the evening: the champion, and the final standings.

use crate::base::person::PersonId;
use crate::base::text::{counted, joined};
use crate::host::evening::view::{EveningView, champions, champions_in_words};
use crate::ui::command::Command;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key};
use crate::ui::keymap::{Hint, Keymap};
use crate::ui::lettering;
use crate::ui::pictures::title_bar;
use crate::ui::screen::{Context, Flow, Layer, Screen};
use crate::ui::theme::Tone;

/// The place, the name, the points and the wins, apart from the bar.
const WORDS_COLUMNS: i32 = 40;

pub struct Finale;

#[derive(Clone, Copy)]
enum Action {
    Quit,
    Menu,
}

/// Enter and Space are left out, since someone may be pressing them for the game that has ended.
fn keymap() -> Keymap<Action> {
    let mut keys = Keymap::new();
    keys.char('q', Action::Quit, "quit").bind(&[Key::Esc], Action::Menu, "leave");
    keys
}

impl Screen for Finale {
    fn layer(&self) -> Layer {
        Layer::Page
    }

    fn input(&mut self, input: &Input, _: &Context, out: &mut Vec<Command>) -> Flow {
        match keymap().action(input) {
            Some(Action::Quit) => out.push(Command::Quit),
            Some(Action::Menu) => out.push(Command::Leave),
            None => {}
        }
        Flow::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        keymap().hints
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let Some(model) = context.game.as_ref().and_then(|game| game.people.get(PersonId::FIRST))
        else {
            return;
        };
        let evening = &model.room().evening;
        let mut area = context.area;
        frame.fill(area, Tone::Table);
        title_bar(frame, area.cut_top(1), "The evening is over");
        let Some(verdict) = champions_in_words(&evening.totals) else {
            let words = "The host has ended the evening before any game was finished.";
            return frame.centre(area.row(area.height / 2), words, Tone::TableStrong);
        };
        let banner_rows = (area.height / 3).min(15);
        let rows = evening.totals.len() as i32;
        // Rows are spread out where there is room, so that a room can read them.
        let pitch = if banner_rows + 4 + 2 * rows <= area.height { 2 } else { 1 };
        let mut area = area.centred(area.width.min(130) - 4, banner_rows + 4 + pitch * rows);
        let names = joined(champions(&evening.totals), " ");
        lettering::draw(frame, area.cut_top(banner_rows), &names, Tone::TableAccent);
        area.cut_top(1);
        frame.centre(area.cut_top(1), &verdict, Tone::TableStrong);
        let games = counted(evening.games_played as usize, "game");
        frame.centre(area.cut_top(2), &format!("after {games}"), Tone::TableFaint);
        draw_standings(frame, area, evening, pitch);
    }
}

fn draw_standings(frame: &mut Frame, mut area: Rect, evening: &EveningView, pitch: i32) {
    let most = evening.totals.first().map_or(0, |total| total.points).max(1);
    for (place, total) in evening.places() {
        let mut line = area.cut_top(pitch).row(0);
        let tone = if place == 1 { Tone::TableStrong } else { Tone::Table };
        let room = line.width - WORDS_COLUMNS;
        frame.text(line.cut_left(21), &format!("{place:2}  {}", total.name), tone);
        frame.text(line.cut_left(6), &format!("{:4}", total.points), tone);
        let length = u64::from(total.points.min(most)) * room.max(0) as u64 / u64::from(most);
        let bar_tone = if place == 1 { Tone::TableAccent } else { Tone::TableFaint };
        frame.fill_with(line.cut_left(length as i32), '■', bar_tone);
        if total.wins > 0 {
            frame.text(line, &format!("  {}", counted(total.wins as usize, "win")), tone);
        }
    }
}
