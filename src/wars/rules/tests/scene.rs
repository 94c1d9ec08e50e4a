//! A known universe, set up by way of a save, and ways to ask about it.

use super::*;
use crate::base::{GameKind, GameRng};
use crate::host::Options;
use crate::wars::chart::Chart;
use crate::wars::modes;
use crate::wars::options::WarsOptions;
use crate::wars::protocol::SectorView;
use crate::wars::rules::referee::WarsReferee;
use crate::wars::rules::state::universe::Universe;
use crate::wire::Token;

/// `H8:F:6`
pub const HOME: Place = Place::middle_of(Sector::at(7, 7));

pub const fn east(cells: u32) -> Place {
    HOME.shifted(cells as i32, 0)
}

#[derive(Clone)]
pub struct Scene {
    options: WarsOptions,
    more_records: Vec<String>,
    seed: u64,
    chart: Chart,
    ships: Vec<(Place, Heading, Vitals)>,
}

impl Scene {
    /// Empty space, in a round that never ends.
    pub fn at(pace: Pace) -> Self {
        let options = WarsOptions { pace, goal: 0, ..WarsOptions::new(&Options::default()) };
        Self {
            options,
            more_records: Vec::new(),
            seed: 1,
            chart: Chart::default(),
            ships: Vec::new(),
        }
    }

    /// Ann at `HOME` faces Bob, who is `cells` to the east.
    pub fn duel(pace: Pace, cells: u32, bob: Vitals) -> Self {
        Self::at(pace).ship(HOME, East, FULL).ship(east(cells), West, bob)
    }

    /// A duel in which Ann reaches `LOW_GOAL` with one shot, by stealing all that Bob has.
    pub fn match_point(pace: Pace) -> Self {
        let ann = Vitals { treasure: 1, ..FULL };
        let bob = Vitals { treasure: LOW_GOAL - 1, ..DYING };
        Self::at(pace).ship(HOME, East, ann).ship(east(1), West, bob).goal(Some(LOW_GOAL))
    }

    /// The players are ann, bob and cy, then p3, p4 and so on.
    pub fn ship(mut self, place: Place, heading: Heading, vitals: Vitals) -> Self {
        self.ships.push((place, heading, vitals));
        self
    }

    /// Enough ships round `FAR` that the game is no longer small.
    pub fn crowd(self) -> Self {
        Place::all_in(FAR.sector())
            .take(SMALL_GAME + 1)
            .fold(self, |scene, place| scene.ship(place, North, FULL))
    }

    pub fn with(mut self, thing: Thing, place: Place) -> Self {
        self.chart.set(place, Some(thing));
        self
    }

    pub fn goal(self, goal: Option<u32>) -> Self {
        let goal = goal.unwrap_or(crate::wars::tuning::usual_goal(self.options.pace));
        Self { options: WarsOptions { goal, ..self.options }, ..self }
    }

    pub fn clock(self, clock: Option<Duration>) -> Self {
        Self { options: WarsOptions { clock, ..self.options }, ..self }
    }

    pub fn options(mut self, change: impl FnOnce(&mut WarsOptions)) -> Self {
        change(&mut self.options);
        self
    }

