//! Setting up a host: from nothing, from a save, or for a lesson.

use std::path::Path;

use super::{Hosted, Open};
use crate::app::client::Client;
use crate::app::member::{self, Mind};
use crate::app::outside::Outside;
use crate::app::recording::Recorder;
use crate::app::save::{self, Keeper, Saved};
use crate::app::session::Session;
use crate::base::choices::{GameKind, Pace, Skill};
use crate::base::dice::Dice;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::games::plan::{Hosting, Setup, check_crew};
use crate::games::{HostParts, Terms};
use crate::host::Host;
use crate::host::options::{Options, PACE};
use crate::host::protocol::Token;
use crate::host::room::{Origin, Role};
use crate::sense;
use crate::sense::builtin::Builtin;
use crate::sense::picture::PictureSet;
use crate::sense::protocol::Request;
use crate::wars::bot::{Bot, Style};
use crate::wars::tuning;

pub fn new_host(
    (terms, is_open): (&Terms, bool),
    pictures: PictureSet,
    password: Option<String>,
    seed: u64,
    mut entropy: impl FnMut() -> u128 + 'static,
) -> Host {
    terms.new_host(HostParts {
        pictures,
        is_open: is_open,
        password,
        seed,
        tokens: Box::new(move || Token(entropy())),
    })
}

fn about_file(path: &Path) -> impl Fn(String) -> String {
    move |fault| {
        format!(
            "{} {fault}. It has been left as it is; name another file, or move this one",
            path.display()
        )
    }
}

/// Where any port will do, that of the last run is tried first, since joiners are dialling it.
fn listen(
    hosting: &Hosting,
    last_port: Option<u16>,
    outside: &mut dyn Outside,
) -> Result<Open, String> {
    let as_before =
        last_port.filter(|_| hosting.port == 0).map(|port| Hosting { port, ..hosting.clone() });
    let listening = match as_before.map(|it| outside.listen(&it)) {
        Some(Ok(listening)) => listening,
        _ => outside.listen(hosting)?,
    };
    let hosting = Hosting { port: listening.bound.port(), ..hosting.clone() };
    Ok(Open { hosting, listening, id: outside.entropy()() as u32 })
}

impl Hosted {
    pub fn start(setup: Setup, now: Time, outside: &mut dyn Outside) -> Result<Self, String> {
        if let Some(path) = setup.save.clone() {
            return Self::with_save(setup, &path, false, now, outside);
        }
        let is_headless = setup.people.is_empty();
        let mut hosted = Self::new(&setup, setup.terms(), None, now, outside)?;
        if !is_headless {
            match save::new_autosave(outside).and_then(|path| Ok((outside.open(&path)?.0, path))) {
                Ok((store, path)) => {
                    hosted.keep_in(Keeper::new(store, &path, true, Default::default()))
                }
                Err(why) => hosted.warnings.push(format!("This game is not being saved: {why}.")),
            }
        }
        hosted.seat_everyone(&setup, now, outside)
    }

