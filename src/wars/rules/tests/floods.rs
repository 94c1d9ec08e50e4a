//! What one client can make others receive is bounded, whatever it sends.

use super::*;
use crate::wars::model::Model;
use crate::wire::RoomView;

/// A flood is this many packets, with `GAP` between them, so it lasts two seconds.
const PACKETS: usize = 2000;
const GAP: Duration = millis(1);
/// With no bound, turning at that rate would bring an onlooker 4,000 events.
const MOST_EVENTS: usize = 1200;

/// Ann, who floods, with Bob beside her and a spectator who follows her.
struct Flood {
    bench: Bench,
    ann: Peer,
    onlookers: Vec<Peer>,
}

impl Flood {
    fn in_scene(scene: Scene) -> Self {
        let (mut bench, [ann]) = scene.greeted();
        let eve = bench.enter("hi:2\nwatch:eve\nradar");
        let mut onlookers = vec![eve];
        if bench.host.room().find("bob").is_some() {
            onlookers.push(bench.enter(&format!("hi:2\nback:{}", Scene::token(1))));
        }
        Self { bench, ann, onlookers }
    }

    /// The most events that an onlooker gets while `send` is called over and over.
    fn run(&mut self, mut send: impl FnMut(&mut Bench, Peer)) -> usize {
        for _ in 0..PACKETS {
            send(&mut self.bench, self.ann);
            self.bench.wait(GAP);
        }
        self.onlookers.iter().map(|&peer| self.bench.heard(peer).len()).max().unwrap()
    }

    /// Sends the requests again whenever the last of them has been answered.
    fn repeat(&mut self, requests: &str) -> usize {
        let packet = format!("{}\nping\n", requests.replace(' ', "\n"));
        self.bench.send(self.ann, b"ping\n");
        self.run(|bench, ann| {
            if bench.heard(ann).iter().any(|event| event == "ping") {
                bench.send(ann, packet.as_bytes());
            }
        })
    }
}

#[test]
fn no_run_of_requests_floods_a_neighbour_or_a_spectator() {
    let floods = [
        "r:n r:s",
        "s:1 s:0",
        "r:n m:1 r:s m:1",
        "r:n f:p r:s f:p",
        "s:1 r:n m:1 r:s f:t s:0",
        "m:h scuttle",
        "scuttle",
        "end",
        "radar look:bob me:l me:v v:u v:H8",
    ];
    for &pace in Pace::ALL {
        for requests in floods {
            let scene = Scene::duel(pace, 2, FULL).with(Planet, HOME);
            let events = Flood::in_scene(scene).repeat(requests);
            assert!(events < MOST_EVENTS, "{pace}: {requests}: {events}");
        }
    }
}

#[test]
fn a_player_who_has_every_turn_does_not_flood_a_spectator() {
    for requests in ["end", "scuttle"] {
        let scene = Scene::at(Turns).clock(Some(seconds(30))).ship(HOME, East, FULL);
        let events = Flood::in_scene(scene).repeat(requests);
        assert!(events < 3 * MOST_EVENTS, "{requests}: {events}");
    }
}

#[test]
fn coming_back_over_and_over_floods_nobody() {
    for scene in [Scene::duel(Live, 2, FULL), Scene::at(Turns).ship(HOME, East, FULL)] {
        let back = format!("hi:2\nback:{}\nr:n\nr:s", Scene::token(0));
        let events = Flood::in_scene(scene).run(|bench, _| {
            let ann = bench.enter(&back);
            if bench.is_open(ann) {
                bench.cut(ann);
            }
        });
        assert!(events < MOST_EVENTS, "{events}");
    }
}

#[test]
fn joining_and_leaving_over_and_over_floods_nobody() {
    for &pace in Pace::ALL {
        for is_alone in [false, true] {
            let mut flood = Flood::in_scene(Scene::at(pace).ship(HOME, East, FULL));
            if is_alone {
                flood.bench.ask(flood.ann, "quit");
            }
            let events = flood.run(|bench, _| {
                bench.enter("j:zed\nr:n\nr:s\nquit");
            });
            assert!(events < MOST_EVENTS, "{pace}, alone {is_alone}: {events}");
        }
    }
}

