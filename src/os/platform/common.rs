//! What the files of each system share.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows has no job control"))]
pub enum Signal {
    Stop,
    Suspend,
    Resume,
    Resize,
}

pub fn folder_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}
