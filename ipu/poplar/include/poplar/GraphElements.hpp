//===-- GraphElements.hpp ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Handles of the things in a graph.

#ifndef POPLAR_GRAPHELEMENTS_HPP
#define POPLAR_GRAPHELEMENTS_HPP

#include <poplar/Tensor.hpp>

namespace poplar {
namespace core {

/// Which graph something is of, and its number there.
struct Handle {
  Handle(unsigned GraphId = 0, unsigned Index = 0)
      : GraphId(GraphId), Index(Index) {}
  unsigned GraphId, Index;
};

} // namespace core

class ComputeSet : public core::Handle {
public:
  using Handle::Handle;
  unsigned getId() const { return Index; }
};

class Function : public core::Handle {
public:
  using Handle::Handle;
  unsigned getId() const { return Index; }
};

class HostFunction : public core::Handle {
public:
  using Handle::Handle;
  unsigned getId() const { return Index; }
};

/// A field of a vertex, or one of its rows.
class FieldRef {
public:
  FieldRef() = default;
  FieldRef(core::Handle Vertex, StringRef Name) : Vertex(Vertex), Name(Name) {}

  FieldRef operator[](std::size_t Index) const {
    FieldRef Part = *this;
    Part.Indices.push_back(Index);
    return Part;
  }
  bool isIndexed() const { return !Indices.empty(); }

  core::Handle Vertex;
  std::string Name;
  std::vector<std::size_t> Indices;
};

class VertexRef : public core::Handle {
public:
  using Handle::Handle;
  unsigned getId() const { return Index; }
  FieldRef operator[](StringRef Field) const { return {*this, Field}; }
};

} // namespace poplar

#endif // POPLAR_GRAPHELEMENTS_HPP
