//! A list of buttons, choices and text fields, of which menus are made.

use smart_default::SmartDefault;

use crate::term::completion::{CompletePath, Completion};
use crate::term::frame::{Frame, columns};
use crate::term::geometry::Rect;
use crate::term::input::{Input, Key, Spot, cycled};
use crate::term::keymap::Keymap;
use crate::term::text_field::TextField;
use crate::term::theme::Tone;

const LABEL_COLUMNS: i32 = 14;

enum Widget {
    Button,
    Choice(String),
    Text(TextField),
}

pub struct Row<Id> {
    pub id: Id,
    label: String,
    widget: Widget,
    /// Shown while the row is selected.
    note: String,
    starts_group: bool,
    is_path: bool,
    leads_to_top: bool,
}

impl<Id> Row<Id> {
    fn new(id: Id, label: &str, widget: Widget) -> Self {
        let (label, note) = (label.into(), String::new());
        Self { id, label, widget, note, starts_group: false, is_path: false, leads_to_top: false }
    }

    pub fn button(id: Id, label: &str) -> Self {
        Self::new(id, label, Widget::Button)
    }

    pub fn choice(id: Id, label: &str, value: impl ToString) -> Self {
        Self::new(id, label, Widget::Choice(value.to_string()))
    }

    pub fn text(id: Id, label: &str, field: &TextField) -> Self {
        Self::new(id, label, Widget::Text(field.clone()))
    }

    /// A text field in which Tab completes the name of a file.
    pub fn path(id: Id, label: &str, field: &TextField) -> Self {
        Self { is_path: true, ..Self::text(id, label, field) }
    }

