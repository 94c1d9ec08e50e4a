//! One guest's visit, from logging in to the last words.

use std::net::IpAddr;
use std::time::Duration;

use super::farewell::{self, Departure};
use super::reception::{Joining, NextStep, Receptionist};
use super::seats::GuestContext;
use super::terminal::{Connection, Terminal};
use crate::base::{Name, PersonId, Time, earliest};
use crate::client::{ClientGroup, Exit, Failure, Frontend, LeaveReason, Session};
use crate::games::Model;
use crate::host::room::Role;
use crate::server::peers::Caller;
use crate::server::table::Table;
use crate::system::{GuestId, GuestLogin, LinkId};
use crate::ui::{HostingInfo, MenuData, SeatRequest, Settings, WayBack};
use crate::wire::{CloseReason, Token, Voice};

/// An answer can prompt another request. After this many, everyone else gets their turn first.
const ROUNDS_AT_ONCE: usize = 4;

/// What a guest had when their client fell silent, and gets again when it recovers.
enum Claim {
    Seat(Token, WayBack),
    /// No seat is kept for a spectator.
    NewSeat(SeatRequest),
    Nothing,
}

pub struct Guest {
    address: IpAddr,
    password: Option<String>,
    receptionist: Receptionist,
    /// The name that the guest logged in with, until their terminal is large enough to play in.
    waiting_login: Option<String>,
    /// None unless the guest is away.
    claim: Option<Claim>,
    pub terminal: Terminal,
    frontend: Frontend,
    /// Whether the guest has been told how to come back, since they took this seat.
    is_advised: bool,
    /// The joiner's link and the frontend's deadline, as they were after the guest's last turn. They
    /// are looked at on every turn of the loop, and change only in the guest's own.
    link: Option<LinkId>,
    due: Option<Time>,
}

impl Guest {
    pub fn arrive(
        id: GuestId,
        login: GuestLogin,
        password: Option<String>,

        context: &mut GuestContext,
    ) -> Self {
        let menu_data = MenuData::of_guest(Name::lenient(&login.user));
        let mut guest = Self {
            address: login.address,
            password,
            receptionist: Receptionist::new(&login, context),
            waiting_login: Some(login.user.clone()),
            claim: None,
            terminal: Terminal::take(Connection::Ssh(id), login.abilities.ascii, context.system),
            frontend: Frontend::new(login.abilities, Settings::default(), menu_data),
            is_advised: false,
            link: None,
            due: None,
        };
        guest.resize(login.size);
        guest.greet_if_ready(context);
        guest
    }

    /// Nobody gets a seat that they cannot see.
    fn greet_if_ready(&mut self, context: &mut GuestContext) {
        let Some(user) = self.waiting_login.take_if(|_| !self.frontend.is_too_small()) else {
            return;
        };
        let answer = self.receptionist.greet(&user, context);
        // Nobody is turned away at the greeting.
        let _ = self.follow(answer, context);
        // The name is taken at once, before the next guest can be told that it is free.
        self.pump(context);
    }

    pub fn is_away(&self) -> bool {
        self.claim.is_some()
    }

    /// To the others it is a broken link. The guest is shown nothing until they come back.
    pub fn go_away(&mut self, context: &mut GuestContext) {
        let way_back = self.way_back();
        let client = self.frontend.group().map(|group| &*group.client(PersonId::FIRST));
        self.claim = Some(client.map_or(Claim::Nothing, |it| match (it.role, it.token) {
            (Role::Spectator, _) => Claim::NewSeat(SeatRequest::Watch(it.name.clone())),
            (Role::Player, None) => Claim::NewSeat(SeatRequest::Play(it.name.clone())),
            (Role::Player, Some(token)) => Claim::Seat(token, way_back),
        }));
        self.leave_seat(LeaveReason::Forced, context);
        self.terminal.forget_input();
    }

