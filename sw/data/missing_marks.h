#pragma once

#include <cstddef>

#include "sw/data/table.h"

// Among numbers, `NA` is a missing cell. Among texts it may be a label: North America, or Namibia.
namespace cascore {

/// Throws an InputError that asks for --na if a column of texts has such a word in a class's share
/// of the rows, or in the shape of its labels.
void refuse_doubtful_marks(const Table& table, std::size_t column);

/// Makes those words labels in every column that holds mostly texts. Empty cells and `?` stay
/// missing.
void read_marks_as_labels(Table& table);

}  // namespace cascore
