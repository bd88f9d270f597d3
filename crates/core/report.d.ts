// Generated from src/check/as_json.rs by: UPDATE_EXPECT=1 cargo test -p hanoi-core --lib
export type Report = { verdict: Verdict, optimal: boolean | null, proven: boolean, moves: number | null, legal_moves: number | null, optimal_moves: Count | null, remaining: Count | null, first_mistake: number | null, analysis_complete: boolean, error: Fault | null, rules: string | null, start: Array<Array<number>> | null, goal: Array<Array<number>> | null, position: Array<Array<number>> | null, read_as: ReadAs | null, better_move: { disk: number, from: string | number, to: string | number } | null, diagnosis: Diagnosis | null, feedback: string, like: string | null, false_position: Fault | null, violations?: number | null, own_moves?: number | null, auto_moves?: number | null, hints?: number | null, undos?: number | null, restarts?: number | null, attempts?: Array<AttemptSummary> | null, };
export type Verdict = "solved" | "wrong-peg" | "unfinished" | "illegal" | "unreadable" | "invalid";
export type Diagnosis = "other-size" | "spare-and-goal-swapped" | "from-and-to-swapped" | "call-missing" | "move-before-calls" | "move-after-calls" | "wrong-base-case" | "wrong-arguments" | "step-as-disk" | "wrong-disk-number" | "move-missing" | "early-return" | "printed-twice" | "format-string" | "no-output" | "endless" | "crashed" | "wrong-total" | "fixed-size" | "parity";
export type Count = number | string;
export type Fault = { move: number | null, line: number | null, message: string, reason: string, text: string | null, };
export type ReadAs = { form: string | null, peg_names: string | null, peg_names_from: Numbering | null, lines: [number, number] | null, move_lines: Array<[number, number]>, lists_found: number, truncated: boolean, cut_off: boolean, in_answer_element: boolean, leading_steps: boolean, skipped: Skipped, };
export type Numbering = "option" | "list" | "count-line" | "no-difference";
export type Skipped = { count: number, 
/**
 * In the order of their lines.
 */
first: Array<Mention>, };
export type Mention = { line: number, text: string, why: string, };
export type AttemptSummary = { lines: [number, number], 
/**
 * The characters before its first move.
 */
offset: number, in_thinking: boolean, is_answer: boolean, verdict: Verdict, moves: number, legal_moves: number, };
