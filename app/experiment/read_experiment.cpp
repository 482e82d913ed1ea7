#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>

#include "app/experiment/experiment.h"
#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/line_reader.h"
#include "sw/data/shapes.h"
#include "sw/run/settings.h"

namespace cascore {
namespace {

using Keys = std::vector<std::string_view>;
using Names = std::vector<std::string>;

[[noreturn]] void fail(const toml::source_region& place, std::string_view cause) {
  throw InputError(fmt::format("{}, line {}, column {}: {}", *place.path, place.begin.line,
                               place.begin.column, cause));
}

/// Gives the place of `node` to any InputError that `check` throws.
template <typename Check>
void check_at(const toml::node& node, Check check) {
  try {
    check();
  } catch (const InputError& error) {
    fail(node.source(), error.what());
  }
}

/// With `keys`, the table may have no others.
[[gnu::no_dangling]] const toml::table& table_of(const toml::node& node, const Keys& keys = {}) {
  if (!node.is_table()) fail(node.source(), "expected a table, such as { key = \"value\" }");
  for (const auto& [key, value] : *node.as_table()) {
    if (keys.empty() || std::ranges::count(keys, key.str()) > 0) continue;
    fail(key.source(), fmt::format("there is no key {} here; the keys are: {}", excerpt(key.str()),
                                   fmt::join(keys, ", ")));
  }
  return *node.as_table();
}

/// A text, or a number or a truth value as a user would type it in a command.
std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "yes" : "no";
  fail(node.source(), "expected a single text or number");
}

/// The elements of an array. A lone value counts as an array of one.
std::vector<const toml::node*> elements_of(const toml::node* node) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> elements;
  for (const toml::node& element : *node->as_array()) elements.push_back(&element);
  return elements;
}

/// The entries of a table, in the order of the file.
std::vector<std::pair<std::string, const toml::node*>> entries_of(const toml::node* node) {
  if (node == nullptr) return {};
  std::vector<std::pair<std::string, const toml::node*>> entries;
  for (const auto& [key, value] : table_of(*node)) entries.emplace_back(key.str(), &value);
  std::ranges::sort(entries, [](const auto& first, const auto& second) {
    return first.second->source().begin < second.second->source().begin;
  });
  return entries;
}

Names texts_of(const toml::node* node) {
  Names texts;
  for (const toml::node* element : elements_of(node)) texts.push_back(text_of(*element));
  return texts;
}

std::optional<std::string> text_at(const toml::table& table, std::string_view key) {
  return table.contains(key) ? std::optional(text_of(*table.get(key))) : std::nullopt;
}

template <typename Number>
void read_number(const toml::table& table, std::string_view key, Number least, Number greatest,
                 Number& value) {
  const toml::node* node = table.get(key);
  if (node == nullptr) return;
  const auto given = node->value<double>();
  if (!given || !(*given >= least && *given <= greatest) || static_cast<Number>(*given) != *given) {
    fail(node->source(), fmt::format("{} must be a {}number from {} to {}", key,
                                     std::is_integral_v<Number> ? "whole " : "", least, greatest));
  }
  value = static_cast<Number>(*given);
}

void require_known(const toml::node& node, const std::string& name, const Names& known,
                   std::string_view kind) {
  if (std::ranges::count(known, name) > 0) return;
  fail(node.source(), fmt::format("there is no {} {}; define it, or choose from [{}]", kind,
                                  excerpt(name), fmt::join(known, ", ")));
}

Names names_of(const toml::node* node, const Names& known, std::string_view kind) {
  for (const toml::node* name : elements_of(node))
    require_known(*name, text_of(*name), known, kind);
  return texts_of(node);
}

Assignments read_settings(const toml::table& table) {
  Assignments assignments;
  for (const auto& [key, value] : entries_of(table.get("set"))) {
    const std::string assignment = key + "=" + text_of(*value);
    check_at(*value, [&] { add_assignment(assignments, assignment); });
  }
  return assignments;
}

/// Reads `"DATA"`, or a table with the keys of data and no others but `keys`.
DataSpec read_data(const toml::node& node, Keys keys = {}) {
  keys.insert(keys.end(), {"data", "test", "test_fraction", "where", "target", "ignore", "keep",
                           "categorical", "group", "task", "na"});
  const toml::node* data = node.is_table() ? table_of(node, keys).get("data") : &node;
  if (data == nullptr) fail(node.source(), "this needs data = a problem, a shape or a file");
  DataSpec spec;
  spec.data = text_of(*data);
  if (Figure::is_named_by(spec.data)) check_at(*data, [&] { return Figure(spec.data); });
  if (!node.is_table()) return spec;

  const toml::table& table = *node.as_table();
  spec.test = text_at(table, "test");
  read_number(table, "test_fraction", 0.0, 0.99, spec.test_fraction);
  if (spec.test && spec.test_fraction > 0)
    fail(node.source(), "give test or test_fraction, not both");
  for (const auto& [column, values] : entries_of(table.get("where"))) {
    spec.where[column] = texts_of(values);
  }
  spec.schema = {texts_of(table.get("target")), texts_of(table.get("ignore")),
                 texts_of(table.get("keep")),   texts_of(table.get("categorical")),
                 text_at(table, "group"),       std::nullopt};
  if (const auto na = text_at(table, "na")) {
    if (na != "missing" && na != "label")
      fail(table.get("na")->source(), "na must be missing or label");
    spec.schema.marks = na == "missing" ? Marks::kMissing : Marks::kLabels;
  }
  if (const auto task = text_at(table, "task")) {
    if (task != "classify" && task != "regress") {
      fail(table.get("task")->source(), "task must be classify or regress");
    }
    spec.schema.task = task == "classify" ? Task::kClassify : Task::kRegress;
  }
  return spec;
}

