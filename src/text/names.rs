//! The words for an enum's variants, as configs, scripts and state lines spell them.

pub(crate) trait Named: Copy + PartialEq + 'static {
    /// Each variant with its word.
    const WORDS: &[(Self, &str)];

    fn word(self) -> &'static str;

    /// Returns the variant with this word, ignoring letter case.
    fn named(word: &str) -> Option<Self> {
        let found = Self::WORDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(word));
        found.map(|&(variant, _)| variant)
    }
}

/// Gives an enum `ALL`, `name` and `Named`. A variant that is left out is a compile error.
macro_rules! names {
    ($visibility:vis $enum:ident { $($variant:ident $word:literal),* $(,)? }) => {
        impl $enum {
            #[allow(dead_code, reason = "not every enum is gone through")]
            pub(crate) const ALL: [Self; [$($word),*].len()] = [$(Self::$variant),*];

            /// Its name in configs and in the state line.
            $visibility const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl $crate::text::names::Named for $enum {
            const WORDS: &[(Self, &str)] = &[$((Self::$variant, $word)),*];

            fn word(self) -> &'static str {
                self.name()
            }
        }
    };
}
pub(crate) use names;
