//! Making a recording of each game from what one of its players hears.
//!
//! That needs no seat of its own, so a joiner can keep a history as well as a host. The recording
//! is written as a spectator would have heard it: the player's welcome, and then the one game.

use crate::base::choices::GameKind;
use crate::base::fields::Fields;
use crate::base::journal::{self, Kind};
use crate::base::name::Name;
use crate::base::time::{Time, millis};
use crate::base::{limits, text};
use crate::games::history::begins_game;
use crate::host::evening::protocol::Event as EveningEvent;
use crate::host::protocol::{self, Event, Request, Version};
use crate::{games, wars};

/// The spectator whom a replay is shown to.
const VIEWER: &str = "(replay)";

#[derive(Default)]
pub struct Chronicle {
    kind: Option<GameKind>,
    /// The events that came on joining, or on the last change of game.
    welcome: Vec<String>,
    is_being_welcomed: bool,
    /// The entries since the welcome, or since the last game began.
    entries: String,
    last_entry: Option<Time>,
    finished: Vec<String>,
}

impl Chronicle {
    /// Takes in the lines that the player called `me` has just heard.
    pub fn hear(&mut self, lines: &[String], me: &Name, now: Time) {
        let mut events = Vec::new();
        for line in lines {
            match (Event::parse(line), EveningEvent::parse(line)) {
                (Some(Event::Host(_, kind)), _) => self.start_over(kind, &mut events),
                (_, Some(EveningEvent::Play(activity))) => {
                    self.start_over(activity.kind(), &mut events);
                }
                (_, Some(EveningEvent::Plan(_))) => self.is_being_welcomed = false,
                (_, Some(EveningEvent::Result(_, placings)))
                    if placings.iter().any(|placing| placing.name == *me) =>
                {
                    self.write(&std::mem::take(&mut events), now);
                    self.finished.extend(self.recording(line, me));
                    self.forget_game(&mut events);
                }
                _ if !self.is_worth_keeping(line) => {}
                _ if self.is_being_welcomed && self.welcome.len() >= limits::WELCOME_KEPT => {}
                _ if self.is_being_welcomed => self.welcome.push(event_record(line)),
                _ => {
                    if begins_game(line) {
                        self.forget_game(&mut events);
                    }
                    events.push(event_record(line));
                }
            }
        }
        self.write(&events, now);
    }

    /// The recordings of the games that have ended since this was last asked.
    pub fn take_finished(&mut self) -> Vec<String> {
        std::mem::take(&mut self.finished)
    }

    fn start_over(&mut self, kind: GameKind, unwritten: &mut Vec<String>) {
        self.kind = Some(kind);
        self.welcome.clear();
        self.is_being_welcomed = true;
        self.forget_game(unwritten);
    }

    fn forget_game(&mut self, unwritten: &mut Vec<String>) {
        unwritten.clear();
        self.entries.clear();
        self.last_entry = None;
    }

    /// Echoes, refusals and the token were for the player alone, and talk is not kept unasked.
    /// The views of sectors hold raw bytes, which a recording cannot.
    fn is_worth_keeping(&self, line: &str) -> bool {
        let is_echo = |kind| protocol::find_request(line, games::syntax_of(kind)).is_some();
        let private = ["connected", "token", "err", "bye", "chat", "sec", "uni"];
        let is_private = private.contains(&Fields::of(line).0);
        !is_private && EveningEvent::parse(line).is_none() && !self.kind.is_none_or(is_echo)
    }

    /// The rest of a game that is too long is left out, but for its result.
    fn write(&mut self, events: &[String], now: Time) {
        if events.is_empty() || self.entries.len() >= limits::KEPT_GAME_BYTES {
            return;
        }
        let last_entry = self.last_entry.unwrap_or(now);
        let waited = (now - last_entry).as_millis() as u64;
        // What rounding leaves out goes into the next wait, so that a round's clock does not drift.
        self.last_entry = Some(last_entry + millis(waited));
        let wait = [format!("after:{waited}")];
        self.entries += &journal::entry(&[&wait, events].concat());
    }

    fn recording(&self, result: &str, me: &Name) -> Option<String> {
        let kind = self.kind?;
        let mut opening = vec![
            "after:0".into(),
            format!("part:{VIEWER}"),
            event_record(Event::Host(Version::One, kind)),
            event_record(Event::Connected),
            event_record(Event::Spectator(Name::lenient(VIEWER), true)),
        ];
        if kind == GameKind::Wars {
            opening.push(event_record(wars::protocol::Event::Follow(me.clone())));
        }
        opening.extend(self.welcome.iter().cloned());
        opening.push(event_record(Request::Watch(VIEWER)));
        // A game that began after the welcome opens the recording, in place of the lobby.
        let opening = journal::entry(&opening);
        let ending = journal::entry(&["after:0".into(), event_record(result)]);
        Some(journal::header(Kind::Recording) + &opening + &self.entries + &ending)
    }
}

fn event_record(event: impl ToString) -> String {
    format!("event:{}", text::clean(&event.to_string()))
}
