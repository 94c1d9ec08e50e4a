//! The order of names: by code point, as in any locale, but with numbers by their value.

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct NaturalKey(Vec<Piece>);

/// A run of digits or one other byte. The derived order compares `byte` first, then `value`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    /// The character `0` for a run of digits, so that all numbers sort in one place.
    byte: u8,
    value: u128,
}

impl NaturalKey {
    pub fn of(name: &str) -> Self {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        Self(runs.map(Piece::of).collect())
    }
}

impl Piece {
    fn of(run: &[u8]) -> Self {
        let append =
            |n: u128, digit: &u8| n.saturating_mul(10).saturating_add((digit - b'0').into());
        match *run {
            [byte] if !byte.is_ascii_digit() => Self { byte, value: 0 },
            _ => Self { byte: b'0', value: run.iter().fold(0, append) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_go_by_value_and_capitals_come_first() {
        let names = ["!", "2", "009", "10", "B", "a", "a 1", "a2", "a2b", "a10", "ab", "é", "猫"];
        assert!(names.is_sorted_by(|a, b| NaturalKey::of(a) < NaturalKey::of(b)));
    }
}
