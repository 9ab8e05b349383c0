//===-- VariableIndex.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_VARIABLEINDEX_H
#define IPU_ANALYSIS_VALUES_VARIABLEINDEX_H

#include "ipu/analysis/unwind/FrameRules.h"
#include "ipu/analysis/values/Container.h"
#include "ipu/analysis/values/DebugTypes.h"
#include "ipu/analysis/values/NameLookup.h"
#include "ipu/image/Image.h"
#include "ipu/vertex/VertexMap.h"
#include <map>

namespace llvm {
class DWARFContext;
namespace object {
class ObjectFile;
} // namespace object
} // namespace llvm

namespace ipu {

/// What a name means at some place in a program.
struct Variable {
  DebugType Type;
  /// Of kind Unknown unless it is one register, a constant, or in memory at a
  /// register or $m15 plus an offset.
  FrameRule Where;

  /// \p Die is what a name means, and may be null.
  static Variable describe(llvm::DWARFDie Die, uint32_t Site);
};

/// What a container said on the way to some of the elements that it owns. They
/// are where they were for as long as it says the same.
struct Ownership {
  Container Layout;
  /// The container's own bytes.
  Image::Range Object;
  Container::Method Method;
  int64_t Index;
  uint32_t Result;

  bool holds(Container::Reader Read) const {
    return llvm::expectedToStdOptional(
               Layout.call(Method, Object.Begin, Index, Read)) == Result;
  }
};

/// The bytes that hold a variable, or a part of one.
struct VariablePlace : Image::Range {
  /// The bits of a bit-field, counted from address 0.
  std::optional<Image::Range> Field = {};
  /// Outermost first. Those whose own bytes are not in memory are missing.
  std::vector<Ownership> Owners = {};

  static VariablePlace ofField(uint32_t Begin, uint32_t Width) {
    return {{Begin / 8, (Begin + Width + 7) / 8}, {{Begin, Begin + Width}}};
  }
};

/// Finds variables in a program's debug information, at a small part of what
/// LLDB would spend. One thread may use it at a time.
class VariableIndex {
public:
  /// \p Program must outlive it.
  explicit VariableIndex(const Image &Program);
  ~VariableIndex();

  const Image &getProgram() const { return Program; }

  /// What \p Name means at \p Site, in the function that is \p InlineDepth
  /// calls out from the innermost there.
  Meaning find(llvm::StringRef Name, uint32_t Site, unsigned InlineDepth);
  /// The same, if that is a variable or a constant that hides any global, and
  /// is no field of `*this`.
  std::optional<Variable> findLocal(llvm::StringRef Name, uint32_t Site,
                                    unsigned InlineDepth);
  NameLookup &getNames() { return Names; }

  /// The one vertex that the program runs, or null.
  const VertexMap *getVertex() const { return Vertex.get(); }
  const VertexField *findField(llvm::StringRef Name) const {
    return Vertex ? Vertex->getVertex().Class.findField(Name) : nullptr;
  }

  /// The variable that starts at \p Address.
  DebugType findTypeAt(uint32_t Address);

  /// Such as `grid[2][5]`, `state.count` or `total+2`. Empty if they are in no
  /// global or field.
  std::string nameBytes(Image::Range Bytes);

  /// The symbols of that name which are not functions. Assembly has only these.
  std::vector<Image::Range> findSymbols(llvm::StringRef Name) const;

  /// Why a variable may not have been found: see ipu::explainMissing.
  const std::string &explainMissing();

  const Architecture &getArchitecture() const {
    return Program.getArchitecture();
  }
  llvm::DWARFContext &getDWARF() { return *DWARF; }

private:
  const Image &Program;
  std::unique_ptr<llvm::object::ObjectFile> Object;
  std::unique_ptr<llvm::DWARFContext> DWARF;
  std::unique_ptr<const VertexMap> Vertex;
  NameLookup Names;
  std::map<std::tuple<uint32_t, unsigned, std::string>, Meaning> Meanings;
  std::optional<std::string> WhyMissing;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_VARIABLEINDEX_H
