#include "sw/chip/source_image.h"

#include <algorithm>
#include <cstdint>

namespace cascore {
namespace {

constexpr int kSlotMask = (1 << Chip::slot_bits()) - 1;
constexpr int kTanhFlag = 1 << Chip::slot_bits();
constexpr int kLastFlag = 2 << Chip::slot_bits();
constexpr int kReluFlag = 4 << Chip::slot_bits();

int words_of(const std::vector<Dot>& dots) {
  int words = 0;
  for (const Dot& dot : dots) {
    words += SourceDescription::kDotHeaderWords + static_cast<int>(dot.weights.size());
  }
  return words;
}

void append(std::vector<Word>& image, std::initializer_list<std::int64_t> words) {
  for (const std::int64_t word : words) image.push_back(static_cast<Word>(word));
}

void append(std::vector<Word>& image, const std::vector<Dot>& dots, const Format& format) {
  for (const Dot& dot : dots) {
    append(image, {dot.slot | (dot.function == Function::kTanh ? kTanhFlag : 0) |
                       (dot.function == Function::kRelu ? kReluFlag : 0) |
                       (&dot == &dots.back() ? kLastFlag : 0),
                   dot.first | std::ssize(dot.weights) << Chip::slot_bits()});
    for (const double weight : dot.weights) append(image, {format.code(weight)});
  }
}

/// Reads words one after another, and remembers if anything was out of place.
class Reader {
 public:
  Reader(std::span<const Word> image, const Format& format) : image_(image), format_(format) {}

  [[nodiscard]] bool good() const { return good_; }

  SourceProgram source(int index, int first_units) {
    next_ = index * SourceDescription::kWords;
    SourceProgram program;
    program.inputs = number();
    program.outputs = number();
    program.slots = number() + program.outputs;
    program.share = weight();
    const int start = number();
    next_ += 2;
    const int wiring = number();
    good_ = good_ && program.inputs > 0 && program.outputs > 0 &&
            program.inputs < program.first_output() && program.slots <= kSlotMask;
    if (!good_) return program;

    next_ = start;
    program.forward = dots(program.slots);
    program.backward = dots(program.slots);
    next_ = wiring;
    program.direct_wiring.resize(first_units, program.inputs);
    for (double& link : program.direct_wiring.reshaped<Eigen::RowMajor>()) {
      link = weight();
      next_ += Layout::kEntryWords - 1;
    }
    return program;
  }

 private:
  Word word() {
    good_ = good_ && next_ < image_.size();
    return good_ ? image_[next_++] : Word{0};
  }
  int number() { return static_cast<std::uint16_t>(word()); }
  double weight() { return word() * format_.lsb(); }

  std::vector<Dot> dots(int slots) {
    std::vector<Dot> list;
    for (bool last = false; good_ && !last;) {
      const int head = number();
      const int range = number();
      Dot dot{head & kSlotMask, range & kSlotMask,
              (head & kTanhFlag) != 0   ? Function::kTanh
              : (head & kReluFlag) != 0 ? Function::kRelu
                                        : Function::kLinear,
              std::vector<double>(range >> Chip::slot_bits())};
      std::ranges::generate(dot.weights, [this] { return weight(); });
      good_ = good_ && dot.slot < slots && dot.first + std::ssize(dot.weights) <= slots;
      last = (head & kLastFlag) != 0;
      list.push_back(std::move(dot));
    }
    return list;
  }

  std::span<const Word> image_;
  Format format_;
  std::size_t next_ = 0;
  bool good_ = true;
};

}  // namespace

std::vector<SourceDescription> describe_sources(const Pool& pool) {
  std::vector<SourceDescription> descriptions;
  int next = SourceDescription::kWords * static_cast<int>(pool.sources().size());
  for (const SourceProgram& source : pool.sources()) {
    SourceDescription description{.program = next, .forward_words = words_of(source.forward)};
    description.program_words = description.forward_words + words_of(source.backward);
    description.wiring = next + description.program_words;
    // The wiring is a whole column, so that it needs no padding as the net grows.
    next = description.end = description.wiring + Layout::kEntryWords * pool.max_weights();
    descriptions.push_back(description);
  }
  return descriptions;
}

int source_words(const Pool& pool) {
  return pool.sources().empty() ? 0 : describe_sources(pool).back().end;
}

Layout packed_layout(const Pool& pool) {
  if (pool.parameters().whole_net) return Layout::packed(pool.parameters());
  return Layout::packed(pool.parameters(), pool.max_units(), pool.max_weights(),
                        source_words(pool));
}

bool has_room(const Layout& layout, const Pool& pool) {
  const Layout tight = packed_layout(pool);
  const bool has_strides =
      layout.table_stride >= tight.table_stride && layout.row_stride >= tight.row_stride;
  if (pool.parameters().whole_net) {
    const int table_rows = tight.net_base / tight.table_stride;
    return has_strides && layout.net_base >= table_rows * layout.table_stride &&
           layout.rows_base >= layout.net_base + Layout::descent_words(pool.parameters());
  }
  const std::int64_t table_end = layout.entry(pool.max_weights(), 0);
  const std::int64_t sources_end = std::int64_t{layout.sources_base} + source_words(pool);
  return has_strides && layout.sources_base >= (pool.sources().empty() ? 0 : table_end) &&
         layout.rows_base >= std::max(table_end, sources_end);
}

std::vector<Word> source_image(const Pool& pool, const Formats& formats) {
  const std::vector<SourceDescription> descriptions = describe_sources(pool);
  std::vector<Word> image;
  for (std::size_t index = 0; index < descriptions.size(); ++index) {
    const SourceProgram& source = pool.sources()[index];
    const SourceDescription& where = descriptions[index];
    append(image,
           {source.inputs, source.outputs, source.first_output(), formats.weight.code(source.share),
            where.program, where.forward_words, where.program_words, where.wiring});
  }
  for (std::size_t index = 0; index < descriptions.size(); ++index) {
    const SourceProgram& source = pool.sources()[index];
    append(image, source.forward, formats.weight);
    append(image, source.backward, formats.weight);
    for (const double link : source.direct_wiring.reshaped<Eigen::RowMajor>()) {
      append(image, {formats.weight.code(link), 0});
    }
    image.resize(descriptions[index].end);
  }
  return image;
}

std::size_t source_words_to_read(std::span<const Word> descriptions, int first_units) {
  std::size_t words = descriptions.size();
  for (; !descriptions.empty(); descriptions = descriptions.subspan(SourceDescription::kWords)) {
    const int inputs = descriptions.front() & kSlotMask;
    const auto wiring = static_cast<std::uint16_t>(descriptions[SourceDescription::kWords - 1]);
    words = std::max<std::size_t>(words, wiring + Layout::kEntryWords * first_units * inputs);
  }
  return words;
}

std::optional<std::vector<SourceProgram>> read_source_image(std::span<const Word> image,
                                                            int sources, int first_units,
                                                            const Formats& formats) {
  Reader reader(image, formats.weight);
  std::vector<SourceProgram> programs;
  for (int index = 0; index < sources && reader.good(); ++index) {
    programs.push_back(reader.source(index, first_units));
  }
  return reader.good() ? std::optional(programs) : std::nullopt;
}

}  // namespace cascore
