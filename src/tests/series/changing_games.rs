//! One game after another: the lobby, the points, a drawing round and the end.

use crate::base::{Pace, seconds};
use crate::games::Setup;
use crate::tests::setups::{hosted, recorded, saved, sense, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::{GOAL, ROUNDS, TIME};

impl World {
    /// Opens the form for the next game from the menu of any game.
    fn choose_next(&mut self, host: Pid) {
        self.press(host, "Esc");
        self.click(host, "Next game");
    }

    /// Guesses at the first chance, and waits for the end.
    fn lose_to_bots(&mut self, pid: Pid, wrong_card: usize) {
        while !self.has_turn(pid) {
            assert!(self.step());
        }
        self.guess(pid, wrong_card);
        self.wait(seconds(300));
    }

    pub fn change_to_other_game(&mut self, host: Pid) {
        self.choose_next(host);
        self.click(host, "Game ");
        self.click(host, "Go on to");
    }

    /// Bob has beaten Ann, who hosts, and both are in the lobby.
    fn after_duel(&mut self, setup: Setup) -> (Pid, Pid) {
        let (ann, bob) = self.duel(setup);
        self.guess(bob, 1);
        self.wait(seconds(5));
        for pid in [ann, bob] {
            self.press(pid, "Esc");
            self.expect(pid, "Lobby");
        }
        (ann, bob)
    }

    /// The words of the row of the evening's table that holds this name.
    #[track_caller]
    fn points_of(&self, pid: Pid, name: &str) -> String {
        self.expect(pid, "The evening, after");
        let screen = self.screen(pid);
        let mut rows = screen.lines().filter_map(|line| line.split_once('│'));
        let row = rows.find(|(_, right)| right.split_whitespace().nth(1) == Some(name));
        row.expect(&screen).1.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Draws a line of this length from the cursor, and names it.
    fn sketch(&mut self, pid: Pid, length: usize, name: &str) {
        self.press(pid, &format!("p {} p n", "Right ".repeat(length - 1)));
        self.enter(pid, name);
    }
}

#[test]
fn a_guests_enter_says_ready_and_the_host_starts_with_everyone() {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    let guests = ["Bob", "Cy", "Di", "Ed", "Zoe"].map(|name| world.join(name));
    world.press(guests[0], "Enter");
    world.frame(guests[0], "evening_guest", "", "You are ready. Ann starts");
    world.expect(guests[4], "Next: classic Shoddy Sense");
    world.frame(ann, "evening_host", "", "the chase is the");
    world.press(ann, "Enter");
    world.expect(guests[4], "pick a picture");
}

#[test]
fn a_guest_starts_a_table_only_with_those_whom_they_tick() {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    let [bob, cy] = ["Bob", "Cy"].map(|name| world.join(name));
    world.press(bob, "s Enter");
    world.expect(bob, "Nobody to play yet");
    world.press(bob, "Esc");
    world.click(bob, "[ ] Cy");
    world.expect(cy, "Lobby");
    world.press(bob, "Enter");
    world.expect(cy, "pick a picture");
    world.expect(ann, "in a game");
}

#[test]
fn with_nobody_hosting_at_a_screen_the_game_starts_when_all_are_ready() {
    let mut world = World::new();
    world.headless(hosted(Setup { bots: Some(1), ..sense("") }));
    let [bob, cy] = ["Bob", "Cy"].map(|name| world.join(name));
    world.press(cy, "Enter");
    world.expect(cy, "Waiting for Bob");
    world.press(bob, "Enter");
    world.expect(cy, "pick a picture");
    assert!(world.heard(cy).contains("user:~Bolt:busy"));
}

#[test]
fn everyone_follows_to_the_other_game_and_back_on_the_same_link_with_their_points() {
    let mut world = World::new();
    let (ann, bob) = world.after_duel(recorded(sense("Ann")));
    assert_eq!(world.points_of(ann, "Bob"), "1 Bob 2 +2");
    world.frame(ann, "evening_next", "n", "Draw our own pictures first");
    world.press(ann, "Esc");
    let away = world.join("Cy");
    world.unplug(away);

    world.change_to_other_game(ann);
    world.expect(bob, "StahrWars");
    world.plug_in(away);
    world.expect(away, "StahrWars");
    world.wait(seconds(10));
    assert_ne!(world.ship(bob), world.ship(away));

    world.change_to_other_game(ann);
    assert_eq!(world.points_of(bob, "Bob"), "1 Bob 2");
    world.expect(bob, "4 pictures");
    assert_eq!(world.heard(bob).matches("host:2:").count(), 1);

    world.close_terminal(ann);
    let replay = world.replay();
    world.press(replay, "End");
    world.expect(replay, "Shoddy Sense");
}

#[test]
fn a_restarted_host_goes_on_with_the_game_that_it_had_changed_to_and_counts_nothing_twice() {
    let mut world = World::new();
    let (ann, bob) = world.after_duel(saved(sense("Ann")));
    world.kill(ann);
    let ann = world.play(saved(hosted(sense("Ann"))));
    world.wait(seconds(5));
    world.press(ann, "Esc");
    assert_eq!(world.points_of(ann, "Bob"), "1 Bob 2");

    world.change_to_other_game(ann);
    world.kill(ann);
    let ann = world.play(saved(hosted(sense("Ann"))));
    world.wait(seconds(2));
    world.expect(bob, "StahrWars");
    world.change_to_other_game(ann);
    assert_eq!(world.points_of(bob, "Bob"), "1 Bob 2");
}

#[test]
fn an_evening_whose_terminal_closes_between_games_can_be_continued() {
    let mut world = World::new();
    let (ann, bob) = world.after_duel(sense("Ann"));
    world.close_terminal(ann);
    let ann = world.menu();
    world.click(ann, "Continue");
    world.wait(seconds(5));
    world.press(bob, "Esc");
    world.expect(bob, "The evening, after 1 game");
}

#[test]
fn bots_come_along_and_a_terminal_of_three_is_told_why_it_cannot_fly_at_once() {
    let mut world = World::new();
    let ann = world.play(hosted(Setup { bots: Some(2), ..sense("Ann") }));
    let shared = world.join("Bob,Cy,Di");
    world.change_to_other_game(ann);
    world.expect(ann, "~Cog");
    assert!(world.failure(shared).contains("serve only two"));
}

#[test]
fn a_game_that_comes_round_again_has_the_options_that_it_had() {
    let mut world = World::new();
    let ann = world.play(hosted(wars("Ann", Pace::Live)).with(&GOAL, 777));
    world.change_to_other_game(ann);
    world.change_to_other_game(ann);
    world.expect(ann, "of 777");
}

#[test]
fn the_help_leads_to_the_menu_by_mouse() {
    let mut world = World::new();
    let ann = world.play(hosted(wars("Ann", Pace::Live)));
    world.click(ann, "? help");
    world.click(ann, "menu");
    world.expect(ann, "Next game");
}

#[test]
fn with_no_network_the_next_game_begins_at_once() {
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(1), ..wars("Ann", Pace::Live) });
    world.change_to_other_game(ann);
    world.expect(ann, "pick a picture");
}

