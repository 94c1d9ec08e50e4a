//! The picture sets that are compiled in.

use std::sync::OnceLock;

use super::picture::PictureSet;
use super::sheet;
use crate::base::{text, words};

words!(Builtin { Classic = "classic", Easy = "easy", Faces = "faces" });

impl Builtin {
    pub const fn about(self) -> &'static str {
        match self {
            Self::Classic => "creatures, food, tools and more",
            Self::Easy => "for children and first games",
            Self::Faces => "look-alikes, for a hard game",
        }
    }

    /// Each set is parsed only once, since the menu asks for it in every frame.
    pub fn pictures(self) -> PictureSet {
        static PARSED: [OnceLock<PictureSet>; Builtin::ALL.len()] =
            [const { OnceLock::new() }; Builtin::ALL.len()];
        PARSED[self as usize].get_or_init(|| self.parse()).clone()
    }

    fn parse(self) -> PictureSet {
        let sheet = match self {
            Self::Classic => include_str!("../../images/classic.txt"),
            Self::Easy => include_str!("../../images/easy.txt"),
            Self::Faces => include_str!("../../images/faces.txt"),
        };
        let pictures = sheet::parse(&text::decode(sheet.as_bytes()));
        pictures.expect("a built-in sheet is well formed").into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::base::Square;
    use crate::pictures::picture::Squares;

    fn blacks(set: Builtin) -> Vec<Squares> {
        set.pictures().iter().map(|(_, picture)| picture.black).collect()
    }

    fn smallest_difference(pictures: &[Squares]) -> usize {
        let pairs =
            (0..pictures.len()).flat_map(|a| (0..a).map(move |b| (pictures[a], pictures[b])));
        pairs.map(|(a, b)| a.len() + b.len() - 2 * a.common(b).len()).min().unwrap()
    }

    /// The most attacks that halving can take, however ties between squares are broken.
    fn attacks_to_find(pictures: &[Squares]) -> usize {
        let black_at =
            |square| pictures.iter().fold(0, |bits, it| bits << 1 | u64::from(it.contains(square)));
        let answers: Vec<u64> = Square::all().map(black_at).collect();
        depth((1 << pictures.len()) - 1, &answers, &mut HashMap::new())
    }

    /// `left` and each of `answers` hold a bit for each picture.
    fn depth(left: u64, answers: &[u64], solved: &mut HashMap<u64, usize>) -> usize {
        if left.count_ones() <= 3 {
            return left.count_ones() as usize - 1;
        }
        if let Some(&depth) = solved.get(&left) {
            return depth;
        }
        let gap = |black: &u64| (left & black).count_ones().abs_diff((left & !black).count_ones());
        let least = answers.iter().map(gap).min().unwrap();
        let sides = answers
            .iter()
            .filter(|black| gap(black) == least)
            .flat_map(|it| [left & it, left & !it]);
        let deepest = 1 + sides.map(|side| depth(side, answers, solved)).max().unwrap();
        solved.insert(left, deepest);
        deepest
    }

    #[test]
    fn the_default_set_is_large_distinct_and_quick_to_search() {
        let pictures = blacks(Builtin::Classic);
        assert!(pictures.len() >= 50);
        assert!(smallest_difference(&pictures) >= 6);
        assert!(attacks_to_find(&pictures) <= 7);
    }

    #[test]
    fn the_easy_set_is_small_and_the_faces_look_alike() {
        let (easy, faces) = (blacks(Builtin::Easy), blacks(Builtin::Faces));
        assert_eq!((easy.len(), attacks_to_find(&easy)), (16, 4));
        assert_eq!(faces.len(), 48);
        assert!((1..6).contains(&smallest_difference(&faces)));
    }
}
