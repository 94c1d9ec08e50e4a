//! Seeded self-play: how strong the bots are, and what the tuning of StahrWars makes of a round.

use std::time::Duration;

use super::self_play::SelfPlay;
use crate::base::choices::{GameKind, Pace, Skill};
use crate::base::dice::Dice;
use crate::base::name::Name;
use crate::base::time::{Time, seconds};
use crate::games::Terms;
use crate::games::bot::{self as any_bot, Bot as AnyBot};
use crate::host::log::LogEntry;
use crate::host::options::{Options, PACE};
use crate::sense::bot::{self, Strategy};
use crate::sense::builtin::Builtin;
use crate::sense::coach;
use crate::sense::legal::Move;
use crate::sense::picture::PictureSet;
use crate::sense::position::{PlayerId, Position};
use crate::sense::protocol::Request;
use crate::wars::bot::{Bot, Style};
use crate::wars::protocol::{Cause, Event};
use crate::wars::tuning;

const GAMES: usize = 10_000;
const ROUNDS: usize = 100;
const SEED: u64 = 1;

/// Always takes the most even split, and guesses only when sure.
fn halver(position: &Position, me: PlayerId, set: &PictureSet, dice: &mut Dice) -> Option<Move> {
    let suspects = bot::suspects(position, me, set);
    match suspects.iter().find(|suspect| suspect.count() == 1) {
        Some(suspect) => Some(Move::Guess(suspect.player)),
        None if position.has_guessed() => Some(Move::EndTurn),
        None => {
            let squares = position
                .legal_attacks(me)
                .into_iter()
                .map(|it| (it, coach::evenness(&suspects, it)));
            dice.choose(&coach::highest(squares)).map(Move::Attack)
        }
    }
}

/// A halver who also guesses blind once found out.
fn gambler(position: &Position, me: PlayerId, set: &PictureSet, dice: &mut Dice) -> Option<Move> {
    if position.board(me).candidates(set).len() > 1 {
        return halver(position, me, set, dice);
    }
    bot::suspects(position, me, set)
        .iter()
        .min_by_key(|suspect| suspect.count())
        .map(|it| Move::Guess(it.player))
}

/// The share of games that the first strategy wins. Each rematch moves the first turn on.
fn play_sense(strategies: &[Strategy], games: usize, slowest: &mut Duration) -> f64 {
    let mut run = SelfPlay::new(
        Terms { kind: GameKind::Sense, options: Options::default() },
        Builtin::Classic.pictures(),
        SEED,
    );
    for (name, &strategy) in any_bot::names().zip(strategies) {
        let bot = bot::Bot::new(strategy, Pace::Free, run.dice.seed());
        run.add_bot(name, AnyBot::Sense(bot));
    }
    while run.step() {}
    let winner = run.players[0].client().name.clone();
    let is_win = |entry: &LogEntry| match entry {
        LogEntry::Finished(result) => result.winners().eq([&winner]),
        LogEntry::Note(_) => false,
    };
    let mut wins = 0;
    for game in 0..games {
        run.send(0, if game == 0 { Request::NewWithAll } else { Request::Again });
        while run.step() {}
        wins += usize::from(run.evening.take_log().iter().any(is_win));
    }
    *slowest = run.slowest_move.max(*slowest);
    wins as f64 / games as f64
}

#[derive(Clone, Copy, Default)]
struct Captain {
    wins: usize,
    lives: usize,
    /// To a star that it flew into, or by running out of fuel.
    mishaps: usize,
}

#[derive(Clone, Copy, Default)]
struct Round {
    length: Duration,
    kills: usize,
    turns: usize,
    has_fight: bool,
}

struct Season {
    captains: Vec<Captain>,
    rounds: Vec<Round>,
}

impl Season {
    /// Each round in a universe of its own, with the order of joining moved on.
    fn play(styles: &[Style], pace: Pace, rounds: usize, slowest: &mut Duration) -> Self {
        let mut season =
            Self { captains: vec![Captain::default(); styles.len()], rounds: Vec::new() };
        for round in 0..rounds {
            let terms =
                Terms { kind: GameKind::Wars, options: Options::default().with(&PACE, pace) };
            let mut run = SelfPlay::new(terms, PictureSet::default(), SEED + round as u64);
            let names: Vec<_> = any_bot::names().take(styles.len()).collect();
            for index in (0..styles.len()).map(|index| (index + round) % styles.len()) {
                let bot = Bot::new(styles[index], run.dice.seed());
                run.add_bot(names[index].clone(), AnyBot::Wars(bot));
            }
            // Last, so that it hears of a wreck before the new ship's first order.
            run.add_judge();
            season.watch(&mut run, &names);
            *slowest = run.slowest_move.max(*slowest);
        }
        season
    }

    fn watch(&mut self, run: &mut SelfPlay, names: &[Name]) {
        let (mut round, mut is_over) = (Round::default(), false);
        self.captains.iter_mut().for_each(|captain| captain.lives += 1);
        while !is_over && run.now < Time::START + seconds(3600) && run.step() {
            let transcript = run.players[names.len()].client().take_transcript();
            for event in transcript.iter().filter_map(|line| Event::parse(line)) {
                let index = |name| names.iter().take_while(|&it| it != name).count();
                match &event {
                    _ if is_over => {}
                    Event::Won(name) => {
                        self.captains[index(name)].wins += 1;
                        is_over = true;
                    }
                    Event::Turn(_, tuning::ACTIONS) => round.turns += 1,
                    Event::Wreck { name, cause, .. } => {
                        let has_jumped = run.players.iter().any(|player| {
                            player.model().is_some_and(|model| model.room().me == *name)
                                && player.last_request.as_deref() == Some("m:h")
                        });
                        self.captains[index(name)].lives += 1;
                        self.captains[index(name)].mishaps +=
                            usize::from(*cause != Cause::Shot && !has_jumped);
                        round.kills += usize::from(*cause == Cause::Shot);
                    }
                    _ => {}
                }
            }
            let mut models = run.players.iter().filter_map(|player| player.model()?.wars());
            round.has_fight |=
                models.any(|model| model.vitals.life < 100 || model.vitals.shields < 15);
        }
        self.rounds.push(Round { length: run.now - Time::START, ..round });
    }

