//! StahrWars as one seat knows it, from that seat's events and nothing else.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::chart::{Chart, Thing};
use super::protocol::{Cause, Event, Request, SectorView, Shot, Sighting, Standing};
use super::ship::{Vitals, Weapon};
use super::space::{Place, Sector, is_sensed};
use super::tuning;
use crate::base::choices::Pace;
use crate::base::limits;
use crate::base::name::Name;
use crate::base::text::sentence;
use crate::base::time::{Time, millis};
use crate::host::view::{Heard, RoomView, Voice};

const FLASHES_KEPT: usize = 256;

/// Something that is seen only briefly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flash {
    Shot(Shot),
    Hit { place: Place, damage: u32 },
    Warp(Place),
    Explosion(Place),
}

#[derive(Clone, Debug)]
pub struct Model {
    pub room: RoomView,
    pub pace: Pace,
    pub goal: u32,
    pub round: u32,
    /// Every solid thing in the universe.
    pub chart: Chart,
    pub planets: Vec<Place>,
    /// Whose ship the view follows: one's own, unless spectating.
    pub subject: Name,
    /// Where that ship is, or last was.
    pub eye: Place,
    pub vitals: Vitals,
    /// The middle of the sectors in which `ships` and `treasures` are known.
    pub centre: Sector,
    pub ships: BTreeMap<Name, Sighting>,
    pub treasures: BTreeSet<Place>,
    /// Ships in each sector, a moment ago.
    pub census: [u8; Sector::COUNT],
    pub board: Vec<Standing>,
    /// Whose turn it is, with the actions left.
    pub turn: Option<(Name, u8)>,
    pub winner: Option<Name>,
    /// The answer to the last `v:SECTOR`.
    pub inspected: Option<SectorView>,
    /// Oldest first, each with when it began.
    pub flashes: VecDeque<(Time, Flash)>,
}

impl Model {
    pub fn new(room: RoomView) -> Self {
        let (chart, planets, eye, centre, ships, treasures, board, flashes) = Default::default();
        Self {
            subject: room.me.clone(),
            room,
            pace: Pace::Live,
            goal: 0,
            round: 0,
            chart,
            planets,
            eye,
            vitals: Vitals::FULL,
            centre,
            ships,
            treasures,
            census: [0; Sector::COUNT],
            board,
            turn: None,
            winner: None,
            inspected: None,
            flashes,
        }
    }

    /// The followed ship, unless it is destroyed or away.
    pub fn ship(&self) -> Option<Sighting> {
        self.ships.get(&self.subject).copied()
    }

    /// My own ship, if it could take an order now.
    pub fn ship_to_command(&self) -> Option<Sighting> {
        let is_mine = self.subject == self.room.me && self.winner.is_none();
        self.ship().filter(|_| is_mine && (self.pace != Pace::Turns || self.actions().is_some()))
    }

    /// What is left of my turn.
    pub fn actions(&self) -> Option<u8> {
        self.turn.as_ref().filter(|(name, _)| *name == self.room.me).map(|&(_, actions)| actions)
    }

    pub fn opponents(&self) -> impl Iterator<Item = (&Name, Sighting)> {
        self.ships
            .iter()
            .filter(|(name, _)| **name != self.subject)
            .map(|(name, &ship)| (name, ship))
    }

    pub fn has_ship_at(&self, place: Place) -> bool {
        self.ships.values().any(|ship| ship.place == place)
    }

    pub fn senses(&self, sector: Sector) -> bool {
        is_sensed(self.centre, sector)
    }

    /// By the sensors where they reach, and else by the map.
    pub fn opponents_by_sector(&self) -> [u8; Sector::COUNT] {
        let mut counts = self.census;
        Sector::all()
            .filter(|&sector| self.senses(sector))
            .for_each(|sector| counts[sector.index()] = 0);
        for (_, ship) in self.opponents() {
            let count = &mut counts[ship.place.sector().index()];
            *count = count.saturating_add(1);
        }
        counts
    }

    /// Beyond the sensors, that is the middle of its sector, and it has no name.
    pub fn nearest_opponent(&self) -> Option<(Place, Option<&Name>)> {
        let sensed = self.opponents().map(|(name, ship)| (ship.place, Some(name)));
        let far =
            Sector::all().filter(|&sector| self.census[sector.index()] > 0 && !self.senses(sector));
        let far = far.map(|sector| (Place::middle_of(sector), None));
        sensed.chain(far).min_by_key(|&(place, _)| self.eye.distance(place))
    }

    /// How long a flash is seen.
    pub fn lifetime(&self, flash: Flash) -> Duration {
        match flash {
            Flash::Shot(shot) if self.is_in_flight(shot) => 2 * tuning::TORPEDO_CELL_TIME,
            Flash::Shot(_) if self.pace == Pace::Turns => millis(400),
            Flash::Shot(_) => millis(160),
            Flash::Hit { .. } | Flash::Warp(_) => millis(400),
            Flash::Explosion(_) => millis(900),
        }
    }

    /// Whether it is one step of a torpedo that may fly on.
    pub fn is_in_flight(&self, shot: Shot) -> bool {
        shot.weapon == Weapon::Torpedo && self.pace == Pace::Live
    }

    /// The flashes still to be seen, with their ages.
    pub fn flashes_at(&self, now: Time) -> impl Iterator<Item = (Duration, Flash)> {
        let aged = self.flashes.iter().map(move |&(since, flash)| (now - since, flash));
        aged.filter(|&(age, flash)| age < self.lifetime(flash))
    }

