//! What a guest is served with. It reaches no file, and opens no link.

use std::cell::RefCell;

use super::admin::Admin;
use super::people::People;
use super::register::Register;
use super::tables::Tables;
use crate::base::Time;
use crate::database::Database;
use crate::puzzle::rules::Secret;
use crate::system::GuestSystem;

pub struct Context<'a> {
    pub tables: &'a mut Tables,
    pub people: &'a mut People,
    pub admin: &'a mut Admin,
    pub register: &'a RefCell<Register>,
    pub database: &'a mut Database,
    pub secret: Secret,
    pub system: &'a mut dyn GuestSystem,
    pub now: Time,
}
