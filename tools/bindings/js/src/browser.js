import { openEngine } from './engine.js';

/** @type {import('./messages.js').Connect} */
function connect(onReply, onFailure) {
  // Bundlers find the worker by this very form.
  const worker = new Worker(new URL('./browser-worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = (event) => onReply(event.data);
  worker.onerror = (event) => onFailure(event.message ?? 'its script cannot be loaded');
  return {
    // Without shared memory, what a busy worker can still see change is whether a blob's URL works.
    send(task) {
      const flag = URL.createObjectURL(new Blob());
      worker.postMessage({ task, flag });
      const revoke = () => URL.revokeObjectURL(flag);
      return { raise: revoke, release: revoke };
    },
    keepAlive() {},
    close: async () => worker.terminate(),
  };
}

/** @type {typeof import('./types.js').createEngine} */
export const createEngine = (options) => openEngine(connect, options);
