//===-- View.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_GRAPH_VIEW_H
#define IPU_POPLAR_GRAPH_VIEW_H

#include "ipu/poplar/graph/Variable.h"
#include "llvm/ADT/SmallVector.h"

namespace poplar::core {

/// What a Tensor is: strides over a source, which is a variable or some views
/// that are joined. Making one costs by its rank, and never by its elements.
class View {
public:
  struct Axis {
    size_t Size;
    int64_t Stride;
  };
  using Axes = llvm::SmallVector<Axis, 4>;

  explicit View(std::shared_ptr<Variable> Whole);
  /// The \p Parts agree in all dimensions but \p Dim.
  static View join(llvm::ArrayRef<View> Parts, unsigned Dim);

  Type getElementType() const { return Element; }
  unsigned getGraphId() const;
  const Axes &getAxes() const { return Dims; }
  std::vector<size_t> getShape() const;
  uint64_t size() const { return Count; }

  /// Other strides over the same source, from \p Shift elements further on.
  View withAxes(Axes New, int64_t Shift = 0) const;
  View withType(Type New) const;
  /// \p Shape has as many elements.
  View reshape(ArrayRef<size_t> Shape) const;

  /// Its elements in order, in as few regions as can be.
  std::vector<Region> getRegions() const;

private:
  struct Source;
  using Visitor = llvm::function_ref<void(Region)>;

  View(std::shared_ptr<const Source> From, Type Element, Axes Dims,
       int64_t Offset);
  bool isWholeSource() const;
  void visit(uint64_t Begin, uint64_t End, Visitor Visit) const;

  std::shared_ptr<const Source> From;
  Type Element;
  int64_t Offset;
  uint64_t Count = 1;
  /// The second has the same order in the fewest axes, and at least one.
  Axes Dims, Merged;
};

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_VIEW_H
