// The SGF properties that the page shows or writes: players, the result and set-up stones.

import { SIDES, cellName, cellPlace } from './model.js';

/** @typedef {import('./model.js').Rules} Rules */
/** @typedef {import('./model.js').Side} Side */
/** @typedef {import('./model.js').Stones} Stones */
/** @typedef {import('./tree.js').Facts} Facts */
/** @typedef {import('./tree.js').TreeNode} TreeNode */

const STONE_TAGS = { x: 'AB', o: 'AW' };
const SET_UP_TAGS = ['AB', 'AW', 'AE', 'PL'];
const FIRST_LETTER = 'a'.charCodeAt(0);

/**
 * @param {Facts} node
 * @param {string} name
 */
function tagOf(node, name) {
  return node.tags?.find((tag) => tag[0] === name)?.[1];
}

/**
 * A property of the game. Some programs put these below the root.
 * @param {TreeNode} root
 * @param {string} name
 */
export function headerOf(root, name) {
  for (let node = root; node; node = node.children[0]) {
    const value = tagOf(node, name);
    if (value !== undefined) return value;
  }
  return '';
}

/** @param {TreeNode} root */
export function playersOf(root) {
  return { x: headerOf(root, 'PB'), o: headerOf(root, 'PW') };
}

/**
 * @param {TreeNode} root
 * @returns {import('./model.js').Result}
 */
export function recordedResult(root) {
  const text = headerOf(root, 'RE').toLowerCase();
  if (text === '0' || text === 'draw') return 'draw';
  return text.startsWith('b') ? 'x' : text.startsWith('w') ? 'o' : 'ongoing';
}

/**
 * The node's tags with these replaced. An empty value removes one.
 * @param {Facts} node
 * @param {Record<string, string>} values
 */
export function tagsWith(node, values) {
  const kept = (node.tags ?? []).filter(([name]) => !Object.hasOwn(values, name));
  return [...kept, ...Object.entries(values).filter(([, value]) => value)];
}

/** @param {[string, string]} tag */
export function isSetUpTag([name]) {
  return SET_UP_TAGS.includes(name);
}

/**
 * @param {Rules} rules
 * @param {Stones} stones
 * @param {Side} toMove
 * @returns {[string, string][]}
 */
export function setUpTags(rules, stones, toMove) {
  if (stones.size === 0 && toMove === 'x') return [];
  /** @type {[string, string][]} */
  const tags = [...stones].map(([cell, side]) => {
    const { column, row } = cellPlace(cell);
    const fromTop = rules.height - 1 - row;
    return [STONE_TAGS[side], String.fromCharCode(FIRST_LETTER + column, FIRST_LETTER + fromTop)];
  });
  return [...tags.sort(), ['PL', toMove === 'x' ? 'B' : 'W']];
}

/**
 * The cells of `hh`, `h8`, or a rectangle such as `aa:cc`.
 * @param {Rules} rules
 * @param {string} value
 */
function cellsOfPoints({ width, height }, value) {
  const corners = value.split(':').map((text) => {
    const point = text.trim().toLowerCase();
    const { column, row } = cellPlace(point);
    return [column, /\d/.test(point) ? row : height - 1 - (point.charCodeAt(1) - FIRST_LETTER)];
  });
  const span = (/** @type {number} */ axis, /** @type {number} */ length) => {
    const ends = corners.map((corner) => corner[axis]);
    return [...Array(length).keys()].filter(
      (at) => at >= Math.min(...ends) && at <= Math.max(...ends),
    );
  };
  return span(0, width).flatMap((column) => span(1, height).map((row) => cellName(column, row)));
}

/**
 * Carries out the node's set-up. Returns the side to move after it, or null if it has none.
 * @param {Rules} rules
 * @param {Facts} node
 * @param {Stones} stones
 * @returns {Side | null}
 */
export function applySetUp(rules, node, stones) {
  const tags = node.tags?.filter(isSetUpTag) ?? [];
  if (tags.length === 0) return null;
  for (const [name, value] of tags) {
    const side = SIDES.find((each) => STONE_TAGS[each] === name);
    for (const cell of name === 'PL' ? [] : cellsOfPoints(rules, value)) {
      if (side) stones.set(cell, side);
      else stones.delete(cell);
    }
  }
  const turn = tagOf(node, 'PL');
  if (turn !== undefined) return /^\s*[w2]\s*$/i.test(turn) ? 'o' : 'x';
  return 2 * [...stones.values()].filter((side) => side === 'x').length > stones.size ? 'o' : 'x';
}
