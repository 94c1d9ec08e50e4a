//! The program at a terminal. It owns one frontend, and a server too while that frontend hosts.
//!
//! It alone holds the system's capabilities: it carries the frontend's bytes and does its commands.

mod commands;
mod hosting;
mod pictures;

use super::drawings::{self, RoundSheet};
use super::sheet_file::SheetFile;
use super::stopwatch::Stopwatch;
use crate::base::name::Name;
use crate::base::text::joined;
use crate::base::time::{Time, earliest};
use crate::client::finder::Finder;
use crate::client::frontend::Frontend;
use crate::client::group::{ClientGroup, LeaveReason};
use crate::client::history;
use crate::games::launch::Launch;
use crate::server::{Server, autosaves};
use crate::system::System;
use crate::system::program::{Program, SystemEvent};
use crate::term::canvas::Rendered;
use crate::term::input::RawInput;
use crate::term::theme::Abilities;
use crate::ui::dialog::Dialog;
use crate::ui::menu_data::{Loading, MenuData};
use crate::ui::settings::Settings;
use crate::ui::{menu, questions};
use crate::wire::discovery::Advert;
use hosting::NextGameForm;

/// An answer can prompt another request, as a turn does a move. After this many, the loop gets to
/// serve everyone else before the next.
const ROUNDS_AT_ONCE: usize = 8;
const MISTAKES_SHOWN: usize = 5;

/// What is known of the person and their terminal at the start.
pub struct Arrival {
    pub abilities: Abilities,
    pub settings: Settings,
    pub settings_path: String,
    pub login: Name,
}

pub struct TerminalApp {
    frontend: Frontend,
    /// None unless this process hosts.
    server: Option<Server>,
    next_game_form: NextGameForm,
    drawings: RoundSheet,
    /// None unless a screen lists the hosts on the LAN.
    finder: Option<Finder>,
    /// None unless the picture editor is open.
    sheet: Option<SheetFile>,
    /// Game time, which stops while help or a dialog covers a game with no network. Only the
    /// `Program` methods see real time.
    stopwatch: Stopwatch,
    /// The game came from the command line, so its failure is the program's.
    is_from_flags: bool,
    /// The frontend has asked for something that has yet to be carried.
    is_unsettled: bool,
    /// How the last game that was left had gone.
    last_words: Vec<String>,
    outcome: Option<Result<(), String>>,
}

/// Tells of the lines in the settings file that could not be read.
fn settings_mistakes(arrival: &Arrival) -> Option<Dialog> {
    let mistakes = &arrival.settings.mistakes;
    if mistakes.is_empty() {
        return None;
    }
    let lines = joined(mistakes.iter().take(MISTAKES_SHOWN), "\n");
    let text = format!("These lines of {} are passed over:\n\n{lines}", arrival.settings_path);
    Some(Dialog::notice("Settings", &text, None))
}

impl TerminalApp {
    /// At the menu, or in the game that `launch` asks for.
    pub fn new(
        arrival: Arrival,
        launch: Option<Launch>,
        now: Time,
        system: &mut dyn System,
    ) -> Result<Self, String> {
        let mistakes = settings_mistakes(&arrival);
        let mut menu_data = MenuData::new(arrival.login, arrival.settings_path);
        menu_data.drawings = drawings::list(system);
        let mut parlor = Self {
            frontend: Frontend::new(arrival.abilities, arrival.settings, menu_data),
            server: None,
            next_game_form: NextGameForm::Closed,
            drawings: RoundSheet::default(),
            finder: None,
            sheet: None,
            stopwatch: Stopwatch::default(),
            is_from_flags: launch.is_some(),
            is_unsettled: false,
            last_words: Vec::new(),
            outcome: None,
        };
        parlor.frontend.start_over(menu::title());
        let unfinished = match &launch {
            Some(Launch::Play(setup)) => autosaves::unfinished(setup, system),
            _ => None,
        };
        match (launch, unfinished) {
            (Some(Launch::Play(setup)), Some((path, about))) => {
                parlor.frontend.open(questions::continue_or_begin(setup, path, &about));
            }
            (Some(launch), _) => parlor.start(launch, now, system)?,
            (None, _) => parlor.find_unfinished_games(system),
        }
        parlor.poll_frontend(now, system);
        if let Some(dialog) = mistakes {
            parlor.frontend.open(dialog);
        }
        Ok(parlor)
    }

    fn take_raw_input(&mut self, raw_input: RawInput, now: Time, system: &mut dyn System) {
        // Each key acts on what the last one led to, even when they arrive together.
        self.settle(now, system);
        if self.outcome.is_some() {
            return;
        }
        if let (Some(server), Some(hosting_info)) = (&self.server, self.frontend.hosting_info_mut())
        {
            hosting_info.cost_of_stopping = server.table().cost_of_stopping();
        }
        self.frontend.take_raw_input(raw_input, now);
        self.poll_frontend(now, system);
    }

