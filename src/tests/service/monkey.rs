//! Random keys, clicks, broken links and restarts. Nothing may panic or spin, or count twice.

use super::{config, server};
use crate::base::{GameRng, millis, seconds};
use crate::system::GuestNews;

const KEYS: [&str; 20] = [
    "\r", "\r", "\r", "\r", "\x1b[B", "\x1b[B", "\x1b[B", "\x1b[A", "\x1b[C", "\x1b", "\x1b", "\t",
    "g", "y", "n", "b", "k", "i", "r", "c",
];
const NAMES: [&str; 5] = ["Ann", "Bob", "Cy", "Di", "Ed"];

fn run(seed: u64, steps: usize) {
    let (mut world, mut server) = server();
    let mut rng = GameRng::new(seed);
    let mut guests = NAMES.map(|name| world.member(server, name));
    for _ in 0..steps {
        let index = rng.below(guests.len());
        let (guest, name) = (guests[index], NAMES[index]);
        match rng.below(400) {
            _ if !world.is_guest_connected(guest) => {
                guests[index] = if rng.percent(70) {
                    world.member(server, name)
                } else {
                    world.ssh(server, "Zed", None)
                };
            }
            0 => {
                world.kill(server);
                world.disk.is_full.set(false);
                world.disk.release_jobs();
                server = world.serve(config());
            }
            1 => world.command(
                server,
                &format!("/{} {name}", rng.choose(&["kick", "free", "free", "reset"]).unwrap()),
            ),
            2 => world.disk.is_full.set(rng.percent(30)),
            3 => guests[index] = world.member(server, name),
            4 => [GuestNews::Silent, GuestNews::Recovered]
                .into_iter()
                .for_each(|it| world.tell_of_guest(guest, it)),
            5 => world.resize_guest(guest, 60 + rng.below(80) as u16, 20 + rng.below(30) as u16),
            6 => _ = world.script(
                "hi:2\nmenu:\nj:Ann\nchar:99\nterminal:0:9999:256:0\nclick:65535:0\nkey:Enter\n",
            ),
            7 => world.wait(seconds(20)),
            60..70 => world.disk.hold_jobs(),
            70..110 => world.disk.release_jobs(),
            8..60 => world.guest_types(
                guest,
                &format!("\x1b[<0;{};{}M", 1 + rng.below(80), 1 + rng.below(24)),
            ),
            _ => world.guest_types(guest, rng.choose(&KEYS).unwrap()),
        }
        world.wait(millis(rng.below(100) as u64));
    }
    let uneven = "SELECT format('%d', account) FROM ratings GROUP BY account
        HAVING sum(games) != (SELECT count(rating_change) FROM placings WHERE placings.account = ratings.account)";
    assert_eq!(world.query(uneven), [""; 0], "seed {seed}");
}

#[test]
fn a_short_day() {
    run(0, 1500);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_days() {
    (1..=100).for_each(|seed| run(seed, 3000));
}
