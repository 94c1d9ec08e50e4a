//! A picture and a set, sheets, decoding and fitting. There is no game here, and no I/O.
//!
//! [`content`] tells what kind a file is, and [`decode`] gives an image's pixels, which may be cut into
//! [`tiles`]. [`reading`] takes a picture from them by the [`exact`] rule, or has them [`fit`]ted.

pub mod builtin;
pub mod content;
pub mod decode;
pub mod draft;
pub mod error;
mod exact;
mod fit;
pub mod import;
pub mod picture;
pub mod reading;
pub mod sheet;
pub mod tiles;

pub use self::builtin::Builtin;
pub use self::draft::{Draft, Stroke};
pub use self::error::{Fault, LoadError};
pub use self::import::{Import, Imported};
pub use self::picture::{Picture, PictureId, PictureSet, Squares};
