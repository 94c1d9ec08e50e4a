//! The program at a terminal: the menu, a game over it, and an overlay over that. Layers are drawn
//! from the bottom and take input from the top.

mod commands;
mod layers;

use std::collections::HashMap;

use super::finder::Finder;
use super::outside::{Drawing, Notice, Outside, Program};
use super::overlay::Overlay;
use super::play::Play;
use super::save;
use super::session::Parting;
use super::stopwatch::Stopwatch;
use super::ticket;
use crate::base::name::Name;
use crate::base::text;
use crate::base::time::{Time, earliest};
use crate::games::plan::Plan;
use crate::host::discovery::Advert;
use crate::ui::dialog::Dialog;
use crate::ui::frame::Spots;
use crate::ui::menu::{Loading, Menu, Surroundings};
use crate::ui::settings::Settings;
use crate::ui::text_field::TextField;
use crate::ui::theme::Abilities;

/// What is known of the person and their terminal at the start.
pub struct Arrival {
    pub abilities: Abilities,
    pub settings: Settings,
    pub settings_path: String,
    pub login: Name,
}

pub struct Parlor {
    abilities: Abilities,
    settings: Settings,
    around: Surroundings,
    menu: Menu,
    finder: Option<Finder>,
    play: Option<Play>,
    overlay: Option<Overlay>,
    /// Everything below the `Program` methods goes by its time.
    stopwatch: Stopwatch,
    /// What each seat had typed when it stopped talking.
    drafts: HashMap<crate::base::person::PersonId, TextField>,
    size: (u16, u16),
    pointer: Option<(i32, i32)>,
    spots: Spots,
    /// The game came from the command line, so its failure is the program's.
    is_from_flags: bool,
    is_stale: bool,
    /// The screens asked for something that the session has yet to see.
    is_unsettled: bool,
    rings_bell: bool,
    outcome: Option<Result<(), String>>,
}

