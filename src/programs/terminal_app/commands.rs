//! Doing for the frontend what it cannot do itself: starting and ending games, and using files.

use super::TerminalApp;
use super::hosting::NextGameForm;
use crate::base::text::{self, joined, sentence};
use crate::base::time::Time;
use crate::client::frontend::{Exit, Session};
use crate::client::group::{ClientGroup, LeaveReason};
use crate::client::replay::Replay;
use crate::client::{history, summary, ticket};
use crate::games::launch::Launch;
use crate::programs::drawings::RoundSheet;
use crate::server::Server;
use crate::server::autosaves;
use crate::server::start::NewTable;
use crate::system::{Files, System};
use crate::term::completion::Completion;
use crate::term::input::Input;
use crate::ui::command::AppCommand;
use crate::ui::dialog::Dialog;
use crate::ui::game_screen::HostingInfo;
use crate::ui::menu_data::Loading;
use crate::ui::settings::{Preference, Settings};
use crate::ui::{menu, questions};

/// The file is read again, since a person or another parlor may have changed it.
fn change_settings(changes: &[Preference], files: &mut dyn Files) -> Result<(), String> {
    let (mut store, old) = files.open_settings()?;
    let mut settings = Settings::parse(&text::decode(&old));
    for change in changes {
        settings.prefer(change);
    }
    store.replace(&text::encode_like(&old, &settings.text)?)
}

impl TerminalApp {
    /// Does what the frontend has asked for since this was last called.
    pub(super) fn poll_frontend(&mut self, now: Time, system: &mut dyn System) {
        // One command may lead to another, as starting a game does to writing the settings.
        while let Some(app_command) = self.frontend.take_app_command() {
            self.run(app_command, now, system);
        }
        match self.frontend.take_exit() {
            None | Some(Exit::SeatRequest(_)) => {}
            Some(Exit::Leave) => self.return_to_menu(now, system),
            Some(Exit::Fail(why)) if self.is_from_flags => self.end(Err(why), now, system),
            Some(Exit::Fail(why)) => {
                self.return_to_menu(now, system);
                self.frontend.open(Dialog::notice("The game is off", &sentence(&why), None));
            }
            Some(Exit::Quit) => self.end(Ok(()), now, system),
        }
    }

    fn run(&mut self, app_command: AppCommand, now: Time, system: &mut dyn System) {
        match (app_command, self.server.as_mut().map(Server::table_mut)) {
            (AppCommand::Start(mut launch), _) => {
                // No shell has expanded a path that was typed into a form.
                if let Some(path) = launch.recording_mut() {
                    *path = system.locate(&path.to_string_lossy());
                }
                match self.start(*launch, now, system) {
                    Ok(()) => {}
                    Err(why) if self.is_from_flags => self.end(Err(why), now, system),
                    Err(why) => {
                        self.frontend.open(Dialog::notice("Cannot start", &sentence(&why), None));
                    }
                }
            }
            (AppCommand::LoadPictures(import), _) => self.load_pictures(import, system),
            (AppCommand::SaveSheet(pictures), _) => self.save_sheet(&pictures, system),
            (AppCommand::CloseSheet, _) => {
                self.close_sheet(system);
                self.return_to_menu(now, system);
            }
            (AppCommand::CompletePath(typed), _) => {
                let completion =
                    Completion::of(&typed, |folder| system.names_in(&system.locate(folder)));
                self.frontend.take_input(&Input::Completion(completion), now);
            }
            (AppCommand::ReadHistory, _) => {
                self.frontend.menu_data_mut().history = history::read(system.date(), system);
            }
            (AppCommand::WriteSettings(changes), _) => self.write_settings(&changes, system),
            (AppCommand::SaveNotes(name, notes), Some(table)) => {
                if let Some(save) = &mut table.storage.save {
                    save.keep_notes(name, notes);
                }
            }
            (AppCommand::AddBot(skill), Some(table)) => table.add_bot(skill, now),
            (AppCommand::ChooseRemoval, Some(table)) => {
                let (removed, kept) = (table.host.access.removed(), table.host.access.releasable());
                self.frontend.open(questions::choose_removal(table.removable(), removed, kept));
            }
            (AppCommand::ChooseNext, Some(_)) => self.choose_next(),
            (AppCommand::Host(app_command), Some(_)) => self.run_as_host(app_command, now, system),
            (AppCommand::Remove(name), Some(table)) => {
                table.host.kick(name.as_str(), now);
            }
            (AppCommand::Readmit(name), Some(table)) => {
                table.host.readmit(name.as_str());
            }
            (AppCommand::Release(name), Some(table)) => {
                table.host.release(name.as_str(), now);
            }
            // The rest are for a table, and this process has none.
            (_, None) => {}
        }
    }

    fn write_settings(&mut self, changes: &[Preference], files: &mut dyn Files) {
        // In a game only the list of recent hosts changes, and its loss is not worth a word.
        let is_in_menu = self.frontend.hosting_info_mut().is_none();
        if let Err(why) = change_settings(changes, files)
            && is_in_menu
        {
            self.frontend.menu_data_mut().settings_path =
                format!("no file, since writing it failed: {why}");
        }
    }

