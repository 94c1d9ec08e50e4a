//! What both games share, through the wire, with a game that only makes requests wait.

mod advice;
mod fairness;
mod removal;
mod roster;
mod trace;

use super::referee::Progress;
use super::testing::Bench;
use super::*;
use crate::base::{GameKind, limits, millis, seconds};
use crate::wire::{RawRequest, Syntax};

/// Its one request, `nap`, is answered at the next whole second.
struct Napping;

impl Referee for Napping {
    fn syntax(&self) -> &'static [Syntax] {
        const SYNTAX: &[Syntax] = &[Syntax::new("nap", &[], "nap")];
        SYNTAX
    }

    fn request(&mut self, _: SeatId, _: &RawRequest, room: &mut Room) -> Handled {
        let second = Time::START + seconds(room.now.seconds_from(Time::START).max(1));
        Ok(if second == room.now { Progress::Done } else { Progress::WaitUntil(second) })
    }

    fn has_classic_clients(&self) -> bool {
        true
    }

    fn sit(&mut self, _: SeatId, _: &mut Room) -> String {
        String::new()
    }

    fn welcome(&mut self, _: SeatId, _: &mut Room) {}
    fn away(&mut self, _: SeatId, _: &mut Room) {}
    fn leave(&mut self, _: SeatId, _: &mut Room) {}
    fn advance(&mut self, _: &mut Room) {}

    fn deadline(&self) -> Option<Time> {
        None
    }

    fn snapshot(&self, _: &Room) -> Vec<String> {
        Vec::new()
    }

    fn restore(&mut self, _: &str, _: &mut Room) -> Option<()> {
        None
    }

    fn resume(&mut self, _: &mut Room) -> Option<()> {
        Some(())
    }

    fn is_under_way(&self) -> bool {
        false
    }
}

fn bench(password: Option<&str>) -> Bench {
    Bench::new(GameKind::Wars, Napping, password)
}

const TOKEN: &str = "000000000000000000000000000000a1";

#[test]
fn requests_are_read_loosely_and_echoed_plainly() {
    let mut bench = bench(None);
    let ann = bench.connect();
    let token = format!("token:{TOKEN}");
    let answer = bench.ask(ann, "\r\n  \n HI : 2 \r\nJ: Ann Lee \r\nSAY: a: B\x1b[0m \nPing");
    let expected = [
        "host:2:wars",
        "hi:2",
        "connected:true",
        &token,
        "plan:0:classic::",
        "j:Ann Lee",
        "chat:Ann Lee:a: B[0m",
        "say:a: B[0m",
        "ping",
    ];
    assert_eq!(answer, expected);
}

#[test]
fn a_line_that_is_no_request_gets_no_echo() {
    let mut bench = bench(None);
    let ann = bench.connect();
    for nonsense in [&b"dance\n"[..], b":\n", b"\xff\xfe\x00\n"] {
        bench.send(ann, nonsense);
        let heard = bench.heard(ann);
        assert!(heard.len() == 1 && heard[0].starts_with("err:syntax:"), "{heard:?}");
    }
    let answer = bench.ask(ann, &format!("{}\nping", "x".repeat(5000)));
    assert!(answer[0].starts_with("err:limit:") && answer[1] == "ping");
    assert_eq!(bench.ask(ann, &format!("say:{}", "x".repeat(5000)))[1..], ["say"]);
    bench.send(ann, b"j:a\xff\n");
    assert!(bench.heard(ann)[0].starts_with("err:arg:"));
}

#[test]
fn requests_out_of_place_are_refused() {
    let mut bench = bench(None);
    let ann = bench.connect();
    for (request, code) in
        [("say:hello", "state"), ("nap", "state"), ("hi:3", "arg"), ("ping:1", "arg")]
    {
        assert_eq!(bench.refusal(ann, request), code);
    }
    bench.ask(ann, "j:ann");
    for request in ["j:bob", "watch:bob", "hi:2"] {
        assert_eq!(bench.refusal(ann, request), "state");
    }
}

#[test]
fn a_bad_or_taken_name_can_be_tried_again() {
    let mut bench = bench(None);
    let kept = bench.join("Ann");
    bench.cut(kept);
    let bob = bench.connect();
    for name in ["ANN", "", "~bot", "a,b", "a:b", "seventeen-letters"] {
        let answer = bench.ask(bob, &format!("j:{name}"));
        assert!(
            answer[0].starts_with("connected:false:") && answer[1] == format!("j:{name}"),
            "{answer:?}"
        );
    }
    assert_eq!(bench.ask(bob, "j:bob"), ["connected:true", "j:bob"]);
}

#[test]
fn answers_keep_their_order_behind_a_request_that_waits_even_after_the_last_byte() {
    let mut bench = bench(None);
    let ann = bench.join_plainly("ann");
    assert!(bench.ask(ann, "nap\nping").is_empty());
    bench.finish(ann);
    bench.wait(seconds(1));
    assert_eq!(bench.heard(ann), ["nap", "ping"]);
    assert!(!bench.is_open(ann) && bench.host.room().find("ann").is_none());
}

