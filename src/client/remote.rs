//! A visit to a server by `--join`. The server draws the screens, as it does for a guest by SSH.

use std::time::Duration;

use crate::base::{Time, seconds};
use crate::system::{LinkId, Links, SystemEvent};
use crate::term::canvas::Canvas;
use crate::term::relay::{self, Event, Request};
use crate::term::{Abilities, RawInput, Rendered};
use crate::wire::Events;

/// A frame answers every input, so a server that sends none for this long is lost.
const PATIENCE: Duration = seconds(8);
const MOST_LAST_WORDS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Well,
    /// The last words say why.
    Badly,
    /// The link has broken, or the server is restarting.
    Lost,
}

pub struct RemoteScreen {
    link: LinkId,
    events: Events,
    /// The frame that is arriving, and the last one that was whole.
    arriving: Canvas,
    whole: Canvas,
    size: (u16, u16),
    rings_bell: bool,
    is_flying: bool,
    /// How many times the server has asked whether its frames have arrived.
    answers_owed: usize,
    answer_due: Option<Time>,
    pub is_stale: bool,
    pub last_words: Vec<String>,
    pub ending: Option<Ending>,
}

impl RemoteScreen {
    /// `events` are those that the link has brought already.
    pub fn new(link: LinkId, events: Events) -> Self {
        let (arriving, whole, size, rings_bell, answer_due, last_words, ending) =
            Default::default();
        let mut screen = Self {
            link,
            events,
            arriving,
            whole,
            size,
            rings_bell,
            is_flying: false,
            answers_owed: 0,
            answer_due,
            is_stale: true,
            last_words,
            ending,
        };
        screen.receive(&[]);
        screen
    }

    pub fn resize(
        &mut self,
        (columns, rows): (u16, u16),
        abilities: Abilities,
        links: &mut dyn Links,
    ) {
        (self.size, self.is_stale) = ((columns, rows), true);
        links.send(
            self.link,
            format!("{}\n", Request::Terminal { columns, rows, abilities }).into(),
        );
    }

    pub fn send(&mut self, input: RawInput, now: Time, links: &mut dyn Links) {
        if let RawInput::Key(_) | RawInput::Down(_) = input {
            self.answer_due.get_or_insert(now + PATIENCE);
        }
        links.send(self.link, format!("{}\n", Request::of(input)).into());
    }

    pub fn handle(&mut self, event: SystemEvent, links: &mut dyn Links) {
        match event {
            SystemEvent::Received(_, bytes) => {
                self.receive(bytes);
                for _ in 0..std::mem::take(&mut self.answers_owed) {
                    links.send(self.link, format!("{}\n", Request::Seen).into());
                }
            }
            SystemEvent::Finished(_) | SystemEvent::Broken(..) => {
                _ = self.ending.get_or_insert(Ending::Lost)
            }
            _ => {}
        }
    }

    fn receive(&mut self, bytes: &[u8]) {
        self.answer_due = None;
        self.events.push(bytes);
        while let Some(line) = self.events.next() {
            match Event::parse(&String::from_utf8_lossy(line)) {
                Some(Event::Ask) => self.answers_owed += 1,
                Some(Event::Frame(rings_bell, is_flying)) => {
                    self.is_flying = is_flying;
                    self.whole.clone_from(&self.arriving);
                    self.rings_bell |= rings_bell;
                    self.is_stale = true;
                }
                Some(Event::Line(words)) if self.last_words.len() < MOST_LAST_WORDS => {
                    self.last_words.push(words)
                }
                Some(Event::End(is_well)) => {
                    self.ending = Some(if is_well { Ending::Well } else { Ending::Badly })
                }
                Some(event) => relay::apply(&event, &mut self.arriving),
                None => {}
            }
        }
        if self.events.is_overrun() {
            (self.last_words, self.ending) =
                (vec!["The server has sent nonsense.".into()], Some(Ending::Badly));
        }
    }

    pub fn advance(&mut self, now: Time) {
        if self.answer_due.is_some_and(|due| due <= now) {
            self.ending.get_or_insert(Ending::Lost);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.ending.map(|_| Time::START).or(self.answer_due)
    }

    pub fn draw(&mut self) -> Rendered {
        self.is_stale = false;
        let (columns, rows) = self.size;
        let is_fitting = (self.whole.width, self.whole.height) == (columns.into(), rows.into());
        let canvas =
            if is_fitting { self.whole.clone() } else { relay::fitted(&self.whole, columns, rows) };
        Rendered {
            canvas,
            rings_bell: std::mem::take(&mut self.rings_bell),
            is_flying: self.is_flying,
        }
    }

    pub fn hang_up(&self, links: &mut dyn Links) {
        links.hang_up(self.link);
    }
}
