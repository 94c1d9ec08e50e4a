//! Seeded matches of the chase at a table of eight: whether it is fair, and whether skill pays.

use std::time::Duration;

use super::self_play::SelfPlay;
use crate::base::{GameKind, GameRng, Mode, Pace, Skill};
use crate::games::GameConfig;
use crate::games::bot::{self as any_bot, Bot as AnyBot};
use crate::host::Options;
use crate::host::options::MODE;
use crate::host::room::LogEntry;
use crate::pictures::{Builtin, PictureSet};
use crate::sense::bot::{self, Strategy};
use crate::sense::protocol::{Event, Request};
use crate::sense::{Move, PlayerId, Position, coach};

const TABLE: usize = 8;
const EVEN_SHARE: f64 = 1.0 / TABLE as f64;
const MATCHES: usize = 4000;
const SEED: u64 = 1;

/// What was measured, the figure, its target, and whether that is met.
pub type Figure = (String, String, String, bool);

/// Always takes the most even split, and guesses only when sure.
fn halver(position: &Position, me: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Option<Move> {
    let quarry = bot::suspects(position, me, set).pop()?;
    if quarry.count() == 1 {
        return Some(Move::Guess(quarry.player));
    }
    let squares = position.legal_attacks(me).into_iter().map(|it| (it, quarry.evenness(it)));
    rng.choose(&coach::highest(squares)).map(Move::Attack)
}

/// Many matches at one table. The seats are in the order of joining.
struct Season {
    /// Each seat's share of the wins. A shared win is split.
    shares: [f64; TABLE],
    /// Of each seat in each match, the fewest first.
    moves: Vec<usize>,
}

impl Season {
    fn play(strategies: [Strategy; TABLE], matches: usize, slowest: &mut Duration) -> Self {
        let options = Options::default().with(&MODE, Mode::Chase);
        let config = GameConfig { kind: GameKind::Sense, options };
        let mut run = SelfPlay::new(config, Builtin::Classic.pictures(), SEED);
        let names: Vec<_> = any_bot::names().take(TABLE).collect();
        for (name, strategy) in names.iter().zip(strategies) {
            let bot = bot::Bot::new(strategy, Pace::Free, run.rng.seed());
            run.add_bot(name.clone(), AnyBot::Sense(bot));
        }
        run.add_judge();
        while run.step() {}

        let mut season = Self { shares: [0.0; TABLE], moves: Vec::new() };
        for number in 0..matches {
            run.send(0, if number == 0 { Request::NewWithAll } else { Request::Again });
            while !run.table.host.is_under_way() && run.step() {}
            run.send(TABLE, Request::Look(names[0].clone()));
            while run.step() {}
            let transcript = run.players[TABLE].client().take_transcript();
            for name in &names {
                let moved = Event::Moved(name.clone()).to_string();
                season.moves.push(transcript.iter().filter(|line| **line == moved).count());
            }
            for entry in run.table.take_log() {
                let LogEntry::Finished(result) = entry else { continue };
                let part = 1.0 / (result.winners().count() * matches) as f64;
                for (share, name) in season.shares.iter_mut().zip(&names) {
                    if result.winners().any(|winner| winner == name) {
                        *share += part;
                    }
                }
            }
        }
        season.moves.sort_unstable();
        *slowest = run.slowest_move.max(*slowest);
        season
    }

    fn of_one_among(one: Strategy, others: Skill, matches: usize, slowest: &mut Duration) -> Self {
        let mut strategies = [bot::strategy(others); TABLE];
        strategies[0] = one;
        Self::play(strategies, matches, slowest)
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Plays the chase's part of the tournament.
pub fn figures(slowest: &mut Duration) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add = |what: &str, figure: String, target: &str, is_met: bool| {
        figures.push((format!("chase of eight: {what}"), figure, target.to_owned(), is_met));
    };
    for &skill in Skill::ALL {
        let Season { shares, moves } =
            Season::play([bot::strategy(skill); TABLE], MATCHES, slowest);
        let figure = format!("{} (median {})", moves[0], moves[moves.len() / 2]);
        add(&format!("fewest moves, all {skill}"), figure, "at least 25", moves[0] >= 25);
        let furthest = shares.iter().map(|share| (share - EVEN_SHARE).abs()).fold(0.0, f64::max);
        let figure = format!("{:.1} points", 100.0 * furthest);
        add(&format!("a seat from even, all {skill}"), figure, "at most 2", furthest <= 0.02);
    }
    let mut share = |one, others| Season::of_one_among(one, others, MATCHES, slowest).shares[0];
    let among_easy = share(halver, Skill::Easy);
    add("a halver among easy", percent(among_easy), "at least 25%", among_easy >= 0.25);
    let among_hard = share(halver, Skill::Hard);
    add("a halver among hard", percent(among_hard), "under 12.5%", among_hard < EVEN_SHARE);
    for [one, others] in [[Skill::Normal, Skill::Easy], [Skill::Hard, Skill::Normal]] {
        let won = share(bot::strategy(one), others);
        add(&format!("{one} among {others}"), percent(won), "over 12.5%", won > EVEN_SHARE);
    }
    figures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_pays_among_easy_bots_and_everyone_has_plenty_of_moves() {
        let season = Season::of_one_among(halver, Skill::Easy, 40, &mut Duration::default());
        assert!(season.shares[0] >= 0.25, "{:?}", season.shares);
        assert!((season.shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(season.moves[0] >= 25, "{:?}", season.moves);
    }
}
