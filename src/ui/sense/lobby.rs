//! The lobby: who is here, whom to play, and talk.

use std::collections::BTreeMap;

use super::Scene;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::text::joined;
use crate::host::protocol::UserState;
use crate::sense::protocol::Request;
use crate::ui::command::Command;
use crate::ui::command::Errand;
use crate::ui::dialog::Dialog;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key, Spot, cycled};
use crate::ui::keymap::Keymap;
use crate::ui::theme::Tone;
use crate::ui::{form, messages};

/// Turns are few at a bigger table, so the lobby ticks no more by itself.
const BEST_TABLE: usize = 4;

#[derive(Default)]
pub struct LobbyPage {
    selected: usize,
    /// Where the user has overruled the lobby's suggestion.
    ticks: BTreeMap<Name, bool>,
    /// A spectator is shown the first game there is, but may then leave it.
    has_followed: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(i32),
    Tick,
    Start,
    Look,
    Again,
    Bot,
    Remove,
    Talk,
    Pause,
}

struct User<'a> {
    name: &'a Name,
    state: UserState,
    is_here: bool,
    is_ticked: bool,
}

impl LobbyPage {
    fn users<'a>(&self, scene: &Scene<'a>) -> Vec<User<'a>> {
        let is_here = |name: &Name| scene.people.values().any(|model| model.room.me == *name);
        let mut suggestions = BEST_TABLE.saturating_sub(scene.people.len());
        let mut users = Vec::new();
        for (name, &state) in &scene.first().room.users {
            let (is_here, is_free) = (is_here(name), state == UserState::Free);
            let is_suggested = is_free && !is_here && suggestions > 0;
            suggestions -= usize::from(is_suggested);
            let is_ticked =
                is_here || (is_free && self.ticks.get(name).copied().unwrap_or(is_suggested));
            users.push(User { name, state, is_here, is_ticked });
        }
        users.sort_by_key(|user| !user.is_here);
        users
    }

    /// The selected row, which stays in the list when users leave.
    fn selected(&self, users: &[User]) -> usize {
        self.selected.min(users.len().saturating_sub(1))
    }

    /// Turns a spectator to the first game there is, and to each rematch of the one just seen.
    pub fn follow_games(&mut self, scene: &Scene, has_left_ending: bool, out: &mut Vec<Command>) {
        let model = scene.first();
        let is_adrift =
            scene.people.values().all(|model| model.game.is_none() && !model.room.is_waiting());
        if is_adrift && !scene.venue.is_open && !scene.venue.is_replay {
            // With no network there is no lobby to wait in: watch the rest, if there is any.
            let look = model
                .player_to_follow()
                .map(|name| Command::send(PersonId::FIRST, Request::Look(name.clone())));
            return out.push(look.unwrap_or(Command::Leave));
        }
        let Some(name) =
            model.player_to_follow().filter(|_| model.room.is_watching() && !scene.venue.is_replay)
        else {
            return;
        };
        let is_rematch = model
            .game
            .as_ref()
            .is_some_and(|game| game.player_id(name).is_some() && !has_left_ending);
        if !std::mem::replace(&mut self.has_followed, true)
            || (is_rematch && !model.room.was_refused())
        {
            out.push(Command::send(PersonId::FIRST, Request::Look(name.clone())));
        }
    }

    pub fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let (users, mut keys) = (self.users(scene), Keymap::new());
        let is_player = !scene.first().room.is_watching();
        if is_player {
            keys.bind(&[Key::Enter], Action::Start, "start").bind(
                &[Key::SPACE],
                Action::Tick,
                "tick",
            );
        }
        keys.group("↑↓", [(Key::Up, Action::Move(-1)), (Key::Down, Action::Move(1))], "move");
        if users.get(self.selected(&users)).is_some_and(|user| user.state == UserState::Busy) {
            keys.bind(&[Key::Char('w'), Key::Enter], Action::Look, "watch");
        }
        keys.char('t', Action::Talk, "talk");
        if scene.venue.is_in_charge {
            keys.char('b', Action::Bot, "add a bot").char('k', Action::Remove, "remove");
        }
        if is_player {
            keys.char('r', Action::Again, "rematch of the last game").quietly();
        }
        keys.bind(&[Key::Esc], Action::Pause, "menu");
        keys
    }

    pub fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        let users = self.users(scene);
        self.selected = self.selected(&users);
        let action = match *input {
            Input::Hover(Spot::Row(row)) | Input::Click(Spot::Row(row)) => {
                self.selected = row;
                let is_busy = users.get(row).is_some_and(|user| user.state == UserState::Busy);
                matches!(input, Input::Click(_)).then_some(if is_busy {
                    Action::Look
                } else {
                    Action::Tick
                })
            }
            Input::Scroll(rows) => Some(Action::Move(rows)),
            _ => self.keymap(scene).action(input),
        };
        let (Some(action), selected) = (action, users.get(self.selected)) else { return };
        match action {
            Action::Move(rows) => self.selected = cycled(self.selected, rows, users.len()),
            Action::Tick => {
                self.ticks.extend(selected.map(|user| (user.name.clone(), !user.is_ticked)))
            }
            Action::Start => {
                let names: Vec<_> = users
                    .iter()
                    .filter(|user| user.is_ticked)
                    .map(|user| user.name.clone())
                    .collect();
                let alone = "A game needs two players. Tick someone who can play, or wait for a friend to join.";
                out.push(match names.len() {
                    2.. => Command::send(PersonId::FIRST, Request::New(names)),
                    _ if scene.venue.is_in_charge => {
                        let dialog = Dialog::new("Nobody to play yet", alone).choice("Wait", None);
                        Command::open(dialog.choice("Add a bot", Some(Command::ChooseBot)))
                    }
                    _ => Command::open(Dialog::notice("Nobody to play yet", alone, None)),
                });
            }
            Action::Look => out.extend(
                selected
                    .map(|user| Command::send(PersonId::FIRST, Request::Look(user.name.clone()))),
            ),
            Action::Again => {
                out.extend(scene.people.ids().map(|seat| Command::send(seat, Request::Again)))
            }
            Action::Bot => out.push(Command::ChooseBot),
            Action::Remove => out.push(Errand::ChooseRemoval.into()),
            Action::Talk => out.push(Command::Talk(PersonId::FIRST)),
            Action::Pause => out.push(Command::Pause(Vec::new())),
        }
    }

    pub fn draw(&self, frame: &mut Frame, mut title: Rect, mut area: Rect, scene: &Scene) {
        let (room, users) = (&scene.first().room, self.users(scene));
        frame.write_right(&mut title, " Lobby ", Tone::Bar);
        if let Some((address, others)) = scene.venue.addresses.split_first() {
            let inside = frame
                .panel(area.cut_top(4), "Friends join with", Tone::Faint, Tone::Strong)
                .inset(1, 0);
            frame.text(inside.row(0), &format!("parlor --join {address}"), Tone::Accent);
            let others = if others.is_empty() {
                String::new()
            } else {
                format!(" Also at {}.", others.join(", "))
            };
            frame.text(
                inside.row(1),
                &format!("or with Join a game in their menu.{others}"),
                Tone::Faint,
            );
        }
        let mut list = frame.panel(area.cut_left(38), "Players", Tone::Faint, Tone::Strong);
        let talk = frame.panel(area, "Talk", Tone::Faint, Tone::Strong).inset(1, 0);
        frame.spot(talk, Spot::Key(Key::Char('t')));
        messages::draw(frame, talk, room.messages.iter());

        let mut foot = list.cut_bottom(4).inset(1, 0);
        if !room.spectators.is_empty() {
            frame.text(
                foot,
                &format!("Watching: {}", joined(room.spectators.iter().take(20), ", ")),
                Tone::Faint,
            );
        }
        foot.cut_top(1);
        match users.iter().filter(|user| user.is_ticked).count() {
            _ if scene.venue.is_replay => {
                frame.centre(foot, "No game is on at this point.", Tone::Text)
            }
            _ if room.is_watching() => {
                frame.centre(foot, "Choose someone in a game to watch.", Tone::Text)
            }
            ..2 => frame.centre(foot, "Waiting for someone to play…", Tone::Text),
            count => frame.buttons(foot, &[(Key::Enter, &format!("Start with {count} players"))]),
        }
        frame.centre(foot.row(2), "Two to four make the best game.", Tone::Faint);

        let selected = self.selected(&users);
        let page = list.height.max(1) as usize;
        for (mut line, (row, user)) in
            list.rows().zip(users.iter().enumerate().skip(selected / page * page))
        {
            let (tick, state) = match user.state {
                _ if user.is_here => ("[x]", "you"),
                UserState::Free => (if user.is_ticked { "[x]" } else { "[ ]" }, "can play"),
                UserState::Busy => ("   ", "in a game"),
                UserState::Away | UserState::Gone => ("   ", "away"),
            };
            form::draw_row(frame, line, row, &format!("{tick} {}", user.name), row == selected);
            frame.write_right(
                &mut line,
                &format!(" {state} "),
                if row == selected { Tone::Selected } else { Tone::Faint },
            );
        }
    }
}
