//===-- Vertex.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_VERTEX_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_VERTEX_HPP

// The bases of Poplar's vertices. Clang gives each class that derives from one
// an entry that calls its `compute`, and records its fields.

#include <cstring>
#include <poplar/FieldTypes.hpp>
#include <poplar/HalfFloat.hpp>
#include <poplar/QuarterFloat.hpp>

// Asks Poplar to line the workers up before they start. It changes no result.
#define WORKER_ALIGN

namespace poplar {

// PopLibs finds this through `using namespace poplar`.
using std::is_integral_v;

/// Runs on one worker.
class Vertex {};

/// Runs on every worker, and `compute` is given the worker's number.
class MultiVertex {
public:
  __POPLAR_INLINE static constexpr unsigned numWorkers() { return 6; }
};

/// Runs on the supervisor.
class SupervisorVertex {};

template <bool OnSupervisor>
using SupervisorVertexIf =
    std::conditional_t<OnSupervisor, SupervisorVertex, Vertex>;

} // namespace poplar

#endif // IPU_RUNTIME_INCLUDE_POPLAR_VERTEX_HPP
