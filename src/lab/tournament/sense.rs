//! How strong the bots are at classic Shoddy Sense.

use std::time::Duration;

use super::figures::{Printer, SEED, Target};
use crate::base::{GameKind, GameRng, Pace, Skill};
use crate::games::GameConfig;
use crate::games::bot::{self as any_bot, Bot as AnyBot};
use crate::host::Options;
use crate::host::room::LogEntry;
use crate::lab::self_play::SelfPlay;
use crate::pictures::{Builtin, PictureSet};
use crate::sense::bot::{self, Strategy};
use crate::sense::protocol::Request;
use crate::sense::{Move, PlayerId, Position, coach};

const GAMES: usize = 10_000;

/// Always takes the most even split, and guesses only when sure.
fn halver(position: &Position, me: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Option<Move> {
    let suspects = bot::suspects(position, me, set);
    match suspects.iter().find(|suspect| suspect.count() == 1) {
        Some(suspect) => Some(Move::Guess(suspect.player)),
        None if position.state.has_guessed() => Some(Move::EndTurn),
        None => {
            let squares = position
                .legal_attacks(me)
                .into_iter()
                .map(|it| (it, coach::evenness(&suspects, it)));
            rng.choose(&coach::highest(squares)).map(Move::Attack)
        }
    }
}

/// A halver who also guesses blind once found out.
fn gambler(position: &Position, me: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Option<Move> {
    if position.board(me).candidates(set).len() > 1 {
        return halver(position, me, set, rng);
    }
    bot::suspects(position, me, set)
        .iter()
        .min_by_key(|suspect| suspect.count())
        .map(|it| Move::Guess(it.player))
}

/// Counts nothing: attacks any square in which the pictures differ, and guesses the last one left.
fn newcomer(
    position: &Position,
    me: PlayerId,
    set: &PictureSet,
    rng: &mut GameRng,
) -> Option<Move> {
    let suspect = bot::suspects(position, me, set).into_iter().next()?;
    let mut squares = position.legal_attacks(me);
    squares.retain(|&square| !suspect.split(square).contains(&0));
    Some(rng.choose(&squares).map_or(Move::Guess(suspect.player), Move::Attack))
}

/// The share of games that the first strategy wins. Each rematch moves the first turn on.
fn play_sense(strategies: &[Strategy], games: usize, slowest: &mut Duration) -> f64 {
    let mut run = SelfPlay::new(
        GameConfig { kind: GameKind::Sense, options: Options::default() },
        Builtin::Classic.pictures(),
        SEED,
    );
    for (name, &strategy) in any_bot::names().zip(strategies) {
        let bot = bot::Bot::new(strategy, Pace::Free, run.rng.seed());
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
        wins += usize::from(run.table.take_log().iter().any(is_win));
    }
    *slowest = run.slowest_move.max(*slowest);
    wins as f64 / games as f64
}

pub fn measure(table: &mut Printer) {
    let games = table.begin("Shoddy Sense, the classic set", GAMES);
    let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(bot::strategy);
    let pairings: [(_, &[Strategy], _); 7] = [
        ("a newcomer who counts nothing against easy", &[newcomer, easy], 50.0),
        ("hard against one who halves, and guesses when sure", &[hard, halver], 60.0),
        ("hard against one who also guesses blind once found out", &[hard, gambler], 49.0),
        ("hard against normal", &[hard, normal], 60.0),
        ("normal against easy", &[normal, easy], 60.0),
        ("hard against two who also guess blind", &[hard, gambler, gambler], 100.0 / 3.0),
        ("hard against three who also guess blind", &[hard, gambler, gambler, gambler], 25.0),
    ];
    for (what, strategies, least) in pairings {
        let share = play_sense(strategies, games, &mut table.slowest_move);
        table.share(what, share, Target::AtLeast(least));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_who_counts_nothing_beats_an_easy_bot() {
        let share =
            play_sense(&[newcomer, bot::strategy(Skill::Easy)], 400, &mut Duration::default());
        assert!(share > 0.5, "{share}");
    }

    #[test]
    fn each_skill_beats_the_one_below_at_shoddy_sense() {
        for skills in [[Skill::Hard, Skill::Normal], [Skill::Normal, Skill::Easy]] {
            let share = play_sense(&skills.map(bot::strategy), 400, &mut Duration::default());
            assert!(share >= 0.6, "{skills:?}: {share}");
        }
    }
}
