//! Rectangles of terminal cells. Cutting never yields a negative size.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// A part, placed from this one's corner and clipped to it.
    pub fn part(self, x: i32, y: i32, width: i32, height: i32) -> Self {
        let (left, top) = (x.max(0), y.max(0));
        let (right, bottom) = ((x + width).min(self.width), (y + height).min(self.height));
        Self::new(self.x + left, self.y + top, right - left, bottom - top)
    }

    pub fn row(self, y: i32) -> Self {
        self.part(0, y, self.width, 1)
    }

    pub fn rows(self) -> impl Iterator<Item = Self> {
        (0..self.height).map(move |y| self.row(y))
    }

    pub fn inset(self, x: i32, y: i32) -> Self {
        self.part(x, y, self.width - 2 * x, self.height - 2 * y)
    }

    pub fn centred(self, width: i32, height: i32) -> Self {
        self.part((self.width - width) / 2, (self.height - height) / 2, width, height)
    }

    /// Takes rows off the top, and gives them.
    pub fn cut_top(&mut self, rows: i32) -> Self {
        let whole = *self;
        *self = whole.part(0, rows, whole.width, whole.height);
        whole.part(0, 0, whole.width, rows)
    }

    pub fn cut_bottom(&mut self, rows: i32) -> Self {
        let mut bottom = *self;
        *self = bottom.cut_top((self.height - rows).max(0));
        bottom
    }

    pub fn cut_left(&mut self, columns: i32) -> Self {
        let whole = *self;
        *self = whole.part(columns, 0, whole.width, whole.height);
        whole.part(0, 0, columns, whole.height)
    }

    pub fn cut_right(&mut self, columns: i32) -> Self {
        let mut right = *self;
        *self = right.cut_left((self.width - columns).max(0));
        right
    }
}
