//! Guests by SSH, from their login to their last words.

mod admission;
mod evening;
mod limits;
mod links;
mod playing;
mod reception;
mod returning;

use super::setups::{hosted, sense};
use super::world::guests::Guest;
use super::world::{Pid, World};
use crate::base::seconds;
use crate::games::Setup;

const BOBS_KEY: Option<&str> = Some("Bob's key");
const OTHER_KEY: Option<&str> = Some("another key");
/// Only a guest who has a seat in the lobby sees this.
const LOBBY: &str = "I am ready";

impl World {
    /// Ann hosts and hides card 1. Bob is a guest, and hides card 2. It is his turn.
    fn duel_with_guest(&mut self, setup: Setup, key: Option<&str>) -> (Pid, Guest) {
        let ann = self.play(setup);
        let bob = self.ssh(ann, "Bob", key);
        self.press(ann, "Enter");
        self.pick(ann, 1);
        self.guest_clicks(bob, "card 2");
        if self.has_turn(ann) {
            self.attack(ann);
        }
        self.guest_sees(bob, "Your turn");
        (ann, bob)
    }

    /// Bob has won that duel, and both are in the lobby.
    fn after_guests_win(&mut self, setup: Setup, key: Option<&str>) -> (Pid, Guest) {
        let (ann, bob) = self.duel_with_guest(setup, key);
        self.guest_presses(bob, "g Enter y");
        self.wait(seconds(5));
        self.guest_sees(bob, "You win!");
        self.press(ann, "Esc");
        self.guest_presses(bob, "Esc");
        self.guest_sees(bob, LOBBY);
        (ann, bob)
    }

    /// The one on the bottom row.
    #[track_caller]
    fn code_of(&mut self, guest: Guest) -> String {
        let screen = self.guest_screen(guest);
        let (_, code) = screen.lines().last().unwrap().rsplit_once("code ").expect(&screen);
        code.into()
    }

    fn who_is_at(&mut self, console: Pid) -> String {
        self.command(console, "/who");
        self.processes[console].system.printed.last().unwrap().clone()
    }

    pub fn command(&mut self, console: Pid, line: &str) {
        self.tell(console, [crate::system::program::SystemEvent::Console(line.into())]);
    }
}

fn anns_game() -> Setup {
    hosted(sense("Ann"))
}

fn headless_lobby() -> (World, Pid) {
    let mut world = World::new();
    let host = world.headless(hosted(sense("")));
    (world, host)
}
