//! A client that says exactly what a test tells it to, as someone's script would.

use super::{Pid, World};
use crate::base::Time;
use crate::system::{Program, System, SystemEvent};
use crate::tests::setups::HOST;

/// Dials, sends its lines, and then only listens.
struct Script(String);

impl Program for Script {
    fn handle(&mut self, event: SystemEvent, _: Time, system: &mut dyn System) {
        if let SystemEvent::Connected(link, ..) = event {
            system.send(link, self.0.clone().into());
        }
    }

    fn advance(&mut self, _: Time, _: &mut dyn System) {}

    fn deadline(&self) -> Option<Time> {
        None
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        None
    }

    fn interrupt(&mut self, _: Time, _: &mut dyn System) {}
}

impl World {
    /// From now on, every process dials from this address.
    pub fn dial_from(&self, address: [u8; 4]) {
        self.network.borrow_mut().shared_address = Some(address.into());
    }

    /// Starts a process that sends these lines to the host. [`World::heard`] gives the answers.
    pub fn script(&mut self, lines: &str) -> Pid {
        let start = |_, system: &mut dyn System| {
            system.dial(HOST);
            Ok(Script(lines.into()))
        };
        self.spawn(start).unwrap()
    }
}
