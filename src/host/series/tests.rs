//! The host's part of the series, with a game that ends whenever a test says so.

use crate::base::{GameKind, Mode, Name, Time, seconds};
use crate::host::Handled;
use crate::host::referee::{Progress, Referee};
use crate::host::room::{Room, SeatId};
use crate::host::testing::{Bench, Peer};
use crate::wire::{Activity, Arg, CurrentGame, GameResult, RawRequest, Standing, Syntax, result};

/// `finish:a,b,c` ends a game with those players in that order. `sit` and `stand` begin and end
/// the asker's part in one.
const CONTEST: &[Syntax] = &[
    Syntax::new("finish", &[Arg::Names], "finish:NAMES"),
    Syntax::new("sit", &[], "sit"),
    Syntax::new("stand", &[], "stand"),
];

struct Game {
    syntax: &'static [Syntax],
    playing: Vec<SeatId>,
}

impl Referee for Game {
    fn syntax(&self) -> &'static [Syntax] {
        self.syntax
    }
    fn has_classic_clients(&self) -> bool {
        false
    }
    fn sit(&mut self, _: SeatId, _: &mut Room) -> String {
        String::new()
    }
    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        room.tell(seat, "welcome");
    }
    fn away(&mut self, _: SeatId, _: &mut Room) {}
    fn leave(&mut self, _: SeatId, _: &mut Room) {}
    fn request(&mut self, seat: SeatId, raw: &RawRequest, room: &mut Room) -> Handled {
        match raw.verb() {
            "sit" => self.playing.push(seat),
            "stand" => self.playing.clear(),
            _ => {
                let [names] = raw.args()?;
                let players = names.rsplit(',').map(|name| Standing::new(Name::lenient(name), 0));
                let standings = result::ranked(players.enumerate().collect());
                room.report(0, GameResult::new(Mode::Classic, standings));
            }
        }
        Ok(Progress::Done)
    }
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
    fn is_idle(&self, seat: SeatId) -> bool {
        !self.playing.contains(&seat)
    }
}

fn contest() -> Bench {
    Bench::new(GameKind::Sense, Game { syntax: CONTEST, playing: Vec::new() }, None)
}

fn follower(bench: &mut Bench, name: &str) -> Peer {
    let peer = bench.connect();
    assert_eq!(bench.ask(peer, &format!("hi:2\nj:{name}"))[0], "host:2:sense");
    peer
}

fn change(bench: &mut Bench, activity: Activity) {
    let current_game =
        CurrentGame { number: 1, mode: Mode::Race, host: None, words: "another game".into() };
    let game = Box::new(Game { syntax: &[], playing: Vec::new() });
    bench.host.change_game(activity, game, current_game, bench.now);
}

#[test]
fn each_place_gains_a_point_for_everyone_below_and_the_winner_one_more() {
    let mut bench = contest();
    let ann = follower(&mut bench, "Ann");
    let plain = bench.join_plainly("Plain");
    bench.ask(ann, "finish:Ann,Bob,Cy");
    assert_eq!(
        bench.ask(ann, "finish:Bob,Ann")[..2],
        ["result:classic:Bob:1:0:2:Ann:2:0:0", "tally:2:Ann:3:1:Bob:3:1:Cy:0:0"]
    );
    assert!(!bench.heard(plain).iter().any(|line| line.starts_with("tally")));
}

#[test]
fn a_flood_of_results_sends_a_stranger_few_tables_and_the_last_is_true() {
    let mut bench = contest();
    let crowd: Vec<_> = (0..70).map(|number| follower(&mut bench, &format!("p{number}"))).collect();
    bench.bytes(crowd[9]);
    for _ in 0..500 {
        bench.ask(crowd[0], "finish:p0,p1");
    }
    bench.wait(seconds(2));
    let heard = bench.heard(crowd[9]);
    assert!(heard.len() < 10, "{}", heard.len());
    assert_eq!(heard.last().unwrap(), "tally:500:p0:1000:500:p1:0:0");
}

#[test]
fn the_table_and_a_new_name_come_back_from_a_save() {
    let mut bench = contest();
    let ann = follower(&mut bench, "Ann");
    let mut records = bench.host.snapshot();
    bench.ask(ann, "finish:Ann,Bob");
    bench.ask(ann, "name:Annie");
    records.extend(bench.host.take_records());
    for records in [records, bench.host.snapshot()] {
        let mut restored = contest();
        let records: Vec<_> = records.iter().map(String::as_str).collect();
        restored.host.restore(&records, Time::START).unwrap();
        assert_eq!(restored.host.scoreboard().leaders(), bench.host.scoreboard().leaders());
        assert_eq!(restored.host.scoreboard().leaders()[0].name.as_str(), "Annie");
        let room = restored.host.room();
        assert!(room.find("Annie").is_some() && room.find("Ann").is_none());
    }
}

