#include "sw/model/document.h"

#include <fmt/core.h>

#include <array>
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
constexpr std::size_t kMaxBytes = std::size_t{256} << 20;

std::string format_name(const DocumentKind& kind) { return fmt::format("cascore-{}", kind.name); }

nlohmann::json parse(std::string_view text, const DocumentKind& kind) {
  nlohmann::json document =
      nlohmann::json::parse(text, [](int depth, auto /*event*/, auto& /*value*/) {
        if (depth > kMaxDepth) throw InputError("its lists nest too deep");
        return true;
      });
  if (!document.is_object() || document["format"] != format_name(kind)) {
    throw InputError(
        fmt::format("this is not a cascore {}; {} writes one", kind.name, kind.written_by));
  }
  if (const nlohmann::json& version = document.at("version");
      !version.is_number_integer() || version < 1 || version > kind.version) {
    const bool is_newer = version.is_number() && version > kind.version;
    throw InputError(fmt::format(
        "the {} has format version {}, and this cascore reads versions 1 to {}{}", kind.name,
        version.dump(), kind.version, is_newer ? "; use a newer cascore" : ""));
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

void load_text(const std::filesystem::path& path,
               const std::function<void(std::string_view)>& read) {
  std::ifstream file(path, std::ios::binary);
  try {
    if (!file) throw InputError(fmt::format("cannot open: {}", std::strerror(errno)));
    if (std::filesystem::is_directory(path)) throw InputError("this is a folder");
    std::string text;
    std::array<char, 1 << 16> block{};
    while (file.read(block.data(), block.size()).gcount() > 0) {
      text.append(block.data(), file.gcount());
      if (text.size() > kMaxBytes) {
        throw InputError(fmt::format("such a file may hold {} MiB at most", kMaxBytes >> 20));
      }
    }
    read(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

void parse_document(std::string_view text, const DocumentKind& kind,
                    const std::function<void(const nlohmann::json&)>& read) {
  try {
    read(parse(text, kind));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("this is not a whole cascore {}: {}", kind.name, cause(error)));
  }
}

void load_document(const std::filesystem::path& path, const DocumentKind& kind,
                   const std::function<void(const nlohmann::json&)>& read) {
  load_text(path, [&](std::string_view text) { parse_document(text, kind, read); });
}

}  // namespace cascore
