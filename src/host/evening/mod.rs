//! What outlasts any one game: the table of points, who hosts, what comes next and who is ready.

pub mod protocol;
pub mod view;
