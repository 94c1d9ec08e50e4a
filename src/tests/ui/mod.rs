//! The screens that belong to no game.

pub mod editor;
pub mod menu;
pub mod own_pictures;
pub mod sizes_and_ascii;
pub mod text_input;
