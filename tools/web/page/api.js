// Requests to the server; engine/json/operations.h describes them.

/** @typedef {Record<string, string | number>} Fields */

const BUSY = 503;
const RETRY_MILLISECONDS = 300;
const MAX_UPLOAD_BYTES = 4 << 20;

/** @param {Fields} fields */
function encoded(fields) {
  return new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));
}

/**
 * Waits its turn while other tabs have all the searches. Throws the cause of a refusal.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  for (;;) {
    const response = await fetch(`api/${path}`, { method: 'POST', body, signal }).catch(() => {
      throw new Error('Kinrow does not answer. Is “kinrow serve” still running?');
    });
    if (response.ok) return response;
    const refusal = await response.json().catch(() => ({ error: response.statusText }));
    if (response.status !== BUSY) throw new Error(refusal.error);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * @param {Fields} fields
 * @returns {Promise<import('./model.js').Board>}
 */
export async function fetchBoard(fields) {
  return (await post('board', encoded(fields))).json();
}

/** @param {Fields} fields */
export async function fetchExport(fields) {
  return (await post('export', encoded(fields))).text();
}

/**
 * The bytes go as they are, so that the server can tell their encoding.
 * @param {Blob} file
 * @param {Fields} fields
 * @returns {Promise<import('./model.js').RecordList>}
 */
export async function fetchRecords(file, fields) {
  if (file.size > MAX_UPLOAD_BYTES) {
    throw new Error(
      'The page reads files of up to 4 MB. “kinrow convert --number N” takes one game out.',
    );
  }
  return (await post(`records?${encoded(fields)}`, file)).json();
}

/**
 * Calls back with each batch of a search's reports. Aborting the signal stops the search.
 * @template Report
 * @param {'search' | 'review'} path
 * @param {Fields} fields
 * @param {AbortSignal} signal
 * @param {(reports: Report[]) => void} onReports
 */
export async function stream(path, fields, signal, onReports) {
  const response = await post(path, encoded(fields), signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    signal.throwIfAborted();
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    const reports = lines.map((line) => JSON.parse(line));
    const failure = reports.find((report) => 'error' in report);
    if (failure) throw new Error(failure.error);
    if (reports.length > 0) onReports(reports);
  }
  signal.throwIfAborted();
}
