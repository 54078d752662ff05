#include "tools/commands/program.h"
#include "tools/platform/console.h"

int main(int argc, char** argv) {
  const kinrow::ConsoleSetUp console;
  return kinrow::runProgram({argv + 1, argv + argc});
}
