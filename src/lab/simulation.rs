//! Whole games in bad weather: split and delayed packets, dropped links, and a host that is killed.
//! A failure names its seed, which reproduces it.

use super::world::{World, tokens_from};
use crate::app::hosted::start::new_host;
use crate::app::member::{Mind, bot_names};
use crate::base::choices::{GameKind, Pace, Skill};
use crate::base::journal::{self, Kind};
use crate::base::time::{Time, millis, seconds};
use crate::games::Terms;
use crate::host::framing::Events;
use crate::host::room::Origin;
use crate::sense::builtin::Builtin;
use crate::sense::model::{Game, Stage};
use crate::sense::picture::PictureSet;
use crate::sense::protocol::Request;
use crate::wars::chart::Thing;
use crate::wars::protocol::{self, Occupant, SectorView};
use crate::wars::space::{Place, sensed_from};

struct Storm {
    world: World,
    terms: Terms,
    seed: u64,
    save: String,
    /// One step in this many brings a mishap.
    odds: usize,
}

impl Storm {
    fn new(terms: Terms, pictures: PictureSet, odds: usize, seed: u64) -> Self {
        let mut world = World::new(terms.clone(), pictures, seed);
        world.delay = 80;
        for name in bot_names().take(world.dice.between(2, 5) as usize) {
            let skill = world.dice.choose(Skill::ALL).unwrap();
            let mind = Mind::bot(
                terms.kind,
                skill,
                terms.options.get(&crate::host::options::PACE),
                world.dice.seed(),
            );
            world.add(name, mind);
            world.players.last_mut().unwrap().member.client.transcript =
                (terms.kind == GameKind::Sense).then(Vec::new);
        }
        let mut storm = Self { world, terms, seed, save: String::new(), odds };
        storm.save_afresh();
        storm
    }

    fn save_afresh(&mut self) {
        self.save = journal::header(Kind::Save) + &journal::entry(&self.world.host.snapshot());
    }

    fn calm_step(&mut self) -> bool {
        let has_stepped = self.world.step();
        let records = self.world.host.take_records();
        if self.save.len() > 100_000 {
            self.save_afresh();
        } else if !records.is_empty() {
            self.save += &journal::entry(&records);
        }
        has_stepped
    }

    fn step(&mut self) -> bool {
        let has_stepped = self.calm_step();
        if has_stepped && self.world.dice.below(self.odds) == 0 {
            let victim = self.world.dice.below(self.world.players.len());
            match self.world.dice.below(8) {
                0 => self.restart_host(),
                how => self.cut(victim, how > 2),
            }
        }
        has_stepped
    }

    /// What is on the wire is lost. The host may hear of it only when the player is back.
    fn cut(&mut self, index: usize, host_notices: bool) {
        let (now, world) = (self.world.now, &mut self.world);
        let player = &mut world.players[index];
        // Without its token yet, it would find its own name taken.
        if player.member.client.token.is_none() {
            return;
        }
        if let Some(conn) = player.conn.take().filter(|_| host_notices) {
            world.host.disconnect(conn, now);
        }
        player.member.client.go_offline();
        (player.up, player.down) = Default::default();
        player.redial = Some(now + millis(world.dice.between(1, 5000) as u64));
        self.calm_step();
    }

    fn restart_host(&mut self) {
        if self.world.players.iter().any(|player| player.member.client.token.is_none()) {
            return;
        }
        let mut host = new_host(
            (&self.terms, true),
            PictureSet::default(),
            None,
            self.world.dice.seed(),
            tokens_from(100),
        );
        let records = journal::read(Kind::Save, self.save.as_bytes()).unwrap();
        host.restore(&records, self.world.now)
            .unwrap_or_else(|why| panic!("seed {}: the save {why}", self.seed));
        self.world.host = host;
        self.save_afresh();
        self.world
            .players
            .iter_mut()
            .for_each(|player| (player.conn, player.up, player.down) = Default::default());
        (0..self.world.players.len()).for_each(|index| self.cut(index, false));
    }

    fn games(&self) -> impl Iterator<Item = &Game> {
        self.world.players.iter().filter_map(|player| player.model()?.sense()?.game.as_ref())
    }

    /// Nobody hears another's picture while the game is on, nor more of a wrong guess than that.
    fn check_secrets(&mut self) {
        let is_on = self.world.host.is_under_way();
        for client in self.world.players.iter_mut().map(|player| &mut player.member.client) {
            for event in client.transcript.replace(Vec::new()).unwrap() {
                let is_of_others = event.starts_with("has:")
                    && !event.starts_with(&format!("has:{}:", client.name));
                let leaks = (is_on && is_of_others) || event.contains(":wrong:");
                assert!(!leaks, "seed {}: {event}", self.seed);
            }
        }
    }

