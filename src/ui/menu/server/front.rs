//! A server's first screen: what to play, the tables, who is here, and the chat.

use super::admin::AdminPage;
use super::new_table::NewTablePage;
use super::standings::StandingsPage;
use crate::base::text::capitalised;
use crate::base::{GameKind, counted, joined, limits};
use crate::games::{self, modes};
use crate::host::room::Role;
use crate::term::{
    Frame, Hint, Input, Key, Keymap, Rect, Spot, TextField, Tone, cycled, draw_row, title_bar, wrap,
};
use crate::ui::command::Command;
use crate::ui::menu::history::HistoryPage;
use crate::ui::menu::page::show;
use crate::ui::menu::preferences::Preferences;
use crate::ui::prompt::TALK;
use crate::ui::screen::{Context, Dialog, Flow, Screen};
use crate::ui::server::{Membership, ServerCommand, TableChoice, TableNumber, TableSummary};
use crate::ui::{messages, puzzle};

const MENU_COLUMNS: i32 = 29;

#[derive(Clone, Copy, Default, PartialEq)]
enum Choice {
    #[default]
    Puzzle,
    Play(GameKind),
    Party,
    Learn,
    Standings,
    History,
    Name,
    Settings,
    Admin,
    Leave,
    Table(TableNumber),
}

#[derive(Default)]
pub struct FrontPage {
    selected: Choice,
    /// What is being typed for the chat.
    draft: Option<TextField>,
}

#[derive(Clone, Copy)]
enum Action {
    Move(i32),
    OtherList,
    Choose(Choice),
    Talk,
    Send,
    StopTalking,
}

fn membership<'a>(context: &'a Context) -> &'a Membership {
    context.menu_data.membership.as_ref().expect("only a server's guest has this page")
}

/// The menu, and then the tables.
fn choices(me: &Membership) -> Vec<Choice> {
    let mut choices = vec![Choice::Puzzle];
    choices.extend(GameKind::ALL.iter().copied().map(Choice::Play));
    choices.extend([Choice::Party, Choice::Learn, Choice::Standings]);
    choices.extend(me.account.map(|_| Choice::History));
    choices.extend([Choice::Name, Choice::Settings]);
    choices.extend(me.is_admin.then_some(Choice::Admin));
    choices.push(Choice::Leave);
    choices.extend(me.view.tables.iter().map(|table| Choice::Table(table.number)));
    choices
}

fn table(me: &Membership, number: TableNumber) -> Option<&TableSummary> {
    me.view.tables.iter().find(|table| table.number == number)
}

/// The label of a choice, and the note on it.
fn describe(choice: Choice, context: &Context) -> (String, String) {
    let me = membership(context);
    let (label, note) = match choice {
        Choice::Puzzle => return (puzzle::label(context), puzzle::BLURB.into()),
        Choice::Play(kind) => (kind.title(), games::blurb(kind)),
        Choice::Party => ("Party", games::PARTY_BLURB),
        Choice::Learn => ("Learn to play", "A guided game of about two minutes."),
        Choice::Standings => ("Standings", "The ratings, for this week and for all time."),
        Choice::History => ("Your games", "Replays, your record against others, and your bests."),
        Choice::Name if me.account.is_some() => {
            ("Your name", "A new recovery code, or another name.")
        }
        Choice::Name => (
            "Keep this name",
            "You are a visitor. With a name you get a rating, a streak and replays.",
        ),
        Choice::Settings => ("Settings", "Colours, the bell, and keys."),
        Choice::Admin => ("Admin", "Remove or ban someone, or free or reset a name."),
        Choice::Leave => ("Leave", ""),
        Choice::Table(number) => {
            return table(me, number).map(|it| describe_table(it, context)).unwrap_or_default();
        }
    };
    (label.into(), note.into())
}

fn describe_table(table: &TableSummary, context: &Context) -> (String, String) {
    let (mark, note) = match table.number {
        TableNumber::UNIVERSE => ("always open", "Come and go as you like."),
        _ if table.invited.contains(context.name()) => ("you are invited", "Join it, or watch."),
        _ if table.is_private => ("closed", "Only for those who are invited."),
        _ if table.players == 1 => ("waiting", "Join it, and you can begin."),
        _ => ("", "Join it, or watch."),
    };
    let game = format!("{} {}", modes::info(table.mode).kind.title(), table.mode);
    let parts = [
        (!mark.is_empty()).then(|| mark.into()),
        (!table.people.is_empty()).then(|| joined(&table.people, ", ")),
    ];
    let label = format!("{game:21} {}", joined(parts.into_iter().flatten(), ": "));
    (label, format!("{}, with {}. {note}", capitalised(&table.words), company(table)))
}

