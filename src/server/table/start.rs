//! Starting a table: from nothing, from a save, or for a tutorial.
//!
//! Each way gives the table, and a joiner for the people at this terminal, who have their seats.

use std::path::Path;

use super::save_file::SaveFile;
use super::{Open, Table};
use crate::base::choices::{Mode, Skill};
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::rng::GameRng;
use crate::base::time::Time;
use crate::client::Client;
use crate::client::group::{ClientGroup, Report};
use crate::client::recording::Recorder;
use crate::games::bot::Bot;
use crate::games::launch::{Hosting, Setup};
use crate::games::{self, HostParts, modes};
use crate::host::mode::ModeInfo;
use crate::host::options::MODE;
use crate::host::room::{Origin, Role};
use crate::pictures::builtin::Builtin;
use crate::pictures::picture::PictureSet;
use crate::server::autosaves;
use crate::server::save::Saved;
use crate::system::{Store, System};
use crate::wire::protocol::Token;
use crate::wire::series::CurrentGame;

/// As many as the smallest terminal shows large, with their names.
const TUTORIAL_PICTURES: usize = 10;

pub type Started = (Table, ClientGroup);

/// A game at a terminal is saved without asking, unless the set-up names a file.
pub fn play(setup: Setup, now: Time, system: &mut dyn System) -> Result<Started, String> {
    if let Some(path) = setup.save.clone() {
        return from_file(setup, &path, false, now, system);
    }
    let mut table = build(&setup, None, now, system)?;
    let is_headless = setup.people.is_empty();
    if !is_headless {
        let opened = autosaves::new_path(system).and_then(|path| Ok((system.open(&path)?.0, path)));
        match opened {
            Ok((store, path)) => table.save_in(store, &path, true, None),
            Err(why) => table.warnings.push(format!("This game is not being saved: {why}.")),
        }
    }
    let started = seat_everyone(table, &setup, None, now, system)?;
    // A game that could not start must not cost an older one its save.
    if !is_headless {
        autosaves::prune(system);
    }
    Ok(started)
}

/// A game that was saved without asking goes on as it was set up.
pub fn resume(
    path: &Path,
    name: Name,
    now: Time,
    system: &mut dyn System,
) -> Result<Started, String> {
    let file = system.read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
    let saved = Saved::read(&file).map_err(|fault| unusable(path, &fault))?;
    let setup =
        Setup { hosting: saved.hosting, files: saved.files, ..Setup::new(None, vec![name]) };
    from_file(setup, path, true, now, system)
}

pub fn tutorial(
    mode: Mode,
    name: Name,
    now: Time,
    system: &mut dyn System,
) -> Result<Started, String> {
    let ModeInfo { kind, lesson, .. } = *modes::info(mode);
    let options = lesson.map(|lesson| (lesson.options)()).unwrap_or_default().with(&MODE, mode);
    let easy = Builtin::Easy.pictures();
    let pictures = easy.iter().take(TUTORIAL_PICTURES).map(|(_, picture)| picture.clone());
    let setup = Setup {
        pictures: Some(pictures.collect()),
        options,
        bots: Some(0),
        ..Setup::new(Some(kind), vec![name])
    };
    let mut table = build(&setup, None, now, system)?;
    let drone = Bot::drone(kind, table.rng.seed());
    seat_everyone(table, &setup, Some(drone), now, system)
}

/// Continues the game in the file, or begins one there if the file is new.
fn from_file(
    mut setup: Setup,
    path: &Path,
    is_automatic: bool,
    now: Time,
    system: &mut dyn System,
) -> Result<Started, String> {
    let (store, file) =
        system.open(path).map_err(|why| format!("cannot save in {}: {why}", path.display()))?;
    if file.is_empty() {
        let mut table = build(&setup, None, now, system)?;
        table.save_in(store, path, is_automatic, None);
        return seat_everyone(table, &setup, None, now, system);
    }
    let saved = Saved::read(&file).map_err(|fault| unusable(path, &fault))?;
    // The same command goes on with a table that has changed game since.
    if saved.changes == 0 && setup.kind.is_some_and(|kind| kind != saved.config.kind) {
        return Err(unusable(path, &format!("holds a game of {}", saved.config.kind.title())));
    }
    let mut table = build(&setup, Some((&saved, path)), now, system)?;
    table.explain_continuing(&setup, &saved, path);
    table.save_in(store, path, is_automatic, Some(&saved));
    // The save brings its own bots.
    setup.bots = Some(0);
    seat_everyone(table, &setup, None, now, system)
}

fn unusable(path: &Path, fault: &str) -> String {
    let path = path.display();
    format!("{path} {fault}. It has been left as it is; name another file, or move this one")
}

/// A table with nobody connected. It is listening, if the set-up asks for that.
fn build(
    setup: &Setup,
    saved: Option<(&Saved, &Path)>,
    now: Time,
    system: &mut dyn System,
) -> Result<Table, String> {
    let entropy = system.entropy();
    let mut rng = GameRng::new(setup.seed.unwrap_or_else(|| entropy() as u64));
    let config = saved.map_or_else(|| setup.config(), |(saved, _)| saved.config.clone());
    let pictures = if saved.is_none() && games::has_pictures(config.kind) {
        setup.pictures.clone().unwrap_or_else(|| Builtin::Classic.pictures())
    } else {
        PictureSet::default()
    };
    let activity = saved.map_or(config.kind.into(), |(saved, _)| saved.activity);
    let mut host = config.new_host_of(
        activity,
        HostParts {
            pictures,
            is_open: setup.hosting.is_some(),
            password: setup.hosting.as_ref().and_then(|hosting| hosting.password.clone()),
            seed: rng.seed(),
            tokens: Box::new(move || Token(entropy())),
        },
    );
    let mut last_port = None;
    if let Some((saved, path)) = saved {
        host.restore(&saved.host_records, now).map_err(|fault| unusable(path, &fault))?;
        host.set_current_game(CurrentGame { number: saved.changes, ..host.current_game().clone() });
        last_port = saved.hosting.as_ref().map(|hosting| hosting.port);
    }
    let mut table = Table::new(host, config, rng);
    let owed = saved.and_then(|(saved, _)| saved.owed.clone());
    table.open_tournament_log(&setup.files, owed, now, system)?;
    if saved.is_none() {
        table.explain_beginning(setup);
    }
    if let Some(hosting) = &setup.hosting {
        table.open = Some(listen(hosting, last_port, system)?);
        table.invite();
    }
    Ok(table)
}

