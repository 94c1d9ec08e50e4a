//! A temporary home folder, which is also where parlor runs.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Removed with its last clone.
#[derive(Clone)]
pub struct Home(Rc<PathBuf>);

impl Home {
    /// It holds `shapes.txt`, the sheet of [`super::sense::SHAPES`].
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("parlor-e2e-{}-{}", std::process::id(), COUNT.fetch_add(1, Relaxed));
        let home = Self(std::env::temp_dir().join(name).into());
        fs::create_dir(&*home.0).unwrap();
        home.write("shapes.txt", super::sense::sheet());
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        if Rc::strong_count(&self.0) == 1 {
            let _ = fs::remove_dir_all(&*self.0);
        }
    }
}
