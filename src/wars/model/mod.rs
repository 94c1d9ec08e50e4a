//! StahrWars as one seat knows it, from that seat's events and nothing else.

mod reports;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::chart::{Chart, Thing};
use super::commentary::{comment_on, comment_on_report};
use super::protocol::{Event, Request, SectorView, Shot, Sighting, Standing};
use super::report::{Captain, Hoard, Hull, Report, Stage};
use super::ship::{Vitals, Weapon};
use super::space::{Place, Sector, is_sensed};
use super::team::{Beacon, Team, TeamStanding};
use super::tuning;
use crate::base::choices::{Mode, Pace};
use crate::base::limits;
use crate::base::name::Name;
use crate::base::time::{Time, millis};
use crate::wire::view::{Heard, RoomView};
pub use reports::{Due, Loss, Rank};

const FLASHES_KEPT: usize = 256;

/// Something that is seen only briefly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flash {
    Shot(Shot),
    Hit { place: Place, damage: u32 },
    Warp(Place),
    Explosion(Place),
}

/// A ship that was destroyed.
#[derive(Clone, Debug, PartialEq)]
pub struct Wreck {
    pub name: Name,
    pub killer: Option<Name>,
    pub at: Time,
}

/// Where an enemy is, as far as this seat can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<'a> {
    /// Beyond the sensors, this is the middle of its sector.
    pub place: Place,
    /// Beyond the sensors, it is not known.
    pub name: Option<&'a Name>,
}

impl Contact<'_> {
    pub fn is_sensed(&self) -> bool {
        self.name.is_some()
    }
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
    /// The number of ships in each sector, as of the last `map` event.
    pub census: [u8; Sector::COUNT],
    pub board: Vec<Standing>,
    /// Whose turn it is, with the actions left.
    pub turn: Option<(Name, u8)>,
    /// Whoever is listed first, once the round is over.
    pub winner: Option<Name>,
    pub is_tie: bool,
    /// The answer to the last `v:SECTOR`.
    pub inspected: Option<SectorView>,
    /// Each with the time at which it began, oldest first.
    pub flashes: VecDeque<(Time, Flash)>,
    /// The last one that this seat has heard of.
    pub wreck: Option<Wreck>,

    /// The host sends reports, from which the rest is known.
    pub has_reports: bool,
    pub mode: Mode,
    /// The number of the last round, or 0 if there is none.
    pub rounds: u32,
    pub stage: Stage<Time>,
    pub captains: BTreeMap<Name, Captain>,
    /// The sector of each ship on the board. In a crowd, only the leader's is known.
    pub whereabouts: BTreeMap<Name, Sector>,
    /// The captain who is ahead in the race, and is worth more.
    pub leader: Option<Name>,
    pub hoard: Option<Hoard<Due>>,
    /// What the followed ship's last wreck in this round cost.
    pub loss: Option<Loss>,
    /// Empty in the race, as `beacons` is.
    pub teams: Vec<TeamStanding>,
    pub beacons: Vec<Beacon>,
    /// The team of `winner`.
    pub victors: Option<Team>,
    /// The sensors reach the whole universe, and `supplies` holds every ship's gauges.
    pub hears_field: bool,
    pub supplies: BTreeMap<Name, Vitals>,
    /// The host has told of gauges. It keeps them from some spectators.
    pub has_gauges: bool,
    hulls: BTreeMap<Name, Hull<Due>>,
    reported_rank: Option<Rank>,
}

impl Model {
    pub fn new(room: RoomView) -> Self {
        Self {
            subject: room.me.clone(),
            room,
            pace: Pace::Live,
            goal: 0,
            round: 0,
            chart: Chart::default(),
            planets: Vec::new(),
            eye: Place::default(),
            vitals: Vitals::FULL,
            centre: Sector::default(),
            ships: BTreeMap::new(),
            treasures: BTreeSet::new(),
            census: [0; Sector::COUNT],
            board: Vec::new(),
            turn: None,
            winner: None,
            is_tie: false,
            inspected: None,
            flashes: VecDeque::new(),
            wreck: None,
            has_reports: false,
            mode: Mode::Race,
            rounds: 0,
            stage: Stage::Playing(None),
            captains: BTreeMap::new(),
            whereabouts: BTreeMap::new(),
            leader: None,
            hoard: None,
            loss: None,
            teams: Vec::new(),
            beacons: Vec::new(),
            victors: None,
            hears_field: false,
            supplies: BTreeMap::new(),
            has_gauges: false,
            hulls: BTreeMap::new(),
            reported_rank: None,
        }
    }

