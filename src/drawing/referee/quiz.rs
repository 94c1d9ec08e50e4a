//! Guessing the drawings, at the host. Each is uncovered a few squares at a time, and the others
//! choose its title.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::gallery::Gallery;
use crate::base::{GameRng, Mode, Name, Square, Time, limits, seconds};
use crate::drawing::IDEAS;
use crate::drawing::protocol::{Event, Guess, Score};
use crate::host::room::{Room, SeatId};
use crate::pictures::{PictureId, Squares};
use crate::wire::result::ranked;
use crate::wire::{Code, GameResult, Refusal, Standing, refuse};

const TITLES: usize = 6;
/// At most so many of the wrong titles are those of other drawings.
const BORROWED_TITLES: usize = 2;
const SQUARES_A_STEP: usize = 5;
const STEPS: usize = 20;
const STEPS_FOR_THE_ANSWER: u32 = 5;
const LONGEST_STEP: Duration = seconds(1);
/// With more drawings than fit in this, each artist has one shown, and then the steps get shorter.
const LONGEST_QUIZ: Duration = seconds(300);
const MOST_DRAWINGS: usize = 50;
/// For each right guess.
const ARTISTS_POINTS: u32 = 3;

struct Question {
    picture: PictureId,
    black: Squares,
    artist: Name,
    titles: Vec<String>,
    /// The number of the right title, from 1.
    right: u32,
    /// The order in which the squares are uncovered.
    squares: Vec<Square>,
}

pub struct Quiz {
    questions: Vec<Question>,
    current: usize,
    steps_taken: usize,
    guesses: Vec<Guess>,
    is_answered: bool,
    points: BTreeMap<Name, u32>,
    step_time: Duration,
    due: Time,
}

/// A title with nothing to tell a player's from an idea: no capitals, article or number.
fn plain(title: &str) -> String {
    let title = title.to_lowercase();
    let bare = ["a ", "an ", "the "].iter().find_map(|it| title.strip_prefix(it)).unwrap_or(&title);
    let numbered = bare.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
    numbered.map_or(bare, |(stem, _)| stem).into()
}

/// People who share a terminal have seen each other's drawings.
fn has_seen(seat: SeatId, artist: &Name, room: &Room) -> bool {
    room.party_of(seat).into_iter().any(|it| room.seat(it).name == *artist)
}

impl Question {
    /// `later` are the drawings whose titles will not have been told.
    fn new(picture: PictureId, later: &[PictureId], gallery: &Gallery, rng: &mut GameRng) -> Self {
        let title_of = |&id: &PictureId| plain(&gallery.pictures[id].name);
        let used: BTreeSet<_> = gallery.named.iter().map(title_of).collect();
        let mut borrowed: Vec<_> = later.iter().map(title_of).collect();
        let mut ideas: Vec<_> = IDEAS.into_iter().map(plain).collect();
        rng.shuffle(&mut borrowed);
        rng.shuffle(&mut ideas);
        ideas.sort_by_key(|idea| used.contains(idea));
        let right = title_of(&picture);
        let mut titles = vec![right.clone()];
        for title in borrowed.into_iter().take(BORROWED_TITLES).chain(ideas) {
            if titles.len() < TITLES && !titles.contains(&title) {
                titles.push(title);
            }
        }
        titles.sort();
        let mut squares: Vec<_> = Square::all().collect();
        rng.shuffle(&mut squares);
        Self {
            picture,
            black: gallery.pictures[picture].black,
            artist: gallery.artists[picture.index()].clone(),
            right: 1 + titles.partition_point(|title| *title < right) as u32,
            titles,
            squares,
        }
    }
}

impl Quiz {
    /// None if there is no drawing that any of the `players` could guess.
    pub fn begin(
        gallery: &Gallery,
        players: &BTreeSet<SeatId>,
        seed: u64,
        room: &mut Room,
    ) -> Option<Self> {
        let mut rng = GameRng::new(seed);
        let artist = |id: &PictureId| &gallery.artists[id.index()];
        let mut drawings = gallery.named.clone();
        drawings.retain(|id| players.iter().any(|&seat| !has_seen(seat, artist(id), room)));
        rng.shuffle(&mut drawings);
        let steps = |drawings: usize| drawings as u32 * (STEPS as u32 + STEPS_FOR_THE_ANSWER);
        if LONGEST_STEP * steps(drawings.len()) > LONGEST_QUIZ {
            let mut shown = BTreeSet::new();
            drawings.retain(|id| shown.len() < MOST_DRAWINGS && shown.insert(artist(id)));
        }
        let question = |(index, &id): (usize, &PictureId)| {
            Question::new(id, &drawings[index + 1..], gallery, &mut rng)
        };
        let mut quiz = Self {
            questions: drawings.iter().enumerate().map(question).collect(),
            current: 0,
            steps_taken: 0,
            guesses: Vec::new(),
            is_answered: false,
            points: players.iter().map(|&seat| (room.name(seat), 0)).collect(),
            step_time: LONGEST_QUIZ.checked_div(steps(drawings.len()))?.min(LONGEST_STEP),
            due: room.now,
        };
        quiz.ask(0, room);
        Some(quiz)
    }

