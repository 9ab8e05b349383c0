//===-- Model.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Model.h"
#include <atomic>

using namespace poplar;
using namespace poplar::core;

static unsigned makeId() {
  static std::atomic<unsigned> Last;
  return ++Last;
}

Model::Model(const Target &Replica, unsigned Replicas)
    : Id(makeId()), Shape(Replica), Arch(getArchitecture(Replica)),
      Replicas(Replicas), Codelets(Arch) {}

Tensor Model::addVariable(Type Element, ArrayRef<size_t> Dims,
                          const DebugContext &Context) {
  auto New = std::make_shared<Variable>(Variable{
      Handle(Id, Variables.size()), Context, Element, Dims.cloneAsVector(), 0});
  View Whole(New);
  New->Count = Whole.size();
  Variables.push_back(New);
  return Tensor(Whole);
}

const char *Endpoint::getNoun() const {
  static constexpr const char *Nouns[] = {"stream",        "stream",
                                          "host write",    "host read",
                                          "remote buffer", "host function"};
  return Nouns[Kind];
}

unsigned Model::addEndpoint(Endpoint New) {
  // Streams of both directions are connected by the same call.
  auto Kind = New.Kind == Endpoint::Output ? Endpoint::Input : New.Kind;
  if (!EndpointNames.emplace(Kind, New.Context.getPathName()).second)
    fail<graph_object_creation_error>("{0} has the name of an earlier one",
                                      New.describe());
  Endpoints.push_back(std::move(New));
  return Endpoints.size() - 1;
}

unsigned Model::resolve(Handle Thing, llvm::StringRef Noun,
                        SourceLocation Where) const {
  if (Thing.GraphId != Id)
    fail<graph_object_creation_error>(
        Where, "the {0} {1}", Noun,
        Thing.GraphId ? "is of another graph"
                      : "was made by default, and never given a value");
  return Thing.Index;
}

std::vector<Region> Model::getRegions(const Tensor &T,
                                      SourceLocation Where) const {
  resolve(T.valid() ? T.getView().getGraphId() : 0, "tensor", Where);
  return T.getView().getRegions();
}

std::string Model::describe(const Vertex &V) const {
  return core::describe("vertex", {V.Class->Name, V.Where}) + " of " +
         core::describe("compute set", Sets[V.Set].Context);
}
