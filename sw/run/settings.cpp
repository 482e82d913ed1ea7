#include "sw/run/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>

#include "sw/base/input_error.h"

namespace cascore {
namespace {

using Json = nlohmann::ordered_json;

/// The runs on which a key has an effect.
struct Scope {
  std::string_view description;
  bool (*holds)(const Settings&);
};

constexpr Scope kAlways{"", [](const Settings& /*settings*/) { return true; }};
constexpr Scope kOnCc{"--algo cc or kbcc",
                      [](const Settings& s) { return s.algo != Algorithm::kCbp; }};
constexpr Scope kOnKbcc{"--algo kbcc",
                        [](const Settings& s) { return s.algo == Algorithm::kKbcc; }};
constexpr Scope kOnStream{"a stream", [](const Settings& s) { return s.streams; }};
constexpr Scope kOnCbp{"--algo cbp", [](const Settings& s) { return s.algo == Algorithm::kCbp; }};
constexpr Scope kOnPool{"descent=pool", [](const Settings& s) { return !s.descends_whole_net(); }};
constexpr Scope kOnWholeNet{"descent=whole_net",
                            [](const Settings& s) { return s.descends_whole_net(); }};
constexpr Scope kOnSolver{"recipe=chip",
                          [](const Settings& s) { return s.recipe == Recipe::kChip; }};
constexpr Scope kOnChipRecipe{"recipe=chip and descent=pool", [](const Settings& s) {
                                return kOnSolver.holds(s) && kOnPool.holds(s);
                              }};
constexpr Scope kOnPublished{"the published recipe: --algo cc or kbcc on --engine float",
                             [](const Settings& s) { return s.recipe == Recipe::kPublished; }};
constexpr Scope kOnChipKbcc{"--algo kbcc with recipe=chip", [](const Settings& s) {
                              return kOnKbcc.holds(s) && kOnChipRecipe.holds(s);
                            }};
constexpr Scope kOnPublishedKbcc{"--algo kbcc with recipe=published", [](const Settings& s) {
                                   return kOnKbcc.holds(s) && kOnPublished.holds(s);
                                 }};

constexpr Scope kOnAnyUnit{
    "descent=whole_net, or --algo cc or kbcc on --engine float",
    [](const Settings& s) { return kOnPublished.holds(s) || kOnWholeNet.holds(s); }};

constexpr Scope kOnOwnChip{"an engine other than float", [](const Settings& s) {
                             return s.engine != Engine::kFloat && !s.design.changes.empty();
                           }};

constexpr Scope kOnDie{"--engine analog",
                       [](const Settings& s) { return s.engine == Engine::kAnalog; }};

struct Key {
  std::string name;
  std::string allowed;  ///< Completes "KEY must be ...".
  std::function<bool(Settings&, const std::string&)> parse;
  std::function<Json(const Settings&)> show;
  Scope scope = kAlways;

