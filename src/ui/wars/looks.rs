//! What everything in space looks like, in a small cell and in a large one.

use super::projection::Zoom;
use crate::term::{Frame, Rect, Tone};
use crate::wars::{Heading, Thing};

/// In a look, this stands for the mark of the ship, team or beacon that is drawn.
const MARK: char = 'M';

#[derive(Clone, Copy)]
pub struct Look {
    pub small: &'static str,
    large: [&'static str; 2],
    /// For a terminal with no blocks.
    large_ascii: [&'static str; 2],
}

impl Look {
    const fn new(small: &'static str, large: [&'static str; 2]) -> Self {
        Self { small, large, large_ascii: large }
    }

    const fn in_ascii(self, large_ascii: [&'static str; 2]) -> Self {
        Self { large_ascii, ..self }
    }

    pub const CORNER: Self = Self::new("+ ", ["+   ", "    "]);
    pub const NUMBER: Self = Self::new("M ", [" M  ", "    "]);
    pub const ROUTE: Self = Self::new("• ", [" •  ", "    "]);
    pub const POINTER: Self = Self::new("[]", ["┌  ┐", "└  ┘"]);
    pub const TRAIL: Self = Self::new("··", [" ·· ", " ·· "]);
    pub const RIPPLE: Self = Self::new("~ ", ["~ ~ ", " ~ ~"]);
    pub const FIREBALL: Self = Self::new("▓▓", ["▓▓▓▓", "▓▓▓▓"]);
    pub const EMBERS: Self = Self::new("░░", ["░░░░", "░░░░"]);
    pub const HOARD_SITE: Self = Self::new("? ", [" ?  ", "    "]);
    pub const BEACON: Self = Self::new("()", ["╔MM╗", "╚══╝"]);

    pub const fn of_thing(thing: Thing) -> (Self, Tone) {
        match thing {
            Thing::Star => (Self::new("* ", ["_\\/_", " /\\ "]), Tone::Star),
            Thing::Planet => {
                (Self::new("()", ["▟██▙", "▜██▛"]).in_ascii(["/~~\\", "\\__/"]), Tone::Planet)
            }
            Thing::BlackHole => {
                (Self::new("@ ", ["▞@@▚", "▚@@▞"]).in_ascii(["(@@)", "(@@)"]), Tone::BlackHole)
            }
            Thing::Treasure => (Self::new("$ ", [" $$ ", " $$ "]), Tone::Treasure),
        }
    }

    pub const fn of_ship(heading: Heading) -> Self {
        match heading {
            Heading::North => Self::new("M▲", [" ▟▙ ", "▟MM▙"]).in_ascii([" /\\ ", "/MM\\"]),
            Heading::East => Self::new("M►", ["M▙▄▖", "█▛▀▘"]).in_ascii(["MM\\ ", "==/ "]),
            Heading::South => Self::new("M▼", ["▜MM▛", " ▜▛ "]).in_ascii(["\\MM/", " \\/ "]),
            Heading::West => Self::new("◄M", ["▗▄▟M", "▝▀▜█"]).in_ascii([" /MM", " \\=="]),
        }
    }

    pub const fn of_torpedo(heading: Heading) -> Self {
        match heading {
            Heading::North => Self::new("^^", [" ▲▲ ", " ▲▲ "]),
            Heading::East => Self::new(">>", [" ►► ", " ►► "]),
            Heading::South => Self::new("vv", [" ▼▼ ", " ▼▼ "]),
            Heading::West => Self::new("<<", [" ◄◄ ", " ◄◄ "]),
        }
    }

    pub const fn of_beam(heading: Heading) -> Self {
        if heading.is_vertical() {
            Self::new("║ ", [" ▕▏ ", " ▕▏ "]).in_ascii([" || ", " || "])
        } else {
            Self::new("══", ["▁▁▁▁", "▔▔▔▔"]).in_ascii(["====", "===="])
        }
    }

    /// The line along which a phasor would go.
    pub const fn of_aim(heading: Heading) -> Self {
        if heading.is_vertical() {
            Self::new("╎ ", [" ╎╎ ", "    "])
        } else {
            Self::new("╌ ", [" __ ", "    "])
        }
    }

    /// Draws it in `tone`. The mark is in `mark_tone`, and so is the whole of a small look.
    pub fn draw_marked(self, frame: &mut Frame, cell: Rect, tone: Tone, mark: (&str, Tone)) {
        let (mark, mark_tone) = mark;
        let is_small = cell.height == Zoom::Small.rows();
        let rows = match (is_small, frame.theme.ascii) {
            (true, _) => &[self.small][..],
            (false, false) => &self.large,
            (false, true) => &self.large_ascii,
        };
        let mut letters = mark.chars();
        for (y, row) in (cell.y..).zip(rows) {
            for (x, glyph) in (cell.x..).zip(row.chars()) {
                let (glyph, tone) = match glyph {
                    MARK => (letters.next().unwrap_or(' '), mark_tone),
                    ' ' => (' ', Tone::Space),
                    _ => (glyph, if is_small { mark_tone } else { tone }),
                };
                frame.fill_with(Rect::new(x, y, 1, 1), glyph, tone);
            }
        }
    }

    pub fn draw(self, frame: &mut Frame, cell: Rect, tone: Tone) {
        self.draw_marked(frame, cell, tone, ("", tone));
    }
}
