//! What the trace holds, and what it never does.

use super::{Bench, TOKEN, bench};
use crate::base::seconds;
use crate::host::roster::Roster;
use crate::host::trace::{Message, Way};

fn lines(bench: &mut Bench) -> Vec<String> {
    let line = |Message { name, way, text, .. }| {
        format!("{name} {} {text}", if way == Way::Request { '>' } else { '<' })
    };
    bench.host.take_trace().into_iter().map(line).collect()
}

#[test]
fn each_message_is_a_line_of_printable_text_under_its_connections_name() {
    let mut bench = bench(None);
    bench.host.start_trace();
    let ann = bench.connect_at([192, 0, 2, 7].into());
    for packet in ["pi", "ng\r\n", "j:Zoë\n", "ping:\t~\0\n", "half"] {
        bench.send(ann, packet.as_bytes());
    }
    bench.cut(ann);
    let mut lines = lines(&mut bench);
    assert!(lines.remove(6).starts_with("Zoë < err:arg:"));
    let expected = [
        r"*1 192.0.2.7 > ping\x0d",
        r"*1 192.0.2.7 < ping",
        r"Zoë > j:Zo\xc3\xab",
        r"Zoë < connected:true",
        r"Zoë < j:Zo\xc3\xab",
        r"Zoë > ping:\x09~\x00",
        r"Zoë < ping:~",
        r"Zoë > half",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn no_password_or_token_is_traced_however_it_was_sent() {
    let mut bench = bench(Some("sesame"));
    bench.host.set_roster(Roster::read(b"Ann,apple\n").unwrap());
    bench.host.start_trace();
    let key = "0123456789abcdef0123456789abcdef";
    let utf16 = |text: &str| text.chars().flat_map(|c| [c, '\0']).collect::<String>();
    for requests in [
        "hi:2\npw:apple\nj:Ann\nsay:mine is Apple\n".to_owned(),
        format!("pw:sesame\nback:{TOKEN}\nwith:{TOKEN}\n"),
        format!("key:{key}\nbak {key}\n"),
        " PW : wrongish\npw wrongish\npassword=wrongish\n\u{feff}pw:wrongish\n".into(),
        "sesame\nj:Ann:apple\nj:Ann\rpw:wrongish\n".into(),
        "pw:wrongish".into(),
        utf16("pw:wrongish\nj:Ann apple\n"),
    ] {
        let peer = bench.connect();
        bench.send(peer, requests.as_bytes());
        bench.wait(seconds(5));
    }
    let trace = lines(&mut bench).join("\n");
    for shown in ["Ann > pw:***", "Ann < pw\n", "Ann < token:***", "Ann < back:***"] {
        assert!(trace.contains(shown), "no {shown:?} in\n{trace}");
    }
    let trace = trace.replace(r"\x00", "").to_lowercase();
    for secret in ["sesame", "apple", "wrongish", TOKEN, key] {
        assert!(!trace.contains(secret), "{secret} is in\n{trace}");
    }
}
