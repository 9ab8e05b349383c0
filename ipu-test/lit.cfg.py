# flake8: noqa: F821 (lit defines `config`)
import os
import shlex

import lit.formats

config.name = "ipu"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".s", ".S", ".c", ".cpp", ".ll"]
config.excludes = ["Inputs", "bench", "browser", "remote-debugger", "unit"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.colossus_build, "ipu-test")

# Our programs come first; Debian's folder adds FileCheck, not and split-file.
folders = [os.path.join(config.colossus_build, "bin"), config.llvm_tools]
config.environment["PATH"] = os.pathsep.join([*folders, os.environ["PATH"]])
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")

# Test vectors that came from other projects are read from beside the checkout.
vectors = os.path.join(config.colossus_source, os.pardir, "shared", "isa")
if os.path.isdir(vectors):
    config.available_features.add("vectors")

inputs = os.path.join(config.test_source_root, "Inputs")
init = os.path.join(config.test_source_root, "lldb-init")

config.substitutions += [
    ("%lldb", f"lldb 2>&1 </dev/null --no-lldbinit -S {shlex.quote(init)}"),
    ("%assemble", f"clang -march=ipu21 -g -nostdlib -I{shlex.quote(inputs)}"),
    ("%binary_dir", shlex.quote(config.colossus_build)),
    ("%enable", f". {shlex.quote(config.colossus_build)}/enable.sh"),
    ("%inputs", shlex.quote(inputs)),
    ("%python", shlex.quote(config.python)),
    ("%root", shlex.quote(config.colossus_source)),
    ("%vectors", shlex.quote(vectors)),
]
