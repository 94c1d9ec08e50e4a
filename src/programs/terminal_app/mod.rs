//! The program at a terminal. It alone holds the system's capabilities, and sees real time.

mod app;
mod hosting;
mod own_records;
mod settings;
mod visit;

use app::App;

use super::drawings;
use crate::base::time::Stopwatch;
use crate::base::{Fallible, Time, earliest};
use crate::client::finder::Finder;
use crate::client::remote::RemoteScreen;
use crate::client::{Frontend, LeaveReason};
use crate::games::Launch;
use crate::server::autosaves;
use crate::system::{Program, System, SystemEvent};
use crate::term::{RawInput, Rendered};
use crate::ui::{Loading, menu, questions};
use crate::wire::Advert;

/// An answer can prompt another request, as a turn does a move. After this many, the loop gets to
/// serve everyone else before the next.
const ROUNDS_AT_ONCE: usize = 8;

pub struct TerminalApp {
    app: App,
    /// None unless a screen lists the hosts on the LAN.
    finder: Option<Finder>,
    /// Game time, which stops while help or a dialog covers a game with no network.
    stopwatch: Stopwatch,
    /// The frontend has asked for something that has yet to be sent.
    is_unsettled: bool,
}

impl TerminalApp {
    /// At the menu, or in the game that `launch` asks for.
    pub fn new(
        mut frontend: Frontend,
        launch: Option<Launch>,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        let mistakes = settings::mistakes(frontend.settings(), &frontend.menu_data().settings_path);
        frontend.menu_data_mut().drawings = drawings::list(system);
        let mut app = App::new(frontend, launch.is_some());
        app.frontend.start_over(menu::title());
        let unfinished = match &launch {
            Some(Launch::Play(setup)) => autosaves::unfinished(setup, system),
            _ => None,
        };
        match (launch, unfinished) {
            (Some(Launch::Play(setup)), Some((path, about))) => {
                app.frontend.open(questions::continue_or_begin(setup, path, &about));
            }
            (Some(launch), _) => app.start(launch, now, system)?,
            (None, _) => app.fill_menu(system),
        }
        app.poll(now, system);
        mistakes.into_iter().for_each(|dialog| app.frontend.open(dialog));
        Ok(Self { app, finder: None, stopwatch: Stopwatch::default(), is_unsettled: false })
    }

    fn take_input(&mut self, input: RawInput, now: Time, system: &mut dyn System) {
        // Each key acts on what the last one led to, even when they arrive together.
        self.settle(now, system);
        let app = &mut self.app;
        if app.outcome.is_some() {
            return;
        }
        if let RawInput::Found(_) = input {
            // It stays true after a visit to a server.
            app.frontend.take_raw_input(input.clone(), now);
        }
        if let Some(remote) = app.remote_mut() {
            return remote.send(input, now, system);
        }
        if let (Some(own), Some(info)) = (&app.own, app.frontend.hosting_mut()) {
            info.cost_of_stopping = own.server.table().cost_of_stopping();
        }
        app.frontend.take_raw_input(input, now);
        app.poll(now, system);
    }

    /// Runs the frontend and its host against each other until both are still.
    fn settle(&mut self, now: Time, system: &mut dyn System) {
        let app = &mut self.app;
        for _ in 0..ROUNDS_AT_ONCE {
            app.pump(now, system);
            self.is_unsettled = app.frontend.advance(now);
            self.is_unsettled |=
                app.own.as_mut().is_some_and(|own| own.advance(&mut app.frontend, now));
            app.poll(now, system);
            if !self.is_unsettled {
                return;
            }
        }
    }

    fn pause_if_covered(&mut self, real_now: Time) {
        let frontend = &mut self.app.frontend;
        let is_private = frontend.hosting_mut().is_some_and(|info| !info.is_open);
        self.stopwatch.set_stopped(is_private && frontend.stack().is_covered(), real_now);
    }

    fn look_for_hosts(&mut self, now: Time, system: &mut dyn System) {
        let frontend = &mut self.app.frontend;
        if frontend.stack().lists_hosts() {
            let finder = self.finder.get_or_insert_default();
            finder.advance(now, system);
            let hosts = finder.hosts();
            if hosts != frontend.menu_data().hosts {
                frontend.menu_data_mut().hosts = hosts;
            }
        } else if self.finder.take().is_some() {
            system.stop_asking();
        }
    }
}

impl Program for TerminalApp {
    fn handle(&mut self, event: SystemEvent, real_now: Time, system: &mut dyn System) {
        let (now, frontend) = (self.stopwatch.read(real_now), &mut self.app.frontend);
        match event {
            SystemEvent::RawInput(input) => {
                self.take_input(input, now, system);
                self.pause_if_covered(real_now);
            }
            SystemEvent::Resized(width, height) => {
                frontend.resize(width, height);
                let abilities = frontend.abilities();
                self.app
                    .remote_mut()
                    .into_iter()
                    .for_each(|it| it.resize((width, height), abilities, system));
            }
            SystemEvent::Found(from, advert) => {
                if let Some(finder) = &mut self.finder {
                    finder.found(from, advert, now);
                }
            }
            SystemEvent::LoadProgress(progress) => {
                frontend.menu_data_mut().pictures = Loading::Busy(progress);
            }
            SystemEvent::Loaded(loaded) => {
                frontend.menu_data_mut().pictures =
                    loaded.map_or_else(Loading::Failed, Loading::Done);
            }
            // The rest concern links and guests, which are the server's if there is one.
            event => match (&mut self.app.own, frontend.group()) {
                (Some(own), _) => own.server.handle(event, now, system),
                (None, Some(group)) => group.handle(event, now, system),
                (None, None) => {
                    if let Some(remote) = self.app.remote_mut() {
                        remote.handle(event, system);
                    }
                }
            },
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
            self.app.frontend.deadline(),
            self.app.records.deadline(),
            self.app.remote().and_then(RemoteScreen::deadline),
            self.app.own.as_ref().and_then(|own| own.server.deadline()),
            self.finder.as_ref().map(|finder| finder.next_question),
            self.is_unsettled.then_some(Time::START),
        ]);
        self.stopwatch.when(due?)
    }

    fn outcome(&self) -> Option<Fallible> {
        self.app.outcome.clone()
    }

    fn interrupt(&mut self, real_now: Time, system: &mut dyn System) {
        self.app.quit(LeaveReason::Forced, self.stopwatch.read(real_now), system);
    }

    fn last_words(&self) -> Vec<String> {
        [self.app.last_words.clone(), self.app.frontend.lines_to_paste()].concat()
    }

    fn advert(&self) -> Option<Advert> {
        self.app.own.as_ref()?.server.advert()
    }

    fn is_stale(&self) -> bool {
        self.app.remote().map_or(self.app.frontend.is_stale(), |remote| remote.is_stale)
    }

    fn draw(&mut self, real_now: Time) -> Option<Rendered> {
        let remote = self.app.remote_mut().map(RemoteScreen::draw);
        Some(remote.unwrap_or_else(|| self.app.frontend.draw(self.stopwatch.read(real_now))))
    }
}
