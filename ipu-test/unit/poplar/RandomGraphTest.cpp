//===-- RandomGraphTest.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Random graphs, against a plain evaluation on the host. IPU_SEEDS=N tries
// more.

#include "Rig.h"
#include "Twins.h"
#include <poputil/VertexTemplates.hpp>

using namespace poplar;
using namespace poplar::program;
using namespace poplar::test;

static constexpr char Codelets[] = R"tile(
template <typename T> struct Mix : Vertex {
  Input<Vector<T>> a;
  Input<Vector<T, VectorLayout::ONE_PTR, 8>> b;
  Output<Vector<T>> out;
  T bias;
  void compute() {
    for (unsigned i = 0; i != out.size(); ++i)
      out[i] = a[i] * 3 + b[i] + bias;
  }
};
template <typename T>
struct [[poplar::constraint("elem(**rows) != elem(*out)")]] Gather : MultiVertex {
  Vector<Input<Vector<T, VectorLayout::SPAN, 16, true>>> rows;
  InOut<Vector<T>> out;
  bool compute(unsigned worker) {
    for (unsigned i = 0; worker == 4 && i != out.size(); ++i)
      out[i] += rows[0][i] ^ rows[1][i];
    return true;
  }
};
template <typename T> struct Count : SupervisorVertex {
  InOut<T> turns;
  __attribute__((target("supervisor"))) void compute() { *turns = *turns - 1; }
};
#define ALL(T)                                                                 \
  template struct Mix<T>;                                                      \
  template struct Gather<T>;                                                   \
  template struct Count<T>;
ALL(unsigned char) ALL(unsigned short) ALL(unsigned) ALL(unsigned long long)
)tile";

