//! Everything that is seen: screens draw models on a canvas, and turn input into commands.

pub mod command;
pub mod controls;
pub mod editor;
pub mod game_screen;
pub mod in_game;
pub mod invitation;
pub mod keyboard;
pub mod keys_down;
mod liveries;
pub mod menu;
pub mod menu_data;
pub mod messages;
pub mod pictures;
pub mod playback;
pub mod prompt;
pub mod puzzle;
pub mod questions;
pub mod screen;
pub mod sense;
pub mod series;
pub mod server;
pub mod settings;
pub mod sign_in;
pub mod ssh;
pub mod stack;
pub mod wars;

pub use self::command::{AppCommand, Command, HostCommand};
pub use self::game_screen::{Attention, HostingInfo};
pub use self::menu_data::{Loading, MenuData};
pub use self::screen::{Context, Dialog, GameView, Layer, Screen};
pub use self::settings::{Preference, Settings};
pub use self::ssh::{SeatRequest, WayBack};
