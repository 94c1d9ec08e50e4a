//! Surviving a panic in a library that is fed a stranger's file. Any other panic ends the program.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// The result of `work`, or `None` if it panicked. Such a panic is not reported.
pub fn contain<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_contained() {
                report(panic);
            }
        }));
    });
    IS_CONTAINED.set(true);
    let result = panic::catch_unwind(work);
    IS_CONTAINED.set(false);
    result.ok()
}

/// Whether a panic on this thread will be caught, so that a panic hook should let it be.
pub fn is_contained() -> bool {
    IS_CONTAINED.get()
}
