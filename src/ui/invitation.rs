//! How friends can join, for the lobby, a game's menu and the room's television.

use super::game_screen::Venue;
use crate::host::view::RoomView;

/// The commands that join this host, the easiest first. With no network there are none.
pub fn commands(venue: &Venue, _: &RoomView) -> Vec<String> {
    venue.addresses.first().map(|address| format!("parlor --join {address}")).into_iter().collect()
}
