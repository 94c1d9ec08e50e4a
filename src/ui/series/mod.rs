//! The screens that belong to the whole evening, and not to one game.

pub mod drawing;
pub mod finale;
mod gallery;
pub mod points;
mod quiz;
pub mod rule_card;
