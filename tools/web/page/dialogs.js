// What all dialogs share, and the toast.

import { byId, typed } from './dom.js';

const TOAST_MILLISECONDS = { news: 4000, failure: 8000 };
let toastTimer = 0;

/** @param {unknown} message A text, or an Error. */
export function toast(message) {
  const box = byId('toast');
  const kind = message instanceof Error ? 'failure' : 'news';
  box.textContent = message instanceof Error ? message.message : String(message);
  box.className = `shown ${kind}`;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.classList.remove('shown'), TOAST_MILLISECONDS[kind]);
}

/** @param {string} name */
export function dialogOf(name) {
  return typed(`${name}-dialog`, HTMLDialogElement);
}

/** @param {string} id */
export function input(id) {
  return typed(id, HTMLInputElement);
}

/**
 * Opens the dialog, unless it is open, with this notice in it.
 * @param {string} name
 */
export function showDialog(name, notice = '') {
  const dialog = dialogOf(name);
  dialog.querySelector('.notice')?.replaceChildren(...(notice ? [notice] : []));
  if (!dialog.open) dialog.showModal();
}

/**
 * Shows a failure inside the dialog, where the person can mend its cause.
 * @param {string} name
 * @param {(dialog: HTMLDialogElement) => Promise<unknown>} work
 */
export function inDialog(name, work) {
  const dialog = dialogOf(name);
  dialog.querySelector('.notice')?.replaceChildren();
  work(dialog).catch((error) => showDialog(name, error.message));
}

/**
 * @param {string} name
 * @param {(dialog: HTMLDialogElement) => Promise<unknown>} work
 */
export function onSubmit(name, work) {
  byId(`${name}-form`).addEventListener('submit', (event) => {
    event.preventDefault();
    inDialog(name, work);
  });
}

export function watchDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) {
    // It closes on the click, not the press, or the rest of a tap would land on the page beneath.
    // The press counts too, as a selection of text may be dragged out of the dialog.
    let isPressedOutside = false;
    dialog.addEventListener('pointerdown', (event) => (isPressedOutside = event.target === dialog));
    dialog.addEventListener('click', (event) => {
      if (isPressedOutside && event.target === dialog) dialog.close();
    });
    dialog.querySelector('.close')?.addEventListener('click', () => dialog.close());
  }
}
