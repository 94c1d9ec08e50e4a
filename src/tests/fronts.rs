//! Several fronts on one evening, in one process.

use super::setups::{sense, wars};
use super::world::World;
use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::client::Client;
use crate::client::frontend::{Exit, Front, Session};
use crate::client::group::Joiner;
use crate::games::launch::Setup;
use crate::host::room::{Origin, Role};
use crate::sense::notes::SavedNotes;
use crate::server::table::{Evening, start};
use crate::term::input::Gesture;
use crate::term::theme::{Abilities, Depth};
use crate::ui::game_screen::Venue;
use crate::ui::menu_data::Surroundings;
use crate::ui::settings::Settings;

const ANN: usize = 0;
const BOB: usize = 1;

/// A process with an evening, and a front each for Ann and Bob. Their errands are left undone.
struct Process {
    world: World,
    evening: Evening,
    fronts: [Front; 2],
}

fn guest(name: &str, width: u16, height: u16) -> Front {
    let name = Name::lenient(name);
    let abilities = Abilities { depth: Depth::Full, ascii: false };
    let around = Surroundings::new(name.clone(), String::new());
    let mut front = Front::new(abilities, Settings::parse(""), around);
    let people = vec![(Client::new(name, Role::Player), SavedNotes::default())];
    let session = Session::Live(Box::new(Joiner::new("this process", people)));
    front.enter(session, Venue { is_open: true, ..Venue::default() });
    front.resize(width, height);
    front
}

impl Process {
    fn new(setup: Setup) -> Self {
        let world = World::new();
        let (evening, _) = start::play(setup, Time::START, &mut world.machine()).unwrap();
        let fronts = [guest("Ann", 80, 24), guest("Bob", 120, 35)];
        let mut process = Self { world, evening, fronts };
        process.settle();
        process
    }

    fn settle(&mut self) {
        let mut machine = self.world.machine();
        for _ in 0..4 {
            for front in &mut self.fronts {
                let joiner = front.joiner().unwrap();
                self.evening.serve(joiner, Origin::Remote, Time::START, &mut machine);
                front.advance(Time::START);
            }
        }
    }

    fn press(&mut self, front: usize, keys: &str) {
        for key in keys.split(' ') {
            self.fronts[front].take_gesture(Gesture::Key(key.parse().unwrap()), Time::START);
            self.settle();
        }
    }

    fn screen(&mut self, front: usize) -> String {
        self.fronts[front].draw(Time::START).canvas.text()
    }

    #[track_caller]
    fn expect(&mut self, front: usize, phrase: &str) {
        let screen = self.screen(front);
        assert!(screen.contains(phrase), "no {phrase:?} in\n{screen}");
    }
}

#[test]
fn two_fronts_play_one_game_and_each_sees_only_its_own_secret() {
    let mut process = Process::new(sense(""));
    process.press(ANN, "Enter");
    process.expect(ANN, "Waiting for Bob");
    process.press(BOB, "Enter");
    process.press(ANN, "Enter");
    process.press(BOB, "Right Enter");
    process.expect(ANN, "yours: card 1");
    process.expect(BOB, "yours: card 2");
    assert!(!process.screen(ANN).contains("yours: card 2"));

    let first = if process.screen(ANN).contains("Your turn") { ANN } else { BOB };
    process.press(first, "Enter");
    process.expect(1 - first, "Your turn");
    assert_eq!([ANN, BOB].map(|front| process.screen(front).lines().count()), [24, 35]);
}

#[test]
fn each_front_has_its_own_stack_of_screens() {
    let mut process = Process::new(wars("", Pace::Live));
    process.press(ANN, "Esc");
    process.press(BOB, "t h i Enter");
    process.expect(ANN, "Back to the game");
    assert!(!process.screen(BOB).contains("Back to the game"));
    process.press(ANN, "Esc");
    process.expect(ANN, "Bob: hi");

    process.press(BOB, "Esc Down Enter");
    assert_eq!(process.fronts.each_mut().map(Front::take_exit), [None, Some(Exit::Leave)]);
}
