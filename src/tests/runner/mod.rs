//! The match runner, with programs in memory.

mod programs;

use programs::{FakeJobs, Witness};

use super::world::{Pid, World};
use crate::base::{Csv, GameKind, Mode, Pace, text};
use crate::games::{Launch, Setup, TournamentFiles};
use crate::host::options::{MODE, PACE, ROUNDS};
use crate::programs::run::{Run, RunConfig};
use crate::runner::plan::Entrant;
use crate::wars::options::TIME;

fn config(kind: GameKind, entries: &[&str], bots: usize, games: u32) -> RunConfig {
    let (results, standings) = (Some("results".into()), Some("standings".into()));
    let files = TournamentFiles { results, standings, ..TournamentFiles::default() };
    let setup =
        Setup { bots: Some(bots), seed: Some(5), files, ..Setup::new(Some(kind), Vec::new()) };
    let entries = entries.iter().map(|entry| Entrant::parse(entry).unwrap()).collect();
    RunConfig {
        setup: setup.with(&TIME, 30),
        entries,
        games,
        jobs: 1,
        command: "parlor".into(),
        ..RunConfig::default()
    }
}

fn race(entries: &[&str], bots: usize, games: u32) -> RunConfig {
    config(GameKind::Wars, entries, bots, games)
}

fn changed(mut config: RunConfig, change: impl FnOnce(&mut RunConfig)) -> RunConfig {
    change(&mut config);
    config
}

struct Ran {
    printed: String,
    witness: Witness,
}

impl Ran {
    fn heard(&self, name: &str) -> String {
        self.witness.borrow()[name].0.clone()
    }

    fn starts(&self, name: &str) -> u32 {
        self.witness.borrow().get(name).map_or(0, |it| it.1)
    }

    #[track_caller]
    fn says(&self, phrase: &str) {
        assert!(self.printed.contains(phrase), "no {phrase:?} in\n{}", self.printed);
    }
}

impl World {
    fn start_run(&mut self, config: RunConfig) -> Result<(Pid, Witness), String> {
        let jobs = FakeJobs::default();
        let witness = jobs.witness.clone();
        Ok((self.spawn(|_, system| Run::start(config, Box::new(jobs), system))?, witness))
    }

    fn run_games(&mut self, config: RunConfig) -> Ran {
        let (pid, witness) = self.start_run(config).unwrap();
        while self.is_running(pid) {
            self.wake(pid);
        }
        Ran { printed: self.log(pid), witness }
    }

    /// The cells under a heading, in the rows of this name.
    fn cells(&self, file: &str, name: &str, heading: &str) -> Vec<String> {
        let rows = Csv::parse(&text::decode(&self.disk.get(file).unwrap())).unwrap().rows;
        let column = |heading| rows[0].cells.iter().position(|it| it == heading).unwrap();
        let own = rows.iter().filter(|row| row.cell(column("name")) == name);
        own.map(|row| row.cell(column(heading)).into()).collect()
    }

    fn standing(&self, name: &str, headings: &str) -> String {
        text::joined(headings.split(' ').flat_map(|it| self.cells("standings", name, it)), " ")
    }
}

fn results_of(config: RunConfig) -> String {
    let mut world = World::new();
    world.run_games(config);
    world.disk.text("results")
}

#[test]
fn a_game_depends_on_its_number_and_not_on_jobs_games_or_being_recorded() {
    let wars = |mode, pace| {
        changed(race(&["a=wander", "b=wander"], 2, 5), |it| {
            it.setup = it.setup.clone().with(&MODE, mode).with(&PACE, pace)
        })
    };
    let sense = |mode| {
        changed(config(GameKind::Sense, &["a=guess", "b=guess"], 1, 5), |it| {
            it.setup = it.setup.clone().with(&MODE, mode).with(&ROUNDS, 2)
        })
    };
    for usual in [
        wars(Mode::Race, Pace::Live),
        wars(Mode::Race, Pace::Turns),
        wars(Mode::Conquest, Pace::Live),
        wars(Mode::Conquest, Pace::Turns),
        sense(Mode::Classic),
        sense(Mode::Chase),
    ] {
        let all = results_of(usual.clone());
        assert_eq!(results_of(changed(usual.clone(), |it| it.jobs = 3)), all);
        assert!(all.starts_with(&results_of(changed(usual.clone(), |it| it.games = 2))));
        let fourth = results_of(changed(usual.clone(), |it| {
            (it.only, it.favourite, it.setup.record) =
                (Some(4), Some("b".into()), Some("film".into()));
        }));
        let rows = |file: &str| text::joined(file.lines().filter(|it| it.starts_with("4,")), "\n");
        assert!(rows(&all).lines().count() > 1, "{all}");
        assert_eq!(rows(&fourth), rows(&all));
        assert_ne!(rows(&results_of(changed(usual, |it| it.setup.seed = Some(6)))), rows(&all));
    }
}

