//! The game in a save. All of it is recorded anew, a second after anything changes.
//!
//! - `space:ROUND:CHART` replaces everything recorded before it
//! - `captain:NAME:PLACE:HEADING:KILLS:VITALS` is one player. They are listed in turn order
//! - `career:NAME:DEATHS:0:TEAM:HAS_FLOWN:MISSES_TURN:WAS_HIT` is the rest of that player. In place
//!   of the 0, a save of 0.2.0 has the ship's age, which no rule asks for
//! - `turn:NAME:ACTIONS`
//! - `phase:waiting`, `phase:open:MILLISECONDS_LEFT` or `phase:won:NAME:TEAM:IS_TIED`
//! - `paused`, while every clock is stopped
//! - any other kind is the mode's own
//! - `departed:NAME:SCORE:KILLS:DEATHS`
//!
//! A save of 0.1.0 has only `space`, `captain` and `turn`.

use super::mode::ModeRules;
use super::state::players::{Player, PlayerId, Players};
use super::state::round::{MOST_DEPARTED, Phase, Round, Winner};
use super::state::turns::Turns;
use super::state::universe::Universe;
use super::state::world::World;
use crate::base::{Fields, Pace, Time, millis, or_empty, seconds};
use crate::host::room::{Role, Room};
use crate::wars::chart::Chart;
use crate::wars::ship::Vitals;
use crate::wars::space::Place;
use crate::wars::tuning;
use crate::wire::Standing;

/// A saved chart with more things than this would leave too few cells for a full host's ships.
const MOST_THINGS: usize = Place::COUNT / 4;

#[derive(Default)]
pub struct Saver {
    /// When the save is next brought up to date, if it is behind.
    due: Option<Time>,
}

impl Saver {
    pub fn due(&self) -> Option<Time> {
        self.due
    }

    pub fn schedule(&mut self, room: &Room) {
        if room.is_saved() && self.due.is_none() {
            self.due = Some(room.now + seconds(1));
        }
    }

    pub fn write(&mut self, world: &World, mode: &dyn ModeRules, room: &mut Room) {
        if !room.is_saved() {
            return;
        }
        self.due = None;
        for record in records(world, mode, room) {
            room.record(|_| Some(record));
        }
        // The time that is left changes even if nothing else does.
        if world.round.is_playing() && world.options.time.is_some() && world.paused_at.is_none() {
            self.schedule(room);
        }
    }
}

pub fn records(world: &World, mode: &dyn ModeRules, room: &Room) -> Vec<String> {
    let chart = world.universe.chart.encode(|_| true);
    let mut records = vec![format!("space:{}:{chart}", world.round.number)];
    records.push(match &world.round.phase {
        Phase::Waiting => "phase:waiting".to_owned(),
        Phase::Over { winner, .. } => {
            let Winner { name, team, is_tied } = winner;
            format!("phase:won:{name}:{}:{}", or_empty(*team), u8::from(*is_tied))
        }
        _ => format!("phase:open:{}", or_empty(world.time_left(room.now).map(|it| it.as_millis()))),
    });
    records.extend(world.paused_at.map(|_| "paused".to_owned()));
    records.extend(mode.record());
    for Standing { name, score, kills, deaths, .. } in &world.round.departed {
        records.push(format!("departed:{name}:{score}:{kills}:{deaths}"));
    }
    for id in players_to_save(world, room) {
        let player = &world.players[id];
        let Player { name, place, heading, kills, vitals, deaths, team, .. } = player;
        records.push(format!("captain:{name}:{place}:{heading}:{kills}:{vitals}"));
        let team = or_empty(*team);
        let [has_flown, misses_turn, was_hit] =
            [player.has_flown, player.misses_turn, player.was_hit].map(u8::from);
        records
            .push(format!("career:{name}:{deaths}:0:{team}:{has_flown}:{misses_turn}:{was_hit}"));
        if world.turns.holder() == Some(id) {
            records.push(format!("turn:{name}:{}", world.turns.actions()));
        }
    }
    records
}