    fn play_sense(&mut self, request: Request) {
        self.world.send(0, request);
        while !self.world.host.is_under_way() {
            assert!(self.calm_step(), "seed {}: no game begins", self.seed);
        }
        let limit = self.world.now + seconds(3600);
        while self.step() {
            self.check_secrets();
            assert!(self.world.now < limit, "seed {}: the game does not end", self.seed);
        }
        let (games, seed): (Vec<_>, _) = (self.games().collect(), self.seed);
        assert!(
            games.len() == self.world.players.len() && !self.world.host.is_under_way(),
            "seed {seed}"
        );
        let pictures = &self.world.players[0].model().unwrap().sense().unwrap().pictures;
        for game in &games {
            assert_eq!(
                game.position.still_in().map(Stage::Won).collect::<Vec<_>>(),
                [game.stage],
                "seed {seed}"
            );
            assert_eq!(
                (&game.deeds, &game.position),
                (&games[0].deeds, &games[0].position),
                "seed {seed}"
            );
            for chair in game.position.player_ids() {
                let picture = &pictures[game.player(chair).picture.unwrap()];
                assert!(game.position.board(chair).allows(picture.black), "seed {seed}");
            }
        }
    }

    /// Lets everything arrive, and compares each model with what the host tells a newcomer.
    fn check_universe(&mut self) {
        self.world.are_bots_resting = true;
        while self.calm_step() {}
        (0..self.world.players.len())
            .for_each(|index| self.world.send(index, protocol::Request::Vitals));
        while self.calm_step() {}
        self.world.are_bots_resting = false;
        let World { host, now, players, .. } = &mut self.world;
        for model in players.iter().map(|player| player.model().unwrap().wars().unwrap()) {
            let told = &model.room.messages.back().unwrap().text;
            assert_eq!(
                *told,
                protocol::Event::Vitals(model.vitals).to_string(),
                "seed {}",
                self.seed
            );
            let conn = host.connect(Origin::Remote, *now);
            let views: String =
                sensed_from(model.centre).map(|sector| format!("v:{sector}\n")).collect();
            host.receive(conn, format!("watch:judge\n{views}").as_bytes(), *now);
            let mut events = Events::default();
            while let Some(output) = host.poll_output() {
                events.push(if output.conn == conn { &output.bytes } else { &[] });
            }
            host.disconnect(conn, *now);
            while host.poll_output().is_some() {}
            let views: Vec<_> =
                std::iter::from_fn(|| events.next().map(SectorView::decode)).flatten().collect();
            assert_eq!(views.len(), 25);
            for view in views {
                let believed = Place::all_in(view.sector).filter_map(|place| {
                    let thing = model
                        .chart
                        .at(place)
                        .or(model.treasures.contains(&place).then_some(Thing::Treasure));
                    Some((
                        place.cell(),
                        model
                            .has_ship_at(place)
                            .then_some(Occupant::Ship)
                            .or(thing.map(Occupant::Thing))?,
                    ))
                });
                assert_eq!(believed.collect::<Vec<_>>(), view.cells, "seed {}", self.seed);
            }
        }
    }
}

const GAMES_A_SEED: u64 = 20;

fn simulate_sense(games: u64) {
    for seed in 0..games / GAMES_A_SEED {
        let terms = Terms {
            kind: GameKind::Sense,
            options: crate::host::options::Options::default().with(
                &crate::host::options::CLOCK,
                if seed % 3 == 0 {
                    crate::host::options::Clock::Seconds(2)
                } else {
                    crate::host::options::Clock::None
                },
            ),
        };
        let mut storm = Storm::new(terms, Builtin::ALL[seed as usize % 7 % 3].pictures(), 40, seed);
        while storm.calm_step() {}
        storm.play_sense(Request::NewWithAll);
        (1..GAMES_A_SEED).for_each(|_| storm.play_sense(Request::Again));
    }
}

/// A seed plays for this long, and must see a round end.
const MINUTES_A_SEED: u64 = 20;

fn simulate_wars(minutes: u64) {
    for seed in 0..minutes / MINUTES_A_SEED {
        let pace = Pace::ALL[seed as usize % 3];
        let terms = Terms {
            kind: GameKind::Wars,
            options: crate::host::options::Options::default()
                .with(&crate::host::options::PACE, pace)
                .with(&crate::wars::options::GOAL, 300),
        };
        let mut storm = Storm::new(terms, PictureSet::default(), 1500, seed);
        for minute in 1..=MINUTES_A_SEED {
            while storm.world.now < Time::START + seconds(60 * minute) {
                assert!(storm.step(), "seed {seed}: the game has stuck");
            }
            storm.check_universe();
        }
        let round = storm.world.players[0].model().unwrap().wars().unwrap().round;
        assert!(round > 1, "seed {seed}: no round has ended");
    }
}

#[test]
fn shoddy_sense_comes_through_bad_weather() {
    simulate_sense(300);
}

#[test]
fn stahrwars_comes_through_bad_weather() {
    simulate_wars(60);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_games_of_shoddy_sense() {
    simulate_sense(100_000);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_hours_of_stahrwars() {
    simulate_wars(100 * 60);
}
