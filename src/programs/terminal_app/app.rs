//! A frontend, and whatever it has open: a server or a sheet. It does the frontend's commands.

use super::hosting::OwnServer;
use super::own_records::OwnRecords;
use super::settings;
use super::visit::Visit;
use crate::base::{Fallible, Time, joined, sentence};
use crate::client::remote::RemoteScreen;
use crate::client::replay::Replay;
use crate::client::{ClientGroup, Exit, Frontend, LeaveReason, Session, summary, ticket};
use crate::games::records::Query;
use crate::games::{Launch, Setup};
use crate::pictures::Import;
use crate::programs::sheet_file::SheetFile;
use crate::server::autosaves;
use crate::server::start::NewTable;
use crate::system::{Files, System};
use crate::term::Input;
use crate::term::completion::Completion;
use crate::ui::editor::Editor;
use crate::ui::puzzle::PuzzleScreen;
use crate::ui::{AppCommand, Dialog, HostCommand, HostingInfo, Loading, Preference, menu};

pub struct App {
    pub frontend: Frontend,
    /// None unless this process hosts.
    pub own: Option<OwnServer>,
    /// None unless this process has joined another.
    visit: Option<Visit>,
    pub records: OwnRecords,
    /// None unless the picture editor is open.
    sheet: Option<SheetFile>,
    /// The game came from the command line, so its failure is the program's.
    is_from_flags: bool,
    /// How the last game that was left had gone.
    pub last_words: Vec<String>,
    pub outcome: Option<Fallible>,
}

impl App {
    pub fn new(frontend: Frontend, is_from_flags: bool) -> Self {
        let (own, visit, records, sheet, last_words, outcome) = Default::default();
        Self { frontend, own, visit, records, sheet, is_from_flags, last_words, outcome }
    }

    /// That of a server, which is shown in place of the frontend.
    pub fn remote(&self) -> Option<&RemoteScreen> {
        self.visit.as_ref()?.screen.as_ref()
    }

    pub fn remote_mut(&mut self) -> Option<&mut RemoteScreen> {
        self.visit.as_mut()?.screen.as_mut()
    }

    fn follow_visit(&mut self, now: Time, system: &mut dyn System) {
        match self.visit.as_mut().and_then(|visit| visit.advance(&mut self.frontend, now, system)) {
            None => {}
            Some(Err(why)) => self.break_off(why, now, system),
            Some(Ok(last_words)) => {
                self.last_words = last_words;
                if self.is_from_flags {
                    self.quit(LeaveReason::Chosen, now, system)
                } else {
                    self.frontend.start_over(menu::title())
                }
            }
        }
    }

    /// Moves the frontend's requests to its host. One in this process answers at once.
    pub fn pump(&mut self, now: Time, system: &mut dyn System) {
        self.follow_visit(now, system);
        match (&mut self.own, self.frontend.group()) {
            (Some(own), _) => own.pump(&mut self.frontend, now, system),
            (None, Some(group)) => group.advance(now, system),
            (None, None) => {}
        }
        for kept in self.frontend.group().map(ClientGroup::take_kept).unwrap_or_default() {
            self.records.keep(kept, system);
        }
        self.records.deliver(&mut self.frontend, now);
    }

    /// Does what the frontend has asked for since this was last called.
    pub fn poll(&mut self, now: Time, system: &mut dyn System) {
        // One command may lead to another, as starting a game does to writing the settings.
        while let Some(command) = self.frontend.take_app_command() {
            self.execute(command, now, system);
        }
        match self.frontend.take_exit() {
            None | Some(Exit::SeatRequest(_)) => {}
            Some(Exit::Leave) => self.return_to_menu(now, system),
            Some(Exit::Fail(why)) => self.break_off(why, now, system),
            Some(Exit::Quit) => self.quit(LeaveReason::Chosen, now, system),
        }
    }

