//! Each ship's colour and mark. In a team they are the team's.
//!
//! They depend only on what the host tells everyone, so every terminal shows the same ones.

use crate::base::Name;
use crate::term::{Frame, Livery, Rect, Tone};
use crate::ui::liveries;
use crate::wars::{Model, Team};
use crate::wire::RoomView;

/// Digits are left out, since on the map they count ships, and so is O, which looks like a planet.
const MARKS: &str = "ABCDEFGHIJKLMNPQRSTUVWXYZabcdefghijklmnpqrstuvwxyz";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Badge {
    pub mark: char,
    pub livery: Livery,
}

impl Badge {
    /// For a beacon that no team holds.
    pub const NEUTRAL: Self = Self { mark: '●', livery: Livery::White };

    /// The mark is the first letter of the name that is not `taken`, or else any that is free.
    fn new(name: &Name, livery: Livery, taken: &[char]) -> Self {
        let own_letters = name.as_str().chars().filter(char::is_ascii_alphabetic);
        let mut marks = own_letters.map(|letter| letter.to_ascii_uppercase()).chain(MARKS.chars());
        let mark =
            marks.find(|&mark| MARKS.contains(mark) && !taken.contains(&mark)).unwrap_or('A');
        Self { mark, livery }
    }

    pub const fn of_team(team: Team) -> Self {
        let (mark, livery) = match team {
            Team::Red => ('R', Livery::Red),
            Team::Blue => ('B', Livery::Blue),
            Team::Green => ('G', Livery::Green),
            Team::Yellow => ('Y', Livery::Lemon),
        };
        Self { mark, livery }
    }

    pub const fn hull(self) -> Tone {
        Tone::Hull(self.livery)
    }

    pub const fn paint(self) -> Tone {
        Tone::Paint(self.livery)
    }

    /// Writes the mark at the start of `line`, and takes that room and a space from it.
    pub fn write(self, frame: &mut Frame, line: &mut Rect) {
        frame.fill_with(line.cut_left(1).row(0), self.mark, self.hull());
        line.cut_left(1);
    }
}

#[derive(Default)]
pub struct Badges {
    /// Everyone's number and name. In a crowd larger than there are marks it is empty.
    roll: Vec<(usize, Name)>,
    users: usize,
    /// One for each in the roll.
    given: Vec<Badge>,
}

impl Badges {
    pub fn update(&mut self, model: &Model) {
        let mut roll = Vec::new();
        if model.captains.len() <= MARKS.len() {
            roll.extend(model.captains.iter().map(|(name, it)| (it.badge as usize, name.clone())));
        }
        // People have the first choice of letters.
        roll.sort_by_key(|(number, name)| (name.is_bot(), *number));
        // Who is in the room decides the colours.
        if roll != self.roll || model.room.users.len() != self.users {
            self.users = model.room.users.len();
            self.given = give_out(&roll, &model.room);
            self.roll = roll;
        }
    }

    pub fn of(&self, name: &Name, model: &Model) -> Badge {
        if let Some(team) = model.team_of(name) {
            return Badge::of_team(team);
        }
        match self.roll.iter().position(|(_, other)| other == name) {
            Some(index) => self.given[index],
            None => Badge::new(name, liveries::of(name, &model.room), &[]),
        }
    }
}

fn give_out(roll: &[(usize, Name)], room: &RoomView) -> Vec<Badge> {
    let mut taken = Vec::new();
    let mut badges = Vec::new();
    for (_, name) in roll {
        let badge = Badge::new(name, liveries::of(name, room), &taken);
        taken.push(badge.mark);
        badges.push(badge);
    }
    badges
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn marks(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let names = names.into_iter().map(|name| name.as_ref().parse().unwrap());
        give_out(&Vec::from_iter(names.enumerate()), &RoomView::default())
            .iter()
            .map(|badge| badge.mark)
            .collect()
    }

    #[test]
    fn a_mark_is_the_first_free_letter_of_the_name() {
        assert_eq!(marks(["Bob", "bea", "~Bolt", "한글"]), "BELA");
    }

    #[test]
    fn no_two_share_a_mark_while_there_are_enough() {
        let marks = marks((0..MARKS.len()).map(|number| format!("Ann{number}")));
        assert_eq!(BTreeSet::from_iter(marks.chars()).len(), MARKS.len());
    }
}
