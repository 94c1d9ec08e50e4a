//! The ratings of a server.

use crate::base::{GameKind, text};
use crate::games::records::{Period, Query, Ranked, Ranking};
use crate::term::{Frame, Hint, Input, Key, Keymap, List, Tone, cycled, title_bar};
use crate::ui::command::Command;
use crate::ui::menu::history::HistoryPage;
use crate::ui::menu_data::draw_wait;
use crate::ui::screen::{Context, Flow, Screen};

#[derive(Default)]
pub struct StandingsPage {
    tab: usize,
    list: List,
}

#[derive(Clone, Copy)]
enum Action {
    NextTab(i32),
    Games,
    Back,
}

fn tabs() -> Vec<(GameKind, Period)> {
    GameKind::ALL
        .iter()
        .flat_map(|&kind| Period::ALL.iter().map(move |&period| (kind, period)))
        .collect()
}

fn line(row: &Ranked, period: Period) -> String {
    let Ranked { rank, name, rating, change, games, wins, .. } = row;
    let (rank, mark) = rank.map_or((String::new(), '?'), |rank| (rank.to_string(), ' '));
    let padding = " ".repeat(18usize.saturating_sub(text::width(name.as_str())));
    let change = if period == Period::Week { format!("{change:+}") } else { String::new() };
    format!("{rank:>4}  {name}{padding}{rating:>6}{mark}{games:>7}{wins:>7}{change:>8}")
}

impl StandingsPage {
    pub fn open(out: &mut Vec<Command>) -> Flow {
        out.push(Query::Standings.into());
        Flow::Open(Box::new(Self::default()))
    }

    fn ranking<'a>(&self, context: &'a Context) -> Option<&'a Ranking> {
        context
            .menu_data
            .records
            .standings
            .iter()
            .find(|it| (it.kind, it.period) == tabs()[self.tab])
    }

    fn rows<'a>(&self, context: &'a Context) -> &'a [Ranked] {
        self.ranking(context).map_or(&[], |ranking| &ranking.rows)
    }

    fn keymap(&self, context: &Context) -> Keymap<Action> {
        let mut keys = Keymap::new();
        let steps = [(Key::Left, -1), (Key::Right, 1), (Key::Tab, 1)];
        keys.group("←→", steps.map(|(key, step)| (key, Action::NextTab(step))), "more");
        if !self.rows(context).is_empty() {
            keys.bind(&[Key::Enter], Action::Games, "their games");
        }
        keys.esc(Action::Back, "back");
        keys
    }
}

impl Screen for StandingsPage {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        let input = self.list.input(input, self.rows(context).len());
        if let Some(tab) = List::clicked_tab(&input) {
            *self = Self { tab, ..Self::default() };
        }
        match (self.keymap(context).action(&input), self.rows(context).get(self.list.selected)) {
            (Some(Action::NextTab(step)), _) => {
                *self = Self { tab: cycled(self.tab, step, tabs().len()), ..Self::default() }
            }
            (Some(Action::Games), Some(row)) => {
                return HistoryPage::open(row.account, Some(row.name.clone()), out);
            }
            (Some(Action::Back), _) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        [List::hints(), self.keymap(context).hints].concat()
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        Some(
            "Everyone starts at 1000. Bots count as 900, 1200 and 1500 by their skill, and visitors do not count. \
            No win lifts you more than 300 above the loser. Leaving a game counts as last place. The week goes by what was gained in it.",
        )
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut area = context.area;
        title_bar(frame, area.cut_top(1), "Standings");
        let Some(Ranking { kind, period, rows }) = self.ranking(context) else {
            return draw_wait(frame, area, context.menu_data);
        };
        let mut area = area.centred(76, area.height);
        let labels = tabs().into_iter().map(|(kind, period)| match period {
            Period::Week => format!("{} this week", kind.title()),
            Period::AllTime => "all time".into(),
        });
        List::draw_tabs(
            frame,
            area.cut_top(1),
            labels.collect::<Vec<_>>().iter().map(String::as_str),
            self.tab,
        );
        if rows.iter().any(|row| row.rank.is_none()) {
            frame.centre(
                area.cut_bottom(1),
                "? marks a rating that is not ranked yet. That takes ten games at most.",
                Tone::Faint,
            );
        }
        let mut list = frame.panel(area, &format!("{}, {period}", kind.title()));
        let gained = if *period == Period::Week { "Gained" } else { "" };
        frame.text(
            list.cut_top(1),
            &format!("{:8}{:18}Rating   Games   Wins  {gained}", "", "Name"),
            Tone::Faint,
        );
        self.list.draw(frame, list, &rows.iter().map(|row| line(row, *period)).collect::<Vec<_>>());
        if rows.is_empty() {
            frame.centre(
                list.row(list.height / 2),
                "Nobody is here yet. Finish a game, also against bots.",
                Tone::Faint,
            );
        }
    }
}
