//! Suggestions for a mistyped word.

use crate::error::quote;

/// The one of `known` that `written` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let fold =
        |word: &str| word.chars().take(64).filter(|c| !"-_".contains(*c)).collect::<String>().to_lowercase();
    let written = fold(written);
    let distance = |word: &str| {
        let word = fold(word);
        let edits = strsim::osa_distance(&written, &word);
        let is_part =
            written.len().min(word.len()) >= 4 && (word.contains(&written) || written.contains(&word));
        (edits <= word.len().max(3) / 3 || is_part).then_some(edits)
    };
    known.filter_map(|word| Some((distance(word)?, word))).min().map(|(_, word)| word)
}

pub(crate) fn did_you_mean(word: &str) -> String {
    format!("did you mean {}?", quote(word))
}
