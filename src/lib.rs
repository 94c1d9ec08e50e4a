#![allow(dead_code)]
mod base;
mod host;
mod sense;
mod wars;
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
