//! A recording in memory, which can be wound to any moment at about the same cost.
//!
//! The file stays as the text that it is. Copies of the client are kept at even distances along it,
//! so winding plays only from the nearest copy.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::{Fallible, Name, Records, Time, seconds};
use crate::client::recording::{self, Cue};
use crate::client::seat::Client;
use crate::games::Model;
use crate::host::room::Role;
use crate::wars::protocol::Event as WarsEvent;
use crate::wire::Activity;
use crate::wire::protocol::Event;

/// A longer wait, while a player thought, is cut to this.
const LONGEST_WAIT: Duration = seconds(2);
/// With more copies, those of a large game would take more memory than the file.
const MOST_COPIES: usize = 128;
const LEAST_BYTES_BETWEEN_COPIES: usize = 256 << 10;

/// A point between two moments. A moment is the events that arrived together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// How many moments come before it.
    pub played: usize,
    /// When the last of them arrived.
    pub time: Time,
}

/// A spectator's client that has heard everything up to a mark.
#[derive(Clone)]
pub struct Playhead {
    pub client: Client,
    pub mark: Mark,
    /// The place of the next moment in the text.
    place: usize,
}

/// What tells one round from another.
#[derive(Clone, Copy, PartialEq)]
struct Round {
    activity: Activity,
    /// The number of the game in its table.
    game: Option<u32>,
    number: Option<u32>,
}

impl Round {
    fn of(model: &Model) -> Self {
        Self {
            activity: model.activity(),
            game: model.room().series.current_game.as_ref().map(|it| it.number),
            number: model.round(),
        }
    }
}

pub struct Tape {
    text: String,
    /// In order. The first has heard nothing.
    copies: Vec<Playhead>,
    /// Where each game, and each round of StahrWars, is first seen. In order.
    pub rounds: Vec<Mark>,
    /// Each player's logged requests and wrecks, in order.
    pub requests: BTreeMap<Name, Vec<Mark>>,
    pub deaths: BTreeMap<Name, Vec<Mark>>,
    pub end: Mark,
}

impl Tape {
    /// Plays the file through once. An error completes the sentence "The file …".
    pub fn load(mut file: Vec<u8>) -> Fallible<Self> {
        file.truncate(recording::check(&file)?.len());
        let text = String::from_utf8(file).expect("it was checked as text");
        let spacing = LEAST_BYTES_BETWEEN_COPIES.max(text.len() / MOST_COPIES);
        let mut head = Playhead {
            client: Client::new(Name::default(), Role::Spectator),
            mark: Mark { played: 0, time: Time::START },
            place: Records::of(&text).place,
        };
        let mut tape = Self {
            text,
            copies: vec![head.clone()],
            rounds: Vec::new(),
            requests: BTreeMap::new(),
            deaths: BTreeMap::new(),
            end: head.mark,
        };
        let mut next_copy = spacing;
        let mut last_round = None;
        while let Some(mark) = tape.next_mark(&head) {
            tape.index(head.place, mark);
            tape.play_to(mark, &mut head);
            if let Some(round) = head.client.seated_model().map(Round::of)
                && last_round.replace(round) != Some(round)
            {
                tape.rounds.push(mark);
            }
            if head.place >= next_copy {
                next_copy = head.place + spacing;
                tape.copies.push(head.clone());
            }
        }
        tape.end = head.mark;
        Ok(tape)
    }

    /// Notes the requests and wrecks of the moment at `place`.
    fn index(&mut self, place: usize, mark: Mark) {
        let cues = Records::from_place(&self.text, place).skip(1).map_while(Cue::parse);
        for cue in cues.take_while(|cue| !matches!(cue, Cue::After(_))) {
            let Cue::Event(line) = cue else { continue };
            if let Some(Event::Log(name, _)) = Event::parse(line) {
                self.requests.entry(name).or_default().push(mark);
            } else if let Some(WarsEvent::Wreck { name, .. }) =
                line.starts_with("wreck:").then(|| WarsEvent::parse(line)).flatten()
            {
                self.deaths.entry(name).or_default().push(mark);
            }
        }
    }

    pub fn start(&self) -> Playhead {
        self.copies[0].clone()
    }

    /// The mark after the next moment, if there is one.
    pub fn next_mark(&self, head: &Playhead) -> Option<Mark> {
        let record = Records::from_place(&self.text, head.place).next()?;
        let Cue::After(wait) = Cue::parse(record)? else { return None };
        Some(Mark { played: head.mark.played + 1, time: head.mark.time + wait.min(LONGEST_WAIT) })
    }

    /// Winds to the last mark that `is_reached` accepts, which has to accept all earlier ones too.
    /// It goes on from there until there is something to show. Gives how many moments it played.
    pub fn wind(&self, head: &mut Playhead, is_reached: impl Fn(Mark) -> bool) -> usize {
        let usable = self.copies.partition_point(|copy| is_reached(copy.mark));
        let nearest = &self.copies[usable.saturating_sub(1)];
        if !is_reached(head.mark) || nearest.mark.played > head.mark.played {
            *head = nearest.clone();
        }
        let from = head.mark.played;
        while let Some(mark) = self.next_mark(head)
            && (is_reached(mark) || !head.client.is_seated())
        {
            self.play_to(mark, head);
        }
        head.mark.played - from
    }

    /// Plays one moment. `mark` is the one that follows it.
    fn play_to(&self, mark: Mark, head: &mut Playhead) {
        let mut records = Records::from_place(&self.text, head.place);
        let _its_own_wait = records.next();
        loop {
            head.place = records.place;
            match records.next().and_then(Cue::parse) {
                Some(Cue::Event(line)) => head.client.play_back(line, mark.time),
                Some(Cue::Part(name)) => {
                    head.client.name = name;
                    head.client.greet();
                }
                Some(Cue::After(_)) | None => break,
            }
        }
        head.mark = mark;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::journal::{self, Kind};

    const MOMENTS: usize = 20_000;

    /// After the spectator has joined, each moment is a line of chat that gives its number.
    fn long_tape() -> Tape {
        let joining =
            ["after:0", "part:w", "event:host:1:sense", "event:connected:true", "event:watch:w"];
        let mut file = journal::header(Kind::Recording) + &journal::entry(&joining.map(Into::into));
        for number in 2..=MOMENTS {
            file += &journal::entry(&["after:10".into(), format!("event:chat:Ann:{number:0100}")]);
        }
        Tape::load(file.into()).unwrap()
    }

    #[test]
    fn winding_plays_no_more_near_the_end_than_near_the_start_and_arrives_at_the_same() {
        let tape = long_tape();
        let mut head = tape.start();
        for target in [MOMENTS, MOMENTS - 1, 1500, 10_001, 10_000, 2] {
            let played = tape.wind(&mut head, |mark| mark.played <= target);
            assert!(played < MOMENTS / 9, "{played} moments to reach {target}");
            let messages = &head.client.model.as_ref().unwrap().room().messages;
            let heard: Vec<usize> = messages.iter().map(|it| it.text.parse().unwrap()).collect();
            assert_eq!(heard, Vec::from_iter(target + 1 - heard.len()..=target));
            assert_eq!(heard.len(), (target - 1).min(200));
        }
    }
}
