//! A class's tournament at a host with no screen: its console, its roster and its files.

use super::setups::{hosted, saved, visit, wars};
use super::world::{Pid, World};
use crate::base::{Csv, GameKind, Mode, Pace, millis, seconds, text};
use crate::games::{JoinConfig, Launch, Setup, TournamentFiles};
use crate::host::Clock;
use crate::host::options::{CLOCK, MODE, PACE};
use crate::programs::headless::HeadlessHost;
use crate::system::{Files, SystemEvent};
use crate::wars::options::{GOAL, ROUNDS, TIME, WAIT};

pub const HEADER: &str = "round,rank,name,score,kills,deaths\n";

/// Three rounds of ten seconds.
pub fn tournament() -> Setup {
    let files = TournamentFiles {
        roster: Some("roster".into()),
        results: Some("results".into()),
        standings: Some("standings".into()),
        trace: None,
    };
    let setup = Setup { files, is_from_flags: true, ..saved(hosted(wars("", Pace::Live))) };
    setup.with(&WAIT, 2).with(&ROUNDS, 3).with(&TIME, 10).with(&GOAL, 0)
}

pub fn classroom() -> World {
    let world = World::new();
    // A name with no password is kept for its address. Guests come from this one too.
    world.dial_from([198, 19, 0, 1]);
    world.disk.put("roster", b"name,password\nAnn,apple\n=Bob\nCy\n");
    world
}

/// The rows of a round in which Ann wrecks her ship and nobody scores.
pub fn rows(round: u32) -> String {
    format!("{round},1,Ann,0,0,{}\n{round},1,'=Bob,0,0,0\n", u8::from(round == 1))
}

pub fn all_results() -> String {
    [HEADER.into(), rows(1), rows(2), rows(3)].concat()
}

impl World {
    /// The six columns that every results file begins with.
    pub fn results(&self) -> String {
        let csv = Csv::parse(&text::decode(&self.disk.get("results").unwrap())).unwrap();
        csv.rows.iter().map(|row| row.cells[..6].join(",") + "\n").collect()
    }

    /// Gives what the command has printed.
    pub fn console(&mut self, host: Pid, line: &str) -> String {
        let before = self.log(host).len();
        self.tell(host, [SystemEvent::Console(line.into())]);
        self.log(host)[before..].trim_start_matches('\n').into()
    }

    pub fn begin_tournament(&mut self, setup: Setup) -> Pid {
        let host = self.headless(setup);
        let ann = "pw:apple\nj:ann\n";
        self.script(ann);
        self.script("j:=Bob\n");
        self.script(&format!("{ann}scuttle\n"));
        host
    }

    pub fn continue_tournament(&mut self) -> Pid {
        let host = self.headless(tournament());
        if self.is_running(host) {
            self.script("j:=Bob\n");
            self.wait(seconds(60));
        }
        assert_eq!(self.processes[host].outcome, Some(Ok(())), "{}", self.log(host));
        host
    }
}

#[test]
fn a_tournament_runs_to_its_final_table_and_the_host_ends_well() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.wait(seconds(60));
    assert_eq!(world.processes[host].outcome, Some(Ok(())));
    assert_eq!(world.results(), all_results());
    let log = world.log(host);
    let round_1 = "nobody scored in round 1
  rank  name   score   kills  deaths
     1  Ann        0       0       1
     1  =Bob       0       0       0
round 2 has started";
    let end = "on the roster, but without a seat: Cy
final standings after 3 rounds
  rank  name  points    wins   score   kills  deaths
     1  =Bob       0       0       0       0       0
     1  Ann        0       0       0       0       1";
    assert!(log.contains(round_1) && log.ends_with(end), "{log}");

    let again = world.continue_tournament();
    assert!(world.log(again).contains("name another save") && world.log(again).ends_with(end));
    assert_eq!(world.results(), all_results());
}

#[test]
fn the_console_starts_pauses_resumes_and_tells_the_scores() {
    let mut world = classroom();
    let host = world.headless(tournament());
    assert_eq!(world.console(host, "/scores"), "there are no scores yet");
    let cy = world.script("j:Cy\nm:1\n");
    assert!(world.heard(cy).contains("err:state:"));
    assert_eq!(world.console(host, "/who"), "1 here: Cy; yet to join: Ann, =Bob");
    assert_eq!(world.console(host, "/start"), "round 1 has started");
    assert_eq!(world.console(host, "/resume"), "the game is not paused");
    world.wait(seconds(9));
    assert!(world.console(host, "/pause").starts_with("paused"));
    world.wait(seconds(600));
    assert!(world.console(host, "/scores").starts_with("round 1 stands at"));
    assert_eq!(world.console(host, "/resume"), "resumed");
    assert_eq!(world.results(), HEADER);
    world.wait(seconds(1));
    assert_eq!(world.results(), format!("{HEADER}1,1,Cy,0,0,0\n"));
    assert!(world.console(host, "/scores").contains("standings after 1 round\n"));
}

