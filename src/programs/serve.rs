//! A standing server: a log on standard output, and commands from standard input.

use super::headless::print_invitation;
use crate::base::{Fallible, Time, counted, joined, text};
use crate::service::{Service, ServiceConfig};
use crate::system::{Program, System, SystemEvent};
use crate::ui::server::AdminAction;
use crate::wire::Advert;

const COMMANDS: &str = "the commands are /who, /wall TEXT, /kick NAME, /ban NAME, /unban NAME, /reset NAME, /free NAME and /quit";

pub struct ServerProgram {
    service: Service,
    outcome: Option<Fallible>,
}

impl ServerProgram {
    pub fn start(config: ServiceConfig, now: Time, system: &mut dyn System) -> Fallible<Self> {
        let folder = config.folder.clone();
        let service = Service::start(config, now, system)?;
        print_invitation(service.server(), system);
        system.print(format!("everything is kept in {}", folder.display()));
        Ok(Self { service, outcome: None })
    }

    fn execute(&mut self, line: &str, now: Time, system: &mut dyn System) {
        let line = text::clean(&line.replace('\t', " "));
        let (command, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let action = command.strip_prefix('/').and_then(|word| word.parse::<AdminAction>().ok());
        match (command.to_lowercase().as_str(), argument.trim(), action.zip(argument.parse().ok()))
        {
            ("", ..) => {}
            (.., Some((action, name))) => self.service.administer(action, name),
            ("/wall", said, _) if !said.is_empty() => self.service.wall(said, now),
            ("/who", "", _) => self.who().into_iter().for_each(|line| system.print(line)),
            ("/quit", "", _) => self.interrupt(now, system),
            _ => system.print(COMMANDS.into()),
        }
    }

    fn who(&self) -> Vec<String> {
        let (view, banned) = (self.service.view(), self.service.banned());
        let people = view
            .people
            .iter()
            .map(|it| format!("{}{}", it.name, if it.is_visitor { " (visitor)" } else { "" }));
        let mut lines = vec![match view.people.len() {
            0 => "nobody is here".into(),
            count => format!("{count} here: {}", joined(people, ", ")),
        }];
        lines.extend(view.tables.iter().map(|it| {
            let names = if it.people.is_empty() {
                String::new()
            } else {
                format!(": {}", joined(&it.people, ", "))
            };
            format!(
                "table {}, {}, has {}{names}",
                it.number,
                it.words,
                counted(it.players, "player")
            )
        }));
        lines.extend((!banned.is_empty()).then(|| format!("banned: {}", joined(banned, ", "))));
        lines
    }
}

impl Program for ServerProgram {
    fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        match event {
            SystemEvent::Console(line) => self.execute(&line, now, system),
            event => self.service.handle(event, now, system),
        }
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if self.outcome.is_none() {
            self.service.advance(now, system);
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.service.deadline()
    }

    fn outcome(&self) -> Option<Fallible> {
        self.outcome.clone()
    }

    fn interrupt(&mut self, now: Time, system: &mut dyn System) {
        let outcome = self.service.stop(now, system);
        if outcome.is_ok() {
            system.print("stopped; open tables go on at the next start".into());
        }
        self.outcome = Some(outcome);
    }

    fn advert(&self) -> Option<Advert> {
        self.service.server().advert()
    }
}
