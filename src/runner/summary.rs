//! A run in words: its table, which differences are real, and what went wrong.

use super::outcome::{Conduct, Crash, Requests};
use super::plan::Plan;
use super::tally::{Tally, Verdict};
use crate::base::{counted, joined, text};
use crate::server::standings::{Line, percent, ranking};

/// A longer list of names is told by where it begins.
const MOST_NAMES: usize = 4;
/// Beyond this many times the games, an estimate would be a wild guess.
const FURTHEST_ESTIMATE: f64 = 20.0;

pub fn heading(plan: &Plan, games: &str) -> String {
    let programs = plan.entrants.iter().filter(|it| it.command.is_some()).count();
    let teams = if plan.team_size > 1 { " team" } else { "" };
    let bots = format!("{} bot{teams}", plan.skill);
    let kinds = [(programs, "program"), (plan.entrants.len() - programs, &bots)];
    let kinds =
        kinds.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun));
    let title = text::sentence(plan.config.info().title);
    let (title, seats) = (title.trim_end_matches('.'), plan.sides * plan.team_size);
    format!("{title}: {games}, {}, {seats} seats, seed {}", joined(kinds, " and "), plan.seed)
}

pub fn table(tally: &Tally) -> Vec<String> {
    let width = tally.lines.iter().map(|line| text::width(&line.name)).fold(4, usize::max);
    let row = |rank: &str, name: &str, rest: [String; 8]| {
        let padding = " ".repeat(width - text::width(name));
        let widths = [8, 15, 7, 6, 7, 6, 9, 7];
        let cells =
            rest.iter().zip(widths).map(|(cell, width)| format!("{:>width$}", format!(" {cell}")));
        format!("{rank:>4}  {name}{padding}{}", joined(cells, ""))
    };
    let headings = ["beaten", "95% interval", "games", "wins", "score", "late", "crashed", "worst"];
    let mut rows = vec![row("rank", "name", headings.map(String::from))];
    for (rank, index) in ranking(&tally.lines) {
        let Line { name, shares, wins, late, crashed } = &tally.lines[index];
        let Some((.., worst)) = tally.details[index].worst else { continue };
        let (low, high) = shares.interval();
        let score = tally.details[index].score / u64::from(shares.games);
        let [games, wins, late, crashed, worst] =
            [shares.games, *wins, *late, *crashed, worst].map(|it| it.to_string());
        let (share, interval) =
            (percent(shares.share()) + "%", format!("{} to {}", percent(low), percent(high)));
        rows.push(row(
            &rank.to_string(),
            name,
            [share, interval, games, wins, score.to_string(), late, crashed, worst],
        ));
    }
    rows
}

/// For each entrant, those below it that it has truly beaten, and those that are too close to tell.
pub fn verdicts(plan: &Plan, tally: &Tally) -> Vec<String> {
    let mut order: Vec<_> = ranking(&tally.lines).into_iter().map(|(_, index)| index).collect();
    order.retain(|&index| tally.lines[index].shares.games > 0);
    let is_bot = |index: usize| plan.entrants[index].command.is_none();
    let is_broken = |index: usize| tally.lines[index].crashed == tally.lines[index].shares.games;
    let name = |index: usize| tally.lines[index].name.as_str();
    let listed = |all: &[usize], many: &str| match all {
        [only] => name(*only).to_owned(),
        [first, ..] if all.len() > MOST_NAMES => format!("{} and {many}", name(*first)),
        [most @ .., last] => {
            format!("{} and {}", joined(most.iter().map(|&it| name(it)), ", "), name(*last))
        }
        [] => String::new(),
    };
    let mut lines = Vec::new();
    for (place, &own) in order.iter().enumerate() {
        // Bots are copies of one another, and no more games would part two that always crash.
        let is_alike = |it| (is_bot(own) && is_bot(it)) || (is_broken(own) && is_broken(it));
        let below = order[place + 1..].iter().copied().filter(|&it| !is_alike(it));
        let below: Vec<_> = below.collect();
        let is_unsure =
            |&other: &usize| !is_broken(other) && tally.compare(own, other) != Verdict::Real;
        let (close, beaten) =
            below.split_at(below.iter().rposition(is_unsure).map_or(0, |it| it + 1));
        let mut sentences = Vec::new();
        if !beaten.is_empty() {
            sentences.push(format!(
                "{} is better than {}.",
                name(own),
                listed(beaten, "all below")
            ));
        }
        if let Some(&nearest) = close.first() {
            let need = match (close.len(), tally.compare(own, nearest)) {
                (1, Verdict::Unsure(Some(factor))) if factor <= FURTHEST_ESTIMATE => {
                    format!(
                        ": about {} in all, if the gap holds",
                        round_up(factor * f64::from(tally.games))
                    )
                }
                _ => String::new(),
            };
            let others = listed(close, &format!("the {} after", close.len() - 1));
            sentences.push(format!("Telling {} from {others} needs more games{need}.", name(own)));
        }
        lines.extend((!sentences.is_empty()).then(|| sentences.join(" ")));
    }
    lines
}

/// To one figure.
fn round_up(games: f64) -> f64 {
    let unit = 10_f64.powf(games.log10().floor());
    ((games / unit).floor() + 1.0) * unit
}

/// What each program that was late or crashed last printed. For a single game, that of all.
pub fn troubles(tally: &Tally) -> Vec<String> {
    let mut lines = Vec::new();
    for (Line { name, late, crashed, .. }, details) in tally.lines.iter().zip(&tally.details) {
        let counts = [("crashed", *crashed), ("was late", *late)].into_iter().filter(|it| it.1 > 0);
        let counts =
            counts.map(|(verb, count)| format!("{verb} in {}", counted(count as usize, "game")));
        let counts = joined(counts, ", and ");
        let sample = details.sample.as_ref();
        let cause =
            sample.and_then(|(number, it)| Some(format!(" In game {number} it {}.", cause(it)?)));
        let sample = sample.filter(|_| cause.is_some() || tally.games == 1);
        let output = sample.map_or(&[][..], |(_, it)| &it.ending.last_lines);
        lines.extend(match (counts.is_empty(), output.is_empty()) {
            (true, true) => continue,
            (true, false) => [String::new(), format!("The last lines that {name} printed:")],
            (false, is_silent) => {
                let lead_in = if is_silent { "" } else { " Its last lines:" };
                [String::new(), format!("{name} {counts}.{}{lead_in}", cause.unwrap_or_default())]
            }
        });
        lines.extend(output.iter().map(|line| format!("    {line}")));
    }
    lines
}

/// For each program whose requests were misspelt or often refused, an example.
pub fn refusals(tally: &Tally) -> Vec<String> {
    let mut lines = Vec::new();
    for (Line { name, .. }, details) in tally.lines.iter().zip(&tally.details) {
        if let Some((number, Requests { sent, refused, example, .. })) = &details.refusals {
            let count = format!("{refused} of {}", counted(*sent as usize, "request"));
            let words = format!("In game {number} the host refused {count} from {name}, such as:");
            lines.extend([String::new(), words, format!("    {example}")]);
        }
    }
    lines
}

/// Completes "It …".
fn cause(conduct: &Conduct) -> Option<&str> {
    Some(match &conduct.crash {
        Some(Crash::NeverJoined(why)) => why.as_deref().unwrap_or("did not join in time"),
        Some(Crash::Gone) => {
            conduct.ending.exit.as_deref().unwrap_or("closed its link, or read no answers")
        }
        Some(Crash::Other(why)) => why,
        None if conduct.was_late => "was silent for longer than --think when its move was due",
        None => return None,
    })
}