#[test]
fn at_free_hits_on_a_classic_client_are_bounded_too() {
    // Bob lands between shots, so he is never destroyed, and so does Ann, who never runs out.
    let scene = Scene::duel(Free, 2, FULL).with(Planet, HOME).with(Planet, east(2));
    let (mut bench, [ann, bob]) = scene.classic();
    let mut hits = 0;
    let start = bench.now;
    while bench.now - start < seconds(2) {
        bench.time(ann, "r:n\nm:1\nr:s\nm:1\nr:e\nf:p\nf:p\nf:p");
        hits += of_kind("damage", bench.heard(bob)).len();
        bench.time(bob, "r:n\nm:1\nr:s\nm:1");
        bench.wait(GAP);
    }
    assert!((300..MOST_EVENTS).contains(&hits), "{hits}");
}

#[test]
fn at_free_rounds_follow_each_other_only_so_fast_and_no_order_is_refused_for_it() {
    let mut bench = Scene::at(Free).goal(Some(1)).unscripted();
    let ann = bench.join_plainly("ann");
    let eve = bench.enter("hi:2\nwatch:eve");
    // A ship that flies blindly meets treasure about once in five tanks of fuel.
    let packet = "m:3\n".repeat(16) + "scuttle\nping\n";
    let mut answers = vec!["ping".to_owned()];
    for _ in 0..PACKETS / 2 {
        if answers.iter().any(|event| event == "ping") {
            bench.send(ann, packet.as_bytes());
        }
        bench.wait(GAP);
        answers = bench.heard(ann);
        assert!(!answers.iter().any(|event| event.contains("round is over")));
    }
    let rounds = of_kind("won", bench.heard(eve)).len();
    assert!((10..=30).contains(&rounds), "{rounds}");
}

#[test]
fn a_flooder_gets_every_answer_at_once_and_the_others_end_up_knowing_the_truth() {
    for pace in [Live, Free] {
        let (mut bench, [ann, _]) = Scene::duel(pace, 2, FULL).classic();
        let eve = bench.enter("hi:2\nwatch:eve");
        let start = bench.now;
        for _ in 0..10 {
            assert_eq!(of_kind("loc", bench.ask(ann, &"r:n\nr:s\n".repeat(100))).len(), 200);
        }
        assert_eq!(bench.now, start);
        bench.time(ann, "r:w\nm:3\nm:3\nm:3\ns:1");
        bench.wait(millis(50));

        let mut model = Model::new(RoomView::new("eve".parse().unwrap()));
        for event in bench.heard(eve) {
            model.apply(event.as_bytes(), bench.now);
        }
        let ship = model.ship().unwrap();
        assert_eq!((ship.place, ship.heading, ship.shields_up), (HOME.shifted(-9, 0), West, true));
        assert_eq!(model.vitals, bench.vitals(ann));
    }
}

#[test]
fn flooding_hides_no_shot() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 5, FULL).greeted();
    bench.ask(ann, &("r:n\nr:e\n".repeat(200) + "f:t"));
    assert_eq!(of_kind("fire", bench.heard(bob)), ["fire:t:H8:F:6:e:1"]);
}

#[test]
fn a_script_that_sends_everything_at_once_is_slowed_and_not_cut_off() {
    const TURNS: usize = 10_000;
    let (mut bench, [ann]) = Scene::at(Turns).ship(HOME, East, FULL).classic();
    bench.enter("hi:2\nwatch:eve");
    bench.send(ann, "end\n".repeat(TURNS).as_bytes());
    bench.wait(seconds(200));
    let heard = bench.heard(ann);
    assert_eq!(of_kind("err", heard.clone()), [""; 0]);
    assert_eq!(of_kind("end", heard).len(), TURNS);
}
