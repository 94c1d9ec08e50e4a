//! What a guest is served with.

use super::seats::GuestStore;
use crate::base::time::Time;
use crate::server::table::Table;
use crate::system::GuestSystem;

pub struct GuestContext<'a> {
    pub table: &'a mut Table,
    pub store: &'a mut GuestStore,
    pub system: &'a mut dyn GuestSystem,
    pub now: Time,
}
