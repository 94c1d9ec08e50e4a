//! The results file: what a failing disk and a teacher's spreadsheet can do to it.

use crate::base::{journal, seconds};
use crate::games::{Setup, TournamentFiles};
use crate::programs::headless::HeadlessHost;
use crate::tests::setups::{hosted, saved, sense};
use crate::tests::tournament::{HEADER, all_results, classroom, rows, tournament};
use crate::tests::world::{Pid, World};

const ADDED: &str = "points,wins,players,game,result_id,mode";

fn with_results(setup: Setup) -> Setup {
    Setup { files: TournamentFiles { results: Some("results".into()), ..setup.files }, ..setup }
}

/// The file after a round that `names` have played, if it held `before`.
fn after_a_round(before: &[u8], names: &[&str]) -> (World, Pid, Vec<u8>) {
    let mut world = World::new();
    world.disk.put("results", before);
    let host = world.headless(with_results(Setup { files: Default::default(), ..tournament() }));
    for name in names {
        world.script(&format!("j:{name}\n"));
    }
    world.wait(seconds(11));
    let after = world.disk.get("results").unwrap();
    (world, host, after)
}

fn holds(file: &[u8], part: &[u8]) -> bool {
    file.windows(part.len()).any(|bytes| bytes == part)
}

#[test]
fn rounds_that_the_save_missed_are_counted_from_the_results_and_not_played_again() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.wait(seconds(11));
    world.disk.set_full("save", true);
    world.wait(seconds(14));
    world.console(host, "/quit");
    assert_eq!(world.processes[host].outcome, Some(Ok(())));
    world.disk.set_full("save", false);
    let log = world.continue_tournament();
    let log = world.log(log);
    assert_eq!(world.results(), all_results());
    assert!(log.contains("the save lacked 1 round") && !log.contains("round 2 has"), "{log}");
    assert!(log.contains("final standings after 3 rounds"), "{log}");
}

#[test]
fn a_game_of_shoddy_sense_that_the_save_missed_the_end_of_is_not_finished_twice() {
    let (mut world, setup) = (World::new(), with_results(saved(sense("Ann"))));
    let (ann, bob) = world.duel(setup.clone());
    world.disk.set_full("save", true);
    world.guess(bob, 1);
    world.kill(ann);
    world.disk.set_full("save", false);
    let ann = world.play(hosted(setup));
    world.wait(seconds(3));
    for pid in [ann, bob] {
        world.expect(pid, "Lobby");
        world.expect(pid, "after 1 game");
    }
    assert_eq!(world.results(), format!("{HEADER}1,1,Bob,0,0,0\n1,2,Ann,0,0,0\n"));
}

#[test]
fn a_host_that_stops_says_which_rounds_the_save_has_and_prints_the_rest() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.disk.set_full("results", true);
    world.wait(seconds(11));
    world.disk.is_full.set(true);
    world.wait(seconds(18));
    world.close_terminal(host);
    let why = world.failure(host);
    let words = "results lacks 2 rounds: no space left on device. The save has 1 round, which the \
                 same command adds. No file has the last 1 round, which continuing plays again:";
    assert!(why.starts_with(words) && why.contains("\n2,1,Ann,") && !why.contains("\n1,"), "{why}");
    world.disk.is_full.set(false);
    world.disk.set_full("results", false);
    world.continue_tournament();
    assert_eq!(world.results(), all_results());
}

#[test]
fn a_save_that_cannot_be_begun_stops_the_start() {
    let mut world = classroom();
    world.disk.set_full("save", true);
    let started = world.spawn(|now, system| HeadlessHost::start(tournament(), now, system));
    assert_eq!(started.unwrap_err(), "cannot save in save: no space left on device");
}

#[test]
fn a_round_is_put_back_if_a_spreadsheet_saves_an_older_copy_over_it() {
    let mut world = classroom();
    world.begin_tournament(tournament());
    world.wait(seconds(11));
    let older = world.disk.text("results").replace(',', ";").replace('\n', ";mine\r\n");
    world.wait(seconds(18));
    world.disk.put("results", older.as_bytes());
    world.wait(seconds(60));
    let file = world.disk.text("results");
    assert!(file.starts_with(&older) && file.ends_with(";race;\r\n"), "{file}");
    assert_eq!(world.results(), all_results());
}

