// What passes between a caller and its worker.

/** An operation of the C API, or "open", with its request as JSON. */
export interface Task {
  operation: string;
  request: string;
  bytes?: Uint8Array;
}

/** Any number of "progress", then an "answer" or an "error". An error's text is not JSON. */
export interface Reply {
  kind: 'progress' | 'answer' | 'error';
  text: string;
}

/** A searching worker handles no events, so each platform has a flag that it can poll. */
export interface StopFlag {
  raise(): void;
  release(): void;
}

export interface Link {
  send(task: Task): StopFlag;
  /** Whether the worker keeps the process from ending. */
  keepAlive(busy: boolean): void;
  close(): Promise<unknown>;
}

/** Starts a worker. */
export type Connect = (onReply: (reply: Reply) => void, onFailure: (cause: string) => void) => Link;
