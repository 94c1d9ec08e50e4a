//! Recordings: what a spectator heard, and when.
//!
//! `part:NAME` begins a connection of the spectator of that name. After it, each entry is
//! `after:MILLISECONDS` since the last, and then `event:LINE` for each event as it was sent.

use std::path::Path;
use std::time::Duration;

use super::client::Client;
use super::system::{Files, Store};
use crate::base::fields::Fields;
use crate::base::journal::{self, Kind};
use crate::base::name::Name;
use crate::base::time::{Time, millis};
use crate::base::{limits, text};
use crate::host::protocol::Event;

pub struct Recorder {
    /// Gone once writing has failed.
    store: Option<Box<dyn Store>>,
    size: u64,
    /// Whom to follow, given the choice.
    favourite: Option<Name>,
    last_entry: Option<Time>,
}

impl Recorder {
    /// Adds to the file if it is a recording already.
    pub fn open(
        path: &Path,
        favourite: Option<Name>,
        files: &mut dyn Files,
    ) -> Result<Self, String> {
        let failed = |why| format!("cannot record in {}: {why}", path.display());
        let (mut store, file) = files.open(path).map_err(failed)?;
        let header = journal::header(Kind::Recording);
        if !file.is_empty() && file != header.as_bytes() {
            read(&file).map_err(|fault| {
                failed(format!("it {fault}. It has been left as it is; name another file"))
            })?;
        }
        let whole = &file[..file.iter().rposition(|&b| b == b'\n').map_or(0, |end| end + 1)];
        let start = if whole.is_empty() { header.into() } else { String::from_utf8_lossy(whole) };
        store.replace(&start).map_err(failed)?;
        Ok(Self { store: Some(store), size: start.len() as u64, favourite, last_entry: None })
    }

    /// Writes down what the client has heard, and turns it to whatever is worth recording. It fails
    /// once, with a word for the players, and writes nothing after that.
    pub fn attend(&mut self, client: &mut Client, now: Time) -> Result<(), String> {
        let events = client.take_transcript();
        if events.is_empty() {
            return Ok(());
        }
        let model = client.seated_model().filter(|model| !model.room().is_waiting());
        if let Some(request) = model.and_then(|it| it.request_to_follow(self.favourite.as_ref())) {
            client.send(request);
        }
        self.write(&client.name, &events, now)
    }

    fn write(&mut self, name: &Name, events: &[String], now: Time) -> Result<(), String> {
        let Some(store) = &mut self.store else { return Ok(()) };
        let waited = now - self.last_entry.unwrap_or(now);
        self.last_entry = Some(now);
        let mut records = vec![format!("after:{}", waited.as_millis())];
        for event in events {
            match Fields::of(event).0 {
                "host" => records
                    .extend([format!("part:{name}"), format!("event:{}", text::clean(event))]),
                // A token takes a seat, so none is written down.
                "token" | "bye" | "quit" => {}
                // A replay has no token to give up, so it would take this refusal as final.
                "connected" if matches!(Event::parse(event), Some(Event::NotConnected(_))) => {}
                "back" => records.push("event:back".into()),
                _ => records.push(format!("event:{}", text::clean(event))),
            }
        }
        let entry = journal::entry(&records);
        self.size += entry.len() as u64;
        let written = if self.size > limits::JOURNAL_BYTES {
            Err("it is as large as one can be".into())
        } else {
            store.append(&entry)
        };
        written.map_err(|why| {
            self.store = None;
            format!("The recording has stopped: {why}. Play goes on.")
        })
    }
}

#[derive(Debug, PartialEq)]
pub enum Cue {
    Part(Name),
    Event(String),
}

/// What arrived together, and how long after the last.
#[derive(Debug, PartialEq)]
pub struct Moment {
    pub after: Duration,
    pub cues: Vec<Cue>,
}

/// An error completes the sentence "The file …".
pub fn read(file: &[u8]) -> Result<Vec<Moment>, String> {
    let records = journal::read(Kind::Recording, file)?;
    moments(records).ok_or("is damaged: a record does not fit".into())
}

fn moments(records: Vec<&str>) -> Option<Vec<Moment>> {
    let mut moments = Vec::new();
    for (kind, mut fields) in records.into_iter().map(Fields::of) {
        match kind {
            "after" => moments.push(Moment { after: millis(fields.parse()?), cues: Vec::new() }),
            "part" => moments.last_mut()?.cues.push(Cue::Part(fields.parse()?)),
            "event" => moments.last_mut()?.cues.push(Cue::Event(fields.text().into())),
            _ => return None,
        }
    }
    Some(moments)
}
