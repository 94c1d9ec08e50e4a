//! One line of text being typed.

use unicode_segmentation::UnicodeSegmentation;

use super::frame::{Frame, columns};
use super::geometry::Rect;
use super::input::{Input, Key};
use super::theme::Tone;
use crate::base::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextField {
    /// The text on either side of the cursor.
    before: String,
    after: String,
    /// What was last cut, for Ctrl-Y to put back.
    cut: String,
    most_chars: usize,
    is_secret: bool,
    /// Whether the text is a default that nobody has touched.
    is_default: bool,
}

/// How far from the cursor a key reaches.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// What looks like one character.
    Character,
    Word,
    Line,
}

impl Reach {
    /// How many bytes it covers of these characters, which lead away from the cursor.
    fn bytes<'a>(self, characters: impl Iterator<Item = &'a str>) -> usize {
        let mut bytes = 0;
        let mut is_in_word = false;
        for character in characters {
            let is_letter = character.starts_with(char::is_alphanumeric);
            let is_beyond = match self {
                Self::Character => bytes > 0,
                Self::Word => is_in_word && !is_letter,
                Self::Line => false,
            };
            if is_beyond {
                break;
            }
            bytes += character.len();
            is_in_word = is_letter;
        }
        bytes
    }
}

impl TextField {
    pub fn new(text: &str, most_chars: usize) -> Self {
        Self { before: text::clean_to(text, most_chars), most_chars, ..Self::default() }
    }

    /// Typing replaces this text. Any other editing key keeps it, to be changed.
    pub fn with_default(text: &str, most_chars: usize) -> Self {
        Self { is_default: !text.is_empty(), ..Self::new(text, most_chars) }
    }

