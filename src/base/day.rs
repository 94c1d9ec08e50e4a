//! A date in the calendar.

use std::fmt;

/// Counted from 1 January 1970, which was a Thursday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i32);

impl Day {
    const JULIAN_DAY_OF_1970: i32 = 2_440_588;

    pub fn of(date: time::Date) -> Self {
        Self(date.to_julian_day() - Self::JULIAN_DAY_OF_1970)
    }

    pub fn before(self) -> Self {
        Self(self.0 - 1)
    }

    /// The first day of its week.
    pub fn monday(self) -> Self {
        Self(self.0 - (self.0 + 3).rem_euclid(7))
    }

    pub fn is_weekend(self) -> bool {
        self.0 - self.monday().0 >= 5
    }
}

/// As 2027-01-15.
impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let date = time::Date::from_julian_day(self.0.saturating_add(Self::JULIAN_DAY_OF_1970));
        date.unwrap_or(time::Date::MAX).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_to_sunday() {
        let friday =
            Day::of(time::Date::from_calendar_date(2027, time::Month::January, 15).unwrap());
        let week = [0, 1, 2, 3].map(|days| Day(friday.0 + days));
        assert_eq!(week.map(Day::is_weekend), [false, true, true, false]);
        let mondays = week.map(|day| day.monday().to_string());
        assert_eq!(mondays, ["2027-01-11", "2027-01-11", "2027-01-11", "2027-01-18"]);
    }
}