fn company(table: &TableSummary) -> String {
    let counts = [(table.players - table.bots, "player"), (table.bots, "bot")];
    joined(
        counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun)),
        " and ",
    )
}

fn choose(choice: Choice, context: &Context, out: &mut Vec<Command>) -> Flow {
    let me = membership(context);
    let dialog = match choice {
        Choice::Puzzle => return puzzle::open(out),
        Choice::Play(kind) => return Flow::Open(show(NewTablePage::new(kind, context))),
        Choice::Party => {
            out.push(ServerCommand::Open(Box::new(TableChoice::party())).into());
            return Flow::Stay;
        }
        Choice::Standings => return StandingsPage::open(out),
        Choice::History => {
            let open = |account| HistoryPage::open(account, Some(context.name().clone()), out);
            return me.account.map_or(Flow::Stay, open);
        }
        Choice::Admin => return Flow::Open(show(AdminPage::default())),
        Choice::Settings => return Flow::Open(show(Preferences::new(context))),
        Choice::Leave => Dialog::new("Leave the server?", "")
            .choice("Leave", Some(Command::Quit))
            .choice("Stay", None),
        Choice::Learn => {
            let lessons = modes::all().filter_map(|it| {
                Some((it.lesson?.label.into(), ServerCommand::Learn(it.mode).into()))
            });
            Dialog::new("Learn to play", "").choices(lessons)
        }
        Choice::Name => name_dialog(me, context),
        Choice::Table(number) => {
            let sit = |role| Some(ServerCommand::Sit(number, role).into());
            let words =
                table(me, number).map(|it| describe_table(it, context).1).unwrap_or_default();
            Dialog::new("Table", &words)
                .choice("Play", sit(Role::Player))
                .choice("Watch", sit(Role::Spectator))
        }
    };
    Flow::Open(Box::new(dialog))
}

fn name_dialog(me: &Membership, context: &Context) -> Dialog {
    let name = context.name();
    let dialog = match me.account {
        Some(_) => {
            let text = "Your recovery code adds another computer, and lets you in where you have no key. \
                Making a new one cancels the old one.";
            Dialog::new(name.as_str(), text)
                .choice("Back", None)
                .choice("Make a new recovery code", Some(ServerCommand::NewCode.into()))
        }
        None => {
            let text = "Then nobody else can use it. You get a recovery code, to type when you come back from a \
                computer with no SSH key.";
            Dialog::new("Keep this name?", text)
                .choice(&format!("Keep the name {name}"), Some(ServerCommand::KeepName.into()))
        }
    };
    dialog.choice("Use another name, or a recovery code", Some(ServerCommand::ChangeName.into()))
}

impl FrontPage {
    /// A table that has gone leaves the selection on the last row.
    fn index(&self, choices: &[Choice]) -> usize {
        choices.iter().position(|&it| it == self.selected).unwrap_or(choices.len() - 1)
    }

    fn keymap(&self, context: &Context) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if self.draft.is_some() {
            keys.bind(&[Key::Enter], Action::Send, "send").esc(Action::StopTalking, "back");
            return keys;
        }
        let choices = choices(membership(context));
        keys.group("↑↓", [(Key::Up, Action::Move(-1)), (Key::Down, Action::Move(1))], "move");
        let other = if let Choice::Table(_) = self.selected { "the menu" } else { "the tables" };
        keys.bind(&[Key::Tab, Key::Left, Key::Right], Action::OtherList, other);
        keys.bind(
            &[Key::Enter, Key::SPACE],
            Action::Choose(choices[self.index(&choices)]),
            "choose",
        );
        keys.bind(&[TALK], Action::Talk, "talk").esc(Action::Choose(Choice::Leave), "leave");
        keys
    }

    fn draw_chat(&self, frame: &mut Frame, area: Rect, me: &Membership) {
        frame.spot(area, if self.draft.is_some() { Spot::Margin } else { Spot::Key(TALK) });

        let mut inside = frame.panel(area, "Chat").inset(1, 0);
        match &self.draft {
            Some(draft) => draft.draw(frame, inside.cut_bottom(1), Tone::Text, true),
            None if me.view.chat.is_empty() => {
                frame.text(inside.cut_bottom(1), "Press t to say hello.", Tone::Faint)
            }
            None => {}
        }
        messages::draw(frame, inside, me.view.chat.iter());
    }
}

