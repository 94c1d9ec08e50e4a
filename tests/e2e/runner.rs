//! The match runner with real programs.

use std::process::Command;

use crate::support::{HOST, Home, Launch, assert_has, parlor};
use crate::tournament::CLASSIC_SHIP;

fn run(flags: &str, entries: &[&str], home: &Home) -> Launch {
    let enter = |launch: Launch, entry: &&str| launch.argument("--enter").argument(entry);
    // A busy machine must not make anyone late.
    let think = if flags.contains("--think") { "" } else { "--think 0" };
    entries.iter().fold(parlor(&format!("{flags} {think} --seed 1")), enter).at(home)
}

fn with_starters() -> Home {
    let home = Home::new();
    for (file, flags) in [
        ("ship.py", "wars --starter python"),
        ("Ship.java", "wars --starter java"),
        ("sense.py", "sense --starter python"),
    ] {
        home.write(file, parlor(flags).run().output());
    }
    home
}

/// One figure, and the games that were late or crashed.
fn standing(name: &str, heading: &str, home: &Home) -> (f64, String) {
    let standings = home.read("standings.csv");
    let rows: Vec<Vec<_>> = standings.lines().map(|row| row.split(',').collect()).collect();
    let row = rows.iter().find(|row| row[1] == name).unwrap();
    (
        row[rows[0].iter().position(|&it| it == heading).unwrap()].parse().unwrap(),
        row[7..].join(" "),
    )
}

#[test]
fn bots_alone_and_a_program_that_cannot_start() {
    let home = Home::new();
    let output = run("sense --bots 2 --games 6", &["gone=./nonesuch"], &home).run().output();
    assert_has(&output, "6 games, 1 program and 2 normal bots, 3 seats, seed 1");
    assert_has(
        &output,
        "gone crashed in 6 games. In game 1 it could not start ./nonesuch: no such file",
    );
    assert_has(&run("wars --bots 2 --games 2 --time 20", &[], &home).run().output(), "~Cog");
}

