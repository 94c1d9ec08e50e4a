//! What has happened, in words.

use std::time::Duration;

use super::View;
use crate::base::text::joined;
use crate::base::time::{Time, seconds};
use crate::host::view::{Message, Voice};
use crate::sense::model::{Game, Model};
use crate::sense::position::{Deed, PlayerId};
use crate::sense::protocol::Shade;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::messages;

/// Where there is little room, a message hides the moves for this long.
fn lifetime(message: &Message) -> Duration {
    seconds(if matches!(message.voice, Voice::Chat(_)) { 12 } else { 4 })
}

fn fresh_messages(model: &Model, now: Time) -> impl DoubleEndedIterator<Item = &Message> {
    model.room.messages.iter().filter(move |message| message.at + lifetime(message) > now)
}

pub fn next_change(model: &Model, now: Time) -> Option<Time> {
    fresh_messages(model, now).map(|message| message.at + lifetime(message)).min()
}

/// `reader` is called "you".
pub fn tell(
    model: &Model,
    game: &Game,
    by: PlayerId,
    deed: &Deed,
    reader: Option<PlayerId>,
) -> String {
    let name = |player, you: &str| {
        if Some(player) == reader { you.to_owned() } else { game.name(player).to_string() }
    };
    let (doer, is) = (name(by, "You"), if Some(by) == reader { "are" } else { "is" });
    match deed {
        Deed::Attack { square, shades } => {
            let shown: Vec<_> = game
                .position
                .player_ids()
                .zip(shades)
                .filter_map(|(it, &shade)| Some((it, shade?)))
                .collect();
            let word = |shade| if shade == Shade::Black { "black" } else { "white" };
            let count = |wanted| shown.iter().filter(|&&(_, shade)| shade == wanted).count();
            let answers = match shown.len() {
                ..=4 => joined(
                    shown
                        .iter()
                        .map(|&(player, shade)| format!("{} {}", name(player, "you"), word(shade))),
                    ", ",
                ),
                _ => format!("{} black, {} white", count(Shade::Black), count(Shade::White)),
            };
            format!("{doer} attacked {square}: {answers}.")
        }
        Deed::Found { target, picture } => {
            let whose = if Some(*target) == reader {
                "your".into()
            } else {
                format!("{}'s", game.name(*target))
            };
            format!("{doer} guessed {whose} picture: {}!", model.pictures[*picture].name)
        }
        Deed::Wrong => format!("{doer} guessed wrong, and {is} out."),
        Deed::Left => format!("{doer} left, and {is} out."),
    }
}

/// The last moves, under any fresh messages and who is being waited for.
pub fn draw(frame: &mut Frame, area: Rect, view: &View, reader: Option<PlayerId>) {
    let (model, game, now) = (view.model, view.game, view.scene.now);
    let recent = &game.deeds[game.deeds.len().saturating_sub(area.height as usize)..];
    let moves = recent.iter().map(|(by, deed)| (Voice::News, tell(model, game, *by, deed, reader)));
    let away = game
        .position
        .still_in()
        .map(|player| game.player(player))
        .filter(|it| model.room.is_away(&it.name));
    let away = away.filter_map(|player| {
        let left = player.kept_until?.seconds_from(now);
        Some((
            Voice::Alarm,
            format!(
                "{} is away; the seat is kept for {}:{:02}.",
                player.name,
                left / 60,
                left % 60
            ),
        ))
    });
    let as_message = |(voice, text)| Message { voice, text, at: now };
    // The last move is never crowded out altogether.
    let mut notices: Vec<_> =
        fresh_messages(model, now).cloned().chain(away.map(as_message)).collect();
    notices.drain(..notices.len().saturating_sub((area.height as usize).saturating_sub(1).max(1)));
    let lines: Vec<_> = moves.map(as_message).chain(notices).collect();
    messages::draw(frame, area, lines.iter());
}
