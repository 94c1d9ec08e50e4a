//! Doing for the front what it cannot do itself: starting and ending games, and using files.

use super::Parlor;
use super::hosting::NextGameForm;
use crate::base::text::{self, joined, sentence};
use crate::base::time::Time;
use crate::client::frontend::{Exit, Session};
use crate::client::group::{Joiner, Parting};
use crate::client::replay::Replay;
use crate::client::{history, summary, ticket};
use crate::games::launch::Plan;
use crate::host::room::Origin;
use crate::programs::drawings::RoundSheet;
use crate::server::autosaves;
use crate::server::table::start::{self, Started};
use crate::system::{Files, System};
use crate::term::completion::Completion;
use crate::term::input::Input;
use crate::ui::command::Errand;
use crate::ui::dialog::Dialog;
use crate::ui::game_screen::Venue;
use crate::ui::menu_data::Loading;
use crate::ui::settings::{Preference, Settings};
use crate::ui::{menu, questions};

const RESULTS_OWED: &str = "The results file lacks a round. Continuing the game adds it.";

/// The file is read again, since a person or another parlor may have changed it.
fn change_settings(changes: &[Preference], files: &mut dyn Files) -> Result<(), String> {
    let (mut store, old) = files.open_settings()?;
    let mut settings = Settings::parse(&text::decode(&old));
    for change in changes {
        settings.prefer(change);
    }
    store.replace(&text::encode_like(&old, &settings.text)?)
}

impl Parlor {
    /// Does what the front has asked for since this was last called.
    pub(super) fn attend_to_front(&mut self, now: Time, system: &mut dyn System) {
        // One errand may lead to another, as starting a game does to writing the settings.
        while let Some(errand) = self.front.take_errand() {
            self.run(errand, now, system);
        }
        match self.front.take_exit() {
            None | Some(Exit::Wish(_)) => {}
            Some(Exit::Leave) => self.return_to_menu(now, system),
            Some(Exit::Fail(why)) if self.is_from_flags => self.end(Err(why), now, system),
            Some(Exit::Fail(why)) => {
                self.return_to_menu(now, system);
                self.front.open(Dialog::notice("The game is off", &sentence(&why), None));
            }
            Some(Exit::Quit) => self.end(Ok(()), now, system),
        }
    }

    fn run(&mut self, errand: Errand, now: Time, system: &mut dyn System) {
        match (errand, &mut self.evening) {
            (Errand::Start(mut plan), _) => {
                // No shell has expanded a path that was typed into a form.
                if let Some(path) = plan.recording_mut() {
                    *path = system.locate(&path.to_string_lossy());
                }
                if let Err(why) = self.start(*plan, now, system) {
                    self.front.open(Dialog::notice("Cannot start", &sentence(&why), None));
                }
            }
            (Errand::LoadPictures(import), _) => self.load_pictures(import, system),
            (Errand::SaveSheet(pictures), _) => self.save_sheet(&pictures, system),
            (Errand::CloseSheet, _) => {
                self.close_sheet(system);
                self.return_to_menu(now, system);
            }
            (Errand::CompletePath(typed), _) => {
                let completion =
                    Completion::of(&typed, |folder| system.names_in(&system.locate(folder)));
                self.front.take_input(&Input::Completion(completion), now);
            }
            (Errand::ReadHistory, _) => {
                self.front.around_mut().history = history::read(system.date(), system);
            }
            (Errand::WriteSettings(changes), _) => self.write_settings(&changes, system),
            (Errand::SaveNotes(name, notes), Some(evening)) => evening.save_notes(name, notes),
            (Errand::AddBot(skill), Some(evening)) => evening.add_bot(skill, now),
            (Errand::ChooseRemoval, Some(evening)) => {
                let (removed, kept) = (evening.host.removed(), evening.host.releasable());
                self.front.open(questions::choose_removal(evening.removable(), removed, kept));
            }
            (Errand::ChooseNext, Some(_)) => self.choose_next(),
            (Errand::Host(errand), Some(_)) => self.run_as_host(errand, now, system),
            (Errand::Remove(name), Some(evening)) => {
                evening.host.kick(name.as_str(), now);
            }
            (Errand::Readmit(name), Some(evening)) => {
                evening.host.readmit(name.as_str());
            }
            (Errand::Release(name), Some(evening)) => {
                evening.host.release(name.as_str(), now);
            }
            // The rest are for an evening, and this process has none.
            (_, None) => {}
        }
    }

    fn write_settings(&mut self, changes: &[Preference], files: &mut dyn Files) {
        // In a game only the list of recent hosts changes, and its loss is not worth a word.
        let is_in_menu = self.front.venue_mut().is_none();
        if let Err(why) = change_settings(changes, files)
            && is_in_menu
        {
            self.front.around_mut().settings_path =
                format!("no file, since writing it failed: {why}");
        }
    }

