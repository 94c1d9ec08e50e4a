//! Who may have a seat: the passwords, the roster, and those who were removed.

use std::net::{IpAddr, Ipv4Addr};

use super::conn::Conn;
use super::identity::Identity;
use super::ids::{ConnId, SeatId};
use super::login::{Login, PasswordTry, Reply};
use super::referee::{Handled, Progress};
use super::removal::Removals;
use super::room::{Origin, Role, Room, Seat};
use super::roster::{Entry, Listing, Owners, Roster};
use crate::base::{Name, TokenBucket, fold_case, limits};
use crate::wire::invitation::Invitation;
use crate::wire::{Activity, Code, JoinRefusal, Token, refuse};

/// Says why someone at an address cannot have a name, if so.
pub type Gate = Box<dyn Fn(&Name, IpAddr) -> Option<String>>;

/// A connection that has been let in, and wants a server's menu in place of a seat.
pub struct MenuRequest {
    pub conn: ConnId,
    pub address: IpAddr,
    pub name: String,
    pub key: Option<Token>,
}

pub struct Access {
    /// None except at a server's table, whose names are the server's to give.
    pub gate: Option<Gate>,
    pub menu_requests: Vec<MenuRequest>,
    /// None for a game with no network.
    pub invitation: Option<Invitation>,
    /// Besides loopback, where a peer on this machine may come from.
    pub own_addresses: Vec<IpAddr>,
    login: Login,
    /// It binds those who come over the network. The host's own people and bots need no entry.
    roster: Option<Roster>,
    pub(super) owners: Owners,
    pub(super) removals: Removals,
    refusals_logged: TokenBucket,
    tokens: Box<dyn FnMut() -> Token>,
}

impl Access {
    pub(super) fn new(login: Login, tokens: Box<dyn FnMut() -> Token>) -> Self {
        Self {
            gate: None,
            menu_requests: Vec::new(),
            invitation: None,
            own_addresses: Vec::new(),
            login,
            roster: None,
            owners: Owners::default(),
            removals: Removals::default(),
            refusals_logged: TokenBucket::default(),
            tokens,
        }
    }

    pub(super) fn new_token(&mut self) -> Token {
        (self.tokens)()
    }

    pub fn has_password(&self) -> bool {
        self.login.password().is_some()
    }

    /// The server's own, and those of the roster.
    pub fn passwords(&self) -> impl Iterator<Item = &str> {
        self.login.password().into_iter().chain(self.roster_passwords())
    }

    fn roster_passwords(&self) -> impl Iterator<Item = &str> {
        self.roster.iter().flat_map(Roster::passwords)
    }

    /// Answers `pw`, which is handed over again after each wait.
    pub(super) fn try_password(&mut self, conn: &mut Conn, word: &str, room: &mut Room) -> Handled {
        let is_own = self.roster_passwords().any(|known| known == word);
        let is_servers = self.login.password() == Some(word);
        let may_need_own =
            conn.origin == Origin::Remote && self.roster_passwords().next().is_some();
        if conn.lacks_password || may_need_own {
            // Peers whose address is unknown share one line.
            let address = conn.address.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
            let guess = PasswordTry {
                address,
                word,
                is_right: is_own || is_servers,
                is_finished: conn.finished,
            };
            let (reply, note) = self.login.check(&guess, &mut conn.tries, room.now);
            note.into_iter().for_each(|note| room.log(note));
            match reply {
                Reply::Right => {}
                Reply::WaitUntil(then) => return Ok(Progress::WaitUntil(then)),
                Reply::Wrong => return refuse(Code::Arg, "wrong password"),
                Reply::LineIsFull => {
                    return refuse(Code::Limit, "too many passwords from your address are waiting");
                }
            }
        }
        conn.lacks_password &= !is_servers;
        if is_own {
            conn.own_password = Some(word.into());
        }
        Ok(Progress::Done)
    }

    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    /// Gives the seats of the remote players who are not on it.
    pub(super) fn set_roster(&mut self, mut roster: Roster, room: &Room) -> Vec<SeatId> {
        for (name, id) in self.owners.names() {
            roster.keep_name(name, id);
        }
        let mut unlisted = Vec::new();
        for (id, seat) in room.players().filter(|(_, seat)| seat.origin == Origin::Remote) {
            if roster.adopt_name(&seat.name).is_none() {
                unlisted.push(id);
            }
        }
        self.roster = Some(roster);
        unlisted
    }

