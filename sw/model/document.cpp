#include "sw/model/document.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sw/base/input_error.h"
#include "sw/base/output_file.h"

namespace cascore {
namespace {

/// Far beyond the deepest nesting of sources. Copying or printing a deeper value would recurse.
constexpr int kMaxDepth = 64;

std::string format_name(const DocumentKind& kind) { return fmt::format("cascore-{}", kind.name); }

nlohmann::json parse(std::istream& file, const DocumentKind& kind) {
  nlohmann::json document =
      nlohmann::json::parse(file, [](int depth, auto /*event*/, auto& /*value*/) {
        if (depth > kMaxDepth) throw InputError("its lists nest too deep");
        return true;
      });
  if (!document.is_object() || document["format"] != format_name(kind)) {
    throw InputError(
        fmt::format("this is not a cascore {}; {} writes one", kind.name, kind.written_by));
  }
  if (document.at("version") != kind.version) {
    throw InputError(
        fmt::format("the {} has format version {}, and this cascore reads version {}{}", kind.name,
                    document.at("version").dump(), kind.version,
                    document.at("version") > kind.version ? "; use a newer cascore" : ""));
  }
  return document;
}

/// The library's message, without its error code.
std::string_view cause(const nlohmann::json::exception& error) {
  const std::string_view message = error.what();
  return message.substr(message.find("] ") + 2);
}

}  // namespace

void save_document(const std::filesystem::path& path, const DocumentKind& kind,
                   const nlohmann::ordered_json& contents) {
  nlohmann::ordered_json document{{"format", format_name(kind)}, {"version", kind.version}};
  document.update(contents);
  write_file(path, document.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void load_document(const std::filesystem::path& path, const DocumentKind& kind,
                   const std::function<void(const nlohmann::json&)>& read) {
  std::ifstream file(path);
  try {
    if (!file) throw InputError(fmt::format("cannot open: {}", std::strerror(errno)));
    if (std::filesystem::is_directory(path)) throw InputError("this is a folder");
    read(parse(file, kind));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{}: this is not a whole cascore {}: {}", path.string(), kind.name,
                                 cause(error)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace cascore
