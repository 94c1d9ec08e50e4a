//! Tables as spreadsheets save them, and as people type them.

use std::cmp::Reverse;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A row with something in it.
#[derive(Debug, PartialEq)]
pub struct Row {
    /// The line on which it begins, from 1.
    pub line: usize,
    /// Without their quotes, or the spaces round them.
    pub cells: Vec<String>,
}

impl Row {
    /// Empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub struct Csv {
    pub separator: char,
    pub rows: Vec<Row>,
}

impl Csv {
    /// Takes text whose lines end in `\n`. An error names the line of a quote that never closes.
    pub fn parse(text: &str) -> Result<Self, String> {
        let first_line = text.lines().next().unwrap_or_default();
        // Excel reads the separator from such a line, so some programs write one.
        let named = first_line.trim_matches('"').strip_prefix("sep=");
        let named = named.and_then(|it| it.parse().ok()).filter(char::is_ascii);
        let text = if named.is_some() { &text[first_line.len()..] } else { text };
        let separator = named.unwrap_or_else(|| likeliest_separator(text));
        // The reader ends an open quote in silence. It shows by swallowing this last line.
        let mut rows = read_rows(&format!("{text}\nend"), separator);
        match rows.pop() {
            Some(last) if last.cells != ["end"] || last.line <= text.lines().count() => {
                Err(format!("line {}: a quote is never closed", last.line))
            }
            _ => Ok(Self { separator, rows }),
        }
    }
}

/// The one that splits the most rows. Of equals it is the tab, which is never part of a cell, or
/// else the one that comes first in the rows.
fn likeliest_separator(text: &str) -> char {
    let merit = |&separator: &char| {
        let rows = read_rows(text, separator);
        let split = rows.iter().filter(|row| row.cells.len() > 1).count();
        let first_cells: usize = rows.iter().map(|row| row.cell(0).len()).sum();
        (split, split > 0 && separator == '\t', Reverse(first_cells))
    };
    // Of several with the most merit, the last is taken.
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(',')
}

fn read_rows(text: &str, separator: char) -> Vec<Row> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator as u8);
    // Text in memory, in rows of any length, gives no errors.
    let records = format.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(|record| {
        // A record's position is before the blank lines above it.
        let start = record.position()?;
        let blank = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        let line = start.line() as usize + blank.count();
        Some(Row { line, cells: record.iter().map(trim_cell).collect() })
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())).collect()
}

/// The cells of one line with commas between them.
pub fn cells(line: &str) -> Vec<String> {
    read_rows(line, ',').pop().map(|row| row.cells).unwrap_or_default()
}

/// People type a space after a comma, and the reader keeps the quotes that follow one.
fn trim_cell(cell: &str) -> String {
    let quoted = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match quoted.filter(|_| cell.starts_with(char::is_whitespace)) {
        Some(inside) => inside.trim().replace("\"\"", "\""),
        None => cell.trim().into(),
    }
}

/// Writes text as a cell that no spreadsheet takes for a formula.
///
/// An apostrophe goes before whatever could begin one. That includes the text after a semicolon,
/// where a spreadsheet that expects semicolons would begin a new cell.
pub fn text_cell(text: &str) -> String {
    let defused = text.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    let cell = defused.collect::<Vec<_>>().join(";");
    if cell.contains(SEPARATORS) || cell.contains('"') {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        Csv::parse(text).unwrap().rows.into_iter().map(|row| row.cells).collect()
    }

    #[test]
    fn a_separator_inside_a_later_cell_stays_there() {
        assert_eq!(cells("a;1,2,3\nb;4\n"), [["a", "1,2,3"], ["b", "4"]]);
        assert_eq!(cells("\"a;b\" ,\"say \"\"hi\"\", x\" \n"), [["a;b", "say \"hi\", x"]]);
        assert_eq!(cells("a, \"b \"\"c\"\"\" \n"), [["a", "b \"c\""]]);
        assert_eq!(cells("a;b\nLee, Ann;c\n"), [["a", "b"], ["Lee, Ann", "c"]]);
        assert_eq!(cells("sep=;\na,b;c"), [["a,b", "c"]]);
    }

    #[test]
    fn rows_keep_their_line_numbers_and_an_open_quote_is_told() {
        let rows = Csv::parse("\n,\n\"a\nb\",c\nd").unwrap().rows;
        assert_eq!(rows.iter().map(|row| row.line).collect::<Vec<_>>(), [3, 5]);
        assert_eq!(Csv::parse("a\n\"b,c\n").err().unwrap(), "line 2: a quote is never closed");
    }

    #[test]
    fn no_text_becomes_a_formula() {
        for (text, cell) in [
            ("Ann-Marie", "Ann-Marie"),
            ("=1+1", "'=1+1"),
            ("@SUM(A1)", "'@SUM(A1)"),
            ("-2", "'-2"),
            ("a;=B2", "\"a;'=B2\""),
            ("\"=B2", "\"'\"\"=B2\""),
        ] {
            assert_eq!(text_cell(text), cell);
        }
    }
}
