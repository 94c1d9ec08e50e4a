//! One seat's end of a connection: it joins, and builds a model from what it hears.

use std::fmt::Display;
use std::io::Write;

use crate::base::{GameKind, Name, Time};
use crate::games::Model;
use crate::host::room::Role;
use crate::wire::protocol::{self, Event, Request};
use crate::wire::series::Event as SeriesEvent;
use crate::wire::{CloseReason, Events, JoinRefusal, Token, Voice};

/// Why a client has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    NotSeated(JoinRefusal),
    /// The host refused even the greeting, for this reason.
    TurnedAway(String),
    /// The host closed the connection. It gives no reason if the client asked to quit.
    Closed(Option<CloseReason>),
    /// It never greeted, since the host has this key and not the one that was expected.
    UnknownKey(String),
    /// What it heard is not this protocol.
    Garbled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Offline,
    Greeting,
    Joining(GameKind),
    Seated,
    /// The link carries a server's screen, which is not for a client to read.
    AtMenu,
}

#[derive(Clone, Default)]
pub struct Client {
    pub name: Name,
    pub role: Role,
    /// False for a bot or the recorder.
    pub is_at_screen: bool,
    pub password: Option<String>,
    pub token: Option<Token>,
    /// The token to ask for. With it, joining again finds the seat even if the answer was lost.
    pub key: Option<Token>,
    /// What it asks for before a seat, if it would rather have a server's menu.
    pub menu_request: Option<Request<'static>>,
    /// The last one stays while the link is down, so that there is something to show.
    pub model: Option<Model>,
    /// The model of the next game, until the host has told all that it begins with.
    next_model: Option<Model>,
    pub failure: Option<Failure>,
    /// Every line that has arrived since it was last taken, for a client that asks for them.
    transcript: Option<Vec<String>>,
    stage: Stage,
    close_reason: Option<CloseReason>,
    /// The token was refused, which the person is told once there is a model to tell it in.
    has_lost_seat: bool,
    /// A ping of [`Self::probe`] has yet to be echoed.
    is_probing: bool,
    events: Events,
    outgoing: Vec<u8>,
}

impl Client {
    pub fn new(name: Name, role: Role) -> Self {
        Self { name, role, ..Self::default() }
    }

    pub fn with_transcript(mut self) -> Self {
        self.start_transcript();
        self
    }

    pub fn start_transcript(&mut self) {
        self.transcript.get_or_insert_default();
    }

