//! Screens as SVG files, for the docs. `cargo test --lib portrait -- --ignored` renews them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use super::{Pid, World};
use crate::base::{joined, millis};
use crate::term::canvas::{Canvas, Cell};
use crate::term::colour::Colour;
use crate::term::theme::Finding;
use crate::term::{Abilities, Depth, RawInput};

pub const FRAME_TIME: Duration = millis(100);
/// The size of a cell, in the picture's units.
const WIDTH: usize = 10;
const HEIGHT: usize = 20;
/// These stand for the terminal's own colours.
const TEXT: Colour = Colour::Index(253);
const GROUND: Colour = Colour::Index(234);

/// The terminal of every test, unless frames are being drawn to be looked at.
pub fn abilities() -> Abilities {
    let look = std::env::var_os("PARLOR_FRAMES")
        .and(std::env::var("PARLOR_LOOK").ok())
        .unwrap_or_default();
    let depth = if look.contains("true") { Depth::True } else { Depth::Palette };
    Abilities { is_light: look.contains("light"), ..Abilities::new(depth, false) }
}

impl World {
    /// What the process shows, in true colour.
    pub fn snapshot(&mut self, pid: Pid) -> Canvas {
        self.input(pid, RawInput::Found(Finding::TrueColour));
        self.processes[pid].canvas.clone()
    }
}

/// Writes `images/NAME.svg`, which moves if there are several frames.
pub fn portray(name: &str, frames: &[Canvas]) {
    let path = format!("{}/images/{name}.svg", env!("CARGO_MANIFEST_DIR"));
    std::fs::write(path, svg(frames)).unwrap();
}

/// The frames lie one below another, and slide through the view in steps. A row that comes several
/// times is written once.
pub fn svg(frames: &[Canvas]) -> String {
    let (width, height) = (frames[0].width as usize * WIDTH, frames[0].height as usize * HEIGHT);
    let mut ids = BTreeMap::new();
    let (mut rows, mut strip) = (String::new(), String::new());
    for (y, row) in frames.iter().flat_map(Canvas::rows).enumerate() {
        let next = ids.len();
        let id = ids.entry(blocks(row) + &text(row)).or_insert_with_key(|shapes| {
            writeln!(rows, "<g id='r{next}'>{shapes}</g>").unwrap();
            next
        });
        write!(strip, "<use href='#r{id}' y='{}'/>", y * HEIGHT).unwrap();
    }
    let (count, time) = (frames.len(), (FRAME_TIME * frames.len() as u32).as_millis());
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
        font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='16' \
        text-anchor='middle' shape-rendering='crispEdges'>\n\
        <style>@keyframes play{{to{{transform:translateY(-{}px)}}}}\
        @media (prefers-reduced-motion:no-preference){{\
        #strip{{animation:play {time}ms steps({count}) infinite}}}}</style>\n\
        <defs>\n{rows}</defs>\n<svg width='{width}' height='{height}'><g id='strip'>{strip}</g></svg>\n</svg>\n",
        count * height
    )
}

/// A row's backgrounds and half blocks, as lines of square pixels, so that no font leaves seams.
fn blocks(row: &[Cell]) -> String {
    let mut paths: BTreeMap<String, String> = BTreeMap::new();
    for (y, filled) in [(0, ['█', '▀']), (1, ['█', '▄'])] {
        let colour = |cell: &Cell| match filled.contains(&glyph(cell)) {
            true => cell.style.fg.unwrap_or(TEXT),
            false => cell.style.bg.unwrap_or(GROUND),
        };
        let mut x = 0;
        for run in row.chunk_by(|one, next| colour(one) == colour(next)) {
            let path = paths.entry(rgb(colour(&run[0]))).or_default();
            write!(path, "M{x} {y}h{}", run.len()).unwrap();
            x += run.len();
        }
    }
    let paths = paths.iter().map(|(colour, path)| format!("<path stroke='{colour}' d='{path}'/>"));
    format!("<g transform='scale({WIDTH}) translate(0 .5)'>{}</g>", paths.collect::<String>())
}

/// Each glyph is given its place, since the reader's font may be of any width.
fn text(row: &[Cell]) -> String {
    let is_text = |(_, cell): &(usize, &Cell)| !" █▀▄".contains(glyph(cell));
    let cells: Vec<_> = row.iter().enumerate().filter(is_text).collect();
    let run = |run: &[(usize, &Cell)]| {
        let style = run[0].1.style;
        let weight = if style.bold { " font-weight='bold'" } else { "" };
        let places = joined(run.iter().map(|(x, _)| x * WIDTH + WIDTH / 2), " ");
        let glyphs: String = run.iter().map(|(_, cell)| glyph(cell)).collect();
        let glyphs = glyphs.replace('&', "&amp;").replace('<', "&lt;");
        let (fill, baseline) = (rgb(style.fg.unwrap_or(TEXT)), HEIGHT * 3 / 4);
        format!("<text x='{places}' y='{baseline}' fill='{fill}'{weight}>{glyphs}</text>")
    };
    cells
        .chunk_by(|(_, one), (_, next)| {
            one.style.fg == next.style.fg && one.style.bold == next.style.bold
        })
        .map(run)
        .collect()
}

fn glyph(cell: &Cell) -> char {
    cell.chars().next().unwrap_or(' ')
}

/// A colour of xterm's palette. The theme uses none of the first 16 where there are 256.
fn rgb(colour: Colour) -> String {
    let Colour::Index(index) = colour else { return colour.to_string() };
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match index - 16 {
        grey @ 216.. => [8 + 10 * (grey - 216); 3],
        cube => [cube / 36, cube / 6 % 6, cube % 6].map(level),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
