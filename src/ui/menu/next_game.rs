//! Where whoever hosts chooses what everyone plays next.

use super::game_choice::{self, GameChoice};
use super::page::{Page, not_yet};
use crate::base::{Fallible, GameKind, Mode};
use crate::games;
use crate::games::Setup;
use crate::host::Options;
use crate::host::options::MODE;
use crate::term::{Change, Frame, Rect, Row, next_of};
use crate::ui::command::{Command, HostCommand};
use crate::ui::screen::{Context, Flow};
use crate::ui::settings::Settings;
use crate::ui::{MenuData, questions};

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Go,
    Instead(Mode),
    Draw,
    Party,
    Game,
    Choice(game_choice::Id),
    End,
}

pub struct NextGamePage {
    shown: GameChoice,
    /// The other game, which keeps its choices while this one is shown.
    other: GameChoice,
}

impl NextGamePage {
    /// Starts from what is played at present.
    pub fn new(
        present: Setup,
        other_options: Options,
        settings: &Settings,
        data: &MenuData,
    ) -> Self {
        let other_kind = next_of(GameKind::ALL, &present.kind(), 1);
        let other = Setup { kind: Some(other_kind), options: other_options, ..present.clone() };
        Self {
            shown: GameChoice::present(present, settings, data),
            other: GameChoice::new(other, settings, data),
        }
    }

    fn go_on(&self, setup: Fallible<Setup>, context: &Context, out: &mut Vec<Command>) {
        match setup.and_then(|setup| setup.check().map(|()| setup)) {
            Ok(setup) => {
                self.shown.remember(context.settings, out);
                out.push(HostCommand::GoOn(Box::new(setup)).into());
            }
            Err(why) => out.push(not_yet(&why)),
        }
    }
}

impl Page for NextGamePage {
    type Id = Id;

    fn heading(&self) -> &'static str {
        "The next game"
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let setup = &self.shown.setup;
        let game = setup.kind().title();
        let is_interrupting = context
            .game
            .as_ref()
            .is_some_and(|game| game.people.values().any(|model| model.is_in_mid_play()));
        let is_rated = context.menu_data.membership.as_ref().is_some_and(|it| it.account.is_some());
        let go = if is_interrupting && is_rated {
            "Everyone comes along. What is being played now is dropped, which counts as last place for you."
        } else if is_interrupting {
            "Everyone comes along. What is being played now is dropped, and gives no points."
        } else {
            "Everyone comes along, and keeps their points."
        };
        let mut rows = vec![Row::button(Id::Go, &format!("Go on to {game}")).note(go)];
        if let Some(better) = self.shown.for_crowd().filter(|_| self.shown.suggestion().is_none()) {
            rows.push(Row::button(Id::Instead(better.mode), better.label).note(better.note));
        }
        if games::has_pictures(setup.kind()) {
            let note =
                "Everyone draws a picture or two against the clock, and you play with those.";
            rows.push(Row::button(Id::Draw, "Draw our own pictures first").note(note));
        }
        if setup.hosting.is_some() {
            rows.push(Row::button(Id::Party, "Party").note(games::PARTY_BLURB));
        }
        rows.push(
            Row::choice(Id::Game, "Game", game).note("Left and Right change the game.").apart(),
        );
        rows.extend(self.shown.rows(context, Id::Choice));
        if setup.hosting.is_some() {
            let note = "Everyone is shown the champion and the final standings.";
            rows.push(Row::button(Id::End, "End the evening").note(note).apart());
        }
        rows
    }

    fn change(&mut self, change: Change<Id>, context: &Context, out: &mut Vec<Command>) -> Flow {
        match change {
            Change::Pressed(Id::Go) => self.go_on(self.shown.chosen(context), context, out),
            Change::Pressed(Id::Instead(mode)) => {
                self.shown.setup.options.set(&MODE, mode);
                self.go_on(self.shown.chosen(context), context, out);
            }
            Change::Pressed(Id::Draw) => {
                self.go_on(Ok(Setup { draws_first: true, ..self.shown.suggested() }), context, out);
            }
            Change::Pressed(Id::Party) => {
                self.go_on(Ok(Setup::party(self.shown.setup.people.clone())), context, out)
            }
            Change::Pressed(Id::End) => out.push(Command::open(questions::confirm_end())),
            Change::Stepped(Id::Game, _) => {
                self.other.setup.bots = self.shown.setup.bots;
                self.other.setup.skill = self.shown.setup.skill;
                std::mem::swap(&mut self.shown, &mut self.other);
                self.shown.load_pictures(out);
            }
            _ => {
                let of_choice = |id| if let Id::Choice(id) = id { Some(id) } else { None };
                let change = change.narrowed(of_choice);
                return change.map_or(Flow::Stay, |it| self.shown.change(it, context, out));
            }
        }
        Flow::Stay
    }

    fn decorate(&self, frame: &mut Frame, area: Rect, context: &Context) -> Rect {
        self.shown.decorate(frame, area, context)
    }
}
