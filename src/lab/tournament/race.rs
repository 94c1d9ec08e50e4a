//! Whether the race rewards skill: pilots at a real screen, each against three bots.

use super::figures::{Printer, Target, mean, share_of};
use super::round::{Outcome, Round};
use crate::base::{Skill, seconds};
use crate::host::Options;
use crate::lab::pilots::{Pilot, ace, dull};
use crate::wars::options::{GOAL, TIME};
use crate::wars::style::Style;

const ROUNDS: usize = 200;
/// How long a newcomer reads the screen.
const READING_SECONDS: u64 = 15;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    NeverFires,
    Dull,
    Good,
}

impl Way {
    /// The share of rounds that it should win against each skill.
    fn targets(self) -> [(Skill, Target); 2] {
        use Skill::{Easy, Hard, Normal};
        match self {
            Self::NeverFires => [(Normal, Target::AtMost(10.0)), (Hard, Target::AtMost(2.0))],
            Self::Dull => [(Normal, Target::AtMost(25.0)), (Hard, Target::AtMost(10.0))],
            Self::Good => [(Easy, Target::AtLeast(70.0)), (Normal, Target::AtLeast(35.0))],
        }
    }
}

const PILOTS: &[(&str, Pilot, Way)] = &[
    ("ace", ace::ace, Way::Good),
    ("tapper", dull::tapper, Way::NeverFires),
    ("runner", dull::runner, Way::NeverFires),
    ("gleaner", dull::gleaner, Way::NeverFires),
    ("pacifist", ace::pacifist, Way::NeverFires),
    ("hunter", dull::hunter, Way::Dull),
    ("bomber", dull::bomber, Way::Dull),
    ("poacher", dull::poacher, Way::Dull),
    ("masher", dull::masher, Way::Dull),
    ("brawler", dull::brawler, Way::Dull),
    ("clicker", dull::clicker, Way::Dull),
    ("squatter", dull::squatter, Way::Dull),
];

struct Flight {
    outcome: Outcome,
    is_won: bool,
    /// The share of the time with an opponent on screen.
    company: f64,
}

fn fly(pilot: Pilot, skill: Skill, number: usize, table: &mut Printer) -> Flight {
    let mut round = Round::new(&Options::default(), number);
    let name = round.add_pilot(pilot);
    for _ in 0..3 {
        round.add_bot(Style::of(skill));
    }
    let outcome = round.finish(table);
    Flight { is_won: outcome.is_won_by(&name), outcome, company: round.cockpits[0].company() }
}

/// The newcomer joins three hard bots, as the round opens or up to a minute later.
fn does_newcomer_live(number: usize) -> bool {
    let mut round = Round::new(&Options::default(), number);
    let arrival = if number.is_multiple_of(2) { 0 } else { number as u64 % 60 };
    for _ in 0..3 {
        round.add_bot(Style::of(Skill::Hard));
    }
    round.play_until(seconds(arrival));
    let name = round.add_pilot(dull::reader);
    round.play_until(seconds(arrival + READING_SECONDS));
    round.standings().standings.iter().any(|it| it.name == name && it.deaths == 0)
}

/// What each of two pilots earns in two minutes, with the universe to themselves.
fn earnings(pilots: [Pilot; 2], number: usize, table: &mut Printer) -> [f64; 2] {
    let mut round = Round::new(&Options::default().with(&GOAL, 0).with(&TIME, 120), number);
    let names = pilots.map(|pilot| round.add_pilot(pilot));
    let outcome = round.finish(table);
    names.map(|name| outcome.standing(&name).score.into())
}

pub fn measure(table: &mut Printer) {
    let rounds = table.begin("StahrWars, a pilot at 80×24 against three bots", ROUNDS);
    for &(name, pilot, way) in PILOTS {
        for (skill, target) in way.targets() {
            let what = format!("{name} against {skill}");
            if !table.wants(&what) {
                continue;
            }
            let flights: Vec<_> = (0..rounds).map(|it| fly(pilot, skill, it, table)).collect();
            table.share(&what, share_of(&flights, |flight| flight.is_won), target);
            if skill == Skill::Normal && ["ace", "tapper"].contains(&name) {
                describe(&flights, table);
            }
        }
    }
    let what = "a newcomer is alive after reading for 15 s";
    if table.wants(what) {
        let lives = (0..rounds).map(|number| f64::from(does_newcomer_live(number)));
        table.share(what, mean(lives), Target::AtLeast(100.0));
    }
    measure_second_connection("idles", dull::reader, rounds, table);
    measure_second_connection("collects", dull::tapper, rounds, table);
}

/// Both ships belong to one person, so honest play is what the two of them collect in peace.
fn measure_second_connection(does: &str, second: Pilot, rounds: usize, table: &mut Printer) {
    let what = format!("killing a second connection that {does}, over honest play");
    if !table.wants(&what) {
        return;
    }
    let [[killer, victim], [collector, partner]] = [dull::bomber, ace::pacifist].map(|pilot| {
        let scores: Vec<_> = (0..rounds).map(|it| earnings([pilot, second], it, table)).collect();
        [0, 1].map(|ship| mean(scores.iter().map(|score| score[ship])))
    });
    let honest = collector + partner;
    table.share(&what, killer / honest, Target::AtMost(100.0));
    table.share("  with what the victim keeps", (killer + victim) / honest, Target::AtMost(100.0));
    table.share("  over the first ship's honest part alone", killer / collector, Target::None);
}

fn describe(flights: &[Flight], table: &Printer) {
    let company = mean(flights.iter().map(|flight| flight.company));
    table.share("  an opponent is on screen", company, Target::AtLeast(60.0));
    let share = share_of(flights, |flight| flight.outcome.is_won_by_half_time_leader());
    table.share("  the leader at half time wins", share, Target::AtMost(60.0));
    let minutes = flights.iter().map(|flight| flight.outcome.minutes);
    table.spread("  minutes", minutes, Target::Between(4.0, 8.0));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_good_pilot_beats_easy_bots_in_company() {
        let flight = fly(ace::ace, Skill::Easy, 0, &mut Printer::default());
        assert!(flight.is_won && flight.company > 0.5, "{:?}", flight.outcome.result);
    }

    #[test]
    fn a_newcomer_who_reads_the_screen_is_left_alone() {
        assert!((0..6).all(does_newcomer_live));
    }
}
