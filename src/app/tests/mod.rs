//! Whole programs in a [`world`] of their own, driven by gestures and read from their screens.

mod flying;
mod formats;
mod frames;
mod hotseat;
mod joining;
mod menu;
mod moves;
mod replays;
mod returning;
mod saves;
mod screens;
mod secrecy;
mod setups;
mod tutorials;
mod world;
