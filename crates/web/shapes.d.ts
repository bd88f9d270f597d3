// Generated from src/shapes.rs by: UPDATE_EXPECT=1 cargo test -p hanoi-web
import type { Report } from "../core/report";
export type Point = [number, number];
export type Position = { 
/**
 * Bottom first.
 */
stacks: Array<Array<number>>, letters: string, point: Point | null, };
export type Move = { disk: number, from: number, to: number, text: string, };
export type Setup = { disks: number, pegs: number, rules: string, 
/**
 * The moves that they allow, such as "AB".
 */
allowed: Array<string>, start: Position, goal: Position, };
export type GameState = { position: Position, moves: number, 
/**
 * Whether the player had a hint, or had a move made for them.
 */
had_help: boolean, 
/**
 * Nor was a move refused, so the game may count as a best result.
 */
is_unaided: boolean, is_perfect: boolean, can_undo: boolean, can_redo: boolean, is_untouched: boolean, is_restarted: boolean, minimum: string | null, presumed: boolean, remaining: string | null, solved: boolean, summary: string, wrong_peg: string | null, waiting: boolean, finishing: boolean, };
export type Reaction = { "kind": "ignored" } | { "kind": "picked-up", disk: number, } | { "kind": "put-back", disk: number, } | { "kind": "moved", step: Move, } | { "kind": "retraced", step: Move, } | { "kind": "led", step: Move, } | { "kind": "already-won" } | { "kind": "nothing-to-undo" } | { "kind": "nothing-to-redo" } | { "kind": "restarted" } | { "kind": "restart-undone" } | { "kind": "hint", step: Move, } | { "kind": "search" } | { "kind": "finishing", moves: number, } | { "kind": "stopped" } | { "kind": "empty-peg", peg: string, } | { "kind": "illegal", disk: number, why: string, } | { "kind": "too-long-to-finish" };
export type Frame = { move: Move | null, position: Position, };
export type Moment = { 
/**
 * How many there are from this move to the next.
 */
count: number, calls: Array<string>, caption: string | null, 
/**
 * The function's lines as far as the innermost call reaches them, and the current one.
 */
function: Array<string>, line: number | null, 
/**
 * The smallest and the largest disk that it carries, and their target.
 */
carried: [number, number, number] | null, 
/**
 * From left to right, which is the order of their moves. Only a small tower has one.
 */
tree: Array<TreeCall>, };
export type TreeCall = { text: string, step: Move, is_open: boolean, has_moved: boolean, 
/**
 * The step and the moment at which it is called.
 */
called_at: [number, number], };
export type Recorded = { leaps: Array<[number, number]>, isSolved: boolean, moves: number, ownMoves: number, hasMove: boolean, };
export type GraphNode = { letters: string, point: Point, 
/**
 * Where its moves lead.
 */
next: Array<Point>, };
export type Graded = { report: Report, headline: string, advice: string | null, remarks: Array<string>, attempts: Array<string>, played: Array<number>, 
/**
 * What was graded: with any goal, the one that the list was credited with.
 */
setup: Setup, 
/**
 * A game log states its own puzzle.
 */
is_of_other_puzzle: boolean, peg_labels: Array<string>, offending_disk: number | null, likely_disks: number | null, names_disk_zero: boolean, 
/**
 * The characters before the faulty move.
 */
fault_offset: number, 
/**
 * Of a chat, the text whose lines the report counts.
 */
reply: string | null, };
export type Numbered = { number: string, moves: Array<number>, };
