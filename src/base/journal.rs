//! The file format of saves, recordings and seat tickets.
//!
//! The first line is `parlor-KIND:VERSION`. Each further line is an entry: eight hex digits of
//! CRC-32, a space, and records with tabs between them. An entry counts whole or not at all, so a
//! file that a crash cut short still holds an earlier state of the game.

use super::choices::words;
use super::text;

words!(Kind { Save = "save", Recording = "recording", Ticket = "ticket", Results = "results" });

impl Kind {
    /// The format that is written. Every earlier one is still read.
    const fn version(self) -> u32 {
        match self {
            Self::Save => 3,
            Self::Recording | Self::Ticket | Self::Results => 1,
        }
    }
}

pub fn header(kind: Kind) -> String {
    format!("parlor-{kind}:{}\n", kind.version())
}

/// Records hold no control characters, so no tab or newline needs escaping.
pub fn entry(records: &[String]) -> String {
    let body = records.join("\t");
    format!("{:08x} {body}\n", crc32fast::hash(body.as_bytes()))
}

/// The records of every whole entry. An error completes the sentence "The file …".
pub fn read(kind: Kind, file: &[u8]) -> Result<Vec<&str>, String> {
    Ok(Records::of(check(kind, file)?).collect())
}

/// Checks a file, and gives it without its torn end. An error completes the sentence "The file …".
pub fn check(kind: Kind, file: &[u8]) -> Result<&str, String> {
    let whole = without_torn_end(file);
    let mut lines = whole.split_inclusive(|&b| b == b'\n').map(|line| &line[..line.len() - 1]);
    check_header(kind, lines.next().unwrap_or_default())?;
    let mut has_entry = false;
    for (number, line) in (2..).zip(lines) {
        checked(line).ok_or_else(|| format!("is damaged at line {number}"))?;
        has_entry = true;
    }
    // Each line has been read as text already, so the whole can be.
    let text = str::from_utf8(whole).ok().filter(|_| has_entry);
    text.ok_or_else(|| "is cut short before its first whole entry".into())
}

/// Whatever follows the last newline is a write that was cut short.
pub fn without_torn_end(file: &[u8]) -> &[u8] {
    &file[..file.iter().rposition(|&b| b == b'\n').map_or(0, |newline| newline + 1)]
}

/// The records of a text that [`check`] has passed, one at a time, from any place in it.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    text: &'a str,
    /// The byte at which the next record, or its entry, begins.
    pub place: usize,
}

impl<'a> Records<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::from_place(text, text.find('\n').map_or(text.len(), |newline| newline + 1))
    }

    pub fn from_place(text: &'a str, place: usize) -> Self {
        Self { text, place }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (before, mut rest) = self.text.split_at(self.place);
        if before.ends_with('\n') {
            let (_checksum, body) = rest.split_once(' ')?;
            rest = body;
        }
        let length = rest.bytes().position(|b| b == b'\t' || b == b'\n')?;
        self.place = self.text.len() - rest.len() + length + 1;
        let record = &rest[..length];
        Some(record.strip_suffix('\r').unwrap_or(record))
    }
}

fn check_header(kind: Kind, line: &[u8]) -> Result<(), String> {
    let header = line_text(line).and_then(|line| {
        let (kind, version) = line.strip_prefix("parlor-")?.split_once(':')?;
        Some((kind.parse::<Kind>().ok()?, text::number::<u32>(version)?))
    });
    match header {
        None => Err(format!("is not a parlor {kind}")),
        Some((found, _)) if found != kind => Err(format!("is a {found}, not a {kind}")),
        Some((_, version)) if (1..=kind.version()).contains(&version) => Ok(()),
        Some((_, version)) => {
            Err(format!("has format {version}, from a newer parlor than this one; upgrade parlor"))
        }
    }
}

/// The body of an entry, if its checksum is right.
fn checked(line: &[u8]) -> Option<&str> {
    let (sum, body) = line_text(line)?.split_once(' ')?;
    let sum = u32::from_str_radix(sum, 16).ok()?;
    if sum == crc32fast::hash(body.as_bytes()) { Some(body) } else { None }
}

/// A file that went through Windows may have gained carriage returns.
fn line_text(line: &[u8]) -> Option<&str> {
    str::from_utf8(line.strip_suffix(b"\r").unwrap_or(line)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> String {
        header(Kind::Save) + &entry(&["a:1".into(), "b".into()]) + &entry(&["c".into()])
    }

    #[test]
    fn a_torn_end_is_dropped() {
        let file = sample();
        assert_eq!(read(Kind::Save, file.as_bytes()).unwrap(), ["a:1", "b", "c"]);
        assert_eq!(read(Kind::Save, file.trim_end().as_bytes()).unwrap(), ["a:1", "b"]);
    }

    #[test]
    fn records_are_read_from_any_place_also_after_a_trip_through_windows() {
        for file in [sample(), sample().replace('\n', "\r\n")] {
            let text = check(Kind::Save, file.as_bytes()).unwrap();
            let mut records = Records::of(text);
            assert_eq!(records.next(), Some("a:1"));
            assert_eq!(Records::from_place(text, records.place).collect::<Vec<_>>(), ["b", "c"]);
        }
    }

    #[test]
    fn a_damaged_foreign_or_newer_file_is_told_apart() {
        let error = |kind, file: &str| read(kind, file.as_bytes()).unwrap_err();
        assert_eq!(error(Kind::Save, &sample().replace("a:1", "a:2")), "is damaged at line 2");
        assert_eq!(error(Kind::Save, "dear diary\n"), "is not a parlor save");
        assert_eq!(error(Kind::Recording, &sample()), "is a save, not a recording");
        assert!(error(Kind::Save, &sample().replace("save:3", "save:99")).contains("newer"));
    }
}
