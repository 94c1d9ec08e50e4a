//! How friends can join, for the lobby, a game's menu and the room's television.

use super::game_screen::HostingInfo;
use crate::wire::RoomView;
use crate::wire::invitation::Invitation;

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
fn invitation(hosting: &HostingInfo, room: &RoomView) -> Option<Invitation> {
    let address = hosting.addresses.first().filter(|_| !room.is_tournament)?.clone();
    Some(room.invitation.clone().unwrap_or(Invitation { address, fingerprint: None }))
}
