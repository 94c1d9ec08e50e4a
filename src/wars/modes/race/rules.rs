//! What scores in the race, and who leads it.

use std::ops::RangeInclusive;

use super::hoards::Hoards;
use super::tuning;
use crate::base::{Fields, Time};
use crate::wars::report::Report;
use crate::wars::rules::{Change, ModeContext, ModeRules, PlayerId, ScoringEvent, World};

#[derive(Default)]
pub struct Race {
    /// Whoever has the most treasure. Drawing level does not take the lead.
    leader: Option<PlayerId>,
    hoards: Hoards,
}

impl Race {
    fn gain(&mut self, id: PlayerId, amount: u32, cx: &mut ModeContext) {
        if amount > 0 {
            cx.gain(id, amount);
            self.contend_for_lead(id, cx.world);
        }
    }

    fn lose(&mut self, id: PlayerId, amount: u32, world: &mut World) {
        world.players[id].vitals.treasure -= amount;
        if amount > 0 && self.leader == Some(id) {
            self.review_player(id, world);
        }
    }

    fn contend_for_lead(&mut self, id: PlayerId, world: &World) {
        let treasure = |id: PlayerId| world.players[id].vitals.treasure;
        let is_ahead = self.leader.is_none_or(|leader| treasure(id) > treasure(leader));
        if is_ahead && treasure(id) >= tuning::LEAST_LEAD && world.players[id].seat.is_some() {
            self.leader = Some(id);
        }
    }
}

impl ModeRules for Race {
    fn score(&mut self, event: ScoringEvent, cx: &mut ModeContext) {
        match event {
            ScoringEvent::Collected { by, worth } => self.gain(by, worth, cx),
            ScoringEvent::Hit { by, victim, damage, is_fatal } => {
                let taken =
                    tuning::loss(cx.world.players[victim].vitals.treasure, damage, is_fatal);
                if is_fatal {
                    cx.changes.push(Change::Lost { victim, treasure: taken, killer: Some(by) });
                }
                self.lose(victim, taken, cx.world);
                self.gain(by, taken, cx);
            }
            ScoringEvent::Wrecked { victim } => {
                let treasure = cx.world.players[victim].vitals.treasure;
                let treasure = tuning::loss(treasure, 0, true);
                cx.changes.push(Change::Lost { victim, treasure, killer: None });
                self.lose(victim, treasure, cx.world);
            }
            ScoringEvent::Landed { .. } => {}
        }
    }

    /// A captain who is alone leads nobody.
    fn leader(&self, world: &World) -> Option<PlayerId> {
        self.leader.filter(|_| world.players.len() > 1)
    }

    fn take_treasure(&mut self, id: PlayerId, cx: &mut ModeContext) -> RangeInclusive<i32> {
        if !self.hoards.take(cx.world.players[id].place) {
            return cx.replace_treasure();
        }
        cx.world.keep_busy(id, tuning::LOADING_TIME, cx.now);
        cx.changes.push(Change::Scores);
        tuning::HOARD_WORTH
    }

    fn beat(&mut self, cx: &mut ModeContext) {
        self.hoards.beat(cx);
    }

    fn review_player(&mut self, id: PlayerId, world: &World) {
        let has_led = self.leader.take_if(|leader| *leader == id).is_some();
        self.contend_for_lead(id, world);
        if has_led {
            world.players.iter().for_each(|(other, _)| self.contend_for_lead(other, world));
        }
    }

    fn reports(&self, world: &World, now: Time) -> Vec<Report> {
        let leader = self.leader(world).map(|id| world.players[id].name.clone());
        vec![Report::Leader(leader), Report::Hoard(self.hoards.report(world, now))]
    }

    fn record(&self) -> Option<String> {
        Some(self.hoards.record())
    }

    fn restore(&mut self, kind: &str, mut fields: Fields) -> Option<()> {
        self.hoards = Hoards::from_fields(&mut fields).filter(|_| kind == "hoard")?;
        Some(())
    }
}
