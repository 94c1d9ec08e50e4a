//! Seats at a host elsewhere. Each has its own link, and finds its way back when that breaks.

use std::net::SocketAddr;
use std::time::Duration;

use super::client::{Client, Failure};
use super::member::{self, Member, Mind};
use super::outside::{LinkId, Notice, Outside};
use super::recording::Recorder;
use super::session::{Parting, Report, Session};
use super::ticket::Ticket;
use crate::base::name::Name;
use crate::base::text::sentence;
use crate::base::time::{Time, earliest, seconds};
use crate::games::model::Model;
use crate::games::plan::{Visit, check_crew};
use crate::host::protocol::{CloseReason, JoinRefusal, Request};
use crate::host::room::Role;
use crate::ui::game_screen::Venue;
use crate::ui::prompt::Purpose;

const RETRY: Duration = seconds(1);
/// From dialling to having a seat.
const TIME_TO_ANSWER: Duration = seconds(15);
/// Longer than a seat is kept, since that time starts anew when a host restarts.
const PATIENCE: Duration = seconds(600);

#[derive(Clone, Copy, PartialEq)]
enum Line {
    /// To be dialled then.
    Down(Time),
    /// Given up then, unless there is a seat.
    Up(LinkId, Time),
    /// Until the person has typed what the host wants.
    OnHold,
}

struct Guest {
    member: Member,
    role: Role,
    line: Line,
    ticket: Option<Ticket>,
}

impl Guest {
    fn hang_up(&mut self, then: Line, outside: &mut dyn Outside) {
        if let Line::Up(link, _) = std::mem::replace(&mut self.line, then) {
            outside.hang_up(link);
        }
        self.member.client.go_offline();
    }

    /// Sends what is waiting, and puts a new token on the ticket.
    fn flush(&mut self, outside: &mut dyn Outside) {
        let client = &mut self.member.client;
        if let Some(ticket) =
            self.ticket.as_mut().filter(|it| client.is_seated() && it.token != client.token)
        {
            ticket.token = client.token;
            ticket.write();
        }
        if let (Line::Up(link, _), Some(bytes)) = (self.line, client.take_outgoing()) {
            outside.send(link, bytes);
        }
    }

    fn deadline(&self) -> Option<Time> {
        match self.line {
            Line::Down(then) => Some(then),
            Line::Up(_, then) if !self.member.client.is_seated() => Some(then),
            Line::Up(..) | Line::OnHold => None,
        }
    }
}

pub struct Joined {
    address: String,
    /// People first.
    guests: Vec<Guest>,
    /// All the people have a seat now.
    is_seated: bool,
    has_been_seated: bool,
    /// Since when the link has been down, and why.
    outage: Option<(Time, &'static str)>,
    report: Option<Report>,
    is_changed: bool,
}

impl Joined {
    pub fn start(visit: Visit, now: Time, outside: &mut dyn Outside) -> Result<Self, String> {
        let guest = |name: &Name, role, mind| {
            let mut client = Client::new(name.clone(), role);
            client.password = visit.password.clone();
            Guest { member: Member::new(client, mind), role, line: Line::Down(now), ticket: None }
        };
        let (role, seats) =
            if visit.watch { (Role::Spectator, 1) } else { (Role::Player, visit.people.len()) };
        let mut guests: Vec<_> =
            visit.people.iter().take(seats).map(|name| guest(name, role, Mind::Person)).collect();
        if let Some(path) = &visit.record {
            let name = Name::lenient(&format!("recorder {}", outside.entropy()() % 1000));
            let recorder = Recorder::open(path, &name, visit.people.first().cloned(), outside)?;
            guests.push(guest(&name, Role::Spectator, Mind::Recorder(recorder)));
        }
        let (is_seated, has_been_seated, outage, report, is_changed) = Default::default();
        Ok(Self {
            address: visit.address,
            guests,
            is_seated,
            has_been_seated,
            outage,
            report,
            is_changed,
        })
    }

