//! Users' text and numbers, as they appear in messages.

/// The start of a user's text, with anything that could steer a terminal spelled out.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let text = text.trim();
    if text.len() <= most && is_plain_ascii(text) {
        return text.into();
    }
    let mut characters = text.chars();
    let mut shown = String::new();
    for character in characters.by_ref().take(most) {
        match character {
            '\t' => shown.push(' '),
            _ if character.is_control() || reorders_text(character) => {
                shown.extend(character.escape_default())
            }
            _ => shown.push(character),
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}

/// Whether the text is safe to print as it is, for the commonest reason.
pub(crate) fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

/// Whether the character changes the direction of the text after it.
pub(crate) fn reorders_text(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text as it appears inside a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 40))
}

/// Text between the tags of SVG or HTML.
pub(crate) fn markup_escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A number with its noun: "1 disk", "2 disks".
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub(crate) fn size_in_words(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
}
