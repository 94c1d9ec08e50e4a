//! Waiting, timed rounds, pauses and the last round.

use super::*;
use crate::host::referee::Direction;
use crate::host::room::LogEntry;
use crate::wire::GameResult;

fn results(bench: &mut Bench) -> Vec<GameResult> {
    let finished = |entry| match entry {
        LogEntry::Finished(result) => Some(result),
        _ => None,
    };
    bench.host.take_log().into_iter().filter_map(finished).collect()
}

/// Each standing as `place name score kills deaths`.
fn rows(result: &GameResult) -> Vec<String> {
    let standings = result.standings.iter();
    standings
        .map(|it| format!("{} {} {} {} {}", it.place, it.name, it.score, it.kills, it.deaths))
        .collect()
}

fn direct(bench: &mut Bench, direction: Direction) -> Result<(), &'static str> {
    let outcome = bench.host.direct(direction, bench.now);
    bench.wait(Duration::ZERO);
    outcome
}

fn timed(scene: Scene, limit: u64) -> Scene {
    scene.options(|options| options.time = Some(seconds(limit)))
}

#[test]
fn the_first_round_waits_for_its_captains_and_its_time_starts_with_them() {
    for &pace in Pace::ALL {
        let mut bench = timed(Scene::at(pace), 10).options(|it| it.wait = 2).unscripted();
        let ann = bench.join_plainly("ann");
        bench.enter("watch:eve");
        bench.wait(seconds(60));
        assert_eq!(bench.refusal(ann, "s:1"), "state");
        bench.join_plainly("bob");
        assert_eq!(bench.ask(ann, "s:1"), ["s:1"], "{pace}");
        bench.wait(seconds(10) - TICK);
        assert_eq!(results(&mut bench), []);
        bench.wait(TICK);
        assert_eq!(results(&mut bench).len(), 1);
    }
}

#[test]
fn the_console_can_start_a_round_that_is_waiting() {
    let mut bench = Scene::at(Live).options(|it| it.wait = 8).unscripted();
    let ann = bench.join_plainly("ann");
    let eve = bench.enter("hi:2\nwatch:eve");
    assert_eq!(of_kind("stage", bench.heard(eve)).last().unwrap(), "stage:waiting:1:8");
    assert_eq!(direct(&mut bench, Direction::Start), Ok(()));
    assert_eq!(bench.ask(ann, "s:1"), ["s:1"]);
    assert!(direct(&mut bench, Direction::Start).is_err());
}

#[test]
fn when_time_runs_out_the_leader_wins_and_every_captain_has_a_row() {
    let scene = Scene::duel(Live, 1, DYING).ship(FAR, East, Vitals { treasure: 70, ..FULL });
    let scene = scene.ship(FAR.shifted(30, 0), East, Vitals { treasure: 90, ..FULL });
    let (mut bench, [ann, _, cy, p3]) = timed(scene, 30).greeted();
    bench.ask(ann, "f:p");
    bench.ask(cy, "quit");
    bench.cut(p3);
    bench.wait(seconds(30));
    let results = results(&mut bench);
    assert_eq!(rows(&results[0]), ["1 p3 90 0 0", "2 cy 70 0 0", "3 ann 0 1 0", "3 bob 0 0 1"]);
    assert_eq!(of_kind("won", bench.heard(ann)), ["won:p3"]);
}

#[test]
fn no_round_follows_the_last() {
    for &pace in Pace::ALL {
        let scene = timed(Scene::duel(pace, 3, FULL), 5).options(|it| it.rounds = 2);
        let (mut bench, [ann, _]) = scene.classic();
        bench.wait(seconds(600));
        let rounds: Vec<_> = results(&mut bench).iter().map(|result| result.round).collect();
        assert_eq!(rounds, [Some(1), Some(2)]);
        assert!(bench.host.is_finished());
        assert_eq!(bench.refusal(ann, "m:1"), "state");
        assert_eq!(bench.host.deadline(), None);
    }
}

#[test]
fn a_pause_stops_the_round_clock_torpedoes_and_orders() {
    let (mut bench, [ann, bob]) = timed(Scene::duel(Live, 4, FULL), 11).classic();
    bench.ask(ann, "f:t");
    direct(&mut bench, Direction::Pause).unwrap();
    assert!(direct(&mut bench, Direction::Pause).is_err());
    bench.wait(seconds(100));
    assert_eq!(bench.refusal(bob, "s:1"), "state");
    direct(&mut bench, Direction::Resume).unwrap();
    assert_eq!(bench.vitals(bob).life, 100);
    assert_eq!(bench.time(ann, "s:1"), TORPEDO_TIME);
    assert_eq!(bench.vitals(bob).life, 85);
    bench.wait(seconds(10) - TORPEDO_TIME - TICK);
    assert_eq!(results(&mut bench), []);
    bench.wait(TICK);
    assert_eq!(results(&mut bench).len(), 1);
}

#[test]
fn a_pause_stops_the_clock_of_a_turn() {
    let (mut bench, [ann, _]) = Scene::duel(Turns, 4, FULL).clock(Some(seconds(5))).classic();
    direct(&mut bench, Direction::Pause).unwrap();
    bench.wait(seconds(7));
    direct(&mut bench, Direction::Resume).unwrap();
    bench.wait(seconds(3));
    assert_eq!(bench.ask(ann, "s:1"), ["s:1"]);
}

