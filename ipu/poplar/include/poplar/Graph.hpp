//===-- Graph.hpp -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_GRAPH_HPP
#define POPLAR_GRAPH_HPP

#include <functional>
#include <poplar/CodeletFileType.hpp>
#include <poplar/Device.hpp>
#include <poplar/Program.hpp>
#include <poplar/SerializationFormat.hpp>
#include <poplar/TensorCloneMethod.hpp>
#include <poplar/TypeTraits.hpp>
#include <poplar/VariableMappingMethod.hpp>
// Programs that were written for Graphcore's headers count on these.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <limits>
#include <numeric>
#include <set>
#include <sstream>
#include <unordered_map>
#if __cplusplus >= 201703L
#include <optional>
#endif

namespace poplar {
namespace core {
class Model;
} // namespace core

struct replication_factor {
  explicit replication_factor(unsigned Value) : value(Value) {}
  unsigned value;
};

struct VertexPerfEstimate {
  VertexPerfEstimate(std::uint64_t Cycles = 0, std::uint64_t Flops = 0)
      : cycles(Cycles), flops(Flops) {}
  std::uint64_t cycles, flops;
};

/// Variables and vertices, and the tiles that they are mapped to.
class Graph {
public:
  using TileToTensorMapping = std::vector<std::vector<Interval>>;

  /// What addVertex connects to one field.
  class ConnectionDesc {
  public:
    ConnectionDesc(StringRef Field, const Tensor &Whole)
        : Field(Field), Tensors{Whole}, Kind(IsWhole) {}
    ConnectionDesc(StringRef Field, ArrayRef<Tensor> Rows)
        : Field(Field), Tensors(Rows.cloneAsVector()), Kind(AreRows) {}
    ConnectionDesc(StringRef Field, std::initializer_list<Tensor> Rows)
        : Field(Field), Tensors(Rows), Kind(AreRows) {}
    template <typename T, typename = core::IfNumber<T>>
    ConnectionDesc(StringRef Field, T Value)
        : Field(Field), Value(Value), Kind(IsNumber) {}

  private:
    friend class Graph;
    std::string Field;
    std::vector<Tensor> Tensors;
    core::Number Value = 0;
    enum { IsWhole, AreRows, IsNumber } Kind;
  };

  struct HostFunctionArgument {
    HostFunctionArgument(Type Element, std::size_t Count)
        : elementType(Element), numElements(Count) {}
    template <typename N>
    HostFunctionArgument(std::pair<Type, N> Both)
        : HostFunctionArgument(Both.first, Both.second) {}
    Type elementType;
    std::size_t numElements;
  };

  Graph() : Graph(Target()) {}
  Graph(const Target &Whole,
        replication_factor Replicas = replication_factor(1));
  Graph(const Device &Dev, replication_factor Replicas = replication_factor(1))
      : Graph(Dev.getTarget(), Replicas) {}
  Graph(Graph &&) = default;
  Graph &operator=(Graph &&) = default;

  /// That of one replica, or of a virtual graph's tiles.
  const Target &getTarget() const { return Shape; }
  unsigned getReplicationFactor() const;

  /// \name The same graph, seen through some of its tiles
  /// @{
  Graph createVirtualGraph(unsigned TilesPerIPU);
  Graph createVirtualGraph(unsigned FirstTile, unsigned EndTile);
  Graph createVirtualGraph(const std::vector<unsigned> &TilesOfEachIPU);
  Graph getTopLevelGraph();
  unsigned convertVirtualTileToPhysicalTile(unsigned Tile) const;

  /// @}
  /// \name Codelets
  /// Each returns false if all of them had been added before.
  /// @{
  bool addCodelets(StringRef Path, CodeletFileType Kind = CodeletFileType::Auto,
                   StringRef Flags = "", StringRef TargetName = "");
  bool addCodelets(StringRef Path, CodeletFileType Kind, StringRef Flags,
                   std::ostream &, StringRef TargetName = "") {
    return addCodelets(Path, Kind, Flags, TargetName);
  }
  bool addCodelets(StringRef Path, StringRef Flags) {
    return addCodelets(Path, CodeletFileType::Auto, Flags);
  }
  bool addCodelets(ArrayRef<std::string> Paths, StringRef Flags = "",
                   StringRef TargetName = "");
  bool addCodelets(std::initializer_list<std::string> Paths,
                   StringRef Flags = "", StringRef TargetName = "") {
    return addCodelets(ArrayRef<std::string>(Paths), Flags, TargetName);
  }
  bool addCodelets(std::stringstream &Source, StringRef Flags = "",
                   CodeletFileType Kind = CodeletFileType::CppSource,
                   StringRef TargetName = "");
  bool addCodelets(std::stringstream &Source, StringRef Flags, std::ostream &,
                   CodeletFileType Kind = CodeletFileType::CppSource,
                   StringRef TargetName = "") {
    return addCodelets(Source, Flags, Kind, TargetName);
  }
  bool hasCodelet(StringRef VertexName) const;