/// Where any port will do, that of the last run is tried first, since joiners are dialling it.
fn listen(
    hosting: &Hosting,
    last_port: Option<u16>,
    system: &mut dyn System,
) -> Result<Open, String> {
    let as_before = match last_port {
        Some(port) if hosting.port == 0 => system.listen(&Hosting { port, ..hosting.clone() }).ok(),
        _ => None,
    };
    let listening = match as_before {
        Some(listening) => listening,
        None => system.listen(hosting)?,
    };
    let hosting = Hosting { port: listening.bound.port(), ..hosting.clone() };
    Ok(Open { hosting, listening, id: system.entropy()() as u32 })
}

fn seat_everyone(
    mut table: Table,
    setup: &Setup,
    drone: Option<Bot>,
    now: Time,
    system: &mut dyn System,
) -> Result<Started, String> {
    match table.fill_seats(setup, drone, now, system) {
        Ok(client_group) => Ok((table, client_group)),
        Err(why) => {
            system.stop_listening();
            Err(why)
        }
    }
}

impl Table {
    /// `saved` is what the file holds, unless it is new.
    fn save_in(
        &mut self,
        store: Box<dyn Store>,
        path: &Path,
        is_automatic: bool,
        saved: Option<&Saved>,
    ) {
        self.save = Some(SaveFile::new(store, path, is_automatic, self.heading(), saved));
        self.save_owed_results();
    }

    /// Everyone asks for a seat before the host's clocks first run, so that nobody of a saved game
    /// loses a turn by being away.
    fn fill_seats(
        &mut self,
        setup: &Setup,
        drone: Option<Bot>,
        now: Time,
        system: &mut dyn System,
    ) -> Result<ClientGroup, String> {
        let mut client_group = self.own_people(setup)?;
        let host =
            (!setup.people.is_empty()).then(|| client_group.client(PersonId::FIRST).name.clone());
        self.host.set_current_game(CurrentGame { host, ..self.host.current_game().clone() });
        // A tutorial is no game to look back on.
        if drone.is_none() {
            client_group = client_group.with_history();
        }
        let favourite = setup.people.first().cloned();
        let recorder = setup.record.as_ref().map(|path| Recorder::open(path, favourite, system));
        let recorder = recorder.transpose()?;

        self.take_requests(&mut client_group, Origin::Terminal, now);
        for (client, origin) in self.saved_seats() {
            if let Origin::Bot(skill) = origin {
                self.seat_bot_of_skill(client, skill, now);
            }
        }
        for _ in 0..setup.bots() {
            self.add_bot(setup.skill, now);
        }
        if let Some(drone) = drone {
            let client = Client::new("~Drone".parse().expect("a valid name"), Role::Player);
            self.seat_bot(client, drone, Skill::Easy, now);
        }
        if let Some(recorder) = recorder {
            self.seat_recorder(recorder, now);
        }
        self.serve(&mut client_group, Origin::Terminal, now, system);
        if let Some(Report::NeedsAnotherName(why)) = client_group.take_report() {
            return Err(why.to_string());
        }
        self.begin_unless_open(&mut client_group);
        Ok(client_group)
    }

    /// With no network there is nobody to wait for in a lobby.
    pub fn begin_unless_open(&self, client_group: &mut ClientGroup) {
        let begin = client_group.models().get(PersonId::FIRST).and_then(|it| it.request_to_begin());
        if let Some(request) = begin.filter(|_| self.open.is_none()) {
            client_group.client(PersonId::FIRST).send(request);
        }
    }

    /// The people of a save take their seats back, whatever names were given this time.
    fn own_people(&self, setup: &Setup) -> Result<ClientGroup, String> {
        let saved =
            self.saved_seats().into_iter().filter(|(_, origin)| *origin == Origin::Terminal);
        let mut clients: Vec<_> = saved.map(|(client, _)| client).collect();
        if clients.is_empty() || setup.people.is_empty() {
            let names = setup.people.iter().cloned();
            clients = names.map(|name| Client::new(name, Role::Player)).collect();
        }
        // A save brings its own options, which the flags were not checked against.
        self.config.check_people(clients.len())?;
        let with_notes = |client: Client| {
            let notes = self.save.as_ref().map(|save| save.notes(&client.name));
            (client, notes.unwrap_or_default())
        };
        Ok(ClientGroup::new("this terminal", clients.into_iter().map(with_notes).collect()))
    }

    /// A client that would take back each seat that came from the save and is still empty.
    fn saved_seats(&self) -> Vec<(Client, Origin)> {
        let seats = self.host.room().seats().filter(|(_, seat)| seat.is_away());
        let clients = seats.map(|(_, seat)| {
            let mut client = Client::new(seat.name.clone(), seat.role);
            client.token = seat.token;
            (client, seat.origin)
        });
        clients.collect()
    }
}
