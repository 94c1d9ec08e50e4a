//! The end of a game: the mode's picture of the result, and what can be done next.

use super::mode::ModeScreen;
use super::person_state::PersonState;
use super::rematch::{self, Rematch};
use super::view::{View, bind_more_players};
use super::{log, overview, tutorial};
use crate::base::text::capitalised;
use crate::sense::protocol::Request;
use crate::term::{Frame, Input, Key, Keymap, Rect, Tone};
use crate::ui::command::{Command, HostCommand};
use crate::ui::messages;
use crate::ui::prompt::bind_talk;

#[derive(Default)]
pub struct Ending {
    pub is_dismissed: bool,
    page: usize,
}

#[derive(Clone)]
pub enum Action {
    Review,
    Page,
    Peek,
    Back,
    Give(Command),
}

impl Ending {
    pub fn keymap(state: &PersonState, mode: &dyn ModeScreen, view: &View) -> Keymap<Action> {
        let mut keys = Keymap::new();
        for (key, action, label) in offers(mode, view) {
            keys.char(key, action, label);
        }
        bind_more_players(&mut keys, mode.ending(view).cards.pages(), Action::Page);
        if view.is_shared() && state.wrong_guess(view.game).is_some() {
            keys.char('o', Action::Peek, "peek at your guess");
        }
        bind_talk(&mut keys, Action::Give(Command::Talk(view.person)), view.scene.hosting);
        keys.esc(Action::Back, way_back(view).0);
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
            Action::Review => mode.open_review(view),

            Action::Page => self.page += 1,
            Action::Peek => {}
            Action::Give(command) => out.push(command),
            Action::Back if view.scene.hosting.is_open => self.is_dismissed = true,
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
        let mut layout = mode.ending(view);
        mode.draw_ending(frame, &layout, self.page, view);
        layout.cards.draw_page_number(frame, title, self.page);

        let offers = offers(mode, view).into_iter();
        let mut labels: Vec<_> =
            offers.map(|(key, _, it)| (Key::Char(key), capitalised(it))).collect();
        labels.push((Key::Esc, way_back(view).1.into()));
        let buttons: Vec<_> = labels.iter().map(|(key, label)| (*key, label.as_str())).collect();
        frame.buttons(layout.buttons, &buttons);
        if view.scene.hosting.is_tutorial {
            messages::draw_lesson(frame, layout.notes, tutorial::lesson(state, view));
        } else {
            let remark = Rematch::of(view).status(view).or(log::reminder(state, view));
            if view.model.room.is_watching() {
                overview::draw_invitation(frame, layout.notes.cut_bottom(1), view);
            }
            log::draw(frame, layout.notes.inset(1, 0), view, remark);
        }
    }
}

/// The keys that also have a button.
fn offers(mode: &dyn ModeScreen, view: &View) -> Vec<(char, Action, &'static str)> {
    let mut offers = Vec::new();
    if view.model.room.series.party.is_some() {
        return offers;
    }
    if Rematch::of(view).may_go() {
        offers.push(('s', Action::Give(view.send(Request::Go)), "start anyway"));
    } else if view.game.me.is_some() {
        offers.push(('r', Action::Give(Command::send_for_all(Request::Again)), "rematch"));
    } else if rematch::may_be_dealt_in(view) {
        offers.push(('r', Action::Give(Command::send_for_all(Request::Again)), "deal me in"));
    }
    if mode.has_review() {
        offers.push(('v', Action::Review, "review"));
    }
    if view.scene.hosting.is_in_charge {
        offers.push(('n', Action::Give(HostCommand::ChooseNext.into()), "next game"));
    }
    offers
}

/// What Esc does, in the words of the bottom row and of its button.
fn way_back(view: &View) -> (&'static str, &'static str) {
    let hosting = view.scene.hosting;
    if hosting.is_replay {
        ("leave", "Leave the replay")
    } else if hosting.is_open {
        ("lobby", "To the lobby")
    } else {
        ("menu", "To the menu")
    }
}
