//! Pictures of one's own in the menu: loading, previewing and remembering them.

use std::num::NonZeroU32;

use crate::pictures::{Builtin, Import, Imported};
use crate::system::SystemEvent;
use crate::tests::world::{Pid, World};

/// The set-up page, with a source typed and its row selected.
pub fn type_source(world: &mut World, source: &str) -> Pid {
    let pid = world.menu();
    world.press(pid, "Down Enter");
    choose_set(world, pid, "your own");
    world.press(pid, "Down");
    world.write(pid, source);
    pid
}

fn choose_set(world: &mut World, pid: Pid, name: &str) {
    let is_chosen = (0..20).any(|_| {
        world.click(pid, "Pictures  ");
        world.shows(pid, &format!("◄ {name} ►"))
    });
    assert!(is_chosen, "{name} is not among the sets");
}

/// Whatever was asked for turns out to be the easy set, with a note.
pub fn finish_loading(world: &mut World, pid: Pid) {
    let origin = world.processes[pid].system.loading.take();
    assert!(origin.is_some(), "nothing is loading");
    let notes = vec!["left out mug.png, which is damaged or cut short; save it again".into()];
    let imported = Imported { pictures: Builtin::Easy.pictures(), notes, origin };
    world.tell(pid, [SystemEvent::Loaded(Ok(imported))]);
}

fn play(world: &mut World, pid: Pid) {
    world.click(pid, "Play at this terminal");
}

#[test]
fn a_set_is_previewed_with_its_progress_and_its_notes() {
    let mut world = World::new();
    let pid = type_source(&mut world, "icons");
    world.press(pid, "Enter");
    world.tell(pid, [SystemEvent::LoadProgress("reading picture 3 of 16".into())]);
    world.expect(pid, "reading picture 3 of 16");
    play(&mut world, pid);
    world.expect(pid, "still loading");
    world.press(pid, "Esc");
    finish_loading(&mut world, pid);
    world.expect(pid, "16 pictures");
    world.expect(pid, "1 note to read");
    world.click(pid, "See them all");
    world.expect(pid, "left out mug.png");
    world.resize(pid, 120, 35);
    for picture in Builtin::Easy.pictures() {
        world.expect(pid, &picture.name);
    }
}

#[test]
fn a_failure_shows_in_the_preview() {
    let mut world = World::new();
    let pid = type_source(&mut world, "icons");
    world.press(pid, "Enter");
    world.tell(pid, [SystemEvent::Loaded(Err("icons: no such folder".into()))]);
    world.expect(pid, "icons: no such folder");
    play(&mut world, pid);
    world.expect(pid, "cannot be loaded");
}

#[test]
fn pictures_are_not_played_once_their_source_has_been_retyped() {
    let mut world = World::new();
    let pid = type_source(&mut world, "icons");
    world.press(pid, "Enter");
    finish_loading(&mut world, pid);
    world.write(pid, "2");
    play(&mut world, pid);
    world.expect(pid, "Not yet");
}

#[test]
fn a_set_that_was_played_is_remembered_with_how_it_was_read() {
    let mut world = World::new();
    world.disk.put("settings", b"# mine\ntheme = dark\n");
    let pid = type_source(&mut world, "art/all.png | easy");
    world.press(pid, "Down 1 x 6 Down Right");
    finish_loading(&mut world, pid);
    play(&mut world, pid);
    let line = "pictures.1 = art/all.png | easy | --tile 16 | --fit";
    assert_eq!(
        world.disk.text("settings"),
        format!("# mine\ntheme = dark\nlast.pictures = own\n{line}\n")
    );

    let pid = world.menu();
    world.press(pid, "Down Enter");
    choose_set(&mut world, pid, "all.png + easy");
    let sources = vec!["art/all.png".into(), "easy".into()];
    let expected = Import { sources, fit: true, tile: NonZeroU32::new(16), one_is_enough: false };
    assert_eq!(world.processes[pid].system.loading, Some(expected));
}
