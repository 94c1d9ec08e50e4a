//! Making a recording of each game from what one of its players hears.
//!
//! That needs no seat of its own, so a joiner can keep a history as well as a host. The recording
//! is written as a spectator would have heard it: the player's welcome, and then the one game.

use std::collections::BTreeMap;

use crate::base::journal::{self, Kind};
use crate::base::{Fields, GameKind, Mode, Name, Time, limits};
use crate::client::recording::{Timeline, event_record};
use crate::games;
use crate::games::history::{LASTING_EVENTS, begins_game, opening_event};
use crate::wire::Total;
use crate::wire::protocol::{self, Event, Request};
use crate::wire::series::Event as SeriesEvent;

/// The spectator whom a replay is shown to.
const VIEWER: &str = "(replay)";
/// Each has a copy of the welcome, so a host that sends a flood of results could fill the memory.
const MOST_KEPT: usize = 16;

/// What is worth keeping of all that was heard.
pub enum Kept {
    Game(Recorded),
    Tally(Tally),
}

pub struct Recorded {
    /// The host's word for the game.
    pub id: String,
    /// The event that ended it.
    pub result: String,
    pub recording: String,
}

/// The points of a series in which the player has finished a game.
pub struct Tally {
    pub series: String,
    pub games: u32,
    pub leaders: Vec<Total>,
}

#[derive(Default)]
pub struct HistoryRecorder {
    kind: Option<GameKind>,
    /// The events that came on joining, or on the last change of game.
    welcome: Vec<String>,
    welcome_bytes: usize,
    is_being_welcomed: bool,
    /// The last of each of the [`LASTING_EVENTS`] since the welcome.
    lasting: BTreeMap<&'static str, String>,
    /// The entries since the welcome, or since the last game began.
    entries: String,
    timeline: Timeline,
    /// The text of the last `id` event.
    id: String,
    /// That of the last game that was finished.
    series: Option<String>,
    kept: Vec<Kept>,
}

impl HistoryRecorder {
    /// Takes in the lines that the player called `me` has just heard.
    pub fn apply(&mut self, lines: &[String], me: &Name, now: Time) {
        let mut events = Vec::new();
        for line in lines {
            match (Event::parse(line), SeriesEvent::parse(line)) {
                (Some(Event::Host(_, kind)), _) => {
                    // Another series may have begun at the same address.
                    self.series = None;
                    self.start_over(kind, &mut events);
                }
                (_, Some(SeriesEvent::Play(activity))) => {
                    self.start_over(activity.kind(), &mut events);
                }
                (_, Some(SeriesEvent::Plan(_))) => self.is_being_welcomed = false,
                (_, Some(SeriesEvent::GameId(id))) => self.id = id,
                (_, Some(SeriesEvent::Scoreboard(games, leaders))) => {
                    let series = self.series.clone().filter(|_| self.kept.len() < MOST_KEPT);
                    self.kept
                        .extend(series.map(|series| Kept::Tally(Tally { series, games, leaders })));
                }
                // A drawing round has no replay.
                (_, Some(SeriesEvent::Result(Mode::Drawing, _))) => {}
                (_, Some(SeriesEvent::Result(_, placings)))
                    if placings.iter().any(|placing| placing.name == *me) =>
                {
                    self.write(&std::mem::take(&mut events), now);
                    if self.kept.len() < MOST_KEPT {
                        self.kept.extend(self.finish(line, me).map(Kept::Game));
                    }
                    self.series = Some(Fields::of(&self.id).0.into());
                    self.forget_game(&mut events);
                }
                _ if !self.is_worth_keeping(line) => {}
                _ if self.is_being_welcomed => self.add_to_welcome(line),
                _ => {
                    if begins_game(line) {
                        self.forget_game(&mut events);
                        events.extend(self.lasting.values().cloned());
                    }
                    if let Some(kind) = LASTING_EVENTS.iter().find(|&&it| it == Fields::of(line).0)
                    {
                        self.lasting.insert(kind, event_record(line));
                    }
                    events.push(event_record(line));
                }
            }
        }
        self.write(&events, now);
    }

    /// What has come since this was last asked.
    pub fn take_kept(&mut self) -> Vec<Kept> {
        std::mem::take(&mut self.kept)
    }

    fn start_over(&mut self, kind: GameKind, unwritten: &mut Vec<String>) {
        self.kind = Some(kind);
        self.welcome.clear();
        self.lasting.clear();
        self.welcome_bytes = 0;
        self.is_being_welcomed = true;
        self.forget_game(unwritten);
    }

    fn add_to_welcome(&mut self, line: &str) {
        self.welcome_bytes += line.len();
        if self.welcome.len() < limits::WELCOME_KEPT && self.welcome_bytes < limits::KEPT_GAME_BYTES
        {
            self.welcome.push(event_record(line));
        }
    }

    fn forget_game(&mut self, unwritten: &mut Vec<String>) {
        unwritten.clear();
        self.entries.clear();
        self.timeline = Timeline::default();
    }

    /// Echoes, refusals and the token were for the player alone, and talk is not kept unasked.
    /// The views of sectors hold raw bytes, which a recording cannot.
    fn is_worth_keeping(&self, line: &str) -> bool {
        let is_echo = |kind| protocol::find_request(line, games::syntax_of(kind)).is_some();
        let private = ["connected", "token", "err", "bye", "chat", "sec", "uni"];
        let is_private = private.contains(&Fields::of(line).0);
        !is_private && SeriesEvent::parse(line).is_none() && !self.kind.is_none_or(is_echo)
    }

    /// The rest of a game that is too long is left out, but for its result.
    fn write(&mut self, events: &[String], now: Time) {
        if events.is_empty() || self.entries.len() >= limits::KEPT_GAME_BYTES {
            return;
        }
        let wait = [self.timeline.wait_until(now)];
        self.entries += &journal::entry(&[&wait, events].concat());
    }

    fn finish(&self, result: &str, me: &Name) -> Option<Recorded> {
        let kind = self.kind?;
        let mut opening = vec![
            "after:0".into(),
            format!("part:{VIEWER}"),
            event_record(Event::Host(2, kind)),
            event_record(Event::Connected),
            event_record(Event::Spectator(Name::lenient(VIEWER), true)),
        ];
        opening.extend(opening_event(kind, me).map(event_record));
        opening.extend(self.welcome.iter().cloned());
        opening.push(event_record(Request::Watch(VIEWER)));
        // A game that began after the welcome opens the recording, in place of the lobby.
        let opening = journal::entry(&opening);
        let ending = journal::entry(&["after:0".into(), event_record(result)]);
        let recording = journal::header(Kind::Recording) + &opening + &self.entries + &ending;
        Some(Recorded { id: self.id.clone(), result: result.into(), recording })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_welcome_and_a_flood_of_results_take_bounded_memory() {
        let mut lines = vec!["host:2:sense".to_owned()];
        lines.extend(vec!["x".repeat(limits::EVENT_BYTES); 3]);
        lines.extend(vec!["result:classic:Bob:1:0:2".to_owned(); 20]);
        let mut history = HistoryRecorder::default();
        history.apply(&lines, &Name::lenient("Bob"), Time::START);
        let kept = history.take_kept();
        assert_eq!(kept.len(), MOST_KEPT);
        assert!(matches!(&kept[0], Kept::Game(it) if it.recording.len() < limits::KEPT_GAME_BYTES));
    }
}
