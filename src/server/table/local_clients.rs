//! The clients that belong to the table itself: its bots and its recorder.
//!
//! They speak the real protocol, and know no more than any other client.

use super::{Route, Table};
use crate::base::choices::Skill;
use crate::base::limits;
use crate::base::name::Name;
use crate::base::slab::id;
use crate::base::time::{Time, earliest};
use crate::client::Client;
use crate::client::recording::Recorder;
use crate::games::bot::{self, Bot};
use crate::host::ConnId;
use crate::host::room::{Origin, Role};
use crate::system::Links;

id!(LocalClientId);

enum Job {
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
    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        self.client.receive(bytes, now);
        self.has_news = true;
    }

    /// Bots that would play for ever rest while no person is there to see it.
    fn deadline(&self, has_people: bool) -> Option<Time> {
        match &self.job {
            Job::Bot(bot) if bot.is_tireless() && !has_people => None,
            _ if self.has_news => Some(Time::START),
            Job::Bot(bot) if self.client.is_seated() => bot.deadline(),
            Job::Bot(_) | Job::Recorder(_) => None,
        }
    }

    /// Makes at most one request. Gives any word of the recorder for the players.
    fn act(&mut self, now: Time) -> Option<String> {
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

impl Table {
    pub fn add_bot(&mut self, skill: Skill, now: Time) {
        let bots = self.host.room().seats().filter(|(_, seat)| seat.name.is_bot()).count();
        if bots < limits::BOTS {
            let client = Client::new(self.free_name(bot::names()), Role::Player);
            self.seat_bot_of_skill(client, skill, now);
        }
    }

    pub(super) fn seat_bot_of_skill(&mut self, client: Client, skill: Skill, now: Time) {
        let bot = Bot::new(&self.config, skill, self.rng.seed());
        self.seat_bot(client, bot, skill, now);
    }

    pub(super) fn seat_bot(&mut self, client: Client, bot: Bot, skill: Skill, now: Time) {
        self.seat(client, Job::Bot(Box::new(bot)), Origin::Bot(skill), now);
    }

    pub(super) fn seat_recorder(&mut self, recorder: Recorder, now: Time) {
        let numbered = (2..).map(|number| format!("recorder {number}"));
        let names = ["recorder".to_owned()].into_iter().chain(numbered);
        let name = self.free_name(names.map(|name| Name::lenient(&name)));
        let client = Client::new(name, Role::Spectator).with_transcript();
        self.seat(client, Job::Recorder(recorder), Origin::Recorder, now);
    }

    fn free_name(&self, mut endless_names: impl Iterator<Item = Name>) -> Name {
        let is_free = |name: &Name| self.host.room().find(name.as_str()).is_none();
        endless_names.find(is_free).expect("the names never run out")
    }

    fn seat(&mut self, mut client: Client, job: Job, origin: Origin, now: Time) {
        let conn = self.host.connect(origin, now);
        client.greet();
        // It joins at once, so that its name is taken before the next one is chosen.
        self.host.receive(conn, &client.take_outgoing().unwrap_or_default(), now);
        let id = self.local_clients.add(LocalClient { client, conn, job, has_news: false });
        self.routes.insert(conn, Route::LocalClient(id));
    }

    /// Gives the host what the local clients have sent, and says whether there was anything.
    pub(super) fn take_local_clients_requests(&mut self, now: Time) -> bool {
        let mut has_taken = false;
        for id in self.local_clients.ids() {
            let local_client = &mut self.local_clients[id];
            if let Some(bytes) = local_client.client.take_outgoing() {
                self.host.receive(local_client.conn, &bytes, now);
                has_taken = true;
            }
        }
        has_taken
    }

    /// Each gets one move, so that bots which never pause cannot hold up the loop.
    pub(super) fn let_local_clients_act(&mut self, now: Time, links: &mut dyn Links) {
        for id in self.local_clients.ids() {
            let has_people = self.host.room().has_people();
            let Some(local_client) = self.local_clients.get_mut(id) else { continue };
            if local_client.deadline(has_people).is_none_or(|due| due > now) {
                continue;
            }
            self.warnings.extend(local_client.act(now));
            if let Some(bytes) = local_client.client.take_outgoing() {
                self.host.receive(local_client.conn, &bytes, now);
                self.exchange(now, links);
            }
        }
    }

    pub(super) fn local_clients_deadline(&self) -> Option<Time> {
        let has_people = self.host.room().has_people();
        earliest(
            self.local_clients.iter().map(|(_, local_client)| local_client.deadline(has_people)),
        )
    }
}
