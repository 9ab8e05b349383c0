//===-- ColossusISelActions.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Which types and operations the machine has, and what becomes of the others.

#include "ColossusABI.h"
#include "ColossusISelLowering.h"
#include "ColossusSubtarget.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

ColossusTargetLowering::ColossusTargetLowering(
    const TargetMachine &TM, const ColossusSubtarget &Subtarget)
    : TargetLowering(TM), Subtarget(Subtarget) {
  for (MVT VT : {MVT::i32, MVT::v2i16})
    addRegisterClass(VT, &Colossus::MRRegClass);
  for (MVT VT : {MVT::v2i32, MVT::v4i16})
    addRegisterClass(VT, &Colossus::MRPairRegClass);
  if (Subtarget.hasAuxPipeline()) {
    for (MVT VT : {MVT::f32, MVT::f16, MVT::v2f16})
      addRegisterClass(VT, &Colossus::ARRegClass);
    for (MVT VT : {MVT::v2f32, MVT::v4f16})
      addRegisterClass(VT, &Colossus::ARPairRegClass);
  }
  computeRegisterProperties(Subtarget.getRegisterInfo());

  setStackPointerRegisterToSaveRestore(Colossus::StackPointer);
  setBooleanContents(ZeroOrOneBooleanContent);
  setBooleanVectorContents(ZeroOrNegativeOneBooleanContent);
  setMinFunctionAlignment(Align(4));
  setMinStackArgumentAlignment(Align(4));
  setMaxAtomicSizeInBitsSupported(32);
  setMaxDivRemBitWidthSupported(64);
  setMaxLargeFPConvertBitWidthSupported(64);

  setIntegerActions();
  setControlActions();
  setVectorActions();
  if (Subtarget.hasAuxPipeline())
    setFloatActions();
  setLibcalls();
}

void ColossusTargetLowering::setIntegerActions() {
  using namespace ISD;
  setOperationAction({SMIN, SMAX, BITREVERSE}, MVT::i32, Legal);
  setOperationAction({SDIV, UDIV, SREM, UREM}, MVT::i32, LibCall);
  // The abs instruction is of no use: it gives 0 for the least integer.
  setOperationAction(
      {ABS, SDIVREM, UDIVREM, SMUL_LOHI, UMUL_LOHI, ROTL, ROTR, CTTZ}, MVT::i32,
      Expand);
  setOperationAction({MULHS, MULHU, SHL_PARTS, SRL_PARTS, SRA_PARTS, STORE},
                     MVT::i32, Custom);
  setOperationAction(SIGN_EXTEND_INREG, {MVT::i1, MVT::i8, MVT::i16}, Expand);

  setLoadExtAction({EXTLOAD, SEXTLOAD, ZEXTLOAD}, MVT::i32, MVT::i1, Promote);
  setTruncStoreAction(MVT::i32, MVT::i8, Custom);
  setTruncStoreAction(MVT::i32, MVT::i16, Custom);
}

void ColossusTargetLowering::setControlActions() {
  using namespace ISD;
  setOperationAction({GlobalAddress, GlobalTLSAddress, ExternalSymbol,
                      ISD::BlockAddress, ISD::JumpTable, ConstantPool,
                      FRAMEADDR, RETURNADDR, EH_DWARF_CFA, DYNAMIC_STACKALLOC},
                     MVT::i32, Custom);
  setOperationAction({BR_CC, SELECT_CC}, {MVT::i32, MVT::f32, MVT::f16},
                     Expand);
  setOperationAction(
      {BR_JT, STACKSAVE, STACKRESTORE, VACOPY, VAEND, CLEAR_CACHE}, MVT::Other,
      Expand);
  setOperationAction({VASTART, ATOMIC_FENCE}, MVT::Other, Custom);
  setOperationAction({TRAP, DEBUGTRAP}, MVT::Other, Legal);
}

void ColossusTargetLowering::setVectorActions() {
  using namespace ISD;
  for (MVT VT : MVT::fixedlen_vector_valuetypes()) {
    // Queried for the narrow type, which need not be legal.
    setOperationAction(SIGN_EXTEND_INREG, VT, Expand);
    if (!isTypeLegal(VT))
      continue;

    for (unsigned Opcode = 0; Opcode < BUILTIN_OP_END; ++Opcode)
      setOperationAction(Opcode, VT, Expand);
    for (MVT MemoryVT : MVT::fixedlen_vector_valuetypes()) {
      setLoadExtAction({EXTLOAD, SEXTLOAD, ZEXTLOAD}, VT, MemoryVT, Expand);
      setTruncStoreAction(VT, MemoryVT, Expand);
    }

    setOperationAction({UNDEF, FREEZE, BITCAST, BUILD_VECTOR, SELECT}, VT,
                       Legal);
    setOperationAction({STORE, EXTRACT_VECTOR_ELT, SCALAR_TO_VECTOR}, VT,
                       Custom);
    setOperationAction(LOAD, VT, VT == MVT::v2i16 ? Legal : Custom);
    if (VT.getVectorNumElements() == 4)
      setOperationAction({CONCAT_VECTORS, INSERT_SUBVECTOR}, VT, Legal);
    else if (VT.is32BitVector())
      setOperationAction(EXTRACT_SUBVECTOR, VT, Legal);
    if (VT.isInteger())
      setOperationAction({AND, OR, XOR}, VT, Legal);
  }
}

