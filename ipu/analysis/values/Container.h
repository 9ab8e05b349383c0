//===-- Container.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The layouts of libc++'s containers and smart pointers, in version 1 of its
// ABI. Their methods are inlined or left out, so a tile has nothing to call.
// Each is taken for some number of elements in a row: a smart pointer or an
// `optional` has one or none.

#ifndef IPU_ANALYSIS_VALUES_CONTAINER_H
#define IPU_ANALYSIS_VALUES_CONTAINER_H

#include "ipu/analysis/values/DebugTypes.h"
#include "ipu/analysis/values/Term.h"

namespace ipu {

class Container {
public:
  enum KindType {
    Array,
    Vector,
    Span,
    String,
    Optional,
    Pointer,
    /// `vector<bool>`. The address of an element is counted in bits.
    Bits,
    /// What its `operator[]` returns: the words {address of a word, mask}.
    BitReference,
  };

  enum Method {
    /// These give a number.
    Size,
    Capacity,
    IsEmpty,
    HasValue,
    /// These give a pointer.
    Data,
    End,
    /// These give the address of an element, and fail if there is none.
    At,
    First,
    Last,
  };

  /// \p Template is a name such as `std::__1::vector`, and \p Extent is its
  /// argument that is a number, if it has one.
  static std::optional<Container> describe(llvm::StringRef Template,
                                           uint32_t ElementSize,
                                           std::optional<uint64_t> Extent);
  /// Also sets \p Element.
  static std::optional<Container> of(DebugType Type, DebugType &Element);

  /// Whether it stands for a C array, and not for a pointer.
  bool isSequence() const { return Kind < Optional; }
  /// Whether its elements are among its own bytes.
  bool isInline() const { return Kind == Array || Kind == Optional; }
  KindType getKind() const { return Kind; }
  /// The count of its elements, if that is a part of its type.
  std::optional<uint32_t> getExtent() const { return Extent; }

  /// \p Name is as in the debug information: `size` or `operator[]`, say.
  std::optional<Method> findMethod(llvm::StringRef Name) const;

  using Loader = llvm::function_ref<Term(const Term &Address, NumberType Type)>;
  /// Does what \p M would on the container at \p Object. Only At uses \p Index.
  /// If only a device can tell that there is no such element, the result is an
  /// address that cannot be read.
  llvm::Expected<Term> call(Method M, const Term &Object, const Term &Index,
                            Loader Load) const;

  using Reader = llvm::function_ref<llvm::Expected<std::vector<uint8_t>>(
      uint32_t Address, uint32_t Size)>;
  /// The same, for memory that can be read now.
  llvm::Expected<uint32_t> call(Method M, uint32_t Object, int64_t Index,
                                Reader Read) const;

private:
  Container(KindType Kind, uint32_t ElementSize, std::optional<uint32_t> Extent)
      : Kind(Kind), ElementSize(ElementSize), Extent(Extent) {}

  Term getData(const Term &Object, Loader Load) const;
  Term getCount(const Term &Object, Loader Load) const;
  llvm::Expected<Term> getElement(const Term &Object, const Term &Index,
                                  Loader Load) const;

  KindType Kind;
  uint32_t ElementSize;
  std::optional<uint32_t> Extent;
};

/// Whether the elements of \p Template, a name such as `deque`, are spread over
/// the heap.
bool isScattered(llvm::StringRef Template);
/// Fails if \p Template is such a one, whose own bytes say little about it.
llvm::Error checkNotScattered(llvm::StringRef Template);

/// Such as `deque`. Empty unless \p Type is one of the library's classes.
llvm::StringRef getLibraryTemplate(DebugType Type);

/// As DebugType::flatten, but `std::array` is a dimension too.
DebugType flattenArrays(DebugType Type, std::vector<uint64_t> &Shape);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_CONTAINER_H
