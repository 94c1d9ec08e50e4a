//! The part of a client's model that both games share: who is here, what was said, and which
//! requests are still unanswered.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::protocol::{self, Event, UserState};
use super::request::{Code, RawRequest, Syntax};
use crate::base::limits;
use crate::base::name::Name;
use crate::base::time::{Time, seconds};

const MESSAGES_KEPT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Voice {
    /// A person, or the host's console.
    Chat(Option<Name>),
    News,
    /// News that is bad for this seat.
    Alarm,
    Refusal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub voice: Voice,
    pub text: String,
    pub at: Time,
}

/// A line that the room leaves to the game's model.
pub enum Heard<'a> {
    /// The echo of one of the game's requests that was not refused.
    Done(RawRequest<'a>),
    Event(&'a str),
}

#[derive(Clone, Debug)]
pub struct RoomView {
    pub me: Name,
    pub users: BTreeMap<Name, UserState>,
    pub spectators: BTreeSet<Name>,
    pub messages: VecDeque<Message>,
    /// When the host will move for whoever is due.
    pub clock: Option<Time>,
    /// Requests sent and not yet echoed.
    pub unanswered: usize,
    /// Everything that joining brings has arrived, so what comes now is news.
    pub settled: bool,
    refused: bool,
}

impl RoomView {
    pub fn new(me: Name) -> Self {
        let (users, spectators, messages) = Default::default();
        Self {
            me,
            users,
            spectators,
            messages,
            clock: None,
            unanswered: 0,
            settled: false,
            refused: false,
        }
    }

    /// A room for a new connection, with the conversation so far.
    pub fn reopened(&self) -> Self {
        Self { messages: self.messages.clone(), ..Self::new(self.me.clone()) }
    }

    pub fn is_watching(&self) -> bool {
        self.spectators.contains(&self.me)
    }

    /// Whether the last thing to be said was a refusal, so that asking again would be no use.
    pub fn was_refused(&self) -> bool {
        self.messages.back().is_some_and(|message| message.voice == Voice::Refusal)
    }

    pub fn is_away(&self, name: &Name) -> bool {
        self.users.get(name) == Some(&UserState::Away)
    }

    pub fn note(&mut self, voice: Voice, text: String, at: Time) {
        // The same again, as a held key causes, only freshens the last message.
        let is_chat = matches!(voice, Voice::Chat(_));
        if self.messages.back().is_some_and(|last| !is_chat && last.text == text) {
            self.messages.pop_back();
        } else if self.messages.len() == MESSAGES_KEPT {
            self.messages.pop_front();
        }
        self.messages.push_back(Message { voice, text, at });
    }

    /// For a fresh start. Talk and warnings still hold.
    pub fn forget_news(&mut self) {
        self.messages.retain(|message| matches!(message.voice, Voice::Chat(_) | Voice::Alarm));
    }

    /// Notes what has just happened, but not the history that joining replays.
    pub fn news(&mut self, text: String, at: Time) {
        if self.settled {
            self.note(Voice::News, text, at);
        }
    }

    pub fn hear<'a>(
        &mut self,
        line: &'a str,
        syntax: &'static [Syntax],
        now: Time,
    ) -> Option<Heard<'a>> {
        if let Some(raw) = RawRequest::find(line, syntax) {
            return self.echoed().then_some(Heard::Done(raw));
        }
        if let Some(raw) = RawRequest::find(line, protocol::SYNTAX) {
            self.settled |= matches!(raw.verb(), "j" | "back" | "watch");
            self.echoed();
            return None;
        }
        match Event::parse(line) {
            Some(Event::User(name, state)) => self.hear_user(name, state, now),
            Some(Event::Spectator(name, true)) if self.spectators.len() < limits::CONNECTIONS => {
                if self.spectators.insert(name.clone()) {
                    self.news(format!("{name} is watching."), now);
                }
            }
            Some(Event::Spectator(name, _)) => drop(self.spectators.remove(&name)),
            Some(Event::Chat(name, text)) => self.note(Voice::Chat(name), text, now),
            Some(Event::Clock(left)) => self.clock = Some(now + seconds(left.into())),
            Some(Event::Refused(refusal)) => {
                self.note(Voice::Refusal, sentence(&refusal.why), now);
                self.refused = true;
                // A line that is no request gets no echo.
                if refusal.code == Code::Syntax {
                    self.echoed();
                }
            }
            _ => return Some(Heard::Event(line)),
        }
        None
    }

    /// Whether the request that has now been answered was carried out.
    fn echoed(&mut self) -> bool {
        self.unanswered = self.unanswered.saturating_sub(1);
        !std::mem::take(&mut self.refused)
    }

    fn hear_user(&mut self, name: Name, state: UserState, now: Time) {
        let before = if state == UserState::Gone || self.users.len() > limits::CONNECTIONS {
            self.users.remove(&name)
        } else {
            self.users.insert(name.clone(), state)
        };
        let change = match (before, state) {
            _ if name == self.me || name.is_bot() => return,
            (_, UserState::Gone) => "has left",
            (None, _) => "is here",
            (_, UserState::Away) => "has lost the link",
            (Some(UserState::Away), _) => "is back",
            _ => return,
        };
        self.news(format!("{name} {change}."), now);
    }
}

/// A reason from the wire, as a sentence for people.
pub fn sentence(why: &str) -> String {
    let mut chars = why.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
