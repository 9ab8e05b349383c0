//===-- Tensor.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Errors.h"
#include "ipu/poplar/graph/Model.h"
#include "ipu/poplar/graph/Numbers.h"
#include "llvm/ADT/SmallBitVector.h"
#include <numeric>

using namespace poplar;
using namespace poplar::core;

std::string core::describe(const Tensor &T) {
  std::vector<Region> Regions = T.getView().getRegions();
  if (Regions.empty())
    return "an empty tensor";
  const Variable &First = *Regions.front().Of;
  if (T.shape() == First.Shape && Regions.front().Count == First.Count)
    return First.describe();
  return "a " + T.shapeToString() + " view of " + First.describe();
}

Tensor::Tensor(View Elements)
    : Elements(std::make_shared<View>(std::move(Elements))) {}

const View &Tensor::getView() const {
  if (!Elements)
    fail<tensor_creation_error>(
        "a Tensor is used that was made by default, and never given a value");
  return *Elements;
}

Type Tensor::elementType() const { return getView().getElementType(); }
std::vector<size_t> Tensor::shape() const { return getView().getShape(); }
std::string Tensor::shapeToString() const { return describe(shape()); }
unsigned Tensor::rank() const { return getView().getAxes().size(); }
size_t Tensor::numElements() const { return getView().size(); }

size_t Tensor::dim(unsigned Dim) const {
  if (Dim >= rank())
    fail<index_error>("{0} has rank {1}, and so no dimension {2}",
                      describe(*this), rank(), Dim);
  return Elements->getAxes()[Dim].Size;
}

Tensor Tensor::operator[](size_t Index) const {
  if (Index >= dim(0))
    fail<index_error>("index {0} is outside {1}, whose shape is {2}", Index,
                      describe(*this), shapeToString());
  const View::Axes &Dims = Elements->getAxes();
  return Tensor(Elements->withAxes({Dims.begin() + 1, Dims.end()},
                                   Index * Dims[0].Stride));
}

Tensor Tensor::index(ArrayRef<size_t> Indices) const {
  Tensor Part = *this;
  for (size_t Index : Indices)
    Part = Part[Index];
  return Part;
}

Tensor Tensor::slice(size_t Begin, size_t End, unsigned Dim) const {
  if (Begin > End || End > dim(Dim))
    fail<index_error>("the slice [{0},{1}) is outside dimension {2} of {3}, "
                      "whose shape is {4}",
                      Begin, End, Dim, describe(*this), shapeToString());
  View::Axes Dims = getView().getAxes();
  Dims[Dim].Size = End - Begin;
  return Tensor(Elements->withAxes(Dims, Begin * Dims[Dim].Stride));
}

Tensor Tensor::slice(ArrayRef<size_t> Begins, ArrayRef<size_t> Ends) const {
  if (Begins.size() != Ends.size())
    fail<index_error>("a slice of {0} goes from {1} to {2}, which differ in "
                      "length",
                      describe(*this), describe(Begins), describe(Ends));
  Tensor Part = *this;
  for (unsigned Dim = 0; Dim != Begins.size(); ++Dim)
    Part = Part.slice(Begins[Dim], Ends[Dim], Dim);
  return Part;
}

std::vector<Tensor> Tensor::slices(ArrayRef<Interval> Parts,
                                   unsigned Dim) const {
  std::vector<Tensor> Slices;
  for (const Interval &Part : Parts)
    Slices.push_back(slice(Part, Dim));
  return Slices;
}

std::vector<Tensor>
Tensor::slices(const std::vector<std::vector<Interval>> &Groups,
               unsigned Dim) const {
  std::vector<Tensor> Slices;
  for (const std::vector<Interval> &Parts : Groups)
    Slices.push_back(Parts.empty() ? slice(0, 0, Dim)
                                   : concat(slices(Parts, Dim), Dim));
  return Slices;
}

Tensor Tensor::subSample(unsigned Stride, unsigned Dim) const {
  if (Stride == 0)
    fail<index_error>("{0} cannot be sampled with a stride of 0",
                      describe(*this));
  size_t Size = llvm::divideCeil(dim(Dim), Stride);
  View::Axes Dims = Elements->getAxes();
  Dims[Dim] = {Size, Dims[Dim].Stride * Stride};
  return Tensor(Elements->withAxes(Dims));
}

