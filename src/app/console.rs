//! A host with no screen: a log on standard output, and commands from standard input.

use super::hosted::Hosted;
use super::outside::{Notice, Outside, Program};
use super::session::{Parting, Session};
use crate::base::text;
use crate::base::time::Time;
use crate::games::plan::Setup;
use crate::host::discovery::Advert;
use crate::host::room::Role;

pub struct Console {
    hosted: Hosted,
    is_stopped: bool,
}

impl Console {
    pub fn start(setup: Setup, now: Time, outside: &mut dyn Outside) -> Result<Self, String> {
        let hosted = Hosted::start(setup, now, outside)?;
        if let Some(open) = &hosted.open {
            outside.print(format!("listening on {}", open.listening.bound));
        }
        if let Some(address) = hosted.venue().addresses.first() {
            outside.print(format!("friends join with: parlor --join {address}"));
        }
        Ok(Self { hosted, is_stopped: false })
    }

    fn obey(&mut self, line: &str, now: Time, outside: &mut dyn Outside) {
        let line = text::clean(&line.replace('\t', " "));
        let (command, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match (command.to_lowercase().as_str(), argument.trim()) {
            ("", _) => {}
            ("/wall", said) if !said.is_empty() => self.hosted.host.wall(said, now),
            ("/who", "") => outside.print(self.who()),
            ("/kick", name) if !name.is_empty() => {
                if !self.hosted.host.kick(name, now) {
                    outside.print(format!("nobody here is called {name}"));
                }
            }
            ("/quit", "") => self.interrupt(now, outside),
            _ => outside.print("the commands are /wall TEXT, /who, /kick NAME and /quit".into()),
        }
    }

    fn who(&self) -> String {
        let room = self.hosted.host.room();
        let described = room.seats().map(|(_, seat)| match seat.role {
            _ if seat.is_away() => format!("{} (away)", seat.name),
            Role::Spectator => format!("{} (watching)", seat.name),
            Role::Player => seat.name.to_string(),
        });
        match room.seat_count() {
            0 => "nobody is here".into(),
            count => format!("{count} here: {}", text::joined(described, ", ")),
        }
    }
}

impl Program for Console {
    fn handle(&mut self, notice: Notice, now: Time, outside: &mut dyn Outside) {
        match notice {
            Notice::Console(line) => self.obey(&line, now, outside),
            notice => self.hosted.handle(notice, now, outside),
        }
    }

    fn advance(&mut self, now: Time, outside: &mut dyn Outside) {
        self.hosted.advance(now, outside);
    }

    fn deadline(&self) -> Option<Time> {
        self.hosted.deadline()
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        self.is_stopped.then_some(Ok(()))
    }

    fn interrupt(&mut self, now: Time, outside: &mut dyn Outside) {
        self.hosted.stop(Parting::Forced, now, outside);
        self.is_stopped = true;
    }

    fn advert(&self) -> Option<Advert> {
        self.hosted.advert()
    }
}
