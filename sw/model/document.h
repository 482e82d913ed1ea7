#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace cascore {

/// One of the versioned JSON files that cascore writes.
struct DocumentKind {
  std::string_view name;
  int version = 0;  ///< The one that is written. Every earlier one is still read.
  std::string_view written_by;
};

/// Writes the contents atomically, after the kind's name and version. Throws InputError.
void save_document(const std::filesystem::path& path, const DocumentKind& kind,
                   const nlohmann::ordered_json& contents);

/// Hands the contents of a file or pipe to `read`. Any InputError then starts with the path.
void load_text(const std::filesystem::path& path,
               const std::function<void(std::string_view)>& read);

/// Hands a whole document of that kind to `read`. Whatever goes wrong, there or here,
/// becomes an InputError.
void parse_document(std::string_view text, const DocumentKind& kind,
                    const std::function<void(const nlohmann::json&)>& read);

/// Both of the above.
void load_document(const std::filesystem::path& path, const DocumentKind& kind,
                   const std::function<void(const nlohmann::json&)>& read);

}  // namespace cascore
