//! The results file, which is the user's. Rows are added to it as their spreadsheet saved it, and
//! those that it has keep their bytes.
//!
//! It is open only while a round is added, so a spreadsheet can have it in between.

use std::path::Path;

use encoding_rs::Encoding;

use crate::base::{Csv, Fallible, Mode, csv, journal, text};
use crate::server::results::{COLUMNS, FIXED_COLUMNS, ResultLog, Row};
use crate::system::{Files, Store};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A class's rows for a day.
const RESERVED_BYTES: u64 = 128 << 10;
/// Those in which Excel saves plain CSV.
const CODE_PAGES: [&str; 13] = [
    "cp1252", "cp1251", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "dos-874",
    "sjis", "gbk", "euc-kr", "big5",
];

const NO_HEADER: &str = "its first row does not begin with round, rank, name, score, kills \
    and deaths. It has been left as it is; put that row back, or name another file";

pub struct ResultsFile {
    store: Box<dyn Store>,
    /// What the disk holds.
    stored: Vec<u8>,
    /// Set if that is UTF-16.
    utf16: Option<&'static Encoding>,
    /// What it holds, in an encoding that extends ASCII.
    bytes: Vec<u8>,
    csv: Csv,
}

fn parse(bytes: &[u8]) -> Option<Csv> {
    let csv = Csv::parse(&text::decode(bytes)).ok()?;
    let is_in_place = |(column, heading)| csv.rows[0].cell(column).eq_ignore_ascii_case(heading);
    let has_header = !csv.rows.is_empty() && (0..FIXED_COLUMNS).zip(COLUMNS).all(is_in_place);
    has_header.then_some(csv)
}

/// Where each of our columns is. None unless the file has ids. The user may have added a column
/// under one of our headings, so ours is the one nearest to the ids.
fn columns(csv: &Csv) -> Option<[Option<usize>; COLUMNS.len()]> {
    let header = &csv.rows[0].cells;
    let places = |name| (0..header.len()).filter(move |&it| header[it].eq_ignore_ascii_case(name));
    let ids = places("result_id").next()?;
    Some(std::array::from_fn(|column| match column {
        ..FIXED_COLUMNS => Some(column),
        _ => places(COLUMNS[column]).min_by_key(|place| place.abs_diff(ids)),
    }))
}

/// Empty unless the file has ids.
fn rows(csv: &Csv) -> Vec<Row> {
    let Some(columns) = columns(csv) else { return Vec::new() };
    let cells = |row: &csv::Row| columns.map(|it| it.map_or("", |it| row.cell(it)).into()).into();
    csv.rows[1..].iter().map(|row| Row(cells(row))).collect()
}

impl ResultsFile {
    pub fn open(path: &Path, files: &mut dyn Files) -> Fallible<Self> {
        let (store, stored) = files.open_document(path)?;
        let utf16 =
            Encoding::for_bom(&stored).map(|it| it.0).filter(|it| !it.is_ascii_compatible());
        let mut bytes = match utf16 {
            Some(encoding) => encoding.decode_without_bom_handling(&stored).0.as_bytes().into(),
            None => stored.clone(),
        };
        if text::decode(&bytes).trim().is_empty() {
            bytes = COLUMNS[..FIXED_COLUMNS].join(",").into();
        }
        // A line that was cut short may have left a quote open.
        let csv = parse(&bytes).or_else(|| parse(journal::without_torn_end(&bytes)));
        let csv = csv.ok_or(NO_HEADER)?;
        Ok(Self { store, stored, utf16, bytes, csv })
    }

    pub fn row_count(&self) -> usize {
        self.csv.rows.len() - 1
    }

    pub fn rows_of(&self, series_id: &str) -> Vec<Row> {
        let mut rows = rows(&self.csv);
        rows.retain(|row| row.is_of(series_id));
        rows
    }

    /// Takes off what a kill in the middle of a write has left of a result later than `written`.
    pub fn cut_torn_result(&mut self, series_id: &str, written: u32) -> Fallible {
        let whole_lines = journal::without_torn_end(&self.bytes);
        let Some(csv) = parse(whole_lines).filter(|csv| columns(csv).is_some()) else {
            return Ok(());
        };
        let is_whole = |row: &Row| row.cell("mode").parse::<Mode>().is_ok();
        let rest = &self.bytes[whole_lines.len()..];
        let is_torn = rest.first().is_some_and(u8::is_ascii_digit)
            && (self.csv.rows.len() == csv.rows.len()
                || !rows(&self.csv).last().is_some_and(is_whole));
        let csv = if is_torn { &csv } else { &self.csv };
        let rows = rows(csv);
        let result = rows.chunk_by(|one, other| one.cell("result_id") == other.cell("result_id"));
        let part = result.last().filter(|rows| {
            rows[0].is_of(series_id)
                && rows[0].number() > written
                && rows.len() < rows[0].get("players")
        });
        let length = match part {
            Some(part) => self.line_start(csv.rows[csv.rows.len() - part.len()].line),
            // A row that was typed in by hand is one for a round that has been played.
            None if is_torn && !is_by_hand(rest, &rows, csv.separator, series_id) => {
                whole_lines.len()
            }
            None => return Ok(()),
        };
        self.bytes.truncate(length);
        self.csv = parse(&self.bytes).ok_or("its header is damaged")?;
        self.store_bytes()
    }

