//! A drawing round at the host.
//!
//! Its records are `by:NAME:REQUEST` for a `sketch` or a `done`, then `gallery`, and then `struck`
//! as on the wire. After a restart the clock begins again.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::EACH;
use super::model::blank;
use super::protocol::{self, Event, Request};
use crate::base::{Fields, Name, Time, TokenBucket, limits, seconds, text};
use crate::host::referee::Referee;
use crate::host::room::{Origin, Role, Room, SeatId};
use crate::host::{Handled, Progress};
use crate::pictures::draft::is_unnamed;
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

#[derive(Default)]
pub struct DrawingReferee {
    easels: BTreeMap<Name, Easel>,
    /// Those who can draw and have a seat.
    artists: BTreeSet<SeatId>,
    /// None until someone has been welcomed, and again once the pens are down.
    pens_down_at: Option<Time>,
    gallery: Option<Gallery>,
}

#[derive(Default)]
struct Gallery {
    pictures: PictureSet,
    artists: Vec<Name>,
    struck: BTreeSet<PictureId>,
}

impl Gallery {
    fn events(&self) -> Vec<Event> {
        let drawings = self.artists.iter().cloned().zip(self.pictures.clone());
        let mut events = vec![Event::Gallery];
        events.extend(drawings.map(|(artist, picture)| Event::Drawn(artist, picture)));
        events.extend(self.struck.iter().map(|&picture| Event::Struck(picture, true)));
        events
    }

    /// `wanted`, with a number after it if a picture is called that already.
    fn free_name(&self, wanted: &str) -> String {
        const ROOM_FOR_NUMBER: usize = 5;
        let stem = text::clean_to(wanted, limits::PICTURE_NAME_CHARS - ROOM_FOR_NUMBER);
        let mut name = text::clean_to(wanted, limits::PICTURE_NAME_CHARS);
        let mut number = 1;
        while self.pictures.as_slice().iter().any(|picture| picture.is_called(&name)) {
            number += 1;
            name = format!("{stem} {number}");
        }
        name
    }

    fn strike(&mut self, picture: PictureId, is_struck: bool) -> Option<()> {
        self.pictures.get(picture)?;
        if is_struck {
            self.struck.insert(picture);
        } else {
            self.struck.remove(&picture);
        }
        Some(())
    }
}

fn user_event(seat: SeatId, room: &Room) -> Shared {
    let state = if room.seat(seat).is_away() { UserState::Away } else { UserState::Busy };
    Shared::User(room.name(seat), state)
}

impl DrawingReferee {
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
            Request::PensDown | Request::Strike(..) => return None,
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

    /// A blank picture is left out, and so is the second of two that are the same.
    fn put_pens_down(&mut self, room: &mut Room) {
        let mut gallery = Gallery::default();
        for (artist, easel) in &self.easels {
            for picture in easel.pictures.iter().filter(|picture| !picture.is_blank()) {
                if gallery.pictures.as_slice().iter().any(|other| other.black == picture.black) {
                    continue;
                }
                let is_nameless = picture.name.is_empty() || is_unnamed(picture);
                let name = if is_nameless { &format!("by {artist}") } else { &picture.name };
                gallery.pictures.push(Picture::new(&gallery.free_name(name), picture.black));
                gallery.artists.push(artist.clone());
            }
        }
        room.record(|_| Some(Event::Gallery.to_string()));
        for event in gallery.events() {
            room.announce(event);
        }
        self.pens_down_at = None;
        self.gallery = Some(gallery);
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
        match &self.gallery {
            Some(gallery) => {
                for event in gallery.events() {
                    room.tell(seat, event);
                }
            }
            None => {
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
        match (Request::of(raw)?, &mut self.gallery) {
            (request @ (Request::Sketch(..) | Request::Done(_)), _) => {
                return self.take_work(seat, request, room);
            }
            _ if room.seat(seat).origin != Origin::Terminal => {
                return refuse(Code::State, "only whoever hosts can do that");
            }
            (Request::PensDown, None) => self.put_pens_down(room),
            (Request::PensDown, Some(_)) => {}
            (Request::Strike(picture, is_struck), gallery) => {
                if gallery.as_mut().and_then(|it| it.strike(picture, is_struck)).is_none() {
                    return refuse(Code::Arg, "the gallery has no such picture");
                }
                let event = Event::Struck(picture, is_struck);
                room.record(|_| Some(event.to_string()));
                room.announce(event);
            }
        }
        Ok(Progress::Done)
    }

    fn advance(&mut self, room: &mut Room) {
        if self.pens_down_at.is_some_and(|due| due <= room.now) {
            self.put_pens_down(room);
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.pens_down_at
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

    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()> {
        if let ("by", mut fields) = Fields::of(record) {
            let name = fields.parse()?;
            let raw = RawRequest::find(fields.text(), protocol::SYNTAX)?;
            return self.work(&name, Request::of(&raw).ok()?);
        }
        match Event::parse(record)? {
            Event::Gallery => self.put_pens_down(room),
            Event::Struck(picture, is_struck) => {
                self.gallery.as_mut()?.strike(picture, is_struck)?
            }
            Event::Artist(..) | Event::Drawn(..) => return None,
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
