//! Whether a conquest is fair from every home, and whether teamwork pays.

use super::figures::{Printer, Target, share_of};
use super::round::{Outcome, Round};
use crate::base::{Mode, Pace, Skill};
use crate::host::Options;
use crate::host::options::PACE;
use crate::lab::pilots::{Pilot, ace, dull};
use crate::wars::Team;
use crate::wars::modes::conquest::options::{TEAMS, TeamCount, usual_bots};
use crate::wars::options::{MODE, WAIT};
use crate::wars::style::{Style, Teamwork};

/// With fewer, chance alone often puts a home 5 points from even.
const ROUNDS: usize = 400;
/// At pace `turns` a round is timed as if one captain were a person, who thinks so long each turn.
const THINKING_SECONDS: f64 = 8.0;

fn options(teams: TeamCount, pace: Pace) -> Options {
    Options::default().with(&MODE, Mode::Conquest).with(&TEAMS, teams).with(&PACE, pace)
}

/// Full teams of bots, each in the style that it is given.
fn conquer(
    options: &Options,
    style_of: impl Fn(Team) -> Style,
    number: usize,
    table: &mut Printer,
) -> (Option<Team>, Outcome) {
    let bots = usual_bots(options, 0, false);
    let mut round = Round::new(&options.clone().with(&WAIT, bots as u32), number);
    // Bots are dealt to the teams in turn.
    let teams = options.get(&TEAMS).teams().iter().cycle();
    for &team in teams.take(bots) {
        round.add_bot(style_of(team));
    }
    let (mut turns, mut was_its_turn) = (0, false);
    let mut outcome = round.finish_watched(table, |round| {
        let is_its_turn = round.model().actions().is_some();
        turns += u32::from(is_its_turn && !was_its_turn);
        was_its_turn = is_its_turn;
    });
    outcome.minutes += f64::from(turns) * THINKING_SECONDS / 60.0;
    (round.model().victors, outcome)
}

/// One team of normal bots stays together, and the other scatters. They change homes each round.
fn does_teamwork_win(pace: Pace, number: usize, table: &mut Printer) -> bool {
    let united = Team::ALL[number % 2];
    let style_of = |team| Style {
        teamwork: if team == united { Teamwork::Together } else { Teamwork::Scattered },
        ..Style::of(Skill::Normal)
    };
    conquer(&options(TeamCount::ALL[0], pace), style_of, number, table).0 == Some(united)
}

/// A pilot and two normal bots, against three normal bots.
fn does_pilot_win(pilot: Pilot, number: usize, table: &mut Printer) -> bool {
    let options = options(TeamCount::ALL[0], Pace::Live);
    let mut round = Round::new(&options, number);
    let name = round.add_pilot(pilot);
    for _ in 0..usual_bots(&options, 1, false) {
        round.add_bot(Style::of(Skill::Normal));
    }
    round.finish(table).is_won_by(&name)
}

fn measure_fairness(teams: TeamCount, pace: Pace, rounds: usize, table: &mut Printer) {
    let what = format!("{pace}, {teams} teams");
    if !table.wants(&what) {
        return;
    }
    let (options, normal) = (options(teams, pace), Style::of(Skill::Normal));
    let season: Vec<_> = (0..rounds).map(|it| conquer(&options, |_| normal, it, table)).collect();
    let even = 100.0 / teams.teams().len() as f64;
    for &team in teams.teams() {
        let share = share_of(&season, |(victors, _)| *victors == Some(team));
        table.share(
            &format!("{what}: {team} wins"),
            share,
            Target::Between(even - 5.0, even + 5.0),
        );
    }
    let minutes = season.iter().map(|(_, outcome)| outcome.minutes);
    table.spread(&format!("{what}: minutes"), minutes, Target::Between(5.0, 8.0));
}

pub fn measure(table: &mut Printer) {
    let rounds = table.begin("StahrWars, conquests of normal bots", ROUNDS);
    for pace in [Pace::Live, Pace::Turns] {
        for &teams in TeamCount::ALL {
            measure_fairness(teams, pace, rounds, table);
        }
    }
    let rounds = table.begin("StahrWars, conquests of three against three", 200);
    let mut share_won = |what: &str, target, does_win: &dyn Fn(usize, &mut Printer) -> bool| {
        if table.wants(what) {
            let wins: Vec<_> = (0..rounds).map(|number| does_win(number, table)).collect();
            table.share(what, share_of(&wins, |&is_won| is_won), target);
        }
    };
    for pace in [Pace::Live, Pace::Turns] {
        let what = format!("{pace}: together against scattered");
        share_won(&what, Target::AtLeast(50.0), &|it, table| does_teamwork_win(pace, it, table));
    }
    let pilots: [(_, Pilot); 2] = [("ace", ace::ace), ("tapper", dull::tapper)];
    for (name, pilot) in pilots {
        let what = format!("live: the team with the {name} in place of a bot");
        share_won(&what, Target::None, &|it, table| does_pilot_win(pilot, it, table));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wars::options::GOAL;
    use crate::wire::{Finish, GameResult};

    #[test]
    fn bots_take_beacons_and_win_a_conquest_of_any_size_at_either_pace() {
        for pace in [Pace::Live, Pace::Turns] {
            for &teams in TeamCount::ALL {
                let options = options(teams, pace).with(&GOAL, 100);
                let (victors, outcome) =
                    conquer(&options, |_| Style::of(Skill::Normal), 0, &mut Printer::default());
                let GameResult { finish, standings, .. } = outcome.result;
                assert!(standings[0].score >= 100 && outcome.minutes < 4.0, "{teams} at {pace}");
                assert_eq!(victors.is_some(), finish == Finish::Won, "{teams} at {pace}");
            }
        }
    }
}
