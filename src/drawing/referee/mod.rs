//! A drawing round at the host.
//!
//! Its records are `by:NAME:REQUEST` for a `sketch` or a `done`, then `gallery`, and then `struck`
//! as on the wire. After a restart the clock begins again, and a quiz that was cut short is dropped.

mod gallery;
mod quiz;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use self::gallery::Gallery;
use self::quiz::Quiz;
use super::EACH;
use super::model::blank;
use super::protocol::{self, Event, Request};
use crate::base::{Fields, GameRng, Name, Time, TokenBucket, limits, seconds};
use crate::host::referee::{Direction, Referee};
use crate::host::room::{Role, Room, SeatId};
use crate::host::{Handled, Progress};
use crate::pictures::{Picture, PictureId, PictureSet};
use crate::wire::protocol::Event as Shared;
use crate::wire::{Code, RawRequest, Syntax, UserState, refuse};

const TIME_TO_DRAW: Duration = seconds(150);
/// People at one terminal take turns at the easel, so they get longer, up to this many times.
const MOST_TURNS: usize = 3;

/// One player's work. It is kept by name, so it stays in the gallery if they leave.
struct Easel {
    pictures: Vec<Picture>,
    is_done: bool,
    requests: TokenBucket,
}

pub struct DrawingReferee {
    easels: BTreeMap<Name, Easel>,
    /// Those who can draw and have a seat.
    artists: BTreeSet<SeatId>,
    /// None until someone has been welcomed, and again once the pens are down.
    pens_down_at: Option<Time>,
    gallery: Option<Gallery>,
    /// While there is one, nobody has been shown the gallery.
    quiz: Option<Quiz>,
    rng: GameRng,
}

fn user_event(seat: SeatId, room: &Room) -> Shared {
    let state = if room.seat(seat).is_away() { UserState::Away } else { UserState::Busy };
    Shared::User(room.name(seat), state)
}

impl DrawingReferee {
    pub fn new(seed: u64) -> Self {
        let (easels, artists, rng) = (BTreeMap::new(), BTreeSet::new(), GameRng::new(seed));
        Self { easels, artists, pens_down_at: None, gallery: None, quiz: None, rng }
    }

    /// None once there are as many as a set has room for.
    fn easel(&mut self, name: &Name) -> Option<&mut Easel> {
        if !self.easels.contains_key(name) && self.easels.len() >= limits::PICTURES / EACH {
            return None;
        }
        Some(self.easels.entry(name.clone()).or_insert_with(|| Easel {
            pictures: vec![blank(); EACH],
            is_done: false,
            requests: TokenBucket::default(),
        }))
    }

    fn artist_event(&self, seat: SeatId, room: &Room) -> Event {
        let name = room.name(seat);
        let is_done = self.easels[&name].is_done;
        Event::Artist(name, is_done)
    }

    fn work(&mut self, name: &Name, request: Request) -> Option<()> {
        let easel = self.easel(name)?;
        match request {
            Request::Sketch(place, picture) => easel.pictures[place.index()] = picture,
            Request::Done(is_done) => easel.is_done = is_done,
            _ => return None,
        }
        Some(())
    }

    fn take_work(&mut self, seat: SeatId, request: Request, room: &mut Room) -> Handled {
        if self.gallery.is_some() {
            return refuse(Code::State, "the pens are down");
        }
        let name = room.name(seat);
        let Some(easel) = self.easels.get_mut(&name).filter(|_| self.artists.contains(&seat))
        else {
            return refuse(Code::State, "you are not drawing in this round");
        };
        if let Err(then) = easel.requests.spend(limits::SKETCHES, room.now) {
            return Ok(Progress::Throttled(then));
        }
        room.record(|_| Some(format!("by:{name}:{request}")));
        let is_news = request == Request::Done(!easel.is_done);
        self.work(&name, request);
        if is_news {
            room.announce(self.artist_event(seat, room));
            self.end_if_all_are_done(room);
        }
        Ok(Progress::Done)
    }

