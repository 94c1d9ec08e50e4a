//! The menu, which reaches every way to play without a flag.

mod file;
mod game_choice;
mod history;
mod join;
mod next_game;
mod page;
mod picture_choice;
mod preferences;
mod server;
mod setup;
mod title;

use page::show;

use super::menu_data::MenuData;
use super::screen::{Context, Screen};
use super::settings::Settings;
use crate::games::Setup;
use crate::host::Options;

/// The first page, from which every other is reached.
pub fn title() -> Box<dyn Screen> {
    show(title::Title)
}

pub fn server() -> Box<dyn Screen> {
    Box::new(server::FrontPage::default())
}

/// The settings alone, for a guest.
pub fn preferences(context: &Context) -> Box<dyn Screen> {
    show(preferences::Preferences::new(context))
}

/// The page on which whoever hosts goes on from the `present` game.
pub fn next_game(
    present: Setup,
    other_options: Options,
    settings: &Settings,
    data: &MenuData,
) -> Box<dyn Screen> {
    show(next_game::NextGamePage::new(present, other_options, settings, data))
}
