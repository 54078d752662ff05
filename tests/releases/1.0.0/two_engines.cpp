// Two engines at once: one analyses Gomoku in the background while the other plays tic-tac-toe.

#include <iostream>

#include <kinrow/kinrow.h>

int main() {
  std::string advice;
  kinrow::Searcher analyst;
  analyst.start(kinrow::Board("freestyle", "h8 i9"), {}, {},
                [&](const kinrow::SearchResult& result) { advice = result.lines[0].moves[0]; });

  kinrow::Searcher player;
  kinrow::Board board("tictactoe", "a1 b1");
  while (board.status() == kinrow::Status::kOngoing) {
    board.play(player.search(board, {}).lines[0].moves[0]);
  }
  std::cout << (board.status() == kinrow::Status::kXWins ? "x wins" : "x does not win") << "\n";

  analyst.stop();
  analyst.wait();
  std::cout << "Gomoku: try " << advice << "\n";
}
