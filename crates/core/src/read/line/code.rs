//! Telling source code from what it prints.
//!
//! ```text
//! print("Move disk 1 from A to C")
//! ```

/// How lines of code begin, and lines of English do not.
const OPENINGS: [&str; 24] = [
    "def ",
    "fn ",
    "pub fn ",
    "func ",
    "function ",
    "void ",
    "public ",
    "private ",
    "static ",
    "int main",
    "class ",
    "return ",
    "yield ",
    "import ",
    "#include",
    "print",
    "println",
    "printf",
    "puts ",
    "echo ",
    "console.",
    "System.out",
    "cout",
    "std::",
];

pub(crate) fn is_code(line: &str) -> bool {
    let line = line.trim();
    if line.is_empty() {
        return false;
    }
    let is_branch = ["if ", "elif ", "for ", "while "].iter().any(|word| line.starts_with(word))
        && line.contains(['=', '<', '{']);
    let opens =
        |opening: &&str| opening.as_bytes()[0] == line.as_bytes()[0] && line.starts_with(opening);
    is_branch || OPENINGS.iter().any(opens) && line.contains(['(', '"', '<', ';']) || is_call(line)
}

/// `hanoi(3, 'A', 'C', 'B')` or `moves.append((a, c))`; not `move(1, A, C)`.
fn is_call(line: &str) -> bool {
    if !line.trim_end_matches([';', ':', ' ', '{']).ends_with(')') {
        return false;
    }
    let called =
        line.split_once('(').map(|(before, _)| before.rsplit("= ").next().unwrap_or(before));
    let is_name = |name: &str| {
        name.len() > 1
            && name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"._".contains(&byte))
    };
    let makes_move = |name: &str| {
        ["move", "movedisk", "move_disk", "movedisc", "disk", "step"]
            .contains(&&*name.to_lowercase())
    };
    called.is_some_and(|name| is_name(name) && !makes_move(name))
}

/// Whether the indented lines below this line of code are its body.
pub(crate) fn opens_block(line: &str) -> bool {
    line.trim_end().ends_with([':', '{'])
}

#[cfg(test)]
mod tests {
    use super::is_code;

    #[test]
    fn code_is_told_from_output() {
        for line in [
            "def hanoi(n, source, target):",
            "  print(f'Move {a} to {b}')",
            "moves = solve(3, 0, 2, 1)",
        ] {
            assert!(is_code(line), "{line}");
        }
        for line in
            ["move(1, A, C)", "return disk 1 to A", "moves = [(1, 0, 2)]", "A -> C (disk 1)"]
        {
            assert!(!is_code(line), "{line}");
        }
    }
}
