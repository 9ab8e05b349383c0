//===-- graphs.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The Poplar programs of graphs.py: graphs CODELETS TILES PART NUMBER...
// Each prints the seconds that its timed part takes, and a count.

#include <chrono>
#include <cmath>
#include <poplar/CycleCount.hpp>
#include <poplar/Engine.hpp>
#include <poplar/IPUModel.hpp>
#include <sys/resource.h>

using namespace poplar;
using namespace poplar::program;

namespace {
class Bench {
public:
  Bench(const char *Codelets, unsigned Tiles)
      : Tiles(Tiles), Dev(makeDevice(Tiles)), G(Dev) {
    G.addCodelets(Codelets);
  }

  void compile(size_t Vertices);
  void views(size_t Columns);
  void stencil(const std::string &Class, size_t Side, unsigned Turns,
               unsigned Sweeps);
  void runs(unsigned Count);
  void stream(size_t BytesPerTile, unsigned Count);

  double Seconds = 0;
  uint64_t Count = 0;

private:
  static Device makeDevice(unsigned Tiles) {
    IPUModel Model("ipu21");
    Model.tilesPerIPU = Tiles;
    return Model.createDevice();
  }
  template <typename F> void time(F Body) {
    auto Start = std::chrono::steady_clock::now();
    Body();
    Seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
            .count();
  }
  Tensor addRows(Type Element, size_t Rows, size_t Columns) {
    Tensor New = G.addVariable(Element, {Rows, Columns});
    for (size_t Row = 0; Row != Rows; ++Row)
      G.setTileMapping(New[Row], Row % Tiles);
    return New;
  }

  const unsigned Tiles;
  Device Dev;
  Graph G;
};
} // namespace

/// Each vertex reads from the next tile.
void Bench::compile(size_t Vertices) {
  std::optional<Engine> E;
  time([&] {
    Tensor In = addRows(FLOAT, Vertices, 16),
           Out = addRows(FLOAT, Vertices, 16);
    ComputeSet Set = G.addComputeSet();
    for (size_t I = 0; I != Vertices; ++I)
      G.setTileMapping(
          G.addVertex(Set, "Scale",
                      {{"in", In[(I + 1) % Vertices]}, {"out", Out[I]}}),
          I % Tiles);
    E.emplace(G, Execute(Set));
    E->load(Dev);
  });
}

void Bench::views(size_t Columns) {
  Tensor Whole = addRows(FLOAT, Tiles, Columns);
  time([&] {
    for (int Round = 0; Round != 100; ++Round) {
      Tensor Turned = Whole.transpose().reverse(1).transpose();
      Tensor Joined = concat(Turned.slice(Columns / 2, Columns, 1),
                             Whole.slice(0, Columns / 2, 1), 1);
      for (const auto &Parts : G.getTileMapping(Joined.flatten()))
        Count += Parts.size();
    }
  });
}

/// The grid wraps round, and each tile has one block of it.
void Bench::stencil(const std::string &Class, size_t Side, unsigned Turns,
                    unsigned Sweeps) {
  size_t Down = std::sqrt(Tiles);
  while (Tiles % Down)
    --Down;
  const size_t Across = Tiles / Down, Height = Down * Side,
               Width = Across * Side;
  Tensor Grids = G.addVariable(FLOAT, {2, Height, Width});
  G.setInitialValue(Grids, 1);

  Sequence Turn;
  for (size_t From = 0; From != 2; ++From) {
    Tensor Old = Grids[From];
    Old = concat({Old.slice(Height - 1, Height), Old, Old.slice(0, 1)});
    Old = concat({Old.slice(Width - 1, Width, 1), Old, Old.slice(0, 1, 1)}, 1);
    ComputeSet Set = G.addComputeSet();
    for (size_t Tile = 0; Tile != Tiles; ++Tile) {
      const size_t Y = Tile / Across * Side, X = Tile % Across * Side;
      Tensor In = Old.slice({Y, X}, {Y + Side + 2, X + Side + 2});
      Tensor Out = Grids[1 - From].slice({Y, X}, {Y + Side, X + Side});
      VertexRef V = G.addVertex(
          Set, Class,
          {{"out", Out.flatten()}, {"side", Side}, {"sweeps", Sweeps}});
      G.setTileMapping(V, Tile);
      G.setTileMapping(Out, Tile);
      if (Class == "Edges") {
        Tensor Rows = In.slice(1, Side + 1), Columns = In.slice(1, Side + 1, 1);
        G.connect(V["north"], Columns[0]);
        G.connect(V["south"], Columns[Side + 1]);
        G.connect(V["west"], Rows.transpose()[0]);
        G.connect(V["east"], Rows.transpose()[Side + 1]);
        In = Rows.slice(1, Side + 1, 1);
      }
      G.connect(V["in"], In.flatten());
    }
    Turn.add(Execute(Set));
  }

  Sequence All{Repeat(Turns, Turn)};
  G.createHostRead("cycles", cycleCount(G, All, 0, SyncType::INTERNAL));
  Engine E(G, All);
  E.load(Dev);
  time([&] { E.run(); });
  E.readTensor("cycles", &Count, &Count + 1);
}

void Bench::runs(unsigned Runs) {
  Tensor X = addRows(FLOAT, Tiles, 1);
  ComputeSet Set = G.addComputeSet();
  for (unsigned Tile = 0; Tile != Tiles; ++Tile)
    G.setTileMapping(
        G.addVertex(Set, "Scale", {{"in", X[Tile]}, {"out", X[Tile]}}), Tile);
  Engine E(G, Execute(Set));
  E.load(Dev);
  time([&] {
    for (; Count != Runs; ++Count)
      E.run();
  });
}

void Bench::stream(size_t BytesPerTile, unsigned Runs) {
  Tensor X = addRows(UNSIGNED_CHAR, Tiles, BytesPerTile);
  std::vector<uint8_t> In(X.numElements()), Out(In.size());
  for (size_t I = 0; I != In.size(); ++I)
    In[I] = I % 251;
  Engine E(
      G, Sequence{
             Copy(G.addHostToDeviceFIFO("in", UNSIGNED_CHAR, In.size()), X),
             Copy(X, G.addDeviceToHostFIFO("out", UNSIGNED_CHAR, In.size()))});
  E.connectStream("in", In);
  E.connectStream("out", Out);
  E.load(Dev);
  time([&] {
    for (unsigned Run = 0; Run != Runs; ++Run)
      E.run();
  });
  if (In != Out)
    throw poplar_error("the stream has changed its data");
  Count = 2 * Runs * In.size();
}

int main(int, char **Argv) {
  Bench B(Argv[1], std::stoul(Argv[2]));
  const std::string Part = Argv[3];
  auto Number = [&](int Index) { return std::stoul(Argv[4 + Index]); };
  if (Part == "compile")
    B.compile(Number(0));
  else if (Part == "views")
    B.views(Number(0));
  else if (Part == "runs")
    B.runs(Number(0));
  else if (Part == "stream")
    B.stream(Number(0), Number(1));
  else
    B.stencil(Part, Number(0), Number(1), Number(2));

  // The device is in a child, which has ended by now.
  rusage Own, Children;
  getrusage(RUSAGE_SELF, &Own);
  getrusage(RUSAGE_CHILDREN, &Children);
  std::cout << B.Seconds << ' ' << B.Count << ' '
            << (Own.ru_maxrss + Children.ru_maxrss) / 1024 << '\n';
}
