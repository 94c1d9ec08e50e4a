//! Nothing is gained by guessing, flooding, cutting a link or joining again.

use std::net::{IpAddr, Ipv4Addr};

use super::*;
use crate::host::testing::Peer;

const HOME: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 7));
const KEY: &str = "0123456789abcdef0123456789abcdef";

/// Connects from [`HOME`] and sends the requests. The answer is left unread.
fn from_home(bench: &mut Bench, requests: &str) -> Peer {
    let peer = bench.connect_at(HOME);
    bench.send(peer, format!("{requests}\n").as_bytes());
    peer
}

fn count(events: &[String], start: &str) -> usize {
    events.iter().filter(|event| event.starts_with(start)).count()
}

fn is_seated(bench: &mut Bench, peer: Peer) -> bool {
    count(&bench.heard(peer), "connected:true") == 1
}

fn log(bench: &mut Bench) -> Vec<String> {
    bench.host.take_log().iter().map(ToString::to_string).collect()
}

#[test]
fn a_name_that_looks_like_another_is_taken_and_finds_the_same_seat() {
    let mut bench = bench(None);
    bench.join("Ann");
    bench.join("Jos\u{e9}");
    let eve = bench.connect();
    let names = ["Ann\u{200d}", "\u{200d}~Bolt", "\u{2800}", "Jose\u{301}", "\u{410}nn"];
    for request in names.iter().flat_map(|name| [format!("j:{name}"), format!("watch:{name}")]) {
        assert!(bench.ask(eve, &request)[0].starts_with("connected:false:"), "{request:?}");
    }
    assert!(bench.host.kick("Jose\u{301}", bench.now));
    assert_eq!(bench.ask(eve, "j:Jose\u{301}")[0], "connected:true");
}

#[test]
fn a_save_with_names_that_look_the_same_gives_each_its_own_seat() {
    let names = ["Ann", "\u{410}nn", "Ann\u{200d}", "\u{2800}", "\u{200d}~Bolt"];
    let seats = (1..).map(Token).zip(names);
    let record = |(token, name)| format!("seat:{name}:player:remote:{token}:");
    let records: Vec<_> = seats.clone().map(record).collect();
    let mut bench = bench(None);
    bench.host.restore(&records.iter().map(String::as_str).collect::<Vec<_>>(), bench.now).unwrap();
    for (token, name) in seats {
        let peer = bench.connect();
        let answer = bench.ask(peer, &format!("hi:2\nback:{token}\nsay:hello"));
        assert!(answer.contains(&format!("chat:{name}:hello")), "{answer:?}");
        assert_eq!(bench.host.room().find(name), bench.host.room().find_token(token));
    }
}

#[test]
fn a_right_password_from_a_guesser_is_as_slow_as_a_wrong_one_and_others_do_not_wait() {
    let mut bench = bench(Some("sesame"));
    let guess = from_home(&mut bench, "pw:guess");
    bench.cut(guess);
    assert_eq!(
        log(&mut bench),
        ["1 wrong password from 192.0.2.7, whose tries are answered slowly"]
    );
    let right = from_home(&mut bench, "pw:sesame");
    let elsewhere = bench.connect();
    assert_eq!(bench.ask(elsewhere, "pw:sesame"), ["pw"]);
    bench.wait(limits::PASSWORD_PENALTY - millis(1));
    assert!(bench.heard(right).is_empty());
    bench.wait(millis(1));
    assert_eq!(bench.heard(right), ["pw"]);

    bench.wait(limits::PASSWORD_SLOWED);
    let later = from_home(&mut bench, "pw:sesame");
    assert_eq!(bench.heard(later), ["pw"]);
}

#[test]
fn any_number_of_connections_get_one_guess_a_second_between_them() {
    let mut bench = bench(Some("sesame"));
    let peers: Vec<_> = (0..1000).map(|n| from_home(&mut bench, &format!("pw:{n}"))).collect();
    let right = from_home(&mut bench, "pw:sesame");
    assert_eq!(bench.heard(right), bench.heard(peers[999]));
    assert_eq!(
        peers.iter().filter(|&&peer| bench.is_open(peer)).count(),
        limits::PASSWORDS_WAITING
    );
    bench.wait(seconds(10));
    let answers: Vec<_> = peers.iter().flat_map(|&peer| bench.heard(peer)).collect();
    assert_eq!(count(&answers, "err:arg:wrong password"), 10);
    assert_eq!(log(&mut bench).len(), 4);
}

#[test]
fn guessers_who_hang_up_do_not_hold_up_a_person_at_their_address_for_long() {
    let mut bench = bench(Some("sesame"));
    for guess in 0..1000 {
        let peer = from_home(&mut bench, &format!("pw:{guess}"));
        bench.finish(peer);
    }
    let ann = from_home(&mut bench, "pw:sesame\nj:ann");
    bench.wait(seconds(4));
    assert!(is_seated(&mut bench, ann));
}

