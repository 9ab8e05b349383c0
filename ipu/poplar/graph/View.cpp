//===-- View.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/View.h"
#include "ipu/poplar/graph/Errors.h"

using namespace poplar;
using namespace poplar::core;

/// A variable, or rows of which each has a stretch of every part in turn.
struct View::Source {
  std::shared_ptr<Variable> Whole;
  unsigned GraphId = 0;

  uint64_t Rows = 1;
  std::vector<View> Parts;
  /// Where each part ends in a row.
  std::vector<uint64_t> Ends;
  /// Of the sources below it.
  unsigned Depth = 0;

  static std::shared_ptr<const Source> join(std::vector<View> Parts,
                                            uint64_t Rows);
  void visit(uint64_t Begin, uint64_t End, Visitor Visit) const;
};

/// Visiting and freeing a view both recurse.
static constexpr unsigned DeepestView = 2000;
/// Appending to a view again and again builds a tree this wide.
static constexpr size_t Fanout = 32;

static View::Axes getRowMajorAxes(ArrayRef<size_t> Shape) {
  View::Axes Dims(Shape.size());
  int64_t Stride = 1;
  for (size_t I = Shape.size(); I--; Stride *= Shape[I])
    Dims[I] = {Shape[I], Stride};
  return Dims;
}

View::View(std::shared_ptr<const Source> From, Type Element, Axes Given,
           int64_t Offset)
    : From(std::move(From)), Element(Element), Offset(Offset),
      Dims(std::move(Given)) {
  for (Axis A : Dims) {
    bool Overflowed;
    Count = llvm::SaturatingMultiply<uint64_t>(Count, A.Size, &Overflowed);
    if (Overflowed || Count >> 56)
      fail<tensor_creation_error>("the shape {0} has too many elements",
                                  describe(getShape()));
    if (A.Size == 1)
      continue;
    if (!Merged.empty() && Merged.back().Stride == A.Stride * int64_t(A.Size))
      A.Size *= Merged.pop_back_val().Size;
    Merged.push_back(A);
  }
  if (Merged.empty())
    Merged.push_back({1, 1});
}

View::View(std::shared_ptr<Variable> Whole)
    : View(std::make_shared<Source>(
               Source{Whole, Whole->Id.GraphId, 1, {}, {}, 0}),
           Whole->Element, getRowMajorAxes(Whole->Shape), 0) {}

unsigned View::getGraphId() const { return From->GraphId; }

std::vector<size_t> View::getShape() const {
  std::vector<size_t> Shape;
  for (Axis A : Dims)
    Shape.push_back(A.Size);
  return Shape;
}

View View::withAxes(Axes New, int64_t Shift) const {
  return {From, Element, std::move(New), Offset + Shift};
}

View View::withType(Type New) const { return {From, New, Dims, Offset}; }

View View::reshape(ArrayRef<size_t> Shape) const {
  Axes New = getRowMajorAxes(Shape), Left = Merged;
  if (Count == 0)
    return withAxes(New);
  for (Axis &A : llvm::reverse(New)) {
    if (A.Size == 1)
      continue;
    Axis &Inner = Left.back();
    if (Inner.Size % A.Size)
      return {Source::join({*this}, 1), Element, getRowMajorAxes(Shape), 0};
    A.Stride = Inner.Stride;
    Inner = {Inner.Size / A.Size, Inner.Stride * int64_t(A.Size)};
    if (Inner.Size == 1)
      Left.pop_back();
  }
  return withAxes(New);
}

std::shared_ptr<const View::Source> View::Source::join(std::vector<View> Parts,
                                                       uint64_t Rows) {
  auto Joined = std::make_shared<Source>();
  Joined->GraphId = Parts.front().getGraphId();
  Joined->Rows = Rows;
  uint64_t End = 0;
  for (const View &Part : Parts) {
    Joined->Ends.push_back(End += Part.size() / Rows);
    Joined->Depth = std::max(Joined->Depth, Part.From->Depth + 1);
  }
  if (Joined->Depth > DeepestView)
    fail<tensor_creation_error>("a view can be made of others {0} deep at most",
                                DeepestView);
  Joined->Parts = std::move(Parts);
  return Joined;
}

