//! Standings as lines of text.

use crate::base::{Name, text};
use crate::host::series::Row;
use crate::wire::GameResult;

/// A round of thousands must not flood the log. The results file has them all.
const MOST_ROWS: usize = 200;

pub fn of_round(result: &GameResult) -> Vec<String> {
    let rows =
        result.standings.iter().map(|it| (it.place, &it.name, [it.score, it.kills, it.deaths]));
    table(["score", "kills", "deaths"], rows.collect())
}

/// Equal points share a rank, as they do on the screens.
pub fn of_all_rounds(rows: &[&Row]) -> Vec<String> {
    let ranked = rows.iter().map(|Row { total, score, kills, deaths, .. }| {
        let ahead = rows.partition_point(|other| other.total.points > total.points);
        (ahead as u32 + 1, &total.name, [total.points, total.wins, *score, *kills, *deaths])
    });
    table(["points", "wins", "score", "kills", "deaths"], ranked.collect())
}

fn table<const N: usize>(headings: [&str; N], rows: Vec<(u32, &Name, [u32; N])>) -> Vec<String> {
    let shown = &rows[..rows.len().min(MOST_ROWS)];
    let names = shown.iter().map(|(_, name, _)| name.as_str()).chain(["name"]);
    let name_width = names.map(text::width).max().unwrap_or(0);
    let line = |rank: &str, name: &str, figures: [String; N]| {
        let padding = " ".repeat(name_width - text::width(name));
        let figures = text::joined(figures.map(|figure| format!(" {figure:>7}")), "");
        format!("{rank:>6}  {name}{padding}{figures}")
    };
    let mut lines = vec![line("rank", "name", headings.map(String::from))];
    for (rank, name, figures) in shown {
        lines.push(line(&rank.to_string(), name.as_str(), figures.map(|it| it.to_string())));
    }
    if rows.len() > shown.len() {
        lines.push(format!("        and {} more", rows.len() - shown.len()));
    }
    lines
}
