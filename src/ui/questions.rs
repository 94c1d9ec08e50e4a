//! The dialogs that any game may need: its menu, quitting, and managing the table.

use std::path::PathBuf;

use super::command::{AppCommand, Command, HostCommand};
use super::invitation;
use super::screen::{Dialog, GameView};
use super::server::{ServerCommand, TableNumber};
use super::ssh::SeatRequest;
use crate::base::{Name, PersonId, Skill};
use crate::games::{Launch, Setup};
use crate::host::room::Role;
use crate::ui::command::Answer;

/// The menu that Esc opens in a game. The game adds `choices` of its own.
pub fn game_menu(
    game: &GameView,
    cost_of_leaving: Option<&str>,
    choices: Vec<(String, Command)>,
) -> Dialog {
    let hosting = game.hosting;
    if hosting.is_replay {
        return replay_menu();
    }
    let mut lines = Vec::new();
    // On a server, friends come through its menu.
    if let Some(room) =
        game.people.values().next().map(|model| model.room()).filter(|_| hosting.table.is_none())
    {
        lines.extend(invitation::lines(hosting, room));
        lines.extend(hosting.way_back.as_ref().and_then(|way_back| way_back.advice(&room.me)));
    }
    if let Some(cost) = cost_of_leaving {
        lines.push(format!("If you leave: {}{}", cost[..1].to_lowercase(), &cost[1..]));
    }
    let mut dialog = Dialog::new("Menu", &lines.join("\n")).choice("Back to the game", None);
    if hosting.is_in_charge && game.people.values().any(|model| model.room().series.party.is_some())
    {
        dialog = dialog.choice("Skip ahead in the party", Some(Command::open(confirm_skip())));
    }
    dialog = dialog.choices(choices);
    // Shoddy Sense seats a new bot in the lobby, and a game with no network never goes there.
    let has_use_for_bot =
        hosting.is_open || game.people.values().any(|model| model.takes_bots_in_play());
    if hosting.is_in_charge && has_use_for_bot {
        dialog = dialog.choice("Add a bot", Some(choose_bot()));
    }
    if hosting.is_in_charge {
        dialog = dialog
            .choice("Remove a player", Some(HostCommand::ChooseRemoval.into()))
            .choice("Next game", Some(HostCommand::ChooseNext.into()));
    }
    if hosting.is_in_charge && hosting.is_open {
        dialog = dialog.choice("End the evening", Some(Command::open(confirm_end())));
    }
    if let Some((number, is_private)) = hosting.table {
        return finish_server_menu(dialog, number, is_private, game);
    }
    if hosting.way_back.is_some() {
        return finish_guest_menu(dialog, game);
    }
    dialog
        .choice("Leave for the main menu", Some(Command::Leave))
        .choice("Quit parlor", Some(Command::Quit))
}

/// Ends the menu of a game with a guest's choices. A guest has no main menu to leave for.
fn finish_guest_menu(dialog: Dialog, game: &GameView) -> Dialog {
    let change_of_role = game.people.get(PersonId::FIRST).map(|model| {
        let name = model.room().me.clone();
        if model.room().is_watching() {
            ("Take a seat, and play".into(), Command::SeatRequest(SeatRequest::Play(name)))
        } else {
            ("Give up my seat, and watch".into(), Command::SeatRequest(SeatRequest::Watch(name)))
        }
    });
    dialog
        .choice("Settings for this visit", Some(Command::OpenSettings))
        .choices(change_of_role)
        .choice("Leave", Some(Command::Leave))
}

fn finish_server_menu(
    mut dialog: Dialog,
    table: TableNumber,
    is_private: bool,
    game: &GameView,
) -> Dialog {
    if game.hosting.is_in_charge {
        let label =
            if is_private { "Open the table to anyone" } else { "Close the table to others" };
        dialog = dialog
            .choice("Invite someone", Some(ServerCommand::ChooseInvitee.into()))
            .choice(label, Some(ServerCommand::SetPrivate(!is_private).into()));
    }
    if game.people.values().any(|model| model.room().is_watching()) {
        dialog = dialog
            .choice("Take a seat, and play", Some(ServerCommand::Sit(table, Role::Player).into()));
    }
    dialog
        .choice("Settings", Some(Command::OpenSettings))
        .choice("Leave for the main menu", Some(Command::Leave))
}

