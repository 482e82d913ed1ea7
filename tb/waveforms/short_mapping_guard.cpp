#include "tb/waveforms/short_mapping_guard.h"

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>

namespace cascore {
namespace {

std::atomic<bool> has_tripped = false;

void supply_zeros(int signal, siginfo_t* fault, void* /*context*/) {
  const auto page_bytes = static_cast<std::uintptr_t>(getpagesize());
  char* const page = static_cast<char*>(fault->si_addr) -
                     reinterpret_cast<std::uintptr_t>(fault->si_addr) % page_bytes;
  has_tripped = true;
  if (fault->si_code != BUS_ADRERR ||
      mmap(page, page_bytes, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1,
           0) != page) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

ShortMappingGuard::ShortMappingGuard() {
  has_tripped = false;
  struct sigaction action{};
  action.sa_sigaction = supply_zeros;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, &previous_);
}

ShortMappingGuard::~ShortMappingGuard() { sigaction(SIGBUS, &previous_, nullptr); }

bool ShortMappingGuard::tripped() { return has_tripped; }

}  // namespace cascore
