//! The recorder of a game at another host, which watches over a link of its own.

use super::connection::{Connection, Trouble};
use crate::base::Time;
use crate::client::recording::Recorder;
use crate::client::seat::Failure;
use crate::system::Dialler;
use crate::wire::{CloseReason, JoinRefusal};

pub struct RecorderLink {
    pub connection: Connection,
    pub recorder: Recorder,
}

impl RecorderLink {
    /// Keeps the link up and the file written. Gives any word for the people.
    pub fn advance(
        &mut self,
        address: &str,
        now: Time,
        dialler: &mut dyn Dialler,
    ) -> Option<String> {
        match self.connection.take_trouble(now, dialler) {
            None | Some(Trouble::Lost(_)) => {}
            // The people are asked, and their answer is the recorder's too.
            Some(Trouble::Failed(
                Failure::NotSeated(JoinRefusal::PasswordNeeded) | Failure::UnknownKey(_),
            )) => {}
            Some(Trouble::Failed(Failure::Closed(Some(CloseReason::Paused)))) => {
                self.connection.redial_soon(now);
            }
            Some(Trouble::Failed(_)) if self.connection.client.is_series_over() => {}
            Some(Trouble::Failed(_)) => {
                return Some(
                    "The recording has stopped: the host has sent the recorder away.".into(),
                );
            }
        }
        self.connection.dial_if_due(address, now, dialler);
        let warning = self.recorder.poll(&mut self.connection.client, now);
        self.connection.flush(now, dialler);
        warning
    }
}
