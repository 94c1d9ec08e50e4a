//! The lobby: who is here, who is ready, what is next, and the evening's points.

mod view;

use std::collections::BTreeMap;

use view::{Entry, LobbyView, Part};

use crate::base::{Name, PersonId};
use crate::sense::protocol::Request;
use crate::term::{Input, Key, Keymap, Spot, cycled};
use crate::ui::command::{Command, HostCommand, Purpose};
use crate::ui::prompt::bind_talk;
use crate::ui::questions;
use crate::ui::screen::Dialog;
use crate::ui::sense::view::Scene;
use crate::ui::server::ServerCommand;
use crate::wire::UserState;
use crate::wire::protocol::Request as Shared;

#[derive(Default)]
pub struct LobbyPage {
    selected: usize,
    /// Where this person has overruled the lobby's suggestion.
    ticks: BTreeMap<Name, bool>,
    /// A guest has asked to start a game of their own.
    has_own_game: bool,
}

#[derive(Clone)]
pub enum Action {
    Move(i32),
    Tick,
    Start,
    OwnGame(bool),
    Look,
    Rename,
    Give(Command),
}

impl LobbyPage {
    fn part(&self, scene: &Scene) -> Part {
        if scene.first().room.is_watching() || scene.hosting.is_replay {
            Part::Spectator
        } else if scene.hosting.is_in_charge && view::is_party_next(scene) {
            Part::PartyHost
        } else if scene.hosting.is_in_charge {
            Part::Host
        } else if self.has_own_game {
            Part::OwnGame
        } else {
            Part::Guest
        }
    }

