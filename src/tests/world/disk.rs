//! Files in memory, with locks and a disk that can be full.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rusqlite::Connection;

use super::Fuse;
use crate::system::{Job, Opened, Store, Worker};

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
    /// Those that are on a disk of their own, which is full.
    full_files: RefCell<BTreeSet<PathBuf>>,
    databases: RefCell<BTreeMap<PathBuf, Rc<RefCell<Connection>>>>,
    pub days_passed: Cell<u64>,
    /// While there is a list, the jobs of databases wait in it.
    held_jobs: RefCell<Option<Vec<(DatabaseHandle, Job)>>>,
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

    pub fn set_full(&self, path: &str, is_full: bool) {
        let mut full_files = self.full_files.borrow_mut();
        if is_full {
            full_files.insert(path.into());
        } else {
            full_files.remove(Path::new(path));
        }
    }

    fn check_room(&self, path: &Path) -> Result<(), String> {
        let is_full = self.is_full.get() || self.full_files.borrow().contains(path);
        if is_full { Err(FULL.into()) } else { Ok(()) }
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

    pub(super) fn open(self: &Rc<Self>, path: &Path, fuse: Fuse) -> Result<Opened, String> {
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

impl Disk {
    pub fn database(&self, path: impl AsRef<Path>) -> Rc<RefCell<Connection>> {
        let empty = || Rc::new(Connection::open_in_memory().unwrap().into());
        Rc::clone(self.databases.borrow_mut().entry(path.as_ref().into()).or_insert_with(empty))
    }

    pub fn hold_jobs(&self) {
        self.held_jobs.borrow_mut().get_or_insert_default();
    }

    pub fn release_jobs(&self) {
        self.held_jobs
            .take()
            .into_iter()
            .flatten()
            .for_each(|(mut database, job)| database.run(job));
    }

    pub(super) fn open_database(self: &Rc<Self>, path: &Path, fuse: Fuse) -> Box<dyn Worker> {
        Box::new(DatabaseHandle { disk: Rc::clone(self), path: path.into(), fuse })
    }
}

/// It does each job at once, unless they are held.
#[derive(Clone)]
struct DatabaseHandle {
    disk: Rc<Disk>,
    path: PathBuf,
    fuse: Fuse,
}

impl Worker for DatabaseHandle {
    fn run(&mut self, job: Job) {
        if let Some(held) = &mut *self.disk.held_jobs.borrow_mut() {
            return held.push((self.clone(), job));
        }
        let database = self.disk.database(&self.path);
        let mut database = database.borrow_mut();
        let is_stuck = !self.fuse.burn() || self.disk.check_room(&self.path).is_err();
        database.pragma_update(None, "query_only", is_stuck).unwrap();
        job(Ok(&mut database));
    }
}

struct Handle {
    disk: Rc<Disk>,
    path: PathBuf,
    fuse: Fuse,
}

impl Store for Handle {
    /// A crash leaves a part of it behind.
    fn append(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.disk.check_room(&self.path)?;
        if !self.fuse.has_blown() {
            let part = self.disk.writes.get() as usize * 37 % bytes.len().max(1);
            let written = if self.fuse.burn() { bytes } else { &bytes[..part] };
            self.disk.edit(&self.path, |file| file.extend(written));
        }
        Ok(())
    }

    fn replace(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.disk.check_room(&self.path)?;
        if self.fuse.burn() {
            self.disk.put(&self.path, bytes);
        }
        Ok(())
    }

    fn compact(&mut self, bytes: &[u8]) {
        let _ = self.replace(bytes);
    }

    fn truncate(&mut self, length: usize) -> Result<(), String> {
        if self.fuse.burn() {
            self.disk.edit(&self.path, |file| file.truncate(length));
        }
        Ok(())
    }

    /// As on a system that cannot.
    fn reserve(&mut self, _: u64) {}

    fn remove(self: Box<Self>) {
        if self.fuse.burn() {
            self.disk.files.borrow_mut().remove(&self.path);
        }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(file) = self.disk.files.borrow_mut().get_mut(&self.path) {
            file.is_locked = false;
        }
    }
}
