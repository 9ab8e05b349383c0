//===-- DeviceSpecTest.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/DeviceSpec.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace ipu;
using testing::HasSubstr;

static std::string parse(llvm::StringRef Text) {
  llvm::Expected<DeviceSpec> Spec = DeviceSpec::parse(Text);
  if (!Spec)
    return toString(Spec.takeError());
  return llvm::formatv("{0} {1}x{2}", Spec->Arch->Name, Spec->IPUs,
                       Spec->TilesPerIPU);
}

TEST(DeviceSpec, NumbersAreFullChips) {
  EXPECT_EQ(parse("0"), "ipu21 1x1472");
  EXPECT_EQ(parse("1"), "ipu2 1x1472");
  EXPECT_EQ(parse("2"), "ipu1 1x1216");
  EXPECT_THAT(parse("3"), HasSubstr("the devices are 0 to 2"));
  EXPECT_THAT(parse("99999999999999999999"), HasSubstr("there is no device"));
}

TEST(DeviceSpec, TypesTakeOptionsInAnyCase) {
  EXPECT_EQ(parse("Sim21"), "ipu21 1x4");
  EXPECT_EQ(parse("sim2:TILES=8"), "ipu2 1x8");
  EXPECT_EQ(parse("SIM1:tiles=1216,ipus=64"), "ipu1 64x1216");
}

TEST(DeviceSpec, NamesWhatIsWrong) {
  EXPECT_THAT(parse("Sim3"), HasSubstr("unknown device 'Sim3'"));
  EXPECT_THAT(parse("Sim21:"), HasSubstr("unknown device option"));
  EXPECT_THAT(parse("Sim21:cores=2"), HasSubstr("'cores=2'"));
  EXPECT_THAT(parse("Sim21:tiles=0"), HasSubstr("from 1 to 1472"));
  EXPECT_THAT(parse("Sim1:tiles=1217"), HasSubstr("from 1 to 1216"));
  EXPECT_THAT(parse("Sim21:ipus=65"), HasSubstr("from 1 to 64"));
  EXPECT_THAT(parse("Sim21:ipus=-1"), HasSubstr("from 1 to 64"));
}

TEST(DeviceSpec, OnlyIpu21RunsAnotherChipsProgram) {
  for (const DeviceSpec &Spec : DeviceSpec::numbered()) {
    for (const Architecture &Program : Architecture::all()) {
      bool Runs = Spec.Arch->Name == Program.Name ||
                  (Spec.Arch->Name == "ipu21" && Program.Name == "ipu2");
      EXPECT_EQ(llvm::errorToBool(Spec.checkRuns(Program)), !Runs);
    }
  }
}
