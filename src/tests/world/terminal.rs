//! What a person at a terminal can do and see.

use super::{Pid, World};
use crate::base::text;
use crate::system::SystemEvent;
use crate::term::canvas::Canvas;
use crate::term::{Key, RawInput};

/// Without meters, and with one space between words.
pub fn squeezed(screen: &str) -> String {
    let is_word = |word: &&str| *word == "=" || !word.chars().all(|c| "━─=.".contains(c));
    text::joined(
        screen.lines().map(|line| text::joined(line.split_whitespace().filter(is_word), " ")),
        "\n",
    )
}

impl World {
    /// Whether a line holds these words, with any spaces and meters between them.
    #[track_caller]
    pub fn expect_words(&self, pid: Pid, words: &str) {
        let screen = self.screen(pid);
        assert!(squeezed(&screen).contains(words), "no {words:?} in\n{screen}");
    }

    pub fn resize(&mut self, pid: Pid, width: u16, height: u16) {
        self.tell(pid, [SystemEvent::Resized(width, height)]);
    }

    pub fn input(&mut self, pid: Pid, input: RawInput) {
        self.tell(pid, [SystemEvent::RawInput(input)]);
    }

    /// Keys by their names, with spaces between: `"g Right Enter Ctrl-c"`.
    pub fn press(&mut self, pid: Pid, keys: &str) {
        for name in keys.split_whitespace() {
            let key =
                if name == "Ctrl-c" { Key::Ctrl('c') } else { name.parse().expect("a key's name") };
            self.input(pid, RawInput::Key(key));
        }
    }

    pub fn write(&mut self, pid: Pid, text: &str) {
        self.tell(pid, text.chars().map(|c| SystemEvent::RawInput(RawInput::Key(Key::Char(c)))));
    }

    pub fn enter(&mut self, pid: Pid, text: &str) {
        self.write(pid, text);
        self.press(pid, "Enter");
    }

    /// On the last line that shows `phrase`, since buttons come below the words about them.
    #[track_caller]
    pub fn click(&mut self, pid: Pid, phrase: &str) {
        self.expect(pid, phrase);
        let screen = self.screen(pid);
        let places = (0..)
            .zip(screen.lines())
            .filter_map(|(y, line)| Some((text::width(line.split_once(phrase)?.0), y)));
        let (x, y) = places.last().unwrap();
        self.input(pid, RawInput::Click(x as i32, y));
    }

    pub fn canvas(&self, pid: Pid) -> &Canvas {
        &self.processes[pid].canvas
    }

    pub fn screen(&self, pid: Pid) -> String {
        self.processes[pid].canvas.text()
    }

    pub fn shows(&self, pid: Pid, phrase: &str) -> bool {
        self.screen(pid).contains(phrase)
    }

    #[track_caller]
    pub fn expect(&self, pid: Pid, phrase: &str) {
        assert!(
            self.is_running(pid),
            "no {phrase:?}, since it has ended: {:?}",
            self.processes[pid].outcome
        );
        assert!(self.shows(pid, phrase), "no {phrase:?} in\n{}", self.screen(pid));
    }

    #[track_caller]
    pub fn expect_no(&self, pid: Pid, phrase: &str) {
        assert!(!self.shows(pid, phrase), "{phrase:?} in\n{}", self.screen(pid));
    }
}
