//! What one seat knows, in whichever game.

use crate::base::{Fallible, GameKind, Mode, Name, Time};
use crate::pictures::PictureSet;
use crate::wire::{Activity, RoomView, Syntax, UserState};
use crate::{drawing, sense, wars};

#[derive(Clone, Debug)]
pub enum Model {
    Sense(Box<sense::model::Model>),
    Wars(Box<wars::model::Model>),
    Drawing(Box<drawing::model::Model>),
}

impl Model {
    /// The model for a connection that has just been seated. What the seat's last model holds and
    /// the host will not tell again, such as chat, is carried over.
    pub fn new(kind: GameKind, me: &Name, last: Option<Self>) -> Self {
        let last = last.filter(|last| last.room().me == *me);
        let room = match &last {
            Some(last) => last.room().reopened(),
            None => RoomView::new(me.clone()),
        };
        match last {
            Some(Self::Sense(last)) if kind == GameKind::Sense => {
                Self::Sense(Box::new(last.reopened()))
            }
            _ => Self::empty(kind.into(), room),
        }
    }

    /// The model for a change of game, which starts afresh but for what has been said.
    pub fn changed_to(&self, activity: Activity) -> Self {
        let mut room = self.room().reopened();
        room.forget_news();
        Self::empty(activity, room)
    }

    fn empty(activity: Activity, room: RoomView) -> Self {
        match activity {
            Activity::Sense => Self::Sense(Box::new(sense::model::Model::new(room))),
            Activity::Wars => Self::Wars(Box::new(wars::model::Model::new(room))),
            Activity::Drawing => Self::Drawing(Box::new(drawing::model::Model::new(room))),
        }
    }

    pub fn activity(&self) -> Activity {
        match self {
            Self::Sense(_) => Activity::Sense,
            Self::Wars(_) => Activity::Wars,
            Self::Drawing(_) => Activity::Drawing,
        }
    }