    /// Someone who is away is waited for, since the clock bounds the wait.
    fn end_if_all_are_done(&mut self, room: &mut Room) {
        let is_done = |&seat: &SeatId| self.easels[&room.name(seat)].is_done;
        if self.pens_down_at.is_some() && self.artists.iter().all(is_done) {
            self.put_pens_down(room);
        }
    }

    fn hang_drawings(&mut self) -> &Gallery {
        let mut gallery = Gallery::default();
        for (artist, easel) in &self.easels {
            easel.pictures.iter().for_each(|picture| gallery.hang(artist, picture));
        }
        self.pens_down_at = None;
        self.gallery.insert(gallery)
    }

    fn put_pens_down(&mut self, room: &mut Room) {
        room.record(|_| Some(Event::Gallery.to_string()));
        let (artists, seed) = (self.artists.clone(), self.rng.seed());
        let gallery = self.hang_drawings();
        for note in gallery.notes() {
            room.announce(Shared::Wall(note));
        }
        self.quiz = Quiz::begin(gallery, &artists, seed, room);
        if self.quiz.is_none() {
            self.open_gallery(room);
        }
    }

    fn open_gallery(&mut self, room: &mut Room) {
        if let Some(result) = self.quiz.take().and_then(|quiz| quiz.result()) {
            room.report(0, result);
        }
        for event in self.gallery.iter().flat_map(Gallery::events) {
            room.announce(event);
        }
    }

    /// Ends the drawing, or else the quiz.
    fn move_on(&mut self, room: &mut Room) {
        if self.gallery.is_none() {
            self.put_pens_down(room);
        } else if self.quiz.is_some() {
            self.open_gallery(room);
        }
    }

    fn strike(&mut self, picture: PictureId, is_struck: bool, room: &mut Room) -> Handled {
        if self.gallery.as_mut().and_then(|it| it.strike(picture, is_struck)).is_none() {
            return refuse(Code::Arg, "the gallery has no such picture");
        }
        let event = Event::Struck(picture, is_struck);
        room.record(|_| Some(event.to_string()));
        if self.quiz.is_none() {
            room.announce(event);
        }
        Ok(Progress::Done)
    }

    fn start_clock(&mut self, room: &Room) -> Time {
        *self.pens_down_at.get_or_insert_with(|| {
            let parties = room.players().map(|(seat, _)| room.party_of(seat).len());
            room.now + TIME_TO_DRAW * parties.max().unwrap_or(1).min(MOST_TURNS) as u32
        })
    }
}

impl Referee for DrawingReferee {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn sit(&mut self, id: SeatId, room: &mut Room) -> String {
        let seat = room.seat(id);
        let can_draw = seat.role == Role::Player && !seat.name.is_bot() && seat.is_greeted();
        if can_draw && self.easel(&seat.name).is_some() {
            self.artists.insert(id);
        } else {
            self.artists.remove(&id);
        }
        String::new()
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        let others: Vec<_> = room.players().map(|(id, _)| id).filter(|&id| id != seat).collect();
        for other in others {
            room.tell(seat, user_event(other, room));
        }
        if room.seat(seat).role == Role::Player {
            room.announce(user_event(seat, room));
        }
        if !room.seat(seat).is_greeted() {
            let why = "The others are drawing the next game's pictures. Send hi:2 to draw too.";
            return room.tell(seat, Shared::Wall(why.into()));
        }
        for &artist in self.artists.iter().filter(|&&artist| artist != seat) {
            room.tell(seat, self.artist_event(artist, room));
        }
        if self.artists.contains(&seat) {
            room.announce(self.artist_event(seat, room));
            for picture in &self.easels[&room.name(seat)].pictures {
                room.tell(seat, Event::Drawn(room.name(seat), picture.clone()));
            }
        }
        match (&self.quiz, &self.gallery) {
            (Some(quiz), _) => quiz.welcome(seat, room),
            (None, Some(gallery)) => {
                for event in gallery.events() {
                    room.tell(seat, event);
                }
            }
            (None, None) => {
                let left = self.start_clock(room).seconds_from(room.now);
                room.tell(seat, Shared::Clock(left as u32));
            }
        }
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        if room.seat(seat).role == Role::Player {
            room.announce(user_event(seat, room));
        }
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        if room.seat(seat).role == Role::Player {
            room.announce(Shared::User(room.name(seat), UserState::Gone));
        }
        if self.artists.remove(&seat) {
            // An empty easel must not keep a latecomer from having one.
            let name = room.name(seat);
            if self.easels[&name].pictures.iter().all(Picture::is_blank) {
                self.easels.remove(&name);
            }
            self.end_if_all_are_done(room);
        }
    }

