//! A host with no screen: a log on standard output, and commands from standard input.

use super::evening::{Evening, start};
use super::guests::Guests;
use super::joiner::Parting;
use super::program::{Notice, Program};
use super::system::{Printer, System};
use crate::base::text;
use crate::base::time::{Time, earliest};
use crate::games::plan::Setup;
use crate::host::discovery::Advert;
use crate::host::room::Role;

pub struct Console {
    pub evening: Evening,
    guests: Guests,
    is_stopped: bool,
}

impl Console {
    pub fn start(setup: Setup, now: Time, system: &mut dyn System) -> Result<Self, String> {
        let (evening, _) = start::play(setup, now, system)?;
        if let Some(open) = &evening.open {
            system.print(format!("listening on {}", open.listening.bound));
        }
        if let Some(invitation) = &evening.host.invitation {
            system.print(format!("friends join with: {}", invitation.join_command()));
            if let (Some(command), Some(key)) =
                (invitation.ssh_command(), invitation.key_as_shown())
            {
                system.print(format!("or with nothing installed: {command}"));
                system.print(format!("this host's key is {key}"));
            }
        }
        Ok(Self { evening, guests: Guests::default(), is_stopped: false })
    }

    fn obey(&mut self, line: &str, now: Time, system: &mut dyn System) {
        let line = text::clean(&line.replace('\t', " "));
        let (command, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match (command.to_lowercase().as_str(), argument.trim()) {
            ("", _) => {}
            ("/wall", said) if !said.is_empty() => self.evening.host.wall(said, now),
            ("/who", "") => system.print(self.who()),
            ("/kick", name) if !name.is_empty() => {
                if !self.evening.host.kick(name, now) {
                    system.print(format!("nobody here is called {name}"));
                }
            }
            ("/quit", "") => self.interrupt(now, system),
            _ => system.print("the commands are /wall TEXT, /who, /kick NAME and /quit".into()),
        }
    }

    fn print_news(&mut self, printer: &mut dyn Printer) {
        for entry in self.evening.take_log() {
            printer.print(entry.to_string());
        }
        for warning in self.evening.take_warnings() {
            printer.print(warning);
        }
    }

    fn who(&self) -> String {
        let room = self.evening.host.room();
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
    fn handle(&mut self, notice: Notice, now: Time, system: &mut dyn System) {
        match notice {
            Notice::Console(line) => self.obey(&line, now, system),
            Notice::Guest(guest, news) => {
                self.guests.handle(guest, news, &mut self.evening, now, system)
            }
            notice => self.evening.handle(notice, now),
        }
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        self.evening.advance(now, system);
        self.guests.advance(&mut self.evening, now, system);
        self.print_news(system);
    }

    fn deadline(&self) -> Option<Time> {
        earliest([self.evening.deadline(), self.guests.deadline(&self.evening)])
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        self.is_stopped.then_some(Ok(()))
    }

    fn interrupt(&mut self, now: Time, system: &mut dyn System) {
        self.evening.stop(Parting::Forced, now, system);
        self.guests.stop(&mut self.evening, now, system);
        self.print_news(system);
        self.is_stopped = true;
    }

    fn advert(&self) -> Option<Advert> {
        self.evening.advert()
    }
}
