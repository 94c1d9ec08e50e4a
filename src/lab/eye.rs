//! What a person sees on a lone captain's screen of 80×24, read from its cells and styles alone.
//!
//! The benchmark's players steer by this, so they know no more than a person would. The screen has
//! to be drawn in 256 colours. `app/tests/flying/eyesight.rs` checks the reading against the model.

use crate::term::canvas::{Canvas, Cell};
use crate::term::theme::Style;
use crate::term::{Abilities, Depth, Livery, Scheme, Theme, Tone};
use crate::wars::{Heading, Vitals};

/// Cells east and south of one's own ship.
pub type Offset = (i32, i32);

/// How far the view reaches on each side.
pub const REACH: Offset = (15, 10);

/// The terminal that the screen has to be drawn for.
pub const ABILITIES: Abilities = Abilities { depth: Depth::Full, ascii: false };

// Where the parts of the screen are.
const VIEW_TOP: usize = 1;
const VIEW_COLUMNS: usize = 2 * (2 * REACH.0 as usize + 1);
const VIEW_ROWS: usize = 2 * REACH.1 as usize + 1;
const PANEL_LEFT: usize = VIEW_COLUMNS + 1;
const GAUGES_TOP: usize = 1;
const LANDMARKS_TOP: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    /// None while the ship is destroyed.
    pub me: Option<Ship>,
    pub enemies: Vec<Ship>,
    pub allies: Vec<Ship>,
    pub torpedoes: Vec<Torpedo>,
    pub treasures: Vec<Offset>,
    pub stars: Vec<Offset>,
    /// With the beacons.
    pub planets: Vec<Offset>,
    pub black_holes: Vec<Offset>,
    pub gauges: Vitals,
    pub rank: Option<u32>,
    /// The caption under the ship, or nothing.
    pub banner: String,
    pub hoard: Option<Offset>,
    /// The seconds or turns until the hoard appears. None once it has.
    pub hoard_in: Option<u32>,
    /// None if one leads oneself. Beyond the sensors a ship's place is the middle of its sector.
    pub leader: Option<Offset>,
    pub nearest_enemy: Option<Offset>,
    pub nearest_planet: Option<Offset>,
    pub beacons: Vec<Beacon>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ship {
    pub at: Offset,
    pub mark: char,
    pub heading: Heading,
    pub shields_up: bool,
    pub charging: bool,
    /// This and the rest are on its label, for which there may be no room.
    pub life: Option<u32>,
    pub is_leader: bool,
    pub is_grounded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torpedo {
    pub at: Offset,
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beacon {
    pub at: Offset,
    pub holder: Holder,
    pub is_contested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Nobody,
    Us,
    Them,
}

/// None unless the canvas shows a lone captain's view, with no window over it.
pub fn read(canvas: &Canvas) -> Option<Sight> {
    if (canvas.width, canvas.height) != (80, 24) {
        return None;
    }
    let theme = Theme::new(ABILITIES, Scheme::Auto);
    let screen = Screen { rows: canvas.rows().collect(), theme };
    let title = text(screen.rows[0]);
    let gauge = |row: usize, label| number_after(&screen.panel(GAUGES_TOP + row), label);
    let caption = screen.view_row(VIEW_ROWS - 1).iter().filter(|cell| {
        [Tone::Urgent, Tone::Selected].iter().any(|&tone| cell.style == theme.style(tone))
    });
    let mut sight = Sight {
        me: None,
        enemies: Vec::new(),
        allies: Vec::new(),
        torpedoes: Vec::new(),
        treasures: Vec::new(),
        stars: Vec::new(),
        planets: Vec::new(),
        black_holes: Vec::new(),
        gauges: Vitals {
            life: gauge(0, "Life")?,
            fuel: gauge(1, "Fuel")?,
            shields: gauge(2, "Shld")?,
            phasors: gauge(3, "Phas")?,
            torpedoes: gauge(4, "Torp")?,
            treasure: number_after(&title, "$").unwrap_or(0),
            shields_up: false,
        },
        rank: title.split(' ').find_map(rank),
        banner: caption.map(glyph).collect::<String>().trim().to_owned(),
        hoard: None,
        hoard_in: None,
        leader: None,
        nearest_enemy: None,
        nearest_planet: None,
        beacons: Vec::new(),
    };
    if screen.rows[VIEW_TOP + 1..=VIEW_ROWS].iter().any(|row| row.iter().any(|it| glyph(it) == '└'))
    {
        return None;
    }
    let ships = screen.read_space(&mut sight);
    screen.read_landmarks(&mut sight);
    sort_ships(ships, &mut sight);
    Some(sight)
}

struct Screen<'a> {
    rows: Vec<&'a [Cell]>,
    theme: Theme,
}

impl Screen<'_> {
    fn view_row(&self, y: usize) -> &[Cell] {
        &self.rows[VIEW_TOP + y][..VIEW_COLUMNS]
    }

    fn panel(&self, y: usize) -> String {
        text(&self.rows[y][PANEL_LEFT..])
    }

    /// Fills in everything but the ships, and gives those.
    fn read_space(&self, sight: &mut Sight) -> Vec<Ship> {
        let [space, treasure, black_hole, torpedo] =
            [Tone::Space, Tone::Treasure, Tone::BlackHole, Tone::Threat]
                .map(|it| self.theme.style(it));
        let planet = self.theme.style(Tone::Planet);
        let mut ships = Vec::new();
        for y in 0..VIEW_ROWS {
            let row = self.view_row(y);
            for (x, [left, right]) in row.as_chunks().0.iter().enumerate() {
                let at = (x as i32 - REACH.0, y as i32 - REACH.1);
                let style = left.style;
                let is_patch = style.bg != space.bg;
                let mut ship = |mark, heading| ships.push(self.ship(at, mark, heading, style));
                let mut shot = |heading| sight.torpedoes.push(Torpedo { at, heading });
                // Words have these glyphs too, but with no blank of the void after them.
                let is_alone = right.style == space;
                match (glyph(left), glyph(right)) {
                    (' ', _) => {}
                    ('*', ' ') if style == space => sight.stars.push(at),
                    ('$', ' ') if style == treasure && is_alone => sight.treasures.push(at),
                    ('@', ' ') if style == black_hole => sight.black_holes.push(at),
                    ('(', ')') if style == planet || is_patch => sight.planets.push(at),
                    (mark, '▲') if is_patch => ship(mark, Heading::North),
                    (mark, '►') if is_patch => ship(mark, Heading::East),
                    (mark, '▼') if is_patch => ship(mark, Heading::South),
                    ('◄', mark) if is_patch => ship(mark, Heading::West),
                    ('^', '^') if style == torpedo => shot(Heading::North),
                    ('>', '>') if style == torpedo => shot(Heading::East),
                    ('v', 'v') if style == torpedo => shot(Heading::South),
                    ('<', '<') if style == torpedo => shot(Heading::West),
                    _ => {}
                }
            }
        }
        let places: Vec<_> = ships.iter().map(|ship| ship.at).collect();
        for ship in &mut ships {
            self.read_label(ship, &places);
        }
        ships
    }

    fn ship(&self, at: Offset, mark: char, heading: Heading, style: Style) -> Ship {
        let (x, y) = position(at);
        let row = self.view_row(y);
        let is_halo = |cell: &&Cell| cell.style == self.theme.style(Tone::Halo);
        let mut sides = [x.wrapping_sub(1), x + 2].into_iter().filter_map(|x| row.get(x));
        Ship {
            at,
            mark,
            heading,
            shields_up: style == self.theme.style(Tone::Shielded),
            charging: sides.any(|cell| is_halo(&cell) && glyph(cell) == '~'),
            life: None,
            is_leader: false,
            is_grounded: false,
        }
    }

    /// A label touches its ship from above or below, and is in its colour. One that could be
    /// another ship's is ignored.
    fn read_label(&self, ship: &mut Ship, ships: &[Offset]) {
        let (x, y) = position(ship.at);
        let rows = [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < VIEW_ROWS);
        for (label_x, label_y) in rows.flat_map(|y| [(x, y), (x + 1, y)]) {
            let row = self.view_row(label_y);
            let style = row[label_x].style;
            let is_paint = |&livery: &Livery| self.theme.style(Tone::Paint(livery)) == style;
            if !Livery::ALL.iter().any(is_paint) {
                continue;
            }
            let is_other = |cell: &Cell| cell.style != style;
            let start = row[..label_x].iter().rposition(is_other).map_or(0, |before| before + 1);
            let end = label_x + row[label_x..].iter().take_while(|cell| !is_other(cell)).count();
            let could_own = |&&other: &&Offset| {
                let (x, y) = position(other);
                let patch = self.view_row(y)[x].style;
                let has_own_colour =
                    Livery::ALL.iter().any(|&livery| self.theme.style(Tone::Hull(livery)) == patch);
                let is_touching = y.abs_diff(label_y) == 1 && x < end && x + 2 > start;
                is_touching && other != (0, 0) && (!has_own_colour || patch.bg == style.fg)
            };
            let label = text(&row[start..end]);
            let life = label.strip_suffix('%').and_then(|it| it.rsplit(' ').next()?.parse().ok());
            if life.is_some() && ships.iter().filter(could_own).eq([&ship.at]) {
                ship.life = life;
                ship.is_leader = label.starts_with('♛');
                ship.is_grounded = label.contains("landed");
                return;
            }
        }
    }

    fn read_landmarks(&self, sight: &mut Sight) {
        let mut rows = (LANDMARKS_TOP..=VIEW_ROWS + 1).map(|y| self.panel(y)).peekable();
        let own_mark = {
            let (x, y) = position((0, 0));
            self.view_row(y)[x..x + 2].iter().map(glyph).find(char::is_ascii_alphabetic)
        };
        while let Some(row) =
            rows.next_if(|row| row.starts_with(|mark: char| mark.is_ascii_digit()))
        {
            let holder = match row.chars().nth(2) {
                _ if row.contains("Free") => Holder::Nobody,
                initial if initial == own_mark => Holder::Us,
                _ => Holder::Them,
            };
            let is_contested = row.contains('!');
            sight.beacons.extend(way(&row).map(|at| Beacon { at, holder, is_contested }));
        }
        let mut leader = String::new();
        if sight.beacons.is_empty() {
            let hoard = rows.next().unwrap_or_default();
            sight.hoard = way(&hoard);
            sight.hoard_in = number_after(&hoard, "$ in");
            leader = rows.next().unwrap_or_default();
        }
        sight.nearest_enemy = rows.next().and_then(|row| way(&row));
        let is_nearest = leader.contains("Leader is nearest");
        sight.leader = if is_nearest { sight.nearest_enemy } else { way(&leader) };
        sight.nearest_planet = rows.next().and_then(|row| way(&row));
    }
}