#[test]
fn a_kill_at_any_write_loses_no_round_and_counts_none_twice() {
    for effects in 0.. {
        let mut world = classroom();
        // An earlier tournament ended with the very rows of this one's first round.
        let earlier = format!("{HEADER}{}", rows(1));
        world.disk.put("results", earlier.as_bytes());
        let host = world.begin_tournament(tournament().with(&TIME, 2));
        world.wait(seconds(1));
        world.processes[host].system.fuse.light(effects);
        world.wait(seconds(60));
        let was_killed = world.processes[host].system.fuse.has_blown();

        let host = world.continue_tournament();
        let expected = [earlier, rows(1), rows(2), rows(3)].concat();
        assert_eq!(world.results(), expected, "after {effects} effects");
        assert!(world.log(host).contains("final standings after 3 rounds"));
        if !was_killed {
            assert!(effects > 10);
            return;
        }
    }
}

#[test]
fn results_wait_for_a_full_disk_and_are_not_lost() {
    let mut world = classroom();
    let host = world.begin_tournament(Setup { save: None, ..tournament() });
    world.disk.is_full.set(true);
    world.wait(seconds(21));
    assert_eq!(world.log(host).matches("The results are not in results yet").count(), 1);
    world.disk.is_full.set(false);
    world.wait(seconds(6));
    assert_eq!(world.results(), [HEADER.into(), rows(1), rows(2)].concat());
    world.disk.is_full.set(true);
    world.wait(seconds(30));
    let why = world.failure(host);
    assert!(
        why.starts_with("results lacks 1 round: no space left on device. No file has"),
        "{why}"
    );
    assert!(why.contains("\n3,1,Ann,0,0,0,"), "{why}");
}

#[test]
fn an_evening_that_ends_while_a_spreadsheet_holds_the_results_keeps_them_for_continue() {
    let mut world = classroom();
    let people = visit("Teacher").people;
    let host = world.play(Setup { people, save: None, ..tournament().with(&WAIT, 0) });
    let spreadsheet = world.system().open("results".as_ref()).unwrap();
    world.wait(seconds(11));
    world.press(host, "Esc");
    world.click(host, "End the evening");
    world.click(host, "name the champion");
    world.press(host, "q");
    assert!(
        world.failure(host).ends_with("The save has 1 round, which Continue in the menu adds.")
    );
    drop(spreadsheet);
    world.start(Launch::Continue(world.disk.list("saves").remove(0)));
    assert_eq!(world.results(), format!("{HEADER}1,1,Teacher,0,0,0\n"));
}

#[test]
fn rows_that_are_owed_outlast_a_run_without_the_results_file() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    let spreadsheet = world.system().open("results".as_ref()).unwrap();
    world.wait(seconds(11));
    world.kill(host);
    let host = world.headless(Setup { files: TournamentFiles::default(), ..tournament() });
    world.console(host, "/quit");
    drop(spreadsheet);
    world.headless(tournament());
    assert_eq!(world.results(), [HEADER.into(), rows(1)].concat());
}

#[test]
fn a_file_that_holds_something_else_is_left_alone() {
    for files in [
        TournamentFiles { results: Some("ship.py".into()), ..Default::default() },
        TournamentFiles { trace: Some("ship.py".into()), ..Default::default() },
    ] {
        let mut world = classroom();
        world.disk.put("ship.py", b"import socket\n");
        let setup = Setup { files, ..tournament() };
        let why = world.spawn(|now, system| HeadlessHost::start(setup, now, system)).unwrap_err();
        assert!(why.contains("ship.py: it") && why.contains("left as it is"), "{why}");
        assert_eq!(world.disk.text("ship.py"), "import socket\n");
    }
}

