//! A sample of each format that parlor has written. Every later parlor has to open them, so they
//! are never rewritten: a new format gets a new sample beside them.

use crate::base::{GameKind, Mode, Pace, Switch, seconds};
use crate::games::{GameConfig, JoinConfig, Launch};
use crate::host::options::{CLOCK, PACE};
use crate::host::{Clock, Options};
use crate::pictures::Builtin;
use crate::sense::options::{BY_EYE, COACH};
use crate::server::save::Saved;
use crate::term::{Key, Scheme};
use crate::tests::setups::{hosted, saved, sense, visit, wars};
use crate::tests::tournament::{all_results, classroom, tournament};
use crate::tests::world::World;
use crate::ui::Settings;
use crate::ui::controls::{Control, Side};
use crate::ui::keyboard::Keyboard;
use crate::ui::settings::LastSet;

const SENSE_SAVE: &[u8] = include_bytes!("../../../tests/fixtures/formats/sense.save");
const WARS_SAVE: &[u8] = include_bytes!("../../../tests/fixtures/formats/wars.save");
const SENSE_RECORDING: &[u8] = include_bytes!("../../../tests/fixtures/formats/sense.recording");
const WARS_RECORDING: &[u8] = include_bytes!("../../../tests/fixtures/formats/wars.recording");
const FIELD_RECORDING: &[u8] = include_bytes!("../../../tests/fixtures/formats/field.recording");
const TICKET: &[u8] = include_bytes!("../../../tests/fixtures/formats/bob.ticket");
const SETTINGS: &[u8] = include_bytes!("../../../tests/fixtures/formats/settings");
const SENSE_SAVE_2: &[u8] = include_bytes!("../../../tests/fixtures/formats/sense-2.save");
const WARS_SAVE_2: &[u8] = include_bytes!("../../../tests/fixtures/formats/wars-2.save");
const CONQUEST_SAVE: &[u8] = include_bytes!("../../../tests/fixtures/formats/conquest.save");
const SETTINGS_2: &str = include_str!("../../../tests/fixtures/formats/settings-2");
const SETTINGS_3: &str = include_str!("../../../tests/fixtures/formats/settings-3");
const SETTINGS_4: &str = include_str!("../../../tests/fixtures/formats/settings-4");
const PARTY_SAVE_3: &[u8] = include_bytes!("../../../tests/fixtures/formats/party-3.save");
const KNOWN_HOSTS: &[u8] = include_bytes!("../../../tests/fixtures/formats/known_hosts");
const PERSON_KEY: &[u8] = include_bytes!("../../../tests/fixtures/formats/person_key");
const EVENING_SAVE_2: &[u8] = include_bytes!("../../../tests/fixtures/formats/evening-2.save");
const TOURNAMENT_SAVE_3: &[u8] =
    include_bytes!("../../../tests/fixtures/formats/tournament-3.save");
const RESULTS: &[u8] = include_bytes!("../../../tests/fixtures/formats/tournament-3.csv");
const KEPT_GAME: &[u8] = include_bytes!("../../../tests/fixtures/formats/history.recording");

fn world_with(path: &str, file: &[u8]) -> World {
    let world = World::new();
    world.disk.put(path, file);
    world
}

#[test]
fn a_shoddy_sense_save_and_a_ticket_continue_a_rematch() {
    let options = Options::default()
        .with(&PACE, Pace::Live)
        .with(&CLOCK, Clock::Seconds(60))
        .with(&COACH, Switch::On);
    let config = GameConfig { kind: GameKind::Sense, options };
    assert_eq!(Saved::read(SENSE_SAVE).unwrap().heading.config, config);
    let mut world = world_with("saves/sample", SENSE_SAVE);
    // The name is part of the format: it stands for the host's address, the role and the player.
    world.disk.put("tickets/0b10ea16.ticket", TICKET);
    let ann = world.menu();
    world.click(ann, "Continue Shoddy Sense: Ann, Bob, Cy");
    let bob = world
        .start(Launch::Join(JoinConfig { password: Some("open:sesame".into()), ..visit("bob") }));
    for phrase in
        ["yours: card 3", "Bob could have 4, 1 crossed off", "Cy attacked G5", "Cy is away"]
    {
        world.expect(ann, phrase);
    }
    world.press(ann, "n");
    world.expect(ann, "Cy could have 4");
    world.expect_no(ann, "crossed off");
    for phrase in ["yours: card 4", "Ann could have 4, 2 crossed off", "Your turn"] {
        world.expect(bob, phrase);
    }
    world.guess(bob, 3);
    world.guess(bob, 1);
    world.wait(seconds(3));
    world.expect(ann, "Bob: 2 wins");
}