#[test]
fn a_new_name_keeps_the_points_and_the_way_back() {
    let mut world = World::new();
    let (ann, bob) = world.after_duel(sense("Ann"));
    world.press(bob, "c");
    world.enter(bob, "Ann");
    world.expect(bob, "is taken");
    world.press(bob, "c");
    world.enter(bob, "Robert");
    assert_eq!(world.points_of(ann, "Robert"), "1 Robert 2 +2");
    world.expect_no(ann, "has left");
    world.kill(bob);
    let bob = world.menu();
    world.click(bob, "as Robert");
    world.expect(bob, "I am ready");
    world.expect_no(ann, "away");
}

#[test]
fn the_end_leaves_guests_with_the_standings_and_no_failure() {
    let mut world = World::new();
    let (ann, bob) = world.after_duel(sense("Ann"));
    let script = world.script("hi:2\nj:Script\n");
    world.press(ann, "Esc");
    world.click(ann, "End the evening");
    world.click(ann, "name the champion");
    world.frame(bob, "evening_finale", "Enter", "Bob is the champion, with 2 points.");
    world.expect(ann, "Bob is the champion");
    assert!(world.heard(script).contains("tally:1:Bob:2:1:Ann:0:0\nover\nbye:stopped"));
    assert_eq!([ann, bob].map(|pid| world.deadline(pid)), [None, None]);
    for pid in [ann, bob] {
        world.press(pid, "q");
        assert_eq!(world.processes[pid].outcome, Some(Ok(())));
    }
    assert!(world.disk.list("saves").is_empty() && world.disk.list("tickets").is_empty());
}

#[test]
fn a_drawing_round_survives_a_restart_and_gives_the_next_game_its_pictures() {
    let mut world = World::new();
    let ann = world.play(saved(hosted(sense("Ann"))));
    let [bob, cy] = ["Bob", "Cy"].map(|name| world.join(name));
    world.press(ann, "n");
    world.click(ann, "Draw our own");
    world.sketch(ann, 2, "dash");
    world.sketch(bob, 3, "worm?");
    world.sketch(cy, 4, "rude");
    world.frame(bob, "evening_drawing", "", "2:30 left");
    world.frame(bob, "evening_waiting", "f", "Still drawing: Ann, Cy");
    assert!(!world.heard(bob).contains("rude"));

    world.wait(seconds(1));
    world.kill(ann);
    let ann = world.play(saved(hosted(sense("Ann"))));
    world.wait(seconds(2));
    world.expect(ann, "dash");
    world.press(ann, "f");
    world.press(cy, "f");
    world.wait(seconds(3 * 25 + 1));
    world.expect(bob, "rude");
    world.frame(ann, "evening_gallery", "Right Right x", "struck out");
    world.expect_no(bob, "rude");
    let sheet = world.disk.text("drawings/drawings-1.txt");
    assert!(sheet.contains("worm?") && !sheet.contains("rude"));

    world.press(ann, "Enter");
    world.expect(cy, "24 pictures");
    world.press(ann, "Enter");
    world.resize(cy, 160, 45);
    world.expect(cy, "worm?");
    world.expect_no(cy, "rude");
}

