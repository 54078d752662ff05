// Draws a position, and turns the pointer and the keys into cells.

import { svg, update } from './dom.js';
import { cellName, cellPlace, isOverAt, landingCell, moverAt, opponent } from './model.js';
import { PASS, stonesAt, valueClasses } from './model.js';
import { CELL, SKINS, gradients } from './skins.js';

/** @typedef {import('./model.js').Line} Line */

/**
 * @typedef {object} Scene
 * @property {import('./model.js').Rules} rules
 * @property {import('./model.js').Stones} stones
 * @property {import('./model.js').Side} toMove
 * @property {string[]} moves Those that are on the board, in order.
 * @property {string[]} winning
 * @property {string[]} forbidden
 * @property {Line[]} lines Shown as values, best first.
 * @property {string[]} preview Moves to come, shown as numbered ghosts in place of the values.
 * @property {boolean} numbered
 * @property {boolean} playable
 * @property {boolean} [isCareful] Whether a finger must first aim at a small cell.
 * @property {Record<string, string>} [labels] A record's text, by cell.
 * @property {Record<string, string>} [marks] Its shapes, likewise.
 * @property {string[]} [offers] Fifth moves, of which one will stay.
 * @property {string[]} [zone] Where an opening rule wants the next stone.
 * @property {string} [better] What should have been played in place of the last move.
 */

/** A fingertip covers more than a cell that is smaller than this. */
const FINGER_PIXELS = 36;

/** @type {Record<string, string | undefined>} */
const MARK_PATHS = {
  triangle: 'M0-25L23 16H-23Z',
  square: 'M-20-20H20V20H-20Z',
  circle: 'M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0',
  cross: 'M-19-19L19 19M19-19L-19 19',
};

/** @type {Record<string, [number, number] | undefined>} */
const CURSOR_STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/**
 * @param {import('./model.js').Board} board
 * @param {number} ply
 * @returns {Scene}
 */
export function sceneAt(board, ply) {
  const over = isOverAt(board, ply);
  const toMove = moverAt(board, ply);
  return {
    rules: board.rules,
    stones: stonesAt(board, ply),
    toMove,
    moves: board.moves.slice(0, ply),
    winning: over ? board.line : [],
    forbidden: over ? [] : board.forbidden[ply],
    lines: [],
    preview: [],
    numbered: false,
    playable: false,
  };
}

export class BoardView {
  #root;
  #onPick;
  #onAim;
  #stoneLayer = svg('g');
  #noteLayer = svg('g');
  #aimLayer = svg('g', { class: 'aim' });
  #margin = 0;
  #shape = '';
  #usesKeys = false;

  /** @type {Scene | null} */
  #scene = null;

  /** @type {Map<string, SVGElement>} By cell and side. */
  #drawn = new Map();

  /** @type {string | null} */
  #cursor = null;

  /** @type {string | null} Where a finger has aimed, until a second tap confirms it. */
  #aimed = null;
  #isTouch = false;