#[test]
fn a_name_changes_only_between_games_and_takes_nobodys_name_or_points() {
    let mut bench = contest();
    let ann = follower(&mut bench, "Ann");
    follower(&mut bench, "Bob");
    bench.ask(ann, "finish:Gone,Ann");
    for name in ["bob", "Gone", "~Bolt", "a,b", ""] {
        assert_eq!(bench.refusal(ann, &format!("name:{name}")), "arg");
    }
    bench.ask(ann, "sit");
    assert_eq!(bench.refusal(ann, "name:Annie"), "state");
    bench.ask(ann, "stand");
    assert_eq!(bench.ask(ann, "name:ANN")[0], "renamed:Ann:ANN");
}

#[test]
fn a_new_name_cannot_pass_for_a_blank_a_bot_or_the_console() {
    let mut bench = contest();
    let ann = follower(&mut bench, "Ann");
    for name in ["\u{2800}", "\u{223c}Bolt", "\u{2217}"] {
        assert_eq!(bench.refusal(ann, &format!("name:{name}")), "arg");
    }
}

#[test]
fn readiness_is_told_to_latecomers_and_ends_with_a_game_or_a_link() {
    let mut bench = contest();
    let [ann, bob] = ["Ann", "Bob"].map(|name| follower(&mut bench, name));
    bench.ask(ann, "rsvp:1");
    bench.ask(bob, "rsvp:1");
    let cy = bench.connect();
    assert!(bench.ask(cy, "hi:2\nj:Cy").contains(&"eager:Ann:1".into()));
    bench.ask(ann, "sit");
    bench.cut(bob);
    bench.wait(seconds(0));
    assert_eq!(bench.heard(cy), ["eager:Ann:0", "eager:Bob:0"]);
}

#[test]
fn each_kind_of_client_follows_a_change_of_game_or_is_told_why_not() {
    let mut bench = contest();
    let new = follower(&mut bench, "New");
    let plain = bench.join_plainly("Plain");
    for peer in [new, plain] {
        bench.bytes(peer);
    }
    change(&mut bench, Activity::Wars);
    assert_eq!(bench.heard(new), ["play:wars", "welcome", "plan:1:race::another game"]);
    assert_eq!(bench.heard(plain), ["err:state:the host has changed to another game", "quit"]);
    // A request that was on its way at the change still gets its echo.
    assert_eq!(bench.refusal(new, "sit"), "state");
}

#[test]
fn a_script_with_no_greeting_stays_for_another_round_of_its_own_game() {
    let mut bench = contest();
    let plain = bench.join_plainly("Plain");
    change(&mut bench, Activity::Sense);
    assert_eq!(bench.heard(plain), ["connected:true", "welcome"]);
}

#[test]
fn hi_1_differs_from_hi_2_only_in_the_number_that_comes_back() {
    let [one, two] = [1, 2].map(|number| {
        let mut bench = contest();
        let ann = bench.connect();
        let mut heard = bench.ask(ann, &format!("hi:{number}\nj:Ann\nrsvp:1\nfinish:Ann,Bob"));
        change(&mut bench, Activity::Wars);
        heard.extend(bench.heard(ann));
        assert_eq!(heard[..2], [format!("host:{number}:sense"), format!("hi:{number}")]);
        heard.split_off(2)
    });
    assert_eq!(one, two);
    assert!(one.contains(&"eager:Ann:1".into()) && one.contains(&"play:wars".into()));
}

#[test]
fn a_seat_is_at_a_screen_if_its_last_connection_said_so_and_a_save_keeps_that() {
    let is_at_screen = |records: &[String]| {
        let mut restored = contest();
        let records: Vec<_> = records.iter().map(String::as_str).collect();
        restored.host.restore(&records, Time::START).unwrap();
        restored.host.room().seats().all(|(_, seat)| seat.is_at_screen())
    };
    let mut bench = contest();
    let ann = bench.join("Ann");
    let mut records = bench.host.snapshot();
    assert!(!is_at_screen(&records));
    let back = bench.connect();
    assert_eq!(bench.refusal(back, "screen"), "state");
    bench.ask(back, &format!("hi:2\nscreen\nback:{}", bench.token(ann)));
    records.extend(bench.host.take_records());
    assert!(is_at_screen(&records) && is_at_screen(&bench.host.snapshot()));
}
