//! What the shared pages say in a chase.

use super::lessons;
use crate::base::{counted, joined};
use crate::sense::{Game, GuessResult, LoggedMove, Phase, PlayerId, Round};
use crate::term::Tone;
use crate::ui::sense::view::{LogLine, ModeStyle, View, fitting};

/// More leaders than this are not named.
const MOST_NAMED: usize = 2;

pub const STYLE: ModeStyle = ModeStyle {
    about: "Everyone hides a picture and hunts another player's, all at once. Each \
    turn, attack a square of your quarry's picture or guess it. The sooner a right guess comes, \
    the more it scores, with a bonus while you are still hidden. A wrong one ends your hunt for \
    the round. The most points win.",
    // A card also names the quarry.
    card_columns: 24,
    shows_score_row: true,
    waits_for_absent: false,
    replays_one_board: false,
    // There is a guess in every round, and mostly with nothing left to choose.
    skips_obvious_choice: true,
    progress,
    waiting: |view| (waiting_for(view), Tone::Bar),
    first_words,
    logged,
    consequence: |by, logged, view| match logged {
        LoggedMove::Found { .. } => format!(" +{}", round(view).hunt(by).gain()),
        _ => ".".into(),
    },
    reminder: what_was_missed,
    guess_outcomes: |target, view| {
        let worth = round(view).worth(round(view).hunter(target));
        format!("If so, you score {worth}.\nIf not, nothing this round.\n")
    },
    victory: headline,
    lesson: lessons::lesson,
};

pub fn round<'a>(view: &View<'a>) -> &'a Round {
    Round::of(&view.game.position)
}

fn progress(view: &View, width: i32) -> String {
    let round = round(view);
    let (number, rounds) = (round.number, round.rounds);
    match (round.turn, round.last_turn) {
        (0, _) => format!(" Round {number} of {rounds} "),
        _ if !round.is_turn_open() => format!(" Round {number} of {rounds} is over "),
        (turn, last) => {
            let in_full = format!(" Round {number} of {rounds}, turn {turn} of {last} ");
            fitting(width, [in_full, format!(" Turn {turn} of {last} ")])
        }
    }
}

fn first_words(view: &View) -> String {
    let (game, round) = (view.game, round(view));
    match (game.phase, game.me) {
        (Phase::Picking, Some(me)) => {
            let (you, quarry) = (view.name_or(me, "You"), game.name(round.quarry(me)));
            let hunter = game.name(round.hunter(me));
            format!("{you} will hunt {quarry}, and hide from {hunter}. Everyone moves at once.")
        }
        (Phase::Playing | Phase::Won(_), _) if !round.is_turn_open() => {
            "Nobody made a guess.".into()
        }
        (_, Some(me)) => format!(
            "An attack shows whether a square is black or white in {}'s picture.",
            game.name(round.quarry(me))
        ),
        (_, None) => "Everyone hunts the next player's picture.".into(),
    }
}

/// Everyone attacks in every turn, so only the attacks of one's own hunt are told.
fn logged(game: &Game) -> Vec<LogLine<'_>> {
    let is_hunting = !game.is_onlooker() && Round::of(&game.position).is_turn_open();
    let is_mine = |by| game.me == Some(by);
    let moves = game.moves.iter().enumerate().filter(|(_, (by, logged))| {
        (is_hunting && is_mine(*by)) || !matches!(logged, LoggedMove::Attack { .. })
    });
    let mut moves: Vec<_> =
        moves.map(|(index, logged)| (logged, index >= game.last_shown)).collect();
    moves.sort_by_key(|&((by, _), is_latest)| is_latest && is_mine(*by));
    moves
}

/// Says what has been done in this person's place, until they move themselves.
fn what_was_missed(view: &View) -> Option<String> {
    let (forced, turn) = (&view.game.forced_turns, round(view).turn);
    match (1..turn).rev().take_while(|turn| forced.contains(turn)).count() {
        _ if !view.game.is_my_turn() => None,
        0 if turn == 1 && forced.contains(&0) => {
            Some("You missed the pick, so a picture was chosen for you.".into())
        }
        0 => None,
        turns => {
            Some(format!("You missed {}, so a move was made for you.", counted(turns, "turn")))
        }
    }
}

/// For the title, which has room for a name or two.
pub fn waiting_for(view: &View) -> String {
    let awaited = view.game.position.player_ids().filter(|&player| view.game.awaits(player));
    let names: Vec<_> = awaited.map(|player| view.game.name(player)).collect();
    match names.len() {
        ..=2 => format!("Waiting for {}", joined(names, ", ")),
        count => format!("Waiting for {count} players"),
    }
}

/// What a player is doing, or how their hunt has ended.
pub fn doing(round: &Round, player: PlayerId, view: &View) -> (String, Tone) {
    let hunt = round.hunt(player);
    let (word, tone) = match (hunt.guess, view.game.phase, view.game.awaits(player)) {
        (Some(GuessResult::Caught { points, .. }), ..) => {
            return (format!("caught +{points}"), Tone::Strong);
        }
        (Some(GuessResult::Missed), ..) => ("missed", Tone::Alarm),
        _ if hunt.has_left => ("gone", Tone::Faint),
        _ if view.model.room.is_away(view.game.name(player)) => ("away", Tone::Alarm),
        (_, Phase::Picking, true) => ("picking", Tone::Accent),
        (_, Phase::Picking, false) => ("ready", Tone::Faint),
        (_, _, true) => ("to move", Tone::Accent),
        (_, _, false) => ("moved", Tone::Faint),
    };
    (word.into(), tone)
}

/// Who has the most points, as "Ann leads" or "Ann wins!".
pub fn headline(view: &View) -> String {
    let round = round(view);
    if round.is_scoreless() {
        return if view.game.is_over() { "Nobody scored" } else { "No points yet" }.into();
    }
    let mut leaders = round.leaders();
    leaders.sort_by_key(|&leader| Some(leader) != view.reader());
    let names = joined(leaders.iter().map(|&leader| view.name_or(leader, "You")), " and ");
    let takes_s = leaders.len() == 1 && view.reader() != leaders.first().copied();
    let s = if takes_s { "s" } else { "" };
    match (view.game.is_over(), leaders.len() > MOST_NAMED) {
        (true, false) if leaders.len() > 1 => format!("{names} tie!"),
        (true, false) => format!("{names} win{s}!"),
        (true, true) => "A tie!".into(),
        (false, false) => format!("{names} lead{s}"),
        (false, true) => "A tie for the lead".into(),
    }
}
