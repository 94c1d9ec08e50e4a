//! What has happened, in words.

use std::time::Duration;

use super::person_state::PersonState;
use super::view::View;
use crate::base::{Time, joined, minutes_and_seconds, seconds};
use crate::sense::{Game, LoggedMove, Model, Move, PlayerId, Shade};
use crate::term::{Frame, Rect, Tone, columns, wrap};
use crate::ui::messages;
use crate::wire::{Message, Voice};

/// Stands for a space at which a line must not break.
const TIE: char = '\u{a0}';

/// Where there is little room, a message hides the moves for this long.
fn lifetime(message: &Message) -> Duration {
    seconds(if matches!(message.voice, Voice::Chat(_)) { 12 } else { 4 })
}

fn fresh_messages(model: &Model, now: Time) -> impl Iterator<Item = &Message> {
    model.room.messages.iter().filter(move |message| message.at + lifetime(message) > now)
}

pub fn next_change(model: &Model, now: Time) -> Option<Time> {
    fresh_messages(model, now).map(|message| message.at + lifetime(message)).min()
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

pub fn describe(choice: Move, game: &Game) -> String {
    match choice {
        Move::Attack(square) => square.to_string(),
        Move::Guess(player) => format!("guess at {}", game.name(player)),
        Move::EndTurn => "end the turn".into(),
    }
}

/// A move as a sentence. An attack that would take more than `room` columns is summed up.
pub fn tell(by: PlayerId, logged: &LoggedMove, room: i32, view: &View) -> String {
    let doer = view.name_or(by, "You");
    let consequence = || (view.style.consequence)(by, logged, view);
    match logged {
        LoggedMove::Attack { square, shades } => {
            let players = view.game.position.player_ids().zip(shades);
            let answers = players.filter_map(|(player, &shade)| {
                let word = if shade? == Shade::Black { "black" } else { "white" };
                Some(format!("{}{TIE}{word}", view.name_or(player, "you")))
            });
            let answers = joined(answers, ", ");
            if view.game.was_forced(by, logged) {
                let late = view.name_or(by, "you");
                return format!("Time ran out, so {square} was attacked for {late}: {answers}");
            }
            let in_full = format!("{doer} attacked {square}: {answers}");
            if columns(&in_full) <= room || shades.iter().flatten().count() == 1 {
                return in_full;
            }
            let count = |wanted| shades.iter().filter(|&&shade| shade == Some(wanted)).count();
            let (black, white) = (count(Shade::Black), count(Shade::White));
            format!("{doer} attacked {square}: {black}{TIE}black and {white}{TIE}white")
        }
        LoggedMove::Found { target, picture } => {
            let whose = if view.reader() == Some(*target) {
                "your".into()
            } else {
                format!("{}'s", view.game.name(*target))
            };
            let picture = &view.model.pictures[*picture].name;
            format!("{doer} guessed {whose} picture: {picture}!{}", consequence())
        }
        LoggedMove::Wrong => format!("{doer} guessed wrong{}", consequence()),
        LoggedMove::Left => format!("{doer} left{}", consequence()),
    }
}

/// What this person's wrong guess was, if nobody else is looking.
pub fn reminder(state: &PersonState, view: &View) -> Option<String> {
    let guess = state.wrong_guess(view.game).filter(|_| state.may_show_secrets(view))?;
    let picture = &view.model.pictures.get(guess.picture)?.name;
    Some(format!("Your guess was \"{picture}\", for {}.", guess.target))
}

/// Writes a line of [`tell`].
pub fn draw_line(frame: &mut Frame, line: Rect, text: &str, tone: Tone) {
    frame.text(line, &text.replace(TIE, " "), tone);
}

/// Wraps the texts into `area` from its top, and drops the first if there are too many.
pub fn draw_lines(frame: &mut Frame, area: Rect, texts: impl Iterator<Item = (String, Tone)>) {
    let lines = wrapped(texts, area.width);
    let hidden = lines.len().saturating_sub(area.height as usize);
    for (row, (text, tone)) in area.rows().zip(&lines[hidden..]) {
        draw_line(frame, row, text, *tone);
    }
}

fn wrapped(texts: impl IntoIterator<Item = (String, Tone)>, width: i32) -> Vec<(String, Tone)> {
    let mut lines = Vec::new();
    for (text, tone) in texts {
        lines.extend(wrap(&text, width).into_iter().map(|line| (line, tone)));
    }
    lines
}

/// Fresh messages, and who is being waited for.
fn notices(view: &View) -> Vec<(String, Tone)> {
    let (model, game, now) = (view.model, view.game, view.scene.now);
    let mut notices: Vec<_> = fresh_messages(model, now).map(messages::line).collect();
    for (player, until) in view.absences() {
        let (name, left) = (game.name(player), minutes_and_seconds(until.seconds_from(now)));
        let text = format!("{name} is away; the seat is kept for {left}.");
        notices.push((text, Tone::Alarm));
    }
    notices
}

/// The last moves, then any `reminder`, then the notices.
pub fn draw(frame: &mut Frame, area: Rect, view: &View, reminder: Option<String>) {
    let height = area.height as usize;
    let reminder = wrapped(reminder.map(|text| (text, Tone::Accent)), area.width);
    let mut texts = notices(view);
    // The newest notice is read from its start. Older ones never crowd out the last move.
    let mut notices = wrapped(texts.pop(), area.width);
    notices.truncate(height);
    while let Some(older) = texts.pop() {
        let older = wrapped([older], area.width);
        if reminder.len() + older.len() + notices.len() >= height {
            break;
        }
        notices.splice(..0, older);
    }
    if reminder.len() + notices.len() <= height {
        notices.splice(..0, reminder);
    }

    let moves = (view.style.logged)(view.game);
    if moves.is_empty() {
        let first_words = wrapped([((view.style.first_words)(view), Tone::Faint)], area.width);
        if notices.is_empty() || first_words.len() + notices.len() <= height {
            notices.splice(..0, first_words);
        }
    }
    let rows_for_moves = height.saturating_sub(notices.len()) as i32;
    let mut lines = Vec::new();
    for &((by, logged), is_latest) in moves.iter().skip(moves.len().saturating_sub(height)) {
        // Only the last attack is worth several rows.
        let room = if is_latest { (area.width - 8) * rows_for_moves.min(3) } else { 0 };
        let tone = if is_latest { Tone::Strong } else { Tone::Faint };
        lines.push((tell(*by, logged, room.max(area.width - 1), view), tone));
    }
    draw_lines(frame, area, lines.into_iter().chain(notices));
}
