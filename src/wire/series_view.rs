//! The series, as one seat has been told of it.

use std::collections::BTreeSet;

use super::series::{CurrentGame, Event, PartyNews, Placing, Total};
use crate::base::{Mode, Name, Time, counted, joined, limits, seconds};

#[derive(Clone, Debug, Default)]
pub struct SeriesView {
    /// None until the welcome is whole, and in some recordings.
    pub current_game: Option<CurrentGame>,
    pub ready: BTreeSet<Name>,
    pub games_played: u32,
    /// The leaders, the best first.
    pub totals: Vec<Total>,
    /// The last game that this seat was told of.
    pub last_game: Vec<Placing>,
    pub last_mode: Option<Mode>,
    pub party: Option<PartyNews>,
    pub feats: Vec<(Name, String)>,
    pub is_over: bool,
}

/// Those with the most points, if anyone has any.
pub fn champions(totals: &[Total]) -> Vec<&Name> {
    let most = totals.first().map_or(0, |total| total.points);
    let leaders = totals.iter().take_while(|total| total.points == most && most > 0);
    leaders.map(|total| &total.name).collect()
}

pub fn champions_in_words(totals: &[Total]) -> Option<String> {
    let points = counted(totals.first()?.points as usize, "point");
    match champions(totals)[..] {
        [] => None,
        [champion] => Some(format!("{champion} is the champion, with {points}.")),
        ref several => {
            Some(format!("{} share the title, with {points}.", joined(several, " and ")))
        }
    }
}

impl SeriesView {
    pub fn host(&self) -> Option<&Name> {
        self.current_game.as_ref()?.host.as_ref()
    }

    /// How often the game has been changed.
    pub fn number(&self) -> u32 {
        self.current_game.as_ref().map_or(0, |it| it.number)
    }

    pub fn mode(&self) -> Option<Mode> {
        Some(self.current_game.as_ref()?.mode)
    }

    pub fn apply(&mut self, event: Event, now: Time) {
        match event {
            Event::Plan(current_game) => self.current_game = Some(current_game),
            Event::Eager(name, true) if self.ready.len() < limits::READY => {
                self.ready.insert(name);
            }
            Event::Eager(name, _) => {
                self.ready.remove(&name);
            }
            Event::Renamed(old, new) => {
                let host = self.current_game.as_mut().and_then(|it| it.host.as_mut());
                let totals = self.totals.iter_mut().map(|total| &mut total.name);
                let placings = self.last_game.iter_mut().map(|placing| &mut placing.name);
                for name in totals.chain(placings).chain(host).filter(|name| **name == old) {
                    *name = new.clone();
                }
            }
            Event::Result(mode, placings) => {
                self.last_mode = Some(mode);
                self.last_game = placings;
            }
            Event::Scoreboard(games, totals) => {
                self.games_played = games;
                self.totals = totals;
            }
            Event::Party(step, steps, left, next) => {
                self.party = Some(PartyNews {
                    step,
                    steps,
                    next,
                    due: left.map(|left| now + seconds(left.into())),
                })
            }
            Event::Feat(name, words) => {
                self.feats.truncate(limits::STANDINGS_TOLD);
                self.feats.push((name, words));
            }
            Event::Over => self.is_over = true,
            // The client answers it with a new model.
            Event::Play(_) => {}
            // Only the history needs it.
            Event::GameId(..) => {}
        }
    }

    /// Each row of the table with its place. Equal points share a place.
    pub fn places(&self) -> impl Iterator<Item = (usize, &Total)> {
        self.totals.iter().map(|total| {
            let ahead = self.totals.iter().filter(|other| other.points > total.points).count();
            (ahead + 1, total)
        })
    }

    /// What the last game added to this player's points.
    pub fn gain_of(&self, name: &Name) -> Option<u32> {
        self.last_game.iter().find(|placing| placing.name == *name).map(|placing| placing.gain)
    }
}
