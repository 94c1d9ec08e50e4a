//! The first screen.

use super::file::FilePage;
use super::history::HistoryPage;
use super::join::JoinPage;
use super::page::{Page, show, start};
use super::preferences::Preferences;
use super::setup::SetupPage;
use crate::base::{GameKind, Mode};
use crate::games::records::AccountId;
use crate::games::{self, Hosting, Launch, Setup, modes};
use crate::pictures::Builtin;
use crate::term::{Change, Frame, Rect, Row, Tone};
use crate::ui::command::Command;
use crate::ui::pictures::art::{Card, Size};
use crate::ui::puzzle;
use crate::ui::screen::{Context, Dialog, Flow};
use crate::ui::wars::skirmish;

const LOGO: [&str; 5] = [
    "                     ██              ",
    "██▀▀█▄  ▀▀▀█▄  ██▄▀▀ ██ ▄█▀▀█▄ ██▄▀▀ ",
    "██  ██ ▄█▀▀██  ██    ██ ██  ██ ██    ",
    "██▄▄█▀ ▀█▄▄██  ██    ▀█▄▀█▄▄█▀ ██    ",
    "██   two games, one good evening     ",
];

fn open(page: impl Page + 'static) -> Flow {
    Flow::Open(show(page))
}

pub struct Title;

#[derive(Clone, PartialEq)]
pub enum Id {
    Puzzle,
    Resume(usize),
    Play(GameKind),
    Party,
    Join,
    Learn(Mode),
    History,
    Draw,
    Preferences,
    Quit,
}

impl Page for Title {
    type Id = Id;

    const ESCAPE: &'static str = "quit";

    fn heading(&self) -> &'static str {
        env!("CARGO_PKG_VERSION")
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let unfinished = context.menu_data.unfinished.iter().enumerate();
        let saves = unfinished.map(|(index, (_, label))| {
            Row::button(Id::Resume(index), label).note("Go on where you stopped.")
        });
        let games = GameKind::ALL
            .iter()
            .map(|&kind| Row::button(Id::Play(kind), kind.title()).note(games::blurb(kind)));
        let puzzle = Row::button(Id::Puzzle, &puzzle::label(context)).note(puzzle::BLURB);
        let join = "Find a friend's game on this network, or type its address.";
        let join = Row::button(Id::Join, "Join a game").note(join);
        let lessons = modes::all().filter_map(|info| {
            info.lesson
                .map(|lesson| Row::button(Id::Learn(info.mode), lesson.label).note(lesson.note))
        });
        let rest = [
            Row::button(Id::History, "History and replays")
                .note("Your games, evenings and bests, and recordings."),
            Row::button(Id::Draw, "Draw pictures").note("Make your own set for Shoddy Sense."),
            Row::button(Id::Preferences, "Settings")
                .note("Your name, colours, the bell, and keys."),
            Row::button(Id::Quit, "Quit"),
        ];
        [puzzle]
            .into_iter()
            .chain(saves)
            .chain(games)
            .chain([Row::button(Id::Party, "Party").note(games::PARTY_BLURB), join])
            .chain(lessons)
            .chain(rest)
            .collect()
    }

    fn change(&mut self, change: Change<Id>, context: &Context, out: &mut Vec<Command>) -> Flow {
        match change {
            Change::Pressed(Id::Resume(index)) => {
                if let Some((launch, _)) = context.menu_data.unfinished.get(index) {
                    start(Ok(launch.clone()), out);
                }
            }
            Change::Pressed(Id::Learn(mode)) => start(Ok(Launch::Tutorial(mode)), out),
            Change::Pressed(Id::Play(kind)) => return open(SetupPage::new(kind, context, out)),
            Change::Pressed(Id::Party) => {
                let name = context.name().clone();
                let hosting = Some(Hosting::usual(name.clone()));
                start(Ok(Launch::Play(Setup { hosting, ..Setup::party(vec![name]) })), out);
            }
            Change::Pressed(Id::Join) => return open(JoinPage::new(context)),
            Change::Pressed(Id::Puzzle) => return puzzle::open(out),
            Change::Pressed(Id::History) => return HistoryPage::open(AccountId::HOME, None, out),
            Change::Pressed(Id::Draw) => return open(FilePage::for_drawing(context)),
            Change::Pressed(Id::Preferences) => return open(Preferences::new(context)),
            Change::Pressed(Id::Quit) => out.push(Command::Quit),
            Change::Stepped(..) | Change::Edited(..) | Change::Back => {}
        }
        Flow::Stay
    }

    /// One Esc too many, or one that a slow link made of an arrow, must not end the program.
    fn back(&self, out: &mut Vec<Command>) -> Flow {
        let question = Dialog::new("Quit?", "").choice("Quit parlor", Some(Command::Quit));
        out.push(Command::open(question.choice("Stay", None)));
        Flow::Stay
    }

    fn decorate(&self, frame: &mut Frame, mut area: Rect, _: &Context) -> Rect {
        let gap = if area.height >= 22 { 2 } else { 0 };
        let mut banner = area.cut_top(if area.height >= 24 { 9 } else { 7 });
        area.cut_top(gap);
        let pictures = Builtin::Easy.pictures();
        if let Some(cat) = pictures.as_slice().iter().find(|picture| picture.name == "cat") {
            let card = Card::new(Size::Medium);
            let place = banner.cut_left(18).centred(card.columns(), card.rows());
            card.draw(frame, place, cat.black, Tone::Paper);
        }
        skirmish::draw(frame, banner.cut_right(18));
        for (line, letters) in banner.centred(banner.width, 5).rows().zip(LOGO) {
            frame.centre(line, letters, Tone::Accent);
        }
        area.centred(46, area.height)
    }
}
