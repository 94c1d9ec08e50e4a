//! The people of one terminal at one host. Each has a link, and finds the way back when it breaks.
//!
//! The host's own people are such a group too. Only the [`Dialler`] differs: theirs leads to the
//! table in the same process, and anyone else's leads over TCP.

mod connection;
mod known_hosts;
mod liveness;
mod person;
mod person_key;
mod recorder_link;
mod status;

use connection::Connection;
use known_hosts::KnownHost;
use person::Person;
use recorder_link::RecorderLink;
use status::Status;

use super::history::{HistoryRecorder, Kept};
use super::recording::Recorder;
use super::remote::RemoteScreen;
use super::seat::{Client, Failure};
use crate::base::{Fallible, Name, PerPerson, PersonId, Time, earliest};
use crate::games::{JoinConfig, Model};
use crate::host::room::Role;
use crate::sense::SavedNotes;
use crate::system::{Dialler, Files, LinkId, Links, System, SystemEvent};
use crate::ui::Command;
use crate::ui::command::Answer;
use crate::wire::Token;
use crate::wire::protocol::Request;

/// How the people come to leave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeaveReason {
    Chosen,
    /// By a signal or a closed terminal. Their seats are kept.
    Forced,
}

pub struct ClientGroup {
    status: Status,
    known_host: KnownHost,
    people: PerPerson<Person>,
    notes: PerPerson<SavedNotes>,
    recording: Option<RecorderLink>,
    /// It follows the first person. None where no history is kept.
    history: Option<HistoryRecorder>,
    /// For one player alone, who would go to a server's menu: a secret, in case they have none yet.
    fresh_secret: Option<Token>,
}

impl ClientGroup {
    /// Each client comes with the notes that were kept for it.
    pub fn new(address: &str, people: Vec<(Client, SavedNotes)>) -> Self {
        let (clients, notes): (Vec<_>, Vec<_>) = people.into_iter().unzip();
        Self {
            status: Status::new(address),
            known_host: KnownHost::default(),
            people: clients.into_iter().map(Person::new).collect(),
            notes: notes.into_iter().collect(),
            recording: None,
            history: None,
            fresh_secret: None,
        }
    }

    /// Records each game that the first person finishes, for [`Self::take_kept`].
    pub fn with_history(mut self) -> Self {
        if let Some(first) = self.people.values_mut().next() {
            first.connection.client.start_transcript();
            self.history = Some(HistoryRecorder::default());
        }
        self
    }

    pub fn take_kept(&mut self) -> Vec<Kept> {
        self.history.as_mut().map(HistoryRecorder::take_kept).unwrap_or_default()
    }

    /// For a host elsewhere. It fails only if the recording cannot be opened.
    pub fn visiting(config: JoinConfig, system: &mut dyn System) -> Fallible<Self> {
        let entropy = system.entropy();
        let client = |name: &Name, role| {
            let mut client = Client::new(name.clone(), role);
            client.password = config.password.clone();
            client.key = Some(Token(entropy()));
            client
        };
        let (role, count) =
            if config.watch { (Role::Spectator, 1) } else { (Role::Player, config.people.len()) };
        let people = config.people.iter().take(count);
        let people = people.map(|name| (client(name, role), SavedNotes::default())).collect();
        let mut group = Self::new(&config.address, people).with_history();
        group.fresh_secret = (role == Role::Player && count == 1 && config.record.is_none())
            .then(|| Token(entropy()));
        if let Some(path) = &config.record {
            let name = Name::lenient(&format!("recorder {}", entropy() % 1000));
            let recorder = Recorder::open(path, config.people.first().cloned(), system)?;
            let connection = Connection::new(client(&name, Role::Spectator).with_transcript());
            group.recording = Some(RecorderLink { connection, recorder });
        }
        Ok(group)
    }

    /// For someone whose link to a server has broken, and who waits for it to come back.
    pub fn returning(mut self, now: Time) -> Self {
        self.status.begin_returning("The link to the server is lost", now);
        self
    }

