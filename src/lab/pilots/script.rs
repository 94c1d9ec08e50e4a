//! A script as a student might write it for the classic protocol. It looks at the nine sectors round
//! it before each move.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use crate::base::{Name, Pace, Time, joined, millis};
use crate::lab::self_play::NoLinks;
use crate::server::table::Table;
use crate::system::{Dialler, LinkId, Links};
use crate::wars::protocol::{Event, Request, SectorView};
use crate::wars::{Heading, Model, Occupant, Order, Place, Sighting, Thing, navigation};
use crate::wire::{Events, RoomView};

const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// After a refusal it waits this long, or until an unasked `loc` says that its turn has come.
const PATIENCE: Duration = millis(500);

/// How a script sends its looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looks {
    /// It waits for each answer before it asks again.
    OneByOne,
    InOnePacket,
}

pub struct Script {
    looks: Looks,
    link: LinkId,
    /// What each request and its answer spend on the way, together.
    delay: Duration,
    events: Events,
    /// Only its chart, planets, treasures and vitals are filled in, for finding the way.
    known: Model,
    ship: Sighting,
    plan: VecDeque<String>,
    /// The request whose echo has yet to come.
    unanswered: Option<String>,
    was_refused: bool,
    due: Option<Time>,
}

impl Script {
    pub fn new(name: Name, looks: Looks, delay: Duration, table: &mut Table, now: Time) -> Self {
        let place = Place::default();
        let mut known = Model::new(RoomView::new(name.clone()));
        // At this pace the way is flown in moves of full length.
        known.pace = Pace::Free;
        Self {
            link: table.dialler_from(ADDRESS, now).dial("this process"),
            looks,
            delay,
            events: Events::default(),
            plan: VecDeque::from([format!("j:{name}"), Request::Location.to_string()]),
            known,
            ship: Sighting { place, heading: Heading::North, shields_up: false, charging: false },
            unanswered: None,
            was_refused: false,
            due: Some(now),
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.due
    }

    pub fn poll(&mut self, table: &mut Table, now: Time) {
        if self.due.take_if(|due| *due <= now).is_some() {
            let request = self.next_request();
            table.dialler_from(ADDRESS, now).send(self.link, format!("{request}\n").into_bytes());
            table.advance(now, &mut NoLinks);
            self.unanswered = request.lines().last().map(str::to_owned);
            self.was_refused = false;
        }
        self.events.push(&table.peers.take_answers(self.link));
        while let Some(event) = self.events.next().map(<[u8]>::to_vec) {
            self.apply(&event, now);
        }
    }

    fn apply(&mut self, event: &[u8], now: Time) {
        if let Some(view) = SectorView::decode(event) {
            return self.note(view);
        }
        let line = String::from_utf8_lossy(event);
        if self.unanswered.take_if(|request| *request == line).is_some() {
            self.due = Some(now + if self.was_refused { PATIENCE } else { self.delay });
        }
        self.was_refused |= line.starts_with("err:");
        match Event::parse(&line) {
            Some(Event::Location(place, heading)) => {
                self.ship = Sighting { place, heading, ..self.ship };
                self.due = self.due.map(|due| due.min(now + self.delay));
            }
            Some(Event::Vitals(vitals)) => self.known.vitals = vitals,
            _ => {}
        }
    }

    fn note(&mut self, view: SectorView) {
        self.known.treasures.retain(|place| place.sector() != view.sector);
        for (cell, occupant) in view.cells {
            let place = Place::new(view.sector, cell);
            match occupant {
                Occupant::Thing(Thing::Treasure) => {
                    self.known.treasures.insert(place);
                }
                Occupant::Thing(thing) if self.known.chart.at(place).is_none() => {
                    self.known.chart.set(place, Some(thing));
                    self.known.planets.extend((thing == Thing::Planet).then_some(place));
                }
                Occupant::Thing(_) | Occupant::Ship => {}
            }
        }
    }

    /// An order ends each plan, and is chosen only once the rest has been answered.
    fn next_request(&mut self) -> String {
        if let Some(request) = self.plan.pop_front() {
            return request;
        }
        let order = self.choose_order();
        if !matches!(order, Order::Turn(_)) && !self.was_refused {
            let here = self.ship.place.sector();
            let round_about = (0..9).map(|index| here.shifted(index % 3 - 1, index / 3 - 1));
            let looks = round_about.map(Request::ViewSector).chain([Request::Vitals]);
            match self.looks {
                Looks::OneByOne => self.plan.extend(looks.map(|request| request.to_string())),
                Looks::InOnePacket => self.plan.push_back(joined(looks, "\n")),
            }
        }
        order.to_string()
    }

    fn choose_order(&self) -> Order {
        let (known, ship) = (&self.known, self.ship);
        let nearest = known.treasures.iter().copied().min_by_key(|it| it.distance(ship.place));
        let goal = nearest.unwrap_or(ship.place.shifted(30, 10));
        match navigation::next_leg(known, ship, goal) {
            Some(route) => navigation::steer(known, ship, &route).unwrap_or(Order::Move(1)),
            None if known.vitals.fuel > 0 => Order::Move(1),
            None => Order::Scuttle,
        }
    }
}
