//! What is kept for tomorrow: finished games, and the last set-up.

use flate2::read::GzDecoder;

use crate::base::{Mode, Pace, limits, seconds};
use crate::games::{Launch, Setup};
use crate::tests::setups::sense;
use crate::tests::world::{Pid, World};
use crate::wars::options::{GOAL, TIME};

impl World {
    /// The recordings in the History, the latest first.
    fn kept_games(&self) -> Vec<String> {
        let database = self.disk.database("parlor.db");
        let database = database.borrow();
        let Ok(mut statement) = database.prepare("SELECT recording FROM replays ORDER BY id DESC")
        else {
            return Vec::new();
        };
        let packed = statement.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
        packed
            .map(|it| std::io::read_to_string(GzDecoder::new(&it.unwrap()[..])).unwrap())
            .collect()
    }

    fn replay_last_game(&mut self) -> Pid {
        let menu = self.menu();
        self.click(menu, "History");
        self.press(menu, "Enter End");
        menu
    }
}

#[test]
fn a_finished_game_is_listed_once_in_a_shared_home_and_replays_as_a_spectator_saw_it() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.press(ann, "t s e c r e t Enter");
    world.attack(bob);
    world.wait(seconds(1));
    world.attack(ann);
    assert!(world.kept_games().is_empty());
    world.guess(bob, 1);

    let kept = world.kept_games();
    assert_eq!(kept.len(), 1);
    for file in kept {
        assert!(!file.contains("token") && !file.contains("secret"), "{file}");
    }
    let menu = world.menu();
    world.click(menu, "History");
    world.frame(menu, "history", "", "Bob won");
    world.press(menu, "Enter End");
    world.expect(menu, "Bob wins!");
    world.press(menu, "Esc");
    world.expect(menu, "Records");
}

#[test]
fn two_evenings_with_the_same_result_are_two_games() {
    let mut world = World::new();
    for evenings in 1..=2 {
        let save = Some(format!("save {evenings}").into());
        let (ann, bob) = world.duel(Setup { save, ..sense("Ann") });
        world.guess(bob, 1);
        assert_eq!(world.kept_games().len(), evenings);
        [bob, ann].into_iter().for_each(|pid| world.kill(pid));
    }
    for file in world.kept_games() {
        assert!(file.contains("event:result:classic:Bob:1:0:2:Ann:2:0:0"), "{file}");
    }
}

#[test]
fn each_round_of_stahrwars_is_kept_by_itself_and_only_so_many() {
    let mut world = World::new();
    let setup =
        Setup { bots: Some(3), ..crate::tests::setups::wars("Ann", Pace::Live) }.with(&GOAL, 20);
    for number in 1..limits::REPLAYS_AT_HOME {
        world.disk.put(
            format!("history/old-{number}"),
            include_bytes!("../../../tests/fixtures/formats/history.recording"),
        );
    }
    world.disk.days_passed.set(1);
    let ann = world.play(setup);
    let last = "Round 4";
    while !world.shows(ann, last) {
        world.wait(seconds(5));
    }
    world.kill(ann);
    let kept = world.kept_games();
    assert_eq!(kept.len(), limits::REPLAYS_AT_HOME);
    let replay = world.replay_last_game();
    world.expect(replay, "Round 3");
    // The results stay when their replays have made way.
    world.press(replay, "Esc");
    world.click(replay, "Leave the replay");
    world.expect(replay, "won 99 of 99");
}

#[test]
fn a_round_in_which_the_map_was_opened_replays_to_its_end() {
    let mut world = World::new();
    let ann = world.play(crate::tests::setups::wars("Ann", Pace::Live).with(&TIME, 10));
    world.wait(seconds(4));
    world.press(ann, "m Right Esc");
    world.order(ann, "v:u");
    world.wait(seconds(12));
    world.kill(ann);
    let replay = world.replay_last_game();
    world.expect(replay, "time is up");
}

#[test]
fn a_tutorial_is_not_kept() {
    let mut world = World::new();
    let ann = world.start(Launch::Tutorial(Mode::Classic));
    world.press(ann, "Enter");
    world.wait(seconds(10));
    world.press(ann, "g Enter y");
    world.wait(seconds(5));
    world.expect(ann, "win");
    assert!(world.kept_games().is_empty());
}

#[test]
fn the_set_up_suggests_the_chase_from_four_and_remembers_people_mode_and_pictures() {
    let mut world = World::new();
    let menu = world.menu();
    world.press(menu, "Down Enter Down Down");
    world.write(menu, "Ann, Bob, Cy");
    world.expect(menu, "◄ classic ►");
    world.expect_no(menu, "chase");
    world.write(menu, ", Di");
    world.expect(menu, "chase, suggested");
    world.press(menu, "Backspace Backspace Down Down Down Right Down Right");
    world.click(menu, "Play at this terminal");
    world.kill(menu);

    let menu = world.menu();
    world.press(menu, "Down Down Enter");
    for remembered in ["Ann, Bob, Cy", "◄ easy ►", "◄ chase ►"] {
        world.expect(menu, remembered);
    }
}

#[test]
fn a_later_round_is_replayed_with_the_captains_who_came_in_an_earlier_one() {
    let mut world = World::new();
    let ann = world.play(crate::tests::setups::hosted(
        crate::tests::setups::wars("Ann", Pace::Live).with(&TIME, 10),
    ));
    let bob = world.join("Bob");
    world.wait(seconds(40));
    [bob, ann].into_iter().for_each(|pid| world.kill(pid));
    let kept = world.kept_games();
    let later: Vec<_> = kept.iter().filter(|file| file.contains("event:round:2:")).collect();
    assert_eq!(later.len(), 1);
    for file in later {
        assert!(file.contains("event:captains:Ann:0::0:0:Bob:1:"), "{file}");
    }
}

#[test]
fn an_evening_is_kept_with_its_champion_and_a_game_can_be_saved_as_a_file() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.guess(bob, 1);
    world.wait(seconds(5));
    [ann, bob].into_iter().for_each(|pid| world.press(pid, "r"));
    (1..).zip([ann, bob]).for_each(|(card, pid)| world.pick(pid, card));
    world.play_until_turn_of(bob, &[ann]);
    world.guess(bob, 1);

    let menu = world.menu();
    world.click(menu, "History");
    world.press(menu, "s Enter s");
    world.expect(menu, "parlor-2.recording");
    world.press(menu, "Enter Right");
    world.expect_words(menu, "2 games ♛ Bob, with 4 points");
    let replay = world.start(Launch::Replay("parlor-1.recording".into()));
    world.press(replay, "End");
    world.expect(replay, "Bob wins!");
}

#[test]
fn the_files_of_an_old_history_are_carried_over_once_and_left_as_they_are() {
    let mut world = World::new();
    let sample = include_bytes!("../../../tests/fixtures/formats/history.recording");
    world.disk.put("history/one.recording", sample);
    world.disk.put("history/damaged.recording", &sample[..sample.len() / 2]);
    for _ in 0..2 {
        let menu = world.menu();
        world.click(menu, "History");
        world.expect(menu, "won 1 of 1");
    }
    assert_eq!(world.kept_games(), [str::from_utf8(sample).unwrap()]);
    assert_eq!(world.disk.list("history").len(), 2);
}
