//! A class's tournament, with real files, a real kill, and a real ship.

use crate::support::{Client, HOST, Headless, Home, Launch, assert_has, parlor};

/// The starter ship as the manual of 0.2.0 printed it.
pub const CLASSIC_SHIP: &str = include_str!("../fixtures/classic_ship.py");

/// Joins as a classic script does, and gives the ship's gauges after `orders`.
fn fly(host: &Headless, orders: &[&str]) -> (Client, String) {
    let mut ann = Client::connect(host.address);
    ann.send("pw:apple");
    for request in ["j:Ann"].iter().chain(orders).chain(&["me:v"]) {
        ann.ask(request);
    }
    let gauges = ann.last("vit:");
    (ann, gauges)
}

#[test]
fn a_tournament_goes_on_after_a_kill_and_ends_with_its_table() {
    let home = Home::new();
    home.write("class.csv", "\u{feff}Name;Password\r\n\"Ann\"; apple\r\n;\r\n@Bob;\r\n");
    let flags = format!(
        "wars {HOST} --pace free --wait 2 --rounds 2 --time 4 --roster class.csv \
         --results results.csv --trace trace.txt --save class.save"
    );
    let mut host = parlor(&flags).at(&home).headless();
    let bob = host.seat("@Bob");
    let _first = fly(&host, &[]);
    drop(bob);
    host.logs("nobody scored in round 1");
    host.logs("round 2 has started");
    let (_second, gauges) = fly(&host, &["f:t"]);
    assert_eq!(gauges, "100:15:50:50:9:0:0");
    host.command("/pause");
    host.logs("paused");
    drop(host);

    let mut host = parlor(&flags).at(&home).headless();
    host.logs("in round 2");
    host.logs("still paused");
    let (mut ann, gauges_after_kill) = fly(&host, &[]);
    assert_eq!(gauges_after_kill, gauges);
    host.command("/resume");
    ann.hears("quit");
    host.logs("final standings after 2 rounds");
    assert_eq!(host.exit_code(), Some(0));
    let first_six = |line: &str| line.split(',').take(6).collect::<Vec<_>>().join(",");
    let mut results: Vec<_> = home.read("results.csv").lines().map(first_six).collect();
    assert_eq!(results.remove(0), "round,rank,name,score,kills,deaths");
    results.sort();
    assert_eq!(results, ["1,1,'@Bob,0,0,0", "1,1,Ann,0,0,0", "2,1,'@Bob,0,0,0", "2,1,Ann,0,0,0"]);
    let trace = home.read("trace.txt");
    assert_eq!(trace.matches("\tAnn\t>\tme:v\n").count(), 3);
    assert_has(&trace, "\t@Bob\t<\ttoken:***\n");
    assert!(!trace.contains("apple"));
}

#[test]
fn a_file_that_will_not_do_stops_the_start_and_is_named() {
    let home = Home::new();
    home.write("twins.csv", "Ann\nANN\n");
    for (flags, complaint) in [
        ("--roster nonesuch.csv", "nonesuch.csv: no such file"),
        ("--roster twins.csv", "twins.csv: line 2"),
        ("--results twins.csv", "twins.csv: its first row does not begin with round"),
        ("--trace no/folder.txt", "no/folder.txt"),
        ("--results a.csv --trace ./a.csv", "--results and --trace need a file each"),
    ] {
        parlor(&format!("wars {HOST} --headless {flags}")).at(&home).run().assert_failed(complaint);
    }
    assert_eq!(home.read("twins.csv"), "Ann\nANN\n");
}

#[test]
fn a_script_that_is_stopped_in_a_long_wait_gives_up_its_name() {
    let host = parlor(&format!("wars {HOST}")).headless();
    let mut ann = Client::connect(host.address);
    ann.send("j:Ann\nwait:3600000");
    ann.hears("j:Ann");
    drop(ann);
    host.logs("Ann left");
}

#[test]
#[ignore = "needs Python 3.8"]
fn the_classic_ship_frames_data_refuels_and_collects() {
    for pace in ["free --goal 1000", "turns --goal 500", "live --goal 20"] {
        let home = Home::new();
        home.write("ship.py", CLASSIC_SHIP);
        home.write("class.csv", "Ann,apple\n");
        let flags =
            "--seed 1 --rounds 1 --roster class.csv --results results.csv --trace trace.txt";
        let mut host = parlor(&format!("wars {HOST} {flags} --pace {pace}")).at(&home).headless();
        // With -S, no package can be imported.
        let words = format!("-S ship.py 127.0.0.1 {} Ann apple", host.address.port());
        words.split(' ').fold(Launch::new("python3"), Launch::argument).at(&home).run().output();
        assert_eq!(host.exit_code(), Some(0));
        assert_has(&home.read("results.csv"), "\n1,1,Ann,");

        let trace = home.read("trace.txt");
        let said = |start| trace.lines().filter_map(move |line| Some(line.split_once(start)?.1));
        assert_eq!(said("<\tdamage:").count() + said(">\tscuttle").count(), 0);
        let fuel = said("<\tvit:").map(|it| it.split(':').nth(2).unwrap().parse().unwrap());
        let fuel: Vec<u32> = fuel.collect();
        // Only at pace `free` is there time to fly far.
        if pace.starts_with("free") {
            assert!(fuel.windows(2).any(|pair| pair[1] > pair[0]), "no refuelling in {fuel:?}");
            assert!(said("<\tsec:").any(|data| data.contains(r"\x0a")), "no data held a newline");
        }
    }
}
