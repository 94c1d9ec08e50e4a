//! Everything that is seen: screens draw models on a canvas, and turn input into commands.

pub mod canvas;
pub mod command;
pub mod decoder;
pub mod dialog;
pub mod form;
pub mod frame;
pub mod game_screen;
pub mod geometry;
pub mod in_game;
pub mod input;
pub mod keymap;
pub mod menu;
pub mod messages;
mod narrow;
pub mod painter;
pub mod playback;
pub mod prompt;
pub mod questions;
pub mod repeats;
pub mod screen;
pub mod sense;
pub mod settings;
pub mod stack;
pub mod surroundings;
pub mod text_field;
pub mod theme;
pub mod wars;
