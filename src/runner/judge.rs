//! The spectator of a game in a run, who makes its recording.
//!
//! It is there also when nothing is recorded. So a game that is played again to be watched is the
//! same game, and bots play on with no program left.

use super::table::SimulatedTable;
use crate::base::text::clean_to;
use crate::base::{Name, limits};
use crate::client::recording::Timeline;
use crate::games::runs;
use crate::system::LinkId;
use crate::wire::protocol::{Event, Request};

pub struct Judge {
    name: Name,
    link: LinkId,
    timeline: Timeline,
    /// None unless it records.
    pub recording: Option<String>,
}

impl Judge {
    pub fn join(is_recording: bool, table: &mut SimulatedTable) -> Self {
        let name = table.table.free_name((1..).map(|it| Name::lenient(&format!("judge {it}"))));
        table.table.host.stop_trace();
        let link = table.connect();
        let requests = format!("{}\n{}\n", Request::Hi(2), Request::Watch(name.as_str()));
        table.receive(link, requests.as_bytes());
        Self {
            name,
            link,
            timeline: Timeline::default(),
            recording: is_recording.then(String::new),
        }
    }

    pub fn follow(&mut self, player: &Name, table: &mut SimulatedTable) {
        for request in runs::requests_to_follow(table.table.config.kind, player) {
            table.receive(self.link, format!("{request}\n").as_bytes());
        }
    }

    /// Records what it has heard, as one moment.
    pub fn listen(&mut self, table: &mut SimulatedTable) {
        let now = table.now;
        let heard = table.output(self.link);
        if let Some(recording) = self.recording.as_mut().filter(|_| !heard.is_empty()) {
            let events: Vec<_> = String::from_utf8_lossy(heard).lines().map(String::from).collect();
            *recording += &self.timeline.entry(&self.name, &events, now);
        }
        heard.clear();
    }

    /// Adds a player's request or refusal to the present moment.
    pub fn log(&mut self, player: &Name, line: &[u8], table: &mut SimulatedTable) {
        if self.recording.is_some() {
            let line = readable(line);
            table
                .output(self.link)
                .extend(format!("{}\n", Event::Log(player.clone(), line)).bytes());
        }
    }
}

/// A request or a refusal, made safe and short enough to show.
pub fn readable(line: &[u8]) -> String {
    clean_to(String::from_utf8_lossy(line).trim(), limits::NOTE_CHARS)
}
