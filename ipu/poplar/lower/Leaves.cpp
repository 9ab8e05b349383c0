//===-- Leaves.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Leaves.h"
#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/lower/Mover.h"

using namespace poplar;
using namespace poplar::core;

void core::planCopy(Plan &P, const Step &Copy) {
  const Model &Graph = P.getGraph();
  std::vector<Region> From = Graph.getRegions(Copy.Reads[0], Copy.where()),
                      To = Graph.getRegions(Copy.Writes[0], Copy.where());
  if (From == To)
    return;
  checkWritable<control_program_error>(Copy.Writes[0], Copy.where(),
                                       [] { return "a Copy"; });
  const uint32_t ElementSize = getSize(Copy.Reads[0].elementType());
  std::vector<Piece> Sources = P.locate(From), Targets = P.locate(To);
  auto Move = [&](llvm::ArrayRef<Piece> Out, llvm::ArrayRef<Piece> In) {
    Mover M(P);
    M.add(Out, In, ElementSize);
    M.finish();
  };
  if (!overlap(From, To))
    return Move(Sources, Targets);

  // All is read before anything is written.
  std::map<unsigned, unsigned> Buffers;
  std::vector<Piece> Between = Targets;
  for (Piece &Part : Between) {
    auto [Known, IsNew] = Buffers.try_emplace(Part.Tile);
    if (IsNew)
      Known->second = P.addTemporary(Part.Tile, 0).At.Buffer;
    uint64_t &Used = P[Part.Tile].Buffers[Known->second].Size;
    Part.At = {uint32_t(std::exchange(Used, Used + Part.Size)), Known->second};
  }
  Move(Sources, Between);
  Move(Between, Targets);
}

/// Each tile takes its bytes in the order of their addresses, so that it needs
/// few parts. The host puts them in the order of the view.
static void planTransfer(Plan &P, const Tensor &T, SourceLocation Where,
                         GraphAction Direction, stored::Transfer &Transfer) {
  const uint32_t ElementSize = getSize(T.elementType());
  std::vector<std::pair<Piece, uint64_t>> Pieces;
  for (const Piece &Part : P.locate(P.getGraph().getRegions(T, Where))) {
    Pieces.emplace_back(Part, Transfer.size());
    Transfer.set_size(Transfer.size() + Part.Size);
  }
  llvm::stable_sort(Pieces, [](const auto &A, const auto &B) {
    return std::pair(A.first.Tile, A.first.At.key()) <
           std::pair(B.first.Tile, B.first.At.key());
  });

  for (auto Next = Pieces.begin(); Next != Pieces.end();) {
    stored::Share &Share = *Transfer.add_shares();
    Share.set_tile(Next->first.Tile);
    std::vector<Word> Action = {Direction, 0};
    for (; Next != Pieces.end() && Next->first.Tile == Share.tile(); ++Next) {
      auto [Part, Offset] = *Next;
      uint32_t Size = Part.Repeats ? ElementSize : Part.Size;
      for (uint64_t Number : {Offset, uint64_t(Size), Part.Size / Size})
        Share.add_runs(Number);
      if (Action[1].Value &&
          Action.end()[-2] + Action.back().Value == Part.At) {
        Action.back().Value += Size;
      } else {
        Action.insert(Action.end(), {Part.At, Size});
        ++Action[1].Value;
      }
    }
    P.act(Share.tile(), Action);
  }
}

static void checkArguments(const Step &Call, const Endpoint &Function) {
  auto Matches = [](const Tensor &T, Graph::HostFunctionArgument Wanted) {
    return T.elementType() == Wanted.elementType &&
           T.numElements() == Wanted.numElements;
  };
  llvm::ArrayRef Wanted = Function.Transfers;
  if (Call.Reads.size() != Function.Count ||
      Call.Writes.size() != Wanted.size() - Function.Count)
    fail<control_program_error>(
        Call.where(), "{0} has {1} inputs and {2} outputs", Function.describe(),
        Function.Count, Wanted.size() - Function.Count);
  for (auto [T, Argument] :
       llvm::zip(llvm::concat<const Tensor>(Call.Reads, Call.Writes), Wanted))
    if (!Matches(T, Argument))
      fail<control_program_error>(
          Call.where(), "{0} takes {1} elements of {2} where it is given {3}",
          Function.describe(), Argument.numElements,
          describe(Argument.elementType), describe(T));
}