    pub fn secret() -> Self {
        Self { is_secret: true, ..Self::new("", 200) }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after).trim().to_owned()
    }

    /// `None` for an empty field.
    pub fn filled(&self) -> Option<String> {
        Some(self.text()).filter(|text| !text.is_empty())
    }

    /// Replaces the text, and puts the cursor at its end.
    pub fn set(&mut self, text: &str) {
        self.clear();
        self.insert(text);
    }

    fn clear(&mut self) {
        self.before.clear();
        self.after.clear();
    }

    /// Says whether the input was one that edits. The keys are those of a shell.
    pub fn edit(&mut self, input: &Input) -> bool {
        let key = match input {
            Input::Key(key) => *key,
            Input::Paste(pasted) => {
                self.insert(&text::joined(pasted.split_whitespace(), " "));
                return true;
            }
            _ => return false,
        };
        match key {
            Key::Char(c) => self.insert(c.encode_utf8(&mut [0; 4])),
            Key::Left | Key::Ctrl('b') => self.move_left(Reach::Character),
            Key::WordLeft | Key::Alt('b') => self.move_left(Reach::Word),
            Key::Home | Key::Ctrl('a') => self.move_left(Reach::Line),
            Key::Right | Key::Ctrl('f') => self.move_right(Reach::Character),
            Key::WordRight | Key::Alt('f') => self.move_right(Reach::Word),
            Key::End | Key::Ctrl('e') => self.move_right(Reach::Line),
            Key::Backspace | Key::Ctrl('h') => {
                self.take_before(Reach::Character);
            }
            Key::Delete | Key::Ctrl('d') => {
                self.take_after(Reach::Character);
            }
            Key::Ctrl('w') => self.cut = self.take_before(Reach::Word),
            Key::Ctrl('u') => self.cut = self.take_before(Reach::Line),
            Key::Alt('d') => self.cut = self.take_after(Reach::Word),
            Key::Ctrl('k') => self.cut = self.take_after(Reach::Line),
            Key::Ctrl('y') => self.insert(&self.cut.clone()),
            _ => return false,
        }
        self.is_default = false;
        true
    }

    fn insert(&mut self, typed: &str) {
        // Whoever starts with a comma is adding to a list of names.
        if self.is_default && !typed.starts_with(',') {
            self.clear();
        }
        self.is_default = false;
        let room = self.most_chars - self.before.chars().count() - self.after.chars().count();
        self.before.push_str(&text::clean_to(typed, room));
    }

    fn move_left(&mut self, reach: Reach) {
        let passed = self.take_before(reach);
        self.after.insert_str(0, &passed);
    }

    fn move_right(&mut self, reach: Reach) {
        let passed = self.take_after(reach);
        self.before.push_str(&passed);
    }

    fn take_before(&mut self, reach: Reach) -> String {
        let bytes = reach.bytes(self.before.graphemes(true).rev());
        self.before.split_off(self.before.len() - bytes)
    }

    fn take_after(&mut self, reach: Reach) -> String {
        let bytes = reach.bytes(self.after.graphemes(true));
        self.after.drain(..bytes).collect()
    }

    /// Scrolled so that the cursor shows.
    pub fn draw(&self, frame: &mut Frame, mut line: Rect, tone: Tone, has_focus: bool) {
        let shown = |part: &str| {
            if self.is_secret {
                "•".repeat(part.graphemes(true).count())
            } else {
                part.to_owned()
            }
        };
        let (before, after) = (shown(&self.before), shown(&self.after));
        if !has_focus {
            frame.text(line, &(before + &after), tone);
            return;
        }
        let mut tails = before.grapheme_indices(true).map(|(start, _)| &before[start..]);
        let before = tails.find(|tail| columns(tail) + 2 <= line.width).unwrap_or_default();
        let under = after.graphemes(true).next().unwrap_or_default();
        // A default looks like selected text, which typing replaces in other programs too.
        frame.write(&mut line, before, if self.is_default { Tone::Selected } else { tone });
        frame.write(&mut line, if under.is_empty() { "_" } else { under }, Tone::Pointer);
        frame.text(line, &after[under.len()..], tone);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_what_looks_like_one_character() {
        let mut field = TextField::new("한e\u{301}👩\u{200d}🚀글", 20);
        for key in [Key::Left, Key::Backspace, Key::Left, Key::Delete, Key::Char('!')] {
            field.edit(&Input::Key(key));
        }
        assert_eq!(field.text(), "한!글");
    }

    /// The text after these keys, with `|` typed where the cursor ends up.
    fn after(mut field: TextField, keys: &[Key]) -> String {
        for &key in keys.iter().chain(&[Key::Char('|')]) {
            assert!(field.edit(&Input::Key(key)), "{key:?}");
        }
        field.text()
    }

    #[test]
    fn the_keys_of_a_shell_edit() {
        use Key::{Alt, Ctrl, Home, WordLeft, WordRight};
        for (keys, text) in [
            (&[Alt('b')][..], "good évening, |all"),
            (&[WordLeft, WordLeft, Ctrl('b')], "good| évening, all"),
            (&[Home, Alt('f'), WordRight, Ctrl('f')], "good évening,| all"),
            (&[Ctrl('w'), Ctrl('w')], "good |"),
            (&[Ctrl('a'), Alt('d'), Ctrl('d')], "|évening, all"),
            (&[Alt('b'), Ctrl('u')], "|all"),
            (&[Alt('b'), Ctrl('k'), Home, Ctrl('y')], "all|good évening,"),
            (&[Home, Ctrl('w'), Alt('b'), Ctrl('e'), Alt('f'), Alt('d')], "good évening, all|"),
        ] {
            assert_eq!(after(TextField::new("good évening, all", 40), keys), text);
        }
    }

    #[test]
    fn typing_replaces_a_default_and_editing_keeps_it() {
        let field = || TextField::with_default("Player", 16);
        assert_eq!(after(field(), &['M', 'u', 'm'].map(Key::Char)), "Mum|");
        assert_eq!(after(field(), &[Key::End]), "Player|");
        assert_eq!(after(field(), &[Key::Backspace]), "Playe|");
        assert_eq!(after(field(), &[Key::Char(',')]), "Player,|");
        let mut pasted = field();
        pasted.edit(&Input::Paste("Mum".into()));
        assert_eq!(after(pasted, &[]), "Mum|");
    }

    #[test]
    fn a_paste_becomes_one_clean_line_cut_to_size() {
        let mut field = TextField::new("", 10);
        field.edit(&Input::Paste(format!("a\x1b\r\nb\n{}", "c".repeat(100_000))));
        assert_eq!(field.text(), "a b cccccc");
    }
}
