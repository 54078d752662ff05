#include <stdio.h>

#include <kinrow/kinrow_c.h>

static int show_progress(void* stream, const char* progress) {
  fprintf(stream, "%.60s\n", progress);
  return 0;
}

int main(int argc, char** argv) {
  const char* request = argc > 1 ? argv[1] : "{\"game\": \"connect4\", \"position\": \"4453\"}";
  kinrow_engine* engine = NULL;
  char* text = NULL;
  kinrow_status status = kinrow_open("{\"hash\": 64}", &engine, &text);
  if (status == KINROW_OK) {
    status = kinrow_run(engine, "best", request, show_progress, NULL, stderr, &text);
  }
  puts(text != NULL ? text : "out of memory");
  kinrow_free(text);
  kinrow_close(engine);
  return status;
}
