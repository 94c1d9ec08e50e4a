//! Picture sheets: for each picture a line with its name, then ten rows of `#` and `.`.

use std::iter;

use super::picture::{Picture, PictureSet};
use crate::base::{Square, limits, text};

const BLACK: char = '#';
const WHITE: char = '.';
const SIDE: usize = Square::SIDE;
/// Text with this many faults is no sheet, so reading on would only cost memory.
const MOST_FAULTS: usize = 1000;

/// The pictures of a sheet, or all its faults. `text` has been through [`text::decode`].
pub fn parse(text: &str) -> Result<Vec<Picture>, Vec<String>> {
    let (pictures, faults) = parse_leniently(text);
    if faults.is_empty() { Ok(pictures) } else { Err(faults) }
}

/// The pictures that are well formed, and the faults of the others.
pub fn parse_leniently(text: &str) -> (Vec<Picture>, Vec<String>) {
    let mut lines = filled_lines(text);
    let mut pictures = Vec::new();
    let mut faults = Vec::new();
    while faults.len() < MOST_FAULTS
        && let Some(block) = Block::take(&mut lines)
    {
        match block.picture() {
            Ok(picture) => pictures.push(picture),
            Err(found) => faults.extend(found),
        }
    }
    (pictures, faults)
}

/// Whether a text that starts like this was meant as a sheet, faulty or not.
pub fn resembles(start: &str) -> bool {
    filled_lines(start).take(2 * SIDE).filter(|line| line.is_row()).count() >= SIDE / 2
}

pub fn print(set: &PictureSet) -> String {
    text::joined(set.iter().map(|(_, picture)| print_picture(picture)), "\n")
}

fn print_picture(Picture { name, black }: &Picture) -> String {
    let mut printed = if needs_quotes(name) { format!("\"{name}\"") } else { name.clone() };
    for square in Square::all() {
        if square.column() == 0 {
            printed.push('\n');
        }
        printed.push(if black.contains(square) { BLACK } else { WHITE });
    }
    printed + "\n"
}

/// An empty name would read as a blank line, so it is printed in quotes. A name that is made of
/// quotes is quoted too, to tell it from that.
fn needs_quotes(name: &str) -> bool {
    name.chars().all(|c| c == '"' || is_padding(c))
}

/// What editors add unseen: spaces of any width, and marks such as Ctrl-Z.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || text::is_control(c) || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}')
}

fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = (1..).zip(text.lines()).map(|(number, text)| Line { number, text });
    lines.filter(|line| line.marks().next().is_some())
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    /// The visible characters, with what autocorrect or an input method made of `#` and `.` undone.
    fn marks(self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&c| !is_padding(c)).flat_map(|c| match c {
            '…' => iter::repeat_n(WHITE, 3),
            '‥' => iter::repeat_n(WHITE, 2),
            '․' | '．' | '。' => iter::repeat_n(WHITE, 1),
            '＃' => iter::repeat_n(BLACK, 1),
            _ => iter::repeat_n(c, 1),
        })
    }

    fn strays(self) -> impl Iterator<Item = char> {
        self.marks().filter(|&mark| mark != BLACK && mark != WHITE)
    }

    fn is_row(self) -> bool {
        self.strays().next().is_none() && self.marks().count() == SIDE
    }

    fn resembles_row(self) -> bool {
        self.strays().count() * 2 < self.marks().count()
    }

    fn fault_as_row(self) -> Option<String> {
        let length = self.marks().count();
        match self.strays().next() {
            Some(stray) => Some(format!("has {stray:?}; use {BLACK} for black, {WHITE} for white")),
            None if length == SIDE => None,
            None => Some(format!("has {}; it needs {SIDE}", text::counted(length, "character"))),
        }
    }

    fn as_name(self) -> String {
        let name = text::clean(self.text);
        let name = name.trim();
        let unquoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let name = unquoted.filter(|name| needs_quotes(name)).unwrap_or(name);
        text::clean_to(name, limits::PICTURE_NAME_CHARS)
    }

    /// Whether this line is the name of a whole picture whose rows are `following`.
    fn is_name_above<'a>(self, following: impl Iterator<Item = Line<'a>>) -> bool {
        let rows: Vec<Line> = following.take(SIDE).take_while(|line| line.is_row()).collect();
        let gaps = || iter::once(&self).chain(&rows).zip(&rows).map(|(a, b)| b.number - a.number);
        // A line that looks like a row may be a name, or the first row of a picture that has none.
        // It is taken as a name only if all eleven lines are evenly spaced.
        rows.len() == SIDE && (!self.is_row() || gaps().min() == gaps().max())
    }
}

/// The lines that were meant as one picture.
struct Block<'a> {
    first: Line<'a>,
    name: Option<String>,
    rows: Vec<Line<'a>>,
}

