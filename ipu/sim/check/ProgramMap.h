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
#include "ipu/sim/check/CheckedCode.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::object {
class ELFObjectFileBase;
} // namespace llvm::object

namespace ipu {
struct VertexClass;
} // namespace ipu

namespace ipu::sim {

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

  /// A word of a variable that starts as the address of a variable.
  struct InitialPointer {
    uint32_t Address, Value;
    Tag Pointer;
  };

  /// \p Program must outlive the result.
  static std::shared_ptr<const ProgramMap> get(const Image &Program);
  explicit ProgramMap(const Image &Program);

  const Routine &getRoutine(uint32_t PC) const;
  bool isAtomic(uint32_t PC) const { return at(PC).IsAtomic; }
  /// Whether \p PC is in a compiled function, and not in assembly.
  bool isCompiled(uint32_t PC) const { return at(PC).IsCompiled; }
  /// A number for the file and line, or 0 if there is none. The runtime is
  /// built without them.
  unsigned getLine(uint32_t PC) const { return at(PC).Line; }

  /// The instructions in the \p Count words before \p PC, nearest first.
  llvm::SmallVector<Instruction> getEarlier(uint32_t PC, unsigned Count) const;

  /// The tag of the constant that \p I loads, if it loads one.
  Tag getConstantTag(const Op &I) const;
  /// The address of the code of such vertices, or 0.
  uint32_t findEntry(const VertexClass &Class) const;

  /// Whether the linker's symbols say where the heap and the stacks are.
  bool hasLayout() const { return !Stacks[1].Bytes.empty(); }
  bool hasSymbols() const { return HasSymbols; }
  /// What \p Kind cannot do for this program, or nothing.
  llvm::StringRef getLimit(CheckKind Kind) const;

  std::array<Stack, NumContexts> Stacks;
  Span Memory, Heap;
  /// The variable in which sbrk keeps the end of the used heap, or 0.
  uint32_t HeapEndVariable = 0;
  /// Neighbouring sections are joined.
  SpanList Sections, Variables;
  std::vector<InitialPointer> InitialPointers;
  /// The words that the loader gives a value.
  ShadowBits Loaded;
  CheckedCode Checked{*this};

private:
  struct CodeWord {
    uint16_t Line = 0;
    uint8_t RoutineIndex = 0;
    bool IsAtomic : 1, IsCompiled : 1;
  };

  CodeWord at(uint32_t PC) const {
    size_t Index = (PC - Base) / 4;
    return Index < Code.size() ? Code[Index] : CodeWord();
  }
  llvm::MutableArrayRef<CodeWord> getCode(uint64_t Begin, uint64_t End);
  void readSections(const llvm::object::ELFObjectFileBase &File);
  void readSymbols(const llvm::object::ELFObjectFileBase &File);
  void readVariables(const llvm::object::ELFObjectFileBase &File);
  void readLayout(const llvm::object::ELFObjectFileBase &File);
  void readLines(const llvm::object::ELFObjectFileBase &File);

  const Image &Program;
  const uint32_t Base;
  std::vector<CodeWord> Code;
  llvm::DenseSet<uint64_t> CompiledFunctions;
  /// The variables at whose address there is a label too, and whether that is
  /// in the same section.
  llvm::DenseMap<uint32_t, bool> Labelled;
  llvm::StringMap<uint32_t> VertexEntries;
  bool HasStackSections = false;
  bool HasSymbols = false, HasMarks = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_PROGRAMMAP_H
