//===-- exceptions.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_EXCEPTIONS_HPP
#define POPLAR_EXCEPTIONS_HPP

#include <stdexcept>
#include <string>

namespace poplar {

struct poplar_error : std::runtime_error {
  /// The name of its class.
  std::string type = "poplar_error";
  explicit poplar_error(const std::string &Message)
      : std::runtime_error(Message) {}
};

#define POPLAR_ERROR(NAME, BASE)                                               \
  struct NAME : BASE {                                                         \
    explicit NAME(const std::string &Message) : BASE(Message) {                \
      type = #NAME;                                                            \
    }                                                                          \
  }

POPLAR_ERROR(control_program_error, poplar_error);
POPLAR_ERROR(file_load_error, poplar_error);
POPLAR_ERROR(graph_connection_error, poplar_error);
POPLAR_ERROR(graph_cycle_error, poplar_error);
POPLAR_ERROR(graph_memory_allocation_error, poplar_error);
POPLAR_ERROR(graph_object_creation_error, poplar_error);
POPLAR_ERROR(graph_program_compilation_error, poplar_error);
POPLAR_ERROR(index_error, poplar_error);
POPLAR_ERROR(invalid_machine_model, poplar_error);
POPLAR_ERROR(invalid_option, poplar_error);
POPLAR_ERROR(invalid_tile_mapping, poplar_error);
POPLAR_ERROR(link_error, poplar_error);
POPLAR_ERROR(parse_error, poplar_error);
POPLAR_ERROR(stream_connection_error, poplar_error);
POPLAR_ERROR(tensor_creation_error, poplar_error);
POPLAR_ERROR(tensor_io_state_error, poplar_error);
POPLAR_ERROR(type_error, poplar_error);
POPLAR_ERROR(unknown_field, poplar_error);
POPLAR_ERROR(unknown_vertex_type, poplar_error);
// Programs may catch or throw these, but the library throws none.
POPLAR_ERROR(graph_object_load_error, poplar_error);
POPLAR_ERROR(graph_recursion_error, poplar_error);
POPLAR_ERROR(graph_replication_error, poplar_error);
POPLAR_ERROR(memory_elem_constraints_error, poplar_error);
POPLAR_ERROR(missing_perf_estimate, poplar_error);
POPLAR_ERROR(no_environment, poplar_error);
POPLAR_ERROR(no_size_specified, poplar_error);
POPLAR_ERROR(profiling_disabled, poplar_error);
POPLAR_ERROR(stream_memory_allocation_error, poplar_error);
POPLAR_ERROR(symbol_error, poplar_error);

POPLAR_ERROR(runtime_error, poplar_error);
/// A tile has faulted, or the tiles hang.
POPLAR_ERROR(application_runtime_error, runtime_error);
POPLAR_ERROR(system_runtime_error, runtime_error);
POPLAR_ERROR(recoverable_runtime_error, system_runtime_error);
POPLAR_ERROR(unrecoverable_runtime_error, system_runtime_error);
POPLAR_ERROR(unknown_runtime_error, system_runtime_error);

#undef POPLAR_ERROR

} // namespace poplar

#endif // POPLAR_EXCEPTIONS_HPP