    pub fn come_back(&mut self, context: &mut GuestContext) -> Result<(), Departure> {
        if context.table.is_closed() {
            return Err(Departure::HostEnded);
        }
        let room = context.table.host.room();
        let answer = match self.claim.take() {
            Some(Claim::Seat(token, way_back)) => {
                match room.find_token(token).map(|it| room.seat(it)) {
                    Some(seat) if seat.is_away() => self.receptionist.old_seat(seat, way_back),
                    Some(_) => {
                        NextStep::TurnAway("you have come back on another connection".into())
                    }
                    None => {
                        NextStep::TurnAway("you lost your seat while your link was down".into())
                    }
                }
            }
            Some(Claim::NewSeat(request)) => self.receptionist.apply(request, context),
            Some(Claim::Nothing) | None => NextStep::Wait,
        };
        let was_advised = self.is_advised;
        self.follow(answer, context)?;
        self.is_advised = was_advised;
        self.pump(context);
        self.terminal.repaint();
        self.due = Some(Time::START);
        Ok(())
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        self.terminal.resize(size, &mut self.frontend);
        self.due = Some(Time::START);
    }

    /// `pause` is the least time between two frames that the guest did not bring about.
    pub fn deadline(&self, table: &Table, pause: Duration) -> Option<Time> {
        if self.is_away() {
            return None;
        }
        if self.link.is_some_and(|link| table.peers.has_answers(link)) || self.is_too_late(table) {
            return Some(Time::START);
        }
        let frame = self.terminal.frame_deadline(&self.frontend, pause);
        earliest([self.due, self.terminal.input_deadline(), frame])
    }

    /// Those who have a seat when the table ends stay for its standings. The rest have none.
    fn is_too_late(&self, table: &Table) -> bool {
        let is_signing_in = self.waiting_login.is_some() || self.receptionist.deadline().is_some();
        table.is_closed() && is_signing_in
    }

    /// Does all that is due. An error says that the visit is over.
    pub fn poll(&mut self, pause: Duration, context: &mut GuestContext) -> Result<(), Departure> {
        let now = context.now;
        if self.is_too_late(context.table) {
            return Err(Departure::HostEnded);
        }
        self.greet_if_ready(context);
        let mut is_settled = self.settle(context)?;
        while let Some(input) = self.terminal.next_input(&mut self.frontend, now) {
            self.frontend.take_raw_input(input, now);
            // Each key acts on what the last one led to, even when they arrive together.
            is_settled = self.settle(context)?;
        }
        if self.terminal.frame_deadline(&self.frontend, pause).is_some_and(|due| due <= now) {
            self.terminal.show(&mut self.frontend, now, context.system);
        }
        self.due = if is_settled {
            earliest([self.frontend.deadline(), self.receptionist.deadline()])
        } else {
            Some(Time::START)
        };
        Ok(())
    }

