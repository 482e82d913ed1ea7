#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cascore {

struct SampledRecord {
  std::size_t line = 0;
  std::vector<std::string> fields;  ///< not all empty
};

/// The first records of a delimited file, cut at the separator that suits them best.
struct RecordSample {
  char separator = ',';
  std::size_t width = 0;  ///< the commonest number of fields
  std::vector<SampledRecord> records;
  std::vector<SampledRecord> comments;  ///< each without its `#`
};

/// Obeys a first line such as `sep=;`. Otherwise takes the separator under which most lines have
/// one width, and among those the one that yields most numbers.
RecordSample sample_records(const std::vector<std::string_view>& lines);

/// Whether a field is a number with either decimal mark.
bool is_any_number(std::string_view field);

}  // namespace cascore