    fn guest_on(&mut self, link: LinkId) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| matches!(guest.line, Line::Up(it, _) if it == link))
    }

    fn members(&mut self) -> impl Iterator<Item = &mut Member> {
        self.guests.iter_mut().map(|guest| &mut guest.member)
    }

    fn fail(&mut self, why: String) {
        self.report.get_or_insert(Report::Failed(why));
    }

    fn warn(&mut self, warning: &str, now: Time) {
        member::warn_people(self.members(), warning, now);
        self.is_changed = true;
    }

    fn connected(&mut self, link: LinkId, host: SocketAddr, outside: &mut dyn Outside) {
        let Some(guest) = self.guest_on(link) else { return };
        let client = &mut guest.member.client;
        if guest.ticket.is_none()
            && client.token.is_none()
            && matches!(guest.member.mind, Mind::Person)
        {
            guest.ticket = Ticket::open(host, &client.name, guest.role, outside);
            if let Some(ticket) = &guest.ticket {
                (client.name, client.token) = (ticket.name.clone(), ticket.token);
            }
        }
        client.greet();
    }

    fn lose(&mut self, index: usize, why: &str, now: Time, outside: &mut dyn Outside) {
        self.guests[index].hang_up(Line::Down(now + RETRY), outside);
        if !self.guests[index].member.is_person() {
            return;
        }
        let address = &self.address;
        if !self.has_been_seated {
            return self.fail(format!("cannot join {address}: {why}"));
        }
        self.is_changed |= self.outage.is_none();
        let (since, _) = *self.outage.get_or_insert((now, "The link to the host is lost"));
        if now - since >= PATIENCE {
            self.fail(format!("the host at {address} has not come back in ten minutes: {why}"));
        }
    }

    fn deal_with(&mut self, trouble: Failure, index: usize, now: Time, outside: &mut dyn Outside) {
        let guest = &mut self.guests[index];
        let has_tried_password = guest.member.client.password.is_some();
        guest.hang_up(Line::OnHold, outside);
        if trouble != Failure::NotSeated(JoinRefusal::PasswordNeeded)
            && let Failure::NotSeated(_)
            | Failure::Closed(None | Some(CloseReason::Stopped | CloseReason::Removed)) = trouble
        {
            guest.ticket.take().into_iter().for_each(Ticket::tear_up);
        }
        let why = match trouble {
            Failure::Closed(Some(CloseReason::Paused)) => {
                (self.outage, self.is_changed) =
                    (Some((now, "The host has stopped, with the game saved")), true);
                return self.lose(index, "it has stopped", now, outside);
            }
            Failure::NotSeated(JoinRefusal::PasswordNeeded) if !guest.member.is_person() => return,
            _ if !guest.member.is_person() => {
                return self
                    .warn("The recording has stopped: the host has sent the recorder away.", now);
            }
            Failure::NotSeated(JoinRefusal::PasswordNeeded) => {
                let why = if has_tried_password {
                    "That password is wrong."
                } else {
                    "This host needs its password."
                };
                return self.report = Some(Report::Asks(Purpose::Password(why.into())));
            }
            Failure::NotSeated(why) if why != JoinRefusal::HostFull => {
                return self.report = Some(Report::Asks(Purpose::Name(sentence(&why.to_string()))));
            }
            Failure::NotSeated(why) => return self.lose(index, &why.to_string(), now, outside),
            Failure::TurnedAway(why) => {
                return self.lose(index, &why, now, outside);
            }
            Failure::Closed(None) => return self.report = Some(Report::Left),
            Failure::Closed(Some(CloseReason::Stopped)) => "the host has ended the game".into(),
            Failure::Closed(Some(CloseReason::Removed)) => {
                "the host has removed you from the game".into()
            }
            Failure::Closed(Some(CloseReason::Replaced)) => {
                "your seat was taken back from another terminal".into()
            }
            Failure::Garbled => {
                format!(
                    "what answers at {} is not a parlor host; check the address and port",
                    self.address
                )
            }
        };
        self.fail(why);
    }

    /// Acts on the moment when the last person gets a seat.
    fn notice_seating(&mut self) {
        let is_seated = self
            .guests
            .iter()
            .all(|guest| !guest.member.is_person() || guest.member.client.is_seated());
        if !std::mem::replace(&mut self.is_seated, is_seated) && is_seated {
            self.outage = None;
            member::form_party(self.members());
            let people = self.people();
            let crew =
                people[0].wars().map_or(Ok(()), |model| check_crew(people.len(), model.pace));
            match crew {
                Err(why) => self.fail(why),
                Ok(()) if !self.has_been_seated => {
                    self.report = Some(Report::Joined(self.address.clone()))
                }
                Ok(()) => {}
            }
            self.has_been_seated = true;
        }
    }

    fn redial_those_on_hold(&mut self) {
        for guest in self.guests.iter_mut().filter(|guest| guest.line == Line::OnHold) {
            guest.line = Line::Down(Time::START);
        }
    }
}

