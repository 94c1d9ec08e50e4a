//! The part of a client's model that both games share: who is here, what was said, and which
//! requests are still unanswered.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::call::{Call, Code, Form};
use super::protocol::{self, Event, UserState};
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

/// A line that the lounge leaves to the game's model.
pub enum Heard<'a> {
    /// The echo of one of the game's requests that was not refused.
    Done(Call<'a>),
    Event(&'a str),
}

#[derive(Clone, Debug)]
pub struct Lounge {
    pub me: Name,
    pub users: BTreeMap<Name, UserState>,
    pub watchers: BTreeSet<Name>,
    pub messages: VecDeque<Message>,
    /// When the host will move for whoever is due.
    pub clock: Option<Time>,
    /// Requests sent and not yet echoed.
    pub unanswered: usize,
    /// Everything that joining brings has arrived, so what comes now is news.
    pub settled: bool,
    refused: bool,
}

impl Lounge {
    pub fn new(me: Name) -> Self {
        let (users, watchers, messages) = Default::default();
        Self { me, users, watchers, messages, clock: None, unanswered: 0, settled: false, refused: false }
    }

    /// A lounge for a new connection, with the conversation so far.
    pub fn reopened(&self) -> Self {
        Self { messages: self.messages.clone(), ..Self::new(self.me.clone()) }
    }

    pub fn is_watching(&self) -> bool {
        self.watchers.contains(&self.me)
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

    pub fn hear<'a>(&mut self, line: &'a str, forms: &'static [Form], now: Time) -> Option<Heard<'a>> {
        if let Some(call) = Call::find(line, forms) {
            return self.echoed().then_some(Heard::Done(call));
        }
        if let Some(call) = Call::find(line, protocol::FORMS) {
            self.settled |= matches!(call.verb(), "j" | "back" | "watch");
            self.echoed();
            return None;
        }
        match Event::parse(line) {
            Some(Event::User(name, state)) => self.hear_user(name, state, now),
            Some(Event::Watcher(name, true)) if self.watchers.len() < limits::CONNECTIONS => {
                if self.watchers.insert(name.clone()) {
                    self.news(format!("{name} is watching."), now);
                }
            }
            Some(Event::Watcher(name, _)) => drop(self.watchers.remove(&name)),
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
