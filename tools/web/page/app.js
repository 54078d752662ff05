// Starts the page, and ties its buttons and keys to the session.

import { addressOf, openAddress } from './address.js';
import { fetchBoard } from './api.js';
import { BoardView } from './board.js';
import { chooseGame, saveGame, showDialog, toast, watchDialogs } from './dialogs.js';
import { byId, dataOf, typed } from './dom.js';
import { PASS, cellName } from './model.js';
import { isPageKey, watchLines, watchStepping } from './panels.js';
import { Session } from './session.js';
import { draw } from './view.js';

const THEME_KEY = 'kinrow-theme';
const ADDRESS_DELAY_MILLISECONDS = 200;

const session = new Session(await fetchBoard({}), { onChange: redraw, onError: toast });
const boardView = new BoardView(typed('board', SVGSVGElement), (cell) => session.pick(cell));
let addressTimer = 0;

function redraw() {
  draw(session, boardView);
  // Browsers refuse a burst of changes to the address, as a held key would make.
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    if (location.hash !== addressOf(session)) history.replaceState(null, '', addressOf(session));
  }, ADDRESS_DELAY_MILLISECONDS);
}

function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  root.dataset.theme = (root.dataset.theme || systemTheme) === 'dark' ? 'light' : 'dark';
  localStorage.setItem(THEME_KEY, root.dataset.theme === systemTheme ? '' : root.dataset.theme);
}

function share() {
  navigator.clipboard.writeText(new URL(addressOf(session), location.href).href).then(
    () => toast('Link copied'),
    () => toast('The link to this position is in the address bar'),
  );
}

/** @type {Record<string, (() => void) | undefined>} By `data-action`. */
const ACTIONS = {
  game: () => chooseGame(session),
  open: () => showDialog('open'),
  save: () => saveGame(session),
  keys: () => showDialog('keys'),
  share,
  theme: switchTheme,
  restart: () => session.restart(),
  undo: () => session.undo(),
  pass: () => session.pick(PASS),
  hint: () => session.hint(),
  pause: () => session.pause(),
  deepen: () => session.deepen(),
  review: () => session.review(),
  play: () => session.setMode('play'),
  analyse: () => session.setMode('analyse'),
  'set-up': () => session.setMode('set-up'),
  'main-line': () => session.returnToMainLine(),
  board: () => typed('board', SVGSVGElement).focus(),
  clear: () => session.setUp?.stones.clear(),
  numbers: () => (session.numbered = !session.numbered),
};

/** @type {Record<string, string | undefined>} */
const KEYS = {
  n: 'game',
  o: 'open',
  s: 'save',
  u: 'undo',
  h: 'hint',
  p: 'play',
  a: 'analyse',
  e: 'set-up',
  b: 'board',
  m: 'numbers',
  t: 'theme',
  '?': 'keys',
};

/** @param {MouseEvent} event */
function click(event) {
  ACTIONS[dataOf(event, 'action') ?? dataOf(event, 'mode') ?? '']?.();
  const [human, brush, turn] = ['human', 'brush', 'turn'].map((name) => dataOf(event, name));
  if (human === 'x' || human === 'o' || human === 'both') session.set({ human });
  if (session.setUp && (brush === 'x' || brush === 'o' || brush === 'erase')) {
    session.setUp.brush = brush;
  }
  if (session.setUp && (turn === 'x' || turn === 'o')) session.setUp.toMove = turn;
  const line = dataOf(event, 'line');
  if (line) session.pick(line.split(' ')[0]);
  redraw();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (!isPageKey(event)) return;
  const { look, width, height } = session.board.rules;
  const column = '123456789'.slice(0, width).indexOf(event.key);
  const action = ACTIONS[KEYS[event.key.toLowerCase()] ?? ''];
  if (look === 'discs' && column >= 0) session.pick(cellName(column, height - 1));
  else if (action) action();
  else return;
  event.preventDefault();
  redraw();
}

async function followAddress() {
  await openAddress(session).catch((error) => {
    toast(new Error(`This link does not open: ${error.message}`));
    session.refresh();
  });
}

document.documentElement.dataset.theme = localStorage.getItem(THEME_KEY) ?? '';
document.addEventListener('click', click);
document.addEventListener('keydown', pressKey);
// Analysis that nobody sees would only take the processor from the tab in front.
document.addEventListener('visibilitychange', () => {
  const interrupted = document.hidden ? session.thinking.running : !session.search;
  if (session.mode === 'analyse' && interrupted) session.refresh();
});
window.addEventListener('hashchange', followAddress);
byId('level').addEventListener('input', () => {
  session.set({ level: typed('level', HTMLInputElement).valueAsNumber });
});
watchDialogs(session);
watchStepping(
  () => session.ply,
  (ply) => session.goTo(ply),
);
watchLines((moves) => {
  session.preview = moves;
  redraw();
});
await followAddress();
byId('page').hidden = false;
redraw();
