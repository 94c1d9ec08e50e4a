//! Bounds on what one connection can cost.
//!
//! All guests share one thread. Whatever a peer floods it with, be it keys, requests or exchanges
//! of keys, it can take only a small share of that thread's time.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use tokio::time::{Instant, Sleep, sleep_until};

use crate::base::Rate;
use crate::base::limits::GUEST_WORK;

/// A step that takes longer was interrupted, as when the process is suspended.
const LONGEST_STEP_MICROS: u128 = 50_000;

/// Counts what has been used, and makes the user wait once that is over the rate.
pub struct Meter {
    rate: Rate,
    /// When all that has been used would have been earned at the steady rate.
    paid_until: Instant,
    pause: Option<Pin<Box<Sleep>>>,
}

impl Meter {
    pub fn new(rate: Rate) -> Self {
        Self { rate, paid_until: Instant::now(), pause: None }
    }

    pub fn count(&mut self, units: u32) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + self.rate.interval * units;
        let credit = self.rate.interval * self.rate.burst;
        let is_overdrawn = self.paid_until > now + credit;
        self.pause = is_overdrawn.then(|| Box::pin(sleep_until(self.paid_until - credit)));
    }

    pub fn poll_ready(&mut self, context: &mut Context) -> Poll<()> {
        self.pause.as_mut().map_or(Poll::Ready(()), |pause| pause.as_mut().poll(context))
    }
}

/// Runs `work` within [`GUEST_WORK`]. The library lets a guest exchange keys as often as it likes,
/// which takes few bytes and much time.
pub async fn limit_work<T>(work: impl Future<Output = T>) -> T {
    let (mut work, mut meter) = (pin!(work), Meter::new(GUEST_WORK));
    poll_fn(|context| {
        ready!(meter.poll_ready(context));
        let start = Instant::now();
        let outcome = work.as_mut().poll(context);
        meter.count(start.elapsed().as_micros().min(LONGEST_STEP_MICROS) as u32);
        outcome
    })
    .await
}
