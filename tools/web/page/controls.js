// Ties the page's buttons, fields and keys to the session.

import { shareLinkOf } from './address.js';
import { TOOLS } from './analyst.js';
import { input, onSubmit, showDialog, toast, watchDialogs } from './dialogs.js';
import { byId, dataOf, typed } from './dom.js';
import { findingsOf } from './findings.js';
import { chooseGame, watchGameDialog } from './game-dialog.js';
import { PASS, cellName } from './model.js';
import { chooseRecord, watchOpenDialog } from './open-dialog.js';
import { isPageKey, isTyping, watchLines, watchStepping } from './panels.js';
import { prefer, preference } from './preferences.js';
import { showRecent } from './recent-dialog.js';
import { saveGame, watchSaveDialog } from './save-dialog.js';
import { atDepth, lineOf, newStudy, onMainLine, onNeighbour, promoted, pruned } from './study.js';
import { takeBackDepth, withFacts, withPlayers, withSetUp } from './study.js';
import { playersOf } from './tags.js';

/** @typedef {import('./session.js').Session} Session */
/** @typedef {import('./study.js').Study} Study */
/** @typedef {Record<string, (() => void) | undefined>} Actions By `data-action`. */

/** @type {Record<string, string | undefined>} */
const KEYS = {
  n: 'game',
  o: 'open',
  r: 'recent',
  s: 'save',
  u: 'take-back',
  h: 'hint',
  p: 'play',
  a: 'analyse',
  e: 'set-up',
  b: 'board',
  c: 'comment',
  m: 'numbers',
  t: 'theme',
  arrowup: 'line-above',
  arrowdown: 'line-below',
  delete: 'delete',
  '?': 'keys',
};

function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  root.dataset.theme = (root.dataset.theme || systemTheme) === 'dark' ? 'light' : 'dark';
  prefer('theme', root.dataset.theme === systemTheme ? '' : root.dataset.theme);
}

/** @param {Study} study */
async function share(study) {
  const { link, isWhole } = await shareLinkOf(study);
  const caveat = isWhole ? '' : 'It holds the line shown. The whole tree is too long: use Save.';
  input('link').value = link;
  try {
    await navigator.clipboard.writeText(link);
    toast(`Link copied. ${caveat}`);
  } catch {
    showDialog('share', caveat);
    input('link').select();
  }
}

/** @param {Study} study */
function editPlayers({ root }) {
  const { x, o } = playersOf(root);
  [input('name-x').value, input('name-o').value] = [x, o];
  showDialog('names');
}

/**
 * Those that lead to another study.
 * @param {Session} session
 * @returns {Actions}
 */
function studyActions(session) {
  const edit = (/** @type {(study: Study) => Study} */ next) => () =>
    session.change(next(session.study));
  return {
    undo: () => session.travel(-1),
    redo: () => session.travel(1),
    restart: edit((study) => newStudy(study, { ...study, mode: 'play' })),
    'take-back': edit((study) => {
      const depth = takeBackDepth(study);
      return depth < 0 ? study : atDepth(study, depth);
    }),
    'main-line': edit(onMainLine),
    'line-above': edit((study) => onNeighbour(study, -1)),
    'line-below': edit((study) => onNeighbour(study, 1)),
    promote: edit(promoted),
    delete: edit(pruned),
    clear: edit((study) => withSetUp(study, new Map(), 'x')),
    pass: () => session.pick(PASS),
    release: () => session.releaseEngine(),
    better: () => session.showBetter(),
    'step-through': () => session.stepThrough(findingsOf(session).proof),
    play: () => session.setMode('play'),
    analyse: () => session.setMode('analyse'),
    'set-up': () => session.setMode('set-up'),
  };
}

/**
 * @param {Session} session
 * @param {import('./shelf.js').Shelf} shelf
 * @param {import('./board.js').BoardView} boardView
 * @returns {Actions}
 */
function viewActions(session, shelf, boardView) {
  const { analyst } = session;
  return {
    game: () => chooseGame(session),
    open: chooseRecord,
    recent: () => showRecent(session, shelf),
    save: () => saveGame(session),
    share: () => share(session.study),
    names: () => editPlayers(session.study),
    keys: () => showDialog('keys'),
    theme: switchTheme,
    numbers() {
      session.numbered = !session.numbered;
      prefer('numbers', session.numbered ? 'on' : '');
    },
    board: () => typed('board', SVGSVGElement).focus(),
    comment: () => byId('note').focus(),
    confirm: () => boardView.confirm(),
    cancel: () => boardView.aim(null),
    hint: () => session.study.mode === 'play' && !session.ruling.step && analyst.askMore(),
    deepen: () => analyst.askMore(),
    pause: () => (analyst.paused = true),
    review: () => analyst.reviewing.forget(),
  };
}

