//===-- ExprOp.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_EXPROP_HPP
#define POPOPS_EXPROP_HPP

namespace popops {
namespace expr {

enum class UnaryOpType {
#define POPOPS_UNARY(OP, ...) OP,
#include <popops/Operations.def>
};

enum class BinaryOpType {
#define POPOPS_BINARY(OP, ...) OP,
#include <popops/Operations.def>
};

enum class TernaryOpType { CLAMP, SELECT };

} // namespace expr
} // namespace popops

#endif // POPOPS_EXPROP_HPP