#[test]
fn a_slip_by_everyone_at_a_terminal_costs_two_seconds_in_all() {
    let mut bench = bench(Some("sesame"));
    for (word, answer) in [("sesami", "err:arg:wrong password"), ("sesame", "pw")] {
        let people = 0..limits::PEOPLE_AT_A_TERMINAL;
        let peers: Vec<_> = people.map(|_| from_home(&mut bench, &format!("pw:{word}"))).collect();
        bench.wait(limits::PASSWORD_PENALTY);
        assert!(peers.iter().all(|&peer| bench.heard(peer)[0] == answer));
    }
}

#[test]
fn taking_a_seat_back_or_joining_anew_brings_no_more_chat() {
    let mut bench = bench(None);
    let listener = bench.join("ann");
    let chatter = "say:hello\n".repeat(20);
    from_home(&mut bench, &format!("hi:2\nkey:{KEY}\nj:pest\n{chatter}"));
    from_home(&mut bench, &format!("hi:2\nback:{KEY}\n{chatter}quit"));
    from_home(&mut bench, &format!("hi:2\nj:other\n{chatter}"));
    assert_eq!(count(&bench.heard(listener), "chat:"), limits::CHAT.burst as usize);
}

#[test]
fn coming_and_going_is_news_only_a_few_times_a_second() {
    for stays_for_the_answer in [true, false] {
        let mut bench = bench(None);
        let listener = bench.join("ann");
        while bench.now < Time::START + seconds(5) {
            let pest = from_home(&mut bench, "watch:pest\nquit");
            if !stays_for_the_answer && bench.is_open(pest) {
                bench.finish(pest);
            }
            bench.wait(millis(5));
            while stays_for_the_answer && bench.is_open(pest) {
                bench.wait(millis(5));
            }
        }
        let visits = count(&bench.heard(listener), "watcher:pest:1");
        assert!((80..=85).contains(&visits), "{visits}");

        let (elsewhere, at_home) = (bench.join("bob"), from_home(&mut bench, "j:cy"));
        assert!(is_seated(&mut bench, elsewhere));
        bench.wait(limits::BRIEF_VISITS.interval);
        assert!(is_seated(&mut bench, at_home));
    }
}

#[test]
fn the_most_abandoned_seat_gives_way_to_a_person_who_is_there() {
    let mut bench = bench(None);
    let ann = bench.join("ann");
    bench.wait(seconds(20));
    bench.cut(ann);
    for number in 0..limits::CONNECTIONS + 10 {
        let squatter = from_home(&mut bench, &format!("hi:2\nj:s{number}"));
        bench.finish(squatter);
    }
    let bob = from_home(&mut bench, "j:bob");
    assert!(is_seated(&mut bench, bob));
    assert_eq!(bench.host.room().seat_count(), limits::CONNECTIONS);
    let (again, token) = (bench.connect(), bench.token(ann));
    assert_eq!(bench.ask(again, &format!("back:{token}"))[0], "connected:true");
}

#[test]
fn no_more_than_fifty_share_a_terminal() {
    let mut bench = bench(None);
    let first = bench.join("first");
    let with = format!("with:{}", bench.token(first));
    let others: Vec<_> = (0..50).map(|number| bench.join(&format!("p{number}"))).collect();
    for &peer in others[..49].iter().chain(&others[..49]) {
        assert_eq!(bench.ask(peer, &with), ["with"]);
    }
    assert!(bench.ask(others[49], &with)[0].starts_with("err:limit:"));
    bench.ask(first, "quit");
    assert_eq!(bench.ask(others[49], &format!("with:{}", bench.token(others[0]))), ["with"]);
}

#[test]
fn a_key_finds_its_seat_again_even_before_the_host_knows_that_the_link_is_lost() {
    let mut bench = bench(None);
    let join = format!("hi:2\nkey:{KEY}\nj:ann");
    let lost = from_home(&mut bench, &join);
    let seat = bench.host.room().find("ann");
    let again = bench.connect();
    let token = format!("token:{KEY}");
    assert_eq!(bench.ask(again, &join)[2..5], ["key", "connected:true", &token]);
    assert!(!bench.is_open(lost) && bench.host.room().find("ann") == seat);

    bench.cut(again);
    for stranger in [format!("hi:2\nkey:{TOKEN}\nj:ann"), "hi:2\nj:ann".into()] {
        let stranger = from_home(&mut bench, &stranger);
        assert!(!is_seated(&mut bench, stranger));
    }
    let twin = bench.connect();
    let answer = bench.ask(twin, &format!("hi:2\nkey:{KEY}\nj:bob"));
    assert!(answer.contains(&format!("token:{TOKEN}")), "{answer:?}");
}

#[test]
fn a_seat_is_kept_from_its_own_address_too() {
    let ends: [fn(&mut Bench, Peer); 3] = [|_, _| {}, Bench::finish, Bench::cut];
    for end in ends {
        let mut bench = bench(None);
        let ann = from_home(&mut bench, "hi:2\nj:ann");
        end(&mut bench, ann);
        let stranger = from_home(&mut bench, "hi:2\nj:ann");
        assert!(!is_seated(&mut bench, stranger));
    }
}
