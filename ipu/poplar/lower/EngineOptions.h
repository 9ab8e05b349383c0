//===-- EngineOptions.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The options of an engine that change what its tiles compute.

#ifndef IPU_POPLAR_LOWER_ENGINEOPTIONS_H
#define IPU_POPLAR_LOWER_ENGINEOPTIONS_H

#include "ipu/poplar/lower/CompiledGraph.pb.h"
#include <poplar/OptionFlags.hpp>

namespace poplar::core {

/// Lets POPLAR_ENGINE_OPTIONS override \p Options.
OptionFlags addEnvironment(OptionFlags Options);

/// Returns \p Start as \p Options change it. Throws at a bad value, and at an
/// option that would change results but is not built.
stored::Start applyOptions(const OptionFlags &Options, stored::Start Start);

/// Throws if any of \p Options would have given another \p Start.
void checkCompiledWith(const OptionFlags &Options, const stored::Start &Start);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_ENGINEOPTIONS_H
