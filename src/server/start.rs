//! Opening a table: from nothing, from a save, or for a tutorial.

use super::agenda::Agenda;
use std::path::{Path, PathBuf};

use super::controls::begin_unless_open;
use super::listener::Listener;
use super::local_client::Job;
use super::save::Saved;
use super::storage::{SaveFile, SaveKind};
use super::table::Table;
use super::tournament::Tournament;
use super::{autosaves, explanations};
use crate::base::{Fallible, GameRng, Mode, Name, PersonId, Skill, Time};
use crate::client::recording::Recorder;
use crate::client::{Client, ClientGroup};
use crate::games::bot::Bot;
use crate::games::{self, HostParts, Setup, modes};
use crate::host::ModeInfo;
use crate::host::login::Login;
use crate::host::options::MODE;
use crate::host::room::{Origin, Role};
use crate::pictures::{Builtin, PictureSet};
use crate::system::{Files, Folder, System};
use crate::ui::Command;
use crate::ui::command::Purpose;
use crate::wire::{CurrentGame, Token};

/// As many as the smallest terminal shows large, with their names.
const TUTORIAL_PICTURES: usize = 10;

/// A table that is about to be opened.
pub struct NewTable {
    pub setup: Setup,
    /// The save that was asked for, and what it holds. That is nothing if it is new.
    save: Option<(SaveFile, Vec<u8>)>,
    pub is_tutorial: bool,
}

fn unusable(path: &Path, fault: &str) -> String {
    let path = path.display();
    format!("{path} {fault}. It has been left as it is; name another file, or move this one")
}

impl NewTable {
    pub fn unsaved(setup: Setup) -> Self {
        Self { setup, save: None, is_tutorial: false }
    }

    /// A game is saved without asking, unless the set-up names a file.
    pub fn play(setup: Setup, files: &mut dyn Files) -> Fallible<Self> {
        let Some(path) = setup.save.clone() else {
            return Ok(Self::unsaved(setup));
        };
        let is_autosave = files.list(Folder::Saves).contains(&path) && !setup.people.is_empty();
        let kind = if is_autosave { SaveKind::Automatic } else { SaveKind::Named };
        let (store, file) =
            files.open(&path).map_err(|why| format!("cannot save in {}: {why}", path.display()))?;
        if !file.is_empty() {
            let saved = Saved::read(&file).map_err(|fault| unusable(&path, &fault))?;
            if !saved.fits(&setup) {
                let title = saved.heading.config.kind.title();
                return Err(unusable(&path, &format!("holds a game of {title}")));
            }
        }
        Ok(Self { setup, save: Some((SaveFile::new(store, path, kind), file)), is_tutorial: false })
    }

