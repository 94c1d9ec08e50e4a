//! The classic protocol, to the byte, and bad input.

use super::*;

fn place(name: &str) -> Place {
    name.parse().unwrap()
}

#[test]
fn joining_brings_a_full_ship_and_its_place() {
    let mut bench = Scene::at(Live).unscripted();
    let ann = bench.connect();
    let answer = bench.ask(ann, "j:Ann");
    let place = bench.place(ann);
    assert_eq!(answer, lines!["connected:true:{place}", "j:Ann"]);
    assert_eq!(bench.ask(ann, "me:v"), ["vit:100:15:50:50:10:0:0", "me:v"]);
}

#[test]
fn a_sector_is_sent_as_in_the_designers_example() {
    let cell = |name: &str| Place::new("A5".parse().unwrap(), name.parse().unwrap());
    let mut scene = Scene::at(Free)
        .with(Planet, cell("C1"))
        .with(Planet, cell("I9"))
        .with(BlackHole, cell("E4"));
    scene = ["B2", "I3", "G6", "D7", "A10"]
        .iter()
        .fold(scene, |scene, name| scene.with(Star, cell(name)));
    scene =
        ["A1", "H5", "B10"].iter().fold(scene, |scene, name| scene.ship(cell(name), North, FULL));
    let (mut bench, [ann]) = scene.classic();
    bench.send(ann, b"v:A5\n");
    let data = [0, 3, 2, 2, 11, 1, 28, 1, 34, 4, 47, 3, 56, 1, 63, 1, 88, 2, 90, 1, 91, 3];
    assert_eq!(bench.bytes(ann), [&b"sec:A5:"[..], &data, b"\0\0\nv:A5\n"].concat());
}

#[test]
fn treasure_is_a_5_and_a_ship_on_a_planet_is_a_3() {
    let (mut bench, [ann]) =
        Scene::at(Free).with(Planet, HOME).with(Treasure, east(1)).ship(HOME, East, FULL).classic();
    assert_eq!(bench.data(ann, "v:H8"), [55, 3, 56, 5]);
    assert_eq!(bench.data(ann, "v:P16"), []);
}

#[test]
fn the_universe_is_the_number_of_enemies_in_each_sector() {
    let ships = ["B1:A:1", "B1:A:2", "P16:A:1", "P16:A:2", "A2:A:1"];
    let scene =
        ships.iter().fold(Scene::at(Free), |scene, name| scene.ship(place(name), North, FULL));
    let (mut bench, [first, .., last]) = scene.classic::<5>();
    assert_eq!(bench.data(first, "v:u"), [1, 1, 16, 1, 255, 2]);
    assert_eq!(bench.data(last, "v:u"), [1, 2, 255, 2]);
}

#[test]
fn data_may_hold_a_newline_byte() {
    let ten_in_a1 = Place::all_in(Sector::at(0, 0)).skip(10).take(10);
    let scene = ten_in_a1
        .fold(Scene::at(Free).ship(HOME, North, FULL), |scene, it| scene.ship(it, North, FULL));
    let (mut bench, [ann]) = scene.ship(place("K1:A:2"), North, FULL).classic();
    assert_eq!(bench.ask(ann, "v:u\nv:K1"), ["uni:\0\n\n\x01", "v:u", "sec:K1:\n\x03", "v:K1"]);
}

#[test]
fn results_come_before_the_echo_which_is_in_plain_form() {
    let (mut bench, [ann]) = Scene::at(Free).ship(HOME, East, FULL).classic();
    let answer = bench.ask(ann, "ME :L\r\n\r\n R: N \nM:2\nS:1\nV:p16\nv:U");
    let expected = [
        ["loc:H8:F:6:e", "me:l"].as_slice(),
        &["loc:H8:F:6:n", "r:n"],
        &["loc:H8:F:4:n", "m:2"],
        &["s:1"],
        &["sec:P16:", "v:P16"],
        &["uni:", "v:u"],
    ];
    assert_eq!(answer, expected.concat());
}

