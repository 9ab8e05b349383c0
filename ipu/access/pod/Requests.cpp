//===-- Requests.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/pod/Requests.h"
#include "ipu/access/remote/LocalConversation.h"
#include <map>

using namespace ipu;
using namespace llvm;
using google::protobuf::RepeatedPtrField;
using wire::Call;
using wire::Result;

/// A bad set counts as empty. Each rank refuses it for itself.
static TileSet readTiles(StringRef Text, Shares Deal) {
  return WireReader(Deal.IPUs * Deal.TilesPerIPU).tiles(Text);
}

static bool hasShare(const TileSet &Tiles, Shares Deal, unsigned Rank) {
  return !(Tiles & Deal.getTiles(Rank)).empty();
}

BitVector ipu::findAddressees(const wire::Request &Request, Shares Deal) {
  BitVector Found(Deal.Ranks);
  for (const Call &C : Request.calls()) {
    if (!concernsOnlyOwners(C))
      return Found.set();
    if (C.has_read_configuration())
      Found.set(Deal.getOwnerOfIPU(C.read_configuration().ipu()));
    for (TileSet Left = readTiles(C.tiles(), Deal); !Left.empty();) {
      unsigned Owner = Deal.getOwner(Left.front());
      Found.set(Owner);
      Left -= Deal.getTiles(Owner);
    }
  }
  return Found.any() ? Found : Found.set(0);
}

wire::Request ipu::cutToShare(const wire::Request &Request,
                              const DeviceSpec &Spec, Shares Deal,
                              unsigned Rank) {
  wire::Request Own;
  for (const Call &C : Request.calls()) {
    Call &Cut = *Own.add_calls();
    Cut.set_tiles(C.tiles());
    auto IsForOthers = [&] {
      return !hasShare(readTiles(C.tiles(), Deal), Deal, Rank);
    };
    // A write that is out of range has to be so on every rank.
    if (const Call::WriteMemory &Write = C.write_memory();
        C.has_write_memory() && IsForOthers() &&
        Spec.Arch->contains(Write.address(), Write.data().size())) {
      Cut.mutable_write_memory()->set_address(Write.address());
    } else if (C.has_load() && IsForOthers()) {
      Cut.mutable_load();
    } else if (C.has_deliver()) {
      Call::Deliver &Deliver = *Cut.mutable_deliver();
      for (const wire::HostMessage &Message : C.deliver().messages())
        if (Deal.getOwner(Message.tile()) == Rank)
          *Deliver.add_messages() = Message;
    } else {
      Cut = C;
    }
  }
  return Own;
}

template <typename Item>
static void moveAll(RepeatedPtrField<Item> &From, RepeatedPtrField<Item> &To) {
  for (Item &One : From)
    *To.Add() = std::move(One);
  From.Clear();
}

/// Makes one of the items for which \p GetKey gives the same.
template <typename Item, typename Getter>
static void joinAlike(RepeatedPtrField<Item> &Items, Shares Deal, Getter GetKey,
                      std::string *(Item::*GetTiles)()) {
  RepeatedPtrField<Item> Joined;
  std::map<decltype(GetKey(Items[0])), Item *> ByKey;
  for (Item &One : Items)
    if (auto Found = ByKey.find(GetKey(One)); Found != ByKey.end()) {
      std::string &Tiles = *(Found->second->*GetTiles)();
      Tiles =
          (readTiles(Tiles, Deal) | readTiles(*(One.*GetTiles)(), Deal)).str();
    } else {
      Item &First = *Joined.Add() = std::move(One);
      ByKey[GetKey(First)] = &First;
    }
  Items = std::move(Joined);
}

static void addEvents(wire::Events &Part, wire::Events &Whole, Shares Deal) {
  auto Join = [&](StringRef A, StringRef B) {
    return (readTiles(A, Deal) | readTiles(B, Deal)).str();
  };
  Whole.set_stopped(Join(Whole.stopped(), Part.stopped()));
  Whole.set_moved(Join(Whole.moved(), Part.moved()));
  auto Earlier = std::exchange(*Whole.mutable_output(), {});
  auto &Later = *Part.mutable_output();
  std::merge(std::make_move_iterator(Earlier.begin()),
             std::make_move_iterator(Earlier.end()),
             std::make_move_iterator(Later.begin()),
             std::make_move_iterator(Later.end()),
             RepeatedFieldBackInserter(Whole.mutable_output()),
             [](const auto &A, const auto &B) { return A.turn() < B.turn(); });
}

