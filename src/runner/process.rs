//! A program that plays, as the runner needs it. The system has the real one.

use crate::base::{Fallible, Name};

/// How much real time a program gets for its next request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Patience {
    /// What is left of its time to start and to join.
    ToJoin,
    ToThink,
    /// A fiftieth of that.
    Little,
    None,
}

pub enum Heard {
    /// With its newline, unless it is only a part of one that is too long.
    Line(Vec<u8>),
    Nothing,
    /// It will send no more.
    End,
}

/// How a program has ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ending {
    /// Completes "It …". None if it had to be ended.
    pub exit: Option<String>,
    pub last_lines: Vec<String>,
}

pub trait Process {
    /// The bytes need not leave before the program is next waited for.
    fn send(&mut self, bytes: &[u8]);
    fn next_request(&mut self, patience: Patience) -> Heard;
    /// Sends what is left, and gives the program a moment to exit.
    fn hang_up(&mut self);
    /// Ends it, and all that it has started.
    fn stop(self: Box<Self>) -> Ending;
}

/// A program, or else words that complete "It …".
pub type Started = Result<Box<dyn Process>, String>;

pub trait Launcher {
    /// `seed` is for the program's own random numbers. An error is no fault of the program's.
    fn start(&mut self, command: &[String], name: &Name, seed: u32) -> Fallible<Started>;
}

/// The words of a command, with the address and the name in them or after them.
pub fn arguments(command: &[String], host: &str, port: u16, name: &Name) -> Vec<String> {
    // The name is last, since it could itself hold one of the marks.
    let values = [("{host}", host), ("{port}", &port.to_string()), ("{name}", name.as_str())];
    if !command.iter().any(|word| values.iter().any(|(mark, _)| word.contains(mark))) {
        return command.iter().cloned().chain(values.map(|(_, value)| value.into())).collect();
    }
    let filled = |word: &String| {
        values.iter().fold(word.clone(), |it, (mark, value)| it.replace(mark, value))
    };
    command.iter().map(filled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_and_name_go_in_their_marks_or_else_at_the_end() {
        let of = |command: &str| {
            let command = shlex::split(command).unwrap();
            arguments(&command, "h", 7, &Name::lenient("A; {port}"))
        };
        assert_eq!(of("py 'my ship'"), ["py", "my ship", "h", "7", "A; {port}"]);
        assert_eq!(of("py --at={host}:{port}"), ["py", "--at=h:7"]);
        assert_eq!(of("py {name}"), ["py", "A; {port}"]);
    }
}
