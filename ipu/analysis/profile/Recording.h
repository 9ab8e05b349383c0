//===-- Recording.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_RECORDING_H
#define IPU_ANALYSIS_PROFILE_RECORDING_H

// What every report needs of the profiles that a simulator has recorded.

#include "ipu/analysis/unwind/StackGroups.h"

namespace ipu {

/// A part of a run, such as a compute set. The number 0 is none.
struct NamedPhase {
  uint32_t Number;
  std::string Name;
};

/// What \p Program, which may be null, means by a value of `__ipu_phase`. The
/// steps of one part of a graph are one phase.
NamedPhase findPhase(const Image *Program, uint32_t Value);

/// Fails, with the reason, on a device that keeps no profile.
llvm::Error checkCanProfile(Device &Dev);

/// Has the tiles count exactly, from now on. Call it before a run whose profile
/// will be wanted.
llvm::Error resetProfile(Device &Dev, const TileSet &Tiles);

/// Calls \p Visit with the profile of each of \p Tiles that is not idle.
llvm::Error forEachProfile(
    Device &Dev, const TileSet &Tiles, ProfileRequest Request,
    llvm::function_ref<llvm::Error(unsigned Tile, TileProfile &)> Visit);

/// Says why \p Dev has given samples where counts were asked for.
std::string explainSamples(const Device &Dev);

/// The innermost of the frames at an address that is the user's, or null.
const SourceLocation *findUsersFrame(llvm::ArrayRef<SourceLocation> Frames);

/// Whether \p Frame is of the function in which the compiler wraps a vertex.
bool isVertexEntry(const SourceLocation &Frame);

inline double share(double Part, double Whole) {
  return Whole ? Part / Whole : 0;
}

/// What every profile says about itself.
constexpr llvm::StringLiteral ProfileCaveat =
    "Simulated cycles ignore the supervisor's stalls, so its code takes longer "
    "on a chip.";

/// The name of code that has none.
constexpr llvm::StringLiteral NoSymbol = "(no symbol)";

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_RECORDING_H
