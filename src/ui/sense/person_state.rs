//! What belongs to one person and no other: their cursors, their notes and their last guess.

use std::ops::Range;
use std::time::Duration;

use super::gallery::{self, Look};
use super::view::View;
use crate::base::{Name, Square, Time, joined, millis};
use crate::pictures::PictureId;
use crate::sense::{Board, Game, LoggedMove, Model, Notes, PlayerId, SavedNotes};
use crate::term::Motion;

const FALL: Duration = millis(800);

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
pub enum BoardsShown {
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

/// What has happened since a person last looked at the game.
pub enum News {
    NewGame,
    /// Indexes into the game's moves. The range is empty if nothing has happened.
    Moves(Range<usize>),
}

#[derive(Debug)]
pub struct Guess {
    /// A name and not an id, since a guess is remembered beyond its game.
    pub target: Name,
    pub picture: PictureId,
}

#[derive(Debug, Default)]
pub struct PersonState {
    /// None while there is no game, since a model counts afresh after a change of name.
    game_number: Option<u32>,
    moves_seen: usize,
    /// The players that the notes are about, in turn order, and any round.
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
    pub boards_shown: Option<BoardsShown>,
    /// Of the overview's pages.
    pub pages_turned: usize,
    /// The host forgets a wrong guess at once, so only the guesser's own state can recall it.
    pub last_guess: Option<Guess>,
}

impl PersonState {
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

    pub fn boards_shown(&self, view: &View) -> BoardsShown {
        if !view.game.is_onlooker() {
            return BoardsShown::OneBoard;
        }
        let is_study = view.scene.hosting.is_replay && view.style.replays_one_board;
        self.boards_shown.unwrap_or(if is_study {
            BoardsShown::OneBoard
        } else {
            BoardsShown::AllBoards
        })
    }

    pub fn may_show_secrets(&self, view: &View) -> bool {
        !view.is_shared() || self.is_peeking
    }

    /// Keeps up with the game.
    pub fn follow(&mut self, model: &Model, now: Time) -> News {
        let Some(game) = &model.game else {
            self.game_number = None;
            return News::Moves(0..0);
        };
        let is_new_game =
            self.game_number != Some(game.number) || game.moves.len() < self.moves_seen;
        if is_new_game {
            self.begin(game);
        }
        let new_moves = self.moves_seen..game.moves.len();
        self.moves_seen = game.moves.len();
        if game
            .me
            .is_some_and(|me| game.moves[new_moves.clone()].contains(&(me, LoggedMove::Wrong)))
        {
            self.clear_after_wrong_guess();
        }
        self.follow_subject(model, game);
        // Where all move at once the next turn opens at once, also after the clock has ended one.
        let has_moved = game.moves[new_moves.clone()].iter().any(|&(by, _)| Some(by) == game.me);
        let is_turn_over =
            !game.is_my_turn() || (has_moved && game.position.state.mover().is_none());
        if is_turn_over && matches!(self.focus, Focus::Guessing | Focus::Confirming) {
            self.focus = Focus::Board;
        }
        self.picture = gallery::nearest(&self.pictures(model, game), self.picture);
        if self.fall.is_some_and(|fall| fall.motion.end() <= now) {
            self.fall = None;
        }
        if !new_moves.is_empty() {
            self.start_fall(model, game, new_moves.start, now);
        }
        if is_new_game { News::NewGame } else { News::Moves(new_moves) }
    }

    fn begin(&mut self, game: &Game) {
        let mut players = joined(game.players.iter().map(|player| &player.name), ",");
        if let Some(round) = game.position.state.round() {
            players += &format!(",{round}");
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
        self.moves_seen = game.moves.len();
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
        let is_idle = game.me_playing().is_none() || game.is_onlooker();
        let is_guided = is_idle && !self.has_chosen_subject;
        if !is_gone && !is_guided {
            return;
        }
        let closest = subjects.into_iter().min_by_key(|&player| {
            let is_done = !game.position.state.is_hunted(player);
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

    fn start_fall(&mut self, model: &Model, game: &Game, first_new_move: usize, now: Time) {
        let board_before = game.board_before(first_new_move, self.subject);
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
        let has_guessed_wrong = game.moves.contains(&(game.me?, LoggedMove::Wrong));
        self.last_guess.as_ref().filter(|_| has_guessed_wrong)
    }
}

/// The boards worth showing: one's opponents', or for an onlooker all that are still in.
pub fn subjects(game: &Game) -> Vec<PlayerId> {
    let mut players: Vec<_> = match game.me.filter(|_| !game.is_onlooker()) {
        Some(me) => game.position.opponents(me).collect(),
        None => game.position.still_in().collect(),
    };
    players.sort();
    players
}
