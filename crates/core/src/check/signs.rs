//! What a program's output shows beside its moves: a crash, placeholders, or a total.

use crate::read::Spot;

/// As runtimes spell them, which is not how people speak of them. `^` is the start of a line,
/// or the end of a prompt.
const ENDLESS_RECURSION: [&str; 13] = [
    "^RecursionError: ",
    "java.lang.StackOverflowError",
    "^RangeError: Maximum call stack size exceeded",
    "' has overflowed its stack",
    ") has overflowed its stack",
    "^fatal error: stack overflow",
    "^Fatal error: exception Stack_overflow",
    "^Stack overflow.",
    "^Process is terminated due to StackOverflowException",
    "stack level too deep (",
    "^ERROR: LoadError: StackOverflowError",
    "^Error: C stack usage",
    "^Error: evaluation nested too deeply",
];
const OTHER_CRASHES: [&str; 20] = [
    "^Traceback (most recent call last)",
    "^Exception in thread \"",
    "^Unhandled exception",
    "^Unhandled Exception",
    "^Segmentation fault",
    "Segmentation fault: 11",
    " Segmentation fault  ",
    "(core dumped)",
    " panicked at ",
    "^panic: ",
    "^terminate called ",
    "^PHP Fatal error: ",
    "^Node.js v",
    "^SyntaxError: ",
    "^IndentationError: ",
    "^TabError: ",
    "^TypeError: ",
    "^ReferenceError: ",
    " (NoMethodError)",
    " (NameError)",
];

/// A total's line has no other words than these.
const WORDS_OF_TOTAL: &str = "total moves steps count number no of the is are was were in it took \
                              solved done finished completed required needed made taken \
                              puzzle for with disks move";
const LONGEST_TOTAL: usize = 80;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Signs {
    /// The line that says most about a crash, and whether the stack overflowed.
    pub crash: Option<(u64, bool)>,
    /// The first line that is an unfilled format string, and how many there are.
    pub placeholders: Option<(u64, u64)>,
    /// The last total, and how many there are. Several are rather those of phases, or of other sizes.
    total: Option<u64>,
    totals: u64,
}

impl Signs {
    pub(crate) fn notice(&mut self, Spot { line, text }: Spot) {
        let Ok(text) = std::str::from_utf8(text) else { return };
        if let Some(total) = total_in(text) {
            (self.total, self.totals) = (Some(total), self.totals + 1);
        }
        if is_format_string(text) {
            self.placeholders.get_or_insert((line, 0)).1 += 1;
        }
        // Each sign has one of these, and most prose none.
        let is_hint = |at: &[u8]| {
            matches!(
                at,
                b"rror"
                    | b"xcep"
                    | b"rflo"
                    | b"ceba"
                    | b"faul"
                    | b"dump"
                    | b"anic"
                    | b"rmin"
                    | b"deep"
                    | b"e.js"
            )
        };
        if !text.as_bytes().windows(4).any(is_hint) {
            return;
        }
        let after_prompt = without_prompt(text);
        let has = |sign: &&str| match sign.strip_prefix('^') {
            Some(start) => text.starts_with(start) || after_prompt.starts_with(start),
            None => text.contains(sign),
        };
        if !matches!(self.crash, Some((_, true))) && ENDLESS_RECURSION.iter().any(has) {
            self.crash = Some((line, true));
        } else if self.crash.is_none() && (OTHER_CRASHES.iter().any(has) || is_compile_error(text))
        {
            self.crash = Some((line, false));
        }
    }

    /// The number of moves that the text gives as its total.
    pub(crate) fn total(&self) -> Option<u64> {
        self.total.filter(|_| self.totals == 1)
    }
}

/// A prompt such as `Enter n: ` ends no line, so what the program prints next follows it.
fn without_prompt(line: &str) -> &str {
    const WORDS_OF_PROMPT: [&str; 6] = ["enter", "input", "n", "disks", "discs", "rings"];
    let Some((prompt, rest)) = line.split_once([':', '?', '>', '=']) else { return line };
    let is_of_prompt = |word| WORDS_OF_PROMPT.iter().any(|known| known.eq_ignore_ascii_case(word));
    if prompt.is_empty() || prompt.split(' ').any(is_of_prompt) { rest.trim_start() } else { line }
}

/// `Hanoi.java:5: error: ';' expected`, as javac, GCC and Clang put it.
pub(crate) fn is_compile_error(line: &str) -> bool {
    let place = line.split_once(": error: ").and_then(|(place, _)| place.rsplit_once(':'));
    place.is_some_and(|(file, number)| file.contains('.') && number.parse::<u64>().is_ok())
}

/// `Move disk {n} from {a} to {b}` or `%c -> %c`, with no quote, which source code would have.
fn is_format_string(line: &str) -> bool {
    if memchr::memchr2(b'{', b'%', line.as_bytes()).is_none()
        || line.contains(['"', '\'', '`', '\\'])
    {
        return false;
    }
    let is_name =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let braces = line
        .split('{')
        .skip(1)
        .filter(|rest| rest.split_once('}').is_some_and(|(name, _)| is_name(name)));
    let percents = line.split('%').skip(1).filter(|rest| rest.starts_with(['d', 's', 'c', 'i']));
    braces.count() + percents.count() >= 2
}

/// `Total moves: 7`, `Solved 3 disks in 7 moves.`
fn total_in(line: &str) -> Option<u64> {
    if line.len() > LONGEST_TOTAL || !line.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let line = line.to_ascii_lowercase().replace(',', "");
    let is_punctuation = |character: char| " \t:=.!*#()".contains(character);
    let mut words = line.split(is_punctuation).filter(|word| !word.is_empty()).peekable();
    let (mut total, mut is_of_moves) = (None, false);
    while let Some(word) = words.next() {
        match word.parse() {
            Ok(_) if words.peek() == Some(&"disks") => {}
            Ok(number) if total.is_none() => total = Some(number),
            _ if WORDS_OF_TOTAL.split(' ').any(|known| known == word) => {
                is_of_moves |= ["total", "moves", "steps", "count"].contains(&word);
            }
            _ => return None,
        }
    }
    // "Total disks: 3" is the size, and "Moves for disks 3" a heading.
    let is_size = line.contains("disks") && !line.contains("moves") && !line.contains("steps");
    // "Moves needed: 7" may be true of the puzzle, however long the list is.
    let is_least =
        !line.contains("total") && (line.contains("needed") || line.contains("required"));
    total.filter(|_| is_of_moves && !is_size && !is_least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sign_of_a_crash_is_noticed() {
        for sign in ENDLESS_RECURSION.into_iter().chain(OTHER_CRASHES) {
            let mut signs = Signs::default();
            signs.notice(Spot { line: 1, text: sign.trim_start_matches('^').as_bytes() });
            assert!(signs.crash.is_some(), "{sign}");
        }
    }

    #[test]
    fn only_a_plain_total_is_one() {
        for line in ["Total moves: 7", "Solved 3 disks in 7 moves.", "Move count = 7", "7 steps"] {
            assert_eq!(total_in(line), Some(7), "{line}");
        }
        for line in
            ["Total disks: 7", "Move 7", "The first 7 moves", "Moves 1 2", "Moves for 7 disks:"]
        {
            assert_eq!(total_in(line), None, "{line}");
        }
    }
}
