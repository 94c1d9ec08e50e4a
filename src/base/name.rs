//! Players' names.

use std::str::FromStr;
use std::sync::Arc;

use derive_more::Display;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::{limits, text};

const SPECTATOR: &str = "Spectator ";

/// Why some text cannot be a player's name.
#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub enum NameError {
    #[display("a name holds no colon, comma, asterisk or control character")]
    ForbiddenCharacter,
    #[display("a name has 1 to {} characters", limits::NAME_CHARS)]
    WrongLength,
    /// A person asked for a bot's name, or a bot for a person's.
    #[display("only a bot's name starts with ~")]
    OnlyForBots,
}

/// A valid name, safe on the wire and on a terminal.
#[derive(Clone, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

/// For someone whose name is not known.
impl Default for Name {
    fn default() -> Self {
        Self("Player".into())
    }
}

impl Name {
    /// Makes a valid name out of any text, such as a login, by dropping what a name cannot hold.
    pub fn lenient(wanted: &str) -> Self {
        let allowed = wanted.nfc().filter(|&c| is_allowed(c) && c != '~');
        let name: String = allowed.take(limits::NAME_CHARS).collect();
        name.parse().unwrap_or_default()
    }

    /// Reads a name that a person may take: not a bot's, and not one that would mislead a reader.
    pub fn of_person(text: &str) -> Result<Self, NameError> {
        let name: Self = text.parse()?;
        name.check_appearance()?;
        if name.is_bot() { Err(NameError::OnlyForBots) } else { Ok(name) }
    }

    /// The name of a spectator who has given none. The first has the number 1.
    pub fn of_spectator(number: u8) -> Self {
        Self(format!("{SPECTATOR}{number}").into())
    }

