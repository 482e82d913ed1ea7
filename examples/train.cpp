// Learns a table in the chip's arithmetic, without SystemC. Usage: train DATA MODEL
#include "sw/run/train.h"

#include <iostream>

#include "sw/data/read_table.h"

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: train DATA MODEL");
  const cascore::Problem problem = cascore::make_problem(cascore::load_table(argv[1]));
  cascore::Choices choices;
  choices.set("goal=fit");
  const cascore::Model model = cascore::Training(problem, choices, /*seed=*/1).learn();
  cascore::save_model(argv[2], model);
  std::cout << model.network.hidden.size() << " neurons\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
