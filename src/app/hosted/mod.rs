//! A host in this process, with its people, bots and recorder wired to it in memory, and any
//! joiners by their links.

pub mod start;

use super::client::{Client, Failure};
use super::member::{self, Member, Mind};
use super::outside::{LinkId, Listening, Notice, Outside};
use super::save::Keeper;
use super::session::{Parting, Report, Session};
use crate::base::choices::Skill;
use crate::base::dice::Dice;
use crate::base::limits;
use crate::base::name::Name;
use crate::base::slab::IdMap;
use crate::base::time::{Time, earliest};
use crate::games::Terms;
use crate::games::model::Model;
use crate::games::plan::Hosting;
use crate::host::discovery::Advert;
use crate::host::protocol::{CloseReason, short_address};
use crate::host::room::{Origin, Role};
use crate::host::{ConnId, Host};
use crate::ui::game_screen::Venue;

#[derive(Clone, Copy)]
enum Route {
    Member(usize),
    Link(LinkId),
}

pub struct Open {
    /// With the port that was really taken.
    hosting: Hosting,
    pub listening: Listening,
    id: u32,
}

pub struct Hosted {
    pub host: Host,
    terms: Terms,
    dice: Dice,
    /// Each with its connection, until the host closes that.
    members: Vec<(Member, Option<ConnId>)>,
    routes: IdMap<ConnId, Route>,
    links: IdMap<LinkId, ConnId>,
    pub open: Option<Open>,
    keeper: Option<Keeper>,
    warnings: Vec<String>,
    is_tutorial: bool,
    /// With no screen, what happens goes to standard output.
    is_logged: bool,
}

impl Hosted {
    fn enrol(&mut self, mut client: Client, mind: Mind, origin: Origin, now: Time) {
        let conn = self.host.connect(origin, now);
        client.greet();
        // At once, so that its name is taken before the next is chosen.
        self.host.receive(conn, &client.take_outgoing().unwrap_or_default(), now);
        self.routes.insert(conn, Route::Member(self.members.len()));
        self.members.push((Member::new(client, mind), Some(conn)));
    }

    fn enrol_bot(&mut self, client: Client, skill: Skill, now: Time) {
        let mind = Mind::bot(
            self.terms.kind,
            skill,
            self.terms.options.get(&crate::host::options::PACE),
            self.dice.seed(),
        );
        self.enrol(client, mind, Origin::Bot(skill), now);
    }

    pub fn add_bot(&mut self, skill: Skill, now: Time) {
        if self.host.room().seats().filter(|(_, seat)| seat.name.is_bot()).count() < limits::BOTS {
            self.enrol_bot(
                Client::new(self.free_name(member::bot_names()), Role::Player),
                skill,
                now,
            );
        }
    }

    fn free_name(&self, mut names: impl Iterator<Item = Name>) -> Name {
        names.find(|name| self.host.room().find(name.as_str()).is_none()).expect("endless names")
    }

    /// Joiners and bots.
    pub fn removable(&self) -> Vec<Name> {
        let seats = self
            .host
            .room()
            .seats()
            .filter(|(_, seat)| matches!(seat.origin, Origin::Remote | Origin::Bot(_)));
        seats.map(|(_, seat)| seat.name.clone()).collect()
    }

    /// Carries requests to the host and its answers back, until none is left.
    fn exchange(&mut self, now: Time, outside: &mut dyn Outside) {
        let mut is_quiet = false;
        while !is_quiet {
            self.host.advance(now);
            // Before any echo leaves, so that no echoed move can be lost.
            self.warnings
                .extend(self.keeper.as_mut().and_then(|keeper| keeper.write(&mut self.host, now)));
            self.deliver(now, outside);
            is_quiet = true;
            for (member, conn) in &mut self.members {
                if let (Some(bytes), Some(conn)) = (member.client.take_outgoing(), *conn) {
                    self.host.receive(conn, &bytes, now);
                    is_quiet = false;
                }
            }
        }
    }

    fn deliver(&mut self, now: Time, outside: &mut dyn Outside) {
        while let Some(output) = self.host.poll_output() {
            match self.routes[output.conn] {
                Route::Member(index) => {
                    let (member, conn) = &mut self.members[index];
                    member.receive(&output.bytes, now);
                    conn.take_if(|_| output.last);
                }
                Route::Link(link) => {
                    outside.send(link, output.bytes);
                    if output.last {
                        self.links.remove(link);
                        outside.hang_up(link);
                    }
                }
            }
        }
    }

    /// Bots that could fly for ever rest while nobody is there to see it.
    fn deadline_of(&self, (member, conn): &(Member, Option<ConnId>)) -> Option<Time> {
        let rests = matches!(member.mind, Mind::WarsBot(_)) && !self.host.room().has_people();
        member.deadline().filter(|_| conn.is_some() && !rests)
    }

    fn tell_of_events(&mut self, now: Time, outside: &mut dyn Outside) {
        let (log, warnings) = (self.host.take_log(), std::mem::take(&mut self.warnings));
        for warning in &warnings {
            member::warn_people(self.members.iter_mut().map(|(member, _)| member), warning, now);
        }
        if self.is_logged {
            log.into_iter()
                .map(|it| it.to_string())
                .chain(warnings)
                .for_each(|line| outside.print(line));
        }
    }
}

