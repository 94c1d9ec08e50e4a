//! The fuzz targets for what comes over a link and is no request to a host: TLS, a server's screens,
//! and a program in the match runner.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use crate::base::{Fallible, GameKind, Name, Pace, text};
use crate::games::Setup;
use crate::host::options::PACE;
use crate::os::host_key::{self, HostSecret};
use crate::os::tls::{self, Tls};
use crate::runner::plan::Entrant;
use crate::runner::process::{Ending, Heard, Launcher, Patience, Process, Started};
use crate::runner::schedule::Schedule;
use crate::runner::{self, Order, Plan};
use crate::term::canvas::{Canvas, Cell};
use crate::term::relay::{self, Event, Request};
use crate::term::theme::Style;
use crate::wars::options::TIME;

/// A real exchange, of which the first byte chooses one flight, and each further three bytes change
/// one of its bytes. Whatever arrives has to be what was sent.
pub fn tls(input: &[u8]) {
    static CONFIG: LazyLock<Arc<rustls::ServerConfig>> =
        LazyLock::new(|| tls::server_config(&HostSecret::for_one_run(String::new())));
    const FLIGHTS: u8 = 5;
    let Some((chosen, changes)) = input.split_first() else { return };
    let mut ends = [Tls::client(), Tls::server(CONFIG.clone())];
    ends[0].write(input);
    for flight in 0..FLIGHTS {
        let mut wire = VecDeque::new();
        ends[0].move_output_to(&mut wire);
        if flight == chosen % FLIGHTS {
            for change in changes.chunks_exact(3) {
                let at = usize::from(u16::from_be_bytes([change[0], change[1]]));
                match wire.get_mut(at) {
                    Some(byte) => *byte ^= change[2],
                    None => wire.extend(change),
                }
            }
        }
        if ends[1].receive(wire.make_contiguous()).is_err() {
            return;
        }
        let mut arrived = vec![0; input.len() + 1];
        let count = ends[1].read(&mut arrived);
        assert!(input.starts_with(&arrived[..count]));
        ends[1].fingerprint();
        ends.reverse();
    }
}

/// Both ends of a guest's link by `--join`. No cell may come to hold a control character.
pub fn screens(input: &[u8]) {
    let mut canvas = Canvas::new(80, 24, Style::default());
    for line in String::from_utf8_lossy(input).lines().map(text::clean) {
        Event::parse(&line).iter().for_each(|event| relay::apply(event, &mut canvas));
        Request::parse(&line).and_then(Request::into_input);
    }
    let shown = relay::fitted(&canvas, 79, 23);
    assert!(!shown.rows().flatten().flat_map(Cell::chars).any(text::is_control));
}

/// It sends its lines, is silent at an empty one, and exits after the last.
#[derive(Clone)]
struct Program(VecDeque<Vec<u8>>);

impl Process for Program {
    fn send(&mut self, _: &[u8]) {}

    fn next_request(&mut self, _: Patience) -> Heard {
        match self.0.pop_front() {
            Some(line) if line == b"\n" => Heard::Nothing,
            Some(line) => Heard::Line(line),
            None => Heard::End,
        }
    }

    fn hang_up(&mut self) {}

    fn stop(self: Box<Self>) -> Ending {
        Ending::default()
    }
}

impl Launcher for Program {
    fn start(&mut self, _: &[String], _: &Name, _: u32) -> Fallible<Started> {
        Ok(Ok(Box::new(self.clone())))
    }
}

/// The first byte chooses the game. Whatever a program sends, its game ends and places everyone.
pub fn entries(input: &[u8]) {
    let choice = usize::from(input.first().copied().unwrap_or(0));
    let setup = Setup {
        bots: Some(1),
        seed: Some(1),
        ..Setup::new(Some(GameKind::ALL[choice % 2]), Vec::new())
    };
    let setup = Setup {
        options: setup.options.clone().with(&PACE, Pace::ALL[choice / 2 % 2]).with(&TIME, 3),
        ..setup
    };
    let plan = Plan::new(&setup, vec![Entrant::parse("a=program").unwrap()], None).unwrap();
    let order = Order {
        lineup: Schedule::new(2, 2, 1).next().unwrap(),
        given_up: Vec::new(),
        is_recorded: true,
        is_traced: true,
        favourite: 0,
        entropy: || u128::from_le_bytes(host_key::random_bytes()),
    };
    let lines = input.split_inclusive(|&byte| byte == b'\n').skip(1).map(Vec::from);
    let outcome = runner::play(&plan, &order, &mut Program(lines.collect())).unwrap();
    assert_eq!(outcome.placings.len(), 2);
}