    fn share_won(&self, captain: usize) -> f64 {
        self.captains[captain].wins as f64 / self.rounds.len() as f64
    }

    /// The tenth, fiftieth and ninetieth in a hundred.
    fn spread(&self, measure: impl Fn(&Round) -> f64) -> [f64; 3] {
        let mut values: Vec<_> = self.rounds.iter().map(measure).collect();
        values.sort_by(f64::total_cmp);
        [10, 50, 90].map(|percent| values[values.len() * percent / 100])
    }
}

fn report(what: &str, figure: String, target: &str, is_met: bool) {
    println!("{what:58}{figure:>22}   {target:14}{}", if is_met { "met" } else { "MISSED" });
}

fn report_share(what: &str, share: f64, least: f64) {
    report(
        what,
        format!("{:.1}%", 100.0 * share),
        &format!("at least {:.0}%", 100.0 * least),
        share >= least,
    );
}

fn report_sense(slowest: &mut Duration) {
    println!("Shoddy Sense, the classic set, {GAMES} games each");
    let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(bot::strategy);
    let pairings: [(_, &[Strategy], _); 5] = [
        ("hard against one who halves, and guesses when sure", &[hard, halver], 0.6),
        ("hard against one who also guesses blind once found out", &[hard, gambler], 0.49),
        ("hard against normal", &[hard, normal], 0.6),
        ("normal against easy", &[normal, easy], 0.6),
        ("hard against two who also guess blind", &[hard, gambler, gambler], 1.0 / 3.0),
    ];
    for (what, strategies, least) in pairings {
        report_share(what, play_sense(strategies, GAMES, slowest), least);
    }
    let crowded = play_sense(&[hard, gambler, gambler, gambler], GAMES, slowest);
    report_share("hard against three who also guess blind", crowded, 0.25);
}

fn report_wars(slowest: &mut Duration) {
    println!("StahrWars, the usual goals, {ROUNDS} rounds each");
    let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(Style::of);
    let mut play = |styles: &[Style], pace| Season::play(styles, pace, ROUNDS, slowest);
    for pace in [Pace::Live, Pace::Turns] {
        report_share(
            &format!("{pace}: hard against normal"),
            play(&[hard, normal], pace).share_won(0),
            0.6,
        );
        report_share(
            &format!("{pace}: normal against easy"),
            play(&[normal, easy], pace).share_won(0),
            0.6,
        );
    }
    let captains = play(&[hard; 4], Pace::Live).captains;
    let (mishaps, lives) = captains
        .iter()
        .fold((0, 0), |(mishaps, lives), it| (mishaps + it.mishaps, lives + it.lives));
    report(
        "live: hard lost to a star or stranded",
        format!("{mishaps} of {lives} lives"),
        "under 2%",
        50 * mishaps < lives,
    );

    let season = play(&[normal; 4], Pace::Live);
    let [short, minutes, long] = season.spread(|round| round.length.as_secs_f64() / 60.0);
    let figure = format!("{minutes:.1} ({short:.1} to {long:.1})");
    report(
        "live, four normal: minutes a round",
        figure,
        "5 to 10",
        (5.0..=10.0).contains(&minutes),
    );
    let [few, kills, many] =
        season.spread(|round| 60.0 * round.kills as f64 / round.length.as_secs_f64());
    report(
        "live, four normal: kills a minute",
        format!("{kills:.1} ({few:.1} to {many:.1})"),
        "at least 1",
        kills >= 1.0,
    );

    let season = play(&[normal; 4], Pace::Turns);
    let [few, turns, many] = season.spread(|round| round.turns as f64 / 4.0);
    let figure = format!("{turns:.0} ({few:.0} to {many:.0})");
    report(
        "turns, four normal: turns a captain",
        figure,
        "12 to 20",
        (12.0..=20.0).contains(&turns),
    );
    let fights = season.rounds.iter().filter(|round| round.has_fight).count();
    report_share("turns, four normal: rounds with a fight", fights as f64 / ROUNDS as f64, 0.5);
}

/// Plays the tournament of `cargo bench`, and prints each figure beside its target.
pub fn run() {
    let mut slowest = Duration::ZERO;
    report_sense(&mut slowest);
    report_wars(&mut slowest);
    let figure = format!("{:.2} ms", slowest.as_secs_f64() * 1000.0);
    report("the slowest move of any bot", figure, "under 5 ms", slowest < Duration::from_millis(5));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_skill_beats_the_one_below_at_shoddy_sense() {
        for skills in [[Skill::Hard, Skill::Normal], [Skill::Normal, Skill::Easy]] {
            let share = play_sense(&skills.map(bot::strategy), 400, &mut Duration::default());
            assert!(share >= 0.6, "{skills:?}: {share}");
        }
    }

    #[test]
    fn bots_finish_a_round_at_every_pace_without_mishap() {
        for &pace in Pace::ALL {
            let season =
                Season::play(&[Style::of(Skill::Hard); 3], pace, 2, &mut Duration::default());
            assert_eq!(
                season.captains.iter().map(|captain| captain.wins).sum::<usize>(),
                2,
                "{pace}"
            );
            assert!(season.captains.iter().all(|captain| captain.mishaps == 0), "{pace}");
        }
    }
}
