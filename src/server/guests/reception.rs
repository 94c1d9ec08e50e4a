//! Which seat a guest gets: one that is theirs, a new one, or none until they answer a question.

use std::net::IpAddr;

use super::seats::{Code, GuestContext, TokenMark};
use crate::base::{Name, Time, earliest, limits, sentence};
use crate::client::Client;
use crate::host::identity::{Identity, SshKey};
use crate::host::room::{Origin, Role, Room, Seat};
use crate::system::GuestLogin;
use crate::ui::sign_in::SignIn;
use crate::ui::{SeatRequest, WayBack};
use crate::wire::Token;

/// Logging in under this name leads straight to a spectator's screen.
pub const SPECTATOR_LOGIN: &str = "watch";
/// Nobody chose these names. One is whom the client happened to run as, and the other was copied
/// from the invitation.
pub const UNCHOSEN_LOGINS: [&str; 2] = ["root", "name"];

/// A client that is ready to ask the host for a seat.
pub struct Joining {
    pub client: Client,
    pub way_back: WayBack,
}

pub enum NextStep {
    Wait,
    Ask(Box<SignIn>),
    Seat(Box<Joining>),
    TurnAway(String),
}

pub struct Receptionist {
    address: IpAddr,
    /// None for a guest with no public key.
    key_mark: Option<TokenMark>,
    login_mark: TokenMark,
    /// When the guest is sent away, while they are being asked.
    patience_ends: Option<Time>,
    /// A code that waits for its turn, and when that may have come.
    waiting_code: Option<(Code, Time)>,
    wrong_codes: u8,
}

impl Receptionist {
    pub fn new(login: &GuestLogin, context: &GuestContext) -> Self {
        Self {
            address: login.address,
            key_mark: login.public_key.as_ref().map(|key| TokenMark::of_key(key, context.system)),
            login_mark: TokenMark::of_login(&login.user, context.system),
            patience_ends: None,
            waiting_code: None,
            wrong_codes: 0,
        }
    }

    pub fn ssh_key(&self) -> Option<SshKey> {
        self.key_mark.map(TokenMark::as_ssh_key)
    }

    /// Answers a guest who has logged in as `user`.
    pub fn greet(&mut self, user: &str, context: &GuestContext) -> NextStep {
        let room = context.table.host.room();
        if user.eq_ignore_ascii_case(SPECTATOR_LOGIN) {
            return self.new_seat(Name::of_spectator(1), Role::Spectator, context);
        }
        let user = &context.table.host.access.name_in_use(user);
        let named = room.find(user).map(|seat| room.seat(seat));
        if let Some(own) = named.filter(|seat| self.owns(seat)) {
            return self.old_seat(own, WayBack::PublicKey);
        }
        let name = match Name::of_person(user) {
            Ok(_) if UNCHOSEN_LOGINS.contains(&&*user.to_lowercase()) => {
                Err("What is your name?".into())
            }
            Ok(name) => Ok(name),
            Err(why) => Err(format!("That name will not do: {why}.")),
        };
        // The guest may have got the seat under another name than they log in with.
        let kept = self.kept_seats(room);
        match (&kept[..], name) {
            ([], Ok(name)) if named.is_none() => self.greet_unknown(name, context),
            ([], Ok(name)) => self.by_name(name, Role::Player, context),
            ([], Err(question)) => self.ask(SignIn::new(question), context),
            ([own], Ok(_)) if self.login_mark.is_on(own) => self.old_seat(own, WayBack::PublicKey),
            ([own], name) if own.is_away() && (name.is_err() || named.is_some()) => {
                self.old_seat(own, WayBack::PublicKey)
            }
            (_, name) => {
                let kept = kept.iter().map(|seat| seat.name.clone()).collect();
                let name = name.as_ref().map_or("", Name::as_str);
                let question = "A seat is kept for this computer. Is it yours?";
                self.ask(SignIn::new(question.into()).offering(kept, name), context)
            }
        }
    }

    /// The name is free, but that may be because this guest has changed it since.
    fn greet_unknown(&mut self, name: Name, context: &GuestContext) -> NextStep {
        let renamed = self.login_mark.seats(context.table.host.room()).next();
        let Some(seat) = renamed.filter(|_| self.key_mark.is_none()) else {
            return self.new_seat(name, Role::Player, context);
        };
        let question = format!(
            "{} came here as {name}. If that is you, type your code. If not, choose Play.",
            seat.name
        );
        let form = SignIn::new(question).offering(Vec::new(), name.as_str());
        self.ask(form.with_code_first(), context)
    }