void ColossusTargetLowering::setFloatActions() {
  using namespace ISD;
  for (MVT VT : {MVT::f32, MVT::f16, MVT::v2f32, MVT::v2f16, MVT::v4f16}) {
    setOperationAction({FADD, FSUB, FMUL, FNEG, FABS, FMINNUM, FMAXNUM, SETCC},
                       VT, Legal);
    setCondCodeAction(
        {SETO, SETUO, SETONE, SETUEQ, SETULT, SETULE, SETUGT, SETUGE}, VT,
        Expand);
  }
  setOperationAction(VSELECT, {MVT::v2f32, MVT::v2f16, MVT::v4f16}, Custom);
  setOperationAction(FP_EXTEND, MVT::v2f32, Legal);
  setOperationAction(FP_ROUND, MVT::v2f16, Legal);

  const unsigned Roundings[] = {FRINT,  FNEARBYINT, FROUNDEVEN, FCEIL,
                                FFLOOR, FTRUNC,     FROUND};
  const unsigned Calls[] = {FREM,   FMA,   FPOW,  FPOWI,  FCBRT, FEXP10,
                            FLOG10, FSIN,  FCOS,  FTAN,   FASIN, FACOS,
                            FATAN,  FSINH, FCOSH, FLDEXP, FFREXP};
  for (MVT VT : {MVT::f32, MVT::f16, MVT::v2f32, MVT::v2f16, MVT::v4f16})
    setOperationAction({FEXP, FEXP2, FLOG, FLOG2, FTANH, FCOPYSIGN}, VT, Legal);
  setOperationAction(Roundings, MVT::f32, Legal);
  setOperationAction(Calls, MVT::f32, Expand);
  setOperationAction(Roundings, MVT::f16, Promote);
  setOperationAction(Calls, MVT::f16, Promote);
  setOperationAction({FDIV, FSQRT, FMINNUM, FMAXNUM}, MVT::f16, Promote);
  setOperationAction(FSINCOS, {MVT::f32, MVT::f16}, Expand);
  setOperationAction(ISD::ConstantFP, {MVT::f32, MVT::f16}, Legal);
  setOperationAction(STORE, {MVT::f32, MVT::f16}, Custom);

  // A half becomes an integer, and the reverse, by way of a float.
  setOperationAction({FP_TO_SINT, FP_TO_UINT, SINT_TO_FP, UINT_TO_FP},
                     {MVT::i32, MVT::i64}, Custom);
  setOperationAction(BITCAST, MVT::i16, Custom);

  setLoadExtAction(EXTLOAD, MVT::f32, MVT::f16, Expand);
  setTruncStoreAction(MVT::f32, MVT::f16, Expand);
}

/// Whether a routine has a float or a half in its signature, and is built once
/// for each way of passing them. Code is the name of its enumerator.
static bool isBuiltTwice(RTLIB::Libcall Call, StringRef Code) {
  using namespace RTLIB;
  // Workers have instructions for these, so only one version exists.
  if (is_contained({ADD_F32, SUB_F32, MUL_F32, DIV_F32, OEQ_F32, UNE_F32,
                    OLT_F32, OLE_F32, OGT_F32, OGE_F32, UO_F32, FPEXT_F16_F32,
                    FPROUND_F32_F16},
                   Call))
    return false;
  return Code.contains("_F32") || Code.contains("_F16");
}

void ColossusTargetLowering::setLibcalls() {
  // The runtime has no 128-bit integers.
  setLibcallName({RTLIB::SHL_I128, RTLIB::SRL_I128, RTLIB::SRA_I128,
                  RTLIB::MUL_I128, RTLIB::MULO_I64, RTLIB::MULO_I128},
                 nullptr);

  if (!Subtarget.runsOnWorker()) {
    setLibcallName(RTLIB::SDIV_I32, "__supervisor_divsi3");
    setLibcallName(RTLIB::UDIV_I32, "__supervisor_udivsi3");
    setLibcallName(RTLIB::SREM_I32, "__supervisor_modsi3");
    setLibcallName(RTLIB::UREM_I32, "__supervisor_umodsi3");
  }
  if (Subtarget.hasAuxPipeline())
    return;

  static constexpr std::pair<RTLIB::Libcall, StringLiteral> Codes[] = {
#define HANDLE_LIBCALL(Code, Name) {RTLIB::Code, #Code},
#include "llvm/IR/RuntimeLibcalls.def"
#undef HANDLE_LIBCALL
  };
  StringSaver Saver(LibcallNames);
  for (auto [Call, Code] : Codes)
    if (const char *Name = getLibcallName(Call);
        Name && isBuiltTwice(Call, Code))
      setLibcallName(Call,
                     Saver.save(ColossusABI::SupervisorPrefix + Name).data());
}

EVT ColossusTargetLowering::getSetCCResultType(const DataLayout &,
                                               LLVMContext &, EVT VT) const {
  return VT.isVector() ? VT.changeVectorElementTypeToInteger() : MVT::i32;
}

/// Arithmetic can broadcast an operand, which spares a pair of registers.
bool ColossusTargetLowering::shouldSinkOperands(
    Instruction *I, SmallVectorImpl<Use *> &Operands) const {
  using namespace PatternMatch;
  unsigned Candidates = 0;
  if (I->getOpcode() == Instruction::FSub)
    Candidates = 1;
  else if (is_contained({Instruction::FAdd, Instruction::FMul}, I->getOpcode()))
    Candidates = 2;
  else if (match(I, m_Intrinsic<Intrinsic::fmuladd>()))
    Candidates = 3;

  for (unsigned Index = 0; Index < Candidates; ++Index) {
    Use &Operand = I->getOperandUse(Index);
    if (!match(Operand.get(),
               m_Shuffle(m_InsertElt(m_Undef(), m_Value(), m_ZeroInt()),
                         m_Undef(), m_ZeroMask())))
      continue;
    Operands.append({&cast<Instruction>(Operand)->getOperandUse(0), &Operand});
    return true;
  }
  return false;
}
