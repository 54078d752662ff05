import { Worker } from 'node:worker_threads';

import { openEngine } from './engine.js';

/** @type {import('./messages.js').Connect} */
function connect(onReply, onFailure) {
  // Some of the caller's flags, such as --input-type, would keep a worker from starting.
  const worker = new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] });
  worker.on('message', onReply);
  worker.on('error', (error) => onFailure(String(error)));
  return {
    send(task) {
      worker.postMessage(task);
      return { raise: () => worker.postMessage('stop'), release() {} };
    },
    keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
    close: () => worker.terminate(),
  };
}

/** @type {typeof import('./types.js').createEngine} */
export const createEngine = (options) => openEngine(connect, options);