/// Each rank has numbered its pages from 0.
static void addDumps(Result &Part, Result &Whole, PageNumbers &Numbers) {
  std::vector<uint32_t> Renamed;
  for (StringRef Left = Part.pages(); !Left.empty();
       Left = Left.substr(DumpPageSize)) {
    StringRef Page = Left.take_front(DumpPageSize);
    auto [Number, IsNew] = Numbers.insert(Page);
    Renamed.push_back(Number);
    if (IsNew)
      *Whole.mutable_pages() += Page;
  }
  for (Result::TileDump &Tile : *Part.mutable_dumps())
    for (uint32_t &Page : *Tile.mutable_pages())
      Page = Renamed[Page];
  Part.clear_pages();
}

/// Searches are answered in the order in which they were asked for.
static void sortSearches(const wire::HistoryCall::Search &Asked,
                         RepeatedPtrField<wire::HistorySearch> &Answers) {
  DenseMap<uint64_t, size_t> Places;
  for (auto [Place, Search] : enumerate(Asked.searches()))
    Places[Search.tile()] = Place;
  std::sort(Answers.pointer_begin(), Answers.pointer_end(),
            [&](const auto *A, const auto *B) {
              return Places.lookup(A->tile()) < Places.lookup(B->tile());
            });
}

static Result joinResults(const Call &C, ArrayRef<Result *> Parts,
                          Shares Deal) {
  Result Whole;
  PageNumbers Numbers;
  for (Result *Part : Parts) {
    if (Part->has_error())
      return std::move(*Part);
    Part->set_instructions(Whole.instructions() + Part->instructions());
    Part->set_cycles(std::max(Whole.cycles(), Part->cycles()));
    for (auto [Index, Epoch] : enumerate(*Part->mutable_epochs()))
      addEvents(Epoch,
                Part == Parts.front() ? *Whole.add_epochs()
                                      : *Whole.mutable_epochs(Index),
                Deal);
    Part->clear_epochs();
    addDumps(*Part, Whole, Numbers);
    moveAll(*Part->mutable_rows(), *Whole.mutable_rows());
    // The rest are lists in the order of tiles, or come from one rank.
    Whole.MergeFrom(std::exchange(*Part, {}));
  }
  joinAlike(
      *Whole.mutable_rows(), Deal,
      [](const Result::Row &Row) { return StringRef(Row.data()); },
      &Result::Row::mutable_tiles);
  // Only zone INTERNAL is a barrier of each IPU's own.
  joinAlike(
      *Whole.mutable_barriers(), Deal,
      [](const Result::Barrier &B) {
        return std::pair(B.zone(), B.zone() == wire::ZONE_INTERNAL
                                       ? B.waiting()
                                       : std::string());
      },
      &Result::Barrier::mutable_waiting);
  if (Whole.ByteSizeLong() > LargestMessage / 8 * 7) {
    Whole = {};
    Whole.set_error(
        "that is too much to read from a server at once: name fewer tiles");
  } else if (C.history().has_search()) {
    sortSearches(C.history().search(),
                 *Whole.mutable_history()->mutable_searches());
  }
  return Whole;
}

void ipu::joinReplies(const wire::Request &Request,
                      MutableArrayRef<wire::Reply> Parts, Shares Deal,
                      wire::Reply &Whole) {
  for (auto [Index, C] : enumerate(Request.calls())) {
    SmallVector<Result *> Results;
    for (wire::Reply &Part : Parts)
      Results.push_back(Part.mutable_results(Index));
    *Whole.add_results() = Parts.size() == 1 ? std::move(*Results.front())
                                             : joinResults(C, Results, Deal);
  }
  for (wire::Reply &Part : Parts) {
    moveAll(*Part.mutable_changes(), *Whole.mutable_changes());
    moveAll(*Part.mutable_log(), *Whole.mutable_log());
    if (Part.has_events())
      addEvents(*Part.mutable_events(), *Whole.mutable_events(), Deal);
    if (!Part.has_welcome())
      continue;
    auto &Programs = *Whole.mutable_welcome()->mutable_programs();
    moveAll(*Part.mutable_welcome()->mutable_programs(), Programs);
    joinAlike(
        Programs, Deal,
        [](const wire::Program &P) {
          return std::pair(StringRef(P.name()), StringRef(P.elf()));
        },
        &wire::Program::mutable_tiles);
  }
}
