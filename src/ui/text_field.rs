//! One line of text being typed.

use unicode_segmentation::UnicodeSegmentation;

use super::frame::{Frame, columns};
use super::geometry::Rect;
use super::input::{Input, Key};
use super::theme::Tone;
use crate::base::text;

#[derive(Clone, Debug, PartialEq)]
pub struct TextField {
    before: String,
    after: String,
    most_chars: usize,
    is_secret: bool,
}

impl TextField {
    pub fn new(text: &str, most_chars: usize) -> Self {
        Self {
            before: text::clean_to(text, most_chars),
            after: String::new(),
            most_chars,
            is_secret: false,
        }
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

    pub fn clear(&mut self) {
        self.before.clear();
        self.after.clear();
    }

    /// Says whether the input was one that edits.
    pub fn edit(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(Key::Char(c)) => self.insert(c.encode_utf8(&mut [0; 4])),
            Input::Paste(pasted) => self.insert(&text::joined(pasted.split_whitespace(), " ")),
            Input::Key(Key::Backspace | Key::Ctrl('h')) => drop(self.take_before()),
            Input::Key(Key::Delete) => drop(self.take_after()),
            Input::Key(Key::Left) => {
                let passed = self.take_before();
                self.after.insert_str(0, &passed);
            }
            Input::Key(Key::Right) => {
                let passed = self.take_after();
                self.before.push_str(&passed);
            }
            Input::Key(Key::Home | Key::Ctrl('a')) => {
                self.after.insert_str(0, &std::mem::take(&mut self.before))
            }
            Input::Key(Key::End | Key::Ctrl('e')) => {
                self.before.push_str(&std::mem::take(&mut self.after))
            }
            Input::Key(Key::Ctrl('u')) => self.clear(),
            _ => return false,
        }
        true
    }

    fn insert(&mut self, typed: &str) {
        let room = self.most_chars - self.before.chars().count() - self.after.chars().count();
        self.before.push_str(&text::clean_to(typed, room));
    }

    fn take_before(&mut self) -> String {
        let start = self.before.grapheme_indices(true).next_back().map_or(0, |(start, _)| start);
        self.before.split_off(start)
    }

    fn take_after(&mut self) -> String {
        let end = self.after.graphemes(true).next().map_or(0, str::len);
        self.after.drain(..end).collect()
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
        frame.write(&mut line, before, tone);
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

    #[test]
    fn a_paste_becomes_one_clean_line_cut_to_size() {
        let mut field = TextField::new("", 10);
        field.edit(&Input::Paste(format!("a\x1b\r\nb\n{}", "c".repeat(100_000))));
        assert_eq!(field.text(), "a b cccccc");
    }
}
