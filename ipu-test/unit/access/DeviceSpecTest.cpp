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

TEST(DeviceSpec, EachTypeHasItsOwnOptions) {
  EXPECT_EQ(parse("OfflineIpu"), "ipu21 1x4");
  EXPECT_EQ(parse("offlineipu:tiles=9,Arch=IPU1"), "ipu1 1x9");
  EXPECT_EQ(parse("hw:wait=0,ipus=2"), "ipu21 2x1472");
  EXPECT_EQ(parse("CPU:tiles=3"), "ipu21 1x3");
  EXPECT_THAT(parse("Sim2:arch=ipu1"),
              HasSubstr("use ipus=N, tiles=N or jit=off"));
  EXPECT_THAT(parse("Sim2:jit=1"), HasSubstr("on, off or eager, not '1'"));
  EXPECT_THAT(parse("Cpu:jit=off"), HasSubstr("use ipus=N or tiles=N"));
  EXPECT_THAT(parse("Hw:arch=ipu1"), HasSubstr("or wait=SECONDS"));
  EXPECT_THAT(parse("Hw:wait=soon"), HasSubstr("wait must be from 0"));
}

TEST(DeviceSpec, AdvisesANumberOnlyForThisMachine) {
  DeviceSpec Spec = llvm::cantFail(DeviceSpec::parse("Sim21"));
  const Architecture &Old = Architecture::get(ArchKind::IPU1);
  EXPECT_THAT(toString(Spec.checkRuns(Old)), HasSubstr("use device 2 or Sim1"));
  Spec.Server = "far:1";
  EXPECT_THAT(toString(Spec.checkRuns(Old)), HasSubstr("use device Sim1"));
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
