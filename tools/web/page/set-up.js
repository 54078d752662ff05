// Placing and erasing stones by hand. The position is judged later.

import { cellName, cellPlace, landingCell } from './model.js';

/** @typedef {import('./model.js').Rules} Rules */
/** @typedef {import('./model.js').Stones} Stones */
/** @typedef {import('./model.js').Side | 'erase'} Brush */

/**
 * The discs above the cell fall.
 * @param {Rules} rules
 * @param {Stones} stones
 * @param {string} cell
 */
function erase(rules, stones, cell) {
  if (!stones.delete(cell)) return false;
  const { column, row } = cellPlace(cell);
  for (let above = row + 1; rules.look === 'discs' && above < rules.height; above++) {
    const side = stones.get(cellName(column, above));
    if (side) stones.set(cellName(column, above - 1), side);
    stones.delete(cellName(column, above));
  }
  return true;
}

/**
 * Places the brush's stone, or takes away one of the same colour. Returns whether it did either.
 * @param {Rules} rules
 * @param {Stones} stones
 * @param {Brush} brush
 * @param {string} cell
 */
export function paint(rules, stones, brush, cell) {
  if (brush === 'erase' || stones.get(cell) === brush) return erase(rules, stones, cell);
  const target = stones.has(cell) ? cell : landingCell(rules, stones, cell);
  if (target) stones.set(target, brush);
  return target !== null;
}
