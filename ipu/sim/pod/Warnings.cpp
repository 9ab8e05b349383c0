//===-- Warnings.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/pod/Warnings.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/exchange/Meeting.pb.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void Warnings::add(StringRef Text) {
  if (!Given.contains(Text))
    Texts.emplace(Text);
}

void Warnings::update(unsigned Number, Tile &T) {
  for (StringRef Text : T.Warnings)
    add(Text);
  if (std::exchange(T.Exchange.HasAddressedWords, false))
    Addressing.set(Number);
  for (unsigned Sender : T.Exchange.Senders)
    Heard.set(Sender);
  T.Exchange.Senders.clear();
}

void Warnings::endDelivery(unsigned Number) {
  if (Addressing[Number] && !Heard[Number] && !HasGivenUnheard)
    Unheard = std::min(Number, Unheard.value_or(Number));
  reset(Number);
}

void Warnings::checkDelivery(unsigned Number) {
  const ExchangeState &Own = Tiles[Number]->Exchange;
  if (Own.Sent.isEmpty() && (!Own.SentAbroad || Own.SentAbroad->isEmpty()))
    endDelivery(Number);
}

void Warnings::share(bool Matters) {
  if (Team.count() == 1)
    return;
  std::vector<meeting::Request> ToEach(Team.count());
  for (unsigned Sender : Heard.set_bits())
    if (unsigned Owner = Deal.getOwner(Sender); Owner != Team.index()) {
      ToEach[Owner].add_senders(Sender);
      Heard.reset(Sender);
    }
  if (Matters)
    for (const meeting::Request &Theirs : Team.trade(std::move(ToEach)))
      for (unsigned Sender : Theirs.senders())
        Heard.set(Sender);
}

void Warnings::checkLastDeliveries() {
  auto MaySend = [](const std::unique_ptr<Tile> &T) {
    return T && T->Exchange.Sent.getHorizon() != UINT64_MAX;
  };
  if (!Team.any(hasAddressedWords()) || Team.any(any_of(Tiles, MaySend)))
    return;
  share(/*Matters=*/true);
  // A sender that waits at a barrier is checked when that opens.
  for (unsigned Number : Addressing.set_bits())
    if (!Tiles[Number] || !Tiles[Number]->Syncing)
      endDelivery(Number);
}

std::vector<std::string> Warnings::take() {
  checkLastDeliveries();
  meeting::Warnings Own;
  for (const std::string &Text : Texts)
    Own.add_texts(Text);
  if (Unheard)
    Own.set_unheard(*Unheard);
  for (const meeting::Warnings &Theirs :
       Team.trade(std::vector(Team.count(), Own))) {
    Texts.insert(Theirs.texts().begin(), Theirs.texts().end());
    if (Theirs.has_unheard())
      Unheard = std::min(Theirs.unheard(), Unheard.value_or(UINT_MAX));
  }

  std::vector<std::string> New(Texts.begin(), Texts.end());
  Given.insert(Texts.begin(), Texts.end());
  Texts.clear();
  if (std::optional<unsigned> Number = std::exchange(Unheard, {})) {
    HasGivenUnheard = true;
    New.push_back(formatv(
        "tile {0} sent data that no tile received; a chip's packets for "
        "the host or another IPU are not simulated, and are lost",
        *Number));
  }
  return Team.index() ? std::vector<std::string>() : New;
}
