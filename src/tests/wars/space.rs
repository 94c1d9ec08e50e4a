//! A known universe, which the program is given as a save. Nothing in it is left to chance, so a
//! test of a screen does not depend on how universes are made or how bots fly.

use super::*;
use crate::base::{journal, or_empty};
use crate::tests::setups::saved;
use crate::wars::chart::Chart;
use crate::wars::modes::conquest::tuning::BEACON_SPACING;
use crate::wars::modes::race::tuning::hoard_times;
use crate::wars::{Heading, Team};

/// A captain other than Ann.
#[derive(Clone)]
pub struct Rival {
    pub name: String,
    pub place: Place,
    pub heading: Heading,
    pub vitals: Vitals,
    pub team: Option<Team>,
    /// What a script sends for this captain as the game opens. With `None`, the captain shares
    /// Ann's terminal.
    pub orders: Option<&'static str>,
}

impl Rival {
    /// A script that only sits there.
    pub fn new(name: &str, place: Place, treasure: u32) -> Self {
        let vitals = Vitals { treasure, ..Vitals::FULL };
        let (name, heading) = (name.into(), Heading::West);
        Self { name, place, heading, vitals, team: None, orders: Some("") }
    }

    pub fn life(mut self, life: u32) -> Self {
        self.vitals.life = life;
        self
    }

    pub fn ordered(self, orders: &'static str) -> Self {
        Self { orders: Some(orders), ..self }
    }

    pub fn of(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }

    fn records(&self, token: &str) -> [String; 3] {
        let Self { name, place, heading, vitals, team, orders } = self;
        let origin = if orders.is_some() { "remote" } else { "terminal" };
        [
            format!("seat:{name}:player:{origin}:{token}:"),
            format!("captain:{name}:{place}:{heading}:0:{vitals}"),
            format!("career:{name}:0:120:{}:0:0:0", or_empty(*team)),
        ]
    }
}

pub struct Space {
    pace: Pace,
    goal: u32,
    chart: Chart,
    /// Ann is the first.
    captains: Vec<Rival>,
    /// The records of the mode's options, and of its state.
    options: Vec<String>,
    state: Option<String>,
    settings: &'static str,
}

impl Space {
    pub fn at(pace: Pace) -> Self {
        let ann = Rival { heading: Heading::East, orders: None, ..Rival::new("Ann", HOME, 0) };
        Self {
            pace,
            goal: 0,
            chart: Chart::default(),
            captains: vec![ann],
            options: Vec::new(),
            state: None,
            settings: "",
        }
    }

    pub fn with(mut self, thing: Thing, place: Place) -> Self {
        self.chart.set(place, Some(thing));
        self
    }

    pub fn goal(self, goal: u32) -> Self {
        Self { goal, ..self }
    }

    pub fn ann(mut self, change: impl FnOnce(&mut Rival)) -> Self {
        change(&mut self.captains[0]);
        self
    }

    pub fn fuel(self, fuel: u32) -> Self {
        self.ann(|ann| ann.vitals.fuel = fuel)
    }

    pub fn rival(mut self, rival: Rival) -> Self {
        self.captains.push(rival);
        self
    }

    /// Bob shares the terminal, so at pace `live` the screen is split.
    pub fn shared_with_bob(self, place: Place) -> Self {
        self.rival(Rival { heading: Heading::East, orders: None, ..Rival::new("Bob", place, 0) })
    }

    /// A hoard that has just been announced.
    pub fn hoard_to_come(self, place: Place) -> Self {
        Self { state: Some(format!("hoard:0:{place}:20")), ..self }
    }

    /// A hoard of these treasures, which has just appeared round the first of them.
    pub fn hoard(mut self, cells: &[Place]) -> Self {
        let beats = hoard_times(self.pace).unwrap().warning;
        let mut record = format!("hoard:{beats}:{}:0", cells[0]);
        for &cell in cells {
            record += &format!(":{cell}");
            self.chart.set(cell, Some(Thing::Treasure));
        }
        Self { state: Some(record), ..self }
    }

    /// Red against Blue, with Ann on Red. The middle beacon is at `HOME`, and the others lie west,
    /// east, north and south of it. `state` is the two scores and then each beacon's holder.
    pub fn conquest(mut self, state: &str) -> Self {
        for (across, down) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0)] {
            let spacing = BEACON_SPACING;
            self.chart.set(HOME.shifted(across * spacing, down * spacing), Some(Thing::Planet));
        }
        self.options.push("option:mode:conquest".into());
        self.state = Some(format!("conquest:{state}"));
        self.ann(|ann| ann.team = Some(Team::Red))
    }

    pub fn settings(self, settings: &'static str) -> Self {
        Self { settings, ..self }
    }

    pub fn start(self) -> Flight {
        self.start_as(|setup| setup)
    }

    /// `change` may have the game hosted or recorded. With scripts it is hosted in any case.
    pub fn start_as(self, change: impl FnOnce(Setup) -> Setup) -> Flight {
        let token = |index: usize| format!("{:032x}", index + 1);
        let mut records = vec!["game:wars".to_owned(), format!("option:pace:{}", self.pace)];
        records.extend([format!("option:goal:{}", self.goal), "option:countdown:0".into()]);
        records.extend(self.options);
        records.push(format!("space:1:{}", self.chart.encode(|_| true)));
        records.extend(self.state);
        for (index, captain) in self.captains.iter().enumerate() {
            records.extend(captain.records(&token(index)));
        }
        let mut world = World::new();
        world.disk.put("settings", self.settings.as_bytes());
        world.disk.put("save", format!("parlor-save:2\n{}", journal::entry(&records)).as_bytes());

        let scripts = self.captains.iter().enumerate();
        let scripts: Vec<_> =
            scripts.filter_map(|(at, it)| Some((token(at), it.orders?))).collect();
        let setup = change(saved(wars("Ann", self.pace)));
        let pid = world.play(if scripts.is_empty() { setup } else { hosted(setup) });
        for (token, orders) in scripts {
            world.script(&format!("back:{token}\n{}\n", orders.replace(' ', "\n")));
        }
        world.wait(seconds(1));
        Flight { world, pid }
    }
}
