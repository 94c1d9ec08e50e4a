//! The race, which is the usual mode: everyone plays alone, and the first to the goal in treasure
//! wins.

use super::WarsReferee;
use super::hoards::Hoards;
use super::mode::ScoringEvent;
use super::players::PlayerId;
use crate::host::room::Room;
use crate::wars::protocol::Event;
use crate::wars::report::Report;
use crate::wars::tuning;

#[derive(Default)]
pub struct Race {
    /// Whoever has the most treasure. Drawing level does not take the lead.
    leader: Option<PlayerId>,
    pub hoards: Hoards,
}

fn percent_of(amount: u32, percent: u32) -> u32 {
    (u64::from(amount) * u64::from(percent) / 100) as u32
}

impl WarsReferee {
    /// A captain who is alone leads nobody.
    pub(super) fn leader(&self) -> Option<PlayerId> {
        self.contest.race()?.leader.filter(|_| self.players.len() > 1)
    }

    pub(super) fn score_in_race(&mut self, deed: ScoringEvent, room: &mut Room) {
        match deed {
            ScoringEvent::Collected { by, worth } => self.gain(by, worth, room),
            ScoringEvent::Hit { by, victim, damage, is_fatal } => {
                let treasure = self.players[victim].vitals.treasure;
                let mut taken = treasure.min(damage * tuning::LOOT_PER_DAMAGE);
                if is_fatal {
                    taken += self.wreck_loss(victim, treasure - taken);
                    taken += self.bounty_on(victim, room).min(treasure - taken);
                    let killer = Some(self.players[by].name.clone());
                    self.report_to_followers(
                        victim,
                        Report::Lost { treasure: taken, killer },
                        room,
                    );
                }
                self.lose(victim, taken);
                self.gain(by, taken, room);
            }
            ScoringEvent::Wrecked { victim } => {
                let treasure = self.wreck_loss(victim, self.players[victim].vitals.treasure);
                self.report_to_followers(victim, Report::Lost { treasure, killer: None }, room);
                self.lose(victim, treasure);
            }
        }
    }

    fn wreck_loss(&self, id: PlayerId, treasure: u32) -> u32 {
        let leads = self.leader() == Some(id);
        percent_of(treasure, if leads { tuning::LEADERS_WRECK_LOSS } else { tuning::WRECK_LOSS })
    }

    /// It takes both time and treasure to earn. The victim pays it, or else two ships could make
    /// treasure by killing each other.
    fn bounty_on(&self, id: PlayerId, room: &Room) -> u32 {
        let for_age = self.seconds_lived(id, room).saturating_mul(tuning::BOUNTY_A_SECOND);
        let for_treasure = percent_of(self.players[id].vitals.treasure, tuning::BOUNTY_SHARE);
        for_age.min(for_treasure).min(tuning::BOUNTY)
    }

    fn gain(&mut self, id: PlayerId, amount: u32, room: &mut Room) {
        if amount == 0 {
            return;
        }
        let player = &mut self.players[id];
        player.vitals.treasure = player.vitals.treasure.saturating_add(amount);
        player.tell(Event::Treasure(amount), room);
        self.contend_for_lead(id);
        self.show_gauges(id, room);
        self.scores_changed(room);
    }

    fn lose(&mut self, id: PlayerId, amount: u32) {
        self.players[id].vitals.treasure -= amount;
        if amount > 0 {
            self.review_lead_of(id);
        }
    }

    pub(super) fn contend_for_lead(&mut self, id: PlayerId) {
        let Some(race) = self.contest.race_mut() else { return };
        let treasure = |id: PlayerId| self.players[id].vitals.treasure;
        let is_ahead = race.leader.is_none_or(|leader| treasure(id) > treasure(leader));
        if is_ahead && treasure(id) >= tuning::LEAST_LEAD && self.players[id].seat.is_some() {
            race.leader = Some(id);
        }
    }

    /// Finds the leader anew, if it was this player, who has lost treasure or is leaving.
    pub(super) fn review_lead_of(&mut self, id: PlayerId) {
        let Some(race) = self.contest.race_mut().filter(|race| race.leader == Some(id)) else {
            return;
        };
        race.leader = None;
        self.contend_for_lead(id);
        for other in self.players.ids() {
            self.contend_for_lead(other);
        }
    }
}
