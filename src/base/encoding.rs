//! How events, requests and records are written and read. Each is declared once, so that the two
//! cannot differ.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::choices::{GameKind, Mode, Pace};
use super::fields::{Fields, or_empty};
use super::name::Name;
use super::square::GridSquare;
use super::{limits, text};

/// No true list is longer than the map of a universe, and a false one must not fill the memory.
pub const LONGEST_LIST: usize = 256;

/// A value that takes one or more fields of a line. It writes the colon before each.
pub trait Field: Sized {
    fn read(fields: &mut Fields) -> Option<Self>;
    fn write(&self, f: &mut Formatter) -> fmt::Result;
}

/// A value of which a list takes the rest of a line.
pub trait Item: Field {}

/// Implements [`Field`] for types that are written as they are displayed, and read by `$read`.
macro_rules! displayed {
    ($($type:ty),+) => {
        $crate::base::encoding::displayed!($crate::base::fields::Fields::parse => $($type),+);
    };
    ($read:path => $($type:ty),+) => {$(
        impl $crate::base::encoding::Field for $type {
            fn read(fields: &mut $crate::base::fields::Fields) -> Option<Self> {
                $read(fields)
            }

            fn write(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, ":{self}")
            }
        }
    )+};
}

/// Implements [`Field`] for a struct, with its fields in this order.
macro_rules! record {
    ($type:ty { $($field:ident),+ } $(if $is_valid:expr)?) => {
        impl $crate::base::encoding::Item for $type {}

        impl $crate::base::encoding::Field for $type {
            fn read(fields: &mut $crate::base::fields::Fields) -> Option<Self> {
                $(let $field = $crate::base::encoding::Field::read(fields)?;)+
                Some(Self { $($field),+ })$(.filter($is_valid))?
            }

            fn write(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                $($crate::base::encoding::Field::write(&self.$field, f)?;)+
                Ok(())
            }
        }
    };
}

/// An enum whose variants are each written as a word, and then their fields in order. A line is
/// read as the first variant that fits it.
macro_rules! lines {
    ($(#[$meta:meta])* $name:ident {$(
        $(#[$doc:meta])*
        $word:literal => $variant:ident
            $(($($item:ident: $item_type:ty),+))? $({ $($field:ident: $type:ty),+ })?,
    )+}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$doc])* $variant $(($($item_type),+))? $({ $($field: $type),+ })?,)+
        }

        const _: () = {
            use $crate::base::{encoding::Field, fields::Fields};

            impl $name {
                #[allow(dead_code, reason = "some are only read as part of a line")]
                pub fn parse(line: &str) -> Option<Self> {
                    Self::read(&mut Fields::new(line))
                }

                fn read_variant(fields: &mut Fields) -> Option<Self> {
                    $(let variant = fields.after($word, |_rest| Some(Self::$variant
                        $(($(<$item_type as Field>::read(_rest)?),+))?
                        $({ $($field: Field::read(_rest)?),+ })?
                    ));
                    if variant.is_some() {
                        return variant;
                    })+
                    None
                }
            }
            $crate::base::encoding::displayed!($name::read_variant => $name);

            impl std::fmt::Display for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    match self {
                        $(Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                            f.write_str($word)?;
                            $($(Field::write($item, f)?;)+)?
                            $($(Field::write($field, f)?;)+)?
                        })+
                    }
                    Ok(())
                }
            }
        };
    };
}
pub(crate) use displayed;
pub(crate) use lines;
pub(crate) use record;

displayed!(u8, u16, u32, usize, Name, GameKind, Mode, Pace, GridSquare<10>, GridSquare<16>);
displayed!(free_text => String);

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

impl<A: Field, B: Field> Item for (A, B) {}

/// They share one field, with commas between them.
impl Field for Vec<Name> {
    fn read(fields: &mut Fields) -> Option<Self> {
        fields.list()
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        text::joined(self, ",").write(f)
    }
}

impl<T: Item> Field for Vec<T> {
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