fn replay_menu() -> Dialog {
    Dialog::new("Menu", "")
        .choice("Go on watching", None)
        .choice("Leave the replay", Some(Command::Leave))
        .choice("Quit parlor", Some(Command::Quit))
}

fn confirm_skip() -> Dialog {
    Dialog::new(
        "Skip ahead?",
        "Everyone goes on to what is next. A game that is under way does not count.",
    )
    .choice("Play on", None)
    .choice("Skip it", Some(HostCommand::Skip.into()))
}

pub fn confirm_end() -> Dialog {
    let text = "Everyone is shown the final standings. A game that is under way does not count.";
    Dialog::new("End the evening?", text)
        .choice("Play on", None)
        .choice("End it, and name the champion", Some(AppCommand::EndSeries.into()))
}

pub fn confirm_quit(cost_of_leaving: &str) -> Dialog {
    Dialog::new("Quit?", cost_of_leaving)
        .choice("Quit (Ctrl-C again)", Some(Command::Quit))
        .choice("Keep playing", None)
}

pub fn choose_bot() -> Command {
    let choice = |skill: Skill| (skill.to_string(), HostCommand::AddBot(skill).into());
    let choices = [Skill::Normal, Skill::Easy, Skill::Hard].map(choice);
    Command::open(Dialog::new("Add a bot", "").choices(choices))
}

/// `kept` are the roster's seats that only the computer that took them can have.
pub fn choose_removal(here: Vec<Name>, removed: Vec<Name>, kept: Vec<Name>) -> Dialog {
    let text = if here.is_empty() { "Nobody else is here." } else { "" };
    let mut dialog = Dialog::new("Remove a player", text).choice("Remove nobody", None);
    if !kept.is_empty() {
        dialog = dialog.choice("Release a seat", Some(Command::open(choose_release(kept))));
    }
    let returns = removed
        .into_iter()
        .map(|name| (format!("Let {name} back in"), HostCommand::Readmit(name).into()));
    let removals =
        here.into_iter().map(|name| (format!("Remove {name}"), HostCommand::Remove(name).into()));
    dialog.choices(returns).choices(removals)
}

fn choose_release(names: Vec<Name>) -> Dialog {
    let text = "Whoever next joins under the name gets the seat and its score, from any computer.";
    let releases = names
        .into_iter()
        .map(|name| (format!("Release {name}"), HostCommand::Release(name).into()));
    Dialog::new("Release a seat", text).choice("Release none", None).choices(releases)
}

/// For a host whose last evening, in the save at `path`, never came to its end.
pub fn continue_or_begin(setup: Setup, path: PathBuf, about: &str) -> Dialog {
    let start = |setup| Some(AppCommand::Start(Box::new(Launch::Play(setup))).into());
    let text = format!(
        "The last evening that you hosted has not ended. Its points, its game and everyone's \
         seats are saved.\n\n{about}"
    );
    Dialog::new("Continue your last evening?", &text)
        .choice("Continue it", start(Setup { save: Some(path), ..setup.clone() }))
        .choice("Start a new one", start(setup))
        .on_escape(Some(Command::Quit))
}

/// Staying out is the first choice, so that a key meant for the game cannot agree.
pub fn confirm_new_key(address: &str, key: String, was_seated: bool) -> Dialog {
    let what = if was_seated {
        format!(
            "The computer that answers at {address} now is not the one that you were playing \
             with. Your friend may have moved the game, or someone may be posing as them."
        )
    } else {
        format!(
            "Last time, a different computer answered at {address}. That is usual if you are at \
             another friend's today: many networks hand out the same addresses. But someone \
             could also be posing as your friend."
        )
    };
    let text = format!(
        "{what}\n\nNothing has been sent to it. To be sure, ask the host whether their lobby, Esc \
         menu or log shows this key:\n\nSHA256:{key}"
    );
    Dialog::new("Is this your friend's computer?", &text)
        .choice("Do not join", Some(Command::Leave))
        .choice("Yes, join it and remember it", Some(Command::Answer(Answer::TrustKey(key))))
        .on_escape(Some(Command::Leave))
}