    pub fn apply(&mut self, request: SeatRequest, context: &mut GuestContext) -> NextStep {
        self.waiting_code = None;
        match request {
            SeatRequest::Play(name) => self.by_name(name, Role::Player, context),
            SeatRequest::Watch(name) => self.by_name(name, Role::Spectator, context),
            SeatRequest::Return(typed) => match typed.parse() {
                Ok(code) => {
                    self.waiting_code = Some((code, context.now));
                    self.advance(context)
                }
                Err(why) => self.ask(SignIn::new(sentence(&why)).with_code_first(), context),
            },
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.patience_ends, self.waiting_code.as_ref().map(|&(_, due)| due)])
    }

    /// Gives the answers that come with time.
    pub fn advance(&mut self, context: &mut GuestContext) -> NextStep {
        if self.patience_ends.is_some_and(|end| end <= context.now) {
            let seconds = limits::TIME_TO_GIVE_NAME.as_secs();
            return NextStep::TurnAway(format!("give a name or a code within {seconds} seconds"));
        }
        let Some((code, _)) = self.waiting_code.take() else { return NextStep::Wait };
        let turn = context.store.next_try.get(self.address, context.now);
        if let Some(&turn) = turn.filter(|&&turn| turn > context.now) {
            self.waiting_code = Some((code, turn));
            return NextStep::Wait;
        }
        let mark = TokenMark::of_code(&code, context.system);
        if let Some(seat) = mark.seats(context.table.host.room()).next() {
            return self.old_seat(seat, WayBack::Code(code.to_string()));
        }
        *context.store.next_try.entry(self.address, context.now) =
            context.now + limits::PASSWORD_PENALTY;
        self.wrong_codes += 1;
        if self.wrong_codes >= limits::PASSWORD_TRIES {
            return NextStep::TurnAway("too many wrong codes".into());
        }
        let question = format!("No seat has the code {code}. Try again, or join under a name.");
        self.ask(SignIn::new(question).with_code_first(), context)
    }

    fn owns(&self, seat: &Seat) -> bool {
        self.key_mark.is_some_and(|mark| mark.is_on(seat))
    }

    /// A seat that is in use may be that of someone else at the same computer. If it was taken
    /// with the same login, it is likelier that its link has broken and the host has yet to notice.
    fn kept_seats<'a>(&self, room: &'a Room) -> Vec<&'a Seat> {
        let own = self.key_mark.into_iter().flat_map(|mark| mark.seats(room));
        own.filter(|seat| seat.is_away() || self.login_mark.is_on(seat)).collect()
    }

    fn by_name(&mut self, name: Name, role: Role, context: &GuestContext) -> NextStep {
        let room = context.table.host.room();
        if let Err(why) = Name::of_person(name.as_str()) {
            return self.ask(SignIn::new(sentence(&why.to_string())), context);
        }
        let listed = context.table.host.access.name_on_roster(name.as_str());
        let listed = listed.filter(|_| role == Role::Player);
        let name = listed.clone().unwrap_or(name);
        let form = match room.find(name.as_str()).map(|seat| room.seat(seat)) {
            None => return self.new_seat(name, role, context),
            Some(own) if self.owns(own) => return self.old_seat(own, WayBack::PublicKey),
            // A roster gives a seat back by its name, and the host asks for any password.
            Some(seat) if listed.is_some() && !self.needs_code_for(&name, context) => {
                return self.new_seat(seat.name.clone(), role, context);
            }
            Some(seat) if seat.origin != Origin::Remote => {
                SignIn::new(format!("The name {name} is taken. Choose another."))
            }
            Some(_) if listed.is_some() => SignIn::new(format!(
                "{name}'s seat was taken from another computer. If it is yours, type its code, or \
                 ask the host to release it."
            ))
            .offering(Vec::new(), name.as_str())
            .with_code_first(),
            Some(seat) if seat.is_away() && self.key_mark.is_none() => SignIn::new(format!(
                "A seat is kept for {name}. If it is yours, type its code. If not, choose another \
                 name."
            ))
            .with_code_first(),
            Some(_) => SignIn::new(format!(
                "The name {name} is taken. Choose another, or if that seat is yours, type its code."
            )),
        };
        self.ask(form, context)
    }

    /// A guest with no key, at another address than before, has only their code to show.
    fn needs_code_for(&self, name: &Name, context: &GuestContext) -> bool {
        let guest = Identity { address: Some(self.address.to_canonical()), ..Identity::default() };
        self.key_mark.is_none() && context.table.host.access.is_kept_from(name, &guest)
    }

    fn ask(&mut self, form: SignIn, context: &GuestContext) -> NextStep {
        self.patience_ends.get_or_insert(context.now + limits::TIME_TO_GIVE_NAME);
        NextStep::Ask(Box::new(form))
    }

    fn new_seat(&mut self, name: Name, role: Role, context: &GuestContext) -> NextStep {
        let entropy = context.system.entropy();
        let (mark, way_back) = match self.key_mark {
            Some(mark) => (mark, WayBack::PublicKey),
            None => {
                let code = Code::new(entropy());
                (TokenMark::of_code(&code, context.system), WayBack::Code(code.to_string()))
            }
        };
        let mut client = Client::new(name, role);
        client.key = Some(mark.put_on(self.login_mark.put_on(Token(entropy()))));
        self.seat(client, way_back)
    }

    pub fn old_seat(&mut self, seat: &Seat, way_back: WayBack) -> NextStep {
        let mut client = Client::new(seat.name.clone(), seat.role);
        client.token = seat.token;
        // If the seat is given up before the host is asked, the new one gets the same mark.
        client.key = seat.token;
        self.seat(client, way_back)
    }

    fn seat(&mut self, client: Client, way_back: WayBack) -> NextStep {
        self.patience_ends = None;
        let way_back = if client.role == Role::Player { way_back } else { WayBack::NotNeeded };
        NextStep::Seat(Box::new(Joining { client, way_back }))
    }
}
