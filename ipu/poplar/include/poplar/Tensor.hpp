//===-- Tensor.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_TENSOR_HPP
#define POPLAR_TENSOR_HPP

#include <memory>
#include <poplar/ArrayRef.hpp>
#include <poplar/DebugContext.hpp>
#include <poplar/Interval.hpp>
#include <poplar/Type.hpp>
#include <poplar/exceptions.hpp>

namespace poplar {
namespace core {
class View;
} // namespace core

enum class UpsampleMethod { REPEAT };

/// A view of variables' elements. No operation here copies any of them.
class Tensor {
public:
  Tensor() = default;
  explicit Tensor(core::View Elements);

  bool valid() const { return bool(Elements); }
  Type elementType() const;
  std::vector<std::size_t> shape() const;
  std::string shapeToString() const;
  unsigned rank() const;
  std::size_t dim(unsigned Dim) const;
  std::size_t numElements() const;

  Tensor operator[](std::size_t Index) const;
  Tensor index(ArrayRef<std::size_t> Indices) const;
  Tensor slice(std::size_t Begin, std::size_t End, unsigned Dim = 0) const;
  Tensor slice(const Interval &Part, unsigned Dim = 0) const {
    return slice(Part.begin(), Part.end(), Dim);
  }
  Tensor slice(ArrayRef<std::size_t> Begins, ArrayRef<std::size_t> Ends) const;
  std::vector<Tensor> slices(ArrayRef<Interval> Parts, unsigned Dim = 0) const;
  /// One for each of \p Groups, whose parts are joined.
  std::vector<Tensor> slices(const std::vector<std::vector<Interval>> &Groups,
                             unsigned Dim = 0) const;
  std::vector<Tensor> slices(std::initializer_list<Interval> Parts,
                             unsigned Dim = 0) const {
    return slices(ArrayRef<Interval>(Parts), Dim);
  }
  Tensor subSample(unsigned Stride, unsigned Dim) const;
  Tensor reverse(unsigned Dim) const;

  Tensor reshape(ArrayRef<std::size_t> Shape) const;
  Tensor reshapePartial(unsigned Begin, unsigned End,
                        ArrayRef<std::size_t> Dims) const;
  Tensor flatten() const;
  Tensor flatten(unsigned Begin, unsigned End) const;
  Tensor expand(ArrayRef<std::size_t> Dims) const;
  Tensor squeeze(ArrayRef<std::size_t> Dims) const;

  Tensor dimShuffle(ArrayRef<unsigned> Order) const;
  Tensor dimShufflePartial(ArrayRef<unsigned> From,
                           ArrayRef<unsigned> To) const;
  Tensor dimRoll(unsigned From, unsigned To = 0) const {
    return dimShufflePartial({From}, {To});
  }
  Tensor transpose() const;

  /// \p Count repeats of the whole, joined along \p Dim.
  Tensor broadcast(unsigned Count, unsigned Dim) const;
  /// Each index of \p Dim, \p Count times over.
  Tensor upsample(unsigned Count, unsigned Dim,
                  UpsampleMethod = UpsampleMethod::REPEAT) const;
  Tensor reinterpret(const Type &Element) const;

  bool isContiguous() const;
  bool containsAliases() const;
  bool containsConstant() const;
  bool isParallelWriteable() const {
    return !containsAliases() && !containsConstant();
  }
  bool intersectsWith(const Tensor &Other) const;
  /// The name of the variable that has its first element.
  std::string getDebugStr() const;

  bool operator==(const Tensor &Other) const;
  bool operator!=(const Tensor &Other) const { return !(*this == Other); }

  /// Throws unless it is valid.
  const core::View &getView() const;

private:
  std::shared_ptr<const core::View> Elements;
};

Tensor concat(ArrayRef<Tensor> Parts, unsigned Dim = 0);
inline Tensor concat(const Tensor &First, const Tensor &Second,
                     unsigned Dim = 0) {
  return concat({First, Second}, Dim);
}
/// \p Last has a dimension less, and becomes a further index of \p Dim.
inline Tensor append(const Tensor &First, const Tensor &Last,
                     unsigned Dim = 0) {
  return concat(First, Last.expand({Dim}), Dim);
}

std::ostream &operator<<(std::ostream &OS, const Tensor &T);

} // namespace poplar

#endif // POPLAR_TENSOR_HPP