Tensor Tensor::reverse(unsigned Dim) const {
  int64_t Last = dim(Dim) - 1;
  View::Axes Dims = Elements->getAxes();
  int64_t Stride = std::exchange(Dims[Dim].Stride, -Dims[Dim].Stride);
  return Tensor(Elements->withAxes(Dims, Last * Stride));
}

Tensor Tensor::reshape(ArrayRef<size_t> Shape) const {
  uint64_t Count = 1;
  for (uint64_t Size : Shape)
    Count = llvm::SaturatingMultiply(Count, Size);
  if (Count != numElements())
    fail<tensor_creation_error>("{0} has {1} elements, and cannot take the "
                                "shape {2}",
                                describe(*this), numElements(),
                                describe(Shape));
  return Tensor(Elements->reshape(Shape));
}

static void checkDims(const Tensor &T, unsigned Begin, unsigned End) {
  if (Begin > End || End > T.rank())
    fail<index_error>("{0} has rank {1}, and so no dimensions [{2},{3})",
                      describe(T), T.rank(), Begin, End);
}

Tensor Tensor::reshapePartial(unsigned Begin, unsigned End,
                              ArrayRef<size_t> Dims) const {
  checkDims(*this, Begin, End);
  std::vector<size_t> Shape = shape();
  Shape.insert(Shape.erase(Shape.begin() + Begin, Shape.begin() + End),
               Dims.begin(), Dims.end());
  return reshape(Shape);
}

Tensor Tensor::flatten() const { return reshape({numElements()}); }

Tensor Tensor::flatten(unsigned Begin, unsigned End) const {
  checkDims(*this, Begin, End);
  size_t Count = 1;
  for (unsigned Dim = Begin; Dim != End; ++Dim)
    Count *= dim(Dim);
  return reshapePartial(Begin, End, {Count});
}

Tensor Tensor::expand(ArrayRef<size_t> Dims) const {
  std::vector<size_t> Places = Dims.cloneAsVector();
  llvm::sort(Places, std::greater<>());
  View::Axes New = getView().getAxes();
  for (size_t Dim : Places) {
    checkDims(*this, 0, Dim);
    New.insert(New.begin() + Dim, {1, 0});
  }
  return Tensor(Elements->withAxes(New));
}

Tensor Tensor::squeeze(ArrayRef<size_t> Dims) const {
  for (size_t Dim : Dims)
    if (dim(Dim) != 1)
      fail<tensor_creation_error>("dimension {0} of {1} has size {2}, and so "
                                  "cannot be squeezed",
                                  Dim, describe(*this), dim(Dim));
  View::Axes New;
  for (auto [Dim, Kept] : llvm::enumerate(getView().getAxes()))
    if (!llvm::is_contained(Dims, Dim))
      New.push_back(Kept);
  return Tensor(Elements->withAxes(New));
}

Tensor Tensor::dimShuffle(ArrayRef<unsigned> Order) const {
  std::vector<unsigned> All(rank());
  std::iota(All.begin(), All.end(), 0);
  if (!std::is_permutation(All.begin(), All.end(), Order.begin(), Order.end()))
    fail<tensor_creation_error>("{{{0:$[,]}} is no order of the {1} dimensions "
                                "of {2}",
                                llvm::make_range(Order.begin(), Order.end()),
                                rank(), describe(*this));
  View::Axes New;
  for (unsigned Dim : Order)
    New.push_back(Elements->getAxes()[Dim]);
  return Tensor(Elements->withAxes(New));
}

Tensor Tensor::dimShufflePartial(ArrayRef<unsigned> From,
                                 ArrayRef<unsigned> To) const {
  if (From.size() != To.size())
    fail<tensor_creation_error>("{0} dimensions of {1} cannot move to {2} "
                                "places",
                                From.size(), describe(*this), To.size());
  std::vector<unsigned> Order(rank(), None);
  for (auto [Source, Place] : llvm::zip(From, To)) {
    checkDims(*this, Place, Place + 1);
    Order[Place] = Source;
  }
  unsigned Next = 0;
  for (unsigned &Source : Order)
    while (Source == None)
      if (!llvm::is_contained(From, Next++))
        Source = Next - 1;
  return dimShuffle(Order);
}

