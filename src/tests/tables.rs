//! One server with several tables.

use super::setups::{locked, sense, visit, wars};
use super::world::World;
use crate::base::{Pace, seconds};
use crate::games::{JoinConfig, Launch, Setup};
use crate::lab::simulation::Running;
use crate::programs::headless::HeadlessHost;
use crate::server::start::NewTable;

#[test]
fn two_tables_play_different_games_behind_one_port_and_one_login() {
    let mut world = World::new();
    let first = locked(sense(""), "sesame");
    let server = Running::spawn(&mut world, |now, system| HeadlessHost::start(first, now, system));
    let server = server.unwrap();
    let join = |world: &mut World, name| {
        world.start(Launch::Join(JoinConfig { password: Some("sesame".into()), ..visit(name) }))
    };
    let [ann, bob] = ["Ann", "Bob"].map(|name| join(&mut world, name));
    world.begin(&[ann, bob]);

    let (now, system) = (world.now, &mut world.processes[server.pid].system);
    let second = Setup { bots: Some(1), ..locked(wars("", Pace::Live), "sesame") };
    let second = NewTable::play(second, system).unwrap();
    server.get_mut().server.add_table(second, now, system).unwrap();
    // A name is taken at one table only.
    let captain = join(&mut world, "Ann");
    world.wait(seconds(4));
    world.expect(captain, "~Bolt");

    let ship = world.ship(captain);
    world.attack_in_turn(&[ann, bob]);
    world.press(captain, "e");
    world.wait(seconds(1));
    assert_ne!(world.ship(captain), ship);
    world.expect(ann, "attacked");
    assert!(!world.heard(captain).contains("shot:") && !world.heard(bob).contains("~Bolt"));

    world.close_terminal(server.pid);
    for pid in [ann, bob, captain] {
        assert!(world.failure(pid).contains("ended the game"));
    }
}

#[test]
fn a_wrong_password_at_one_table_slows_that_address_at_another() {
    let mut world = World::new();
    let setup = locked(sense(""), "sesame");
    let server = Running::spawn(&mut world, |now, it| HeadlessHost::start(setup.clone(), now, it));
    let server = server.unwrap();
    world.dial_from([192, 0, 2, 77]);
    world.script("pw:guess\n");
    let (now, system) = (world.now, &mut world.processes[server.pid].system);
    let second = NewTable::play(setup, system).unwrap();
    server.get_mut().server.add_table(second, now, system).unwrap();
    let script = world.script("pw:sesame\n");
    assert_eq!(world.heard(script), "");
    world.wait(seconds(2));
    assert_eq!(world.heard(script), "pw\n");
}
