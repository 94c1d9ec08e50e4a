//! What holds after any run of requests, waits, joins, cuts and returns.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::GameRng;
use crate::base::testing::seeded_cases;
use crate::wars::model::Model;
use crate::wars::space::sensed_from;
use crate::wire::{Events, RoomView};

const PLAYERS: usize = 5;
/// The last one is a spectator.
const CLIENTS: usize = PLAYERS + 1;
/// The likelier ones are listed more often.
const REQUESTS: &str = "m:1 m:1 m:2 m:3 m:3 r:n r:e r:s r:w f:p f:p f:t f:t f:t s:1 s:0 s:0 \
                        m:h scuttle end m:0 v:Q17 look:ann look:bob look:cy field";

#[derive(Clone, Debug)]
enum Step {
    Send(usize, Vec<&'static str>),
    /// From whoever has the turn, since orders from the others are refused.
    Play(Vec<&'static str>),
    /// Sends these after so many turns that the ship's news is held.
    Flood(usize, Vec<&'static str>),
    Wait(u64),
    Cut(usize),
    /// Takes the seat back, even from its own connection, or else joins anew.
    Enter(usize),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let requests = || prop::collection::vec(select(REQUESTS.split(' ').collect::<Vec<_>>()), 1..4);
    let step = prop_oneof![
        12 => (0..CLIENTS, requests()).prop_map(|(client, requests)| Step::Send(client, requests)),
        6 => requests().prop_map(Step::Play),
        1 => (0..PLAYERS, requests()).prop_map(|(client, requests)| Step::Flood(client, requests)),
        6 => (0..400_u64).prop_map(Step::Wait),
        1 => (0..10_000_u64).prop_map(Step::Wait),
        1 => (0..CLIENTS).prop_map(Step::Cut),
        1 => (0..CLIENTS).prop_map(|client| Step::Send(client, vec!["quit"])),
        3 => (0..CLIENTS).prop_map(Step::Enter),
    ];
    prop::collection::vec(step, 0..100)
}

/// Worn ships and one of everything, packed round the corner where the universe wraps both ways.
fn melee(pace: Pace, seed: u64) -> Scene {
    let mut rng = GameRng::new(seed);
    let mut scene = Scene::at(pace).seed(seed);
    scene = scene
        .goal(rng.percent(50).then_some(50).or(Some(0)))
        .clock(rng.percent(50).then_some(seconds(2)));
    let place =
        |rng: &mut GameRng| Place::default().shifted(rng.between(-2, 1), rng.between(-2, 1));
    for thing in [Star, Planet, BlackHole, Treasure, Treasure] {
        scene = scene.with(thing, place(&mut rng));
    }
    (0..PLAYERS).fold(scene, |scene, _| {
        let [life, shields, fuel, phasors, torpedoes, treasure] =
            [25, 2, 15, 4, 4, 30].map(|most| rng.between(1, most).unsigned_abs());
        let vitals = Vitals {
            life,
            shields,
            fuel,
            phasors,
            torpedoes,
            treasure,
            shields_up: rng.percent(20),
        };
        scene.ship(place(&mut rng), rng.choose(Heading::ALL).unwrap(), vitals)
    })
}

struct Client {
    peer: Peer,
    model: Model,
}

impl Client {
    fn send(&mut self, bench: &mut Bench, requests: &[&str]) {
        for request in requests {
            self.model.room.echoes.expect(request, crate::wars::protocol::SYNTAX);
        }
        bench.send(self.peer, format!("{}\n", requests.join("\n")).as_bytes());
    }

    fn listen(&mut self, bench: &mut Bench) {
        let mut events = Events::default();
        events.push(&bench.bytes(self.peer));
        while let Some(event) = events.next() {
            self.model.apply(event, bench.now);
        }
    }

    /// What the model would answer to `v:SECTOR`.
    fn view(&self, sector: Sector) -> Vec<(Place, Occupant)> {
        let Model { chart, treasures, ships, .. } = &self.model;
        let solids = Place::all_in(sector)
            .filter_map(|place| Some((place, Occupant::Thing(chart.at(place)?))));
        let treasures = treasures.iter().map(|&place| (place, Occupant::Thing(Treasure)));
        let ships = ships.values().map(|ship| (ship.place, Occupant::Ship));
        let mut cells: BTreeMap<_, _> = solids.collect();
        cells.extend(treasures.chain(ships).filter(|(place, _)| place.sector() == sector));
        cells.into_iter().collect()
    }
}

struct Game {
    bench: Bench,
    /// A classic spectator, whose requests never wait.
    auditor: Peer,
    clients: BTreeMap<usize, Client>,
    /// Each may have left a ship behind.
    links_ended: usize,
    has_been_flooded: bool,
}

impl Game {
    fn new(scene: &Scene) -> Self {
        let mut bench = scene.restored(&scene.records()).unwrap();
        let auditor = bench.enter("watch:auditor");
        let mut game = Self {
            bench,
            auditor,
            clients: BTreeMap::new(),
            links_ended: 0,
            has_been_flooded: false,
        };
        for number in 0..CLIENTS {
            game.take(Step::Enter(number));
        }
        game
    }

    fn take(&mut self, step: Step) {
        let Self { bench, clients, .. } = self;
        match step {
            Step::Send(number, requests) => {
                if let Some(client) = clients.get_mut(&number) {
                    client.send(bench, &requests);
                }
            }
            Step::Play(requests) => {
                if let Some(client) =
                    clients.values_mut().find(|it| it.model.ship_to_command().is_some())
                {
                    client.send(bench, &requests);
                }
            }
            Step::Flood(number, requests) => {
                if let Some(client) = clients.get_mut(&number) {
                    client.send(bench, &[["r:n", "r:s"].repeat(60), requests].concat());
                    self.has_been_flooded = true;
                }
            }
            Step::Wait(time) => bench.wait(millis(time)),
            Step::Cut(number) => {
                if let Some(client) = clients.remove(&number) {
                    bench.cut(client.peer);
                    self.links_ended += 1;
                }
            }
            Step::Enter(number) => {
                let (name, room) = (Scene::name(number), bench.host.room());
                let claim = match room.find(&name).and_then(|seat| room.seat(seat).token) {
                    Some(token) => format!("back:{token}"),
                    None if number < PLAYERS => format!("j:{name}"),
                    None => format!("watch:{name}"),
                };
                let mut client = Client {
                    peer: bench.connect(),
                    model: Model::new(RoomView::new(name.parse().unwrap())),
                };
                client
                    .send(bench, &[if number % 2 == 0 { "hi:1" } else { "hi:2" }, &claim, "radar"]);
                clients.insert(number, client);
            }
        }
        bench.wait(Duration::ZERO);
        let before = clients.len();
        clients.retain(|_, client| bench.is_open(client.peer));
        self.links_ended += before - clients.len();
        for client in clients.values_mut() {
            client.listen(bench);
        }
    }

    /// Where each player believes their own ship to be.
    fn ships(&self) -> Vec<Place> {
        self.clients
            .range(..PLAYERS)
            .filter_map(|(_, it)| it.model.ship())
            .map(|ship| ship.place)
            .collect()
    }

    /// The number of ships in each sector, as the host tells it.
    fn census(&mut self) -> [u8; Sector::COUNT] {
        let mut census = [0; Sector::COUNT];
        for entry in self.bench.data(self.auditor, "v:u").chunks(2) {
            census[usize::from(entry[0])] = entry[1];
        }
        census
    }

    /// Checks that each ship is where its player believes, and counts those that have no player.
    fn count_lingering_ships(&mut self) -> usize {
        let ships = self.ships();
        assert_eq!(ships.iter().collect::<BTreeSet<_>>().len(), ships.len(), "one ship to a cell");
        let mut census = self.census();
        for place in ships {
            let count = &mut census[place.sector().index()];
            *count = count.checked_sub(1).expect("the host has that ship too");
        }
        census.into_iter().map(usize::from).sum()
    }

    fn check_board(&mut self) {
        assert!(self.count_lingering_ships() <= self.links_ended);
    }

    /// Waits until what a flood has held back has been told.
    fn let_news_catch_up(&mut self) {
        const LONGEST_HOLD: u64 = 25;
        while self.clients.values().any(|client| client.model.room.is_waiting()) {
            self.take(Step::Wait(100));
        }
        self.take(Step::Wait(LONGEST_HOLD));
    }

    fn check_menu_data(&mut self) {
        if self.has_been_flooded {
            self.let_news_catch_up();
        }
        let mut views = BTreeMap::new();
        let has_subject = |it: &&Client| it.model.room.users.contains_key(&it.model.subject);
        for client in self.clients.values().filter(has_subject) {
            let Client { model, .. } = client;
            let centre = if model.hears_field { model.eye.sector() } else { model.centre };
            for sector in sensed_from(centre) {
                let view =
                    views.entry(sector).or_insert_with(|| self.bench.view(self.auditor, sector));
                assert_eq!(client.view(sector), *view, "{} in {sector}", model.room.me);
            }
            for (name, ship) in &model.ships {
                assert!(model.senses(ship.place.sector()));
                match self.clients.values().find(|it| it.model.room.me == *name) {
                    Some(owner) => {
                        assert_eq!(owner.model.ship(), Some(*ship), "{} of {name}", model.room.me);
                        let life = model.hull(name, self.bench.now).life;
                        assert!(life == owner.model.vitals.life, "{name}");
                    }
                    None => assert!(model.room.is_away(name) || name.is_bot(), "{name} is a ghost"),
                }
            }
            if let Some(subject) =
                self.clients.values().find(|it| it.model.room.me == model.subject)
            {
                assert_eq!(model.vitals, subject.model.vitals);
                assert!(model.hears_field || model.centre == subject.model.centre);
            }
        }
    }

    /// Asks those players whose questions would not have to wait.
    fn check_own_ships(&mut self) {
        for (_, Client { peer, model }) in
            self.clients.range(..PLAYERS).filter(|(_, it)| !it.model.room.is_waiting())
        {
            // No `vit` with a supply above its full value is read, and one below zero overflows.
            assert_eq!(self.bench.vitals(*peer), model.vitals);
            let location = model.ship().map(|ship| Event::Location(ship.place, ship.heading));
            assert_eq!(Event::parse(&self.bench.ask(*peer, "me:l")[0]), location);
            assert_eq!(model.ship().is_some(), model.vitals.life > 0);
            if let Some(ship) = model.ship() {
                assert!(ship.shields_up == model.vitals.shields_up && !ship.charging);
            }
        }
    }

    /// What may lag for a moment has caught up, once all is still.
    fn check_at_rest(&mut self) {
        let census = self.census();
        for Client { model, .. } in self.clients.values() {
            assert!(!model.room.is_waiting());
            assert_eq!(model.census, census);
        }
        for (_, Client { model, .. }) in self.clients.range(..PLAYERS) {
            let standing = model.board.iter().find(|it| it.name == model.room.me);
            assert_eq!(standing.map(|it| it.treasure), Some(model.vitals.treasure));
            let awaits_turn = model.pace == Turns && model.actions().is_none();
            assert!((model.ship().is_some() || awaits_turn) && model.winner.is_none());
        }
        let mut to_move = self
            .clients
            .range(..PLAYERS)
            .map(|(_, it)| &it.model)
            .filter(|it| it.pace == Turns)
            .peekable();
        assert!(
            to_move.peek().is_none() || to_move.filter(|it| it.actions().is_some()).count() == 1
        );
    }
}

fn play(pace: Pace, seed: u64, steps: Vec<Step>) {
    let scene = melee(pace, seed);
    let mut game = Game::new(&scene);
    let mut save = game.bench.host.snapshot();
    let steps = [steps, vec![Step::Wait(60_000)]].concat();
    for stretch in steps.chunks(10) {
        for step in stretch {
            game.take(step.clone());
            game.check_board();
            game.check_own_ships();
        }
        // This one is slow, and a model that has gone wrong stays wrong for a while.
        game.check_menu_data();
    }
    game.check_at_rest();
    if pace != Turns {
        assert_eq!(game.count_lingering_ships(), 0);
    }
    // A turn clock never rests, so the save may be a turn, and so a hoard, behind.
    let lasting = |mut records: Vec<String>| {
        records.retain(|record| {
            (record.starts_with("space:") && pace != Turns) || record.starts_with("captain:")
        });
        records
    };
    save.extend(game.bench.host.take_records());
    assert_eq!(
        lasting(scene.restored(&save).unwrap().host.snapshot()),
        lasting(game.bench.host.snapshot())
    );
}

proptest! {
    #![proptest_config(seeded_cases(16))]

    #[test]
    fn the_invariants_hold_at_live(seed: u64, steps in steps()) {
        play(Live, seed, steps);
    }

    #[test]
    fn the_invariants_hold_at_turns(seed: u64, steps in steps()) {
        play(Turns, seed, steps);
    }

    #[test]
    fn the_invariants_hold_at_free(seed: u64, steps in steps()) {
        play(Free, seed, steps);
    }
}
