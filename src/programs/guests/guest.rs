//! One guest's visit, from logging in to the last words.

use std::net::IpAddr;
use std::time::Duration;

use super::farewell::{self, Departure};
use super::reception::{Answer, Place, Receptionist};
use super::seats::Cloakroom;
use super::terminal::{GIVE_BACK, Terminal};
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::time::{Time, earliest};
use crate::client::Failure;
use crate::client::frontend::{Exit, Front, Session};
use crate::client::group::{Joiner, Parting};
use crate::games::model::Model;
use crate::host::room::Role;
use crate::server::table::{Caller, Evening};
use crate::system::program::Login;
use crate::system::{GuestId, GuestSystem, LinkId};
use crate::ui::game_screen::Venue;
use crate::ui::menu_data::Surroundings;
use crate::ui::settings::Settings;
use crate::ui::ssh::{WayBack, Wish};
use crate::wire::protocol::{CloseReason, Token};
use crate::wire::view::Voice;

/// An answer can prompt another request. After this many, everyone else gets their turn first.
const ROUNDS_AT_ONCE: usize = 4;

/// What a guest is served with.
pub struct House<'a> {
    pub evening: &'a mut Evening,
    pub cloakroom: &'a mut Cloakroom,
    pub system: &'a mut dyn GuestSystem,
    pub now: Time,
}

/// What a guest had when their client fell silent, and gets again when it recovers.
enum Claim {
    Seat(Token, WayBack),
    /// No seat is kept for a spectator.
    NewSeat(Wish),
    Nothing,
}

pub struct Guest {
    id: GuestId,
    address: IpAddr,
    password: Option<String>,
    receptionist: Receptionist,
    /// The name that the guest logged in with, until their terminal is large enough to play in.
    waiting_login: Option<String>,
    /// None unless the guest is away.
    claim: Option<Claim>,
    pub terminal: Terminal,
    front: Front,
    /// Whether the guest has been told how to come back, since they took this seat.
    is_advised: bool,
    /// The joiner's link and the front's deadline, as they were after the guest's last turn. They
    /// are looked at on every turn of the loop, and change only in the guest's own.
    link: Option<LinkId>,
    due: Option<Time>,
}

impl Guest {
    pub fn arrive(id: GuestId, login: Login, password: Option<String>, house: &mut House) -> Self {
        let around = Surroundings::of_guest(Name::lenient(&login.user));
        let mut guest = Self {
            id,
            address: login.address,
            password,
            receptionist: Receptionist::new(&login, house),
            waiting_login: Some(login.user.clone()),
            claim: None,
            terminal: Terminal::take(id, login.abilities.ascii, house.system),
            front: Front::new(login.abilities, Settings::parse(""), around),
            is_advised: false,
            link: None,
            due: None,
        };
        guest.resize(login.size);
        guest.greet_if_ready(house);
        guest
    }

    /// Nobody gets a seat that they cannot see.
    fn greet_if_ready(&mut self, house: &mut House) {
        let Some(user) = self.waiting_login.take_if(|_| !self.front.is_too_small()) else { return };
        let answer = self.receptionist.greet(&user, house);
        // Nobody is turned away at the greeting.
        let _ = self.follow(answer, house);
        // The name is taken at once, before the next guest can be told that it is free.
        self.carry(house);
    }

    pub fn is_away(&self) -> bool {
        self.claim.is_some()
    }

    /// To the others it is a broken link. The guest is shown nothing until they come back.
    pub fn go_away(&mut self, house: &mut House) {
        let way_back = self.way_back();
        let client = self.front.joiner().map(|joiner| &*joiner.client(PersonId::FIRST));
        self.claim = Some(client.map_or(Claim::Nothing, |it| match (it.role, it.token) {
            (Role::Spectator, _) => Claim::NewSeat(Wish::Watch(it.name.clone())),
            (Role::Player, None) => Claim::NewSeat(Wish::Play(it.name.clone())),
            (Role::Player, Some(token)) => Claim::Seat(token, way_back),
        }));
        self.leave_seat(Parting::Forced, house);
        self.terminal.forget_input();
    }

