//! How events are written and read. Each is declared once, so that the two cannot differ.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::chart::{Chart, Thing};
use super::ship::{Vitals, Weapon};
use super::space::{Heading, Place, Sector};
use super::team::Team;
use crate::base::choices::{Mode, Pace};
use crate::base::fields::{Fields, or_empty};
use crate::base::name::Name;
use crate::base::{limits, text};

/// No true list is longer than the map's, and a false one must not fill the memory.
pub const LONGEST_LIST: usize = Sector::COUNT;

/// A value that takes one or more fields of a line. It writes the colon before each.
pub trait Field: Sized {
    fn read(fields: &mut Fields) -> Option<Self>;
    fn write(&self, f: &mut Formatter) -> fmt::Result;
}

/// Implements [`Field`] for types that are written as they are displayed, and read by `$read`.
macro_rules! displayed {
    ($read:path: $($type:ty),+) => {$(
        impl Field for $type {
            fn read(fields: &mut Fields) -> Option<Self> {
                $read(fields)
            }

            fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, ":{self}")
            }
        }
    )+};
}

/// Implements [`Field`] for a struct, with its fields in this order.
macro_rules! record {
    ($type:ty { $($field:ident),+ } $(if $is_valid:expr)?) => {
        impl Field for $type {
            fn read(fields: &mut Fields) -> Option<Self> {
                $(let $field = Field::read(fields)?;)+
                Some(Self { $($field),+ })$(.filter($is_valid))?
            }

            fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
                $(self.$field.write(f)?;)+
                Ok(())
            }
        }
    };
}

/// An enum with `parse` and `Display`. A line is a variant's word, and then its fields in order.
macro_rules! events {
    ($name:ident {$(
        $(#[$doc:meta])*
        $word:literal => $variant:ident
            $(($($item:ident: $item_type:ty),+))? $({ $($field:ident: $type:ty),+ })?,
    )+}) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$doc])* $variant $(($($item_type),+))? $({ $($field: $type),+ })?,)+
        }

        impl $name {
            pub fn parse(line: &str) -> Option<Self> {
                let (word, mut fields) = Fields::of(line);
                match word {
                    $($word => Some(Self::$variant
                        $(($(<$item_type>::read(&mut fields)?),+))?
                        $({ $($field: <$type>::read(&mut fields)?),+ })?
                    ),)+
                    _ => None,
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $(Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        f.write_str($word)?;
                        $($($item.write(f)?;)+)?
                        $($($field.write(f)?;)+)?
                    })+
                }
                Ok(())
            }
        }
    };
}
pub(super) use {displayed, events, record};

displayed!(Fields::parse: u8, u32, Name, Mode, Pace, Sector, Heading, Weapon, Team);
displayed!(Place::from_fields: Place);
displayed!(Vitals::from_fields: Vitals);
displayed!(free_text: String);

fn free_text(fields: &mut Fields) -> Option<String> {
    Some(text::clean_to(fields.text(), limits::CHAT_CHARS))
}

impl Field for bool {
    fn read(fields: &mut Fields) -> Option<Self> {
        fields.flag()
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        u8::from(*self).write(f)
    }
}

impl<T: FromStr + Display> Field for Option<T> {
    fn read(fields: &mut Fields) -> Option<Self> {
        fields.optional()
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, ":{}", or_empty(self.as_ref()))
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some((A::read(fields)?, B::read(fields)?))
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        self.0.write(f).and_then(|()| self.1.write(f))
    }
}

/// It takes the rest of the line.
impl<T: Field> Field for Vec<T> {
    fn read(fields: &mut Fields) -> Option<Self> {
        let mut items = Vec::new();
        while !fields.is_done() {
            items.push(T::read(fields).filter(|_| items.len() < LONGEST_LIST)?);
        }
        Some(items)
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        self.iter().try_for_each(|item| item.write(f))
    }
}

/// Only its solid things are sent.
impl Field for Chart {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(Self::decode(fields.word()?).unwrap_or_default())
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        self.encode(Thing::is_solid).write(f)
    }
}