    /// Adds a record to the save that the scene is made from, after the ships.
    pub fn record(mut self, record: impl ToString) -> Self {
        self.more_records.push(record.to_string());
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A host with these options, with a universe of its own making and nobody in it.
    pub fn unscripted(&self) -> Bench {
        Bench::new(
            GameKind::Wars,
            WarsReferee::new(self.options, modes::of(self.options.mode).rules, self.seed),
            None,
        )
    }

    pub fn records(&self) -> Vec<String> {
        let mut records = vec![format!("space:1:{}", self.chart.encode(|_| true))];
        for (number, (place, heading, vitals)) in self.ships.iter().enumerate() {
            records.push(format!(
                "seat:{}:player:remote:{}:",
                Self::name(number),
                Self::token(number)
            ));
            records.push(format!("captain:{}:{place}:{heading}:0:{vitals}", Self::name(number)));
        }
        records.extend(self.more_records.clone());
        records
    }

    /// A host with these options that goes on from `records`, with everyone away.
    pub fn restored(&self, records: &[String]) -> Result<Bench, String> {
        // Scattering a universe only to replace it would take most of a test's time.
        let referee = WarsReferee::in_universe(
            Universe::new(Chart::default()),
            self.options,
            modes::of(self.options.mode).rules,
            GameRng::new(self.seed),
        );
        let mut bench = Bench::new(GameKind::Wars, referee, None);
        bench.host.restore(&records.iter().map(String::as_str).collect::<Vec<_>>(), bench.now)?;
        Ok(bench)
    }

    /// The first `N` players, with nothing unread. Nobody has sent `hi`.
    pub fn classic<const N: usize>(&self) -> (Bench, [Peer; N]) {
        self.start("")
    }

    /// The first `N` players, with nothing unread. All have sent `hi`.
    pub fn greeted<const N: usize>(&self) -> (Bench, [Peer; N]) {
        self.start("hi:2\n")
    }

    /// The first `N` players, with nothing unread. All have sent `hi:2`, and are playing.
    pub fn with_reports<const N: usize>(&self) -> (Bench, [Peer; N]) {
        self.clone().options(|options| options.countdown = Duration::ZERO).start("hi:2\nscreen\n")
    }

    fn start<const N: usize>(&self, greeting: &str) -> (Bench, [Peer; N]) {
        let mut bench = self.restored(&self.records()).unwrap();
        let peers: Vec<Peer> = (0..self.ships.len())
            .map(|it| bench.enter(&format!("{greeting}back:{}", Self::token(it))))
            .collect();
        // The first scoreboard comes a moment after the joins.
        bench.wait(seconds(1));
        for &peer in &peers {
            bench.bytes(peer);
        }
        (bench, std::array::from_fn(|number| peers[number]))
    }

    pub fn name(number: usize) -> String {
        ["ann", "bob", "cy"].get(number).map_or(format!("p{number}"), |&name| name.into())
    }

    pub fn token(number: usize) -> Token {
        Token(u128::MAX - number as u128)
    }
}

pub fn of_kind(kind: &str, events: Vec<String>) -> Vec<String> {
    events.into_iter().filter(|event| event.split(':').next() == Some(kind)).collect()
}

pub trait Asking {
    /// A new connection that sends these lines, and leaves the answers unread.
    fn enter(&mut self, lines: &str) -> Peer;
    fn place(&mut self, peer: Peer) -> Place;
    fn vitals(&mut self, peer: Peer) -> Vitals;
    /// The raw bytes of the answer to a `v:` request, between its head and `00 00 0A`.
    fn data(&mut self, peer: Peer, request: &str) -> Vec<u8>;
    fn view(&mut self, peer: Peer, sector: Sector) -> Vec<(Place, Occupant)>;
    fn occupant(&mut self, peer: Peer, place: Place) -> Option<Occupant>;
    /// Every cell of the universe that shows this.
    fn survey(&mut self, peer: Peer, occupant: Occupant) -> Vec<Place>;
    /// Sends the requests in one packet, and gives the time until the last is answered.
    fn time(&mut self, peer: Peer, requests: &str) -> Duration;
}

impl Asking for Bench {
    fn enter(&mut self, lines: &str) -> Peer {
        let peer = self.connect();
        self.send(peer, format!("{lines}\n").as_bytes());
        peer
    }

    fn place(&mut self, peer: Peer) -> Place {
        let answer = self.ask(peer, "me:l");
        let Some(Event::Location(place, _)) = Event::parse(&answer[0]) else {
            panic!("{answer:?}")
        };
        place
    }

    fn vitals(&mut self, peer: Peer) -> Vitals {
        let answer = self.ask(peer, "me:v");
        let Some(Event::Vitals(vitals)) = Event::parse(&answer[0]) else { panic!("{answer:?}") };
        vitals
    }

    fn data(&mut self, peer: Peer, request: &str) -> Vec<u8> {
        self.bytes(peer);
        self.send(peer, format!("{request}\n").as_bytes());
        let head = if request == "v:u" { "uni:".into() } else { format!("sec{}:", &request[1..]) };
        let (answer, tail) = (self.bytes(peer), format!("\0\0\n{request}\n"));
        let data = answer
            .strip_prefix(head.as_bytes())
            .and_then(|rest| rest.strip_suffix(tail.as_bytes()));
        data.unwrap_or_else(|| panic!("{request}: {}", answer.escape_ascii())).to_vec()
    }

    fn view(&mut self, peer: Peer, sector: Sector) -> Vec<(Place, Occupant)> {
        let event =
            [format!("sec:{sector}:").into_bytes(), self.data(peer, &format!("v:{sector}"))]
                .concat();
        let cells = SectorView::decode(&event).unwrap().cells;
        cells.into_iter().map(|(cell, occupant)| (Place::new(sector, cell), occupant)).collect()
    }

    fn occupant(&mut self, peer: Peer, place: Place) -> Option<Occupant> {
        self.view(peer, place.sector())
            .into_iter()
            .find(|&(it, _)| it == place)
            .map(|(_, occupant)| occupant)
    }

    fn survey(&mut self, peer: Peer, occupant: Occupant) -> Vec<Place> {
        let cells = Sector::all().flat_map(|sector| self.view(peer, sector));
        cells.filter(|&(_, it)| it == occupant).map(|(place, _)| place).collect()
    }

    fn time(&mut self, peer: Peer, requests: &str) -> Duration {
        let start = self.now;
        let mut heard = self.ask(peer, &format!("{requests}\nping"));
        while !heard.iter().any(|event| event == "ping") {
            self.wait(self.host.deadline().expect("an answer to come") - self.now);
            heard = self.heard(peer);
        }
        self.now - start
    }
}
