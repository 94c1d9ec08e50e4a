//! The end of the evening: the champion, the final standings and a few feats.

use super::points;
use super::points::SeriesKind;
use crate::base::{PersonId, counted, joined, sentence};
use crate::term::confetti::draw_confetti;
use crate::term::{Frame, Hint, Input, Keymap, Rect, Tone, columns, lettering, title_bar};
use crate::ui::command::Command;
use crate::ui::liveries;
use crate::ui::screen::{Context, Flow, Screen};
use crate::wire::RoomView;
use crate::wire::series_view::{champions, champions_in_words};

/// The place, the name, the points and the wins, apart from the bar.
const WORDS_COLUMNS: i32 = 40;
/// More champions than this do not fit in large letters.
const MOST_NAMED: usize = 2;

pub struct Finale;

/// Enter and Space are left out, since someone may be pressing them for the game that has ended.
fn keymap() -> Keymap<Command> {
    let mut keys = Keymap::new();
    keys.char('q', Command::Quit, "quit").esc(Command::Leave, "leave");
    keys
}

impl Screen for Finale {
    fn input(&mut self, input: &Input, _: &Context, out: &mut Vec<Command>) -> Flow {
        out.extend(keymap().action(input));
        Flow::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        keymap().hints
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        Some("Each game gives a point for every player placed below you, and one more for winning.")
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let Some(model) = context.game.as_ref().and_then(|game| game.people.get(PersonId::FIRST))
        else {
            return;
        };
        let series = &model.room().series;
        let kind = SeriesKind::of(series);
        let mut area = context.area;

        title_bar(frame, area.cut_top(1), &format!("The {} is over", kind.name()));
        let Some(verdict) = champions_in_words(&series.totals) else {
            let (name, unit) = (kind.name(), kind.unit());
            let words = match series.games_played {
                0 => format!("The host has ended the {name} before any {unit} was finished."),
                _ => "Nobody has a point, so there is no champion.".into(),
            };
            return frame.centre(area.row(area.height / 2), &words, Tone::Strong);
        };
        let feat_rows = if series.feats.is_empty() { 0 } else { series.feats.len() as i32 + 1 };
        let banner_rows = (area.height / 3).min(15);
        let rows_above = banner_rows + 4 + feat_rows;
        let rows = series.totals.len() as i32;
        // Rows are spread out where there is room, so that a room can read them.
        let pitch = if rows_above + 2 * rows <= area.height { 2 } else { 1 };
        let mut area = area.centred(area.width.min(130) - 4, rows_above + pitch * rows);
        let champions = champions(&series.totals);
        let paint =
            champions.first().map_or(Tone::Accent, |name| liveries::paint(name, model.room()));
        let headline =
            if champions.len() > MOST_NAMED { "A tie!".into() } else { joined(champions, " and ") };
        let banner = area.cut_top(banner_rows);
        draw_confetti(frame, Rect { x: 0, width: context.area.width, ..banner }, 1.0);
        lettering::draw(frame, banner, &headline, paint);
        area.cut_top(1);
        frame.centre(area.cut_top(1), &verdict, Tone::Strong);

        let basis = format!("{} {}", sentence(&kind.after(series.games_played)), points::RULE);
        frame.centre(area.cut_top(2), &basis, Tone::Faint);
        let mut feats = area.cut_bottom(feat_rows);
        feats.cut_top(1);
        draw_feats(frame, feats, model.room());
        draw_standings(frame, area, model.room(), pitch);
    }
}

fn draw_feats(frame: &mut Frame, area: Rect, room: &RoomView) {
    for (line, (name, words)) in area.rows().zip(&room.series.feats) {
        let mut line = line.centred(columns(name.as_str()) + 1 + columns(words), 1);
        frame.write(&mut line, name.as_str(), liveries::paint(name, room));
        frame.text(line, &format!(" {words}"), Tone::Text);
    }
}

fn draw_standings(frame: &mut Frame, mut area: Rect, room: &RoomView, pitch: i32) {
    let most = room.series.totals.first().map_or(0, |total| total.points).max(1);
    let mut rows: Vec<_> = room.series.places().collect();
    points::keep_in_view(&mut rows, area.height / pitch, |(_, total)| total.name == room.me);
    let longest_bar = (area.width - WORDS_COLUMNS).max(0) as u64;
    for (place, total) in rows {
        let mut line = area.cut_top(pitch).row(0);
        let tone = if place == 1 { Tone::Strong } else { Tone::Text };
        let livery = liveries::of(&total.name, room);
        let name_tone =
            if total.name == room.me { Tone::Hull(livery) } else { Tone::Paint(livery) };
        frame.text(line.cut_left(3), &format!("{place:2}"), tone);
        frame.text(line.cut_left(18), &format!(" {} ", total.name), name_tone);
        frame.text(line.cut_left(6), &format!("{:4}", total.points), tone);
        let length = u64::from(total.points.min(most)) * longest_bar / u64::from(most);
        frame.meter(line.cut_left(length as i32), 1.0, Tone::Paint(livery));
        if total.wins > 0 {
            frame.text(line, &format!("  {}", counted(total.wins as usize, "win")), tone);
        }
    }
}
