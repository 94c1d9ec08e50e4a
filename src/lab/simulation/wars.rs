//! StahrWars in bad weather: rounds end, and what each player believes is what the host holds.

use std::ops::Range;

use super::pest::Trick;
use super::{PASSWORD, Storm};
use crate::base::limits::SEAT_KEPT;
use crate::base::{Mode, Pace, seconds};
use crate::games::Setup;
use crate::host::Clock;
use crate::host::options::CLOCK;
use crate::tests::setups;
use crate::wars::options::{GOAL, MODE, TIME};
use crate::wars::protocol::{Event, Request, SectorView};
use crate::wars::space::sensed_from;
use crate::wars::{Model, Occupant, Place, Sector, Thing};
use crate::wire::Events;

/// A seed plays for this long, and must see a round end.
const MINUTES_A_SEED: u64 = 20;

impl Storm {
    /// Rests the bots, lets everything arrive, and compares each model with what the host tells.
    fn check_universe(&mut self) {
        let bots: Vec<_> = self.players.iter().map(|player| player.get_mut().bot.take()).collect();
        // A seat that was abandoned is given up in this time.
        self.calm_down(SEAT_KEPT + seconds(10));
        for index in 0..self.players.len() {
            self.send(index, Request::Vitals);
            self.calm_down(seconds(1));
            let model = self.belief(index);
            let told = &model.room.messages.back().unwrap().text;
            assert_eq!(*told, Event::Vitals(model.vitals).to_string(), "seed {}", self.seed);
            let (model, views) = self.belief_and_truth(index);
            assert_eq!(views.len(), 25);
            for view in views {
                check_belief(&model, &view, self.seed);
            }
        }
        for (player, bot) in self.players.iter().zip(bots) {
            player.get_mut().bot = bot;
            player.get_mut().client().take_transcript();
            self.world.processes[player.pid].heard.clear();
        }
    }

    fn belief(&self, index: usize) -> Model {
        self.players[index].get().model().unwrap().wars().unwrap().clone()
    }

    /// Looking takes time, so it is done again if a hoard or the round has moved on meanwhile.
    fn belief_and_truth(&mut self, index: usize) -> (Model, Vec<SectorView>) {
        loop {
            let before = self.belief(index);
            let views = self.views_round(before.centre);
            let after = self.belief(index);
            if after.round == before.round && after.treasures == before.treasures {
                return (before, views);
            }
        }
    }

    /// The sectors within sensor range of `centre`, as the host shows them to a new spectator.
    fn views_round(&mut self, centre: Sector) -> Vec<SectorView> {
        let requests: String = sensed_from(centre).map(|sector| format!("v:{sector}\n")).collect();
        let judge = self.world.script(&format!("pw:{PASSWORD}\nwatch:judge\n{requests}quit\n"));
        self.calm_down(seconds(1));
        self.world.kill(judge);
        let mut events = Events::default();
        events.push(&self.world.processes[judge].heard);
        let mut views = Vec::new();
        while let Some(event) = events.next() {
            views.extend(SectorView::decode(event));
        }
        views
    }
}

fn check_belief(model: &Model, view: &SectorView, seed: u64) {
    let occupant = |place| {
        if model.has_ship_at(place) {
            return Some(Occupant::Ship);
        }
        let treasure = model.treasures.contains(&place).then_some(Thing::Treasure);
        model.chart.at(place).or(treasure).map(Occupant::Thing)
    };
    let believed = Place::all_in(view.sector).filter_map(|at| Some((at.cell(), occupant(at)?)));
    assert_eq!(believed.collect::<Vec<_>>(), view.cells, "seed {seed}");
}

/// Races at each pace, then conquests, and then rounds that only time can end.
fn setup_for(seed: u64) -> Setup {
    let race = |pace| setups::wars("", pace).with(&GOAL, 300);
    let conquest = |pace| race(pace).with(&MODE, Mode::Conquest);
    match seed % 7 {
        kind @ 0..3 => race(Pace::ALL[kind as usize]),
        3 => conquest(Pace::Live),
        4 => conquest(Pace::Turns),
        5 => race(Pace::Live).with(&GOAL, 0).with(&TIME, 45),
        _ => conquest(Pace::Turns).with(&GOAL, 0).with(&TIME, 45),
    }
}

fn simulate(seeds: Range<u64>, minutes: u64) {
    for seed in seeds {
        let mut storm = Storm::new(setup_for(seed), 1500, seed);
        for _ in 0..minutes {
            storm.play_for(seconds(60));
            storm.check_universe();
        }
        let round = storm.players[0].get().model().unwrap().wars().unwrap().round;
        assert!(round > 1, "seed {seed}: no round has ended");
    }
}

#[test]
fn stahrwars_comes_through_bad_weather() {
    simulate(0..3, MINUTES_A_SEED);
}

#[test]
fn conquests_and_timed_rounds_come_through_bad_weather() {
    simulate(3..7, 4);
}

#[test]
fn no_pest_floods_the_others_or_keeps_them_from_flying() {
    let tricks = [
        Trick::HitAndRun,
        Trick::NameChanger,
        Trick::RevolvingDoor,
        Trick::Squatter,
        Trick::Flooder("r:n\nr:s\n"),
        Trick::Flooder("s:1\ns:0\nm:h\nscuttle\nend\n"),
    ];
    for (seed, trick) in (0..).zip(tricks) {
        for &pace in Pace::ALL {
            let setup = setups::wars("", pace).with(&CLOCK, Clock::Seconds(2));
            let mut storm = Storm::new(setup, 5000, seed);
            storm.with_pest(trick, |storm| {
                storm.play_for(seconds(10));
                for player in &storm.players {
                    player.get_mut().last_request = None;
                }
                storm.play_for(seconds(30));
            });
            let is_flying = storm.players.iter().all(|player| player.get().last_request.is_some());
            assert!(is_flying, "{trick:?} at {pace}");
            storm.check_universe();
        }
    }
}

#[test]
fn a_ship_that_hits_and_runs_is_shot_down() {
    let mut storm = Storm::new(setups::wars("", Pace::Live).with(&GOAL, 0), 5000, 1);
    let is_shot = |storm: &Storm| storm.world.heard(storm.players[0].pid).contains(":pest:shot:");
    storm.with_pest(Trick::HitAndRun, |storm| {
        for _ in 0..MINUTES_A_SEED {
            if !is_shot(storm) {
                storm.play_for(seconds(60));
            }
        }
    });
    assert!(is_shot(&storm));
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_hours_of_stahrwars() {
    simulate(0..100 * 60 / MINUTES_A_SEED, MINUTES_A_SEED);
}