    fn entry(&self, spelling: &str) -> Option<&Entry> {
        self.roster.as_ref()?.find(spelling)
    }

    /// What the screens call the student who has this name, login or short form.
    pub fn name_on_roster(&self, spelling: &str) -> Option<Name> {
        Some(self.entry(spelling)?.name.clone())
    }

    /// Like [`Self::name_on_roster`], but anyone else's name stays as it is.
    pub fn name_in_use(&self, spelling: &str) -> String {
        self.entry(spelling).map_or(spelling, |entry| entry.name.as_str()).into()
    }

    /// The name as the roster's file has it, if it is there. It may be long, and hold commas.
    pub fn as_listed<'a>(&'a self, name: &'a Name) -> &'a str {
        let entry = self.entry(name.as_str()).filter(|entry| entry.name.key() == name.key());
        entry.map_or(name.as_str(), |entry| &entry.listed)
    }

    /// Whether the seat is kept however its player goes, and for however long. That is only in
    /// StahrWars, where nobody has to wait for a player who is away.
    pub(super) fn is_reserved(&self, seat: &Seat, activity: Activity) -> bool {
        activity == Activity::Wars
            && (seat.origin, seat.role) == (Origin::Remote, Role::Player)
            && self.entry(seat.name.as_str()).is_some()
    }

    /// Whether the seat is that of a spectator at a class who could be anybody. At a host with a
    /// password of its own, every spectator has given it.
    pub(super) fn is_stranger(&self, seat: &Seat) -> bool {
        self.roster.is_some()
            && (seat.origin, seat.role) == (Origin::Remote, Role::Spectator)
            && !self.has_password()
    }

    /// The name for the seat that is asked for, and the right by which it is given.
    pub(super) fn check(
        &mut self,
        conn: &Conn,
        asked: &str,
        role: Role,
        room: &mut Room,
    ) -> Result<(Name, Listing), JoinRefusal> {
        let checked = self.check_roster(conn, asked, role, room).and_then(|(name, listing)| {
            if let Some(why) =
                self.gate.as_ref().zip(conn.address).and_then(|(gate, from)| gate(&name, from))
            {
                return Err(JoinRefusal::Other(why));
            }
            let is_barred = self.removals.bars(&name, &conn.identity(), listing);
            if is_barred { Err(JoinRefusal::Removed) } else { Ok((name, listing)) }
        });
        if let Err(why) = &checked
            && !matches!(why, JoinRefusal::BadName(_))
            && self.refusals_logged.spend(limits::REFUSALS_LOGGED, room.now).is_ok()
        {
            let from = conn.address.map(|address| format!(" at {address}")).unwrap_or_default();
            room.log(format!("{}{from} was refused: {why}", Name::lenient(asked)));
        }
        checked
    }

