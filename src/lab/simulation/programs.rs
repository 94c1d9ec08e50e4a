//! The programs of a simulation, and a way to look inside them while they run.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use crate::base::Time;
use crate::lab::bot_client::BotClient;
use crate::system::{Program, System, SystemEvent};
use crate::tests::world::{Pid, World};
use crate::ui::Command;

/// A program that the world runs, and that the simulation can still reach.
pub struct Running<P> {
    pub pid: Pid,
    /// None once it has been killed, so that its files are closed.
    program: Option<Rc<RefCell<P>>>,
}

impl<P: Program + 'static> Running<P> {
    pub fn spawn(
        world: &mut World,
        start: impl FnOnce(Time, &mut dyn System) -> Result<P, String>,
    ) -> Result<Self, String> {
        let mut program = None;
        let pid = world.spawn(|now, system| {
            let shared = Rc::new(RefCell::new(start(now, system)?));
            program = Some(Rc::clone(&shared));
            Ok(Shared(shared))
        })?;
        Ok(Self { pid, program })
    }

    pub fn get(&self) -> Ref<'_, P> {
        self.program.as_ref().expect("it is running").borrow()
    }

    pub fn get_mut(&self) -> RefMut<'_, P> {
        self.program.as_ref().expect("it is running").borrow_mut()
    }

    pub fn kill(&mut self, world: &mut World) {
        self.program = None;
        world.kill(self.pid);
    }
}

struct Shared<P>(Rc<RefCell<P>>);

impl<P: Program> Program for Shared<P> {
    fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        self.0.borrow_mut().handle(event, now, system);
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        self.0.borrow_mut().advance(now, system);
    }

    fn deadline(&self) -> Option<Time> {
        self.0.borrow().deadline()
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        self.0.borrow().outcome()
    }

    fn interrupt(&mut self, now: Time, system: &mut dyn System) {
        self.0.borrow_mut().interrupt(now, system);
    }
}

impl Program for BotClient {
    fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        self.group.handle(event, now, system);
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        self.group.advance(now, system);
        self.take_news();
        self.act(now, |bot, model| bot.decide(model, now));
        self.group.advance(now, system);
        let report = self.group.take_command();
        assert!(matches!(report, None | Some(Command::Prefer(_))), "{report:?}");
    }

    fn deadline(&self) -> Option<Time> {
        BotClient::deadline(self)
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        None
    }

    fn interrupt(&mut self, _: Time, _: &mut dyn System) {}
}
