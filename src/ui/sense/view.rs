//! What the person at the keyboard is looking at, and how its mode words it.

use crate::base::{PersonId, Square, Time};
use crate::pictures::PictureId;
use crate::sense::protocol::Request;
use crate::sense::{Game, LoggedMove, Model, PlayerId};
use crate::term::{Frame, Key, Keymap, Livery, Rect, Tone, below_title, columns};
use crate::ui::command::Command;
use crate::ui::liveries;
use crate::ui::prompt::bind_talk;

pub type Scene<'a> = crate::ui::game_screen::Scene<'a, Model>;

/// A move, and whether it is among the latest.
pub type LogLine<'a> = (&'a (PlayerId, LoggedMove), bool);

/// A mode's words and habits on the pages that all modes share.
pub struct ModeStyle {
    /// Its rules, for the help.
    pub about: &'static str,
    /// The width of a player's card.
    pub card_columns: i32,
    /// A row over the pictures says what a guess would score.
    pub shows_score_row: bool,
    /// The game waits for a player who is away.
    pub waits_for_absent: bool,
    /// A replay opens on one board, to be studied move by move.
    pub replays_one_board: bool,
    /// With one picture left, a guess goes straight to its confirmation.
    pub skips_obvious_choice: bool,
    /// For the title, in so many columns.
    pub progress: fn(&View, i32) -> String,
    /// For the title, while it is not this person's move.
    pub waiting: fn(&View) -> (String, Tone),
    /// What stands in the log until there is something to tell.
    pub first_words: fn(&View) -> String,
    /// The moves that are worth telling.
    pub logged: for<'a> fn(&'a Game) -> Vec<LogLine<'a>>,
    /// Ends the sentence that tells of a player's guess, or of their leaving.
    pub consequence: fn(PlayerId, &LoggedMove, &View) -> String,
    /// What someone who is to pick or move may have missed.
    pub reminder: fn(&View) -> Option<String>,
    /// What a right and a wrong guess at this player would bring.
    pub guess_outcomes: fn(PlayerId, &View) -> String,
    /// Who has won.
    pub victory: fn(&View) -> String,
    /// The tutorial's words. Takes the attacks so far, and whether only one picture is left.
    pub lesson: fn(&View, usize, bool) -> &'static str,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub style: &'static ModeStyle,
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

    pub fn livery(&self, player: PlayerId) -> Livery {
        liveries::of(self.game.name(player), &self.model.room)
    }

    /// How many pictures a player could still have.
    pub fn candidates(&self, player: PlayerId) -> usize {
        self.game.position.board(player).candidates(&self.model.pictures).len()
    }

    /// The round before this one, as it ended.
    pub fn last_round(&self) -> Option<Self> {
        Some(Self { game: self.model.last_round.as_ref()?, ..*self })
    }

    pub fn area(&self) -> Rect {
        below_title(self.scene.area)
    }

    pub fn send(&self, request: Request) -> Command {
        Command::send(self.person, request)
    }

    /// Offers the talk and the menu.
    pub fn bind_usual<A: Clone>(&self, keys: &mut Keymap<A>, give: fn(Command) -> A) {
        bind_talk(keys, give(Command::Talk(self.person)), self.scene.hosting);
        keys.esc(give(self.pause()), "menu");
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
            self.scene.hosting.is_open || (self.game.me_playing().is_some() && has_begun);
        Command::Pause(if is_offered { vec![(label, self.send(Request::Leave))] } else { vec![] })
    }

    /// The players whom the game waits for while they are away, each with the time at which
    /// their seat is given up.
    pub fn absences(&self) -> impl Iterator<Item = (PlayerId, Time)> {
        let awaited = self.game.position.still_in().filter(|&player| {
            self.style.waits_for_absent && self.model.room.is_away(self.game.name(player))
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
    let progress = (view.style.progress)(view, title.width);
    frame.write(title, &progress, Tone::Bar);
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

/// What the mouse can point at.
#[derive(Clone, Copy)]
pub enum Target {
    Player(PlayerId),
    Guess(PlayerId),
    Square(Square),
    Picture(PictureId),
}

/// These turn a gallery's pages also in a replay, which takes PgUp and PgDn for itself.
pub const PAGE_BACK: Key = Key::Char('<');
pub const PAGE_ON: Key = Key::Char('>');

/// The bottom row names these keys only where there are pages to turn.
pub fn bind_pages<A: Clone>(
    keys: &mut Keymap<A>,
    pages: usize,
    action: fn(i32) -> A,
    scene: &Scene,
) {
    let (on, back): (&[Key], &[Key]) = if scene.hosting.is_replay {
        (&[PAGE_ON], &[PAGE_BACK])
    } else {
        (&[Key::PageDown, PAGE_ON], &[Key::PageUp, PAGE_BACK])
    };
    keys.bind(on, action(1), "more").quietly_if(pages <= 1);
    keys.bind(back, action(-1), "the page before").quietly();
}

/// The keys that turn the pages of a grid of players, if it has several.
pub fn bind_more_players<A: Clone>(keys: &mut Keymap<A>, pages: usize, action: A) {
    if pages > 1 {
        keys.bind(&[Key::Tab, Key::PageDown, Key::Right], action, "more players");
    }
}