Tensor Tensor::transpose() const { return dimShuffle({1, 0}); }

/// Puts an axis that repeats before \p Place, and merges it with \p Dim.
static Tensor repeat(const Tensor &T, size_t Count, unsigned Dim,
                     unsigned Place) {
  checkDims(T, Dim, Dim + 1);
  View::Axes Dims = T.getView().getAxes();
  Dims.insert(Dims.begin() + Place, {Count, 0});
  return Tensor(T.getView().withAxes(Dims)).flatten(Dim, Dim + 2);
}

Tensor Tensor::broadcast(unsigned Count, unsigned Dim) const {
  return repeat(*this, Count, Dim, Dim);
}

Tensor Tensor::upsample(unsigned Count, unsigned Dim, UpsampleMethod) const {
  return repeat(*this, Count, Dim, Dim + 1);
}

Tensor Tensor::reinterpret(const Type &Element) const {
  if (getSize(Element) != getSize(elementType()))
    fail<type_error>("{0} is of {1}, and cannot be read as {2}, which has "
                     "another size",
                     describe(*this), describe(elementType()),
                     describe(Element));
  return Tensor(Elements->withType(Element));
}

bool Tensor::isContiguous() const {
  std::vector<Region> Regions = getView().getRegions();
  return Regions.empty() || (Regions.size() == 1 && !Regions[0].Repeats);
}

bool Tensor::containsAliases() const {
  return findAlias(getView().getRegions()).has_value();
}

bool Tensor::containsConstant() const {
  return llvm::any_of(getView().getRegions(),
                      [](const Region &R) { return R.Of->IsConstant; });
}

bool Tensor::intersectsWith(const Tensor &Other) const {
  return getView().getGraphId() == Other.getView().getGraphId() &&
         overlap(Elements->getRegions(), Other.Elements->getRegions());
}

std::string Tensor::getDebugStr() const {
  std::vector<Region> Regions = getView().getRegions();
  return Regions.empty() ? "" : Regions.front().Of->Context.getPathName();
}

bool Tensor::operator==(const Tensor &Other) const {
  if (!Elements || !Other.Elements)
    return Elements == Other.Elements;
  return elementType() == Other.elementType() && shape() == Other.shape() &&
         Elements->getRegions() == Other.Elements->getRegions();
}

Tensor poplar::concat(ArrayRef<Tensor> Parts, unsigned Dim) {
  if (Parts.empty())
    fail<tensor_creation_error>("concat needs at least one tensor");
  const Tensor &First = Parts.front();
  checkDims(First, Dim, Dim + 1);
  std::vector<size_t> Shape = First.shape();
  std::vector<View> Views;
  for (const Tensor &Part : Parts) {
    Views.push_back(Part.getView());
    if (Part.rank() == First.rank())
      Shape[Dim] = Part.dim(Dim);
    if (Part.shape() != Shape)
      fail<tensor_creation_error>("{0} and {1} cannot be joined in dimension "
                                  "{2}: their shapes are {3} and {4}",
                                  describe(First), describe(Part), Dim,
                                  First.shapeToString(), Part.shapeToString());
    if (Part.elementType() != First.elementType())
      fail<type_error>("{0} and {1} cannot be joined: they are of {2} and {3}",
                       describe(First), describe(Part),
                       describe(First.elementType()),
                       describe(Part.elementType()));
    if (Views.back().getGraphId() != Views.front().getGraphId())
      fail<tensor_creation_error>("{0} and {1} are of different graphs",
                                  describe(First), describe(Part));
  }
  return Tensor(View::join(Views, Dim));
}

std::ostream &poplar::operator<<(std::ostream &OS, const Tensor &T) {
  return OS << (T.valid() ? describe(T) : "an invalid tensor");
}