#[test]
fn a_stahrwars_save_continues_in_the_middle_of_a_turn() {
    let mut world = world_with("save", WARS_SAVE);
    let both = world.play(saved(wars("Zed", Pace::Live)));
    world.press(both, "Enter");
    for phrase in ["$ 0 of 900", "Bob: 2 actions", "~Bolt"] {
        world.expect(both, phrase);
    }
    assert_eq!(world.ship(both), "B12:C:2:e 100:15:50:50:9:0:1");
    world.press(both, "n");
    world.wait(seconds(20));
    world.press(both, "Enter");
    assert_eq!(world.ship(both), "B13:C:3:n 100:15:40:50:10:20:0");
    // The chart has a planet six cells ahead.
    (0..2).for_each(|_| world.order(both, "m:3"));
    assert_eq!(world.ship(both), "B12:C:7:n 100:15:50:50:10:20:0");
}

#[test]
fn a_shoddy_sense_recording_plays_a_game_of_four_and_the_start_of_its_rematch() {
    let mut world = world_with("recording", SENSE_RECORDING);
    let viewer = world.replay();
    let mut seen = String::new();
    for _ in 0..30 {
        world.press(viewer, ".");
        seen += &world.screen(viewer);
    }
    let story = [
        "Bob attacked F5: Cy black",
        "Di guessed wrong",
        "oh: no",
        "Bob wins",
        "found by Bob",
        "card 4",
    ];
    story.into_iter().for_each(|phrase| assert!(seen.contains(phrase), "{phrase}"));
    world.expect(viewer, "Waiting for picks");
    world.expect(viewer, "0:04/0:04");
}

#[test]
fn a_stahrwars_recording_plays_a_flight_to_a_treasure() {
    let mut world = world_with("recording", WARS_RECORDING);
    let viewer = world.replay();
    for phrase in ["following Ann", "Ann's turn", "C13 A5", "$ 0 of 900"] {
        world.expect(viewer, phrase);
    }
    world.press(viewer, "End");
    for phrase in ["Bob's turn", "B13 C3", "$ 20 of 900", "►Bob"] {
        world.expect(viewer, phrase);
    }
}

#[test]
fn a_recording_of_the_whole_field_follows_any_ship_into_a_second_round() {
    let mut world = world_with("recording", FIELD_RECORDING);
    let viewer = world.replay();
    // At 0:20, ~Bolt is beyond the reach of the sensors of Ann, who was recorded.
    for (keys, phrases) in [
        ("Space", ["following Ann", "At L16 J6", "Be first to $ 4000"]),
        ("] ] Tab", ["following ~Bolt", "At I12 E8", "Fuel 44"]),
        ("PgDn ,", ["Round 1 of 2: time is up", "~Cog wins!", "150"]),
        ("PgDn", ["Round 2 of 2", "following ~Bolt", "At C5 D3"]),
    ] {
        world.press(viewer, keys);
        for phrase in phrases {
            world.expect_words(viewer, phrase);
        }
    }
}

#[test]
fn a_settings_file_holds_every_kind_of_setting() {
    let Settings { name, scheme, bell, hosts, keys, mistakes, .. } =
        Settings::parse(str::from_utf8(SETTINGS).unwrap());
    assert_eq!((name.unwrap().as_str(), scheme, bell), ("Zoë #1", Scheme::Light, true));
    assert_eq!(hosts, ["192.0.2.1", "[2001:db8::1]:9945"]);
    assert_eq!(keys.key(Side::Left, Control::Phasor), Key::SPACE);
    assert_eq!(keys.key(Side::Right, Control::Torpedo), Key::Char(';'));
    assert!(mistakes.is_empty(), "{mistakes:?}");
}

#[test]
fn a_shoddy_sense_save_of_format_2_keeps_its_options_and_notes() {
    let options = Options::default().with(&CLOCK, Clock::Seconds(600)).with(&BY_EYE, Switch::On);
    assert_eq!(
        Saved::read(SENSE_SAVE_2).unwrap().heading.config,
        GameConfig { kind: GameKind::Sense, options }
    );
    let mut world = world_with("saves/sample", SENSE_SAVE_2);
    let ann = world.menu();
    world.click(ann, "Continue Shoddy Sense: Ann, ~Bolt");
    for phrase in ["yours: balloon", "1 crossed off", "~Bolt attacked H3", "Your turn"] {
        world.expect(ann, phrase);
    }
}

#[test]
fn a_stahrwars_save_of_format_2_keeps_its_options() {
    let mut world = world_with("save", WARS_SAVE_2);
    let ann = world.play(saved(wars("Zed", Pace::Live)));
    world.expect(ann, "$ 0 of 900");
    world.expect(ann, "Ann: 3 actions");
    assert_eq!(world.ship(ann), "M14:F:3:e 100:15:50:49:10:0:0");
}

