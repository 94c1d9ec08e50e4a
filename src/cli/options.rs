//! The flags that the games declare as their options. argh knows only the fixed flags, so these
//! are taken out of the arguments before it sees them.

use crate::base::choices::Switch;
use crate::games;
use crate::host::options::{AnyOption, Flag, Options};

/// The option that `flag` stands for.
pub fn find(flag: &str) -> Option<&'static dyn AnyOption> {
    let key = flag.strip_prefix("--")?;
    games::all_options().into_iter().find(|option| option.key() == key)
}

/// Sets an option whose flag was given. `next` gives its value, if it takes one.
pub fn read<'a>(
    option: &dyn AnyOption,
    next: impl FnOnce() -> Option<&'a str>,
    options: &mut Options,
) -> Result<(), String> {
    let key = option.key();
    let Flag::WithValue { .. } = option.flag() else {
        return option.parse_into(Switch::On.word(), options);
    };
    let value = next().ok_or_else(|| format!("No value provided for option '--{key}'."))?;
    let parsed = if options.is_chosen(option) {
        Err("duplicate values provided".into())
    } else {
        option.parse_into(value, options)
    };
    parsed.map_err(|why| format!("Error parsing option '--{key}' with value '{value}': {why}"))
}

/// Adds the options to argh's help, in its layout.
pub fn add_to_help(help: &str) -> String {
    let mut section = String::from("Game options:\n");
    for option in games::all_options() {
        let key = option.key();
        let (flag, help) = match option.flag() {
            Flag::WithValue { value_name, help } => (format!("--{key} <{value_name}>"), help),
            Flag::Switch { help } => (format!("--{key}"), help),
        };
        section += &format!("  {flag:17} {help}\n");
    }
    help.replacen("Examples:", &format!("{section}\nExamples:"), 1)
}
