//! What the tests of each mode's screens share.

pub fn assert_fit_the_narrowest_place(lessons: &[&str]) {
    for lesson in lessons {
        // The notes have a margin on each side, and so has the lesson.
        let lines = crate::term::frame::wrap(lesson, super::layout::NARROWEST_NOTES - 4);
        assert!(lines.len() <= super::tutorial::LESSON_ROWS as usize, "{lesson}");
    }
}
