//! Every colour and special glyph, and what stands in for them on a plainer terminal.
//!
//! Screens name a [`Tone`] for its meaning. Opposed meanings are blue against orange, never green
//! against red, and each also has a shape or a word.

use crate::base::words;

words!(
    Scheme {
        /// The terminal's own background, with colours that suit dark and light alike.
        Auto = "auto",
        Dark = "dark",
        Light = "light",
        /// No colour.
        Plain = "plain",
    }
);

words!(Depth { Mono = "mono", Sixteen = "16", Full = "256" });

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub depth: Depth,
    pub ascii: bool,
}

/// Colours are indexes into the terminal's palette; none means its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub fg: Option<u8>,
    pub bg: Option<u8>,
    pub bold: bool,
    pub reverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Text,
    Strong,
    Faint,
    Accent,
    /// Not yet an alarm.
    Caution,
    Alarm,
    Bar,
    BarKey,
    Selected,
    Urgent,

    // Shoddy Sense: pictures on paper, on a table.
    Table,
    TableStrong,
    TableFaint,
    TableAccent,
    TableAlarm,
    /// The band over the pictures.
    Heading,
    /// What pictures lie on. It is light, so that a shape reads even with no margin.
    Tray,
    TrayStrong,
    TrayFaint,
    TrayAlarm,
    Curtain,
    /// Being out, or close to it.
    Danger,
    Paper,
    /// Every other white square of a picture that is being drawn.
    ShadedPaper,
    /// Solid black, with no seams between the glyphs.
    Ink,
    /// Solid white.
    Blank,
    /// Words about squares that are black.
    OnBlack,
    /// A number on a black square.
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

    // StahrWars: things in space.
    Space,
    Border,
    Guide,
    Star,
    Planet,
    BlackHole,
    Treasure,
    /// A ship, or its mark, on a patch of its colour.
    Hull(Livery),
    /// Words and lines in a ship's colour.
    Paint(Livery),
    /// Opponents whose names are not known, and harm to one's own ship.
    Threat,
    Shielded,
    Halo,
    Beam,
    Blast,
    /// What the map of the universe is drawn on, which sets it off from the view.
    Map,
    OnMap(Livery),
}

/// The colour of a ship or a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Livery {
    Blue,
    Orange,
    Green,
    Pink,
    Violet,
    Red,
    White,
    Lemon,
}

impl Livery {
    pub const ALL: [Self; 8] = [
        Self::Blue,
        Self::Orange,
        Self::Green,
        Self::Pink,
        Self::Violet,
        Self::Red,
        Self::White,
        Self::Lemon,
    ];

    /// Each is light enough to show on the void, and to carry black letters.
    const fn colour(self) -> Colour {
        match self {
            Self::Blue => (81, 14),
            Self::Orange => (215, 3),
            Self::Green => (119, 10),
            Self::Pink => (218, 13),
            Self::Violet => (141, 12),
            Self::Red => (203, 9),
            Self::White => (255, 15),
            Self::Lemon => (228, 11),
        }
    }
}

/// An index into the palette of 256 colours, and one into the palette of 16.
type Colour = (u8, u8);

const BLACK: Colour = (16, 0);
const WHITE: Colour = (231, 15);
const TRAY: Colour = (152, 7);
const ORANGE: Colour = (208, 3);
const VOID: Colour = (233, 0);
const MAP: Colour = (236, 0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    depth: Depth,
    scheme: Scheme,
    pub ascii: bool,
}

impl Theme {
    pub fn new(Abilities { depth, ascii }: Abilities, scheme: Scheme) -> Self {
        Self { depth: if scheme == Scheme::Plain { Depth::Mono } else { depth }, scheme, ascii }
    }

    pub fn has_colour(&self) -> bool {
        self.depth != Depth::Mono
    }

    pub fn has_many_colours(&self) -> bool {
        self.depth == Depth::Full
    }

    pub fn style(&self, tone: Tone) -> Style {
        use Tone::*;
        let bold = matches!(tone, Strong | Accent | Alarm | BarKey | Urgent | Heading | Danger)
            || matches!(tone, TableStrong | TableAccent | TableAlarm | TrayStrong)
            || matches!(tone, AttackedBlack | AttackedWhite | Planet | Treasure | Hull(_))
            || matches!(tone, Threat | Shielded | Beam | Blast);
        if self.depth == Depth::Mono {
            let reverse = matches!(tone, Bar | BarKey | Selected | Urgent | Pointer | Danger)
                || matches!(
                    tone,
                    OnBlack | OnInk | MarkOnBlack | AttackedBlack | Hull(_) | Shielded | Blast
                );
            return Style { bold: bold || tone == Hot, reverse, ..Style::default() };
        }
        let (fg, bg) = self.colours(tone);
        let index =
            |(full, sixteen): Colour| if self.depth == Depth::Full { full } else { sixteen };
        // Many terminals show bold black as grey.
        let bold = bold && fg.map(index) != Some(0);
        Style { fg: fg.map(index), bg: bg.map(index), bold, reverse: false }
    }

