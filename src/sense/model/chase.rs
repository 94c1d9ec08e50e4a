//! How a model follows a chase. Each round is a [`Game`] of its own.

use super::{Game, Model, PendingMove};
use crate::base::name::Name;
use crate::sense::chase::{MOST_PLAYERS, Round, Verdict};
use crate::sense::position::{Deed, Phase, PlayerId, Position};
use crate::sense::protocol::Event;

impl Game {
    /// The deeds of the last turn that was shown, and of those who have left since.
    pub fn last_turn(&self) -> &[(PlayerId, Deed)] {
        &self.deeds[self.last_shown..]
    }

    /// Whether the host made this move for me.
    pub fn was_forced(&self, by: PlayerId, deed: &Deed) -> bool {
        let own_deeds = self.deeds.iter().filter(|(doer, _)| *doer == by && self.me == Some(by));
        (1..)
            .zip(own_deeds)
            .any(|(turn, (_, own))| own == deed && self.forced_turns.contains(&turn))
    }

    /// How many turns running the host has moved for me, up to the one that is open.
    pub fn turns_missed(&self) -> usize {
        let turn = self.chase().map_or(0, |round| round.turn);
        (1..turn).rev().take_while(|turn| self.forced_turns.contains(turn)).count()
    }

    /// Whether the host picked my picture for this round.
    pub fn was_pick_forced(&self) -> bool {
        self.forced_turns.contains(&0)
    }

    /// The echo of a move comes after all that the move brings about, so its turn may be over.
    pub(super) fn keep_until_shown(&mut self, given: PendingMove) {
        if let (Some(round), Some(me)) = (self.chase(), self.me)
            && round.awaits_others(me)
        {
            self.pending_move = Some(given);
        }
    }

    pub(super) fn record_leaving(&mut self, name: &Name) -> Option<()> {
        let player = self.player_id(name).filter(|&player| self.is_in(player))?;
        self.position.chase_mut()?.record_leaving(player);
        self.deeds.push((player, Deed::Left));
        Some(())
    }

    /// Adds a move to the turn that is being shown. A player has at most one in each turn.
    fn record_move(&mut self, by: PlayerId, deed: Deed) -> Option<()> {
        let round = self.chase()?;
        let is_move = |(_, deed): &&(PlayerId, Deed)| *deed != Deed::Left;
        let moves = || self.deeds.iter().filter(is_move);
        let has_moved =
            |player| moves().filter(|(mover, _)| *mover == player).count() >= round.turn as usize;
        if !round.hunt(by).is_on() || has_moved(by) {
            return None;
        }
        let is_first_of_turn = moves().next_back().is_none_or(|&(last, _)| !has_moved(last));
        if is_first_of_turn {
            self.last_shown = self.deeds.len();
        }
        self.position.record(by, &deed);
        self.deeds.push((by, deed));
        Some(())
    }
}

impl Model {
    pub(super) fn begin_round(&mut self, number: u32, rounds: u32, ring: Vec<Name>) -> Option<()> {
        if !(2..=MOST_PLAYERS).contains(&ring.len()) || self.pictures.len() < 2 {
            return None;
        }
        let is_round_before = |game: &Game| {
            !game.is_over()
                && game.chase().is_some_and(|it| number.checked_sub(1) == Some(it.number))
        };
        self.last_round = self.game.take().filter(is_round_before);
        let points_so_far = |name| {
            let last = self.last_round.as_ref()?;
            Some(last.chase()?.hunt(last.player_id(name)?).points)
        };
        let points: Vec<_> = ring.iter().map(|name| points_so_far(name).unwrap_or(0)).collect();
        let round = Round::new(number, rounds, self.pictures.len(), &points);
        self.begin(Position::of_chase(round), ring);
        Some(())
    }

    /// Gives `None` for an event that does not fit the round.
    pub(super) fn apply_to_round(&mut self, event: Event) -> Option<()> {
        let game = self.game.as_mut().filter(|game| !game.is_over())?;
        match event {
            Event::Step(turn) => {
                let round = game.position.chase_mut().filter(|round| turn <= round.last_turn)?;
                round.open_turn(turn);
                game.phase = Phase::Playing;
                game.pending_move = None;
                self.room.clock = None;
            }
            Event::Moved(name) => {
                let player = game.player_id(&name)?;
                game.position.chase_mut()?.hunt_mut(player).is_due = false;
            }
            Event::Forced(turn) if turn <= game.chase()?.last_turn => {
                game.forced_turns.insert(turn);
                self.was_late = turn > 0;
            }
            Event::Probe { by, square, shade } => {
                let by = game.player_id(&by)?;
                game.record_move(by, Deed::probe(game.chase()?, by, square, shade))?;
            }
            Event::Caught { by, picture, points, .. } => {
                self.pictures.get(picture)?;
                let by = game.player_id(&by)?;
                let target = game.chase()?.quarry(by);
                game.record_move(by, Deed::Found { target, picture })?;
                game.players[target.0].picture = Some(picture);
                game.position.chase_mut()?.record_catch(by, points);
            }
            Event::Missed(name) => {
                let by = game.player_id(&name)?;
                game.record_move(by, Deed::Wrong)?;
                game.position.chase_mut()?.hunt_mut(by).verdict = Some(Verdict::Missed);
            }
            Event::Total(name, points) | Event::Points(name, points) => {
                let player = game.player_id(&name)?;
                game.position.chase_mut()?.hunt_mut(player).points = points;
            }
            _ => {}
        }
        Some(())
    }
}
