//! The terminal toolkit: a canvas, its painter, the decoder of keys, the theme and widgets.
//!
//! It imports only `base`. What a screen's own parts stand for travels as an [`input::Payload`].

pub mod canvas;
pub mod codec;
pub mod colour;
pub mod completion;
pub mod confetti;
pub mod decoder;
pub mod dialog;
pub mod form;
pub mod frame;
pub mod geometry;
pub mod headings;
pub mod input;
pub mod keymap;
pub mod lettering;
pub mod list;
pub mod motion;
pub mod narrow;
pub mod pacer;
pub mod painter;
pub mod palette;
pub mod pixels;
pub mod relay;
pub mod releases;
pub mod repeat_filter;
pub mod scoreboard;
pub mod text_field;
pub mod theme;

pub use self::canvas::Rendered;
pub use self::colour::{Depth, Hue};
pub use self::form::{Change, Form, Row, draw_row};
pub use self::frame::{Frame, Spots, columns, wrap};
pub use self::geometry::Rect;
pub use self::headings::{below_title, draw_heading, title_bar};
pub use self::input::{Input, Key, Payload, RawInput, Spot, cycled, next_of};
pub use self::keymap::{Hint, Keymap};
pub use self::list::List;
pub use self::motion::Motion;
pub use self::palette::Livery;
pub use self::pixels::{Pixel, Pixels};
pub use self::text_field::TextField;
pub use self::theme::{Abilities, Scheme, Theme, Tone};
