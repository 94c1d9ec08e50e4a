//! All that tables need of the disk and the log: going on after a restart, saves, and closing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entrants::uid;
use super::people::{Notice, People};
use super::tables::{self, Tables};
use crate::base::{Fallible, Time, limits, text};
use crate::database::{Access, Database, games};
use crate::games::Setup;
use crate::host::play_log::PlayEvent;
use crate::host::room::{LogEntry, Origin, Role};
use crate::server::start::NewTable;
use crate::server::table::Table;
use crate::system::System;
use crate::ui::server::TableNumber;
use crate::wire::{Award, Placing, Standing};

fn save_path(folder: &Path, number: TableNumber) -> PathBuf {
    folder.join(format!("table-{number}.save"))
}

/// Opens the tables of the last run, and the universe. Gives a line for the log on each that
/// cannot go on.
pub fn restore(
    tables: &mut Tables,
    folder: &Path,
    database: &mut Database,
    now: Time,
    system: &mut dyn System,
) -> Vec<String> {
    let mut log = Vec::new();
    for name in system.names_in(folder) {
        let number =
            name.strip_prefix("table-").and_then(|it| text::number(it.strip_suffix(".save")?));
        let Some(number) = number.map(TableNumber) else { continue };
        match restored(tables, save_path(folder, number), database, now, system) {
            Ok(Some(table)) => tables.list(number, table, false),
            Ok(None) => {}
            Err(why) => log.push(format!("table {number} does not go on: {why}")),
        }
    }
    if !tables.listings.contains_key(&TableNumber::UNIVERSE) {
        tables.add(TableNumber::UNIVERSE, NewTable::unsaved(tables::universe()), now);
    }
    log
}

/// None if the server was killed before it had written anything there.
fn restored(
    tables: &Tables,
    path: PathBuf,
    database: &mut Database,
    now: Time,
    system: &mut dyn System,
) -> Fallible<Option<Table>> {
    if system.read(&path)?.is_empty() {
        return Ok(None);
    }
    let new = NewTable::play(Setup { save: Some(path), ..Setup::default() }, system)?;
    let (mut table, _) =
        new.open(tables.server.listener.as_ref(), &tables.server.login, now, system)?;
    table.host.keep_seats_until(now + limits::SEAT_KEPT_AFTER_RESTART);

    // A result is kept before the save is, so the save may lack the end of a game that has counted.
    let prefix = uid(&table.host.scoreboard().id, "");
    let sought = prefix.clone();
    let mut results =
        database.run(Access::Read, move |db| games::with_prefix(db, &sought)).wait()?;
    let queue = tables.results.borrow();
    results.extend(
        queue
            .waiting()
            .iter()
            .map(|it| (it.uid.clone(), it.players.iter().map(|it| it.placing.clone()).collect())),
    );
    let numbered = results
        .into_iter()
        .filter_map(|(uid, placings)| Some((text::number(uid.strip_prefix(&prefix)?)?, placings)));
    for (number, placings) in numbered.collect::<BTreeMap<u32, Vec<Placing>>>() {
        if number > table.host.games_played() {
            let round = table.host.standings().and_then(|it| it.round).unwrap_or(0);
            table.host.count_unsaved(
                number,
                &placings.into_iter().map(award).collect::<Vec<_>>(),
                Some(round),
            );
            table.save_again();
        }
    }
    Ok(Some(table))
}

fn award(Placing { name, place, score, gain }: Placing) -> Award {
    Award {
        standing: Standing { place, ..Standing::new(name, score) },
        points: gain,
        wins: u32::from(place == 1),
    }
}

/// Looks after every table at which anything has happened.
pub fn advance(
    tables: &mut Tables,
    people: &mut People,
    folder: &Path,
    now: Time,
    system: &mut dyn System,
) {
    let numbers: Vec<_> = tables.listings.keys().copied().collect();
    for number in numbers {
        let is_tutorial = tables.listing(number).is_tutorial;
        let is_ending = std::mem::take(&mut tables.listing(number).is_ending);
        let table = tables.get_mut(number);
        let is_ending = is_ending || table.is_party_over();
        let log = table.take_log();
        // Its first news is that someone has sat down. After a failure, any other brings a new try.
        let needs_save =
            table.storage.save.is_none() && !is_tutorial && !table.is_closed() && !log.is_empty();
        if needs_save && let Err(why) = table.begin_save(save_path(folder, number), now, system) {
            system.print(format!("table {number} is not being saved: {why}"));
        }
        for entry in &log {
            // The talk at a table is for its players alone.
            if number == TableNumber::UNIVERSE || matches!(entry, LogEntry::Finished(_)) {
                system.print(format!("table {number}: {entry}"));
            }
        }
        table
            .storage
            .warnings
            .drain(..)
            .for_each(|warning| system.print(format!("table {number}: {warning}")));
        if log.is_empty() && !is_ending && !table.is_closed() {
            continue;
        }
        people.has_changed |= !log.is_empty();
        if number == TableNumber::UNIVERSE {
            renew_if_empty(tables, now);
        } else {
            close_if_over(tables, number, is_ending, people, now, system);
        }
    }
}

/// So that whoever comes next starts level with the bots, and an empty server has nothing to do.
fn renew_if_empty(tables: &mut Tables, now: Time) {
    let number = TableNumber::UNIVERSE;
    let is_empty =
        tables.get(number).host.room().seats().all(|(_, seat)| seat.origin != Origin::Remote);
    if !std::mem::replace(&mut tables.listing(number).is_fresh, is_empty) && is_empty {
        let series = tables.new_series_id();
        let table = tables.get_mut(number);
        table.go_on_to(&tables::universe(), now);
        table.host.start_series(series);
    }
}

fn close_if_over(
    tables: &mut Tables,
    number: TableNumber,
    is_ending: bool,
    people: &mut People,
    now: Time,
    system: &mut dyn System,
) {
    let table = tables.get_mut(number);
    let is_empty = table
        .host
        .room()
        .seats()
        .all(|(_, it)| (it.origin, it.role) != (Origin::Remote, Role::Player));
    let at_table: Vec<_> = people
        .iter()
        .filter(|(_, it)| it.table == Some(number))
        .map(|(connection, _)| connection)
        .collect();
    if !table.is_closed() && (is_empty || is_ending) {
        table.host.note(PlayEvent::Dropped(None));
        table.storage.write_save(&mut table.host, now);
        if let Some(save) = table.storage.save.take() {
            save.remove();
        }
        table.end(now, system);
        people.has_changed = true;
        // After an evening's end they stay for its standings.
        people
            .notices
            .extend(at_table.iter().filter(|_| !is_ending).map(|&it| (it, Notice::TableClosed)));
    }
    if !table.is_closed() {
        tables.choose_runner(number);
    } else if at_table.is_empty()
        && let Some(listing) = tables.listings.remove(&number)
    {
        tables.server.tables.remove(listing.id);
    }
}
