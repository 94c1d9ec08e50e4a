//! Doing what the screens ask for, and what the joiner reports.

use super::{ActiveGame, Exit, Frontend, Session};
use crate::base::text::sentence;
use crate::base::time::Time;
use crate::client::group::Report;
use crate::client::replay::Direction;
use crate::ui::command::{AppCommand, Command};
use crate::ui::in_game::InGame;
use crate::ui::menu;
use crate::ui::playback::Control;
use crate::ui::prompt::{Prompt, Purpose};
use crate::ui::questions;
use crate::ui::settings::Preference;

impl Frontend {
    pub(super) fn execute(&mut self, command: Command, now: Time) {
        match command {
            Command::Show(dialog) => self.open(*dialog),
            Command::ChooseBot => self.open(questions::choose_bot()),
            Command::Order => self.open(Prompt::new(Purpose::Order)),
            Command::Rename(person) => self.open(Prompt::new(Purpose::Rename(person))),
            Command::Pause(choices) => self.open_game_menu(choices),
            Command::Talk(person) => {
                let draft = self
                    .ui_state
                    .active_game
                    .as_mut()
                    .and_then(|active_game| active_game.drafts.remove(&person));
                self.open(match draft {
                    Some(draft) => Prompt::with_draft(person, draft),
                    None => Prompt::new(Purpose::Talk(person)),
                });
            }
            Command::KeepDraft(person, draft) => {
                if let Some(active_game) = &mut self.ui_state.active_game {
                    active_game.drafts.insert(person, draft);
                }
            }
            Command::Send(person, request) => {
                match self.ui_state.active_game.as_mut().map(|it| &mut it.session) {
                    Some(Session::Live(client_group)) => client_group.client(person).send(request),
                    Some(Session::Replay(replay)) => replay.take_request(&request),
                    None => {}
                }
            }
            Command::KeepNotes(person, notes) => {
                if let Some(client_group) = self.client_group() {
                    client_group.keep_notes(person, notes.clone());
                    let name = client_group.client(person).name.clone();
                    self.app_commands.push(AppCommand::SaveNotes(name, notes));
                }
            }
            Command::GivePassword(password) => {
                if let Some(client_group) = self.client_group() {
                    client_group.give_password(&password);
                }
            }
            Command::GiveName(name) => {
                if let Some(client_group) = self.client_group() {
                    client_group.give_name(name);
                }
            }
            Command::TrustKey(key) => {
                if let Some(client_group) = self.client_group() {
                    client_group.trust(key);
                }
            }
            Command::Replay(control) => self.control_replay(control, now),
            Command::Bell => self.rings_bell |= self.ui_state.settings.bell,
            Command::Prefer(preference) => self.prefer(preference),
            Command::OpenSettings => {
                self.stack.open(menu::preferences(&self.ui_state.context(now)))
            }
            Command::UseAscii(is_ascii) => self.ui_state.abilities.ascii = is_ascii,
            Command::SeatRequest(seat_request) => self.exit = Some(Exit::SeatRequest(seat_request)),
            Command::AppCommand(app_command) => self.app_commands.push(app_command),
            Command::Leave => self.exit = Some(Exit::Leave),
            Command::Fail(why) => self.exit = Some(Exit::Fail(why)),
            Command::Quit => self.exit = Some(Exit::Quit),
        }
    }

    pub fn prefer(&mut self, preference: Preference) {
        if !self.ui_state.settings.prefer(&preference) {
            return;
        }
        match self.app_commands.last_mut() {
            Some(AppCommand::WriteSettings(changes)) => changes.push(preference),
            _ => self.app_commands.push(AppCommand::WriteSettings(vec![preference])),
        }
    }

    /// Opens the question that the report asks, or gives the command that it amounts to.
    pub(super) fn take_report(&mut self, report: Report) -> Option<Command> {
        let purpose = match report {
            Report::Joined(address) => return Some(Command::Prefer(Preference::Host(address))),
            Report::Left => return Some(Command::Leave),
            Report::Failed(why) => return Some(Command::Fail(why)),
            Report::KeyHasChanged { address, key, was_seated } => {
                return Some(Command::open(questions::confirm_new_key(&address, key, was_seated)));
            }
            Report::NeedsPassword { has_tried: true } => {
                Purpose::Password("That password is wrong.".into())
            }
            Report::NeedsPassword { has_tried: false } => {
                Purpose::Password("This host needs its password.".into())
            }
            Report::NeedsAnotherName(why) => Purpose::Name(sentence(&why.to_string())),
        };
        self.open(Prompt::new(purpose));
        None
    }

    /// What leaving would cost, if it is worth asking first.
    pub(super) fn cost_of_leaving(&self) -> Option<&'static str> {
        if self.ui_state.menu_data.sheet_failure.is_some() {
            return Some("Your last changes could not be saved, and will be lost.");
        }
        let active_game = self.ui_state.active_game.as_ref()?;
        match &active_game.session {
            Session::Live(client_group) => {
                active_game.hosting_info.cost_of_stopping.or(client_group.cost_of_leaving())
            }
            Session::Replay(_) => None,
        }
    }

    fn open_game_menu(&mut self, choices: Vec<(String, Command)>) {
        if let Some(active_game) = &self.ui_state.active_game {
            let game = active_game.session.view(&active_game.hosting_info);
            self.open(questions::game_menu(&game, self.cost_of_leaving(), choices));
        }
    }

    fn control_replay(&mut self, control: Control, now: Time) {
        let Some(ActiveGame { session: Session::Replay(replay), floor, .. }) =
            &mut self.ui_state.active_game
        else {
            return;
        };
        // The screens remember what they have seen, so they start afresh when time runs backwards.
        // Those of StahrWars see to that themselves, so as to keep the viewer's choice of camera.
        let has_gone_back = replay.control(control, now) == Direction::Backwards;
        if has_gone_back && replay.model().is_none_or(|model| !model.screens_can_rewind()) {
            self.stack.close_down_to(*floor);
            self.open(InGame::default());
        }
    }
}
