//! What each kind of thing looks like on this terminal, and what stands in on a plainer one.
//!
//! Screens name a [`Tone`] for its meaning. Colour is never the only signal, so each meaning also
//! has a shape or a word.

use super::colour::{Colour, Depth, Hue};
use super::palette::{self, Livery, Palette};
use crate::base::words;

words!(
    Scheme {
        /// Dark, unless the terminal says that its background is light.
        Auto = "auto",
        Dark = "dark",
        Light = "light",
        /// No colour.
        Plain = "plain",
    }
);

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub depth: Depth,
    pub ascii: bool,
    pub is_light: bool,
    /// The link to it cannot carry pixels in flight.
    pub is_slow: bool,
}

impl Abilities {
    pub const fn new(depth: Depth, ascii: bool) -> Self {
        Self { depth, ascii, is_light: false, is_slow: false }
    }

    pub fn learn(&mut self, finding: Finding) {
        match finding {
            Finding::TrueColour if self.depth != Depth::Mono => self.depth = Depth::True,
            Finding::TrueColour => {}
            Finding::Dark | Finding::Light => self.is_light = finding == Finding::Light,
            Finding::Fast | Finding::Slow => self.is_slow = finding == Finding::Slow,
        }
    }
}

words!(
    /// What a terminal's answers have shown of it.
    Finding { TrueColour = "true-colour", Dark = "dark", Light = "light", Fast = "fast", Slow = "slow" }
);

/// A colour of `None` is the terminal's default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub fg: Option<Colour>,
    pub bg: Option<Colour>,
    pub bold: bool,
    pub reverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    // These have no background. They are written on whatever is there.
    Text,
    Strong,
    Faint,
    /// Lines, and the empty part of a meter.
    Rule,
    Accent,
    /// Not yet an alarm.
    Caution,
    Alarm,
    Paint(Livery),
    /// For things in space, which is dark in every scheme.
    Of(Hue),

    Panel,
    /// The top and bottom rows, and headings.
    Bar,
    BarKey,
    Button,
    Selected,
    Urgent,
    /// Being out, or close to it.
    Danger,
    /// A player's mark, on a patch of their colour.
    Hull(Livery),
    Space,

    // Shoddy Sense.
    Paper,
    ShadedPaper,
    /// The cross on a white square.
    Pencil,
    /// Solid black, with no seams between the glyphs.
    Ink,

    /// Words on a black square.
    OnInk,
    /// A square that no attack has shown.
    Unknown,
    UnknownShaded,
    /// A black square of a picture that is tried on the board.
    Tried,
    CrossedOff,
    /// The square under the pointer, in each picture of the gallery.
    Lit,
    Pointer,
    MarkOnBlack,
    MarkOnWhite,
    /// A square of one's own picture that has been attacked.
    AttackedBlack,
    AttackedWhite,
    /// The coach's heat map, from a poor split to an even one.
    Cool,
    Warm,
    Hot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub depth: Depth,
    pub ascii: bool,
    is_light: bool,
    is_slow: bool,
}

impl Theme {
    pub fn new(abilities: Abilities, scheme: Scheme) -> Self {
        let Abilities { depth, ascii, is_light, is_slow } = abilities;
        let depth = if scheme == Scheme::Plain { Depth::Mono } else { depth };
        let is_light = scheme == Scheme::Light || (scheme == Scheme::Auto && is_light);
        Self { depth, ascii, is_light, is_slow }
    }

    pub fn darkened(self) -> Self {
        Self { is_light: false, ..self }
    }

    pub fn has_colour(&self) -> bool {
        self.depth != Depth::Mono
    }

    /// Whether sprites and blending can be shown. Otherwise glyphs stand in for them.
    pub fn has_pixels(&self) -> bool {
        self.depth >= Depth::Palette && !self.ascii && !self.is_slow
    }

    /// With 256 colours a hue fades only towards black, which suits no light ground.
    pub fn can_fade_into_ground(&self) -> bool {
        self.has_pixels() && (self.depth == Depth::True || !self.is_light)
    }