    /// Once the host has turned out to be a server: its screen, and the password that it took.
    /// The link is the screen's from then on, so this group has to be dropped.
    pub fn take_remote_screen(&mut self) -> Option<(RemoteScreen, Option<String>)> {
        let person = self.people.values_mut().next()?;
        let link = person.connection.link()?;
        let events = person.connection.client.take_screen_events()?;
        person.remove_ticket();
        Some((RemoteScreen::new(link, events), person.connection.client.password.clone()))
    }

    /// A model for each person, or none until they all have one.
    pub fn models(&self) -> PerPerson<&Model> {
        let models = self.people.values().map(|person| person.connection.client.settled_model());
        models.collect::<Option<_>>().unwrap_or_default()
    }

    pub fn is_seated(&self) -> bool {
        self.status.is_seated()
    }

    pub fn client(&mut self, person: PersonId) -> &mut Client {
        &mut self.people[person].connection.client
    }

    pub fn notes(&self) -> &PerPerson<SavedNotes> {
        &self.notes
    }

    pub fn keep_notes(&mut self, person: PersonId, notes: SavedNotes) {
        self.people[person].keep_notes(&notes);
        self.notes[person] = notes;
    }

    /// What is wrong with the link, if anything is.
    pub fn banner(&self) -> Option<String> {
        self.status.banner(self.is_host_silent())
    }

    pub fn is_series_over(&self) -> bool {
        self.people.values().any(|person| person.connection.client.is_series_over())
    }

    fn is_host_silent(&self) -> bool {
        self.people.values().any(|person| person.connection.is_host_silent())
    }

    /// Someone is at the keys, so it is worth finding out whether a quiet host is still there.
    /// There is no regular ping, since that would keep waking a host that has nothing to do.
    pub fn check_on_host(&mut self, now: Time) {
        if let Some(first) = self.people.values_mut().next() {
            first.connection.probe_if_in_doubt(now);
        }
    }

