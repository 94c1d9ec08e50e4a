//! The keys that fly a ship: a set for each half of the keyboard. Someone alone has both.

use super::keyboard::Keyboard;
use crate::base::{Name, words};
use crate::term::keymap::HELP;
use crate::term::{Key, Keymap};
use crate::wars::{Heading, Weapon};

pub const MAP: Key = Key::Char('m');
/// On a split screen, the right captain's map.
pub const RIGHT_MAP: Key = Key::Enter;
pub const TALK: Key = Key::Char('t');
pub const ORDER: Key = Key::Char(':');
pub const END_TURN: Key = Key::Char('n');

words!(Side { Left = "left", Right = "right" });

words!(Control {
    Up = "up",
    Left = "left",
    Down = "down",
    Right = "right",
    Phasor = "phasor",
    Torpedo = "torpedo",
    Shields = "shields",
    Planet = "planet",
    Treasure = "treasure",
    Hunt = "hunt",
    Hyperspace = "hyperspace",
    Scuttle = "scuttle",
});

/// The first so many controls are the ones that steer.
const DIRECTIONS: usize = 4;

impl Control {
    pub const fn heading(self) -> Option<Heading> {
        Some(match self {
            Self::Up => Heading::North,
            Self::Left => Heading::West,
            Self::Down => Heading::South,
            Self::Right => Heading::East,
            _ => return None,
        })
    }

    pub const fn weapon(self) -> Option<Weapon> {
        match self {
            Self::Phasor => Some(Weapon::Phasor),
            Self::Torpedo => Some(Weapon::Torpedo),
            _ => None,
        }
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::Planet => "refuel",
            Self::Treasure => "collect",
            other => other.word(),
        }
    }

    /// The mode says what the key for treasure flies to.
    pub fn label_with(self, prize: &str) -> &str {
        if self == Self::Treasure { prize } else { self.label() }
    }
}

/// The key for each control on each side.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings([[Key; Control::ALL.len()]; 2]);

impl Bindings {
    /// The keys before any is changed by hand.
    pub fn usual(keyboard: Keyboard) -> Self {
        let arrows = [Key::Up, Key::Left, Key::Down, Key::Right];
        let left = keyboard.left_keys().chars().map(Key::Char);
        let right = arrows.into_iter().chain(keyboard.right_keys().chars().map(Key::Char));
        let mut bindings = Self([[Key::SPACE; Control::ALL.len()]; 2]);
        for (&control, (left, right)) in Control::ALL.iter().zip(left.zip(right)) {
            bindings.set(Side::Left, control, left);
            bindings.set(Side::Right, control, right);
        }
        bindings
    }

    pub fn is_reserved(key: Key) -> bool {
        [MAP, TALK, ORDER, END_TURN, HELP, Key::Esc].contains(&key)
            || matches!(key, Key::Ctrl(_) | Key::Alt(_) | Key::Char('1'..='3'))
    }

    pub fn key(&self, side: Side, control: Control) -> Key {
        self.0[side as usize][control as usize]
    }

    pub fn set(&mut self, side: Side, control: Control, key: Key) {
        self.0[side as usize][control as usize] = key;
    }

    /// What `key` does.
    pub fn find(&self, key: Key) -> Option<(Side, Control)> {
        let mut all = Side::ALL
            .iter()
            .flat_map(|&side| Control::ALL.iter().map(move |&control| (side, control)));
        all.find(|&(side, control)| self.key(side, control) == key)
    }

    /// As [`Self::find`], for a key as it comes from any layout. Space fires, if it is free.
    pub fn find_typed(&self, key: Key) -> Option<(Side, Control)> {
        let space = (key == Key::SPACE).then_some((Side::Left, Control::Phasor));
        self.find(key.folded()).or(self.find(key.by_place())).or(space)
    }

    /// The key that says yes to scuttling. It has no other use, so it is never pressed in flight.
    pub fn confirmation(&self) -> Key {
        let usual = Key::Char('y');
        // There are more of these than there are controls, so one is always free.
        let spares = ('a'..='z').chain('4'..='9').map(Key::Char);
        let mut candidates = [usual, Key::Enter].into_iter().chain(spares);
        candidates.find(|&key| self.find(key).is_none() && !Self::is_reserved(key)).unwrap_or(usual)
    }

    pub fn clashes(&self, side: Side, control: Control) -> bool {
        self.0.as_flattened().iter().filter(|&&key| key == self.key(side, control)).count() > 1
    }

    /// The four keys that steer, in a word.
    pub fn steering(&self, side: Side) -> String {
        match self.0[side as usize][..DIRECTIONS] {
            [Key::Up, Key::Left, Key::Down, Key::Right] => "arrows".into(),
            ref keys => keys.iter().map(Key::to_string).collect(),
        }
    }

    fn bind_steering<A: Clone>(
        &self,
        keys: &mut Keymap<A>,
        side: Side,
        label: &str,
        action: &impl Fn(Control) -> A,
    ) {
        let directions = Control::ALL[..DIRECTIONS]
            .iter()
            .map(|&control| (self.key(side, control), action(control)));
        keys.group(&self.steering(side), directions, label);
    }

    /// Binds one side's keys. Only steering is in the bottom row, since each half of a split screen
    /// lists its own keys.
    pub fn bind_side<A: Clone>(
        &self,
        keys: &mut Keymap<A>,
        side: Side,
        name: &Name,
        prize: &'static str,
        action: impl Fn(Control) -> A,
    ) {
        self.bind_steering(keys, side, &format!("{name}: fly"), &action);
        for &control in &Control::ALL[DIRECTIONS..] {
            let label = format!("{name}: {}", control.label_with(prize));
            keys.bind(&[self.key(side, control)], action(control), &label).quietly();
        }
    }

    /// Binds both sides' keys for one player.
    pub fn bind_both<A: Clone>(
        &self,
        keys: &mut Keymap<A>,
        prize: &'static str,
        action: impl Fn(Control) -> A,
    ) {
        self.bind_steering(keys, Side::Right, "fly", &action);
        self.bind_steering(keys, Side::Left, "turn; again to move", &action);
        keys.quietly();
        // A short row drops its last hints, and a newcomer needs the prize's key most.
        let mut controls = Control::ALL[DIRECTIONS..].to_vec();
        controls.sort_by_key(|control| !matches!(control, Control::Phasor | Control::Treasure));
        for control in controls {
            let mut bound = vec![self.key(Side::Left, control), self.key(Side::Right, control)];
            if control == Control::Phasor && self.find(Key::SPACE).is_none() {
                bound.push(Key::SPACE);
            }
            keys.bind(&bound, action(control), control.label_with(prize));
            // The gauges show the keys for torpedoes and shields, and the others are seldom needed.
            let is_listed = matches!(
                control,
                Control::Phasor | Control::Planet | Control::Treasure | Control::Hunt
            );
            if !is_listed {
                keys.quietly();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_every_keyboard_each_control_has_a_key_of_its_own() {
        for &keyboard in Keyboard::ALL {
            let bindings = Bindings::usual(keyboard);
            for &side in Side::ALL {
                for &control in Control::ALL {
                    let key = bindings.key(side, control);
                    let is_taken = Bindings::is_reserved(key) || bindings.clashes(side, control);
                    assert!(!is_taken && key != Key::SPACE, "{keyboard} {side}.{control}");
                }
            }
        }
    }
}