#[test]
fn a_broken_program_costs_only_itself_and_is_explained() {
    let mut world = World::new();
    let entries = [
        "good=idle",
        "exits=exit r:n",
        "hangs=hang",
        "slow=idle … …",
        "absent=absent",
        "floods=flood",
        "thief=hang j:good",
        "spy=exit watch:spy j:~Bolt",
    ];
    let ran = world.run_games(race(&entries, 0, 5));
    for (name, late_and_crashed) in [
        ("good", "0 0"),
        ("exits", "0 5"),
        ("hangs", "5 0"),
        ("slow", "5 0"),
        ("absent", "0 5"),
        ("floods", "0 0"),
        ("thief", "0 5"),
        ("spy", "0 5"),
    ] {
        assert_eq!(world.standing(name, "late crashed"), late_and_crashed, "{name}");
    }
    // Nobody scores, so four tie above the four that have crashed.
    assert_eq!(world.standing("good", "rank beaten games wins"), "1 78.6 5 0");
    assert_eq!(world.standing("exits", "rank beaten"), "5 21.4");
    ran.says("exits crashed in 5 games. In game 1 it exited with code 3. Its last lines:\n    exits was here");
    ran.says("hangs was late in 5 games. In game 1 it was silent");
    ran.says("it sent j:good, but this port takes only j:thief");
    assert_eq!(ran.heard("spy").matches("connected:false:this port takes only j:spy").count(), 2);
    assert_eq!((ran.starts("absent"), ran.starts("exits")), (3, 5));
    assert!(ran.heard("slow").contains("wait:1000\n"), "a late program is served once it speaks");
    assert_eq!(ran.heard("floods").matches("ping\n").count(), 11_000);
}

#[test]
fn a_game_ends_although_every_program_is_broken() {
    for kind in GameKind::ALL {
        for entries in [
            ["a=absent", "b=absent"],
            ["a=exit", "b=exit"],
            ["a=hang", "b=hang"],
            ["a=hang", "b=absent"],
        ] {
            let mut world = World::new();
            world.run_games(config(*kind, &entries, 0, 2));
            assert_eq!(world.standing("a", "games"), "2");
            assert_eq!(
                world.standing("a", "wins") == "2",
                entries == ["a=hang", "b=absent"],
                "{kind} {entries:?}"
            );
        }
    }
}

#[test]
fn an_order_waits_until_it_can_be_obeyed() {
    for pace in [Pace::Live, Pace::Turns] {
        let usual = race(&["a=idle scuttle r:n m:1 end r:e m:1"], 1, 1);
        let ran = World::new()
            .run_games(changed(usual, |it| it.setup = it.setup.clone().with(&PACE, pace)));
        let heard = ran.heard("a");
        let refusals: Vec<_> = heard.lines().filter(|line| line.starts_with("err:")).collect();
        let expected = Vec::from_iter(
            (pace == Pace::Live).then_some("err:state:there are no turns at this pace"),
        );
        assert_eq!((refusals, heard.matches("\nm:1\n").count()), (expected, 2));
    }
}

#[test]
fn in_a_conquest_each_entry_is_a_whole_team() {
    let mut world = World::new();
    let usual = race(&["a=idle"], 3, 1);
    let ran = world
        .run_games(changed(usual, |it| it.setup = it.setup.clone().with(&MODE, Mode::Conquest)));
    let own = ran.witness.borrow().keys().next().unwrap().clone();
    let heard = ran.heard(&own);
    let captains = heard.lines().rfind(|line| line.starts_with("captains:")).unwrap();
    let fields: Vec<_> = captains.split(':').skip(1).collect();
    let mut teams: Vec<_> = fields.chunks(5).map(|it| (&it[0][..1], it[2])).collect();
    assert_eq!(teams.len(), 6);
    teams.sort_unstable();
    teams.dedup();
    assert!(teams.len() == 2 && teams[0].1 != teams[1].1, "{captains}");
    assert_eq!(world.standing("~Bolt", "rank beaten wins"), "1 100.0 1");
}

