// The JSON API, and the shapes of its answers.

import { UNREACHABLE, send } from "./transport.js";

/**
 * @typedef {"first" | "second"} Player
 * @typedef {{winner: Player | "draw" | null, plies: number | null, length?: number}} Value
 * @typedef {Value & {move: string, best: boolean}} Move
 * @typedef {Value & {moves: Move[], line?: string[]}} Probe
 * @typedef {{title: string, sets: {cells: string[], blocked: boolean}[]}} SetList
 * @typedef {{position: string, to_move: Player | null, left_in_turn: number, legal: string[], owned: string[][],
 *   completing: string[][], completed: string[], cut_off: string[],
 *   scores: number[] | null, remark: string | null, lists: SetList[],
 *   ending: Record<Player | "onlooker", string> | null}} Step
 * @typedef {{moves: {number: number, player: Player, move: string}[], positions: Step[]}} Replay
 * @typedef {{move: string, scores: (number | null)[], eliminated_by: string | null}} Judged
 * @typedef {{player: Player, count: number, total: number, sets: {cells: string[], weight: number}[]}} Weights
 * @typedef {{rules: string[], chosen: string[], moves: Judged[], weights: Weights | null, proved?: boolean}} Reasons
 * @typedef {{ply: number, index: number, move: string, rule: string | null, holding: string[]}} Blunder
 * @typedef {{strategy: string, side: Player, from: string, guarantees: string, best_possible: string,
 *   decisions: number, blunders: number, counterexample: string[] | null, first_blunder: Blunder | null}} Report
 * @typedef {[number, number]} Point
 * @typedef {{name: string, at: Point, size: Point, corner: number, outline: Point[] | null,
 *   edge: [Point, Point] | null}} Place
 * @typedef {{text: string, at: Point}} Label
 * @typedef {{points: Point[], border_of: Player | null}} Guide
 * @typedef {{width: number, height: number, cells: Place[], vertices: Label[], captions: Label[],
 *   guides: Guide[]}} Layout
 * @typedef {{game: string, turns: number, start: string, completing: "wins" | "loses", goals: Record<Player, string>,
 *   roles: Record<Player, string | null>, source: string, metric: string, from_ply: number, strategies: string[],
 *   features: string[], way: string | null, shapes: string[], layout: Layout}} Game
 * @typedef {{classics: {game: string, title: string, line: string, layout: Layout}[], rules: string[],
 *   rules_in_words: Record<string, string>}} Gallery
 * @typedef {{ok: boolean, faults: string[], shows: string, game: string | null, name_checked: boolean}} ProofCheck
 * @typedef {{name: string, description: string}} Described
 * @typedef {{strategies: Described[], features: Described[]}} Known
 * @typedef {{tables: {tables: {game: string}[]}, strategies: Known, game: Game, probe: Probe, replay: Replay,
 *   reasons: Reasons, reply: Reasons, check: Report, gallery: Gallery, start: {position: string}}} Routes
 */

/** A request that failed. */
export class Failure extends Error {
  /**
   * @param {{error: string, retry?: boolean, proposals?: string[]}} body
   * @param {number} status 0 if no answer came.
   */
  constructor({ error, retry, proposals }, status) {
    super(error);
    this.canRetry = Boolean(retry);
    this.proposals = proposals ?? [];
    /** Whether the request itself is wrong. */
    this.isFinal = status === 400 || status === 404;
    /** Whether the fault lies with the moment, and not with the question. */
    this.isPassing = !this.isFinal && status !== 422;
  }
}

/**
 * Never throws, so no caller can be left half way by a failure.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[Route] | Failure>}
 */
export const ask = (route, parameters = {}, signal) => received(send(route, parameters, signal));

/** @type {(sent: Promise<{status: number, body: any}>) => Promise<any>} */
export const received = (sent) =>
  sent.then(
    ({ status, body }) => (status === 200 ? body : new Failure(body, status)),
    () => new Failure({ error: UNREACHABLE, retry: true }, 0),
  );

/** What a request comes to when the user stops it. */
export const STOPPED = new Failure({ error: "You stopped the search, so the result is not known.", retry: true }, 422);