impl Parlor {
    /// At the menu, or in the game that `plan` asks for.
    pub fn new(
        arrival: Arrival,
        plan: Option<Plan>,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<Self, String> {
        let Arrival { abilities, settings, settings_path, login } = arrival;
        let mistakes = settings
            .mistakes
            .iter()
            .take(5)
            .map(|mistake| format!("\n{mistake}"))
            .collect::<String>();
        let overlay = (!mistakes.is_empty()).then(|| {
            let text = format!("These lines of {settings_path} are passed over:\n{mistakes}");
            Overlay::Dialog(Dialog::notice("Settings", &text, None))
        });
        let (unfinished, hosts, pictures, recording) = Default::default();
        let around = Surroundings { login, unfinished, hosts, pictures, recording, settings_path };
        let (finder, play, drafts, size, pointer, spots, is_unsettled, rings_bell, outcome) =
            Default::default();
        let (menu, is_from_flags, is_stale) = (Menu::new(), plan.is_some(), true);
        let mut parlor = Self {
            abilities,
            settings,
            around,
            menu,
            finder,
            play,
            overlay,
            stopwatch: Stopwatch::default(),
            drafts,
            size,
            pointer,
            spots,
            is_from_flags,
            is_stale,
            is_unsettled,
            rings_bell,
            outcome,
        };
        match plan {
            Some(plan) => parlor.start(plan, now, outside)?,
            None => parlor.find_unfinished_games(outside),
        }
        Ok(parlor)
    }

    fn find_unfinished_games(&mut self, outside: &mut dyn Outside) {
        let seat = ticket::offer(outside).map(|visit| {
            let label =
                format!("Rejoin {} as {}", visit.address, text::joined(&visit.people, ", "));
            (Plan::Join(visit), label)
        });
        let saves = save::autosaves(outside)
            .into_iter()
            .map(|(path, about)| (Plan::Continue(path), format!("Continue {about}")));
        self.around.unfinished = seat.into_iter().chain(saves).collect();
    }

    /// A game that nobody else can be in waits while the help or a question lies over it.
    fn pause_if_covered(&mut self, real_now: Time) {
        let is_covered = matches!(self.overlay, Some(Overlay::Help | Overlay::Dialog(_)));
        let is_private = || self.play.as_ref().is_some_and(|play| !play.session.venue().is_open);
        self.stopwatch.set_stopped(is_covered && is_private(), real_now);
    }

    /// Runs the session and its screens against each other until both are still.
    fn settle(&mut self, now: Time, outside: &mut dyn Outside) {
        // An answer can prompt another request, as a turn does a move, but never for long.
        const ROUNDS: usize = 8;
        self.is_unsettled = false;
        for _ in 0..ROUNDS {
            let look = self.look();
            let Some(play) = &mut self.play else { return };
            play.look = look;
            self.is_stale |= play.session.advance(now, outside) || play.is_redraw_due(now);
            let mut commands = Vec::new();
            if self.is_stale {
                play.sync(now, &self.settings, &mut commands);
            }
            let report = play.session.take_report();
            if commands.is_empty() && report.is_none() {
                return;
            }
            self.obey_all(commands, now, outside);
            report.into_iter().for_each(|report| self.take_report(report, now, outside));
        }
        self.is_unsettled = true;
    }

    fn look_for_hosts(&mut self, now: Time, outside: &mut dyn Outside) {
        if self.play.is_none() && self.menu.is_looking_for_hosts() {
            let finder = self.finder.get_or_insert_default();
            finder.advance(now, outside);
            self.is_stale |=
                std::mem::replace(&mut self.around.hosts, finder.hosts()) != self.around.hosts;
        } else if self.finder.take().is_some() {
            outside.stop_asking();
        }
    }
}

impl Program for Parlor {
    fn handle(&mut self, notice: Notice, real_now: Time, outside: &mut dyn Outside) {
        let now = self.stopwatch.read(real_now);
        match notice {
            Notice::Gesture(gesture) => {
                self.is_stale = true;
                // Each key acts on what the last one led to, even when they arrive together.
                self.settle(now, outside);
                if self.outcome.is_none() {
                    self.take_gesture(gesture, now, outside);
                }
                self.pause_if_covered(real_now);
            }
            Notice::Resized(width, height) => (self.size, self.is_stale) = ((width, height), true),
            Notice::Found(from, advert) => {
                self.finder.iter_mut().for_each(|it| it.found(from, advert.clone(), now))
            }
            Notice::LoadProgress(progress) => {
                (self.around.pictures, self.is_stale) = (Loading::Busy(progress), true)
            }
            Notice::Loaded(Ok(pictures)) => {
                (self.around.pictures, self.is_stale) = (Loading::Done(pictures), true)
            }
            Notice::Loaded(Err(why)) => {
                self.around.pictures = Loading::Idle;
                self.show(Dialog::notice("These pictures cannot be played", &why, None));
            }
            notice => {
                if let Some(play) = &mut self.play {
                    play.session.handle(notice, now, outside);
                }
            }
        }
    }

    fn advance(&mut self, real_now: Time, outside: &mut dyn Outside) {
        let now = self.stopwatch.read(real_now);
        self.settle(now, outside);
        self.look_for_hosts(now, outside);
        self.pause_if_covered(real_now);
    }

    fn deadline(&self) -> Option<Time> {
        let question = self.finder.as_ref().map(|finder| finder.next_question);
        let due = [
            self.play.as_ref().and_then(Play::deadline),
            question,
            self.is_unsettled.then_some(Time::START),
        ];
        self.stopwatch.when(earliest(due)?)
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        self.outcome.clone()
    }

    fn interrupt(&mut self, now: Time, outside: &mut dyn Outside) {
        self.end_play(Parting::Forced, self.stopwatch.read(now), outside);
    }

    fn advert(&self) -> Option<Advert> {
        self.play.as_ref()?.session.advert()
    }

    fn is_stale(&self) -> bool {
        self.is_stale
    }

    fn draw(&mut self, now: Time) -> Option<Drawing> {
        self.is_stale = false;
        let canvas = self.draw_layers(self.stopwatch.read(now));
        Some(Drawing { canvas, rings_bell: std::mem::take(&mut self.rings_bell) })
    }
}
