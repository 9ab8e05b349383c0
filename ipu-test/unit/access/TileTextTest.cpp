//===-- TileTextTest.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What tiles write, on its way to a terminal.

#include "ipu/analysis/report/LineMerger.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

using namespace ipu;

TEST(Printable, EscapesOnlyWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\tb \xc3\xa9"), "a\tb \xc3\xa9");
  EXPECT_EQ(printable("\x1b[2J\r"), "\\x1b[2J\\x0d");
  EXPECT_EQ(printable("\xc2\x9b\xff"), "\\xc2\\x9b\\xff");
}

RC_GTEST_PROP(Printable, IsAlwaysPlainUnicode, (const std::string &Bytes)) {
  std::string Text = printable(Bytes);
  RC_ASSERT(llvm::json::isUTF8(Text));
  for (unsigned char C : Text)
    RC_ASSERT(C == '\t' || (C >= ' ' && C != 0x7f));
}

TEST(Printable, EscapesMarksThatReorderText) {
  EXPECT_EQ(printable("a\u202e\u2066"), "a\\xe2\\x80\\xae\\xe2\\x81\\xa6");
  EXPECT_EQ(printable("\u05d0\u2014"), "\u05d0\u2014");
  EXPECT_TRUE(hasControls("caf\xe9\x1b"));
  EXPECT_FALSE(hasControls("caf\xe9"));
}

/// Bytes that often make up controls, and whole or broken characters.
static rc::Gen<std::string> awkwardText() {
  return rc::gen::container<std::string>(rc::gen::elementOf(
      std::string("\x1b[0;mK\r\n\"\\\x7f\xc2\x9b\xe2\x80\xae\xef\xbb\xbf")));
}

RC_GTEST_PROP(Printable, JSONKeepsItsValue, ()) {
  llvm::json::Value Value(llvm::json::fixUTF8(*awkwardText()));
  std::string Text = printableJSON(llvm::formatv("{0}", Value).str());
  RC_ASSERT(printable(Text) == Text);
  RC_ASSERT(bool(cantFail(llvm::json::parse(Text)) == Value));
}

RC_GTEST_PROP(TerminalFilter, DoesNotDependOnHowTextIsSplit, ()) {
  std::string Text = *awkwardText(), Result;
  TerminalFilter Filter;
  for (char C : Text)
    Result += Filter.filter({&C, 1});
  Result += Filter.finish();
  RC_ASSERT(Result == printableLines(Text));
  for (llvm::StringRef Line : llvm::split(Result, '\n'))
    RC_ASSERT(printable(Line) == Line.str());
}

TEST(TerminalFilter, KeepsOnlyStylesAndOnlyForTheirLine) {
  EXPECT_EQ(printableLines("\ufeffa\r\n\x1b[31m\rb"), "a\n\\x1b[31m\\x0db");
  TerminalFilter Filter;
  EXPECT_EQ(Filter.filter("\r\x1b[2K\x1b[1;31ma\x1b[0m\n", true),
            "\r\x1b[2K\x1b[1;31ma\x1b[0m\n");
  EXPECT_EQ(Filter.filter("\x1b[8ma\n\x1b[2J\x1b]0;b\a\x1b[>4;2m", true),
            "\x1b[8ma\x1b[0m\n\\x1b[2J\\x1b]0;b\\x07\\x1b[>4;2m");
}

static std::string print(LineMerger &Lines) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Lines.print(OS);
  return Text;
}

TEST(LineMerger, FoldsEqualLines) {
  LineMerger Lines(/*Fold=*/true);
  for (unsigned Tile = 0; Tile != 4; ++Tile)
    Lines.add(Tile, Tile == 2 ? "a\nodd\na\n" : "a\na\n");
  EXPECT_EQ(print(Lines), "[0-3] a\n[2] odd\n[0-3] a\n");
}

TEST(LineMerger, WaitsForTheEndOfALine) {
  LineMerger Lines(/*Fold=*/false);
  Lines.add(0, "be");
  Lines.add(1, "other\r\nrest");
  EXPECT_EQ(print(Lines), "[1] other\n");
  Lines.add(0, "gun\n");
  Lines.endLines();
  EXPECT_EQ(print(Lines), "[0] begun\n[1] rest\n");
}

RC_GTEST_PROP(LineMerger, KeepsEachTilesLinesInOrder,
              (bool Fold, const std::vector<uint8_t> &Writes)) {
  LineMerger Lines(Fold);
  std::map<unsigned, std::string> Written, Printed;
  for (uint8_t Write : Writes) {
    char Letter = 'a' + Write / 4 % 3;
    Lines.add(Write % 4, std::string{Letter, '\n'});
    Written[Write % 4] += Letter;
  }
  std::string Text = print(Lines);
  llvm::SmallVector<llvm::StringRef> Rows;
  llvm::SplitString(Text, Rows, "\n");
  for (llvm::StringRef Row : Rows) {
    auto [Label, Letter] = Row.drop_front().split("] ");
    for (unsigned Tile : cantFail(TileSet::parse(Label, 4)))
      Printed[Tile] += Letter;
  }
  RC_ASSERT(Printed == Written);
}

TEST(LineMerger, AReaderWaitsOnlyForTheNewestLines) {
  auto At = [](int Milliseconds) {
    return LineMerger::Clock::time_point(
        std::chrono::milliseconds(Milliseconds));
  };
  LineMerger Lines(/*Fold=*/true);
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Lines.add(0, "old\n", At(0));
  Lines.add(0, "new\n", At(390));
  Lines.add(1, "old\n", At(391));
  EXPECT_FALSE(Lines.isOverdue(At(100)));
  EXPECT_TRUE(Lines.isOverdue(At(400)));
  Lines.printOlder(OS, At(400));
  EXPECT_EQ(Text, "[0-1] old\n");
  EXPECT_FALSE(Lines.isOverdue(At(400)));
  Lines.add(1, "new\nlast\n", At(410));
  Lines.print(OS);
  EXPECT_EQ(Text, "[0-1] old\n[0-1] new\n[1] last\n");
}
