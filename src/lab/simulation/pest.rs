//! Clients that play unfairly: they cut their links, flood, and join again and again.

use std::time::Duration;

use super::programs::Running;
use super::{PASSWORD, Storm};
use crate::base::{Time, millis};
use crate::system::{LinkId, Program, System, SystemEvent};
use crate::tests::setups::HOST;

/// The most that an honest player may hear beside a pest, the game itself included.
const MOST_BYTES_A_SECOND: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub enum Trick {
    /// Takes its seat back, fires, and closes the link.
    HitAndRun,
    /// Joins under a new name, and quits the last one.
    NameChanger,
    /// Joins and quits.
    RevolvingDoor,
    /// Joins under a new name and closes the link, which leaves a seat kept.
    Squatter,
    /// Tries a password on each new link, and does not wait for a slow answer. One in ten is right.
    Guesser,
    /// Stays, and sends these lines flat out.
    Flooder(&'static str),
}

impl Trick {
    fn period(self) -> Duration {
        match self {
            Self::HitAndRun | Self::NameChanger => millis(600),
            Self::Squatter | Self::Guesser => millis(300),
            Self::RevolvingDoor | Self::Flooder(_) => millis(20),
        }
    }
}

pub struct Pest {
    trick: Trick,
    /// Its link, once that has connected.
    link: Option<LinkId>,
    visits: usize,
    token: Option<String>,
    /// What it has heard while it has no token.
    heard: String,
    due: Time,
}

impl Pest {
    fn opening(&self) -> String {
        let visit = self.visits;
        let lines = match (self.trick, &self.token) {
            (Trick::Guesser, _) if !visit.is_multiple_of(10) => {
                return format!("pw:guess {visit}\n");
            }
            (Trick::HitAndRun, Some(token)) => format!("back:{token}\nf:t\n"),
            (Trick::Flooder(_), Some(token)) => format!("back:{token}\n"),
            (Trick::HitAndRun | Trick::Guesser | Trick::Flooder(_), _) => "j:pest\n".into(),
            (Trick::NameChanger | Trick::Squatter, _) => format!("j:pest {visit}\n"),
            (Trick::RevolvingDoor, _) => "j:pest\nsay:hello\nquit\n".into(),
        };
        format!("hi:2\npw:{PASSWORD}\n{lines}")
    }

    fn hang_up(&mut self, system: &mut dyn System) {
        if let Some(link) = self.link.take() {
            system.hang_up(link);
        }
    }
}

impl Program for Pest {
    fn handle(&mut self, event: SystemEvent, _: Time, system: &mut dyn System) {
        match event {
            SystemEvent::Connected(link, ..) => {
                self.visits += 1;
                system.send(link, self.opening().into());
                if let (Trick::NameChanger, Some(last)) = (self.trick, self.link) {
                    system.send(last, b"quit\n".into());
                }
                self.hang_up(system);
                self.link = Some(link);
                if let (Trick::HitAndRun, Some(_)) = (self.trick, &self.token) {
                    self.hang_up(system);
                }
            }
            SystemEvent::Received(_, bytes) if self.token.is_none() => {
                self.heard += &String::from_utf8_lossy(bytes);
                let rest = self.heard.split_once("token:").map(|(_, rest)| rest);
                self.token = rest.and_then(|rest| Some(rest.split_once('\n')?.0.into()));
            }
            SystemEvent::Finished(link) | SystemEvent::Broken(link, _) => {
                self.link.take_if(|own| *own == link);
                system.hang_up(link);
            }
            _ => {}
        }
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if now < self.due {
            return;
        }
        self.due = now + self.trick.period();
        match (self.trick, self.link) {
            (Trick::Flooder(lines), Some(link)) => system.send(link, lines.repeat(20).into()),
            (Trick::Flooder(_), None) => {
                system.dial(HOST);
                // Long enough for the link to connect.
                self.due = now + millis(200);
            }
            _ => {
                system.dial(HOST);
            }
        }
    }

    fn deadline(&self) -> Option<Time> {
        Some(self.due)
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        None
    }

    fn interrupt(&mut self, _: Time, _: &mut dyn System) {}
}

impl Storm {
    /// Runs `play` while a pest is at work, and checks that the pest flooded nobody meanwhile.
    /// Gives all that the pest heard.
    pub(super) fn with_pest(&mut self, trick: Trick, play: impl FnOnce(&mut Self)) -> String {
        let start = self.world.now;
        let pest =
            Pest { trick, link: None, visits: 0, token: None, heard: String::new(), due: start };
        let mut pest = Running::spawn(&mut self.world, |_, _| Ok(pest)).unwrap();
        play(self);
        pest.kill(&mut self.world);
        let seconds = (self.world.now - start).as_secs() as usize;
        for player in &self.players {
            let bytes = self.world.processes[player.pid].heard.len();
            assert!(bytes < MOST_BYTES_A_SECOND * seconds, "{trick:?}: {bytes} B in {seconds} s");
        }
        self.world.heard(pest.pid)
    }

    pub(super) fn play_for(&mut self, time: Duration) {
        let until = self.world.now + time;
        while self.world.now < until {
            assert!(self.step(), "seed {}: the game has stuck", self.seed);
        }
    }
}