  Key only(const Scope& where) && {
    scope = where;
    return std::move(*this);
  }
};

/// A number that `set` stores and `get` shows.
template <typename Number, typename Set, typename Get>
Key number(const std::string& name, Number least, Number greatest, const Set& set, const Get& get) {
  return {name,
          fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", least,
                      greatest),
          [=](Settings& settings, const std::string& text) {
            Number value{};
            const char* end = text.data() + text.size();
            const auto parsed = std::from_chars(text.data(), end, value);
            const bool good = parsed.ec == std::errc{} && parsed.ptr == end && value >= least &&
                              value <= greatest;
            if (good) set(settings, value);
            return good;
          },
          [=](const Settings& settings) { return Json(std::invoke(get, settings)); }};
}

template <typename Number>
Key number(const std::string& name, Number Settings::* field, Number least, Number greatest) {
  return number(
      name, least, greatest, [field](Settings& settings, Number value) { settings.*field = value; },
      field);
}

double nearest_power_of_two(double value) { return std::exp2(std::round(std::log2(value))); }

/// A number that the chip holds as a shift. It becomes the nearest power of two.
Key power_of_two(const std::string& name, double Settings::* field, double least, double greatest) {
  const auto set = [field](Settings& settings, double value) {
    settings.*field = nearest_power_of_two(value);
  };
  return number(name, least, greatest, set, field);
}

template <typename Value>
Key choice(const std::string& name, Value Settings::* field,
           const std::vector<std::pair<std::string, Value>>& options) {
  using Option = std::pair<std::string, Value>;
  std::vector<std::string> words;
  std::ranges::transform(options, std::back_inserter(words), &Option::first);
  return {name, fmt::format("one of: {}", fmt::join(words, ", ")),
          [=](Settings& settings, const std::string& text) {
            const auto found = std::ranges::find(options, text, &Option::first);
            if (found != options.end()) settings.*field = found->second;
            return found != options.end();
          },
          [=](const Settings& settings) {
            return Json(std::ranges::find(options, settings.*field, &Option::second)->first);
          }};
}

/// A file's parameters also stand in the settings, each under its own key.
Key chip_key() {
  return {"chip", "",
          [](Settings& settings, const std::string& text) {
            settings.design = ChipDesign::named(text);
            return true;
          },
          [](const Settings& settings) { return Json(settings.design.label); }};
}

Key chip_parameter(const ChipParameter& parameter) {
  const std::string name(parameter.name);
  return number(
             name, parameter.least, parameter.greatest,
             [name](Settings& settings, int value) { settings.design.changes[name] = value; },
             [&parameter](const Settings& settings) { return settings.chip.*parameter.field; })
      .only(kOnOwnChip);
}

template <typename Number>
Key of_die(const std::string& name, Number Die::* field, Number greatest) {
  return number(
             name, Number{0}, greatest,
             [field](Settings& settings, Number value) { settings.die.*field = value; },
             [field](const Settings& settings) { return settings.die.*field; })
      .only(kOnDie);
}

std::vector<Key> die_keys() {
  return {of_die("die", &Die::seed, (std::int64_t{1} << 53) - 1),
          of_die("mismatch", &Die::mismatch, 1.0),
          of_die("offset", &Die::offset, 1.0),
          of_die("neuron_mismatch", &Die::neuron_mismatch, 1.0),
          of_die("neuron_offset", &Die::neuron_offset, 1.0),
          of_die("noise", &Die::noise, 1.0),
          of_die("converter_bits", &Die::converter_bits, 16)};
}

template <typename Number>
Key of_whole_net(const std::string& name, Number WholeNet::* field, Number least, Number greatest,
                 bool is_shift = false) {
  return number(
             name, least, greatest,
             [=](Settings& settings, Number value) {
               settings.whole_net.*field =
                   is_shift ? static_cast<Number>(nearest_power_of_two(value)) : value;
             },
             [field](const Settings& settings) { return settings.whole_net.*field; })
      .only(kOnWholeNet);
}

std::vector<Key> whole_net_keys() {
  return {of_whole_net("step", &WholeNet::step, 0.00003, 0.25, true),
          of_whole_net("round_epochs", &WholeNet::round_epochs, 1, 4096),
          of_whole_net("max_rounds", &WholeNet::max_rounds, 1, 65535),
          of_whole_net("first_neurons", &WholeNet::first_neurons, 1, 4096),
          of_whole_net("progress", &WholeNet::progress, 0.00003, 1.0, true),
          of_whole_net("least_gain", &WholeNet::least_gain, 0.00003, 1.0, true),
          of_whole_net("input_noise", &WholeNet::input_noise, 0.0, 1.0),
          of_whole_net("dropout", &WholeNet::dropout, 0.0, 4.0),
          of_whole_net("l1_decay", &WholeNet::l1_decay, 0.0, 64.0),
          of_whole_net("l2_decay", &WholeNet::l2_decay, 0.0, 64.0)};
}

std::vector<Key> make_keys() {
  using S = Settings;
  std::vector<Key> all{
      choice("algo", &S::algo,
             {{"cbp", Algorithm::kCbp}, {"cc", Algorithm::kCc}, {"kbcc", Algorithm::kKbcc}}),
      choice("descent", &S::descent,
             {{"pool", DescentKind::kPool}, {"whole_net", DescentKind::kWholeNet}})
          .only(kOnCbp),
      choice("engine", &S::engine,
             {{"float", Engine::kFloat},
              {"fixed", Engine::kFixed},
              {"tlm", Engine::kTlm},
              {"rtl", Engine::kRtl},
              {"analog", Engine::kAnalog}}),
      choice("recipe", &S::recipe, {{"chip", Recipe::kChip}, {"published", Recipe::kPublished}})
          .only(kOnCc),
      chip_key(),
      number("latency", &S::latency, 1, kMaxLatency),
      number("open_bursts", &S::open_bursts, 1, kMostOpenBursts),
      choice("goal", &S::goal, {{"generalize", Goal::kGeneralize}, {"fit", Goal::kFit}}),
      choice("scaling", &S::scaling,
             {{"robust", Scaling::kRobust},
              {"standard", Scaling::kStandard},
              {"range", Scaling::kRange},
              {"none", Scaling::kNone}}),
      number("holdout", &S::holdout, 0.0, 0.9),
      choice("holdout_rows", &S::holdout_rows,
             {{"random", Holdout::kRandom}, {"last", Holdout::kLast}}),
      choice("balance", &S::balance, {{"yes", true}, {"no", false}}),
      number("pool", &S::pool, 1, 1024).only(kOnPool),
      number("copies", &S::copies, 1, 64).only(kOnKbcc),
      number("max_hidden", &S::max_hidden, 0, 4096),
      number("layer_width", &S::layer_width, 1, 4096).only(kOnChipRecipe),
      number("patience", &S::patience, 1, 4096),
      number("score_threshold", &S::score_threshold, 0.0, 1.0),
      number("target_error", &S::target_error, 0.0, 1e300),
      number("ridge", &S::ridge, 1e-6, 0.5).only(kOnSolver),
      number("sweeps", &S::sweeps, 1, 1023).only(kOnSolver),
      number("window", &S::window, 1, 63).only(kOnChipRecipe),
      number("output_step", &S::output_step, 0.001, 1.0).only(kOnChipRecipe),
      power_of_two("output_progress", &S::output_progress, 0.00003, 1).only(kOnChipRecipe),
      number("output_windows", &S::output_windows, 0, 255).only(kOnChipRecipe),
      number("output_decay", &S::output_decay, 0.0, 0.12).only(kOnPool),
      number("candidate_step", &S::candidate_step, 0.001, 1.0).only(kOnChipRecipe),
      power_of_two("candidate_progress", &S::candidate_progress, 0.00003, 1).only(kOnChipRecipe),
      number("candidate_windows", &S::candidate_windows, 1, 255).only(kOnChipRecipe),
      number("input_decay", &S::input_decay, 0.0, 0.12).only(kOnPool),
      power_of_two("start_range", &S::start_range, 0.03, 4),
      number("source_step", &S::source_step, 0.001, 1.0).only(kOnChipKbcc),
      power_of_two("stream_step", &S::stream_step, 0.0000019, 0.0625).only(kOnStream),
      number("stream_decay", &S::stream_decay, 0.0, 0.12).only(kOnStream),
      choice("unit", &S::unit,
             {{"sigmoid", Function::kSigmoid},
              {"gaussian", Function::kGaussian},
              {"tanh", Function::kTanh},
              {"relu", Function::kRelu}})
          .only(kOnAnyUnit),
      choice("siblings", &S::siblings, {{"yes", true}, {"no", false}}).only(kOnPublished),
      number("output_epsilon", &S::output_epsilon, 1e-6, 1e3).only(kOnPublished),
      number("output_change", &S::output_change, 0.0, 1.0).only(kOnPublished),
      number("output_patience", &S::output_patience, 1, 10000).only(kOnPublished),
      number("output_epochs", &S::output_epochs, 1, 100000).only(kOnPublished),
      number("candidate_epsilon", &S::candidate_epsilon, 1e-6, 1e6).only(kOnPublished),
      number("candidate_change", &S::candidate_change, 0.0, 1.0).only(kOnPublished),
      number("candidate_patience", &S::candidate_patience, 1, 10000).only(kOnPublished),
      number("candidate_epochs", &S::candidate_epochs, 1, 100000).only(kOnPublished),
      number("source_epsilon", &S::source_epsilon, 1e-6, 1e6).only(kOnPublishedKbcc),
  };
  all.push_back(
      choice("learning", &S::downloads, {{"on_die", false}, {"downloaded", true}}).only(kOnDie));
  std::ranges::move(whole_net_keys(), std::back_inserter(all));
  std::ranges::move(die_keys(), std::back_inserter(all));
  std::ranges::transform(kChipParameters, std::back_inserter(all), chip_parameter);
  return all;
}

const std::vector<Key>& keys() {
  static const std::vector<Key> all = make_keys();
  return all;
}

void assign(Settings& settings, const std::string& name, const std::string& value) {
  const auto key = std::ranges::find(keys(), name, &Key::name);
  if (key == keys().end()) {
    throw InputError(fmt::format("there is no setting '{}'; the settings are: {}", name,
                                 fmt::join(setting_keys(), ", ")));
  }
  if (!key->parse(settings, value)) {
    throw InputError(fmt::format("{} is '{}', and must be {}", name, value, key->allowed));
  }
}

}  // namespace

