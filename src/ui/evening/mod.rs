//! The screens that belong to the whole evening, and not to one game.

mod exhibition;
pub mod finale;
mod occasion;
pub mod points;
pub mod studio;
