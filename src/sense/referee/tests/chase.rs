//! The chase, through the wire.

use super::*;

pub const CHASE: SenseOptions = SenseOptions { mode: Mode::Chase, rounds: 2, ..OPTIONS };

/// Joins, and gives the token too.
pub fn join(bench: &mut Bench, name: &str) -> (Peer, String) {
    let peer = bench.connect();
    let answer = bench.ask(peer, &format!("hi:2\nj:{name}"));
    (peer, answer.iter().find_map(|line| line.strip_prefix("token:")).unwrap().into())
}

/// A match among `p0`, `p1` and so on, and all that a spectator has heard of it.
pub struct Match {
    pub bench: Bench,
    pub peers: HashMap<String, (Peer, String)>,
    story: Vec<String>,
}

impl Match {
    pub fn new(players: usize, options: SenseOptions) -> Self {
        let mut it = Self { bench: bench(options), peers: HashMap::new(), story: Vec::new() };
        for number in 0..players {
            it.add(&format!("p{number}"));
        }
        it.add_spectator();
        it.ask("p0", "new:*");
        it.story = of_the_game(it.bench.ask(it.peers["eye"].0, "look:p0"));
        it
    }

    fn add_spectator(&mut self) {
        let peer = self.bench.connect();
        self.bench.ask(peer, "hi:2\nwatch:eye");
        self.peers.insert("eye".into(), (peer, String::new()));
    }

    pub fn add(&mut self, name: &str) {
        let joined = join(&mut self.bench, name);
        self.peers.insert(name.into(), joined);
    }

    pub fn ask(&mut self, name: &str, request: &str) -> Vec<String> {
        of_the_game(self.bench.ask(self.peers[name].0, request))
    }

    pub fn refusal(&mut self, name: &str, request: &str) -> String {
        self.bench.refusal(self.peers[name].0, request)
    }

    /// What a spectator has heard of the match since this was last asked.
    pub fn news(&mut self) -> Vec<String> {
        let mut news = of_the_game(self.bench.heard(self.peers["eye"].0));
        news.retain(|event| !event.starts_with("result:") && !event.starts_with("tally:"));
        self.story.extend(news.clone());
        news
    }

    pub fn ring(&mut self) -> Vec<String> {
        self.news();
        let dealt = self.story.iter().rfind(|event| event.starts_with("chase:")).unwrap();
        dealt.rsplit(':').next().unwrap().split(',').map(str::to_owned).collect()
    }

    /// The first in the ring picks picture 1, the second picture 2, and so on round the four.
    pub fn pick<const N: usize>(&mut self) -> [String; N] {
        let ring = self.ring();
        for (index, name) in ring.iter().enumerate() {
            self.ask(name, &format!("p:{}", index % 4 + 1));
        }
        self.news();
        ring.try_into().unwrap()
    }

    /// A whole round in which the first so many in the ring guess right at once, and the rest wrong.
    pub fn play_round<const N: usize>(&mut self, right: usize) -> [String; N] {
        let ring = self.pick::<N>();
        for (index, name) in ring.iter().enumerate() {
            let quarry = (index + 1) % N;
            let picture = (quarry + usize::from(index >= right)) % 4 + 1;
            self.ask(name, &format!("g:{}:{picture}", ring[quarry]));
        }
        ring
    }
}