    /// A password of the roster opens one name. For all else, the host's own is needed.
    fn check_roster(
        &self,
        conn: &Conn,
        asked: &str,
        role: Role,
        room: &Room,
    ) -> Result<(Name, Listing), JoinRefusal> {
        let unbound = || Ok((asked.parse().map_err(JoinRefusal::BadName)?, Listing::Unbound));
        let Some(roster) = self.roster.as_ref().filter(|_| conn.origin == Origin::Remote) else {
            return unbound();
        };
        let refuse = |why| Err(JoinRefusal::Other(why));
        if role == Role::Spectator {
            return match roster.lookalikes(asked).next() {
                Some(Entry { name, .. }) => {
                    refuse(format!("{name} is on the roster to play; watch under another name"))
                }
                None if conn.lacks_password => Err(JoinRefusal::PasswordNeeded),
                None => unbound(),
            };
        }
        let Some(entry) = roster.find(asked) else { return refuse(roster.explain_missing(asked)) };
        let name = &entry.name;
        let listing = match entry.password.as_deref() {
            Some(word) if conn.own_password.as_deref() == Some(word) => Listing::ByPassword,
            // This refusal has a code, on which a joiner asks for the password.
            Some(_) if conn.is_greeted() => return Err(JoinRefusal::PasswordNeeded),
            Some(_) if conn.tries.has_failed() || conn.own_password.is_some() => {
                return refuse(format!("that is not the password that the roster has for {name}"));
            }
            Some(_) => {
                return refuse(format!(
                    "{name} has a password on the roster; send pw:WORD before j"
                ));
            }
            None if conn.lacks_password => return Err(JoinRefusal::PasswordNeeded),
            None if self.is_kept_from(name, &conn.identity()) => {
                return refuse(format!(
                    "{name}'s seat is kept for the computer or SSH key that first took it; ask \
                     the host to release it"
                ));
            }
            None if self.owners.of(name).is_some() => Listing::AsOwner,
            None => Listing::ByName,
        };
        // A client that sent `hi` looks for its own spelling in events, so a student's first seat
        // has that. Later ones keep it, since points go by the name.
        let Some(own) = Name::of_person(asked).ok().filter(|_| conn.is_greeted()) else {
            return Ok((name.clone(), listing));
        };
        let is_new = !self.owners.has_played(name) && room.find(name.as_str()).is_none();
        let is_distinct = roster.lookalikes(asked).all(|other| other == entry);
        if own.key() == name.key() || (is_new && is_distinct) {
            Ok((own, listing))
        } else if conn.key.is_some() {
            Err(JoinRefusal::seat_is_under(name))
        } else {
            Ok((name.clone(), listing))
        }
    }

    /// Call it when a connection has taken the seat.
    pub(super) fn note_seated(&mut self, id: SeatId, room: &mut Room) {
        let seat = room.seat_mut(id);
        let is_here = |it: IpAddr| it.is_loopback() || self.own_addresses.contains(&it);
        seat.gets_gauges = seat.address.is_some_and(is_here) || !self.is_stranger(seat);
        if (seat.origin, seat.role) == (Origin::Remote, Role::Player)
            && let Some(entry) = self.roster.as_mut().and_then(|it| it.adopt_name(&seat.name))
        {
            let record = self.owners.set(&seat.name, &entry.id, seat.identity());
            room.record_all(record);
        }
    }

    /// The names without a password that somebody has taken.
    pub fn releasable(&self) -> Vec<Name> {
        let entries = self.roster.iter().flat_map(Roster::entries);
        let taken =
            entries.filter(|it| it.password.is_none() && self.owners.of(&it.name).is_some());
        taken.map(|entry| entry.name.clone()).collect()
    }

    /// Whether the name has no password, and somebody other than `comer` has taken it.
    pub fn is_kept_from(&self, name: &Name, comer: &Identity) -> bool {
        self.entry(name.as_str()).is_some_and(|entry| entry.password.is_none())
            && self.owners.of(name).is_some_and(|owner| !owner.is_proved_by(comer))
    }

    pub fn removed(&self) -> Vec<Name> {
        self.removals.names()
    }

    /// Undoes a removal, and says whether there was one of that name.
    pub(super) fn readmit(&mut self, name: &str, room: &mut Room) -> bool {
        let key = fold_case(&self.name_in_use(name));
        let Some(name) = self.removed().into_iter().find(|it| it.key() == key) else {
            return false;
        };
        room.log(format!("{name} may join again"));
        room.record_all([self.removals.set_removed(name, Identity::default())]);
        true
    }
}
