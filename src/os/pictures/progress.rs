//! Telling how far the loading has come, which is also when it can be cancelled.

use std::ops::ControlFlow;

use crate::base::text;
use crate::pictures::error::Fault;

pub struct Reporter<'a>(pub &'a mut dyn FnMut(&str) -> ControlFlow<()>);

impl Reporter<'_> {
    pub fn report(&mut self, doing: &str) -> Result<(), Fault> {
        let answer = self.0(&text::clean(doing)).continue_value();
        answer.ok_or_else(|| Fault::new("loading was cancelled", "no pictures were loaded"))
    }
}
