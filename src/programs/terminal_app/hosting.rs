//! The server of a terminal that hosts, with the controls of its table.

use crate::base::{Fallible, PersonId, Time};
use crate::client::{Frontend, Session};
use crate::drawing::protocol::Request;
use crate::host::room::Origin;
use crate::programs::drawings::RoundSheet;
use crate::server::Server;
use crate::server::controls::Controls;
use crate::server::start::NewTable;
use crate::system::System;
use crate::ui::{HostCommand, HostingInfo};

pub struct OwnServer {
    pub server: Server,
    controls: Controls,
    drawings: RoundSheet,
}

impl OwnServer {
    /// Puts its game on the screen.
    pub fn start(
        table: NewTable,
        frontend: &mut Frontend,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        let is_tutorial = table.is_tutorial;
        let (server, people) = Server::start(table, now, system)?;
        let listener = server.listener.as_ref();
        let info = HostingInfo {
            addresses: listener.map(|it| it.addresses()).unwrap_or_default(),
            host_key: listener.map(|it| it.listening.host_key.fingerprint.clone()),
            is_open: listener.is_some(),
            is_in_charge: !is_tutorial,
            is_tutorial,
            ecdsa_fingerprint: listener.and_then(|it| it.ecdsa_fingerprint()),
            ..HostingInfo::default()
        };
        frontend.enter(Session::Live(Box::new(people)), info);
        let controls = Controls::new(Origin::Terminal.into());
        let mut own = Self { server, controls, drawings: RoundSheet::default() };
        // The people sit down at once, so that there is a screen to show warnings on.
        own.pump(frontend, now, system);
        Ok(own)
    }

    /// Does all that is due, and gives the people their answers.
    pub fn pump(&mut self, frontend: &mut Frontend, now: Time, system: &mut dyn System) {
        let Some(group) = frontend.group() else { return };
        self.server.advance(Some(group), now, system);
        let table = self.server.table_mut();
        for warning in table.storage.warnings.drain(..) {
            group.warn(&warning, now);
        }
        // The screens tell of everything that is in the log.
        table.take_log();
        self.drawings.follow(frontend, now, system);
        if self.server.table().is_party_over() {
            self.end_series(frontend, now, system);
            self.pump(frontend, now, system);
        }
    }

    /// Says whether the game was told anything.
    pub fn advance(&mut self, frontend: &mut Frontend, now: Time) -> bool {
        self.controls.advance(self.server.table_mut(), frontend, now)
    }

    pub fn execute(
        &mut self,
        command: HostCommand,
        frontend: &mut Frontend,
        now: Time,
        system: &mut dyn System,
    ) {
        let ends_gallery = self.server.table_mut().host.drawings().is_some();
        if matches!((&command, ends_gallery), (HostCommand::GoOn(_), _) | (HostCommand::Skip, true))
        {
            self.close_drawing_round(frontend, now, system);
        }
        self.controls.execute(command, self.server.table_mut(), frontend, now, system);
    }

    pub fn end_series(&mut self, frontend: &mut Frontend, now: Time, system: &mut dyn System) {
        self.close_drawing_round(frontend, now, system);
        self.server.table_mut().end(now, system);
        frontend.uncover_game();
    }

    /// Only the gallery shows everyone's drawings, so a round that is dropped opens it first.
    fn close_drawing_round(&mut self, frontend: &mut Frontend, now: Time, system: &mut dyn System) {
        let Some(group) = frontend.group() else { return };
        if group.models().values().filter_map(|it| it.drawing()).any(|it| it.gallery.is_none()) {
            // The first may only begin the guessing.
            group.client(PersonId::FIRST).send(Request::PensDown);
            group.client(PersonId::FIRST).send(Request::PensDown);
        }
        self.server.serve(group, now, system);
        std::mem::take(&mut self.drawings).finish(frontend, now, system);
    }
}