#[test]
fn a_killed_host_goes_on_with_the_time_that_was_left() {
    let scene = timed(Scene::duel(Live, 4, FULL), 60);
    let (mut bench, [ann, _]) = scene.classic();
    let mut save = bench.host.snapshot();
    bench.ask(ann, "r:n");
    bench.wait(seconds(39));
    save.extend(bench.host.take_records());
    let mut restored = scene.restored(&save).unwrap();
    restored.wait(seconds(50));
    restored.enter(&format!("back:{}", Scene::token(0)));
    restored.wait(TIME_TO_COME_BACK + seconds(19));
    assert_eq!(results(&mut restored), []);
    restored.wait(seconds(2));
    assert_eq!(results(&mut restored).len(), 1);
}

#[test]
fn a_host_that_is_killed_as_a_round_ends_counts_it_once() {
    for (&pace, rounds) in Pace::ALL.iter().flat_map(|pace| [(pace, 1), (pace, 2)]) {
        let scene = Scene::match_point(pace);
        let scene = scene.options(|options| options.rounds = rounds);
        let (mut bench, [ann, _]) = scene.classic();
        let mut save = bench.host.snapshot();
        bench.ask(ann, "f:p");
        assert_eq!(results(&mut bench).len(), 1);
        save.extend(bench.host.take_records());
        let mut restored = scene.restored(&save).unwrap();
        restored.enter(&format!("back:{}", Scene::token(0)));
        restored.wait(2 * INTERMISSION);
        assert_eq!(results(&mut restored), [], "{pace}");
        assert_eq!(restored.host.is_finished(), rounds == 1);
        assert_eq!(restored.host.standings().unwrap().round, Some(rounds));
    }
}

#[test]
fn the_log_says_whom_everyone_is_waiting_for() {
    let (mut bench, [ann, _]) = Scene::duel(Turns, 4, FULL).classic();
    bench.ask(ann, "end");
    bench.host.take_log();
    bench.wait(seconds(60));
    assert_eq!(bench.host.take_log(), [LogEntry::Note("everyone is waiting for bob".into())]);
}

#[test]
fn a_countdown_holds_orders_back_only_where_there_is_a_screen() {
    for (greeting, wait) in
        [("hi:2\nscreen", seconds(COUNTDOWN_SECONDS.into())), ("hi:2", Duration::ZERO)]
    {
        let mut bench = Scene::at(Live).unscripted();
        let ann = bench.enter(&format!("{greeting}\nj:ann"));
        assert_eq!(bench.time(ann, "r:n"), Duration::ZERO);
        assert_eq!(bench.time(ann, "s:1"), wait);
    }
}

#[test]
fn a_tie_is_told_before_the_round_ends_and_again_after_a_restart() {
    let rich = Vitals { treasure: 70, ..FULL };
    let scene = Scene::at(Live).ship(HOME, East, rich).ship(FAR, East, rich);
    let scene = timed(scene.ship(east(5), East, FULL), 5);
    let (mut bench, [ann, ..]) = scene.greeted::<3>();
    bench.wait(seconds(5));
    assert_eq!(results(&mut bench)[0].to_string(), "ann, bob tied in round 1");
    let totals: Vec<_> =
        bench.host.scoreboard().leaders().iter().map(|it| (it.points, it.wins)).collect();
    assert_eq!(totals, [(2, 0), (2, 0), (0, 0)]);
    let tells_tie = |heard: Vec<String>| heard.windows(2).any(|it| it == ["tied", "won:ann"]);
    assert!(tells_tie(bench.heard(ann)));

    let mut restored = scene.restored(&bench.host.snapshot()).unwrap();
    let eve = restored.enter("hi:2\nwatch:eve");
    assert!(tells_tie(restored.heard(eve)));
}

#[test]
fn a_pause_outlasts_a_restart_and_so_does_its_end() {
    for &pace in Pace::ALL {
        let scene = timed(Scene::duel(pace, 4, FULL), 11);
        let (mut bench, [_, _]) = scene.classic();
        let mut save = bench.host.snapshot();
        direct(&mut bench, Direction::Pause).unwrap();
        save.extend(bench.host.take_records());
        let mut restored = scene.restored(&save).unwrap();
        let mut save = restored.host.snapshot();
        let ann = restored.enter(&format!("back:{}", Scene::token(0)));
        assert!(restored.host.take_log().iter().any(|it| it.to_string().contains("still paused")));
        restored.wait(seconds(60));
        assert_eq!(restored.refusal(ann, "s:1"), "state");

        restored.enter(&format!("back:{}", Scene::token(1)));
        direct(&mut restored, Direction::Resume).unwrap();
        assert_eq!(restored.ask(ann, "s:1"), ["s:1"], "{pace}");
        save.extend(restored.host.take_records());
        assert!(direct(&mut scene.restored(&save).unwrap(), Direction::Resume).is_err());
        restored.wait(seconds(10) - TICK);
        assert_eq!(results(&mut restored), []);
        restored.wait(TICK);
        assert_eq!(results(&mut restored).len(), 1);
    }
}
