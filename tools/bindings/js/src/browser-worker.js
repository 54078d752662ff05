import loadCore from './core.js';
import { Service } from './service.js';

/** A look at the flag is a round trip to the browser's main process. */
const POLL_MILLISECONDS = 50;

/** @param {string} url */
function isReadable(url) {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {string} flag */
function watch(flag) {
  let lastLook = performance.now();
  return () => {
    if (performance.now() - lastLook < POLL_MILLISECONDS) return false;
    const isRaised = !isReadable(flag);
    lastLook = performance.now();
    return isRaised;
  };
}

const starting = loadCore().then(
  (core) => new Service(core, (reply) => self.postMessage(reply)),
  (cause) => Promise.reject(new Error(`core.wasm cannot be loaded: ${cause}`)),
);

self.onmessage = async ({ data: { task, flag } }) => {
  try {
    // Otherwise every search would take itself for stopped.
    if (task.operation === 'open' && !isReadable(flag)) {
      throw new Error('the Content-Security-Policy must allow "connect-src blob:"');
    }
    (await starting).perform(task, watch(flag));
  } catch (error) {
    // A rejected promise would not reach the page.
    self.reportError(error);
  }
};
