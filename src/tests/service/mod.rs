//! A standing server, and its guests by SSH and by `--join`.

mod admin;
mod formats;
mod joining;
mod menu;
mod monkey;
mod names;
mod ratings;
mod restarts;
mod tables;

use super::setups::{cards, hosting};
use super::world::guests::Guest;
use super::world::{Pid, World};
use crate::base::seconds;
use crate::programs::serve::ServerProgram;
use crate::service::ServiceConfig;

/// Only a guest at the menu sees this.
const MENU: &str = "Learn to play";

/// Ann's key is an admin's.
pub fn config() -> ServiceConfig {
    ServiceConfig {
        hosting: hosting(),
        folder: "server".into(),
        admins: vec!["Ann's key".into()],
        pictures: Some(("cards".into(), cards(4))),
    }
}

fn server() -> (World, Pid) {
    let mut world = World::new();
    let server = world.serve(config());
    (world, server)
}

impl World {
    pub fn serve(&mut self, config: ServiceConfig) -> Pid {
        self.spawn(|now, system| ServerProgram::start(config, now, system)).unwrap()
    }

    /// With a key of their own.
    fn member(&mut self, server: Pid, name: &str) -> Guest {
        self.ssh(server, name, Some(&format!("{name}'s key")))
    }

    /// The text of each row, with spaces between its columns.
    fn query(&self, sql: &str) -> Vec<String> {
        let database = self.disk.database("server/parlor.db");
        let database = database.borrow();
        let mut statement = database.prepare(sql).unwrap();
        statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    /// Each as `NAME KIND RATING GAMES WINS`.
    fn ratings(&self) -> Vec<String> {
        self.query(
            "SELECT format('%s %s %.0f %d %d', name, kind, rating, games, wins)
            FROM ratings JOIN accounts ON id = account ORDER BY name, kind",
        )
    }

    #[track_caller]
    fn guest_chooses(&mut self, guest: Guest, phrases: &[&str]) {
        phrases.iter().for_each(|phrase| self.guest_clicks(guest, phrase));
    }

    #[track_caller]
    fn guest_goes_to_menu(&mut self, guest: Guest) {
        for _ in 0..3 {
            if !self.guest_screen(guest).contains("Leave for the main menu") {
                self.guest_presses(guest, "Esc");
            }
        }
        self.guest_clicks(guest, "Leave for the main menu");
        self.guest_sees(guest, MENU);
    }

    /// The first opens a table of Shoddy Sense, and the others join it.
    #[track_caller]
    fn gather(&mut self, guests: &[Guest]) {
        self.guest_presses(guests[0], "Down Enter Down Enter");
        for &guest in &guests[1..] {
            self.guest_clicks(guest, "Shoddy Sense classic");
            self.guest_presses(guest, "Enter");
        }
    }

    /// From the lobby. The organiser hides card 1, and the other card 2. It is the other's turn.
    #[track_caller]
    fn begin_duel(&mut self, organiser: Guest, other: Guest) {
        self.guest_presses(organiser, "Enter");
        self.guest_clicks(organiser, "card 1");
        self.guest_clicks(other, "card 2");
        if self.guest_screen(organiser).contains("Your turn") {
            self.guest_presses(organiser, "Enter");
        }
        self.guest_sees(other, "Your turn");
    }

    /// Ann and Bob are in a duel, which Bob wins with [`WINNING_GUESS`].
    fn server_duel(&mut self, server: Pid) -> (Guest, Guest) {
        let [ann, bob] = ["Ann", "Bob"].map(|name| self.member(server, name));
        self.gather(&[ann, bob]);
        self.begin_duel(ann, bob);
        (ann, bob)
    }

    fn guest_wins(&mut self, guest: Guest) {
        self.guest_presses(guest, WINNING_GUESS);
        self.wait(seconds(5));
        self.guest_sees(guest, "You win!");
    }

    #[track_caller]
    fn recovery_code(&mut self, guest: Guest) -> String {
        code_in(&self.guest_screen(guest))
    }
}

const WINNING_GUESS: &str = "g Enter y";
/// After one duel between newcomers.
const BOB_BEAT_ANN: [&str; 2] = ["Ann sense 921 1 0", "Bob sense 1079 1 1"];

#[track_caller]
fn code_in(text: &str) -> String {
    let mut words = text.split([' ', '.', '│', '\n']);
    words.find(|word| word.len() == 19 && word.matches('-').count() == 3).expect(text).into()
}
