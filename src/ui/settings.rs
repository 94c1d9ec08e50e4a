//! What is remembered between runs, as lines of `setting = value`.
//!
//! People edit the file too, so a change rewrites one line and leaves the rest as they wrote it.

use std::collections::BTreeMap;

use smart_default::SmartDefault;

use super::controls::{Bindings, Control, Side};
use super::keyboard::Keyboard;
use crate::base::{Fallible, GameKind, Mode, Name, text};
use crate::games::launch::{parse_people, parse_person};
use crate::games::modes;
use crate::pictures::{Builtin, Import};
use crate::term::{Key, Scheme};

const RECENT_HOSTS: usize = 5;
const RECENT_PICTURE_SETS: usize = 6;

/// The pictures that a game was last set up with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LastSet {
    Builtin(Builtin),
    /// The most recent of the player's own sets.
    Own,
}

/// A change, which can be made to whatever the file holds by the time that it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Preference {
    Name(Name),
    Theme(Scheme),
    Bell(bool),
    Motion(bool),
    /// This host has been joined.
    Host(String),
    /// This picture set has been used.
    Pictures(Import),
    /// Those who last shared the keyboard with its owner.
    LastFriends(Vec<Name>),
    LastMode(Mode),
    /// Its card has been shown.
    Learned(Mode),
    LastSet(LastSet),
    Keyboard(Keyboard),
    Key(Side, Control, Key),
}

pub fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub struct Settings {
    pub name: Option<Name>,
    #[default(Scheme::Auto)]
    pub scheme: Scheme,
    pub bell: bool,
    /// Whether anything glides, falls or turns over.
    #[default(true)]
    pub motion: bool,
    pub hosts: Vec<String>,
    pictures: BTreeMap<usize, Import>,
    /// The modes whose card has been shown.
    pub learned: Vec<Mode>,
    pub last_friends: Vec<Name>,
    pub last_modes: BTreeMap<GameKind, Mode>,
    #[default(LastSet::Builtin(Builtin::Classic))]
    pub last_set: LastSet,
    #[default(Keyboard::Qwerty)]
    pub keyboard: Keyboard,
    /// The keyboard's usual keys, but for those that are set by hand.
    #[default(Bindings::usual(Keyboard::Qwerty))]
    pub keys: Bindings,
    /// Each names its line. The rest of the file still counts.
    pub mistakes: Vec<String>,
    /// The file as it is to be written back.
    pub text: String,
}

impl Settings {
    pub fn parse(file: &str) -> Self {
        let mut settings = Self { text: file.into(), ..Self::default() };
        let mut rebound = Vec::new();
        for (number, line) in (1..).zip(file.lines()).filter(|(_, line)| !is_comment(line)) {
            let parts = split(line).ok_or("write setting = value".into());
            match parts.and_then(|(setting, value)| settings.set(&setting, value)) {
                Ok(Some((side, control, key))) => rebound.push((number, line, side, control, key)),
                Ok(None) => {}
                Err(why) => settings.mistakes.push(mistake(number, line, &why)),
            }
        }
        // A key that is set by hand counts whether its line is above the keyboard's or below it.
        let usual = Bindings::usual(settings.keyboard);
        settings.keys = usual.clone();
        for &(.., side, control, key) in &rebound {
            settings.keys.set(side, control, key);
        }
        // Clashes are looked for after all lines are read, since two lines may swap keys. It takes
        // a loop, because undoing one line can make another clash.
        while let Some(index) =
            rebound.iter().rposition(|&(.., side, control, _)| settings.keys.clashes(side, control))
        {
            let (number, line, side, control, _) = rebound.remove(index);
            settings.keys.set(side, control, usual.key(side, control));
            settings.mistakes.push(mistake(number, line, "that key does something else already"));
        }
        settings
    }

    /// Takes one line. A key is given back, since it can be checked only against all the others.
    fn set(&mut self, setting: &str, value: &str) -> Fallible<Option<(Side, Control, Key)>> {
        match setting {
            "name" => self.name = Some(parse_person(&value.replace('\u{a0}', " "))?),
            "theme" => self.scheme = value.parse()?,
            "keyboard" => self.keyboard = value.parse()?,
            "bell" => self.bell = parse_switch(value)?,
            "motion" => self.motion = parse_switch(value)?,
            "hosts" => {
                let hosts = value.split([',', ' ']).filter(|host| !host.is_empty());
                self.hosts = hosts.take(RECENT_HOSTS).map(text::clean).collect();
            }
            "last.friends" if value.replace(',', "").trim().is_empty() => self.last_friends.clear(),
            "last.friends" => self.last_friends = parse_people(&value.replace('\u{a0}', " "))?,
            "learned" => {
                self.learned = value
                    .split([',', ' '])
                    .filter(|it| !it.is_empty())
                    .map(str::parse)
                    .collect::<Fallible<_>>()?
            }
            "last.sense" | "last.wars" => {
                let mode: Mode = value.parse()?;
                self.last_modes.insert(modes::info(mode).kind, mode);
            }
            "last.pictures" if value.eq_ignore_ascii_case("own") => self.last_set = LastSet::Own,
            "last.pictures" => self.last_set = LastSet::Builtin(value.parse()?),
            _ if setting.starts_with("pictures") => {
                let number = setting.strip_prefix("pictures.").and_then(text::number);
                let number = number.ok_or("write pictures.1, pictures.2 and so on")?;
                self.pictures.insert(number, value.parse()?);
            }
            _ => return parse_key(setting, value).map(Some),
        }
        Ok(None)
    }

