//! Drawing a position of the puzzle.

use super::layout::{Layout, Target};
use crate::base::{Square, counted};
use crate::pictures::PictureId;
use crate::puzzle::{Position, Slot, Step};
use crate::term::Depth;
use crate::term::{Frame, Key, Livery, Pixel, Rect, Spot, Tone, draw_heading};
use crate::ui::pictures::art::{Card, Size};

/// Each with the hidden pictures that it may be. Those that may be the same ones lie together.
pub fn pictures_left(position: &Position) -> Vec<(PictureId, Vec<Slot>)> {
    let open: Vec<_> =
        position.open_slots().into_iter().map(|slot| (slot, position.candidates(slot))).collect();
    let slots_of =
        |id| open.iter().filter(|(_, ids)| ids.contains(&id)).map(|&(slot, _)| slot).collect();
    let mut pictures: Vec<(_, Vec<_>)> =
        position.pictures.ids().into_iter().map(|id| (id, slots_of(id))).collect();
    pictures.retain(|(_, slots)| !slots.is_empty());
    pictures.sort_by(|(_, one), (_, other)| one.cmp(other));
    pictures
}

/// Each hidden picture's letter has a colour of its own.
fn tone_of(slot: Slot) -> Tone {
    Tone::Hull(Livery::ALL[slot as usize])
}

#[derive(Clone, Copy)]
pub enum Pointer {
    Square(Square),
    /// A place in the gallery.
    Picture(usize),
    Review {
        played: Square,
        best: Square,
    },
}

pub struct Table<'a> {
    pub position: &'a Position,
    pub pointer: Pointer,
    pub page: usize,
    pub advice: String,
}