#[test]
fn a_round_to_the_byte() {
    let mut game = Match::new(3, SenseOptions { mode: Mode::Chase, rounds: 1, ..OPTIONS });
    let [a, b, c] = game.pick();
    let start =
        lines!["chase:1:1:{a},{b},{c}", "look:p0", "picked:{a}", "picked:{b}", "picked:{c}"];
    assert_eq!(game.story, [start, lines!["step:1"]].concat());
    assert_eq!(game.ask(&c, "a:b1"), lines!["moved:{c}", "a:B1"]);
    assert_eq!(game.ask(&a, &format!("g:{b}:2")), lines!["moved:{a}", "g:{b}:2"]);
    let shown =
        lines!["moved:{b}", "caught:{a}:{b}:2:9", "probe:{b}:B1:1", "probe:{c}:B1:0", "step:2"];
    assert_eq!(game.ask(&b, "a:B1"), [shown, lines!["a:B1"]].concat());
    game.ask(&b, &format!("g:{c}:3"));
    game.news();
    game.ask(&c, &format!("g:{a}:4"));
    // Four pictures make six turns. The second catch loses a point for its turn, and its bonus.
    let ending = lines![
        "moved:{c}",
        "caught:{b}:{c}:3:5",
        "missed:{c}",
        "has:{a}:1",
        "has:{b}:2",
        "has:{c}:3",
        "points:{a}:9",
        "points:{b}:5",
        "points:{c}:0",
        "won:{a}",
    ];
    assert_eq!(game.news(), ending);
}

#[test]
fn being_found_in_the_same_turn_keeps_the_bonus_and_a_tie_is_shared() {
    let mut game = Match::new(3, SenseOptions { mode: Mode::Chase, rounds: 1, ..OPTIONS });
    let [a, b, c] = game.play_round(2);
    let ending: Vec<_> = lines!["points:{a}:9", "points:{b}:9", "points:{c}:0", "won:{a},{b}"];
    assert!(game.news().ends_with(&ending));
}

#[test]
fn illegal_moves_in_a_chase_are_refused() {
    let mut game = Match::new(3, CHASE);
    assert_eq!(game.refusal("p0", "a:A1"), "state");
    let [a, b, c] = game.pick();
    assert_eq!(game.refusal(&a, &format!("g:{c}:3")), "rule");
    assert_eq!(game.refusal(&a, &format!("g:{a}:1")), "arg");
    assert_eq!(game.refusal(&a, "end"), "rule");
    assert_eq!(game.refusal(&a, "p:2"), "state");
    game.ask(&a, "a:A1");
    assert_eq!(game.refusal(&a, "a:B1"), "turn");
    assert_eq!(game.refusal(&a, &format!("g:{b}:2")), "turn");
    game.ask(&b, &format!("g:{c}:1"));
    game.ask(&c, "a:B1");
    assert_eq!(game.refusal(&a, "a:A1"), "rule");
    assert_eq!(game.refusal(&b, "a:A1"), "state");
    assert_eq!(game.ask(&c, "a:A1"), lines!["moved:{c}", "a:A1"]);
}

#[test]
fn a_round_ends_after_its_last_turn() {
    let mut game = Match::new(2, CHASE);
    let [a, b] = game.pick();
    for row in 1..=6 {
        assert!(!game.news().iter().any(|event| event.starts_with("has:")));
        game.ask(&a, &format!("a:J{row}"));
        game.ask(&b, &format!("a:J{row}"));
    }
    let news = game.news();
    assert_eq!(news[4..8], lines!["has:{a}:1", "has:{b}:2", "points:{a}:0", "points:{b}:0"]);
    assert!(news[8].starts_with("chase:2:2:"));
}

#[test]
fn nobody_has_the_same_quarry_twice_running() {
    fn check<const N: usize>() {
        let mut game = Match::new(N, SenseOptions { mode: Mode::Chase, rounds: 40, ..OPTIONS });
        let mut last = Vec::new();
        for _ in 0..40 {
            let ring = game.play_round::<N>(0);
            let hunts: Vec<_> =
                (0..N).map(|n| (ring[n].clone(), ring[(n + 1) % N].clone())).collect();
            assert!(hunts.iter().all(|hunt| !last.contains(hunt)), "{last:?} {hunts:?}");
            last = hunts;
        }
    }
    check::<3>();
    check::<4>();
    check::<8>();
}

