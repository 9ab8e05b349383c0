//===-- TargetType.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_TARGETTYPE_HPP
#define POPLAR_TARGETTYPE_HPP

#include <string>

namespace poplar {

/// All three are simulated chips here.
enum class TargetType { IPU, IPU_MODEL, CPU };

std::string toString(TargetType Kind);

} // namespace poplar

#endif // POPLAR_TARGETTYPE_HPP