#[test]
fn a_ship_comes_back_under_its_name_after_a_crash_of_its_script_or_of_the_host() {
    let mut world = classroom();
    let host = world.headless(tournament().with(&WAIT, 0));
    let ship_in = |world: &World, script| {
        let heard = world.heard(script);
        let lines = heard.lines().filter(|it| it.starts_with("vit:") || it.starts_with("loc:"));
        lines.rev().take(2).collect::<Vec<_>>().join(" ")
    };
    let mut script = world.script("j:Cy\nf:t\ns:1\nme:l\nme:v\n");
    world.wait(seconds(2));
    let ship = ship_in(&world, script);
    assert!(ship.starts_with("vit:100:15:50:50:9:0:1 loc:"), "{ship}");
    for greeting in ["hi:2\n", ""] {
        world.kill(script);
        script = world.script(&format!("{greeting}j:cy\nme:l\nme:v\n"));
        assert_eq!(ship_in(&world, script), ship);
    }
    world.kill(host);
    world.headless(tournament());
    let script = world.script("j:Cy\nme:l\nme:v\n");
    assert_eq!(ship_in(&world, script), ship);
}

#[test]
fn a_save_keeps_its_options_and_the_roster_is_read_afresh() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.wait(seconds(2));
    world.kill(host);
    world.disk.put("roster", b"Ann,apple\n");
    let host = world.headless(tournament().with(&TIME, 99));
    let log = world.log(host);
    assert!(log.contains("=Bob is not on the roster"), "{log}");
    assert_eq!(log.matches("has no effect").count(), 1, "{log}");
    assert!(log.contains("--time has no effect"), "{log}");
}

#[test]
fn the_console_reads_the_roster_again_unless_it_has_a_mistake() {
    let mut world = classroom();
    let host = world.headless(tournament());
    let cy = world.script("j:Cy\n");
    world.disk.put("roster", b"Dee\nDee\n");
    assert!(world.console(host, "/roster").contains("line 2"));
    assert_eq!(world.console(host, "/who"), "1 here: Cy; yet to join: Ann, =Bob");
    world.disk.put("roster", b"Ann\nDee\n");
    world.console(host, "/roster");
    world.script("j:Dee\n");
    assert_eq!(world.console(host, "/who"), "1 here: Dee; yet to join: Ann");
    assert!(world.heard(cy).ends_with("quit\n"));
}

#[test]
fn continue_in_the_menu_keeps_the_roster_and_the_results() {
    let mut world = classroom();
    let people = visit("Teacher").people;
    let host = world.play(Setup { people, save: None, ..tournament() });
    world.script("j:Cy\n");
    world.wait(seconds(2));
    world.kill(host);
    world.start(Launch::Continue(world.disk.list("saves").remove(0)));
    let eve = world.script("j:Eve\n");
    assert!(world.heard(eve).contains("not on this host's roster"));
    world.wait(seconds(15));
    assert_eq!(world.results(), format!("{HEADER}1,1,Teacher,0,0,0\n1,1,Cy,0,0,0\n"));
}

#[test]
fn the_roster_holds_for_joiners_and_for_guests() {
    let mut world = classroom();
    let host = world.headless(tournament());
    let eve = world.ssh(host, "Eve", None);
    world.guest_sees(eve, "roster");
    let ann = world.ssh(host, "Ann", Some("a key"));
    world.guest_sees(ann, "password");
    assert!(world.console(host, "/who").starts_with("nobody is here"));
    world.guest_types(ann, "apple\r");
    assert!(world.console(host, "/who").starts_with("1 here: Ann;"));
    world.start(Launch::Join(JoinConfig { password: Some("apple".into()), ..visit("Ann") }));
    assert!(world.log(host).ends_with("Ann is back"), "{}", world.log(host));
    let script = world.script("j:Cy\n");
    world.kill(script);
    world.ssh(host, "cy", None);
    assert!(world.log(host).ends_with("Cy is back"), "{}", world.log(host));
}

#[test]
fn the_trace_has_binary_data_and_goes_on_after_a_kill() {
    let mut world = classroom();
    let files = TournamentFiles { trace: Some("trace".into()), ..Default::default() };
    let setup = Setup { files, ..tournament() };
    let host = world.headless(setup.clone());
    world.script("j:Cy\nv:u\n");
    world.kill(host);
    let host = world.headless(setup);
    world.wait(seconds(2));
    world.script("j:Cy\n");
    world.console(host, "/quit");
    let trace = world.disk.text("trace");
    assert!(trace.starts_with("2027-01-15T08:00:00.000Z\tCy\t>\tj:Cy\n"), "{trace}");
    assert!(trace.contains("\tCy\t<\tuni:\\x00\\x00\n"), "{trace}");
    assert!(trace.ends_with("2027-01-15T08:00:02.000Z\tCy\t<\tquit\n"), "{trace}");
}

