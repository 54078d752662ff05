// The three looks of a board. A cell is CELL units wide, and the top left cell starts at 0, 0.

import { svg } from './dom.js';

/** @typedef {import('./model.js').Rules} Rules */
/** @typedef {import('./model.js').Side} Side */

/**
 * @typedef {object} Skin
 * @property {number} header The height of the band above the board.
 * @property {(rules: Rules, margin: number) => SVGElement[]} behind What lies under the stones.
 * @property {(rules: Rules, margin: number) => SVGElement[]} inFront
 * @property {(side: Side) => SVGElement[]} stone Centred on 0, 0.
 */

export const CELL = 100;
const HOLE = 41;

/**
 * @param {Rules} rules
 * @returns {[number, number][]}
 */
function centres(rules) {
  return Array.from({ length: rules.width * rules.height }, (_, at) => [
    ((at % rules.width) + 0.5) * CELL,
    (Math.floor(at / rules.width) + 0.5) * CELL,
  ]);
}

/**
 * @param {Rules} rules
 * @param {number} margin
 * @param {import('./dom.js').Attributes} attributes
 */
function slab(rules, margin, attributes) {
  return svg('rect', {
    x: -margin,
    y: -margin,
    width: rules.width * CELL + 2 * margin,
    height: rules.height * CELL + 2 * margin,
    rx: margin * 0.7,
    ...attributes,
  });
}

/**
 * A gradient whose colours are in board.css.
 * @param {'linearGradient' | 'radialGradient'} kind
 * @param {string} id
 * @param {import('./dom.js').Attributes} attributes
 * @param {number[]} offsets
 */
function gradient(kind, id, attributes, offsets) {
  return svg(kind, { id, ...attributes }, ...offsets.map((offset) => svg('stop', { offset })));
}

export function gradients() {
  const lit = { cx: 0.36, cy: 0.3, r: 0.8 };
  return svg(
    'defs',
    {},
    gradient('radialGradient', 'shine-x', lit, [0, 0.45, 1]),
    gradient('radialGradient', 'shine-o', lit, [0, 0.45, 1]),
    gradient('radialGradient', 'shade', {}, [0.72, 1]),
    gradient('linearGradient', 'surface', { x2: 0.35, y2: 1 }, [0, 1]),
  );
}

/**
 * The dots of a Go board: three cells in from each corner, and the centre.
 * @param {Rules} rules
 */
function starPoints({ width, height }) {
  const inset = Math.min(width, height) >= 13 ? 3 : 2;
  const sides = (/** @type {number} */ length) => (length >= 9 ? [inset, length - 1 - inset] : []);
  const points = sides(width).flatMap((x) => sides(height).map((y) => [x, y]));
  if (width % 2 === 1 && height % 2 === 1) points.push([(width - 1) / 2, (height - 1) / 2]);
  return points.map(([x, y]) =>
    svg('circle', { class: 'star', cx: (x + 0.5) * CELL, cy: (y + 0.5) * CELL, r: 9 }),
  );
}

/** @param {Rules} rules */
function gridLines({ width, height }) {
  const [near, right, bottom] = [CELL / 2, (width - 0.5) * CELL, (height - 0.5) * CELL];
  const columns = Array.from({ length: width }, (_, x) => `M${near + x * CELL} ${near}V${bottom}`);
  const rows = Array.from({ length: height }, (_, y) => `M${near} ${near + y * CELL}H${right}`);
  return [
    svg('path', { class: 'grid', d: columns.join('') + rows.join('') }),
    svg('path', { class: 'grid edge', d: `M${near} ${near}H${right}V${bottom}H${near}Z` }),
  ];
}

/**
 * @param {Rules} rules
 * @param {number} margin
 */
function frameWithHoles(rules, margin) {
  const holes = centres(rules).map(([cx, cy]) => ({ cx, cy, r: HOLE }));
  const cutOut = svg(
    'mask',
    { id: 'holes' },
    slab(rules, margin, { fill: '#fff' }),
    ...holes.map((hole) => svg('circle', hole)),
  );
  return [
    cutOut,
    slab(rules, margin, { class: 'surface', mask: 'url(#holes)' }),
    ...holes.map((hole) => svg('circle', { class: 'rim', ...hole })),
  ];
}

/** @type {Record<Rules['look'], Skin>} */
export const SKINS = {
  marks: {
    header: 0,
    behind: (rules, margin) => [
      slab(rules, margin, { class: 'surface slab' }),
      ...centres(rules).map(([x, y]) =>
        svg('rect', { class: 'tile', x: x - 47, y: y - 47, width: 94, height: 94, rx: 11 }),
      ),
    ],
    inFront: () => [],
    stone: (side) => [
      side === 'x'
        ? svg('path', { class: 'pen', d: 'M-21-21L21 21M21-21L-21 21' })
        : svg('circle', { class: 'pen', r: 24 }),
    ],
  },
  discs: {
    header: 72,
    behind: (rules, margin) => [slab(rules, margin, { class: 'backing slab' })],
    inFront: frameWithHoles,
    stone: (side) => [
      svg('circle', { r: HOLE + 1, fill: `url(#shine-${side})` }),
      svg('circle', { class: 'groove', r: 28 }),
    ],
  },
  stones: {
    header: 0,
    behind: (rules, margin) => [
      slab(rules, margin, { class: 'surface slab' }),
      ...gridLines(rules),
      ...starPoints(rules),
    ],
    inFront: () => [],
    stone: (side) => [
      svg('circle', { cx: 3, cy: 7, r: 53, fill: 'url(#shade)' }),
      svg('circle', { r: 46, fill: `url(#shine-${side})` }),
    ],
  },
};
