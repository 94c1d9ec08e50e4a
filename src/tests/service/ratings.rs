//! What counts for a rating, and where it shows.

use super::{BOB_BEAT_ANN, server};
use crate::base::seconds;
use crate::tests::world::World;
use crate::tests::world::guests::Guest;

#[test]
fn a_duel_shows_in_the_standings_in_each_record_and_as_a_replay() {
    let (mut world, server) = server();
    let (ann, bob) = world.server_duel(server);
    world.guest_wins(bob);
    assert_eq!(world.ratings(), BOB_BEAT_ANN);
    world.guest_goes_to_menu(ann);
    world.guest_clicks(ann, "Standings");
    let rows = |screen: String| screen.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(rows(world.guest_screen(ann)).contains("Bob 1079? 1 1 +79 │ │ Ann 921? 1 0 -79"));
    world.guest_presses(ann, "Enter");
    assert!(rows(world.guest_screen(ann)).contains("Ann won 1, lost 0"));
    world.guest_presses(ann, "Enter End");
    world.guest_sees(ann, "Bob wins!");
    world.guest_presses(ann, "Esc");
    world.guest_sees(ann, "Bob's games");

    world.disk.days_passed.set(3);
    let ann = world.member(server, "Ann");
    world.guest_clicks(ann, "Standings");
    world.guest_sees(ann, "Nobody is here yet");
    world.guest_presses(ann, "Right");
    world.guest_sees(ann, "1079?");
}

#[test]
fn an_uncertain_rating_does_not_lead() {
    let (mut world, server) = server();
    let (ann, bob) = world.server_duel(server);
    world.guest_wins(bob);
    world.query("UPDATE ratings SET deviation = 90 WHERE account = 1");
    world.guest_goes_to_menu(ann);
    world.guest_clicks(ann, "Standings");
    for _ in 0..2 {
        let screen = world.guest_screen(ann);
        assert!(
            screen.contains("1  Ann") && screen.find("921 ") < screen.find("1079?"),
            "{screen}"
        );
        world.guest_presses(ann, "Right");
    }
}

#[test]
fn leaving_counts_as_last_place_however_it_is_done() {
    let ways: [fn(&mut World, Guest); 4] = [
        |world, ann| world.guest_goes_to_menu(ann),
        |world, ann| world.cut_guest(ann),
        |world, ann| {
            world.guest_presses(ann, "Esc");
            world.guest_chooses(ann, &["Next game", "Go on to"]);
        },
        |world, ann| {
            world.guest_presses(ann, "Esc");
            world.guest_chooses(ann, &["End the evening", "End it"]);
        },
    ];
    for (index, leave) in ways.into_iter().enumerate() {
        for (keys, kind) in
            [("Down Enter Enter Enter", "sense"), ("Down Down Enter Enter Right", "wars")]
        {
            let (mut world, server) = server();
            let ann = world.member(server, "Ann");
            world.guest_presses(
                ann,
                &keys.replace(
                    "Down Enter Enter Enter",
                    "Down Enter Down Down Down Down Down Right Up Up Up Up Up Enter Enter",
                ),
            );
            world.wait(seconds(25));
            leave(&mut world, ann);
            world.wait(seconds(130));
            let ratings = world.ratings();
            assert!(
                ratings.len() == 1 && ratings[0].starts_with(&format!("Ann {kind} ")),
                "{index} {kind} {ratings:?}"
            );
            let last =
                "SELECT format('%d', place = (SELECT count(*) FROM placings) AND rating_change < 0)
                FROM placings WHERE name = 'Ann'";
            assert_eq!(world.query(last), ["1"], "{index} {kind}");
        }
    }
}

#[test]
fn a_look_into_the_universe_or_a_game_that_is_declined_costs_nothing() {
    for keys in ["Tab Enter Enter", "Down Enter Enter"] {
        let (mut world, server) = server();
        let ann = world.member(server, "Ann");
        world.guest_presses(ann, keys);
        world.wait(seconds(8));
        world.guest_goes_to_menu(ann);
        assert_eq!(world.query("SELECT uid FROM games"), [""; 0]);
    }
}

#[test]
fn a_game_against_a_visitor_is_listed_but_not_rated() {
    let (mut world, server) = server();
    let (visitor, bob) = (world.ssh(server, "Ann", None), world.member(server, "Bob"));
    world.gather(&[visitor, bob]);
    world.begin_duel(visitor, bob);
    world.guest_wins(bob);
    assert_eq!((world.ratings().len(), world.query("SELECT uid FROM games").len()), (0, 1));
}

#[test]
fn removing_an_opponent_costs_them_nothing_and_is_a_loss_unless_they_were_idle() {
    for (idle, ratings) in [(0, &BOB_BEAT_ANN[..1]), (60, &[])] {
        let (mut world, server) = server();
        let (ann, _) = world.server_duel(server);
        world.wait(seconds(idle));
        world.guest_presses(ann, "Esc");
        world.guest_clicks(ann, "Remove a player");
        world.guest_sees(ann, "counts as last");
        world.guest_sees_no(ann, "Remove Ann");
        world.guest_clicks(ann, "Remove Bob");
        world.wait(seconds(5));
        world.guest_sees(ann, "Game over");
        assert_eq!(world.ratings(), ratings);
    }
}

#[test]
fn removing_a_bot_is_no_way_to_beat_it() {
    let (mut world, server) = server();
    let ann = world.member(server, "Ann");
    world.guest_presses(ann, "Down Enter Enter Enter Esc");
    world.guest_chooses(ann, &["Remove a player", "Remove ~Bolt"]);
    world.wait(seconds(5));
    assert_eq!(world.ratings(), ["Ann sense 955 1 0"]);
}

#[test]
fn a_bot_that_comes_late_does_not_count() {
    let (mut world, server) = server();
    let ann = world.member(server, "Ann");
    world.guest_presses(ann, "Down Down Enter");
    world.guest_chooses(ann, &["Time  ", "Open a table"]);
    world.wait(seconds(30));
    world.guest_presses(ann, "Esc");
    world.guest_chooses(ann, &["Add a bot", "hard"]);
    world.wait(seconds(40));
    assert_eq!(world.query("SELECT name FROM placings ORDER BY name"), ["Ann", "~Bolt"]);
    assert_eq!(world.ratings(), [""; 0]);
}

#[test]
fn a_round_against_bots_is_rated_and_replays_and_no_bot_has_a_row() {
    let (mut world, server) = server();
    let ann = world.member(server, "Ann");
    world.guest_presses(ann, "Down Down Enter");
    world.guest_chooses(ann, &["Time  ", "Play now"]);
    world.guest_presses(ann, "c");
    world.wait(seconds(66));
    world.guest_goes_to_menu(ann);
    assert!(matches!(&world.ratings()[..], [own] if own.starts_with("Ann wars ")));
    world.guest_clicks(ann, "Your games");
    world.guest_presses(ann, "Enter End");
    world.guest_sees(ann, "time is up");
}
