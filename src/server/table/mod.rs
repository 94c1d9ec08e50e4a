//! The hosting side of a process: the [`Host`], its bots, its recorder and its save.
//!
//! A table has no screen. People reach it as joiners, over TCP or through [`Table::serve`].

mod explanations;
mod local;
mod local_clients;
mod next;
mod save_file;
pub mod start;
mod tournament_log;

use crate::base::name::Name;
use crate::base::rng::GameRng;
use crate::base::slab::{IdMap, Slab};
use crate::base::time::{Time, earliest};
use crate::client::group::LeaveReason;
use crate::games::GameConfig;
use crate::games::address::Address;
use crate::games::launch::Hosting;
use crate::host::log::LogEntry;
use crate::host::options::Options;
use crate::host::room::Origin;
use crate::host::{ConnId, Host};
use crate::pictures::picture::PictureSet;
use crate::sense::notes::SavedNotes;
use crate::system::program::SystemEvent;
use crate::system::{LinkId, Links, Listening, System};
use crate::wire::discovery::Advert;
use crate::wire::invitation::Invitation;
use crate::wire::protocol::CloseReason;
pub use local::Caller;
use local::LocalLink;
use local_clients::{LocalClient, LocalClientId};
use save_file::SaveFile;
use tournament_log::TournamentLog;

/// Where the host's output for a connection goes.
#[derive(Clone, Copy)]
enum Route {
    LocalClient(LocalClientId),
    Local(LinkId),
    Remote(LinkId),
    /// The far end has hung up.
    Nowhere,
}

/// How the table is reached over the network.
pub struct Open {
    /// As it was asked for, but with the port that was really taken.
    hosting: Hosting,
    pub listening: Listening,
    /// Tells this host's adverts from those of any other.
    id: u32,
}

pub struct Table {
    pub host: Host,
    config: GameConfig,
    /// Those that Shoddy Sense was last played with, for the host to choose again.
    pub pictures: Option<PictureSet>,
    /// Those that the other game was last played with, likewise.
    pub other_options: Options,
    rng: GameRng,
    routes: IdMap<ConnId, Route>,
    local_clients: Slab<LocalClientId, LocalClient>,
    local_links: Slab<LinkId, LocalLink>,
    remote_links: IdMap<LinkId, ConnId>,
    /// None for a game with no network.
    pub open: Option<Open>,
    save: Option<SaveFile>,
    tournament_log: TournamentLog,
    log: Vec<LogEntry>,
    warnings: Vec<String>,
    is_closed: bool,
}

impl Table {
    /// A table with no network, no save and nobody in it.
    pub fn new(host: Host, config: GameConfig, rng: GameRng) -> Self {
        Self {
            host,
            config,
            pictures: None,
            other_options: Options::default(),
            rng,
            routes: IdMap::default(),
            local_clients: Slab::default(),
            local_links: Slab::default(),
            remote_links: IdMap::default(),
            open: None,
            save: None,
            tournament_log: TournamentLog::default(),
            log: Vec::new(),
            warnings: Vec::new(),
            is_closed: false,
        }
    }

    /// Takes in what the system says of a joiner's link.
    pub fn handle(&mut self, system_event: SystemEvent, now: Time) {
        match system_event {
            SystemEvent::Accepted(link, address) => {
                let conn = self.host.accept(address, now);
                self.routes.insert(conn, Route::Remote(link));
                self.remote_links.insert(link, conn);
            }
            SystemEvent::Received(link, bytes) => {
                if let Some(&conn) = self.remote_links.get(link) {
                    self.host.receive(conn, bytes, now);
                }
            }
            SystemEvent::Drained(link) => {
                if let Some(&conn) = self.remote_links.get(link) {
                    self.host.unblock(conn);
                }
            }
            SystemEvent::Finished(link) => {
                if let Some(&conn) = self.remote_links.get(link) {
                    self.host.finish(conn, now);
                }
            }
            SystemEvent::Broken(link, _) => {
                if let Some(&conn) = self.remote_links.get(link) {
                    self.host.disconnect(conn, now);
                }
            }
            _ => {}
        }
    }

    /// Sends the host's answers, and lets each bot that is due move.
    pub fn advance(&mut self, now: Time, links: &mut dyn Links) {
        self.exchange(now, links);
        self.let_local_clients_act(now, links);
    }

    pub fn deadline(&self) -> Option<Time> {
        if self.is_closed {
            return None;
        }
        let save = self.save.as_ref().and_then(SaveFile::deadline);
        earliest([
            self.host.deadline(),
            self.local_clients_deadline(),
            save,
            self.tournament_log.deadline(),
        ])
    }

    /// Carries the host's output to everyone, and the local clients' requests back, until none is left.
    fn exchange(&mut self, now: Time, links: &mut dyn Links) {
        while !self.is_closed {
            self.host.advance(now);
            // The save is written before any echo leaves, so that no echoed move can be lost.
            self.write_save(now);
            self.deliver(now, links);
            if !self.take_local_clients_requests(now) {
                return;
            }
        }
    }

    fn write_save(&mut self, now: Time) {
        self.collect_results();
        if let Some(save) = &mut self.save {
            self.warnings.extend(save.write(&mut self.host, now));
        }
    }

