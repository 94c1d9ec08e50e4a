//! What whoever runs a table does at it: the next game, bots, removals and pauses.

use super::peers::Caller;
use super::table::Table;
use crate::base::{PersonId, Time, sentence};
use crate::client::{ClientGroup, Frontend};
use crate::host::referee::Direction;
use crate::system::Links;
use crate::ui::{HostCommand, menu, questions};

/// Where they are with the form for the next game.
#[derive(Clone, Copy)]
enum NextGameForm {
    Closed,
    Open,
    /// The game was paused for it, and goes on when it closes.
    HoldingGame,
}

pub struct Controls {
    caller: Caller,
    form: NextGameForm,
}

impl Controls {
    pub fn new(caller: Caller) -> Self {
        Self { caller, form: NextGameForm::Closed }
    }

    pub fn execute(
        &mut self,
        command: HostCommand,
        table: &mut Table,
        frontend: &mut Frontend,
        now: Time,
        links: &mut dyn Links,
    ) {
        let Some(group) = frontend.group() else { return };
        match command {
            HostCommand::AddBot(skill) => table.add_bot(skill, now),
            HostCommand::Remove(name) => _ = table.host.kick(name.as_str(), now),
            HostCommand::Readmit(name) => {
                table.host.readmit(name.as_str());
                group.warn(&format!("{name} may join again."), now);
            }
            HostCommand::Release(name) => _ = table.host.release(name.as_str(), now),
            HostCommand::ChooseRemoval => {
                let (removed, kept) = (table.host.access.removed(), table.host.access.releasable());
                frontend.open(questions::choose_removal(table.removable(), removed, kept));
            }
            HostCommand::ChooseNext => self.choose_next(table, frontend),
            HostCommand::Direct(direction) => {
                let directed = table.host.direct(direction, now);
                directed.unwrap_or_else(|why| group.warn(&sentence(why), now));
            }
            HostCommand::GoOn(setup) => {
                table.go_on_to(&setup, now);
                self.enter_game(table, frontend, now, links);
            }
            HostCommand::Skip => {
                table.skip(now);
                self.enter_game(table, frontend, now, links);
            }
        }
    }

    fn enter_game(
        &mut self,
        table: &mut Table,
        frontend: &mut Frontend,
        now: Time,
        links: &mut dyn Links,
    ) {
        self.form = NextGameForm::Closed;
        frontend.uncover_game();
        if let Some(group) = frontend.group() {
            table.pump(Some((group, self.caller)), now, links);
            begin_unless_open(table, group);
        }
    }

    fn choose_next(&mut self, table: &mut Table, frontend: &mut Frontend) {
        let Some(models) = frontend.group().map(|group| group.models()) else { return };
        // A save gives its pictures to the referee alone.
        if let Some(pictures) = models.get(PersonId::FIRST).and_then(|model| model.pictures()) {
            table.pictures = Some(pictures.clone());
        }
        let setup = table.setup(models.values().map(|model| model.room().me.clone()).collect());
        let page = menu::next_game(
            setup,
            table.other_options.clone(),
            frontend.settings(),
            frontend.menu_data(),
        );
        frontend.open_boxed(page);
        self.form = NextGameForm::Open;
    }

    /// Keeps the next round from starting behind the form. Says whether the game was told anything.
    pub fn advance(&mut self, table: &mut Table, frontend: &mut Frontend, now: Time) -> bool {
        let has_closed = frontend.has_game_on_top();
        let awaits_round =
            |group: &mut ClientGroup| group.models().values().any(|it| it.awaits_next_round());
        let direction;
        (self.form, direction) = match self.form {
            NextGameForm::HoldingGame if has_closed => {
                (NextGameForm::Closed, Some(Direction::Resume))
            }
            NextGameForm::Open if has_closed => (NextGameForm::Closed, None),
            NextGameForm::Open if frontend.group().is_some_and(awaits_round) => {
                (NextGameForm::HoldingGame, Some(Direction::Pause))
            }
            form => (form, None),
        };
        direction.is_some_and(|direction| table.host.direct(direction, now).is_ok())
    }
}

/// With no network there is nobody to wait for in a lobby.
pub fn begin_unless_open(table: &Table, people: &mut ClientGroup) {
    let begin = people.models().get(PersonId::FIRST).and_then(|it| it.request_to_begin());
    if let Some(request) = begin.filter(|_| table.hosting.is_none()) {
        people.client(PersonId::FIRST).send(request);
    }
}