  /// @}
  /// \name Variables
  /// @{
  Tensor addVariable(const Type &Element, ArrayRef<std::size_t> Dims,
                     const DebugContext &Context = {});
  Tensor addVariable(const Type &Element, ArrayRef<std::size_t> Dims,
                     VariableMappingMethod Method,
                     const DebugContext &Context = {});

  /// It is stored once, however large the shape.
  template <typename T, typename = core::IfNumber<T>>
  Tensor addConstant(const Type &Element, ArrayRef<std::size_t> Dims, T Value,
                     const DebugContext &Context = {}) {
    return addNumbers(Element, Dims, {&Value, 1}, Context);
  }
  template <typename T>
  Tensor addConstant(const Type &Element, ArrayRef<std::size_t> Dims,
                     const T *Values, const DebugContext &Context = {}) {
    return addNumbers(Element, Dims, {Values, countElements(Dims)}, Context);
  }
  template <typename T>
  Tensor addConstant(const Type &Element, ArrayRef<std::size_t> Dims,
                     ArrayRef<T> Values, const DebugContext &Context = {}) {
    return addNumbers(Element, Dims, {Values.data(), Values.size()}, Context);
  }
  template <typename T>
  Tensor addConstant(const Type &Element, ArrayRef<std::size_t> Dims,
                     const std::vector<T> &Values,
                     const DebugContext &Context = {}) {
    return addConstant(Element, Dims, ArrayRef<T>(Values), Context);
  }
  template <typename T>
  Tensor addConstant(const Type &Element, ArrayRef<std::size_t> Dims,
                     std::initializer_list<T> Values,
                     const DebugContext &Context = {}) {
    return addConstant(Element, Dims, ArrayRef<T>(Values), Context);
  }
  Tensor addConstantHalf(const Type &Element, ArrayRef<std::size_t> Dims,
                         const std::uint16_t *Bits,
                         const DebugContext &Context = {}) {
    return addNumbers(Element, Dims, asHalves(Bits, countElements(Dims)),
                      Context);
  }
  Tensor addConstantHalf(const Type &Element, ArrayRef<std::size_t> Dims,
                         std::uint16_t Bits, const DebugContext &Context = {}) {
    return addNumbers(Element, Dims, asHalves(&Bits, 1), Context);
  }

  Tensor clone(const Type &Element, const Tensor &Like,
               const DebugContext &Context = {},
               TensorCloneMethod = TensorCloneMethod::CREATE_NEW_ORDER);
  Tensor clone(const Tensor &Like, const DebugContext &Context = {},
               TensorCloneMethod = TensorCloneMethod::CREATE_NEW_ORDER) {
    return clone(Like.elementType(), Like, Context);
  }

  /// @}
  /// \name Tile mappings
  /// @{
  void setTileMapping(const Tensor &Elements, unsigned Tile,
                      SourceLocation Where = SourceLocation::Current());
  void setTileMapping(const Tensor &Elements, const TileToTensorMapping &Map,
                      SourceLocation Where = SourceLocation::Current());
  void setTileMapping(VertexRef Vertex, unsigned Tile,
                      SourceLocation Where = SourceLocation::Current());
  TileToTensorMapping getTileMapping(const Tensor &Elements,
                                     bool RequireComplete = true) const;
  TileToTensorMapping getTileMapping(const Tensor &Elements,
                                     bool *IsComplete) const;
  /// Sorts \p Parts of the flattened tensor into groups that are contiguous in
  /// a variable.
  std::vector<std::vector<Interval>>
  getSortedContiguousRegions(const Tensor &Elements,
                             ArrayRef<Interval> Parts) const;

  /// @}
  /// \name Vertices
  /// @{
  ComputeSet addComputeSet(const DebugContext &Context = {});
  VertexRef addVertex(ComputeSet Set, StringRef Name,
                      ArrayRef<ConnectionDesc> Connections = {},
                      SourceLocation Where = SourceLocation::Current());

  void connect(const FieldRef &Field, const Tensor &Whole,
               SourceLocation Where = SourceLocation::Current());
  void connect(const FieldRef &Field, ArrayRef<Tensor> Rows,
               SourceLocation Where = SourceLocation::Current());
  void connect(const FieldRef &Field, std::initializer_list<Tensor> Rows,
               SourceLocation Where = SourceLocation::Current()) {
    connect(Field, ArrayRef<Tensor>(Rows), Where);
  }
  template <typename T, typename = core::IfNumber<T>>
  void connect(const FieldRef &Field, T Value,
               SourceLocation Where = SourceLocation::Current()) {
    connectNumber(Field, Value, Where);
  }
  void setFieldSize(const FieldRef &Field, std::size_t Size,
                    SourceLocation Where = SourceLocation::Current());
  std::size_t getFieldSize(const FieldRef &Field) const;

