//! Where the stars and planets are, so that pilots live long enough to be a load.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};

use crate::server::Server;

const SECTORS: i32 = 16;
const CELLS: i32 = 10;

/// Column and row in the whole universe.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Place(i32, i32);

impl Place {
    /// From fields such as `A8:J:1`.
    pub fn parse(fields: &str) -> Option<Self> {
        let mut fields = fields.split(':');
        let sector = fields.next()?;
        let column = fields.next()?;
        let row = fields.next()?;
        let letter = |name: &str| Some(i32::from(name.bytes().next()? - b'A'));
        let number = |digits: &str| Some(digits.parse::<i32>().ok()? - 1);
        Some(Self(
            letter(sector)? * CELLS + letter(column)?,
            number(sector.get(1..)?)? * CELLS + number(row)?,
        ))
    }

    pub fn ahead(self, (columns, rows): (i32, i32), cells: i32) -> Self {
        let wrap = |along: i32| along.rem_euclid(SECTORS * CELLS);
        Self(wrap(self.0 + columns * cells), wrap(self.1 + rows * cells))
    }
}

#[derive(Default)]
pub struct Chart {
    pub stars: HashSet<Place>,
    pub planets: HashSet<Place>,
}

impl Chart {
    /// Views every sector as a spectator. With `--goal 0` the universe is never replaced.
    pub fn survey(host: &Server) -> Self {
        let mut chart = Self::default();
        let mut link = BufReader::new(host.connect());
        let mut ask = |request: String| {
            let mut answer = Vec::new();
            let request = request + "\n";
            link.get_mut().write_all(request.as_bytes()).expect("the host takes a request");
            while !answer.ends_with(request.as_bytes()) {
                assert!(
                    link.read_until(b'\n', &mut answer).is_ok_and(|read| read > 0),
                    "{request} is answered"
                );
            }
            answer
        };
        ask("watch:surveyor".into());
        for (column, row) in
            (0..SECTORS * SECTORS).map(|sector| (sector % SECTORS, sector / SECTORS))
        {
            let sector = format!("{}{}", char::from(b'A' + column as u8), row + 1);
            let answer = ask(format!("v:{sector}"));
            let data = answer
                .strip_prefix(format!("sec:{sector}:").as_bytes())
                .expect("a sector can be viewed");
            for &[cell, thing] in data.as_chunks().0.iter().take_while(|[_, thing]| *thing != 0) {
                let place = Place(
                    column * CELLS + i32::from(cell) % CELLS,
                    row * CELLS + i32::from(cell) / CELLS,
                );
                match thing {
                    1 => chart.stars.insert(place),
                    2 => chart.planets.insert(place),
                    _ => false,
                };
            }
        }
        chart
    }
}
