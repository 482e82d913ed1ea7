#include "systemc/tlm/row_buffer.h"

#include "systemc/tlm/memory_port.h"

namespace cascore::blocks {

void RowBuffer::serve(const Request& request) {
  switch (request.address()) {
    case At::kWindow:
      window_ = request.take<Window>();
      break;
    case At::kData:
      return forward_to_memory(request, memory_port, transfer_of(window_));
    case At::kNetPass: {
      const auto order = request.take<NetOrder>();
      random_state_ = order.random_state;
      plan_.emplace(order.pass, shape(), random_state_);
      break;
    }
    case At::kNextRows:
      return request.give(fetch_next());
    case At::kRandomState:
      return request.give(random_state_);
    case At::kRow:
      return request.writes() ? take_sample(request.data<Word>()) : request.give_all<Word>(row_);
    case At::kValidationRow:
      return request.give_all<Word>(validation_row_);
    default:
      ChipBlock::serve(request);
  }
}

std::optional<RowPair> RowBuffer::fetch_next() {
  const std::optional<RowPair> pair = plan_->next();
  if (pair && pair->validation_row) {
    read_memory(memory_port, given_part(*pair->validation_row), validation_row_);
  }
  if (pair && pair->row) read_memory(memory_port, given_part(*pair->row), row_);
  return pair;
}

/// The pool keeps its sample in row 0.
void RowBuffer::take_sample(std::span<const Word> words) {
  row_.assign(words.begin(), words.end());
  if (!parameters().whole_net) write_memory(memory_port, given_part(0).address, row_);
}

Transfer RowBuffer::transfer_of(const Window& window) const {
  const Layout& layout = program().layout;
  return {layout.row(window.row) + window.column, layout.row_stride, window.columns, window.rows};
}

Transfer RowBuffer::given_part(int row) const {
  return transfer_of({row, RowMap{shape().outputs}.targets(), 1, given_words()});
}

}  // namespace cascore::blocks