    /// The followed ship, unless it is destroyed or away.
    pub fn ship(&self) -> Option<Sighting> {
        self.ships.get(&self.subject).copied()
    }

    /// This seat's own ship, if it could take an order now.
    pub fn ship_to_command(&self) -> Option<Sighting> {
        let is_mine = self.subject == self.room.me;
        let may_act = self.pace != Pace::Turns || self.actions().is_some();
        // During the countdown a ship can turn, and its first order waits at the host.
        let is_open = matches!(self.stage, Stage::Countdown(_) | Stage::Playing(_));
        if is_mine && may_act && is_open && self.winner.is_none() { self.ship() } else { None }
    }

    /// The actions left, if it is this seat's turn.
    pub fn actions(&self) -> Option<u8> {
        let (name, actions) = self.turn.as_ref()?;
        (*name == self.room.me).then_some(*actions)
    }

    /// A seat's one test of who is an enemy of the followed ship. In the race, everyone else is.
    pub fn is_enemy(&self, name: &Name) -> bool {
        let own_team = self.team_of(&self.subject);
        *name != self.subject && (own_team.is_none() || self.team_of(name) != own_team)
    }

    /// The ships in sensor range, but for the followed one.
    pub fn other_ships(&self) -> impl Iterator<Item = (&Name, Sighting)> {
        let ships = self.ships.iter().map(|(name, &ship)| (name, ship));
        ships.filter(|(name, _)| **name != self.subject)
    }

    /// The enemies in sensor range.
    pub fn enemies(&self) -> impl Iterator<Item = (&Name, Sighting)> {
        self.other_ships().filter(|(name, _)| self.is_enemy(name))
    }

    /// The home of the followed ship's team.
    pub fn own_home(&self) -> Option<Place> {
        let team = self.team_of(&self.subject)?;
        self.teams.iter().find(|standing| standing.team == team).map(|standing| standing.home)
    }

    pub fn has_ship_at(&self, place: Place) -> bool {
        self.ships.values().any(|ship| ship.place == place)
    }

    pub fn senses(&self, sector: Sector) -> bool {
        self.hears_field || is_sensed(self.centre, sector)
    }

    /// The enemies in each sector beyond the sensors.
    fn distant_enemies(&self) -> [u8; Sector::COUNT] {
        let mut counts = self.census;
        for (_, sector) in self.whereabouts.iter().filter(|(name, _)| !self.is_enemy(name)) {
            counts[sector.index()] = counts[sector.index()].saturating_sub(1);
        }
        for sector in Sector::all() {
            if counts[sector.index()] > 0 && self.senses(sector) {
                counts[sector.index()] = 0;
            }
        }
        counts
    }

    /// Counts by the sensors where they reach, and by the map elsewhere.
    pub fn enemies_by_sector(&self) -> [u8; Sector::COUNT] {
        let mut counts = self.distant_enemies();
        for (_, ship) in self.enemies() {
            let count = &mut counts[ship.place.sector().index()];
            *count = count.saturating_add(1);
        }
        counts
    }

    pub fn nearest_enemy(&self) -> Option<Contact<'_>> {
        let sensed =
            self.enemies().map(|(name, ship)| Contact { place: ship.place, name: Some(name) });
        let distant = self.distant_enemies();
        let on_the_map = Sector::all()
            .filter(|&sector| distant[sector.index()] > 0)
            .map(|sector| Contact { place: Place::middle_of(sector), name: None });
        sensed.chain(on_the_map).min_by_key(|contact| self.eye.distance(contact.place))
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

