//===-- GuardMap.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_GUARD_GUARDMAP_H
#define IPU_SIM_GUARD_GUARDMAP_H

#include "ipu/image/RuntimeLayout.h"
#include "llvm/ADT/DenseMap.h"

namespace ipu::sim {

/// What the guards know of a program. Any thread may use it.
class GuardMap {
public:
  explicit GuardMap(const Image &Program);
  ~GuardMap();

  /// Whether the compiled function at \p Entry takes or returns floats as
  /// worker code does. Nothing if it passes none, or there is no such function.
  std::optional<bool> getFloatConvention(uint32_t Entry) const {
    // The largest keys are DenseMap's own.
    auto Found = FloatFunctions.find(Entry & INT32_MAX);
    return Found == FloatFunctions.end() ? std::nullopt
                                         : std::optional(Found->second);
  }
  bool hasFloatFunctions(bool OfWorkers) const {
    return llvm::is_contained(llvm::make_second_range(FloatFunctions),
                              OfWorkers);
  }

  /// Whether the last compiled function to start below \p PC is worker code.
  bool followsWorkerCode(uint32_t PC) const;

  // The rest are slow, and serve a stop.

  /// Whether \p PC is in a compiled function, and not in assembly.
  bool isCompiled(uint32_t PC) const;
  /// Such as "done+1", or else the address.
  std::string describeAddress(uint32_t Address) const;
  /// Such as "in mark at app.c:4", as far as the program says.
  std::string describeCode(uint32_t PC) const;

  const Image &Program;
  /// By context; empty where unknown.
  std::array<RuntimeLayout::Stack, NumContexts> Stacks{};
  /// The address of `__ipu_phase`, or 0.
  uint32_t PhaseWord = 0;

private:
  void readStacks(const llvm::object::ELFObjectFileBase &File);

  struct Names;
  const Names &getNames() const;

  /// The contents of .colossus.modes.
  llvm::StringRef Modes;
  llvm::DenseMap<uint32_t, bool> FloatFunctions;
  mutable std::mutex NamesMutex;
  mutable std::unique_ptr<Names> LazyNames;
};

} // namespace ipu::sim

#endif // IPU_SIM_GUARD_GUARDMAP_H
