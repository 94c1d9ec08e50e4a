//! All that a mode is, apart from what it adds to the screen (`ui/wars/modes`).

use super::model::Model;
use super::navigation::Route;
use super::options::WarsOptions;
use super::protocol::{Order, Sighting};
use super::rules::mode::NewRules;
use super::rules::referee::WarsReferee;
use super::space::Place;
use super::style::Style;
use crate::base::Time;
use crate::host::{ModeInfo, Options};

pub type Planner = fn(&Style, &Model, Sighting, Place, Time) -> Option<Order>;

/// A simple mode has its own `info` and `rules`, and takes the rest with `..race::MODE`.
pub struct WarsMode {
    pub info: ModeInfo,
    /// Reads the options that `info` lists.
    pub options: fn(&Options) -> WarsOptions,
    pub rules: NewRules,
    /// Where a bot flies when it has no shot, and no need of a planet.
    pub route: fn(&Style, &Model, Sighting, Time) -> Option<Route>,
    /// How a bot with foresight spends its turn, on the way to a place.
    pub planner: Option<Planner>,
    /// Where the key for treasure sends the autopilot.
    pub prize: fn(&Model, Sighting) -> Option<Place>,
}

impl WarsMode {
    pub fn referee(&self, options: &Options, seed: u64) -> WarsReferee {
        WarsReferee::new((self.options)(options), self.rules, seed)
    }
}
