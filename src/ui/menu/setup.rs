//! Setting up a game, at this terminal alone or as its host.

use super::picture_choice::{self, PictureChoice};
use super::{Context, Destination, Page, start};
use crate::base::choices::{GameKind, Skill};
use crate::base::text::number;
use crate::games;
use crate::games::plan::{Hosting, Plan, Setup, parse_people};
use crate::host::protocol::DEFAULT_PORT;
use crate::sense::import::Imported;
use crate::ui::command::Command;
use crate::ui::form::{Change, Row};
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::next_of;
use crate::ui::settings::Preference;
use crate::ui::text_field::TextField;

const MOST_PREVIEW_COLUMNS: i32 = 102;
const BOTS: [usize; 10] = [0, 1, 2, 3, 4, 5, 7, 10, 15, 30];

/// The next amount on a scale, which stops at its ends.
fn along<T: Copy + PartialEq>(scale: &[T], from: T, steps: i32) -> T {
    let index = scale.iter().position(|&it| it == from).unwrap_or(0);
    scale[index.saturating_add_signed(steps as isize).min(scale.len() - 1)]
}

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Play,
    Host,
    People,
    Bots,
    Skill,
    Pictures(picture_choice::Id),
    /// One of the game's own options, by its place in their list.
    Option(usize),
    Port,
    Password,
    Record,
}

pub struct SetupPage {
    /// Everything that is chosen with the arrows. What is typed is in the fields below.
    setup: Setup,
    pictures: PictureChoice,
    people: TextField,
    port: TextField,
    password: TextField,
    record: TextField,
}

impl SetupPage {
    pub fn new(kind: GameKind, context: &Context) -> Self {
        Self {
            setup: Setup::new(Some(kind), vec![context.name().clone()]),
            pictures: PictureChoice::new(),
            people: TextField::with_default(context.name().as_str(), 900),
            port: TextField::with_default(&DEFAULT_PORT.to_string(), 5),
            password: TextField::secret(),
            record: TextField::new("", 1000),
        }
    }

    fn plan(&self, hosts: bool, context: &Context) -> Result<Plan, String> {
        let people = parse_people(&self.people.text())?;
        let port = number(&self.port.text()).ok_or("a port is a number up to 65535")?;
        let hosting = hosts.then(|| Hosting {
            bind: None,
            port,
            password: self.password.filled(),
            name: people[0].clone(),
            accepts_ssh: true,
        });
        let Imported { pictures, origin, .. } = self.pictures.chosen(context)?;
        let record = self.record.filled().map(Into::into);
        let setup = Setup {
            people,
            hosting,
            pictures: Some(pictures),
            pictures_origin: origin,
            record,
            ..self.setup.clone()
        };
        setup.check().map(|()| Plan::Play(setup))
    }

    fn step(&mut self, id: Id, steps: i32) {
        let setup = &mut self.setup;
        match id {
            Id::Bots => setup.bots = Some(along(&BOTS, setup.bots(), steps)),
            Id::Skill => setup.skill = next_of(Skill::ALL, &setup.skill, steps),
            Id::Option(index) => {
                let current = setup.terms().options;
                games::options_of(setup.kind())[index].step(steps, &current, &mut setup.options);
            }
            _ => {}
        }
    }

    fn option_rows(&self) -> Vec<Row<Id>> {
        let terms = self.setup.terms();
        let mut rows = Vec::new();
        for (index, option) in games::options_of(terms.kind).iter().enumerate() {
            if let Some(shown) = option.describe(&terms.options) {
                rows.push(Row::choice(Id::Option(index), option.label(), shown.value, &shown.note));
            }
        }
        rows
    }
}

impl Page for SetupPage {
    type Id = Id;

    fn heading(&self) -> &'static str {
        self.setup.kind().title()
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let is_suggested = self.setup.bots.is_none() && self.setup.bots() > 0;
        let bots =
            format!("{}{}", self.setup.bots(), if is_suggested { ", unless you host" } else { "" });
        let mut rows = vec![
            Row::button(
                Id::Play,
                "Play at this terminal",
                "Alone against bots, or with friends at this keyboard.",
            ),
            Row::button(
                Id::Host,
                "Host for friends on the network",
                "They choose Join a game in their own menus.",
            ),
            Row::text(
                Id::People,
                "People",
                &self.people,
                "Everyone at this keyboard, with commas between: Ann, Bob",
            )
            .apart(),
            Row::choice(Id::Bots, "Bots", bots, "Computer players."),
            Row::choice(
                Id::Skill,
                "Bot skill",
                self.setup.skill,
                "A child can beat easy. Hard plays to win.",
            ),
        ];
        if self.setup.kind() == GameKind::Sense {
            rows.extend(self.pictures.rows(context, Id::Pictures));
        }
        rows.extend(self.option_rows());
        rows.extend([
            Row::text(
                Id::Password,
                "Password",
                &self.password,
                "When hosting: friends must give it. Empty for none.",
            )
            .apart(),
            Row::text(
                Id::Port,
                "Port",
                &self.port,
                "When hosting: the TCP port. 0 takes a free one.",
            ),
            Row::path(
                Id::Record,
                "Record to",
                &self.record,
                "A file to record the game in, to watch later. Empty for none.",
            ),
        ]);
        rows
    }

    fn change(
        &mut self,
        change: Change<Id>,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Option<Destination> {
        match change {
            Change::Back => return Some(Destination::Back),
            Change::Pressed(Id::Pictures(id)) => {
                return self.pictures.change(Change::Pressed(id), context, out);
            }
            Change::Stepped(Id::Pictures(id), steps) => {
                return self.pictures.change(Change::Stepped(id, steps), context, out);
            }
            Change::Edited(Id::Pictures(id), field) => {
                return self.pictures.change(Change::Edited(id, field), context, out);
            }
            Change::Stepped(id, steps) => self.step(id, steps),
            Change::Edited(Id::People, field) => {
                self.setup.people =
                    parse_people(&field.text()).unwrap_or(vec![context.name().clone()]);
                self.people = field;
            }
            Change::Edited(Id::Port, field) => self.port = field,
            Change::Edited(Id::Password, field) => self.password = field,
            Change::Edited(_, field) => self.record = field,
            Change::Pressed(id @ (Id::Play | Id::Host)) => {
                if let Some(name) = self.setup.people.first()
                    && name != context.name()
                {
                    out.push(Command::Prefer(Preference::Name(name.clone())));
                }
                start(self.plan(id == Id::Host, context), out);
            }
            Change::Pressed(_) => return Some(Destination::FirstRow),
        }
        None
    }

    fn decorate(&self, frame: &mut Frame, mut area: Rect, context: &Context) -> Rect {
        if self.setup.kind() == GameKind::Wars {
            return area.centred(50, area.height);
        }
        // The preview takes the width that a larger terminal has beyond the menu's.
        let more = (context.area.width - area.width - 4).min(MOST_PREVIEW_COLUMNS - 36);
        area = Rect::new(area.x - more / 2, area.y, area.width + more, area.height);
        let preview = area.cut_right(36 + more);
        // Starting a little above the form makes room for another row of pictures.
        let above = (preview.y - 1).min(3);
        let preview = Rect { y: preview.y - above, height: preview.height + above, ..preview };
        self.pictures.draw(frame, preview, context);
        area.cut_right(2);
        area
    }
}
