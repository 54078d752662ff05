import { readFile } from 'node:fs/promises';
import { parentPort, receiveMessageOnPort } from 'node:worker_threads';

import loadCore from './core.js';
import { Service } from './service.js';

const port = /** @type {import('node:worker_threads').MessagePort} */ (parentPort);
const core = await loadCore({ wasmBinary: await readFile(new URL('core.wasm', import.meta.url)) });
const service = new Service(core, (reply) => port.postMessage(reply));

// Tasks come one at a time, so a message during a task is a stop. One that arrives here is late.
port.on('message', (task) => {
  if (task !== 'stop') service.perform(task, () => receiveMessageOnPort(port) !== undefined);
});
