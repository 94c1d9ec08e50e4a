//! Playing a recording back to a spectator's client, on a clock of its own.

mod tape;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use tape::{Mark, Playhead, Tape};

use crate::base::{Fallible, Name, Time, earliest, millis, seconds};
use crate::games::Model;
use crate::system::Files;
use crate::ui::playback::{Control, Playback};
use crate::wars::protocol::{Request, SYNTAX};
use crate::wire::RawRequest;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
const SEEK: Duration = seconds(10);
/// This far into a round, going back a round leads to the one before, and not to its own start.
const JUST_BEGUN: Duration = seconds(2);
/// While playing, the clock in the bottom row is redrawn this often.
const TICK: Duration = millis(250);

pub struct Replay {
    tape: Tape,
    head: Playhead,
    /// The time in the recording, which runs on between one moment and the next.
    position: Time,
    /// When `position` was last brought up to date. None while paused.
    running_since: Option<Time>,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// The ship that the viewer has chosen, in place of the one that was recorded.
    followed: Option<Name>,
}

impl Replay {
    pub fn open(path: &Path, now: Time, files: &mut dyn Files) -> Fallible<Self> {
        let file =
            files.read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
        Self::of(file, now).map_err(|fault| format!("{} {fault}", path.display()))
    }

    /// An error completes the sentence "The file …".
    pub fn of(file: Vec<u8>, now: Time) -> Fallible<Self> {
        let tape = Tape::load(file)?;
        let head = tape.start();
        let mut replay = Self {
            tape,
            head,
            position: Time::START,
            running_since: Some(now),
            speed: NORMAL_SPEED,
            followed: None,
        };
        replay.go_to(0);
        if replay.model().is_none() { Err("holds no game".into()) } else { Ok(replay) }
    }

    /// For one that was loaded on another thread.
    pub fn starting_at(self, now: Time) -> Self {
        Self { running_since: Some(now), ..self }
    }

    /// Goes to just after this many moments, or as soon after as there is something to show.
    fn go_to(&mut self, played: usize) {
        self.tape.wind(&mut self.head, |mark| mark.played <= played);
        self.position = self.head.mark.time;
        self.turn_to_followed();
    }

    /// Of all that a screen may request, a replay can only follow another ship.
    pub fn take_request(&mut self, line: &str) {
        if let Some(Ok(Request::Look(name))) =
            RawRequest::find(line, SYNTAX).map(|raw| Request::parse(&raw))
        {
            self.followed = Some(name);
            self.turn_to_followed();
        }
    }

    fn turn_to_followed(&mut self) {
        if let (Some(model), Some(name)) = (&mut self.head.client.model, &self.followed) {
            model.follow(name);
        }
    }

    /// Where the spectator was still joining there is nothing to show, so the step goes further.
    fn step_back(&mut self) {
        let from = self.head.mark.played;
        let mut steps = 1;
        while self.head.mark.played >= from && steps < 2 * from {
            self.go_to(from.saturating_sub(steps));
            steps *= 2;
        }
    }

    fn seek(&mut self, position: Time) {
        self.tape.wind(&mut self.head, |mark| mark.time <= position);
        self.position = position.clamp(self.head.mark.time, self.tape.end.time);
        self.turn_to_followed();
    }

    /// The marks of the ship that is followed, or of everyone in a game without ships.
    fn marks_in<'a>(
        &self,
        marks: &'a BTreeMap<Name, Vec<Mark>>,
    ) -> impl Iterator<Item = &'a Vec<Mark>> {
        let subject = self.model().and_then(Model::wars).map(|model| &model.subject);
        let marks = marks.iter().filter(move |(name, _)| subject.is_none_or(|it| it == *name));
        marks.map(|(_, marks)| marks)
    }

    /// The moments of the last such mark before this one, and of the next.
    fn nearest(&self, marks: &BTreeMap<Name, Vec<Mark>>) -> (Option<usize>, Option<usize>) {
        let here = self.head.mark.played;
        let moments = || self.marks_in(marks).flatten().map(|mark| mark.played);
        (moments().filter(|&it| it < here).max(), moments().filter(|&it| it > here).min())
    }

    fn is_at_end(&self) -> bool {
        self.head.mark.played == self.tape.end.played
    }

    /// Says whether the replay has gone backwards.
    pub fn control(&mut self, control: Control, now: Time) -> bool {
        let played_before = self.head.mark.played;
        match control {
            Control::Pause if self.running_since.is_some() => self.running_since = None,
            Control::Pause => {
                if self.is_at_end() {
                    self.go_to(0);
                }
                self.running_since = Some(now);
            }
            Control::StepBack => {
                self.running_since = None;
                match self.nearest(&self.tape.requests).0 {
                    Some(request) => self.go_to(request),
                    None => self.step_back(),
                }
            }
            Control::Step => {
                self.running_since = None;
                self.go_to(self.nearest(&self.tape.requests).1.unwrap_or(played_before + 1));
            }
            Control::LastDeath | Control::NextDeath => {
                let (last, next) = self.nearest(&self.tape.deaths);
                if let Some(death) = if control == Control::NextDeath { next } else { last } {
                    self.running_since = None;
                    self.go_to(death);
                }
            }
            Control::SeekBack => {
                self.seek(Time::START + (self.position - Time::START).saturating_sub(SEEK));
            }
            Control::Seek => self.seek(self.position + SEEK),
            Control::RoundBack => {
                let is_well_begun = |start: &&Mark| start.time + JUST_BEGUN <= self.position;
                let start = self.tape.rounds.iter().rfind(is_well_begun);
                self.go_to(start.map_or(0, |start| start.played));
            }
            Control::NextRound => {
                let start = self.tape.rounds.iter().find(|start| start.played > played_before);
                self.go_to(start.unwrap_or(&self.tape.end).played);
            }
            Control::Slower => self.speed = self.speed.saturating_sub(1),
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Start => self.go_to(0),
            Control::End => self.seek(self.tape.end.time),
        }
        self.head.mark.played < played_before
    }

    pub fn playback(&self) -> Playback {
        Playback {
            position: self.position - Time::START,
            length: self.tape.end.time - Time::START,
            speed: self.running_since.map(|_| SPEEDS[self.speed]),
            has_deaths: self.marks_in(&self.tape.deaths).next().is_some(),
        }
    }

    pub fn model(&self) -> Option<&Model> {
        self.head.client.settled_model()
    }

    pub fn position(&self) -> Time {
        self.position
    }

    /// Plays on, and says whether it has.
    pub fn advance(&mut self, now: Time) -> bool {
        let Some(since) = self.running_since.filter(|&since| since < now) else { return false };
        self.seek(self.position + (now - since).mul_f64(SPEEDS[self.speed]));
        self.running_since = if self.is_at_end() { None } else { Some(now) };
        true
    }

    pub fn deadline(&self) -> Option<Time> {
        let since = self.running_since?;
        let next = self.tape.next_mark(&self.head).and_then(|mark| self.when(mark.time));
        earliest([next, Some(since + TICK)])
    }

    /// When the replay will reach `position`, unless it is paused.
    pub fn when(&self, position: Time) -> Option<Time> {
        let wait = (position - self.position).div_f64(SPEEDS[self.speed]);
        // A little late, so that rounding cannot leave the replay just short of it.
        Some(self.running_since? + wait + millis(1))
    }
}
