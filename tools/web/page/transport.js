// Carries a request to `kinrow serve`. The static site has tools/web/site/transport.js instead.

import { Unavailable } from './model.js';

const BUSY = 503;

/** @returns {never} */
function failAsDown() {
  throw new Unavailable('Kinrow does not answer. Is “kinrow serve” still running?');
}

/**
 * @param {string} route
 * @param {import('./api.js').Fields} fields
 * @param {import('./api.js').Extras} extras
 */
function post(route, fields, { body, signal }) {
  const entries = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  const form = new URLSearchParams(entries);
  const url = body ? `api/${route}?${form}` : `api/${route}`;
  return fetch(url, { method: 'POST', body: body ?? form, signal }).catch(failAsDown);
}

/**
 * A search answers with a line for each report. One that has none was cut off.
 * @param {Response} response
 * @param {(reports: any[]) => void} [onReports]
 */
async function readReports(response, onReports) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader?.read().catch(failAsDown);
  let [unfinished, last] = ['', null];
  for (let chunk = await read(); chunk && !chunk.done; chunk = await read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    const reports = lines.map((line) => JSON.parse(line));
    const failure = reports.find((report) => 'error' in report);
    if (failure) throw new Error(failure.error);
    if (reports.length > 0) onReports?.(reports);
    last = reports.at(-1) ?? last;
  }
  return last ?? failAsDown();
}

/** @type {import('./api.js').Send} */
export async function send(route, fields, extras) {
  const response = await post(route, fields, extras);
  if (response.status === BUSY) throw new Unavailable('Kinrow is busy with other tabs’ searches.');
  if (!response.ok) {
    throw new Error((await response.json().catch(() => ({ error: response.statusText }))).error);
  }
  const isSearch = response.headers.get('Content-Type') === 'application/x-ndjson';
  return isSearch ? readReports(response, extras.onReports) : response.json().catch(failAsDown);
}
