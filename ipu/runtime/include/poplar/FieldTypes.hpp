//===-- FieldTypes.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_FIELDTYPES_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_FIELDTYPES_HPP

// The types that a vertex's fields can have.

#include <poplar/InOutTypes.hpp>
#include <poplar/VectorListTypes.hpp>
#include <poplar/VectorTypes.hpp>

#endif // IPU_RUNTIME_INCLUDE_POPLAR_FIELDTYPES_HPP
