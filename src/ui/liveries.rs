//! Each player's colour, which follows them through every game.

use crate::base::Name;
use crate::term::{Livery, Tone};
use crate::wire::RoomView;

/// A name has a colour of its own, and takes the next if someone in the room has that already. It
/// depends only on what the host tells everyone, so every terminal shows the same.
pub fn of(name: &Name, room: &RoomView) -> Livery {
    // Lemon looks like treasure, red like an alarm and white like no colour, so those come last.
    const USUAL: usize = Livery::ALL.len() - 3;
    let count = Livery::ALL.len();
    let own = |name: &Name| crc32fast::hash(name.as_str().as_bytes()) as usize % USUAL;
    if room.users.len() > count {
        return Livery::ALL[own(name)];
    }
    // People have the first choice.
    let (bots, people): (Vec<_>, Vec<_>) = room.users.keys().partition(|user| user.is_bot());
    let mut taken = Vec::new();
    for user in people.into_iter().chain(bots) {
        let mut choices = (0..USUAL).map(|step| (own(user) + step) % USUAL).chain(USUAL..count);
        let index = choices.find(|index| !taken.contains(index)).unwrap_or_default();
        if user == name {
            return Livery::ALL[index];
        }
        taken.push(index);
    }
    Livery::ALL[own(name)]
}

pub fn paint(name: &Name, room: &RoomView) -> Tone {
    Tone::Paint(of(name, room))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::UserState;

    #[test]
    fn eight_players_have_eight_colours_and_bots_change_no_person_s() {
        let names = ["Ann", "Bob", "Cy", "Di", "~Bolt", "~Cog", "~Dot", "~Echo"]
            .map(|it| it.parse::<Name>().unwrap());
        let room_of = |count| {
            let users = names[..count].iter().map(|name| (name.clone(), UserState::Free));
            RoomView { users: users.collect(), ..RoomView::default() }
        };
        let liveries = names.clone().map(|name| of(&name, &room_of(8)));
        assert!(Livery::ALL.iter().all(|livery| liveries.contains(livery)));
        assert!(names.iter().zip(liveries).take(4).all(|(name, it)| of(name, &room_of(4)) == it));
    }
}
