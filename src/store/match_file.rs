//! The file of a duel's match. The store knows its format, but only `duel/` can play its moves.

use super::Format;
use crate::pack::Pack;
use crate::pack::json::Json;
use crate::text;
use serde::Deserialize;
use serde_json::value::RawValue;

pub(crate) const FORMAT: Format = Format { name: "gremlins-duel", version: 1, noun: "match" };

/// What the store needs in order to write a match. `Duel` implements it.
pub(crate) trait Match: Send + Sync {
    fn pack(&self) -> &Pack;

    /// Returns the whole file. `pack` is the JSON from `StoredPack::write`.
    fn to_json_with(&self, pack: Json) -> Json;
}

/// The keys of a match's file, apart from those of its pack.
#[derive(Deserialize)]
pub(crate) struct MatchFile<'a> {
    pub level: usize,
    pub seed: String,
    pub players: [String; 2],
    pub checksum: String,
    #[serde(borrow)]
    pub moves: Vec<&'a RawValue>,
}

impl<'a> MatchFile<'a> {
    /// An error is the reason for refusing the file.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        FORMAT.open(text)?;
        serde_json::from_str(text).map_err(|error| FORMAT.damaged(error))
    }
}

/// Whether a file says that it is a match, even if the rest is damaged.
pub(crate) fn is_match(bytes: &[u8]) -> bool {
    FORMAT.is_claimed_by(&text::decode(bytes).0)
}
