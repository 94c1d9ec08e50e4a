//! The question that finds hosts on a LAN, and their answer.

use crate::base::encoding::{lines, record};
use crate::base::{GameKind, Name, counted};

/// Every host on a machine shares this UDP port, whatever its TCP port.
pub const PORT: u16 = 9944;

const QUESTION: &str = "parlor?1";
/// More than any answer, so that a forged question cannot make a host amplify traffic.
pub const QUESTION_BYTES: usize = 160;

pub fn question() -> Vec<u8> {
    format!("{QUESTION:QUESTION_BYTES$}").into_bytes()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advert {
    /// Drawn when the host starts, so that one host heard on two networks is listed once.
    pub id: u32,
    pub port: u16,
    pub kind: GameKind,
    pub players: usize,
    pub password: bool,
    pub name: Name,
}

record!(Advert { id, port, kind, players, password, name });
lines!(Packet { "parlor!1" => Answer(advert: Advert), });

impl Advert {
    /// The answer to `packet`, if it is a question and at least as long.
    pub fn answer(&self, packet: &[u8]) -> Option<Vec<u8>> {
        let answer = Packet::Answer(self.clone()).to_string();
        (packet.starts_with(QUESTION.as_bytes()) && answer.len() <= packet.len())
            .then(|| answer.into())
    }

    pub fn parse(packet: &[u8]) -> Option<Self> {
        Packet::parse(str::from_utf8(packet).ok()?).map(|Packet::Answer(advert)| advert)
    }
}

/// Writes the line that a list of games shows for this host.
impl std::fmt::Display for Advert {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let lock = if self.password { "password" } else { "open" };
        let (game, players) = (self.kind.title(), counted(self.players, "player"));
        write!(f, "{game}, hosted by {}: {players}, {lock}", self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_answer_fits_the_question_and_a_short_question_gets_none() {
        let name = "🚀".repeat(16).parse().unwrap();
        let kind = GameKind::Sense;
        let advert =
            Advert { id: u32::MAX, port: 65535, kind, players: 16_000, password: true, name };
        let answer = advert.answer(&question()).unwrap();
        assert_eq!(advert.answer(QUESTION.as_bytes()), None);
        assert_eq!(advert.answer(&answer), None);
        assert_eq!(Advert::parse(&answer), Some(advert));
    }

    #[test]
    fn an_answer_with_a_control_character_is_no_answer() {
        assert_eq!(Advert::parse(b"parlor!1:1:9944:wars:2:0:a\x1b[2J"), None);
    }
}
