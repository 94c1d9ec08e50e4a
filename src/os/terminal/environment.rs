//! What the environment says of the terminal: its colours, its glyphs and its size.

use crate::base::Fallible;
use crate::os::platform;
use crate::term::{Abilities, Depth};

/// A larger size is cut down to this, so that a wild report cannot claim all memory.
const LARGEST: (u16, u16) = (1000, 400);
/// For a terminal that does not know its size, as on a serial line.
const USUAL: (u16, u16) = (80, 24);

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn abilities(ascii: bool) -> Fallible<Abilities> {
    let abilities = abilities_from(variable, platform::HAS_MODERN_CONSOLE)
        .map_err(|why| format!("{why}; play in another, or host with --host --headless"))?;
    Ok(Abilities { ascii: ascii || abilities.ascii, ..abilities })
}

/// `is_modern` says that the terminal has true colour and UTF-8 without a variable to claim them.
pub fn abilities_from(
    variable: impl Fn(&str) -> Option<String>,
    is_modern: bool,
) -> Fallible<Abilities> {
    let term = variable("TERM").unwrap_or_default();
    if term == "dumb" || term.starts_with("dumb-") {
        return Err(format!("this terminal cannot draw a game, since TERM is {term}"));
    }
    // VT100, VT220 and their like, but not VTE.
    let is_antique =
        term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
    let colours = variable("COLORTERM");
    let has_true_colour = ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"].iter().any(|it| term.contains(it))
        // GNU screen passes the variable on, and not the colours.
        || (matches!(colours.as_deref(), Some("truecolor" | "24bit")) && variable("STY").is_none());
    let is_rich = has_true_colour || term.contains("256");
    let is_mono = (is_antique && !is_rich) || term.ends_with("-mono") || term.ends_with("-m");
    let depth = if is_mono || variable("NO_COLOR").is_some() {
        Depth::Mono
    } else if has_true_colour || is_modern {
        Depth::True
    } else if is_rich || colours.is_some() {
        Depth::Palette
    } else {
        Depth::Sixteen
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable).unwrap_or_default();
    let is_utf8 = locale.to_lowercase().replace('-', "").contains("utf8") || is_modern;
    // The Linux console's fonts have no braille.
    Ok(Abilities::new(depth, !is_utf8 || is_antique || term == "linux"))
}

/// Columns and rows.
pub fn size() -> (u16, u16) {
    size_from(crossterm::terminal::size().unwrap_or_default(), variable)
}

fn size_from((width, height): (u16, u16), variable: impl Fn(&str) -> Option<String>) -> (u16, u16) {
    let known = |reported: u16, name: &str| {
        let given = variable(name).and_then(|value| value.trim().parse().ok());
        [Some(reported), given].into_iter().flatten().find(|&cells| cells > 0)
    };
    let width = known(width, "COLUMNS").unwrap_or(USUAL.0);
    let height = known(height, "LINES").unwrap_or(USUAL.1);
    (width.min(LARGEST.0), height.min(LARGEST.1))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    /// From words of the form `NAME=value`.
    fn variables(environment: &str) -> impl Fn(&str) -> Option<String> {
        move |name| {
            let mut words = environment.split(' ');
            words.find_map(|it| Some(it.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        }
    }

    #[test]
    fn a_terminal_gets_only_what_it_claims() {
        for (environment, depth, ascii) in [
            ("TERM=xterm-256color LANG=en_GB.UTF-8", Depth::Palette, false),
            ("TERM=xterm COLORTERM=truecolor LC_CTYPE=C.utf8", Depth::True, false),
            ("TERM=xterm-kitty LANG=C.UTF-8", Depth::True, false),
            ("TERM=screen COLORTERM=truecolor STY=1.a LANG=C.UTF-8", Depth::Palette, false),
            ("TERM=xterm LANG=C.UTF-8", Depth::Sixteen, false),
            ("TERM=xterm-256color NO_COLOR=1 LANG=C.UTF-8", Depth::Mono, false),
            ("TERM=xterm-256color LANG=en_GB.UTF-8 LC_ALL=C", Depth::Palette, true),
            ("TERM=linux LANG=C.UTF-8", Depth::Sixteen, true),
            ("TERM=vt100", Depth::Mono, true),
            ("TERM=vte-256color LANG=C.UTF-8", Depth::Palette, false),
            ("TERM=vte LANG=C.UTF-8", Depth::Sixteen, false),
            ("TERM=xterm-mono LANG=C.UTF-8", Depth::Mono, false),
        ] {
            let abilities = abilities_from(variables(environment), false);
            assert_eq!(abilities, Ok(Abilities::new(depth, ascii)), "{environment}");
        }
    }

    #[test]
    fn an_unknown_size_comes_from_the_environment_or_is_the_usual_one() {
        for (reported, environment, size) in [
            ((100, 30), "COLUMNS=120 LINES=40", (100, 30)),
            ((0, 0), "COLUMNS=120 LINES=40", (120, 40)),
            ((100, 0), "", (100, 24)),
            ((0, 0), "COLUMNS=wide LINES=0", (80, 24)),
            ((65535, 0), "LINES=65535", LARGEST),
        ] {
            assert_eq!(size_from(reported, variables(environment)), size, "{environment}");
        }
    }
}
