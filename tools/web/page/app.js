// Starts the page, and keeps the screen, the address and the browser's storage up with the session.

import { addressOf } from './address.js';
import { insist, outage, watchOutage } from './api.js';
import { BoardView } from './board.js';
import { watchControls } from './controls.js';
import { toast } from './dialogs.js';
import { byId, typed } from './dom.js';
import { preference } from './preferences.js';
import { Session } from './session.js';
import { Shelf } from './shelf.js';
import { startingHistory, studyAtAddress } from './start.js';
import { atNode } from './study.js';
import { forgetTab, storeTab } from './tab-store.js';
import { TreeView } from './tree-view.js';
import { draw } from './view.js';

const ADDRESS_DELAY_MILLISECONDS = 200;

/** @param {string} text */
function warn(text) {
  toast(new Error(text));
}

function drawBanner() {
  const unstored = shelf.trouble && `This browser does not keep your games: ${shelf.trouble}.`;
  byId('banner').textContent = outage() || unstored;
}

/** @param {string | null} cell */
function drawAim(cell) {
  byId('aim').hidden = !cell;
  byId('confirm').textContent = `Place at ${cell}`;
}

let addressTimer = 0;

function redraw() {
  draw(session, boardView, treeView);
  // Browsers refuse a burst of changes to the address, as a held key would make.
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    const address = addressOf(session.study);
    if (location.hash !== address) history.replaceState(null, '', address);
  }, ADDRESS_DELAY_MILLISECONDS);
}

/** @param {HashChangeEvent} event */
async function followAddress({ newURL }) {
  const { hash } = new URL(newURL);
  const study = hash && (await studyAtAddress(hash, shelf, session.study, warn));
  if (study) session.change(study);
  else session.refresh();
}

document.documentElement.dataset.theme = preference('theme');
watchOutage(drawBanner);

/** @type {import('./history.js').UndoHistory | undefined} */
let undoHistory = undefined;
export const shelf = new Shelf({
  onFork: (id, newId) => undoHistory?.rename(id, newId),
  onChange: drawBanner,
});
const about = await insist('about', {}, {});
undoHistory = await startingHistory(shelf, about.game, warn);

export const session = new Session(undoHistory, {
  onChange: redraw,
  onError: toast,
  onStudy: (study) => shelf.keep(study),
});
const boardView = new BoardView(typed('board', SVGSVGElement), (at) => session.pick(at), drawAim);
const treeView = new TreeView(byId('tree'), (path) => session.change(atNode(session.study, path)));

byId('games-tool').hidden = !about.database;
watchControls(session, shelf, boardView);
window.addEventListener('hashchange', followAddress);
window.addEventListener('pagehide', () => storeTab(session.history, shelf));
// A phone may drop a hidden tab without another word.
document.addEventListener('visibilitychange', () => {
  if (document.hidden) storeTab(session.history, shelf);
  else forgetTab();
  session.refresh();
});
byId('loading').remove();
byId('page').hidden = false;
session.change(session.study);