    pub(super) fn start(
        &mut self,
        launch: Launch,
        now: Time,
        system: &mut dyn System,
    ) -> Result<(), String> {
        let chosen_name = self.frontend.settings().name.as_ref();
        let name = chosen_name.unwrap_or(&self.frontend.menu_data().login).clone();
        let takes_seats = !matches!(launch, Launch::Draw(..) | Launch::Replay(_));
        let is_from_history =
            |path: &_| self.frontend.menu_data().history.iter().any(|it| it.path == *path);
        if let Some(path) = launch.recording().filter(|path| !is_from_history(path)) {
            self.frontend.menu_data_mut().recording = Some(path);
        }
        match launch {
            Launch::Draw(path, more) => self.open_sheet(&path, more, system)?,
            Launch::Play(setup) => {
                self.host(NewTable::play(setup.clone(), system)?, now, system)?;
                self.show_picture_notes(&setup.picture_notes, now, system);
                self.remember_setup(&setup);
            }
            Launch::Continue(path) => {
                self.host(NewTable::resume(path, name, system)?, now, system)?
            }
            Launch::Tutorial(mode) => self.host(NewTable::tutorial(mode, name), now, system)?,
            Launch::Join(join_config) => {
                let addresses = vec![join_config.address.clone()];
                let session = Session::Live(Box::new(ClientGroup::visiting(join_config, system)?));
                self.frontend.enter(
                    session,
                    HostingInfo { addresses, is_open: true, ..HostingInfo::default() },
                );
            }
            Launch::Replay(path) => {
                let session = Session::Replay(Box::new(Replay::open(&path, now, system)?));
                self.frontend
                    .enter(session, HostingInfo { is_replay: true, ..HostingInfo::default() });
            }
        }
        if takes_seats {
            ticket::withdraw_offer(system);
        }
        if let Loading::Busy(_) = self.frontend.menu_data().pictures {
            system.load_pictures(None);
            self.frontend.menu_data_mut().pictures = Loading::Idle;
        }
        Ok(())
    }

    fn host(&mut self, table: NewTable, now: Time, system: &mut dyn System) -> Result<(), String> {
        let is_tutorial = table.is_tutorial;
        let (server, people) = Server::start(table, now, system)?;
        let listener = server.listener.as_ref();
        let hosting_info = HostingInfo {
            addresses: listener.map(|it| it.addresses()).unwrap_or_default(),
            host_key: listener.map(|it| it.listening.host_key.fingerprint.clone()),
            is_open: listener.is_some(),
            is_in_charge: !is_tutorial,
            is_tutorial,
            ecdsa_fingerprint: listener.and_then(|it| it.ecdsa_fingerprint()),
            ..HostingInfo::default()
        };
        self.frontend.enter(Session::Live(Box::new(people)), hosting_info);
        self.server = Some(server);
        self.next_game_form = NextGameForm::Closed;
        self.drawings = RoundSheet::default();
        Ok(())
    }

    /// An error says which results a file lacks.
    pub(super) fn end_game(
        &mut self,
        leave_reason: LeaveReason,
        now: Time,
        system: &mut dyn System,
    ) -> Result<(), String> {
        let is_tutorial =
            self.frontend.hosting_info_mut().is_some_and(|hosting_info| hosting_info.is_tutorial);
        let Some(Session::Live(mut client_group)) = self.frontend.leave() else { return Ok(()) };
        if !is_tutorial {
            self.last_words = summary::for_all(&client_group.models());
        }
        let Some(mut server) = self.server.take() else {
            client_group.stop(leave_reason, system);
            return Ok(());
        };
        // The host's own people do not quit, so that the save still holds their seats.
        server.serve(&mut client_group, now, system);
        server.stop(leave_reason, now, system)
    }

    fn end(&mut self, outcome: Result<(), String>, now: Time, system: &mut dyn System) {
        self.outcome = Some(self.end_game(LeaveReason::Chosen, now, system).and(outcome));
        self.close_sheet(system);
    }

    fn return_to_menu(&mut self, now: Time, system: &mut dyn System) {
        let has_played = self.frontend.shows_game() && self.frontend.client_group().is_some();
        let stopped = self.end_game(LeaveReason::Chosen, now, system);
        // After a replay, or a failure to join, the page that led there is still of use.
        if has_played {
            self.frontend.start_over(menu::title());
        }
        if let Err(why) = stopped {
            self.frontend.open(Dialog::notice("Results are missing", &why, None));
            self.last_words.extend(why.lines().map(String::from));
        }
        self.is_from_flags = false;
        self.find_unfinished_games(system);
    }

    pub(super) fn find_unfinished_games(&mut self, files: &mut dyn Files) {
        let mut unfinished = Vec::new();
        if let Some(join_config) = ticket::offer(files) {
            let label =
                format!("Rejoin {} as {}", join_config.address, joined(&join_config.people, ", "));
            unfinished.push((Launch::Join(join_config), label));
        }
        for (path, about) in autosaves::list(files) {
            unfinished.push((Launch::Continue(path), format!("Continue {about}")));
        }
        self.frontend.menu_data_mut().unfinished = unfinished;
    }
}
