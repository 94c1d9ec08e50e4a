//! The numbers by which mio tells the loop what is ready.

use mio::Token;

pub const INBOX: Token = Token(0);
pub const SIGNALS: Token = Token(1);
pub const LISTENER: Token = Token(2);
pub const QUESTIONS: Token = Token(3);
pub const ANSWERS: Token = Token(4);
/// Links count up from here.
pub const FIRST_LINK: usize = 5;
