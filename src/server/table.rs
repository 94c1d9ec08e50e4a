//! A table: one [`Host`] with its peers and its files, which goes from game to game.

use super::agenda::Agenda;
use crate::host::referee::Direction;
use std::net::IpAddr;
use std::path::PathBuf;

use super::local_client::Job;
use super::peers::{Caller, Peers};
use super::save::Heading;
use super::storage::{SaveFile, SaveKind, Storage};
use super::tournament::Tournament;
use crate::base::{Fallible, GameRng, Name, Skill, Time, earliest, id, limits};
use crate::client::{Client, ClientGroup, LeaveReason};
use crate::drawing;
use crate::games::bot::{self, Bot};
use crate::games::{GameConfig, Hosting, Setup};
use crate::host::room::{LogEntry, Origin, Role, Seat};
use crate::host::{Host, Options};
use crate::pictures::{Builtin, PictureSet};
use crate::system::{Dialler, Files, Links, System};
use crate::wire::{Activity, CloseReason, CurrentGame};

id!(TableId);

pub struct Table {
    pub host: Host,
    pub peers: Peers,
    pub storage: Storage,
    pub config: GameConfig,
    /// None for a game with no network.
    pub hosting: Option<Hosting>,
    /// Those that Shoddy Sense was last played with, for the host to choose again.
    pub pictures: Option<PictureSet>,
    /// Those that the other game was last played with, likewise.
    pub other_options: Options,
    pub rng: GameRng,
    /// On a server: only those who are invited can join.
    pub is_private: bool,
    pub(super) tournament: Option<Tournament>,
    /// None unless a party is on.
    agenda: Option<Agenda>,
    is_closed: bool,
}

impl Table {
    /// A table with no network, no files and nobody at it.
    pub fn new(host: Host, config: GameConfig, rng: GameRng) -> Self {
        Self {
            host,
            peers: Peers::default(),
            storage: Storage::default(),
            config,
            hosting: None,
            pictures: None,
            other_options: Options::default(),
            rng,
            is_private: false,
            tournament: None,
            agenda: None,
            is_closed: false,
        }
    }

    /// Moves every request to the host and every answer back, until all is still. `terminal` is the
    /// clients of a terminal in this process, which is this one or a guest's.
    pub fn pump(
        &mut self,
        mut terminal: Option<(&mut ClientGroup, Caller)>,
        now: Time,
        links: &mut dyn Links,
    ) {
        loop {
            let Self { host, peers, storage, tournament, is_closed, .. } = self;
            if let Some((group, caller)) = &mut terminal {
                peers.take_requests(group, *caller, host, now);
            }
            if !*is_closed {
                host.advance(now);
                // The save is written before any echo leaves, so that no echoed move can be lost.
                storage.write_save(host, now);
                peers.deliver(host, now, links);
                if peers.take_local_requests(host, now)
                    || tournament.as_mut().is_some_and(|it| it.advance(host, now))
                    || self.follow_agenda(now)
                {
                    continue;
                }
            }
            if !terminal.as_mut().is_some_and(|(group, _)| self.peers.give_answers(group, now)) {
                return;
            }
        }
    }

    /// Does what is due. Each bot gets one move, so that those which never pause cannot hold up
    /// the loop.
    pub fn advance(&mut self, now: Time, links: &mut dyn Links) {
        self.pump(None, now, links);
        for id in self.peers.local_clients.ids() {
            let has_people = self.host.room().has_people();
            let Some(client) = self.peers.local_clients.get_mut(id) else { continue };
            if client.deadline(has_people).is_some_and(|due| due <= now) {
                self.storage.warnings.extend(client.act(now));
                if client.send(&mut self.host, now) {
                    self.pump(None, now, links);
                }
            }
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let has_people = self.host.room().has_people();
        let clients = self.peers.local_clients.iter().map(|(_, it)| it.deadline(has_people));
        let output = self.host.has_output().then_some(Time::START);
        let next_game = self.tournament.as_ref().and_then(Tournament::deadline);
        let due = earliest(clients.chain([
            output,
            next_game,
            self.agenda.and_then(Agenda::deadline),
            self.host.deadline(),
            self.storage.deadline(),
        ]));
        due.filter(|_| !self.is_closed)
    }

    /// For opening and using links in memory as a guest at `address`.
    pub fn dialler_from(&mut self, address: IpAddr, now: Time) -> impl Dialler {
        self.peers.dialler(Caller::Guest(address, None), &mut self.host, now)
    }

    /// Who has come and gone, and how games have ended, since this was last asked.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        self.storage.take_log(&mut self.host)
    }

    fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.host.room().seats().map(|(_, seat)| seat)
    }

    /// Those who can be removed: joiners from elsewhere, and bots.
    pub fn removable(&self) -> Vec<Name> {
        let seats = self.seats().filter(|it| matches!(it.origin, Origin::Remote | Origin::Bot(_)));
        seats.map(|seat| seat.name.clone()).collect()
    }

    pub fn bots(&self) -> Vec<Skill> {
        let skill = |seat: &Seat| if let Origin::Bot(it) = seat.origin { Some(it) } else { None };
        self.seats().filter_map(skill).collect()
    }

    pub fn add_bot(&mut self, skill: Skill, now: Time) {
        if self.bots().len() < limits::BOTS {
            self.seat_bot(Client::new(self.free_name(bot::names()), Role::Player), skill, now);
        }
    }

    pub fn seat_bot(&mut self, client: Client, skill: Skill, now: Time) {
        let job = Job::Bot(Box::new(Bot::new(&self.config, skill, self.rng.seed())));
        self.peers.add(client, job, Origin::Bot(skill), &mut self.host, now);
    }

    pub fn free_name(&self, mut endless_names: impl Iterator<Item = Name>) -> Name {
        let is_free = |name: &Name| self.host.room().find(name.as_str()).is_none();
        endless_names.find(is_free).expect("the names never run out")
    }

    /// What is played at present, for the host to change.
    pub fn setup(&self, people: Vec<Name>) -> Setup {
        let bots = self.bots();
        let is_guest = |seat: &&Seat| (seat.origin, seat.role) == (Origin::Remote, Role::Player);
        Setup {
            bots: Some(bots.len()),
            skill: bots.first().copied().unwrap_or(Skill::Normal),
            options: self.config.options.clone(),
            pictures: self.pictures.clone(),
            hosting: self.hosting.clone(),
            guests: self.seats().filter(is_guest).count(),
            ..Setup::new(Some(self.config.kind), people)
        }
    }

    pub fn set_agenda(&mut self, agenda: Option<Agenda>, now: Time) {
        self.agenda = agenda;
        self.host.set_party(agenda.map(Agenda::news), now);
    }

    /// Says whether anything has happened.
    fn follow_agenda(&mut self, now: Time) -> bool {
        if self.agenda.is_some_and(|it| it.is_due(now)) {
            self.skip(now);
            return true;
        }
        self.agenda.as_mut().is_some_and(|it| it.advance(&mut self.host, now))
    }

    /// Goes on to the next part of a party, or from a drawing round to the game that it was for.
    pub fn skip(&mut self, now: Time) {
        let drawings = self.host.drawings().map(|it| drawing::topped_up(&it, &mut self.rng));
        if self.host.activity() == Activity::Drawing && drawings.is_none() {
            // A drawing round can always be moved on.
            let _ = self.host.direct(Direction::Start, now);
        } else if let Some(agenda) = self.agenda.filter(|it| !it.is_over()) {
            if let Some(words) = agenda.note_on_skipping() {
                self.host.wall(&words, now);
            }
            let (agenda, setup) = agenda.next(&self.host);
            self.set_agenda(Some(agenda), now);
            if let Some(setup) = setup {
                self.set_up(&Setup { pictures: drawings, ..setup }, now);
            }
        } else if drawings.is_some() {
            self.change_game(Activity::Sense, drawings, self.bots(), now);
        }
    }

    /// Its owner should then end the evening.
    pub fn is_party_over(&self) -> bool {
        !self.is_closed && self.agenda.is_some_and(Agenda::is_over)
    }

    /// Ends any party that is on.
    pub fn go_on_to(&mut self, setup: &Setup, now: Time) {
        self.set_agenda(None, now);
        if !setup.is_party {
            return self.set_up(setup, now);
        }
        // Everyone has come already, so there is no lobby.
        let (agenda, first) = Agenda::default().next(&self.host);
        self.set_agenda(Some(agenda), now);
        self.set_up(first.as_ref().unwrap_or(setup), now);
    }

    fn set_up(&mut self, setup: &Setup, now: Time) {
        let activity = if setup.draws_first { Activity::Drawing } else { setup.kind().into() };
        let last = std::mem::replace(&mut self.config, setup.config());
        if last.kind != self.config.kind {
            self.other_options = last.options;
        }
        self.change_game(activity, setup.pictures.clone(), vec![setup.skill; setup.bots()], now);
    }

    fn change_game(
        &mut self,
        activity: Activity,
        pictures: Option<PictureSet>,
        bots: Vec<Skill>,
        now: Time,
    ) {
        // Results are of the game that was current when they came.
        self.storage.write_save(&mut self.host, now);
        self.tournament = None;
        let mut played = PictureSet::default();
        if activity == Activity::Sense {
            played = pictures.unwrap_or_else(|| Builtin::Classic.pictures());
            self.pictures = Some(played.clone());
        }
        let referee =
            self.config.referee(activity, played, self.hosting.is_some(), self.rng.seed());
        let last = self.host.current_game();
        let current_game = CurrentGame {
            number: last.number.saturating_add(1),
            mode: self.config.mode(),
            host: last.host.clone(),
            words: self.config.in_words(activity),
        };
        self.host.change_game(activity, referee, current_game, now);
        for skill in bots {
            self.add_bot(skill, now);
        }
        self.storage.begin_game(self.heading());
    }

    pub fn heading(&self) -> Heading {
        Heading {
            config: self.config.clone(),
            activity: self.host.activity(),
            changes: self.host.current_game().number,
            hosting: self.hosting.clone(),
            files: self.storage.files.clone(),
            is_private: self.is_private,
            agenda: self.agenda,
        }
    }

    /// For a table that was opened with no save. Whatever the file held is lost.
    pub fn begin_save(&mut self, path: PathBuf, now: Time, files: &mut dyn Files) -> Fallible {
        let (store, _) = files.open(&path)?;
        self.storage.save = Some(SaveFile::new(store, path, SaveKind::Named));
        self.save_again();
        self.storage.write_save(&mut self.host, now);
        Ok(())
    }

    /// Has the whole table written, after a change that the host has no record of.
    pub fn save_again(&mut self) {
        let heading = self.heading();
        self.storage.save.iter_mut().for_each(|save| save.set_heading(&heading));
    }

    /// What stopping would cost, if it is worth asking first.
    pub fn cost_of_stopping(&self) -> Option<&'static str> {
        let has_guests = self.seats().any(|seat| seat.origin == Origin::Remote);
        let is_under_way = self.host.is_under_way();
        let is_named = self.storage.save_kind() == Some(SaveKind::Named);
        let is_saved = is_under_way && self.storage.is_saving();
        Some(match (has_guests, is_saved && !is_named) {
            _ if self.is_closed => return None,
            (true, true) => {
                "You are the host, so the game stops for everyone. It is saved, and the menu \
                 offers Continue."
            }
            (true, false) if !is_named && self.has_points() => {
                "You are the host, so the evening ends, and everyone is shown the standings."
            }
            (true, false) => "You are the host, so the game stops for everyone.",
            (false, true) => "The game is saved, and the menu offers Continue.",
            (false, false) if is_saved => "The game is saved in its file.",
            (false, false) if is_under_way => "This game is not saved.",
            (false, false) => return None,
        })
    }

    /// Whether all the rounds that were asked for have been played.
    pub fn is_finished(&self) -> bool {
        self.host.is_finished()
            || self.is_party_over()
            || self.tournament.as_ref().is_some_and(|it| it.is_over(&self.host))
    }

    /// Whether it has ended or stopped, and gives no more seats.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn has_points(&self) -> bool {
        !self.host.scoreboard().leaders().is_empty()
    }

    /// Finishes the files, and tells every joiner whether the game will go on.
    pub fn stop(&mut self, reason: LeaveReason, now: Time, system: &mut dyn System) {
        self.advance(now, system);
        // A host who leaves between games has ended the series, but one who is cut off has not.
        let is_cut_off =
            reason == LeaveReason::Forced && self.hosting.is_some() && self.has_points();
        let is_unfinished = self.host.is_under_way() || is_cut_off;
        if reason == LeaveReason::Chosen && !self.has_points() {
            self.storage.save.iter_mut().for_each(SaveFile::decline);
        }
        if self.storage.finish(is_unfinished, &mut self.host, now, system) {
            return self.close(CloseReason::Paused, now, system);
        }
        if self.has_points() {
            self.host.end_series();
        }
        self.close(CloseReason::Stopped, now, system);
    }

    /// Gives everyone the final standings, and closes their links.
    pub fn end(&mut self, now: Time, system: &mut dyn System) {
        self.advance(now, system);
        self.storage.finish(false, &mut self.host, now, system);
        self.host.end_series();
        self.close(CloseReason::Stopped, now, system);
    }

    fn close(&mut self, reason: CloseReason, now: Time, links: &mut dyn Links) {
        self.is_closed = true;
        self.host.stop(reason);
        self.peers.deliver(&mut self.host, now, links);
        self.storage.write_trace(&mut self.host, now);
    }
}