    fn ask(&mut self, index: usize, room: &mut Room) {
        (self.current, self.steps_taken, self.is_answered) = (index, 1, false);
        self.guesses.clear();
        self.due = room.now + self.step_time;
        self.question_events().into_iter().for_each(|event| room.announce(event));
        let artist = room.find(self.questions[index].artist.as_str());
        for seat in artist.map(|seat| room.party_of(seat)).unwrap_or_default() {
            room.tell(seat, Event::Yours);
        }
    }

    /// From 10 at the first step to 1 at the last.
    fn worth(&self) -> u32 {
        1 + (STEPS - self.steps_taken) as u32 / 2
    }

    fn question_events(&self) -> Vec<Event> {
        let titles = self.questions[self.current].titles.iter().cloned().map(Event::Title);
        let opening = Event::Quiz(self.current as u32 + 1, self.questions.len() as u32);
        [opening]
            .into_iter()
            .chain(titles)
            .chain([self.uncover_event(), self.points_event()])
            .collect()
    }

    fn uncover_event(&self) -> Event {
        let Question { squares, black, .. } = &self.questions[self.current];
        let shown: Squares =
            squares.iter().copied().take(self.steps_taken * SQUARES_A_STEP).collect();
        Event::Uncover(self.worth(), shown, shown.common(*black))
    }

    fn artists_gain(&self) -> u32 {
        ARTISTS_POINTS * self.guesses.iter().filter(|guess| guess.gain > 0).count() as u32
    }

    fn answer_events(&self) -> Vec<Event> {
        let Question { right, artist, black, .. } = &self.questions[self.current];
        let answer = Event::Answer(*right, artist.clone(), self.artists_gain(), *black);
        let guesses = self.guesses.iter().cloned().map(Event::Guessed);
        [answer].into_iter().chain(guesses).chain([self.points_event()]).collect()
    }

    fn points_event(&self) -> Event {
        let score = |(player, &points): (&Name, &u32)| Score { player: player.clone(), points };
        let mut scores: Vec<_> = self.points.iter().map(score).collect();
        scores.sort_by_key(|score| Reverse(score.points));
        scores.truncate(limits::STANDINGS_TOLD);
        Event::Points(scores)
    }

    pub fn welcome(&self, seat: SeatId, room: &mut Room) {
        let mut events = self.question_events();
        events.extend(
            has_seen(seat, &self.questions[self.current].artist, room).then_some(Event::Yours),
        );
        events.extend(self.guesses.iter().map(|guess| Event::Ventured(guess.player.clone())));
        if self.is_answered {
            events.extend(self.answer_events());
        }
        events.into_iter().for_each(|event| room.tell(seat, event));
    }

    /// The answer comes at once if this is the last of the `players` to guess.
    pub fn guess(
        &mut self,
        seat: SeatId,
        drawing: u32,
        title: u32,
        players: &BTreeSet<SeatId>,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let Question { artist, titles, right, .. } = &self.questions[self.current];
        let may_guess = |seat, guesses: &[Guess], room: &Room| {
            !has_seen(seat, artist, room)
                && guesses.iter().all(|it| it.player != room.seat(seat).name)
        };
        if drawing as usize != self.current + 1 || self.is_answered {
            return refuse(Code::State, "that guess came too late");
        }
        if !may_guess(seat, &self.guesses, room) {
            return refuse(Code::Rule, "each guesses once, and not their own drawing");
        }
        if !(1..=titles.len()).contains(&(title as usize)) {
            return refuse(Code::Arg, format!("the titles are 1 to {}", titles.len()));
        }
        let gain = if title == *right { self.worth() } else { 0 };
        self.guesses.push(Guess { player: room.name(seat), title, gain });
        room.announce(Event::Ventured(room.name(seat)));
        if !players.iter().any(|&seat| may_guess(seat, &self.guesses, room)) {
            self.answer(room);
        }
        Ok(())
    }

    fn answer(&mut self, room: &mut Room) {
        let artist = (&self.questions[self.current].artist, self.artists_gain());
        for (name, gain) in self.guesses.iter().map(|it| (&it.player, it.gain)).chain([artist]) {
            *self.points.entry(name.clone()).or_default() += gain;
        }
        self.is_answered = true;
        self.due = room.now + self.step_time * STEPS_FOR_THE_ANSWER;
        self.answer_events().into_iter().for_each(|event| room.announce(event));
    }

    /// Has the next drawing follow at once, with no answer to this one. Gives this one.
    pub fn drop_drawing(&mut self, now: Time) -> PictureId {
        (self.is_answered, self.due) = (true, now);
        self.questions[self.current].picture
    }

    pub const fn deadline(&self) -> Time {
        self.due
    }

    /// Says whether the quiz goes on.
    pub fn advance(&mut self, room: &mut Room) -> bool {
        if room.now < self.due {
            return true;
        }
        if self.is_answered && self.current + 1 == self.questions.len() {
            return false;
        }
        if self.is_answered {
            self.ask(self.current + 1, room);
        } else if self.steps_taken == STEPS {
            self.answer(room);
        } else {
            self.steps_taken += 1;
            self.due = room.now + self.step_time;
            room.announce(self.uncover_event());
        }
        true
    }

    /// None if nobody has scored.
    pub fn result(self) -> Option<GameResult> {
        self.points.values().find(|&&points| points > 0)?;
        let players =
            self.points.into_iter().map(|(name, points)| (points, Standing::new(name, points)));
        Some(GameResult::new(Mode::Drawing, ranked(players.collect())))
    }
}
