//! What only a guest by SSH has: a choice of seat, and a way back to it.

use crate::base::Name;

/// The seat that a guest asks for, in place of any that they have.
#[derive(Clone, Debug, PartialEq)]
pub enum SeatRequest {
    Play(Name),
    Watch(Name),
    /// The seat whose screen showed this code, as it was typed.
    Return(String),
}

/// How a guest comes back after a broken link.
#[derive(Clone, Debug, PartialEq)]
pub enum WayBack {
    PublicKey,
    Code(String),
    /// A spectator has nothing to come back to, nor has anyone once the series is over.
    NotNeeded,
}

impl WayBack {
    /// For the bottom row. It is always on screen, since nobody knows when a link will break.
    pub fn reminder(&self) -> Option<String> {
        match self {
            Self::Code(code) => Some(format!(" code {code} ")),
            Self::PublicKey | Self::NotNeeded => None,
        }
    }

    /// It completes a sentence such as "If your link breaks, …".
    pub fn steps(&self, name: &Name) -> Option<String> {
        match self {
            Self::PublicKey => Some("ssh again from this computer".into()),
            Self::Code(code) => Some(format!("ssh again as {name} and give the code {code}")),
            Self::NotNeeded => None,
        }
    }

    pub fn advice(&self, name: &Name) -> Option<String> {
        self.steps(name).map(|steps| format!("If your link breaks, {steps}."))
    }
}
