//! The trace file. Each line has the time, a name, `>` or `<`, and the message, with tabs between.

use std::path::Path;
use std::time::Duration;

use time::UtcDateTime;

use crate::base::{Fallible, Time, journal, seconds};
use crate::host::trace::{Message, Way};
use crate::system::System;
use crate::system::log_file::LogFile;

pub struct TraceFile {
    file: LogFile,
    /// When it was opened, by the game's clock and as the time since 1970.
    opened: (Time, Duration),
}

impl TraceFile {
    /// Adds to the file if it is a trace already.
    pub fn open(path: &Path, now: Time, system: &mut dyn System) -> Fallible<Self> {
        let failed = |why: String| format!("cannot trace in {}: {why}", path.display());
        let (mut store, file) = system.open_document(path).map_err(failed)?;
        if !is_trace(&file) {
            let why = "it holds something else. It has been left as it is; name another file";
            return Err(failed(why.into()));
        }
        // A kill may have torn the last line.
        let size = journal::without_torn_end(&file).len();
        store.truncate(size).map_err(failed)?;
        Ok(Self { file: LogFile::new("trace", store, size), opened: (now, seconds(system.date())) })
    }

    /// Gives any word on the file for whoever hosts.
    pub fn write(&mut self, messages: Vec<Message>, now: Time) -> Option<String> {
        let (opened, date) = self.opened;
        let mut lines = String::new();
        for Message { at, name, way, text } in messages {
            let arrow = if way == Way::Request { '>' } else { '<' };
            lines += &format!("{}\t{name}\t{arrow}\t{text}\n", timestamp(date + (at - opened)));
        }
        self.file.write(&lines, now)
    }
}

/// Whether the file is empty or begins as a timestamp does.
fn is_trace(file: &[u8]) -> bool {
    let first_line = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let fits =
        |(byte, shape): (&u8, u8)| *byte == shape || (shape == b'0' && byte.is_ascii_digit());
    let has_shape = first_line.iter().zip("0000-00-00T00:00:00.000Z\t".bytes()).all(fits);
    file.is_empty() || (has_shape && !first_line.is_empty())
}

/// In UTC, as ISO 8601 writes it.
fn timestamp(since_1970: Duration) -> String {
    let at = UtcDateTime::UNIX_EPOCH.saturating_add(since_1970.try_into().unwrap_or_default());
    let (hour, minute, second, millis) = at.as_hms_milli();
    format!("{}T{hour:02}:{minute:02}:{second:02}.{millis:03}Z", at.date())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::millis;

    #[test]
    fn timestamps_follow_the_calendar() {
        for (since_1970, expected) in [
            (0, "1970-01-01T00:00:00.000Z"),
            (1_709_251_199_999, "2024-02-29T23:59:59.999Z"),
            (1_735_603_200_020, "2024-12-31T00:00:00.020Z"),
            (4_107_542_400_000, "2100-03-01T00:00:00.000Z"),
        ] {
            assert_eq!(timestamp(millis(since_1970)), expected);
        }
    }
}
