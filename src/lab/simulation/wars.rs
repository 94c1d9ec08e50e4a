//! StahrWars in bad weather: rounds end, and what each player believes is what the host holds.

use super::Storm;
use crate::app::tests::setups;
use crate::base::choices::Pace;
use crate::base::time::{Time, seconds};
use crate::host::framing::Events;
use crate::wars::chart::Thing;
use crate::wars::model::Model;
use crate::wars::options::GOAL;
use crate::wars::protocol::{Event, Occupant, Request, SectorView};
use crate::wars::space::{Place, Sector, sensed_from};

/// A seed plays for this long, and must see a round end.
const MINUTES_A_SEED: u64 = 20;

impl Storm {
    /// Rests the bots, lets everything arrive, and compares each model with what the host tells.
    fn check_universe(&mut self) {
        let bots: Vec<_> = self.players.iter().map(|player| player.get_mut().bot.take()).collect();
        self.calm_down();
        for index in 0..self.players.len() {
            self.send(index, Request::Vitals);
            self.calm_down();
            let model = self.players[index].get().model().unwrap().wars().unwrap().clone();
            let told = &model.room.messages.back().unwrap().text;
            assert_eq!(*told, Event::Vitals(model.vitals).to_string(), "seed {}", self.seed);
            let views = self.views_round(model.centre);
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

    /// The sectors within sensor range of `centre`, as the host shows them to a new spectator.
    fn views_round(&mut self, centre: Sector) -> Vec<SectorView> {
        let requests: String = sensed_from(centre).map(|sector| format!("v:{sector}\n")).collect();
        let judge = self.world.script(&format!("watch:judge\n{requests}quit\n"));
        self.calm_down();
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

fn simulate(minutes: u64) {
    for seed in 0..minutes / MINUTES_A_SEED {
        let setup = setups::wars("", Pace::ALL[seed as usize % 3]).with(&GOAL, 300);
        let mut storm = Storm::new(setup, 1500, seed);
        for minute in 1..=MINUTES_A_SEED {
            while storm.world.now < Time::START + seconds(60 * minute) {
                assert!(storm.step(), "seed {seed}: the game has stuck");
            }
            storm.check_universe();
        }
        let round = storm.players[0].get().model().unwrap().wars().unwrap().round;
        assert!(round > 1, "seed {seed}: no round has ended");
    }
}

#[test]
fn stahrwars_comes_through_bad_weather() {
    simulate(60);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_hours_of_stahrwars() {
    simulate(100 * 60);
}
