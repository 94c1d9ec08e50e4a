//! What lies over the menu or a game and takes its keys, and the questions that the app asks.

use super::session::Session;
use crate::base::choices::Skill;
use crate::base::name::Name;
use crate::ui::command::Command;
use crate::ui::dialog::Dialog;
use crate::ui::prompt::Prompt;

pub enum Overlay {
    Help,
    Dialog(Dialog),
    Prompt(Prompt),
}

pub fn pause(session: &dyn Session, choices: Vec<(String, Command)>) -> Dialog {
    let venue = session.venue();
    let invitation = venue
        .addresses
        .first()
        .map(|address| format!("Friends join with: parlor --join {address}\n"));
    let cost = session
        .cost_of_leaving()
        .map(|cost| format!("If you leave: {}{}", cost[..1].to_lowercase(), &cost[1..]));
    let text: String = invitation.into_iter().chain(cost).collect();
    let mut dialog =
        Dialog::new("Menu", text.trim_end()).choice("Back to the game", None).choices(choices);
    // Shoddy Sense seats a new bot in the lobby, and a game with no network never goes there.
    let has_use_for_bot =
        venue.is_open || session.people().iter().any(|model| model.wars().is_some());
    if venue.is_in_charge && has_use_for_bot {
        dialog = dialog.choice("Add a bot", Some(Command::ChooseBot));
    }
    if venue.is_in_charge {
        dialog = dialog.choice("Remove a player", Some(Command::ChooseRemoval));
    }
    dialog
        .choice("Leave for the main menu", Some(Command::Leave))
        .choice("Quit parlor", Some(Command::Quit))
}

pub fn confirm_quit(cost: &str) -> Dialog {
    Dialog::new("Quit?", cost)
        .choice("Quit (Ctrl-C again)", Some(Command::Quit))
        .choice("Keep playing", None)
}

pub fn choose_bot() -> Dialog {
    let skills = [Skill::Normal, Skill::Easy, Skill::Hard];
    Dialog::new("Add a bot", "")
        .choices(skills.map(|skill| (skill.to_string(), Command::AddBot(skill))))
}

pub fn choose_removal(names: Vec<Name>) -> Dialog {
    let text = if names.is_empty() { "Nobody else is here." } else { "" };
    let removals = names.into_iter().map(|name| (format!("Remove {name}"), Command::Remove(name)));
    Dialog::new("Remove a player", text).choice("Remove nobody", None).choices(removals)
}
