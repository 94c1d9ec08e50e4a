//! Players' names.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{limits, text};

/// Why some text cannot be a player's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameError {
    ForbiddenCharacter,
    WrongLength,
    /// A person asked for a bot's name, or a bot for a person's.
    OnlyForBots,
}

impl NameError {
    pub const ALL: [Self; 3] = [Self::ForbiddenCharacter, Self::WrongLength, Self::OnlyForBots];
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ForbiddenCharacter => {
                f.write_str("a name holds no colon, comma, asterisk or control character")
            }
            Self::WrongLength => write!(f, "a name has 1 to {} characters", limits::NAME_CHARS),
            Self::OnlyForBots => f.write_str("only a bot's name starts with ~"),
        }
    }
}

/// A valid name, safe on the wire and on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl Name {
    /// Makes a valid name out of any text, such as a login, by dropping what a name cannot hold.
    pub fn lenient(wanted: &str) -> Self {
        let allowed = wanted.chars().filter(|&c| is_allowed(c) && c != '~');
        let name: String = allowed.take(limits::NAME_CHARS).collect();
        name.parse().unwrap_or_else(|_| Self("Player".into()))
    }

    /// Reads a name that a person may have, which a bot's is not.
    pub fn of_person(text: &str) -> Result<Self, NameError> {
        let name: Self = text.parse()?;
        if name.is_bot() { Err(NameError::OnlyForBots) } else { Ok(name) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_bot(&self) -> bool {
        self.0.starts_with('~')
    }

    /// Equal for names that differ only in case.
    pub fn key(&self) -> String {
        fold_case(&self.0)
    }
}

/// Goes through upper case first, so that ß equals SS and ς equals σ.
pub fn fold_case(name: &str) -> String {
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

fn is_allowed(c: char) -> bool {
    !matches!(c, ':' | ',' | '*') && !text::is_control(c)
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim();
        if !name.chars().all(is_allowed) {
            Err(NameError::ForbiddenCharacter)
        } else if text::width(name) == 0 || name.chars().count() > limits::NAME_CHARS {
            Err(NameError::WrongLength)
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_visible_and_free_of_separators() {
        for good in ["a", "Mary Ann", "김민수", "sixteen letters!", "éééééééééééééééé"]
        {
            assert_eq!(good.parse::<Name>().unwrap().as_str(), good);
        }
        let controls = ["a\x1b[2J", "a\u{9b}", "a\u{202e}b", "\u{200b}"];
        for bad in ["", " ", "seventeen letters", "a:b", "a,b", "*"].into_iter().chain(controls) {
            assert!(bad.parse::<Name>().is_err(), "{bad:?}");
        }
    }

    #[test]
    fn case_does_not_tell_names_apart() {
        assert_eq!(fold_case("Straße"), fold_case("STRASSE"));
        assert_eq!(fold_case("ΟΔΟΣ"), fold_case("οδος"));
    }

    #[test]
    fn any_login_becomes_a_name() {
        assert_eq!(Name::lenient("~corp:a.very.long.login").as_str(), "corpa.very.long.");
        assert_eq!(Name::lenient("").as_str(), "Player");
    }
}
