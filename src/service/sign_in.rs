//! Finding out who a guest is: by their key, by a recovery code, or as someone new.
//!
//! Only the database's answer ever leads into an account, since an admin may reset one at any time.

use std::net::IpAddr;

use super::code::RecoveryCode;
use super::context::Context;
use super::person::{Person, SeatKey};
use super::register::BANNED;
use crate::base::{Fallible, Name, Time, limits, sentence};
use crate::database::accounts::{self, Account, Found, Hash, Login, Wanted};
use crate::database::{Access, Pending};
use crate::server::guests::{SPECTATOR_LOGIN, UNCHOSEN_LOGINS};
use crate::ui::SeatRequest;
use crate::ui::sign_in::SignIn;

pub enum Step {
    Wait,
    Ask(Box<SignIn>),
    Enter { person: Person, settings: String, notice: Option<String> },
    TurnAway(String),
}

struct Lookup {
    wanted: Wanted,
    /// That of a new account.
    code: Option<RecoveryCode>,
    answer: Pending<Found>,
    /// The register's count, when it was asked.
    resets: u64,
}

pub struct Credentials {
    pub address: IpAddr,
    user: String,
    key: Option<Hash>,
    /// No ban keeps an admin out, or nobody might be left to undo it.
    is_admin: bool,
    /// Those that the key had when it was last looked up.
    own_names: Vec<Name>,
    lookup: Option<Lookup>,
    /// When the guest is sent away, while they are being asked.
    patience_ends: Option<Time>,
}

impl Credentials {
    pub fn new(address: IpAddr, user: String, key: Option<Hash>, is_admin: bool) -> Self {
        let address = address.to_canonical();
        Self {
            address,
            user,
            key,
            is_admin,
            own_names: Vec::new(),
            lookup: None,
            patience_ends: None,
        }
    }

    pub fn begin(&mut self, context: &mut Context) -> Step {
        self.look_up(Wanted::Usual, None, context)
    }

    fn look_up(
        &mut self,
        wanted: Wanted,
        code: Option<RecoveryCode>,
        context: &mut Context,
    ) -> Step {
        let login = self.key.map(|key| Login { key, user: self.user.to_lowercase() });
        // Those who are known get in even when nothing can be written.
        let access = if let Wanted::Usual = wanted { Access::Read } else { Access::Write };
        let asked = wanted.clone();
        let answer = context.database.run(access, move |db| accounts::sign_in(db, asked, login));
        self.lookup =
            Some(Lookup { wanted, code, answer, resets: context.register.borrow().resets });
        Step::Wait
    }

    pub fn deadline(&self) -> Option<Time> {
        match &self.lookup {
            Some(lookup) => lookup.answer.is_ready().then_some(Time::START),
            None => self.patience_ends,
        }
    }

    /// Gives the step that has come with time.
    pub fn advance(&mut self, context: &mut Context) -> Step {
        if self.deadline().is_none_or(|due| due > context.now) {
            return Step::Wait;
        }
        let Some(Lookup { wanted, code, answer, resets }) = self.lookup.take() else {
            return Step::TurnAway(format!(
                "give a name or a code within {} seconds",
                limits::TIME_TO_GIVE_NAME.as_secs()
            ));
        };
        if resets != context.register.borrow().resets && code.is_none() {
            return self.look_up(wanted, None, context);
        }
        let account = answer.wait().map(|found| {
            self.own_names = found.names;
            found.account
        });
        let mut names = self.own_names.iter().chain(account.iter().flatten().map(|it| &it.name));
        if !self.is_admin && names.any(|name| context.register.borrow().ban_of(name).is_some()) {
            return Step::TurnAway(BANNED.into());
        }
        self.follow(wanted, account, code, context)
    }

    fn follow(
        &mut self,
        wanted: Wanted,
        found: Fallible<Option<Account>>,
        code: Option<RecoveryCode>,
        context: &mut Context,
    ) -> Step {
        match (wanted, found) {
            (wanted, Ok(Some(Account { id, name, settings }))) => {
                let is_new_key = matches!(wanted, Wanted::OfCode(_)) && self.key.is_some();
                let notice = match code {
                    Some(code) => Some(format!("The name {name} is yours now. {}", code.notice())),
                    None => is_new_key
                        .then(|| format!("From now on this computer knows you as {name}.")),
                };
                self.enter(name, SeatKey::of_account(id), settings, notice)
            }
            (Wanted::New { name, .. }, Err(why)) => {
                context.register.borrow_mut().remove(&name);
                self.visit(
                    name,
                    Some(format!("You are a visitor, since the name cannot be kept: {why}.")),
                    context,
                )
            }
            (Wanted::Usual, Err(why)) => Step::TurnAway(why),
            (_, Err(why)) => self.ask(&sentence(&why), "", context),
            (Wanted::Usual, Ok(None)) => self.greet(context),
            (Wanted::OfCode(_), Ok(None)) => self.ask_for_code(
                "No name has that recovery code. Try again, or choose another name.",
                context,
            ),
            (Wanted::Own(name) | Wanted::New { name, .. }, Ok(None)) => {
                self.claim(name, true, context)
            }
        }
    }

