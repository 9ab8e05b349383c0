//===-- Colossus.td ----------------------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "llvm/TableGen/SearchableTable.td"
include "llvm/Target/Target.td"

// The architectures do not imply one another: the tables list, for each form
// and control register, those that have it.
def FeatureIPU1 : SubtargetFeature<"ipu1", "IsIPU1", "true", "Mk1 tiles">;
def FeatureIPU2 : SubtargetFeature<"ipu2", "IsIPU2", "true", "Mk2 tiles">;
def FeatureIPU21
    : SubtargetFeature<"ipu21", "IsIPU21", "true", "Mk2 tiles with FP8">;

// Code that names no mode is worker code.
def ModeWorker
    : SubtargetFeature<"worker", "IsWorker", "true", "Code for workers">;
def ModeSupervisor : SubtargetFeature<"supervisor", "IsSupervisor", "true",
                                      "Code for the supervisor">;
def ModeBoth
    : SubtargetFeature<"both", "IsBoth", "true", "Code for any context">;

def TuneSingleIssue : SubtargetFeature<"single-issue", "IsSingleIssue", "true",
                                       "Make no bundles">;

include "ColossusRegisterInfo.td"
include "ColossusInstrFormats.td"
include "ColossusGenTables.td"
include "ColossusInstrInfo.td"
include "ColossusCallingConv.td"

// Every result is ready for the next issue, and a branch costs nothing extra.
// The scheduler's strategy, not this model, knows about bundles.
def TileModel : SchedMachineModel {
  let IssueWidth = 1;
  let LoadLatency = 1;
  let MispredictPenalty = 0;
  let CompleteModel = false;
}

// With no architecture, code is made for ipu21 and every form is disassembled.
def : ProcessorModel<"generic", TileModel, []>;
def : ProcessorModel<"ipu-generic", TileModel, []>;
def : ProcessorModel<"ipu-generic-single-issue", TileModel, [],
                     [TuneSingleIssue]>;
def : ProcessorModel<"ipu1", TileModel, [FeatureIPU1]>;
def : ProcessorModel<"ipu2", TileModel, [FeatureIPU2]>;
def : ProcessorModel<"ipu21", TileModel, [FeatureIPU21]>;

def ColossusInstrInfo : InstrInfo;

def Colossus : Target {
  let InstructionSet = ColossusInstrInfo;
  let AllowRegisterRenaming = true;
}