/// In turn order, starting from whoever joined first. A seat without a token cannot be taken
/// back, so its ship is not kept.
fn players_to_save(world: &World, room: &Room) -> Vec<PlayerId> {
    let has_token = |seat| room.seat(seat).token.is_some();
    let is_kept = |&id: &PlayerId| world.players[id].seat.is_some_and(has_token);
    let join_order = |&id: &PlayerId| world.players[id].join_order;
    if world.options.pace != Pace::Turns {
        let mut kept: Vec<_> = world.players.ids().into_iter().filter(is_kept).collect();
        kept.sort_unstable_by_key(join_order);
        return kept;
    }
    let mut kept: Vec<_> = world.turns.order().filter(is_kept).collect();
    let first = (0..kept.len()).min_by_key(|&index| join_order(&kept[index]));
    kept.rotate_left(first.unwrap_or(0));
    kept
}

/// Reads any record but `captain`. Gives `None` if it does not fit.
pub fn restore(
    record: &str,
    world: &mut World,
    mode: &mut dyn ModeRules,
    room: &Room,
) -> Option<()> {
    let (kind, mut fields) = Fields::of(record);
    match kind {
        "space" => restore_space(world, fields)?,

        "career" => restore_career(world, fields, room)?,
        "phase" => restore_phase(world, fields, room)?,
        "paused" => world.paused_at = Some(room.now),
        "departed" if world.round.departed.len() < MOST_DEPARTED => {
            let standing = Standing::new(fields.parse()?, fields.parse()?);
            let (kills, deaths) = (fields.parse()?, fields.parse()?);
            world.round.departed.push(Standing { kills, deaths, ..standing });
        }
        "turn" if world.options.pace == Pace::Turns => {
            let id = world.player_named(fields.word()?, room)?;
            world.turns.begin(id, fields.parse::<u8>()?.min(tuning::ACTIONS), None, None);
        }
        _ => mode.restore(kind, fields)?,
    }
    Some(())
}

fn restore_space(world: &mut World, mut fields: Fields) -> Option<()> {
    let number = fields.parse()?;
    let chart = Chart::decode(fields.word()?).filter(|it| it.things().count() <= MOST_THINGS)?;
    world.universe = Universe::new(chart);
    world.round = Round::new(number, &world.universe, world.options.time);
    world.round.has_countdown = false;
    world.players = Players::default();
    world.turns = Turns::default();
    world.paused_at = None;
    Some(())
}

pub fn restore_player(world: &mut World, mut fields: Fields, room: &Room) -> Option<PlayerId> {
    let seat = room.find(fields.word()?)?;
    if room.seat(seat).role != Role::Player || world.players.in_seat(seat).is_some() {
        return None;
    }
    let id = world.add_player(seat, room);
    let player = &mut world.players[id];
    player.place = Place::from_fields(&mut fields)?;
    player.heading = fields.parse()?;
    player.kills = fields.parse()?;
    player.vitals = Vitals::from_fields(&mut fields)?;
    Some(id)
}

fn restore_career(world: &mut World, mut fields: Fields, room: &Room) -> Option<()> {
    let id = world.player_named(fields.word()?, room)?;
    let player = &mut world.players[id];
    player.deaths = fields.parse()?;
    fields.word()?;
    player.team = fields.optional()?;
    player.has_flown = fields.flag()?;
    player.misses_turn = fields.flag()?;
    player.was_hit = fields.flag()?;
    player.team.is_none_or(|team| world.options.teams.contains(&team)).then_some(())
}

fn restore_phase(world: &mut World, mut fields: Fields, room: &Room) -> Option<()> {
    (world.round.has_countdown, world.round.is_from_save) = (true, true);
    match fields.word()? {
        "waiting" => world.round.phase = Phase::Waiting,
        "open" => world.round.time_allowed = fields.optional()?.map(millis),
        "won" => {
            let (name, team) = (fields.parse()?, fields.optional()?);
            let winner = Winner { name, team, is_tied: !fields.is_done() && fields.flag()? };
            let next = (!world.is_last_round()).then(|| room.now + tuning::INTERMISSION);
            world.round.phase = Phase::Over { winner, next };
        }
        _ => return None,
    }
    Some(())
}
