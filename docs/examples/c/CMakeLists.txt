cmake_minimum_required(VERSION 3.22)
project(BestMove LANGUAGES C)

find_package(kinrow 1 CONFIG REQUIRED)
add_executable(best_move best_move.c)
target_link_libraries(best_move PRIVATE kinrow::c)
