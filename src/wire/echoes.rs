//! Telling an echo from an event.
//!
//! The host answers requests in order, and ends each answer with the request's echo. So a client
//! knows the exact line that ends the next answer, and every other line is an event, whatever its
//! first word.

use std::collections::VecDeque;

use super::protocol;
use super::request::{RawRequest, Syntax};
use crate::base::limits;

#[derive(Clone, Debug)]
enum Awaited {
    Echo {
        line: String,
        syntax: &'static Syntax,
    },
    /// The line that was sent is no request, so `err:syntax` alone answers it.
    SyntaxError,
}

/// The end of the answer to one request.
pub struct Echo<'a> {
    pub request: RawRequest<'a>,
    pub was_refused: bool,
}

/// The requests that one client has sent and the host has yet to answer, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Echoes {
    awaited: VecDeque<Awaited>,
    /// The oldest request has been refused, and its echo is still to come.
    is_refused: bool,
}

impl Echoes {
    pub fn is_waiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Notes a line that is being sent to the host of a game with this syntax.
    pub fn expect(&mut self, sent: &str, game_syntax: &'static [Syntax]) {
        match protocol::find_request(sent, game_syntax) {
            Some(request) => {
                // Of a request that is too long, the host echoes only the first word.
                let is_too_long = sent.len() > limits::REQUEST_BYTES;
                let line = if is_too_long { request.verb().into() } else { request.to_string() };
                self.awaited.push_back(Awaited::Echo { line, syntax: request.syntax() });
            }
            None if sent.trim().is_empty() => {}
            None => self.awaited.push_back(Awaited::SyntaxError),
        }
    }

    /// Waits for this echo and no other, for a replay, in which nothing is really sent.
    pub fn expect_only(&mut self, echo: &str, game_syntax: &'static [Syntax]) {
        self.awaited.clear();
        self.expect(echo, game_syntax);
    }

    /// The oldest request, if `line` is its echo.
    pub fn take_echo<'a>(&mut self, line: &'a str) -> Option<Echo<'a>> {
        let Some(Awaited::Echo { line: expected, syntax }) = self.awaited.front() else {
            return None;
        };
        if line != expected {
            return None;
        }
        let request = RawRequest::find(line, std::slice::from_ref(syntax))?;
        self.awaited.pop_front();
        Some(Echo { request, was_refused: std::mem::take(&mut self.is_refused) })
    }

    /// Notes that the host has refused the oldest request.
    pub fn refuse(&mut self) {
        match self.awaited.front() {
            Some(Awaited::SyntaxError) => {
                self.awaited.pop_front();
            }
            Some(Awaited::Echo { .. }) | None => self.is_refused = true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::request::Arg;

    const GAME: &[Syntax] = &[Syntax::new("look", &[Arg::Name], "look:NAME")];

    #[test]
    fn an_event_that_starts_like_a_request_is_no_echo() {
        let mut echoes = Echoes::default();
        assert!(echoes.take_echo("look:Ann").is_none());
        echoes.expect(" LOOK : Ann ", GAME);
        assert!(echoes.take_echo("look:Bob").is_none());
        assert!(!echoes.take_echo("look:Ann").unwrap().was_refused);
        assert!(!echoes.is_waiting());
    }

    #[test]
    fn a_refusal_belongs_to_the_oldest_request() {
        let mut echoes = Echoes::default();
        for line in ["nonsense", "", "look:Ann", "ping"] {
            echoes.expect(line, GAME);
        }
        echoes.refuse();
        echoes.refuse();
        assert!(echoes.take_echo("look:Ann").unwrap().was_refused);
        assert!(!echoes.take_echo("ping").unwrap().was_refused);
        assert!(!echoes.is_waiting());
    }
}