    fn deliver(&mut self, now: Time, links: &mut dyn Links) {
        while let Some(output) = self.host.poll_output() {
            match self.routes[output.conn] {
                Route::LocalClient(id) if output.last => {
                    self.local_clients.remove(id);
                }
                Route::LocalClient(id) => self.local_clients[id].receive(&output.bytes, now),
                Route::Local(link) => self.local_links[link].receive(&output.bytes, output.last),
                Route::Remote(link) => {
                    links.send(link, output.bytes);
                    links.set_reading(link, output.wants_requests);
                    if output.last {
                        self.remote_links.remove(link);
                        links.hang_up(link);
                    } else if links.is_congested(link) {
                        self.host.block(output.conn);
                    }
                }
                Route::Nowhere => {}
            }
        }
    }

    /// Who has come and gone, and how games have ended, since this was last asked.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        self.collect_results();
        std::mem::take(&mut self.log)
    }

    /// What has gone wrong with the save or the recording since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Puts the notes of one of the host's own people in the save.
    pub fn save_notes(&mut self, name: Name, notes: SavedNotes) {
        if let Some(save) = &mut self.save {
            save.keep_notes(name, notes);
        }
    }

    /// Those who can be removed: joiners from elsewhere, and bots.
    pub fn removable(&self) -> Vec<Name> {
        let seats = self.host.room().seats().map(|(_, seat)| seat);
        let removable = seats.filter(|seat| matches!(seat.origin, Origin::Remote | Origin::Bot(_)));
        removable.map(|seat| seat.name.clone()).collect()
    }

    /// The addresses to give to friends, the likeliest first.
    pub fn addresses(&self) -> Vec<String> {
        let Some(open) = &self.open else { return Vec::new() };
        open.listening.reachable.iter().map(|&address| Address::from(address).to_string()).collect()
    }

    /// Lets the host tell everyone how it is reached.
    fn invite(&mut self) {
        let Some(Open { hosting, listening, .. }) = &self.open else { return };
        self.host.own_addresses = listening.reachable.iter().map(|it| it.ip()).collect();
        self.warnings.extend(listening.host_key.warning.clone());
        let fingerprint = hosting.accepts_ssh.then(|| listening.host_key.fingerprint.clone());
        let address = self.addresses().into_iter().next();
        self.host.invitation = address.map(|address| Invitation { address, fingerprint });
    }

    /// None unless the host accepts SSH.
    pub fn ecdsa_fingerprint(&self) -> Option<String> {
        let open = self.open.as_ref().filter(|open| open.hosting.accepts_ssh)?;
        Some(open.listening.host_key.ecdsa_fingerprint.clone())
    }

    pub fn advert(&self) -> Option<Advert> {
        let open = self.open.as_ref().filter(|_| !self.is_closed)?;
        Some(Advert {
            id: open.id,
            port: open.listening.bound.port(),
            kind: self.config.kind,
            players: self.host.room().player_count(),
            password: self.host.has_password(),
            name: open.hosting.name.clone(),
        })
    }

    /// What stopping would cost, if it is worth asking first.
    pub fn cost_of_stopping(&self) -> Option<&'static str> {
        if self.is_closed {
            return None;
        }
        let has_guests = self.host.room().seats().any(|(_, seat)| seat.origin == Origin::Remote);
        let is_under_way = self.host.is_under_way();
        let save = self.save.as_ref().filter(|save| is_under_way && save.is_working());
        let offers_continue = save.is_some_and(|save| save.is_automatic);
        Some(match (has_guests, offers_continue) {
            (true, true) => {
                "You are the host, so the game stops for everyone. It is saved, and the menu \
                 offers Continue."
            }
            (true, false)
                if self.save.as_ref().is_none_or(|save| save.is_automatic) && self.has_points() =>
            {
                "You are the host, so the evening ends, and everyone is shown the standings."
            }
            (true, false) => "You are the host, so the game stops for everyone.",
            (false, true) => "The game is saved, and the menu offers Continue.",
            (false, false) if save.is_some() => "The game is saved in its file.",
            (false, false) if is_under_way => "This game is not saved.",
            (false, false) => return None,
        })
    }

    /// Whether it has ended or stopped, and gives no more seats.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn has_points(&self) -> bool {
        !self.host.totals().is_empty()
    }

    /// Finishes the save, and tells every joiner whether the game will go on.
    pub fn stop(&mut self, leave_reason: LeaveReason, now: Time, system: &mut dyn System) {
        self.advance(now, system);
        self.write_results(now, system);
        // A host who leaves between games has ended the table, but one who is cut off has not.
        let is_cut_off =
            leave_reason == LeaveReason::Forced && self.open.is_some() && self.has_points();
        let is_worth_continuing = self.host.is_under_way() || is_cut_off;
        if self.finish_save(is_worth_continuing) {
            return self.close(CloseReason::Paused, now, system);
        }
        if self.has_points() {
            self.host.end_series();
        }
        self.close(CloseReason::Stopped, now, system);
    }

    /// Says whether the game will go on from the save.
    fn finish_save(&mut self, is_worth_continuing: bool) -> bool {
        let Some(save) = self.save.take() else { return false };
        if is_worth_continuing || !save.is_automatic {
            return save.finish(&mut self.host);
        }
        if self.owes_results() {
            // The save has the only copy of the rows that the results file lacks.
            save.finish(&mut self.host);
        } else {
            save.remove();
        }
        false
    }

    fn close(&mut self, reason: CloseReason, now: Time, system: &mut dyn System) {
        self.is_closed = true;
        self.host.stop(reason);
        self.deliver(now, system);
        self.write_trace(now);
        system.stop_listening();
    }
}