    pub fn come_back(&mut self, house: &mut House) -> Result<(), Departure> {
        if house.evening.is_closed() {
            return Err(Departure::HostEnded);
        }
        let room = house.evening.host.room();
        let answer = match self.claim.take() {
            Some(Claim::Seat(token, way_back)) => {
                match room.find_token(token).map(|it| room.seat(it)) {
                    Some(seat) if seat.is_away() => self.receptionist.old_seat(seat, way_back),
                    Some(_) => Answer::TurnAway("you have come back on another connection".into()),
                    None => Answer::TurnAway("you lost your seat while your link was down".into()),
                }
            }
            Some(Claim::NewSeat(wish)) => self.receptionist.hear(wish, house),
            Some(Claim::Nothing) | None => Answer::Wait,
        };
        let was_advised = self.is_advised;
        self.follow(answer, house)?;
        self.is_advised = was_advised;
        self.carry(house);
        self.terminal.repaint();
        self.due = Some(Time::START);
        Ok(())
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        self.terminal.resize(size, &mut self.front);
        self.due = Some(Time::START);
    }

    /// `pause` is the least time between two frames that the guest did not bring about.
    pub fn deadline(&self, evening: &Evening, pause: Duration) -> Option<Time> {
        if self.is_away() {
            return None;
        }
        if self.link.is_some_and(|link| evening.has_answers(link)) || self.is_too_late(evening) {
            return Some(Time::START);
        }
        let frame = self.terminal.frame_deadline(&self.front, pause);
        earliest([self.due, self.terminal.input_deadline(), frame])
    }

    /// Those who have a seat when the evening ends stay for its standings. The rest have none.
    fn is_too_late(&self, evening: &Evening) -> bool {
        let is_at_door = self.waiting_login.is_some() || self.receptionist.deadline().is_some();
        evening.is_closed() && is_at_door
    }

    /// Does all that is due. An error says that the visit is over.
    pub fn attend(&mut self, pause: Duration, house: &mut House) -> Result<(), Departure> {
        let now = house.now;
        if self.is_too_late(house.evening) {
            return Err(Departure::HostEnded);
        }
        self.greet_if_ready(house);
        let mut is_settled = self.settle(house)?;
        while let Some(gesture) = self.terminal.next_gesture(&mut self.front, now) {
            self.front.take_gesture(gesture, now);
            // Each key acts on what the last one led to, even when they arrive together.
            is_settled = self.settle(house)?;
        }
        if self.terminal.frame_deadline(&self.front, pause).is_some_and(|due| due <= now) {
            self.terminal.show(&mut self.front, now, house.system);
        }
        self.due = if is_settled {
            earliest([self.front.deadline(), self.receptionist.deadline()])
        } else {
            Some(Time::START)
        };
        Ok(())
    }

