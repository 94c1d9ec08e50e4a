//! A server that is stopped, killed, or out of disk.

use super::{BOB_BEAT_ANN, MENU, WINNING_GUESS, config, server};
use crate::base::seconds;
use crate::programs::serve::ServerProgram;
use crate::system::ExitStatus;

#[test]
fn a_table_goes_on_after_a_stop_or_a_kill_and_stays_closed() {
    for is_killed in [false, true] {
        let (mut world, server) = server();
        let (ann, _) = world.server_duel(server);
        world.guest_presses(ann, "Esc");
        world.guest_clicks(ann, "Close the table");
        if is_killed {
            world.kill(server);
        } else {
            world.close_terminal(server);
            world.guest_is_left_with(ann, ExitStatus::Well, "your seat is kept");
        }
        let server = world.serve(config());
        let [_, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| world.member(server, name));
        world.guest_sees(cy, "closed: Ann, Bob");
        world.guest_wins(bob);
        assert_eq!(world.ratings(), BOB_BEAT_ANN);
    }
}

#[test]
fn a_kill_at_any_write_of_a_games_end_counts_it_once() {
    for writes in 0..8 {
        let (mut world, server) = server();
        let (_, bob) = world.server_duel(server);
        world.guest_presses(bob, "g Enter");
        world.processes[server].system.fuse.light(writes);
        world.guest_presses(bob, "y");
        world.kill(server);

        let server = world.serve(config());
        let [ann, bob] = ["Ann", "Bob"].map(|name| world.member(server, name));
        assert_eq!(
            world.guest_screen(bob).contains("Your turn"),
            writes == 0,
            "after {writes} writes"
        );
        if writes == 0 {
            world.guest_presses(bob, WINNING_GUESS);
        }
        world.wait(seconds(5));
        assert_eq!(world.ratings(), BOB_BEAT_ANN, "after {writes} writes");

        // The next game must not be taken for that one.
        for guest in [ann, bob] {
            if world.guest_screen(guest).contains("Game over") {
                world.guest_presses(guest, "Esc");
            }
        }
        world.begin_duel(ann, bob);
        world.guest_wins(bob);
        assert!(world.ratings()[1].ends_with(" 2 2"), "after {writes} writes");
    }
}

#[test]
fn on_a_full_disk_play_goes_on_and_its_result_is_recorded_later_even_after_a_kill() {
    for is_killed in [false, true] {
        let (mut world, mut server) = server();
        let (_, bob) = world.server_duel(server);
        // The file of results has room set aside.
        let full = ["server/parlor.db", "server/table-1.save"];
        full.iter().for_each(|path| world.disk.set_full(path, true));
        world.guest_wins(bob);
        let cy = world.member(server, "Cy");
        world.guest_sees(cy, "You are a visitor");
        world.guest_presses(cy, "Down Enter Enter");
        world.guest_sees(cy, "cannot keep results");
        assert!(world.ratings().is_empty() && world.log(server).contains("results are waiting"));
        if is_killed {
            world.kill(server);
            server = world.serve(config());
        }
        full.iter().for_each(|path| world.disk.set_full(path, false));
        world.wait(seconds(6));
        assert_eq!(world.ratings(), BOB_BEAT_ANN);
        let bob = world.member(server, "Bob");
        world.guest_sees_no(bob, "Your turn");
    }
}

#[test]
fn those_who_do_not_come_back_after_a_kill_lose_nothing() {
    let (mut world, server) = server();
    world.server_duel(server);
    world.kill(server);
    let server = world.serve(config());
    world.wait(seconds(610));
    let ann = world.member(server, "Ann");
    world.guest_sees(ann, "1 table");
    assert_eq!((world.ratings().len(), world.deadline(server)), (0, None));
}

#[test]
fn a_damaged_save_costs_only_its_table_and_a_second_server_is_kept_out() {
    let (mut world, server) = server();
    let second = world.spawn(|now, system| ServerProgram::start(config(), now, system));
    assert!(second.unwrap_err().contains("another parlor is using it"));
    world.kill(server);
    world.disk.put("server/table-0.save", b"parlor-save:3\nnonsense\n");
    let server = world.serve(config());
    assert!(world.log(server).contains("table 0 does not go on"));
    let ann = world.member(server, "Ann");
    world.guest_sees(ann, MENU);
    world.guest_presses(ann, "Tab Enter Enter");
    world.guest_sees(ann, "~Bolt");
}

#[test]
fn a_game_that_is_won_after_a_restart_counts_although_the_loser_is_not_back() {
    let (mut world, server) = server();
    world.server_duel(server);
    world.kill(server);
    let server = world.serve(config());
    let bob = world.member(server, "Bob");
    world.guest_wins(bob);
    assert_eq!(world.ratings(), BOB_BEAT_ANN);
    assert_eq!(world.query("SELECT uid FROM games WHERE seconds NOT NULL"), [""; 0]);
}

#[test]
fn whoever_ran_a_table_runs_it_again_although_another_is_back_first() {
    let (mut world, server) = server();
    let guests = ["Ann", "Bob"].map(|name| world.member(server, name));
    world.gather(&guests);
    world.kill(server);
    let server = world.serve(config());
    let bob = world.member(server, "Bob");
    world.guest_sees(bob, "hosted by Bob");
    world.member(server, "Ann");
    world.guest_sees(bob, "hosted by Ann");
}
