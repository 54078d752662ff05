// Where the page comes from: a `kinrow serve`, or a plain file server with the static site.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const KINROW = join(process.env.KINROW_BUILD ?? join(ROOT, 'build'), 'kinrow');

const SUB_PATH = '/some/where/';
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** It starts again on the same port. */
export class Server {
  #options;
  #process;

  constructor(...options) {
    this.#options = options;
  }

  async start() {
    const port = this.url ? new URL(this.url).port : '0';
    const words = ['serve', '--port', port, '--hash', '8', ...this.#options];
    this.#process = spawn(KINROW, words, { stdio: ['ignore', 'pipe', 'inherit'] });
    for await (const line of createInterface(this.#process.stdout)) {
      this.url = /http:\S+/.exec(line)[0];
      return this;
    }
    throw new Error('the server printed no address');
  }

  async stop() {
    if (this.#process.kill()) await once(this.#process, 'exit');
  }
}

/** The least that a host does: it serves files under a sub-path, and lets nothing be cached. */
export class StaticHost {
  bytesSent = 0;

  /** Files to serve in place of the folder's, by name. */
  replaced = {};
  #folder;
  #server = createServer((request, response) => this.#answer(request, response));

  constructor(folder) {
    this.#folder = folder;
  }

  async start() {
    const port = this.url ? Number(new URL(this.url).port) : 0;
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}${SUB_PATH}`;
    return this;
  }

  async stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.slice(SUB_PATH.length) || 'index.html';
    const file = this.replaced[name] ?? (await readFile(join(this.#folder, name)).catch(() => {}));
    if (!file || !pathname.startsWith(SUB_PATH)) return response.writeHead(404).end();
    this.bytesSent += file.length;
    const headers = { 'Content-Type': TYPES[extname(name)], 'Cache-Control': 'no-store' };
    return response.writeHead(200, headers).end(file);
  }
}
