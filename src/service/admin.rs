//! Removing and banning people, and freeing and resetting names, for the console and the menu.

use super::code::RecoveryCode;
use super::people::{Notice, People};
use super::register::{BANNED, Register};
use super::tables::Tables;
use crate::base::{Name, Time};
use crate::database::accounts::{self, Ban};
use crate::database::{Access, Database, Pending};
use crate::ui::server::AdminAction;

/// Who is told what has come of it. None is the console.
pub type Asker = Option<Name>;

struct Job {
    asker: Asker,
    action: AdminAction,
    name: Name,
    code: RecoveryCode,
    /// It gives the bans as they are afterwards.
    bans: Pending<Vec<Ban>>,
}

#[derive(Default)]
pub struct Admin {
    pub requests: Vec<(Asker, AdminAction, Name)>,
    jobs: Vec<Job>,
}

/// The parts of a server that an admin's actions reach.
pub struct Reach<'a> {
    pub tables: &'a mut Tables,
    pub people: &'a mut People,
    pub register: &'a mut Register,
    pub database: &'a mut Database,
    pub entropy: fn() -> u128,
    pub now: Time,
}

impl Reach<'_> {
    /// Says whether they were here.
    fn expel(&mut self, name: &Name, why: &'static str) -> bool {
        self.people.tell(name, Notice::Expelled(why));
        self.tables.remove_everywhere(name, self.now) || self.people.find(name).is_some()
    }

    /// Gives the line for the log.
    fn answer(&mut self, asker: Asker, words: String, code: Option<RecoveryCode>) -> String {
        let with_code = code
            .map_or(words.clone(), |code| format!("{words}; give them the recovery code {code}"));
        let Some(admin) = asker else { return with_code };
        self.people.tell(&admin, Notice::Words(with_code));
        format!("{admin}, as an admin: {words}")
    }
}

impl Admin {
    pub fn deadline(&self) -> Option<Time> {
        (!self.requests.is_empty() || self.jobs.iter().any(|job| job.bans.is_ready()))
            .then_some(Time::START)
    }

    /// Gives the lines for the log.
    pub fn advance(&mut self, reach: &mut Reach) -> Vec<String> {
        let mut log = Vec::new();
        for (asker, action, name) in std::mem::take(&mut self.requests) {
            match begin(asker.clone(), action, name, reach) {
                Ok(job) => self.jobs.push(job),
                Err(words) => log.push(reach.answer(asker, words, None)),
            }
        }
        log.extend(
            self.jobs.extract_if(.., |job| job.bans.is_ready()).map(|job| finish(job, reach)),
        );
        log
    }
}

/// An error is the whole answer, where the database has nothing to do.
fn begin(asker: Asker, action: AdminAction, typed: Name, reach: &mut Reach) -> Result<Job, String> {
    let account = reach.register.find(&typed).cloned();
    let address =
        reach.people.find(&typed).map(|it| it.address).or(reach.tables.address_of(&typed));
    let name = match action {
        AdminAction::Remove if reach.expel(&typed, "an admin has removed you") => {
            Err(format!("{typed} was removed"))
        }
        AdminAction::Remove => Err(format!("nobody here is called {typed}")),
        AdminAction::Ban if account.is_none() && address.is_some() => Ok(typed),
        AdminAction::Unban => reach
            .register
            .ban_of(&typed)
            .map(|ban| ban.name.clone())
            .ok_or(format!("{typed} is not banned")),
        AdminAction::Ban | AdminAction::Reset | AdminAction::Free => {
            account.ok_or(format!("nobody has the name {typed}"))
        }
    }?;
    let code = RecoveryCode::new((reach.entropy)());
    let (ban, hash) = (Ban { name: name.clone(), address }, code.hash());
    let bans = reach.database.run(Access::Write, move |db| {
        match action {
            AdminAction::Remove => Ok(()),
            AdminAction::Ban => accounts::ban(db, &ban),
            AdminAction::Unban => accounts::unban(db, &ban.name),
            AdminAction::Reset => accounts::reset(db, &ban.name, hash),
            AdminAction::Free => {
                accounts::delete(db, &ban.name).and_then(|()| accounts::unban(db, &ban.name))
            }
        }?;
        accounts::bans(db)
    });
    Ok(Job { asker, action, name, code, bans })
}

fn finish(Job { asker, action, name, code, bans }: Job, reach: &mut Reach) -> String {
    match bans.wait() {
        Ok(bans) => reach.register.bans = bans,
        Err(why) => {
            return reach.answer(asker, format!("nothing has changed for {name}: {why}"), None);
        }
    }
    let (outcome, farewell) = match action {
        AdminAction::Remove | AdminAction::Unban => ("may come again", None),
        AdminAction::Ban => ("is banned", Some(BANNED)),
        AdminAction::Reset => (
            "has no keys now",
            Some("an admin has reset your name; ask them for your new recovery code"),
        ),
        AdminAction::Free => ("is free for anyone to take", Some("an admin has freed your name")),
    };
    reach.register.resets += 1;
    if action == AdminAction::Free {
        reach.register.remove(&name);
    }
    let line = reach.answer(
        asker,
        format!("{name} {outcome}"),
        (action == AdminAction::Reset).then_some(code),
    );
    if let Some(why) = farewell {
        reach.expel(&name, why);
    }
    line
}
