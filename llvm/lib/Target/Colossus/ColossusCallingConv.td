//===-- ColossusCallingConv.td -----------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Narrow integers arrive here widened, and 64-bit scalars as two words. Outside
// worker mode no floating-point type is legal, so those arrive as words too.

def RetCC_Colossus : CallingConv<[
  CCIfType<[i32, v2i16], CCAssignToReg<[M0, M1, M2, M3]>>,
  CCIfType<[v2i32, v4i16], CCAssignToReg<[M0_1, M2_3]>>,
  CCIfType<[f32, f16, v2f16], CCAssignToReg<[A0, A1, A2, A3, A4, A5]>>,
  CCIfType<[v2f32, v4f16], CCAssignToReg<[A0_1, A2_3, A4_5]>>
]>;

// Every argument of a variadic function is on the stack, the named ones too.
def CC_Colossus_VarArg : CallingConv<[
  CCIfType<[v2i32, v4i16, v2f32, v4f16], CCAssignToStack<8, 4>>,
  CCAssignToStack<4, 4>
]>;

def CC_Colossus : CallingConv<[
  CCIfVarArg<CCDelegateTo<CC_Colossus_VarArg>>,
  CCDelegateTo<RetCC_Colossus>,
  CCIfType<[v2i32, v4i16, v2f32, v4f16], CCAssignToStack<8, 8>>,
  CCAssignToStack<4, 4>
]>;

// What a function saves if it changes it, from the top of its frame down.
def CSR : CalleeSavedRegs<(add M8, M9, M10, M7, A6, A7)>;
def CSR_Vertex : CalleeSavedRegs<(add)>;

// What survives a call. The call itself overwrites $m10.
def CSR_AcrossCall : CalleeSavedRegs<(add (sub CSR, M10), M11, M12, M13)>;
