//! A yes or a no for each pixel of an image.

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

    /// The groups of pixels that touch each other.
    pub fn patches(&self) -> Vec<Vec<Point>> {
        let mut unvisited = self.clone();
        let mut patches = Vec::new();
        for start in self.points() {
            let mut patch = Vec::new();
            let mut waiting = vec![start];
            while let Some(point) = waiting.pop() {
                if unvisited.contains(point) {
                    unvisited.remove(&[point]);
                    patch.push(point);
                    waiting.extend(self.around(point).filter(|&near| unvisited.contains(near)));
                }
            }
            if !patch.is_empty() {
                patches.push(patch);
            }
        }
        patches
    }
}

fn all_points(width: u32, height: u32) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
