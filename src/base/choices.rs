//! What players choose from, each with the one word that flags, files and the wire use for it.

/// An enum whose variants are written and read as words, in any case.
macro_rules! words {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal),+ $(,)? }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$note])* $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                let found = Self::ALL.iter().find(|it| it.word().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| format!("choose from {}", [$($word),+].join(", ")))
            }
        }
    };
}
pub(crate) use words;

words!(GameKind { Sense = "sense", Wars = "wars" });

impl GameKind {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Sense => "Shoddy Sense",
            Self::Wars => "StahrWars",
        }
    }
}

words!(
    /// What scores and who wins. All else about a mode is in its `ModeInfo`, which its game lists.
    Mode { Classic = "classic", Chase = "chase", Race = "race", Conquest = "conquest", Drawing = "drawing" }
);

words!(Pace { Live = "live", Turns = "turns", Free = "free" });

words!(Switch { Off = "off", On = "on" });

words!(#[derive(Default)] Skill { Easy = "easy", #[default] Normal = "normal", Hard = "hard" });