impl Table<'_> {
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let pictures = pictures_left(self.position);
        let layout = Layout::new(area, pictures.len());
        frame.paragraph(&mut { layout.advice }, &self.advice, Tone::Strong);
        self.draw_board(frame, layout.board);
        self.draw_hidden(frame, layout.hidden);
        self.draw_gallery(frame, &layout, &pictures);
    }

    /// The square that shows in every picture.
    fn lit(&self) -> Option<Square> {
        match self.pointer {
            Pointer::Square(square) | Pointer::Review { best: square, .. } => Some(square),
            Pointer::Picture(_) => None,
        }
    }

    fn attacks(&self) -> impl Iterator<Item = (Square, [bool; 3])> {
        self.position.steps.iter().filter_map(|step| match *step {
            Step::Attack { square, is_black } => Some((square, is_black)),
            Step::Guess { .. } => None,
        })
    }

    fn draw_board(&self, frame: &mut Frame, area: Rect) {
        let scale = area.height / 10;
        for square in Square::all() {
            let cell = area.part(
                3 + 2 * scale * square.column(),
                1 + scale * square.row(),
                2 * scale,
                scale,
            );
            let middle = cell.centred(2, 1);
            let attack = self.attacks().position(|(attacked, _)| attacked == square);
            let (mark, tone) = match (attack, self.pointer) {
                (_, Pointer::Review { played, .. }) if played == square => {
                    ("[]".into(), Tone::Pointer)
                }
                (_, Pointer::Review { best, .. }) if best == square => {
                    ("<>".into(), Tone::Selected)
                }
                (None, _) if self.lit() == Some(square) => ("[]".into(), Tone::Pointer),
                (Some(index), _) => (
                    format!("{:2}", index + 1),
                    if self.lit() == Some(square) { Tone::Pointer } else { Tone::Button },
                ),
                (None, _)
                    if (square.column() + square.row()) % 2 == 1
                        && frame.theme.depth == Depth::True =>
                {
                    ("·".into(), Tone::UnknownShaded)
                }
                (None, _) => ("·".into(), Tone::Unknown),
            };
            frame.fill(cell, tone);
            frame.text(middle, &mark, tone);
            frame.spot(cell, Spot::of(Target::Square(square)));
            if square.row() == 0 {
                frame.text(Rect { y: area.y, ..middle }, &square.letter().to_string(), Tone::Faint);
            }
            if square.column() == 0 {
                frame.text(
                    Rect { x: area.x, ..middle },
                    &format!("{:2}", square.row() + 1),
                    Tone::Faint,
                );
            }
        }
    }

    /// What is known of each: with room as a card, and otherwise as its squares in a row.
    fn draw_hidden(&self, frame: &mut Frame, mut area: Rect) {
        let card = Card::bare(Size::Medium);
        let has_cards = area.height >= 3 * (card.rows() + 1) - 1;
        for &slot in Slot::ALL {
            let mut room = area.cut_top(if has_cards { card.rows() + 1 } else { 3 });
            let found = self.position.found(slot).map(|id| &self.position.pictures[id]);
            let shown = self.attacks().map(|(square, is_black)| (square, is_black[slot as usize]));
            let shown: Vec<_> = shown.collect();
            if has_cards {
                let known = |square| match found {
                    Some(picture) => Some(picture.black.contains(square)),
                    None => {
                        shown.iter().find(|(it, _)| *it == square).map(|&(_, is_black)| is_black)
                    }
                };
                card.paint(frame, room.cut_left(card.columns() + 1), Tone::Unknown, |square| {
                    Pixel {
                        tone: if known(square).is_some() { Tone::Paper } else { Tone::Unknown },
                        is_ink: known(square) == Some(true),
                    }
                });
            }
            let mut line = room.cut_top(1);
            frame.write(&mut line, &format!(" {slot} "), tone_of(slot));
            let words = match found {
                Some(picture) => picture.name.clone(),
                None => match self.position.candidates(slot).len() {
                    1 => "certain".into(),
                    count => format!("any of {count}"),
                },
            };
            let mut line = if has_cards { room.cut_top(1) } else { line.inset(1, 0) };
            frame.write(&mut line, &words, if found.is_some() { Tone::Accent } else { Tone::Text });
            let mut line = room.cut_top(1);
            for (number, &(_, is_black)) in (1..).zip(&shown).filter(|_| !has_cards) {
                frame.write(
                    &mut line,
                    &format!("{number:2}"),
                    if is_black { Tone::OnInk } else { Tone::Paper },
                );
            }
        }
    }

    fn draw_gallery(
        &self,
        frame: &mut Frame,
        layout: &Layout,
        pictures: &[(PictureId, Vec<Slot>)],
    ) {
        let gallery = layout.gallery;
        let chosen = if let Pointer::Picture(index) = self.pointer { Some(index) } else { None };
        let page = chosen.map_or(self.page, |index| index / gallery.capacity()) % gallery.pages();
        let mut heading = layout.heading;
        draw_heading(
            frame,
            &mut { heading },
            &format!("{} left", counted(pictures.len(), "picture")),
        );
        if gallery.pages() > 1 {
            let label = format!(" page {} of {} (Tab) ", page + 1, gallery.pages());
            let mut button = heading.cut_right(label.len() as i32);
            frame.link(&mut button, &label, Tone::Button, Spot::Key(Key::Tab));
        }
        // While all may be any, the letters would say nothing.
        let has_letters = pictures.iter().any(|(_, slots)| slots.len() < Slot::ALL.len());
        for (index, mut place) in gallery.places(page) {
            let ((id, slots), is_chosen) = (&pictures[index], chosen == Some(index));
            let picture = &self.position.pictures[*id];
            frame.spot(place, Spot::of(Target::Picture(*id)));
            let caption = place.cut_bottom(gallery.has_names.into());
            let paper = if is_chosen { Tone::Pointer } else { gallery.paper(index) };
            gallery.card.paint(frame, place, paper, |square| Pixel {
                tone: if self.lit() == Some(square) { Tone::Lit } else { paper },
                is_ink: picture.black.contains(square),
            });
            // They stand in the card's margin, so that cards can touch.
            for (row, &slot) in (0..).zip(slots).filter(|_| has_letters) {
                frame.text(place.part(0, row, 1, 1), slot.word(), tone_of(slot));
            }
            frame.centre(caption, &picture.name, if is_chosen { Tone::Accent } else { Tone::Text });
            if is_chosen && !gallery.has_names {
                frame.write_right(&mut heading, &format!("[{}]", picture.name), Tone::Pointer);
            }
        }
    }
}
