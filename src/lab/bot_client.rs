//! A real joiner, with a bot in place of a person and a screen.

use crate::base::{PersonId, Time, earliest};
use crate::client::{Client, ClientGroup};
use crate::games::Model;
use crate::games::bot::Bot;
use crate::sense::SavedNotes;

pub struct BotClient {
    pub group: ClientGroup,
    /// With none, it makes no move.
    pub bot: Option<Bot>,
    pub last_request: Option<String>,
    /// Something has arrived that the bot has not seen.
    has_news: bool,
    /// Its link was down when it last tried to move, so only news can wake it.
    is_cut_off: bool,
}

impl BotClient {
    pub fn new(address: &str, client: Client, bot: Option<Bot>) -> Self {
        let group = ClientGroup::new(address, vec![(client, SavedNotes::default())]);
        Self { group, bot, last_request: None, has_news: false, is_cut_off: false }
    }

    pub fn client(&mut self) -> &mut Client {
        self.group.client(PersonId::FIRST)
    }

    pub fn model(&self) -> Option<&Model> {
        self.group.models().get(PersonId::FIRST).copied()
    }

    /// Called whenever the joiner may have heard something.
    pub fn take_news(&mut self) {
        self.has_news |= self.group.take_news();
    }

    fn next_move(&self) -> Option<Time> {
        let bot = self.bot.as_ref().filter(|_| self.group.is_seated())?;
        if self.has_news { Some(Time::START) } else { bot.deadline().filter(|_| !self.is_cut_off) }
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.next_move(), self.group.deadline()])
    }

    /// If a move is due, sends the request that `decide` gets from the bot.
    pub fn act(&mut self, now: Time, decide: impl FnOnce(&mut Bot, &Model) -> Option<String>) {
        if self.next_move().is_none_or(|due| due > now) {
            return;
        }
        self.has_news = false;
        let client = self.group.client(PersonId::FIRST);
        self.is_cut_off = client.seated_model().is_none();
        if let (Some(bot), Some(model)) = (&mut self.bot, client.seated_model())
            && let Some(request) = decide(bot, model)
        {
            client.send(&request);
            self.last_request = Some(request);
        }
    }
}
