//! Whether StahrWars rewards thought: programs that lack it, played by the real match runner.

use crate::base::csv::{Csv, Row};
use std::collections::BTreeMap;
use std::process::Command;

use super::figures::{Printer, SEED, Target, mean, share_of};
use crate::lab::entries::rules;

const GAMES: usize = 400;

/// How the first program did in one game.
struct Outcome {
    has_won: bool,
    /// It was placed above the second program.
    is_ahead: bool,
    deaths: f64,
}

fn play(table: &Printer, minds: &[&str], flags: &str, games: usize) -> Vec<Outcome> {
    let own = std::env::current_exe().expect("the benchmark has a path");
    let results = std::env::temp_dir().join(format!("parlor-dull-{}.csv", std::process::id()));
    let mut runner = Command::new(&table.parlor);
    runner
        .args(format!("wars {flags} --games {games} --seed {SEED} --think 60 --results").split(' '))
        .arg(&results);
    for mind in minds {
        runner.args(["--enter", &format!("{mind}='{}' --as {mind}", own.display())]);
    }
    let output = runner.output().expect("the runner starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = std::fs::read_to_string(&results).expect("the runner has written its results");
    std::fs::remove_file(results).expect("the results can be removed");

    let csv = Csv::parse(&text).expect("the results are CSV");
    let (header, rows) = csv.rows.split_first().expect("the results have a header");
    let cells =
        |row: &Row| header.cells.iter().map(String::as_str).zip(row.cells.clone()).collect();
    let rows: Vec<BTreeMap<_, _>> = rows.iter().map(cells).collect();
    let figures = |mind: &str, column| -> Vec<f64> {
        let own = rows.iter().filter(|row| row["name"].split(' ').next() == Some(mind));
        own.map(|row| row[column].parse().expect("a number")).collect()
    };
    let (first, last) = (minds[0], minds[minds.len() - 1]);
    assert!(figures(first, "late").iter().chain(&figures(first, "crashed")).all(|&it| it == 0.0));
    let [wins, deaths, ranks] = ["wins", "deaths", "rank"].map(|column| figures(first, column));
    let outcome = |(game, rival): (usize, f64)| Outcome {
        has_won: wins[game] > 0.0,
        is_ahead: ranks[game] < rival,
        deaths: deaths[game],
    };
    figures(last, "rank").into_iter().enumerate().map(outcome).collect()
}

pub fn measure(table: &mut Printer) {
    let games = table.begin("StahrWars, programs that react at once", GAMES);
    let mut rows = Vec::new();
    for (game, flags, most) in [
        ("live race", "--bots 3 --skill hard", 20.0),
        ("turns race", "--bots 3 --skill hard --pace turns", 20.0),
        ("live conquest", "--bots 1 --skill hard --mode conquest", 35.0),
        ("turns conquest", "--bots 1 --skill hard --mode conquest --pace turns", 35.0),
    ] {
        // The rest go after treasure, or never take a beacon.
        let has_a_chance = |mind| {
            !game.ends_with("conquest")
                || ["collector", "poacher", "hunter", "runner"].contains(&mind)
        };
        rows.extend(rules::ALL.iter().filter(|(mind, _)| has_a_chance(*mind)).map(|&(mind, _)| {
            (format!("{game}, {mind} against hard"), mind, flags, Target::AtMost(most))
        }));
    }
    for (mind, target) in [
        ("good", Target::AtLeast(45.0)),
        ("collector", Target::AtMost(10.0)),
        ("turtle", Target::AtMost(10.0)),
    ] {
        rows.push((
            format!("turns race, {mind} among normal"),
            mind,
            "--bots 3 --skill normal --pace turns",
            target,
        ));
    }
    for (what, mind, flags, target) in rows.into_iter().filter(|row| table.wants(&row.0)) {
        let outcomes = play(table, &[mind], flags, games);
        let deaths = mean(outcomes.iter().map(|it| it.deaths));
        table.share(
            &format!("{what}: dies {deaths:.1} times, wins"),
            share_of(&outcomes, |it| it.has_won),
            target,
        );
    }
    for lesser in ["unshielded", "grounded", "reckless"] {
        let what = format!("live race with two hard bots, good is ahead of {lesser}");
        if table.wants(&what) {
            let outcomes = play(table, &["good", lesser], "--bots 2 --skill hard", games);
            table.share(&what, share_of(&outcomes, |it| it.is_ahead), Target::AtLeast(58.0));
        }
    }
}
