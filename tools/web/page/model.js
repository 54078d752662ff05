// The shapes that the library sends (see engine/json/answers.cpp), and what follows from them.
// The rules are the library's alone.

/** @typedef {'x' | 'o'} Side */
/** @typedef {Side | 'draw' | 'ongoing'} Result */
/** @typedef {Map<string, Side>} Stones By cell name. */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} title
 * @property {'marks' | 'discs' | 'stones'} look Discs drop.
 * @property {number} width
 * @property {number} height
 * @property {number} k
 * @property {boolean} solvable Whether a proof is worth waiting for in any position.
 * @property {Record<Side, string>} colours
 */

/** @typedef {{x: string, o: string, result: Result, comment: string}} About */
/** @typedef {About & {game: string, start: string, moves: string[]}} GameRecord */
/** @typedef {Board | GameRecord & {tree: import('./library-tree.js').LibraryTree}} FoundGame */
/** @typedef {{total: number, games: FoundGame[], errors: string[], warnings: string[]}} RecordList */

/**
 * @typedef {object} Drawable
 * @property {Rules} rules
 * @property {Record<string, Side>} set_up
 * @property {Side} first
 * @property {string[][]} forbidden After each number of moves.
 * @property {Result} ending What the last position shows, whatever the record says.
 * @property {string[]} line
 */
/** @typedef {GameRecord & Drawable} Board */

/**
 * @typedef {object} Line
 * @property {string} move
 * @property {'win' | 'loss' | 'draw' | 'unknown'} verdict
 * @property {number | null} win_probability The mover's share of the point, if it was searched.
 * @property {string} text
 * @property {string} short
 * @property {string[]} pv
 */
/** @typedef {{games: number, x_wins: number, o_wins: number, draws: number}} Tally */

/**
 * @typedef {object} Search The answer of a search, or of the database.
 * @property {Line['verdict']} verdict
 * @property {string[]} [pv]
 * @property {number} depth
 * @property {number} [nodes]
 * @property {boolean} [exhausted] It is shown that there is no win by such threats.
 * @property {number} [games]
 * @property {(Line & Partial<Tally>)[]} moves
 */

/**
 * @typedef {object} OpeningStep
 * @property {'stone' | 'swap' | 'count' | 'offer' | 'pick'} kind
 * @property {Side} holder
 * @property {string} text
 * @property {string[]} cells
 * @property {string[]} words
 * @property {number} count How many cells to offer.
 */

/**
 * @typedef {object} MoveReview
 * @property {number} number From 1.
 * @property {Side} side
 * @property {'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder'} label
 * @property {number} cost
 * @property {boolean} missed_win
 * @property {Line} value
 * @property {Line} best_value
 */
/** @typedef {(MoveReview | undefined)[]} Reviews One for each move, where it is known. */

/** The engine cannot be reached for now, so the same request may work later. */
export class Unavailable extends Error {}

/** Renju's move without a stone. */
export const PASS = 'pass';

/** @type {Side[]} */
export const SIDES = ['x', 'o'];

/**
 * @param {Side} side
 * @returns {Side}
 */
export function opponent(side) {
  return side === 'x' ? 'o' : 'x';
}

/**
 * @param {number} column
 * @param {number} row
 */
export function cellName(column, row) {
  return String.fromCharCode(97 + column) + (row + 1);
}

/** @param {string} name */
export function cellPlace(name) {
  return { column: name.charCodeAt(0) - 97, row: Number(name.slice(1)) - 1 };
}

/**
 * @param {Board} board
 * @param {number} ply
 */
export function moverAt(board, ply) {
  return ply % 2 === 0 ? board.first : opponent(board.first);
}

/**
 * @param {Board} board
 * @param {number} ply
 * @returns {Stones}
 */
export function stonesAt(board, ply) {
  const stones = new Map(Object.entries(board.set_up));
  board.moves.slice(0, ply).forEach((move, at) => stones.set(move, moverAt(board, at)));
  stones.delete(PASS);
  return stones;
}

/**
 * @param {Board} board
 * @param {number} ply
 */
export function isOverAt(board, ply) {
  return ply === board.moves.length && board.ending !== 'ongoing';
}

/**
 * The text of a POSITION.
 * @param {string} start
 * @param {string[]} moves
 */
export function positionText(start, moves) {
  if (start === 'startpos') return moves.join(' ');
  return moves.length > 0 ? `${start} moves ${moves.join(' ')}` : start;
}

/**
 * @param {Rules} rules
 * @param {Stones} stones
 * @param {Side} toMove
 */
export function fenOf({ width, height }, stones, toMove) {
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => stones.get(cellName(column, row)) ?? '.').join(''),
  );
  const picture = rows.reverse().join('/');
  return `${picture.replaceAll(/\.+/g, (gap) => String(gap.length))} ${toMove}`;
}

/**
 * Why nobody can win, or nothing.
 * @param {Pick<Rules, 'width' | 'height' | 'k'>} rules
 */
export function whyUnwinnable({ width, height, k }) {
  if (k <= Math.max(width, height)) return '';
  return `Nobody can win: ${k} in a row do not fit on a ${width}x${height} board.`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Where a stone aimed at this cell would come to rest, if anywhere.
 * @param {Rules} rules
 * @param {Stones} stones
 * @param {string} cell
 */
export function landingCell(rules, stones, cell) {
  if (rules.look !== 'discs') return stones.has(cell) ? null : cell;
  const { column } = cellPlace(cell);
  for (let row = 0; row < rules.height; row++) {
    if (!stones.has(cellName(column, row))) return cellName(column, row);
  }
  return null;
}

/**
 * @param {Line} line
 * @param {Side} mover
 */
export function shareOfX(line, mover) {
  const share = line.win_probability ?? 0.5;
  return mover === 'x' ? share : 1 - share;
}

/**
 * x's share of the point after each number of moves, as far as the reviews tell.
 * @param {Reviews} reviews
 */
export function reviewedShares(reviews) {
  return [undefined, ...reviews].map((before, ply) => {
    if (before) return shareOfX(before.value, before.side);
    const next = reviews[ply];
    return next && shareOfX(next.best_value, next.side);
  });
}

/**
 * The classes that colour a value, and tell a proof from an estimate.
 * @param {Line} line
 */
export function valueClasses(line) {
  const share = shareOfX(line, 'x');
  const tone = share >= 0.6 ? 'good' : share >= 0.4 ? 'even' : 'bad';
  return `${tone} ${line.verdict === 'unknown' ? 'estimated' : 'proved'}`;
}

/**
 * @param {Rules} rules
 * @param {Result} result
 */
export function describeResult(rules, result) {
  if (result === 'ongoing') return 'Unfinished';
  return result === 'draw' ? 'Draw' : `${rules.colours[result]} wins`;
}
