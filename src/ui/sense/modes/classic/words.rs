//! What the shared pages say in a classic game.

use super::lessons;
use crate::sense::modes::classic::turns::TIME_TO_PICK;
use crate::sense::{LoggedMove, Phase};
use crate::term::Tone;
use crate::ui::sense::view::{ModeStyle, View};

pub const STYLE: ModeStyle = ModeStyle {
    about: "Everyone hides one picture. On your turn, attack a square to \
        learn whether it is black or white in every other picture, or guess someone's picture: \
        if you are right they are out, and if you are wrong you are. The last player in wins.",
    card_columns: 21,
    shows_score_row: false,
    waits_for_absent: true,
    replays_one_board: true,
    skips_obvious_choice: false,
    progress: |_, _| String::new(),
    waiting,
    first_words: |view| match view.game.phase {
        Phase::Picking => {
            "Everyone hides one picture. The last player not to be found wins.".into()
        }
        _ => {
            "An attack shows whether a square is black or white in everyone else's picture.".into()
        }
    },
    logged: |game| {
        (1..).zip(&game.moves).map(|(count, it)| (it, count == game.moves.len())).collect()
    },
    consequence: |by, logged, view| match logged {
        LoggedMove::Found { .. } => String::new(),
        _ if view.reader() == Some(by) => ", and are out.".into(),
        _ => ", and is out.".into(),
    },
    reminder: time_limit,
    guess_outcomes: |target, view| {
        format!("If so, {} is out.\nIf not, you are.\n", view.game.name(target))
    },
    victory,
    lesson: lessons::lesson,
};

fn waiting(view: &View) -> (String, Tone) {
    let game = view.game;
    let mover = game.position.state.mover().map(|player| game.name(player));
    let whose_turn = mover.map(|name| format!("{name}'s turn")).unwrap_or_default();
    if game.me.is_some() && game.me_playing().is_none() {
        (format!("You are out. {whose_turn}"), Tone::Danger)
    } else {
        (whose_turn, Tone::Bar)
    }
}

/// The host counts down only the end of this limit, so it is given in words until then.
fn time_limit(view: &View) -> Option<String> {
    let is_unseen = view.model.room.clock.is_none();
    if !is_unseen || !view.scene.hosting.is_open || !view.game.must_pick() {
        return None;
    }
    Some(format!("Pick within {} seconds, or you sit this game out.", TIME_TO_PICK.as_secs()))
}

pub fn victory(view: &View) -> String {
    match view.game.phase {
        Phase::Won(winner) if view.reader() == Some(winner) => "You win!".into(),
        Phase::Won(winner) => format!("{} wins!", view.game.name(winner)),
        _ => String::new(),
    }
}
