//===-- Integer.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Integer arithmetic, bit operations and permutations.

#include "ipu/sim/isa/Define.h"

using namespace ipu;
using namespace ipu::sim;

namespace {
using Word = uint32_t;
using Pair = uint64_t;
using Bytes = Vec<uint8_t, 4>;
using Halves = Vec<uint16_t, 2>;
using Words = Vec<uint32_t, 2>;

struct Integer : Undefined {
  static Word ADD(Word S, Word T) { return S + T; }
  static Word SUB(Word S, Word T) { return S - T; }
  static Word MUL(Word S, Word T) { return S * T; }
  static Word ABS(int32_t S) { return S == INT32_MIN ? 0 : std::abs(S); }
  static Word MIN(int32_t S, int32_t T) { return std::min(S, T); }
  static Word MAX(int32_t S, int32_t T) { return std::max(S, T); }
  static Word CMPEQ(Word S, Word T) { return S == T; }
  static Word CMPNE(Word S, Word T) { return S != T; }
  static Word CMPSLT(int32_t S, int32_t T) { return S < T; }
  static Word CMPULT(Word S, Word T) { return S < T; }
  // Despite its name, it moves on non-zero.
  static void MOVZ(Word &D, Word S, Word T) { D = S ? T : D; }
  static Word SETZI(Word S) { return S; }
  static Word ATOM(Word S) { return S; }

  // What a count above 31 does is unknown; wrapping it is chosen.
  static Word SHL(Word S, Word T) { return S << T % 32; }
  static Word SHR(Word S, Word T) { return S >> T % 32; }
  static Word SHRS(int32_t S, Word T) { return S >> T % 32; }

  static Word AND(Word S, Word T) { return S & T; }
  static Word ANDC(Word S, Word T) { return S & ~T; }
  static Word OR(Word S, Word T) { return S | T; }
  static Word XOR(Word S, Word T) { return S ^ T; }
  static Word XNOR(Word S, Word T) { return ~(S ^ T); }
  static Word NOT(Word S) { return ~S; }
  static Pair AND64(Pair S, Pair T) { return S & T; }
  static Pair ANDC64(Pair S, Pair T) { return S & ~T; }
  static Pair OR64(Pair S, Pair T) { return S | T; }
  static Pair NOT64(Pair S) { return ~S; }

  static Word CLZ(Word S) { return llvm::countl_zero(S); }
  static Word CMS(int32_t S) { return CLZ(S < 0 ? ~S : S) - 1; }
  static Word POPC(Word S) { return llvm::popcount(S); }
  static Word BITREV8(Word S) { return llvm::byteswap(llvm::reverseBits(S)); }

  static Bytes SWAP8(Bytes S) { return {S[1], S[0], S[3], S[2]}; }
  static Bytes SORT8(Bytes S) { return {S[0], S[2], S[1], S[3]}; }
  static Bytes SORT8X8LO(Bytes S, Bytes T) { return {S[0], S[2], T[0], T[2]}; }
  static Bytes SORT8X8HI(Bytes S, Bytes T) { return {S[1], S[3], T[1], T[3]}; }
  static Bytes SHUF8X8LO(Bytes S, Bytes T) { return {S[0], T[0], S[1], T[1]}; }
  static Bytes SHUF8X8HI(Bytes S, Bytes T) { return {S[2], T[2], S[3], T[3]}; }
  static Bytes ROLL8L(Bytes S, Bytes T) { return {S[3], T[0], T[1], T[2]}; }
  static Bytes ROLL8R(Bytes S, Bytes T) { return {S[1], S[2], S[3], T[0]}; }
  static Halves ROLL16(Halves S, Halves T) { return {S[1], T[0]}; }
  static Halves SORT4X16LO(Halves S, Halves T) { return {S[0], T[0]}; }
  static Halves SORT4X16HI(Halves S, Halves T) { return {S[1], T[1]}; }
  static Words ROLL32(Words S, Words T) { return {S[1], T[0]}; }
  static Words SORT4X32LO(Words S, Words T) { return {S[0], T[0]}; }
  static Words SORT4X32HI(Words S, Words T) { return {S[1], T[1]}; }
};
} // namespace

void sim::defineInteger(Definitions &Table) { define<Integer>(Table); }
