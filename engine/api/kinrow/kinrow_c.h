#pragma once

// Kinrow's C interface, for C99 and for other languages. A request and its answer are each one JSON
// object in UTF-8; docs/c-api.md lists the operations and their keys. A null request means "{}".
//
// Where a function has a `char**` parameter, it stores there a text that the caller gives to
// kinrow_free. After a failure the text is {"error": CAUSE}, or null if even that found no memory.
// Pass null if the text is not wanted. No exception leaves a function, and none prints or exits.

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using)

typedef enum kinrow_status {
  KINROW_OK = 0,
  /// The request was refused.
  KINROW_BAD_INPUT = 1,
  /// The request could not be finished, as when memory ran out.
  KINROW_FAILED = 2
} kinrow_status;

/// Engines share nothing, so any number can search at once. One stays usable after any failure.
typedef struct kinrow_engine kinrow_engine;

// Both callbacks run on the thread that called kinrow_run, and stop it by returning other than 0.

/// Gets what is known so far, as JSON that lasts until it returns.
typedef int (*kinrow_progress)(void* context, const char* progress);

/// Is called about every 20 ms, so that a program with one thread can stop a search.
typedef int (*kinrow_poll)(void* context);

// NOLINTEND(modernize-use-using)

/// Such as "1.1.0". Not to be freed.
const char* kinrow_version(void);

/// Does what needs no engine: "status", "state", "board", "convert" or "records". Only "records"
/// reads `data`, the `size` bytes of a record file. Any thread may call it at any time.
kinrow_status kinrow_query(const char* operation, const char* request, const void* data,
                           size_t size, char** answer);

/// Makes an engine from options such as {"threads": 2, "hash": 256}. With one thread, which is the
/// default, it never starts another. Stores null in `error` on success, and in `engine` on failure.
kinrow_status kinrow_open(const char* options, kinrow_engine** engine, char** error);

/// Does "best", "solve", "analyse", "review", "bench" or "clear", and returns when that is done or
/// stopped. A stopped run is KINROW_OK, and answers with what it has. Either callback may be null.
/// An engine refuses a second run while one lasts.
kinrow_status kinrow_run(kinrow_engine* engine, const char* operation, const char* request,
                         kinrow_progress on_progress, kinrow_poll on_poll, void* context,
                         char** answer);

/// Ends the engine's run within milliseconds, and does nothing to a later one. Any thread, or a
/// signal handler, may call it.
void kinrow_stop(kinrow_engine* engine);

/// The engine must not be running. It may be null.
void kinrow_close(kinrow_engine* engine);

/// The text may be null.
void kinrow_free(char* text);

#ifdef __cplusplus
}
#endif
