//===-- Unwinder.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_UNWINDER_H
#define IPU_ANALYSIS_UNWIND_UNWINDER_H

// The one unwinder, for the debugger and for ipu-run. It takes a function's CFI
// if there is any, and otherwise what its instructions show.

#include "ipu/analysis/unwind/CallFrameTable.h"
#include "ipu/analysis/unwind/PrologueAnalysis.h"
#include "ipu/analysis/unwind/Symbolizer.h"

namespace ipu {

/// The state of one stopped context. A read that fails gives nothing.
class ContextReader {
public:
  /// \p Reg is numbered as in FrameRules.h.
  virtual std::optional<uint32_t> readRegister(unsigned Reg) = 0;
  virtual std::optional<uint32_t> readWord(uint32_t Address) = 0;

protected:
  ~ContextReader() = default;
};

/// Where one of a frame's registers is now.
struct RegisterLocation {
  enum LocationKind : uint8_t { Lost, InRegister, InMemory, Computed };

  LocationKind Kind = Lost;
  /// The register's number, the address, or the value.
  uint32_t Where = 0;

  std::optional<uint32_t> read(ContextReader &Context) const;
};

struct Frame {
  uint32_t PC = 0;
  /// An address in the instruction that is running: in a caller, its call.
  uint32_t Site = 0;
  /// The highest $sp up to this frame, and how many in a row have not raised
  /// it.
  uint32_t HighestSP = 0;
  unsigned SharingStack = 0;
  std::array<RegisterLocation, NumFrameRegisters> Registers;

  static Frame innermost(uint32_t PC);
};

/// Holds all that can be worked out from a program alone, so that one serves
/// every tile with that program. Any thread may use it.
class Unwinder {
public:
  /// \p Program must outlive it.
  explicit Unwinder(const Image &Program);

  const Symbolizer &getSymbolizer() const { return Symbols; }

  /// Gives nothing at a context's first function, or if the stack is damaged.
  std::optional<Frame> findCaller(const Frame &Callee,
                                  ContextReader &Context) const;

  /// Innermost first.
  std::vector<Frame> unwind(uint32_t PC, ContextReader &Context) const;

  /// Where the function that has just returned to \p PC left a result that is
  /// returned in memory. The callee does not hand that address back.
  std::optional<uint32_t> findResultAddress(uint32_t PC,
                                            ContextReader &Context) const;

private:
  FrameRules getRules(uint32_t Address) const;
  FrameRules findRules(uint32_t Address) const;
  /// Made when first needed: a container may hold thousands of programs.
  const PrologueAnalysis &analyseAll() const;

  const Image &Program;
  Symbolizer Symbols;
  CallFrameTable CFI;

  mutable std::recursive_mutex Mutex;
  mutable std::optional<PrologueAnalysis> Prologues;
  mutable std::map<uint32_t, FrameRules> Known;
};

/// Makes an unwinder for each program when it is first needed, and drops those
/// of programs that nothing else holds.
class UnwinderCache {
public:
  std::shared_ptr<const Unwinder>
  get(const std::shared_ptr<const Image> &Program);

private:
  struct Entry {
    explicit Entry(std::shared_ptr<const Image> P)
        : Program(std::move(P)), Made(*Program) {}
    std::shared_ptr<const Image> Program;
    Unwinder Made;
  };

  std::mutex Mutex;
  std::map<const Image *, std::shared_ptr<Entry>> Entries;
  size_t NextSweep = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_UNWINDER_H
