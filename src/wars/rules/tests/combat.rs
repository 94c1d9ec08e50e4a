//! Weapons, shields, loot, and a ship's end.

use super::*;

const WEAPONS: [(&str, u32, u32); 2] = [("f:p", PHASOR_RANGE, 5), ("f:t", TORPEDO_RANGE, 15)];

/// The life that Bob loses to one shot of Ann's.
fn damage(scene: Scene, shot: &str) -> u32 {
    let (mut bench, [ann, bob]) = scene.classic();
    bench.ask(ann, shot);
    bench.wait(TORPEDO_RANGE * TORPEDO_CELL_TIME);
    FULL.life - bench.vitals(bob).life
}

#[test]
fn a_phasor_does_5_damage_and_a_torpedo_15() {
    let (mut bench, [ann, bob]) = Scene::duel(Free, 2, FULL).classic();
    assert_eq!(bench.ask(ann, "f:p\nf:t"), ["f:p", "f:t"]);
    assert_eq!(
        bench.heard(bob),
        ["damage:5:hit by ann's phasor", "damage:15:hit by ann's torpedo"]
    );
    assert_eq!(bench.vitals(bob), Vitals { life: 80, ..FULL });
    assert_eq!(bench.vitals(ann), Vitals { phasors: 49, torpedoes: 9, ..FULL });
}

#[test]
fn a_shot_reaches_as_far_as_its_range_and_only_ahead() {
    for &pace in Pace::ALL {
        for (shot, range, full) in WEAPONS {
            assert_eq!(damage(Scene::duel(pace, range, FULL), shot), full, "{pace} {shot}");
            assert_eq!(damage(Scene::duel(pace, range + 1, FULL), shot), 0, "{pace} {shot}");
            assert_eq!(
                damage(Scene::duel(pace, 1, FULL), &format!("r:w\n{shot}")),
                0,
                "{pace} {shot}"
            );
        }
    }
}

#[test]
fn a_shot_crosses_sector_borders_and_the_edge_of_the_universe() {
    let edge: Place = "P8:J:1".parse().unwrap();
    for &pace in Pace::ALL {
        for (shot, _, full) in WEAPONS {
            assert_eq!(
                damage(
                    Scene::at(pace).ship(edge, East, FULL).ship(edge.shifted(2, 0), East, FULL),
                    shot
                ),
                full
            );
        }
    }
}

#[test]
fn a_shot_stops_at_the_first_ship_or_solid_thing_but_passes_treasure() {
    for &pace in Pace::ALL {
        for (shot, _, full) in WEAPONS {
            let duel = || Scene::duel(pace, 3, FULL);
            for (thing, expected) in [(Star, 0), (Planet, 0), (BlackHole, 0), (Treasure, full)] {
                assert_eq!(
                    damage(duel().with(thing, east(2)), shot),
                    expected,
                    "{pace} {shot} {thing:?}"
                );
            }
            assert_eq!(damage(duel().ship(east(2), North, FULL), shot), 0);
            assert_eq!(damage(duel().with(Planet, HOME).with(Planet, east(3)), shot), full);
        }
    }
}

#[test]
fn an_empty_weapon_does_not_fire() {
    let (mut bench, [ann, bob]) =
        Scene::duel(Free, 1, Vitals { phasors: 1, torpedoes: 1, ..FULL }).classic();
    bench.ask(bob, "f:p\nf:t");
    assert_eq!([bench.refusal(bob, "f:p"), bench.refusal(bob, "f:t")], ["rule", "rule"]);
    assert_eq!(bench.vitals(ann).life, 80);
}

#[test]
fn raised_shields_stop_a_hit_whole_at_the_cost_of_one() {
    let (mut bench, [ann, bob]) =
        Scene::duel(Free, 1, Vitals { treasure: 50, ..SHIELDED }).classic();
    assert_eq!(bench.ask(ann, "f:t"), ["f:t"]);
    assert_eq!(bench.heard(bob), ["damage:0:shields stopped ann's torpedo"]);
    assert_eq!(bench.vitals(bob), Vitals { shields: 14, treasure: 50, ..SHIELDED });
}

