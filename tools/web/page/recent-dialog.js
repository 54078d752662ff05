// The list of the games on the shelf.

import { inDialog, showDialog } from './dialogs.js';
import { byId, html, svg } from './dom.js';
import { BLANK } from './shelf.js';

/** @typedef {import('./session.js').Session} Session */
/** @typedef {import('./shelf.js').Shelf} Shelf */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });

/** @param {import('./shelf.js').Entry} entry */
function describeEntry({ summary, time }) {
  if (!summary) return [html('b', {}, 'A game that this version cannot read')];
  const { title, x, o, moves, nodes } = summary;
  const size = nodes === 0 ? 'no moves' : `${nodes} ${nodes === 1 ? 'move' : 'moves'}: ${moves}`;
  return [
    html('b', {}, html('bdi', {}, x || o ? `${x || '?'} – ${o || '?'}` : title)),
    html('small', {}, when.format(time)),
    html('small', {}, x || o ? `${title}, ${size}` : size),
  ];
}

/**
 * @param {Session} session
 * @param {Shelf} shelf
 * @param {import('./shelf.js').Entry} entry
 */
function entryRow(session, shelf, entry) {
  const isShown = entry.id === session.study.id;
  const open = html('button', { class: 'entry', 'aria-current': isShown }, ...describeEntry(entry));
  const icon = svg('svg', { class: 'icon' }, svg('use', { href: 'icons.svg#i-delete' }));
  const remove = html(
    'button',
    { class: 'plain', 'aria-label': 'Remove', disabled: isShown },
    icon,
  );
  const restore = html('button', { class: 'link', hidden: true }, 'Restore');
  const row = html('div', {}, open, remove, restore);
  const onClick = (/** @type {Element} */ button, /** @type {Parameters<inDialog>[1]} */ work) =>
    button.addEventListener('click', () => inDialog('recent', work));

  /** @type {import('./study.js').Study | null} So that a slip can be put right. */
  let removed = null;
  const showRemoved = (/** @type {boolean} */ isRemoved) => {
    [open.disabled, remove.hidden, restore.hidden] = [isRemoved, isRemoved, !isRemoved || !removed];
  };
  onClick(open, async (dialog) => {
    const study = await shelf.take(entry.id).catch((error) => {
      throw new Error(`This game does not open, as ${error.message}.`);
    });
    if (!isShown) session.change(study);
    dialog.close();
  });
  onClick(remove, async () => {
    removed = await shelf.take(entry.id).catch(() => null);
    await shelf.remove(entry.id);
    showRemoved(true);
  });
  onClick(restore, async () => {
    if (removed) shelf.keep(removed);
    showRemoved(false);
  });
  return row;
}

/**
 * @param {Session} session
 * @param {Shelf} shelf
 */
export function showRecent(session, shelf) {
  inDialog('recent', async () => {
    await shelf.written;
    const entries = (await shelf.list()).filter(({ id }) => id !== BLANK);
    byId('recent-list').replaceChildren(...entries.map((entry) => entryRow(session, shelf, entry)));
    showDialog('recent');
  });
}
