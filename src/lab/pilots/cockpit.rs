//! A real frontend with a pilot at it. No frame is drawn.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Pilot, SCUTTLE, Stroke};
use crate::base::{Name, Time, earliest, millis};
use crate::client::{Client, ClientGroup, Frontend, Session};
use crate::host::room::{Origin, Role};
use crate::lab::eye;
use crate::lab::self_play::NoLinks;
use crate::sense::SavedNotes;
use crate::server::table::Table;
use crate::term::{Abilities, Depth, Input};
use crate::ui::wars;
use crate::ui::{HostingInfo, MenuData, Settings};

/// From a look to the first key that answers it.
const REACTION: Duration = millis(250);
/// From one key to the next.
const TAP: Duration = millis(100);

pub struct Cockpit {
    frontend: Frontend,
    pilot: Pilot,
    /// What is still to be pressed, each at its time.
    inputs: VecDeque<(Time, Input)>,
    /// The look comes later than this if the ship is still carrying out the keys.
    next_look: Time,
    is_ship_busy: bool,
    /// When the pilot last saw their ship, and whether an opponent was on screen.
    last_sight: Option<(Time, bool)>,
    time_flown: Duration,
    time_in_company: Duration,
}

impl Cockpit {
    pub fn new(name: Name, pilot: Pilot) -> Self {
        let around = MenuData::new(name.clone(), String::new());
        let mut frontend = Frontend::new(
            Abilities::new(Depth::Mono, true),
            Settings::parse("motion = off"),
            around,
        );
        frontend.resize(80, 24);
        let people = vec![(Client::new(name, Role::Player), SavedNotes::default())];
        frontend.enter(
            Session::Live(Box::new(ClientGroup::new("this process", people))),
            HostingInfo::default(),
        );
        Self {
            frontend,
            pilot,
            inputs: VecDeque::new(),
            next_look: Time::START,
            is_ship_busy: false,
            last_sight: None,
            time_flown: Duration::ZERO,
            time_in_company: Duration::ZERO,
        }
    }

    /// The share of the time with a ship in which an opponent has been on screen.
    pub fn company(&self) -> f64 {
        self.time_in_company.div_duration_f64(self.time_flown)
    }

    pub fn deadline(&self) -> Option<Time> {
        let next_raw_input = self.inputs.front().map(|&(due, _)| due);
        earliest([
            self.frontend.deadline(),
            next_raw_input,
            (!self.is_ship_busy).then_some(self.next_look),
        ])
    }

    pub fn poll(&mut self, table: &mut Table, now: Time) {
        self.settle(table, now);
        while self.inputs.front().is_some_and(|&(due, _)| due <= now)
            && let Some((_, input)) = self.inputs.pop_front()
        {
            self.frontend.take_input(&input, now);
            self.settle(table, now);
        }
        let models = self.frontend.group().map(|group| group.models());
        self.is_ship_busy = models.is_some_and(|it| it.values().any(|it| it.room().is_waiting()));
        if self.next_look <= now && !self.is_ship_busy {
            self.look(now);
        }
    }

    fn settle(&mut self, table: &mut Table, now: Time) {
        while let Some(group) = self.frontend.group() {
            table.pump(Some((group, Origin::Terminal.into())), now, &mut NoLinks);
            if !self.frontend.advance(now) {
                return;
            }
        }
    }

    fn look(&mut self, now: Time) {
        self.next_look = now + REACTION;

        if let Some((then, had_company)) = self.last_sight.take() {
            self.time_flown += now - then;
            self.time_in_company += (now - then) * u32::from(had_company);
        }
        let models = self.frontend.group().map(|group| group.models()).unwrap_or_default();
        let Some(model) = models.values().find_map(|model| model.wars()) else { return };
        let Some(sight) = eye::look(model, now) else { return };
        self.last_sight = Some((now, !sight.enemies.is_empty()));
        // Even the dullest pilot does as the screen says, rather than drift for ever.
        let strokes = if sight.is_stranded { SCUTTLE.to_vec() } else { (self.pilot)(&sight) };
        let mut pause = Duration::ZERO;
        for stroke in strokes {
            let input = match stroke {
                Stroke::Press(key) => Input::Key(key),
                Stroke::Click((east, south)) => wars::click_on(model.eye.shifted(east, south)),
                Stroke::Wait(time) => {
                    self.next_look = self.next_look + time;
                    continue;
                }
            };
            self.next_look = self.next_look + std::mem::replace(&mut pause, TAP);
            self.inputs.push_back((self.next_look, input));
        }
    }
}