#[test]
fn a_file_that_is_moved_away_is_followed_by_one_with_only_the_later_rounds() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.wait(seconds(11));
    world.kill(host);
    world.disk.put("results", b"");
    world.continue_tournament();
    assert_eq!(world.results(), [HEADER.into(), rows(2), rows(3)].concat());
}

#[test]
fn a_new_file_gets_a_byte_order_mark_with_its_first_accent() {
    let (.., plain) = after_a_round(b"", &["Ann", "Bob"]);
    assert!(plain.starts_with(format!("{},{ADDED}\n1,1,Ann,", HEADER.trim()).as_bytes()));
    // Every world draws the same id for its series.
    let plain = plain.to_ascii_uppercase();
    let (.., accented) = after_a_round(&plain, &["José", "Bob"]);
    assert!(accented.starts_with(&["\u{feff}".as_bytes(), &plain].concat()));
    assert!(holds(&accented, "1,1,José,".as_bytes()));
}

#[test]
fn rows_in_a_code_page_keep_their_bytes_and_new_ones_join_them_in_it() {
    let old_row = b"1;1;\xc8\xe2\xe0\xed;9;0;0;;good\r\n";
    let before = [&b"round;rank;name;score;kills;deaths\r\n"[..], old_row].concat();
    let header = format!("{};;;{}\r\n", HEADER.trim(), ADDED).replace(',', ";");
    let (.., after) = after_a_round(&before, &["Иван", "Пётр"]);
    assert!(after.starts_with(&[header.as_bytes(), old_row].concat()));
    assert!(holds(&after, b"\n1;1;\xc8\xe2\xe0\xed;0;0;0;;;0;0;2;1;"));
    assert!(holds(&after, b"\n1;1;\xcf\xb8\xf2\xf0;0;"));

    let (world, host, after) = after_a_round(&before, &["José", "Bob"]);
    assert_eq!(after, [header.as_bytes(), old_row].concat());
    assert!(world.log(host).contains("save it as CSV UTF-8"));
}

#[test]
fn unicode_text_from_excel_stays_that() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let before =
        format!("\u{feff}{},{ADDED}\r\n1,1,Иван,9,0,0\r\n", HEADER.trim()).replace(',', "\t");
    let (.., after) = after_a_round(&utf16(&before), &["José", "Bob"]);
    assert!(after.starts_with(&utf16(&format!("{before}1\t1\tJosé\t"))));
}

#[test]
fn a_row_typed_in_by_hand_with_no_line_end_survives_a_restart() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.wait(seconds(11));
    world.kill(host);
    world.disk.put("results", (world.disk.text("results") + "1,3,Cy,0,0,0").as_bytes());
    world.continue_tournament();
    let cy = "1,3,Cy,0,0,0\n".into();
    assert_eq!(world.results(), [HEADER.into(), rows(1), cy, rows(2), rows(3)].concat());
}

#[test]
fn the_games_of_an_evening_are_told_apart() {
    let mut world = World::new();
    let setup = Setup { people: sense("Ann").people, save: None, ..tournament() };
    let setup = with_results(Setup { files: Default::default(), ..setup });
    let ann = world.play(setup.with(&crate::wars::options::WAIT, 0));
    world.wait(seconds(14));
    world.press(ann, "Esc");
    world.click(ann, "Next game");
    world.press(ann, "Enter");
    world.wait(seconds(14));
    let file = world.disk.text("results");
    let cells = file.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    let rounds: Vec<_> = cells.map(|cells| [cells[0], cells[9], &cells[10][8..]]).collect();
    assert_eq!(rounds, [["1", "1", "-1"], ["1", "2", "-2"]]);
}

#[test]
fn rows_that_a_save_of_format_2_owes_are_added_once() {
    let save = include_bytes!("../../../tests/fixtures/formats/wars-2.save");
    let owed = ["results:0".into(), "owed:1,1,Ann,7,0,0".into()];
    let expected = format!("{HEADER}1,1,Ann,7,0,0\n");
    for before in [HEADER, &expected] {
        let mut world = World::new();
        world.disk.put("save", &[save, journal::entry(&owed).as_bytes()].concat());
        world.disk.put("results", before.as_bytes());
        for _ in 0..2 {
            let host =
                world.headless(with_results(Setup { files: Default::default(), ..tournament() }));
            world.kill(host);
            assert_eq!(world.results(), expected);
        }
    }
}
