//! Recordings: what a spectator heard, and when.
//!
//! `part:NAME` begins a connection of the spectator of that name. After it, each entry is
//! `after:MILLISECONDS` since the last, and then `event:LINE` for each event as it was sent.

use std::path::Path;
use std::time::Duration;

use super::seat::Client;
use crate::base::journal::{self, Kind};
use crate::base::{Fallible, Fields, Name, Records, Time, millis, text};
use crate::games::Model;
use crate::system::Files;
use crate::system::log_file::LogFile;

/// A host that never sends the field must not fill the memory.
const MOST_UNWRITTEN: usize = 1000;

pub struct Recorder {
    file: LogFile,
    /// Whom to follow, given the choice.
    favourite: Option<Name>,
    timeline: Timeline,
    unwritten: Vec<String>,
}

/// Adds to the file if it is a recording already.
pub fn open_file(path: &Path, files: &mut dyn Files) -> Fallible<LogFile> {
    let failed = |why| format!("cannot record in {}: {why}", path.display());
    let (mut store, file) = files.open(path).map_err(failed)?;
    let header = journal::header(Kind::Recording);
    let kept = match journal::without_torn_end(&file) {
        // A full disk may have cut it short before its first whole entry.
        whole if whole == header.as_bytes() || header.as_bytes().starts_with(&file) => whole,
        _ => check(&file).map(str::as_bytes).map_err(|fault| {
            failed(format!("it {fault}. It has been left as it is; name another file"))
        })?,
    };
    store.truncate(kept.len()).map_err(failed)?;
    if kept.is_empty() {
        store.append(header.as_bytes()).map_err(failed)?;
    }
    Ok(LogFile::new("recording", store, kept.len().max(header.len())))
}

impl Recorder {
    pub fn open(path: &Path, favourite: Option<Name>, files: &mut dyn Files) -> Fallible<Self> {
        Ok(Self {
            file: open_file(path, files)?,
            favourite,
            timeline: Timeline::default(),
            unwritten: Vec::new(),
        })
    }

    /// Writes down what the client has heard, and turns it to whatever is worth recording. Gives any
    /// word on the file for the players.
    pub fn poll(&mut self, client: &mut Client, now: Time) -> Option<String> {
        let events = client.take_transcript();
        if events.is_empty() {
            return None;
        }
        self.unwritten.extend(events);
        let model = client.seated_model().filter(|model| !model.room().is_waiting());
        if let Some(request) = model.and_then(|it| it.request_to_follow(self.favourite.as_ref())) {
            client.send(request);
        }
        // The field goes in one entry with the welcome, so that no moment of a replay lacks it.
        let wars = client.seated_model().and_then(Model::wars);
        let awaits_field = wars.is_some_and(|model| model.request_for_field().is_some());
        if awaits_field && self.unwritten.len() < MOST_UNWRITTEN {
            return None;
        }
        let events = std::mem::take(&mut self.unwritten);
        self.write(&client.name, &events, now)
    }

    fn write(&mut self, name: &Name, events: &[String], now: Time) -> Option<String> {
        self.file.write(&self.timeline.entry(name, events, now), now)
    }
}

/// Gives the record that begins each entry of a recording.
#[derive(Default)]
pub struct Timeline {
    last_entry: Option<Time>,
}

impl Timeline {
    /// The entry for what the spectator of this name has heard at one moment.
    pub fn entry(&mut self, name: &Name, events: &[String], now: Time) -> String {
        let mut records = vec![self.wait_until(now)];
        for event in events {
            match Fields::of(event).0 {
                "host" => records.extend([format!("part:{name}"), event_record(event)]),
                // A token takes a seat, so none is written down.
                "token" | "bye" | "quit" => {}
                // A replay has no token to give up, so it would take this refusal as final.
                "denied" => {}
                "back" => records.push(event_record("back")),
                _ => records.push(event_record(event)),
            }
        }
        journal::entry(&records)
    }

    pub fn wait_until(&mut self, now: Time) -> String {
        let last_entry = self.last_entry.unwrap_or(now);
        let waited = (now - last_entry).as_millis() as u64;
        // What is rounded off goes to the next entry, or else a round's clock would drift.
        self.last_entry = Some(last_entry + millis(waited));
        format!("after:{waited}")
    }
}

pub fn event_record(event: impl ToString) -> String {
    format!("event:{}", text::clean(&event.to_string()))
}

/// One record of a recording.
pub enum Cue<'a> {
    /// What follows arrived together, this long after the last.
    After(Duration),
    Part(Name),
    Event(&'a str),
}

impl<'a> Cue<'a> {
    pub fn parse(record: &'a str) -> Option<Self> {
        match Fields::of(record) {
            ("after", mut fields) => Some(Self::After(millis(fields.parse()?))),
            ("part", mut fields) => Some(Self::Part(fields.parse()?)),
            ("event", mut fields) => Some(Self::Event(fields.text())),
            _ => None,
        }
    }
}

/// Checks a recording, and gives it without its torn end. An error completes "The file …".
pub fn check(file: &[u8]) -> Fallible<&str> {
    let text = journal::check(Kind::Recording, file)?;
    let mut cues = Records::of(text).map(Cue::parse);
    let begins_well = matches!(cues.next(), Some(Some(Cue::After(_))));
    if begins_well && cues.all(|cue| cue.is_some()) {
        Ok(text)
    } else {
        Err("is damaged: a record does not fit".into())
    }
}
