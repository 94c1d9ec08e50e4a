//! What a hunter weighs in each turn: the worth of a right guess, and how near their own hunter is.

use super::words::round;
use crate::sense::modes::chase::round::BONUS;
use crate::sense::{GuessResult, ModeState, PendingMove, PlayerId, Round};
use crate::term::{Frame, Rect, Tone};
use crate::ui::sense::person_state::PersonState;
use crate::ui::sense::players;
use crate::ui::sense::players::Danger;
use crate::ui::sense::view::{View, fitting};

/// For those who only watch.
pub fn for_anyone(round: &Round, width: i32) -> String {
    let prize = round.prize();
    let wordings = [
        format!("A right guess now scores {prize}, and {BONUS} more for anyone still hidden."),
        format!("A right guess now scores {prize}, or {} if hidden.", prize + BONUS),
    ];
    fitting(width, wordings)
}

/// Fills the first row of `area`, and any second one with the pursuit.
pub fn draw(state: &PersonState, frame: &mut Frame, mut area: Rect, me: PlayerId, view: &View) {
    let round = round(view);
    let mut line = area.cut_top(1).inset(1, 0);
    if let Some(words) = pending_move(state, round.worth(me), line.width, view) {
        frame.text(line, &words, Tone::Accent);
    } else if round.hunt(me).is_on() {
        frame.write(&mut line, "A right guess scores ", Tone::Strong);
        frame.write(&mut line, &round.worth(me).to_string(), Tone::Accent);
        line.cut_left(1);
        let (advice, tone) = advice(round, me, line.width, view);
        frame.text(line, &advice, tone);
    }
    let pursuit = pursuit(round, me, view);
    let mut line = area.cut_top(1).inset(1, 0);
    frame.write(&mut line, &pursuit.headline, pursuit.tone());
    if let Some(left) = pursuit.left {
        line.cut_left(1);
        players::draw_meter(frame, line.cut_left(24), left, Tone::Faint, view);
    }
}

/// The move that this person has given, while the others are still making theirs.
fn pending_move(state: &PersonState, worth: u32, width: i32, view: &View) -> Option<String> {
    let wordings = match view.game.pending_move? {
        _ if !state.may_show_secrets(view) => return Some("Your move is in.".into()),
        PendingMove::Attack(square) => [
            format!("You attack {square}, which is shown once all have moved."),
            format!("You attack {square}."),
        ],
        PendingMove::Guess(picture) => {
            let guess = format!("You guess \"{}\"", view.model.pictures.get(picture)?.name);
            [format!("{guess}, which scores {worth} if it is right."), guess + "."]
        }
    };
    Some(fitting(width, wordings))
}

fn advice(round: &Round, me: PlayerId, width: i32, view: &View) -> (String, Tone) {
    let is_sure = view.candidates(round.quarry(me)) == 1 && !view.model.is_by_eye;
    let (prize, bonus) = (round.prize(), round.bonus(me));
    if round.hunt(me).is_due && is_sure {
        (" One left! Press g to guess ".into(), Tone::Urgent)
    } else if round.hunt(me).is_due && round.is_last_turn() {
        (" Last turn! Press g to guess ".into(), Tone::Urgent)
    } else if bonus > 0 {
        let wordings = [
            format!("= {prize} + {bonus} for staying hidden, and 1 less each turn"),
            format!("= {prize} + {bonus} for staying hidden"),
        ];
        (fitting(width, wordings), Tone::Faint)
    } else {
        ("and 1 less each turn".into(), Tone::Faint)
    }
}

/// How a player's hunter is getting on.
pub fn pursuit(round: &Round, me: PlayerId, view: &View) -> Danger {
    let hunt = round.hunt(round.hunter(me));
    let hunter = view.game.name(round.hunter(me));
    let you = view.name_or(me, "you");
    let left = view.candidates(me);
    let safe = format!("The {BONUS} points for staying hidden are safe.");
    let hurry = format!("Guess before you are found, for {BONUS} more points.");
    let lost = "The points for staying hidden are lost.".into();
    let (headline, outlook) = match hunt.guess {
        Some(GuessResult::Caught { .. }) => (format!("{hunter} has found {you}"), lost),
        Some(GuessResult::Missed) => (format!("{hunter} has missed {you}"), safe),
        None if hunt.has_left => (format!("{hunter}, who hunted {you}, has gone"), safe),
        None if left == view.model.pictures.len() => (format!("{hunter} is hunting {you}"), hurry),
        None if left == 1 => (
            format!("{hunter} has worked {you} out!"),
            format!("This may be the last turn with the {BONUS} for staying hidden. Gamble?"),
        ),
        None => (format!("{hunter} has {you} down to {left}"), hurry),
    };
    let is_near = hunt.is_on() && left <= players::FEW_LEFT;
    Danger { headline, outlook, left: hunt.is_on().then_some(left), is_near }
}
