//! Reports, which only viewers of version 2 get. Those about the whole game go out with the
//! bulletin, when they have changed.

use super::WarsReferee;
use super::players::{Player, PlayerId};
use super::rounds::Phase;
use crate::base::slab::Id;
use crate::host::outbox::Priority;
use crate::host::room::{Room, SeatId};
use crate::wars::report::{Captain, Hull, Report, Wait};
use crate::wars::space::sensed_from;
use crate::wars::tuning;

/// As many as a client reads in one list.
const CAPTAINS_LISTED: usize = 256;
/// With more, the map tells only the leader's name.
const SHIPS_NAMED: usize = 64;

impl WarsReferee {
    fn report_to(&self, seats: impl Iterator<Item = SeatId>, report: Report, room: &mut Room) {
        let mut seats = seats.filter(|&seat| self.viewers.gets_reports(seat)).peekable();
        if seats.peek().is_some() {
            room.tell_many(seats, format!("{report}\n").as_bytes(), Priority::Soon);
        }
    }

    pub(super) fn report_to_all(&self, report: Report, room: &mut Room) {
        self.report_to(self.viewers.with_reports(), report, room);
    }

    pub(super) fn report_to_followers(&mut self, id: PlayerId, report: Report, room: &mut Room) {
        // A ship can wreck itself over and over.
        if matches!(report, Report::Lost { killer: None, .. }) {
            if self.are_flashes_hidden(id) {
                return self.report_to(self.own_viewer(id).into_iter(), report, room);
            }
            self.count_live_event(id, room);
        }
        self.report_to(self.viewers.followers(id).iter().copied(), report, room);
    }

    pub(super) fn hull_of(&self, id: PlayerId, room: &Room) -> Hull<Wait> {
        let player = &self.players[id];
        let now = self.play_time(room);
        let wait = |until| (until > now).then(|| Wait::Time(until - now));
        let missed_turn = player.misses_turn.then_some(Wait::Turns(1));
        Hull {
            life: player.vitals.life,
            protected: player.protected_until.and_then(wait),
            grounded: wait(player.grounded_until).or(missed_turn),
        }
    }

    /// Tells those who sense a ship that its hull has changed.
    pub(super) fn show_hull(&self, id: PlayerId, room: &mut Room) {
        let player = &self.players[id];
        if !player.is_on_board || !self.viewers.any_gets_reports() {
            return;
        }
        let report = Report::Hull(player.name.clone(), self.hull_of(id, room));
        if self.pacing.is_held(id) {
            self.report_to(self.own_viewer(id).into_iter(), report, room);
        } else {
            let near = self.viewers.centred_in(sensed_from(player.place.sector()));
            self.report_to(near.chain(self.viewers.of_the_field()), report, room);
        }
    }

    /// Tells a viewer who has just sat down what the others have been told.
    pub(super) fn tell_reports(&self, seat: SeatId, room: &mut Room) {
        if self.viewers.gets_reports(seat) {
            room.tell(seat, Report::Match { mode: self.options.mode, rounds: self.options.rounds });
            for report in &self.bulletin.reports {
                room.tell(seat, report);
            }
            room.tell(seat, Report::Stage(self.stage(room)));
        }
    }

    pub(super) fn publish_reports(&mut self, room: &mut Room) {
        let told = std::mem::take(&mut self.bulletin.reports);
        if !self.viewers.any_gets_reports() {
            return;
        }
        let reports = self.reports_of_the_game(room);
        for report in reports.iter().filter(|report| !told.contains(report)) {
            self.report_to_all(report.clone(), room);
        }
        self.bulletin.reports = reports;
        self.publish_ranks(room);
    }

    fn reports_of_the_game(&self, room: &Room) -> Vec<Report> {
        let captain = |(id, player): (PlayerId, &Player)| {
            let (badge, may_change_team) = (id.index() as u32, self.may_change_team(id));
            let captain =
                Captain { badge, team: player.team, deaths: player.deaths, may_change_team };
            (player.name.clone(), captain)
        };
        let captains = self.players.iter().take(CAPTAINS_LISTED).map(captain);
        let named = match self.players.len() {
            ..=SHIPS_NAMED => self.players.ids(),
            _ => self.leader().into_iter().collect(),
        };
        let ships = named.into_iter().map(|id| &self.players[id]);
        let sectors = ships.filter_map(|it| Some((it.name.clone(), it.sector_on_board()?)));
        let mut reports =
            vec![Report::Captains(captains.collect()), Report::Where(sectors.collect())];
        match self.contest.conquest() {
            Some(conquest) => {
                reports.push(Report::Teams(conquest.teams.clone()));
                reports.push(Report::Beacons(conquest.beacons.clone()));
            }
            None => {
                reports.push(Report::Leader(self.leader().map(|id| self.players[id].name.clone())));
                reports.push(self.hoard_report(room));
            }
        }
        if matches!(self.round.phase, Phase::Waiting) {
            reports.push(Report::Stage(self.stage(room)));
        }
        reports
    }

    /// The board tells a small game its ranks. One that has just become small is told that it has.
    fn publish_ranks(&mut self, room: &mut Room) {
        let ids = self.players.ids();
        let mut scores: Vec<u32> = ids.iter().map(|&id| self.score_of(id)).collect();
        scores.sort_unstable();
        let of = scores.len() as u32;
        for id in ids {
            let own = self.score_of(id);
            let rank = of - scores.partition_point(|&score| score <= own) as u32 + 1;
            let news = (scores.len() > tuning::SMALL_GAME).then_some((rank, of));
            if std::mem::replace(&mut self.players[id].told_rank, news) != news {
                self.report_to_followers(id, Report::Rank { rank, of }, room);
            }
        }
    }
}
