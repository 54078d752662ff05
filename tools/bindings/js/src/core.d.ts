// The module that Emscripten builds. The functions are those of engine/api/kinrow/kinrow_c.h.

type Pointer = number;

export interface Core {
  _kinrow_open(options: Pointer, engine: Pointer, error: Pointer): number;
  _kinrow_query(
    operation: Pointer,
    request: Pointer,
    data: Pointer,
    size: number,
    answer: Pointer,
  ): number;
  _kinrow_run(
    engine: Pointer,
    operation: Pointer,
    request: Pointer,
    onProgress: Pointer,
    onPoll: Pointer,
    context: Pointer,
    answer: Pointer,
  ): number;
  _kinrow_free(text: Pointer): void;
  _malloc(size: number): Pointer;
  _free(memory: Pointer): void;
  addFunction(callback: (...parameters: number[]) => number, signature: string): Pointer;
  getValue(address: Pointer, type: '*'): Pointer;
  UTF8ToString(text: Pointer): string;
  HEAPU8: Uint8Array;
}

export default function loadCore(settings?: { wasmBinary: Uint8Array }): Promise<Core>;
