#include "tools/commands/program.h"

int main(int argc, char** argv) {
  return kinrow::runProgram({argv + 1, argv + argc});
}