    fn execute(&mut self, command: AppCommand, now: Time, system: &mut dyn System) {
        let frontend = &mut self.frontend;
        match (command, &mut self.own) {
            (AppCommand::Start(mut launch), _) => {
                // No shell has expanded a path that was typed into a form.
                if let Some(path) = launch.recording_mut() {
                    *path = system.locate(&path.to_string_lossy());
                }
                match self.start(*launch, now, system) {
                    Ok(()) => {}
                    Err(why) if self.is_from_flags => self.fail(why, now, system),
                    Err(why) => {
                        self.frontend.open(Dialog::notice("Cannot start", &sentence(&why), None));
                    }
                }
            }
            (AppCommand::LoadPictures(import), _) => {
                system.load_pictures(Some(&import));
                let data = frontend.menu_data_mut();
                (data.import, data.pictures) = (import, Loading::Busy("starting".into()));
            }
            (AppCommand::SaveSheet(pictures), _) => {
                let failure = self.sheet.as_mut().and_then(|it| it.save(&pictures, system).err());
                frontend.menu_data_mut().sheet_failure = failure;
                self.remember_sheet();
            }
            (AppCommand::CloseSheet, _) => {
                self.close_sheet(system);
                self.return_to_menu(now, system);
            }
            (AppCommand::CompletePath(typed), _) => {
                let completion = Completion::of(&typed, |it| system.names_in(&system.locate(it)));
                frontend.take_input(&Input::Completion(completion), now);
            }
            (AppCommand::Ask(query), _) => self.records.ask(query, frontend, system),
            (AppCommand::Export(game), _) => {
                frontend.open(match self.records.export(game, system) {
                    Ok(path) => Dialog::notice(
                        "Saved",
                        &format!("The replay is in {}", path.display()),
                        None,
                    ),
                    Err(why) => Dialog::notice("Not saved", &sentence(&why), None),
                });
            }
            (AppCommand::WriteSettings(changes), _) => settings::write(&changes, frontend, system),
            (AppCommand::SaveNotes(name, notes), Some(own)) => {
                if let Some(save) = &mut own.server.table_mut().storage.save {
                    save.keep_notes(name, notes);
                }
            }
            (AppCommand::Host(command), Some(own)) => {
                if let HostCommand::GoOn(setup) = &command {
                    remember_pictures(setup, frontend);
                }
                own.execute(command, frontend, now, system);
            }
            (AppCommand::EndSeries, Some(own)) => own.end_series(frontend, now, system),
            // The rest are for a table, and this process has none.
            (_, None) | (AppCommand::Server(_), _) => {}
        }
    }

