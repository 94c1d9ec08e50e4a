//! Reading a line of fields with `:` between them, as events and stored records are.

use std::str::FromStr;

use super::limits;

#[derive(Clone, Debug)]
pub struct Fields<'a> {
    rest: Option<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: Some(line) }
    }

    /// The first field, and the others.
    pub fn of(line: &'a str) -> (&'a str, Self) {
        let mut fields = Self::new(line);
        (fields.word().unwrap_or_default(), fields)
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.take()?;
        let Some((word, rest)) = rest.split_once(':') else { return Some(rest) };
        self.rest = Some(rest);
        Some(word)
    }

    /// If `words` come next, reads what follows them. Nothing is taken unless that succeeds.
    // A line is tried against dozens of constant words, which is cheap only where they are known.
    #[inline]
    pub fn after<T>(&mut self, words: &str, read: fn(&mut Self) -> Option<T>) -> Option<T> {
        let rest = self.rest?.strip_prefix(words)?;
        let mut rest =
            Self { rest: if rest.is_empty() { None } else { Some(rest.strip_prefix(':')?) } };
        read(&mut rest).inspect(|_| *self = rest)
    }

    pub fn parse<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    /// A field that may be empty or missing. The outer `None` means that it is malformed.
    pub fn optional<T: FromStr>(&mut self) -> Option<Option<T>> {
        parse_unless_empty(self.word().unwrap_or_default())
    }

    /// Like [`Self::optional`], for a last field that may hold colons.
    pub fn optional_text<T: FromStr>(&mut self) -> Option<Option<T>> {
        parse_unless_empty(self.text())
    }

    /// A field of items with commas between them. No true list has more than one for each seat.
    pub fn list<T: FromStr>(&mut self) -> Option<Vec<T>> {
        let items = self.word()?.split_terminator(',');
        if items.clone().nth(limits::CONNECTIONS).is_some() {
            return None;
        }
        items.map(|item| item.parse().ok()).collect()
    }

    pub fn flag(&mut self) -> Option<bool> {
        match self.word()? {
            "0" => Some(false),
            "1" => Some(true),
            _ => None,
        }
    }

    /// A last field of free text, colons and all.
    pub fn text(&mut self) -> &'a str {
        self.rest.take().unwrap_or_default()
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_none()
    }
}

/// The counterpart of [`Fields::optional`].
pub fn or_empty<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn parse_unless_empty<T: FromStr>(field: &str) -> Option<Option<T>> {
    if field.is_empty() { Some(None) } else { field.parse().ok().map(Some) }
}
