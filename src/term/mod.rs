//! The terminal toolkit: a canvas, its painter, the decoder of keys, the theme and widgets.
//!
//! It imports only `base`. What a screen's own parts stand for travels as an [`input::Payload`].

pub mod canvas;
pub mod codec;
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
pub mod narrow;
pub mod painter;
pub mod pixels;
pub mod repeat_filter;
pub mod text_field;
pub mod theme;