    /// The lines that have arrived since this was last asked, if the client keeps them.
    pub fn take_transcript(&mut self) -> Vec<String> {
        self.transcript.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Begins on a new connection.
    pub fn greet(&mut self) {
        self.go_offline();
        self.stage = Stage::Greeting;
        self.failure = None;
        self.close_reason = None;
        self.write(Request::Hi(2));
        if self.is_at_screen {
            self.write(Request::Screen);
        }
        if let Some(password) = self.password.clone() {
            self.write(Request::Password(&password));
        }
        if let Some(key) = self.key {
            self.write(Request::Key(key));
        }
        if let Some(request) = self.menu_request {
            self.write(request);
        }
        self.write(self.request_for_seat());
    }

    /// Once a server has given its menu: what has arrived of its screen.
    pub fn take_screen_events(&mut self) -> Option<Events> {
        (self.stage == Stage::AtMenu).then(|| std::mem::take(&mut self.events))
    }

    pub fn go_offline(&mut self) {
        self.stage = Stage::Offline;
        self.next_model = None;
        self.is_probing = false;
        self.events = Events::default();
        self.outgoing.clear();
    }

    fn request_for_seat(&self) -> String {
        match (self.token, self.role) {
            (Some(token), _) => Request::Back(&token.to_string()).to_string(),
            (None, Role::Player) => Request::Join(self.name.as_str()).to_string(),
            (None, Role::Spectator) => Request::Watch(self.name.as_str()).to_string(),
        }
    }

    /// The model, once joining has filled it.
    pub fn settled_model(&self) -> Option<&Model> {
        self.model.as_ref().filter(|model| model.room().settled)
    }

    /// The model, while it is up to date and requests reach the host.
    pub fn seated_model(&self) -> Option<&Model> {
        self.settled_model().filter(|_| self.stage == Stage::Seated)
    }

    pub fn is_seated(&self) -> bool {
        self.seated_model().is_some()
    }

    /// Without a seat, a request is dropped: by the time there is one, it would be stale. It still
    /// counts as unanswered, so that an autopilot waits for the link instead of asking for ever.
    pub fn send(&mut self, request: impl Display) {
        let line = request.to_string();
        self.expect_echo(&line);
        if self.stage == Stage::Seated {
            self.write(line);
        }
    }

    /// Asks for a sign of life. The model is not told, so that no screen waits for the answer.
    pub fn probe(&mut self) {
        if self.is_seated() && !self.is_owed_echo() {
            self.is_probing = true;
            self.write(Request::Ping);
        }
    }

    pub fn is_owed_echo(&self) -> bool {
        self.seated_model().is_some_and(|model| self.is_probing || model.room().is_waiting())
    }

    fn expect_echo(&mut self, request: &str) {
        if let Some(model) = &mut self.model {
            let syntax = model.syntax();
            model.room_mut().echoes.expect(request, syntax);
        }
    }

    fn write(&mut self, request: impl Display) {
        // Writing to a Vec cannot fail.
        let _ = writeln!(self.outgoing, "{request}");
    }

    pub fn take_outgoing(&mut self) -> Option<Vec<u8>> {
        if self.outgoing.is_empty() { None } else { Some(std::mem::take(&mut self.outgoing)) }
    }

    /// Shows the person a warning among their messages.
    pub fn warn(&mut self, warning: &str, now: Time) {
        if let Some(model) = &mut self.model {
            model.room_mut().note(Voice::Alarm, warning.into(), now);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        let mut events = std::mem::take(&mut self.events);
        events.push(bytes);
        while self.failure.is_none()
            && self.stage != Stage::AtMenu
            && let Some(event) = events.next()
        {
            self.apply(event, now);
        }
        if events.is_overrun() {
            self.failure.get_or_insert(Failure::Garbled);
        } else {
            self.events = events;
        }
    }

    /// Takes in a line of a recording. A recording does not hold the requests that were sent, so
    /// here alone any line that reads as a request is taken for an echo.
    pub fn play_back(&mut self, line: &str, now: Time) {
        if let Some(model) = self.model.as_mut().filter(|_| self.stage == Stage::Seated) {
            let syntax = model.syntax();
            if protocol::find_request(line, syntax).is_some() {
                model.room_mut().echoes.expect_only(line, syntax);
            }
        }
        self.receive(format!("{line}\n").as_bytes(), now);
        self.outgoing.clear();
    }

    fn apply(&mut self, bytes: &[u8], now: Time) {
        let line = str::from_utf8(bytes).ok();
        if self.is_probing && line == Some(&Request::Ping.to_string()) {
            self.is_probing = false;
            return;
        }
        if let (Some(transcript), Some(line)) = (&mut self.transcript, line) {
            transcript.push(line.to_owned());
        }
        match (self.stage, line.and_then(Event::parse)) {
            (Stage::Offline | Stage::AtMenu, _) => {}
            (_, Some(Event::Bye(reason))) => self.close_reason = Some(reason),
            // A host that stops before it has heard the greeting gives no reason, and may be back.
            (Stage::Greeting, Some(Event::Quit)) => {
                self.failure = Some(Failure::TurnedAway("it has stopped".into()))
            }
            (_, Some(Event::Quit)) => self.failure = Some(Failure::Closed(self.close_reason)),
            (Stage::Greeting, Some(Event::Host(_, kind))) => self.stage = Stage::Joining(kind),
            (Stage::Greeting, Some(Event::Refused(refusal))) => {
                self.failure = Some(Failure::TurnedAway(refusal.why.into()));
            }
            (Stage::Greeting, _) => self.failure = Some(Failure::Garbled),
            (Stage::Joining(kind), Some(Event::Connected)) => self.sit_down(kind, now),
            (Stage::Joining(_), Some(Event::Denied(why))) => self.apply_refusal(why),
            (Stage::Joining(_), Some(Event::Server)) if self.menu_request.is_some() => {
                self.stage = Stage::AtMenu
            }
            (Stage::Joining(_), _) => {}
            (Stage::Seated, Some(Event::Token(token))) => self.token = Some(token),
            (Stage::Seated, _) => self.apply_in_seat(bytes, now),
        }
    }

    fn apply_in_seat(&mut self, bytes: &[u8], now: Time) {
        let Some(model) = &mut self.model else { return };
        let play = str::from_utf8(bytes).ok().filter(|line| line.starts_with("play:"));
        if let Some(SeriesEvent::Play(activity)) = play.and_then(SeriesEvent::parse) {
            self.next_model = Some(model.changed_to(activity));
            return;
        }
        self.next_model.as_mut().unwrap_or(model).apply(bytes, now);
        if self.name != model.room().me {
            // The host has told it of its new name.
            self.name = model.room().me.clone();
        }
        if let Some(mut next) = self.next_model.take_if(|next| next.room().settled) {
            // Requests that were sent for the last game are still answered.
            next.room_mut().echoes = std::mem::take(&mut model.room_mut().echoes);
            let first_request = next.first_request();
            self.model = Some(next);
            if let Some(request) = first_request {
                self.send(request);
            }
        }
    }

    /// Whether the host has ended the table.
    pub fn is_series_over(&self) -> bool {
        self.model.as_ref().is_some_and(|model| model.room().series.is_over)
    }

    fn apply_refusal(&mut self, why: JoinRefusal) {
        if self.token.is_some() && why != JoinRefusal::PasswordNeeded {
            self.has_lost_seat = true;
            self.token = None;
            self.write(self.request_for_seat());
        } else if let (Role::Spectator, JoinRefusal::NameTaken(_)) = (self.role, &why)
            && let Some(next) = self.name.next_spectator()
        {
            // Nobody chose the name, and there may be nobody at a television to ask for another.
            self.name = next;
            self.write(self.request_for_seat());
        } else {
            self.failure = Some(Failure::NotSeated(why));
        }
    }

    fn sit_down(&mut self, kind: GameKind, now: Time) {
        let model = Model::new(kind, &self.name, self.model.take());
        let first_request = model.first_request();
        self.model = Some(model);
        self.stage = Stage::Seated;
        if std::mem::take(&mut self.has_lost_seat) {
            self.warn("Your old seat is gone, so this is a new one.", now);
        }
        // The answer to joining has begun, and its echo will end it.
        self.expect_echo(&self.request_for_seat());
        if let Some(request) = first_request {
            self.send(request);
        }
    }
}
