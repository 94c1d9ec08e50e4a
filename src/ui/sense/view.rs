//! What the person at the keyboard is looking at.

use super::Scene;
use super::desk::Desk;
use crate::base::person::PersonId;
use crate::base::time::Time;
use crate::sense::model::{Game, Model};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Request;
use crate::term::frame::{Frame, columns};
use crate::term::geometry::Rect;
use crate::term::headings::below_title;
use crate::term::theme::Tone;
use crate::ui::command::Command;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub person: PersonId,
    pub model: &'a Model,
    pub game: &'a Game,
    /// Someone else at this terminal, who has to move next.
    pub waiting: Option<&'a Model>,
}

impl View<'_> {
    pub fn is_shared(&self) -> bool {
        self.scene.people.len() > 1
    }

    /// The player whom the screen calls "you". At a shared terminal everyone has their name.
    pub fn reader(&self) -> Option<PlayerId> {
        self.game.me.filter(|_| !self.is_shared())
    }

    /// Whether the player is one of the people at this terminal.
    pub fn is_here(&self, player: PlayerId) -> bool {
        self.scene.people.values().any(|model| model.room.me == *self.game.name(player))
    }

    pub fn name_or(&self, player: PlayerId, you: &str) -> String {
        if self.reader() == Some(player) { you.into() } else { self.game.name(player).to_string() }
    }

    pub fn may_show_secrets(&self, desk: &Desk) -> bool {
        !self.is_shared() || desk.is_peeking
    }

    /// How many pictures a player could still have.
    pub fn candidates(&self, player: PlayerId) -> usize {
        self.game.position.board(player).candidates(&self.model.pictures).len()
    }

    /// The round of a chase before this one, as it ended.
    pub fn last_round(&self) -> Option<Self> {
        Some(Self { game: self.model.last_round.as_ref()?, ..*self })
    }

    pub fn area(&self) -> Rect {
        below_title(self.scene.area)
    }

    pub fn send(&self, request: Request) -> Command {
        Command::send(self.person, request)
    }

    /// What Esc offers in a game.
    pub fn pause(&self) -> Command {
        let me = &self.model.room.me;
        let has_begun = self.game.has_begun();
        let label = match self.game.me_playing() {
            Some(_) if self.game.must_pick() && !has_begun => "Decline this game".into(),
            Some(_) if self.is_shared() => format!("{me} resigns"),
            Some(_) => "Resign".into(),
            None => "Go to the lobby".into(),
        };
        let is_offered =
            self.scene.hosting_info.is_open || (self.game.me_playing().is_some() && has_begun);
        Command::Pause(if is_offered { vec![(label, self.send(Request::Leave))] } else { vec![] })
    }

    /// The players whom a classic game waits for while they are away, each with the time at which
    /// their seat is given up. A chase waits for nobody.
    pub fn absences(&self) -> impl Iterator<Item = (PlayerId, Time)> {
        let awaited = self.game.position.still_in().filter(|&player| {
            self.game.chase().is_none() && self.model.room.is_away(self.game.name(player))
        });
        awaited.filter_map(|player| Some((player, self.game.player(player).kept_until?)))
    }

    /// The countdowns that this person can see.
    pub fn countdowns(&self) -> impl Iterator<Item = Time> {
        self.absences().map(|(_, until)| until).chain(self.model.room.clock)
    }

    pub fn seconds_left(&self) -> Option<u64> {
        self.model.room.clock.map(|end| end.seconds_from(self.scene.now))
    }
}

/// Writes what is happening, and how long is left for it, at the end of `title`. Takes that room
/// from it, and gives it.
pub fn draw_status(
    frame: &mut Frame,
    title: &mut Rect,
    status: &str,
    tone: Tone,
    view: &View,
) -> Rect {
    let clock = view.seconds_left().map(|left| format!(" {left} s"));
    draw_untimed_status(frame, title, &format!("{status}{}", clock.unwrap_or_default()), tone, view)
}

/// For a page that the clock has nothing to do with.
pub fn draw_untimed_status(
    frame: &mut Frame,
    title: &mut Rect,
    status: &str,
    tone: Tone,
    view: &View,
) -> Rect {
    let status = format!(" {status} ");
    let area = title.cut_right(columns(&status));
    frame.text(area, &status, tone);
    if let Some(round) = view.game.chase() {
        let (number, rounds) = (round.number, round.rounds);
        let progress = match (round.turn, round.last_turn) {
            (0, _) => format!(" Round {number} of {rounds} "),
            _ if !round.is_turn_open() => format!(" Round {number} of {rounds} is over "),
            (turn, last) => fitting(
                title.width,
                [
                    format!(" Round {number} of {rounds}, turn {turn} of {last} "),
                    format!(" Turn {turn} of {last} "),
                ],
            ),
        };
        frame.write(title, &progress, Tone::Bar);
    }
    area
}

/// The first of these wordings that fits in `width` columns, or else the last.
pub fn fitting(width: i32, wordings: impl IntoIterator<Item = String>) -> String {
    let mut chosen = String::new();
    for wording in wordings {
        chosen = wording;
        if columns(&chosen) <= width {
            break;
        }
    }
    chosen
}