  /// The simulator counts cycles, and so needs no estimate.
  void setPerfEstimate(const VertexRef &, std::uint64_t, std::uint64_t = 0) {}
  void setPerfEstimate(const VertexRef &, const VertexPerfEstimate &) {}
  void setCycleEstimate(const VertexRef &, std::uint64_t) {}

  /// @}
  /// \name Values that are there from loading
  /// \p To is a tensor or a field.
  /// @{
  template <typename T, typename = core::IfNumber<T>, typename Place>
  void setInitialValue(const Place &To, T Value,
                       SourceLocation Where = SourceLocation::Current()) {
    setNumbers(To, {&Value, 1}, Where);
  }
  template <typename T, typename Place>
  void setInitialValue(const Place &To, ArrayRef<T> Values,
                       SourceLocation Where = SourceLocation::Current()) {
    setNumbers(To, {Values.data(), Values.size()}, Where);
  }
  template <typename T, typename Place>
  void setInitialValue(const Place &To, const std::vector<T> &Values,
                       SourceLocation Where = SourceLocation::Current()) {
    setInitialValue(To, ArrayRef<T>(Values), Where);
  }
  template <typename T, typename Place>
  void setInitialValue(const Place &To, std::initializer_list<T> Values,
                       SourceLocation Where = SourceLocation::Current()) {
    setInitialValue(To, ArrayRef<T>(Values), Where);
  }
  template <typename Place>
  void setInitialValueHalf(const Place &To, ArrayRef<std::uint16_t> Bits,
                           SourceLocation Where = SourceLocation::Current()) {
    setNumbers(To, asHalves(Bits.data(), Bits.size()), Where);
  }
  template <typename Place>
  void setInitialValueHalf(const Place &To, std::uint16_t Bits,
                           SourceLocation Where = SourceLocation::Current()) {
    setNumbers(To, asHalves(&Bits, 1), Where);
  }
  void setNumbers(const Tensor &To, core::Numbers Values, SourceLocation Where);
  void setNumbers(const FieldRef &To, core::Numbers Values,
                  SourceLocation Where);

  /// @}
  /// \name The host
  /// @{
  DataStream addHostToDeviceFIFO(
      StringRef Name, const Type &Element, std::size_t Count,
      ReplicatedStreamMode Mode = ReplicatedStreamMode::REPLICATE,
      const OptionFlags & = {},
      SourceLocation Where = SourceLocation::Current());
  DataStream
  addDeviceToHostFIFO(StringRef Name, const Type &Element, std::size_t Count,
                      const OptionFlags & = {},
                      SourceLocation Where = SourceLocation::Current());
  void createHostWrite(StringRef Name, const Tensor &Elements, bool = false,
                       SourceLocation Where = SourceLocation::Current());
  void createHostRead(StringRef Name, const Tensor &Elements, bool = false,
                      SourceLocation Where = SourceLocation::Current());
  RemoteBuffer
  addRemoteBuffer(StringRef Name, const Type &Element, std::size_t Count,
                  std::size_t Rows = 1, bool = false, bool = false,
                  SourceLocation Where = SourceLocation::Current());
  HostFunction
  addHostFunction(StringRef Name, ArrayRef<HostFunctionArgument> Inputs,
                  ArrayRef<HostFunctionArgument> Outputs,
                  SourceLocation Where = SourceLocation::Current());
  Function addFunction(const program::Program &Body);

  /// @}
  /// \name Reports
  /// @{
  unsigned getNumVertices() const;
  /// Writes our own JSON, whichever format is asked for.
  void serialize(std::ostream &OS, SerializationFormat) const;
  void serialize(std::ostream &OS, ArrayRef<program::Program>,
                 SerializationFormat Format) const {
    serialize(OS, Format);
  }
  /// Graphviz: how compute sets, or single vertices, join the variables.
  void outputComputeGraph(std::ostream &OS,
                          ArrayRef<program::Program> = {}) const;
  void outputVertexGraph(std::ostream &OS,
                         ArrayRef<program::Program> = {}) const;
  /// @}

  core::Model &getModel() const { return *Contents; }

private:
  Graph(const Graph &Parent, std::vector<unsigned> OwnTiles, unsigned IPUs);

  static std::size_t countElements(ArrayRef<std::size_t> Dims) {
    return std::accumulate(Dims.begin(), Dims.end(), std::size_t(1),
                           std::multiplies<std::size_t>());
  }
  static core::Numbers asHalves(const std::uint16_t *Bits, std::size_t Count) {
    core::Numbers Halves(Bits, Count);
    Halves.Kind = 'h';
    return Halves;
  }
  Tensor addNumbers(const Type &Element, ArrayRef<std::size_t> Dims,
                    core::Numbers Values, const DebugContext &Context);

  void connectNumber(const FieldRef &Field, core::Number Value,
                     SourceLocation Where);

  std::shared_ptr<core::Model> Contents;
  Target Shape;
  /// What the top-level graph calls each of this one's tiles.
  std::vector<unsigned> Tiles;
};

} // namespace poplar

#endif // POPLAR_GRAPH_HPP
