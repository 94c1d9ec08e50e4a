//! Several fronts on one evening, in one process.

use crate::base::{Name, Pace, Time};
use crate::client::{Client, ClientGroup, Exit, Frontend, Session};
use crate::games::Setup;
use crate::host::room::{Origin, Role};
use crate::sense::SavedNotes;
use crate::server::Server;
use crate::server::start::NewTable;
use crate::term::{Abilities, Depth, RawInput};
use crate::tests::setups::{sense, wars};
use crate::tests::world::World;
use crate::ui::{HostingInfo, MenuData, Settings};

const ANN: usize = 0;
const BOB: usize = 1;

/// A process with an evening, and a frontend each for Ann and Bob. Their commands are left undone.
struct Process {
    world: World,
    server: Server,
    fronts: [Frontend; 2],
}

fn guest(name: &str, width: u16, height: u16) -> Frontend {
    let name = Name::lenient(name);
    let abilities = Abilities::new(Depth::Palette, false);
    let menu_data = MenuData::new(name.clone(), String::new());
    let mut frontend =
        Frontend::new(abilities, Settings::parse("learned = classic, race"), menu_data);
    let people = vec![(Client::new(name, Role::Player), SavedNotes::default())];
    let session = Session::Live(Box::new(ClientGroup::new("this process", people)));
    frontend.enter(session, HostingInfo { is_open: true, ..HostingInfo::default() });
    frontend.resize(width, height);
    frontend
}

impl Process {
    fn new(setup: Setup) -> Self {
        let world = World::new();
        let table = NewTable::play(setup, &mut world.system()).unwrap();
        let (server, _) = Server::start(table, Time::START, &mut world.system()).unwrap();
        let fronts = [guest("Ann", 80, 24), guest("Bob", 120, 35)];
        let mut process = Self { world, server, fronts };
        process.settle();
        process
    }

    fn settle(&mut self) {
        let mut system = self.world.system();
        for _ in 0..4 {
            for frontend in &mut self.fronts {
                let joiner = frontend.group().unwrap();
                self.server.table_mut().pump(
                    Some((joiner, Origin::Remote.into())),
                    Time::START,
                    &mut system,
                );
                frontend.advance(Time::START);
            }
        }
    }

    fn press(&mut self, frontend: usize, keys: &str) {
        for key in keys.split(' ') {
            self.fronts[frontend].take_raw_input(RawInput::Key(key.parse().unwrap()), Time::START);
            self.settle();
        }
    }

    fn screen(&mut self, frontend: usize) -> String {
        self.fronts[frontend].draw(Time::START).canvas.text()
    }

    #[track_caller]
    fn expect(&mut self, frontend: usize, phrase: &str) {
        let screen = self.screen(frontend);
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
    assert_eq!([ANN, BOB].map(|frontend| process.screen(frontend).lines().count()), [24, 35]);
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
    assert_eq!(process.fronts.each_mut().map(Frontend::take_exit), [None, Some(Exit::Leave)]);
}