#[test]
fn with_none_left_shields_fall_and_cannot_be_raised() {
    let (mut bench, [ann, bob]) = Scene::duel(Free, 1, Vitals { shields: 1, ..SHIELDED }).classic();
    bench.ask(ann, "f:p\nf:p");
    assert_eq!(bench.refusal(bob, "s:1"), "rule");
    assert_eq!(bench.vitals(bob), Vitals { life: 95, shields: 0, ..FULL });
}

#[test]
fn a_hit_takes_treasure_for_each_point_of_damage_while_there_is_any() {
    let loot = 5 * LOOT_PER_DAMAGE;
    let (mut bench, [ann, bob]) =
        Scene::duel(Free, 1, Vitals { treasure: loot + 2, ..FULL }).classic();
    assert_eq!(
        bench.ask(ann, "f:p\nf:p\nf:p"),
        lines!["treasure:{loot}", "f:p", "treasure:2", "f:p", "f:p"]
    );
    assert_eq!([bench.vitals(ann).treasure, bench.vitals(bob).treasure], [loot + 2, 0]);
}

#[test]
fn a_killer_gets_a_share_of_the_treasure() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, PRIZE).classic();
    assert_eq!(bench.ask(ann, "f:t"), lines!["treasure:{PRIZE_WORTH}", "f:t"]);
    assert_eq!(bench.heard(bob), ["damage:5:destroyed by ann's torpedo"]);
    assert_eq!(bench.vitals(bob).treasure, PRIZE.treasure - PRIZE_WORTH);
    assert_eq!(bench.survey(ann, Occupant::Ship), [HOME]);
}

#[test]
fn scuttling_loses_a_share_of_the_treasure_to_nobody() {
    let (mut bench, [ann, bob]) =
        Scene::duel(Live, 1, Vitals { fuel: 0, treasure: 80, ..SHIELDED }).classic();
    assert_eq!(bench.ask(bob, "scuttle"), ["damage:100:destroyed by scuttling", "scuttle"]);
    bench.wait(NEW_SHIP_TIME);
    assert_eq!(
        [bench.vitals(ann), bench.vitals(bob)],
        [FULL, Vitals { treasure: 80 - 80 / WRECK_PARTS, ..FULL }]
    );
}

#[test]
fn a_new_ship_comes_after_a_wait_with_an_unasked_loc() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, DYING).classic();
    bench.ask(ann, "f:p");
    bench.heard(bob);
    bench.wait(NEW_SHIP_TIME - TICK);
    assert_eq!(bench.heard(bob), [""; 0]);
    bench.wait(TICK);
    assert_eq!(bench.heard(bob), bench.ask(bob, "me:l")[..1]);
    assert_eq!(bench.vitals(bob), FULL);
}

#[test]
fn at_turns_a_new_ship_comes_with_the_next_turn_however_long_that_takes() {
    for wait in [TICK, 10 * NEW_SHIP_TIME] {
        let (mut bench, [ann, bob]) = Scene::duel(Turns, 1, DYING).classic();
        bench.ask(ann, "f:p");
        bench.heard(bob);
        bench.wait(wait);
        assert_eq!(bench.heard(bob), [""; 0]);
        bench.ask(ann, "end");
        assert_eq!(bench.heard(bob), bench.ask(bob, "me:l")[..1]);
        assert_eq!(bench.vitals(bob), FULL);
    }
}

#[test]
fn a_torpedo_ends_with_its_ship_and_with_its_players_seat() {
    let duel = || Scene::at(Live).ship(HOME, East, DYING).ship(east(TORPEDO_RANGE), West, FULL);
    let (mut bench, [ann, bob, cy]) = duel().ship(HOME.shifted(0, 1), North, FULL).classic();
    bench.ask(ann, "f:t");
    bench.ask(cy, "f:p");
    assert_eq!(bench.vitals(ann).life, 0);
    bench.wait(TORPEDO_RANGE * TORPEDO_CELL_TIME);
    assert_eq!(bench.vitals(bob).life, 100);

    let (mut bench, [ann, bob]) = duel().classic();
    bench.ask(ann, "f:t\nquit");
    bench.join_plainly("heir");
    bench.wait(TORPEDO_RANGE * TORPEDO_CELL_TIME);
    assert_eq!(bench.vitals(bob).life, 100);
}