    /// The name to try after this one, if this is one from [`Self::of_spectator`].
    pub fn next_spectator(&self) -> Option<Self> {
        let number: u8 = text::number(self.0.strip_prefix(SPECTATOR)?)?;
        number.checked_add(1).map(Self::of_spectator)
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

    /// Equal for any two names that look the same, and for some others: see [`Self::looks_like`].
    pub fn outline(&self) -> String {
        outline(&self.0)
    }

    /// Whether a reader could take one name for the other.
    ///
    /// Unicode also counts `m` as `rn` and `I` as `l`. A terminal tells those apart, and Amie
    /// and Arnie are two people, so two names in plain ASCII are compared by their letters alone.
    pub fn looks_like(&self, other: &Self) -> bool {
        let are_plain = self.0.is_ascii() && other.0.is_ascii();
        self.key() == other.key() || (!are_plain && self.outline() == other.outline())
    }

    /// Refuses a name that shows as blank, as a bot's, or as the console's.
    ///
    /// Parsing lets these through, since saves and other hosts may hold them.
    pub fn check_appearance(&self) -> Result<(), NameError> {
        let shown = self.outline();
        if shown.is_empty() {
            Err(NameError::WrongLength)
        } else if shown == outline("*") {
            Err(NameError::ForbiddenCharacter)
        } else if shown.starts_with(&outline("~")) && !self.is_bot() {
            Err(NameError::OnlyForBots)
        } else {
            Ok(())
        }
    }
}

/// The skeleton of Unicode's UTS #39, of just what is drawn, without regard to case or spaces.
fn outline(name: &str) -> String {
    const BLANK_BRAILLE: char = '\u{2800}';
    // A mark that follows no letter is not drawn.
    let glyphs = text::glyphs(name).skip_while(|&(_, columns)| columns == 0).map(|(c, _)| c);
    let drawn: String = glyphs.filter(|&c| !c.is_whitespace() && c != BLANK_BRAILLE).collect();
    // Letters can be alike in one case and not in the other, so both are put through.
    let folded = fold_case(&skeleton(&drawn).collect::<String>());
    skeleton(&folded).collect()
}

/// Goes through upper case first, so that ß equals SS and ς equals σ. Accents are composed, as in
/// a [`Name`], so that text from a request or an older save finds the name that it spells.
pub fn fold_case(name: &str) -> String {
    name.nfc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// As much of the text as a name can hold.
pub fn cut(text: &str) -> String {
    text.trim().nfc().take(limits::NAME_CHARS).collect::<String>().trim_end().into()
}

fn is_allowed(c: char) -> bool {
    !matches!(c, ':' | ',' | '*') && !text::is_control(c)
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim();
        if !name.chars().all(is_allowed) {
            return Err(NameError::ForbiddenCharacter);
        }
        // Keyboards give an accented letter as one character, and some programs save it as two.
        // Composing makes a few letters longer, and a stored name that has them must still fit.
        let composed: String = name.nfc().collect();
        let fits = |it: &&str| text::width(it) > 0 && it.chars().count() <= limits::NAME_CHARS;
        let name = [&composed, name].into_iter().find(fits).ok_or(NameError::WrongLength)?;
        Ok(Self(name.into()))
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
    fn an_accent_is_the_same_however_it_is_written() {
        assert_eq!(name("Jose\u{301}").as_str(), "Jos\u{e9}");
        assert_eq!(name(&"e\u{301}".repeat(16)), name(&"\u{e9}".repeat(16)));
        assert_eq!(Name::lenient(&"e\u{301}".repeat(20)), name(&"\u{e9}".repeat(16)));
        assert_eq!(fold_case("JOSE\u{301}"), name("Jos\u{e9}").key());
        let longer_when_composed = "\u{95b}".repeat(16);
        assert_eq!(name(&longer_when_composed).as_str(), longer_when_composed);
    }

    #[test]
    fn case_does_not_tell_names_apart() {
        assert_eq!(fold_case("Straße"), fold_case("STRASSE"));
        assert_eq!(fold_case("ΟΔΟΣ"), fold_case("οδος"));
    }

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn names_that_look_the_same_are_the_same() {
        for (one, other) in [
            ("Ann", "Ann\u{200d}"),
            ("Ann", "A\u{34f}nn\u{fe00}\u{e0041}"),
            ("Ann", "Ann\u{2800}"),
            ("Ann", "\u{410}nn"),
            ("Ann", "\u{430}nn"),
            ("Ian", "\u{406}an"),
            ("mia", "\u{41c}ia"),
            ("Jos\u{e9}", "Jose\u{301}"),
            ("Mary Ann", "Mary\u{a0}Ann"),
            ("Mary Ann", "Mary\u{3164}Ann"),
            ("\u{ae40}", "\u{1100}\u{1175}\u{11b7}"),
            ("Вера", "ВЕРА"),
            ("👍", "👍🏽"),
        ] {
            assert!(name(one).looks_like(&name(other)), "{one:?} {other:?}");
        }
    }

    #[test]
    fn ordinary_names_stay_distinct() {
        let names = "Amie Arnie Ian lan p1 pl p0 pO Jose José Josè Ann Anna Анна Аня \
                     Zoe Zoë Rene René Bjorn Björn Bjørn \
                     김민수 김민서 王伟 王芳 はな ばな علي عمر 🚀 🛸";
        let names: Vec<_> = names.split(' ').map(name).collect();
        for one in &names {
            assert_eq!(one.check_appearance(), Ok(()));
            assert_eq!(names.iter().filter(|other| one.looks_like(other)).count(), 1, "{one}");
        }
    }

    #[test]
    fn no_name_passes_for_a_blank_a_bot_or_the_console() {
        let blanks = ["\u{2800}", "\u{2800} \u{3164}"];
        let bots = ["\u{200d}~Bolt", "\u{2800}~Bolt", "\u{301}~Bolt", "\u{223c}Bolt"];
        for bad in blanks.into_iter().chain(bots).chain(["\u{2217}"]) {
            assert!(name(bad).check_appearance().is_err(), "{bad:?}");
        }
        assert_eq!(name("~Bolt").check_appearance(), Ok(()));
    }

    #[test]
    fn any_login_becomes_a_name() {
        assert_eq!(Name::lenient("~corp:a.very.long.login").as_str(), "corpa.very.long.");
        assert_eq!(Name::lenient("").as_str(), "Player");
    }
}