    /// Says whether that has changed anything.
    pub fn prefer(&mut self, preference: &Preference) -> bool {
        let mut lines: Vec<String> = self.text.lines().map(str::to_owned).collect();
        for (setting, value) in self.values_for(preference) {
            let sets_it =
                |line: &String| !is_comment(line) && split(line).is_some_and(|it| it.0 == setting);
            let line = format!("{setting} = {value}");
            match lines.iter().rposition(sets_it) {
                Some(index) => lines[index] = line,
                None => lines.push(line),
            }
        }
        let changed = Self::parse(&lines.into_iter().map(|line| line + "\n").collect::<String>());
        std::mem::replace(self, changed).text != self.text
    }

    fn values_for(&self, preference: &Preference) -> Vec<(String, String)> {
        vec![match preference {
            Preference::Name(name) => ("name".into(), quoted_if_needed(name.as_str())),
            Preference::Theme(scheme) => ("theme".into(), scheme.to_string()),
            Preference::Bell(on) => ("bell".into(), on_or_off(*on).into()),
            Preference::Motion(on) => ("motion".into(), on_or_off(*on).into()),
            Preference::Host(address) => {
                let others = self.hosts.iter().filter(|&host| host != address);
                let hosts = [address].into_iter().chain(others).take(RECENT_HOSTS);
                ("hosts".into(), text::joined(hosts, ", "))
            }
            Preference::Pictures(import) => return self.picture_values_with(import),
            Preference::LastFriends(names) => {
                ("last.friends".into(), quoted_if_needed(&text::joined(names, ", ")))
            }
            Preference::Learned(mode) => {
                let learned =
                    Mode::ALL.iter().filter(|&it| it == mode || self.learned.contains(it));
                ("learned".into(), text::joined(learned, ", "))
            }
            Preference::LastMode(mode) => {
                (format!("last.{}", modes::info(*mode).kind), mode.to_string())
            }
            Preference::LastSet(LastSet::Builtin(set)) => ("last.pictures".into(), set.to_string()),
            Preference::LastSet(LastSet::Own) => ("last.pictures".into(), "own".into()),
            Preference::Keyboard(keyboard) => ("keyboard".into(), keyboard.to_string()),
            Preference::Key(side, control, key) => (format!("{side}.{control}"), key.to_string()),
        }]
    }

    /// The picture sets that were used, the most recent first.
    pub fn picture_sets(&self) -> Vec<Import> {
        let mut sets = Vec::new();
        for import in self.pictures.values() {
            if !sets.contains(import) {
                sets.push(import.clone());
            }
        }
        sets
    }

    /// There are none if `import` is the most recent set already, or if a line cannot hold it, as
    /// with a bar in a file's name.
    fn picture_values_with(&self, import: &Import) -> Vec<(String, String)> {
        let mut sets = self.picture_sets();
        if sets.first() == Some(import) || import.to_string().parse().as_ref() != Ok(import) {
            return Vec::new();
        }
        // The same sources, read in another way, take the place of the earlier try.
        sets.retain(|other| other.sources != import.sources);
        sets.insert(0, import.clone());
        let numbered = (1..=RECENT_PICTURE_SETS).zip(sets);
        let value = |set: Import| quoted_if_needed(&set.to_string());
        numbered.map(|(number, set)| (format!("pictures.{number}"), value(set))).collect()
    }
}

fn parse_switch(value: &str) -> Fallible<bool> {
    match value.to_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err("choose from on, off".into()),
    }
}

fn parse_key(setting: &str, value: &str) -> Fallible<(Side, Control, Key)> {
    let (side, control) = setting.split_once('.').ok_or("there is no such setting")?;
    let (side, control) = (side.parse()?, control.parse()?);
    let key = value.parse().map_err(|()| "give one character, or a key such as Up or Space")?;
    if Bindings::is_reserved(key) {
        return Err(format!("{key} has another use"));
    }
    Ok((side, control, key))
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    line.is_empty() || line.starts_with(['#', ';'])
}

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

fn unquoted(value: &str) -> Option<&str> {
    QUOTES.iter().find_map(|&(open, close)| value.strip_prefix(open)?.strip_suffix(close))
}