#[test]
fn a_latecomer_is_dealt_into_the_next_round_with_the_lowest_score() {
    let mut game = Match::new(2, SenseOptions { mode: Mode::Chase, rounds: 3, ..OPTIONS });
    game.play_round::<2>(2);
    game.add("dee");
    assert_eq!(game.news().last().unwrap(), "late:dee:1");
    let [a, b] = game.play_round(1);
    let mut heard = of_the_game(game.bench.heard(game.peers["dee"].0));
    assert_eq!(heard.remove(0), "late:dee:0");
    assert_eq!(heard.remove(0), format!("chase:3:3:{}", game.ring().join(",")));
    heard.sort();
    let mut totals = lines!["total:dee:9", "total:{a}:18", "total:{b}:9"];
    totals.sort();
    assert_eq!(heard, totals);
}

#[test]
fn a_leaver_s_picture_stays_until_the_round_ends() {
    let mut game = Match::new(3, CHASE);
    let [a, b, c] = game.pick();
    game.ask(&b, &format!("g:{c}:3"));
    game.ask(&b, "quit");
    game.ask(&c, &format!("g:{a}:2"));
    let answer = game.ask(&a, &format!("g:{b}:2"));
    assert_eq!(answer[1..4], lines!["caught:{a}:{b}:2:9", "missed:{c}", "has:{a}:1"]);
    assert_eq!(game.ring().len(), 2);
    assert!(!game.ring().contains(&b));
}

#[test]
fn someone_who_leaves_before_picking_is_given_a_picture_and_the_last_one_left_wins() {
    let mut game = Match::new(2, SenseOptions { mode: Mode::Chase, rounds: 5, ..OPTIONS });
    let [a, b] = game.play_round(1);
    game.news();
    game.ask(&a, "leave");
    assert_eq!(game.news(), lines!["out:{a}:left", "picked:{a}"]);
    game.ask(&b, "p:1");
    game.ask(&b, &format!("g:{a}:1"));
    assert_eq!(game.news().last().unwrap(), &format!("won:{b}"));
    assert!(!game.bench.host.is_under_way());
}

#[test]
fn a_match_that_one_of_two_declines_is_called_off() {
    let mut game = Match::new(2, CHASE);
    game.ask("p1", "leave");
    assert_eq!(game.news(), ["out:p1:left", "won"]);
}

#[test]
fn leaving_and_asking_to_be_dealt_in_again_gains_no_points() {
    let mut game = Match::new(3, SenseOptions { mode: Mode::Chase, rounds: 3, ..OPTIONS });
    let [_, _, loser] = game.play_round(2);
    game.ask(&loser, "leave");
    game.ask(&loser, "again");
    let ring = game.pick::<3>();
    for (index, name) in ring.iter().enumerate().filter(|(_, name)| **name != loser) {
        game.ask(name, &format!("g:{}:4", ring[(index + 1) % 3]));
    }
    assert!(game.news().contains(&format!("total:{loser}:0")));
}

#[test]
fn a_save_holds_the_moves_that_have_not_been_shown() {
    for is_snapshot in [false, true] {
        let mut game = Match::new(3, CHASE);
        let mut records = game.bench.host.snapshot();
        game.add("dee");
        game.play_round::<3>(1);
        game.add("eve");
        let [a, b, c, d] = game.pick();
        game.ask(&a, &format!("g:{b}:2"));
        game.ask(&b, "a:C1");
        game.ask(&c, "quit");
        records.extend(game.bench.host.take_records());
        if is_snapshot {
            records = game.bench.host.snapshot();
        }

        let lobby = SenseReferee::new(CHASE, PictureSet::default(), 2);
        let mut bench = Bench::new(GameKind::Sense, lobby, None);
        let records: Vec<_> = records.iter().map(String::as_str).collect();
        bench.host.restore(&records, bench.now).unwrap();
        let peer = bench.connect();
        let told = bench.ask(peer, &format!("hi:2\nback:{}", game.peers[&d].1));
        for event in lines!["moved:{a}", "has:{d}:4", "late:eve:1", "total:dee:0"] {
            assert!(told.contains(&event), "{event}: {told:?}");
        }
        assert_eq!(of_the_game(bench.ask(peer, "a:A1")), game.ask(&d, "a:A1"));
    }
}