  /**
   * @param {SVGSVGElement} root
   * @param {((cell: string) => void) | null} onPick Null for a board that is only looked at.
   * @param {(cell: string | null) => void} onAim
   */
  constructor(root, onPick, onAim = () => {}) {
    this.#root = root;
    this.#onPick = onPick;
    this.#onAim = onAim;
    if (!onPick) return;
    root.addEventListener('pointerdown', (event) => {
      this.#isTouch = event.pointerType === 'touch';
    });
    root.addEventListener('pointermove', (event) => {
      this.#aimAt(event.pointerType === 'touch' ? null : this.#cellUnder(event), false);
    });
    root.addEventListener('pointerleave', () => this.#aimAt(null, false));
    // A click must not take the focus, or the arrow keys would stop stepping through the game.
    root.addEventListener('mousedown', (event) => event.preventDefault());
    root.addEventListener('click', (event) => {
      const cell = this.#cellUnder(event);
      if (cell) this.#tap(cell);
    });
    root.addEventListener('focus', () => this.#moveCursor([0, 0]));
    root.addEventListener('blur', () => this.#aimAt(null, false));
    root.addEventListener('keydown', (event) => this.#pressKey(event));
  }

  /** Plays the cell that a finger has aimed at. */
  confirm() {
    const cell = this.#aimed;
    this.aim(null);
    if (cell) this.#onPick?.(cell);
  }

  /** @param {string | null} cell */
  aim(cell) {
    this.#aimed = cell;
    this.#onAim(cell);
    this.#drawAim();
  }

  /** @param {Scene} scene */
  draw(scene) {
    const isSame =
      scene.rules === this.#scene?.rules && `${scene.moves}` === `${this.#scene.moves}`;
    if (this.#aimed && !(isSame && scene.playable && scene.isCareful)) this.aim(null);
    this.#scene = scene;
    const { look, width, height } = scene.rules;
    if (this.#shape !== `${look} ${width}x${height}`) {
      this.#shape = `${look} ${width}x${height}`;
      this.#build(scene.rules);
    }
    this.#root.classList.toggle('won', scene.winning.length > 0);
    this.#drawStones(scene);
    update(this.#noteLayer, [
      ...(scene.preview.length > 0 ? [] : scene.forbidden).map((cell) => this.#cross(cell)),
      ...this.#stoneMarks(scene),
      ...this.#openingMarks(scene),
      ...(scene.preview.length > 0 ? this.#ghosts(scene) : this.#values(scene)),
      ...(scene.preview.length > 0 ? [] : this.#notes(scene)),
    ]);
    this.#drawAim();
  }

  /** @param {string} cell */
  #tap(cell) {
    const scene = this.#scene;
    const isSmall = (this.#root.getScreenCTM()?.a ?? 1) * CELL < FINGER_PIXELS;
    if (!(scene?.isCareful && this.#isTouch && isSmall)) return this.#onPick?.(cell);
    const target = scene.playable ? landingCell(scene.rules, scene.stones, cell) : null;
    return target === this.#aimed ? this.confirm() : this.aim(target);
  }

  /** @param {import('./model.js').Rules} rules */
  #build(rules) {
    const skin = SKINS[rules.look];
    const span = Math.max(rules.width, rules.height, 3);
    const margin = (this.#margin = span * (rules.look === 'stones' ? 3.6 : 4.6) + 3);
    const [width, height] = [rules.width * CELL + 2 * margin, rules.height * CELL + 2 * margin];
    this.#root.setAttribute(
      'viewBox',
      `${-margin} ${-margin - skin.header} ${width} ${height + skin.header}`,
    );
    this.#root.style.setProperty('--span', String(span));
    document.body.dataset.look = rules.look;
    this.#cursor = null;
    this.#drawn.clear();
    this.#stoneLayer.replaceChildren();
    this.#root.replaceChildren(
      gradients(),
      ...skin.behind(rules, margin),
      this.#stoneLayer,
      ...skin.inFront(rules, margin),
      ...this.#coordinates(rules),
      this.#aimLayer,
      this.#noteLayer,
    );
  }

  /** @param {import('./model.js').Rules} rules */
  #coordinates({ width, height }) {
    const offset = this.#margin * 0.44;
    const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) =>
      svg('text', { class: 'coordinate', x, y }, text);
    return [
      ...Array.from({ length: width }, (_, column) =>
        label((column + 0.5) * CELL, height * CELL + offset, cellName(column, 0)[0]),
      ),
      ...Array.from({ length: height }, (_, row) =>
        label(-offset, (height - row - 0.5) * CELL, String(row + 1)),
      ),
    ];
  }

  /**
   * A group centred on a cell, or on the band above its column. A pass shows nothing.
   * @param {string} cell
   * @param {string} classes
   * @param {Node[]} children
   */
  #at(cell, classes, children, above = false) {
    if (cell === PASS) return svg('g');
    const { column, row } = cellPlace(cell);
    const x = (column + 0.5) * CELL;
    const y = above
      ? -this.#margin - SKINS.discs.header / 2 - 3
      : ((this.#scene?.rules.height ?? 0) - row - 0.5) * CELL;
    const attributes = { class: classes, transform: `translate(${x} ${y})`, 'data-cell': cell };
    return svg('g', attributes, ...children);
  }

  /** @param {Scene} scene */
  #drawStones({ rules, stones, winning, moves }) {
    const stale = new Map(this.#drawn);
    for (const [cell, side] of stones) {
      let node = this.#drawn.get(cell + side);
      if (!node) {
        const body = svg('g', {}, ...SKINS[rules.look].stone(side));
        node = this.#at(cell, `stone ${side}`, [body]);
        this.#drawn.set(cell + side, node);
        this.#stoneLayer.append(node);
        if (cell === moves.at(-1)) animateArrival(body, rules, cell);
      }
      node.classList.toggle('winning', winning.includes(cell));
      stale.delete(cell + side);
    }
    for (const [key, node] of stale) {
      node.remove();
      this.#drawn.delete(key);
    }
  }

  /** @param {string} cell */
  #cross(cell) {
    return this.#at(cell, 'forbidden', [svg('path', { d: 'M-17-17L17 17M17-17L-17 17' })]);
  }

  /**
   * The rings of the winning line, and the move numbers or else a dot on the last move.
   * @param {Scene} scene
   */
  #stoneMarks({ rules, stones, winning, moves, numbered }) {
    const ring = () =>
      rules.look === 'marks'
        ? svg('rect', { x: -45, y: -45, width: 90, height: 90, rx: 10 })
        : svg('circle', { r: rules.look === 'discs' ? 41 : 46 });
    const marks = moves.map((cell, at) => {
      const classes = `${stones.get(cell)}${at === moves.length - 1 ? ' last' : ''}`;
      if (numbered) return this.#at(cell, `number ${classes}`, [svg('text', {}, String(at + 1))]);
      return at === moves.length - 1 && this.#at(cell, `dot ${classes}`, [svg('circle', { r: 9 })]);
    });
    return [
      ...winning.map((cell) => this.#at(cell, 'winning-ring', [ring()])),
      ...marks.filter((mark) => mark !== false),
    ];
  }

  /** @param {Scene} scene */
  #openingMarks({ rules, zone = [], offers = [] }) {
    const ghost = () => svg('g', { class: 'ghost' }, ...SKINS[rules.look].stone('x'));
    return [
      ...zone.map((cell) => this.#at(cell, 'zone', [svg('circle', { r: 16 })])),
      ...offers.map((cell) => this.#at(cell, 'offer x', [ghost()])),
    ];
  }

  /**
   * A record's labels and shapes, and the ring of the better move.
   * @param {Scene} scene
   */
  #notes({ stones, labels = {}, marks = {}, better }) {
    const note = (/** @type {string} */ cell, /** @type {SVGElement[]} */ ...parts) =>
      this.#at(cell, `note ${stones.get(cell) ?? 'bare'}`, [svg('circle', { r: 34 }), ...parts]);
    return [
      ...Object.entries(marks).map(([cell, shape]) =>
        note(cell, svg('path', { d: MARK_PATHS[shape] ?? '' })),
      ),
      ...Object.entries(labels).map(([cell, text]) =>
        note(cell, svg('text', {}, [...text].slice(0, 3).join('')), svg('title', {}, text)),
      ),
      ...(better ? [this.#at(better, 'better', [svg('circle', { r: 42 })])] : []),
    ];
  }

  /** @param {Scene} scene */
  #ghosts({ rules, preview, toMove }) {
    return preview.map((cell, at) => {
      const side = at % 2 === 0 ? toMove : opponent(toMove);
      const body = svg('g', { class: 'ghost' }, ...SKINS[rules.look].stone(side));
      return this.#at(cell, `number ${side}`, [body, svg('text', {}, String(at + 1))]);
    });
  }

  /** @param {Scene} scene */
  #values({ rules, lines }) {
    const above = rules.look === 'discs';
    if (above && lines.length === 0) {
      return Array.from({ length: rules.width }, (_, column) =>
        this.#at(cellName(column, 0), 'column', [svg('text', {}, String(column + 1))], true),
      );
    }
    return lines.map((line) => {
      const best = line.text === lines[0].text ? ' best' : '';
      const plate =
        rules.look === 'stones'
          ? svg('rect', { x: -41, y: -32, width: 82, height: 64, rx: 18 })
          : svg('rect', { x: -39, y: -23, width: 78, height: 46, rx: 23 });
      const text = rules.look === 'stones' ? line.short.replace('%', '') : line.short;
      const parts = [plate, svg('text', {}, text), svg('title', {}, `${line.move}: ${line.text}`)];
      return this.#at(line.move, `value ${valueClasses(line)}${best}`, parts, above);
    });
  }

  #drawAim() {
    const [scene, cursor] = [this.#scene, this.#aimed ?? this.#cursor];
    const target = scene?.playable && cursor && landingCell(scene.rules, scene.stones, cursor);
    const parts = [];
    if (scene && this.#aimed) {
      // They reach out from under the finger.
      const { column, row } = cellPlace(this.#aimed);
      const { width, height } = scene.rules;
      const [x, y] = [(column + 0.5) * CELL, (height - row - 0.5) * CELL];
      const d = `M${x} 0V${height * CELL}M0 ${y}H${width * CELL}`;
      parts.push(svg('path', { class: 'sights', d }));
    }
    if (scene && target) {
      parts.push(
        this.#at(target, `ghost ${scene.toMove}`, SKINS[scene.rules.look].stone(scene.toMove)),
      );
    }
    if (cursor && this.#usesKeys) {
      const frame = svg('rect', { x: -48, y: -48, width: 96, height: 96, rx: 18 });
      parts.push(this.#at(cursor, 'cursor', [frame]));
      const stone = scene?.stones.get(cursor);
      const content = stone ? scene?.rules.colours[stone] : 'empty';
      this.#root.setAttribute('aria-label', `Board, ${cursor}, ${content}`);
    }
    this.#root.classList.toggle('aiming', Boolean(target));
    update(this.#aimLayer, parts);
  }

  /**
   * @param {string | null} cell
   * @param {boolean} byKeys
   */
  #aimAt(cell, byKeys) {
    this.#cursor = cell;
    this.#usesKeys = byKeys;
    this.#drawAim();
  }

  /** @param {MouseEvent} event */
  #cellUnder(event) {
    if (!this.#scene) return null;
    const { width, height, look } = this.#scene.rules;
    const toBoard = this.#root.getScreenCTM()?.inverse();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const column = Math.floor(point.x / CELL);
    const fromTop = Math.floor(point.y / CELL);
    const row = height - 1 - (look === 'discs' && fromTop >= -2 ? Math.max(fromTop, 0) : fromTop);
    return column >= 0 && column < width && row >= 0 && row < height ? cellName(column, row) : null;
  }

  /** @param {[number, number]} step */
  #moveCursor([right, up]) {
    if (!this.#scene) return;
    const { width, height } = this.#scene.rules;
    const { column, row } = cellPlace(this.#cursor ?? cellName(width >> 1, height >> 1));
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.min(Math.max(at, 0), size - 1);
    this.#aimAt(cellName(within(column + right, width), within(row + up, height)), true);
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const step = CURSOR_STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) this.#moveCursor(step);
    else if (event.key === 'Escape') this.#root.blur();
    else if (['Enter', ' '].includes(event.key) && this.#cursor) this.#onPick?.(this.#cursor);
    else return;
    event.preventDefault();
  }
}

/**
 * @param {SVGElement} body
 * @param {import('./model.js').Rules} rules
 * @param {string} cell
 */
function animateArrival(body, rules, cell) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  if (rules.look !== 'discs') {
    body.animate({ transform: ['scale(1.3)', 'none'], opacity: [0, 1] }, 140);
    return;
  }
  const drop = (rules.height - cellPlace(cell).row) * CELL;
  const frames = [
    { transform: `translateY(${-drop}px)`, easing: 'cubic-bezier(.5, 0, 1, .6)' },
    { transform: 'none', offset: 0.72, easing: 'ease-out' },
    { transform: 'translateY(-14px)', offset: 0.86, easing: 'ease-in' },
    { transform: 'none' },
  ];
  body.animate(frames, 120 + 13 * Math.sqrt(drop));
}
