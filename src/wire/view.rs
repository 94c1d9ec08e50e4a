//! The part of a client's model that both games share: who is here, what was said, and which
//! requests are still unanswered.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::echoes::Echoes;
use super::invitation::Invitation;
use super::protocol::{self, Event, UserState};
use super::request::RawRequest;
use super::series::Event as SeriesEvent;
use super::series_view::SeriesView;
use crate::base::{Name, Time, limits, seconds, sentence};

const MESSAGES_KEPT: usize = 200;
const LOG_LINES_KEPT: usize = 60;

/// Who or what a message comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Voice {
    /// A person, or with no name the host's console.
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

/// A line that is left to the game's model.
pub enum Heard<'a> {
    /// The echo of one of the game's requests that was not refused.
    Done(RawRequest<'a>),
    Event(&'a str),
}

/// The host's room, as one seat has been told of it.
#[derive(Clone, Debug, Default)]
pub struct RoomView {
    pub me: Name,
    pub users: BTreeMap<Name, UserState>,
    /// Those who were here before the game changed or the link broke, and so are no news.
    pub expected: BTreeSet<Name>,
    pub spectators: BTreeSet<Name>,
    pub invitation: Option<Invitation>,
    pub is_tournament: bool,
    pub messages: VecDeque<Message>,
    /// In a replay: the last requests, refusals and notes of each player's program.
    pub logs: BTreeMap<Name, VecDeque<String>>,
    /// When the host will move for whoever is due.
    pub clock: Option<Time>,
    pub series: SeriesView,
    pub echoes: Echoes,
    /// Everything that joining brings has arrived, so what comes now is news.
    pub settled: bool,
}

impl RoomView {
    pub fn new(me: Name) -> Self {
        Self { me, ..Self::default() }
    }

    /// The view for a new connection, which keeps the conversation so far.
    pub fn reopened(&self) -> Self {
        Self {
            messages: self.messages.clone(),
            invitation: self.invitation.clone(),
            expected: self.users.keys().cloned().collect(),
            ..Self::new(self.me.clone())
        }
    }

    /// Whether a request has been sent that the host has not yet answered.
    pub fn is_waiting(&self) -> bool {
        self.echoes.is_waiting()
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
        // A held key causes the same message many times, and one copy is enough.
        let is_chat = matches!(voice, Voice::Chat(_));
        if self.messages.back().is_some_and(|last| !is_chat && last.text == text) {
            self.messages.pop_back();
        } else if self.messages.len() == MESSAGES_KEPT {
            self.messages.pop_front();
        }
        self.messages.push_back(Message { voice, text, at });
    }

    /// Drops the news of a game that is over. Chat and warnings are kept.
    pub fn forget_news(&mut self) {
        self.messages.retain(|message| matches!(message.voice, Voice::Chat(_)));
    }

    /// Notes what has just happened, but not the history that joining replays.
    pub fn news(&mut self, text: String, at: Time) {
        if self.settled {
            self.note(Voice::News, text, at);
        }
    }

    /// Takes in what both games share, and hands back a line that is the game's own.
    pub fn apply<'a>(&mut self, line: &'a str, now: Time) -> Option<Heard<'a>> {
        if let Some(echo) = self.echoes.take_echo(line) {
            self.settled |= matches!(echo.request.verb(), "j" | "back" | "watch");
            let is_shared = RawRequest::find(line, protocol::SYNTAX).is_some();
            return (!is_shared && !echo.was_refused).then_some(Heard::Done(echo.request));
        }
        match Event::parse(line) {
            Some(Event::User(name, state)) => self.apply_user(name, state, now),
            Some(Event::Spectator(name, is_here)) => self.apply_spectator(name, is_here, now),
            Some(Event::Invite(invitation)) => self.invitation = Some(invitation),
            Some(Event::Tournament) => self.is_tournament = true,
            Some(Event::Log(name, line)) if self.logs.len() < limits::CONNECTIONS => {
                let log = self.logs.entry(name).or_default();
                log.drain(..log.len().saturating_sub(LOG_LINES_KEPT));
                log.push_back(line);
            }
            Some(Event::Chat(name, text)) => self.note(Voice::Chat(Some(name)), text, now),
            Some(Event::Wall(text)) => self.note(Voice::Chat(None), text, now),
            Some(Event::Clock(left)) => self.clock = Some(now + seconds(left.into())),
            Some(Event::Refused(refusal)) => {
                self.note(Voice::Refusal, sentence(&refusal.why), now);
                self.echoes.refuse();
            }
            _ => match SeriesEvent::parse(line) {
                Some(event) => self.apply_series(event, now),
                None => return Some(Heard::Event(line)),
            },
        }
        None
    }

    fn apply_series(&mut self, event: SeriesEvent, now: Time) {
        match &event {
            SeriesEvent::Plan(_) => self.settled = true,
            SeriesEvent::Renamed(old, new) => {
                self.news(format!("{old} is called {new} from here on."), now);
                if let Some(state) = self.users.remove(old) {
                    self.users.insert(new.clone(), state);
                }
                if self.me == *old {
                    self.me = new.clone();
                }
            }
            _ => {}
        }
        self.series.apply(event, now);
    }

    fn apply_spectator(&mut self, name: Name, is_here: bool, now: Time) {
        // The limit keeps a hostile host from filling this client's memory.
        if !is_here || self.spectators.len() >= limits::CONNECTIONS {
            self.spectators.remove(&name);
        } else if self.spectators.insert(name.clone()) {
            self.news(format!("{name} is watching."), now);
        }
    }

    fn apply_user(&mut self, name: Name, state: UserState, now: Time) {
        let before = if state == UserState::Gone || self.users.len() > limits::CONNECTIONS {
            self.users.remove(&name)
        } else {
            self.users.insert(name.clone(), state)
        };
        if self.expected.remove(&name) || name == self.me || name.is_bot() {
            return;
        }
        let change = match (before, state) {
            (None, UserState::Gone) => return,
            (_, UserState::Gone) => "has left",
            (None, _) => "is here",
            (_, UserState::Away) => "has lost the link",
            (Some(UserState::Away), _) => "is back",
            _ => return,
        };
        self.news(format!("{name} {change}."), now);
    }
}