    /// A game that was saved without asking goes on as it was set up.
    pub fn resume(
        path: &Path,
        name: Name,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<Self, String> {
        let file =
            outside.read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
        let hosting = Saved::read(&file).map_err(about_file(path))?.hosting;
        Self::with_save(Setup { hosting, ..Setup::new(None, vec![name]) }, path, true, now, outside)
    }

    pub fn tutorial(
        kind: GameKind,
        name: Name,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<Self, String> {
        // As many as the smallest terminal shows large, with their names.
        let pictures = Some(
            Builtin::Easy.pictures().iter().take(12).map(|(_, picture)| picture.clone()).collect(),
        );
        let options = Options::default().with(&crate::wars::options::GOAL, tuning::BOUNTY);
        let setup =
            Setup { pictures, options, bots: Some(0), ..Setup::new(Some(kind), vec![name]) };
        let mut hosted = Self::new(&setup, setup.terms(), None, now, outside)?;
        hosted.is_tutorial = true;
        let seed = hosted.dice.seed();
        let drone = match kind {
            GameKind::Sense => {
                Mind::SenseBot(sense::bot::Bot::new(sense::bot::sparring, Pace::Live, seed))
            }
            GameKind::Wars => Mind::WarsBot(Bot::new(Style::DRONE, seed)),
        };
        hosted.seat_players(&setup, now)?;
        hosted.enrol(
            Client::new("~Drone".parse().expect("a valid name"), Role::Player),
            drone,
            Origin::Bot(Skill::Easy),
            now,
        );
        hosted.begin(now, outside);
        Ok(hosted)
    }

    fn with_save(
        setup: Setup,
        path: &Path,
        is_automatic: bool,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<Self, String> {
        let (store, file) = outside
            .open(path)
            .map_err(|why| format!("cannot save in {}: {why}", path.display()))?;
        let saved =
            (!file.is_empty()).then(|| Saved::read(&file)).transpose().map_err(about_file(path))?;
        let terms = saved.as_ref().map_or(setup.terms(), |saved| saved.terms.clone());
        if setup.kind.is_some_and(|kind| kind != terms.kind) {
            return Err(about_file(path)(format!("holds a game of {}", terms.kind.title())));
        }
        let mut hosted =
            Self::new(&setup, terms, saved.as_ref().map(|saved| (saved, path)), now, outside)?;
        let bots = if saved.is_some() { Some(0) } else { setup.bots };
        hosted.keep_in(Keeper::new(
            store,
            path,
            is_automatic,
            saved.map(|saved| saved.notes).unwrap_or_default(),
        ));
        hosted.seat_everyone(&Setup { bots, ..setup }, now, outside)
    }

    /// A host that is listening if it is to, with nobody connected.
    fn new(
        setup: &Setup,
        terms: Terms,
        saved: Option<(&Saved, &Path)>,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<Self, String> {
        let entropy = outside.entropy();
        let mut dice = Dice::new(setup.seed.unwrap_or_else(|| entropy() as u64));
        let pictures = match (&setup.pictures, terms.kind, saved) {
            (_, GameKind::Wars, _) | (_, _, Some(_)) => PictureSet::default(),
            (Some(pictures), ..) => pictures.clone(),
            (None, ..) => Builtin::Classic.pictures(),
        };
        let password = setup.hosting.as_ref().and_then(|hosting| hosting.password.clone());
        let mut host =
            new_host((&terms, setup.hosting.is_some()), pictures, password, dice.seed(), entropy);
        if let Some((saved, path)) = saved {
            host.restore(&saved.host_records, now).map_err(about_file(path))?;
        }
        let last_port =
            saved.and_then(|(saved, _)| saved.hosting.as_ref()).map(|hosting| hosting.port);
        let open = setup
            .hosting
            .as_ref()
            .map(|hosting| listen(hosting, last_port, outside))
            .transpose()?;
        let (members, routes, links, keeper, warnings, is_tutorial) = Default::default();
        let is_logged = setup.people.is_empty();
        Ok(Self {
            host,
            terms,
            dice,
            members,
            routes,
            links,
            open,
            keeper,
            warnings,
            is_tutorial,
            is_logged,
        })
    }

    fn keep_in(&mut self, mut keeper: Keeper) {
        keeper.describe(&self.terms, self.open.as_ref().map(|open| &open.hosting));
        self.keeper = Some(keeper);
    }

    fn seat_everyone(
        mut self,
        setup: &Setup,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<Self, String> {
        let seated =
            self.seat_players(setup, now).and_then(|()| self.start_recording(setup, now, outside));
        seated.inspect_err(|_| outside.stop_listening())?;
        self.begin(now, outside);
        Ok(self)
    }

    fn begin(&mut self, now: Time, outside: &mut dyn Outside) {
        self.exchange(now, outside);
        member::form_party(self.members.iter_mut().map(|(member, _)| member));
        self.exchange(now, outside);
        // With no network there is no lobby to cross.
        let is_in_lobby =
            self.people().first().and_then(|it| it.sense()).is_some_and(|it| it.game.is_none());
        if is_in_lobby && self.open.is_none() {
            self.send(0, &Request::NewWithAll.to_string());
        }
    }

    /// People first, since a person's seat number is their place among the members. Those of a
    /// save take their seats back, whatever names were given this time.
    fn seat_players(&mut self, setup: &Setup, now: Time) -> Result<(), String> {
        let kept = self.host.room().seats().map(|(_, seat)| {
            let mut client = Client::new(seat.name.clone(), seat.role);
            client.token = seat.token;
            (client, seat.origin)
        });
        let (mut people, others): (Vec<_>, Vec<_>) =
            kept.partition(|(_, origin)| *origin == Origin::Terminal);
        if people.is_empty() || setup.people.is_empty() {
            people = setup
                .people
                .iter()
                .map(|name| (Client::new(name.clone(), Role::Player), Origin::Terminal))
                .collect();
        }
        if self.terms.kind == GameKind::Wars {
            // A save brings its own pace, which the flags were not checked against.
            check_crew(people.len(), self.terms.options.get(&PACE))?;
        }
        for (client, origin) in people.into_iter().chain(others) {
            match origin {
                Origin::Terminal => self.enrol(client, Mind::Person, origin, now),
                Origin::Bot(skill) => self.enrol_bot(client, skill, now),
                Origin::Remote | Origin::Recorder => {}
            }
        }
        (0..setup.bots()).for_each(|_| self.add_bot(setup.skill, now));
        Ok(())
    }

    fn start_recording(
        &mut self,
        setup: &Setup,
        now: Time,
        outside: &mut dyn Outside,
    ) -> Result<(), String> {
        let Some(path) = &setup.record else { return Ok(()) };
        let names = (1..).map(|number| {
            Name::lenient(&if number == 1 {
                "recorder".into()
            } else {
                format!("recorder {number}")
            })
        });
        let name = self.free_name(names);
        let recorder = Recorder::open(path, &name, setup.people.first().cloned(), outside)?;
        self.enrol(
            Client::new(name, Role::Spectator),
            Mind::Recorder(recorder),
            Origin::Recorder,
            now,
        );
        Ok(())
    }
}
