//! One seat's end of a connection, near or far: it joins, and builds a model from what it hears.

use std::fmt::Display;
use std::io::Write;

use crate::base::choices::GameKind;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::host::framing::Events;
use crate::host::protocol::{CloseReason, Event, PASSWORD_NEEDED, Request, Token};
use crate::host::room::Role;
use crate::host::view::{RoomView, Voice};
use crate::{sense, wars};

#[derive(Clone, Debug)]
pub enum Model {
    Sense(Box<sense::model::Model>),
    Wars(Box<wars::model::Model>),
}

impl Model {
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Sense(_) => GameKind::Sense,
            Self::Wars(_) => GameKind::Wars,
        }
    }

    pub fn room(&self) -> &RoomView {
        match self {
            Self::Sense(model) => &model.room,
            Self::Wars(model) => &model.room,
        }
    }

    pub fn room_mut(&mut self) -> &mut RoomView {
        match self {
            Self::Sense(model) => &mut model.room,
            Self::Wars(model) => &mut model.room,
        }
    }

    pub fn sense(&self) -> Option<&sense::model::Model> {
        if let Self::Sense(model) = self { Some(model) } else { None }
    }

    pub fn wars(&self) -> Option<&wars::model::Model> {
        if let Self::Wars(model) = self { Some(model) } else { None }
    }

    /// Whether leaving now would be leaving in the middle of a game.
    pub fn is_playing(&self) -> bool {
        match self {
            Self::Sense(model) => {
                model.game.as_ref().is_some_and(|game| game.me_playing().is_some())
            }
            Self::Wars(model) => !model.room.is_watching(),
        }
    }
}

/// Why a client has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Password,
    /// The host's reason for not seating it.
    Rejected(String),
    /// The host's reason for not even talking.
    TurnedAway(String),
    /// With no farewell if it asked to quit.
    Dismissed(Option<CloseReason>),
    /// What it heard is not this protocol.
    Garbled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Offline,
    Greeting,
    Joining(GameKind),
    Seated,
}

pub struct Client {
    pub name: Name,
    role: Role,
    pub password: Option<String>,
    pub token: Option<Token>,
    /// The last one stays while the link is down, so that there is something to show.
    pub model: Option<Model>,
    pub trouble: Option<Trouble>,
    /// Where a recorder collects the events.
    pub tape: Option<Vec<String>>,
    stage: Stage,
    farewell: Option<CloseReason>,
    events: Events,
    outgoing: Vec<u8>,
}

impl Client {
    pub fn new(name: Name, role: Role) -> Self {
        let (password, token, model, trouble, tape, farewell, events, outgoing) =
            Default::default();
        Self {
            name,
            role,
            password,
            token,
            model,
            trouble,
            tape,
            stage: Stage::Offline,
            farewell,
            events,
            outgoing,
        }
    }

    /// Begins on a new connection.
    pub fn greet(&mut self) {
        self.go_offline();
        (self.stage, self.trouble, self.farewell) = (Stage::Greeting, None, None);
        self.write(Request::Hi);
        if let Some(password) = self.password.clone() {
            self.write(Request::Password(&password));
        }
        self.ask_for_seat();
    }

    pub fn go_offline(&mut self) {
        (self.stage, self.events, self.outgoing) = (Stage::Offline, Events::default(), Vec::new());
    }

    fn ask_for_seat(&mut self) {
        let (name, token) = (self.name.clone(), self.token.map(|token| token.to_string()));
        self.write(match (&token, self.role) {
            (Some(token), _) => Request::Back(token),
            (None, Role::Player) => Request::Join(name.as_str()),
            (None, Role::Spectator) => Request::Watch(name.as_str()),
        });
    }

    /// The model, once joining has filled it.
    pub fn settled_model(&self) -> Option<&Model> {
        self.model.as_ref().filter(|model| model.room().settled)
    }

    pub fn is_seated(&self) -> bool {
        self.stage == Stage::Seated && self.settled_model().is_some()
    }

    /// Without a seat, a request is dropped: by the time there is one, it would be stale. It still
    /// counts as unanswered, so that an autopilot waits for the link instead of asking for ever.
    pub fn send(&mut self, request: impl Display) {
        if let Some(model) = &mut self.model {
            model.room_mut().unanswered += 1;
        }
        if self.stage == Stage::Seated {
            self.write(request);
        }
    }

    fn write(&mut self, request: impl Display) {
        // Writing to a Vec cannot fail.
        let _ = writeln!(self.outgoing, "{request}");
    }

    pub fn take_outgoing(&mut self) -> Option<Vec<u8>> {
        (!self.outgoing.is_empty()).then(|| std::mem::take(&mut self.outgoing))
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        let mut events = std::mem::take(&mut self.events);
        events.push(bytes);
        while let Some(event) = events.next().filter(|_| self.trouble.is_none()) {
            self.hear(event, now);
        }
        if events.is_overrun() {
            self.trouble.get_or_insert(Trouble::Garbled);
        } else {
            self.events = events;
        }
    }

    fn hear(&mut self, bytes: &[u8], now: Time) {
        let line = str::from_utf8(bytes).ok();
        if let (Some(tape), Some(line)) = (&mut self.tape, line) {
            tape.push(line.to_owned());
        }
        match (self.stage, line.and_then(Event::parse)) {
            (Stage::Offline, _) => {}
            (_, Some(Event::Bye(farewell))) => self.farewell = Some(farewell),
            (_, Some(Event::Quit)) => self.trouble = Some(Trouble::Dismissed(self.farewell)),
            (Stage::Greeting, Some(Event::Host(kind))) => self.stage = Stage::Joining(kind),
            (Stage::Greeting, Some(Event::Refused(refusal))) => {
                self.trouble = Some(Trouble::TurnedAway(refusal.why.into()))
            }
            (Stage::Greeting, _) => self.trouble = Some(Trouble::Garbled),
            (Stage::Joining(kind), Some(Event::Connected)) => self.sit_down(kind),
            (Stage::Joining(_), Some(Event::NotConnected(why))) => match self.token {
                _ if why == PASSWORD_NEEDED => self.trouble = Some(Trouble::Password),
                // The seat was given up, so start afresh.
                Some(_) => {
                    if let Some(model) = &mut self.model {
                        model.room_mut().note(
                            Voice::Alarm,
                            "Your old seat is gone, so this is a new one.".into(),
                            now,
                        );
                    }
                    self.token = None;
                    self.ask_for_seat();
                }
                None => self.trouble = Some(Trouble::Rejected(why)),
            },
            (Stage::Joining(_), _) => {}
            (Stage::Seated, Some(Event::Token(token))) => self.token = Some(token),
            (Stage::Seated, _) => match &mut self.model {
                Some(Model::Sense(model)) => model.hear(bytes, now),
                Some(Model::Wars(model)) => model.hear(bytes, now),
                None => {}
            },
        }
    }

    fn sit_down(&mut self, kind: GameKind) {
        let old = self.model.take().filter(|old| old.room().me == self.name);
        let room = old
            .as_ref()
            .map_or_else(|| RoomView::new(self.name.clone()), |old| old.room().reopened());
        self.model = Some(match (kind, old) {
            (GameKind::Sense, Some(Model::Sense(old))) => Model::Sense(old.reopened().into()),
            (GameKind::Sense, _) => Model::Sense(sense::model::Model::new(room).into()),
            (GameKind::Wars, _) => Model::Wars(wars::model::Model::new(room).into()),
        });
        self.stage = Stage::Seated;
        if kind == GameKind::Wars {
            self.send(wars::protocol::Request::Radar);
        }
    }
}
