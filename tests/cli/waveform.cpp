#include "tests/cli/waveform.h"

#include <sstream>
#include <stdexcept>
#include <vector>

namespace cascore {

Waveform::Waveform(const std::string& vcd) {
  std::istringstream words(vcd);
  read_definitions(words);
  for (std::string word; words >> word;) {
    if (word[0] == '$') continue;
    if (word[0] == '#') {
      const std::int64_t time = std::stoll(word.substr(1));
      if (time < last_time_) throw std::runtime_error("time runs backwards at " + word);
      if (first_time_ < 0) first_time_ = time;
      last_time_ = time;
      continue;
    }
    std::string value = word.substr(0, 1);
    std::string code = word.substr(1);
    if (value == "b" || value == "r") {
      value = code;
      words >> code;
    }
    if (!changes_.contains(code)) throw std::runtime_error("no signal has the code " + code);
    changes_[code][last_time_] = value;
  }
}

void Waveform::read_definitions(std::istream& words) {
  std::vector<std::string> scopes{""};
  std::string ignored;
  std::string name;
  for (std::string word; words >> word;) {
    if (word == "$enddefinitions") return;
    if (word == "$upscope") scopes.pop_back();
    if (word == "$scope" && words >> ignored >> name) scopes.push_back(scopes.back() + name + ".");
    if (word == "$var") {
      std::string code;
      std::string range;
      words >> ignored >> ignored >> code >> name >> range;
      codes_[scopes.back() + name + (range == "$end" ? "" : range)] = code;
      changes_.try_emplace(code);
    }
  }
  throw std::runtime_error("this is not a whole VCD file");
}

const std::string& Waveform::bits(const std::string& signal, std::int64_t time) const {
  const auto& changes = changes_.at(codes_.at(signal));
  const auto next = changes.upper_bound(time);
  if (next == changes.begin()) throw std::runtime_error(signal + " has no value yet");
  return std::prev(next)->second;
}

std::uint64_t Waveform::number(const std::string& signal, std::int64_t time) const {
  return std::stoull(bits(signal, time), nullptr, 2);
}

std::string Waveform::text(const std::string& signal, std::int64_t time) const {
  const std::string& all = bits(signal, time);
  std::string text;
  for (std::size_t bit = 0; bit < all.size(); bit += 8) {
    text += static_cast<char>(std::stoi(all.substr(bit, 8), nullptr, 2));
  }
  return text.substr(0, text.find(' '));
}

}  // namespace cascore
