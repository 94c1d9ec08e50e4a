//! What a fight costs one screen in true colour, and how it fares on a slow link.

use crate::guests::{mean, most};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::pty::Pty;
use crate::report::{self, Timings, Unit};

const FIGHT: &str = "wars --pace live --goal 0 --countdown 0 --bots 7 --skill hard --seed 1";
const SECONDS: usize = 40;
const SECOND: Duration = Duration::from_secs(1);
/// A keyboard's repeats.
const REPEAT: Duration = Duration::from_millis(33);
/// The key that is held in each second: flying by hand, which moves all of the view, and fighting.
const HELD: &str = "ddwxfxfaasxfrr";
const BETWEEN_KEYS: Duration = Duration::from_millis(75);
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
const QUESTION: &[u8] = b"\x1b[5n";
const SLOW_LINK: f64 = 30e3;

/// A terminal behind a link that queues without limit.
struct Screen {
    pty: Pty,
    bytes_a_second: f64,
    /// Each piece with the time at which it will have arrived.
    on_the_way: VecDeque<(Instant, Vec<u8>)>,
    bytes: usize,
    frames: usize,
}

impl Screen {
    fn new(size: (u16, u16), bytes_a_second: f64) -> Self {
        let pty = Pty::sized(FIGHT, size);
        Self { pty, bytes_a_second, on_the_way: VecDeque::new(), bytes: 0, frames: 0 }
    }

    /// Takes in the next piece that arrives before `deadline`, and gives when it did.
    fn watch(&mut self, deadline: Instant) -> Option<Instant> {
        loop {
            let next =
                self.on_the_way.front().map_or(deadline, |&(arrives, _)| arrives.min(deadline));
            let Some((sent, bytes)) = self.pty.read(next) else { break };
            let start = self.on_the_way.back().map_or(sent, |&(arrives, _)| arrives.max(sent));
            self.on_the_way.push_back((
                start + SECOND.mul_f64(bytes.len() as f64 / self.bytes_a_second),
                bytes,
            ));
        }
        self.on_the_way.front().filter(|&&(arrives, _)| arrives <= deadline)?;
        let (arrived, bytes) = self.on_the_way.pop_front()?;
        let count = |part: &[u8]| bytes.windows(part.len()).filter(|&it| it == part).count();
        self.pty.send(&"\x1b[0n".repeat(count(QUESTION)));
        (self.bytes, self.frames) = (self.bytes + bytes.len(), self.frames + count(END_OF_FRAME));
        self.pty.show(&bytes);
        Some(arrived)
    }

    fn wait(&mut self, time: Duration) {
        let until = Instant::now() + time;
        while self.watch(until).is_some() {}
    }

    /// Gives the kilobytes and the frames of each second.
    fn fly(&mut self) -> (Vec<f64>, Vec<f64>) {
        let seconds = HELD.split_inclusive(|_| true).cycle().take(SECONDS).map(|key| {
            let (start, bytes, frames) = (Instant::now(), self.bytes, self.frames);
            while start.elapsed() < SECOND {
                self.pty.send(key);
                self.wait(REPEAT);
            }
            let seconds = start.elapsed().as_secs_f64();
            ((self.bytes - bytes) as f64 / 1e3 / seconds, (self.frames - frames) as f64 / seconds)
        });
        seconds.unzip()
    }

    /// From each key to the frame that shows the map, or no longer does. That is drawn anew over
    /// the fight, and needs nothing of the ship.
    fn time_keys(&mut self, presses: usize) -> Timings {
        let (key, phrase) = ("m", "Sector ");
        let mut timings = Timings::default();
        for _ in 0..presses {
            self.wait(BETWEEN_KEYS);
            let (was_shown, pressed) = (self.pty.text().contains(phrase), Instant::now());
            self.pty.send(key);
            let mut drawn = pressed;
            while self.pty.text().contains(phrase) == was_shown {
                drawn = self.watch(pressed + 10 * SECOND).expect("a key is drawn");
            }
            timings.add(drawn - pressed);
        }
        timings
    }
}

pub fn run() {
    report::section("fight: one captain among 7 hard bots, in true colour");
    for (size, limit) in [((80, 24), 150.0), ((160, 46), 800.0)] {
        let (kilobytes, _) = Screen::new(size, f64::INFINITY).fly();
        report::figure(
            &format!("{size:?}: traffic in the busiest second"),
            most(&kilobytes),
            limit,
            Unit::Kilobytes,
        );
        report::note("  mean", Unit::Kilobytes.show(mean(&kilobytes)));
    }

    let mut screen = Screen::new((200, 60), f64::INFINITY);
    let (_, frames) = screen.fly();
    let cpu_time = screen.pty.process().cpu_time().as_secs_f64();
    report::note(
        "(200, 60): frames a second, mean and most",
        format!("{:.0}, {:.0}", mean(&frames), most(&frames)),
    );
    report::note("  share of a core", Unit::Percent.show(100.0 * cpu_time / SECONDS as f64));
    report::figure(
        "  for 60 such frames",
        100.0 * 60.0 * cpu_time / screen.frames as f64,
        25.0,
        Unit::Percent,
    );
    let timings = screen.time_keys(300);
    report::note("  key to drawn", &timings);
    report::figure("  99th percentile", timings.percentile(99), 5.0, Unit::Millis);

    for size in [(80, 24), (160, 46)] {
        let mut screen = Screen::new(size, SLOW_LINK);
        let (_, frames) = screen.fly();
        report::note(
            &format!("{size:?} on 30 kB/s: frames a second"),
            format!("{:.0}", mean(&frames)),
        );
        report::note("  key to drawn", screen.time_keys(20));
    }
}
