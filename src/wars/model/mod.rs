//! StahrWars as one seat knows it, from that seat's events and nothing else.

mod commentary;
mod parts;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

pub use parts::{Contact, Due, Flash, Loss, Rank, Wreck};
use smart_default::SmartDefault;

use super::chart::{Chart, Thing};
use super::protocol::{BoardRow, Event, Request, SectorView, Shot, Sighting};
use super::report::{Captain, Hoard, Hull, Report, RoundStage, Wait};
use super::ship::{Vitals, Weapon};
use super::space::{Place, Sector, is_sensed};
use super::team::{Beacon, Team, TeamStanding};
use super::tuning;
use crate::base::{Mode, Name, Pace, Time, limits, millis, sentence};
use crate::wire::{Heard, RoomView, Voice};

const FLASHES_KEPT: usize = 256;

#[derive(Clone, Debug, SmartDefault)]
pub struct Model {
    pub room: RoomView,
    #[default(Pace::Live)]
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
    #[default(Vitals::FULL)]
    pub vitals: Vitals,
    /// The middle of the sectors in which `ships` and `treasures` are known.
    pub centre: Sector,
    pub ships: BTreeMap<Name, Sighting>,
    pub treasures: BTreeSet<Place>,
    /// The number of ships in each sector, as of the last `map` event.
    #[default([0; Sector::COUNT])]
    pub census: [u8; Sector::COUNT],
    pub board: Vec<BoardRow>,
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

