//! Pictures that are being drawn, with their history. It knows nothing of screens or of files.

use std::collections::{HashMap, VecDeque};

use super::picture::{Picture, PictureSet, Squares};
use crate::base::limits;

const UNDO_STEPS: usize = 200;
/// A new picture is called this, with a number, until it is given a name.
const UNNAMED: &str = "picture ";

/// A change to the squares of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The black squares afterwards.
    pub black: Squares,
    /// Whether it carries on from the last stroke, as in a drag, so that one undo takes back both.
    pub continues: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    /// Never empty.
    pictures: Vec<Picture>,
    /// The place of the picture that is open for drawing.
    open: usize,
}

#[derive(Debug)]
pub struct Draft {
    state: State,
    /// The oldest first.
    past: VecDeque<State>,
    undone: Vec<State>,
}

/// There was no room for another picture.
#[derive(Debug, PartialEq)]
pub struct Full;

impl Draft {
    /// A draft of no pictures gets a blank one.
    pub fn new(pictures: PictureSet) -> Self {
        let mut state = State { pictures: pictures.into_iter().collect(), open: 0 };
        if state.pictures.is_empty() {
            state.pictures.push(state.unnamed(Squares::default()));
        }
        Self { state, past: VecDeque::new(), undone: Vec::new() }
    }

    pub fn pictures(&self) -> &[Picture] {
        &self.state.pictures
    }

    pub fn open_index(&self) -> usize {
        self.state.open
    }

    pub fn open_picture(&self) -> &Picture {
        &self.state.pictures[self.state.open]
    }

    pub fn turn_to(&mut self, index: usize) {
        self.state.open = index.min(self.state.pictures.len() - 1);
    }

    /// For each picture, the place of another that has the same squares.
    pub fn twins(&self) -> Vec<Option<usize>> {
        let mut twins = vec![None; self.pictures().len()];
        let mut firsts = HashMap::new();
        for (index, picture) in self.pictures().iter().enumerate() {
            let first = *firsts.entry(picture.black).or_insert(index);
            // Blank pictures have yet to be drawn, so it is no news that they are alike.
            if first != index && !picture.is_blank() {
                twins[index] = Some(first);
                twins[first].get_or_insert(index);
            }
        }
        twins
    }

    pub fn draw(&mut self, Stroke { black, continues }: Stroke) {
        if continues {
            self.state.pictures[self.state.open].black = black;
        } else {
            self.change(|state| state.pictures[state.open].black = black);
        }
    }

    /// A name with nothing in it changes nothing.
    pub fn rename(&mut self, name: &str) {
        let renamed = Picture::new(name, self.open_picture().black);
        if !renamed.name.is_empty() {
            self.change(|state| state.pictures[state.open] = renamed);
        }
    }

    /// Starts a new picture from these squares, after the open one.
    pub fn add(&mut self, black: Squares) -> Result<(), Full> {
        self.check_room(1)?;
        self.change(|state| {
            let picture = state.unnamed(black);
            state.open += 1;
            state.pictures.insert(state.open, picture);
        });
        Ok(())
    }

    /// Puts pictures after the open one, or in its place if that is untouched. Opens the first.
    pub fn insert(&mut self, pictures: Vec<Picture>) -> Result<(), Full> {
        if pictures.is_empty() {
            return Ok(());
        }
        let open = self.open_picture();
        let replaced = usize::from(open.is_blank() && is_unnamed(open));
        self.check_room(pictures.len() - replaced)?;
        self.change(|state| {
            let after = state.open + 1;
            state.open = after - replaced;
            state.pictures.splice(state.open..after, pictures);
        });
        Ok(())
    }

    /// Deleting the only picture leaves a blank one.
    pub fn delete(&mut self) {
        self.change(|state| {
            state.pictures.remove(state.open);
            if state.pictures.is_empty() {
                state.pictures.push(state.unnamed(Squares::default()));
            }
            state.open = state.open.min(state.pictures.len() - 1);
        });
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// It also turns to the picture that was changed.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.undone.push(std::mem::replace(&mut self.state, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.past.push_back(std::mem::replace(&mut self.state, later));
        }
    }

    fn check_room(&self, more: usize) -> Result<(), Full> {
        if self.pictures().len() + more > limits::PICTURES { Err(Full) } else { Ok(()) }
    }

    /// An edit that changes nothing is not a step to undo.
    fn change(&mut self, edit: impl FnOnce(&mut State)) {
        let before = self.state.clone();
        edit(&mut self.state);
        if self.state != before {
            if self.past.len() == UNDO_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(before);
            self.undone.clear();
        }
    }
}

