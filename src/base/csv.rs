//! Tables as spreadsheets save them, and as people type them.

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

pub struct Table {
    pub separator: char,
    pub rows: Vec<Row>,
}

impl Table {
    /// Takes text whose lines end in `\n`. An error names the line of a quote that never closes.
    pub fn parse(text: &str) -> Result<Self, String> {
        let first_line = text.lines().next().unwrap_or_default();
        // Excel reads the separator from such a line, so some programs write one.
        let named =
            first_line.trim_matches('"').strip_prefix("sep=").and_then(|it| it.parse().ok());
        let separator = named.unwrap_or_else(|| likeliest_separator(text));
        let mut rest = if named.is_some() { &text[first_line.len()..] } else { text };
        let mut rows = Vec::new();
        let mut line = 1;
        while !rest.is_empty() {
            let (cells, after) = read_row(rest, separator)
                .ok_or_else(|| format!("line {line}: a quote is never closed"))?;
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(Row { line, cells });
            }
            line += rest[..rest.len() - after.len()].matches('\n').count();
            rest = after;
        }
        Ok(Self { separator, rows })
    }
}

/// The one that ends the first cell of the most lines. Any later one may be part of a cell.
fn likeliest_separator(text: &str) -> char {
    let first_in = |line: &str| {
        let mut outside_quotes = line.trim().split('"').step_by(2).flat_map(str::chars);
        outside_quotes.find(|c| SEPARATORS.contains(c))
    };
    let firsts: Vec<char> = text.lines().filter_map(first_in).collect();
    let votes = |separator: &char| firsts.iter().filter(|&first| first == separator).count();
    // Of several with the most votes, the last is taken.
    SEPARATORS.into_iter().rev().max_by_key(votes).unwrap_or(',')
}

/// The cells of the first row, and the text after it.
fn read_row(mut text: &str, separator: char) -> Option<(Vec<String>, &str)> {
    let mut cells = Vec::new();
    loop {
        let mut cell = String::new();
        text = text.trim_start_matches(|c: char| c.is_whitespace() && c != separator && c != '\n');
        // Two quotes in a row close and open again, and stand for one.
        while let Some(quoted) = text.strip_prefix('"') {
            let (inside, after) = quoted.split_once('"')?;
            cell += inside;
            if after.starts_with('"') {
                cell.push('"');
            }
            text = after;
        }
        let end = text.find([separator, '\n']).unwrap_or(text.len());
        cell += &text[..end];
        cells.push(cell.trim().to_owned());
        match text[end..].strip_prefix(separator) {
            Some(rest) => text = rest,
            None => return Some((cells, text.get(end + 1..).unwrap_or_default())),
        }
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
        Table::parse(text).unwrap().rows.into_iter().map(|row| row.cells).collect()
    }

    #[test]
    fn a_separator_inside_a_later_cell_stays_there() {
        assert_eq!(cells("a;1,2,3\nb;4\n"), [["a", "1,2,3"], ["b", "4"]]);
        assert_eq!(cells("\"a;b\" , \"say \"\"hi\"\", x\" \n"), [["a;b", "say \"hi\", x"]]);
        assert_eq!(cells("sep=;\na,b;c"), [["a,b", "c"]]);
    }

    #[test]
    fn rows_keep_their_line_numbers_and_an_open_quote_is_told() {
        let rows = Table::parse("\n,\n\"a\nb\",c\nd").unwrap().rows;
        assert_eq!(rows.iter().map(|row| row.line).collect::<Vec<_>>(), [3, 5]);
        assert_eq!(Table::parse("a\n\"b,c\n").err().unwrap(), "line 2: a quote is never closed");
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
