use proptest::prelude::*;

use super::*;
use crate::base::seconds;

/// Each read comes so many milliseconds after the last. A long silence follows.
fn decode(reads: &[(u64, &[u8])]) -> Vec<TerminalEvent> {
    let mut decoder = Decoder::default();
    let mut now = Time::START;
    let mut reports = Vec::new();
    for &(pause, bytes) in reads {
        now = now + millis(pause);
        reports.extend(decoder.advance(now));
        reports.extend(decoder.feed(bytes, now));
    }
    reports.extend(decoder.advance(now + seconds(1)));
    assert_eq!(decoder.deadline(), None);
    reports
}

fn keys(keys: &[Key]) -> Vec<TerminalEvent> {
    keys.iter().map(|&key| key.into()).collect()
}

fn pasted(text: &str) -> TerminalEvent {
    TerminalEvent::RawInput(RawInput::Paste(text.into()))
}

/// Whole sequences as terminals send them, each with what it means.
fn vocabulary() -> Vec<(&'static [u8], Option<TerminalEvent>)> {
    let key = |key: Key| Some(key.into());
    let mouse = |input| Some(TerminalEvent::RawInput(input));
    vec![
        (b"f", key(Key::Char('f'))),
        ("а".as_bytes(), key(Key::Char('а'))),
        ("🚀".as_bytes(), key(Key::Char('🚀'))),
        (b"\r", key(Key::Enter)),
        (b"\r\n", key(Key::Enter)),
        (b"\x08", key(Key::Backspace)),
        (b"\x7f", key(Key::Backspace)),
        (b"\x03", key(Key::Ctrl('c'))),
        (b"\x1b[B", key(Key::Down)),
        (b"\x1bOA", key(Key::Up)),
        (b"\x1b[1;2C", key(Key::Right)),
        (b"\x1b[Z", key(Key::BackTab)),
        (b"\x1b[1~", key(Key::Home)),
        (b"\x1b[8~", key(Key::End)),
        (b"\x1b[3~", key(Key::Delete)),
        (b"\x1b[6$", key(Key::PageDown)),
        // Alt and Ctrl.
        (b"\x1bj", key(Key::Alt('j'))),
        ("\x1bж".as_bytes(), key(Key::Alt('ж'))),
        (b"\x1b\x1b[B", key(Key::Down)),
        (b"\x1b\x1b[D", key(Key::WordLeft)),
        (b"\x1b[1;3D", key(Key::WordLeft)),
        (b"\x1b[1;5C", key(Key::WordRight)),
        (b"\x1bOc", key(Key::WordRight)),
        (b"\x1b\x7f", key(Key::Ctrl('w'))),
        (b"\x1b[3;5~", key(Key::Alt('d'))),
        (b"\x1b\x03", key(Key::Ctrl('c'))),
        (b"\x1b\t", None),
        (b"\x1b\x1b[15~", None),
        (b"\x1b[99;5u", key(Key::Ctrl('c'))),
        (b"\x1b[27;5;99~", key(Key::Ctrl('c'))),
        // The keypad in application mode.
        (b"\x1bOM", key(Key::Enter)),
        (b"\x1bOp", key(Key::Char('0'))),
        (b"\x1bOy", key(Key::Char('9'))),
        (b"\x1bOk", key(Key::Char('+'))),
        (b"\x1bOo", key(Key::Char('/'))),
        // The mouse in each of its three encodings.
        (b"\x1b[<0;5;7M", mouse(RawInput::Click(4, 6))),
        (b"\x1b[<16;5;7M", mouse(RawInput::Click(4, 6))),
        (b"\x1b[<32;300;7M", mouse(RawInput::Drag(299, 6))),
        (b"\x1b[<35;5;7M", mouse(RawInput::Point(4, 6))),
        (b"\x1b[<65;5;7M", mouse(RawInput::Scroll(1))),
        (b"\x1b[M \xe8'", mouse(RawInput::Click(199, 6))),
        (b"\x1b[96;5;7M", mouse(RawInput::Scroll(-1))),
        (b"\x1b[<0;5;7m", None),
        (b"\x1b[<0;0;0M", None),
        (b"\x1b[<0;99999999999;1M", None),
        (b"\x1b[200~f\r\x03\x1b[20\x1b[B\x1b\x1b[201~", Some(pasted("f\r\x03\x1b[20\x1b[B\x1b"))),
        (b"\x1b[>83;40900;0c", Some(TerminalEvent::Model(83))),
        (b"\x1b[2;6R", Some(TerminalEvent::Cursor(5, 1))),
        // Keys and answers that must not be typed as letters.
        (b"\x1bOP", None),
        (b"\x1b[[A", None),
        (b"\x1b[I", None),
        (b"\x1b[201~", None),
        (b"\x1b[?62;4c", None),
        (b"\x1b[?2004;1$y", None),
        (b"\x1b]10;rgb:ffff/dddd/0000\x07", None),
        (b"\x1bP>|XTerm(379)\x1b\\", None),
        (b"\xff", None),
    ]
}