#[test]
fn too_many_waiting_requests_close_the_connection() {
    let mut bench = bench(None);
    let ann = bench.join_plainly("ann");
    assert!(bench.ask(ann, &"nap\n".repeat(4000)).is_empty());
    assert!(bench.ask(ann, &"nap\n".repeat(100))[0].starts_with("err:limit:"));
    assert!(!bench.is_open(ann));
}

#[test]
fn chat_is_limited_and_spares_classic_clients() {
    let mut bench = bench(None);
    let (ann, classic) = (bench.join("ann"), bench.join_plainly("old"));
    assert_eq!(bench.refusal(ann, &format!("say:{}", "é".repeat(401))), "limit");
    for _ in 0..limits::CHAT.burst {
        assert_eq!(bench.ask(ann, "say:hi")[0], "chat:ann:hi");
    }
    assert_eq!(bench.refusal(ann, "say:hi"), "limit");
    bench.wait(limits::CHAT.interval);
    assert_eq!(bench.ask(ann, "say:hi")[0], "chat:ann:hi");
    assert!(bench.heard(classic).is_empty());
}

#[test]
fn a_token_takes_the_seat_back_from_whoever_holds_it_until_it_is_given_up() {
    let mut bench = bench(None);
    let (old, new) = (bench.join("ann"), bench.connect());
    bench.heard(old);
    assert_eq!(
        bench.ask(new, &format!("back:{}", TOKEN.to_uppercase())),
        ["connected:true", &format!("back:{TOKEN}")]
    );
    assert_eq!(bench.heard(old), ["bye:replaced", "quit"]);
    assert_eq!(bench.ask(new, "quit\nping"), ["quit"]);
    let late = bench.connect();
    assert!(bench.ask(late, &format!("back:{TOKEN}"))[0].starts_with("connected:false:"));
}

#[test]
fn before_the_password_a_connection_learns_only_the_game() {
    let mut bench = bench(Some("open: sesame"));
    let local = bench.connect_from(Origin::Terminal);
    bench.ask(local, "hi:2\nj:ann");
    let eve = bench.connect();
    for request in ["j:ann", "j:eve", "watch:eve", &format!("back:{TOKEN}")] {
        assert_eq!(bench.ask(eve, request)[0], "connected:false:this host needs its password");
    }
    bench.ask(local, "say:psst");
    assert!(bench.heard(eve).is_empty());
    assert_eq!(bench.ask(eve, "pw:open: sesame\nj:eve"), ["pw", "connected:true", "j:eve"]);
}

#[test]
fn wrong_passwords_are_slow_and_keep_nobody_else_waiting() {
    let mut bench = bench(Some("sesame"));
    let (eve, ann) = (bench.connect(), bench.connect());
    assert!(bench.ask(eve, &"pw:guess\n".repeat(9)).is_empty());
    assert_eq!(bench.ask(ann, "pw:sesame"), ["pw"]);
    bench.wait(millis(999));
    assert!(bench.heard(eve).is_empty());
    bench.wait(millis(1));
    assert_eq!(bench.heard(eve), ["err:arg:wrong password", "pw"]);
    bench.wait(seconds(4));
    assert_eq!(bench.heard(eve).last().unwrap(), "err:limit:too many wrong passwords");
    assert!(!bench.is_open(eve));
}

#[test]
fn a_browser_or_a_scanner_takes_no_seat() {
    let mut bench = bench(None);
    let (browser, scanner) = (bench.connect(), bench.connect());
    bench.ask(browser, &format!("POST /{} HTTP/1.1\r\nHost: x\r\n\r\nj:mallory", "a".repeat(5000)));
    assert!(!bench.is_open(browser) && bench.is_open(scanner));
    bench.wait(limits::TIME_TO_JOIN);
    assert!(!bench.is_open(scanner));
    assert_eq!((bench.host.room().seat_count(), bench.host.deadline()), (0, None));
}

#[test]
fn a_full_host_says_so() {
    let mut bench = bench(None);
    let peers: Vec<_> = (0..=limits::CONNECTIONS).map(|_| bench.connect()).collect();
    assert!(bench.is_open(peers[limits::CONNECTIONS - 1]));
    assert_eq!(bench.heard(peers[limits::CONNECTIONS]), ["err:limit:the host is full"]);
}

#[test]
fn removing_and_stopping_send_quit() {
    let mut bench = bench(None);
    let (ann, classic) = (bench.join("ann"), bench.join_plainly("old"));
    bench.heard(ann);
    assert!(bench.host.kick("ANN", bench.now) && !bench.host.kick("ann", bench.now));
    assert_eq!(bench.heard(ann), ["bye:removed", "quit"]);
    bench.host.stop(CloseReason::Stopped);
    assert_eq!(bench.heard(classic), ["quit"]);
}
