// A position that is being set up. It is not judged until the person is done.

import { cellName, cellPlace, landingCell, moverAt, pictureOf, stonesAt } from './model.js';

export class SetUp {
  /** @type {import('./model.js').Side | 'erase'} */
  brush = 'x';
  #original;

  /**
   * @param {import('./model.js').Board} board
   * @param {number} ply
   */
  constructor(board, ply) {
    this.rules = board.rules;
    this.stones = stonesAt(board, ply);
    this.toMove = moverAt(board, ply);
    this.#original = this.picture;
  }

  get picture() {
    return pictureOf(this.rules, this.stones, this.toMove);
  }

  get isChanged() {
    return this.picture !== this.#original;
  }

  /**
   * Places the brush's stone, or takes away one of the same colour.
   * @param {string} cell
   */
  paint(cell) {
    if (this.brush === 'erase' || this.stones.get(cell) === this.brush) {
      this.#erase(cell);
      return;
    }
    const target = this.stones.has(cell) ? cell : landingCell(this.rules, this.stones, cell);
    if (target) this.stones.set(target, this.brush);
  }

  /** @param {string} cell Discs above it fall. */
  #erase(cell) {
    this.stones.delete(cell);
    if (this.rules.look !== 'discs') return;
    const { column, row } = cellPlace(cell);
    for (let above = row + 1; above < this.rules.height; above++) {
      const side = this.stones.get(cellName(column, above));
      if (side) this.stones.set(cellName(column, above - 1), side);
      this.stones.delete(cellName(column, above));
    }
  }
}