    fn colours(&self, tone: Tone) -> (Option<Colour>, Option<Colour>) {
        let (text, ground, faint, accent, alarm) = match self.scheme {
            Scheme::Dark => (Some((253, 7)), Some((234, 0)), (246, 8), (75, 14), (209, 9)),
            Scheme::Light => (Some(BLACK), Some((255, 15)), (241, 8), (25, 4), (160, 1)),
            Scheme::Auto | Scheme::Plain => (None, None, (244, 8), (32, 5), (166, 9)),
        };
        let caution = match self.scheme {
            Scheme::Dark => (221, 11),
            Scheme::Light => (130, 3),
            Scheme::Auto | Scheme::Plain => (136, 3),
        };
        // The table is dark, so that black and white both stand out, except in the light scheme.
        let on_felt = |dark, light, sixteen| {
            (if self.scheme == Scheme::Light { light } else { dark }, sixteen)
        };
        let felt = on_felt(23, 252, 7);
        let (fg, bg) = match tone {
            Tone::Text | Tone::Strong => return (text, ground),
            Tone::Faint => return (Some(faint), ground),
            Tone::Accent => return (Some(accent), ground),
            Tone::Caution => return (Some(caution), ground),
            Tone::Alarm => return (Some(alarm), ground),
            Tone::Bar => ((253, 7), (24, 4)),
            Tone::BarKey => ((229, 11), (24, 4)),
            Tone::Selected => (BLACK, (117, 6)),
            Tone::Urgent | Tone::Pointer => (BLACK, ORANGE),

            Tone::Table => (on_felt(253, 16, 0), felt),
            Tone::TableStrong => (on_felt(231, 16, 0), felt),
            Tone::TableFaint => (on_felt(116, 240, 0), felt),
            Tone::TableAccent => (on_felt(221, 25, 4), felt),
            Tone::TableAlarm => (on_felt(217, 124, 1), felt),
            Tone::Tray | Tone::TrayStrong => (BLACK, TRAY),
            Tone::TrayFaint => ((23, 0), TRAY),
            Tone::TrayAlarm => ((124, 1), TRAY),
            Tone::CrossedOff => ((109, 8), TRAY),
            Tone::Heading => (WHITE, (30, 4)),
            Tone::Curtain => ((125, 13), (53, 5)),
            Tone::Danger => (WHITE, (124, 1)),
            Tone::Paper => (BLACK, WHITE),
            Tone::ShadedPaper => (BLACK, (254, 7)),
            Tone::Ink => (BLACK, BLACK),
            Tone::Blank => (WHITE, WHITE),
            Tone::OnBlack => (WHITE, (240, 8)),
            Tone::OnInk => (WHITE, BLACK),
            Tone::Unknown => ((24, 4), (110, 6)),
            Tone::UnknownShaded => ((24, 4), (74, 6)),
            Tone::Tried => ((68, 6), (25, 4)),
            Tone::Lit => ((166, 1), (215, 11)),
            Tone::MarkOnBlack => (ORANGE, BLACK),
            Tone::MarkOnWhite => ((166, 1), WHITE),
            Tone::AttackedBlack => ((203, 9), BLACK),
            Tone::AttackedWhite => ((160, 1), WHITE),
            Tone::Cool => (BLACK, (153, 6)),
            Tone::Warm => (BLACK, (186, 7)),
            Tone::Hot => (BLACK, (220, 11)),

            // Stars are most of what moves in flight, and one style for both saves bytes on each.
            Tone::Space | Tone::Star => ((250, 7), VOID),
            Tone::Border => ((239, 8), VOID),
            Tone::Guide => ((67, 6), VOID),
            Tone::Planet => ((43, 10), VOID),
            Tone::BlackHole => ((135, 13), VOID),
            Tone::Treasure => ((220, 11), VOID),
            Tone::Hull(livery) => (BLACK, livery.colour()),
            Tone::Paint(livery) => (livery.colour(), VOID),
            Tone::Threat => ((203, 9), VOID),
            Tone::Shielded => (WHITE, (27, 4)),
            Tone::Halo => ((117, 14), VOID),
            Tone::Beam => ((214, 11), VOID),
            Tone::Blast => (BLACK, (226, 11)),
            Tone::Map => ((242, 8), MAP),
            Tone::OnMap(livery) => (livery.colour(), MAP),
        };
        (Some(fg), Some(bg))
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
        '□' => 'X',
        '▬' => '=',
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