    /// Runs the front and the host against each other, and says whether both came to rest.
    fn settle(&mut self, house: &mut House) -> Result<bool, Departure> {
        for _ in 0..ROUNDS_AT_ONCE {
            let answer = self.receptionist.advance(house);
            self.follow(answer, house)?;
            self.carry(house);
            let mut has_acted = self.front.advance(house.now);
            // An errand needs files, the network or the evening, and a guest has none of them.
            while self.front.take_errand().is_some() {}
            match self.front.take_exit() {
                None => {}
                Some(Exit::Leave | Exit::Quit) => return Err(Departure::Chosen),
                Some(Exit::Fail(why)) => return Err(Departure::Failed(why)),
                Some(Exit::Wish(_)) if house.evening.is_closed() => {
                    return Err(Departure::HostEnded);
                }
                Some(Exit::Wish(wish)) => {
                    self.leave_seat(Parting::Chosen, house);
                    let answer = self.receptionist.hear(wish, house);
                    self.follow(answer, house)?;
                    has_acted = true;
                }
            }
            if !has_acted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn follow(&mut self, answer: Answer, house: &mut House) -> Result<(), Departure> {
        match answer {
            Answer::Wait => {}
            Answer::Ask(reception) => self.front.start_over(reception),
            Answer::Seat(place) => self.take_seat(*place, house),
            Answer::TurnAway(why) => return Err(Departure::Failed(why)),
        }
        Ok(())
    }

    fn take_seat(&mut self, Place { mut client, way_back }: Place, house: &mut House) {
        client.password = self.password.clone();
        let notes = house.cloakroom.take_notes(client.token);
        let joiner = Joiner::new("the game", vec![(client, notes)]);
        let venue = Venue {
            addresses: house.evening.addresses(),
            is_open: true,
            way_back: Some(way_back),
            ..Venue::default()
        };
        self.front.enter(Session::Live(Box::new(joiner)), venue);
        self.is_advised = false;
    }

    fn carry(&mut self, house: &mut House) {
        let Some(joiner) = self.front.joiner() else { return };
        let caller = Caller::Guest(self.address, self.receptionist.ssh_key());
        house.evening.serve(joiner, caller, house.now, house.system);
        self.link = joiner.links().pop();
        if joiner.is_evening_over() {
            if let Some(venue) = self.front.venue_mut() {
                venue.way_back = Some(WayBack::NotNeeded);
            }
        } else if !self.is_advised && joiner.is_seated() {
            self.is_advised = true;
            self.advise(house.now);
        }
    }

    /// A code that appears in a corner needs a word of explanation.
    fn advise(&mut self, now: Time) {
        if let way_back @ WayBack::Code(_) = self.way_back()
            && let Some(joiner) = self.front.joiner()
            && let Some(model) = &mut joiner.client(PersonId::FIRST).model
            && let Some(advice) = way_back.advice(&model.room().me)
        {
            model.room_mut().note(Voice::News, advice, now);
        }
    }

    fn way_back(&mut self) -> WayBack {
        let venue = self.front.venue_mut();
        venue.and_then(|venue| venue.way_back.clone()).unwrap_or(WayBack::NotNeeded)
    }

    /// Gives the last that the guest knew of the game, if they had a seat.
    fn leave_seat(&mut self, parting: Parting, house: &mut House) -> Option<Model> {
        self.link = None;
        let Some(Session::Live(mut joiner)) = self.front.leave() else { return None };
        let notes = joiner.notes()[PersonId::FIRST].clone();
        let client = joiner.client(PersonId::FIRST);
        let model = client.settled_model().cloned();
        // A spectator's seat holds nothing, and keeping it would only keep the name taken.
        let parting = if client.role == Role::Spectator { Parting::Chosen } else { parting };
        if let (Parting::Forced, Some(token)) = (parting, client.token) {
            house.cloakroom.keep_notes(token, notes, house.evening.host.room());
        }
        joiner.stop(parting, &mut house.evening.dialler_from(self.address, house.now));
        model
    }

    /// Takes in the host's last events, which say whether the game will go on.
    pub fn hear_host_stop(&mut self, house: &mut House) -> Departure {
        if self.is_away() {
            return Departure::Failed("the host stopped while your link was down".into());
        }
        let (Some(link), Some(joiner)) = (self.link, self.front.joiner()) else {
            return Departure::HostEnded;
        };
        joiner.received(link, &house.evening.take_answers(link), house.now);
        match joiner.client(PersonId::FIRST).failure {
            Some(Failure::Closed(Some(CloseReason::Paused))) => Departure::HostPaused,
            _ => Departure::HostEnded,
        }
    }

    pub fn depart(mut self, departure: Departure, house: &mut House) {
        let way_back = self.way_back();
        let parting =
            if departure == Departure::Chosen { Parting::Chosen } else { Parting::Forced };
        let model = self.leave_seat(parting, house);
        if departure != Departure::Gone {
            let words = farewell::last_words(&departure, model.as_ref(), &way_back);
            house.system.send_away(self.id, format!("{GIVE_BACK}{words}"), departure.ending());
        }
    }
}