    /// A game that was saved without asking goes on as it was set up.
    pub fn resume(path: PathBuf, name: Name, files: &mut dyn Files) -> Fallible<Self> {
        let file =
            files.read(&path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
        let heading = Saved::read(&file).map_err(|fault| unusable(&path, &fault))?.heading;
        let (hosting, save) = (heading.hosting, Some(path));
        let setup = Setup::new(None, vec![name]);
        Self::play(Setup { hosting, save, files: heading.files, ..setup }, files)
    }

    pub fn tutorial(mode: Mode, name: Name) -> Self {
        let ModeInfo { kind, lesson, .. } = *modes::info(mode);
        let options = lesson.map(|lesson| (lesson.options)()).unwrap_or_default().with(&MODE, mode);
        let pictures = Some(Builtin::Easy.pictures().into_iter().take(TUTORIAL_PICTURES).collect());
        let setup = Setup::new(Some(kind), vec![name]);
        let setup = Setup { pictures, options, bots: Some(0), ..setup };
        Self { setup, save: None, is_tutorial: true }
    }

    pub fn last_port(&self) -> Option<u16> {
        Some(Saved::read(&self.save.as_ref()?.1).ok()?.heading.hosting?.port)
    }

    /// Gives a table with its bots, and with no people or files.
    pub fn open_empty(
        self,
        listener: Option<&Listener>,
        login: &Login,
        entropy: fn() -> u128,
        now: Time,
    ) -> Table {
        let mut table =
            empty_table(&self.setup, None, listener.filter(|_| !self.is_tutorial), login, entropy);
        add_bots(&mut table, &self.setup, self.is_tutorial, now);
        table
    }

    /// Gives the table, and the clients of the people at this terminal, who have their seats.
    pub fn open(
        self,
        listener: Option<&Listener>,
        login: &Login,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible<(Table, ClientGroup)> {
        let Self { mut setup, save, is_tutorial } = self;
        let (save, file) = save.map_or((None, Vec::new()), |(save, file)| (Some(save), file));
        let saved = Saved::read(&file).ok();
        let mut table = empty_table(&setup, saved.as_ref(), listener, login, system.entropy());
        table.storage.save = save;
        match (saved, &mut table.storage.save) {
            (Some(saved), Some(save)) => {
                // One from before series had ids gets the same id however often it is opened.
                table.host.start_series(series_id(crc32fast::hash(&file).into()));
                table.is_private = saved.heading.is_private;
                let (host, path) = (&mut table.host, save.path.clone());
                host.restore(&saved.host_records, now).map_err(|fault| unusable(&path, &fault))?;
                let number = saved.heading.changes;
                host.set_current_game(CurrentGame { number, ..host.current_game().clone() });
                (save.notes, save.games_saved) = (saved.notes, Some(host.games_played()));
                table.storage.results = saved.results;
                table.storage.open_files(&setup.files, host, now, system)?;
                explanations::of_continuing(&mut table, &setup, &saved.heading, &path);
                // The save brings its own bots.
                setup.bots = Some(0);
            }
            _ => {
                table.storage.open_files(&setup.files, &mut table.host, now, system)?;
                explanations::of_beginning(&mut table, &setup);
            }
        }
        if setup.is_from_flags && listener.is_some() && table.host.current_game().number == 0 {
            table.host.set_tournament(table.config.is_tournament());
            let plan = table.config.tournament_plan();
            table.tournament = plan.map(|plan| Tournament::new(plan, &table.host));
        }
        let is_autosaved = table.storage.save.is_none() && !is_tutorial;
        begin_saving(&mut table, &setup, is_autosaved, system)?;
        let people = fill_seats(&mut table, &setup, is_tutorial, now, system)?;
        // A game that could not start must not cost an older one its save.
        if is_autosaved {
            autosaves::decline(&setup, system);
            if !setup.people.is_empty() {
                autosaves::prune(Folder::Saves, system);
            }
        }
        Ok((table, people))
    }
}

/// Letters alone, which no spreadsheet takes for a number or a date.
pub fn series_id(random: u128) -> String {
    const LETTERS: &[u8; 16] = b"bcdfghkmnpqrstxz";
    (0..8).map(|index| char::from(LETTERS[(random >> (4 * index)) as usize % 16])).collect()
}

fn empty_table(
    setup: &Setup,
    saved: Option<&Saved>,
    listener: Option<&Listener>,
    login: &Login,
    entropy: fn() -> u128,
) -> Table {
    let mut rng = GameRng::new(setup.seed.unwrap_or_else(|| entropy() as u64));
    let config = saved.map_or_else(|| setup.config(), |saved| saved.heading.config.clone());
    let activity = saved.map_or(config.kind.into(), |saved| saved.heading.activity);
    let pictures = if saved.is_none() && games::has_pictures(config.kind) {
        setup.pictures.clone().unwrap_or_else(|| Builtin::Classic.pictures())
    } else {
        PictureSet::default()
    };
    let (is_open, login, seed) = (listener.is_some(), login.clone(), rng.seed());
    let tokens = Box::new(move || Token(entropy()));
    let host = config.new_host(activity, HostParts { pictures, is_open, login, seed, tokens });
    let mut table = Table::new(host, config, rng);
    table.host.start_series(series_id(entropy()));
    table.set_agenda(
        saved.map_or(setup.is_party.then(Agenda::default), |saved| saved.heading.agenda),
        Time::START,
    );
    if let Some(listener @ Listener { hosting, listening, .. }) = listener {
        table.hosting = Some(hosting.clone());
        table.host.access.own_addresses = listening.reachable.iter().map(|it| it.ip()).collect();
        table.host.access.invitation = listener.invitation();
        table.storage.warnings.extend(listening.host_key.warning.clone());
    }
    table
}

fn begin_saving(
    table: &mut Table,
    setup: &Setup,
    is_autosaved: bool,
    system: &mut dyn System,
) -> Fallible {
    let (heading, storage) = (table.heading(), &mut table.storage);
    if is_autosaved && setup.people.is_empty() {
        if let Some((path, about)) = autosaves::unfinished(setup, system) {
            let how = format!("/quit and run again with --save {}", path.display());
            storage
                .note(format!("the last evening was cut short ({about}); to continue it, {how}"));
        }
        storage.heading_for_crash = Some(heading);
        return Ok(());
    }
    if is_autosaved {
        match autosaves::create(Folder::Saves, system) {
            Ok((store, path)) => {
                storage.save = Some(SaveFile::new(store, path, SaveKind::Automatic))
            }
            Err(why) => storage.warnings.push(format!("This game is not being saved: {why}.")),
        }
    }
    let Some(save) = &mut storage.save else { return Ok(()) };
    save.set_heading(&heading);
    if save.kind == SaveKind::Named && save.games_saved.is_none() && setup.files.results.is_some() {
        // Without this much, the same command would begin another series, and count rounds twice.
        let written = save.rewrite(&mut table.host, &storage.results);
        written.map_err(|why| format!("cannot save in {}: {why}", save.path.display()))?;
    }
    Ok(())
}

/// Everyone asks for a seat before the host's clocks first run, so that nobody of a saved game loses
/// a turn by being away.
fn fill_seats(
    table: &mut Table,
    setup: &Setup,
    is_tutorial: bool,
    now: Time,
    system: &mut dyn System,
) -> Fallible<ClientGroup> {
    let mut people = own_people(table, setup)?;
    let host = (!setup.people.is_empty()).then(|| people.client(PersonId::FIRST).name.clone());
    table.host.set_current_game(CurrentGame { host, ..table.host.current_game().clone() });
    // A tutorial is no game to look back on.
    if !is_tutorial {
        people = people.with_history();
    }
    let favourite = setup.people.first().cloned();
    let recorder = setup.record.as_ref().map(|path| Recorder::open(path, favourite, system));
    let recorder = recorder.transpose()?;

    table.peers.take_requests(&mut people, Origin::Terminal.into(), &mut table.host, now);
    for (client, origin) in saved_seats(table) {
        if let Origin::Bot(skill) = origin {
            table.seat_bot(client, skill, now);
        }
    }
    add_bots(table, setup, is_tutorial, now);
    if let Some(recorder) = recorder {
        let numbered = (2..).map(|number| format!("recorder {number}"));
        let names = ["recorder".to_owned()].into_iter().chain(numbered);
        let name = table.free_name(names.map(|name| Name::lenient(&name)));
        let client = Client::new(name, Role::Spectator).with_transcript();
        table.peers.add(client, Job::Recorder(recorder), Origin::Recorder, &mut table.host, now);
    }
    table.pump(Some((&mut people, Origin::Terminal.into())), now, system);
    if let Some(Command::Prompt(Purpose::Name(why))) = people.take_command() {
        return Err(why);
    }
    begin_unless_open(table, &mut people);
    Ok(people)
}

fn add_bots(table: &mut Table, setup: &Setup, is_tutorial: bool, now: Time) {
    for _ in 0..setup.bots() {
        table.add_bot(setup.skill, now);
    }
    if is_tutorial {
        let client = Client::new("~Drone".parse().expect("a valid name"), Role::Player);
        let job = Job::Bot(Box::new(Bot::drone(table.config.kind, table.rng.seed())));
        table.peers.add(client, job, Origin::Bot(Skill::Easy), &mut table.host, now);
    }
}

/// The people of a save take their seats back, whatever names were given this time.
fn own_people(table: &Table, setup: &Setup) -> Fallible<ClientGroup> {
    let saved = saved_seats(table).into_iter().filter(|(_, origin)| *origin == Origin::Terminal);
    let mut clients: Vec<_> = saved.map(|(client, _)| client).collect();
    if clients.is_empty() || setup.people.is_empty() {
        let names = setup.people.iter().cloned();
        clients = names.map(|name| Client::new(name, Role::Player)).collect();
    }
    // A save brings its own options, which the flags were not checked against.
    table.config.check_people(clients.len())?;
    let with_notes = |client: Client| {
        let notes = table.storage.save.as_ref().and_then(|save| save.notes.get(&client.name));
        (client, notes.cloned().unwrap_or_default())
    };
    Ok(ClientGroup::new("this terminal", clients.into_iter().map(with_notes).collect()))
}

/// A client that would take back each seat that came from the save and is still empty.
fn saved_seats(table: &Table) -> Vec<(Client, Origin)> {
    let seats = table.host.room().seats().filter(|(_, seat)| seat.is_away());
    let clients = seats.map(|(_, seat)| {
        let mut client = Client::new(seat.name.clone(), seat.role);
        client.token = seat.token;
        (client, seat.origin)
    });
    clients.collect()
}
