//! What the games that count for one table of points are called.

use crate::base::choices::GameKind;
use crate::base::text::counted;
use crate::wire::series_view::EveningView;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Evening,
    /// Nothing but rounds of StahrWars, with nobody hosting at a screen.
    Tournament,
}

impl Occasion {
    pub fn of(evening: &EveningView) -> Self {
        let is_tournament = evening.bill.as_ref().is_some_and(|bill| {
            bill.mode.kind() == GameKind::Wars && bill.number == 0 && bill.host.is_none()
        });
        if is_tournament { Self::Tournament } else { Self::Evening }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Evening => "evening",
            Self::Tournament => "tournament",
        }
    }

    /// What it consists of.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Evening => "game",
            Self::Tournament => "round",
        }
    }

    /// "after 3 games".
    pub fn after(self, played: u32) -> String {
        format!("after {}", counted(played as usize, self.unit()))
    }
}