#[test]
fn flags_that_make_no_run_are_refused() {
    for (flags, complaint) in [
        ("wars --enter ship.py", "give a name and a command"),
        ("wars --enter a=x --enter A=y", "two entries are called A"),
        ("wars --enter a=x --bots 0", "a game needs 2 players"),
        ("wars --enter a=x --games 0", "give a whole number from 1"),
        ("wars --enter a=x --host", "--host and --enter do not go together"),
        ("wars --enter a=x --rounds 3", "leave --rounds out"),
        ("wars --enter a=x --mode conquest --seats 5", "divide evenly among the 2 teams"),
        ("wars --enter a=x --name b", "no entry is called b"),
        ("wars --enter a=x --watch", "add --only K"),
        ("wars --jobs 2", "add --enter"),
        ("sense --starter java", "a starter in python"),
    ] {
        parlor(flags).run().assert_failed(complaint);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_a_run_that_is_stopped() {
    use rustix::process::{Pid, Signal, test_kill_process};

    use crate::support::eventually;

    for signal in [Signal::INT, Signal::TERM] {
        let home = Home::new();
        let spawns = "sleep 999 & echo $! >> pids; setsid sleep 999 & echo $! >> pids";
        home.write("ship.sh", format!("trap '' INT TERM HUP; {spawns}; echo $$ >> pids; wait"));
        home.write("pids", "");
        let mut terminal = run("wars --jobs 2", &["a=sh ship.sh"], &home).on_terminal();
        let pids =
            eventually(|| Some(home.read("pids")).filter(|it| it.lines().count() == 6)).unwrap();
        terminal.signal(signal).fails_with("stopped after 0 of 100 games");
        for pid in pids.lines() {
            assert!(
                test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
                "{pid}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python 3.8 and Java 17"]
fn each_starter_beats_easy_bots_in_each_mode() {
    let home = with_starters();
    assert!(Command::new("javac").arg(home.path("Ship.java")).status().unwrap().success());
    // Enough games to be sure, in steps that each take a few seconds.
    let wars = [
        ("wars", 4, 20),
        ("wars --pace turns", 20, 120),
        ("wars --mode conquest --goal 500", 2, 6),
    ];
    let sense = [("sense", 40, 40), ("sense --mode chase --bots 3", 10, 10)];
    for (command, modes) in
        [("python3 -S ship.py", &wars[..]), ("java Ship", &wars), ("python3 -S sense.py", &sense)]
    {
        for &(mode, step, games) in modes {
            home.write("results.csv", "");
            for games in (step..=games).step_by(step) {
                let files = "--results results.csv --standings standings.csv";
                let flags = format!("{mode} --skill easy --games {games} {files}");
                run(&flags, &[&format!("me={command}")], &home).run().output();
            }
            let (low, troubles) = standing("me", "low", &home);
            assert!(low > 50.0 && troubles == "0 0", "{command}, {mode}: {low}, {troubles}");
        }
    }
}

#[test]
#[ignore = "needs Python 3.8"]
fn the_same_starters_play_on_a_lan() {
    let home = with_starters();
    home.write("class.csv", "Ann,apple\n");
    for (file, flags) in [
        ("ship.py", "wars --pace turns --goal 100"),
        ("sense.py", "sense --pace free --bots 1 --clock 60"),
    ] {
        let mut host =
            parlor(&format!("{flags} {HOST} --rounds 2 --roster class.csv")).at(&home).headless();
        let words = format!("-S {file} 127.0.0.1 {} Ann apple", host.address.port());
        let printed = words
            .split(' ')
            .fold(Launch::new("python3"), Launch::argument)
            .at(&home)
            .run()
            .output();
        host.logs("final standings after 2");
        assert_eq!((host.exit_code(), printed.as_str()), (Some(0), ""));
    }
}

#[test]
#[ignore = "needs Python 3.8"]
fn real_programs_give_the_same_results_with_any_jobs() {
    let home = with_starters();
    home.write("classic.py", CLASSIC_SHIP);
    let results = [1, 3].map(|jobs| {
        let flags = format!("wars --bots 1 --time 40 --games 3 --jobs {jobs} --results {jobs}.csv --standings standings.csv");
        run(&flags, &["new=python3 -S ship.py", "old=python3 -S classic.py"], &home).run().output();
        home.read(&format!("{jobs}.csv"))
    });
    assert_eq!(results[0], results[1]);
    assert_eq!(standing("old", "beaten", &home).1, "0 0");
    assert!(results[0].lines().any(|row| row.contains(",old,") && !row.contains(",old,0,")));
}

#[test]
#[ignore = "needs Python 3.8"]
fn programs_that_crash_hang_flood_or_print_for_ever_are_named_with_their_last_lines() {
    let home = Home::new();
    let join = "import socket, sys\ns = socket.create_connection(sys.argv[1:3])\ns.send(b'j:' + sys.argv[3].encode() + b'\\n')\n";
    let programs = [
        ("raises", "raise ValueError('oops')"),
        ("prints", "while True: print('\\x1b[2Jagain')"),
        ("floods", "while True: s.sendall(b'x' * 100000)"),
        ("deaf", "while True: s.sendall(b'what\\n' * 1000)"),
    ];
    let entries = programs.map(|(name, rest)| {
        home.write(&format!("{name}.py"), format!("{join}{rest}\n"));
        format!("{name}=python3 -S {name}.py")
    });
    let flags = "wars --bots 1 --games 2 --time 20 --think 2000 --standings standings.csv";
    let output = run(flags, &entries.each_ref().map(String::as_str), &home).run().output();
    assert_has(&output, "raises crashed in 2 games. In game 1 it exited with code 1.");
    assert_has(&output, "    ValueError: oops");
    assert_has(&output, "prints was late in 2 games");

    assert!(output.contains("again") && !output.contains('\x1b'));
    assert_eq!(standing("~Bolt", "beaten", &home), (100.0, "0 0".into()));
    // Only at this pace does it get so many answers.
    let flags = "wars --games 1 --pace free --think 2000";
    let output = run(flags, &[&entries[0], &entries[3]], &home).run().output();
    assert_has(&output, "deaf crashed in 1 game");
}

#[test]
#[ignore = "needs Python 3.8"]
fn the_command_below_the_table_opens_the_worst_game() {
    let home = with_starters();
    let flags = "wars --time 20 --games 3 --results results.csv";
    let output = run(flags, &["my ship=python3 -S ship.py"], &home).run().output();
    let command = output.lines().last().unwrap();
    let mut terminal = Launch::new("sh").argument("-c").argument(command).at(&home).on_terminal();
    terminal.shows("my ship's requests").shows("> m:1");
}
