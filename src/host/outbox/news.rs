//! Events for many connections, stored once.
//!
//! The news is one stream of bytes, and each stretch of it is marked with who is to get it. A
//! connection holds only offsets into that stream.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::conn_set::ConnSet;
use crate::host::ids::ConnId;

/// How many bytes of news came before this point, counting those that have been forgotten.
pub type Offset = u64;

/// It starts where the stretch before it ends.
#[derive(Debug)]
struct Stretch {
    end: Offset,
    recipients: Rc<ConnSet>,
}

#[derive(Debug, Default)]
pub struct News {
    /// The offset of the first of `bytes`.
    start: Offset,
    bytes: Vec<u8>,
    stretches: VecDeque<Stretch>,
}

impl News {
    pub fn end(&self) -> Offset {
        self.start + self.bytes.len() as Offset
    }

    /// Adds whole lines, and returns about how much memory that took.
    pub fn add(&mut self, lines: &[u8], recipients: &Rc<ConnSet>) -> usize {
        self.bytes.extend_from_slice(lines);
        let end = self.end();
        if let Some(last) = self.stretches.back_mut()
            && Rc::ptr_eq(&last.recipients, recipients)
        {
            last.end = end;
            return lines.len();
        }
        self.stretches.push_back(Stretch { end, recipients: Rc::clone(recipients) });
        lines.len() + size_of::<Stretch>() + size_of::<ConnSet>() + recipients.size_in_bytes()
    }

    /// Appends the part of `range` that is meant for `conn` to `output`, but does not take
    /// `output` past `limit` bytes. Returns the offset that it reached.
    pub fn copy(
        &self,
        range: Range<Offset>,
        conn: ConnId,
        output: &mut Vec<u8>,
        limit: usize,
    ) -> Offset {
        let mut reached = range.start;
        let first = self.stretches.partition_point(|stretch| stretch.end <= reached);
        for stretch in self.stretches.range(first..) {
            if reached == range.end || output.len() >= limit {
                break;
            }
            let mut length = (stretch.end.min(range.end) - reached) as usize;
            if stretch.recipients.contains(conn) {
                length = length.min(limit - output.len());
                let from = (reached - self.start) as usize;
                output.extend_from_slice(&self.bytes[from..from + length]);
            }
            reached += length as Offset;
        }
        reached
    }

    pub fn forget_before(&mut self, offset: Offset) {
        self.bytes.drain(..(offset - self.start) as usize);
        self.bytes.shrink_to_fit();
        self.start = offset;
        let over = self.stretches.partition_point(|stretch| stretch.end <= offset);
        self.stretches.drain(..over);
        self.stretches.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl News {
        pub fn stored_bytes(&self) -> usize {
            self.bytes.len()
        }
    }
}
