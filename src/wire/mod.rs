//! Framing, and the requests and events that all games share.

pub mod discovery;
pub mod echoes;
pub mod framing;
pub mod invitation;
pub mod protocol;
pub mod request;
pub mod result;
pub mod series;
pub mod series_view;
pub mod view;