static void describePrint(const Step &S, stored::Print &Print) {
  const PrintTensorFmt &Format = S.Format;
  Print.set_title(S.Text);
  Print.set_type(S.Reads[0].elementType().getCode());
  for (size_t Size : S.Reads[0].shape())
    Print.add_shape(Size);
  Print.set_threshold(Format.summariseThreshold);
  Print.set_edge_items(Format.edgeItems);
  Print.set_width(Format.maxLineWidth);
  Print.set_digits(Format.digits);
  Print.set_float_format(unsigned(Format.floatFormat));
  Print.set_marks(
      std::string{Format.separator, Format.openBracket, Format.closeBracket});
}

void core::planHostStep(Plan &P, const Step &S, stored::Graph &Compiled) {
  stored::HostStep &Host = *Compiled.add_steps();
  if (S.Kind == Step::Print) {
    describePrint(S, *Host.mutable_print());
  } else {
    Host.set_endpoint(S.Subject.Index);
    const Endpoint &End = P.getGraph().Endpoints[S.Subject.Index];
    if (End.Kind == Endpoint::Function)
      checkArguments(S, End);
  }
  // Otherwise the lead could ask for any number of transfers ahead of time.
  P.addStep(GRAPH_BARRIER);
  P.act(P.getLead(), {ACTION_NOTIFY, uint32_t(Compiled.steps_size())});
  for (const Tensor &T : S.Reads)
    planTransfer(P, T, S.where(), ACTION_SEND, *Host.add_reads());
  for (const Tensor &T : S.Writes) {
    checkWritable<control_program_error>(T, S.where(),
                                         [] { return "the host"; });
    planTransfer(P, T, S.where(), ACTION_RECEIVE, *Host.add_writes());
  }
}

void core::planSmallStep(Plan &P, const Step &S) {
  switch (S.Kind) {
  case Step::Abort: {
    std::string Text = S.Text.empty() ? "the program reached an Abort" : S.Text;
    Word At = P.addBuffer(P.getLead(), {Buffer::Table, Text.size() + 1});
    P[P.getLead()].Texts.emplace_back(At.Buffer, Text);
    P.addStep(GRAPH_BARRIER);
    P.act(P.getLead(), {ACTION_ABORT, At});
    return P.addStep(GRAPH_BARRIER);
  }
  case Step::ReadClock:
  case Step::ReadElapsed: {
    // The user may have mapped the result elsewhere since.
    std::vector<Piece> To =
        P.locate(P.getGraph().getRegions(S.Writes[0], S.where()));
    if (To.size() != 1)
      fail<invalid_tile_mapping>("{0} counts the cycles of one tile, and is "
                                 "mapped to two",
                                 describe(S.Writes[0]));
    return P.act(To[0].Tile, {S.Kind == Step::ReadClock ? ACTION_STORE_CLOCK
                                                        : ACTION_STORE_ELAPSED,
                              To[0].At});
  }
  case Step::SetFloatBits:
    P.addStep(GRAPH_CLEAR_FLOAT_BITS, S.Mask);
    return P.addStep(GRAPH_SET_FLOAT_BITS, S.Value);
  default:
    assert(S.Kind == Step::Barrier);
    return P.addStep(GRAPH_BARRIER);
  }
}

static void broadcastFlag(Plan &P, const Piece &Flag, GraphAction Load) {
  Mover Broadcast(P);
  std::vector<Piece> Copies;
  for (unsigned Tile : P.getUsedTiles()) {
    Copies.push_back(P.addTemporary(Tile, Flag.Size));
    Broadcast.add(Flag, Copies.back(), Flag.Size);
  }
  Broadcast.finish();
  for (const Piece &Own : Copies)
    P.act(Own.Tile, {Load, Own.At, uint32_t(8 * Own.Size)});
}

void core::planFlag(Plan &P, const Step &User, const Tensor &Value) {
  constexpr uint64_t Zero = 0;
  bool IsSigned = readElement(Value.elementType(), &Zero).Type.Kind == 'i';
  broadcastFlag(P, P.locate(P.getGraph().getRegions(Value, User.where()))[0],
                IsSigned ? ACTION_LOAD_SIGNED_FLAG : ACTION_LOAD_FLAG);
}

void core::planNextProgram(Plan &P) {
  Piece Index = P.addTemporary(P.getLead(), 4);
  P.addStep(GRAPH_BARRIER);
  P.act(Index.Tile, {ACTION_NOTIFY, ReadyNotice});
  P.act(Index.Tile, {ACTION_RECEIVE, 1, Index.At, 4});
  broadcastFlag(P, Index, ACTION_LOAD_FLAG);
}
