//===-- Rig.cpp -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/sim/Rig.h"
#include "ipu-test/unit/image/Executable.h"
#include <gtest/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

Rig::Rig(unsigned TilesPerIPU, unsigned IPUs, Simulator::Engine Engine,
         unsigned Threads)
    : Sim(cantFail(Simulator::create({&Architecture::get(ArchKind::IPU21), IPUs,
                                      TilesPerIPU, Threads, Engine}))) {}

std::shared_ptr<const Image> Rig::link(Words Code, const Words &ForWorkers) {
  Code.push_back(TRAP_z(0));
  Code.resize((Kernel - Entry) / 4);
  Code.insert(Code.end(), ForWorkers.begin(), ForWorkers.end());
  Code.push_back(EXITZ_m(Zero));
  return cantFail(parseImage(Executable(Code).bytes()));
}

void Rig::advance(uint64_t Cycles) {
  Sim->beginEpoch(Cycles);
  while (!Sim->advance().empty())
    ;
}

uint32_t Rig::read(unsigned Index) {
  unsigned Size = Sim->getTilesPerIPU();
  return Sim->getPort(Tile / Size).read(tdi::getOffset(Tile % Size, Index));
}

void Rig::write(unsigned Index, uint32_t Value) {
  unsigned Size = Sim->getTilesPerIPU();
  Sim->getPort(Tile / Size).write(tdi::getOffset(Tile % Size, Index), Value);
}

uint32_t Rig::inject(unsigned Context, uint32_t Word) {
  write(tdi::TDI_CLR, 7);
  write(tdi::DBG_IOWNER, Context);
  write(tdi::DBG_IEXEC, Word);
  return read(tdi::TDI_STS);
}

uint32_t Rig::m(unsigned Context, unsigned N) {
  EXPECT_EQ(inject(Context, PUT_zm(scsr::DBG_DATA, N)), 0u);
  return read(tdi::DBG_DATA);
}

void Rig::setM0(unsigned Context, uint32_t Value) {
  write(tdi::DBG_DATA, Value);
  inject(Context, GET_mz(0, scsr::DBG_DATA));
}

uint32_t Rig::readThroughM0(unsigned Context, uint32_t ToM0) {
  uint32_t Saved = m(Context, 0);
  EXPECT_EQ(inject(Context, ToM0), 0u);
  uint32_t Value = m(Context, 0);
  setM0(Context, Saved);
  return Value;
}

uint32_t Rig::a(unsigned Context, unsigned N) {
  return readThroughM0(Context, ATOM_ma(0, N));
}

uint32_t Rig::get(unsigned Context, unsigned Index) {
  return readThroughM0(Context, GET_mz(0, Index));
}

void Rig::put(unsigned Index, uint32_t Value) {
  uint32_t Saved = m(Supervisor, 0);
  setM0(Supervisor, Value);
  EXPECT_EQ(inject(Supervisor, PUT_zm(Index, 0)), 0u);
  setM0(Supervisor, Saved);
}

Words Rig::memory(uint32_t Address, unsigned Count) {
  Words Values(Count);
  cantFail(Sim->readMemory(
      Tile, Address, {reinterpret_cast<uint8_t *>(Values.data()), 4 * Count}));
  return Values;
}

void Rig::setMemory(uint32_t Address, const Words &Values) {
  cantFail(Sim->writeMemory(
      Tile, Address,
      {reinterpret_cast<const uint8_t *>(Values.data()), 4 * Values.size()}));
}
