//! Games that nobody wins, and games that give no points.

use crate::base::{Mode, Pace, seconds};
use crate::games::Setup;
use crate::host::options::{MODE, ROUNDS};
use crate::tests::setups::{hosted, saved, sense, wars};
use crate::tests::world::World;
use crate::wars::options::TIME;

#[test]
fn a_round_with_no_score_has_no_winner_on_any_screen_and_gives_no_points() {
    for mode in crate::wars::modes::ALL.iter().map(|it| it.info.mode) {
        let mut world = World::new();
        let setup = Setup { bots: Some(0), ..wars("", Pace::Live) };
        let host = world.headless(hosted(setup.with(&MODE, mode).with(&TIME, 10)));
        let ann = world.join("Ann");
        let bob = world.ssh(host, "Bob", None);
        world.wait(seconds(11));
        assert!(world.log(host).contains("nobody scored in round 1"), "{}", world.log(host));
        world.expect(ann, "Nobody scored");
        world.guest_sees(bob, "Nobody scored");

        world.guest_presses(bob, "Ctrl-c Ctrl-c");
        world.guest_sees(bob, "Nobody scored in your last game.");
        world.guest_sees(bob, "Bob (you), 0 points");
        let menu = world.menu();
        world.click(menu, "History");
        world.expect(menu, "nobody scored");
        world.expect_no(menu, "won 1");
    }
}

#[test]
fn a_game_that_the_only_person_resigns_gives_the_bots_no_points() {
    for mode in [Mode::Classic, Mode::Chase] {
        let mut world = World::new();
        let setup = Setup { bots: Some(2), ..sense("") }.with(&MODE, mode).with(&ROUNDS, 5);
        let host = world.headless(hosted(setup));
        let ann = world.script("hi:2\nj:Ann\nnew:*\np:1\n");
        world.wait(seconds(1));
        world.kill(ann);
        let eve = world.script("hi:2\nwatch:Eve\n");
        world.wait(seconds(1000));
        let heard = world.heard(eve);
        let scoreboard = heard.lines().find(|line| line.starts_with("tally:1:")).expect(&heard);
        assert_eq!(scoreboard.matches(":0:0").count(), 3, "{mode}: {scoreboard}");
        assert!(world.log(host).contains("only bots were left"), "{}", world.log(host));
    }
}

#[test]
fn a_game_that_cannot_start_from_its_save_says_why() {
    let mut world = World::new();
    let host = world.headless(saved(hosted(sense(""))));
    world.close_terminal(host);
    let ann = world.play(saved(Setup { bots: Some(1), ..sense("Ann") }));
    assert!(world.failure(ann).contains("needs two players"));
}
