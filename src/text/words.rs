//! What a game calls its coins, castle, waves, lives and score.

use super::titled;

/// Each is `None` if the game uses our word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Words {
    pub coins: Option<String>,
    /// The word that replaces "castle".
    pub keep: Option<String>,
    pub wave: Option<String>,
    pub lives: Option<String>,
    pub score: Option<String>,
    /// What the attack key does. Only the name of that key uses this.
    pub fire: Option<String>,
}

impl Words {
    /// Puts the game's words into one of our own sentences. The sentence must not use any of
    /// these words in another sense, such as "points" as a verb.
    pub fn reword(&self, sentence: &str) -> String {
        let mut reworded = String::new();
        for piece in sentence.split_inclusive(|c: char| !c.is_alphabetic()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
            match self.own_word(&word.to_ascii_lowercase()) {
                Some(own) if word.starts_with(char::is_uppercase) => reworded += &titled(&own),
                Some(own) => reworded += &own,
                None => reworded += word,
            }
            reworded += &piece[word.len()..];
        }
        reworded
    }

    fn own_word(&self, ours: &str) -> Option<String> {
        match ours {
            "coins" => self.coins.clone(),
            "coin" => self.coins.as_deref().map(singular),
            "castle" => self.keep.clone(),
            "wave" => self.wave.clone(),
            "waves" => self.wave.as_deref().map(plural),
            "lives" => self.lives.clone(),
            "score" | "points" => self.score.clone(),
            _ => None,
        }
    }
}

fn singular(word: &str) -> String {
    word.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(word).into()
}

fn plural(word: &str) -> String {
    if word.ends_with('s') { word.into() } else { format!("{word}s") }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only whole words change. They keep their capital letter, and suit their number.
    #[test]
    fn whole_words_are_replaced() {
        let words =
            Words { coins: Some("gems".into()), wave: Some("round".into()), ..Words::default() };
        let reworded = words.reword("Waves: 1 coin, 2 coins; a wavelet, the castle, wave");
        assert_eq!(reworded, "Rounds: 1 gem, 2 gems; a wavelet, the castle, round");
    }
}
