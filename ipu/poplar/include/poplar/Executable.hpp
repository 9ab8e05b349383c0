//===-- Executable.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_EXECUTABLE_HPP
#define POPLAR_EXECUTABLE_HPP

#include <iosfwd>
#include <memory>

namespace poplar {
namespace core {
struct CompiledGraph;
} // namespace core

/// A compiled graph. Its file format is our own.
class Executable {
public:
  Executable() = default;
  explicit Executable(std::shared_ptr<const core::CompiledGraph> Contents)
      : Contents(std::move(Contents)) {}

  void serialize(std::ostream &OS) const;
  static Executable deserialize(std::istream &IS);

private:
  friend class Engine;
  std::shared_ptr<const core::CompiledGraph> Contents;
};

} // namespace poplar

#endif // POPLAR_EXECUTABLE_HPP