/**
 * What the buttons of each group do with their value, by the name of their data.
 * @param {Session} session
 * @returns {Record<string, (value: string) => void>}
 */
function choiceActions(session) {
  return {
    human(seat) {
      if (seat === 'x' || seat === 'o' || seat === 'both') session.takeSeat(seat);
    },
    brush(brush) {
      if (brush === 'x' || brush === 'o' || brush === 'erase') session.brush = brush;
      prefer('brush', session.brush);
    },
    turn(side) {
      if (side === session.place.toMove) return;
      session.change(withSetUp(session.study, session.stones, side === 'x' ? 'x' : 'o'));
    },
    tool(name) {
      const isOffered = name !== 'games' || !byId('games-tool').hidden;
      session.analyst.choose(TOOLS.find((tool) => isOffered && tool === name) ?? 'best');
      prefer('tool', session.analyst.tool);
    },
    word: (word) => session.pick(word),
    line: (moves) => session.pick(moves.split(' ')[0]),
  };
}

/**
 * @param {Session} session
 * @param {Actions} actions
 * @param {KeyboardEvent} event
 */
function actionOfKey(session, actions, event) {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && !isTyping(event)) {
    if (key === 'z') return event.shiftKey ? actions.redo : actions.undo;
    if (key === 'y') return actions.redo;
  }
  if (!isPageKey(event)) return undefined;
  const { look, width, height } = session.study.rules;
  const column = look === 'discs' ? [...'123456789'.slice(0, width)].indexOf(key) : -1;
  return column < 0 ? actions[KEYS[key] ?? ''] : () => session.pick(cellName(column, height - 1));
}

/** @param {Session} session */
function watchFields(session) {
  input('level').addEventListener('input', () => session.setLevel(input('level').valueAsNumber));
  const note = typed('note', HTMLTextAreaElement);
  let visit = {};
  note.addEventListener('focus', () => (visit = {}));
  note.addEventListener('keydown', (event) => event.key === 'Escape' && note.blur());
  note.addEventListener('input', () => {
    session.change(withFacts(session.study, { comment: note.value || undefined }), visit);
  });
  // The board takes no focus, and the keys should step again once a stone is placed.
  typed('board', SVGSVGElement).addEventListener('click', () => note.blur());
  onSubmit('names', async (dialog) => {
    const names = { x: input('name-x').value.trim(), o: input('name-o').value.trim() };
    const { x, o } = playersOf(session.study.root);
    if (names.x !== x || names.o !== o) session.change(withPlayers(session.study, names));
    dialog.close();
  });
}

/**
 * @param {Session} session
 * @param {import('./shelf.js').Shelf} shelf
 * @param {import('./board.js').BoardView} boardView
 */
export function watchControls(session, shelf, boardView) {
  const actions = { ...studyActions(session), ...viewActions(session, shelf, boardView) };
  const choices = choiceActions(session);
  choices.brush(preference('brush'));
  choices.tool(preference('tool'));
  session.numbered = preference('numbers') !== '';

  document.addEventListener('click', (event) => {
    actions[dataOf(event, 'action') ?? dataOf(event, 'mode') ?? '']?.();
    for (const [name, choose] of Object.entries(choices)) {
      const value = dataOf(event, name);
      if (value) choose(value);
    }
    session.refresh();
  });
  document.addEventListener('keydown', (event) => {
    const action = actionOfKey(session, actions, event);
    if (!action) return;
    event.preventDefault();
    action();
    session.refresh();
  });
  const goTo = (/** @type {number} */ depth) => session.change(atDepth(session.study, depth));
  const goToMove = (/** @type {number} */ wanted) =>
    goTo(lineOf(session.study).findLastIndex(({ number }) => number <= wanted));
  watchStepping(() => session.study.depth, goTo, goToMove);
  watchLines((moves) => {
    session.preview = moves;
    session.refresh();
  });
  watchFields(session);
  watchDialogs();
  watchGameDialog(session);
  watchOpenDialog(session);
  watchSaveDialog(session);
}
