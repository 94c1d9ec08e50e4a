//! Going on from one game to the next, and ending the table.

use super::Table;
use crate::base::choices::Skill;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::drawing;
use crate::games::GameConfig;
use crate::games::launch::Setup;
use crate::host::room::{Origin, Role};
use crate::pictures::builtin::Builtin;
use crate::pictures::picture::PictureSet;
use crate::server::save;
use crate::system::System;
use crate::wire::protocol::CloseReason;
use crate::wire::series::{Activity, CurrentGame};

impl Table {
    /// What is played at present, for the host to change.
    pub fn setup(&self, people: Vec<Name>) -> Setup {
        let bots = self.bots();
        let is_guest = |origin, role| origin == Origin::Remote && role == Role::Player;
        let seats = self.host.room().seats();
        Setup {
            bots: Some(bots.len()),
            skill: bots.first().copied().unwrap_or(Skill::Normal),
            options: self.config.options.clone(),
            pictures: self.pictures.clone(),
            hosting: self.open.as_ref().map(|open| open.hosting.clone()),
            guests: seats.filter(|(_, seat)| is_guest(seat.origin, seat.role)).count(),
            ..Setup::new(Some(self.config.kind), people)
        }
    }

    pub fn go_on_to(&mut self, setup: &Setup, now: Time) {
        let activity = if setup.draws_first { Activity::Drawing } else { setup.kind().into() };
        let bots = vec![setup.skill; setup.bots()];
        self.change(setup.config(), activity, setup.pictures.clone(), bots, now);
    }

    /// Ends a drawing round with the game that it was for.
    pub fn play_with(&mut self, drawings: &PictureSet, now: Time) {
        let pictures = drawing::topped_up(drawings, &mut self.rng);
        self.change(self.config.clone(), Activity::Sense, Some(pictures), self.bots(), now);
    }

    fn bots(&self) -> Vec<Skill> {
        let skills = self.host.room().seats().filter_map(|(_, seat)| match seat.origin {
            Origin::Bot(skill) => Some(skill),
            _ => None,
        });
        skills.collect()
    }

    fn change(
        &mut self,
        config: GameConfig,
        activity: Activity,
        pictures: Option<PictureSet>,
        bots: Vec<Skill>,
        now: Time,
    ) {
        let last = std::mem::replace(&mut self.config, config);
        if last.kind != self.config.kind {
            self.other_options = last.options;
        }
        let mut played = PictureSet::default();
        if activity == Activity::Sense {
            played = pictures.unwrap_or_else(|| Builtin::Classic.pictures());
            self.pictures = Some(played.clone());
        }
        let referee = self.config.referee(activity, played, self.open.is_some(), self.rng.seed());
        let last = self.host.current_game();
        let words = self.config.in_words(activity);
        let current_game = CurrentGame {
            number: last.number.saturating_add(1),
            mode: self.config.mode(),
            host: last.host.clone(),
            words,
        };
        self.host.change_game(activity, referee, current_game, now);
        for skill in bots {
            self.add_bot(skill, now);
        }
        let heading = self.heading();
        if let Some(save) = &mut self.save {
            save.begin_game(heading);
        }
    }

    /// The records that begin the save.
    pub(super) fn heading(&self) -> Vec<String> {
        let hosting = self.open.as_ref().map(|open| &open.hosting);
        let mut records = save::heading(&self.config, hosting);
        records.extend(save::progress(self.host.current_game().number, self.host.activity()));
        records.extend(save::file_records(&self.tournament_log.files));
        records
    }

    /// Gives everyone the final standings, and closes their links.
    pub fn end(&mut self, now: Time, system: &mut dyn System) {
        self.advance(now, system);
        self.write_results(now, system);
        self.finish_save(false);
        self.host.end_series();
        self.close(CloseReason::Stopped, now, system);
    }
}
