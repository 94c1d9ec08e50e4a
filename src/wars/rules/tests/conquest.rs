//! Teams, beacons and homes.

use std::collections::BTreeSet;

use super::*;
use crate::base::{Mode, Skill};
use crate::host::room::Origin;
use crate::wars::modes::conquest::tuning::*;
use crate::wars::report::Report;
use crate::wars::space::Heading::South;
use crate::wars::team::{Beacon, Sides, Team};

const FORTIFIED_WORTH: u32 = Beacon::FORTIFIED_WORTH;

fn conquest(pace: Pace, teams: usize) -> Scene {
    Scene::at(pace).options(|options| {
        options.mode = Mode::Conquest;
        options.teams = &Team::ALL[..teams];
        options.countdown = Duration::ZERO;
    })
}

/// The middle beacon is at `HOME`. Ann of Red faces it from the next cell, and Bob is of this team.
fn approach(pace: Pace, bob: Place, vitals: Vitals, team: Team) -> Scene {
    let scene = conquest(pace, 2).with(Planet, HOME).ship(HOME.shifted(-1, 0), East, FULL);
    let scene = scene.ship(bob, West, vitals).record("career:ann:0:60:red:1:0:0");
    scene.record(format!("career:bob:0:60:{team}:1:0:0"))
}

/// The reports that someone gets who comes to watch now.
fn reports(bench: &mut Bench) -> Vec<Report> {
    let eve = bench.enter("hi:2\nwatch:eve");
    bench.wait(millis(200));
    let heard = bench.heard(eve);
    bench.ask(eve, "quit");
    heard.iter().rev().filter_map(|line| Report::parse(line)).collect()
}

/// Who holds the middle beacon, and each team's score.
fn state(bench: &mut Bench) -> (Option<Team>, Vec<u32>) {
    let reports = reports(bench);
    let holder = reports.iter().find_map(|report| match report {
        Report::Beacons(beacons) => Some(beacons[0].holder),
        _ => None,
    });
    let scores = reports.iter().find_map(|report| match report {
        Report::Teams(teams) => Some(teams.iter().map(|team| team.score).collect()),
        _ => None,
    });
    (holder.unwrap(), scores.unwrap())
}

/// Each captain's team, or `-` for none.
fn teams(bench: &mut Bench) -> String {
    let captains = reports(bench).into_iter().find_map(|report| match report {
        Report::Captains(captains) => Some(captains),
        _ => None,
    });
    let teams = captains.unwrap().into_iter().map(|(_, it)| it.team.map_or("-", Team::word));
    teams.collect::<Vec<_>>().join(" ")
}

fn add_bots(bench: &mut Bench, count: usize) {
    for number in 0..count {
        let bot = bench.connect_from(Origin::Bot(Skill::Normal));
        bench.ask(bot, &format!("j:~Bot{number}"));
    }
}

#[test]
fn a_landing_takes_a_beacon_which_then_scores_each_second() {
    let (mut bench, [ann]) = approach(Live, FAR, FULL, Team::Blue).with_reports();
    assert_eq!(state(&mut bench), (None, vec![0, 0]));
    bench.ask(ann, "m:1\nm:3");
    bench.wait(seconds(10));
    assert_eq!(state(&mut bench), (Some(Team::Red), vec![10 * beacon_points(Live), 0]));
}

#[test]
fn at_turns_a_beacon_scores_each_time_that_all_have_had_a_turn() {
    let (mut bench, [ann, bob]) = approach(Turns, FAR, FULL, Team::Blue).with_reports();
    bench.ask(ann, "m:1");
    bench.wait(seconds(60));
    assert_eq!(state(&mut bench).1, [0, 0]);
    for peer in [bob, ann, bob] {
        bench.ask(peer, "end");
    }
    assert_eq!(state(&mut bench).1, [2 * beacon_points(Turns), 0]);
}