fn draw_people(frame: &mut Frame, area: Rect, me: &Membership) {
    let people = &me.view.people;
    let mut inside = frame.panel(area, &format!("{} here", people.len())).inset(1, 0);
    if people.len() as i32 > inside.height {
        let more = format!("and {} more", people.len() as i32 + 1 - inside.height);
        frame.text(inside.cut_bottom(1), &more, Tone::Faint);
    }
    for (mut line, person) in inside.rows().zip(people) {
        let state = if person.is_playing {
            " at a table"
        } else if person.is_visitor {
            " visitor"
        } else {
            ""
        };
        frame.write_right(&mut line, state, Tone::Faint);
        frame.text(line, person.name.as_str(), Tone::Text);
    }
}

impl Screen for FrontPage {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        if self.draft.as_mut().is_some_and(|draft| draft.edit(input)) {
            return Flow::Stay;
        }
        let choices = choices(membership(context));
        let action = match *input {
            Input::Hover(Spot::Row(row)) | Input::Click(Spot::Row(row)) => {
                self.selected = choices.get(row).copied().unwrap_or(self.selected);
                matches!(input, Input::Click(_)).then_some(Action::Choose(self.selected))
            }
            Input::Scroll(rows) => Some(Action::Move(rows)),
            _ => self.keymap(context).action(input),
        };
        match action {
            Some(Action::Move(rows)) => {
                self.selected = choices[cycled(self.index(&choices), rows, choices.len())]
            }
            Some(Action::OtherList) if matches!(self.selected, Choice::Table(_)) => {
                self.selected = Choice::default()
            }
            Some(Action::OtherList) => self.selected = Choice::Table(TableNumber::UNIVERSE),
            Some(Action::Choose(choice)) => return choose(choice, context, out),
            Some(Action::Talk) => self.draft = Some(TextField::new("", limits::CHAT_CHARS)),
            Some(Action::Send) => out.extend(
                self.draft
                    .take()
                    .and_then(|it| it.filled())
                    .map(|it| ServerCommand::Say(it).into()),
            ),
            Some(Action::StopTalking) => self.draft = None,
            None => {}
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keymap(context).hints
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        let about = "Choose a game to play against bots at once, or to open a table for others. Or join a table on the right.";
        self.draft.is_none().then_some(about)
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let me = membership(context);
        let mut area = context.area;
        let mut bar = title_bar(frame, area.cut_top(1), "Welcome");
        let visiting = if me.account.is_some() { "" } else { ", visiting" };
        frame.write_right(&mut bar, &format!("{}{visiting} ", context.name()), Tone::BarKey);
        let mut area = area.centred(124, 40);
        let mut note_area = area.cut_bottom(2).inset(2, 0);

        let choices = choices(me);
        let selected = self.index(&choices);
        let menu_rows = choices.len() - me.view.tables.len();
        let mut left = area.cut_left(MENU_COLUMNS);
        let menu = frame.panel(left.cut_top(menu_rows as i32 + 2), "Play");
        draw_people(frame, left, me);
        let table_rows = (me.view.tables.len() as i32).max(3).min(area.height / 2 - 3);
        let title = counted(me.view.tables.len(), "table");
        let tables = frame.panel(area.cut_top(table_rows + 2), &title);
        let first_table = menu_rows.max((selected + 1).saturating_sub(table_rows as usize));
        let lines =
            menu.rows().zip(0..menu_rows).chain(tables.rows().zip(first_table..choices.len()));
        for (line, row) in lines {
            draw_row(frame, line, row, &describe(choices[row], context).0, row == selected);
        }
        if let Some(notice) = &me.notice {
            let rows = wrap(notice, area.width - 4).len() as i32;
            let inside = frame.panel(area.cut_top(rows + 2), "For you");
            frame.paragraph(&mut inside.inset(1, 0), notice, Tone::Strong);
        }
        self.draw_chat(frame, area, me);
        for line in wrap(&describe(choices[selected], context).1, note_area.width) {
            frame.centre(note_area.cut_top(1), &line, Tone::Faint);
        }
    }
}
