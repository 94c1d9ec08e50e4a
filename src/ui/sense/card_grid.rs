//! A card for every player, with words above and below, as large as fits and in pages if need be.

use crate::term::{Frame, Key, Rect, Spot, Tone, columns};
use crate::ui::pictures::art::{Card, Size};

/// The room that the words round one card need.
#[derive(Clone, Copy)]
pub struct Words {
    pub columns: i32,
    pub rows: i32,
}

#[derive(Clone, Copy)]
pub struct CardGrid {
    pub area: Rect,
    pub card: Card,
    words: Words,
    count: usize,
    across: i32,
    down: i32,
}

impl CardGrid {
    pub fn new(area: Rect, count: usize, words: Words) -> Self {
        let grid = |card: Card| {
            let across = area.width / (card.columns() + 1).max(words.columns);
            (card, across, area.height / (card.rows() + words.rows))
        };
        let wanted = count.max(1) as i32;
        let fitting =
            Card::largest_first().map(grid).find(|(_, across, down)| across * down >= wanted);
        let (card, mut across, mut down) = fitting.unwrap_or(grid(Card::new(Size::Medium)));
        if fitting.is_some() {
            down = (wanted + across - 1) / across;
            across = (wanted + down - 1) / down;
        }
        Self { area, card, words, count, across: across.max(1), down: down.max(1) }
    }

    pub fn per_page(&self) -> usize {
        (self.across * self.down) as usize
    }

    pub fn pages(&self) -> usize {
        self.count.div_ceil(self.per_page()).max(1)
    }

    /// The items on a page, each with its place. The pages go round.
    pub fn places<T: Copy>(&self, items: &[T], page: usize) -> Vec<(Rect, T)> {
        let items = items.chunks(self.per_page()).nth(page % self.pages()).unwrap_or_default();
        let needed = self.card.rows() + self.words.rows;
        let height = (self.area.height / self.down).min(needed + 1);
        let mut area = self.area.centred(self.area.width, height * (self.down - 1) + needed);
        let width = (area.width / self.across).min(self.card.columns().max(self.words.columns) + 8);
        let mut places = Vec::new();
        for row in items.chunks(self.across as usize) {
            let mut line = area.cut_top(height).centred(row.len() as i32 * width, height);
            places.extend(row.iter().map(|&item| (line.cut_left(width), item)));
        }
        places
    }

    /// Takes the top row of `place` for a name. It lies on a band of the player's colour, which joins
    /// it to the card below and parts it from the words of the card above.
    pub fn draw_name(&self, frame: &mut Frame, place: &mut Rect, name: &str, tone: Tone) {
        let width = self.card.columns().max(columns(name));
        let band = place.cut_top(1).centred(width, 1);
        frame.fill(band, tone);
        frame.centre(band, name, tone);
    }

    /// Takes the card's rows off the top of `place`, and gives where the card goes in them.
    pub fn cut_card(&self, place: &mut Rect) -> Rect {
        place.cut_top(self.card.rows()).centred(self.card.columns(), self.card.rows())
    }

    /// Says in `title` which page this is, if there are several.
    pub fn draw_page_number(&self, frame: &mut Frame, mut title: Rect, page: usize) {
        if self.pages() > 1 {
            let label = format!(" page {} of {} ", page % self.pages() + 1, self.pages());
            frame.link(&mut title, &label, Tone::Bar, Spot::Key(Key::Tab));
        }
    }
}
