//! What the mouse can point at in StahrWars.

use crate::base::person::PersonId;
use crate::wars::space::{Place, Sector};
use crate::wars::team::Team;

#[derive(Clone, Copy)]
pub enum Target {
    /// In the view of this seat.
    Cell(PersonId, Place),
    Sector(Sector),
    /// A team for this person to change to.
    Team(PersonId, Team),
}
