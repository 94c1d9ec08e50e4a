//! What the user should know about a set that loaded, summed up in a line for each kind of thing.

use super::sample::Sample;
use crate::base::{limits, text};
use crate::pictures::Fault;

/// A line names this many files, and counts the rest.
const NAMED: usize = 4;
const NAME_CHARS: usize = 200;
const LINE_CHARS: usize = 2000;

#[derive(Default)]
pub struct Notes {
    /// For each kind of fault, the first file's fault and all the files.
    left_out: Vec<(Fault, Vec<String>)>,
    /// The picture that was left out, and the earlier one that it is the same as.
    twins: Vec<(String, String)>,
    /// For each source that had too many pictures, what was taken of them.
    samples: Vec<String>,
    fitted: Vec<String>,
    read_with_loss: Vec<String>,
}

impl Notes {
    pub fn left_out(&mut self, file: &str, fault: Fault) {
        match self.left_out.iter_mut().find(|(first, _)| first.is_like(&fault)) {
            Some((_, files)) => files.push(short(file)),
            None => self.left_out.push((fault, vec![short(file)])),
        }
    }

    pub fn twin(&mut self, left_out: &str, kept: &str) {
        self.twins.push((short(left_out), short(kept)));
    }

    pub fn sampled(&mut self, source: &str, sample: Sample) {
        if sample.size() < sample.total {
            let (size, total, source) = (sample.size(), sample.total, short(source));
            self.samples.push(format!("{size} of the {total} pictures in {source}"));
        }
    }

    pub fn fitted(&mut self, file: &str) {
        self.fitted.push(short(file));
    }

    pub fn read_with_loss(&mut self, file: &str) {
        self.read_with_loss.push(short(file));
    }

    /// Why there are fewer pictures than files.
    pub fn losses(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.samples.is_empty() {
            let (samples, most) = (listed(&self.samples), limits::PICTURES);
            lines.push(format!(
                "took an even sample of {samples}, since a set holds at most {most}"
            ));
        }
        for (fault, files) in &self.left_out {
            let mut line = format!("left out {}, which {fault}", files[0]);
            if files.len() > 1 {
                line += &format!(". The same goes for {}", listed(&files[1..]));
            }
            lines.push(text::clean_to(&line, LINE_CHARS));
        }
        match &self.twins[..] {
            [] => {}
            [(twin, kept)] => lines.push(format!(
                "left out {twin}, which is the same picture as {kept}, \
                 so no attack tells them apart"
            )),
            twins => {
                let pairs: Vec<_> =
                    twins.iter().map(|(twin, kept)| format!("{twin} (same as {kept})")).collect();
                lines.push(format!("left out {} twins: {}", twins.len(), listed(&pairs)));
            }
        }
        lines
    }

    /// The most pressing come first.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.losses();
        if !self.read_with_loss.is_empty() {
            lines.push(format!(
                "try --fit: much of {} is lost, since only black counts at that size",
                listed(&self.read_with_loss)
            ));
        }
        if !self.fitted.is_empty() {
            lines.push(format!("fitted {} to the 10x10 grid", listed(&self.fitted)));
        }
        lines
    }
}

fn short(file: &str) -> String {
    text::clean_to(file, NAME_CHARS)
}

/// "a", "a and b", or "a, b, c, d and 7 more".
fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if first.len() <= NAMED => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..NAMED].join(", "), names.len() - NAMED),
    }
}
