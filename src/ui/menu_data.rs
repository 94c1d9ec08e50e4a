//! What screens know of the machine that they run on.

use std::net::SocketAddr;
use std::path::PathBuf;

use super::server::Membership;
use crate::base::Name;
use crate::games::Launch;
use crate::games::records::Records;
use crate::pictures::{Import, Imported};
use crate::term::{Frame, Rect, Tone, wrap};
use crate::wire::Advert;

/// The program fills these in, since a frontend cannot look for itself.
#[derive(Clone, Debug, Default)]
pub struct MenuData {
    pub login: Name,
    /// Seats to go back to and games to continue, each with a few words on it.
    pub unfinished: Vec<(Launch, String)>,
    /// The last recording that was made or watched.
    pub recording: Option<PathBuf>,
    pub records: Records,
    /// The sheets of past drawing rounds, the latest first.
    pub drawings: Vec<Import>,
    pub hosts: Vec<(SocketAddr, Advert)>,
    /// The pictures that were last asked for, and how far their loading has come.
    pub import: Import,
    pub pictures: Loading,
    /// Why the editor's last change could not be saved.
    pub sheet_failure: Option<String>,
    pub settings_path: String,
    /// The screens are drawn in a host's process, whose files are not the person's.
    pub is_guest: bool,
    /// None except on a server.
    pub membership: Option<Membership>,
}

impl MenuData {
    pub fn new(login: Name, settings_path: String) -> Self {
        Self { login, settings_path, ..Self::default() }
    }

    pub fn of_guest(login: Name) -> Self {
        Self { is_guest: true, ..Self::new(login, String::new()) }
    }

    /// `Idle` unless these are the pictures that were last asked for.
    pub fn loading(&self, import: &Import) -> &Loading {
        if *import == self.import { &self.pictures } else { &Loading::Idle }
    }
}

/// How far the loading of a picture source has come.
#[derive(Clone, Debug, Default)]
pub enum Loading {
    #[default]
    Idle,
    Busy(String),
    Done(Imported),
    Failed(String),
}

impl Loading {
    pub fn done(&self) -> Option<&Imported> {
        if let Self::Done(imported) = self { Some(imported) } else { None }
    }
}

/// For a screen whose records have yet to come.
pub fn draw_wait(frame: &mut Frame, area: Rect, data: &MenuData) {
    let words = data.records.failure.as_deref().unwrap_or("One moment…");
    let mut area = area.centred(60, 6);
    for line in wrap(words, area.width) {
        frame.centre(area.cut_top(1), &line, Tone::Faint);
    }
}
