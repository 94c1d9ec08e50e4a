//! What screens know of the machine that they run on.

use std::net::SocketAddr;
use std::path::PathBuf;

use crate::base::name::Name;
use crate::games::plan::Plan;
use crate::host::discovery::Advert;
use crate::sense::picture::PictureSet;

/// The owner of a front fills these in, since a front cannot look for itself.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub login: Name,
    /// Seats to go back to and games to continue, each with a few words on it.
    pub unfinished: Vec<(Plan, String)>,
    /// The last recording that was made or watched.
    pub recording: Option<PathBuf>,
    pub hosts: Vec<(SocketAddr, Advert)>,
    pub pictures: Loading,
    pub settings_path: String,
}

impl Surroundings {
    pub fn new(login: Name, settings_path: String) -> Self {
        Self {
            login,
            unfinished: Vec::new(),
            recording: None,
            hosts: Vec::new(),
            pictures: Loading::Idle,
            settings_path,
        }
    }
}

/// How far the loading of a picture source has come.
#[derive(Clone, Debug)]
pub enum Loading {
    Idle,
    Busy(String),
    Done(PictureSet),
}
