# The libraries and tools that know nothing of LLDB, lowest layer first.
