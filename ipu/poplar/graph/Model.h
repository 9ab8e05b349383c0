//===-- Model.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// All that a program has put in a graph.

#ifndef IPU_POPLAR_GRAPH_MODEL_H
#define IPU_POPLAR_GRAPH_MODEL_H

#include "ipu/poplar/graph/CodeletLibrary.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/poplar/graph/View.h"
#include <deque>
#include <poplar/Graph.hpp>

namespace poplar::core {

/// Poplar's own headers must not name `ipu`, which programs use for theirs.
const ipu::Architecture &getArchitecture(const Target &Shape);

/// What a field of a vertex has been given.
struct Connection {
  /// Of an edge. One with no table has a single row. A row that is not valid
  /// has yet to be connected.
  std::vector<Tensor> Rows;
  /// Of a field that is no edge.
  std::vector<uint8_t> Values;
  /// Whether even the number of rows or values has been given.
  bool IsSized = false;
  SourceLocation Where;
};

struct Vertex {
  const ipu::VertexClass *Class;
  unsigned Set;
  SourceLocation Where;
  unsigned Tile = None;
  /// One for each field of the class.
  std::vector<Connection> Fields = {};
  /// The constants that were made for it, and go where it does.
  std::vector<Variable *> Constants = {};
};

struct VertexSet {
  DebugContext Context;
  std::vector<unsigned> Vertices = {};
};

/// Something on the host that has a name.
struct Endpoint {
  enum KindType { Input, Output, Write, Read, Remote, Function } Kind;
  DebugContext Context;
  /// One transfer. A function has its inputs, and then its outputs.
  std::vector<Graph::HostFunctionArgument> Transfers;
  /// Of a remote buffer, its rows; of a function, its inputs.
  uint64_t Count = 0;
  bool IsBroadcast = false;
  /// What a handle writes or reads.
  Tensor Elements = {};

  const char *getNoun() const;
  std::string describe() const { return core::describe(getNoun(), Context); }
};

class Model {
public:
  /// \p Replica is the target of each one.
  Model(const Target &Replica, unsigned Replicas);

  Tensor addVariable(Type Element, ArrayRef<size_t> Shape,
                     const DebugContext &Context);
  unsigned addEndpoint(Endpoint New);

  /// Each throws unless the thing is of this graph.
  unsigned resolve(Handle Thing, llvm::StringRef Noun,
                   SourceLocation Where) const;
  std::vector<Region> getRegions(const Tensor &T, SourceLocation Where) const;

  /// Such as `vertex 'Add' (app.cpp:30) of compute set 'sum'`.
  std::string describe(const Vertex &V) const;

  const unsigned Id;
  const Target Shape;
  const ipu::Architecture &Arch;
  const unsigned Replicas;
  CodeletLibrary Codelets;
  /// Those whose addCodelets has been called.
  std::set<llvm::StringRef> Libraries;
  std::vector<std::shared_ptr<Variable>> Variables;
  std::deque<Vertex> Vertices;
  std::vector<VertexSet> Sets;
  std::vector<Endpoint> Endpoints;
  std::vector<program::Program> Functions;

private:
  std::set<std::pair<Endpoint::KindType, std::string>> EndpointNames;
};

/// Such as `a {4} view of tensor 'x' (app.cpp:12)`.
std::string describe(const Tensor &T);

/// Throws an \p E unless \p T could be written. \p Writer is what would.
template <typename E>
void checkWritable(const Tensor &T, SourceLocation Where,
                   llvm::function_ref<std::string()> Writer) {
  std::vector<Region> Regions = T.getView().getRegions();
  for (const Region &R : Regions)
    if (R.Of->IsConstant)
      fail<E>(Where, "{0} would write to {1}", Writer(), R.Of->describe());
  if (std::optional<Region> Twice = findAlias(std::move(Regions)))
    fail<E>(Where, "{0} would write element {1} of {2} twice", Writer(),
            Twice->Of->describeIndex(Twice->Begin), Twice->Of->describe());
}

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_MODEL_H
