//! Drawing the editor: the grid, with the name, the other pictures and the tools beside it.

use super::grid::Tool;
use super::layout::{Layout, TOOL_COLUMNS, TOOLS, tools_across};
use super::state::{Editor, Purpose};
use crate::pictures::draft;
use crate::term::{Frame, Key, Rect, Spot, Tone, title_bar};

const SLIDES: [(char, &str); 4] = [('h', "←"), ('j', "↓"), ('k', "↑"), ('l', "→")];

pub fn draw_title(editor: &Editor, frame: &mut Frame, area: Rect, is_saved: bool) {
    let mut bar = title_bar(frame, area, "Draw pictures");
    if is_saved {
        frame.write_right(&mut bar, " saved ", Tone::Bar);
    } else {
        frame.write_right(&mut bar, " NOT SAVED ", Tone::Urgent);
    }
    if let Purpose::Sheet(title) = &editor.purpose {
        frame.text(bar, &format!("  {title}"), Tone::Bar);
    }
}

/// Draws all but the title. `failure` is why the last change could not be saved.
pub fn draw_editor(editor: &Editor, frame: &mut Frame, area: Rect, failure: Option<&str>) {
    let layout = Layout::new(area);
    let draft = &editor.draft;
    // On the ground, black squares at the edge of the grid would not show.
    frame.fill(layout.grid, Tone::Button);
    frame.spot(area, Spot::Margin);

    editor.grid.draw(frame, layout.grid, draft.open_picture().black);
    draw_name(editor, frame, layout.name);
    let twins = draft.twins();
    let is_twin = |index: usize| twins[index].is_some();
    layout.panel(draft).draw_with(frame, draft.pictures(), Some(draft.open_index()), is_twin);
    let (status, tone) = status(editor, &twins, failure);
    frame.text(layout.status, &format!(" {status} "), tone);
    if editor.naming.is_some() {
        // A click only accepts the name, so no button is shown that would seem to do more.
        frame.spot(area, Spot::Margin);
    } else {
        draw_tools(editor, frame, layout.tools);
    }
}

fn draw_name(editor: &Editor, frame: &mut Frame, mut line: Rect) {
    if editor.naming.is_some() {
        frame.write(&mut line, "Name  ", Tone::Faint);
    } else {
        frame.link(&mut line, "Name  ", Tone::Faint, Spot::Key(Key::Char('n')));
    }
    match &editor.naming {
        Some(field) => field.draw(frame, line, Tone::Strong, true),
        None => {
            let name = &editor.draft.open_picture().name;
            frame.link(&mut line, name, Tone::Strong, Spot::Key(Key::Char('n')));
        }
    }
}

fn draw_tools(editor: &Editor, frame: &mut Frame, mut area: Rect) {
    let mut slides = area.cut_bottom(1);
    let across = tools_across(area);
    for (index, (key, label)) in (0..).zip(TOOLS) {
        let tone = match (key, editor.grid.tool()) {
            ('p', Some(Tool::Pen)) | ('e', Some(Tool::Eraser)) => Tone::Urgent,
            ('u', _) if !editor.draft.can_undo() => Tone::Faint,
            ('r', _) if !editor.draft.can_redo() => Tone::Faint,
            _ => Tone::Text,
        };
        let label = if key == 'f' && editor.is_for_round() { "finished" } else { label };
        let mut line = area.part(1 + index % across * 11, index / across, TOOL_COLUMNS + 1, 1);
        draw_button(frame, &mut line, key, label, tone);
    }
    slides.cut_left(1);
    for (key, arrow) in SLIDES {
        draw_button(frame, &mut slides, key, arrow, Tone::Text);
        slides.cut_left(2);
    }
    frame.text(slides, "slide", Tone::Faint);
}

fn draw_button(frame: &mut Frame, line: &mut Rect, key: char, label: &str, tone: Tone) {
    let spot = Spot::Key(Key::Char(key));
    let area = frame.write(line, &format!("{key} "), Tone::Strong);
    frame.spot(area, spot.clone());
    frame.link(line, label, tone, spot);
}

/// The one thing that it is most useful to say now.
fn status(editor: &Editor, twins: &[Option<usize>], failure: Option<&str>) -> (String, Tone) {
    let draft = &editor.draft;
    let open = draft.open_picture();
    let name = |index: usize| &draft.pictures()[index].name;
    if let Some(why) = failure {
        return (format!("Not saved: {why}. Press s to try again."), Tone::Urgent);
    }
    if let Some(remark) = &editor.remark {
        return (remark.clone(), Tone::Text);
    }
    if let Some(twin) = twins[draft.open_index()] {
        let warning =
            format!("= A twin of {}. Change a square, or a game leaves one out.", name(twin));
        return (warning, Tone::Urgent);
    }
    if let Some((one, other)) = (0..).zip(twins).find_map(|(one, twin)| Some((one, (*twin)?))) {
        let warning = format!("= Twins: {} and {}. A game leaves one out.", name(one), name(other));
        return (warning, Tone::Urgent);
    }
    let advice = match editor.grid.tool() {
        Some(Tool::Pen) => "The pen is down: the arrows draw. Press p to lift it.",
        Some(Tool::Eraser) => "The eraser is down: the arrows erase. Press e to lift it.",
        None if editor.naming.is_some() && editor.is_for_round() => {
            "Type a name, which every picture needs, and press Enter."
        }
        None if editor.naming.is_some() => "Type a name, and press Enter.",
        None if open.is_blank() => "Click or drag to paint, or use the arrows and Space.",
        None if draft::is_unnamed(open) && editor.is_for_round() => {
            return ("Press n to name this picture, or nobody can guess it.".into(), Tone::Urgent);
        }
        None if draft::is_unnamed(open) => "Press n to name this picture.",
        None if editor.is_for_round() && draft.pictures().len() < 2 => {
            "Press a to draw another, or f if you have finished."
        }
        None if editor.is_for_round() => "Press f when you have finished.",
        None if draft.pictures().len() < 2 => "A game needs two pictures. Press a to add another.",
        None => "Tab or a click turns to another picture.",
    };
    (advice.into(), Tone::Faint)
}
