//! The commands of whoever hosts the table: the next game, the drawings, and the end.

use super::TerminalApp;
use crate::base::person::PersonId;
use crate::base::text::sentence;
use crate::base::time::Time;
use crate::drawing;
use crate::host::referee::Direction;
use crate::programs::drawings::{self, RoundSheet};
use crate::server::start;
use crate::system::{Files, System};
use crate::ui::command::HostCommand;
use crate::ui::menu;

/// Where the host is with the form for the next game.
#[derive(Clone, Copy, PartialEq)]
pub enum NextGameForm {
    Closed,
    Open,
    /// The game was paused for it, and goes on when it closes.
    HoldingGame,
}

impl TerminalApp {
    pub(super) fn run_as_host(
        &mut self,
        app_command: HostCommand,
        now: Time,
        system: &mut dyn System,
    ) {
        if !matches!(app_command, HostCommand::Direct(_)) {
            self.close_drawing_round(now, system);
        }
        let (Some(server), Some(client_group)) = (&mut self.server, self.frontend.client_group())
        else {
            return;
        };
        match app_command {
            HostCommand::GoOn(setup) => {
                server.table_mut().go_on_to(&setup, now);
                self.enter_next_game(now, system);
                self.remember_setup(&setup);
            }
            HostCommand::PlayWith(drawings) => {
                server.table_mut().play_with(&drawings, now);
                self.enter_next_game(now, system);
            }
            HostCommand::Direct(direction) => {
                if let Err(why) = server.table_mut().host.direct(direction, now) {
                    client_group.warn(&sentence(why), now);
                }
            }
            HostCommand::End => {
                server.serve(client_group, now, system);
                server.table_mut().end(now, system);
                self.frontend.uncover_game();
            }
        }
    }

    pub(super) fn choose_next(&mut self) {
        let (Some(server), Some(client_group)) = (&mut self.server, self.frontend.client_group())
        else {
            return;
        };
        let (table, models) = (server.table_mut(), client_group.models());
        // A save gives its pictures to the referee alone.
        if let Some(pictures) = models.get(PersonId::FIRST).and_then(|model| model.pictures()) {
            table.pictures = Some(pictures.clone());
        }
        let people = models.values().map(|model| model.room().me.clone()).collect();
        let other_options = table.other_options.clone();
        let page = menu::next_game(table.setup(people), other_options, self.frontend.settings());
        self.frontend.open_boxed(page);
        self.next_game_form = NextGameForm::Open;
    }

    /// Keeps the next round from starting behind the form. Says whether the game was told anything.
    pub(super) fn hold_round_for_form(&mut self, now: Time) -> bool {
        let has_closed = self.frontend.has_game_on_top();
        let (Some(server), Some(client_group)) = (&mut self.server, self.frontend.client_group())
        else {
            return false;
        };
        let (form, direction) = match self.next_game_form {
            NextGameForm::HoldingGame if has_closed => (NextGameForm::Closed, Direction::Resume),
            NextGameForm::Open if has_closed => {
                self.next_game_form = NextGameForm::Closed;
                return false;
            }
            NextGameForm::Open
                if client_group.models().values().any(|it| it.awaits_next_round()) =>
            {
                (NextGameForm::HoldingGame, Direction::Pause)
            }
            _ => return false,
        };
        self.next_game_form = form;
        server.table_mut().host.direct(direction, now).is_ok()
    }

    fn enter_next_game(&mut self, now: Time, system: &mut dyn System) {
        self.next_game_form = NextGameForm::Closed;
        self.frontend.uncover_game();
        if let (Some(server), Some(client_group)) = (&mut self.server, self.frontend.client_group())
        {
            server.serve(client_group, now, system);
            start::begin_unless_open(server.table(), client_group);
        }
    }

    /// Keeps the gallery of a drawing round as it now stands. `is_last_chance` tries again after a
    /// failure.
    pub(super) fn keep_drawings(&mut self, is_last_chance: bool, now: Time, files: &mut dyn Files) {
        let (Some(_), Some(client_group)) = (&self.server, self.frontend.client_group()) else {
            return;
        };
        let models = client_group.models();
        let Some(studio) = models.get(PersonId::FIRST).and_then(|it| it.drawing()) else { return };
        let pictures = studio.kept_pictures();
        let is_due =
            pictures != self.drawings.pictures || (is_last_chance && self.drawings.has_failed);
        if studio.gallery.is_none() || !is_due {
            return;
        }
        if let Err(why) = self.drawings.keep(pictures, files) {
            client_group.warn(&format!("The drawings are not kept: {why}."), now);
        }
        self.frontend.menu_data_mut().drawings = drawings::list(files);
    }

    /// Only the gallery shows everyone's drawings, so a round that is dropped opens it first.
    fn close_drawing_round(&mut self, now: Time, system: &mut dyn System) {
        if let (Some(server), Some(client_group)) = (&mut self.server, self.frontend.client_group())
            && client_group
                .models()
                .values()
                .filter_map(|it| it.drawing())
                .any(|it| it.gallery.is_none())
        {
            client_group.client(PersonId::FIRST).send(drawing::protocol::Request::PensDown);
            server.serve(client_group, now, system);
        }
        self.keep_drawings(true, now, system);
        self.drawings = RoundSheet::default();
    }
}