#[test]
fn only_an_enemy_who_is_near_keeps_a_beacon_from_being_taken() {
    let cases = [
        (BEACON_GUARD, Team::Blue, None),
        (BEACON_GUARD + 1, Team::Blue, Some(Team::Red)),
        (1, Team::Red, Some(Team::Red)),
    ];
    for (cells, team, holder) in cases {
        let (mut bench, [ann]) = approach(Live, east(cells), FULL, team).with_reports();
        bench.ask(ann, "m:1");
        assert_eq!(state(&mut bench).0, holder, "{team} at {cells}");
    }
}

#[test]
fn a_teammate_who_is_near_fortifies_a_beacon_until_it_changes_hands() {
    let scene = approach(Live, east(BEACON_GUARD), FULL, Team::Red);
    let scene = scene.ship(HOME.shifted(0, -9), South, FULL).record("career:cy:0:60:blue:1:0:0");
    let (mut bench, [ann, bob, cy]) = scene.with_reports();
    bench.ask(ann, "m:1\nm:3\nm:3");
    bench.ask(bob, "r:e\nm:3");
    bench.wait(seconds(5));
    let earned = 5 * FORTIFIED_WORTH * beacon_points(Live);
    assert_eq!(state(&mut bench), (Some(Team::Red), vec![earned, 0]));
    let is_fortified = |it: &Report| matches!(it, Report::Beacons(all) if all[0].is_fortified);
    let mut restored = scene.restored(&bench.host.snapshot()).unwrap();
    assert!(reports(&mut restored).iter().any(is_fortified));
    bench.time(cy, "m:3\nm:3\nm:3");
    let (_, before) = state(&mut bench);
    bench.wait(seconds(5) - millis(200));
    let after = vec![before[0], before[1] + 5 * beacon_points(Live)];
    assert_eq!(state(&mut bench), (Some(Team::Blue), after));
}

#[test]
fn at_turns_the_teams_alternate_in_an_order_that_is_drawn() {
    let orders: BTreeSet<_> = (0..12)
        .map(|seed| {
            let mut bench = conquest(Turns, 2).seed(seed).options(|it| it.wait = 4).unscripted();
            let eve = bench.enter("hi:2\nwatch:eve");
            let captains = ["a", "b", "c", "d"].map(|name| bench.join_plainly(name));
            for &captain in captains.iter().cycle().take(12) {
                bench.ask(captain, "end");
            }
            let turns = of_kind("turn", bench.heard(eve));
            turns[..4].iter().filter_map(|turn| turn.split(':').nth(1)).collect::<String>()
        })
        .collect();
    assert_eq!(orders, ["abcd", "badc"].map(String::from).into());
}

#[test]
fn destroying_the_guard_scores_and_takes_the_beacon_and_the_new_ship_starts_at_home() {
    let (mut bench, [ann, bob]) = approach(Live, east(2), DYING, Team::Blue).with_reports();
    bench.time(ann, "m:1\nf:p");
    assert_eq!(state(&mut bench), (Some(Team::Red), vec![kill_points(Live), 0]));
    bench.wait(RESPAWN_DELAY);
    bench.heard(bob);
    assert!(bench.place(bob).distance(east(2 * BEACON_SPACING.unsigned_abs())) <= HOME_REACH);
}

#[test]
fn teammates_cannot_hurt_each_other_and_are_not_counted_as_opponents() {
    let (mut bench, [ann, bob]) = approach(Live, HOME, FULL, Team::Red).classic();
    bench.time(ann, "f:t\nf:p");
    assert_eq!(bench.vitals(bob), FULL);
    assert_eq!(bench.data(ann, "v:u"), []);
}

#[test]
fn the_first_team_to_the_goal_wins_together() {
    let scene = approach(Live, FAR, FULL, Team::Red).goal(Some(3 * beacon_points(Live)));
    let (mut bench, [ann, bob]) = scene.with_reports();
    bench.ask(ann, "m:1");
    bench.wait(seconds(3));
    let heard = bench.heard(bob);
    assert!(heard.windows(2).any(|pair| pair == ["victors:red", "won:ann"]), "{heard:?}");
    assert_eq!(bench.host.standings().unwrap().winners().count(), 2);
}

