//! The finished games that are kept, and each name's record in them.

use super::file::FilePage;
use super::page::show;
use crate::base::{counted, joined, limits};
use crate::games::{Launch, PastGame, history, modes};
use crate::term::{Frame, Hint, Input, Key, Keymap, Rect, Spot, Tone, draw_row, title_bar};
use crate::ui::command::{AppCommand, Command};
use crate::ui::screen::{Context, Flow, Screen};
use crate::wire::Finish;

const SIDE_COLUMNS: i32 = 32;

#[derive(Default)]
pub struct HistoryPage {
    selected: usize,
}

#[derive(Clone, Copy)]
enum Action {
    Move(i32),
    Replay,
    File,
    Back,
}

fn keymap(context: &Context) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if !context.menu_data.history.is_empty() {
        let moves = [(Key::Up, -1), (Key::Down, 1), (Key::PageUp, -10), (Key::PageDown, 10)];
        keys.group("↑↓", moves.map(|(key, rows)| (key, Action::Move(rows))), "move");
        keys.bind(&[Key::Enter], Action::Replay, "replay");
    }
    keys.char('f', Action::File, "watch a recording from a file");
    keys.esc(Action::Back, "back");
    keys
}

fn age_in_words(seconds: u64) -> String {
    match (seconds / 60) as usize {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

fn summary(game: &PastGame) -> String {
    let firsts = game.placings.iter().filter(|placing| placing.place == 1);
    let firsts = joined(firsts.map(|placing| &placing.name), ", ");
    let outcome = match game.finish {
        Finish::Won => format!("{firsts} won"),
        Finish::Tied => format!("tie: {firsts}"),
        Finish::Scoreless => "nobody scored".into(),
    };
    format!("{:12} {:8} {outcome}", age_in_words(game.age), game.mode.word())
}

impl Screen for HistoryPage {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        let games = &context.menu_data.history;
        let action = match *input {
            Input::Hover(Spot::Row(row)) | Input::Click(Spot::Row(row)) => {
                self.selected = row;
                matches!(input, Input::Click(_)).then_some(Action::Replay)
            }
            Input::Scroll(rows) => Some(Action::Move(rows)),
            _ => keymap(context).action(input),
        };
        match action {
            Some(Action::Move(rows)) => {
                let moved = self.selected.saturating_add_signed(rows as isize);
                self.selected = moved.min(games.len().saturating_sub(1));
            }
            Some(Action::Replay) => {
                let launch = games.get(self.selected).map(|game| Launch::Replay(game.path.clone()));
                out.extend(launch.map(|launch| AppCommand::Start(Box::new(launch)).into()));
            }
            Some(Action::File) => return Flow::Open(show(FilePage::for_replay(context))),
            Some(Action::Back) => return Flow::Close,
            None => {}
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        keymap(context).hints
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        Some("Each game that you finish is kept here, whether you hosted it or joined it.")
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let games = &context.menu_data.history;
        let mut area = context.area;
        let mut bar = title_bar(frame, area.cut_top(1), "History");
        let bound = format!(" The last {} games are kept ", limits::GAMES_KEPT);
        frame.write_right(&mut bar, &bound, Tone::Bar);
        let Some(game) = games.get(self.selected) else {
            let words = "No game has been finished yet. Each one will be kept here.";
            return frame.centre(area.row(area.height / 2), words, Tone::Faint);
        };
        let mut area = area.centred(110, area.height);
        let mut side = area.cut_right(SIDE_COLUMNS);
        let rows = (game.placings.len() as i32 + 2).min(side.height / 2);
        draw_result(frame, side.cut_top(rows), game);
        draw_records(frame, side, games);

        let list = frame.panel(area, &counted(games.len(), "game"), Tone::Faint, Tone::Strong);
        let page = list.height.max(1) as usize;
        let on_page = games.iter().enumerate().skip(self.selected / page * page);
        for (line, (row, game)) in list.rows().zip(on_page) {
            draw_row(frame, line, row, &summary(game), row == self.selected);
        }
    }
}

fn draw_result(frame: &mut Frame, area: Rect, game: &PastGame) {
    let info = modes::info(game.mode);
    let inside = frame.panel(area, info.kind.title(), Tone::Faint, Tone::Strong);
    for (mut line, placing) in inside.inset(1, 0).rows().zip(&game.placings) {
        let tone = if placing.place == 1 { Tone::Strong } else { Tone::Text };
        if info.has_scores {
            frame.write_right(&mut line, &format!(" {}", placing.score), tone);
        }
        frame.text(line, &format!("{:2} {}", placing.place, placing.name), tone);
    }
}

fn draw_records(frame: &mut Frame, area: Rect, games: &[PastGame]) {
    let inside = frame.panel(area, "Records", Tone::Faint, Tone::Strong);
    for (mut line, record) in inside.inset(1, 0).rows().zip(history::records(games)) {
        let tone = if record.name.is_bot() { Tone::Faint } else { Tone::Text };
        frame.write_right(&mut line, &format!(" won {} of {}", record.wins, record.games), tone);
        frame.text(line, record.name.as_str(), tone);
    }
}
