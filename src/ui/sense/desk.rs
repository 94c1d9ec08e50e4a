//! What belongs to one person and no other: their cursors, their notes and their last guess.

use std::ops::Range;
use std::time::Duration;

use super::View;
use super::gallery::{self, Look};
use super::motion::Motion;
use crate::base::name::Name;
use crate::base::square::Square;
use crate::base::text::joined;
use crate::base::time::{Time, millis};
use crate::pictures::picture::PictureId;
use crate::sense::model::{Game, Model};
use crate::sense::notes::{Notes, SavedNotes};
use crate::sense::position::{Board, Deed, PlayerId};

const FALL: Duration = millis(600);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Board,
    Pictures,
    /// Choosing the picture to guess.
    Guessing,
    Confirming,
}

/// What someone with no move to make is watching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vantage {
    AllBoards,
    /// With the pictures that it allows.
    OneBoard,
}

/// Which pictures the gallery holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Filter {
    /// Those that the board allows, or all of them in a game by eye.
    #[default]
    Usual,
    All,
    /// Those that these notes leave. Later crossings stay in view, so that nothing moves under the
    /// pointer.
    NotCrossedOff(Notes),
}

/// Pictures on their way out of the gallery, after an attack has ruled them out.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    board_before: Board,
    pub motion: Motion,
}

/// What has happened since a desk last looked at the game.
pub enum News {
    NewGame,
    /// Indexes into the game's deeds. The range is empty if nothing has happened.
    Deeds(Range<usize>),
}

#[derive(Debug)]
pub struct Guess {
    /// A name and not an id, since a guess is remembered beyond its game.
    pub target: Name,
    pub picture: PictureId,
}

#[derive(Debug, Default)]
pub struct Desk {
    /// None while there is no game, since a model counts afresh after a change of name.
    game_number: Option<u32>,
    deeds_seen: usize,
    /// The players that the notes are about, in turn order, and in a chase the round.
    players: String,
    pub notes: Notes,
    saved_notes: Notes,
    pub shows_coach: bool,
    /// Whose board is in front.
    subject: PlayerId,
    has_chosen_subject: bool,
    pub square: Square,
    pub picture: PictureId,
    pub focus: Focus,
    pub filter: Filter,
    pub fall: Option<Fall>,
    pub is_peeking: bool,
    /// None until this person has chosen.
    pub vantage: Option<Vantage>,
    /// Of the television's pages.
    pub pages_turned: usize,
    /// The host forgets a wrong guess at once, so only the guesser's own desk can recall it.
    pub last_guess: Option<Guess>,
}

impl Desk {
    pub fn restored(SavedNotes { players, notes }: SavedNotes) -> Self {
        Self { players, saved_notes: notes.clone(), notes, ..Self::default() }
    }

    /// What [`Self::restored`] reads, if it has changed since the last call.
    pub fn changed_notes(&mut self) -> Option<SavedNotes> {
        if self.notes == self.saved_notes {
            return None;
        }
        self.saved_notes = self.notes.clone();
        Some(SavedNotes { players: self.players.clone(), notes: self.notes.clone() })
    }

    pub fn subject(&self) -> PlayerId {
        self.subject
    }

    pub fn choose_subject(&mut self, player: PlayerId) {
        if player != self.subject {
            self.fall = None;
        }
        self.subject = player;
        self.has_chosen_subject = true;
    }

    pub fn vantage(&self, view: &View) -> Vantage {
        if !is_onlooker(view.game) {
            return Vantage::OneBoard;
        }
        // A classic game is replayed to be studied, move by move.
        let is_study = view.scene.hosting_info.is_replay && view.game.chase().is_none();
        self.vantage.unwrap_or(if is_study { Vantage::OneBoard } else { Vantage::AllBoards })
    }

    /// Keeps up with the game.
    pub fn follow(&mut self, model: &Model, now: Time) -> News {
        let Some(game) = &model.game else {
            self.game_number = None;
            return News::Deeds(0..0);
        };
        let is_new_game =
            self.game_number != Some(game.number) || game.deeds.len() < self.deeds_seen;
        if is_new_game {
            self.begin(game);
        }
        let new_deeds = self.deeds_seen..game.deeds.len();
        self.deeds_seen = game.deeds.len();
        if game.me.is_some_and(|me| game.deeds[new_deeds.clone()].contains(&(me, Deed::Wrong))) {
            self.clear_after_wrong_guess();
        }
        self.follow_subject(model, game);
        // In a chase the next turn opens at once, also after the clock has ended one.
        let has_moved = game.deeds[new_deeds.clone()].iter().any(|&(by, _)| Some(by) == game.me);
        let is_turn_over = !game.is_my_turn() || (has_moved && game.chase().is_some());
        if is_turn_over && matches!(self.focus, Focus::Guessing | Focus::Confirming) {
            self.focus = Focus::Board;
        }
        self.picture = gallery::nearest(&self.pictures(model, game), self.picture);
        if self.fall.is_some_and(|fall| fall.motion.end() <= now) {
            self.fall = None;
        }
        if !new_deeds.is_empty() {
            self.start_fall(model, game, new_deeds.start, now);
        }
        if is_new_game { News::NewGame } else { News::Deeds(new_deeds) }
    }

