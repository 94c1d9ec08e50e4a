//! How friends can join, for the lobby, a game's menu and the room's television.

use super::game_screen::Venue;
use crate::wire::invitation::Invitation;
use crate::wire::view::RoomView;

/// The commands that join this host, the easiest first. With no network there are none.
pub fn commands(venue: &Venue, room: &RoomView) -> Vec<String> {
    invitation(venue, room).map(|it| it.commands()).unwrap_or_default()
}

/// The host's key as SSH clients show it, 50 columns wide. A host that takes no SSH shows it only on
/// its own screen.
pub fn fingerprint(venue: &Venue, room: &RoomView) -> Option<String> {
    let key = venue.host_key.clone().or(invitation(venue, room)?.fingerprint)?;
    Some(format!("SHA256:{key}"))
}

/// All of that in words, for a dialog.
pub fn lines(venue: &Venue, room: &RoomView) -> Vec<String> {
    let mut lines = Vec::new();
    for command in commands(venue, room) {
        let lead_in = if lines.is_empty() { "Friends join with:" } else { "or, with parlor:" };
        lines.push(format!("{lead_in:18} {command}"));
    }
    lines.extend(fingerprint(venue, room).map(|key| format!("Key: {key}")));
    lines.extend(venue.ecdsa_fingerprint.as_ref().map(|key| format!("ECDSA: {key}")));
    lines
}

/// The address that led here may mean nothing to others, as `localhost` does, so the host's own
/// word comes first. A host of version 1 gives none.
fn invitation(venue: &Venue, room: &RoomView) -> Option<Invitation> {
    let address = venue.addresses.first()?.clone();
    Some(room.invitation.clone().unwrap_or(Invitation { address, fingerprint: None }))
}
