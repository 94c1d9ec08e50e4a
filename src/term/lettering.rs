//! Headlines in letters five pixels high, to be read from across a room.

use super::frame::Frame;
use super::geometry::Rect;
use super::pixels::{self, Pixel};
use super::theme::Tone;

const HEIGHT: i32 = 5;

/// Each letter's rows from the top, with spaces between them.
const FONT: &[(char, &str)] = &[
    ('A', ".#. #.# ### #.# #.#"),
    ('B', "##. #.# ##. #.# ##."),
    ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."),
    ('E', "### #.. ##. #.. ###"),
    ('F', "### #.. ##. #.. #.."),
    ('G', ".### #... #.## #..# .##."),
    ('H', "#.# #.# ### #.# #.#"),
    ('I', "### .#. .#. .#. ###"),
    ('J', "..# ..# ..# #.# .#."),
    ('K', "#.# #.# ##. #.# #.#"),
    ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', "### #.# #.# #.# ###"),
    ('P', "##. #.# ##. #.. #.."),
    ('Q', "###. #.#. #.#. #.#. ####"),
    ('R', "##. #.# ##. #.# #.#"),
    ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."),
    ('U', "#.# #.# #.# #.# ###"),
    ('V', "#.# #.# #.# #.# .#."),
    ('W', "#...# #...# #.#.# ##.## #...#"),
    ('X', "#.# #.# .#. #.# #.#"),
    ('Y', "#.# #.# .#. .#. .#."),
    ('Z', "### ..# .#. #.. ###"),
    ('0', ".#. #.# #.# #.# .#."),
    ('1', ".#. ##. .#. .#. ###"),
    ('2', "##. ..# .#. #.. ###"),
    ('3', "##. ..# .#. ..# ##."),
    ('4', "#.# #.# ### ..# ..#"),
    ('5', "### #.. ##. ..# ##."),
    ('6', ".## #.. ### #.# ###"),
    ('7', "### ..# .#. .#. .#."),
    ('8', "### #.# ### #.# ###"),
    ('9', "### #.# ### ..# ##."),
    ('!', "# # # . #"),
    (':', ". # . # ."),
    ('\'', "# # . . ."),
    ('.', ". . . . #"),
    ('?', "##. ..# .#. ... .#."),
    ('@', ".###. #...# #.### #.##. .#..."),
    ('[', "## #. #. #. ##"),
    (']', "## .# .# .# ##"),
    ('-', ".. .. ## .. .."),
    (' ', ". . . . ."),
];

/// A command has to be typed in lower case. These are enough for `ssh -p`.
const LOWER_CASE: &[(char, &str)] =
    &[('s', "... .## ##. ..# ##."), ('h', "#.. #.. ##. #.# #.#"), ('p', "... ##. #.# ##. #..")];

/// The pixels of `text`, column by column, or `None` if the font lacks one of its letters.
fn columns(text: &str) -> Option<Vec<Vec<bool>>> {
    let mut columns = Vec::new();
    // The mark of a bot's name would only make the letters smaller.
    let letters = text.split_inclusive(' ').flat_map(|word| {
        let font = if ["ssh ", "-p "].contains(&word) { LOWER_CASE } else { &[] };
        word.chars().map(move |letter| (letter, font))
    });
    for (letter, font) in letters.filter(|&(letter, _)| letter != '~') {
        let (_, shape) =
            font.iter().chain(FONT).find(|(known, _)| known.eq_ignore_ascii_case(&letter))?;
        let rows: Vec<_> = shape.split(' ').map(str::as_bytes).collect();
        for x in 0..rows[0].len() {
            columns.push(rows.iter().map(|row| row[x] == b'#').collect());
        }
        columns.push(Vec::new());
    }
    columns.pop();
    Some(columns)
}

/// As much of the start of `text` as can be lettered in `width` columns. Where the font lacks one
/// of its letters, that is all of it, to be written plainly.
pub fn shortened(text: &str, width: i32) -> &str {
    let mut text = text;
    while columns(text).is_some_and(|columns| columns.len() as i32 > width.max(0)) {
        // Every letter of the font is one byte.
        text = &text[..text.len() - 1];
    }
    text
}

/// Draws `text` in the middle of `area`, as large as fits. Where the letters do not fit, or the
/// font lacks one, it is written as ordinary text.
pub fn draw(frame: &mut Frame, area: Rect, text: &str, tone: Tone) {
    draw_part(frame, area, text, tone, 1.0);
}

/// As [`draw`], from the start of a row that is three high.
pub fn draw_left(frame: &mut Frame, area: Rect, text: &str, tone: Tone) {
    draw(frame, area.part(0, 0, width(text), area.height), text, tone);
}

/// At the smallest scale.
pub fn width(text: &str) -> i32 {
    columns(text).map_or(super::columns(text), |columns| columns.len() as i32)
}

/// As [`draw`], for letters that open from their middle and have come `share` of the way.
pub fn draw_part(frame: &mut Frame, area: Rect, text: &str, tone: Tone, share: f64) {
    let columns = columns(text).unwrap_or_default();
    let width = columns.len() as i32;
    let mut scale = (area.width / width.max(1)).min(2 * area.height / HEIGHT);
    if frame.theme.ascii {
        // An odd scale needs half blocks, and ASCII's stand-ins for them cannot be read.
        scale -= scale % 2;
    }
    if width == 0 || scale == 0 {
        return frame.centre(area.row(area.height / 2), text, tone);
    }
    let letters = area.centred(width * scale, (HEIGHT * scale + 1) / 2);
    // At an odd scale half a row is left over, which goes above the letters.
    let spare = scale % 2;
    pixels::paint(frame, letters, |x, y| {
        let is_open =
            f64::from((2 * x + 1 - letters.width).abs()) <= share * f64::from(letters.width);
        let is_ink = is_open
            && y >= spare
            && columns[(x / scale) as usize].get(((y - spare) / scale) as usize) == Some(&true);
        Pixel { tone, is_ink }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Abilities, Depth, Scheme, Theme};

    fn drawn(text: &str, width: u16) -> String {
        let theme = Theme::new(Abilities::new(Depth::Palette, false), Scheme::Auto);
        let mut frame = Frame::new(width, 3, theme, None);
        let area = frame.area();
        draw(&mut frame, area, text, Tone::Text);
        frame.finish().0.text()
    }

    #[test]
    fn every_letter_is_a_rectangle_five_pixels_high() {
        for (letter, shape) in FONT.iter().chain(LOWER_CASE) {
            let widths: Vec<_> = shape.split(' ').map(str::len).collect();
            assert_eq!(widths, [widths[0]; HEIGHT as usize], "{letter}");
        }
    }

    #[test]
    fn a_long_name_is_cut_to_the_letters_that_fit() {
        assert_eq!([shortened("Hilda", 11), shortened("Hilda", 10)], ["Hil", "Hi"]);
        assert_eq!([shortened("Hi", 0), shortened("Zoë", 2)], ["", "Zoë"]);
    }

    #[test]
    fn text_that_cannot_be_lettered_is_written_plainly() {
        assert_eq!(drawn("Hi", 7), "▄ ▄ ▄▄▄\n█▄█  █\n█ █ ▄█▄\n");
        assert_eq!(drawn("Hi", 6), "\n  Hi\n\n");
        assert_eq!(drawn("Zoë", 21), "\n         Zoë\n\n");
    }
}
