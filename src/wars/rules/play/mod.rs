//! The rules that all modes share, at all three paces. They are functions over a `Game`.

mod combat;
mod flight;
pub mod orders;
pub mod rounds;
pub mod scoring;
pub mod seats;
mod ships;
pub mod teams;
mod turns;

use super::game::Game;

/// Does what is due in the game itself, all of which a pause stops.
pub fn advance(game: &mut Game) {
    if game.world.paused_at.is_none() {
        rounds::advance(game);
        combat::advance_torpedoes(game);
        ships::advance(game);

        scoring::advance_beats(game);
        turns::advance(game);
    }
}
