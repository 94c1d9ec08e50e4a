//! A request as it was typed: which one it is, its arguments, its echo, and its refusal.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use crate::base::encoding::Field;
use crate::base::{Fields, text, words};

/// How an argument is written in the echo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arg {
    /// In lower case.
    Word,
    /// A coordinate in upper case, or else a word.
    Square,
    /// As given.
    Name,
    /// As given, without spaces round the commas.
    Names,
    /// As given, and the rest of the line.
    Text,
    /// Like text, and left out of the echo.
    Secret,
}

/// How one request is written: its first word, and the arguments that follow.
#[derive(Debug)]
pub struct Syntax {
    pub verb: &'static str,
    args: &'static [Arg],
    /// What to send instead, for a refusal of bad arguments.
    usage: &'static str,
}

impl Syntax {
    pub const fn new(verb: &'static str, args: &'static [Arg], usage: &'static str) -> Self {
        Self { verb, args, usage }
    }

    /// The usage without its explanation, such as `m:1|2|3|h`.
    pub fn forms(&self) -> String {
        let words = self.usage.split(' ').map(|word| word.trim_end_matches(','));
        let arguments = words.filter_map(|word| word.strip_prefix(self.verb)?.strip_prefix(':'));
        match text::joined(arguments, "|").as_str() {
            "" => self.verb.into(),
            arguments => format!("{}:{arguments}", self.verb),
        }
    }
}

/// A line whose first field is a known request. Its arguments may be anything.
#[derive(Clone, Copy, Debug)]
pub struct RawRequest<'a> {
    syntax: &'static Syntax,
    rest: Option<&'a str>,
}

impl<'a> RawRequest<'a> {
    pub fn find(line: &'a str, known: &'static [Syntax]) -> Option<Self> {
        let (verb, rest) = line.split_once(':').map_or((line, None), |(v, rest)| (v, Some(rest)));
        // Some libraries begin a stream, or each line, with a byte-order mark.
        let verb = verb.trim_start_matches('\u{feff}').trim();
        let syntax = known.iter().find(|syntax| syntax.verb.eq_ignore_ascii_case(verb))?;
        Some(Self { syntax, rest })
    }

    pub fn verb(&self) -> &'static str {
        self.syntax.verb
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.syntax
    }

    fn fields(&self) -> impl Iterator<Item = &'a str> {
        let most = match self.syntax.args.last() {
            Some(Arg::Text | Arg::Secret) => self.syntax.args.len(),
            _ => usize::MAX,
        };
        self.rest.into_iter().flat_map(move |rest| rest.splitn(most, ':')).map(str::trim)
    }

    fn kinds(&self) -> impl Iterator<Item = Arg> {
        self.syntax.args.iter().copied().chain(std::iter::repeat(Arg::Word))
    }

    /// The first character that no argument of its kind can hold.
    pub fn stray(&self) -> Option<char> {
        self.fields().zip(self.kinds()).find_map(|(field, kind)| {
            let is_plain = matches!(kind, Arg::Word | Arg::Square);
            field.chars().find(|&c| text::is_control(c) || (is_plain && !c.is_ascii()))
        })
    }

    /// The arguments, or a refusal unless there are exactly `N`.
    pub fn args<const N: usize>(&self) -> Result<[&'a str; N], Refusal> {
        let mut fields = self.fields();
        let mut args = [""; N];
        for arg in &mut args {
            *arg = fields.next().ok_or_else(|| self.misuse())?;
        }
        if fields.next().is_some() { Err(self.misuse()) } else { Ok(args) }
    }

    /// Parses the argument of a request that takes exactly one.
    pub fn arg<T: FromStr>(&self) -> Result<T, Refusal> {
        let [arg] = self.args()?;
        arg.parse().map_err(|_| self.misuse())
    }

    /// Reads it from its plain form, as a type that `lines!` has declared.
    pub fn read<T: Field>(&self) -> Result<T, Refusal> {
        let plain = self.to_string();
        let mut fields = Fields::new(&plain);
        T::read(&mut fields).filter(|_| fields.is_done()).ok_or_else(|| self.misuse())
    }

    /// Returns `request` if there are no arguments, and a refusal otherwise.
    pub fn bare<T>(&self, request: T) -> Result<T, Refusal> {
        self.args::<0>().map(|_| request)
    }

    pub fn misuse(&self) -> Refusal {
        Refusal::new(Code::Arg, format!("use {}", self.syntax.usage))
    }
}

/// Writes the request in its plain form, which is its echo.
impl fmt::Display for RawRequest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.syntax.verb)?;
        for (field, kind) in self.fields().zip(self.kinds()) {
            if kind == Arg::Secret {
                break;
            }
            f.write_char(':')?;
            let mut shown = field.chars().filter(|&c| !text::is_control(c));
            match kind {
                Arg::Square if field.contains(|c: char| c.is_ascii_digit()) => {
                    shown.try_for_each(|c| f.write_char(c.to_ascii_uppercase()))?;
                }
                Arg::Word | Arg::Square => {
                    shown.try_for_each(|c| f.write_char(c.to_ascii_lowercase()))?;
                }
                Arg::Names => {
                    f.write_str(&text::joined(text::clean(field).split(',').map(str::trim), ","))?;
                }
                Arg::Name | Arg::Text | Arg::Secret => shown.try_for_each(|c| f.write_char(c))?,
            }
        }
        Ok(())
    }
}

words!(Code {
    Syntax = "syntax",
    Arg = "arg",
    State = "state",
    Turn = "turn",
    Rule = "rule",
    Limit = "limit",
});

/// Why a request changed nothing.
#[derive(Clone, Debug, derive_more::Display, PartialEq)]
#[display("err:{code}:{why}")]
pub struct Refusal {
    pub code: Code,
    pub why: Cow<'static, str>,
}

impl Refusal {
    pub fn new(code: Code, why: impl Into<Cow<'static, str>>) -> Self {
        Self { code, why: why.into() }
    }
}

/// `Err` of a new [`Refusal`].
pub fn refuse<T>(code: Code, why: impl Into<Cow<'static, str>>) -> Result<T, Refusal> {
    Err(Refusal::new(code, why))
}

impl Field for Refusal {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(Self::new(fields.parse()?, String::read(fields)?))
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, ":{}:{}", self.code, self.why)
    }
}
