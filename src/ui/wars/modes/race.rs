//! The race on the screen: the hoard and the leader.

use crate::base::{Pace, counted};
use crate::term::palette;
use crate::term::{Frame, Livery, Tone};
use crate::ui::wars::figure::Figure;
use crate::ui::wars::headline::Headline;
use crate::ui::wars::labels::Labels;
use crate::ui::wars::landmarks::Landmark;
use crate::ui::wars::mode::{ModeScreen, Objective};
use crate::ui::wars::projection::arrow;
use crate::ui::wars::scene::{DrawContext, TagView};
use crate::wars::modes::race::tuning::HOARD_REACH;
use crate::wars::{Due, Model, Place};

pub struct Race;

fn hoard(context: DrawContext) -> Option<Landmark> {
    let hoard = context.model.hoard?;
    let name = match hoard.due {
        Some(due) => format!("Hoard {}", context.wait_for(due)),
        None => "Hoard".into(),
    };
    let (patch, livery) = (Tone::Hot, Livery::Lemon);
    Some(Landmark { place: hoard.place, mark: '$', name, patch, livery })
}

impl ModeScreen for Race {
    /// At the other paces there is nothing to do but wait, and a countdown shows it.
    fn at_prize(&self, model: &Model) -> Option<&'static str> {
        let must_end_turn = model.pace == Pace::Turns && model.hoard.is_some();
        must_end_turn.then_some("The hoard is on its way: end your turn")
    }

    fn objectives(&self, model: &Model) -> Vec<Objective> {
        model.hoard.iter().map(|hoard| Objective { place: hoard.place, holder: None }).collect()
    }

    fn headline(&self, before: &[Objective], model: &Model, watches: bool) -> Option<Headline> {
        let place = model.hoard.filter(|_| before.is_empty())?.place;
        let words = if watches {
            format!("coming to {}", place.sector())
        } else {
            let cells = counted(model.eye.distance(place) as usize, "cell");
            format!("coming {cells} {}", arrow(model.eye, place))
        };
        Some(Headline::new("Hoard", words, Tone::Of(palette::GOLD)))
    }

    fn interest(&self, place: Place, model: &Model) -> u32 {
        model.hoard.map_or(0, |hoard| 20_u32.saturating_sub(place.distance(hoard.place)))
    }

    fn countdown(&self, model: &Model) -> Option<Due> {
        model.hoard?.due
    }

    fn rows(&self, context: DrawContext) -> Vec<(Option<Landmark>, &'static str)> {
        let (leader, enemy) = (Landmark::leader(context), Landmark::nearest_enemy(context));
        let is_nearest = leader.as_ref().zip(enemy).is_some_and(|(a, b)| a.name == b.name);
        let otherwise = match &context.model.leader {
            Some(leader) if *leader == context.model.subject => "♛ You lead",
            Some(_) if is_nearest => "Leader is nearest",
            Some(_) => "♛ Leader is down",
            None => "No leader",
        };
        vec![(hoard(context), "No hoard"), (leader.filter(|_| !is_nearest), otherwise)]
    }

    fn site(&self, context: DrawContext) -> Option<Landmark> {
        hoard(context)
    }

    fn figures(&self, model: &Model) -> Vec<(Place, Figure)> {
        let to_come = model.hoard.iter().filter(|hoard| hoard.due.is_some());
        to_come.map(|hoard| (hoard.place, Figure::Zone(HOARD_REACH, Livery::Lemon))).collect()
    }

    fn draw_names(&self, frame: &mut Frame, labels: &mut Labels, view: TagView) -> Vec<Landmark> {
        let TagView { projection, context, .. } = view;
        let Some(mut hoard) = hoard(context) else { return Vec::new() };
        if let Some(due) = self.countdown(context.model) {
            hoard.name = format!("Hoard ({})", context.wait_for(due));
            if let Some(cell) = projection.cell(hoard.place) {
                labels.write_near(
                    frame,
                    cell,
                    &format!("Hoard in {}", context.wait_for(due)),
                    hoard.paint(),
                );
            }
        }
        vec![hoard]
    }
}
