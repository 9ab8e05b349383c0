//===-- OperationsTest.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rig.h"
#include <cmath>
#include <poplin/MatMul.hpp>
#include <poplin/codelets.hpp>
#include <popops/AllTrue.hpp>
#include <popops/Cast.hpp>
#include <popops/Loop.hpp>
#include <popops/ScaledAdd.hpp>
#include <popops/Sort.hpp>
#include <popops/Zero.hpp>
#include <popops/codelets.hpp>

using namespace poplar;
using namespace poplar::test;
using namespace popops::expr;
using popops::Operation;
using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

static std::vector<int> makeNumbers(size_t Count) {
  std::vector<int> Numbers;
  for (size_t I = 0; I != Count; ++I)
    Numbers.push_back(I * 7919 % 23 - 11);
  return Numbers;
}

namespace {

struct OperationsTest : GraphTest {
  OperationsTest() : GraphTest(32) {
    popops::addCodelets(G);
    poplin::addCodelets(G);
  }
};

TEST_F(OperationsTest, BroadcastsAsNumPyDoes) {
  Tensor Column = given<int>(INT, {2, 1}, {10, 20}),
         Row = given<int>(INT, {3}, {1, 2, 3});
  Tensor Sum = popops::add(G, Column, Row, Steps);
  popops::subInPlace(G, Sum, 1, Steps);
  EXPECT_THAT(Sum.shape(), ElementsAre(2, 3));
  EXPECT_THAT(runFor<int>(Sum), ElementsAre(10, 11, 12, 20, 21, 22));
}

TEST_F(OperationsTest, MapsAnExpression) {
  std::vector<int> In = makeNumbers(1001);
  Tensor X = given(SHORT, {1001}, In), Scale = given<float>(FLOAT, {}, {0.5});
  Tensor Y = popops::map(
      G, Select(Exp(Cast(_1, FLOAT) * _2), Const(-1), _1 % 2 == 0 && _1 < 8),
      {X, Scale}, Steps);
  std::vector<float> Expected;
  for (int N : In)
    Expected.push_back(N % 2 == 0 && N < 8 ? std::exp(N * 0.5f) : -1);
  EXPECT_THAT(runFor<float>(Y), Pointwise(FloatEq(), Expected));
}

TEST_F(OperationsTest, OperandMayOverlapTheOutput) {
  Tensor X = given<int>(INT, {5}, {1, 2, 3, 4, 5});
  popops::addInPlace(G, X.slice(1, 5), X.slice(0, 4), Steps);
  popops::zero(G, X[0], Steps);
  EXPECT_THAT(runFor<int>(X), ElementsAre(0, 3, 5, 7, 9));
}

TEST_F(OperationsTest, ScalesHalves) {
  Tensor A = given<float>(HALF, {3}, {1, 2, 3}),
         B = given<float>(HALF, {3}, {4, 6, 8});
  popops::scaledAddTo(G, A, B, -0.25, Steps);
  EXPECT_THAT(runFor<float>(popops::cast(G, A, FLOAT, Steps)),
              ElementsAre(0, 0.5, 1));
}

TEST_F(OperationsTest, ReducesEachDimension) {
  constexpr size_t Rows = 70, Columns = 1300;
  std::vector<int> In = makeNumbers(Rows * Columns), Down(Columns),
                   Across(Rows, INT32_MIN);
  int Squares = 0;
  for (size_t I = 0; I != In.size(); ++I) {
    In[I] += I / Columns % 5;
    Down[I % Columns] += In[I];
    Across[I / Columns] = std::max(Across[I / Columns], In[I]);
    Squares += In[I] * In[I];
  }
  Tensor X = given(INT, {Rows, Columns}, In), Total = given<int>(INT, {1}, {5});
  popops::reduceWithOutput(G, X, Total, {0, 1}, {Operation::SQUARE_ADD, true},
                           Steps);
  Tensor All =
      concat({popops::reduce(G, X, {0}, Operation::ADD, Steps),
              popops::reduce(G, X, {1}, Operation::MAX, Steps), Total});
  Down.insert(Down.end(), Across.begin(), Across.end());
  Down.push_back(Squares + 5);
  EXPECT_EQ(runFor<int>(All), Down);
}

TEST_F(OperationsTest, LoopsUntilAllAreTrue) {
  Tensor X = given<int>(INT, {3}, {0, 5, -2}), Limit = given<int>(INT, {}, {3});
  program::Sequence Test, Body;
  Tensor Done = popops::allTrue(G, popops::gt(G, X, 1, Test), Test);
  popops::addInPlace(G, X, 1, Body);
  Steps.add(program::RepeatWhileFalse(Test, Done, Body));
  Steps.add(popops::countedForLoop(G, 0, Limit, 1, Body));
  EXPECT_THAT(runFor<int>(X), ElementsAre(7, 12, 5));
}

TEST_F(OperationsTest, SortsEachColumn) {
  Tensor X = given<float>(FLOAT, {4, 2}, {3, 8, -1, 7, 2, 9, 0, 6});
  EXPECT_THAT(runFor<float>(popops::sort(G, X, 0, Steps)),
              ElementsAre(-1, 6, 0, 7, 2, 8, 3, 9));
}

TEST_F(OperationsTest, MultipliesMatrices) {
  std::vector<float> Expected;
  std::vector<Tensor> Products;
  // The second is too deep for a tile.
  for (auto [Rows, Depth, Columns] :
       {std::array<size_t, 3>{45, 50, 37}, {1, 30000, 2}}) {
    std::vector<int> A = makeNumbers(Rows * Depth),
                     B = makeNumbers(Depth * Columns);
    Products.push_back(poplin::matMul(G, given(FLOAT, {Rows, Depth}, A),
                                      given(FLOAT, {Depth, Columns}, B), Steps)
                           .flatten());
    for (size_t I = 0; I != Rows * Columns; ++I) {
      Expected.push_back(0);
      for (size_t K = 0; K != Depth; ++K)
        Expected.back() +=
            A[I / Columns * Depth + K] * B[K * Columns + I % Columns];
    }
  }
  EXPECT_EQ(runFor<float>(concat(Products)), Expected);
}

TEST_F(OperationsTest, RefusesMixedTypes) {
  EXPECT_THAT([&] { popops::add(G, on(0, INT, {}), on(0, FLOAT, {}), Steps); },
              ThrowsMessage<poputil::poplibs_error>(
                  HasSubstr("add is given float where it needs int")));
}

} // namespace
