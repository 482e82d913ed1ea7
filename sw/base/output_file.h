#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string_view>

namespace cascore {

/// A name beside `path` under which this process can prepare its contents.
std::filesystem::path partial_path(const std::filesystem::path& path);

/// Throws InputError if write_file() could not create the file, so that no run is wasted.
void check_writable(const std::filesystem::path& path);

/// Replaces a file atomically: after any failure, an InputError, the old file is still whole.
/// A device or a pipe is written in place.
void write_file(const std::filesystem::path& path, const std::function<void(std::FILE*)>& write);
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace cascore
