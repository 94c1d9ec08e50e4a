//! One person's past: games to replay, evenings, records and bests.

use super::file::FilePage;
use super::page::show;
use crate::base::{Name, counted, joined, minutes_and_seconds};
use crate::games::modes;
use crate::games::records::{AccountId, Best, Evening, History, PastGame, Query, Record};
use crate::term::{Frame, Hint, Input, Key, Keymap, List, Rect, Tone, cycled, title_bar};
use crate::ui::command::{AppCommand, Command};
use crate::ui::menu_data::draw_wait;
use crate::ui::screen::{Context, Flow, Screen};
use crate::wire::Finish;

const SIDE_COLUMNS: i32 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Games,
    Evenings,
    Records,
    Bests,
}

pub struct HistoryPage {
    account: AccountId,
    /// None at home.
    name: Option<Name>,
    tab: usize,
    list: List,
}

#[derive(Clone)]
enum Action {
    NextTab(i32),
    Give(Command),
    File,
    Back,
}

impl HistoryPage {
    pub fn open(account: AccountId, name: Option<Name>, out: &mut Vec<Command>) -> Flow {
        out.push(Query::History(account).into());
        Flow::Open(Box::new(Self { account, name, tab: 0, list: List::default() }))
    }

    fn tabs(&self) -> &'static [(Tab, &'static str)] {
        match self.name {
            None => &[
                (Tab::Games, "Games"),
                (Tab::Evenings, "Evenings"),
                (Tab::Bests, "Bests"),
                (Tab::Records, "Records"),
            ],
            Some(_) => {
                &[(Tab::Games, "Games"), (Tab::Records, "Against others"), (Tab::Bests, "Bests")]
            }
        }
    }

    fn tab(&self) -> Tab {
        self.tabs()[self.tab].0
    }

    fn history<'a>(&self, context: &'a Context) -> Option<&'a History> {
        context.menu_data.records.history.as_ref().filter(|history| history.of == self.account)
    }

    fn lines(&self, history: &History) -> Vec<String> {
        match self.tab() {
            Tab::Games => history.games.iter().map(game_line).collect(),
            Tab::Evenings => history.evenings.iter().map(evening_line).collect(),
            Tab::Records => history
                .records
                .iter()
                .map(|it| format!("{:17} {}", it.name, self.record(it)))
                .collect(),
            Tab::Bests => history.bests.iter().map(best_line).collect(),
        }
    }

    fn record(&self, Record { games, wins, losses, .. }: &Record) -> String {
        match self.name {
            None => format!("won {wins} of {games}"),
            Some(_) => format!("won {wins}, lost {losses}"),
        }
    }

    fn game<'a>(&self, context: &'a Context) -> Option<&'a PastGame> {
        self.history(context).filter(|_| self.tab() == Tab::Games)?.games.get(self.list.selected)
    }

    fn keymap(&self, context: &Context) -> Keymap<Action> {
        let mut keys = Keymap::new();
        let replay = self.game(context).filter(|game| game.has_replay).map(|game| game.id);
        if let Some(game) = replay {
            keys.bind(
                &[Key::Enter],
                Action::Give(Query::Replay(self.account, game).into()),
                "replay",
            );
        }
        let steps = [(Key::Left, -1), (Key::Right, 1), (Key::Tab, 1)];
        keys.group("←→", steps.map(|(key, step)| (key, Action::NextTab(step))), "more");
        if self.name.is_none() {
            if let Some(game) = replay {
                keys.char('s', Action::Give(AppCommand::Export(game).into()), "save");
            }
            keys.char('f', Action::File, "watch a recording");
        }
        keys.esc(Action::Back, "back");
        keys
    }

    fn draw_side(&self, frame: &mut Frame, mut side: Rect, game: &PastGame, records: &[Record]) {
        let info = modes::info(game.mode);
        let rows = (game.placings.len() as i32 + 2).min(side.height / 2);
        let inside = frame.panel(
            side.cut_top(rows),
            &format!("{}{}", info.kind.title(), if game.has_replay { "" } else { ", no replay" }),
        );
        for (mut line, placing) in inside.inset(1, 0).rows().zip(&game.placings) {
            let tone = if placing.place == 1 { Tone::Strong } else { Tone::Text };
            if info.has_scores {
                frame.write_right(&mut line, &format!(" {}", placing.score), tone);
            }
            frame.text(line, &format!("{:2} {}", placing.place, placing.name), tone);
        }
        let title = if self.name.is_some() { "Against others" } else { "Records" };
        let inside = frame.panel(side, title);
        for (mut line, record) in inside.inset(1, 0).rows().zip(records) {
            let tone = if record.name.is_bot() { Tone::Faint } else { Tone::Text };
            frame.write_right(&mut line, &format!(" {}", self.record(record)), tone);
            frame.text(line, record.name.as_str(), tone);
        }
    }
}