#[test]
fn the_first_captain_back_after_a_restart_gets_no_head_start() {
    for pace in [Pace::Live, Pace::Turns, Pace::Free] {
        let (mut world, setup) = (classroom(), tournament().with(&PACE, pace).with(&TIME, 60));
        let host = world.headless(setup.clone());
        world.script("pw:apple\nj:Ann\n");
        world.script("j:=Bob\n");
        world.wait(seconds(2));
        world.kill(host);

        let host = world.headless(setup);
        let ann = world.script("hi:2\npw:apple\nj:Ann\ns:1\n");
        world.wait(seconds(4));
        let bob = world.script("hi:2\nj:=Bob\n");
        let heard = world.heard(ann);
        assert!(heard.contains("stage:countdown:5000") && !heard.contains("\ns:1"), "{heard}");
        world.wait(seconds(1));
        assert!(world.heard(ann).contains("\ns:1"), "{pace}");
        assert!(world.heard(bob).contains("stage:playing:5"), "{}", world.log(host));
    }
}

#[test]
fn standings_hold_every_round_also_after_a_kill() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    world.wait(seconds(15));
    world.kill(host);
    world.continue_tournament();
    let header = "rank,name,beaten,low,high,games,wins,late,crashed";
    let rows = "1,'=Bob,50.0,22.0,78.0,3,0,0,0\n1,Ann,50.0,22.0,78.0,3,0,0,2\n";
    assert_eq!(world.disk.text("standings"), format!("{header}\n{rows}"));
}

#[test]
fn scripts_get_no_intermission_and_the_projector_no_invitation() {
    let mut world = classroom();
    let host = world.begin_tournament(tournament());
    let projector = world.start(Launch::Join(JoinConfig { watch: true, ..visit("TV") }));
    world.wait(seconds(29));
    world.expect(projector, "following");
    world.expect_no(projector, "Join:");
    world.wait(seconds(2));
    assert!(world.log(host).contains("final standings after 3 rounds"));
}

#[test]
fn a_tournament_of_shoddy_sense_waits_starts_each_game_and_stops() {
    for (mode, results) in [(Mode::Classic, 3), (Mode::Chase, 1)] {
        let mut world = World::new();
        let setup =
            Setup { kind: Some(GameKind::Sense), files: Default::default(), ..tournament() };
        let setup = setup.with(&MODE, mode).with(&WAIT, 3).with(&CLOCK, Clock::Seconds(1));
        let host = world.headless(setup);
        world.script("hi:2\nj:Ann\n");
        let bob = world.script("hi:2\nj:Bob\nnew:*\n");
        world.wait(seconds(5));
        assert!(world.heard(bob).contains("err:state:in a tournament"));
        assert!(!world.log(host).contains("a game begins"));
        world.script("hi:2\nj:Cy\n");
        world.wait(seconds(1000));
        assert_eq!(world.log(host).matches("a game begins").count(), results);
        assert!(world.log(host).contains(&format!("final standings after {results} game")));
        assert!(!world.is_running(host));
    }
}

#[test]
fn a_wait_is_echoed_after_its_time_and_a_note_reaches_only_the_files() {
    let mut world = classroom();
    let files = TournamentFiles { trace: Some("trace".into()), ..TournamentFiles::default() };
    world.headless(Setup { files, record: Some("film".into()), ..tournament() });
    let others =
        ["hi:2\nj:Bob\nwait:1000\nsay:meanwhile\n", "hi:2\nwatch:TV\n"].map(|it| world.script(it));
    let ann = world.script("hi:2\nj:Ann\nnote:my plan\nWAIT:2000\nwait:3600001\n");
    world.wait(millis(1990));
    assert!(world.heard(ann).contains("meanwhile") && !world.heard(ann).contains("\nwait:2000"));
    world.wait(millis(20));
    assert!(world.heard(ann).contains("\nwait:2000\nerr:arg:"));
    assert!(others.iter().all(|&other| !world.heard(other).contains("my plan")));
    assert!(world.disk.text("trace").contains("\tAnn\t>\tnote:my plan\n"));
    assert!(world.disk.text("film").contains("event:log:Ann:note:my plan"));
}
