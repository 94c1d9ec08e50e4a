//! Who gets a seat where there is a roster.

use super::{Bench, bench};
use crate::base::{limits, seconds};
use crate::host::roster::Roster;
use crate::host::testing::Peer;

pub fn class(password: Option<&str>) -> Bench {
    let mut bench = bench(password);
    bench.host.set_roster(Roster::read(b"Amie,apple\nArnie,acorn\nCy\n").unwrap());
    bench
}

/// The `connected` line that a new connection gets for these requests. All come from one address,
/// unless the requests begin with the last byte of another, as in `7 j:Ann`.
fn enter(bench: &mut Bench, requests: &str) -> (Peer, String) {
    let elsewhere = requests.split_once(' ').and_then(|(at, rest)| Some((at.parse().ok()?, rest)));
    let (last_byte, requests) = elsewhere.unwrap_or((0, requests));
    let peer = bench.connect_at([0, 0, 0, last_byte].into());
    bench.send(peer, format!("{requests}\n").as_bytes());
    bench.wait(limits::PASSWORD_PENALTY);
    (peer, bench.heard(peer).into_iter().find(|line| line.starts_with("connected:")).unwrap())
}

#[track_caller]
pub fn assert_refused(bench: &mut Bench, requests: &str, why: &str) {
    let (_, answer) = enter(bench, requests);
    assert!(answer.starts_with("connected:false:") && answer.contains(why), "{requests}: {answer}");
}

#[track_caller]
pub fn seat(bench: &mut Bench, requests: &str) -> Peer {
    let (peer, answer) = enter(bench, requests);
    assert_eq!(answer, "connected:true", "{requests}");
    peer
}

#[test]
fn only_those_listed_play_and_each_with_their_own_password() {
    let mut bench = class(None);
    assert_refused(&mut bench, "j:Eve", "not on this host's roster");
    assert!(bench.host.take_log()[0].to_string().starts_with("Eve at 0.0.0.0 was refused"));
    assert_refused(&mut bench, "j:Amie", "send pw:WORD before j");
    for requests in ["pw:acorn\nj:Amie", "pw:guess\nj:Amie"] {
        assert_refused(&mut bench, requests, "not the password that the roster has for Amie");
    }
    assert_refused(&mut bench, "hi:2\nj:Amie", "this host needs its password");
    assert_refused(&mut bench, "watch:Cy", "watch under another name");
    for requests in ["pw:apple\nj:AMIE", "j:Cy", "watch:Eve"] {
        seat(&mut bench, requests);
    }
}

#[test]
fn a_name_that_looks_like_two_takes_the_seat_of_neither() {
    let mut bench = class(None);
    let arnie = seat(&mut bench, "pw:acorn\nj:Arnie");
    assert_refused(&mut bench, "pw:apple\nj:\u{410}mie", "spelled with other characters");
    assert!(bench.is_open(arnie));
}

#[test]
fn guessing_a_password_of_the_roster_is_slow() {
    let mut bench = class(None);
    let eve = bench.connect();
    assert!(bench.ask(eve, "pw:guess").is_empty());
    bench.wait(limits::PASSWORD_PENALTY);
    assert_eq!(bench.heard(eve), ["err:arg:wrong password", "pw"]);
}

#[test]
fn the_hosts_password_is_for_all_that_a_password_of_the_roster_does_not_open() {
    let mut bench = class(Some("sesame"));
    for requests in ["j:Cy", "pw:apple\nj:Cy", "pw:apple\nwatch:Eve", "pw:sesame\nj:Amie"] {
        assert_refused(&mut bench, requests, "password");
    }
    for requests in ["pw:apple\nj:Amie", "pw:sesame\nj:Cy", "pw:sesame\nwatch:Eve"] {
        seat(&mut bench, requests);
    }
}

#[test]
fn each_has_one_seat_and_only_a_password_takes_it_from_a_connection() {
    let mut bench = class(None);
    let (amie, cy) = (seat(&mut bench, "pw:apple\nj:Amie"), seat(&mut bench, "j:Cy"));
    assert_refused(&mut bench, "j:cy", "is taken");
    seat(&mut bench, "pw:apple\nj:amie");
    assert_eq!(bench.heard(amie), ["quit"]);
    assert!(bench.is_open(cy));
    assert_eq!(bench.host.room().seat_count(), 2);
}

#[test]
fn a_seat_is_kept_however_its_player_goes_and_for_however_long() {
    let mut bench = class(None);
    let (amie, cy) = (seat(&mut bench, "pw:apple\nj:Amie"), seat(&mut bench, "j:Cy"));
    bench.cut(amie);
    bench.ask(cy, "quit");
    bench.wait(limits::SEAT_KEPT + seconds(1));
    bench.host.take_log();
    seat(&mut bench, "hi:2\npw:apple\nj:Amie");
    seat(&mut bench, "j:Cy");
    let log: Vec<_> = bench.host.take_log().iter().map(ToString::to_string).collect();
    assert_eq!(log, ["Amie is back", "Cy is back"]);
}

