// Everything that one tab knows and does, apart from drawing it.

import { fetchBoard, stream } from './api.js';
import { isOverAt, landingCell, moverAt, positionText, reviewedShares } from './model.js';
import { shareOfX, stonesAt } from './model.js';
import { SetUp } from './set-up.js';

/** @typedef {import('./model.js').Board} Board */
/** @typedef {import('./model.js').MoveReview} MoveReview */
/** @typedef {import('./model.js').Search} Search */
/** @typedef {'play' | 'analyse' | 'set-up'} Mode */

const MILLISECONDS = {
  move: 1000,
  hint: 1000,
  review: 300,
  proof: 5000,
  analysis: 20_000,
  deeper: 600_000,
};

/** A quicker reply would land before the eye has left the player's own stone. */
const SHORTEST_REPLY_MILLISECONDS = 350;

/** Up to this many open cells, every move gets a value. Beyond it, the best few do. */
const MOST_VALUES = 26;
const FEW_VALUES = 5;

/**
 * Where a move is forced, the next best are any few of the many that lose.
 * @param {import('./model.js').Line[]} lines
 */
function withoutFillers(lines) {
  return lines.filter((line, at) => at === 0 || line.verdict !== 'loss');
}

/** One request at a time: starting another, or stopping, aborts the one before. */
class Job {
  /** @type {AbortController | null} */
  #controller = null;

  get running() {
    return this.#controller !== null;
  }

  stop() {
    this.#controller?.abort();
    this.#controller = null;
  }

  /**
   * Resolves to whether the work ran to its end.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async run(work) {
    this.stop();
    const controller = (this.#controller = new AbortController());
    try {
      await work(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      if (this.#controller === controller) this.#controller = null;
    }
    return !controller.signal.aborted;
  }
}

export class Session {
  /** @type {Mode} */
  mode = 'play';
  ply = 0;
  level = 10;

  /** @type {import('./model.js').Side | 'both'} */
  human = 'x';
  numbered = false;
  paused = false;
  thinking = new Job();
  reviewing = new Job();

  /** @type {Search | null} The analysis of the position shown, or a hint. */
  search = null;

  /** @type {string[]} */
  preview = [];

  /** @type {SetUp | null} */
  setUp = null;

  /** @type {{board: Board, ply: number} | null} The game that a tried move has left. */
  mainLine = null;

  /** @type {Map<string, MoveReview>} By the position after the move. */
  #reviews = new Map();

  /** @type {Map<string, number>} x's share of the point, by position. */
  #shares = new Map();
  #seed = Date.now();
  #changes = Promise.resolve();
  #listener;

  /**
   * @param {Board} board
   * @param {{onChange: () => void, onError: (error: unknown) => void}} listener
   */
  constructor(board, listener) {
    this.board = board;
    this.#listener = listener;
  }

  get toMove() {
    return moverAt(this.board, this.ply);
  }

  get isOver() {
    return isOverAt(this.board, this.ply);
  }

  get isEngineTurn() {
    return this.mode === 'play' && !this.isOver && !['both', this.toMove].includes(this.human);
  }

  /** The ply that Undo goes back to: the player's turn before this one. Negative if none. */
  get undoPly() {
    return this.ply - (this.human === this.toMove ? 2 : 1);
  }

