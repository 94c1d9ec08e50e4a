//! Putting a frontend's queries to the database, and handing it the answers.

use std::collections::VecDeque;

use rusqlite::Connection;

use super::sql::{Error, Result};
use super::worker::{Access, Database, Pending};
use super::{history, puzzles, ratings, replays};
use crate::base::{Day, Time, sentence};
use crate::client::replay::Replay;
use crate::client::{Frontend, Session};
use crate::games::records::{AccountId, History, Query, Ranking};
use crate::puzzle::Attempt;
use crate::puzzle::rules::Secret;
use crate::system::Calendar;
use crate::ui::{Dialog, HostingInfo};

/// With more, one guest's keys could keep the database from everyone else.
const MOST_WAITING: usize = 4;

#[derive(Clone, Copy)]
pub struct Asker {
    pub account: AccountId,
    pub secret: Secret,
}

enum Answer {
    Puzzle(Attempt),
    History(History),
    Replay(Box<Replay>),
    Standings(Vec<Ranking>),
}

/// The queries of one frontend that have yet to be answered.
#[derive(Default)]
pub struct Questions {
    waiting: VecDeque<(Query, Pending<Answer>)>,
}

impl Questions {
    pub fn ask(
        &mut self,
        query: Query,
        asker: Asker,
        database: &mut Database,
        calendar: &dyn Calendar,
    ) {
        if self.waiting.len() >= MOST_WAITING {
            return;
        }
        let access = if let Query::PuzzleMove(..) = query { Access::Write } else { Access::Read };
        let (today, date) = (calendar.today(), calendar.date());
        let asked = query.clone();
        let pending = database.run(access, move |db| answer(db, asked, asker, today, date));
        self.waiting.push_back((query, pending));
    }

    pub fn deadline(&self) -> Option<Time> {
        self.waiting.front()?.1.is_ready().then_some(Time::START)
    }

    /// Says whether there were any.
    pub fn deliver(&mut self, frontend: &mut Frontend, now: Time) -> bool {
        let count = self.waiting.len();
        while let Some(answer) = self.waiting.front_mut().and_then(|(_, pending)| pending.take()) {
            let query = self.waiting.pop_front().map(|(query, _)| query);
            let is_in_game = frontend.hosting_mut().is_some();
            let records = &mut frontend.menu_data_mut().records;
            records.failure = answer.as_ref().err().map(|why| sentence(why));
            match (answer, query) {
                (Ok(Answer::Puzzle(attempt)), _) => records.puzzle = Some(attempt),
                (Ok(Answer::History(history)), _) => records.history = Some(history),
                (Ok(Answer::Standings(standings)), _) => records.standings = standings,
                (Ok(Answer::Replay(replay)), _) if !is_in_game => {
                    let info = HostingInfo { is_replay: true, ..HostingInfo::default() };
                    frontend.enter(Session::Replay(Box::new(replay.starting_at(now))), info);
                }
                (Err(why), Some(Query::PuzzleMove(..) | Query::Replay(..))) => {
                    frontend.open(Dialog::notice("That did not work", &sentence(&why), None));
                }
                _ => {}
            }
        }
        self.waiting.len() < count
    }
}

fn answer(db: &Connection, query: Query, asker: Asker, today: Day, date: u64) -> Result<Answer> {
    let Asker { account, secret } = asker;
    Ok(match query {
        Query::Puzzle => Answer::Puzzle(puzzles::play(db, account, today, secret, None)?),
        Query::PuzzleMove(day, _) if day < today.before() => {
            Err("that puzzle has closed; open today's")?
        }
        Query::PuzzleMove(day, wanted) => {
            Answer::Puzzle(puzzles::play(db, account, day.min(today), secret, Some(wanted))?)
        }
        Query::History(of) => Answer::History(history::of(db, of, date)?),
        Query::Replay(of, game) => {
            let replay = Replay::of(replays::load(db, of, game)?, Time::START);
            Answer::Replay(Box::new(replay.map_err(|fault| Error(format!("the replay {fault}")))?))
        }
        Query::Standings => Answer::Standings(ratings::standings(db, account, today)?),
    })
}