namespace {

template <typename T> class RandomGraph {
public:
  explicit RandomGraph(unsigned Seed);
  void check();

private:
  /// A program, and what it does to the cells.
  struct Both {
    Program Real;
    std::function<void()> Plain;
  };

  unsigned pickTile() { return Tiles[D.below(Tiles.size())]; }
  Twin addVariable(const std::vector<size_t> &Shape);
  Twin pick(bool MayRepeat) {
    return D.view(Variables[D.below(Variables.size())], MayRepeat);
  }
  Twin pickInput(size_t Count);
  std::vector<T> read(const Twin &From) const;
  void write(const Twin &To, const std::vector<T> &Values);

  Both makeCopy();
  Both makeComputeSet();
  Both makeStreams();
  Both makeWhile(const Both &Body);
  Both makeSwitch(unsigned Depth);
  Both make(unsigned Depth);

  const Type Element = equivalent_device_type<T>().value;
  Dice D;
  Device Dev;
  Graph G;
  std::vector<unsigned> Tiles;
  std::vector<Twin> Variables;
  std::vector<T> Cells;
  std::vector<std::function<void(Engine &)>> Connections;
  std::vector<T> Seen, ExpectedSeen;
};

template <typename T>
RandomGraph<T>::RandomGraph(unsigned Seed)
    : D(Seed), Dev(makeDevice(Seed % 3 ? 1472 : 16, 1 + Seed / 4 % 2)), G(Dev) {
  addSource(G, Codelets);
  for (size_t Count = 2 + D.below(20); Count--;)
    Tiles.push_back(D.below(G.getTarget().getNumTiles()));
  for (int Count = 0; Count != 4; ++Count)
    Variables.push_back(addVariable({1 + D.below(6), 1 + D.below(90)}));
}

template <typename T>
Twin RandomGraph<T>::addVariable(const std::vector<size_t> &Shape) {
  Twin New = Twin::of(G.addVariable(Element, Shape), Cells.size());
  for (size_t Count = New.Cells.size(); Count--;)
    Cells.push_back(D.below(-1) * 0x10001001);
  G.setInitialValue(New.Real, read(New));
  G.setTileMapping(New.Real, pickTile());
  for (size_t Count = D.below(6); Count--;)
    G.setTileMapping(D.view(New, true).Real, pickTile());
  return New;
}

template <typename T> Twin RandomGraph<T>::pickInput(size_t Count) {
  Twin All = Variables[0].flatSlice(0, 0);
  while (All.Cells.size() < Count) {
    Twin More = pick(/*MayRepeat=*/true);
    All = join(All, More.flatSlice(0, More.Cells.size()), 0);
  }
  return All.flatSlice(0, Count);
}

template <typename T>
std::vector<T> RandomGraph<T>::read(const Twin &From) const {
  std::vector<T> Values;
  for (size_t Cell : From.Cells)
    Values.push_back(Cells[Cell]);
  return Values;
}

template <typename T>
void RandomGraph<T>::write(const Twin &To, const std::vector<T> &Values) {
  for (size_t I = 0; I != Values.size(); ++I)
    Cells[To.Cells[I]] = Values[I];
}

template <typename T> auto RandomGraph<T>::makeCopy() -> Both {
  Twin To = pick(false), From = pickInput(To.Cells.size());
  return {Copy(From.Real, To.Real), [=] { write(To, read(From)); }};
}

template <typename T> auto RandomGraph<T>::makeComputeSet() -> Both {
  // Inputs come from the other variables, or a vertex could see its own
  // writes.
  std::swap(Variables.back(), Variables[D.below(Variables.size())]);
  const Twin Written = Variables.back(), Out = D.view(Written, false);
  Variables.pop_back();
  const Twin A = pickInput(Out.Cells.size()), B = pickInput(Out.Cells.size());
  Variables.push_back(Written);

  const ComputeSet Set = G.addComputeSet();
  const bool Gathers = D.below(2);
  const T Bias = D.below(100);
  for (size_t Begin = 0, End; Begin != Out.Cells.size(); Begin = End) {
    End = std::min(Begin + 1 + D.below(70), Out.Cells.size());
    Tensor X = A.flatSlice(Begin, End).Real, Y = B.flatSlice(Begin, End).Real;
    VertexRef V = G.addVertex(
        Set, poputil::templateVertex(Gathers ? "Gather" : "Mix", Element),
        {{"out", Out.flatSlice(Begin, End).Real}});
    G.setTileMapping(V, pickTile());
    if (Gathers) {
      G.connect(V["rows"], {X, Y});
    } else {
      G.connect(V["a"], X);
      G.connect(V["b"], Y);
      G.setInitialValue(V["bias"], Bias);
    }
  }
  return {Execute(Set), [=] {
            std::vector<T> X = read(A), Y = read(B), Z = read(Out);
            for (size_t I = 0; I != Z.size(); ++I)
              Z[I] = Gathers ? Z[I] + (X[I] ^ Y[I]) : X[I] * 3 + Y[I] + Bias;
            write(Out, Z);
          }};
}

/// Sends a view to the host, which answers with its complement.
template <typename T> auto RandomGraph<T>::makeStreams() -> Both {
  Twin To = pick(false), From = pickInput(To.Cells.size());
  const size_t Count = To.Cells.size();
  const std::string Name = std::to_string(Connections.size());
  Connections.push_back([=](Engine &E) {
    E.connectStreamToCallback("out" + Name, [=](void *Transfer) {
      std::copy_n(static_cast<T *>(Transfer), Count, std::back_inserter(Seen));
    });
    E.connectStreamToCallback("in" + Name, [=](void *Transfer) {
      std::transform(Seen.end() - Count, Seen.end(), static_cast<T *>(Transfer),
                     std::bit_not<T>());
    });
  });
  return {
      Sequence{
          Copy(From.Real, G.addDeviceToHostFIFO("out" + Name, Element, Count)),
          Copy(G.addHostToDeviceFIFO("in" + Name, Element, Count), To.Real)},
      [=] {
        std::vector<T> Values = read(From);
        for (T &Value : Values)
          ExpectedSeen.push_back(std::exchange(Value, ~Value));
        write(To, Values);
      }};
}

template <typename T> auto RandomGraph<T>::makeWhile(const Both &Body) -> Both {
  const unsigned Turns = D.below(3);
  Tensor Bytes = G.addVariable(UNSIGNED_CHAR, {3}), Left = Bytes[D.below(3)],
         First = G.addConstant(UNSIGNED_CHAR, {}, Turns + 1);
  G.setTileMapping(Bytes, pickTile());
  G.setTileMapping(First, pickTile());
  const ComputeSet Set = G.addComputeSet();
  G.setTileMapping(G.addVertex(Set, "Count<unsigned char>", {{"turns", Left}}),
                   pickTile());
  return {Sequence{Copy(First, Left),
                   RepeatWhileTrue(Execute(Set), Left, Body.Real),
                   If(Left, Abort(), Sequence())},
          [=] {
            for (unsigned Turn = 0; Turn != Turns; ++Turn)
              Body.Plain();
          }};
}

template <typename T> auto RandomGraph<T>::makeSwitch(unsigned Depth) -> Both {
  if (sizeof(T) > 4)
    return make(Depth);
  const Both First = make(Depth), Second = make(Depth);
  const Twin Cell = pickInput(1);
  const T Known = Cells[Cell.Cells[0]];
  return {Switch(Cell.Real, {{int32_t(Known), First.Real}}, Second.Real),
          [=] { (Cells[Cell.Cells[0]] == Known ? First : Second).Plain(); }};
}

template <typename T> auto RandomGraph<T>::make(unsigned Depth) -> Both {
  switch (D.below(Depth ? 12 : 5)) {
  case 0:
  case 1:
    return makeCopy();
  case 2:
  case 3:
    return makeComputeSet();
  case 4:
    return makeStreams();
  case 5: {
    const Both Body = make(Depth - 1);
    const unsigned Turns = D.below(4);
    return {Repeat(Turns, Body.Real), [=] {
              for (unsigned Turn = 0; Turn != Turns; ++Turn)
                Body.Plain();
            }};
  }
  case 6:
    return makeWhile(make(Depth - 1));
  case 7:
    return makeSwitch(Depth - 1);
  case 8: {
    const Both Body = make(Depth - 1);
    const Function Callee = G.addFunction(Body.Real);
    return {Sequence{Call(Callee), Repeat(1, Call(Callee))}, [=] {
              Body.Plain();
              Body.Plain();
            }};
  }
  default:
    const Both First = make(Depth - 1), Second = make(Depth - 1);
    return {Sequence{First.Real, Second.Real}, [=] {
              First.Plain();
              Second.Plain();
            }};
  }
}

template <typename T> void RandomGraph<T>::check() {
  std::vector<Both> Programs = {make(3), make(3), make(3), make(3)};
  std::vector<Program> Reals;
  for (const Both &P : Programs)
    Reals.push_back(P.Real);
  for (size_t Index = 0; Index != Variables.size(); ++Index)
    G.createHostRead(std::to_string(Index), Variables[Index].Real);
  Engine E(G, Reals);
  E.load(Dev);
  for (const auto &Connect : Connections)
    Connect(E);
  for (size_t Run : {0, 1, 2, 3, 1}) {
    E.run(Run);
    Programs[Run].Plain();
    for (size_t Index = 0; Index != Variables.size(); ++Index) {
      std::vector<T> Found(Variables[Index].Cells.size());
      E.readTensor(std::to_string(Index), Found);
      ASSERT_EQ(Found, read(Variables[Index])) << "after program " << Run;
    }
  }
  ASSERT_EQ(Seen, ExpectedSeen);
}

TEST(RandomGraphs, AgreeWithTheHost) {
  const char *Seeds = getenv("IPU_SEEDS");
  for (int Seed = 0; Seed != (Seeds ? atoi(Seeds) : 16) && !HasFailure();
       ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    if (Seed % 4 == 0)
      RandomGraph<unsigned char>(Seed).check();
    else if (Seed % 4 == 1)
      RandomGraph<unsigned short>(Seed).check();
    else if (Seed % 4 == 2)
      RandomGraph<unsigned>(Seed).check();
    else
      RandomGraph<unsigned long long>(Seed).check();
  }
}

} // namespace
