//! Whole matches of the chase, played with the keys that a person would press.

mod formats;
mod frames;
mod hotseat;
mod matches;
mod rematches;
mod watching;

use crate::base::{Mode, seconds};
use crate::games::Setup;
use crate::host::options::{MODE, ROUNDS};
use crate::tests::moves::card_of;
use crate::tests::setups::{hosted, sense};
use crate::tests::world::{Pid, World};

/// Two rounds with four cards. A round has six turns, so a catch in the first scores 6 + 3.
pub fn chase(people: &str) -> Setup {
    sense(people).with(&MODE, Mode::Chase).with(&ROUNDS, 2)
}

impl World {
    /// Ann hosts and hides card 1, Bob card 2 and Cy card 3. The first turn is open.
    pub fn chase_of_three(&mut self, setup: Setup) -> [Pid; 3] {
        let players = [self.play(hosted(setup)), self.join("Bob"), self.join("Cy")];
        self.begin(&players);
        players
    }

    /// The name over the pictures.
    #[track_caller]
    pub fn quarry(&self, pid: Pid) -> String {
        let screen = self.screen(pid);
        let before = screen.split_once(" could have ").expect(&screen).0;
        before.rsplit(' ').next().unwrap().into()
    }

    /// An attack on the middle row, which tells nothing about the cards.
    #[track_caller]
    pub fn probe(&mut self, pid: Pid) {
        self.expect(pid, "Your turn");
        self.press(pid, "Right Enter");
    }

    #[track_caller]
    pub fn catch(&mut self, pid: Pid) {
        self.expect(pid, "Your turn");
        self.guess(pid, card_of(&self.quarry(pid)));
    }

    #[track_caller]
    pub fn miss(&mut self, pid: Pid) {
        self.expect(pid, "Your turn");
        self.guess(pid, card_of(&self.quarry(pid)) % 4 + 1);
    }

    /// Long enough for a big moment, and the motion after it.
    pub fn let_moment_pass(&mut self) {
        self.wait(seconds(4));
    }

    /// The first catches in this turn, and the others miss.
    #[track_caller]
    pub fn win_round(&mut self, players: &[Pid]) {
        self.catch(players[0]);
        for &pid in &players[1..] {
            self.miss(pid);
        }
        self.let_moment_pass();
    }

    /// From a round's results. Everyone hides the same card as before.
    #[track_caller]
    pub fn pick_again(&mut self, players: &[Pid]) {
        for (card, &pid) in (1..).zip(players) {
            self.expect(pid, "Next round");
            self.press(pid, "Enter");
            self.pick(pid, card);
        }
    }
}