impl<'a> Block<'a> {
    fn take(lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Option<Self> {
        let first = lines.next()?;
        let mut block = if first.is_row() && !first.is_name_above(lines.clone()) {
            Self { first, name: None, rows: vec![first] }
        } else {
            Self { first, name: Some(first.as_name()), rows: Vec::new() }
        };
        loop {
            let mut following = lines.clone();
            match following.next() {
                Some(line) if !block.ends_before(line, following) => {
                    block.rows.extend(lines.next());
                }
                _ => return Some(block),
            }
        }
    }

    /// Whether `line` starts the next picture. A faulty picture must end in the right place too,
    /// or one mistake would be reported again for every picture after it.
    fn ends_before(&self, line: Line, following: impl Iterator<Item = Line<'a>>) -> bool {
        let full = self.rows.len() >= SIDE;
        let after_blank = line.number > self.rows.last().unwrap_or(&self.first).number + 1;
        if self.rows.len() >= MOST_FAULTS {
            true
        } else if line.resembles_row() {
            full && (after_blank || line.is_name_above(following))
        } else {
            full || after_blank || line.is_name_above(following)
        }
    }

    fn picture(&self) -> Result<Picture, Vec<String>> {
        let faults = self.faults();
        let Some(name) = self.name.as_ref().filter(|_| faults.is_empty()) else {
            return Err(faults);
        };
        let marks = Square::all().zip(self.rows.iter().flat_map(|row| row.marks()));
        let black = marks.filter(|&(_, mark)| mark == BLACK).map(|(square, _)| square);
        Ok(Picture::new(name, black.collect()))
    }

    fn faults(&self) -> Vec<String> {
        let start = self.first.number;
        let title = self.name.as_ref().map_or("the picture".into(), |name| format!("\"{name}\""));
        let mut faults = Vec::new();
        if self.name.is_none() {
            faults.push(format!("line {start}: {title} has no name; put one on the line above"));
        }
        if self.rows.len() != SIDE {
            let rows = text::counted(self.rows.len(), "row");
            faults.push(format!("line {start}: {title} has {rows}; it needs {SIDE}"));
        }
        for (place, row) in (1..).zip(&self.rows) {
            if let Some(fault) = row.fault_as_row() {
                faults.push(format!("line {}: row {place} of {title} {fault}", row.number));
            }
        }
        faults
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const DOT: &str = "#.........\n";
    const BAR: &str = "...#######\n";

    fn sheet() -> String {
        format!("post\n{}\nwall\n{}", DOT.repeat(10), BAR.repeat(10))
    }

    fn pictures() -> Vec<Picture> {
        vec![
            Picture::new("post", Square::all().filter(|square| square.column() == 0).collect()),
            Picture::new("wall", Square::all().filter(|square| square.column() > 2).collect()),
        ]
    }

    #[test]
    fn a_set_prints_with_one_blank_line_between_pictures() {
        assert_eq!(print(&pictures().into_iter().collect()), sheet());
    }

    #[test]
    fn a_sheet_reads_the_same_however_it_was_saved() {
        let sheet = sheet();
        for saved in [
            sheet.clone(),
            sheet.trim_end().into(),
            sheet.replace("\n\n", "\n"),
            sheet.replace('\n', "\n\n"),
            sheet.replace('\n', " \t\u{a0}\n\u{3000}\t "),
            sheet.replace("...", "…"),
            sheet.replace('#', "＃\u{200b}"),
            sheet.replace('#', "# ").replace('.', ".\t"),
            format!("\n\n{sheet}\u{c}\n\u{1a}"),
        ] {
            assert_eq!(parse(&saved), Ok(pictures()), "{saved}");
        }
    }

    #[test]
    fn every_fault_is_told_once_with_its_line() {
        let nine = DOT.repeat(9);
        let faulty = format!(
            "short\n{nine}#.\n\nlow\n{nine}tall\n{nine}{DOT}{DOT}\n\
             {nine}{DOT}\nodd\nXXXXXXXXXX\n{nine}"
        );
        let faults = [
            "line 11: row 10 of \"short\" has 2 characters; it needs 10",
            "line 13: \"low\" has 9 rows; it needs 10",
            "line 23: \"tall\" has 11 rows; it needs 10",
            "line 36: the picture has no name; put one on the line above",
            "line 48: row 1 of \"odd\" has 'X'; use # for black, . for white",
        ];
        assert_eq!(parse(&faulty).unwrap_err(), faults);
    }

    #[test]
    fn eleven_nameless_pictures_are_not_ten_with_rows_for_names() {
        assert_eq!(parse(&(DOT.repeat(10) + "\n").repeat(11)).unwrap_err().len(), 11);
    }

    fn any_picture() -> impl Strategy<Value = Picture> {
        let name = prop_oneof!["(?s).{0,70}", "[#.]{9,11}", "[\" \u{200b}#.…a]{0,4}"];
        (name, "[0-9a-f]{25}").prop_map(|(name, hex)| Picture::new(&name, hex.parse().unwrap()))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_is_printed_parses_back(pictures in prop::collection::vec(any_picture(), 0..6)) {
            let printed = print(&pictures.iter().cloned().collect());
            prop_assert_eq!(parse(&text::decode(printed.as_bytes())), Ok(pictures));
        }

        #[test]
        fn any_text_gives_pictures_or_clean_faults(
            lines in prop::collection::vec(prop_oneof!["[#.]{10}", "[#.… ]{0,12}", ".{0,9}"], 0..40)
        ) {
            for fault in parse(&lines.join("\n")).err().unwrap_or_default() {
                prop_assert!(fault.starts_with("line ") && text::clean(&fault) == fault);
            }
        }
    }
}
