//! The places that a captain steers by, and the rows that say how far away each is.

use super::badges::Badge;
use super::target::Target;
use super::vantage::Vantage;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::Spot;
use crate::term::theme::{Livery, Tone};
use crate::ui::controls::{Bindings, Control, Side};
use crate::wars::model::Model;
use crate::wars::space::Place;
use crate::wars::team::Beacon;

/// The race has a row each for the hoard, the leader, the nearest enemy and the nearest planet.
const RACE_ROWS: i32 = 4;
/// What the narrowest panel has for a name.
const NAME_COLUMNS: usize = 7;

pub struct Landmark {
    pub place: Place,
    pub mark: char,
    pub name: String,
    /// The tone of the mark, which is a patch of colour.
    pub patch: Tone,
    /// The colour of words about it.
    pub livery: Livery,
}

impl Landmark {
    fn badged(place: Place, badge: Badge, name: String) -> Self {
        Self { place, mark: badge.mark, name, patch: badge.hull(), livery: badge.livery }
    }

    pub fn of_ship(name: &Name, vantage: Vantage) -> Option<Self> {
        let place = vantage.model.place_of(name)?;
        Some(Self::badged(place, vantage.badge(name), vantage.title_of(name)))
    }

    pub fn hoard(vantage: Vantage) -> Option<Self> {
        let hoard = vantage.model.hoard?;
        let name = match hoard.due {
            Some(due) => format!("in {}", vantage.wait_for(due)),
            None => "Hoard".into(),
        };
        Some(Self {
            place: hoard.place,
            mark: '$',
            name,
            patch: Tone::Blast,
            livery: Livery::Lemon,
        })
    }

    /// None if the followed ship leads.
    pub fn leader(vantage: Vantage) -> Option<Self> {
        let leader = vantage.model.leader.as_ref()?;
        Self::of_ship(leader, vantage).filter(|_| *leader != vantage.model.subject)
    }

    pub fn nearest_enemy(vantage: Vantage) -> Option<Self> {
        let model = vantage.model;
        let contact = model.nearest_enemy()?;
        let place = contact.place;
        let mut on_the_map = model.whereabouts.iter();
        let in_that_sector = || {
            let found =
                on_the_map.find(|&(name, &at)| at == place.sector() && model.is_enemy(name));
            found.map(|(name, _)| name)
        };
        Some(match contact.name.or_else(in_that_sector) {
            Some(name) => Self::badged(place, vantage.badge(name), vantage.title_of(name)),
            None => {
                let name = format!("in {}", place.sector());
                Self { place, mark: '?', name, patch: Tone::Danger, livery: Livery::Red }
            }
        })
    }

    pub fn nearest_planet(model: &Model) -> Option<Self> {
        let place = nearest_planet(model)?;
        Some(Self {
            place,
            mark: 'o',
            name: "Planet".into(),
            patch: Tone::Planet,
            livery: Livery::Green,
        })
    }

    /// Each is marked with its number, and named after its holder.
    pub fn beacons(model: &Model) -> impl Iterator<Item = Self> {
        ('1'..='9').zip(&model.beacons).map(|(mark, beacon)| {
            let &Beacon { place, holder, is_contested, is_fortified } = beacon;
            let badge = holder.map_or(Badge::NEUTRAL, Badge::of_team);
            let holder = holder.map_or("Free", |team| team.title());
            let fortified = if is_fortified { "+" } else { "" };
            let state = format!("{fortified}{}", if is_contested { "!" } else { "" });
            let room = NAME_COLUMNS - state.len();
            let name = format!("{holder:.room$}{state}");
            Self::badged(place, Badge { mark, ..badge }, name)
        })
    }

    pub fn homes(model: &Model) -> impl Iterator<Item = Self> {
        model.teams.iter().map(|standing| {
            let name = format!("{} home", standing.team.title());
            Self::badged(standing.home, Badge { mark: '⌂', ..Badge::of_team(standing.team) }, name)
        })
    }

    pub const fn paint(&self) -> Tone {
        Tone::Paint(self.livery)
    }

    fn draw_row(&self, frame: &mut Frame, mut line: Rect, from: Place, spot: Spot) {
        frame.spot(line, spot);
        let tone = if frame.is_hovered(line) { Tone::Selected } else { Tone::Text };
        let (east, south) = from.offset_to(self.place);
        let way = match (east, south) {
            (0, 0) => "here".into(),
            _ => format!("{} {}", along(east, '←', '→'), along(south, '↑', '↓')),
        };
        frame.text(line.cut_right(7), &way, tone);
        line.cut_right(1);
        frame.fill_with(line.cut_left(2).part(0, 0, 1, 1), self.mark, self.patch);
        frame.text(line, &self.name, tone);
    }
}

pub fn nearest_planet(model: &Model) -> Option<Place> {
    model.planets.iter().copied().min_by_key(|planet| planet.distance(model.eye))
}

/// The way and the cells to go along one axis, in three columns.
fn along(cells: i32, back: char, forward: char) -> String {
    match cells {
        0 => "   ".into(),
        ..0 => format!("{back}{:<2}", -cells),
        _ => format!("{forward}{cells:<2}"),
    }
}

pub fn rows(model: &Model) -> i32 {
    if model.beacons.is_empty() { RACE_ROWS } else { Landmark::beacons(model).count() as i32 + 2 }
}

/// Each kind has a row of its own, so that nothing jumps about. A click on a row flies there.
pub fn draw(
    frame: &mut Frame,
    mut area: Rect,
    vantage: Vantage,
    person: PersonId,
    keys: &Bindings,
) {
    let model = vantage.model;
    let mut row = |landmark: Option<Landmark>, control: Option<Control>, otherwise: &str| {
        let line = area.cut_top(1);
        let Some(landmark) = landmark else { return frame.text(line, otherwise, Tone::Faint) };
        let key = control.map(|control| Spot::Key(keys.key(Side::Left, control)));
        let spot = key.unwrap_or(Spot::of(Target::Cell(person, landmark.place)));
        landmark.draw_row(frame, line, model.eye, spot);
    };
    let enemy = Landmark::nearest_enemy(vantage);
    if model.beacons.is_empty() {
        row(Landmark::hoard(vantage), None, "No hoard");
        let leader = Landmark::leader(vantage);
        let is_nearest = leader.as_ref().zip(enemy.as_ref()).is_some_and(|(a, b)| a.name == b.name);
        let otherwise = match &model.leader {
            Some(leader) if *leader == model.subject => "♛ You lead",
            Some(_) if is_nearest => "Leader is nearest",
            Some(_) => "♛ Leader is down",
            None => "No leader",
        };
        row(leader.filter(|_| !is_nearest), None, otherwise);
    }
    for beacon in Landmark::beacons(model) {
        row(Some(beacon), None, "");
    }
    row(enemy, Some(Control::Hunt), "No opponents");
    row(Landmark::nearest_planet(model), Some(Control::Planet), "No planets");
}
