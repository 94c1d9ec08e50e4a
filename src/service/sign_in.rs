//! Finding out who a guest is: by their key, by a recovery code, or as someone new.

use std::net::IpAddr;

use super::code::RecoveryCode;
use super::context::Context;
use super::person::{Person, SeatKey};
use super::register::BANNED;
use crate::base::{Name, Time, limits, sentence};
use crate::database::accounts::{self, Account, Hash, Login};
use crate::database::{Access, Pending};
use crate::server::guests::{SPECTATOR_LOGIN, UNCHOSEN_LOGINS};
use crate::ui::SeatRequest;
use crate::ui::sign_in::SignIn;

pub enum Step {
    Wait,
    Ask(Box<SignIn>),
    /// With their settings unless they are a visitor, and any words for them.
    Enter(Person, Option<String>, Option<String>),
    TurnAway(String),
}

enum Job {
    Key(Pending<Vec<(Account, bool)>>),
    Code(Pending<Option<Account>>),
    Create(Name, RecoveryCode, Pending<Account>),
}

pub struct Credentials {
    pub address: IpAddr,
    user: String,
    key: Option<Hash>,
    /// Those of the key.
    accounts: Vec<Account>,
    job: Option<Job>,
    /// When the guest is sent away, while they are being asked.
    patience_ends: Option<Time>,
}

impl Credentials {
    pub fn new(address: IpAddr, user: String, key: Option<Hash>) -> Self {
        Self {
            address: address.to_canonical(),
            user,
            key,
            accounts: Vec::new(),
            job: None,
            patience_ends: None,
        }
    }

    fn login(&self) -> Option<Login> {
        Some(Login { key: self.key?, user: self.user.to_lowercase() })
    }

    pub fn begin(&mut self, context: &mut Context) -> Step {
        let Some(login) = self.login() else { return self.greet(Vec::new(), context) };
        self.job = Some(Job::Key(
            context.database.run(Access::Read, move |db| accounts::of_key(db, &login)),
        ));
        Step::Wait
    }

    pub fn deadline(&self) -> Option<Time> {
        let is_ready = match &self.job {
            Some(Job::Key(job)) => job.is_ready(),
            Some(Job::Code(job)) => job.is_ready(),
            Some(Job::Create(.., job)) => job.is_ready(),
            None => return self.patience_ends,
        };
        is_ready.then_some(Time::START)
    }

    /// Gives the step that has come with time.
    pub fn advance(&mut self, context: &mut Context) -> Step {
        if self.deadline().is_none_or(|due| due > context.now) {
            return Step::Wait;
        }
        match self.job.take() {
            None => Step::TurnAway(format!(
                "give a name or a code within {} seconds",
                limits::TIME_TO_GIVE_NAME.as_secs()
            )),
            Some(Job::Key(job)) => {
                job.wait().map_or_else(Step::TurnAway, |found| self.greet(found, context))
            }
            Some(Job::Code(job)) => match job.wait() {
                Ok(Some(account)) => {
                    let notice = self.key.map(|_| {
                        format!("From now on this computer knows you as {}.", account.name)
                    });
                    self.enter_and_remember(account, notice, context)
                }
                Ok(None) => self.ask_for_code(
                    "No name has that recovery code. Try again, or choose another name.",
                    context,
                ),
                Err(why) => self.ask_for_code(&sentence(&why), context),
            },
            Some(Job::Create(name, code, job)) => match job.wait() {
                Ok(account) => {
                    self.accounts.push(account.clone());
                    self.enter(
                        account,
                        Some(format!("The name {name} is yours now. {}", code.notice())),
                        context,
                    )
                }
                Err(why) => {
                    context.register.borrow_mut().remove(&name);
                    self.visit(
                        name,
                        Some(format!("You are a visitor, since the name cannot be kept: {why}.")),
                        context,
                    )
                }
            },
        }
    }

