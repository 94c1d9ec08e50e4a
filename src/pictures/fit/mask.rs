//! A yes or a no for each pixel of an image.

use std::f32::consts::SQRT_2;

/// A pixel's column and row.
pub type Point = (u32, u32);

#[derive(Clone)]
pub struct Mask {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pixels: Vec<bool>,
}

/// The smallest rectangle round some pixels.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Mask {
    pub fn from_fn((width, height): (u32, u32), is_set: impl Fn(Point) -> bool) -> Self {
        Self { width, height, pixels: all_points(width, height).map(is_set).collect() }
    }

    /// Those of this mask's pixels that pass the test.
    pub fn filtered(&self, keep: impl Fn(Point) -> bool) -> Self {
        Self::from_fn((self.width, self.height), |point| self.contains(point) && keep(point))
    }

    pub fn contains(&self, point: Point) -> bool {
        self.pixels[self.index(point)]
    }

    pub fn remove(&mut self, points: &[Point]) {
        for &point in points {
            let index = self.index(point);
            self.pixels[index] = false;
        }
    }

    fn index(&self, (x, y): Point) -> usize {
        (y * self.width + x) as usize
    }

    pub fn count(&self) -> usize {
        self.pixels.iter().filter(|&&is_set| is_set).count()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        all_points(self.width, self.height).filter(|&point| self.contains(point))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let (first_x, top) = self.points().next()?;
        let (mut left, mut right, mut bottom) = (first_x, first_x, top);
        for (x, y) in self.points() {
            left = left.min(x);
            right = right.max(x);
            bottom = y;
        }
        Some(Bounds { left, top, width: right - left + 1, height: bottom - top + 1 })
    }

    /// The pixel and those that touch it, also at a corner.
    pub fn around(&self, (x, y): Point) -> impl Iterator<Item = Point> + use<> {
        let columns = x.saturating_sub(1)..=(x + 1).min(self.width - 1);
        let rows = y.saturating_sub(1)..=(y + 1).min(self.height - 1);
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    pub fn is_on_border(&self, (x, y): Point) -> bool {
        x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1
    }

    /// Whether the pixel touches one that is not in the mask, or the border of the image.
    pub fn is_on_outline(&self, point: Point) -> bool {
        self.is_on_border(point) || self.around(point).any(|near| !self.contains(near))
    }

    /// With its holes filled.
    pub fn filled(&self) -> Self {
        let mut filled = Self { pixels: vec![true; self.pixels.len()], ..*self };
        let gaps = Self { pixels: self.pixels.iter().map(|is_set| !is_set).collect(), ..*self };
        for gap in gaps.patches() {
            if gap.iter().any(|&point| self.is_on_border(point)) {
                filled.remove(&gap);
            }
        }
        filled
    }

    /// Without the pixels that are within `depth` of its edge.
    pub fn shrunk(&self, depth: f32) -> Self {
        // A distance transform in two sweeps, on a copy with an empty pixel all round.
        let width = self.width as usize + 2;
        let index = |(x, y): Point| (y as usize + 1) * width + x as usize + 1;
        let mut distances = vec![0.0_f32; width * (self.height as usize + 2)];
        for point in self.points() {
            distances[index(point)] = f32::INFINITY;
        }
        for _ in 0..2 {
            for at in width + 1..distances.len() {
                let straight = distances[at - 1].min(distances[at - width]) + 1.0;
                let slanted = distances[at - width - 1].min(distances[at - width + 1]) + SQRT_2;
                distances[at] = distances[at].min(straight).min(slanted);
            }
            distances.reverse();
        }
        self.filtered(|point| distances[index(point)] - 0.5 > depth)
    }

    /// The groups of pixels that touch each other.
    pub fn patches(&self) -> Vec<Vec<Point>> {
        let width = self.width as usize;
        let mut unvisited = self.pixels.clone();
        let mut patches = Vec::new();
        for start in 0..unvisited.len() {
            if !unvisited[start] {
                continue;
            }
            // Whole runs of a row are taken at once, which is several times faster than pixels.
            let mut patch = Vec::new();
            let mut waiting = vec![(start % width, start / width)];
            while let Some((x, y)) = waiting.pop() {
                let row = &mut unvisited[y * width..][..width];
                if !row[x] {
                    continue;
                }
                let from = row[..x].iter().rposition(|is_set| !is_set).map_or(0, |gap| gap + 1);
                let to = row[x..].iter().position(|is_set| !is_set).map_or(width, |gap| x + gap);
                row[from..to].fill(false);
                patch.extend((from..to).map(|x| (x as u32, y as u32)));
                let first = from.saturating_sub(1);
                for y in y.saturating_sub(1)..(y + 2).min(self.height as usize) {
                    let near = &unvisited[y * width..][first..(to + 1).min(width)];
                    let starts_run = |&at: &usize| near[at] && (at == 0 || !near[at - 1]);
                    waiting.extend((0..near.len()).filter(starts_run).map(|at| (first + at, y)));
                }
            }
            patches.push(patch);
        }
        patches
    }
}

fn all_points(width: u32, height: u32) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
