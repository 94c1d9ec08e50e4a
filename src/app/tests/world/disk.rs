//! Files in memory, with locks and a disk that can be full.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Fuse;
use crate::app::system::Store;

const FULL: &str = "no space left on device";

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    is_locked: bool,
    /// Rises with each write to the disk.
    stamp: u64,
}

#[derive(Default)]
pub struct Disk {
    files: RefCell<BTreeMap<PathBuf, File>>,
    writes: Cell<u64>,
    pub is_full: Cell<bool>,
}

impl Disk {
    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.files.borrow().get(path.as_ref()).map(|file| file.bytes.clone())
    }

    pub fn text(&self, path: impl AsRef<Path>) -> String {
        String::from_utf8(self.get(path).expect("the file exists")).unwrap()
    }

    pub fn put(&self, path: impl AsRef<Path>, bytes: &[u8]) {
        self.edit(path.as_ref(), |file| *file = bytes.into());
    }

    fn edit(&self, path: &Path, edit: impl FnOnce(&mut Vec<u8>)) {
        let mut files = self.files.borrow_mut();
        let file = files.entry(path.into()).or_default();
        edit(&mut file.bytes);
        file.stamp = self.writes.replace(self.writes.get() + 1);
    }

    /// Those that are not in use, the newest first.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let files = self.files.borrow();
        let mut free: Vec<_> =
            files.iter().filter(|(path, it)| path.starts_with(&folder) && !it.is_locked).collect();
        free.sort_by_key(|(_, file)| std::cmp::Reverse(file.stamp));
        free.into_iter().map(|(path, _)| path.clone()).collect()
    }

    pub(super) fn open(
        self: &Rc<Self>,
        path: &Path,
        fuse: Fuse,
    ) -> Result<(Box<dyn Store>, Vec<u8>), String> {
        let mut files = self.files.borrow_mut();
        let file = files.entry(path.into()).or_default();
        if std::mem::replace(&mut file.is_locked, true) {
            return Err("another parlor is using it".into());
        }
        Ok((
            Box::new(Handle { disk: Rc::clone(self), path: path.into(), fuse }),
            file.bytes.clone(),
        ))
    }
}

struct Handle {
    disk: Rc<Disk>,
    path: PathBuf,
    fuse: Fuse,
}

impl Store for Handle {
    /// A full disk or a crash leaves half of it behind.
    fn append(&mut self, text: &str) -> Result<(), String> {
        if self.fuse.has_blown() {
            return Ok(());
        }
        let is_torn = !self.fuse.burn() || self.disk.is_full.get();
        self.disk.edit(&self.path, |file| {
            file.extend(&text.as_bytes()[..text.len() / if is_torn { 2 } else { 1 }])
        });
        if self.disk.is_full.get() { Err(FULL.into()) } else { Ok(()) }
    }

    fn replace(&mut self, text: &str) -> Result<(), String> {
        if self.disk.is_full.get() {
            return Err(FULL.into());
        }
        if self.fuse.burn() {
            self.disk.put(&self.path, text.as_bytes());
        }
        Ok(())
    }

    fn remove(self: Box<Self>) {
        self.disk.files.borrow_mut().remove(&self.path);
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(file) = self.disk.files.borrow_mut().get_mut(&self.path) {
            file.is_locked = false;
        }
    }
}
