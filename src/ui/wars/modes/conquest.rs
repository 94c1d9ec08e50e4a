//! A conquest on the screen: the beacons.

use crate::term::Frame;
use crate::ui::wars::badges::Badge;
use crate::ui::wars::figure::Figure;
use crate::ui::wars::headline::Headline;
use crate::ui::wars::labels::Labels;
use crate::ui::wars::landmarks::Landmark;
use crate::ui::wars::mode::{ModeScreen, Objective};
use crate::ui::wars::scene::{DrawContext, TagView};
use crate::wars::modes::conquest::tuning::BEACON_GUARD;
use crate::wars::{Beacon, Model, Place, Team};

/// What the narrowest panel has for a name.
const NAME_COLUMNS: usize = 7;
/// The panel gives the direction of all of them.
const BEACONS_POINTED_AT: usize = 2;

pub struct Conquest;

/// Each is marked with its number, and named after its holder.
fn beacons(model: &Model) -> impl Iterator<Item = Landmark> {
    ('1'..='9').zip(&model.beacons).map(|(mark, beacon)| {
        let &Beacon { place, holder, is_contested, is_fortified } = beacon;
        let badge = holder.map_or(Badge::NEUTRAL, Badge::of_team);
        let holder = holder.map_or("Free", |team| team.title());
        let fortified = if is_fortified { "+" } else { "" };
        let state = format!("{fortified}{}", if is_contested { "!" } else { "" });
        let room = NAME_COLUMNS - state.len();
        let name = format!("{holder:.room$}{state}");
        Landmark::badged(place, Badge { mark, ..badge }, name)
    })
}

impl ModeScreen for Conquest {
    fn aim(&self, _: &Model) -> String {
        "Land on beacons, and hold them".into()
    }

    fn prize_label(&self) -> &'static str {
        "beacon"
    }

    fn no_prize(&self) -> &'static str {
        "Your team holds every beacon"
    }

    fn warning(&self, place: Place, model: &Model) -> Option<&'static str> {
        let is_contested = model.beacons.iter().any(|it| it.place == place && it.is_contested);
        is_contested.then_some("Contested: drive them off")
    }

    fn tip(&self, place: Place, model: &Model) -> Option<&'static str> {
        let has_mate = model.captains.keys().any(|it| *it != model.subject && !model.is_enemy(it));
        let is_plain = model.beacons.iter().any(|it| it.place == place && !it.is_fortified);
        (has_mate && is_plain).then_some("A teammate near would fortify it")
    }

    fn objectives(&self, model: &Model) -> Vec<Objective> {
        let objective = |&Beacon { place, holder, .. }| Objective { place, holder };
        model.beacons.iter().map(objective).collect()
    }

    fn headline(&self, before: &[Objective], model: &Model, watches: bool) -> Option<Headline> {
        let mut beacons = (1..).zip(model.beacons.iter().zip(before));
        let (number, (beacon, old)) =
            beacons.find(|(_, (beacon, old))| beacon.holder != old.holder)?;
        let holder = beacon.holder?;
        let own_team = model.team_of(&model.subject);
        let large = if watches || own_team == Some(holder) {
            "Beacon won"
        } else if old.holder == own_team {
            "Beacon lost"
        } else {
            return None;
        };
        let words = format!("{} holds beacon {number}", holder.title());
        Some(Headline::new(large, words, Badge::of_team(holder).paint()))
    }

    fn interest(&self, place: Place, model: &Model) -> u32 {
        let contested = model.beacons.iter().filter(|beacon| beacon.is_contested);
        contested.map(|beacon| 10_u32.saturating_sub(place.distance(beacon.place))).sum()
    }

    fn rows(&self, context: DrawContext) -> Vec<(Option<Landmark>, &'static str)> {
        beacons(context.model).map(|beacon| (Some(beacon), "")).collect()
    }

    fn team_marks(&self, team: Team, model: &Model) -> String {
        let held = model.beacons.iter().filter(|beacon| beacon.holder == Some(team));
        held.map(|it| if it.is_fortified { '+' } else { '●' }).collect()
    }

    /// Round the middle beacon, a map shows every team's side alike.
    fn map_centre(&self, model: &Model) -> Option<Place> {
        model.beacons.first().map(|beacon| beacon.place)
    }

    fn planets(&self, model: &Model) -> Vec<Landmark> {
        beacons(model).collect()
    }

    fn draw_names(&self, frame: &mut Frame, labels: &mut Labels, view: TagView) -> Vec<Landmark> {
        let TagView { projection, context, .. } = view;
        let model = context.model;
        let own_team = model.team_of(&model.subject);
        let mut to_be_taken = Vec::new();
        for (mut landmark, beacon) in beacons(model).zip(&model.beacons) {
            landmark.name = format!("#{} {}", landmark.mark, landmark.name);
            landmark.draw_name(frame, labels, projection);
            if beacon.holder != own_team || beacon.is_contested {
                to_be_taken.push(landmark);
            }
        }
        to_be_taken.sort_by_key(|beacon| beacon.place.distance(model.eye));
        to_be_taken.truncate(BEACONS_POINTED_AT);
        to_be_taken
    }

    /// Round each beacon is the space in which an enemy keeps it from being taken.
    fn figures(&self, model: &Model) -> Vec<(Place, Figure)> {
        let figures = model.beacons.iter().flat_map(|beacon| {
            let badge = beacon.holder.map_or(Badge::NEUTRAL, Badge::of_team);
            [Figure::Zone(BEACON_GUARD, badge.livery), Figure::Beacon(badge)]
                .map(|it| (beacon.place, it))
        });
        figures.collect()
    }
}
