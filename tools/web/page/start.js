// Which study a page opens with: this tab's, the address's, the latest of any tab, or a new one.

import { studyOfAddress, studyOfBoard } from './address.js';
import { insist } from './api.js';
import { UndoHistory } from './history.js';
import { FIRST_SETTINGS } from './study.js';
import { restoreTab } from './tab-store.js';

/** @typedef {import('./shelf.js').Shelf} Shelf */
/** @typedef {(text: string) => void} Warn */

/**
 * For a step that may fail without stopping the next.
 * @param {Warn} warn
 * @param {(cause: string) => string} describe
 */
function warnOf(warn, describe) {
  return (/** @type {Error} */ error) => {
    warn(describe(error.message));
    return null;
  };
}

/**
 * @param {Shelf} shelf
 * @param {(entry: import('./shelf.js').Entry, at: number) => boolean} isWanted
 * @param {Warn} warn
 */
async function studyOnShelf(shelf, isWanted, warn) {
  // If the shelf itself fails, the first write says so.
  const entry = (await shelf.list().catch(() => [])).find(isWanted);
  const describe = (/** @type {string} */ cause) =>
    `The stored game does not open, as ${cause}. It is left as it is, under Recent.`;
  return entry ? shelf.take(entry.id).catch(warnOf(warn, describe)) : null;
}

/**
 * A stored game with this very address has the side lines that the address lacks.
 * @param {string} hash
 * @param {Shelf} shelf
 * @param {import('./study.js').Settings} settings
 * @param {Warn} warn
 */
export async function studyAtAddress(hash, shelf, settings, warn) {
  return (
    (await studyOnShelf(shelf, ({ address }) => address === hash, warn)) ??
    studyOfAddress(hash, settings, ({ message }) => warn(message)).catch(
      warnOf(warn, (cause) => `This link does not open: ${cause}`),
    )
  );
}

function isReload() {
  const [visit] = performance.getEntriesByType('navigation');
  return visit instanceof PerformanceNavigationTiming && visit.type === 'reload';
}

/**
 * @param {Shelf} shelf
 * @param {string | null} chosenGame The one that the server was started with.
 * @param {Warn} warn
 */
export async function startingHistory(shelf, chosenGame, warn) {
  const tab = await restoreTab(shelf).catch(
    warnOf(warn, (cause) => `This tab’s undo history does not open, as ${cause}.`),
  );
  if (tab?.isCut) warn('The undo history was too large to keep through the reload.');
  const settings = tab?.history.present ?? FIRST_SETTINGS;
  // The address lags behind the study, so a reload may bring an earlier one, which is no link.
  const isOwn = tab && (isReload() || location.hash === tab.address);
  const hasLink = location.hash !== '' && !isOwn;
  const linked = hasLink ? await studyAtAddress(location.hash, shelf, settings, warn) : null;
  if (tab) {
    if (linked) tab.history.record(linked, null);
    return tab.history;
  }
  const isLatest = (/** @type {import('./shelf.js').Entry} */ entry, /** @type {number} */ at) =>
    chosenGame ? entry.study?.game === chosenGame : at === 0;
  const study =
    linked ??
    (await studyOnShelf(shelf, isLatest, warn)) ??
    studyOfBoard(await insist('board', {}, {}), settings);
  return new UndoHistory([study], 0);
}
