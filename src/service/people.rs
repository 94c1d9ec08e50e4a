//! Who is here, what they say, and what one guest's doings mean for another.

use std::collections::{BTreeMap, VecDeque};

use super::person::Person;
use crate::base::{ByAddress, Fallible, Name, Time, TokenBucket, limits, text};
use crate::server::guests::Connection;
use crate::ui::server::{PersonHere, TableNumber};
use crate::wire::{Message, Voice};

const CHAT_KEPT: usize = 50;

pub struct Presence {
    pub person: Person,
    pub table: Option<TableNumber>,
    pub last_input: Time,
}

/// For one guest, from elsewhere in the server.
pub enum Notice {
    Invited(Name, TableNumber),
    /// Their table has gone.
    TableClosed,
    /// The same person has come on another connection.
    Replaced,
    /// An admin has sent them away, with these words.
    Expelled(&'static str),
    /// The answer to something that they have asked.
    Words(String),
}

#[derive(Default)]
pub struct People {
    here: BTreeMap<Connection, Presence>,
    chat: VecDeque<Message>,
    /// By address, so that coming again does not reset it.
    talk: ByAddress<TokenBucket>,
    pub notices: Vec<(Connection, Notice)>,
    /// The menu has something new to show.
    pub has_changed: bool,
}

impl People {
    pub fn iter(&self) -> impl Iterator<Item = (Connection, &Presence)> {
        self.here.iter().map(|(&connection, presence)| (connection, presence))
    }

    pub fn find(&self, name: &Name) -> Option<&Person> {
        self.here.values().map(|it| &it.person).find(|person| person.name.looks_like(name))
    }

    pub fn arrive(&mut self, connection: Connection, person: Person, now: Time) {
        self.leave(connection);
        self.tell(&person.name, Notice::Replaced);
        self.here.retain(|_, other| !other.person.name.looks_like(&person.name));
        self.here.insert(connection, Presence { person, table: None, last_input: now });
    }

    pub fn leave(&mut self, connection: Connection) {
        self.here.remove(&connection);
        // A link's id is used again.
        self.notices.retain(|(to, _)| *to != connection);
        self.has_changed = true;
    }

    pub fn set_table(&mut self, connection: Connection, table: Option<TableNumber>) {
        self.here.entry(connection).and_modify(|presence| presence.table = table);
        self.has_changed = true;
    }

    pub fn note_input(&mut self, connection: Connection, now: Time) {
        self.here.entry(connection).and_modify(|presence| presence.last_input = now);
    }

    /// The start of time, for someone who has not signed in.
    pub fn last_input(&self, connection: Connection) -> Time {
        self.here.get(&connection).map_or(Time::START, |presence| presence.last_input)
    }

    pub fn tell(&mut self, name: &Name, notice: Notice) {
        let to = self.iter().find(|(_, it)| it.person.name.looks_like(name)).map(|(to, _)| to);
        self.notices.extend(to.map(|to| (to, notice)));
    }

    /// Chat and invitations share one limit.
    pub fn spend_talk(&mut self, person: &Person, now: Time) -> Fallible {
        self.talk
            .entry(person.address, now)
            .spend(limits::CHAT, now)
            .map_err(|_| "you are talking too fast".into())
    }

    /// With no name it comes from the console.
    pub fn say(&mut self, name: Option<Name>, said: &str, now: Time) {
        if self.chat.len() == CHAT_KEPT {
            self.chat.pop_front();
        }
        self.chat.push_back(Message {
            voice: Voice::Chat(name),
            text: text::clean_to(said, limits::CHAT_CHARS),
            at: now,
        });
        self.has_changed = true;
    }

    pub fn chat(&self) -> Vec<Message> {
        self.chat.iter().cloned().collect()
    }

    /// Those who are free come first.
    pub fn list(&self) -> Vec<PersonHere> {
        let here = self.here.values().map(|Presence { person, table, .. }| PersonHere {
            name: person.name.clone(),
            is_visitor: person.key.account().is_none(),
            is_playing: table.is_some(),
        });
        let mut list: Vec<_> = here.collect();
        list.sort_by_cached_key(|it| (it.is_playing, it.name.key()));
        list
    }
}
