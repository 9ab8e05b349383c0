import sys

import lldb

debugger = lldb.SBDebugger.Create()
error = lldb.SBError()
process = debugger.CreateTarget(sys.argv[1]).LoadCore(sys.argv[2], error)
assert error.Success(), error
state = lldb.SBDebugger.StateAsCString(process.state)
print(f"pid {process.id} of {process.GetCoreFile().basename}, {state}")
thread = process.selected_thread
print(thread.name, "in", thread.frame[0].name)
print("tile =", thread.frame[0].EvaluateExpression("$tile").signed)
print(process.Continue().GetCString())
lldb.SBDebugger.Destroy(debugger)