fn age_in_words(seconds: u64) -> String {
    match (seconds / 60) as usize {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

fn game_line(game: &PastGame) -> String {
    let firsts = game.placings.iter().filter(|placing| placing.place == 1);
    let firsts = joined(firsts.map(|placing| &placing.name), ", ");
    let outcome = match game.finish {
        Some(Finish::Won) => format!("{firsts} won"),
        Some(Finish::Tied) => format!("tie: {firsts}"),
        Some(Finish::Scoreless) => "nobody scored".into(),
        None => "left unfinished".into(),
    };
    let change = game.rating_change.map(|it| format!("{it:+4} ")).unwrap_or_default();
    format!("{:12} {:8} {change}{outcome}", age_in_words(game.age), game.mode.word())
}

fn evening_line(Evening { age, games, champions, points }: &Evening) -> String {
    let outcome = match points {
        0 => "no champion".into(),
        _ => format!("♛ {champions}, with {}", counted(*points as usize, "point")),
    };
    format!("{:12} {:9} {outcome}", age_in_words(*age), counted(*games as usize, "game"))
}

fn best_line(best: &Best) -> String {
    let (what, figure) = match *best {
        Best::FastestWin { mode, seconds } => {
            (format!("Fastest win, {mode}"), minutes_and_seconds(seconds.into()))
        }
        Best::HighestScore { mode, score } => (format!("Highest score, {mode}"), score.to_string()),
        Best::WinsInARow(wins) => ("Wins in a row".into(), wins.to_string()),
        Best::Puzzle { day, score, par } => {
            ("Best puzzle".into(), format!("{score}, with par {par}, on {day}"))
        }
        Best::PuzzleStreak(days) => ("Longest puzzle streak".into(), counted(days, "day")),
    };
    format!("{what:25} {figure}")
}

impl Screen for HistoryPage {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        let rows = self.history(context).map_or(0, |history| self.lines(history).len());
        let input = self.list.input(input, rows);
        if let Some(tab) = List::clicked_tab(&input) {
            (self.tab, self.list) = (tab, List::default());
        }
        match self.keymap(context).action(&input) {
            Some(Action::NextTab(step)) => {
                self.tab = cycled(self.tab, step, self.tabs().len());
                self.list = List::default();
            }
            Some(Action::Give(command)) => out.push(command),
            Some(Action::File) => return Flow::Open(show(FilePage::for_replay(context))),
            Some(Action::Back) => return Flow::Close,
            None => {}
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        [List::hints(), self.keymap(context).hints].concat()
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        Some(match self.name {
            None => {
                "Each game that you finish is kept here, whether you hosted it or joined it. The latest can be replayed."
            }
            Some(_) => {
                "The number beside a game is what it did to the rating. No win lifts it more than 300 above the loser. The last 20 games that were played to the end can be replayed."
            }
        })
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut area = context.area;
        let heading = self.name.as_ref().map_or("History".into(), |name| format!("{name}'s games"));
        title_bar(frame, area.cut_top(1), &heading);
        let Some(history) = self.history(context) else {
            return draw_wait(frame, area, context.menu_data);
        };
        let mut area = area.centred(110, area.height);
        List::draw_tabs(
            frame,
            area.cut_top(1),
            self.tabs().iter().map(|&(_, label)| label),
            self.tab,
        );
        if let Some(game) = self.game(context) {
            self.draw_side(frame, area.cut_right(SIDE_COLUMNS), game, &history.records);
        }
        let lines = self.lines(history);
        let list = frame.panel(area, "");
        self.list.draw(frame, list, &lines);
        if lines.is_empty() {
            let words = match self.tab() {
                Tab::Evenings => {
                    "An evening of two games or more will be kept here, with its champion."
                }
                Tab::Records if self.name.is_some() => {
                    "No game against another person has been finished yet."
                }
                _ => "No game has been finished yet. Each one will be kept here.",
            };
            frame.centre(list.row(list.height / 2), words, Tone::Faint);
        }
    }
}
