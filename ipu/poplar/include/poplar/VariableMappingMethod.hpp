//===-- VariableMappingMethod.hpp -------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_VARIABLEMAPPINGMETHOD_HPP
#define POPLAR_VARIABLEMAPPINGMETHOD_HPP

namespace poplar {

enum class VariableMappingMethod { NONE, LINEAR };

} // namespace poplar

#endif // POPLAR_VARIABLEMAPPINGMETHOD_HPP