    /// Runs the frontend and its host against each other until both are still.
    fn settle(&mut self, now: Time, system: &mut dyn System) {
        for _ in 0..ROUNDS_AT_ONCE {
            self.pump(now, system);
            self.keep_finished_games(system);
            self.keep_drawings(false, now, system);
            self.is_unsettled = self.frontend.advance(now);
            self.is_unsettled |= self.hold_round_for_form(now);
            self.poll_frontend(now, system);
            if !self.is_unsettled {
                return;
            }
        }
    }

    /// Carries the frontend's requests to its host. One in this process answers at once.
    fn pump(&mut self, now: Time, system: &mut dyn System) {
        let Some(client_group) = self.frontend.client_group() else { return };
        let Some(server) = &mut self.server else { return client_group.advance(now, system) };
        server.advance(Some(client_group), now, system);
        let table = server.table_mut();
        for warning in table.storage.warnings.drain(..) {
            client_group.warn(&warning, now);
        }
        // The screens tell of everything that is in the log.
        table.take_log();
    }

    fn keep_finished_games(&mut self, system: &mut dyn System) {
        for recording in
            self.frontend.client_group().map(ClientGroup::take_finished_games).unwrap_or_default()
        {
            history::keep(recording, system);
        }
    }

    fn pause_if_covered(&mut self, real_now: Time) {
        let is_private =
            self.frontend.hosting_info_mut().is_some_and(|hosting_info| !hosting_info.is_open);
        self.stopwatch.set_stopped(is_private && self.frontend.stack().is_covered(), real_now);
    }

    fn look_for_hosts(&mut self, now: Time, system: &mut dyn System) {
        if self.frontend.stack().lists_hosts() {
            let finder = self.finder.get_or_insert_default();
            finder.advance(now, system);
            let hosts = finder.hosts();
            if hosts != self.frontend.menu_data().hosts {
                self.frontend.menu_data_mut().hosts = hosts;
            }
        } else if self.finder.take().is_some() {
            system.stop_asking();
        }
    }
}

impl Program for TerminalApp {
    fn handle(&mut self, system_event: SystemEvent, real_now: Time, system: &mut dyn System) {
        let now = self.stopwatch.read(real_now);
        match system_event {
            SystemEvent::RawInput(raw_input) => {
                self.take_raw_input(raw_input, now, system);
                self.pause_if_covered(real_now);
            }
            SystemEvent::Resized(width, height) => self.frontend.resize(width, height),
            SystemEvent::Found(from, advert) => {
                if let Some(finder) = &mut self.finder {
                    finder.found(from, advert, now);
                }
            }
            SystemEvent::LoadProgress(progress) => {
                self.frontend.menu_data_mut().pictures = Loading::Busy(progress);
            }
            SystemEvent::Loaded(Ok(pictures)) => {
                self.frontend.menu_data_mut().pictures = Loading::Done(pictures);
            }
            SystemEvent::Loaded(Err(why)) => {
                self.frontend.menu_data_mut().pictures = Loading::Failed(why);
            }
            // The rest concern links and guests, which are the server's if there is one.
            system_event => {
                if let Some(server) = &mut self.server {
                    server.handle(system_event, now, system);
                } else if let Some(client_group) = self.frontend.client_group() {
                    client_group.handle(system_event, now, system);
                }
            }
        }
    }

    fn advance(&mut self, real_now: Time, system: &mut dyn System) {
        let now = self.stopwatch.read(real_now);
        self.settle(now, system);
        self.look_for_hosts(now, system);
        self.pause_if_covered(real_now);
    }

    fn deadline(&self) -> Option<Time> {
        let due = earliest([
            self.frontend.deadline(),
            self.server.as_ref().and_then(Server::deadline),
            self.finder.as_ref().map(|finder| finder.next_question),
            self.is_unsettled.then_some(Time::START),
        ]);
        self.stopwatch.when(due?)
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        self.outcome.clone()
    }

    fn interrupt(&mut self, real_now: Time, system: &mut dyn System) {
        self.close_sheet(system);
        self.outcome =
            Some(self.end_game(LeaveReason::Forced, self.stopwatch.read(real_now), system));
    }

    fn last_words(&self) -> Vec<String> {
        self.last_words.clone()
    }

    fn advert(&self) -> Option<Advert> {
        self.server.as_ref()?.advert()
    }

    fn is_stale(&self) -> bool {
        self.frontend.is_stale()
    }

    fn draw(&mut self, real_now: Time) -> Option<Rendered> {
        Some(self.frontend.draw(self.stopwatch.read(real_now)))
    }
}
