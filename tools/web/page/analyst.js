// What the engine finds out about the position shown, and about its game. None of it is stored.

import { insist, pause } from './api.js';
import { Job } from './job.js';
import { reviewedShares, shareOfX } from './model.js';
import { lineOf } from './study.js';

/** @typedef {import('./model.js').Line} Line */
/** @typedef {import('./model.js').MoveReview} MoveReview */
/** @typedef {import('./model.js').Search} Search */
/** @typedef {import('./study.js').Study} Study */
/** @typedef {'best' | 'vcf' | 'vct' | 'defences' | 'games'} Tool */

/** @type {Tool[]} */
export const TOOLS = ['best', 'vcf', 'vct', 'defences', 'games'];

const MILLISECONDS = { hint: 1000, review: 300, proof: 5000, analysis: 20_000, deeper: 600_000 };

/** A held arrow key passes positions that need no search. */
const SETTLING_MILLISECONDS = 60;

/** Up to this many open cells, every move gets a value. Beyond it, the best few do. */
const MOST_VALUES = 26;
const FEW_VALUES = 5;

/** @param {Study} study */
function valuesFewMoves(study) {
  const { look, width, height } = study.rules;
  return look !== 'discs' && width * height - lineOf(study)[study.depth].number > MOST_VALUES;
}

/**
 * @param {Study} study
 * @param {Tool | 'hint'} tool
 * @param {number} movetime
 * @returns {[string, import('./api.js').Fields]}
 */
function requestFor(study, tool, movetime) {
  const { width, height } = study.rules;
  if (tool === 'hint') return ['search', { movetime: MILLISECONDS.hint }];
  if (tool === 'games') return ['db', {}];
  if (tool === 'defences') return ['search', { movetime, lines: width * height }];
  if (tool !== 'best') return ['solve', { movetime, only: tool }];
  return ['search', { movetime, lines: valuesFewMoves(study) ? FEW_VALUES : MOST_VALUES }];
}

/**
 * A proof's line may stop where the rest is known from a table or a book. This plays it out.
 * @param {string} game
 * @param {import('./line.js').Place} place
 * @param {string[]} pv
 * @param {AbortSignal} signal
 */
export async function playedOut(game, place, pv, signal) {
  const moves = [...pv];
  const before = place.ply > 0 || !place.position ? place.position : `${place.position} moves`;
  for (;;) {
    const fields = { game, position: `${before} ${moves.join(' ')}` };
    const { ending, rules } = await insist('board', fields, { signal });
    if (ending !== 'ongoing') return { moves, isWhole: true };
    const limits = { movetime: MILLISECONDS.analysis, ...(!rules.solvable && { weak: 1 }) };
    const proof = await insist('solve', { ...fields, ...limits }, { signal });
    if (proof.verdict === 'unknown' || proof.pv.length === 0) return { moves, isWhole: false };
    moves.push(...proof.pv);
  }
}

export class Analyst {
  /** @type {Tool} */
  tool = 'best';
  paused = false;

  /** @type {Search | null} What the tool, or a hint, says of the position shown. */
  search = null;

  /** @type {Map<string, MoveReview>} By the game and the position after the move. */
  #reviews = new Map();

  /** @type {Map<string, number>} x's share of the point, likewise. */
  #shares = new Map();

  /** Whether the person has asked for a hint, or for a longer search, in the position shown. */
  #wantsMore = false;
  #position = '';
  #listener;

  /** @param {import('./job.js').Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.searching = new Job(listener);
    this.reviewing = new Job(listener);
  }

  /** A hint in Play, and a longer search in Analyse. */
  askMore() {
    this.#wantsMore = true;
    this.paused = false;
    this.searching.forget();
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    this.paused = false;
  }

  /**
   * Starts whichever searches the study calls for, and stops the others.
   * @param {Study} study
   * @param {boolean} isOpen Whether a move can be made.
   */
  follow(study, isOpen) {
    const { game, mode, rules } = study;
    if (rules.look === 'discs' && this.tool.startsWith('vc')) this.tool = 'best';
    const position = [mode, this.tool, game, lineOf(study)[study.depth].position].join(' ');
    if (position !== this.#position) [this.search, this.#wantsMore] = [null, false];
    this.#position = position;

    // Analysis that nobody sees would only take the processor from the tab in front.
    const analyses = mode === 'analyse' && !this.paused && !document.hidden;
    const wantsHint = mode === 'play' && this.#wantsMore;
    if (isOpen && (analyses || wantsHint)) {
      this.searching.keep(position, (signal) => this.#search(study, signal));
    } else if (this.searching.running || !this.search) {
      this.searching.forget();
    }
    if (mode !== 'analyse') this.reviewing.forget();
    else this.reviewing.keep(study.id, (signal) => this.#review(study, signal));
  }

  /**
   * @param {Study} study
   * @param {import('./line.js').Place} place
   */
  reviewAt({ game }, { node, position, number }) {
    const review = node.move ? this.#reviews.get(`${game} ${position}`) : undefined;
    return review && { ...review, number };
  }

  /**
   * The moves of the line shown, each with its review, and x's share before and after each.
   * @param {Study} study
   */
  courseOf(study) {
    const places = lineOf(study).filter((place, depth) => depth === 0 || place.node.move);
    const keys = places.map(({ position }) => `${study.game} ${position}`);
    const reviews = places.slice(1).map((place) => this.reviewAt(study, place));
    const shares = reviewedShares(reviews).map((share, at) => share ?? this.#shares.get(keys[at]));
    return { places, reviews, shares };
  }

  /**
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async #search(study, signal) {
    const { game, mode } = study;
    const { position, toMove } = lineOf(study)[study.depth];
    const tool = mode === 'play' ? 'hint' : this.tool;
    const movetime = this.#wantsMore ? MILLISECONDS.deeper : MILLISECONDS.analysis;
    const show = (/** @type {Search} */ search) => {
      const [best] = search.moves;
      // Where a move is forced, the next best are any few of the many that lose.
      const isWorthShowing = (/** @type {Line} */ line) => line === best || line.verdict !== 'loss';
      const isFiltered = tool === 'best' && valuesFewMoves(study);
      this.search = isFiltered ? { ...search, moves: search.moves.filter(isWorthShowing) } : search;
      if (tool === 'best' && best) this.#shares.set(`${game} ${position}`, shareOfX(best, toMove));
      this.#listener.onChange();
    };
    const [route, limits] = requestFor(study, tool, movetime);
    const onReports = (/** @type {Search[]} */ reports) => show(reports[reports.length - 1]);
    await pause(SETTLING_MILLISECONDS);
    show(await insist(route, { game, position, ...limits }, { signal, onReports }));
  }

  /**
   * The legal moves since the line's last set-up.
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async #review(study, signal) {
    const { game, rules } = study;
    const { places, reviews } = this.courseOf(study);
    const last = places.findLast(({ node }) => !node.illegal);
    if (!last?.ply || !reviews.slice(last.number - last.ply, last.number).includes(undefined))
      return;
    const onReports = (/** @type {MoveReview[]} */ reports) => {
      for (const review of reports) {
        const { position } = places[last.number - last.ply + review.number];
        this.#reviews.set(`${game} ${position}`, review);
      }
      this.#listener.onChange();
    };
    const movetime = rules.solvable ? MILLISECONDS.proof : MILLISECONDS.review;
    await insist('review', { game, position: last.position, movetime }, { signal, onReports });
  }
}