    /// For a login that has led to no account before.
    fn greet(&mut self, context: &mut Context) -> Step {
        let user = self.user.to_lowercase();
        match Name::of_person(&self.user) {
            _ if user == SPECTATOR_LOGIN => {
                let mut names =
                    std::iter::successors(Some(Name::of_spectator(1)), Name::next_spectator);
                let name =
                    names.find(|name| context.people.find(name).is_none()).unwrap_or_default();
                self.claim(name, false, context)
            }
            _ if UNCHOSEN_LOGINS.contains(&&*user) => self.ask("What is your name?", "", context),
            Err(why) => self.ask(&format!("That name will not do: {why}."), "", context),
            Ok(name) if self.own_names.is_empty() || self.own(&name).is_some() => {
                self.claim(name, self.key.is_some(), context)
            }
            Ok(name) => self.ask(
                "This computer has been here under another name. Who are you?",
                name.as_str(),
                context,
            ),
        }
    }

    fn own(&self, name: &Name) -> Option<Name> {
        self.own_names.iter().find(|own| own.looks_like(name)).cloned()
    }

    pub fn ask(&mut self, question: &str, name: &str, context: &Context) -> Step {
        Step::Ask(Box::new(self.form(question, name, context)))
    }

    fn ask_for_code(&mut self, question: &str, context: &Context) -> Step {
        Step::Ask(Box::new(self.form(question, "", context).with_code_first()))
    }

    fn form(&mut self, question: &str, name: &str, context: &Context) -> SignIn {
        self.patience_ends.get_or_insert(context.now + limits::TIME_TO_GIVE_NAME);
        SignIn::new(question.into()).offering(self.own_names.clone(), name).for_server()
    }

    /// Takes in what was chosen on the form, where playing takes a name and watching only visits.
    pub fn answer(&mut self, request: SeatRequest, context: &mut Context) -> Step {
        match request {
            _ if self.lookup.is_some() => Step::Wait,
            SeatRequest::Play(name) => self.claim(name, true, context),
            SeatRequest::Watch(name) => self.claim(name, false, context),
            SeatRequest::Return(typed) => {
                self.look_up(Wanted::OfCode(RecoveryCode::typed(&typed).hash()), None, context)
            }
        }
    }

    /// Takes a name for good, or only for this visit.
    fn claim(&mut self, name: Name, is_for_good: bool, context: &mut Context) -> Step {
        if let Some(own) = self.own(&name) {
            return self.look_up(Wanted::Own(own), None, context);
        }
        let mut register = context.register.borrow_mut();
        // At a banned address, the owner of another name may still show it by their code.
        let may_be_owner = register.find(&name).is_some() && register.ban_of(&name).is_none();
        if !self.is_admin && !may_be_owner && register.bars_stranger(&name, self.address) {
            return Step::TurnAway(BANNED.into());
        }
        if let Some(taken) = register.find(&name) {
            let question = format!(
                "The name {taken} belongs to someone. If that is you, type your recovery code. If not, choose another name."
            );
            return self.ask_for_code(&question, context);
        }
        let visitor = SeatKey::of_visitor(&name, self.address, context.system);
        if context.people.find(&name).is_some_and(|other| other.key != visitor) {
            return self.ask(
                &format!("Someone is here as {name}. Choose another name."),
                "",
                context,
            );
        }
        if !is_for_good || register.count() >= limits::NAMES {
            let why = "You are a visitor, since this server has all the names that it can keep.";
            return self.visit(name, is_for_good.then(|| why.into()), context);
        }
        // Nobody else can take it while the database is asked.
        register.add(name.clone());
        drop(register);
        let code = RecoveryCode::new(context.system.entropy()());
        let wanted = Wanted::New {
            name,
            code: code.hash(),
            address: self.address,
            date: context.system.date(),
        };
        self.look_up(wanted, Some(code), context)
    }

    /// For a guest who has gone before the database has answered.
    pub fn abandon(&mut self, context: &Context) {
        if let Some(Lookup { wanted: Wanted::New { name, .. }, answer, .. }) = self.lookup.take() {
            context.register.borrow_mut().unsettled.push((name, answer));
        }
    }

    fn visit(&mut self, name: Name, notice: Option<String>, context: &Context) -> Step {
        let key = SeatKey::of_visitor(&name, self.address, context.system);
        self.enter(name, key, String::new(), notice)
    }

    fn enter(
        &mut self,
        name: Name,
        key: SeatKey,
        settings: String,
        notice: Option<String>,
    ) -> Step {
        self.patience_ends = None;
        Step::Enter { person: Person { name, key, address: self.address }, settings, notice }
    }
}
