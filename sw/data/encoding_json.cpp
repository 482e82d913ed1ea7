#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "sw/base/input_error.h"
#include "sw/data/data_limits.h"
#include "sw/data/encoding.h"

namespace cascore {
namespace {

using Json = nlohmann::json;

/// A JSON value that knows its path, so that each complaint names the field.
class Field {
 public:
  Field(const Json& json, std::string path) : json_(json), path_(std::move(path)) {}

  void require(bool holds, std::string_view rule) const {
    if (!holds) throw InputError(fmt::format("{} must {}", path_, rule));
  }

  [[nodiscard]] bool has(const char* key) const { return json_.contains(key); }

  Field operator[](const char* key) const {
    require(has(key), fmt::format("have the field '{}'", key));
    return {json_.at(key), fmt::format("{}.{}", path_, key)};
  }

  /// Call it once the known fields are read, to refuse any others.
  void require_size(std::size_t fields) const {
    require(json_.size() == fields, "have no unknown fields");
  }

  [[nodiscard]] std::vector<Field> items(std::size_t least, std::size_t most) const {
    require(json_.is_array() && json_.size() >= least && json_.size() <= most,
            fmt::format("be a list of {} to {} items", least, most));
    std::vector<Field> fields;
    for (const Json& item : json_)
      fields.emplace_back(item, fmt::format("{}[{}]", path_, fields.size()));
    return fields;
  }

  [[nodiscard]] bool flag() const {
    require(json_.is_boolean(), "be true or false");
    return json_.get<bool>();
  }

  [[nodiscard]] std::string text() const {
    require(json_.is_string(), "be a text");
    return json_.get<std::string>();
  }

  [[nodiscard]] double number() const {
    require(json_.is_number() && std::isfinite(json_.get<float>()), "be a finite number");
    return json_.get<double>();
  }

  [[nodiscard]] std::size_t count(std::size_t most) const {
    require(json_.is_number_integer() && number() >= 1 && number() <= static_cast<double>(most),
            fmt::format("be a whole number from 1 to {}", most));
    return json_.get<std::size_t>();
  }

 private:
  const Json& json_;
  std::string path_;
};

std::vector<std::string> read_labels(const Field& list, std::size_t least, std::size_t most) {
  std::vector<std::string> labels;
  std::set<std::string> seen;
  for (const Field& item : list.items(least, most)) {
    labels.push_back(item.text());
    item.require(seen.insert(labels.back()).second, "differ from the labels before it");
  }
  return labels;
}

AffineMap read_map(const Field& column) {
  const AffineMap map{column["centre"].number(), column["spread"].number()};
  column["spread"].require(map.spread > 0, "be above 0");
  return map;
}

/// Reads the columns of one encoding, no two of which may share a name or a position.
class ColumnReader {
 public:
  explicit ColumnReader(std::size_t table_width) : table_width_(table_width) {}

  InputColumn read_input(const Field& field) {
    auto input = read_identity<InputColumn>(field);
    if (field.has("categories")) {
      input.categories = read_labels(field["categories"], 1, kMaxCategories);
      field.require_size(3);
      return input;
    }
    input.map = read_map(field);
    input.fill = field["fill"].number();
    input.least = field["least"].number();
    input.greatest = field["greatest"].number();
    field["fill"].require(input.least <= input.fill && input.fill <= input.greatest,
                          "lie between 'least' and 'greatest'");
    field.require_size(7);
    return input;
  }

  TargetColumn read_target(const Field& field, Task task) {
    auto target = read_identity<TargetColumn>(field);
    if (task == Task::kRegress) target.map = read_map(field);
    field.require_size(task == Task::kRegress ? 4 : 2);
    return target;
  }

 private:
  template <typename AnyColumn>
  AnyColumn read_identity(const Field& field) {
    AnyColumn column;
    column.name = field["name"].text();
    column.position = field["column"].count(table_width_) - 1;
    field["name"].require(names_.insert(column.name).second, "differ from the other columns'");
    field["column"].require(positions_.insert(column.position).second,
                            "differ from the other columns'");
    return column;
  }

  std::size_t table_width_;
  std::set<std::string> names_;
  std::set<std::size_t> positions_;
};

Json identity_json(const std::string& name, std::size_t position) {
  return {{"name", name}, {"column", position + 1}};
}

void add_map(const AffineMap& map, Json& column) {
  column["centre"] = map.centre;
  column["spread"] = map.spread;
}

Json input_json(const InputColumn& input) {
  Json column = identity_json(input.name, input.position);
  if (!input.categories.empty()) {
    column["categories"] = input.categories;
    return column;
  }
  add_map(input.map, column);
  column["fill"] = input.fill;
  column["least"] = input.least;
  column["greatest"] = input.greatest;
  return column;
}

}  // namespace

void to_json(Json& json, const Encoding& encoding) {
  const bool classifies = encoding.task == Task::kClassify;
  json = {{"task", classifies ? "classify" : "regress"},
          {"has_header", encoding.has_header},
          {"single_precision", encoding.single_precision},
          {"table_width", encoding.table_width}};
  for (const InputColumn& input : encoding.inputs) json["inputs"].push_back(input_json(input));
  for (const InputColumn& input : encoding.constants)
    json["constants"].push_back(input_json(input));
  for (const TargetColumn& target : encoding.targets) {
    Json& column = json["targets"].emplace_back(identity_json(target.name, target.position));
    if (!classifies) add_map(target.map, column);
  }
  if (!encoding.clamps) json["clamps"] = false;
  if (classifies) json["classes"] = encoding.classes;
}

void from_json(const Json& json, Encoding& encoding) {
  const Field root(json, "encoding");
  Encoding read;
  const std::string task = root["task"].text();
  root["task"].require(task == "classify" || task == "regress", "be 'classify' or 'regress'");
  read.task = task == "classify" ? Task::kClassify : Task::kRegress;
  read.has_header = root["has_header"].flag();
  read.clamps = !root.has("clamps") || root["clamps"].flag();
  read.single_precision = !root.has("single_precision") || root["single_precision"].flag();
  read.table_width = root["table_width"].count(kMaxColumns);

  ColumnReader columns(read.table_width);
  for (const Field& field : root["inputs"].items(1, kMaxColumns)) {
    read.inputs.push_back(columns.read_input(field));
  }
  root["inputs"].require(read.input_count() <= kMaxColumns,
                         fmt::format("make {} network inputs at most", kMaxColumns));
  if (root.has("constants")) {
    for (const Field& field : root["constants"].items(1, kMaxColumns)) {
      read.constants.push_back(columns.read_input(field));
      field.require(read.constants.back().is_constant(), "have one value");
    }
  }
  for (const Field& field : root["targets"].items(1, kMaxColumns)) {
    read.targets.push_back(columns.read_target(field, read.task));
  }
  if (read.task == Task::kClassify) {
    const bool one_hot = read.targets.size() > 1;
    read.classes = read_labels(root["classes"], 2, one_hot ? kMaxColumns : kMaxCategories);
    root["classes"].require(!one_hot || read.classes.size() == read.targets.size(),
                            "have a label for each one-hot target");
  }
  root.require_size((read.task == Task::kClassify ? 6 : 5) + (root.has("clamps") ? 1 : 0) +
                    (root.has("single_precision") ? 1 : 0) + (root.has("constants") ? 1 : 0));
  encoding = std::move(read);
}

}  // namespace cascore
