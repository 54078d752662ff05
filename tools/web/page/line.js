// The positions along one line of a tree. The library judges them; this only writes them down.

import { PASS, fenOf, opponent, positionText } from './model.js';
import { applySetUp } from './tags.js';

/** @typedef {import('./model.js').Rules} Rules */
/** @typedef {import('./tree.js').TreeNode} TreeNode */

/**
 * A node, and the game up to there.
 * @typedef {object} Place
 * @property {TreeNode} node
 * @property {string} position As the library reads it.
 * @property {string} start Where the moves of `position` begin.
 * @property {number} ply How many moves `position` has.
 * @property {number} number How many moves there are from the root.
 * @property {import('./model.js').Side} toMove
 * @property {boolean} swapped Whether the players have exchanged colours.
 * @property {string | null} steps The opening's words, while every node is a step of it.
 */

/**
 * @param {TreeNode} node
 * @param {import('./model.js').Stones} stones
 */
function applyMove({ move, side }, stones) {
  if (move && side && move !== PASS) stones.set(move, side);
}

/**
 * @param {Rules} rules
 * @param {readonly TreeNode[]} nodes From the root.
 */
export function stonesAfter(rules, nodes) {
  /** @type {import('./model.js').Stones} */
  const stones = new Map();
  for (const node of nodes) {
    applySetUp(rules, node, stones);
    applyMove(node, stones);
  }
  return stones;
}

/**
 * Where a list of moves cannot say what happened, the stones so far become a new start.
 * @param {Rules} rules
 * @param {readonly TreeNode[]} nodes From the root.
 * @returns {Place[]}
 */
export function placesAlong(rules, nodes) {
  /** @type {import('./model.js').Stones} */
  const stones = new Map();
  /** @type {Omit<Place, 'node'>} */
  let last = { ...startAt(rules, stones, 'x'), number: 0, swapped: false, steps: '' };
  return nodes.map((node, depth) => {
    const place = { ...last, node };
    const turn = applySetUp(rules, node, stones);
    if (turn) Object.assign(place, startAt(rules, stones, turn));
    if (node.move && node.side) {
      const isAfterDraw = place.position.endsWith(`${PASS} ${PASS}`);
      if (node.side !== place.toMove || isAfterDraw) {
        Object.assign(place, startAt(rules, stones, node.side));
      }
      applyMove(node, stones);
      place.position =
        place.ply++ > 0 ? `${place.position} ${node.move}` : positionText(place.start, [node.move]);
      place.toMove = opponent(node.side);
      place.number++;
      if (node.move === PASS && rules.name !== 'renju') {
        Object.assign(place, startAt(rules, stones, place.toMove));
      }
    }
    if (node.step === 'swap') place.swapped = !place.swapped;
    if (depth > 0) {
      place.steps = node.step && last.steps !== null ? `${last.steps} ${node.step}` : null;
    }
    last = place;
    return place;
  });
}

/**
 * @param {Rules} rules
 * @param {import('./model.js').Stones} stones
 * @param {import('./model.js').Side} toMove
 */
function startAt(rules, stones, toMove) {
  const start = stones.size === 0 && toMove === 'x' ? 'startpos' : fenOf(rules, stones, toMove);
  return { start, position: positionText(start, []), ply: 0, toMove };
}
