//! The same rules under a mode that is not the race.

use super::*;
use crate::base::slab::Id;
use crate::wars::rules::mode::{Deed, Mode, Payout};
use crate::wars::rules::players::{PlayerId, Players};

/// The first two players are a team. Treasure counts for nothing, and the first kill wins.
struct FirstBlood {
    team: [PlayerId; 2],
}

impl Mode for FirstBlood {
    fn goal(&self) -> u32 {
        1
    }

    fn teammates(&self, player: PlayerId) -> &[PlayerId] {
        match self.team.iter().position(|&member| member == player) {
            Some(0) => &self.team[1..],
            Some(_) => &self.team[..1],
            None => &[],
        }
    }

    fn judge(&mut self, _: Deed, _: &Players) -> Payout {
        Payout::default()
    }

    fn score(&self, player: PlayerId, players: &Players) -> u32 {
        players[player].kills
    }
}

fn first_blood(scene: Scene) -> Scene {
    scene.mode(|| Box::new(FirstBlood { team: [0, 1].map(PlayerId::from_index) }))
}

#[test]
fn a_teammate_is_neither_hurt_nor_counted_as_an_enemy() {
    let scene = first_blood(Scene::duel(Free, 1, FULL).ship(FAR, East, FULL));
    let (mut bench, [ann, bob, cy]) = scene.classic();
    bench.ask(ann, "f:t");
    assert_eq!(bench.vitals(bob), FULL);
    assert_eq!(bench.data(ann, "v:u"), [255, 1]);
    assert_eq!(bench.data(cy, "v:u"), [7 * 16 + 7, 2]);
}

#[test]
fn the_mode_decides_what_scores_and_who_wins() {
    let scene = Scene::at(Live).with(Treasure, east(1)).ship(HOME, East, FULL);
    let scene = first_blood(scene.ship(FAR, East, FULL).ship(east(2), West, DYING));
    let (mut bench, [ann, _, _]) = scene.greeted();
    assert_eq!(of_kind("treasure", bench.ask(ann, "m:1")), [""; 0]);
    bench.wait(CELL_TIME);
    let answer = bench.ask(ann, "f:p");
    assert_eq!(answer[answer.len() - 2..], ["board:ann:1:1:0:bob:0:0:0:cy:0:0:0", "won:ann"]);
}