    /// Adds the rows that the file lacks, and any headings.
    pub fn catch_up(mut self, log: &mut ResultLog, series_id: &str) -> Fallible {
        if columns(&self.csv).is_none() {
            log.written_elsewhere = log.written;
            self.add_headings();
        }
        let numbers = self.rows_of(series_id).into_iter().map(|row| row.number());
        let last = numbers.max().unwrap_or(0).max(log.written_elsewhere);
        let (with_id, without): (Vec<_>, Vec<_>) = log.rows.iter().partition(|it| it.number() > 0);
        // A host may have been killed after adding those, and before saving that it had.
        let has_those =
            log.rows_before.is_none_or(|count| count + without.len() <= self.row_count());
        let mut due = if has_those { Vec::new() } else { without };
        due.extend(with_id.into_iter().filter(|row| row.number() > last));
        self.add_rows(&due)?;
        self.store_bytes()?;
        self.store.reserve(RESERVED_BYTES);
        Ok(())
    }

    fn line_end(&self) -> &'static str {
        match [b'\r', b'\n'].map(|byte| self.bytes.contains(&byte)) {
            [true, true] => "\r\n",
            [true, false] => "\r",
            [false, _] => "\n",
        }
    }

    /// Lines are numbered from 1.
    fn line_start(&self, line: usize) -> usize {
        let end = self.line_end().bytes().last();
        self.bytes.split_inclusive(|&it| Some(it) == end).take(line - 1).map(<[u8]>::len).sum()
    }

    /// They go beyond any column of the user's own, even one with no heading.
    fn add_headings(&mut self) {
        let width = self.csv.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let header = &self.csv.rows[0];
        let mut added = vec![""; width - header.cells.len()];
        added.extend(&COLUMNS[FIXED_COLUMNS..]);
        let last_line = header.line + header.cells.concat().matches('\n').count();
        let line = &self.bytes[..self.line_start(last_line + 1)];
        let end = line.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |it| it + 1);
        let text: String = added.iter().map(|it| format!("{}{it}", self.csv.separator)).collect();
        self.bytes.splice(end..end, text.into_bytes());
        self.csv.rows[0].cells.extend(added.into_iter().map(String::from));
    }

    fn add_rows(&mut self, rows: &[&Row]) -> Fallible {
        let (line_end, columns) = (self.line_end(), columns(&self.csv).unwrap_or_default());
        let is_ended = self.bytes.last().is_some_and(|byte| b"\r\n".contains(byte));
        let mut text = String::from(if is_ended { "" } else { line_end });
        for row in rows {
            let mut cells = vec![String::new(); self.csv.rows[0].cells.len()];
            for (column, cell) in columns.iter().zip(&row.0) {
                column.inspect(|&column| cells[column] = csv::text_cell(cell));
            }
            text += &(text::joined(cells, &self.csv.separator.to_string()) + line_end);
        }
        let is_utf8 = str::from_utf8(&self.bytes).is_ok();
        if is_utf8 || text.is_ascii() {
            self.bytes.extend(text.as_bytes());
        } else {
            self.bytes.extend(in_code_page(&text, rows, &self.bytes)?);
        }
        // Without it, Excel takes the file for one in the system's code page.
        if is_utf8 && !self.bytes.is_ascii() && !self.bytes.starts_with(BYTE_ORDER_MARK) {
            self.bytes.splice(..0, BYTE_ORDER_MARK.iter().copied());
        }
        Ok(())
    }

    /// Adding or cutting needs no room for a second copy, and does not wait for the disk.
    fn store_bytes(&mut self) -> Fallible {
        let new = match self.utf16 {
            None => self.bytes.clone(),
            Some(encoding) => {
                let is_little = encoding == encoding_rs::UTF_16LE;
                let bytes = if is_little { u16::to_le_bytes } else { u16::to_be_bytes };
                String::from_utf8_lossy(&self.bytes).encode_utf16().flat_map(bytes).collect()
            }
        };
        match new.strip_prefix(&self.stored[..]) {
            Some([]) => {}
            Some(added) if !self.stored.is_empty() => self.store.append(added)?,
            None if self.stored.starts_with(&new) => self.store.truncate(new.len())?,
            _ => self.store.replace(&new)?,
        }
        self.stored = new;
        Ok(())
    }
}

/// Whether a last line with no end has the fixed cells of a row, for a round that is in `rows`.
fn is_by_hand(line: &[u8], rows: &[Row], separator: char, series_id: &str) -> bool {
    let line = String::from_utf8_lossy(line);
    let cells: Vec<_> = line.split(separator).collect();
    let is_of_round = |row: &Row| row.is_of(series_id) && row.cell("round") == cells[0];
    cells.len() == FIXED_COLUMNS && rows.iter().any(is_of_round)
}

/// A file cannot say which code page it is in. The one in which it holds the most of these rows'
/// names is taken, and there has to be such a name.
fn in_code_page(text: &str, rows: &[&Row], file: &[u8]) -> Fallible<Vec<u8>> {
    let encode = |text: &str, page: &'static Encoding| {
        let (bytes, _, is_lossy) = page.encode(text);
        (!is_lossy).then(|| bytes.into_owned())
    };
    let names_held = |page| {
        let names = rows.iter().map(|row| row.cell("name")).filter(|name| !name.is_ascii());
        let names = names.filter_map(|name| encode(name, page));
        names.filter(|name| file.windows(name.len()).any(|bytes| bytes == name)).count()
    };
    let pages = CODE_PAGES.iter().rev().filter_map(|label| Encoding::for_label(label.as_bytes()));
    let page = pages.max_by_key(|&page| names_held(page)).filter(|&page| names_held(page) > 0);
    let why = "it is in an old encoding, which may not hold every name; save it as CSV UTF-8";
    page.and_then(|page| encode(text, page)).ok_or(why.into())
}