    fn entries<'a>(&self, scene: &Scene<'a>) -> Vec<Entry<'a>> {
        let room = &scene.first().room;
        let is_host = self.part(scene) == Part::Host;
        let mut entries = Vec::new();
        for (name, &state) in &room.users {
            let is_here = scene.people.values().any(|model| model.room.me == *name);
            let is_ready = name.is_bot() || room.series.ready.contains(name);
            let is_chosen = self.ticks.get(name).copied().unwrap_or(is_host || is_ready);
            let is_ticked = is_here || (state == UserState::Free && is_chosen);
            entries.push(Entry { name, state, is_here, is_ready, is_ticked });
        }
        entries.sort_by_key(|entry| (!entry.is_here, entry.name.is_bot()));
        entries
    }

    /// The selected row, which stays in the list when players leave.
    fn selected(&self, entries: &[Entry]) -> usize {
        self.selected.min(entries.len().saturating_sub(1))
    }

    pub fn view<'a>(&self, scene: &Scene<'a>) -> LobbyView<'a> {
        let entries = self.entries(scene);
        LobbyView { part: self.part(scene), selected: self.selected(&entries), entries }
    }

    /// Where nobody hosts at a screen, a game starts once all who are free are ready. The first of
    /// them by name asks for it.
    pub fn tick(&self, scene: &Scene, out: &mut Vec<Command>) {
        let room = &scene.first().room;
        let Some(first) = room.series.ready.first() else { return };
        let Some(person) = scene.people.find(|model| model.room.me == *first) else { return };
        let asker = &scene.people[person].room;
        if room.series.host().is_some() || asker.is_waiting() || asker.was_refused() {
            return;
        }
        let mut free = self.entries(scene);
        free.retain(|entry| entry.state == UserState::Free);
        let is_asker_free = free.iter().any(|entry| entry.name == first);
        if is_asker_free && free.len() >= 2 && free.iter().all(|entry| entry.is_ready) {
            let names = free.iter().map(|entry| entry.name.clone());
            out.push(Command::send(person, Request::New(names.collect())));
        }
    }

    pub fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let entries = self.entries(scene);
        let room = &scene.first().room;
        let part = self.part(scene);
        let mut keys = Keymap::new();
        match part {
            Part::PartyHost => {
                _ = keys.bind(&[Key::Enter], Action::Give(HostCommand::Skip.into()), "start")
            }
            Part::Host | Part::OwnGame => {
                keys.bind(&[Key::Enter], Action::Start, "start");
                keys.bind(&[Key::SPACE], Action::Tick, "tick");
            }
            Part::Guest => {
                let is_ready = room.series.ready.contains(&room.me);
                let label = if is_ready { "not ready" } else { "ready" };
                keys.bind(
                    &[Key::Enter],
                    Action::Give(Command::send_for_all(Shared::Ready(!is_ready))),
                    label,
                );
                keys.char('s', Action::OwnGame(true), "own table");
            }
            Part::Spectator => {}
        }
        if scene.hosting.table.is_some() {
            keys.char('q', Action::Give(Command::Leave), "main menu");
        }
        match part {
            Part::Host => {
                keys.char('n', Action::Give(HostCommand::ChooseNext.into()), "next game");
                keys.char('b', Action::Give(questions::choose_bot()), "add a bot");
            }
            Part::OwnGame => {
                keys.esc(Action::OwnGame(false), "back");
            }
            Part::PartyHost | Part::Guest | Part::Spectator => {}
        }
        if entries.get(self.selected(&entries)).is_some_and(|entry| entry.state == UserState::Busy)
        {
            keys.bind(&[Key::Char('w'), Key::Enter], Action::Look, "watch");
        }
        bind_talk(&mut keys, Action::Give(Command::Talk(PersonId::FIRST)), scene.hosting);
        if part != Part::Spectator {
            let is_on = scene.first().is_game_on();
            let label = if is_on { "deal me in" } else { "rematch of the last game" };
            keys.char('r', Action::Give(Command::send_for_all(Request::Again)), label)
                .quietly_if(!is_on);
        }
        if part != Part::Spectator && scene.hosting.table.is_none() {
            keys.char('c', Action::Rename, "change name");
        }
        if scene.hosting.is_in_charge && scene.hosting.table.is_some() {
            keys.char('i', Action::Give(ServerCommand::ChooseInvitee.into()), "invite");
        }
        keys.group("↑↓", [(Key::Up, Action::Move(-1)), (Key::Down, Action::Move(1))], "move");
        if scene.hosting.is_in_charge {
            keys.char('k', Action::Give(HostCommand::ChooseRemoval.into()), "remove");
        }
        keys.esc(Action::Give(Command::Pause(Vec::new())), "menu");
        keys
    }

    pub fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        let entries = self.entries(scene);
        self.selected = self.selected(&entries);
        let action = match *input {
            Input::Hover(Spot::Row(row)) => {
                self.selected = row;
                None
            }
            Input::Click(Spot::Row(row)) => {
                self.selected = row;
                match (entries.get(row).map(|entry| entry.state), self.part(scene)) {
                    (Some(UserState::Busy), _) => Some(Action::Look),
                    (_, Part::Host | Part::OwnGame) => Some(Action::Tick),
                    (_, Part::PartyHost | Part::Guest | Part::Spectator) => None,
                }
            }
            Input::Scroll(rows) => Some(Action::Move(rows)),
            _ => self.keymap(scene).action(input),
        };
        let Some(action) = action else { return };
        let selected = entries.get(self.selected);

        match action {
            Action::Move(rows) => self.selected = cycled(self.selected, rows, entries.len()),
            Action::Tick => {
                if let Some(entry) = selected {
                    self.ticks.insert(entry.name.clone(), !entry.is_ticked);
                }
            }
            Action::Start => out.push(self.start(&entries, scene)),

            Action::OwnGame(is_wanted) => {
                self.has_own_game = is_wanted;
                self.ticks.clear();
            }
            Action::Look => {
                if let Some(entry) = selected {
                    out.push(Command::send(PersonId::FIRST, Request::Look(entry.name.clone())));
                }
            }

            Action::Rename => {
                let is_selected = |name: &Name| selected.is_some_and(|entry| entry.name == name);
                let person = scene.people.find(|model| is_selected(&model.room.me));
                out.push(Command::Prompt(Purpose::Rename(person.unwrap_or(PersonId::FIRST))));
            }
            Action::Give(command) => out.push(command),
        }
    }

    fn start(&mut self, entries: &[Entry], scene: &Scene) -> Command {
        let ticked = entries.iter().filter(|entry| entry.is_ticked);
        let names: Vec<_> = ticked.map(|entry| entry.name.clone()).collect();
        if names.len() < 2 {
            let why = "A game needs two players. Tick someone who can play, \
                or wait for a friend to join.";
            let dialog = Dialog::new("Nobody to play yet", why).choice("Wait", None);
            return Command::open(match self.part(scene) {
                Part::Host => dialog.choice("Add a bot", Some(questions::choose_bot())),
                _ => dialog,
            });
        }
        self.has_own_game = false;
        // Given no names, the host also takes in anyone who has come just now.
        let is_everyone = entries.iter().all(|it| it.is_ticked || it.state != UserState::Free);
        let takes_all = is_everyone && self.part(scene) == Part::Host;
        let request = if takes_all { Request::NewWithAll } else { Request::New(names) };
        Command::send(PersonId::FIRST, request)
    }
}
