//! Games that outlive their host.

use crate::base::{GameRng, Pace, joined, millis, seconds};
use crate::games::{Hosting, JoinConfig, Launch, Setup};
use crate::server::save::Saved;
use crate::tests::setups::{hosted, hosting, locked, recorded, saved, sense, visit, wars};
use crate::tests::world::{Pid, World};

#[test]
fn a_host_killed_at_any_moment_loses_no_move_that_anyone_heard_of() {
    for seed in 0..8 {
        let (mut world, mut rng, setup) =
            (World::new(), GameRng::new(seed), saved(hosted(sense(""))));
        let mut host = world.headless(setup.clone());
        let players = [world.join("Ann"), world.join("Bob")];
        world.begin(&players);
        for _ in 0..4 {
            world.processes[host].system.fuse.light(rng.below(9));
            while world.is_running(host) {
                world.attack_in_turn(&players);
            }
            host = world.headless(setup.clone());
            world.wait(seconds(1));
            for (card, pid) in (1..).zip(players) {
                world.expect(pid, &format!("yours: card {card}"));
                world.expect_no(pid, "Trying again");
                let heard = world.heard(pid);
                let (before, retold) = heard.rsplit_once("\ngame:").unwrap();
                let lost =
                    before.lines().find(|line| line.starts_with("shot:") && !retold.contains(line));
                assert_eq!(lost, None, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_stahrwars_host_killed_at_any_moment_loses_at_most_two_seconds() {
    let (mut world, mut rng, setup) =
        (World::new(), GameRng::new(1), saved(hosted(wars("", Pace::Live))));
    let (mut host, bob) = (world.headless(setup.clone()), world.join("Bob"));
    for _ in 0..4 {
        let mut ships = Vec::new();
        for _ in 0..rng.between(6, 10) {
            world.press(bob, "f");
            ships.push((world.now, world.ship(bob)));
            world.wait(millis(400 + rng.below(200) as u64));
        }
        ships.retain(|&(then, _)| world.now - then <= seconds(2));
        world.kill(host);
        host = world.headless(setup.clone());
        world.wait(seconds(1));
        let ship = world.ship(bob);
        assert!(ships.iter().any(|(_, it)| *it == ship), "{ship} is not among {ships:?}");
    }
}

/// What `look` finds in ever longer parts of the file, each new state once. A part that does not
/// open has to be refused by name and left as it is.
fn states_of_parts(file: &[u8], setup: &Setup, look: fn(&mut World, Pid) -> String) -> Vec<String> {
    let (mut states, mut last_read) = (Vec::new(), None);
    for part in (1..=file.len()).map(|length| &file[..length]) {
        // Parts that hold the same records are the same game, so one of them is opened.
        let read = Some(Saved::read(part).map(|saved| saved.host_records.len()));
        if std::mem::replace(&mut last_read, read.clone()) == read && part.len() % 1999 != 0 {
            continue;
        }
        let mut world = World::new();
        world.disk.put("save", part);
        match world.try_parlor(Some(Launch::Play(setup.clone()))) {
            Ok(pid) => states.push(look(&mut world, pid)),
            Err(why) => {
                assert!(
                    states.is_empty()
                        && why.starts_with("save is ")
                        && why.contains("left as it is"),
                    "{why}"
                );
                assert_eq!(world.disk.get("save").unwrap(), part);
            }
        }
    }
    states.dedup();
    states
}

#[test]
fn a_shoddy_sense_save_cut_at_any_byte_holds_a_game_that_once_was() {
    // The game as it is told to a new spectator.
    let look = |world: &mut World, _| {
        let unused_name = format!("Sam {}", world.disk.text("save").matches("seat:Sam").count());
        let sam = world.watch(&unused_name);
        let is_of_game = |line: &&str| {
            ["game:", "picked:", "turn:", "shot:"].iter().any(|it| line.starts_with(it))
        };
        joined(world.heard(sam).lines().filter(is_of_game), " ")
    };
    let (mut world, setup) = (World::new(), saved(hosted(sense("Ann,Bob"))));
    let both = world.play(setup.clone());
    let mut states = vec![look(&mut world, both)];
    let moves: [fn(&mut World, Pid); 3] = [
        |world, both| world.press(both, "Enter"),
        |world, both| world.pick_in_turn(both, 1),
        |world, both| {
            world.take_keyboard(both);
            world.attack(both);
        },
    ];
    for step in [0, 1, 1, 2, 2, 2] {
        moves[step](&mut world, both);
        states.push(look(&mut world, both));
    }
    assert_eq!(states_of_parts(&world.disk.get("save").unwrap(), &setup, look), states);
}

#[test]
fn a_stahrwars_save_cut_at_any_byte_holds_a_game_that_once_was() {
    let (mut world, setup) = (World::new(), saved(wars("Ann", Pace::Live)));
    let ann = world.play(setup.clone());
    let mut states = vec![world.ship(ann)];
    for key in ["f", "e"] {
        world.press(ann, key);
        world.wait(seconds(2));
        states.push(world.ship(ann));
    }
    assert_eq!(states_of_parts(&world.disk.get("save").unwrap(), &setup, World::ship), states);
}

#[test]
fn a_damaged_foreign_newer_or_busy_file_is_refused_and_left_as_it_is() {
    let mut world = World::new();
    let both = world.play(saved(sense("Ann,Bob")));
    let good = world.disk.text("save");
    let refusal =
        |world: &mut World, setup| world.try_parlor(Some(Launch::Play(saved(setup)))).unwrap_err();
    assert!(refusal(&mut world, sense("Ann,Bob")).contains("another parlor"));
    world.kill(both);
    assert!(refusal(&mut world, wars("Ann", Pace::Live)).contains("holds a game of Shoddy Sense"));
    assert_eq!(world.disk.text("save"), good);
    let faulty =
        [good.replace("card 2", "card 7"), good.replace("save:3", "save:99"), "dear diary".into()];
    for (file, cause) in faulty.into_iter().zip(["damaged", "newer", "not a parlor save"]) {
        world.disk.put("save", file.as_bytes());
        assert!(refusal(&mut world, sense("Ann,Bob")).contains(cause));
        assert_eq!(world.disk.text("save"), file);
    }
}

#[test]
fn a_host_that_drew_its_port_takes_the_same_one_again_if_it_is_free() {
    let mut world = World::new();
    let on_port = |port| Setup { hosting: Some(Hosting { port, ..hosting() }), ..sense("") };
    let listening = |world: &mut World| {
        let host = world.headless(saved(on_port(0)));
        world.kill(host);
        world.processes[host].system.printed[0].clone()
    };
    let first = listening(&mut world);
    assert_eq!(listening(&mut world), first);
    world.headless(on_port(first.rsplit(':').next().unwrap().parse().unwrap()));
    assert_ne!(listening(&mut world), first);
}

#[test]
fn a_save_does_not_grow_without_bound() {
    let mut world = World::new();
    let ann = world.play(saved(wars("Ann", Pace::Live)));
    let mut sizes = Vec::new();
    for _ in 0..150 {
        world.press(ann, "e");
        world.wait(seconds(2));
        sizes.push(world.disk.get("save").unwrap().len());
    }
    let added: usize = sizes.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).sum();
    assert!(added > 300 << 10 && sizes.iter().all(|&size| size < 160 << 10), "{sizes:?}");
}

#[test]
fn a_full_disk_warns_play_goes_on_and_saving_resumes_by_itself() {
    let (mut world, setup) = (World::new(), saved(sense("Ann")));
    let (ann, bob) = world.duel(setup.clone());
    world.disk.is_full.set(true);
    world.attack(bob);
    world.expect(ann, "Not saved: no space");
    world.wait(seconds(20));
    world.attack(ann);
    world.attack(bob);
    world.disk.is_full.set(false);
    world.wait(seconds(5));
    world.expect(ann, "saved again");
    world.kill(ann);
    let ann = world.play(hosted(setup));
    world.wait(seconds(10));
    world.expect(ann, "Bob attacked G5");
}

#[test]
fn joiners_keep_their_seats_when_the_host_stops_with_a_full_disk() {
    let (mut world, setup) = (World::new(), saved(sense("Ann")));
    let (mut ann, bob) = world.duel(setup.clone());
    world.disk.is_full.set(true);
    world.attack(bob);
    // The second host finds the disk full from the start.
    for _ in 0..2 {
        world.close_terminal(ann);
        world.expect(bob, "Trying again");
        ann = world.play(hosted(setup.clone()));
        world.wait(seconds(1));
        world.expect(bob, "yours: card 2");
        world.expect(bob, "Your turn");
    }
}

#[test]
fn joiners_are_told_that_a_game_which_was_never_saved_has_ended() {
    let mut world = World::new();
    world.disk.is_full.set(true);
    let (ann, bob) = world.duel(sense("Ann"));
    world.close_terminal(ann);
    assert!(world.failure(bob).contains("ended the game"));
}

#[test]
fn nobody_is_promised_a_save_while_the_disk_is_full() {
    let mut world = World::new();
    world.disk.is_full.set(true);
    let both = world.play(sense("Ann,Bob"));
    world.press(both, "Ctrl-c");
    world.expect(both, "This game is not saved");
}

#[test]
fn continue_brings_back_the_game_the_notes_and_the_joiners() {
    let mut world = World::new();
    let ann = world.play(locked(sense("Ann"), "sesame"));
    let bob =
        world.start(Launch::Join(JoinConfig { password: Some("sesame".into()), ..visit("Bob") }));
    world.begin(&[ann, bob]);
    world.cross_off(ann, 3);
    world.close_terminal(ann);
    world.expect(bob, "with the game saved");
    let ann = world.menu();
    world.click(ann, "Continue Shoddy Sense: Ann, Bob");
    world.wait(seconds(1));
    world.expect(ann, "yours: card 1");
    world.expect(ann, "1 crossed off");
    world.expect_no(bob, "Trying again");
    world.expect(bob, "yours: card 2");
    let stranger = world.join("Cy");
    world.expect(stranger, "needs its password");
}

#[test]
fn a_game_against_bots_continues_with_its_bots() {
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(1), ..sense("Ann") });
    world.pick(ann, 3);
    world.kill(ann);
    let ann = world.menu();
    world.click(ann, "Continue");
    world.wait(seconds(10));
    world.expect(ann, "Your turn");
    world.expect(ann, "yours: card 3");
}

#[test]
fn a_finished_game_leaves_nothing_to_continue() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.guess(bob, 1);
    world.press(ann, "Ctrl-c Ctrl-c");
    world.expect(bob, "Bob is the champion");
    assert!(world.disk.list("saves").is_empty());
}

#[test]
fn old_autosaves_make_room_but_not_one_in_use_or_from_a_newer_parlor() {
    let mut world = World::new();
    world.disk.put("saves/newer", b"parlor-save:99\n");
    let running = world.play(sense("Zed,Zoe"));
    for people in ["A1,B1", "A2,B2", "A3,B3", "A4,B4", "A5,B5"] {
        let pid = world.play(sense(people));
        world.close_terminal(pid);
    }
    let menu = world.menu();
    ["A3, B3", "A4, B4", "A5, B5"].into_iter().for_each(|people| world.expect(menu, people));
    assert_eq!(world.disk.list("saves").len(), 4);
    world.kill(running);
    assert_eq!(world.disk.list("saves").len(), 5);
    assert!(world.disk.get("saves/newer").is_some());
}

#[test]
fn a_game_that_cannot_start_costs_no_older_save() {
    let mut world = World::new();
    for people in ["A1,B1", "A2,B2", "A3,B3"] {
        let pid = world.play(sense(people));
        world.close_terminal(pid);
    }
    world.disk.put("recording", b"dear diary");
    assert!(world.try_parlor(Some(Launch::Play(recorded(sense("Ann,Bob"))))).is_err());
    let menu = world.menu();
    world.expect(menu, "A1, B1");
}

#[test]
fn the_same_command_after_a_crash_offers_to_continue_the_evening_once() {
    for (choice, has_points) in [("Continue it", true), ("Start a new one", false)] {
        let mut world = World::new();
        let (ann, bob) = world.duel(sense("Ann"));
        world.guess(bob, 1);
        world.kill(ann);
        let ann = world.play(hosted(sense("Ann")));
        world.expect(ann, "Shoddy Sense: Ann, Bob");
        world.click(ann, choice);
        world.wait(seconds(3));
        world.press(ann, "Ctrl-c Ctrl-c");
        assert_eq!(world.log(ann).contains("Bob, 2 points"), has_points, "{}", world.log(ann));
        let again = world.play(hosted(sense("Ann")));
        world.expect(again, "Lobby");
    }
}

#[test]
fn a_headless_host_with_no_save_keeps_its_points_for_a_crash_and_says_how_to_continue() {
    let (mut world, setup) = (World::new(), hosted(sense("")));
    let host = world.headless(setup.clone());
    let players = [world.join("Ann"), world.join("Bob")];
    world.begin(&players);
    assert!(world.disk.list("headless").is_empty());
    world.play_until_turn_of(players[1], &players[..1]);
    world.guess(players[1], 1);
    world.kill(host);
    let path = world.disk.list("headless").remove(0);
    let second = world.headless(setup.clone());
    assert!(world.log(second).contains(&format!("run again with --save {}", path.display())));
    world.console(second, "/quit");
    let third = world.headless(Setup { save: Some(path), ..setup });
    assert!(world.console(third, "/scores").contains("standings after 1 game"));
}
