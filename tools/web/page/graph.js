// The course of a game: above the middle x is ahead, and below it o.

import { svg, update } from './dom.js';

const WIDTH = 1000;
const HEIGHT = 100;
const PAD = 6;

/**
 * @param {SVGSVGElement} root
 * @param {(number | undefined)[]} shares x's, after each number of moves.
 * @param {import('./model.js').Reviews} reviews
 * @param {number} ply
 */
export function drawGraph(root, shares, reviews, ply) {
  const middle = HEIGHT / 2;
  const xOf = (/** @type {number} */ at) => (WIDTH * at) / Math.max(shares.length - 1, 1);
  const points = shares.flatMap((share, at) =>
    share === undefined ? [] : [{ at, x: xOf(at), y: PAD + (1 - share) * (HEIGHT - 2 * PAD) }],
  );
  const curve = points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
  const area = `${points[0]?.x ?? 0},${middle} ${curve} ${points.at(-1)?.x ?? 0},${middle}`;
  const half = (/** @type {string} */ side, /** @type {number} */ y) =>
    svg(
      'svg',
      { y, height: middle, viewBox: `0 ${y} ${WIDTH} ${middle}`, preserveAspectRatio: 'none' },
      svg('polygon', { class: `area ${side}`, points: area }),
      svg('polyline', { class: `curve ${side}`, points: curve }),
    );
  // The graph is stretched, so a dot is the round end of a line of no length.
  const dots = points.flatMap(({ at, x, y }) => {
    const label = reviews[at - 1]?.label ?? 'best';
    if (label === 'best' || label === 'good') return [];
    return ['halo', label].map((kind) => svg('path', { class: `spot ${kind}`, d: `M${x} ${y}h0` }));
  });

  root.setAttribute('viewBox', `0 0 ${WIDTH} ${HEIGHT}`);
  root.setAttribute('preserveAspectRatio', 'none');
  root.dataset.plies = String(shares.length - 1);
  update(root, [
    svg('path', { class: 'axis', d: `M0 ${middle}H${WIDTH}` }),
    half('x', 0),
    half('o', middle),
    svg('path', { class: 'now', d: `M${xOf(ply)} 0V${HEIGHT}` }),
    ...dots,
  ]);
}

/**
 * Calls back with the number of moves under a click or a drag.
 * @param {SVGSVGElement} root
 * @param {(ply: number) => void} onSeek
 */
export function watchGraph(root, onSeek) {
  const seek = (/** @type {PointerEvent} */ event) => {
    if (event.buttons !== 1) return;
    const { left, width } = root.getBoundingClientRect();
    onSeek(Math.round(((event.clientX - left) / width) * Number(root.dataset.plies)));
  };
  root.addEventListener('pointerdown', seek);
  root.addEventListener('pointermove', seek);
}
