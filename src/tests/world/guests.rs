//! Guests by SSH: what they type goes in as bytes, and what they see comes from an emulator.

use std::net::IpAddr;

use super::system::FakeSystem;
use super::{Pid, World};
use crate::base::millis;
use crate::system::{ExitStatus, GuestId, GuestLogin, GuestNews, SystemEvent, Terminals, Verdict};

pub const FINGERPRINT: &str = "Zm9yIHRlc3RzIG9ubHk7IG5vIGtleSBoYXMgdGhpcyE";

/// One connection to a host.
#[derive(Clone, Copy)]
pub struct Guest {
    host: Pid,
    id: GuestId,
}

pub struct GuestTerminal {
    address: IpAddr,
    pub emulator: vt100::Parser,
    pub bytes_shown: usize,
    pub verdicts: Vec<Verdict>,
    pub ending: Option<ExitStatus>,
    /// It takes no output.
    pub is_stalled: bool,
}

impl Terminals for FakeSystem {
    fn answer_password(&mut self, guest: GuestId, verdict: Verdict) {
        self.guests[guest.0 as usize].verdicts.push(verdict);
    }

    fn show(&mut self, guest: GuestId, text: String, _: bool) {
        let terminal = &mut self.guests[guest.0 as usize];
        assert_eq!(terminal.ending, None, "nothing is shown after the last words");
        terminal.bytes_shown += text.len();
        terminal.emulator.process(text.as_bytes());
    }

    fn is_behind(&self, guest: GuestId) -> bool {
        self.guests[guest.0 as usize].is_stalled
    }

    fn send_away(&mut self, guest: GuestId, last_words: String, ending: ExitStatus) {
        self.show(guest, last_words, false);
        self.guests[guest.0 as usize].ending = Some(ending);
    }

    /// A stored sample holds these signatures, so they must not change.
    fn sign(&self, message: &[u8]) -> u128 {
        u128::from(crc32fast::hash(message)) * (u128::MAX / u128::from(u32::MAX))
    }
}

impl World {
    /// A connection that has yet to log in. Its address ends in `last_byte`.
    pub fn connect_guest(&mut self, host: Pid, last_byte: u8) -> Guest {
        let guests = &mut self.processes[host].system.guests;
        guests.push(GuestTerminal {
            address: [198, 19, 0, last_byte].into(),
            emulator: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            bytes_shown: 0,
            verdicts: Vec::new(),
            ending: None,
            is_stalled: false,
        });
        Guest { host, id: GuestId(guests.len() as u64 - 1) }
    }

    pub fn guest_terminal(&mut self, guest: Guest) -> &mut GuestTerminal {
        &mut self.processes[guest.host].system.guests[guest.id.0 as usize]
    }

    pub fn guests_who_see(&self, host: Pid, phrase: &str) -> Vec<Guest> {
        let sees = |it: &GuestTerminal| {
            it.ending.is_none()
                && !it.is_stalled
                && it.emulator.screen().contents().contains(phrase)
        };
        let guests = (0..).zip(&self.processes[host].system.guests).filter(|(_, it)| sees(it));
        guests.map(|(id, _)| Guest { host, id: GuestId(id) }).collect()
    }

    pub fn is_guest_connected(&mut self, guest: Guest) -> bool {
        self.is_running(guest.host) && self.guest_terminal(guest).ending.is_none()
    }

    pub fn tell_of_guest(&mut self, guest: Guest, news: GuestNews) {
        self.tell(guest.host, [SystemEvent::Guest(guest.id, news)]);
    }

    pub fn give_password(&mut self, guest: Guest, word: &str) {
        let address = self.guest_terminal(guest).address;
        self.tell_of_guest(guest, GuestNews::Password(address, word.into()));
    }

    pub fn log_in(&mut self, guest: Guest, user: &str, public_key: Option<&str>) {
        let login = GuestLogin {
            address: self.guest_terminal(guest).address,
            user: user.into(),
            public_key: public_key.map(Into::into),
            abilities: super::portrait::abilities(),
            size: (80, 24),
        };
        self.tell_of_guest(guest, GuestNews::Arrived(Box::new(login)));
    }

    /// Someone who runs `ssh USER@HOST`.
    pub fn ssh(&mut self, host: Pid, user: &str, public_key: Option<&str>) -> Guest {
        let guest = self.connect_guest(host, 1);
        self.log_in(guest, user, public_key);
        guest
    }

    /// Sends the bytes, and waits for as long as a lone Esc or a second Enter is kept back.
    pub fn guest_types(&mut self, guest: Guest, bytes: &str) {
        self.tell_of_guest(guest, GuestNews::Typed(bytes.into()));
        self.wait(millis(150));
    }

    /// Keys by their names, with spaces between, as for [`World::press`].
    pub fn guest_presses(&mut self, guest: Guest, keys: &str) {
        for name in keys.split_whitespace() {
            let bytes = match name {
                "Enter" => "\r",
                "Esc" => "\x1b",
                "Tab" => "\t",
                "Space" => " ",
                "Up" => "\x1b[A",
                "Down" => "\x1b[B",
                "Right" => "\x1b[C",
                "Left" => "\x1b[D",
                "End" => "\x1b[F",
                "Ctrl-c" => "\x03",
                character => character,
            };
            self.guest_types(guest, bytes);
        }
    }

    pub fn resize_guest(&mut self, guest: Guest, columns: u16, rows: u16) {
        let emulator = &mut self.guest_terminal(guest).emulator;
        emulator.set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.tell_of_guest(guest, GuestNews::Resized(columns.into(), rows.into()));
    }

    /// Breaks the connection, and the host notices.
    pub fn cut_guest(&mut self, guest: Guest) {
        self.tell_of_guest(guest, GuestNews::Gone);
    }

    /// On the last line that shows `phrase`.
    #[track_caller]
    pub fn guest_clicks(&mut self, guest: Guest, phrase: &str) {
        self.guest_sees(guest, phrase);
        let screen = self.guest_screen(guest);
        let places = (1..).zip(screen.lines()).filter_map(|(row, line)| {
            Some((crate::base::text::width(line.split_once(phrase)?.0) + 1, row))
        });
        let (column, row) = places.last().unwrap();
        self.guest_types(guest, &format!("\x1b[<0;{column};{row}M"));
    }

    /// What the guest sees once any frame that was put off has come.
    pub fn guest_screen(&mut self, guest: Guest) -> String {
        self.wait(millis(20));
        let screen = self.guest_terminal(guest).emulator.screen();
        screen.rows(0, u16::MAX).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    #[track_caller]
    pub fn guest_sees(&mut self, guest: Guest, phrase: &str) {
        let screen = self.guest_screen(guest);
        assert!(screen.contains(phrase), "no {phrase:?} in\n{screen}");
    }

    #[track_caller]
    pub fn guest_sees_no(&mut self, guest: Guest, phrase: &str) {
        let screen = self.guest_screen(guest);
        assert!(!screen.contains(phrase), "{phrase:?} in\n{screen}");
    }

    /// The visit is over, and `phrase` is left on a terminal that is as it was before.
    #[track_caller]
    pub fn guest_is_left_with(&mut self, guest: Guest, ending: ExitStatus, phrase: &str) {
        self.guest_sees(guest, phrase);
        let terminal = self.guest_terminal(guest);
        let screen = terminal.emulator.screen();
        assert_eq!(terminal.ending, Some(ending));
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
