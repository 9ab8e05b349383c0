//===-- ProgramMap.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_PROGRAMMAP_H
#define IPU_SIM_CHECK_PROGRAMMAP_H

#include "ipu/access/Findings.h"
#include "ipu/arch/Instructions.h"
#include "ipu/arch/Machine.h"
#include "ipu/image/Image.h"
#include "ipu/sim/check/Runs.h"
#include "ipu/vertex/VertexMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm::object {
class ELFObjectFileBase;
} // namespace llvm::object

namespace ipu::sim {

struct Span {
  uint32_t Begin = 0, End = 0;

  bool contains(uint32_t Address) const {
    return Address - Begin < End - Begin;
  }
  bool empty() const { return Begin == End; }
};

/// A function of the runtime whose meaning the checkers know.
struct Routine {
  enum RoutineKind : uint8_t {
    Ordinary,
    /// Every access that it makes is atomic.
    Lock,
    /// Stores Bytes bytes at $m0, by rewriting words.
    NarrowStore,
    /// Arithmetic in software, with a result of Bytes bytes.
    SoftFloat,
    /// The same for a function of the maths library. Only its result counts,
    /// since it may return a constant, or make an infinity and drop it.
    Maths,
    // The allocator. All but sbrk take a _reent first.
    Sbrk,
    Malloc,
    Memalign,
    Realloc,
    Free,
    UsableSize,
    HeapUpkeep,
  };

  llvm::StringLiteral Name;
  RoutineKind Kind;
  uint8_t Bytes = 0;
  /// For arithmetic: the operands' size and number, and what is done to them.
  uint8_t OperandBytes = 0, NumOperands = 0;
  const char *Operation = nullptr;
  /// A worker gets the result in $a0.
  bool ReturnsInAux = false;
  /// The numbers that it takes start in $a0.
  bool TakesAux = false;

  bool isAllocator() const { return Kind >= Sbrk; }
};

/// What the checkers learn from an executable. All its tiles share one.
class ProgramMap {
public:
  struct Stack {
    Span Bytes;
    /// A worker may also use the scratch space above its stack.
    Span WithScratch;
  };

  /// \p Program must outlive the result.
  static std::shared_ptr<const ProgramMap> get(const Image &Program);
  explicit ProgramMap(const Image &Program);

  const Routine &getRoutine(uint32_t PC) const;
  bool isAtomic(uint32_t PC) const { return at(PC).IsAtomic; }
  /// A number for the file and line, or 0 if there is none. The runtime is
  /// built without them.
  unsigned getLine(uint32_t PC) const { return at(PC).Line; }

  /// The instructions in the \p Count words before \p PC, nearest first.
  llvm::SmallVector<Instruction> getEarlier(uint32_t PC, unsigned Count) const;

  /// The stretch of sections that holds \p Address, which may be empty. Those
  /// of a vertex's data are left out.
  Span findSections(uint32_t Address) const;
  /// Whether \p Address is just before or after a section.
  bool isNearSection(uint32_t Address) const;
  /// Whether the loader gives the word at \p Address a value.
  bool isLoaded(uint32_t Address) const;

  /// Whether the linker's symbols say where the heap and the stacks are.
  bool hasLayout() const { return !Stacks[1].Bytes.empty(); }
  bool hasSymbols() const { return HasSymbols; }
  /// What \p Kind cannot do for this program, or nothing.
  llvm::StringRef getLimit(CheckKind Kind) const;

  std::array<Stack, NumContexts> Stacks;
  Span Heap;
  /// The variable in which sbrk keeps the end of the used heap, or 0.
  uint32_t HeapEndVariable = 0;
  /// Null unless the program runs one vertex.
  const std::unique_ptr<const VertexMap> Vertex;
  uint32_t VertexEntry = 0;
  RunMap Runs;

private:
  struct CodeWord {
    uint16_t Line = 0;
    uint8_t RoutineIndex = 0;
    bool IsAtomic = false;
  };

  CodeWord at(uint32_t PC) const {
    size_t Index = (PC - Base) / 4;
    return Index < Code.size() ? Code[Index] : CodeWord();
  }
  llvm::MutableArrayRef<CodeWord> getCode(uint64_t Begin, uint64_t End);
  void readSections(const llvm::object::ELFObjectFileBase &File);
  void readSymbols(const llvm::object::ELFObjectFileBase &File);
  void readLayout(const llvm::object::ELFObjectFileBase &File);
  void readLines(const llvm::object::ELFObjectFileBase &File);

  const Image &Program;
  const uint32_t Base;
  std::vector<CodeWord> Code;
  /// By address, with neighbours merged.
  llvm::SmallVector<Span> Sections;
  llvm::SmallVector<Span, 2> StackSections;
  bool HasSymbols = false, HasMarks = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_PROGRAMMAP_H