/// A source may draw on those in `earlier`.
SourceSpec read_source(const toml::node& node, const Names& earlier) {
  SourceSpec spec;
  const toml::table* table = node.as_table();
  if (table != nullptr && table->contains("rules")) {
    spec.rules = text_at(table_of(node, {"rules"}), "rules");
  } else if (table != nullptr && table->contains("file")) {
    spec.file = text_at(table_of(node, {"file"}), "file");
  } else {
    spec.rows = read_data(node, {"rules", "file", "sources", "set"});
    if (table == nullptr) return spec;
    spec.sources = names_of(table->get("sources"), earlier, "earlier source");
    spec.set = read_settings(*table);
  }
  return spec;
}

BackpropSpec read_backprop(const toml::node& node) {
  const toml::table& table = table_of(node, {"hidden", "rate", "max_epochs", "patience"});
  BackpropSpec spec;
  read_number(table, "hidden", 1, 4096, spec.hidden);
  read_number(table, "rate", 1e-6, 10.0, spec.rate);
  read_number(table, "max_epochs", 1, 1'000'000, spec.max_epochs);
  read_number(table, "patience", 1, 1'000'000, spec.patience);
  return spec;
}

Condition read_condition(const toml::node& node, const Names& targets, const Names& sources) {
  Condition condition;
  condition.targets = targets;
  if (!node.is_table()) {
    condition.sources = names_of(&node, sources, "source");
    return condition;
  }
  const toml::table& table = table_of(node, {"sources", "targets", "set", "backprop", "published"});
  condition.sources = names_of(table.get("sources"), sources, "source");
  if (table.contains("targets"))
    condition.targets = names_of(table.get("targets"), targets, "target");
  condition.set = read_settings(table);
  if (const toml::node* backprop = table.get("backprop")) {
    if (!condition.sources.empty()) fail(backprop->source(), "backprop cannot use sources");
    condition.backprop = read_backprop(*backprop);
  }
  const toml::node* published = table.get("published");
  if (published != nullptr && !published->is_table()) {
    for (const std::string& target : targets) condition.published[target] = text_of(*published);
    return condition;
  }
  for (const auto& [target, figure] : entries_of(published)) {
    require_known(*figure, target, targets, "target");
    condition.published[target] = text_of(*figure);
  }
  return condition;
}

void read_document(const toml::table& document, Experiment& experiment) {
  table_of(document,
           {"title", "about", "runs", "set", "target", "targets", "sources", "conditions"});
  experiment.title = text_at(document, "title").value_or(experiment.name);
  experiment.about = text_at(document, "about").value_or("");
  read_number(document, "runs", 1, kMaxRuns, experiment.runs);
  experiment.set = read_settings(document);

  if (const toml::node* target = document.get("target")) {
    if (document.contains("targets")) fail(target->source(), "give target or [targets], not both");
    const DataSpec rows = read_data(*target);
    experiment.targets.push_back({rows.data, rows});
  }
  for (const auto& [name, node] : entries_of(document.get("targets"))) {
    experiment.targets.push_back({name, read_data(*node)});
  }
  Names targets;
  std::ranges::transform(experiment.targets, std::back_inserter(targets), &TargetSpec::name);
  if (targets.empty()) {
    fail(document.source(), "there is nothing to learn; put target = \"DATA\" above all tables");
  }
  Names sources;
  for (const auto& [name, node] : entries_of(document.get("sources"))) {
    experiment.sources[name] = read_source(*node, sources);
    sources.push_back(name);
  }
  for (const auto& [name, node] : entries_of(document.get("conditions"))) {
    experiment.conditions.push_back(read_condition(*node, targets, sources));
    experiment.conditions.back().name = name;
  }
  if (experiment.conditions.empty()) {
    fail(document.source(), "there is no condition; add [conditions] and NAME = [SOURCE, ...]");
  }
}

const BuiltinExperiment* find_builtin(std::string_view name) {
  const auto found = std::ranges::find(builtin_experiments(), name, &BuiltinExperiment::name);
  return found == builtin_experiments().end() ? nullptr : &*found;
}

}  // namespace

void add_assignment(Assignments& assignments, const std::string& assignment) {
  Choices choice;
  choice.set(assignment);
  for (const std::string& key : setting_keys()) {
    if (choice.has(key)) assignments[key] = assignment.substr(assignment.find('=') + 1);
  }
}

std::string experiment_text(const std::string& name) {
  if (const auto* builtin = find_builtin(name)) return std::string(builtin->text);
  std::ifstream file(name, std::ios::binary);
  if (!file) {
    throw InputError(
        fmt::format("{}: {}; give a TOML file, or a name that `cascore experiment` lists", name,
                    std::generic_category().message(errno)));
  }
  return LineReader(file, name).rest();
}

Experiment load_experiment(const std::string& name) {
  Experiment experiment;
  experiment.name = name;
  if (find_builtin(name) == nullptr) experiment.folder = std::filesystem::path(name).parent_path();
  try {
    read_document(toml::parse(experiment_text(name), std::string_view(name)), experiment);
  } catch (const toml::parse_error& error) {
    fail(error.source(),
         fmt::format("this is not TOML: {}; look for curly quotes, too", error.description()));
  }
  return experiment;
}

}  // namespace cascore
