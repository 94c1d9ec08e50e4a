use proptest::prelude::*;

use super::queue::SLICE_BYTES;
use super::*;
use crate::base::GameRng;
use crate::base::slab::Id;
use crate::base::testing::seeded_cases;

const GATHER: Duration = GATHER_EACH.saturating_mul(CROWD as u32 + 1);

fn audience_of(count: usize) -> (Outbox, Vec<ConnId>) {
    let mut outbox = Outbox::default();
    let conns: Vec<_> = (0..count).map(ConnId::from_index).collect();
    for &conn in &conns {
        outbox.open(conn);
        outbox.join_audience(conn);
    }
    (outbox, conns)
}

fn crowd() -> (Outbox, [ConnId; 2]) {
    let (outbox, conns) = audience_of(CROWD + 1);
    (outbox, [conns[0], conns[1]])
}

fn sent(outbox: &mut Outbox) -> Vec<(ConnId, String)> {
    std::iter::from_fn(|| outbox.poll())
        .map(|output| (output.conn, String::from_utf8(output.bytes).unwrap()))
        .collect()
}

#[test]
fn whoever_asked_hears_first() {
    let (mut outbox, [other, asker]) = crowd();
    outbox.line(other, "shot");
    outbox.line(asker, "shot");
    outbox.prefer(asker);
    assert_eq!(sent(&mut outbox), [(asker, "shot\n".into()), (other, "shot\n".into())]);
}

#[test]
fn an_answer_takes_the_news_along_and_gathering_starts_anew() {
    let (mut outbox, [conn, _]) = crowd();
    let later = Time::START + GATHER / 2;
    outbox.bytes(conn, b"old\n", Priority::Soon, Time::START);
    outbox.line(conn, "ping");
    assert_eq!(sent(&mut outbox), [(conn, "old\nping\n".into())]);
    outbox.bytes(conn, b"new\n", Priority::Soon, later);
    outbox.advance(Time::START + GATHER);
    assert_eq!(sent(&mut outbox), []);
    outbox.advance(later + GATHER);
    assert_eq!(sent(&mut outbox), [(conn, "new\n".into())]);
}

#[test]
fn news_for_many_is_stored_once_and_an_answer_overtakes_it() {
    let (mut outbox, conns) = audience_of(1000);
    let lines = "news\n".repeat(SLICE_BYTES);
    outbox.multicast(&conns, lines.as_bytes(), Priority::Now, Time::START);
    outbox.announce(lines.as_bytes(), Time::START);
    assert_eq!(outbox.news.stored_bytes(), 2 * lines.len());
    assert!(conns.iter().all(|&conn| outbox.backlog(conn) == 0));

    let asker = conns[999];
    outbox.line(asker, "ping");
    outbox.prefer(asker);
    outbox.advance(Time::START + LONGEST_GATHER);
    let (answer, others): (Vec<_>, Vec<_>) =
        sent(&mut outbox).into_iter().partition(|&(conn, _)| conn == asker);
    let answer: String = answer.into_iter().map(|(_, slice)| slice).collect();
    assert!(answer == format!("{lines}{lines}ping\n"));
    let slices: Vec<_> = others.iter().map(|(conn, slice)| (*conn, slice.len())).collect();
    let one_each: Vec<_> = conns[..BATCH].iter().map(|&conn| (conn, SLICE_BYTES)).collect();
    assert_eq!(slices, one_each);
    assert_eq!(outbox.deadline(), Some(Time::START));
}

#[test]
fn a_connection_that_takes_nothing_cannot_keep_news_stored_for_ever() {
    let (mut outbox, conns) = audience_of(2);
    outbox.block(conns[1]);
    let lines = "news\n".repeat(10_000);
    for _ in 0..2 * limits::UNSENT_BYTES / lines.len() {
        outbox.announce(lines.as_bytes(), Time::START);
        outbox.advance(Time::START);
        sent(&mut outbox);
        assert!(outbox.news.stored_bytes() <= limits::UNSENT_BYTES + TRIM_EVERY);
    }
    assert!(outbox.news.stored_bytes() <= 2 * TRIM_EVERY);
    assert_eq!([outbox.pop_overflowed(), outbox.pop_overflowed()], [Some(conns[1]), None]);
}

/// An outbox beside the plainest thing that it could be: a buffer for each connection.
struct Comparison {
    outbox: Outbox,
    expected: Vec<Vec<u8>>,
    received: Vec<Vec<u8>>,
    now: Time,
}

impl Comparison {
    fn take_turn(&mut self) {
        self.now = self.now + millis(2);
        self.outbox.advance(self.now);
        while let Some(output) = self.outbox.poll() {
            let index = output.conn.index();
            self.received[index].extend(output.bytes);
            if output.last {
                assert!(self.received[index] == self.expected[index]);
                self.outbox.open(output.conn);
                self.outbox.join_audience(output.conn);
            }
        }
    }

    /// Notes what those of `conns` that are open should get, and returns them.
    fn expect(&mut self, conns: &[ConnId], lines: &[u8]) -> Vec<ConnId> {
        let is_open = |conn: &ConnId| self.outbox.pending[*conn].state == State::Open;
        let open: Vec<_> = conns.iter().copied().filter(is_open).collect();
        for conn in &open {
            self.expected[conn.index()].extend(lines);
        }
        open
    }
}

proptest! {
    #![proptest_config(seeded_cases(24))]

    #[test]
    fn each_connection_gets_just_its_own_events_and_in_order(seed: u64) {
        let mut rng = GameRng::new(seed);
        let (outbox, all) = audience_of(2 * CROWD);
        let empty = vec![Vec::new(); all.len()];
        let mut test =
            Comparison { outbox, expected: empty.clone(), received: empty, now: Time::START };
        for step in 0..300 {
            let repeats = if rng.percent(3) { 20_000 } else { 1 + rng.below(40) };
            let lines = format!("{step}\n").repeat(repeats).into_bytes();
            let conn = all[rng.below(all.len())];
            let some: Vec<_> = all.iter().copied().filter(|_| rng.percent(55)).collect();
            match rng.below(9) {
                0 => {
                    test.expect(&all, &lines);
                    test.outbox.announce(&lines, test.now);
                }
                1 | 2 => {
                    let open = test.expect(&some, &lines);
                    test.outbox.multicast(&open, &lines, Priority::Soon, test.now);
                }
                3 => {
                    test.expect(&[conn], &lines);
                    test.outbox.bytes(conn, &lines, Priority::Now, test.now);
                    test.outbox.prefer(conn);
                }
                4 => test.outbox.block(conn),
                5 => test.outbox.unblock(conn),
                6 => test.outbox.close(conn),
                _ => test.take_turn(),
            }
        }
        for &conn in &all {
            test.outbox.unblock(conn);
        }
        test.take_turn();
        while test.outbox.deadline().is_some() {
            test.take_turn();
        }
        prop_assert!(test.received == test.expected);
    }
}
