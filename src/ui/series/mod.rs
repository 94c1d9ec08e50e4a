//! The screens that belong to the whole evening, and not to one game.

pub mod drawing;
pub mod finale;
mod gallery;
mod kind;
pub mod points;
