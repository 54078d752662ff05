// What the chosen tool of Analyse has found, as words, as rows and as marks on the board.

import { html, svg } from './dom.js';
import { lineRow } from './panels.js';

/** @typedef {import('./model.js').Line} Line */
/** @typedef {import('./model.js').Search} Search */

/**
 * @typedef {object} Findings
 * @property {string} text
 * @property {HTMLElement[]} rows
 * @property {Line[]} values For the cells.
 * @property {string[]} ghosts A line for the board.
 * @property {string[]} proof A proved line that ends in a win for either side.
 * @property {boolean} isFinal Whether more time would change nothing.
 */

/** @type {Findings} */
const NOTHING_FOUND = { text: '', rows: [], values: [], ghosts: [], proof: [], isFinal: false };
const THREATS = { vcf: 'fours', vct: 'fours and threes' };

export const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** @param {Search} search */
function bestMoves({ moves }) {
  const isDecided = ['win', 'loss'].includes(moves[0]?.verdict);
  return {
    rows: moves.map(lineRow),
    values: moves,
    proof: isDecided ? moves[0].pv : [],
    isFinal: moves.length > 0 && moves.every(({ verdict }) => verdict !== 'unknown'),
  };
}

/**
 * @param {Search} search
 * @param {string} mover
 * @param {string} threats
 * @param {boolean} isRunning
 */
function threatWin({ verdict, exhausted, moves, pv = [] }, mover, threats, isRunning) {
  if (verdict === 'win') {
    const rows = moves.slice(0, 1).map(lineRow);
    return { text: `${mover} wins by ${threats}.`, rows, ghosts: pv, proof: pv, isFinal: true };
  }
  if (exhausted) return { text: `${mover} has no win by ${threats}.`, isFinal: true };
  return { text: isRunning ? '' : `No win by ${threats} was found in the time.` };
}

/** @param {Search} search */
function defences(search) {
  const left = search.moves.filter(({ verdict }) => verdict !== 'loss');
  if (left.length === search.moves.length) {
    return { text: 'No move is proved to lose.', isFinal: bestMoves(search).isFinal };
  }
  if (left.length === 0) return { ...bestMoves(search), values: [], text: 'Every move loses.' };
  const text = `All moves lose but ${left.length === 1 ? 'this one' : `these ${left.length}`}.`;
  return { ...bestMoves({ ...search, moves: left }), text };
}

/** @param {Search['moves'][number]} line */
function gamesRow(line) {
  const { games = 0, x_wins: x = 0, o_wins: o = 0, draws = 0 } = line;
  const row = lineRow({ ...line, pv: [line.move] });
  const bar = svg(
    'svg',
    { class: 'tally', viewBox: `0 0 ${games || 1} 1`, preserveAspectRatio: 'none' },
    svg('rect', { class: 'x', width: x, height: 1 }),
    svg('rect', { class: 'drawn', x, width: draws, height: 1 }),
    svg('rect', { class: 'o', x: games - o, width: o, height: 1 }),
  );
  row.title = `${games} games: ${x} won by the first player, ${draws} drawn, ${o} lost`;
  if (line.win_probability === null)
    row.querySelector('.chip')?.replaceWith(html('i', { class: 'chip' }));
  row.querySelector('.pv')?.replaceWith(bar, html('span', { class: 'count' }, String(games)));
  return row;
}

/** @param {Search} search */
function explorer({ games = 0, moves }) {
  const counted = (/** @type {Search['moves'][number]} */ line) => ({
    ...line,
    short: compact.format(line.games ?? 0),
    text: `${line.games} games`,
  });
  return {
    text: `The database has ${games || 'no'} ${games === 1 ? 'game' : 'games'} with this position.`,
    rows: moves.map(gamesRow),
    values: moves.filter((line) => line.games).map(counted),
    isFinal: true,
  };
}

/**
 * @param {import('./session.js').Session} session
 * @returns {Findings}
 */
export function findingsOf({ analyst, study, place }) {
  const { search, tool, searching } = analyst;
  if (!search) return NOTHING_FOUND;
  if (study.mode === 'play') return { ...NOTHING_FOUND, values: search.moves };
  if (tool === 'best') return { ...NOTHING_FOUND, ...bestMoves(search) };
  if (tool === 'defences') return { ...NOTHING_FOUND, ...defences(search) };
  if (tool === 'games') return { ...NOTHING_FOUND, ...explorer(search) };
  const mover = study.rules.colours[place.toMove];
  return { ...NOTHING_FOUND, ...threatWin(search, mover, THREATS[tool], searching.running) };
}
