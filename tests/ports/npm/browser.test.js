import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';

import { checks } from './checks.js';
import { examples } from './manual.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const PAGES = {
  '/index.html': '<!doctype html><script type="module" src="page.js"></script>',
  '/example.html': examples('html')[0],
};
const SCRIPTS = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
const POLICIES = {
  'with-policy': `${SCRIPTS}; connect-src 'self' blob:`,
  'without-blobs': `${SCRIPTS}; connect-src 'self'`,
};

/** Under /with-NAME and /without-NAME the package stands again, as other sites would serve it. */
async function serveFile(url, response) {
  const [, site] = url.split('/');
  const path = url.replace(/^\/with(out)?-\w+/, '/node_modules/kinrow');
  const body = PAGES[path] ?? (await readFile(`.${path}`).catch(() => undefined));
  if (!body || url === '/without-wasm/core.wasm') return response.writeHead(404).end();
  if (site in POLICIES) response.setHeader('Content-Security-Policy', POLICIES[site]);
  response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'text/plain' }).end(body);
}

async function runPage() {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return serveFile(request.url, response);
    server.emit('outcomes', await json(request));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const flags = `headless disable-gpu disable-quic no-first-run disable-background-networking
    disable-component-update disable-sync disable-extensions`.split(/\s+/);
  flags.push(`user-data-dir=${resolve('profile')}`);
  if (process.getuid?.() === 0) flags.push('no-sandbox');
  const url = `http://127.0.0.1:${server.address().port}/index.html`;
  const browser = spawn('chromium', [...flags.map((flag) => `--${flag}`), url], {
    stdio: 'ignore',
  });
  try {
    return (await once(server, 'outcomes', { signal: AbortSignal.timeout(300_000) }))[0];
  } finally {
    browser.kill();
    await once(browser, 'close');
    server.close();
  }
}

const outcomes = await runPage();

test('Chromium: an engine starts in a page without shared memory', () => {
  assert.deepEqual([outcomes.start, outcomes.isolated], ['passed', false]);
});

for (const name of Object.keys(checks)) {
  test(`Chromium: ${name}`, () => assert.equal(outcomes[name], 'passed'));
}

test("Chromium: the manual's page works", () => {
  assert.equal(outcomes.example, 'Tic-tac-toe is a draw.');
});

test("Chromium: the manual's Content-Security-Policy is enough, and a stricter one is named", () => {
  assert.equal(outcomes['with-policy'], 'draw');
  assert.match(outcomes['without-blobs'], /connect-src blob:/);
});

test('Chromium: a missing WebAssembly file is an error', () => {
  assert.match(outcomes['without-wasm'], /core.wasm cannot be loaded/);
});