#[test]
fn a_classic_client_gets_only_classic_events() {
    for &pace in Pace::ALL {
        let scene = Scene::match_point(pace).clock(Some(seconds(30)));
        let (mut bench, [ann, bob]) = scene.classic();
        let cy = bench.join("cy");
        bench.enter("hi:2\nwatch:eve");
        bench.ask(cy, "say:hello");
        bench.send(ann, b"f:p\n");
        bench.wait(INTERMISSION + seconds(100));
        assert_eq!(of_kind("won", bench.heard(cy)), ["won:ann"]);
        for event in [bench.heard(ann), bench.heard(bob)].concat() {
            assert!(
                ["loc:", "treasure:", "damage:", "f:p"].iter().any(|it| event.starts_with(it)),
                "{pace}: {event}"
            );
        }
    }
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let bad = "v:Q17 v:A0 v:A17 v:Q1 v v: v:A1:2 m:0 m:4 m:99 m:-1 m:+1 m:99999999999 m:x m m:1:1 \
               r:x r f:x f s:2 s me me:x scuttle:1 end:1 radar:1 look \
               field:1 team team:pink";
    for &pace in Pace::ALL {
        let (mut bench, [ann]) = Scene::at(pace).ship(HOME, East, FULL).classic();
        bench.wait(seconds(60));
        let before = bench.host.snapshot();
        for request in bad.split(' ') {
            assert_eq!(bench.refusal(ann, request), "arg", "{request}");
        }
        // A ship grows older while a refusal waits to be sent.
        let ageless =
            |records: Vec<String>| records.into_iter().filter(|it| !it.starts_with("career"));
        assert!(ageless(bench.host.snapshot()).eq(ageless(before)));
        assert_eq!(bench.host.deadline(), None);
    }
}

#[test]
fn a_line_that_is_no_request_gets_no_echo() {
    let (mut bench, [ann]) = Scene::at(Free).ship(HOME, East, FULL).classic();
    let answer = bench.ask(ann, "warp:9");
    assert!(answer.len() == 1 && answer[0].starts_with("err:syntax:"), "{answer:?}");
}

#[test]
fn every_request_is_refused_before_joining() {
    let mut bench = Scene::at(Free).unscripted();
    let (stranger, before) = (bench.connect(), bench.host.snapshot());
    for request in "m:1 m:h r:n f:p s:1 me:l me:v v:u v:A1 scuttle end radar look:ann".split(' ') {
        assert_eq!(bench.refusal(stranger, request), "state", "{request}");
    }
    assert_eq!(bench.host.snapshot(), before);
}

#[test]
fn a_destroyed_ship_takes_no_orders_but_its_player_may_look_round() {
    for pace in [Live, Turns] {
        let (mut bench, [ann, _]) = Scene::duel(pace, 1, FULL).classic();
        bench.ask(ann, "scuttle");
        let before = bench.host.snapshot();
        for request in "m:1 m:h r:n f:p f:t s:1 scuttle end me:l".split(' ') {
            assert_eq!(bench.refusal(ann, request), "state", "{request}");
        }
        assert_eq!(bench.host.snapshot(), before);
        assert_eq!(bench.vitals(ann).life, 0);
        assert_eq!(bench.data(ann, "v:H8"), [56, 3]);
        assert_eq!(bench.data(ann, "v:u"), [7 * 16 + 7, 1]);
    }
}

#[test]
fn the_answers_are_the_same_however_the_packets_fall() {
    let script = b"r:n\r\nm:2\nv:Q17\nm:99\nf:p\nv:H8\nme:v\nscuttle\nping\n";
    let answers = |packet_size| {
        let (mut bench, [ann]) = Scene::at(Live).ship(HOME, East, FULL).classic();
        script.chunks(packet_size).for_each(|packet| bench.send(ann, packet));
        bench.wait(seconds(60));
        bench.heard(ann)
    };
    let whole = answers(script.len());
    assert_eq!(whole[..4], ["loc:H8:F:6:n", "r:n", "loc:H8:F:4:n", "m:2"]);
    assert!(whole.contains(&"vit:100:15:48:49:10:0:0".into()), "{whole:?}");
    for packet_size in [1, 2, 5] {
        assert_eq!(answers(packet_size), whole);
    }
}