#[test]
fn stars_part_the_arms_of_three_teams() {
    let mut bench = conquest(Live, 3).unscripted();
    let ann = bench.join_plainly("ann");
    for (east, south) in [(6, -6), (-12, -12)] {
        let corner = crate::wars::modes::conquest::tuning::MIDDLE.shifted(east, south);
        let star = Occupant::Thing(crate::wars::chart::Thing::Star);
        assert_eq!(bench.occupant(ann, corner), Some(star));
    }
}

#[test]
fn every_home_is_as_far_from_the_beacons_and_the_other_homes() {
    for count in 2..=4 {
        let mut bench = conquest(Live, count).unscripted();
        let ann = bench.join_plainly("ann");
        let (mut homes, mut beacons) = (Vec::new(), Vec::new());
        for report in reports(&mut bench) {
            match report {
                Report::Teams(teams) => homes = teams.iter().map(|team| team.home).collect(),
                Report::Beacons(all) => beacons = all.iter().map(|beacon| beacon.place).collect(),
                _ => {}
            }
        }
        let planets = [homes.clone(), beacons].concat();
        let distances = |home: &Place| {
            let mut distances: Vec<_> = planets.iter().map(|it| it.distance(*home)).collect();
            distances.sort_unstable();
            distances
        };
        assert_eq!(homes.len(), count);
        assert!(homes.iter().all(|home| distances(home) == distances(&homes[0])));
        for planet in planets {
            assert_eq!(bench.occupant(ann, planet), Some(Occupant::Thing(Planet)));
        }
    }
}

#[test]
fn people_are_spread_evenly_and_bots_fill_the_gaps_or_stand_by() {
    let mut bench = conquest(Live, 2).unscripted();
    bench.join("ann");
    add_bots(&mut bench, 3);
    assert_eq!(teams(&mut bench), "red blue red blue");
    let bob = bench.join("bob");
    assert_eq!(teams(&mut bench), "red blue red - blue");
    bench.ask(bob, "quit");
    assert_eq!(teams(&mut bench), "red blue red blue");
}

#[test]
fn people_can_all_be_one_team_against_the_bots() {
    let mut bench = conquest(Live, 3).options(|it| it.sides = Sides::Together).unscripted();
    bench.join("ann");
    bench.join("bob");
    add_bots(&mut bench, 4);
    assert_eq!(teams(&mut bench), "red red blue green blue green");
}

#[test]
fn a_team_can_be_chosen_where_the_host_allows_it_until_the_first_move() {
    let mut bench = conquest(Live, 2).options(|it| it.sides = Sides::Chosen).unscripted();
    let ann = bench.join_plainly("ann");
    add_bots(&mut bench, 1);
    assert_eq!(bench.refusal(ann, "team:green"), "arg");
    bench.ask(ann, "team:blue");
    assert_eq!(teams(&mut bench), "blue red");
    bench.ask(ann, "f:p");
    assert_eq!(bench.refusal(ann, "team:red"), "rule");

    let mut bench = conquest(Live, 2).unscripted();
    let ann = bench.join_plainly("ann");
    assert_eq!(bench.refusal(ann, "team:blue"), "state");
}

#[test]
fn a_save_keeps_teams_beacons_and_scores_and_refuses_a_team_that_is_not_playing() {
    let scene = approach(Turns, FAR, FULL, Team::Blue);
    let (mut bench, [ann, bob]) = scene.with_reports();
    bench.ask(ann, "m:1");
    bench.ask(bob, "end");
    let save = bench.host.snapshot();
    let mut restored = scene.restored(&save).unwrap();
    assert_eq!(state(&mut restored), (Some(Team::Red), vec![beacon_points(Turns), 0]));
    assert_eq!(teams(&mut restored), "red blue");
    for record in [
        "conquest:0:0:green::::",
        "conquest:0:0:red:::::5",
        "career:ann:0:0:green:0:0:0",
        "conquest:0",
        "hoard:1",
    ] {
        assert!(scene.restored(&[save.as_slice(), &[record.into()]].concat()).is_err(), "{record}");
    }
}
