#![allow(dead_code)]
mod base;
mod sense;
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
