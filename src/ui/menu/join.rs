//! Finding a game to join.

use super::page::{Page, start};
use crate::base::name::cut;
use crate::base::{Fallible, joined};
use crate::games::launch::parse_people;
use crate::games::{Address, JoinConfig, Launch};
use crate::term::{Change, Frame, Rect, Row, TextField, Tone};
use crate::ui::command::Command;
use crate::ui::screen::{Context, Flow};
use crate::ui::settings::Preference;

const HOSTS_LISTED: usize = 30;

#[derive(Clone, PartialEq)]
pub enum Id {
    Found(String),
    Recent(String),
    Searching,
    Address,
    People,
    Watch,
}

pub struct JoinPage {
    address: TextField,
    people: TextField,
    watch: bool,
}

impl JoinPage {
    pub fn new(context: &Context) -> Self {
        Self {
            address: TextField::new("", 260),
            people: TextField::with_default(context.name().as_str(), 900),
            watch: false,
        }
    }

    fn join(&self, address: &str, context: &Context, out: &mut Vec<Command>) {
        let config = self.config(address);
        if let Ok(JoinConfig { people, .. }) = &config
            && people[0] != *context.name()
        {
            out.push(Command::Prefer(Preference::Name(people[0].clone())));
        }
        start(config.map(Launch::Join), out);
    }

    fn config(&self, address: &str) -> Fallible<JoinConfig> {
        // A roster knows a long name by its beginning.
        let people = parse_people(&joined(self.people.text().split(',').map(cut), ","))?;
        let address = address.parse::<Address>()?.to_string();
        Ok(JoinConfig { people, address, watch: self.watch, ..JoinConfig::default() })
    }
}

impl Page for JoinPage {
    type Id = Id;

    const LISTS_HOSTS: bool = true;

    fn heading(&self) -> &'static str {
        "Join a game"
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let found = context.menu_data.hosts.iter().take(HOSTS_LISTED).map(|(address, advert)| {
            let address = Address::from(*address).to_string();
            Row::button(Id::Found(address.clone()), &advert.to_string())
                .note(&format!("At {address}."))
        });
        let mut rows: Vec<_> = found.collect();
        if rows.is_empty() {
            let note = "None yet. A game shows here as soon as someone on this network hosts one.";
            rows.push(Row::button(Id::Searching, "Looking…").leading_to_top().note(note));
        }
        rows.extend([
            Row::text(Id::Address, "Address", &self.address)
                .note("As the host's screen shows it. Enter joins.")
                .apart(),
            Row::text(Id::People, "People", &self.people)
                .leading_to_top()
                .note("Everyone at this keyboard, with commas between: Ann, Bob"),
            Row::choice(Id::Watch, "Join to", if self.watch { "watch" } else { "play" })
                .note("A spectator sees what is public."),
        ]);
        for (index, address) in context.settings.hosts.iter().enumerate() {
            let row = Row::button(Id::Recent(address.clone()), &format!("Again: {address}"))
                .note("A host that you joined before.");
            rows.push(if index == 0 { row.apart() } else { row });
        }
        rows
    }

    fn decorate(&self, frame: &mut Frame, area: Rect, _: &Context) -> Rect {
        let mut area = area.centred(68, area.height);
        frame.text(area.cut_top(2), "Games on this network", Tone::Strong);
        area
    }

    fn change(&mut self, change: Change<Id>, context: &Context, out: &mut Vec<Command>) -> Flow {
        match change {
            Change::Stepped(..) => self.watch = !self.watch,
            Change::Edited(Id::Address, field) => self.address = field,
            Change::Edited(_, field) => self.people = field,
            Change::Pressed(Id::Found(address) | Id::Recent(address)) => {
                self.join(&address, context, out)
            }
            Change::Pressed(Id::Address) => self.join(&self.address.text(), context, out),
            Change::Pressed(_) | Change::Back => {}
        }
        Flow::Stay
    }
}
