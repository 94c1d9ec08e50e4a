//! What the games that count for one table of points are called.

use crate::base::text::counted;
use crate::games::{self, modes};
use crate::wire::series_view::SeriesView;

#[derive(Clone, Copy, PartialEq)]
pub enum SeriesKind {
    Series,
    /// Nothing but rounds of StahrWars, with nobody hosting at a screen.
    Tournament,
}

impl SeriesKind {
    pub fn of(series: &SeriesView) -> Self {
        let is_tournament = series.current_game.as_ref().is_some_and(|current_game| {
            games::runs_rounds(modes::info(current_game.mode).kind)
                && current_game.number == 0
                && current_game.host.is_none()
        });
        if is_tournament { Self::Tournament } else { Self::Series }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Series => "evening",
            Self::Tournament => "tournament",
        }
    }

    /// What it consists of.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Series => "game",
            Self::Tournament => "round",
        }
    }

    /// "after 3 games".
    pub fn after(self, played: u32) -> String {
        format!("after {}", counted(played as usize, self.unit()))
    }
}
