// How the page is looked at, as against what it shows. These outlast a reload but are not undone.

/** @typedef {'theme' | 'numbers' | 'tool' | 'brush'} Name */

/** @type {Record<Name, 'localStorage' | 'sessionStorage'>} */
const PLACES = {
  theme: 'localStorage',
  numbers: 'localStorage',
  tool: 'sessionStorage',
  brush: 'sessionStorage',
};

/**
 * Null in a browser that is set to store nothing.
 * @param {'localStorage' | 'sessionStorage'} kind
 */
export function storageOf(kind) {
  try {
    return window[kind];
  } catch {
    return null;
  }
}

/** @param {Name} name */
export function preference(name) {
  return storageOf(PLACES[name])?.getItem(`kinrow-${name}`) ?? '';
}

/**
 * @param {Name} name
 * @param {string} value
 */
export function prefer(name, value) {
  try {
    storageOf(PLACES[name])?.setItem(`kinrow-${name}`, value);
  } catch {
    // In a full storage it holds until the page closes.
  }
}
