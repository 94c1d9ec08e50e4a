//! Moves in both games, made with the keys that a person would press.

use super::world::{Pid, World};
use crate::base::seconds;

/// Shoddy Sense.
impl World {
    /// From the lobby. The first hides card 1, the second card 2, and so on.
    pub fn begin(&mut self, players: &[Pid]) {
        self.leave_lobby(players);
        (1..).zip(players).for_each(|(card, &pid)| self.pick(pid, card));
    }

    /// The first starts the game if they host, and otherwise all say that they are ready.
    pub fn leave_lobby(&mut self, players: &[Pid]) {
        let count = if self.shows(players[0], "Start with") { 1 } else { players.len() };
        for &pid in &players[..count] {
            self.press(pid, "Enter");
        }
    }

    fn go_to_card(&mut self, pid: Pid, card: usize) {
        self.press(pid, &("Left ".repeat(3) + &"Right ".repeat(card - 1)));
    }

    #[track_caller]
    pub fn pick(&mut self, pid: Pid, card: usize) {
        self.expect(pid, "pick a picture");
        self.go_to_card(pid, card);
        self.press(pid, "Enter");
    }

    pub fn has_turn(&self, pid: Pid) -> bool {
        self.shows(pid, "Your turn")
    }

    /// On the next square of the middle row that is still open.
    #[track_caller]
    pub fn attack(&mut self, pid: Pid) {
        self.expect(pid, "Your turn");
        for _ in 0..10 {
            self.press(pid, "Right Enter");
            if !self.has_turn(pid) || self.shows(pid, "Trying again") {
                return;
            }
        }
        panic!("no attack was taken:\n{}", self.screen(pid));
    }

    /// That the opponent in front has this card.
    pub fn guess(&mut self, pid: Pid, card: usize) {
        self.press(pid, "g");
        self.go_to_card(pid, card);
        self.press(pid, "Enter y");
    }

    pub fn cross_off(&mut self, pid: Pid, card: usize) {
        self.press(pid, "Tab");
        self.go_to_card(pid, card);
        self.press(pid, "Space Tab");
    }

    #[track_caller]
    pub fn attack_in_turn(&mut self, players: &[Pid]) {
        let due = players.iter().find(|&&pid| self.has_turn(pid));
        self.attack(*due.unwrap_or(&players[0]));
    }

    #[track_caller]
    pub fn play_until_turn_of(&mut self, pid: Pid, others: &[Pid]) {
        while !self.has_turn(pid) {
            self.attack_in_turn(others);
        }
    }

    /// Gives the name of whoever was called to the keyboard.
    #[track_caller]
    pub fn lift_curtain(&mut self, pid: Pid) -> String {
        self.wait(seconds(1));
        let name = self.word_after(pid, "Pass the keyboard to ");
        self.press(pid, "Enter");
        name
    }

    /// Gives the name of whoever moves next at a shared terminal, once they have the keyboard.
    #[track_caller]
    pub fn take_keyboard(&mut self, pid: Pid) -> String {
        if self.shows(pid, "pass to") {
            self.press(pid, "Enter");
        }
        if self.shows(pid, "Pass the keyboard") {
            self.lift_curtain(pid);
        }
        self.word_after(pid, "Your turn, ")
    }

    /// Everyone at a shared terminal picks: Ann card 1, Bob card 2, and so on by their initials.
    #[track_caller]
    pub fn pick_in_turn(&mut self, pid: Pid, people: usize) {
        for _ in 0..people {
            let name = self.lift_curtain(pid);
            self.pick(pid, card_of(&name));
        }
    }
}

pub fn card_of(name: &str) -> usize {
    usize::from(name.as_bytes()[0] - b'A') % 4 + 1
}

/// StahrWars.
impl World {
    pub fn order(&mut self, pid: Pid, request: &str) {
        self.press(pid, ":");
        self.enter(pid, request);
    }

    /// Place, heading and supplies, as the host tells them.
    #[track_caller]
    pub fn ship(&mut self, pid: Pid) -> String {
        self.order(pid, "me:l");
        self.order(pid, "me:v");
        // The row of news has the newest first, and may still hold an earlier answer.
        let screen = self.screen(pid);
        let newest = |kind| screen.split(kind).nth(1)?.split_whitespace().next();
        format!("{} {}", newest("loc:").expect(&screen), newest("vit:").expect(&screen))
    }

    #[track_caller]
    pub fn word_after(&self, pid: Pid, phrase: &str) -> String {
        self.expect(pid, phrase);
        let screen = self.screen(pid);
        screen
            .rsplit(phrase)
            .next()
            .and_then(|rest| rest.split_whitespace().next())
            .unwrap_or_default()
            .into()
    }
}
