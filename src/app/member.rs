//! A client in this process, and who or what decides for it.

use super::client::Client;
use super::recording::Recorder;
use crate::base::choices::{GameKind, Pace, Skill};
use crate::base::name::Name;
use crate::base::time::Time;
use crate::games::model::Model;
use crate::host::protocol::Request;
use crate::host::view::Voice;
use crate::{sense, wars};

pub enum Mind {
    Person,
    SenseBot(sense::bot::Bot),
    WarsBot(wars::bot::Bot),
    Recorder(Recorder),
}

impl Mind {
    pub fn bot(kind: GameKind, skill: Skill, pace: Pace, seed: u64) -> Self {
        match kind {
            GameKind::Sense => {
                Self::SenseBot(sense::bot::Bot::new(sense::bot::strategy(skill), pace, seed))
            }
            GameKind::Wars => Self::WarsBot(wars::bot::Bot::new(wars::bot::Style::of(skill), seed)),
        }
    }
}

pub struct Member {
    pub client: Client,
    pub mind: Mind,
    /// Something has arrived that the mind has not seen.
    pub has_news: bool,
}

impl Member {
    pub fn new(mut client: Client, mind: Mind) -> Self {
        client.transcript = matches!(mind, Mind::Recorder(_)).then(Vec::new);
        Self { client, mind, has_news: false }
    }

    pub fn is_person(&self) -> bool {
        matches!(self.mind, Mind::Person)
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        self.client.receive(bytes, now);
        self.has_news = true;
    }

    /// When [`Self::act`] has something to do. A person acts through a screen instead.
    pub fn deadline(&self) -> Option<Time> {
        match &self.mind {
            Mind::Person => None,
            _ if self.has_news => Some(Time::START),
            _ if !self.client.is_seated() => None,
            Mind::SenseBot(bot) => bot.deadline(),
            Mind::WarsBot(bot) => bot.deadline(),
            Mind::Recorder(_) => None,
        }
    }

    /// The request that the mind would make now.
    pub fn decide(&mut self, now: Time) -> Option<String> {
        self.has_news = false;
        match (&mut self.mind, self.client.settled_model().filter(|_| self.client.is_seated())?) {
            (Mind::SenseBot(bot), Model::Sense(model)) => {
                bot.act(model, now).map(|it| it.to_string())
            }
            (Mind::WarsBot(bot), Model::Wars(model)) => {
                bot.act(model, now).map(|it| it.to_string())
            }
            (Mind::Recorder(recorder), model) => recorder.aim(model),
            _ => None,
        }
    }

    /// Makes at most one request. Gives a warning if the recorder has had to stop.
    pub fn act(&mut self, now: Time) -> Option<String> {
        self.decide(now).inspect(|request| self.client.send(request));
        match (&mut self.mind, &mut self.client.transcript) {
            (Mind::Recorder(recorder), Some(tape)) => {
                recorder.write(std::mem::take(tape), now).err()
            }
            _ => None,
        }
    }
}

/// The models of the people among `members`, or none until every one has its own.
pub fn people<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<&'a Model> {
    let people = members.filter(|member| member.is_person());
    people.map(|person| person.client.settled_model()).collect::<Option<_>>().unwrap_or_default()
}

pub fn warn_people<'a>(members: impl Iterator<Item = &'a mut Member>, warning: &str, now: Time) {
    for person in members.filter(|member| member.is_person()) {
        if let Some(model) = &mut person.client.model {
            model.room_mut().note(Voice::Alarm, warning.into(), now);
            person.has_news = true;
        }
    }
}

/// Tells the host that these people share a terminal.
pub fn form_party<'a>(members: impl Iterator<Item = &'a mut Member>) {
    let mut people = members.filter(|member| member.is_person());
    if let Some(token) = people.next().and_then(|first| first.client.token) {
        people.for_each(|person| person.client.send(Request::With(token)));
    }
}

/// Endless, so that there is always one that is free.
pub fn bot_names() -> impl Iterator<Item = Name> {
    const NAMES: [&str; 12] = [
        "Bolt", "Cog", "Dot", "Echo", "Fuse", "Gizmo", "Hex", "Ion", "Jolt", "Kilo", "Lumen", "Mho",
    ];
    let numbered = (2..).flat_map(|number| NAMES.map(|name| format!("~{name}{number}")));
    NAMES
        .map(|name| format!("~{name}"))
        .into_iter()
        .chain(numbered)
        .filter_map(|name| name.parse().ok())
}
