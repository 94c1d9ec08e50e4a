//! A host with no screen: a log on standard output, and commands from standard input.

mod tables;

use crate::base::{Fallible, Time, counted, text};
use crate::client::LeaveReason;
use crate::games::Setup;
use crate::host::Host;
use crate::host::referee::Direction;
use crate::host::room::{LogEntry, Origin, Role};
use crate::server::Server;
use crate::server::start::NewTable;
use crate::system::{Printer, Program, System, SystemEvent};
use crate::wire::Advert;
use crate::wire::series_view::champions_in_words;

const COMMANDS: &str = "the commands are /wall TEXT, /who, /kick NAME, /unkick NAME, \
                        /release NAME, /roster, /scores, /start, /pause, /resume and /quit";

pub struct HeadlessHost {
    pub server: Server,
    outcome: Option<Fallible>,
}

impl HeadlessHost {
    pub fn start(setup: Setup, now: Time, system: &mut dyn System) -> Fallible<Self> {
        let (server, _) = Server::start(NewTable::play(setup, system)?, now, system)?;
        print_invitation(&server, system);
        Ok(Self { server, outcome: None })
    }

    fn host(&self) -> &Host {
        &self.server.table().host
    }

    fn execute(&mut self, line: &str, now: Time, system: &mut dyn System) {
        let line = text::clean(&line.replace('\t', " "));
        let (command, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let table = self.server.table_mut();
        match (command.to_lowercase().as_str(), argument.trim()) {
            ("", _) => {}
            ("/wall", said) if !said.is_empty() => table.host.wall(said, now),
            ("/who", "") => system.print(self.who()),
            ("/kick", name) if !name.is_empty() => {
                if !table.host.kick(name, now) {
                    system.print(format!("nobody here is called {name}"));
                }
            }
            ("/unkick", name) if !name.is_empty() => {
                if !table.host.readmit(name) {
                    system.print(format!("nobody called {name} has been removed"));
                }
            }
            ("/release", "*") => self.release_absent(now, system),
            ("/release", name) if !name.is_empty() => {
                if !table.host.release(name, now) {
                    system.print(format!(
                        "{name} is no name on the roster that was taken without a password"
                    ));
                }
            }
            ("/quit", "") => self.interrupt(now, system),
            ("/roster", "") => {
                if let Err(why) = table.storage.read_roster_again(&mut table.host, system) {
                    system.print(why);
                }
            }
            ("/scores", "") => self.print_scores(system),
            ("/start", "") => self.direct(Direction::Start, now, system),
            ("/pause", "") => self.direct(Direction::Pause, now, system),
            ("/resume", "") => self.direct(Direction::Resume, now, system),
            _ => system.print(COMMANDS.into()),
        }
    }

    /// For a class that has moved to other computers.
    fn release_absent(&mut self, now: Time, printer: &mut dyn Printer) {
        let host = &mut self.server.table_mut().host;
        let mut names = host.access.releasable();
        let room = host.room();
        names.retain(|name| room.find(name.as_str()).is_none_or(|seat| room.seat(seat).is_away()));
        if names.is_empty() {
            printer.print("no seat is kept for someone who is away".into());
        }
        for name in names {
            host.release(name.as_str(), now);
        }
    }

    fn direct(&mut self, direction: Direction, now: Time, system: &mut dyn System) {
        let directed = self.server.table_mut().host.direct(direction, now);
        // The save is written before the answer, which someone may take as leave to kill the host.
        self.server.table_mut().advance(now, system);
        let is_empty = self.host().room().players().all(|(_, seat)| seat.is_away());
        let answer = match (directed, direction) {
            (Err(why), _) => why,
            (Ok(()), Direction::Start) if is_empty => {
                "the round starts with the first captain to join"
            }
            // The log says that the round has started.
            (Ok(()), Direction::Start) => return,
            (Ok(()), Direction::Pause) => "paused, with every clock stopped; /resume goes on",
            (Ok(()), Direction::Resume) => "resumed",
        };
        system.print(answer.into());
    }

    fn print_scores(&self, printer: &mut dyn Printer) {
        let host = self.host();
        match host.standings().filter(|round| !round.standings.is_empty()) {
            Some(standings) => {
                printer.print(format!("round {} stands at", standings.round.unwrap_or(1)));
                print_all(tables::of_round(&standings), printer);
            }
            None if host.games_played() == 0 => printer.print("there are no scores yet".into()),
            None => {}
        }
        self.print_totals("standings", printer);
    }

    fn print_totals(&self, title: &str, printer: &mut dyn Printer) {
        let host = self.host();
        let noun = if host.standings().is_some() { "round" } else { "game" };
        if host.games_played() > 0 {
            printer.print(format!("{title} after {}", counted(host.games_played() as usize, noun)));
            print_all(tables::of_all_rounds(&host.scoreboard().rows()), printer);
        }
    }

    /// The last round has been played.
    fn finish(&mut self, now: Time, system: &mut dyn System) {
        if let Some(names) = self.absentees() {
            system.print(format!("on the roster, but without a seat: {names}"));
        }
        self.server.table_mut().end(now, system);
        self.stop("final standings", now, system);
        if let Some(words) = champions_in_words(&self.host().scoreboard().leaders()) {
            system.print(words);
        }
    }

    fn stop(&mut self, title: &str, now: Time, system: &mut dyn System) {
        self.outcome = Some(self.server.stop(LeaveReason::Forced, now, system));
        self.print_news(system);
        self.print_totals(title, system);
    }

    fn print_news(&mut self, printer: &mut dyn Printer) {
        for entry in self.server.table_mut().take_log() {
            printer.print(entry.to_string());
            if let LogEntry::Finished(result) = &entry
                && result.round.is_some()
            {
                print_all(tables::of_round(result), printer);
            }
        }
        for warning in std::mem::take(&mut self.server.table_mut().storage.warnings) {
            printer.print(warning);
        }
    }

    fn who(&self) -> String {
        let seats = self.host().room().seats().map(|(_, seat)| seat);
        let seats: Vec<_> = seats.filter(|seat| seat.origin != Origin::Recorder).collect();
        let described = seats.iter().map(|seat| match seat.role {
            _ if seat.is_away() => format!("{} (away)", seat.name),
            Role::Spectator => format!("{} (watching)", seat.name),
            Role::Player => seat.name.to_string(),
        });
        let here = match seats.len() {
            0 => "nobody is here".into(),
            count => format!("{count} here: {}", text::joined(described, ", ")),
        };
        let absent = self.absentees().map(|names| format!("yet to join: {names}"));
        let removed = self.host().access.removed();
        let removed =
            (!removed.is_empty()).then(|| format!("removed: {}", text::joined(removed, ", ")));
        text::joined([Some(here), absent, removed].into_iter().flatten(), "; ")
    }

    /// Those on the roster who have no seat, if there are any.
    fn absentees(&self) -> Option<String> {
        let host = self.host();
        let listed = host.access.roster()?.entries().iter().map(|entry| &entry.name);
        let absent = listed.filter(|name| host.room().find(name.as_str()).is_none());
        Some(text::joined(absent, ", ")).filter(|names| !names.is_empty())
    }
}

/// Where it listens comes first, for programs that start a host.
pub fn print_invitation(server: &Server, printer: &mut dyn Printer) {
    if let Some(listener) = &server.listener {
        printer.print(format!("listening on {}", listener.listening.bound));
        if let Some(invitation) = listener.invitation() {
            printer.print(format!("friends join with: {}", invitation.join_command()));
            if let Some(command) = invitation.ssh_command() {
                printer.print(format!("or with nothing installed: {command}"));
            }
        }
        let key = &listener.listening.host_key.fingerprint;
        printer.print(format!("this host's key is SHA256:{key}"));
        if let Some(key) = listener.ecdsa_fingerprint() {
            printer.print(format!("an ssh that prefers ECDSA shows {key}"));
        }
    }
}

fn print_all(lines: Vec<String>, printer: &mut dyn Printer) {
    for line in lines {
        printer.print(line);
    }
}

impl Program for HeadlessHost {
    fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        match event {
            SystemEvent::Console(line) => self.execute(&line, now, system),
            event => self.server.handle(event, now, system),
        }
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if self.outcome.is_some() {
            return;
        }
        self.server.advance(None, now, system);
        self.print_news(system);
        if self.server.table().is_finished() {
            self.finish(now, system);
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.server.deadline()
    }

    fn outcome(&self) -> Option<Fallible> {
        self.outcome.clone()
    }

    fn interrupt(&mut self, now: Time, system: &mut dyn System) {
        self.stop("standings", now, system);
    }

    fn advert(&self) -> Option<Advert> {
        self.server.advert()
    }
}