    fn begin(&mut self, game: &Game) {
        let mut players = joined(game.players.iter().map(|player| &player.name), ",");
        if let Some(round) = game.chase() {
            players += &format!(",{}", round.number);
        }
        let is_same_game = game.is_resumed && players == self.players;
        if !is_same_game {
            *self = Self {
                players,
                shows_coach: self.shows_coach,
                saved_notes: self.saved_notes.clone(),
                // The last guess of a round is shown after the next round has been dealt.
                last_guess: self.last_guess.take(),
                ..Self::default()
            };
        }
        self.game_number = Some(game.number);
        self.deeds_seen = game.deeds.len();
        self.square = Square::at(4, 4);
    }

    /// Everyone looks at a shared screen after a wrong guess. The board that was in front, and the
    /// notes on it, would tell them whom and what was guessed.
    fn clear_after_wrong_guess(&mut self) {
        self.subject = PlayerId::default();
        self.has_chosen_subject = false;
        self.notes = Notes::default();
        self.filter = Filter::Usual;
        self.fall = None;
    }

    /// Turns to whoever is closest to being found, when the subject goes out. For those who only
    /// watch it does so all the time, until they choose for themselves.
    fn follow_subject(&mut self, model: &Model, game: &Game) {
        let subjects = subjects(game);
        let is_gone = !subjects.contains(&self.subject);
        let is_idle = game.me_playing().is_none() || is_onlooker(game);
        let is_guided = is_idle && !self.has_chosen_subject;
        if !is_gone && !is_guided {
            return;
        }
        let closest = subjects.into_iter().min_by_key(|&player| {
            let is_done =
                game.chase().is_some_and(|round| !round.hunt(round.hunter(player)).is_on());
            let left = game.position.board(player).candidates(&model.pictures).len();
            (is_done, left, player != self.subject)
        });
        let closest = closest.unwrap_or_default();
        if closest != self.subject {
            self.subject = closest;
            self.fall = None;
            // A guess must not be turned on somebody else while it is being made.
            self.focus = Focus::Board;
        }
    }

    fn start_fall(&mut self, model: &Model, game: &Game, first_new_deed: usize, now: Time) {
        let board_before = *game.position_before(first_new_deed).board(self.subject);
        let has_ruled_out =
            board_before.candidates(&model.pictures).len() > self.pictures(model, game).len();
        if has_ruled_out && self.filter == Filter::Usual {
            self.fall = Some(Fall { board_before, motion: Motion::new(now, FALL) });
        }
    }

    /// The pictures beside the subject's board.
    pub fn pictures(&self, model: &Model, game: &Game) -> Vec<PictureId> {
        let set = &model.pictures;
        let pictures = match &self.filter {
            Filter::Usual if !model.is_by_eye => game.position.board(self.subject).candidates(set),
            Filter::NotCrossedOff(notes) => notes.left(game.name(self.subject), set),
            Filter::Usual | Filter::All => set.ids(),
        };
        if pictures.is_empty() { set.ids() } else { pictures }
    }

    /// [`Self::pictures`], with those that are still falling away.
    pub fn pictures_on_screen(&self, model: &Model, game: &Game) -> Vec<PictureId> {
        match self.fall {
            Some(fall) => fall.board_before.candidates(&model.pictures),
            None => self.pictures(model, game),
        }
    }

    pub fn look(&self, picture: PictureId, model: &Model, game: &Game, now: Time) -> Look {
        let board = game.position.board(self.subject);
        let is_ruled_out = !model.is_by_eye && !board.allows(model.pictures[picture].black);
        match self.fall {
            Some(fall) if is_ruled_out => Look::Falling(fall.motion.progress(now)),
            _ if is_ruled_out => Look::CrossedOff,
            _ if self.notes.is_crossed(game.name(self.subject), picture) => Look::CrossedOff,
            _ => Look::Plain,
        }
    }

    /// This person's guess, if it was wrong.
    pub fn wrong_guess(&self, game: &Game) -> Option<&Guess> {
        let has_guessed_wrong = game.deeds.contains(&(game.me?, Deed::Wrong));
        self.last_guess.as_ref().filter(|_| has_guessed_wrong)
    }
}

/// Whether this person only watches, or in a chase has ended their hunt.
pub fn is_onlooker(game: &Game) -> bool {
    game.me.is_none_or(|me| game.chase().is_some_and(|round| !round.hunt(me).is_on()))
}

/// The boards worth showing: those of the others who are still in, or one's quarry's.
pub fn subjects(game: &Game) -> Vec<PlayerId> {
    match (game.chase(), game.me) {
        (Some(round), Some(me)) if round.hunt(me).is_on() => vec![round.quarry(me)],
        (Some(round), _) => round.players().collect(),
        (None, me) => game.position.still_in().filter(|&player| Some(player) != me).collect(),
    }
}