#[test]
fn a_run_goes_on_from_its_results_wherever_they_were_cut() {
    let usual = config(GameKind::Sense, &["Zoë=guess", "b;c=guess"], 1, 3);
    let mut whole = World::new();
    whole.run_games(usual.clone());
    let [results, standings] = ["results", "standings"].map(|it| whole.disk.get(it).unwrap());
    assert!(results.starts_with("\u{feff}round,rank,name,score,kills,deaths,".as_bytes()));
    let header = results.iter().position(|&byte| byte == b'\n').unwrap();
    for length in (header..=results.len()).step_by(3).chain([results.len() - 1]) {
        let mut world = World::new();
        world.disk.put("results", &results[..length]);
        world.run_games(usual.clone());
        assert_eq!(world.disk.text("results").as_bytes(), results, "cut at {length}");
        assert_eq!(world.disk.get("standings").unwrap(), standings);
    }
}

#[test]
fn a_run_goes_on_with_the_seed_of_a_file_that_a_spreadsheet_has_saved() {
    let usual = race(&["a=wander", "b=wander"], 1, 4);
    let mut world = World::new();
    world.run_games(changed(usual.clone(), |it| it.games = 2));
    let saved = world.disk.text("results").replace(',', ";").replace('\n', ";mine\r\n");
    world.disk.put("results", saved.as_bytes());
    let ran = world.run_games(changed(usual.clone(), |it| it.setup.seed = None));
    ran.says("seed 5");
    assert_eq!(ran.starts("a"), 2);
    let now = world.disk.text("results");
    assert!(now.starts_with(&saved));
    assert_eq!(now.replace(";mine\r", "").replace(";\r", "").replace(';', ","), results_of(usual));
}

#[test]
fn files_of_another_run_are_refused_and_left_alone() {
    let usual = race(&["a=idle note:ship.py", "b=idle"], 0, 2);
    let mut world = World::new();
    world.run_games(usual.clone());
    let results = world.disk.text("results");
    let mut refusal = |config| world.start_run(config).err().unwrap();
    for other in [
        changed(usual.clone(), |it| it.setup.seed = Some(6)),
        changed(usual.clone(), |it| it.setup = it.setup.clone().with(&TIME, 31)),
        race(&["a=idle note:ship.py", "b=wander"], 0, 2),
        race(&["a=idle note:ship.py", "b=idle"], 1, 2),
    ] {
        assert!(refusal(other).contains("belongs to another run: "));
    }
    let swapped = |it: &mut RunConfig| it.setup.files.standings = it.setup.files.results.take();
    assert!(refusal(changed(usual.clone(), swapped)).contains("it holds something else"));
    world.disk.put("note:ship.py", b"an edit");
    assert!(world.start_run(usual).err().unwrap().contains("an entry, a program"));
    assert_eq!(world.disk.text("results"), results);
}

#[test]
fn a_class_is_entered_from_its_roster_and_plays_evenly() {
    let mut world = World::new();
    let students: String = (1..=9).map(|number| format!("Student {number},idle\n")).collect();
    world.disk.put(
        "class",
        format!("Name,Command\n{students}\"Lee, Mary\",idle\n=Bob,wander\nCy,\n").as_bytes(),
    );
    let ran = world
        .run_games(changed(race(&[], 0, 9), |it| it.setup.files.roster = Some("class".into())));
    ran.says("12 programs, 8 seats");
    ran.says("Cy crashed in 6 games. In game");
    for name in ["Student 1", "Student 9", "Lee, Mary", "'=Bob"] {
        assert_eq!(world.standing(name, "games crashed"), "6 0");
    }
}

#[test]
fn the_table_says_which_differences_are_real_and_offers_the_worst_game() {
    let mut world = World::new();
    let ran = world.run_games(race(&["a=idle", "b=idle", "c=exit"], 0, 30));
    ran.says("a is better than c. Telling a from b needs more games.\nb is better than c.");
    assert!(ran.printed.ends_with("parlor --seed 5 --only 1 --watch --name a"), "{}", ran.printed);
}

