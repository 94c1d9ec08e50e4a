//! How a server is reached over the network.

use crate::base::Fallible;
use crate::games::{Address, Hosting};
use crate::system::{Listening, System};
use crate::wire::invitation::Invitation;

pub struct Listener {
    /// As it was asked for, but with the port that was really taken.
    pub hosting: Hosting,
    pub listening: Listening,
    /// Tells this server's adverts from those of any other.
    pub id: u32,
}

impl Listener {
    /// Where any port will do, that of the last run is tried first, since joiners are dialling it.
    pub fn open(
        hosting: &Hosting,
        last_port: Option<u16>,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        let last_port = last_port.filter(|_| hosting.port == 0);
        let listening =
            match last_port.map(|port| system.listen(&Hosting { port, ..hosting.clone() })) {
                Some(Ok(as_before)) => as_before,
                _ => system.listen(hosting)?,
            };
        let hosting = Hosting { port: listening.bound.port(), ..hosting.clone() };
        Ok(Self { hosting, listening, id: system.entropy()() as u32 })
    }

    /// The addresses to give to friends, the likeliest first.
    pub fn addresses(&self) -> Vec<String> {
        self.listening.reachable.iter().map(|&address| Address::from(address).to_string()).collect()
    }

    pub fn invitation(&self) -> Option<Invitation> {
        let key = &self.listening.host_key;
        let fingerprint = self.hosting.accepts_ssh.then(|| key.fingerprint.clone());
        self.addresses().into_iter().next().map(|address| Invitation { address, fingerprint })
    }

    /// None unless the server accepts SSH.
    pub fn ecdsa_fingerprint(&self) -> Option<String> {
        self.hosting.accepts_ssh.then(|| self.listening.host_key.ecdsa_fingerprint.clone())
    }
}