  get reviews() {
    return this.board.moves.map((_, at) => this.#reviews.get(this.#key(at + 1)));
  }

  get shares() {
    return reviewedShares(this.reviews).map(
      (share, at) => share ?? this.#shares.get(this.#key(at)),
    );
  }

  /** The game and the position, as the server takes them. */
  fields(ply = this.board.moves.length) {
    const { game, start, moves } = this.board;
    return { game, position: positionText(start, moves.slice(0, ply)) };
  }

  /**
   * Begins afresh. Throws if the server refuses the game or the position.
   * @param {{game: string, position: string}} fields
   * @param {{mode: Mode, ply?: number, about?: import('./model.js').About}} options
   */
  async open(fields, { mode, ply = Infinity, about }) {
    const board = await fetchBoard(fields);
    if (about) Object.assign(board, { x: about.x, o: about.o, comment: about.comment });
    if (about && board.ending === 'ongoing') board.result = about.result;
    this.board = board;
    this.ply = Math.min(ply, board.moves.length);
    this.mainLine = null;
    this.setUp = null;
    this.#seed++;
    this.#enter(mode);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    if (mode === this.mode) return;
    this.#change(async () => {
      if (this.setUp?.isChanged) {
        const fields = { game: this.board.game, position: this.setUp.picture };
        await this.open(fields, { mode });
      } else {
        this.#enter(mode);
      }
      // Play goes on from the position shown, with the person to move.
      if (mode === 'play' && this.human !== 'both' && !this.isOver)
        this.set({ human: this.toMove });
    });
  }

  /** @param {Partial<Pick<Session, 'human' | 'level' | 'paused'>>} settings */
  set(settings) {
    Object.assign(this, settings);
    this.refresh();
  }

  /** @param {number} ply */
  goTo(ply) {
    const within = Math.min(Math.max(ply, 0), this.board.moves.length);
    if (within === this.ply || this.setUp) return;
    this.ply = within;
    this.refresh();
  }

  /** @param {string} cell Where the person pointed. */
  pick(cell) {
    this.#change(async () => {
      if (this.setUp) {
        this.setUp.paint(cell);
        return;
      }
      const move = landingCell(this.board.rules, stonesAt(this.board, this.ply), cell);
      if (!move || this.isOver || this.isEngineTurn) return;
      const fouls = this.toMove === 'x' && this.board.forbidden[this.ply].includes(move);
      if (fouls && this.mode === 'play')
        throw new Error(`${move} is forbidden to Black, and would lose.`);
      await this.#play(move);
    });
  }

  undo() {
    this.#change(async () => {
      if (this.mode === 'play' && this.undoPly >= 0) await this.#replaceMoves(this.undoPly, []);
    });
  }

  restart() {
    this.#change(() => this.open({ game: this.board.game, position: '' }, { mode: 'play' }));
  }

  returnToMainLine() {
    Object.assign(this, this.mainLine, { mainLine: null });
    this.refresh();
  }

  hint() {
    if (this.mode !== 'play' || this.isOver || this.isEngineTurn) return;
    this.#watch(this.#analyse({ movetime: MILLISECONDS.hint }));
  }

  deepen() {
    this.paused = false;
    this.#watch(this.#analyse({ movetime: MILLISECONDS.deeper, lines: this.#lineCount() }));
  }

  pause() {
    this.paused = true;
    this.thinking.stop();
    this.#listener.onChange();
  }

  review() {
    const keys = this.board.moves.map((_, at) => this.#key(at + 1));
    const movetime = this.board.rules.solvable ? MILLISECONDS.proof : MILLISECONDS.review;
    const fields = { ...this.fields(), movetime };
    const note = (/** @type {MoveReview[]} */ reviews) => {
      for (const review of reviews) this.#reviews.set(keys[review.number - 1], review);
      this.#listener.onChange();
    };
    this.#watch(this.reviewing.run((signal) => stream('review', fields, signal, note)));
  }

  /** Starts whichever search the mode and the position call for. */
  refresh() {
    this.thinking.stop();
    this.search = null;
    this.preview = [];
    if (this.isEngineTurn && this.ply === this.board.moves.length) {
      this.#watch(this.#reply());
    } else if (this.mode === 'analyse' && !this.isOver && !this.paused && !document.hidden) {
      this.#watch(this.#analyse({ movetime: MILLISECONDS.analysis, lines: this.#lineCount() }));
    }
    this.#listener.onChange();
  }

  /** @param {Mode} mode */
  #enter(mode) {
    this.mode = mode;
    this.setUp = mode === 'set-up' ? new SetUp(this.board, this.ply) : null;
    this.reviewing.stop();
    if (mode === 'analyse' && this.reviews.includes(undefined)) this.review();
    this.refresh();
  }

  /** @param {number} ply */
  #key(ply) {
    return Object.values(this.fields(ply)).join(' ');
  }

  #valuesFewMoves() {
    const { look, width, height } = this.board.rules;
    return look !== 'discs' && width * height - stonesAt(this.board, this.ply).size > MOST_VALUES;
  }

  #lineCount() {
    return this.#valuesFewMoves() ? FEW_VALUES : MOST_VALUES;
  }

  /**
   * Changes to the game wait their turn, so that quick clicks cannot overtake each other.
   * @param {() => Promise<unknown>} change
   */
  #change(change) {
    this.#changes = this.#changes
      .then(change)
      .then(this.#listener.onChange, this.#listener.onError);
  }

  /** @param {Promise<unknown>} work */
  #watch(work) {
    work.catch(this.#listener.onError).finally(this.#listener.onChange);
    this.#listener.onChange();
  }

  /** @param {string} move */
  async #play(move) {
    const { board, ply } = this;
    if (this.mode === 'analyse' && board.moves[ply] === move) return this.goTo(ply + 1);
    const leavesGame = ply < board.moves.length || board.result !== 'ongoing';
    if (this.mode === 'analyse' && leavesGame) this.mainLine ??= { board, ply };
    return this.#replaceMoves(ply, [move]);
  }

  /**
   * @param {number} ply
   * @param {string[]} moves They follow the first `ply`.
   */
  async #replaceMoves(ply, moves) {
    const before = this.board;
    const position = positionText(before.start, [...before.moves.slice(0, ply), ...moves]);
    this.thinking.stop();
    const board = await fetchBoard({ game: before.game, position });
    if (this.board !== before) return;
    this.board = this.mode === 'play' ? board : { ...board, x: before.x, o: before.o };
    this.ply = board.moves.length;
    this.refresh();
  }

  /** @param {import('./api.js').Fields} limits */
  #analyse(limits) {
    const [key, mover] = [this.#key(this.ply), this.toMove];
    const show = (/** @type {Search[]} */ reports) => {
      this.search = reports[reports.length - 1];
      if (this.#valuesFewMoves()) this.search.moves = withoutFillers(this.search.moves);
      this.#shares.set(key, shareOfX(this.search.moves[0], mover));
      this.#listener.onChange();
    };
    const fields = { ...this.fields(this.ply), ...limits };
    return this.thinking.run((signal) => stream('search', fields, signal, show));
  }

  async #reply() {
    const { board, ply, level } = this;
    const fields = { ...this.fields(), movetime: MILLISECONDS.move, level, seed: this.#seed };
    let move = '';
    const note = (/** @type {Search[]} */ reports) => {
      move = reports[reports.length - 1].moves[0].move;
    };
    const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MILLISECONDS));
    const think = (/** @type {AbortSignal} */ signal) =>
      Promise.all([stream('search', fields, signal, note), pause]);
    if (!(await this.thinking.run(think))) return;
    this.#change(async () => {
      if (this.board === board && this.ply === ply && this.isEngineTurn) await this.#play(move);
    });
  }
}