    pub fn palette(&self) -> &'static Palette {
        if self.is_light { &palette::LIGHT } else { &palette::DARK }
    }

    /// On the ground, if the tone has no background of its own.
    pub fn style(&self, tone: Tone) -> Style {
        use Tone::*;
        let bold = matches!(tone, Strong | Accent | Alarm | BarKey | Selected | Urgent | Danger)
            || matches!(tone, AttackedBlack | AttackedWhite | Hull(_) | Pointer)
            || matches!(tone, MarkOnBlack | MarkOnWhite);
        if self.depth == Depth::Mono {
            let reverse = matches!(tone, Bar | BarKey | Button | Selected | Urgent | Danger)
                || matches!(tone, Pointer | OnInk | MarkOnBlack | AttackedBlack | Hull(_));
            return Style { bold: bold || tone == Hot, reverse, ..Style::default() };
        }
        let (fg, bg) = self.hues(tone);
        let (fg, bg) = (fg.at(self.depth), bg.unwrap_or(self.palette().ground).at(self.depth));
        // Many terminals show bold black as grey.
        Style { fg, bg, bold: bold && fg != Some(Colour::Index(0)), reverse: false }
    }

    /// That of the text, and that of any background.
    pub fn hues(&self, tone: Tone) -> (Hue, Option<Hue>) {
        use palette::*;
        let page = self.palette();
        // Of 16 colours none is near the ground, so a bar takes the buttons'.
        let bar = if self.depth == Depth::Sixteen { page.button } else { page.panel };
        let (fg, bg) = match tone {
            Tone::Text => return (page.text, None),
            Tone::Strong => return (page.strong, None),
            Tone::Faint => return (page.faint, None),
            Tone::Rule => return (page.rule, None),
            Tone::Accent => return (page.accent, None),
            Tone::Caution => return (page.caution, None),
            Tone::Alarm => return (page.alarm, None),
            Tone::Paint(livery) if self.is_light => return (livery.dark_hue(), None),
            Tone::Paint(livery) => return (livery.hue(), None),
            Tone::Of(hue) => return (hue, None),

            Tone::Panel => (page.text, page.panel),
            Tone::Bar if self.depth == Depth::Sixteen => (page.text, bar),
            Tone::Bar => (page.faint, bar),
            Tone::BarKey => (page.strong, bar),
            Tone::Button => (page.strong, page.button),
            Tone::Selected => (page.strong, page.selection),
            Tone::Urgent | Tone::Pointer => (INK, ORANGE),
            Tone::Danger => (WHITE, CRIMSON),
            Tone::Hull(livery) => (INK, livery.hue()),
            Tone::Space => (DARK.text, VOID),

            Tone::Paper => (INK, PAPER),
            Tone::ShadedPaper => (INK, SHADED_PAPER),
            Tone::Pencil => (PENCIL, PAPER),
            Tone::Ink => (INK, INK),

            Tone::OnInk => (PAPER, INK),
            Tone::Unknown => (PALE_SLATE, SLATE),
            Tone::UnknownShaded => (PALE_SLATE, SHADED_SLATE),
            Tone::Tried => (DEEP_SLATE, DEEP_SLATE.with_basic(4)),
            Tone::CrossedOff => (page.rule, page.panel),
            Tone::Lit => (RUST, PEACH),
            Tone::MarkOnBlack => (ORANGE, INK),
            Tone::MarkOnWhite => (RUST, PAPER),
            Tone::AttackedBlack => (RED, INK),
            Tone::AttackedWhite => (CRIMSON, PAPER),
            Tone::Cool => (INK, PALE_SLATE),
            Tone::Warm => (INK, SUNLIGHT),
            Tone::Hot => (INK, GOLD),
        };
        (fg, Some(bg))
    }

    /// `glyph`, or on a terminal without it the nearest in ASCII.
    pub fn glyph(&self, glyph: char) -> char {
        if self.ascii { ascii_stand_in(glyph) } else { glyph }
    }
}

pub fn ascii_stand_in(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        '─' | '–' | '—' | '━' | '═' | '╌' => '-',
        '│' | '┃' | '║' => '|',
        '╎' => ':',
        '♛' => '!',
        '⌂' => '^',
        '°' => ',',
        '█' | '■' => '#',
        '□' => 'o',

        '▀' => '"',
        '▄' | '●' => 'o',
        '░' | '·' | '…' => '.',
        '•' => '*',
        '×' => 'x',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '◄' | '←' => '<',
        '►' | '→' => '>',
        '↗' | '↙' => '/',
        '↖' | '↘' => '\\',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        // Any other line, block or shape.
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' => '#',
        '\u{25a0}'..='\u{27bf}' => '*',
        _ => '?',
    }
}
