//! What someone who is writing a client is told of their mistakes.

use super::bench;
use crate::base::{millis, seconds};

/// The first line of the answer to these bytes, from a connection that has joined.
fn told(bytes: &[u8]) -> String {
    let mut bench = bench(None);
    let ann = bench.join_plainly("ann");
    bench.send(ann, bytes);
    bench.wait(seconds(5));
    bench.heard(ann).remove(0)
}

#[test]
fn a_line_that_is_no_request_is_told_the_requests_that_are_of_use() {
    assert_eq!(
        told(b"move 3\n"),
        "err:syntax:\"move\" is no request; the requests are nap say:TEXT wait:MS note:TEXT ping quit"
    );
    let mut bench = bench(None);
    let ann = bench.connect();
    let help = &bench.ask(ann, "help")[0];
    assert!(help.contains("j:NAME") && help.contains("hi:1|2") && help.ends_with("nap"), "{help}");
}

#[test]
fn what_is_wrong_with_a_line_is_shown() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let cases: [(Vec<u8>, &str); 14] = [
        (b"say hello\n".into(), "a colon between them; use say:TEXT"),
        (b"rsvp:1\0\n".into(), r"err:arg:this line holds a stray \x00"),
        (b"ping\0\n".into(), r"\x00"),
        (b"\0ping\n".into(), r"\x00"),
        (b"ping\0".into(), r"not with a NUL (\x00)"),
        (b"\x1b[Aping\n".into(), r"\x1b"),
        ("rsvp:1\u{200b}\n".into(), r"\xe2\x80\x8b (the character U+200B)"),
        ("\u{201c}ping\u{201d}\n".into(), "U+201C"),
        (b"say:caf\xe9\n".into(), r"UTF-8, and \xe9"),
        (utf16("\u{feff}ping\n", u16::to_le_bytes), "UTF-16"),
        (utf16("ping\r\n", u16::to_le_bytes), "UTF-16"),
        (utf16("ping\n", u16::to_be_bytes), "UTF-16"),
        (b"ping\rping\n".into(), "carriage return"),
        (b"ping\r".repeat(1000), "carriage return"),
    ];
    for (bytes, phrase) in cases {
        let answer = told(&bytes);
        assert!(answer.starts_with("err:") && answer.contains(phrase), "{bytes:?}: {answer}");
    }
    let mut bench = bench(None);
    let ann = bench.connect();
    assert!(
        bench.ask(ann, "j:Ann\0")[0].starts_with(r"connected:false:this line holds a stray \x00")
    );
}

#[test]
fn a_line_in_utf_16_does_not_spoil_the_next() {
    let mut bench = bench(None);
    let ann = bench.connect();
    assert_eq!(bench.ask(ann, "h\0i\0\n\0ping")[1..], ["ping"]);
}

#[test]
fn a_byte_order_mark_is_passed_over() {
    let mut bench = bench(None);
    let ann = bench.connect();
    let answer = bench.ask(ann, "\u{feff}\r\n\u{feff}j:Ann\n\u{feff}ping");
    assert_eq!(answer, ["connected:true", "j:Ann", "ping"]);
}

#[test]
fn a_line_that_ends_in_cr_is_refused_unless_its_newline_is_only_late() {
    let mut bench = bench(None);
    let ann = bench.join("ann");
    bench.heard(ann);
    bench.send(ann, b"ping\r");
    bench.wait(millis(900));
    bench.send(ann, b"\n");
    bench.wait(seconds(5));
    assert_eq!(bench.heard(ann), ["ping"]);
    bench.send(ann, b"ping\r");
    bench.wait(seconds(1));
    assert!(bench.heard(ann)[0].starts_with("err:syntax:this line ends in a carriage return"));
    assert_eq!(bench.ask(ann, "ping"), ["ping"]);
}

#[test]
fn a_line_with_no_end_is_told_so_once_and_may_still_be_finished() {
    let mut bench = bench(None);
    let (ann, hasty, joiner) = (bench.connect(), bench.connect(), bench.join("Cy"));
    bench.heard(joiner);
    for piece in ["j:A", "nn"] {
        bench.send(ann, piece.as_bytes());
        bench.send(joiner, piece.as_bytes());
        bench.wait(seconds(5));
    }
    assert!(matches!(&bench.heard(ann)[..], [only] if only.contains("has no end")));
    assert!(bench.heard(joiner).is_empty());
    assert_eq!(bench.ask(ann, ""), ["connected:true", "j:Ann"]);
    bench.send(hasty, b"j:Bob");
    bench.finish(hasty);
    assert!(bench.heard(hasty)[0].contains("has no end"));
}