    fn request(&mut self, seat: SeatId, raw: &RawRequest, room: &mut Room) -> Handled {
        match (Request::of(raw)?, &mut self.quiz) {
            (request @ (Request::Sketch(..) | Request::Done(_)), _) => {
                return self.take_work(seat, request, room);
            }
            (Request::Guess(number, title), Some(quiz)) if self.artists.contains(&seat) => {
                quiz.guess(seat, number, title, &self.artists, room)?
            }
            (Request::Guess(..), _) => return refuse(Code::State, "you have no drawing to guess"),
            _ if !room.is_in_charge(seat) => {
                return refuse(Code::State, "only whoever hosts can do that");
            }
            (Request::PensDown, _) => self.move_on(room),
            (Request::Strike(picture, is_struck), _) => {
                return self.strike(picture, is_struck, room);
            }
            (Request::Drop, Some(quiz)) => {
                let picture = quiz.drop_drawing(room.now);
                return self.strike(picture, true, room);
            }
            (Request::Drop, None) => return refuse(Code::State, "no drawing is being guessed"),
        }
        Ok(Progress::Done)
    }

    fn advance(&mut self, room: &mut Room) {
        if self.pens_down_at.is_some_and(|due| due <= room.now) {
            self.put_pens_down(room);
        }
        if self.quiz.as_mut().is_some_and(|quiz| !quiz.advance(room)) {
            self.open_gallery(room);
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.pens_down_at.or(self.quiz.as_ref().map(Quiz::deadline))
    }

    fn direct(&mut self, direction: Direction, room: &mut Room) -> Result<(), &'static str> {
        if direction != Direction::Start {
            return Err("only StahrWars can be paused and resumed");
        }
        self.move_on(room);
        Ok(())
    }

    fn drawings(&self) -> Option<PictureSet> {
        self.gallery.as_ref().filter(|_| self.quiz.is_none()).map(Gallery::kept)
    }

    fn snapshot(&self, _: &Room) -> Vec<String> {
        let mut records = Vec::new();
        for (name, easel) in &self.easels {
            let pictures = easel.pictures.iter().cloned().enumerate();
            let sketches = pictures.map(|(at, it)| Request::Sketch(PictureId::at(at), it));
            let requests = sketches.chain([Request::Done(easel.is_done)]);
            records.extend(requests.map(|request| format!("by:{name}:{request}")));
        }
        let gallery = self.gallery.iter().flat_map(Gallery::events);
        let gallery = gallery.filter(|event| !matches!(event, Event::Drawn(..)));
        records.extend(gallery.map(|event| event.to_string()));
        records
    }

    fn restore(&mut self, record: &str, _: &mut Room) -> Option<()> {
        if let ("by", mut fields) = Fields::of(record) {
            let name = fields.parse()?;
            let raw = RawRequest::find(fields.text(), protocol::SYNTAX)?;
            return self.work(&name, Request::of(&raw).ok()?);
        }
        match Event::parse(record)? {
            Event::Gallery => _ = self.hang_drawings(),
            Event::Struck(picture, is_struck) => {
                self.gallery.as_mut()?.strike(picture, is_struck)?
            }
            _ => return None,
        }
        Some(())
    }

    fn resume(&mut self, room: &mut Room) -> Option<()> {
        for seat in room.players().map(|(seat, _)| seat).collect::<Vec<_>>() {
            self.sit(seat, room);
        }
        Some(())
    }

    fn is_under_way(&self) -> bool {
        true
    }
}
