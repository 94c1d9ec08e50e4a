//! Failures of the system, in words.

/// The system's words for a failure, without its number.
pub fn reason(error: &std::io::Error) -> String {
    let words = error.to_string().to_lowercase();
    words.split(" (os error").next().unwrap_or_default().trim_end_matches('.').to_owned()
}