impl Session for Joined {
    fn people(&self) -> Vec<&Model> {
        member::people(self.guests.iter().map(|guest| &guest.member))
    }

    fn venue(&self) -> Venue {
        Venue { is_open: true, ..Venue::default() }
    }

    fn handle(&mut self, notice: Notice, now: Time, outside: &mut dyn Outside) {
        let (link, why) = match notice {
            Notice::Connected(link, host) => return self.connected(link, host, outside),
            Notice::Received(link, bytes) => {
                return self
                    .guest_on(link)
                    .into_iter()
                    .for_each(|it| it.member.receive(bytes, now));
            }
            Notice::Finished(link) => (link, "it closed the connection".into()),
            Notice::Broken(link, why) => (link, why),
            _ => return,
        };
        // If the host said why it closes, that is dealt with instead.
        let is_unexplained = |it: &Guest| {
            matches!(it.line, Line::Up(up, _) if up == link) && it.member.client.failure.is_none()
        };
        if let Some(index) = self.guests.iter().position(is_unexplained) {
            self.lose(index, &why, now, outside);
        }
    }

    fn advance(&mut self, now: Time, outside: &mut dyn Outside) -> bool {
        for index in 0..self.guests.len() {
            if let Some(trouble) = self.guests[index].member.client.failure.take() {
                self.deal_with(trouble, index, now, outside);
            }
            let guest = &mut self.guests[index];
            match guest.line {
                _ if guest.deadline().is_none_or(|due| due > now) => {}
                Line::Down(_) => {
                    guest.line = Line::Up(outside.dial(&self.address), now + TIME_TO_ANSWER)
                }
                _ => self.lose(
                    index,
                    "it does not answer; check the address, and the host's firewall",
                    now,
                    outside,
                ),
            }
        }
        self.notice_seating();
        let mut warning = None;
        for guest in &mut self.guests {
            self.is_changed |= guest.member.is_person() && guest.member.has_news;
            warning = guest.member.act(now).or(warning);
            guest.flush(outside);
        }
        if let Some(warning) = warning {
            self.warn(&warning, now);
        }
        std::mem::take(&mut self.is_changed)
    }

    fn deadline(&self) -> Option<Time> {
        earliest(self.guests.iter().map(Guest::deadline))
    }

    fn send(&mut self, seat: usize, request: &str) {
        self.guests[seat].member.client.send(request);
    }

    fn stop(&mut self, parting: Parting, _: Time, outside: &mut dyn Outside) {
        for guest in &mut self.guests {
            let gives_up_seat = parting == Parting::Chosen || !guest.member.is_person();
            if let Line::Up(link, _) = guest.line
                && gives_up_seat
                && guest.member.client.is_seated()
            {
                outside.send(link, format!("{}\n", Request::Quit).into());
                guest.ticket.take().into_iter().for_each(Ticket::tear_up);
            }
            guest
                .ticket
                .take_if(|ticket| ticket.token.is_none())
                .into_iter()
                .for_each(Ticket::tear_up);
            guest.hang_up(Line::OnHold, outside);
        }
    }

    fn cost_of_leaving(&self) -> Option<&'static str> {
        let is_playing = self.is_seated && self.people().into_iter().any(Model::is_playing);
        is_playing.then_some("You give up your seat, and the others play on.")
    }

    fn take_report(&mut self) -> Option<Report> {
        self.report.take()
    }

    fn notes(&self) -> Vec<String> {
        let people = self.guests.iter().filter(|guest| guest.member.is_person());
        people
            .map(|guest| {
                guest.ticket.as_ref().map(|ticket| ticket.notes.clone()).unwrap_or_default()
            })
            .collect()
    }

    fn keep_notes(&mut self, seat: usize, notes: String) {
        if let Some(ticket) = &mut self.guests[seat].ticket {
            ticket.notes = notes;
            ticket.write();
        }
    }

    fn banner(&self) -> Option<String> {
        match self.outage {
            Some((_, what)) => Some(format!("{what}. Trying again… Esc leaves.")),
            None => (!self.is_seated).then(|| format!("Joining {}…", self.address)),
        }
    }

    fn give_password(&mut self, password: String) {
        self.members().for_each(|member| member.client.password = Some(password.clone()));
        self.redial_those_on_hold();
    }

    fn give_name(&mut self, name: Name) {
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.line == Line::OnHold) {
            guest.member.client.name = name;
        }
        self.redial_those_on_hold();
    }
}