#[test]
fn the_drawings_of_a_round_that_is_dropped_are_kept_and_listed_under_pictures() {
    let mut world = World::new();
    world.disk.put("drawings/drawings-1.txt", b"an earlier round");
    let ann = world.play(hosted(sense("Ann")));
    let bob = world.join("Bob");
    world.press(ann, "n");
    world.click(ann, "Draw our own");
    world.sketch(bob, 3, "worm");
    world.wait(seconds(1));
    world.press(ann, "Esc");
    world.click(ann, "End the evening");
    world.click(ann, "End it");
    assert!(world.disk.text("drawings/drawings-2.txt").starts_with("worm\n"));
    assert_eq!(world.disk.text("drawings/drawings-1.txt"), "an earlier round");

    let menu = world.menu();
    world.press(menu, "Down Enter");
    (0..3).for_each(|_| world.click(menu, "Pictures  "));
    world.expect(menu, "drawings-2.txt");
}

#[test]
fn the_game_after_a_change_of_name_is_not_taken_for_the_one_before() {
    let mut world = World::new();
    let (ann, bob) = world.after_duel(sense("Ann"));
    world.press(bob, "c");
    world.enter(bob, "Bea");
    world.begin(&[ann, bob]);
    world.play_until_turn_of(bob, &[ann]);
    world.guess(bob, 1);
    world.let_moment_pass();
    world.expect(bob, "Game over. You win!");
}

#[test]
fn the_number_of_bots_steps_from_any_number_to_the_nearest_that_is_offered() {
    for (bots, key, shown) in [(6, "Right", "◄ 7 ►"), (6, "Left", "◄ 5 ►"), (31, "Left", "◄ 30 ►")]
    {
        let mut world = World::new();
        let ann = world.play(hosted(Setup { bots: Some(bots), ..sense("Ann") }));
        world.press(ann, "n");
        while !world.shows(ann, "► Bots") {
            world.press(ann, "Down");
        }
        world.press(ann, key);
        world.expect(ann, shown);
    }
}

#[test]
fn the_time_for_a_pick_is_told_from_the_start_and_so_is_what_came_of_missing_it() {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    let [bob, cy] = ["Bob", "Cy"].map(|name| world.join(name));
    world.press(ann, "Enter");
    world.expect(cy, "Pick within 90 seconds, or you sit this game out.");
    world.pick(ann, 1);
    world.pick(bob, 2);
    world.expect_no(bob, "Pick within");
    world.wait(seconds(60));
    world.expect(cy, "pick a picture 30 s");
    world.wait(seconds(30));
    world.expect(cy, "You did not pick in time");
    world.expect_no(bob, "You did not pick");
}

#[test]
fn the_form_for_the_next_game_opens_on_what_the_lobby_has_named_and_offers_the_chase() {
    let mut world = World::new();
    world.disk.put("settings", b"last.sense = chase");
    let ann = world.play(hosted(Setup { bots: Some(3), ..sense("Ann") }));
    world.expect(ann, "Next: classic");
    world.press(ann, "n");
    world.expect(ann, "◄ classic ►");
    world.click(ann, "Play the chase instead");
    world.expect(ann, "Next: Shoddy Sense, the chase");
    world.press(ann, "n");
    world.expect(ann, "◄ chase ►");
    world.expect_no(ann, "instead");
}

#[test]
fn with_two_people_a_bot_that_has_won_is_not_ranked() {
    let mut world = World::new();
    let ann = world.play(hosted(Setup { bots: Some(1), ..sense("Ann") }));
    let bob = world.join("Bob");
    world.begin(&[ann, bob]);
    world.press(bob, "Esc");
    world.click(bob, "Resign");
    world.lose_to_bots(ann, 1);
    world.press(ann, "n");
    world.click(ann, "End the evening");
    world.click(ann, "name the champion");
    world.expect(bob, "Ann is the champion, with 1 point.");
    world.expect_no(bob, "~Bolt");
}

#[test]
fn a_tournament_is_said_to_have_rounds() {
    let mut world = World::new();
    let setup = Setup { bots: Some(2), ..wars("", Pace::Live) }.with(&TIME, 30).with(&ROUNDS, 2);
    world.headless(hosted(setup));
    let _ann = world.join("Ann");
    let sam = world.watch("Sam");
    world.wait(seconds(31));
    world.expect(sam, "Overall, after 1 round");
    world.wait(seconds(90));
    world.expect(sam, "The tournament is over");
    world.expect(sam, "After 2 rounds");
}

#[test]
fn the_finale_shows_the_readers_own_row_however_long_the_table_is() {
    let mut world = World::new();
    let ann = world.play(hosted(Setup { bots: Some(15), ..sense("Ann") }));
    world.begin(&[ann]);
    world.lose_to_bots(ann, 3);
    world.press(ann, "n");
    world.click(ann, "End the evening");
    world.click(ann, "name the champion");
    world.expect_words(ann, "16 Ann 0");
    world.expect_no(ann, "Best of the people");
}
