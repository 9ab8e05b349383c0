//===-- MappedPort.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/MappedPort.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

namespace {
/// The chip takes only aligned 32-bit accesses, and each has its effect.
class MappedPort final : public Port {
public:
  MappedPort(int File, void *Base) : File(File), Base(Base) {}
  ~MappedPort() override {
    munmap(Base, Size);
    close(File);
  }

  uint32_t read(uint32_t Offset) override { return swap(at(Offset)); }
  void write(uint32_t Offset, uint32_t Value) override {
    at(Offset) = swap(Value);
  }

private:
  static uint32_t swap(uint32_t Word) {
    return support::endian::byte_swap(Word, endianness::little);
  }
  volatile uint32_t &at(uint32_t Offset) {
    return static_cast<volatile uint32_t *>(Base)[Offset / 4];
  }

  const int File;
  void *const Base;
};
} // namespace

Expected<std::unique_ptr<Port>> ipu::mapCard(const CardFile &Card) {
  const std::string &Path = Card.Path;
  if (Path.empty())
    return makeError("the card at {0} has no device file: load its driver",
                     Card.Address);
  int File = ::open(Path.c_str(), O_RDWR | O_CLOEXEC);
  if (File < 0)
    return makeError("cannot open {0}: {1}", Path, sys::StrError());
  auto Close = make_scope_exit([&] { close(File); });
  if (flock(File, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK)
      return makeError("{0} is busy: another debugger holds it", Path);
    return makeError("cannot lock {0}: {1}", Path, sys::StrError());
  }
  // An access beyond the end of a plain file would be fatal.
  if (struct stat Status; fstat(File, &Status) == 0 &&
                          S_ISREG(Status.st_mode) &&
                          Status.st_size < Port::Size)
    return makeError("{0} is smaller than a configuration BAR", Path);
  void *Base =
      mmap(nullptr, Port::Size, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
  if (Base == MAP_FAILED)
    return makeError("cannot map {0}: {1}", Path, sys::StrError());
  Close.release();
  return std::make_unique<MappedPort>(File, Base);
}
