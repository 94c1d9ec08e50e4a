//! The seats that get live events, which are those that sent `hi`.
//!
//! A player follows their own ship, and a spectator any ship. Viewers are filed by sector, so an
//! event costs work only for those in range of it.

use std::collections::BTreeSet;

use smart_default::SmartDefault;

use crate::base::IdMap;
use crate::host::room::SeatId;
use crate::wars::rules::state::PlayerId;
use crate::wars::space::{Sector, sensed_from};

#[derive(Clone, Copy, Debug, Default)]
struct Viewer {
    /// Whose ship it follows.
    subject: Option<PlayerId>,
    /// The middle of the sectors that it has been told about.
    centre: Option<Sector>,
}

#[derive(Debug, SmartDefault)]
pub struct Viewers {
    viewers: IdMap<SeatId, Viewer>,
    #[default(vec![Vec::new(); Sector::COUNT])]
    by_centre: Vec<Vec<SeatId>>,
    by_subject: IdMap<PlayerId, Vec<SeatId>>,
    /// The spectators who have no ship to follow.
    idle: BTreeSet<SeatId>,
    /// The spectators who hear of the whole universe. They have no centre.
    of_the_field: BTreeSet<SeatId>,
}

impl Viewers {
    pub fn len(&self) -> usize {
        self.viewers.len()
    }

    pub fn contains(&self, seat: SeatId) -> bool {
        self.viewers.get(seat).is_some()
    }

    /// It starts out idle.
    pub fn add(&mut self, seat: SeatId) {
        self.viewers.insert(seat, Viewer::default());
        self.idle.insert(seat);
    }

    pub fn all(&self) -> impl Iterator<Item = SeatId> {
        self.viewers.iter().map(|(seat, _)| seat)
    }

    pub fn sensing(&self, sector: Sector) -> impl Iterator<Item = SeatId> {
        self.centred_in(sensed_from(sector)).chain(self.of_the_field())
    }

    pub fn open_field_to(&mut self, seat: SeatId) {
        self.set_centre(seat, None);
        self.of_the_field.insert(seat);
    }

    pub fn hears_field(&self, seat: SeatId) -> bool {
        self.of_the_field.contains(&seat)
    }

    pub fn of_the_field(&self) -> impl Iterator<Item = SeatId> {
        self.of_the_field.iter().copied()
    }

    pub fn remove(&mut self, seat: SeatId) {
        if self.contains(seat) {
            self.set_centre(seat, None);
            self.stop_following(seat);
            self.viewers.remove(seat);
            self.of_the_field.remove(&seat);
        }
    }

    pub fn centre(&self, viewer: SeatId) -> Option<Sector> {
        self.viewers[viewer].centre
    }

    pub fn set_centre(&mut self, viewer: SeatId, centre: Option<Sector>) {
        if let Some(old) = self.centre(viewer) {
            self.by_centre[old.index()].retain(|&other| other != viewer);
        }
        if let Some(new) = centre {
            self.by_centre[new.index()].push(viewer);
        }
        self.viewers[viewer].centre = centre;
    }

    pub fn forget_centres(&mut self) {
        for viewers in &mut self.by_centre {
            for viewer in viewers.drain(..) {
                self.viewers[viewer].centre = None;
            }
        }
    }

    pub fn centred_in(&self, at: impl Iterator<Item = Sector>) -> impl Iterator<Item = SeatId> {
        at.flat_map(|centre| self.by_centre[centre.index()].iter().copied())
    }

    pub fn followers(&self, subject: PlayerId) -> &[SeatId] {
        self.by_subject.get(subject).map_or(&[], Vec::as_slice)
    }

    pub fn follow(&mut self, viewer: SeatId, subject: PlayerId) {
        self.stop_following(viewer);
        self.viewers[viewer].subject = Some(subject);
        match self.by_subject.get_mut(subject) {
            Some(followers) => followers.push(viewer),
            None => self.by_subject.insert(subject, vec![viewer]),
        }
    }

    fn stop_following(&mut self, viewer: SeatId) {
        self.idle.remove(&viewer);
        if let Some(subject) = self.viewers[viewer].subject.take() {
            self.by_subject[subject].retain(|&other| other != viewer);
        }
    }

    /// Makes the spectators of a player who has left idle.
    pub fn release_followers(&mut self, subject: PlayerId) {
        for viewer in self.by_subject.remove(subject).unwrap_or_default() {
            self.viewers[viewer].subject = None;
            self.idle.insert(viewer);
        }
    }

    pub fn idle(&self) -> Vec<SeatId> {
        self.idle.iter().copied().collect()
    }
}