fn quoted_if_needed(value: &str) -> String {
    if unquoted(value).is_some() || value.contains(" #") {
        format!("\"{value}\"")
    } else {
        value.to_owned()
    }
}

/// The setting in lower case, and its value without quotes or a comment.
fn split(line: &str) -> Option<(String, &str)> {
    let (setting, value) = line.split_once(['=', ':'])?;
    let value = value.trim();
    let uncommented = value.split_once(" #").map_or(value, |(value, _)| value.trim_end());
    Some((
        setting.trim().to_lowercase(),
        unquoted(value).or(unquoted(uncommented)).unwrap_or(uncommented),
    ))
}

fn mistake(number: usize, line: &str, why: &str) -> String {
    format!("line {number} ({}): {why}", text::clean_to(line.trim(), 30))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_have_its_accents_as_separate_characters() {
        let settings = Settings::parse(
            "name = Ame\u{301}lie Le\u{301}ve\u{302}que\nlast.friends = Jose\u{301}, Bob\n",
        );
        assert_eq!(settings.mistakes, [""; 0]);
        assert_eq!(settings.name.unwrap().as_str(), "Am\u{e9}lie L\u{e9}v\u{ea}que");
        assert_eq!(settings.last_friends[0].as_str(), "Jos\u{e9}");
    }

    #[test]
    fn a_mistake_names_its_line_and_spoils_nothing_else() {
        let settings = Settings::parse(
            "# mine\ntheme = mauve\n Bell : ON # ding\nleft.phasor = m\n\
             name = “Ann”\nleft.up = s\nfoo\n",
        );
        assert_eq!((settings.bell, settings.scheme), (true, Scheme::Auto));
        assert_eq!(
            (settings.name.unwrap().as_str(), settings.keys),
            ("Ann", Bindings::usual(Keyboard::Qwerty))
        );
        let expected = [
            "line 2 (theme = mauve): choose from auto, dark, light, plain",
            "line 4 (left.phasor = m): m has another use",
            "line 7 (foo): write setting = value",
            "line 6 (left.up = s): that key does something else already",
        ];
        assert_eq!(settings.mistakes, expected);
    }

    #[test]
    fn picture_sets_are_remembered_as_they_were_read_the_latest_first() {
        let lines = ["/a, b #1/c", "easy | C:\\art | --tile 16 | --fit", "http://[::1]/s.zip?a=b"];
        let [first, second, third] = lines.map(|line| line.parse::<Import>().unwrap());
        let refitted = Import { fit: true, ..first.clone() };
        let mut settings = Settings::parse("");
        for import in [&first, &second, &third, &Import::of("a|b"), &refitted] {
            settings.prefer(&Preference::Pictures(import.clone()));
        }
        assert_eq!(Settings::parse(&settings.text).picture_sets(), [refitted, third, second]);
    }

    #[test]
    fn two_lines_may_swap_keys() {
        let settings = Settings::parse(
            "left.up = s\nleft.down = W\nright.phasor = space\nright.torpedo = #\n",
        );
        assert!(settings.mistakes.is_empty());
        assert_eq!(settings.keys.key(Side::Left, Control::Down), Key::Char('w'));
        assert_eq!(settings.keys.key(Side::Right, Control::Torpedo), Key::Char('#'));
    }

    #[test]
    fn keys_set_by_hand_lie_over_the_keyboard_and_survive_a_change_of_it() {
        let mut settings = Settings::parse("left.phasor = u\nkeyboard = Azerty\n");
        let left = |settings: &Settings| {
            [Control::Up, Control::Phasor, Control::Torpedo]
                .map(|control| settings.keys.key(Side::Left, control).to_string())
        };
        assert_eq!(left(&settings), ["z", "u", "g"]);
        settings.prefer(&Preference::Key(Side::Left, Control::Torpedo, Key::Char('j')));
        settings.prefer(&Preference::Keyboard(Keyboard::Dvorak));
        assert_eq!(left(&settings), [",", "u", "i"]);
        assert_eq!(settings.mistakes.len(), 1, "j collects treasure on that keyboard");
        settings.prefer(&Preference::Keyboard(Keyboard::Qwerty));
        assert_eq!(left(&settings), ["w", "u", "j"]);
    }

    #[test]
    fn a_change_rewrites_only_its_own_line() {
        let mut settings = Settings::parse("# mine\ntheme = dark\noops\n");
        settings.prefer(&Preference::Theme(Scheme::Light));
        settings.prefer(&Preference::Host("[::1]:9944".into()));
        settings.prefer(&Preference::Name("Ann #1".parse().unwrap()));
        assert_eq!(
            settings.text,
            "# mine\ntheme = light\noops\nhosts = [::1]:9944\nname = \"Ann #1\"\n"
        );
        assert_eq!(Settings::parse(&settings.text), settings);
    }
}
