//! How strong the bots of StahrWars are, and what a race among them is like.

use super::figures::{Printer, Target, share_of};
use super::round::{Outcome, Round};
use crate::base::{Pace, Skill};
use crate::host::Options;
use crate::host::options::PACE;
use crate::wars::protocol::{Cause, Event};
use crate::wars::style::Style;
use crate::wars::tuning;

const ROUNDS: usize = 200;

struct Race {
    outcome: Outcome,
    /// The bot of the first skill has won.
    is_won: bool,
    turns: usize,
    /// Ships that were flown into a star, or ran out of fuel.
    mishaps: u32,
}

/// The order of joining moves on with the round's number.
fn race(skills: &[Skill], pace: Pace, number: usize, table: &mut Printer) -> Race {
    let mut round = Round::new(&Options::default().with(&PACE, pace), number);
    let seat = number % skills.len();
    let mut skills = skills.to_vec();
    skills.rotate_right(seat);
    let names: Vec<_> = skills.iter().map(|&skill| round.add_bot(Style::of(skill))).collect();
    // Last, so that it hears of a wreck before the new ship's first order.
    round.run.add_judge();
    let (mut turns, mut mishaps) = (0, 0);
    let outcome = round.finish_watched(table, |round| {
        let players = &mut round.run.players;
        for line in players[names.len()].client().take_transcript() {
            match Event::parse(&line) {
                Some(Event::Turn(_, tuning::ACTIONS)) => turns += 1,
                Some(Event::Wreck { name, cause: Cause::Star | Cause::Scuttled, .. }) => {
                    let victim = names.iter().take_while(|&other| *other != name).count();
                    mishaps += u32::from(players[victim].last_request.as_deref() != Some("m:h"));
                }
                _ => {}
            }
        }
    });
    Race { is_won: outcome.is_won_by(&names[seat]), outcome, turns, mishaps }
}

pub fn measure(table: &mut Printer) {
    use Skill::{Easy, Hard, Normal};
    let rounds = table.begin("StahrWars, races among bots", ROUNDS);
    let season = |what: &str, skills: &[Skill], pace, table: &mut Printer| -> Option<Vec<Race>> {
        table.wants(what).then(|| (0..rounds).map(|it| race(skills, pace, it, table)).collect())
    };
    for pace in [Pace::Live, Pace::Turns] {
        for skills @ [better, worse] in [[Hard, Normal], [Normal, Easy]] {
            let what = format!("{pace}: {better} against {worse}");
            if let Some(races) = season(&what, &skills, pace, table) {
                table.share(&what, share_of(&races, |race| race.is_won), Target::AtLeast(60.0));
            }
        }
    }
    let what = "live, four hard: lives lost to a star or stranded";
    if let Some(races) = season(what, &[Hard; 4], Pace::Live, table) {
        let standings = races.iter().flat_map(|race| &race.outcome.result.standings);
        let lives: u32 = standings.map(|standing| standing.deaths + 1).sum();
        let mishaps: u32 = races.iter().map(|race| race.mishaps).sum();
        table.share(what, f64::from(mishaps) / f64::from(lives), Target::AtMost(2.0));
    }
    for pace in [Pace::Live, Pace::Turns] {
        let what = format!("{pace}, four normal");
        let Some(races) = season(&what, &[Normal; 4], pace, table) else { continue };
        let outcomes = || races.iter().map(|race| &race.outcome);
        if pace == Pace::Live {
            let minutes = outcomes().map(|outcome| outcome.minutes);
            table.spread(&format!("{what}: minutes"), minutes, Target::Between(4.0, 8.0));
            let kills = outcomes().map(|outcome| f64::from(outcome.kills()) / outcome.minutes);
            table.spread(&format!("{what}: kills a minute"), kills, Target::AtLeast(1.0));
        } else {
            let turns = races.iter().map(|race| race.turns as f64 / 4.0);
            table.spread(&format!("{what}: turns a captain"), turns, Target::Between(12.0, 20.0));
            let share = share_of(&races, |race| race.outcome.kills() > 0);
            table.share(&format!("{what}: rounds with a kill"), share, Target::AtLeast(50.0));
        }
        let share = share_of(&races, |race| race.outcome.is_won_by_half_time_leader());
        table.share(&format!("{what}: the leader at half time wins"), share, Target::AtMost(60.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_normal_bots_have_12_to_20_turns_each() {
        let turns = |number| {
            race(&[Skill::Normal; 4], Pace::Turns, number, &mut Printer::default()).turns / 4
        };
        let mut turns: Vec<_> = (0..41).map(turns).collect();
        turns.sort_unstable();
        assert!((12..=20).contains(&turns[20]), "{turns:?}");
    }

    #[test]
    fn bots_finish_a_round_at_every_pace_without_mishap() {
        for &pace in Pace::ALL {
            let race = race(&[Skill::Hard; 3], pace, 0, &mut Printer::default());
            assert!(race.outcome.result.standings[0].score >= tuning::usual_goal(pace), "{pace}");
            assert_eq!(race.mishaps, 0, "{pace}");
        }
    }
}