#[test]
fn each_sequence_has_its_meaning_whole_and_a_byte_at_a_time() {
    for (bytes, meaning) in vocabulary() {
        let trickle: Vec<_> = bytes.chunks(1).map(|byte| (20, byte)).collect();
        let expected = Vec::from_iter(meaning);
        assert_eq!(decode(&[(0, bytes)]), expected, "{}", bytes.escape_ascii());
        assert_eq!(decode(&trickle), expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn esc_is_a_key_once_nothing_has_followed_it() {
    let mut decoder = Decoder::default();
    assert_eq!(decoder.feed(b"\x1b", Time::START), []);
    assert_eq!(decoder.advance(Time::START + millis(74)), []);
    assert_eq!(decoder.advance(Time::START + millis(75)), keys(&[Key::Esc]));
    assert_eq!(decode(&[(0, b"\x1b"), (100, b"j")]), keys(&[Key::Esc, Key::Char('j')]));
    assert_eq!(decode(&[(0, b"\x1b\x1b\x1b")]), keys(&[Key::Esc; 3]));
}

#[test]
fn esc_before_a_report_in_one_read_is_the_esc_key() {
    let esc = || TerminalEvent::from(Key::Esc);
    let motion = TerminalEvent::RawInput(RawInput::Point(2, 1));
    assert_eq!(decode(&[(0, b"\x1b\x1b[<35;3;2M")]), [esc(), motion]);
    assert_eq!(decode(&[(0, b"\x1b\x1b[<0;3;2m")]), [esc()]);
    assert_eq!(decode(&[(0, b"\x1b\x1b[200~a\x1b[201~")]), [esc(), pasted("a")]);
}

#[test]
fn a_link_that_stalls_in_a_sequence_types_no_letters() {
    assert_eq!(decode(&[(0, b"\x1b"), (74, b"[B")]), keys(&[Key::Down]));
    assert_eq!(decode(&[(0, b"\x1b["), (400, b"B")]), keys(&[Key::Down]));
    assert_eq!(decode(&[(0, b"\x1b"), (400, b"[B")]), keys(&[Key::Esc, Key::Down]));
    let typed = keys(&[Key::Esc, Key::Char('['), Key::Char('B')]);
    assert_eq!(decode(&[(0, b"\x1b"), (200, b"["), (200, b"B")]), typed);
}

#[test]
fn a_link_that_has_once_made_an_esc_of_an_arrow_is_given_longer() {
    let arrow: [(u64, &[u8]); 2] = [(1000, b"\x1b"), (300, b"[B")];
    let reads = [&arrow[..], &arrow, &[(1000, b"\x1b")]].concat();
    assert_eq!(decode(&reads), keys(&[Key::Esc, Key::Down, Key::Down, Key::Esc]));
}

#[test]
fn a_paste_with_no_end_ends_by_itself_while_keys_are_being_tried() {
    let mut reads: Vec<(u64, &[u8])> = vec![(0, b"\x1b[200~half")];
    reads.extend([(300, &b"x"[..]); 4]);
    assert_eq!(decode(&reads), [pasted("halfxxx"), Key::Char('x').into()]);
    assert_eq!(decode(&[(0, b"\x1b[200~half\x03")]), [pasted("half"), Key::Ctrl('c').into()]);
}

#[test]
fn a_slow_long_paste_stays_one_paste_of_bounded_size() {
    let mut reads: Vec<(u64, &[u8])> = vec![(0, b"\x1b[200~")];
    reads.extend([(900, &[b'f'; 1000][..]); 100]);
    reads.push((900, b"\x1b[201~"));
    assert_eq!(decode(&reads), [pasted(&"f".repeat(paste::MOST_BYTES))]);
}

#[test]
fn an_endless_sequence_is_not_stored() {
    for start in ["\x1b[", "\x1b]", "\x1b\x1b[<"] {
        let mut decoder = Decoder::default();
        decoder.feed((start.to_owned() + &"1".repeat(10_000)).as_bytes(), Time::START);
        assert_eq!(decoder.pending, b"");
    }
}

/// Whole sequences, their beginnings, and bytes at random.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let cut_short = (prop::sample::select(vocabulary()), 1..12_usize)
        .prop_map(|((bytes, _), length)| bytes[..length.min(bytes.len())].to_vec());
    let piece = prop_oneof![3 => cut_short, 1 => prop::collection::vec(any::<u8>(), 1..3)];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// Reads of these lengths in turn, after these pauses, all too short to mean the Esc key.
fn splits() -> impl Strategy<Value = Vec<(u64, usize)>> {
    prop::collection::vec((0..75_u64, 1..7_usize), 1..9)
}

fn decode_split(mut bytes: &[u8], splits: &[(u64, usize)]) -> Vec<TerminalEvent> {
    let mut reads = Vec::new();
    for &(pause, length) in splits.iter().cycle() {
        let (read, rest) = bytes.split_at(length.min(bytes.len()));
        if read.is_empty() {
            break;
        }
        reads.push((pause, read));
        bytes = rest;
    }
    decode(&reads)
}

proptest! {
    #![proptest_config(crate::base::testing::seeded_cases(1000))]

    #[test]
    fn sequences_keep_their_meanings_however_they_are_joined_and_split(
        words in prop::collection::vec(prop::sample::select(vocabulary()), 0..12),
        splits in splits(),
    ) {
        let bytes: Vec<u8> = words.iter().flat_map(|(bytes, _)| bytes.to_vec()).collect();
        let meanings: Vec<TerminalEvent> = words.into_iter().filter_map(|(_, meaning)| meaning).collect();
        prop_assert_eq!(decode_split(&bytes, &splits), meanings);
    }

    #[test]
    fn any_bytes_act_the_same_however_they_are_split(bytes in noise(), splits in splits()) {
        prop_assert_eq!(decode_split(&bytes, &splits), decode(&[(0, &bytes)]));
    }

    #[test]
    fn nothing_swallows_ctrl_c_or_outlasts_a_second_of_silence(bytes in noise()) {
        let reports = decode(&[(0, &bytes), (0, b"\x03"), (1000, b"f")]);
        prop_assert!(reports.ends_with(&keys(&[Key::Ctrl('c'), Key::Char('f')])), "{reports:?}");
    }
}
