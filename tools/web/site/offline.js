// Has the service worker store the site. Without one the page still works, but not offline.

/** @param {ServiceWorker} worker */
function settled(worker) {
  return new Promise((resolve) => {
    const check = () => ['activated', 'redundant'].includes(worker.state) && resolve(undefined);
    worker.addEventListener('statechange', check);
    check();
  });
}

/** On a first visit, resolves once the files are stored or cannot be. On a later one, at once. */
export async function keepOffline() {
  // There is none on a host without HTTPS, or in some private windows.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const registering = workers.register('service-worker.js').catch(() => null);
  if (workers.controller) return;
  const registration = await registering;
  const first = registration?.active ?? registration?.installing ?? registration?.waiting;
  if (first) await settled(first);
}
