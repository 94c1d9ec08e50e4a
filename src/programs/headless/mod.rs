//! A host with no screen: a log on standard output, and commands from standard input.

mod tables;

use super::guests::Guests;
use crate::base::text::{self, counted};
use crate::base::time::{Time, earliest};
use crate::client::group::LeaveReason;
use crate::games::launch::Setup;
use crate::host::log::LogEntry;
use crate::host::referee::Direction;
use crate::host::room::{Origin, Role};
use crate::server::table::{Table, start};
use crate::system::program::{Program, SystemEvent};
use crate::system::{Printer, System};
use crate::wire::discovery::Advert;
use crate::wire::series_view::champions_in_words;

const COMMANDS: &str = "the commands are /wall TEXT, /who, /kick NAME, /unkick NAME, \
                        /release NAME, /roster, /scores, /start, /pause, /resume and /quit";

pub struct HeadlessHost {
    pub table: Table,
    guests: Guests,
    outcome: Option<Result<(), String>>,
}

impl HeadlessHost {
    pub fn start(setup: Setup, now: Time, system: &mut dyn System) -> Result<Self, String> {
        let (table, _) = start::play(setup, now, system)?;
        if let Some(open) = &table.open {
            system.print(format!("listening on {}", open.listening.bound));
        }
        if let Some(invitation) = &table.host.invitation {
            system.print(format!("friends join with: {}", invitation.join_command()));
            if let Some(command) = invitation.ssh_command() {
                system.print(format!("or with nothing installed: {command}"));
            }
        }
        if let Some(open) = &table.open {
            let key = &open.listening.host_key.fingerprint;
            system.print(format!("this host's key is SHA256:{key}"));
        }
        if let Some(key) = table.ecdsa_fingerprint() {
            system.print(format!("an ssh that prefers ECDSA shows {key}"));
        }
        Ok(Self { table, guests: Guests::default(), outcome: None })
    }

    fn execute(&mut self, line: &str, now: Time, system: &mut dyn System) {
        let line = text::clean(&line.replace('\t', " "));
        let (command, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match (command.to_lowercase().as_str(), argument.trim()) {
            ("", _) => {}
            ("/wall", said) if !said.is_empty() => self.table.host.wall(said, now),
            ("/who", "") => system.print(self.who()),
            ("/kick", name) if !name.is_empty() => {
                if !self.table.host.kick(name, now) {
                    system.print(format!("nobody here is called {name}"));
                }
            }
            ("/unkick", name) if !name.is_empty() => {
                if !self.table.host.readmit(name) {
                    system.print(format!("nobody called {name} has been removed"));
                }
            }
            ("/release", "*") => self.release_absent(now, system),
            ("/release", name) if !name.is_empty() => {
                if !self.table.host.release(name, now) {
                    system.print(format!(
                        "{name} is no name on the roster that was taken without a password"
                    ));
                }
            }
            ("/quit", "") => self.interrupt(now, system),
            ("/roster", "") => {
                if let Err(why) = self.table.read_roster_again(system) {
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
        let host = &mut self.table.host;
        let mut names = host.releasable();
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
        let directed = self.table.host.direct(direction, now);
        // The save is written before the answer, which someone may take as leave to kill the host.
        self.table.advance(now, system);
        let is_empty = self.table.host.room().players().all(|(_, seat)| seat.is_away());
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
        let host = &self.table.host;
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
        let host = &self.table.host;
        let noun = if host.standings().is_some() { "round" } else { "game" };
        if host.games_played() > 0 {
            printer.print(format!("{title} after {}", counted(host.games_played() as usize, noun)));
            print_all(tables::of_all_rounds(&host.scoreboard_rows()), printer);
        }
    }

    /// The last round has been played.
    fn finish(&mut self, now: Time, system: &mut dyn System) {
        if let Some(names) = self.absentees() {
            system.print(format!("on the roster, but without a seat: {names}"));
        }
        self.table.end(now, system);
        self.part("final standings", now, system);
        if let Some(words) = champions_in_words(&self.table.host.totals()) {
            system.print(words);
        }
    }

    /// What follows the close of the table.
    fn part(&mut self, title: &str, now: Time, system: &mut dyn System) {
        self.guests.stop(&mut self.table, now, system);
        self.print_news(system);
        self.print_totals(title, system);
        self.outcome = Some(if self.table.owes_results() {
            Err("the results file lacks a round; with --save, the same command adds it".into())
        } else {
            Ok(())
        });
    }

    fn print_news(&mut self, printer: &mut dyn Printer) {
        for entry in self.table.take_log() {
            printer.print(entry.to_string());
            if let LogEntry::Finished(result) = &entry
                && result.round.is_some()
            {
                print_all(tables::of_round(result), printer);
            }
        }
        for warning in self.table.take_warnings() {
            printer.print(warning);
        }
    }

    fn who(&self) -> String {
        let seats = self.table.host.room().seats().map(|(_, seat)| seat);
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
        let removed = self.table.host.removed();
        let removed =
            (!removed.is_empty()).then(|| format!("removed: {}", text::joined(removed, ", ")));
        text::joined([Some(here), absent, removed].into_iter().flatten(), "; ")
    }

    /// Those on the roster who have no seat, if there are any.
    fn absentees(&self) -> Option<String> {
        let host = &self.table.host;
        let listed = host.roster()?.entries().iter().map(|entry| &entry.name);
        let absent = listed.filter(|name| host.room().find(name.as_str()).is_none());
        Some(text::joined(absent, ", ")).filter(|names| !names.is_empty())
    }
}

fn print_all(lines: Vec<String>, printer: &mut dyn Printer) {
    for line in lines {
        printer.print(line);
    }
}

impl Program for HeadlessHost {
    fn handle(&mut self, system_event: SystemEvent, now: Time, system: &mut dyn System) {
        match system_event {
            SystemEvent::Console(line) => self.execute(&line, now, system),
            SystemEvent::Guest(guest, news) => {
                self.guests.handle(guest, news, &mut self.table, now, system)
            }
            system_event => self.table.handle(system_event, now),
        }
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if self.outcome.is_some() {
            return;
        }
        self.table.advance(now, system);
        self.guests.advance(&mut self.table, now, system);
        self.table.write_tournament_log(now, system);
        self.print_news(system);
        if self.table.host.is_finished() {
            self.finish(now, system);
        }
    }

    fn deadline(&self) -> Option<Time> {
        earliest([self.table.deadline(), self.guests.deadline(&self.table)])
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        self.outcome.clone()
    }

    fn interrupt(&mut self, now: Time, system: &mut dyn System) {
        self.table.stop(LeaveReason::Forced, now, system);
        self.part("standings", now, system);
    }

    fn advert(&self) -> Option<Advert> {
        self.table.advert()
    }
}
