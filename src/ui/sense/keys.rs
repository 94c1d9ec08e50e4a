//! The keys that turn pages, which several screens of the game share.

use super::view::Scene;
use crate::term::input::Key;
use crate::term::keymap::Keymap;

/// These turn a gallery's pages also in a replay, which takes PgUp and PgDn for itself.
pub const PAGE_BACK: Key = Key::Char('<');
pub const PAGE_ON: Key = Key::Char('>');

/// The bottom row names these keys only where there are pages to turn.
pub fn bind_pages<A: Copy>(
    keys: &mut Keymap<A>,
    pages: usize,
    action: fn(i32) -> A,
    scene: &Scene,
) {
    let (on, back): (&[Key], &[Key]) = if scene.hosting_info.is_replay {
        (&[PAGE_ON], &[PAGE_BACK])
    } else {
        (&[Key::PageDown, PAGE_ON], &[Key::PageUp, PAGE_BACK])
    };
    keys.bind(on, action(1), "more").quietly_if(pages <= 1);
    keys.bind(back, action(-1), "the page before").quietly();
}

/// The keys that turn the pages of a grid of players, if it has several.
pub fn bind_more_players<A: Copy>(keys: &mut Keymap<A>, pages: usize, action: A) {
    if pages > 1 {
        keys.bind(&[Key::Tab, Key::PageDown, Key::Right], action, "more players");
    }
}
