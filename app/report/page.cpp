#include "app/report/page.h"

#include <nlohmann/json.hpp>
#include <string>

#include "sw/base/output_file.h"

namespace cascore {

/// page.html with its style, its scripts and the chart library in place.
std::string_view page_template();

void write_report(const std::filesystem::path& path, const nlohmann::ordered_json& report) {
  constexpr std::string_view kSlot = "{{report}}";
  const std::string_view page = page_template();
  const std::size_t slot = page.find(kSlot);

  std::string html(page.substr(0, slot));
  // Without a `<`, nothing in the data can end the element that holds it.
  for (const char letter : report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    html += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  html += page.substr(slot + kSlot.size());
  write_file(path, html);
}

}  // namespace cascore
