//! Whole programs in a [`world`] of their own, driven by gestures and read from their screens.

mod drawing;
mod evening;
mod flying;
mod formats;
mod frames;
mod fronts;
mod guests;
mod history;
mod hotseat;
mod joining;
mod long_lists;
mod looking;
mod lost_answers;
mod menu;
mod moves;
mod own_pictures;
mod replays;
mod returning;
mod reveals;
mod saves;
mod screens;
mod secrecy;
pub mod setups;
mod silence;
mod tutorials;
mod typing;
pub mod world;