    pub fn note(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Enter moves from it to the first row, which is the button that goes on.
    pub fn leading_to_top(self) -> Self {
        Self { leads_to_top: true, ..self }
    }

    /// What Tab would complete. In an empty field it moves on, as in any other row.
    fn typed_path(&self) -> Option<String> {
        match &self.widget {
            Widget::Text(field) if self.is_path => field.filled(),
            _ => None,
        }
    }

    /// Leaves a blank line above.
    pub fn apart(self) -> Self {
        Self { starts_group: true, ..self }
    }
}

pub enum Change<Id> {
    /// A button was pressed, or Enter in a text field.
    Pressed(Id),
    Stepped(Id, i32),
    Edited(Id, TextField),
    Back,
}

impl<Id> Change<Id> {
    /// The same change for a part of the form that has ids of its own, if it concerns that part.
    pub fn narrowed<T>(self, part_id: impl Fn(Id) -> Option<T>) -> Option<Change<T>> {
        Some(match self {
            Self::Pressed(id) => Change::Pressed(part_id(id)?),
            Self::Stepped(id, steps) => Change::Stepped(part_id(id)?, steps),
            Self::Edited(id, field) => Change::Edited(part_id(id)?, field),
            Self::Back => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(i32),
    Step(i32),
    Press,
    Complete,
    Back,
}

/// Remembers the selected row by its id, so the selection stays put when other rows come and go.
#[derive(SmartDefault)]
pub struct Form<Id> {
    selected: Option<Id>,
    /// Whether a text field has been chosen or typed in, so that the pointer must not move on.
    holds_focus: bool,
    /// The names that Tab could not choose between, until the next key.
    choices: Option<String>,
}

impl<Id: Clone + PartialEq> Form<Id> {
    fn select(&mut self, id: Id) {
        self.selected = Some(id);
    }

    fn index(&self, rows: &[Row<Id>]) -> usize {
        rows.iter().position(|row| Some(&row.id) == self.selected.as_ref()).unwrap_or(0)
    }

    pub fn is_typing(&self, rows: &[Row<Id>]) -> bool {
        matches!(rows[self.index(rows)].widget, Widget::Text(_))
    }

    pub fn keymap(&self, rows: &[Row<Id>], escape: &str) -> Keymap<Action> {
        let mut keys = Keymap::new();
        let row = &rows[self.index(rows)];
        let tab = if row.typed_path().is_some() { None } else { Some((Key::Tab, 1)) };
        let moves = [(Key::Up, -1), (Key::Down, 1), (Key::BackTab, -1)].into_iter().chain(tab);
        keys.group("↑↓", moves.map(|(key, rows)| (key, Action::Move(rows))), "move");
        match row.widget {
            Widget::Button => keys.bind(&[Key::Enter, Key::SPACE], Action::Press, "choose"),
            Widget::Choice(_) => {
                let steps = [(Key::Left, -1), (Key::Right, 1), (Key::Enter, 1), (Key::SPACE, 1)];
                keys.group("←→", steps.map(|(key, step)| (key, Action::Step(step))), "change")
            }
            Widget::Text(_) => {
                keys.group("type", [], "to edit");
                // This binds nothing where Tab moves.
                keys.bind(&[Key::Tab], Action::Complete, "complete");
                keys.bind(&[Key::Enter], Action::Press, "done")
            }
        };
        keys.esc(Action::Back, escape);
        keys
    }

    /// `rows` is never empty.
    pub fn input(
        &mut self,
        input: &Input,
        rows: &[Row<Id>],
        out: &mut Vec<impl From<CompletePath>>,
    ) -> Option<Change<Id>> {
        match input {
            Input::Hover(Spot::Row(row) | Spot::Step(row, _)) if !self.holds_focus => {
                self.select(rows.get(*row)?.id.clone());
                None
            }
            Input::Hover(_) | Input::Drag(_) => None,
            _ => {
                self.choices = None;
                let change = self.act(input, rows, out);
                self.holds_focus = self.is_typing(rows);
                change
            }
        }
    }

    fn act(
        &mut self,
        input: &Input,
        rows: &[Row<Id>],
        out: &mut Vec<impl From<CompletePath>>,
    ) -> Option<Change<Id>> {
        match input {
            Input::Click(Spot::Row(row) | Spot::Step(row, _)) => {
                self.select(rows.get(*row)?.id.clone());
            }
            Input::Completion(completion) => return self.complete(completion, rows),
            _ => {}
        }
        let index = self.index(rows);
        let Row { id, widget, .. } = &rows[index];
        if let Widget::Text(field) = widget {
            let mut field = field.clone();
            if field.edit(input) {
                self.select(id.clone());
                return Some(Change::Edited(id.clone(), field));
            }
        }
        let action = match (input, widget) {
            (Input::Click(Spot::Step(_, step)), _) => Action::Step(*step),
            (Input::Click(_), Widget::Button) => Action::Press,
            (Input::Click(_), Widget::Choice(_)) => Action::Step(1),
            (Input::Scroll(rows), _) => Action::Move(*rows),
            _ => self.keymap(rows, "").action(input)?,
        };
        match action {
            Action::Move(steps) => self.select(rows[cycled(index, steps, rows.len())].id.clone()),
            Action::Step(step) => return Some(Change::Stepped(id.clone(), step)),
            Action::Press if rows[index].leads_to_top => self.selected = None,
            Action::Press => return Some(Change::Pressed(id.clone())),
            Action::Complete => out.push(CompletePath(rows[index].typed_path()?).into()),
            Action::Back => return Some(Change::Back),
        }
        None
    }

    fn complete(&mut self, completion: &Completion, rows: &[Row<Id>]) -> Option<Change<Id>> {
        let Completion { typed, completed, choices } = completion;
        let index = self.index(rows);
        let Row { id, widget: Widget::Text(field), .. } = &rows[index] else { return None };
        if field.text() != *typed {
            return None;
        }
        if choices.len() > 1 {
            self.choices = Some(list(choices));
        } else if completed == typed {
            // There is nothing to add, so Tab does what it does in other rows.
            self.select(rows[cycled(index, 1, rows.len())].id.clone());
            return None;
        }
        let mut field = field.clone();
        field.set(completed);
        Some(Change::Edited(id.clone(), field))
    }

    /// Gives back the selected row's note, for the caller to draw.
    pub fn draw<'a>(&'a self, frame: &mut Frame, mut area: Rect, rows: &'a [Row<Id>]) -> &'a str {
        let selected = self.index(rows);
        let gaps = rows.iter().filter(|row| row.starts_group).count();
        let first = (selected + gaps + 1).saturating_sub(area.height as usize).min(selected);
        for (index, row) in rows.iter().enumerate().skip(first) {
            area.cut_top(i32::from(row.starts_group && index > first));
            let mut line = area.cut_top(1);
            let is_selected = index == selected;
            let label = if matches!(row.widget, Widget::Button) {
                line
            } else {
                line.part(0, 0, LABEL_COLUMNS, 1)
            };
            frame.spot(line, Spot::Row(index));
            draw_row(frame, label, index, &row.label, is_selected);
            line.cut_left(LABEL_COLUMNS + 1);
            match &row.widget {
                Widget::Button => {}
                Widget::Text(field) if field.filled().is_none() && !is_selected => {
                    frame.text(line, "  –", Tone::Faint)
                }
                Widget::Text(field) => {
                    field.draw(frame, line.part(2, 0, line.width, 1), Tone::Strong, is_selected)
                }
                Widget::Choice(value) => {
                    let tone = if is_selected { Tone::Accent } else { Tone::Faint };
                    // A click on the row steps forward, so a near miss would go the wrong way.
                    frame.spot(Rect { x: line.x - 2, width: 2, ..line }, Spot::Step(index, -1));
                    frame.link(&mut line, "◄ ", tone, Spot::Step(index, -1));
                    frame.write(&mut line, value, Tone::Strong);
                    frame.link(&mut line, " ►", tone, Spot::Step(index, 1));
                }
            }
        }
        self.choices.as_ref().unwrap_or(&rows[selected].note)
    }
}

/// As many names as fit on a line, and how many more there are.
fn list(names: &[String]) -> String {
    const COLUMNS: i32 = 60;
    let mut line = String::new();
    for (index, name) in names.iter().enumerate() {
        if index > 0 && columns(&line) + columns(name) > COLUMNS {
            return format!("{line}and {} more", names.len() - index);
        }
        line += &format!("{name}  ");
    }
    line.trim_end().into()
}

/// One line of any list.
pub fn draw_row(frame: &mut Frame, line: Rect, index: usize, label: &str, is_selected: bool) {
    let (tone, marker) = if is_selected { (Tone::Selected, '►') } else { (Tone::Text, ' ') };
    frame.fill(line, tone);
    frame.text(line, &format!("{marker} {label}"), tone);
    frame.spot(line, Spot::Row(index));
}
