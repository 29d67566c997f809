// The main job through the library: the first three solutions of N=13, then the total.
#include <iostream>
#include <nqueens/nqueens.hpp>

int main() {
  int shown = 0;
  nqueens::for_each_solution(13, [&](std::span<const int> columns) {
    for (const int& column : columns) {
      std::cout << column << (&column == &columns.back() ? '\n' : ' ');
    }
    return ++shown < 3;
  });
  std::cout << nqueens::count(13) << '\n';
}
