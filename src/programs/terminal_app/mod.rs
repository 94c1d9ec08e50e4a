//! The program at a terminal. It owns one front, and the evening too while that front hosts.
//!
//! It alone holds the system's capabilities: it carries the front's bytes and does its errands.

mod commands;
mod hosting;
mod pictures;

use super::drawings::{self, RoundSheet};
use super::guests::Guests;
use super::sheet_file::SheetFile;
use super::stopwatch::Stopwatch;
use crate::base::name::Name;
use crate::base::text::joined;
use crate::base::time::{Time, earliest};
use crate::client::finder::Finder;
use crate::client::frontend::Front;
use crate::client::group::{Joiner, Parting};
use crate::client::history;
use crate::games::launch::Plan;
use crate::host::room::Origin;
use crate::server::table::Evening;
use crate::system::System;
use crate::system::program::{Drawing, Notice, Program};
use crate::term::input::Gesture;
use crate::term::theme::Abilities;
use crate::ui::dialog::Dialog;
use crate::ui::menu;
use crate::ui::menu_data::{Loading, Surroundings};
use crate::ui::settings::Settings;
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

pub struct Parlor {
    front: Front,
    /// None unless this process hosts.
    evening: Option<Evening>,
    guests: Guests,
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
    /// The front has asked for something that has yet to be carried.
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

impl Parlor {
    /// At the menu, or in the game that `plan` asks for.
    pub fn new(
        arrival: Arrival,
        plan: Option<Plan>,
        now: Time,
        system: &mut dyn System,
    ) -> Result<Self, String> {
        let mistakes = settings_mistakes(&arrival);
        let mut around = Surroundings::new(arrival.login, arrival.settings_path);
        around.drawings = drawings::list(system);
        let mut parlor = Self {
            front: Front::new(arrival.abilities, arrival.settings, around),
            evening: None,
            guests: Guests::default(),
            next_game_form: NextGameForm::Closed,
            drawings: RoundSheet::default(),
            finder: None,
            sheet: None,
            stopwatch: Stopwatch::default(),
            is_from_flags: plan.is_some(),
            is_unsettled: false,
            last_words: Vec::new(),
            outcome: None,
        };
        parlor.front.start_over(menu::title());
        match plan {
            Some(plan) => parlor.start(plan, now, system)?,
            None => parlor.find_unfinished_games(system),
        }
        parlor.attend_to_front(now, system);
        if let Some(dialog) = mistakes {
            parlor.front.open(dialog);
        }
        Ok(parlor)
    }

    fn take_gesture(&mut self, gesture: Gesture, now: Time, system: &mut dyn System) {
        // Each key acts on what the last one led to, even when they arrive together.
        self.settle(now, system);
        if self.outcome.is_some() {
            return;
        }
        if let (Some(evening), Some(venue)) = (&self.evening, self.front.venue_mut()) {
            venue.cost_of_stopping = evening.cost_of_stopping();
        }
        self.front.take_gesture(gesture, now);
        self.attend_to_front(now, system);
    }

    /// Runs the front and its host against each other until both are still.
    fn settle(&mut self, now: Time, system: &mut dyn System) {
        for _ in 0..ROUNDS_AT_ONCE {
            self.carry(now, system);
            self.keep_finished_games(system);
            self.keep_drawings(false, now, system);
            self.is_unsettled = self.front.advance(now);
            self.is_unsettled |= self.hold_round_for_form(now);
            self.attend_to_front(now, system);
            if !self.is_unsettled {
                return;
            }
        }
    }

    /// Carries the front's requests to its host. One in this process answers at once.
    fn carry(&mut self, now: Time, system: &mut dyn System) {
        let Some(joiner) = self.front.joiner() else { return };
        let Some(evening) = &mut self.evening else { return joiner.advance(now, system) };
        evening.serve(joiner, Origin::Terminal, now, system);
        evening.advance(now, system);
        self.guests.advance(evening, now, system);
        // The people are told what the bots and guests have just done.
        evening.serve(joiner, Origin::Terminal, now, system);
        evening.write_ledger(now, system);
        for warning in evening.take_warnings() {
            joiner.warn(&warning, now);
        }
        // The screens tell of everything that is in the log.
        evening.take_log();
    }

    fn keep_finished_games(&mut self, system: &mut dyn System) {
        for recording in self.front.joiner().map(Joiner::take_finished_games).unwrap_or_default() {
            history::keep(recording, system);
        }
    }

    fn pause_if_covered(&mut self, real_now: Time) {
        let is_private = self.front.venue_mut().is_some_and(|venue| !venue.is_open);
        self.stopwatch.set_stopped(is_private && self.front.stack().is_covered(), real_now);
    }

    fn look_for_hosts(&mut self, now: Time, system: &mut dyn System) {
        if self.front.stack().lists_hosts() {
            let finder = self.finder.get_or_insert_default();
            finder.advance(now, system);
            let hosts = finder.hosts();
            if hosts != self.front.around().hosts {
                self.front.around_mut().hosts = hosts;
            }
        } else if self.finder.take().is_some() {
            system.stop_asking();
        }
    }
}

impl Program for Parlor {
    fn handle(&mut self, notice: Notice, real_now: Time, system: &mut dyn System) {
        let now = self.stopwatch.read(real_now);
        match notice {
            Notice::Gesture(gesture) => {
                self.take_gesture(gesture, now, system);
                self.pause_if_covered(real_now);
            }
            Notice::Resized(width, height) => self.front.resize(width, height),
            Notice::Found(from, advert) => {
                if let Some(finder) = &mut self.finder {
                    finder.found(from, advert, now);
                }
            }
            Notice::LoadProgress(progress) => {
                self.front.around_mut().pictures = Loading::Busy(progress);
            }
            Notice::Loaded(Ok(pictures)) => {
                self.front.around_mut().pictures = Loading::Done(pictures);
            }
            Notice::Loaded(Err(why)) => {
                self.front.around_mut().pictures = Loading::Failed(why);
            }
            Notice::Guest(guest, news) => {
                if let Some(evening) = &mut self.evening {
                    self.guests.handle(guest, news, evening, now, system);
                }
            }
            // The rest concern links, which are the evening's if there is one.
            notice => {
                if let Some(evening) = &mut self.evening {
                    evening.handle(notice, now);
                } else if let Some(joiner) = self.front.joiner() {
                    joiner.handle(notice, now, system);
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
            self.front.deadline(),
            self.evening.as_ref().and_then(Evening::deadline),
            self.evening.as_ref().and_then(|evening| self.guests.deadline(evening)),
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
        self.end_game(Parting::Forced, self.stopwatch.read(real_now), system);
    }

    fn last_words(&self) -> Vec<String> {
        self.last_words.clone()
    }

    fn advert(&self) -> Option<Advert> {
        self.evening.as_ref()?.advert()
    }

    fn is_stale(&self) -> bool {
        self.front.is_stale()
    }

    fn draw(&mut self, real_now: Time) -> Option<Drawing> {
        Some(self.front.draw(self.stopwatch.read(real_now)))
    }
}
