#include "sw/cli/sources.h"

#include <filesystem>

namespace cascore {

SourceModel load_source(const std::string& path) {
  return {std::filesystem::path(path).stem().string(),
          [model = load_model(path)](const Encoding& /*target*/) { return model; }};
}

}  // namespace cascore
