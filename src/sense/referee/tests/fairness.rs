//! No player can keep others from playing, or flood them.

use std::net::Ipv4Addr;
use std::time::Duration;

use super::*;
use crate::base::{limits, millis};

fn count(events: &[String], start: &str) -> usize {
    events.iter().filter(|event| event.starts_with(start)).count()
}

fn starts_a_game(bench: &mut Bench, peer: Peer, request: &str) -> bool {
    count(&bench.ask(peer, request), "game:") == 1
}

#[test]
fn after_a_declined_game_the_inviter_waits_and_whoever_declined_does_not() {
    let mut bench = bench(OPTIONS);
    let [pest, her, _friend] = ["pest", "her", "friend"].map(|name| bench.join(name));
    bench.ask(pest, "new:pest,her");
    bench.ask(her, "leave");
    assert!(bench.ask(pest, "new:pest,her").is_empty());
    assert!(starts_a_game(&mut bench, her, "new:her,friend"));
}

#[test]
fn an_inviter_who_is_declined_again_and_again_leaves_a_person_time_to_act() {
    let mut bench = bench(OPTIONS);
    let [pest, her] = ["pest", "her"].map(|name| bench.join(name));
    let mut invitations = Vec::new();
    while invitations.len() < 9 {
        bench.send(pest, b"new:pest,her\n");
        bench.wait(millis(250));
        if count(&bench.heard(her), "game:") == 1 {
            invitations.push(bench.now);
            bench.ask(her, "leave");
        }
    }
    let gaps: Vec<_> = invitations.windows(2).map(|pair| (pair[1] - pair[0]).as_secs()).collect();
    assert_eq!(gaps[4..], [30, 30, 30, 30]);
    bench.wait(seconds(3));
    assert_eq!(bench.refusal(pest, "new:pest,her"), "limit");

    bench.wait(seconds(90));
    bench.ask(pest, "new:pest,her");
    bench.ask(her, "leave");
    bench.wait(limits::PAUSE_AFTER_DECLINE + limits::GAMES_STARTED.interval);
    assert!(starts_a_game(&mut bench, pest, "new:pest,her"));
}

#[test]
fn joining_under_a_new_name_does_not_shed_the_wait() {
    let mut bench = bench(OPTIONS);
    let her = bench.join("her");
    for number in 0..60 {
        let pest = bench.connect_at(Ipv4Addr::LOCALHOST.into());
        bench.send(pest, format!("j:p{number}\nnew:p{number},her\nquit\n").as_bytes());
        while bench.is_open(pest) {
            bench.wait(millis(100));
        }
    }
    assert_eq!(count(&bench.heard(her), "game:"), 4);
}

/// Plays games that end at once for a second, or a hundred of them, and says how many.
fn quick_games(bench: &mut Bench, request: &str) -> usize {
    let [ann, bob] = ["ann", "bob"].map(|name| bench.join(name));
    bench.ask(ann, "new:ann,bob");
    let mut games = 0;
    while bench.now < Time::START + seconds(1) && games < 100 {
        for (peer, line) in [(ann, "p:1"), (bob, "p:1"), (ann, "leave"), (bob, "again")] {
            bench.ask(peer, line);
        }
        bench.send(ann, format!("{request}\n").as_bytes());
        while count(&bench.heard(bob), "game:") == 0 {
            bench.wait(millis(1));
        }
        games += 1;
    }
    games
}

#[test]
fn quick_games_are_slowed_only_where_others_would_hear_of_them() {
    for request in ["again", "new:ann,bob"] {
        assert_eq!(quick_games(&mut bench(OPTIONS), request), 100);
        let mut bench = bench(OPTIONS);
        bench.join("bystander");
        assert_eq!(quick_games(&mut bench, request), 29);
    }
}

/// Fifty who say that they share a terminal, in a game with Ann under a clock of 30 seconds.
fn ann_against_a_party() -> (Bench, Peer, Vec<Peer>) {
    let mut bench = bench(SenseOptions { clock: Some(seconds(30)), ..OPTIONS });
    let party: Vec<_> = (0..50).map(|number| bench.join(&format!("p{number}"))).collect();
    for &peer in &party {
        bench.ask(peer, &format!("with:{}", bench.token(party[0])));
    }
    let ann = bench.join("ann");
    assert!(bench.ask(ann, "new:*").contains(&"clock:30".to_owned()));
    bench.ask(ann, "p:1");
    (bench, ann, party)
}