impl State {
    /// A picture with a name that no other has.
    fn unnamed(&self, black: Squares) -> Picture {
        let mut number = self.pictures.len() + 1;
        while self.pictures.iter().any(|other| other.name == format!("{UNNAMED}{number}")) {
            number += 1;
        }
        Picture::new(&format!("{UNNAMED}{number}"), black)
    }
}

/// Whether a picture still has the name that it was given when it was added.
pub fn is_unnamed(picture: &Picture) -> bool {
    picture.name.strip_prefix(UNNAMED).is_some_and(|number| number.parse::<usize>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Square;

    /// The first `count` squares are black.
    fn run_of(count: usize) -> Squares {
        Square::all().take(count).collect()
    }

    fn draft(names: &[&str]) -> Draft {
        Draft::new((1..).zip(names).map(|(n, name)| Picture::new(name, run_of(n))).collect())
    }

    fn names(draft: &Draft) -> Vec<&str> {
        draft.pictures().iter().map(|picture| picture.name.as_str()).collect()
    }

    #[test]
    fn every_kind_of_change_is_undone_and_redone() {
        let edits: [fn(&mut Draft); 5] = [
            |draft| draft.draw(Stroke { black: run_of(50), continues: false }),
            |draft| draft.rename("cat"),
            |draft| draft.add(run_of(7)).unwrap(),
            |draft| draft.insert(vec![Picture::new("dog", run_of(9))]).unwrap(),
            Draft::delete,
        ];
        let mut draft = draft(&["a", "b"]);
        let mut states = vec![draft.state.clone()];
        for edit in edits {
            edit(&mut draft);
            assert_ne!(Some(&draft.state), states.last());
            states.push(draft.state.clone());
        }
        for earlier in states.iter().rev().skip(1) {
            draft.undo();
            assert_eq!(&draft.state, earlier);
        }
        assert!(!draft.can_undo());
        for later in &states[1..] {
            draft.redo();
            assert_eq!(&draft.state, later);
        }
    }

    #[test]
    fn undo_takes_back_a_whole_drag_and_turns_to_its_picture() {
        let mut draft = draft(&["a", "b"]);
        draft.draw(Stroke { black: run_of(5), continues: false });
        draft.draw(Stroke { black: run_of(6), continues: true });
        draft.turn_to(1);
        draft.undo();
        assert_eq!(draft.open_picture(), &Picture::new("a", run_of(1)));
    }

    #[test]
    fn a_new_change_ends_redoing_but_an_empty_one_does_not() {
        let mut draft = draft(&["a"]);
        draft.rename("b");
        draft.undo();
        draft.rename("a");
        draft.rename(" ");
        assert!(draft.can_redo() && !draft.can_undo());
        draft.rename("c");
        assert!(!draft.can_redo());
    }

    #[test]
    fn there_is_always_a_picture_and_new_ones_have_names_of_their_own() {
        let mut draft = draft(&["a"]);
        draft.delete();
        draft.add(run_of(1)).unwrap();
        draft.turn_to(0);
        draft.delete();
        draft.add(run_of(2)).unwrap();
        assert_eq!(names(&draft), ["picture 2", "picture 3"]);
    }

    #[test]
    fn what_is_brought_in_replaces_only_an_untouched_picture() {
        let mut draft = draft(&[]);
        draft.insert(vec![Picture::new("cat", Squares::default())]).unwrap();
        draft.insert(vec![Picture::new("dog", run_of(1)), Picture::new("ox", run_of(2))]).unwrap();
        assert_eq!((names(&draft), draft.open_index()), (vec!["cat", "dog", "ox"], 1));
    }

    #[test]
    fn twins_point_at_each_other() {
        let mut draft = draft(&["a", "b"]);
        for black in [run_of(0), run_of(0), run_of(1)] {
            draft.add(black).unwrap();
        }
        assert_eq!(draft.twins(), [Some(3), None, None, Some(0), None]);
    }

    #[test]
    fn a_full_book_takes_no_more() {
        let mut draft = draft(&["a"; limits::PICTURES]);
        assert_eq!(draft.add(run_of(1)), Err(Full));
        assert_eq!(draft.insert(vec![Picture::new("b", run_of(1))]), Err(Full));
        assert!(!draft.can_undo());
    }
}
