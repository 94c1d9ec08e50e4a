//! The lobby: who is here, whom to play, and talk.

use std::collections::BTreeMap;

use super::layout::GALLERY_ROW;
use super::{Scene, gallery, story};
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::text::{counted, joined};
use crate::host::protocol::UserState;
use crate::sense::protocol::Request;
use crate::ui::command::Command;
use crate::ui::command::Errand;
use crate::ui::dialog::Dialog;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key, Spot, cycled};
use crate::ui::keymap::Keymap;
use crate::ui::theme::Tone;

/// The lobby suggests no more players than this, since each gets few turns at a bigger table.
const BEST_TABLE: usize = 4;

#[derive(Default)]
pub struct LobbyPage {
    selected: usize,
    /// Where this person has overruled the lobby's suggestion.
    ticks: BTreeMap<Name, bool>,
    /// A spectator is shown the first game there is, but may then leave it.
    has_followed: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(i32),
    Tick,
    Start,
    Look,
    Again,
    Bot,
    Remove,
    Talk,
    Pause,
}

struct Entry<'a> {
    name: &'a Name,
    state: UserState,
    is_here: bool,
    is_ticked: bool,
}

impl LobbyPage {
    fn entries<'a>(&self, scene: &Scene<'a>) -> Vec<Entry<'a>> {
        let is_here = |name: &Name| scene.people.values().any(|model| model.room.me == *name);
        let mut suggestions = BEST_TABLE.saturating_sub(scene.people.len());
        let mut entries = Vec::new();
        for (name, &state) in &scene.first().room.users {
            let is_here = is_here(name);
            let is_free = state == UserState::Free;
            let is_suggested = is_free && !is_here && suggestions > 0;
            if is_suggested {
                suggestions -= 1;
            }
            let is_ticked =
                is_here || (is_free && self.ticks.get(name).copied().unwrap_or(is_suggested));
            entries.push(Entry { name, state, is_here, is_ticked });
        }
        entries.sort_by_key(|entry| !entry.is_here);
        entries
    }

    /// The selected row, which stays in the list when players leave.
    fn selected(&self, entries: &[Entry]) -> usize {
        self.selected.min(entries.len().saturating_sub(1))
    }

    /// Turns a spectator to the first game there is, and to each rematch of the one just seen.
    pub fn follow_games(&mut self, scene: &Scene, has_left_ending: bool, out: &mut Vec<Command>) {
        let model = scene.first();
        let has_no_game =
            scene.people.values().all(|model| model.game.is_none() && !model.room.is_waiting());
        if has_no_game && !scene.venue.is_open && !scene.venue.is_replay {
            // With no network there is no lobby to wait in: watch the rest, if there is any.
            let look = model
                .player_to_follow()
                .map(|name| Command::send(PersonId::FIRST, Request::Look(name.clone())));
            return out.push(look.unwrap_or(Command::Leave));
        }
        let Some(name) =
            model.player_to_follow().filter(|_| model.room.is_watching() && !scene.venue.is_replay)
        else {
            return;
        };
        let is_rematch = model
            .game
            .as_ref()
            .is_some_and(|game| game.player_id(name).is_some() && !has_left_ending);
        if !self.has_followed || (is_rematch && !model.room.was_refused()) {
            self.has_followed = true;
            out.push(Command::send(PersonId::FIRST, Request::Look(name.clone())));
        }
    }

    pub fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let entries = self.entries(scene);
        let mut keys = Keymap::new();
        let is_player = !scene.first().room.is_watching();
        if is_player {
            keys.bind(&[Key::Enter], Action::Start, "start");
            keys.bind(&[Key::SPACE], Action::Tick, "tick");
        }
        keys.group("↑↓", [(Key::Up, Action::Move(-1)), (Key::Down, Action::Move(1))], "move");
        if entries.get(self.selected(&entries)).is_some_and(|entry| entry.state == UserState::Busy)
        {
            keys.bind(&[Key::Char('w'), Key::Enter], Action::Look, "watch");
        }
        keys.char('t', Action::Talk, "talk");
        if scene.venue.is_in_charge {
            keys.char('b', Action::Bot, "add a bot").char('k', Action::Remove, "remove");
        }
        if is_player {
            keys.char('r', Action::Again, "rematch of the last game").quietly();
        }
        keys.bind(&[Key::Esc], Action::Pause, "menu");
        keys
    }

    pub fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        let entries = self.entries(scene);
        self.selected = self.selected(&entries);
        let action = match *input {
            Input::Hover(Spot::Row(row)) | Input::Click(Spot::Row(row)) => {
                self.selected = row;
                let is_busy = entries.get(row).is_some_and(|entry| entry.state == UserState::Busy);
                matches!(input, Input::Click(_)).then_some(if is_busy {
                    Action::Look
                } else {
                    Action::Tick
                })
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
            Action::Start => {
                let names: Vec<_> = entries
                    .iter()
                    .filter(|entry| entry.is_ticked)
                    .map(|entry| entry.name.clone())
                    .collect();
                let alone = "A game needs two players. Tick someone who can play, \
                    or wait for a friend to join.";
                out.push(match names.len() {
                    2.. => Command::send(PersonId::FIRST, Request::New(names)),
                    _ if scene.venue.is_in_charge => {
                        let dialog = Dialog::new("Nobody to play yet", alone).choice("Wait", None);
                        Command::open(dialog.choice("Add a bot", Some(Command::ChooseBot)))
                    }
                    _ => Command::open(Dialog::notice("Nobody to play yet", alone, None)),
                });
            }
            Action::Look => {
                if let Some(entry) = selected {
                    out.push(Command::send(PersonId::FIRST, Request::Look(entry.name.clone())));
                }
            }
            Action::Again => {
                out.extend(scene.people.ids().map(|person| Command::send(person, Request::Again)))
            }
            Action::Bot => out.push(Command::ChooseBot),
            Action::Remove => out.push(Errand::ChooseRemoval.into()),
            Action::Talk => out.push(Command::Talk(PersonId::FIRST)),
            Action::Pause => out.push(Command::Pause(Vec::new())),
        }
    }

    pub fn draw(&self, frame: &mut Frame, mut title: Rect, mut area: Rect, scene: &Scene) {
        let model = scene.first();
        frame.write_right(
            &mut title,
            if model.is_by_eye { " Lobby, by eye " } else { " Lobby " },
            Tone::Bar,
        );
        if let Some((address, others)) = scene.venue.addresses.split_first() {
            draw_invitation(frame, area.cut_top(4), address, others);
        }
        self.draw_players(frame, area.cut_left((area.width / 4).max(36)), scene);
        frame.fill_with(area.cut_left(1), '│', Tone::TableFaint);
        frame.fill_with(area.cut_right(1), '│', Tone::TableFaint);

        // The pictures get whole rows, and the talk what is left.
        let mut pictures = area.cut_top(1 + (area.height - 8) / GALLERY_ROW * GALLERY_ROW);
        let set = &model.pictures;
        draw_heading(frame, &mut pictures, &counted(set.len(), "picture"));
        gallery::draw_sample(frame, pictures, set);
        draw_heading(frame, &mut area, "Talk");
        frame.spot(area, Spot::Key(Key::Char('t')));
        let talk = model.room.messages.iter().rev().take(area.height as usize).rev();
        story::draw_lines(frame, area.inset(1, 0), talk.map(story::message_line));
    }

    fn draw_players(&self, frame: &mut Frame, mut list: Rect, scene: &Scene) {
        let room = &scene.first().room;
        let entries = self.entries(scene);
        draw_heading(frame, &mut list, "Players");
        let rows = (entries.len() as i32 + 1).max(8).min(list.height - 5);
        let mut foot = list.inset(1, 0);
        let list = foot.cut_top(rows);
        let watching = foot.cut_top(2);
        if !room.spectators.is_empty() {
            let names = joined(room.spectators.iter().take(20), ", ");
            frame.text(watching, &format!("Watching: {names}"), Tone::TableFaint);
        }
        match entries.iter().filter(|entry| entry.is_ticked).count() {
            _ if scene.venue.is_replay => {
                frame.centre(foot, "No game is on at this point.", Tone::Table)
            }
            _ if room.is_watching() => {
                frame.centre(foot, "Choose someone in a game to watch.", Tone::Table)
            }
            ..2 => frame.centre(foot, "Waiting for someone to play…", Tone::Table),
            count => frame.buttons(foot, &[(Key::Enter, &format!("Start with {count} players"))]),
        }
        frame.centre(foot.row(2), "Two to four make the best game.", Tone::TableFaint);

        let selected = self.selected(&entries);
        let page = list.height.max(1) as usize;
        let on_page = entries.iter().enumerate().skip(selected / page * page);
        for (mut line, (row, entry)) in list.rows().zip(on_page) {
            let (tick, state) = match entry.state {
                _ if entry.is_here => ("[x]", "you"),
                UserState::Free => (if entry.is_ticked { "[x]" } else { "[ ]" }, "can play"),
                UserState::Busy => ("   ", "in a game"),
                UserState::Away | UserState::Gone => ("   ", "away"),
            };
            let (mark, tone, state_tone) = if row == selected {
                ("►", Tone::Selected, Tone::Selected)
            } else {
                (" ", Tone::Table, Tone::TableFaint)
            };
            frame.fill(line, tone);
            frame.spot(line, Spot::Row(row));
            frame.write_right(&mut line, &format!(" {state} "), state_tone);
            frame.text(line, &format!("{mark} {tick} {}", entry.name), tone);
        }
    }
}

/// Takes the top row of `area`.
fn draw_heading(frame: &mut Frame, area: &mut Rect, heading: &str) {
    let line = area.cut_top(1);
    frame.fill(line, Tone::Heading);
    frame.text(line.inset(1, 0), heading, Tone::Heading);
}

fn draw_invitation(frame: &mut Frame, area: Rect, address: &str, other_addresses: &[String]) {
    let inside = frame.panel(area, "Friends join with", Tone::TableFaint, Tone::TableStrong);
    let inside = inside.inset(1, 0);
    frame.text(inside.row(0), &format!("parlor --join {address}"), Tone::TableAccent);
    let mut other_ways = "or with Join a game in their menu.".to_owned();
    if !other_addresses.is_empty() {
        other_ways += &format!(" Also at {}.", other_addresses.join(", "));
    }
    frame.text(inside.row(1), &other_ways, Tone::TableFaint);
}