/// In a conquest, a ship with one's own mark is a teammate.
fn sort_ships(ships: Vec<Ship>, sight: &mut Sight) {
    let own = ships.iter().find(|ship| ship.at == (0, 0)).filter(|_| sight.gauges.life > 0);
    sight.me = own.map(|&ship| Ship {
        life: Some(sight.gauges.life),
        is_grounded: sight.banner.contains("lift-off"),
        ..ship
    });
    sight.gauges.shields_up = own.is_some_and(|ship| ship.shields_up);
    for ship in ships {
        match sight.me {
            Some(_) if ship.at == (0, 0) => {}
            Some(me) if me.mark == ship.mark && !sight.beacons.is_empty() => {
                sight.allies.push(ship)
            }
            _ => sight.enemies.push(ship),
        }
    }
}

/// The column and row of a cell in the view.
fn position((east, south): Offset) -> (usize, usize) {
    (2 * (east + REACH.0) as usize, (south + REACH.1) as usize)
}

/// Where to click on a cell in the view.
pub fn on_screen(at: Offset) -> (i32, i32) {
    let (x, y) = position(at);
    (x as i32, (VIEW_TOP + y) as i32)
}

fn glyph(cell: &Cell) -> char {
    cell.chars().next().unwrap_or(' ')
}

fn text(cells: &[Cell]) -> String {
    cells.iter().map(glyph).collect()
}

fn number_after(text: &str, label: &str) -> Option<u32> {
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

/// Reads a word such as "2nd".
fn rank(word: &str) -> Option<u32> {
    ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix))?.parse().ok()
}

/// Reads a landmark's row, which has a mark and a space first, and ends as in `→12 ↑7`.
fn way(row: &str) -> Option<Offset> {
    let is_landmark = row.chars().nth(1) == Some(' ') && !row.starts_with('♛');
    let cells = |arrow| number_after(row, arrow).map_or(0, |cells| cells as i32);
    is_landmark.then(|| (cells("→") - cells("←"), cells("↓") - cells("↑")))
}
