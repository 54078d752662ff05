// Draws the game tree. Only the part in view has elements, so its size does not slow a step.

import { dataOf, svg, update } from './dom.js';
import { layOut, pathTo, refit } from './tree-layout.js';
import { nodesAlong } from './tree.js';

/** @typedef {import('./tree-layout.js').Spot} Spot */

const COLUMN = 58;
const ROW = 30;
const PILL = { width: 48, height: 24 };

/** Columns and rows beyond the edge, so that a scroll does not show them arriving. */
const SPARE = 3;

/**
 * A move, or the word of an opening's step.
 * @param {import('./tree.js').Facts} node
 */
export function nodeText({ move, step }) {
  return move ?? step?.replace(/^offer=.*/, 'offer').replace('count=', '×') ?? '…';
}

/** @param {Spot} spot */
function branchTo({ parent, depth, row }) {
  if (!parent) return '';
  const [x, y] = [depth * COLUMN, (row + 0.5) * ROW];
  const gap = (COLUMN - PILL.width) / 2;
  return `M${x - gap} ${(parent.row + 0.5) * ROW}h${gap}V${y}h${gap}`;
}

export class TreeView {
  #box;
  #picture = svg('svg');

  /** @type {import('./tree-layout.js').Layout} */
  #layout = { columns: [], rows: 0 };

  /** @type {Spot[]} The line shown. */
  #line = [];

  /** @type {Spot | undefined} */
  #current;
  #view = '';

  /**
   * @param {HTMLElement} box It scrolls.
   * @param {(path: import('./tree.js').Path) => void} onPick
   */
  constructor(box, onPick) {
    this.#box = box;
    box.append(this.#picture);
    box.addEventListener('scroll', () => this.#drawVisible());
    new ResizeObserver(() => this.#drawVisible()).observe(box);
    box.addEventListener('click', (event) => {
      const [depth, row] = dataOf(event, 'spot')?.split(' ').map(Number) ?? [];
      const spot = this.#layout.columns[depth]?.find((each) => each.row === row);
      if (spot) onPick(pathTo(spot));
    });
  }

  /** @param {import('./study.js').Study} study */
  draw({ id, root, path, depth }) {
    if (!refit(this.#layout, nodesAlong(root, path), path)) this.#layout = layOut(root);
    const { columns, rows } = this.#layout;
    this.#line = [columns[0][0]];
    path.forEach((choice, at) => this.#line.push(this.#line[at].children[choice]));
    const { row } = (this.#current = this.#line[depth]);
    this.#picture.setAttribute('width', String(columns.length * COLUMN));
    this.#picture.setAttribute('height', String(rows * ROW));
    // One line needs no more than the list of moves.
    const box = this.#box;
    box.hidden = rows === 1;

    // Only a step scrolls, so that the person can scroll too.
    const view = `${id} ${depth} ${row} ${box.hidden}`;
    if (view !== this.#view) {
      box.scrollLeft = (depth + 0.5) * COLUMN - box.clientWidth / 2;
      box.scrollTop = (row + 0.5) * ROW - box.clientHeight / 2;
    }
    this.#view = view;
    this.#drawVisible();
  }

  #drawVisible() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight, hidden } = this.#box;
    const [top, bottom] = [scrollTop / ROW - SPARE, (scrollTop + clientHeight) / ROW + SPARE];
    const left = Math.max(scrollLeft / COLUMN - SPARE, 0);
    const right = hidden ? 0 : (scrollLeft + clientWidth) / COLUMN + SPARE;
    const reached = this.#layout.columns
      .slice(left, right)
      .flatMap((column) =>
        column.filter(({ row, parent }) => row >= top && (parent?.row ?? 0) <= bottom),
      );
    const shown = reached.filter((spot) => this.#line[spot.depth] === spot);
    update(this.#picture, [
      svg('path', { class: 'branch', d: reached.map(branchTo).join('') }),
      svg('path', { class: 'branch shown', d: shown.map(branchTo).join('') }),
      ...reached.filter(({ row }) => row <= bottom).map((spot) => this.#pill(spot)),
    ]);
  }

  /** @param {Spot} spot */
  #pill(spot) {
    const { node, depth, row } = spot;
    const states = {
      shown: this.#line[depth] === spot,
      current: spot === this.#current,
      noted: node.comment,
      illegal: node.illegal,
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? name : []));
    const attributes = {
      class: ['node', node.side ?? [], classes].flat().join(' '),
      transform: `translate(${(depth + 0.5) * COLUMN} ${(row + 0.5) * ROW})`,
      'data-spot': `${depth} ${row}`,
    };
    return svg(
      'g',
      attributes,
      svg('rect', { x: -PILL.width / 2, y: -PILL.height / 2, ...PILL, rx: 7 }),
      ...(node.side ? [svg('circle', { cx: -15, r: 4 })] : []),
      svg('text', { x: node.side ? 6 : 0 }, depth === 0 ? 'start' : nodeText(node)),
    );
  }
}