    fn greet(&mut self, found: Vec<(Account, bool)>, context: &mut Context) -> Step {
        self.accounts = found.iter().map(|(account, _)| account.clone()).collect();
        if self.accounts.iter().any(|it| context.register.borrow().ban_of(&it.name).is_some()) {
            return Step::TurnAway(BANNED.into());
        }
        if let Some((usual, _)) = found.into_iter().find(|&(_, is_usual)| is_usual) {
            return self.enter(usual, None, context);
        }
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
            Ok(name) if self.accounts.is_empty() || self.own(&name).is_some() => {
                self.claim(name, self.key.is_some(), context)
            }
            Ok(name) => self.ask(
                "This computer has been here under another name. Who are you?",
                name.as_str(),
                context,
            ),
        }
    }

    fn own(&self, name: &Name) -> Option<Account> {
        self.accounts.iter().find(|account| account.name.looks_like(name)).cloned()
    }

    pub fn ask(&mut self, question: &str, name: &str, context: &Context) -> Step {
        Step::Ask(Box::new(self.form(question, name, context)))
    }

    fn ask_for_code(&mut self, question: &str, context: &Context) -> Step {
        Step::Ask(Box::new(self.form(question, "", context).with_code_first()))
    }

    fn form(&mut self, question: &str, name: &str, context: &Context) -> SignIn {
        self.patience_ends.get_or_insert(context.now + limits::TIME_TO_GIVE_NAME);
        let kept = self.accounts.iter().map(|account| account.name.clone()).collect();
        SignIn::new(question.into()).offering(kept, name).for_server()
    }

    /// Takes in what the guest has chosen on the form.
    pub fn answer(&mut self, request: SeatRequest, context: &mut Context) -> Step {
        match request {
            _ if self.job.is_some() => Step::Wait,
            SeatRequest::Play(name) if self.own(&name).is_some() => {
                // It is looked up again, since an admin may have reset or freed it meanwhile.
                let Some((login, account)) = self.login().zip(self.own(&name)) else {
                    return Step::Wait;
                };
                self.job = Some(Job::Code(context.database.run(Access::Read, move |db| {
                    Ok(accounts::of_key(db, &login)?
                        .into_iter()
                        .map(|(it, _)| it)
                        .find(|it| it.id == account.id))
                })));
                Step::Wait
            }
            SeatRequest::Play(name) => self.claim(name, true, context),
            SeatRequest::Watch(name) => self.claim(name, false, context),
            SeatRequest::Return(typed) => {
                let code = RecoveryCode::typed(&typed).hash();
                self.job = Some(Job::Code(
                    context.database.run(Access::Read, move |db| accounts::of_code(db, code)),
                ));
                Step::Wait
            }
        }
    }

    /// Takes a name for good, or only for this visit.
    pub fn claim(&mut self, name: Name, is_for_good: bool, context: &mut Context) -> Step {
        if let Some(account) = self.own(&name) {
            return self.enter(account, None, context);
        }
        let register = context.register.borrow();
        if register.bars_stranger(&name, self.address) {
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
        let is_full = register.count() >= limits::NAMES;
        drop(register);
        if !is_for_good || is_full {
            let why = "You are a visitor, since this server has all the names that it can keep.";
            return self.visit(name, is_for_good.then(|| why.into()), context);
        }
        context.register.borrow_mut().add(name.clone());
        let code = RecoveryCode::new(context.system.entropy()());
        let (wanted, hash, login) = (name.clone(), code.hash(), self.login());
        let (address, date) = (self.address, context.system.date());
        let job = context.database.run(Access::Write, move |db| {
            let account = accounts::create(db, wanted, hash, address, date)?;
            login
                .map_or(Ok(()), |login| accounts::add_key(db, account.id, &login))
                .map(|()| account)
        });
        self.job = Some(Job::Create(name, code, job));
        Step::Wait
    }

    fn enter_and_remember(
        &mut self,
        account: Account,
        notice: Option<String>,
        context: &mut Context,
    ) -> Step {
        if let Some(login) = self.login() {
            let id = account.id;
            context.database.run(Access::Write, move |db| accounts::add_key(db, id, &login));
            self.accounts.retain(|known| known.id != id);
            self.accounts.push(account.clone());
        }
        self.enter(account, notice, context)
    }

    fn enter(
        &mut self,
        Account { id, name, settings }: Account,
        notice: Option<String>,
        context: &Context,
    ) -> Step {
        if context.register.borrow().ban_of(&name).is_some() {
            return Step::TurnAway(BANNED.into());
        }
        self.patience_ends = None;
        Step::Enter(
            Person { name, key: SeatKey::of_account(id), address: self.address },
            Some(settings),
            notice,
        )
    }

    fn visit(&mut self, name: Name, notice: Option<String>, context: &Context) -> Step {
        self.patience_ends = None;
        let key = SeatKey::of_visitor(&name, self.address, context.system);
        Step::Enter(Person { name, key, address: self.address }, None, notice)
    }
}