impl Session for Hosted {
    fn people(&self) -> Vec<&Model> {
        member::people(self.members.iter().map(|(member, _)| member))
    }

    fn venue(&self) -> Venue {
        let addresses = self.open.iter().flat_map(|open| &open.listening.reachable);
        Venue {
            addresses: addresses.map(|&address| short_address(address)).collect(),
            is_open: self.open.is_some(),
            is_in_charge: !self.is_tutorial,
            is_tutorial: self.is_tutorial,
            is_replay: false,
        }
    }

    fn handle(&mut self, notice: Notice, now: Time, _: &mut dyn Outside) {
        let conn = |link| self.links.get(link).copied();
        match notice {
            Notice::Accepted(link) => {
                let conn = self.host.connect(Origin::Remote, now);
                self.routes.insert(conn, Route::Link(link));
                self.links.insert(link, conn);
            }
            Notice::Received(link, bytes) => {
                conn(link).into_iter().for_each(|it| self.host.receive(it, bytes, now))
            }
            Notice::Finished(link) => {
                conn(link).into_iter().for_each(|it| self.host.finish(it, now))
            }
            Notice::Broken(link, _) => {
                conn(link).into_iter().for_each(|it| self.host.disconnect(it, now))
            }
            _ => {}
        }
    }

    fn advance(&mut self, now: Time, outside: &mut dyn Outside) -> bool {
        self.exchange(now, outside);
        // One move each, so that bots which never pause cannot hold up the loop.
        for index in 0..self.members.len() {
            if self.deadline_of(&self.members[index]).is_some_and(|due| due <= now) {
                let (member, conn) = &mut self.members[index];
                self.warnings.extend(member.act(now));
                if let (Some(bytes), Some(conn)) = (member.client.take_outgoing(), *conn) {
                    self.host.receive(conn, &bytes, now);
                    self.exchange(now, outside);
                }
            }
        }
        self.tell_of_events(now, outside);
        let people = self.members.iter_mut().filter(|(member, _)| member.is_person());
        people.map(|(person, _)| std::mem::take(&mut person.has_news)).filter(|&news| news).count()
            > 0
    }

    fn deadline(&self) -> Option<Time> {
        let members = self.members.iter().map(|member| self.deadline_of(member));
        earliest(
            members.chain([
                self.host.deadline(),
                self.keeper.as_ref().and_then(|keeper| keeper.retry),
            ]),
        )
    }

    fn send(&mut self, seat: usize, request: &str) {
        self.members[seat].0.client.send(request);
    }

    fn stop(&mut self, _: Parting, now: Time, outside: &mut dyn Outside) {
        self.advance(now, outside);
        let is_saved = self.keeper.take().is_some_and(|keeper| keeper.finish(&mut self.host));
        self.host.stop(if is_saved { CloseReason::Paused } else { CloseReason::Stopped });
        self.deliver(now, outside);
        outside.stop_listening();
    }

    fn cost_of_leaving(&self) -> Option<&'static str> {
        let has_guests = self.host.room().seats().any(|(_, seat)| seat.origin == Origin::Remote);
        let working = self
            .keeper
            .as_ref()
            .filter(|keeper| keeper.retry.is_none() && self.host.is_under_way());
        match (has_guests, working.map(|keeper| keeper.is_automatic)) {
            (true, Some(true)) => Some(
                "You are the host, so the game stops for everyone. It is saved, and the menu offers Continue.",
            ),
            (true, _) => Some("You are the host, so the game stops for everyone."),
            (false, Some(true)) => Some("The game is saved, and the menu offers Continue."),
            (false, Some(false)) => Some("The game is saved in its file."),
            (false, None) => self.host.is_under_way().then_some("This game is not saved."),
        }
    }

    fn take_report(&mut self) -> Option<Report> {
        let mut people = self.members.iter_mut().filter(|(member, _)| member.is_person());
        people.find_map(|(person, _)| match person.client.failure.take()? {
            Failure::NotSeated(why) => Some(Report::Failed(why.to_string())),
            _ => Some(Report::Left),
        })
    }

    fn notes(&self) -> Vec<String> {
        let people = self.members.iter().filter(|(member, _)| member.is_person());
        people
            .filter_map(|(person, _)| Some(self.keeper.as_ref()?.notes(&person.client.name)))
            .collect()
    }

    fn keep_notes(&mut self, seat: usize, notes: String) {
        if let Some(keeper) = &mut self.keeper {
            keeper.keep_notes(&self.members[seat].0.client.name, notes);
        }
    }

    fn hosted(&mut self) -> Option<&mut Hosted> {
        Some(self)
    }

    fn advert(&self) -> Option<Advert> {
        let Open { hosting, listening, id } = self.open.as_ref()?;
        let (port, kind, name) = (listening.bound.port(), self.terms.kind, hosting.name.clone());
        Some(Advert {
            id: *id,
            port,
            kind,
            players: self.host.room().player_count(),
            password: self.host.has_password(),
            name,
        })
    }
}