    /// Takes one event. One that makes no sense, or is from a newer host, is ignored.
    pub fn apply(&mut self, event: &[u8], now: Time) {
        if let Some(view) = SectorView::decode(event) {
            self.inspected = Some(view);
            return;
        }
        match str::from_utf8(event).ok().and_then(|line| self.room.apply(line, now)) {
            Some(Heard::Event(line)) => {
                if let Some(event) = Event::parse(line) {
                    if self.room.settled
                        && let Some((voice, text)) = comment_on(&event, self)
                    {
                        self.room.note(voice, text, now);
                    }
                    self.apply_event(event, now);
                } else if let Some(report) = Report::parse(line) {
                    if self.room.settled
                        && let Some((voice, text)) = comment_on_report(&report, self)
                    {
                        self.room.note(voice, text, now);
                    }
                    self.apply_report(report, now);
                }
            }
            // Every move brings a `loc`, so only one that was asked for is worth a line.
            Some(Heard::Done(raw)) if Request::parse(&raw) == Ok(Request::Location) => {
                if let Some(ship) = self.ship() {
                    self.room.news(Event::Location(ship.place, ship.heading).to_string(), now);
                }
            }
            Some(Heard::Done(_)) | None => {}
        }
    }

    fn apply_event(&mut self, event: Event, now: Time) {
        match event {
            Event::Location(..) | Event::Vitals(_) | Event::Treasure(_) | Event::Damage(..) => {}
            Event::Rules { pace, goal } => {
                self.pace = pace;
                self.goal = goal;
            }
            Event::Round { number, chart } => {
                self.begin_round(number, Chart::decode(&chart).unwrap_or_default())
            }
            Event::Follow(name) => self.follow(name),
            Event::Near(centre) => {
                self.centre = centre;
                self.ships.retain(|_, ship| is_sensed(centre, ship.place.sector()));
                self.hulls.retain(|name, _| self.ships.contains_key(name));
                self.treasures.retain(|place| is_sensed(centre, place.sector()));
                if self.eye.sector() != centre {
                    self.eye = Place::middle_of(centre);
                }
            }
            Event::Gauges(vitals) => (self.vitals, self.has_gauges) = (vitals, true),
            // The limit keeps a hostile host from filling this client's memory.
            Event::Ship(name, ship) if self.ships.len() < limits::CONNECTIONS => {
                if name == self.subject {
                    self.eye = ship.place;
                }
                self.ships.insert(name, ship);
            }
            Event::Ship(name, _) | Event::Gone(name) => {
                self.ships.remove(&name);
                self.hulls.remove(&name);
            }
            Event::Gold(place, true) => {
                self.treasures.insert(place);
            }
            Event::Gold(place, false) => {
                self.treasures.remove(&place);
            }
            Event::Fire(shot) => self.flash(Flash::Shot(shot), now),
            Event::Hit { place, damage, .. } => self.flash(Flash::Hit { place, damage }, now),
            Event::Warp(place) => self.flash(Flash::Warp(place), now),
            Event::Wreck { place, name, killer, .. } => {
                self.wreck = Some(Wreck { name, killer, at: now });
                self.flash(Flash::Explosion(place), now);
            }
            Event::Turn(name, actions) => {
                if actions == tuning::ACTIONS {
                    self.room.clock = None;
                }
                self.turn = Some((name, actions));
            }
            Event::Board(board) => self.board = board,
            Event::Map(changes) => {
                for (sector, ships) in changes {
                    self.census[sector.index()] = ships;
                }
            }
            Event::Tied => self.is_tie = true,
            Event::Won(name) => {
                self.winner = Some(name);
                self.turn = None;
                self.room.clock = None;
            }
        }
    }

    fn begin_round(&mut self, number: u32, chart: Chart) {
        self.round = number;
        self.planets = chart.places_of(Thing::Planet);
        self.chart = chart;
        self.ships.clear();
        self.treasures.clear();
        self.flashes.clear();
        self.hulls.clear();
        self.supplies.clear();
        self.hoard = None;
        self.loss = None;
        self.victors = None;
        self.winner = None;
        self.is_tie = false;
        self.inspected = None;
    }

    /// Adds a flash, and forgets the oldest ones if they are over or too many.
    fn flash(&mut self, flash: Flash, now: Time) {
        while let Some(&(since, oldest)) = self.flashes.front()
            && (now - since >= self.lifetime(oldest) || self.flashes.len() >= FLASHES_KEPT)
        {
            self.flashes.pop_front();
        }
        self.flashes.push_back((now, flash));
    }
}