#[test]
fn a_token_is_worthless_once_its_seat_has_been_taken_back_by_name() {
    let mut bench = class(None);
    let impostor = bench.join("Cy");
    bench.cut(impostor);
    seat(&mut bench, "j:Cy");
    let back = format!("back:{}", bench.token(impostor));
    assert_refused(&mut bench, &back, "no seat is kept");
}

#[test]
fn nobody_takes_another_name() {
    let mut bench = class(None);
    let cy = seat(&mut bench, "hi:2\nj:Cy");
    assert_eq!(bench.refusal(cy, "name:Amie"), "rule");
}

fn token_of(bench: &Bench, name: &str) -> String {
    let room = bench.host.room();
    room.seat(room.find(name).unwrap()).token.unwrap().to_string()
}

/// A new host with what this one has saved since `records`, and again with its snapshot.
pub fn restarted(old: &mut Bench, mut records: Vec<String>) -> Bench {
    records.extend(old.host.take_records());
    let restore = |records: &[String]| {
        let mut new = bench(None);
        new.host.restore(&records.iter().map(String::as_str).collect::<Vec<_>>(), new.now).unwrap();
        new
    };
    restore(&restore(&records).host.snapshot())
}

#[test]
fn a_seat_stays_with_its_token_or_address_until_it_is_released() {
    let mut bench = class(None);
    let saved = bench.host.snapshot();
    let cy = seat(&mut bench, "1 hi:2\nj:Cy");
    bench.cut(cy);
    assert_refused(&mut bench, "2 j:Cy", "ask the host to release it");
    let back = format!("3 back:{}", token_of(&bench, "Cy"));
    seat(&mut bench, &back);

    let mut bench = restarted(&mut bench, saved);
    bench.host.set_roster(Roster::read(b"Cy\n").unwrap());
    assert_refused(&mut bench, "2 j:Cy", "ask the host to release it");
    let cy = seat(&mut bench, "3 j:Cy");
    let back = format!("3 back:{}", token_of(&bench, "Cy"));
    assert!(bench.host.release("cy", bench.now) && !bench.is_open(cy));
    assert_refused(&mut bench, &back, "no seat is kept");
    let cy = seat(&mut bench, "2 j:Cy");
    bench.cut(cy);
    assert_refused(&mut bench, "3 j:Cy", "ask the host to release it");
}

#[test]
fn a_password_takes_its_seat_from_anywhere() {
    let mut bench = class(None);
    seat(&mut bench, "1 pw:apple\nj:Amie");
    seat(&mut bench, "2 pw:apple\nj:Amie");
    assert!(!bench.host.release("Amie", bench.now));
}

#[test]
fn a_student_has_one_seat_under_all_their_names() {
    let mut bench = bench(None);
    let file = b"Student,Login\n\"Lee, Ann\",alee\nBob Ray,bray\nBob Ray,bray2\n";
    bench.host.set_roster(Roster::read(file).unwrap());
    let ann = seat(&mut bench, "hi:2\nj:alee");
    assert_refused(&mut bench, "j:Ann Lee", "is taken");
    bench.cut(ann);
    assert_refused(&mut bench, "2 j:Lee, Ann", "release");
    let joiner = format!("hi:2\nkey:{:032}\nj:Ann Lee", 7);
    assert_refused(&mut bench, &joiner, "your seat is under the name alee");
    seat(&mut bench, "j:Lee, Ann");
    assert_eq!(bench.host.room().seat_count(), 1);
    assert_eq!(bench.host.access.as_listed(&"alee".parse().unwrap()), "Lee, Ann");
    assert_refused(&mut bench, "j:Bob Ray", "join as bray or bray2");
    assert_refused(&mut bench, "watch:Ann Lee", "watch under another name");
}

#[test]
fn a_latecomer_on_the_roster_takes_nobodys_short_form() {
    let mut bench = bench(None);
    bench.host.set_roster(Roster::read(b"Maximilian Featherstone\n").unwrap());
    let max = seat(&mut bench, "j:Maximilian Featherstone");
    bench
        .host
        .set_roster(Roster::read(b"Maximilian Fairweather\nMaximilian Featherstone").unwrap());
    seat(&mut bench, "2 j:Maximilian Fairweather");
    assert!(bench.is_open(max));
    assert_eq!(
        bench.host.access.as_listed(&"Maximilian F".parse().unwrap()),
        "Maximilian Featherstone"
    );
}

#[test]
fn a_spectator_talks_only_with_the_hosts_password() {
    let mut bench = class(None);
    for requests in ["hi:2\nwatch:Professor", "hi:2\npw:apple\nwatch:Dean"] {
        let spectator = seat(&mut bench, requests);
        assert_eq!(bench.refusal(spectator, "say:class is over"), "rule");
    }
    let mut bench = class(Some("sesame"));
    let professor = seat(&mut bench, "hi:2\npw:sesame\nwatch:Professor");
    assert!(bench.ask(professor, "say:hello").contains(&"chat:Professor:hello".into()));
}