    /// Runs the frontend and the host against each other, and says whether both came to rest.
    fn settle(&mut self, context: &mut GuestContext) -> Result<bool, Departure> {
        for _ in 0..ROUNDS_AT_ONCE {
            let answer = self.receptionist.advance(context);
            self.follow(answer, context)?;
            self.pump(context);
            let mut has_acted = self.frontend.advance(context.now);
            // A command needs files, the network or the table, and a guest has none of them.
            while self.frontend.take_app_command().is_some() {}
            match self.frontend.take_exit() {
                None => {}
                Some(Exit::Leave | Exit::Quit) => return Err(Departure::Chosen),
                Some(Exit::Fail(why)) => return Err(Departure::Failed(why)),
                Some(Exit::SeatRequest(_)) if context.table.is_closed() => {
                    return Err(Departure::HostEnded);
                }
                Some(Exit::SeatRequest(request)) => {
                    self.leave_seat(LeaveReason::Chosen, context);
                    let answer = self.receptionist.apply(request, context);
                    self.follow(answer, context)?;
                    has_acted = true;
                }
            }
            if !has_acted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn follow(&mut self, answer: NextStep, context: &mut GuestContext) -> Result<(), Departure> {
        match answer {
            NextStep::Wait => {}
            NextStep::Ask(form) => self.frontend.start_over(form),
            NextStep::Seat(place) => self.take_seat(*place, context),
            NextStep::TurnAway(why) => return Err(Departure::Failed(why)),
        }
        Ok(())
    }

    fn take_seat(&mut self, Joining { mut client, way_back }: Joining, context: &mut GuestContext) {
        client.password = self.password.clone();
        let notes = context.store.take_notes(client.token);
        let group = ClientGroup::new("the game", vec![(client, notes)]);
        let invitation = context.table.host.access.invitation.iter();
        let hosting = HostingInfo {
            addresses: invitation.map(|it| it.address.clone()).collect(),
            is_open: true,
            way_back: Some(way_back),
            ..HostingInfo::default()
        };
        self.frontend.enter(Session::Live(Box::new(group)), hosting);
        self.is_advised = false;
    }

    fn pump(&mut self, context: &mut GuestContext) {
        let Some(group) = self.frontend.group() else { return };
        let caller = Caller::Guest(self.address, self.receptionist.ssh_key());
        context.table.pump(Some((group, caller)), context.now, context.system);
        self.link = group.links().pop();
        if group.is_series_over() {
            if let Some(hosting) = self.frontend.hosting_mut() {
                hosting.way_back = Some(WayBack::NotNeeded);
            }
        } else if !self.is_advised && group.is_seated() {
            self.is_advised = true;
            self.advise(context.now);
        }
    }

    /// A code that appears in a corner needs a word of explanation.
    fn advise(&mut self, now: Time) {
        if let way_back @ WayBack::Code(_) = self.way_back()
            && let Some(group) = self.frontend.group()
            && let Some(model) = &mut group.client(PersonId::FIRST).model
            && let Some(advice) = way_back.advice(&model.room().me)
        {
            model.room_mut().note(Voice::News, advice, now);
        }
    }

    fn way_back(&mut self) -> WayBack {
        let hosting = self.frontend.hosting_mut();
        hosting.and_then(|hosting| hosting.way_back.clone()).unwrap_or(WayBack::NotNeeded)
    }

    /// Gives the last that the guest knew of the game, if they had a seat.
    fn leave_seat(&mut self, reason: LeaveReason, context: &mut GuestContext) -> Option<Model> {
        self.link = None;
        let Some(Session::Live(mut group)) = self.frontend.leave() else { return None };
        let notes = group.notes()[PersonId::FIRST].clone();
        let client = group.client(PersonId::FIRST);
        let model = client.settled_model().cloned();
        // A spectator's seat holds nothing, and keeping it would only keep the name taken.
        let reason = if client.role == Role::Spectator { LeaveReason::Chosen } else { reason };
        if let (LeaveReason::Forced, Some(token)) = (reason, client.token) {
            context.store.keep_notes(token, notes, context.table.host.room());
        }
        group.stop(reason, &mut context.table.dialler_from(self.address, context.now));
        model
    }

    /// Takes in the host's last events, which say whether the game will go on.
    pub fn note_host_stop(&mut self, context: &mut GuestContext) -> Departure {
        if self.is_away() {
            return Departure::Failed("the host stopped while your link was down".into());
        }
        let (Some(link), Some(group)) = (self.link, self.frontend.group()) else {
            return Departure::HostEnded;
        };
        group.received(link, &context.table.peers.take_answers(link), context.now);
        match group.client(PersonId::FIRST).failure {
            Some(Failure::Closed(Some(CloseReason::Paused))) => Departure::HostPaused,
            _ => Departure::HostEnded,
        }
    }

    pub fn depart(mut self, departure: Departure, context: &mut GuestContext) {
        let way_back = self.way_back();
        let reason =
            if departure == Departure::Chosen { LeaveReason::Chosen } else { LeaveReason::Forced };
        let model = self.leave_seat(reason, context);
        if departure != Departure::Gone {
            let words = farewell::last_words(&departure, model.as_ref(), &way_back);
            self.terminal.send_away(&words, Some(departure.ending()), context.system);
        }
    }
}
