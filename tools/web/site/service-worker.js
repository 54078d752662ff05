// Serves the site from the browser's cache. `tools/package site` fills in the two constants, so a
// new release is a new worker. It takes over once the old one's tabs are closed: none sees a mix.

const RELEASE = '{{release}}';
const FILES = '{{files}}'.split(' ');

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// Another copy of the site, on the same host, has caches of its own.
const PREFIX = `kinrow ${scope} `;
const CACHE = PREFIX + RELEASE;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: 'no-cache' })));
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} file
 * @param {Request} request
 */
async function answer(file, request) {
  const stored = await caches.match(file, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html, and a browser refuses such a response for a page.
  return stored ? new Response(stored.body, stored) : fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(store()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (event) => {
  const { url, method } = event.request;
  const file = url.replace(/[?#].*/, '').slice(scope.length) || 'index.html';
  if (method === 'GET' && url.startsWith(scope) && FILES.includes(file)) {
    event.respondWith(answer(file, event.request));
  }
});