    /// What leaving would cost, if it is worth asking first.
    pub fn cost_of_leaving(&self) -> Option<&'static str> {
        let is_playing = self.models().values().any(|model| model.is_playing());
        (is_playing && self.banner().is_none() && !self.is_series_over())
            .then_some("You give up your seat, and the others play on.")
    }

    /// Whether a model or the banner has changed since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.status.has_news)
    }

    pub fn take_command(&mut self) -> Option<Command> {
        self.status.command.take()
    }

    /// Shows every person a warning among their messages.
    pub fn warn(&mut self, warning: &str, now: Time) {
        for person in self.people.values_mut() {
            person.connection.client.warn(warning, now);
        }
        self.status.has_news = true;
    }

    pub fn answer(&mut self, answer: Answer) {
        match (answer, self.status.asked.take()) {
            (Answer::Password(word), _) => {
                self.connections_mut().for_each(|it| it.client.password = Some(word.clone()))
            }
            (Answer::Name(name), Some(person)) => self.client(person).name = name,
            (Answer::Name(_), None) => {}
            (Answer::TrustKey(key), _) => self.known_host.accepted = Some(key),
        }
        self.connections_mut().for_each(Connection::redial_if_on_hold);
    }

    fn connections(&self) -> impl Iterator<Item = &Connection> {
        let people = self.people.values().map(|person| &person.connection);
        people.chain(self.recording.as_ref().map(|recording| &recording.connection))
    }

    fn connections_mut(&mut self) -> impl Iterator<Item = &mut Connection> {
        let people = self.people.values_mut().map(|person| &mut person.connection);
        people.chain(self.recording.as_mut().map(|recording| &mut recording.connection))
    }

    fn connection_on(&mut self, link: LinkId) -> Option<&mut Connection> {
        self.connections_mut().find(|connection| connection.link() == Some(link))
    }

    fn person_on(&self, link: LinkId) -> Option<PersonId> {
        self.people.find(|person| person.connection.link() == Some(link))
    }

    pub fn links(&self) -> Vec<LinkId> {
        self.connections().filter_map(Connection::link).collect()
    }

    pub fn connected(&mut self, link: LinkId) {
        if let Some(connection) = self.connection_on(link) {
            connection.client.greet();
        }
    }

    pub fn received(&mut self, link: LinkId, bytes: &[u8], now: Time) {
        self.status.has_news |= self.person_on(link).is_some();
        if let Some(connection) = self.connection_on(link) {
            connection.receive(bytes, now);
        }
        if let Some(history) = &mut self.history {
            let client = &mut self.people[PersonId::FIRST].connection.client;
            history.apply(&client.take_transcript(), &client.name, now);
        }
    }

    pub fn ended(&mut self, link: LinkId, why: String) {
        if let Some(connection) = self.connection_on(link) {
            connection.note_end(why);
        }
    }

    /// Takes in what the system says of a link over TCP, where seats have tickets.
    pub fn handle(&mut self, event: SystemEvent, now: Time, files: &mut dyn Files) {
        match event {
            SystemEvent::Connected(link, host, key) => {
                match self.known_host.check(&self.status.address, host, &key, files) {
                    Ok(true) => {
                        if let Some(id) = self.person_on(link)
                            && let Some(notes) = self.people[id].open_ticket(id, host, files)
                        {
                            self.notes[id] = notes;
                        }
                        let menu = self
                            .fresh_secret
                            .map(|fresh| Request::Menu(person_key::for_server(&key, fresh, files)));
                        self.client(PersonId::FIRST).menu_request = menu;
                        self.connected(link);
                    }
                    Ok(false) => {
                        if let Some(connection) = self.connection_on(link) {
                            connection.client.failure = Some(Failure::UnknownKey(key));
                        }
                    }
                    Err(why) => self.status.fail(why),
                }
            }
            SystemEvent::Received(link, bytes) => {
                self.received(link, bytes, now);
                for person in self.people.values_mut() {
                    person.update_ticket(files);
                }
            }
            SystemEvent::Finished(link) => self.ended(link, "it closed the connection".into()),
            SystemEvent::Broken(link, why) => self.ended(link, why),
            _ => {}
        }
    }

    /// Deals with links that have failed, dials those that are due, and sends what is waiting.
    pub fn advance(&mut self, now: Time, dialler: &mut dyn Dialler) {
        for id in self.people.ids() {
            if let Some(trouble) = self.people[id].connection.take_trouble(now, dialler) {
                self.status.handle(trouble, id, &mut self.people[id], now);
            }
            self.people[id].connection.dial_if_due(&self.status.address, now, dialler);
        }
        let is_everyone_seated = self.people.values().all(|it| it.connection.client.is_seated());
        if is_everyone_seated && let Err(why) = self.check_game_suits_us() {
            self.status.fail(why);
        }
        if is_everyone_seated && !self.is_seated() {
            self.form_party();
            self.status.set_seated();
            if let Some(warning) = self.known_host.warning.take() {
                self.warn(&warning, now);
            }
        }
        let was_silent = self.is_host_silent();
        for person in self.people.values_mut() {
            person.connection.flush(now, dialler);
        }
        self.status.has_news |= self.is_host_silent() != was_silent;
        if let Some(recording) = &mut self.recording
            && let Some(warning) = recording.advance(&self.status.address, now, dialler)
        {
            self.warn(&warning, now);
        }
    }

    /// Tells the host that these people share a terminal, and so a screen.
    fn form_party(&mut self) {
        let mut clients = self.people.values_mut().map(|person| &mut person.connection.client);
        let Some(token) = clients.next().and_then(|first| first.token) else { return };
        for client in clients {
            client.send(Request::With(token));
        }
    }

    /// The host may change to a game that this many cannot play at one terminal.
    fn check_game_suits_us(&self) -> Fallible {
        let first = self.people.values().next().and_then(|it| it.connection.client.model.as_ref());
        first.map_or(Ok(()), |model| model.check_people(self.people.len()))
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest(self.connections().map(Connection::deadline))
    }

    /// Hangs up every link. A seat that is not given up keeps its ticket.
    pub fn stop(mut self, reason: LeaveReason, links: &mut dyn Links) {
        for person in self.people.values_mut() {
            let has_quit = reason == LeaveReason::Chosen && person.connection.quit(links);
            if has_quit {
                person.remove_ticket();
            }
            person.connection.hang_up(links);
        }
        if let Some(recording) = &mut self.recording {
            recording.connection.quit(links);
            recording.connection.hang_up(links);
        }
    }
}
