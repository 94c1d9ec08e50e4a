//! A client that belongs to a table itself: a bot or the recorder.
//!
//! It speaks the real protocol, and knows no more than any other client.

use crate::base::Time;
use crate::client::Client;
use crate::client::recording::Recorder;
use crate::games::bot::Bot;
use crate::host::{ConnId, Host};

pub enum Job {
    Bot(Box<Bot>),
    Recorder(Recorder),
}

pub struct LocalClient {
    client: Client,
    conn: ConnId,
    job: Job,
    /// Something has arrived that it has not acted on.
    has_news: bool,
}

impl LocalClient {
    pub fn new(mut client: Client, conn: ConnId, job: Job) -> Self {
        client.greet();
        Self { client, conn, job, has_news: false }
    }

    /// Gives the host what it has to send, and says whether there was anything.
    pub fn send(&mut self, host: &mut Host, now: Time) -> bool {
        self.client.take_outgoing().map(|bytes| host.receive(self.conn, &bytes, now)).is_some()
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        self.client.receive(bytes, now);
        self.has_news = true;
    }

    /// Bots that would play for ever rest while no person is there to see it.
    pub fn deadline(&self, has_people: bool) -> Option<Time> {
        match &self.job {
            Job::Bot(bot) if bot.is_tireless() && !has_people => None,
            _ if self.has_news => Some(Time::START),
            Job::Bot(bot) if self.client.is_seated() => bot.deadline(),
            Job::Bot(_) | Job::Recorder(_) => None,
        }
    }

    /// Makes at most one request. Gives any word of the recorder for the players.
    pub fn act(&mut self, now: Time) -> Option<String> {
        self.has_news = false;
        match &mut self.job {
            Job::Bot(bot) => {
                let model = self.client.seated_model();
                if let Some(request) = model.and_then(|model| bot.decide(model, now)) {
                    self.client.send(request);
                }
                None
            }
            Job::Recorder(recorder) => recorder.poll(&mut self.client, now),
        }
    }
}
