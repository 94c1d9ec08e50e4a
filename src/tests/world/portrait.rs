//! A screen as an SVG file, for the README. `cargo test --lib portrait -- --ignored` renews them.

use crate::term::RawInput;
use crate::term::colour::Colour;
use crate::term::theme::Finding;
use crate::term::{Abilities, Depth};
use std::fmt::Write;

use super::{Pid, World};
use crate::term::canvas::{Canvas, Cell};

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
    /// Writes what the process shows to `images/NAME.svg`.
    pub fn portray(&mut self, pid: Pid, name: &str) {
        self.input(pid, RawInput::Found(Finding::TrueColour));
        let path = format!("{}/images/{name}.svg", env!("CARGO_MANIFEST_DIR"));
        std::fs::write(path, svg(&self.processes[pid].canvas)).unwrap();
    }
}

pub fn svg(canvas: &Canvas) -> String {
    let (width, height) = (canvas.width as usize * WIDTH, canvas.height as usize * HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
        font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='16' \
        text-anchor='middle' shape-rendering='crispEdges'>\n"
    );
    for (y, row) in canvas.rows().enumerate() {
        draw_blocks(&mut svg, row, 2 * y, ['█', '▀']);
        draw_blocks(&mut svg, row, 2 * y + 1, ['█', '▄']);
        draw_text(&mut svg, row, y);
        svg.push('\n');
    }
    svg + "</svg>\n"
}

/// Half a row's backgrounds and blocks, as rectangles, so that no font leaves seams in a picture.
fn draw_blocks(svg: &mut String, row: &[Cell], half_row: usize, filled: [char; 2]) {
    let colour = |cell: &Cell| match filled.contains(&glyph(cell)) {
        true => cell.style.fg.unwrap_or(TEXT),
        false => cell.style.bg.unwrap_or(GROUND),
    };
    let (mut x, y, height) = (0, half_row * HEIGHT / 2, HEIGHT / 2);
    for run in row.chunk_by(|one, next| colour(one) == colour(next)) {
        let (width, fill) = (run.len() * WIDTH, rgb(colour(&run[0])));
        write!(svg, "<path d='M{x} {y}h{width}v{height}H{x}' fill='{fill}'/>").unwrap();
        x += width;
    }
}

/// Each glyph is placed on its own, since the reader's font may be of any width.
fn draw_text(svg: &mut String, row: &[Cell], y: usize) {
    let is_text = |(_, cell): &(usize, &Cell)| !" █▀▄".contains(glyph(cell));
    let cells: Vec<_> = row.iter().enumerate().filter(is_text).collect();
    for run in cells.chunk_by(|(_, one), (_, next)| one.style == next.style) {
        let style = run[0].1.style;
        let weight = if style.bold { " font-weight='bold'" } else { "" };
        let (fill, baseline) = (rgb(style.fg.unwrap_or(TEXT)), y * HEIGHT + HEIGHT * 3 / 4);
        write!(svg, "<g fill='{fill}'{weight} transform='translate(0 {baseline})'>").unwrap();
        for (x, cell) in run {
            let text = glyph(cell).to_string().replace('&', "&amp;").replace('<', "&lt;");
            write!(svg, "<text x='{}'>{text}</text>", x * WIDTH + WIDTH / 2).unwrap();
        }
        svg.push_str("</g>");
    }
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
