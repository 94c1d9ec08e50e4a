//! Recognising a host by its key, as ssh does: the first key at an address is trusted and kept.
//!
//! The file has a line `ADDRESS SHA256:FINGERPRINT` for each address, and the last one counts.

use std::net::SocketAddr;
use std::path::PathBuf;

use crate::base::{Fallible, text};
use crate::games::Address;
use crate::system::{Files, Folder};
use crate::wire::protocol::DEFAULT_PORT;

const FILE: &str = "known_hosts";

/// What one joiner knows of its host's key.
#[derive(Default)]
pub struct KnownHost {
    /// The key that this run has gone on with, which holds even if the file cannot be written.
    pub accepted: Option<String>,
    /// Why that key is not in the file, until the people have been told.
    pub warning: Option<String>,
}

impl KnownHost {
    /// Whether secrets may go to the holder of `key`, who was reached at `reached` by dialling
    /// `dialled`. It fails if the keys that were kept cannot be read.
    pub fn check(
        &mut self,
        dialled: &str,
        reached: SocketAddr,
        key: &str,
        files: &mut dyn Files,
    ) -> Fallible<bool> {
        // Tickets, and Rejoin in the menu, go by the address that was reached.
        let addresses = [plain(dialled), Address::from(reached).to_string()];
        let path = files.folder(Folder::State).map(|folder| folder.join(FILE));
        let mut file = String::new();
        if let Some(path) = path.as_ref().ok().filter(|path| files.exists(path)) {
            let failed = |why| format!("cannot read the keys in {}: {why}", path.display());
            file = text::decode(&files.read(path).map_err(failed)?);
        }
        let kept = addresses.iter().find_map(|address| key_in(&file, address));
        if self.accepted.as_deref().or(kept).is_some_and(|known| known != key) {
            return Ok(false);
        }
        self.accepted = Some(key.into());
        let mut lines = String::new();
        for address in &addresses {
            if key_in(&lines, address).or(key_in(&file, address)) != Some(key) {
                lines += &format!("{address} SHA256:{key}\n");
            }
        }
        if !lines.is_empty()
            && let Err(why) = path.and_then(|path| add(&lines, path, files))
        {
            self.warning = Some(format!("This host's key is not remembered: {why}."));
        }
        Ok(true)
    }
}

/// One spelling for every way to type an address.
fn plain(typed: &str) -> String {
    let address = typed.parse().unwrap_or(Address { host: typed.into(), port: None });
    let port = address.port.filter(|&port| port != DEFAULT_PORT);
    Address { host: address.host.trim_end_matches('.').to_lowercase(), port }.to_string()
}

fn key_in<'a>(file: &'a str, address: &str) -> Option<&'a str> {
    file.lines().rev().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|&first| plain(first) == address)?;
        words.next()?.strip_prefix("SHA256:")
    })
}

fn add(lines: &str, path: PathBuf, files: &mut dyn Files) -> Fallible {
    let (mut store, old) = files.open(&path)?;
    let line_end = if old.last().is_some_and(|&last| last != b'\n') { "\n" } else { "" };
    store.append(format!("{line_end}{lines}").as_bytes())
}
