//! The end of a game: the mode's picture of the result, and what can be done next.

use super::keys::bind_more_players;
use super::mode::ModeScreen;
use super::person_state::PersonState;
use super::rematch::{self, Rematch};
use super::view::View;
use super::{log, overview, tutorial};
use crate::sense::protocol::Request;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::{Input, Key};
use crate::term::keymap::Keymap;
use crate::term::theme::Tone;
use crate::ui::command::{Command, HostCommand};
use crate::ui::messages;
use crate::ui::prompt::bind_talk;

#[derive(Default)]
pub struct Ending {
    pub is_dismissed: bool,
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
    pub fn keymap(state: &PersonState, mode: &dyn ModeScreen, view: &View) -> Keymap<Action> {
        let mut keys = Keymap::new();
        for (key, action, label) in offers(mode, view) {
            keys.char(key, action, label);
        }
        bind_more_players(&mut keys, mode.ending_pages(view), Action::Page);
        if view.is_shared() && state.wrong_guess(view.game).is_some() {
            keys.char('o', Action::Peek, "peek at your guess");
        }
        bind_talk(&mut keys, Action::Talk, view.scene.hosting_info);
        keys.bind(&[Key::Esc], Action::Back, way_back(view).0);
        keys
    }

    pub fn input(
        &mut self,
        state: &mut PersonState,
        mode: &mut dyn ModeScreen,
        input: &Input,
        view: &View,
        out: &mut Vec<Command>,
    ) {
        let Some(action) = Self::keymap(state, mode, view).action(input) else { return };
        state.is_peeking = matches!(action, Action::Peek) && !state.is_peeking;
        match action {
            Action::Again => rematch::ask(view, out),
            Action::Go => out.push(view.send(Request::Go)),
            Action::Review => mode.open_review(view),
            Action::Next => out.push(HostCommand::ChooseNext.into()),
            Action::Page => self.page += 1,
            Action::Peek => {}
            Action::Talk => out.push(Command::Talk(view.person)),
            Action::Back if view.scene.hosting_info.is_open => self.is_dismissed = true,
            Action::Back => out.push(Command::Leave),
        }
    }

    pub fn draw(
        &self,
        state: &PersonState,
        mode: &dyn ModeScreen,
        frame: &mut Frame,
        mut title: Rect,
        view: &View,
    ) {
        let victory = (view.style.victory)(view);
        frame.write_right(&mut title, &format!(" Game over. {victory} "), Tone::Urgent);
        let (buttons_row, mut notes) = mode.draw_ending(frame, title, self.page, view);

        let offers = offers(mode, view).into_iter();
        let mut labels: Vec<_> =
            offers.map(|(key, _, it)| (Key::Char(key), capitalised(it))).collect();
        labels.push((Key::Esc, way_back(view).1.into()));
        let buttons: Vec<_> = labels.iter().map(|(key, label)| (*key, label.as_str())).collect();
        frame.buttons(buttons_row, &buttons);
        if view.scene.hosting_info.is_tutorial {
            messages::draw_lesson(frame, notes, tutorial::lesson(state, view));
        } else {
            let remark = Rematch::of(view).status(view).or(log::reminder(state, view));
            if view.model.room.is_watching() {
                overview::draw_invitation(frame, notes.cut_bottom(1), view);
            }
            log::draw(frame, notes.inset(1, 0), view, remark);
        }
    }
}

/// The keys that also have a button.
fn offers(mode: &dyn ModeScreen, view: &View) -> Vec<(char, Action, &'static str)> {
    let mut offers = Vec::new();
    if Rematch::of(view).may_go() {
        offers.push(('s', Action::Go, "start anyway"));
    } else if view.game.me.is_some() {
        offers.push(('r', Action::Again, "rematch"));
    } else if rematch::may_be_dealt_in(view) {
        offers.push(('r', Action::Again, "deal me in"));
    }
    if mode.has_review() {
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
