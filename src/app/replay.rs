//! Playing a recording back to a spectator's client, on a clock of its own.

use std::path::Path;
use std::time::Duration;

use super::client::Client;
use super::recording::{self, Cue, Moment};
use super::system::Files;
use crate::base::name::Name;
use crate::base::time::{Time, earliest, millis, seconds};
use crate::games::model::Model;
use crate::host::room::Role;
use crate::ui::playback::{Control, Playback};

/// Nobody wants to sit through the thinking again.
const LONGEST_WAIT: Duration = seconds(2);
const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const SEEK: Duration = seconds(10);
/// While playing, the clock in the title is redrawn this often.
const TICK: Duration = millis(250);

/// Which way a control has moved the replay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// Or not at all.
    Forwards,
    Backwards,
}

pub struct Replay {
    moments: Vec<(Time, Moment)>,
    /// How many have been played.
    played: usize,
    client: Client,
    /// In the recording.
    position: Time,
    /// When `position` was last brought up to date. None while paused.
    running_since: Option<Time>,
    speed: usize,
}

impl Replay {
    pub fn open(path: &Path, now: Time, files: &mut dyn Files) -> Result<Self, String> {
        let file =
            files.read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
        Self::of(&file, now).map_err(|fault| format!("{} {fault}", path.display()))
    }

    /// An error completes the sentence "The file …".
    pub fn of(file: &[u8], now: Time) -> Result<Self, String> {
        let mut time = Time::START;
        let timed = recording::read(file)?.into_iter().map(|moment| {
            time = time + moment.after.min(LONGEST_WAIT);
            (time, moment)
        });
        let (moments, client) = (timed.collect(), Client::new(Name::lenient(""), Role::Spectator));
        let mut replay = Self {
            moments,
            played: 0,
            client,
            position: Time::START,
            running_since: Some(now),
            speed: 2,
        };
        replay.go_to(0);
        if replay.model().is_none() { Err("holds no game".into()) } else { Ok(replay) }
    }

    fn length(&self) -> Time {
        self.moments.last().map_or(Time::START, |&(time, _)| time)
    }

    /// To just after this many moments, or as soon after as there is something to show.
    fn go_to(&mut self, played: usize) {
        if played < self.played {
            self.played = 0;
            self.client = Client::new(self.client.name.clone(), Role::Spectator);
        }
        while let Some((time, moment)) = self
            .moments
            .get(self.played)
            .filter(|_| self.played < played || !self.client.is_seated())
        {
            for cue in &moment.cues {
                match cue {
                    Cue::Event(line) => self.client.play_back(line, *time),
                    Cue::Part(name) => {
                        self.client.name = name.clone();
                        self.client.greet();
                    }
                }
            }
            (self.played, self.position) = (self.played + 1, *time);
        }
        self.client.take_outgoing();
    }

    /// Where the spectator was still joining there is nothing to show, so the step goes further.
    fn step_back(&mut self) {
        let (from, mut steps) = (self.played, 1);
        while self.played >= from && steps < 2 * from {
            self.go_to(from.saturating_sub(steps));
            steps *= 2;
        }
    }

    fn seek(&mut self, position: Time) {
        let position = position.min(self.length());
        self.go_to(self.moments.partition_point(|&(time, _)| time <= position));
        self.position = self.position.max(position);
    }

    pub fn control(&mut self, control: Control, now: Time) -> Direction {
        let played_before = self.played;
        match control {
            Control::Pause if self.running_since.take().is_some() => {}
            Control::Pause => {
                if self.played == self.moments.len() {
                    self.go_to(0);
                }
                self.running_since = Some(now);
            }
            Control::StepBack => {
                self.running_since = None;
                self.step_back();
            }
            Control::Step => {
                self.running_since = None;
                self.go_to(self.played + 1);
            }
            Control::SeekBack => {
                let earlier = Time::START + (self.position - Time::START).saturating_sub(SEEK);
                self.position = earlier;
                self.seek(earlier);
            }
            Control::Seek => self.seek(self.position + SEEK),
            Control::Slower => self.speed = self.speed.saturating_sub(1),
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Start => self.go_to(0),
            Control::End => self.seek(self.length()),
        }
        if self.played < played_before { Direction::Backwards } else { Direction::Forwards }
    }

    pub fn playback(&self) -> Playback {
        Playback {
            position: self.position - Time::START,
            length: self.length() - Time::START,
            speed: self.running_since.map(|_| SPEEDS[self.speed]),
        }
    }

    pub fn model(&self) -> Option<&Model> {
        self.client.settled_model()
    }

    pub fn position(&self) -> Time {
        self.position
    }

    /// Plays on, and says whether it has.
    pub fn advance(&mut self, now: Time) -> bool {
        let Some(since) = self.running_since.filter(|&since| since < now) else { return false };
        self.seek(self.position + (now - since).mul_f64(SPEEDS[self.speed]));
        self.running_since = Some(now).filter(|_| self.played < self.moments.len());
        true
    }

    pub fn deadline(&self) -> Option<Time> {
        let since = self.running_since?;
        let next = self.moments.get(self.played).and_then(|&(time, _)| self.when(time));
        earliest([next, Some(since + TICK)])
    }

    /// When the replay will reach `position`, unless it is paused.
    pub fn when(&self, position: Time) -> Option<Time> {
        let wait = (position - self.position).div_f64(SPEEDS[self.speed]);
        // A little late, so that rounding cannot leave the replay just short of it.
        Some(self.running_since? + wait + millis(1))
    }
}