bool View::isWholeSource() const {
  return !From->Whole && Merged.size() == 1 && Merged[0].Stride == 1 &&
         Count == From->Rows * From->Ends.back();
}

View View::join(llvm::ArrayRef<View> Given, unsigned Dim) {
  const View &First = Given.front();
  std::vector<size_t> Shape = First.getShape();
  Shape[Dim] = 0;
  uint64_t Rows = 1;
  for (unsigned I = 0; I != Dim; ++I)
    Rows *= Shape[I];

  std::vector<View> Parts;
  // Packs a run of equally deep parts into one, so that few are ever copied.
  auto Add = [&](const View &Part) {
    Parts.push_back(Part);
    while (Parts.size() >= Fanout) {
      auto Run = llvm::make_range(Parts.end() - Fanout, Parts.end());
      if (!llvm::all_of(Run, [&](const View &Other) {
            return Other.From->Depth == Parts.back().From->Depth;
          }))
        break;
      auto Packed = Source::join({Run.begin(), Run.end()}, Rows);
      Parts.erase(Run.begin(), Run.end());
      Parts.push_back(
          {Packed, First.Element, {{Rows * Packed->Ends.back(), 1}}, 0});
    }
  };
  for (const View &Part : Given) {
    Shape[Dim] += Part.Dims[Dim].Size;
    if (Part.size() == 0)
      continue;
    if (Part.isWholeSource() && Part.From->Rows == Rows &&
        Part.From->Parts.size() <= 8 * Fanout)
      llvm::for_each(Part.From->Parts, Add);
    else
      Add(Part);
  }
  if (Parts.empty())
    return First.withAxes(getRowMajorAxes(Shape));
  return {Source::join(std::move(Parts), Rows), First.Element,
          getRowMajorAxes(Shape), 0};
}

void View::Source::visit(uint64_t Begin, uint64_t End, Visitor Visit) const {
  if (Whole)
    return Visit({Whole.get(), Begin, End - Begin});
  while (Begin != End) {
    uint64_t Row = Begin / Ends.back(), Column = Begin % Ends.back();
    size_t Part = llvm::upper_bound(Ends, Column) - Ends.begin();
    uint64_t Start = Part ? Ends[Part - 1] : 0;
    uint64_t Inside = Row * (Ends[Part] - Start) + Column - Start;
    uint64_t Length = std::min(End - Begin, Ends[Part] - Column);
    Parts[Part].visit(Inside, Inside + Length, Visit);
    Begin += Length;
  }
}

void View::visit(uint64_t Begin, uint64_t End, Visitor Visit) const {
  const Axis Inner = Merged.back();
  while (Begin != End) {
    int64_t At = Offset;
    uint64_t Index = Begin;
    for (Axis A : llvm::reverse(Merged)) {
      At += int64_t(Index % A.Size) * A.Stride;
      Index /= A.Size;
    }
    uint64_t Length = std::min(End - Begin, Inner.Size - Begin % Inner.Size);
    Begin += Length;
    if (Inner.Stride == 1)
      From->visit(At, At + Length, Visit);
    else if (Inner.Stride == 0)
      From->visit(At, At + 1, [&](Region One) {
        Visit({One.Of, One.Begin, Length, Length > 1});
      });
    else
      for (; Length--; At += Inner.Stride)
        From->visit(At, At + 1, Visit);
  }
}

std::vector<Region> View::getRegions() const {
  std::vector<Region> Regions;
  visit(0, Count, [&](Region Next) {
    if (!Regions.empty() && Regions.back().Of == Next.Of) {
      Region &Last = Regions.back();
      bool Continues =
          !Last.Repeats && !Next.Repeats && Last.end() == Next.Begin;
      bool Repeats = Last.Begin == Next.Begin && Last.end() == Next.end() &&
                     Last.end() == Last.Begin + 1;
      if (Continues || Repeats) {
        Last.Count += Next.Count;
        Last.Repeats = Repeats;
        return;
      }
    }
    Regions.push_back(Next);
  });
  return Regions;
}
