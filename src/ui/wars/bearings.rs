//! The rows that say how far away each landmark is.

use super::landmarks::Landmark;
use super::modes;
use super::scene::{DrawContext, Target};
use crate::base::PersonId;
use crate::term::{Frame, Rect, Spot, Tone};
use crate::ui::controls::{Bindings, Control, Side};
use crate::wars::Place;

/// The mode's own, and one each for the nearest enemy and the nearest planet.
pub fn rows(context: DrawContext) -> i32 {
    modes::of(context.model).rows(context).len() as i32 + 2
}

/// Each kind has a row of its own, so that nothing jumps about. A click on a row flies there.
pub fn draw(
    frame: &mut Frame,
    mut area: Rect,
    context: DrawContext,
    person: PersonId,
    keys: &Bindings,
) {
    let model = context.model;
    let mut row = |landmark: Option<Landmark>, control: Option<Control>, otherwise: &str| {
        let line = area.cut_top(1);
        let Some(landmark) = landmark else { return frame.text(line, otherwise, Tone::Faint) };
        let key = control.map(|control| Spot::Key(keys.key(Side::Left, control)));
        let spot = key.unwrap_or(Spot::of(Target::Cell(person, landmark.place)));
        draw_row(&landmark, frame, line, model.eye, spot);
    };
    for (landmark, otherwise) in modes::of(model).rows(context) {
        row(landmark, None, otherwise);
    }
    row(Landmark::nearest_enemy(context), Some(Control::Hunt), "No opponents");
    row(Landmark::nearest_planet(model), Some(Control::Planet), "No planets");
}

fn draw_row(landmark: &Landmark, frame: &mut Frame, mut line: Rect, from: Place, spot: Spot) {
    frame.spot(line, spot);
    let tone = if frame.is_hovered(line) { Tone::Selected } else { Tone::Text };
    let (east, south) = from.offset_to(landmark.place);
    let way = match (east, south) {
        (0, 0) => "here".into(),
        _ => format!("{} {}", along(east, '←', '→'), along(south, '↑', '↓')),
    };
    frame.text(line.cut_right(7), &way, tone);
    line.cut_right(1);
    frame.fill_with(line.cut_left(2).part(0, 0, 1, 1), landmark.mark, landmark.patch);
    frame.text(line, &landmark.name, tone);
}

/// The way and the cells to go along one axis, in three columns.
fn along(cells: i32, back: char, forward: char) -> String {
    match cells {
        0 => "   ".into(),
        ..0 => format!("{back}{:<2}", -cells),
        _ => format!("{forward}{cells:<2}"),
    }
}
