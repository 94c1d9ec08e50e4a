//! Words among the things in space. A label is drawn whole or not at all, and hides nothing.

use crate::term::{Frame, Rect, Tone, columns};

/// Which row beside a thing is tried first.
#[derive(Clone, Copy, PartialEq)]
pub enum Prefer {
    Above,
    Below,
}

/// The cells of an area that hold something already.
pub struct Labels {
    area: Rect,
    is_taken: Vec<bool>,
}

impl Labels {
    pub fn new(area: Rect) -> Self {
        Self { area, is_taken: vec![false; (area.width * area.height) as usize] }
    }

    /// The indexes of the part of `room` that is in the area.
    fn indexes(&self, room: Rect) -> impl Iterator<Item = usize> + use<> {
        let area = self.area;
        let room = area.part(room.x - area.x, room.y - area.y, room.width, room.height);
        let index = move |x: i32, y: i32| ((y - area.y) * area.width + x - area.x) as usize;
        (room.y..room.bottom()).flat_map(move |y| (room.x..room.right()).map(move |x| index(x, y)))
    }

    /// Keeps labels off `room`.
    pub fn reserve(&mut self, room: Rect) {
        for index in self.indexes(room) {
            self.is_taken[index] = true;
        }
    }

    pub fn reserve_some(&mut self, room: Option<Rect>) {
        self.reserve(room.unwrap_or_default());
    }

    pub fn is_free(&self, room: Rect) -> bool {
        self.indexes(room).all(|index| !self.is_taken[index])
    }

    /// Writes in the first of `starts` from which the words fit. Says whether there was one.
    fn write(
        &mut self,
        frame: &mut Frame,
        starts: impl IntoIterator<Item = (i32, i32)>,
        text: &str,
        tone: Tone,
    ) -> bool {
        let width = columns(text);
        // A space on each side keeps the words from running into whatever is beside them.
        let with_margins = |x, y| Rect::new(x - 1, y, width + 2, 1);
        let found = starts.into_iter().find(|&(x, y)| {
            let is_inside = self.area.contains(x, y) && self.area.contains(x + width - 1, y);
            is_inside && self.is_free(with_margins(x, y))
        });
        let Some((x, y)) = found else { return false };
        let line = Rect::new(x, y, width, 1);
        frame.text(line, text, tone);
        self.reserve(line);
        true
    }

    pub fn write_at(&mut self, frame: &mut Frame, x: i32, y: i32, text: &str, tone: Tone) -> bool {
        self.write(frame, [(x, y)], text, tone)
    }

    /// Writes in the row above or below `thing`, as nearly over its middle as there is room.
    pub fn write_over(
        &mut self,
        frame: &mut Frame,
        thing: Rect,
        prefer: Prefer,
        text: &str,
        tone: Tone,
    ) -> bool {
        let width = columns(text);
        let centred = thing.x + (thing.width - width) / 2;
        let (above, below) = (thing.y - 1, thing.bottom());
        let rows = if prefer == Prefer::Above { [above, below] } else { [below, above] };
        let is_over = move |&x: &i32| x < thing.right() && x + width > thing.x;
        let starts = rows.into_iter().flat_map(|y| {
            outwards(width).map(move |shift| centred + shift).filter(is_over).map(move |x| (x, y))
        });
        self.write(frame, starts, text, tone)
    }

    /// Writes to the right or left of `thing`, or else above or below it.
    pub fn write_beside(&mut self, frame: &mut Frame, thing: Rect, text: &str, tone: Tone) -> bool {
        let sides = [(thing.right() + 1, thing.y), (thing.x - 1 - columns(text), thing.y)];
        self.write(frame, sides, text, tone)
            || self.write_over(frame, thing, Prefer::Below, text, tone)
    }

    /// Writes on `spot`, or as near to it as there is room.
    pub fn write_near(&mut self, frame: &mut Frame, spot: Rect, text: &str, tone: Tone) -> bool {
        let width = columns(text);
        let last_start = (self.area.right() - width).max(self.area.x);
        let x = (spot.x + (spot.width - width) / 2).clamp(self.area.x, last_start);
        let starts = outwards(4)
            .flat_map(|down| outwards(width.max(4)).map(move |across| (x + across, spot.y + down)));
        self.write(frame, starts, text, tone)
    }
}

/// 0, 1, -1, 2, -2, and so on as far as `most`.
fn outwards(most: i32) -> impl Iterator<Item = i32> {
    std::iter::once(0).chain((1..=most).flat_map(|step| [step, -step]))
}
