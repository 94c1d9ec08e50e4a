//! The screens that belong to the whole evening, and not to one game.

pub mod points;