    #[default(Mode::Race)]
    pub mode: Mode,
    /// The number of the last round, or 0 if there is none.
    pub rounds: u32,
    #[default(RoundStage::Playing(None))]
    pub stage: RoundStage<Time>,
    /// Those for whom the countdown is held, while they read the rules.
    pub readers: Vec<Name>,
    pub captains: BTreeMap<Name, Captain>,
    /// The sector of each ship on the board. In a crowd, only the leader's is known.
    pub whereabouts: BTreeMap<Name, Sector>,
    /// The captain who is ahead, in a mode that has a leader.
    pub leader: Option<Name>,
    pub hoard: Option<Hoard<Due>>,
    /// What the followed ship's last wreck in this round cost.
    pub loss: Option<Loss>,
    /// Empty in a mode without teams.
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
        Self { subject: room.me.clone(), room, ..Self::default() }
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
        let is_open = matches!(self.stage, RoundStage::Countdown(_) | RoundStage::Playing(_));
        if is_mine && may_act && is_open && self.winner.is_none() { self.ship() } else { None }
    }

    /// The actions left, if it is this seat's turn.
    pub fn actions(&self) -> Option<u8> {
        let (name, actions) = self.turn.as_ref()?;
        (*name == self.room.me).then_some(*actions)
    }

    /// A seat's one test of who is an enemy of the followed ship. Without teams, everyone else is.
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

    /// The enemies that a bot may attack. It leaves a new ship alone until that has acted.
    pub fn targets(&self, now: Time) -> impl Iterator<Item = (&Name, Sighting)> {
        self.enemies().filter(move |(name, _)| self.hull(name, now).protected.is_none())
    }

    pub fn has_teams(&self) -> bool {
        !self.teams.is_empty()
    }

    /// The home of the followed ship's team.
    pub fn own_home(&self) -> Option<Place> {
        let team = self.team_of(&self.subject)?;
        self.teams.iter().find(|standing| standing.team == team).map(|standing| standing.home)
    }

    pub fn has_ship_at(&self, place: Place) -> bool {
        self.ships.values().any(|ship| ship.place == place)
    }

    /// Whether a shot or a ship could cross this cell.
    pub fn is_clear(&self, place: Place) -> bool {
        !self.chart.is_solid(place) && !self.has_ship_at(place)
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
                    self.apply_event(event, now);
                } else if let Some(report) = Report::parse(line) {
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

    /// Puts into words what the screen shows only for a moment, or not at all. What a seat is told as
    /// it sits down is no news.
    fn say(&mut self, voice: Voice, text: String, now: Time) {
        if self.room.settled {
            self.room.note(voice, text, now);
        }
    }

    fn apply_event(&mut self, event: Event, now: Time) {
        if let Some((voice, text)) = self.comment_on(&event) {
            self.say(voice, text, now);
        }
        match event {
            Event::Location(..) | Event::Vitals(_) | Event::Treasure(_) | Event::Damage(..) => {}
            Event::Rules { pace, goal } => (self.pace, self.goal) = (pace, goal),
            Event::Round { number, chart } => self.begin_round(number, chart),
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

    fn comment_on(&self, event: &Event) -> Option<(Voice, String)> {
        let me = &self.room.me;
        let news = match event {
            Event::Damage(0, why) => sentence(why),
            Event::Damage(_, why) => return Some((Voice::Alarm, sentence(why))),
            Event::Ship(name, ship) if name == me && self.ship()?.place != ship.place => {
                return commentary::arrival(self.chart.at(ship.place)?);
            }
            Event::Vitals(_) => event.to_string(),
            Event::Treasure(gained) => format!("+{gained} treasure."),
            Event::Hit { damage: 0, name, by, .. } if by == me => format!("{name}'s shields hold."),
            Event::Wreck { name, cause, killer, .. } if name != me => {
                commentary::fate(name, *cause, killer.as_ref(), me)
            }
            Event::Won(_) if self.is_tie => format!("Round {} is a tie.", self.round),
            Event::Won(name) => {
                let winner = self.victors.map_or(name.as_str(), |team| team.title());
                format!("{winner} wins round {}.", self.round)
            }
            _ => return None,
        };
        Some((Voice::News, news))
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

    /// The state of a ship in sensor range, without the waits that are over.
    pub fn hull(&self, name: &Name, now: Time) -> Hull<Due> {
        let hull = self.hulls.get(name).copied().unwrap_or(Hull::WHOLE);
        let to_come = |due: Option<Due>| due.filter(|due| due.is_to_come(now));
        Hull { protected: to_come(hull.protected), grounded: to_come(hull.grounded), ..hull }
    }

    pub fn team_of(&self, name: &Name) -> Option<Team> {
        self.captains.get(name)?.team
    }

    pub fn may_change_team(&self) -> bool {
        self.captains.get(&self.room.me).is_some_and(|captain| captain.may_change_team)
    }

    /// Where a ship is. Beyond the sensors, that is the middle of its sector.
    pub fn place_of(&self, name: &Name) -> Option<Place> {
        let on_the_map = || self.whereabouts.get(name).map(|&sector| Place::middle_of(sector));
        self.ships.get(name).map(|ship| ship.place).or_else(on_the_map)
    }

    /// The followed captain's place in the scores. Those with equal scores share one.
    pub fn rank(&self) -> Option<Rank> {
        if self.reported_rank.is_some() {
            return self.reported_rank;
        }
        let own = self.board.iter().find(|standing| standing.name == self.subject)?;
        Some(Rank { rank: self.rank_of(own), of: self.board.len() as u32 })
    }

    pub fn rank_of(&self, row: &BoardRow) -> u32 {
        1 + self.board.iter().filter(|other| other.treasure > row.treasure).count() as u32
    }

    /// The request for the whole universe, if this is a spectator who could have it and has not.
    pub fn request_for_field(&self) -> Option<Request> {
        let can_ask = self.room.is_watching() && !self.hears_field;
        can_ask.then_some(Request::Field)
    }

    /// Turns the view to a ship. Without the whole universe, only the host can do that.
    pub fn follow(&mut self, name: Name) {
        if let Some(ship) = self.ships.get(&name) {
            self.eye = ship.place;
        }
        if self.hears_field {
            self.vitals = self.supplies.get(&name).copied().unwrap_or(Vitals::FULL);
        }
        if self.subject != name {
            self.reported_rank = None;
            self.loss = None;
        }
        self.subject = name;
    }

    fn apply_report(&mut self, report: Report, now: Time) {
        let due = |wait: Option<Wait>| wait.map(|wait| Due::after(wait, now));
        match report {
            Report::Match { mode, rounds } => (self.mode, self.rounds) = (mode, rounds),
            Report::Readers(names) => self.readers = names,
            Report::Stage(stage) => {
                if let RoundStage::Paused(_) = stage {
                    self.say(Voice::News, "The host has paused the game.".into(), now);
                }
                self.stage = stage.map(|left| now + left);
                if !matches!(stage, RoundStage::Countdown(_)) {
                    self.readers.clear();
                }
                if !matches!(stage, RoundStage::Playing(_)) {
                    self.room.clock = None;
                }
            }
            Report::Captains(captains) => self.captains = captains.into_iter().collect(),
            Report::Where(ships) => self.whereabouts = ships.into_iter().collect(),
            Report::Leader(name) => {
                if let Some(name) = name.as_ref().filter(|_| name != self.leader) {
                    self.say(Voice::News, commentary::new_leader(name, &self.room.me), now);
                }
                self.leader = name;
            }
            Report::Rank { rank, of } => {
                // A game that has become small again has everyone on its board.
                self.reported_rank = (of as usize > self.board.len()).then_some(Rank { rank, of });
            }
            Report::Hull(name, Hull { life, protected, grounded }) => {
                if self.ships.contains_key(&name) {
                    let hull = Hull { life, protected: due(protected), grounded: due(grounded) };
                    self.hulls.insert(name, hull);
                }
            }
            Report::Hoard(hoard) => {
                if let (None, Some(Hoard { place, .. })) = (self.hoard, hoard) {
                    self.say(Voice::News, format!("A hoard is coming to {}.", place.sector()), now);
                }
                self.hoard =
                    hoard.map(|it| Hoard { place: it.place, due: due(it.due), left: it.left });
            }
            Report::Lost { treasure, killer } => {
                self.loss = Some(Loss { treasure, killer });
                if treasure > 0 && self.subject == self.room.me {
                    self.say(Voice::Alarm, format!("The wreck cost you {treasure} treasure."), now);
                }
            }
            Report::Whole => self.hears_field = true,
            Report::Supplies(name, vitals) => {
                self.has_gauges = true;
                if name == self.subject {
                    self.vitals = vitals;
                }
                // The limit keeps a hostile host from filling this client's memory.
                if self.supplies.len() >= limits::CONNECTIONS {
                    self.supplies.clear();
                }
                self.supplies.insert(name, vitals);
            }
            Report::Teams(teams) => self.teams = teams,
            Report::Beacons(beacons) => {
                let own = self.team_of(&self.room.me);
                if let Some((voice, text)) = commentary::capture(&self.beacons, &beacons, own) {
                    self.say(voice, text, now);
                }
                self.beacons = beacons;
            }
            Report::Victors(team) => self.victors = Some(team),
        }
    }
}