    /// The game's own requests.
    pub fn syntax(&self) -> &'static [Syntax] {
        match self {
            Self::Sense(_) => sense::protocol::SYNTAX,
            Self::Wars(_) => wars::protocol::SYNTAX,
            Self::Drawing(_) => drawing::protocol::SYNTAX,
        }
    }

    /// What a client asks for as soon as it is seated.
    pub fn first_request(&self) -> Option<String> {
        match self {
            Self::Sense(_) | Self::Drawing(_) => None,
            Self::Wars(_) => Some(wars::protocol::Request::Radar.to_string()),
        }
    }

    /// Takes in one event or echo.
    pub fn apply(&mut self, message: &[u8], now: Time) {
        match self {
            Self::Sense(model) => model.apply(message, now),
            Self::Wars(model) => model.apply(message, now),
            Self::Drawing(model) => model.apply(message, now),
        }
    }

    pub fn room(&self) -> &RoomView {
        match self {
            Self::Sense(model) => &model.room,
            Self::Wars(model) => &model.room,
            Self::Drawing(model) => &model.room,
        }
    }

    pub fn room_mut(&mut self) -> &mut RoomView {
        match self {
            Self::Sense(model) => &mut model.room,
            Self::Wars(model) => &mut model.room,
            Self::Drawing(model) => &mut model.room,
        }
    }

    pub fn sense(&self) -> Option<&sense::model::Model> {
        if let Self::Sense(model) = self { Some(model) } else { None }
    }

    pub fn wars(&self) -> Option<&wars::model::Model> {
        if let Self::Wars(model) = self { Some(model) } else { None }
    }

    pub fn drawing(&self) -> Option<&drawing::model::Model> {
        if let Self::Drawing(model) = self { Some(model) } else { None }
    }

    /// The pictures that are played with.
    pub fn pictures(&self) -> Option<&PictureSet> {
        self.sense().map(|model| &model.pictures)
    }

    /// The number of the round, where one follows another by itself.
    pub fn round(&self) -> Option<u32> {
        self.wars().map(|model| model.round)
    }

    /// Whether anyone has scored in that round.
    pub fn has_round_scores(&self) -> bool {
        self.wars().is_some_and(wars::summary::has_scores)
    }

    /// How this seat stands in that round.
    pub fn round_summary(&self) -> Option<String> {
        self.wars().map(wars::summary::how_the_round_stood)
    }

    /// Whether a new bot plays at once. Otherwise it waits in the lobby.
    pub fn takes_bots_in_play(&self) -> bool {
        self.wars().is_some()
    }

    /// Whether the keys of the settings fly a ship.
    pub fn has_ships(&self) -> bool {
        self.wars().is_some()
    }

    /// Why this many people cannot play at one terminal, if so.
    pub fn check_people(&self, people: usize) -> Fallible {
        self.wars().map_or(Ok(()), |model| wars::options::check_crew(people, model.pace))
    }

    /// Turns a replay to a player. That takes a recording of everyone, with that player in it now.
    pub fn follow(&mut self, name: &Name) {
        if let Self::Wars(model) = self
            && model.hears_field
            && model.captains.contains_key(name)
        {
            model.follow(name.clone());
        }
    }

    /// Whether leaving now would be leaving in the middle of a game.
    pub fn is_playing(&self) -> bool {
        match self {
            Self::Sense(model) => {
                model.game.as_ref().is_some_and(|game| game.me_playing().is_some())
            }
            Self::Wars(_) | Self::Drawing(_) => !self.room().is_watching(),
        }
    }

    /// The mode in which this seat is just about to play, if any.
    pub fn mode_about_to_begin(&self) -> Option<Mode> {
        match self {
            Self::Sense(model) => {
                model.game.as_ref().filter(|game| game.must_pick()).map(|game| game.mode)
            }
            Self::Wars(model) => {
                let is_fresh = model.vitals == wars::Vitals::FULL && model.winner.is_none();
                (is_fresh && self.is_playing() && model.ship().is_some()).then_some(model.mode)
            }
            Self::Drawing(model) => model.is_drawing().then_some(Mode::Drawing),
        }
    }

    /// The request that holds a game's start while this seat reads the rules. A drawing round has time to spare.
    pub fn request_to_hold(&self, is_reading: bool) -> Option<String> {
        match self {
            Self::Sense(_) => Some(sense::protocol::Request::Reading(is_reading).to_string()),
            Self::Wars(model) if matches!(model.stage, wars::RoundStage::Countdown(_)) => {
                Some(wars::protocol::Request::Reading(is_reading).to_string())
            }
            Self::Wars(_) | Self::Drawing(_) => None,
        }
    }

    /// Whether a change of game now would cut something short. Between rounds it would not.
    pub fn is_in_mid_play(&self) -> bool {
        self.is_playing() && self.wars().is_none_or(|model| model.winner.is_none())
    }

    /// Whether a round is over, and the next will start by itself.
    pub fn awaits_next_round(&self) -> bool {
        self.wars()
            .is_some_and(|model| matches!(model.stage, wars::report::RoundStage::Intermission(_)))
    }

    /// The request that starts a game for everyone, if this seat is waiting in a lobby.
    pub fn request_to_begin(&self) -> Option<String> {
        match self {
            Self::Sense(model) if model.game.is_none() => {
                Some(sense::protocol::Request::NewWithAll.to_string())
            }
            _ => None,
        }
    }

    /// The request that turns a spectator to `favourite`, or else to any game that is being played.
    /// In StahrWars it first asks for the whole field.
    pub fn request_to_follow(&self, favourite: Option<&Name>) -> Option<String> {
        let is_busy = |name: &&Name| self.room().users.get(*name) == Some(&UserState::Busy);
        let favourite = favourite.filter(is_busy);
        match self {
            Self::Drawing(_) => None,
            Self::Sense(model) => {
                let running = model.game.as_ref().filter(|game| !game.is_over());
                let is_elsewhere =
                    |name: &&Name| running.is_none_or(|game| game.player_id(name).is_none());
                let name = favourite.filter(is_elsewhere).or(model.player_to_follow())?;
                Some(sense::protocol::Request::Look(name.clone()).to_string())
            }
            Self::Wars(model) => {
                if let Some(request) = model.request_for_field() {
                    return Some(request.to_string());
                }
                let name = favourite.filter(|&name| *name != model.subject)?;
                Some(wars::protocol::Request::Look(name.clone()).to_string())
            }
        }
    }
}
