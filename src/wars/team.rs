//! Teams, and the planets that they fight over.

use super::space::Place;
use crate::base::words;

words!(Team { Red = "red", Blue = "blue", Green = "green", Yellow = "yellow" });

impl Team {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Red => "Red",
            Self::Blue => "Blue",
            Self::Green => "Green",
            Self::Yellow => "Yellow",
        }
    }
}

words!(
    /// How people come by their teams. Bots fill the gaps.
    Sides {
        /// Each joins the team with the fewest people.
        Even = "even",
        /// The same, and each may then change.
        Chosen = "chosen",
        /// All the people are one team, against the bots.
        Together = "together",
    }
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamStanding {
    pub team: Team,
    pub score: u32,
    /// The planet round which its new ships start.
    pub home: Place,
}

/// A planet that scores for the team that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beacon {
    pub place: Place,
    pub holder: Option<Team>,
    /// Ships of more than one team are near it, so that none of them can take it.
    pub is_contested: bool,
    /// A ship of its holder has been on it with a teammate near, so that it scores more.
    pub is_fortified: bool,
}

impl Beacon {
    /// A fortified beacon earns so many times as much. With less, a team does best to scatter.
    pub const FORTIFIED_WORTH: u32 = 4;
}