#[test]
fn a_conquest_save_keeps_its_teams_scores_and_fortified_beacons() {
    let mut world = world_with("save", CONQUEST_SAVE);
    let ann = world.play(saved(wars("Zed", Pace::Live)));
    world.wait(seconds(1));
    for phrase in ["►Red 75", "Blue 104", "first to 3000", "2 Red+", "3 Blue+", "5 Free"] {
        world.expect(ann, phrase);
    }
}

#[test]
fn a_settings_file_holds_a_keyboard_and_picture_sets() {
    let settings = Settings::parse(SETTINGS_2);
    assert_eq!((settings.keyboard, settings.mistakes.len()), (Keyboard::Azerty, 0));
    let [sprites, joined] = &settings.picture_sets()[..] else { panic!("two sets") };
    assert_eq!((sprites.tile.map(u32::from), sprites.fit), (Some(16), true));
    assert_eq!(joined.sources, ["easy", "https://example.com/set.zip"]);
}

#[test]
fn a_settings_file_holds_the_last_set_up() {
    let settings = Settings::parse(SETTINGS_3);
    assert_eq!(settings.last_friends, ["Bob", "Zoë"].map(|name| name.parse().unwrap()));
    assert_eq!(Vec::from_iter(settings.last_modes.into_values()), [Mode::Chase, Mode::Conquest]);
    assert_eq!(settings.last_set, LastSet::Builtin(Builtin::Faces));
}

#[test]
fn a_save_of_format_2_keeps_an_evenings_points_and_drawings() {
    let mut world = world_with("saves/sample", EVENING_SAVE_2);
    let ann = world.menu();
    world.click(ann, "Continue");
    world.expect(ann, "dash");
    world.press(ann, "Esc");
    world.click(ann, "Pens down");
    world.wait(seconds(1));
    world.expect(ann, "worm: long");
    world.press(ann, "Esc");
    world.click(ann, "End the evening");
    world.click(ann, "name the champion");
    world.expect(ann, "Bob is the champion, with 2 points.");
}

#[test]
fn a_kept_game_is_listed_and_replays() {
    let mut world = world_with("history/sample", KEPT_GAME);
    let viewer = world.menu();
    world.click(viewer, "History");
    world.expect(viewer, "Bob won");
    world.press(viewer, "Enter End");
    world.expect(viewer, "found by Bob");
}

#[test]
fn a_save_of_format_3_keeps_a_tournaments_rows_pause_owners_and_removals() {
    let mut world = classroom();
    world.disk.put("save", TOURNAMENT_SAVE_3);
    world.disk.put("results", RESULTS);
    let host = world.headless(tournament());

    assert!(world.console(host, "/who").ends_with("removed: Eve"));
    world.dial_from([198, 19, 0, 2]);
    let stranger = world.script("j:=Bob\n");
    assert!(world.heard(stranger).contains("seat is kept for the computer"));
    world.dial_from([198, 19, 0, 1]);
    world.script("j:=Bob\n");
    assert!(world.console(host, "/resume").starts_with("resumed"));
    world.wait(seconds(60));
    assert_eq!(world.results(), all_results());
}

#[test]
fn a_settings_file_holds_motion_and_the_cards_that_were_read() {
    let Settings { motion, learned, mistakes, .. } = Settings::parse(SETTINGS_4);
    assert_eq!((motion, learned, mistakes.len()), (false, vec![Mode::Chase, Mode::Drawing], 0));
}

#[test]
fn a_save_of_format_3_keeps_a_partys_place_in_its_agenda() {
    let mut world = world_with("saves/sample", PARTY_SAVE_3);
    let ann = world.menu();
    world.click(ann, "Continue");
    for phrase in ["Round 1 of 5", "yours: dog", "Game 2/5"] {
        world.expect(ann, phrase);
    }
    world.press(ann, "Esc");
    world.click(ann, "Skip ahead");
    world.click(ann, "Skip it");
    world.expect(ann, "Game 3 of 5");
}

#[test]
fn known_hosts_let_in_the_key_that_they_hold_and_no_other() {
    for (is_changed, phrase) in [(false, "Lobby"), (true, "Is this your friend's computer?")] {
        let mut world = world_with("known_hosts", KNOWN_HOSTS);
        if is_changed {
            world.change_host_key("another+key");
        }
        world.headless(hosted(sense("")));
        let bob = world.join("Bob");
        world.expect(bob, phrase);
    }
}

#[test]
fn a_person_key_gives_a_host_the_same_key_as_ever() {
    let mut world = world_with("person_key", PERSON_KEY);
    let host = world.headless(hosted(sense("")));
    world.join("Bob");
    assert!(world.heard(host).contains("menu:31a359bdc3b080fe5b41c83c76f9b473\n"));
}