#[test]
fn a_replay_steps_through_a_programs_requests_and_jumps_to_its_deaths() {
    let mut world = World::new();
    let entry = "a=idle 'note:my plan' s:1 f:p wait:2000 scuttle r:w wait:2000 scuttle";
    world.run_games(changed(race(&[entry], 2, 1), |it| it.setup.record = Some("film".into())));
    let viewer = world.start(Launch::Replay("film".into()));
    world.press(viewer, "Space Home");
    for step in ["my plan", "> s:1", "err:rule:shields", "> wait:2000"] {
        world.expect_no(viewer, step);
        world.press(viewer, ".");
        world.expect(viewer, step);
    }
    world.press(viewer, ",");
    world.expect_no(viewer, "> wait:2000");
    for (key, scuttles) in [("n", 1), ("n", 2), ("b", 1)] {
        world.press(viewer, key);
        assert_eq!(
            world.screen(viewer).matches("> scuttle").count(),
            scuttles,
            "{}",
            world.screen(viewer)
        );
    }
}

#[test]
fn playing_one_game_again_leaves_the_files_of_its_run() {
    let usual = race(&["a=wander", "b=wander"], 0, 3);
    let mut world = World::new();
    world.run_games(usual.clone());
    let files = |world: &World| ["results", "standings"].map(|it| world.disk.text(it));
    let before = files(&world);
    assert_eq!(world.run_games(changed(usual, |it| it.only = Some(2))).starts("a"), 1);
    assert_eq!(files(&world), before);
}

#[test]
fn a_remark_below_the_results_is_not_taken_for_a_torn_row() {
    let usual = race(&["a=idle", "b=idle"], 0, 1);
    let mut world = World::new();
    for remark in ["my remark", "3 were late", "\"open"] {
        let file = results_of(usual.clone()) + remark;
        world.disk.put("results", file.as_bytes());
        assert!(world.start_run(usual.clone()).err().unwrap().contains("line 4"));
        assert_eq!(world.disk.text("results"), file);
    }
}

#[test]
fn an_edit_in_a_folder_that_a_command_names_makes_another_run() {
    let usual = race(&["a=idle ann", "b=idle"], 0, 1);
    let mut world = World::new();
    world.disk.put("ann/Ship.class", b"old");
    world.run_games(usual.clone());
    world.disk.put("ann/log.txt", b"its own");
    world.run_games(usual.clone());
    world.disk.put("ann/Ship.class", b"new");
    assert!(world.start_run(usual).err().unwrap().contains("another run"));
}

#[test]
fn a_game_cannot_be_declined_for_a_tie() {
    let mut world = World::new();
    world.run_games(config(GameKind::Sense, &["a=hang leave leave"], 1, 4));
    assert_eq!(world.standing("~Bolt", "beaten wins"), "100.0 4");
}

#[test]
fn a_run_that_is_stopped_leaves_whole_games_and_no_standings() {
    let usual = race(&["a=wander", "b=wander"], 0, 5);
    let mut world = World::new();
    let (pid, _) = world.start_run(usual.clone()).unwrap();
    world.wake(pid);
    world.close_terminal(pid);
    assert!(world.failure(pid).contains("of 5 games; the same command goes on"));
    assert_eq!(world.disk.get("standings"), None);
    assert!((1..5).contains(&world.run_games(usual.clone()).starts("a")));
    assert_eq!(world.disk.text("results"), results_of(usual));
}

#[test]
fn a_misspelt_request_or_many_refusals_are_shown_and_a_few_are_not() {
    let entries =
        ["a=idle turn:n m:9", &format!("b=idle s:1 {}", "f:p ".repeat(20)), "c=idle s:1 f:p"];
    let ran = World::new().run_games(race(&entries, 0, 2));
    ran.says("In game 1 the host refused 2 of ");
    ran.says("from a, such as:\n    turn:n got err:syntax:");
    ran.says("from b, such as:\n    f:p got err:rule:shields are up");
    assert!(!ran.printed.contains("from c,"), "{}", ran.printed);
}

#[test]
fn a_program_that_never_played_is_offered_no_replay_and_no_more_games() {
    let ran = World::new().run_games(race(&["a=absent"], 1, 3));
    ran.says("~Bolt is better than a.");
    assert!(!ran.printed.contains("To watch") && !ran.printed.contains("more games"));
}