    /// Takes one event. One that makes no sense, or is from a newer host, is passed over.
    pub fn hear(&mut self, event: &[u8], now: Time) {
        if let Some(view) = SectorView::decode(event) {
            self.inspected = Some(view);
            return;
        }
        match str::from_utf8(event).ok().and_then(|line| self.room.hear(line, now)) {
            Some(Heard::Event(line)) => {
                if let Some(event) = Event::parse(line) {
                    self.comment(&event, now);
                    self.apply(event, now);
                }
            }
            // Every move brings a `loc`, so only one that was asked for is worth a line.
            Some(Heard::Done(raw)) if Request::parse(&raw) == Ok(Request::Location) => {
                let location = self.ship().map(|ship| Event::Location(ship.place, ship.heading));
                location.inspect(|location| self.room.news(location.to_string(), now));
            }
            Some(Heard::Done(_)) | None => {}
        }
    }

    fn apply(&mut self, event: Event, now: Time) {
        match event {
            Event::Location(..) | Event::Vitals(_) | Event::Treasure(_) | Event::Damage(..) => {}
            Event::Rules { pace, goal } => (self.pace, self.goal) = (pace, goal),
            Event::Round { number, chart } => {
                self.begin_round(number, Chart::decode(&chart).unwrap_or_default())
            }
            Event::Follow(name) => {
                self.eye = self.ships.get(&name).map_or(self.eye, |ship| ship.place);
                self.subject = name;
            }
            Event::Near(centre) => {
                self.centre = centre;
                self.ships.retain(|_, ship| is_sensed(centre, ship.place.sector()));
                self.treasures.retain(|place| is_sensed(centre, place.sector()));
                if self.eye.sector() != centre {
                    self.eye = Place::middle_of(centre);
                }
            }
            Event::Gauges(vitals) => self.vitals = vitals,
            Event::Ship(name, ship) if self.ships.len() < limits::CONNECTIONS => {
                if name == self.subject {
                    self.eye = ship.place;
                }
                self.ships.insert(name, ship);
            }
            Event::Ship(name, _) | Event::Gone(name) => drop(self.ships.remove(&name)),
            Event::Gold(place, true) => drop(self.treasures.insert(place)),
            Event::Gold(place, false) => drop(self.treasures.remove(&place)),
            Event::Fire(shot) => self.flash(Flash::Shot(shot), now),
            Event::Hit { place, damage, .. } => self.flash(Flash::Hit { place, damage }, now),
            Event::Warp(place) => self.flash(Flash::Warp(place), now),
            Event::Wreck { place, .. } => self.flash(Flash::Explosion(place), now),
            Event::Turn(name, actions) => {
                if actions == tuning::ACTIONS {
                    self.room.clock = None;
                }
                self.turn = Some((name, actions));
            }
            Event::Board(board) => self.board = board,
            Event::Map(changes) => {
                changes.into_iter().for_each(|(sector, ships)| self.census[sector.index()] = ships)
            }
            Event::Won(name) => {
                (self.winner, self.turn, self.room.clock) = (Some(name), None, None)
            }
        }
    }

    fn begin_round(&mut self, number: u32, chart: Chart) {
        self.round = number;
        self.planets = chart.places_of(Thing::Planet);
        self.chart = chart;
        (self.ships, self.treasures, self.flashes, self.winner, self.inspected) =
            Default::default();
    }

    fn flash(&mut self, flash: Flash, now: Time) {
        while let Some(&(since, oldest)) = self.flashes.front()
            && (now - since >= self.lifetime(oldest) || self.flashes.len() >= FLASHES_KEPT)
        {
            self.flashes.pop_front();
        }
        self.flashes.push_back((now, flash));
    }

    /// Puts into words what the screen cannot show for long.
    fn comment(&mut self, event: &Event, now: Time) {
        let me = &self.room.me;
        let (voice, text) = match event {
            Event::Vitals(_) => (Voice::News, event.to_string()),
            Event::Treasure(gained) => (Voice::News, format!("+{gained} treasure.")),
            Event::Damage(0, why) => (Voice::News, sentence(why)),
            Event::Damage(_, why) => (Voice::Alarm, sentence(why)),
            Event::Hit { damage: 0, name, by, .. } if by == me => {
                (Voice::News, format!("{name}'s shields hold."))
            }
            Event::Wreck { name, cause, killer, .. } if name != me => {
                let fate = match (killer, cause) {
                    (Some(killer), _) if killer == me => format!("You destroyed {name}!"),
                    (Some(killer), _) => format!("{killer} destroyed {name}."),
                    (None, Cause::Star) => format!("{name} flew into a star."),
                    (None, _) => format!("{name} scuttled."),
                };
                (Voice::News, fate)
            }
            Event::Ship(name, ship)
                if name == me && self.ship().is_some_and(|old| old.place != ship.place) =>
            {
                match self.chart.at(ship.place) {
                    Some(Thing::Planet) => (Voice::News, "Landed: everything is restored.".into()),
                    Some(Thing::BlackHole) => {
                        (Voice::Alarm, "A black hole flings you across the universe!".into())
                    }
                    _ => return,
                }
            }
            Event::Won(name) => (Voice::News, format!("{name} wins round {}.", self.round)),
            _ => return,
        };
        if self.room.settled {
            self.room.note(voice, text, now);
        }
    }
}