#[test]
fn a_party_that_does_not_pick_gets_one_clock() {
    let (mut bench, ann, _) = ann_against_a_party();
    bench.wait(seconds(31));
    assert_eq!(count(&bench.heard(ann), "turn:"), 1);
}

#[test]
fn people_at_one_terminal_get_a_clock_each_but_keep_others_waiting_for_three_at_most() {
    let (mut bench, ann, party) = ann_against_a_party();
    for &peer in &party[..3] {
        bench.wait(seconds(29));
        assert_eq!(count(&bench.ask(peer, "p:1"), "picked:"), 1);
    }
    bench.wait(seconds(4));
    assert_eq!(count(&bench.heard(ann), "turn:"), 1);
}

#[test]
fn people_with_only_each_other_to_wait_for_have_all_their_clocks() {
    let mut bench = bench(SenseOptions { clock: Some(seconds(30)), ..OPTIONS });
    let [ann, bob] = ["ann", "bob"].map(|name| bench.join(name));
    bench.ask(bob, &format!("with:{}", bench.token(ann)));
    assert!(bench.ask(ann, "new:*").contains(&"clock:60".to_owned()));
}

#[test]
fn a_spectator_who_does_not_read_is_answered_no_further_until_it_does() {
    let mut bench = bench(OPTIONS);
    let players = playing(&mut bench, [1; 60]);
    for ((peer, _), square) in players.iter().zip(Square::all()) {
        bench.ask(*peer, &format!("a:{square}"));
    }
    let eve = bench.connect();
    bench.ask(eve, "watch:eve");
    let one_answer = bench.ask(eve, "look:p1");
    bench.set_stalled(eve, true);
    bench.send(eve, "look:p1\n".repeat(1000).as_bytes());
    assert!(bench.backlog(eve) < 2 * limits::BACKLOG_BYTES);

    bench.set_stalled(eve, false);
    bench.wait(Duration::ZERO);
    let heard = bench.heard(eve);
    assert!(heard.concat().len() > limits::UNSENT_BYTES);
    assert!(heard == vec![one_answer; 1000].concat());
}

#[test]
fn a_game_of_hundreds_is_stored_once_from_its_start_until_all_have_declined() {
    let mut bench = bench(OPTIONS);
    let peers: Vec<_> = (0..300).map(|number| bench.join(&format!("p{number}"))).collect();
    let (reader, stalled) = (peers[0], peers[1]);
    bench.wait(seconds(1));
    bench.heard(stalled);
    bench.set_stalled(stalled, true);
    let start = bench.ask(reader, "new:*\np:1");
    assert_eq!((count(&start, "game:"), count(&start, "user:")), (1, 300));
    assert_eq!(bench.backlog(stalled), 0);

    bench.set_stalled(stalled, false);
    bench.wait(seconds(1));
    assert_eq!(bench.heard(stalled)[..301], start[..301]);
    bench.wait(seconds(90));
    let end = bench.heard(reader);
    assert_eq!((count(&end, "out:"), count(&end, "won"), count(&end, "user:")), (299, 1, 300));
}

#[test]
fn an_inviter_with_many_seats_cannot_keep_her_from_starting_a_game() {
    let mut bench = bench(OPTIONS);
    let [her, friend] = ["her", "friend"].map(|name| bench.join(name));
    let pests: Vec<_> = (0..5).map(|number| bench.join(&format!("m{number}"))).collect();
    for (number, &pest) in pests.iter().enumerate().take(3) {
        assert!(starts_a_game(&mut bench, pest, &format!("new:m{number},her")));
        bench.ask(her, "leave");
    }
    assert_eq!(bench.refusal(pests[3], "new:m3,her"), "limit");
    bench.ask(friend, "new:friend,m0");
    bench.heard(her);
    assert!(starts_a_game(&mut bench, pests[4], "new:*"));
    assert_eq!(count(&bench.heard(her), "game:"), 0);
    bench.ask(friend, "leave");
    assert!(starts_a_game(&mut bench, her, "new:her,friend"));
}
