//! What a server and a History of 0.3.0 have stored.

use super::{BOB_BEAT_ANN, config};
use crate::tests::world::World;

const RESULTS: &[u8] = include_bytes!("../../../tests/fixtures/formats/server-1.results");
const TABLE: &[u8] = include_bytes!("../../../tests/fixtures/formats/server-table-3.save");

impl World {
    fn copy_database(&self, sample: &str, to: &str) {
        let path = format!(
            "file:{}/tests/fixtures/formats/{sample}?immutable=1",
            env!("CARGO_MANIFEST_DIR")
        );
        let database = self.disk.database(to);
        database.borrow_mut().restore(rusqlite::MAIN_DB, path, None::<fn(_)>).unwrap();
    }
}

#[test]
fn a_servers_people_ratings_puzzles_replays_and_tables_open() {
    let mut world = World::new();
    world.copy_database("server-1.db", "server/parlor.db");
    world.disk.put("server/results.log", RESULTS);
    world.disk.put("server/table-1.save", TABLE);
    let server = world.serve(config());
    let ann = world.member(server, "Ann");
    assert_eq!(world.ratings(), BOB_BEAT_ANN);
    world.guest_sees(ann, "Game over");
    let bob = world.ssh(server, "Bob", None);
    world.guest_types(bob, "TGNZ-R7VT-2PMG-RW75\r");
    world.guest_goes_to_menu(bob);
    world.guest_sees(bob, "closed: Ann");
    world.guest_clicks(bob, "Today's puzzle (go on)");
    world.guest_sees(bob, "score 2");
    world.guest_presses(bob, "Esc");
    world.guest_clicks(bob, "Settings");
    world.guest_sees(bob, "◄ dark ►");
    world.guest_presses(bob, "Esc");
    world.guest_clicks(bob, "Your games");
    world.guest_presses(bob, "Enter End");
    world.guest_sees(bob, "Bob wins!");
    let cy = world.member(server, "Cy");
    world.guest_sees(cy, "banned");
}

#[test]
fn a_servers_file_of_results_fills_in_what_its_database_lacks() {
    let mut world = World::new();
    world.copy_database("server-1.db", "server/parlor.db");
    for table in ["placings", "games", "ratings"] {
        world.query(&format!("DELETE FROM {table}"));
    }
    world.disk.put("server/results.log", RESULTS);
    world.serve(config());
    assert_eq!(world.ratings(), BOB_BEAT_ANN);
}

#[test]
fn a_history_opens_with_its_games_evenings_and_puzzles() {
    let mut world = World::new();
    world.copy_database("home-1.db", "parlor.db");
    let menu = world.menu();
    world.expect(menu, "Today's puzzle (go on)");
    world.click(menu, "History");
    world.press(menu, "Right");
    world.expect_words(menu, "2 games ♛ Bob, with 4 points");
    world.press(menu, "Left Enter End");
    world.expect(menu, "Bob wins!");
}
