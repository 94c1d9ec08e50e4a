//! Joining a host, which may turn out to be a server that draws the screens itself.

use crate::base::{Fallible, Time};
use crate::client::remote::{Ending, RemoteScreen};
use crate::client::{ClientGroup, Frontend, Session};
use crate::games::JoinConfig;
use crate::system::System;
use crate::ui::{HostingInfo, Preference};

pub struct Visit {
    config: JoinConfig,
    pub screen: Option<RemoteScreen>,
}

impl Visit {
    pub fn begin(
        config: JoinConfig,
        frontend: &mut Frontend,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        let visit = Self { config, screen: None };
        visit.enter(ClientGroup::visiting(visit.config.clone(), system)?, frontend);
        Ok(visit)
    }

    fn enter(&self, group: ClientGroup, frontend: &mut Frontend) {
        let addresses = vec![self.config.address.clone()];
        let info = HostingInfo { addresses, is_open: true, ..HostingInfo::default() };
        frontend.enter(Session::Live(Box::new(group)), info);
    }

    /// Once a visit to a server is over, gives its last words. They are an error if it ended badly.
    pub fn advance(
        &mut self,
        frontend: &mut Frontend,
        now: Time,
        system: &mut dyn System,
    ) -> Option<Fallible<Vec<String>>> {
        if let Some((mut screen, password)) =
            frontend.group().and_then(ClientGroup::take_remote_screen)
        {
            frontend.leave();
            frontend.prefer(Preference::Host(self.config.address.clone()));
            screen.resize(frontend.size(), frontend.abilities(), system);
            (self.screen, self.config.password) = (Some(screen), password);
        }
        self.screen.as_mut()?.advance(now);
        let screen = self.screen.take_if(|screen| screen.ending.is_some())?;
        screen.hang_up(system);
        match screen.ending? {
            Ending::Well => Some(Ok(screen.last_words)),
            Ending::Badly => Some(Err(screen.last_words.into_iter().next().unwrap_or_default())),
            Ending::Lost => match ClientGroup::visiting(self.config.clone(), system) {
                Ok(group) => {
                    self.enter(group.returning(now), frontend);
                    None
                }
                Err(why) => Some(Err(why)),
            },
        }
    }
}
