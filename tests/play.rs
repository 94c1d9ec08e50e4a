//! A game on real terminals, on every system: a pseudo-terminal, or on Windows a pseudo-console.
//!
//! `PARLOR_EXECUTABLE` names another executable to play, such as the one in an archive.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Windows shows nothing until this question is answered.
const WHERE_IS_THE_CURSOR: &str = "\x1b[6n";
const CARD: &str = "Ready to play (Enter)";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    written: Vec<u8>,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn start(arguments: &str, home: &Path) -> Self {
        let own = OsString::from(env!("CARGO_BIN_EXE_parlor"));
        let mut command = CommandBuilder::new(env::var_os("PARLOR_EXECUTABLE").unwrap_or(own));
        command.args(arguments.split(' '));
        command.cwd(home);
        command.env("TERM", "xterm-256color");
        command.env_remove("PARLOR_PASSWORD");
        for folder in ["XDG_CONFIG_HOME", "XDG_STATE_HOME"] {
            command.env(folder, home);
        }
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (pieces, output) = channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                // A full pipe would block the process, so it is read on after the test has done.
                let _ = pieces.send(buffer[..count].to_vec());
            }
        });
        let [rows, columns] = [size.rows, size.cols].map(|it| it.try_into().unwrap());
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            output,
            parser: vt100::Parser::new(rows, columns, 0),
            written: Vec::new(),
            _master: pair.master,
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn take_output(&mut self) {
        for byte in self.output.recv_timeout(Duration::from_millis(20)).unwrap_or_default() {
            self.parser.process(&[byte]);
            self.written.push(byte);
            if self.written.ends_with(WHERE_IS_THE_CURSOR.as_bytes()) {
                let (row, column) = self.parser.screen().cursor_position();
                self.press(&format!("\x1b[{};{}R", row + 1, column + 1));
            }
        }
    }

    #[track_caller]
    fn until<T>(&mut self, what: &str, look: impl Fn(&mut Self, &str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = self.parser.screen().contents();
            if let Some(found) = look(self, &text) {
                return found;
            }
            assert!(Instant::now() < deadline, "waited in vain for {what}:\n{text}");
            self.take_output();
        }
    }

    #[track_caller]
    fn shows(&mut self, phrase: &str) -> &mut Self {
        self.until(phrase, |_, text| text.contains(phrase).then_some(()));
        self
    }

    #[track_caller]
    fn exit_code(&mut self) -> u32 {
        self.until("the process to end", |it, _| it.child.try_wait().unwrap()).exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

fn empty_home(name: &str) -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("play").join(name);
    let _ = fs::remove_dir_all(&home);
    fs::create_dir_all(&home).unwrap();
    home
}

#[test]
fn a_host_and_a_joiner_play_shoddy_sense_and_only_one_parlor_has_the_save() {
    let (anns, bobs) = (empty_home("ann"), empty_home("bob"));
    let hosting = "sense --host --bind 127.0.0.1 --port 0 --name Ann --images easy --save game";
    let mut ann = Terminal::start(hosting, &anns);
    let port: u16 = ann.until("the address", |_, text| {
        text.split_once("127.0.0.1:")?.1.split_once(char::is_whitespace)?.0.parse().ok()
    });
    let mut bob = Terminal::start(&format!("--join 127.0.0.1:{port} --name Bob"), &bobs);
    ann.shows("Bob").press("\r");
    for player in [&mut ann, &mut bob] {
        player.shows(CARD).press(" ");
        player.until("the card to go", |_, text| (!text.contains(CARD)).then_some(()));
        player.shows("pick a picture").press("\r");
    }

    let mut rival = Terminal::start(hosting, &anns);
    assert_eq!(rival.shows("another parlor is using it").exit_code(), 1);

    // Both have hidden the first picture, which is also the first that a guess offers.
    let is_anns_turn = ann.until("a turn", |_, text| {
        ["Bob's turn", "Your turn"].iter().position(|phrase| text.contains(phrase))
    }) == 1;
    let (mover, other) = if is_anns_turn { (&mut ann, &mut bob) } else { (&mut bob, &mut ann) };
    mover.shows("Your turn").press("g").shows("Enter guess").press("\r").shows("y ").press("y");
    mover.shows("You win!");
    other.shows(if is_anns_turn { "Ann wins" } else { "Bob wins" });
    assert_eq!(bob.press("\x03").exit_code(), 0);
}

#[test]
fn a_race_is_flown_and_goes_on_from_its_save() {
    let home = empty_home("race");
    let flags = "wars --name Ann --bots 0 --countdown 0 --seed 1 --save game";
    let has_fired = |_: &mut Terminal, text: &str| {
        let gauge = text.lines().find_map(|line| line.split_once("Phasors"))?.1;
        gauge.contains("49").then_some(())
    };
    let mut ann = Terminal::start(flags, &home);
    ann.shows("Phasors").press("f").until("a shot", has_fired);
    assert_eq!(ann.press("\x03").shows("saved").press("\x03").exit_code(), 0);
    Terminal::start(flags, &home).until("the saved ship", has_fired);
}
