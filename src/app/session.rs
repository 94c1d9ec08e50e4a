//! Where the models on screen come from: a host in this process, one elsewhere, or a recording.

use super::hosted::Hosted;
use super::outside::{Notice, Outside};
use super::replay::Replay;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::games::model::Model;
use crate::host::discovery::Advert;
use crate::ui::game_screen::Venue;
use crate::ui::prompt::Purpose;

#[derive(Debug, PartialEq)]
pub enum Report {
    /// The host wants something typed before it gives a seat.
    Asks(Purpose),
    /// A first seat was taken, at this address.
    Joined(String),
    /// The people here asked to quit.
    Left,
    /// Over, for this reason.
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parting {
    Chosen,
    /// By a signal or a closed terminal.
    Forced,
}

pub trait Session {
    /// A model for each person at this terminal, or none until all have one.
    fn people(&self) -> Vec<&Model>;

    fn venue(&self) -> Venue;

    fn handle(&mut self, notice: Notice, now: Time, outside: &mut dyn Outside);

    /// Says whether there is anything new to show.
    fn advance(&mut self, now: Time, outside: &mut dyn Outside) -> bool;

    fn deadline(&self) -> Option<Time>;

    fn send(&mut self, seat: usize, request: &str);

    fn stop(&mut self, parting: Parting, now: Time, outside: &mut dyn Outside);

    /// What leaving would cost, in a sentence, if it is worth asking first.
    fn cost_of_leaving(&self) -> Option<&'static str>;

    fn take_report(&mut self) -> Option<Report> {
        None
    }

    /// Each person's notes, as last kept.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    fn keep_notes(&mut self, _seat: usize, _notes: String) {}

    /// Something wrong with the link, to show over the title.
    fn banner(&self) -> Option<String> {
        None
    }

    /// The time by which the models go.
    fn time(&self, now: Time) -> Time {
        now
    }

    /// When the models' time will be `time`, if ever.
    fn real_time(&self, time: Time) -> Option<Time> {
        Some(time)
    }

    /// Takes the answer to [`Report::Asks`].
    fn give_password(&mut self, _password: String) {}

    fn give_name(&mut self, _name: Name) {}

    fn hosted(&mut self) -> Option<&mut Hosted> {
        None
    }

    fn advert(&self) -> Option<Advert> {
        None
    }

    fn replay(&mut self) -> Option<&mut Replay> {
        None
    }
}