    pub fn start(&mut self, mut launch: Launch, now: Time, system: &mut dyn System) -> Fallible {
        let data = self.frontend.menu_data();
        let name = self.frontend.settings().name.as_ref().unwrap_or(&data.login).clone();
        let takes_seats = !matches!(launch, Launch::Draw(..) | Launch::Replay(_) | Launch::Puzzle);
        if let Some(path) = launch.recording_mut().cloned() {
            self.frontend.menu_data_mut().recording = Some(path);
        }
        match launch {
            Launch::Draw(path, more) => {
                let (sheet, pictures) = SheetFile::open(&path, more, system)?;
                self.frontend.open(Editor::new(path, pictures));
                self.sheet = Some(sheet);
                self.remember_sheet();
            }
            Launch::Play(setup) => {
                self.host(NewTable::play(setup.clone(), system)?, now, system)?;
                remember_pictures(&setup, &mut self.frontend);
                // These went to standard error, which the game covers. The most pressing comes
                // last, where it stays in view longest.
                for note in setup.picture_notes.iter().rev() {
                    let group = self.frontend.group();
                    group.into_iter().for_each(|it| it.warn(&format!("Pictures: {note}."), now));
                }
            }
            Launch::Continue(path) => {
                self.host(NewTable::resume(path, name, system)?, now, system)?
            }
            Launch::Tutorial(mode) => self.host(NewTable::tutorial(mode, name), now, system)?,
            Launch::Puzzle => {
                self.frontend.open(PuzzleScreen::default());
                self.is_from_flags = false;
                self.fill_menu(system);
            }
            Launch::Join(config) => {
                self.visit = Some(Visit::begin(config, &mut self.frontend, system)?)
            }
            Launch::Replay(path) => {
                let session = Session::Replay(Box::new(Replay::open(&path, now, system)?));
                let info = HostingInfo { is_replay: true, ..HostingInfo::default() };
                self.frontend.enter(session, info);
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

    fn host(&mut self, table: NewTable, now: Time, system: &mut dyn System) -> Fallible {
        self.own = Some(OwnServer::start(table, &mut self.frontend, now, system)?);
        Ok(())
    }

    fn remember_sheet(&mut self) {
        if let Some(sheet) = self.sheet.as_ref().filter(|it| !it.is_unused) {
            self.frontend.prefer(Preference::Pictures(Import::of(&sheet.path.to_string_lossy())));
        }
    }

    /// Leaves the editor for the menu, if it is open.
    fn close_sheet(&mut self, files: &mut dyn Files) {
        let Some(sheet) = self.sheet.take() else { return };
        sheet.close(files);
        // What was loaded last may have been this sheet, as it was before.
        let data = self.frontend.menu_data_mut();
        (data.sheet_failure, data.import) = Default::default();
        self.frontend.start_over(menu::title());
    }

    /// An error says which results a file lacks.
    fn end_game(&mut self, reason: LeaveReason, now: Time, system: &mut dyn System) -> Fallible {
        if let Some(screen) = self.visit.take().and_then(|visit| visit.screen) {
            screen.hang_up(system);
        }
        let is_tutorial = self.frontend.hosting_mut().is_some_and(|it| it.is_tutorial);
        let Some(Session::Live(mut group)) = self.frontend.leave() else { return Ok(()) };
        if !is_tutorial {
            self.last_words = summary::for_all(&group.models());
        }
        let Some(OwnServer { mut server, .. }) = self.own.take() else {
            group.stop(reason, system);
            return Ok(());
        };
        // The host's own people do not quit, so that the save still holds their seats.
        server.serve(&mut group, now, system);
        server.stop(reason, now, system)
    }

    pub fn quit(&mut self, reason: LeaveReason, now: Time, system: &mut dyn System) {
        self.outcome = Some(self.end_game(reason, now, system));
        self.close_sheet(system);
    }

    fn break_off(&mut self, why: String, now: Time, system: &mut dyn System) {
        if self.is_from_flags {
            return self.fail(why, now, system);
        }
        self.return_to_menu(now, system);
        self.frontend.open(Dialog::notice("The game is off", &sentence(&why), None));
    }

    fn fail(&mut self, why: String, now: Time, system: &mut dyn System) {
        self.quit(LeaveReason::Chosen, now, system);
        self.outcome = self.outcome.take().map(|ended| ended.and(Err(why)));
    }

    fn return_to_menu(&mut self, now: Time, system: &mut dyn System) {
        let has_played = self.frontend.shows_game() && self.frontend.group().is_some();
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
        self.fill_menu(system);
    }

    pub fn fill_menu(&mut self, system: &mut dyn System) {
        self.records.ask(Query::Puzzle, &mut self.frontend, system);
        let rejoin = ticket::offer(system).map(|config| {
            let label = format!("Rejoin {} as {}", config.address, joined(&config.people, ", "));
            (Launch::Join(config), label)
        });
        let saves = autosaves::list(system).into_iter();
        let saves = saves.map(|(path, it)| (Launch::Continue(path), format!("Continue {it}")));
        self.frontend.menu_data_mut().unfinished = rejoin.into_iter().chain(saves).collect();
    }
}

fn remember_pictures(setup: &Setup, frontend: &mut Frontend) {
    if let Some(origin) = &setup.pictures_origin {
        frontend.prefer(Preference::Pictures(origin.clone()));
    }
}