void Choices::set(const std::string& key, const std::string& value) {
  std::string name = key;
  std::ranges::replace(name, '-', '_');
  Settings trial;
  assign(trial, name, value);
  // A chip comes before the changes to it, in whichever order they were given.
  const auto place =
      name == "chip"
          ? std::ranges::find_if(assignments_,
                                 [](const auto& each) { return is_chip_parameter(each.first); })
          : assignments_.end();
  assignments_.emplace(place, name, value);
}

void Choices::set(const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError(fmt::format("'{}' has no value; write KEY=VALUE", assignment));
  }
  set(assignment.substr(0, equals), assignment.substr(equals + 1));
}

bool Choices::has(const std::string& key) const {
  return std::ranges::any_of(assignments_, [&](const auto& each) { return each.first == key; });
}

std::vector<std::string> Choices::files() const {
  std::vector<std::string> files;
  for (const auto& [name, value] : assignments_) {
    if (name == "chip" && value.ends_with(".toml")) files.push_back(value);
  }
  return files;
}

Settings Choices::applied_to(Settings settings) const {
  for (const auto& [name, value] : assignments_) assign(settings, name, value);
  if (settings.engine == Engine::kAnalog) {
    settings.design.changes.try_emplace("forward_weight_bits", Die::kSynapseBits);
  }
  settings.chip = settings.design.chip();
  return settings;
}

