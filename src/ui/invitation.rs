//! How friends can join, for the lobby, a game's menu and the room's television.

use super::game_screen::HostingInfo;
use crate::base::joined;
use crate::term::Theme;
use crate::term::{Frame, Rect, Tone, columns, lettering, wrap};
use crate::wire;
use crate::wire::RoomView;

/// The commands that join this host, the easiest first. With no network there are none.
pub fn commands(hosting: &HostingInfo, room: &RoomView) -> Vec<String> {
    invitation(hosting, room).map(|it| it.commands()).unwrap_or_default()
}

/// The host's key as SSH clients show it, 50 columns wide. A host that takes no SSH shows it only on
/// its own screen.
pub fn fingerprint(hosting: &HostingInfo, room: &RoomView) -> Option<String> {
    let key = hosting.host_key.clone().or(invitation(hosting, room)?.fingerprint)?;
    Some(format!("SHA256:{key}"))
}

/// How to join, for the bottom of a screen that a room looks at.
pub struct Invitation {
    /// The easiest command, if there is room for it in large letters, and the rows that they take.
    lettered: Option<(String, i32)>,
    lines: Vec<String>,
}

impl Invitation {
    const ROWS_FOR_LETTERS: i32 = 30;

    /// For a page of this size.
    pub fn new(page: Rect, hosting: &HostingInfo, room: &RoomView, theme: Theme) -> Self {
        let commands = commands(hosting, room);
        let Some(easiest) = commands.first() else {
            return Self { lettered: None, lines: Vec::new() };
        };
        let mut words = format!("Join: {}", joined(&commands, "  or  "));
        if let Some(key) = fingerprint(hosting, room) {
            let fits = columns(&words) + columns(&key) + 8 <= page.width;
            words += &format!("{}Key {key}", if fits { "   " } else { "\n" });
        }
        let scale = (page.width / lettering::width(easiest))
            .min(page.height / Self::ROWS_FOR_LETTERS * 2)
            .min(2);
        let is_lettered = scale > 0 && easiest.starts_with("ssh") && !theme.ascii;
        Self {
            lettered: is_lettered.then(|| (easiest.clone(), 2 * scale + 2)),
            lines: wrap(&words, page.width),
        }
    }

    pub fn rows(&self) -> i32 {
        self.lettered.as_ref().map_or(0, |&(_, rows)| rows) + self.lines.len() as i32
    }

    /// With less room than it wants, it leaves out the large letters first.
    pub fn draw(&self, frame: &mut Frame, mut room: Rect) {
        let mut room = room.cut_bottom(self.rows());
        frame.fill(room, Tone::Selected);
        if let Some((command, rows)) = self.lettered.as_ref().filter(|_| room.height == self.rows())
        {
            lettering::draw(frame, room.cut_top(*rows), command, Tone::Strong);
        }
        room.rows()
            .zip(&self.lines)
            .for_each(|(row, words)| frame.centre(row, words, Tone::Selected));
    }
}

/// All of that in words, for a dialog.
pub fn lines(hosting: &HostingInfo, room: &RoomView) -> Vec<String> {
    let mut lines = Vec::new();
    for command in commands(hosting, room) {
        let lead_in = if lines.is_empty() { "Friends join with:" } else { "or, with parlor:" };
        lines.push(format!("{lead_in:18} {command}"));
    }
    lines.extend(fingerprint(hosting, room).map(|key| format!("Key: {key}")));
    lines.extend(hosting.ecdsa_fingerprint.as_ref().map(|key| format!("ECDSA: {key}")));
    lines
}

/// The address that led here may mean nothing to others, as `localhost` does, so the host's own
/// word comes first.
fn invitation(hosting: &HostingInfo, room: &RoomView) -> Option<wire::invitation::Invitation> {
    let address = hosting.addresses.first().filter(|_| !room.is_tournament)?.clone();
    Some(
        room.invitation
            .clone()
            .unwrap_or(wire::invitation::Invitation { address, fingerprint: None }),
    )
}
