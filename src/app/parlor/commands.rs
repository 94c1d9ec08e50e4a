//! Doing what the screens and the session ask for.

use super::Parlor;
use crate::app::hosted::Hosted;
use crate::app::joined::Joined;
use crate::app::outside::Outside;
use crate::app::overlay::{self, Overlay};
use crate::app::play::Play;
use crate::app::replay::Replay;
use crate::app::session::{Parting, Report};
use crate::app::ticket;
use crate::base::text::sentence;
use crate::base::time::Time;
use crate::games::plan::Plan;
use crate::ui::command::Command;
use crate::ui::dialog::Dialog;
use crate::ui::menu::{Loading, Menu};
use crate::ui::prompt::{Prompt, Purpose};

impl Parlor {
    pub(super) fn start(
        &mut self,
        plan: Plan,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<(), String> {
        let name = self.settings.name.clone().unwrap_or(self.around.login.clone());
        ticket::withdraw_offer(outside);
        self.pointer = None;
        self.around.recording = plan.recording().or(self.around.recording.take());
        self.play = Some(match plan {
            Plan::Play(setup) => Play::new(Hosted::start(setup, now, outside)?, self.look()),
            Plan::Continue(path) => {
                Play::new(Hosted::resume(&path, name, now, outside)?, self.look())
            }
            Plan::Tutorial(kind) => {
                Play::new(Hosted::tutorial(kind, name, now, outside)?, self.look())
            }
            Plan::Join(visit) => Play::new(Joined::start(visit, now, outside)?, self.look()),
            Plan::Replay(path) => Play::new(Replay::open(&path, now, outside)?, self.look()),
        });
        if let Loading::Busy(_) = self.around.pictures {
            outside.load_pictures(None);
            self.around.pictures = Loading::Idle;
        }
        Ok(())
    }

    pub(super) fn end_play(&mut self, parting: Parting, now: Time, outside: &mut dyn Outside) {
        if let Some(mut play) = self.play.take() {
            play.session.stop(parting, now, outside);
        }
        (self.overlay, self.is_stale) = (None, true);
        self.drafts.clear();
    }

    fn return_to_menu(&mut self, now: Time, outside: &mut dyn Outside) {
        // Someone who only failed to join stays on that page, with what they typed.
        if self.play.as_ref().is_some_and(|play| !play.session.people().is_empty()) {
            self.menu = Menu::new();
        }
        self.end_play(Parting::Chosen, now, outside);
        self.is_from_flags = false;
        self.find_unfinished_games(outside);
    }

    pub(super) fn show(&mut self, dialog: Dialog) {
        (self.overlay, self.is_stale) = (Some(Overlay::Dialog(dialog)), true);
    }

    pub(super) fn take_report(&mut self, report: Report, now: Time, outside: &mut dyn Outside) {
        self.is_stale = true;
        match report {
            Report::Asks(purpose) => self.overlay = Some(Overlay::Prompt(Prompt::new(purpose))),
            Report::Joined(address) => {
                self.obey(Command::Prefer(self.settings.hosts_with(&address)), now, outside)
            }
            Report::Left => self.return_to_menu(now, outside),
            Report::Failed(why) if self.is_from_flags => {
                self.obey(Command::Fail(why), now, outside)
            }
            Report::Failed(why) => {
                self.return_to_menu(now, outside);
                self.show(Dialog::notice("The game is off", &sentence(&why), None));
            }
        }
    }

    pub(super) fn obey_all(
        &mut self,
        commands: Vec<Command>,
        now: Time,
        outside: &mut dyn Outside,
    ) {
        commands.into_iter().for_each(|command| self.obey(command, now, outside));
    }

    fn obey(&mut self, command: Command, now: Time, outside: &mut dyn Outside) {
        match command {
            Command::Show(dialog) => self.show(*dialog),
            Command::Bell => self.rings_bell |= self.settings.bell,
            Command::Start(plan) => {
                if let Err(why) = self.start(*plan, now, outside) {
                    self.show(Dialog::notice("Cannot start", &sentence(&why), None));
                }
            }
            Command::LoadPictures(source) => {
                self.around.pictures = Loading::Busy("Loading…".into());
                outside.load_pictures(Some(&source));
            }
            Command::Prefer(preference) => {
                self.settings.prefer(preference);
                // In a game it is only the list of recent hosts, which is not worth an interruption.
                if let (Err(why), None) = (outside.write_settings(&self.settings.text), &self.play)
                {
                    self.around.settings_path = format!("no file, since writing it failed: {why}");
                }
            }
            Command::Fail(why) if self.is_from_flags => {
                self.end_play(Parting::Chosen, now, outside);
                self.outcome = Some(Err(why));
            }
            Command::Leave | Command::Fail(_) => self.return_to_menu(now, outside),
            Command::Quit => {
                self.end_play(Parting::Chosen, now, outside);
                self.outcome = Some(Ok(()));
            }
            command => self.obey_in_game(command, now),
        }
    }

    fn obey_in_game(&mut self, command: Command, now: Time) {
        let Some(Play { session, .. }) = &mut self.play else { return };
        let overlay = match (command, session.hosted()) {
            (Command::AddBot(skill), Some(hosted)) => return hosted.add_bot(skill, now),
            (Command::Remove(name), Some(hosted)) => {
                hosted.host.kick(name.as_str(), now);
                return;
            }
            (Command::ChooseRemoval, Some(hosted)) => {
                Overlay::Dialog(overlay::choose_removal(hosted.removable()))
            }
            (Command::ChooseBot, _) => Overlay::Dialog(overlay::choose_bot()),
            (Command::Send(seat, request), _) => return session.send(seat.0, &request),
            (Command::KeepNotes(seat, notes), _) => {
                return session.keep_notes(seat.0, notes.to_string());
            }
            (Command::Pause(choices), _) => Overlay::Dialog(overlay::pause(&**session, choices)),
            (Command::Order, _) => Overlay::Prompt(Prompt::new(Purpose::Order)),
            (Command::Talk(seat), _) => {
                let prompt = Prompt::new(Purpose::Talk(seat));
                Overlay::Prompt(Prompt {
                    field: self.drafts.remove(&seat).unwrap_or(prompt.field),
                    ..prompt
                })
            }
            _ => return,
        };
        self.overlay = Some(overlay);
    }
}