void Choices::check_used(const Settings& settings) const {
  for (const auto& [name, value] : std::span(assignments_).subspan(inherited_)) {
    const Scope& scope = std::ranges::find(keys(), name, &Key::name)->scope;
    if (!scope.holds(settings)) {
      throw InputError(fmt::format("{} has no effect here; it needs {}", name, scope.description));
    }
  }
}

Choices Choices::over(const std::map<std::string, std::string>& earlier) const {
  Choices all;
  for (const auto& [name, value] : earlier) all.set(name, value);
  all.inherited_ = all.assignments_.size();
  all.assignments_.insert(all.assignments_.end(), assignments_.begin(), assignments_.end());
  return all;
}

Json to_json(const Settings& settings) {
  Json json;
  for (const Key& key : keys()) {
    if (key.scope.holds(settings)) json[key.name] = key.show(settings);
  }
  return json;
}

std::map<std::string, std::string> to_assignments(const Settings& settings) {
  std::map<std::string, std::string> assignments;
  const Json json = to_json(settings);
  for (const auto& [name, value] : json.items()) {
    assignments[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  // A file may be gone when these are read, and its parameters are all here.
  assignments["chip"] = settings.design.like.name;
  return assignments;
}

bool is_hardware_key(const std::string& key) {
  return is_chip_parameter(key) || std::ranges::count(die_keys(), key, &Key::name) > 0;
}

std::vector<std::string> setting_keys() {
  std::vector<std::string> names;
  std::ranges::transform(keys(), std::back_inserter(names), &Key::name);
  return names;
}

}  // namespace cascore