    pub(super) fn start(
        &mut self,
        plan: Plan,
        now: Time,
        system: &mut dyn System,
    ) -> Result<(), String> {
        let chosen_name = self.front.settings().name.as_ref();
        let name = chosen_name.unwrap_or(&self.front.around().login).clone();
        let takes_seats = !matches!(plan, Plan::Draw(..) | Plan::Replay(_));
        let is_from_history =
            |path: &_| self.front.around().history.iter().any(|it| it.path == *path);
        if let Some(path) = plan.recording().filter(|path| !is_from_history(path)) {
            self.front.around_mut().recording = Some(path);
        }
        match plan {
            Plan::Draw(path, more) => self.open_sheet(&path, more, system)?,
            Plan::Play(setup) => {
                self.host(start::play(setup.clone(), now, system)?, false);
                self.show_picture_notes(&setup.picture_notes, now, system);
                self.remember_setup(&setup);
            }
            Plan::Continue(path) => self.host(start::resume(&path, name, now, system)?, false),
            Plan::Tutorial(mode) => self.host(start::tutorial(mode, name, now, system)?, true),
            Plan::Join(visit) => {
                let addresses = vec![visit.address.clone()];
                let session = Session::Live(Box::new(Joiner::visiting(visit, system)?));
                self.front.enter(session, Venue { addresses, is_open: true, ..Venue::default() });
            }
            Plan::Replay(path) => {
                let session = Session::Replay(Box::new(Replay::open(&path, now, system)?));
                self.front.enter(session, Venue { is_replay: true, ..Venue::default() });
            }
        }
        if takes_seats {
            ticket::withdraw_offer(system);
        }
        if let Loading::Busy(_) = self.front.around().pictures {
            system.load_pictures(None);
            self.front.around_mut().pictures = Loading::Idle;
        }
        Ok(())
    }

    fn host(&mut self, (evening, joiner): Started, is_tutorial: bool) {
        let venue = Venue {
            addresses: evening.addresses(),
            host_key: evening.open.as_ref().map(|it| it.listening.host_key.fingerprint.clone()),
            is_open: evening.open.is_some(),
            is_in_charge: !is_tutorial,
            is_tutorial,
            ecdsa_fingerprint: evening.ecdsa_fingerprint(),
            ..Venue::default()
        };
        self.front.enter(Session::Live(Box::new(joiner)), venue);
        self.evening = Some(evening);
        self.next_game_form = NextGameForm::Closed;
        self.drawings = RoundSheet::default();
    }

    pub(super) fn end_game(&mut self, parting: Parting, now: Time, system: &mut dyn System) {
        let is_tutorial = self.front.venue_mut().is_some_and(|venue| venue.is_tutorial);
        let Some(Session::Live(mut joiner)) = self.front.leave() else { return };
        if !is_tutorial {
            self.last_words = summary::for_all(&joiner.models());
        }
        match self.evening.take() {
            // The host's own people do not quit, so that the save still holds their seats.
            Some(mut evening) => {
                evening.serve(&mut joiner, Origin::Terminal, now, system);
                evening.stop(parting, now, system);
                self.guests.stop(&mut evening, now, system);
                if evening.owes_results() {
                    self.last_words.push(RESULTS_OWED.into());
                }
            }
            None => joiner.stop(parting, system),
        }
    }

    fn end(&mut self, outcome: Result<(), String>, now: Time, system: &mut dyn System) {
        self.end_game(Parting::Chosen, now, system);
        self.close_sheet(system);
        self.outcome = Some(outcome);
    }

    fn return_to_menu(&mut self, now: Time, system: &mut dyn System) {
        let has_played = self.front.shows_game() && self.front.joiner().is_some();
        self.end_game(Parting::Chosen, now, system);
        // After a replay, or a failure to join, the page that led there is still of use.
        if has_played {
            self.front.start_over(menu::title());
        }
        self.is_from_flags = false;
        self.find_unfinished_games(system);
    }

    pub(super) fn find_unfinished_games(&mut self, files: &mut dyn Files) {
        let mut unfinished = Vec::new();
        if let Some(visit) = ticket::offer(files) {
            let label = format!("Rejoin {} as {}", visit.address, joined(&visit.people, ", "));
            unfinished.push((Plan::Join(visit), label));
        }
        for (path, about) in autosaves::list(files) {
            unfinished.push((Plan::Continue(path), format!("Continue {about}")));
        }
        self.front.around_mut().unfinished = unfinished;
    }
}
