//! Telling how far the loading has come, which is also when it can be cancelled.

use std::ops::ControlFlow;

use crate::base::text;
use crate::pictures::error::Fault;

pub struct Progress<'a>(pub &'a mut dyn FnMut(&str) -> ControlFlow<()>);

impl Progress<'_> {
    pub fn report(&mut self, doing: &str) -> Result<(), Fault> {
        if self.0(&text::clean(doing)).is_break() { Err(Fault::Cancelled) } else { Ok(()) }
    }
}
