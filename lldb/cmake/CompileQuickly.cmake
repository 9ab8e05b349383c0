# Shortens the build of LLDB's own code, with the precompiled header, cheaper
# options, and several files to each run of the compiler.

# These are below the header's layer, or clash with a name in it.
set(without_header "^lldb(Host|Utility|Version)$|Python")

set(compiled_alone
  # These have options of their own.
  CommandObjectGUI.cpp IOHandlerCursesGUI.cpp SBDebugger.cpp
  # These define a name that a neighbour defines too.
  common/UDPSocket.cpp posix/DomainSocket.cpp IRDynamicChecks.cpp
  OptionGroupOutputFile.cpp OptionGroupPlatform.cpp OptionGroupUUID.cpp
  ProgressEvent.cpp TraceExporter.cpp UniqueDWARFASTType.cpp
  # Their `using namespace`, or a neighbour's, makes a name ambiguous.
  common/PseudoTerminal.cpp AssertFrameRecognizer.cpp ClangASTImporter.cpp
  IRForTarget.cpp IRInterpreter.cpp PythonReadline.cpp Statistics.cpp)

# These come first, since `using namespace lldb` makes their pid_t ambiguous.
set(batch_prefix spawn.h sys/socket.h sys/uio.h)

# A file spends most of its time on templates and inline functions that its
# neighbours use too. CMake's UNITY_BUILD would name the checkout in each batch,
# and no two checkouts could then share objects.
function(compile_in_batches target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(files ${sources})
  list(FILTER files INCLUDE REGEX "^[^/].*\\.cpp$")
  list(LENGTH files count)
  if(count LESS 2)
    return()
  endif()
  get_target_property(folder ${target} BINARY_DIR)
  math(EXPR batches "(${count} + 15) / 16")
  math(EXPR size "(${count} + ${batches} - 1) / ${batches}")
  foreach(batch RANGE 1 ${batches})
    math(EXPR first "(${batch} - 1) * ${size}")
    list(SUBLIST files ${first} ${size} members)
    list(REMOVE_ITEM members ${compiled_alone})
    list(REMOVE_ITEM sources ${members})
    list(PREPEND members ${batch_prefix})
    list(TRANSFORM members REPLACE ".+" "#include \"\\0\"\n")
    list(JOIN members "" text)
    file(CONFIGURE OUTPUT ${folder}/Batch${batch}.cpp CONTENT "${text}")
    list(APPEND sources ${folder}/Batch${batch}.cpp)
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${sources})
endfunction()

function(compile_quickly folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC_LIBRARY|SHARED_LIBRARY|EXECUTABLE)$")
      set_upstream_options(${target})
      compile_in_batches(${target})
      if(NOT type STREQUAL EXECUTABLE AND NOT target MATCHES ${without_header})
        use_precompiled_header(${target} lldbPrecompiled)
      endif()
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  list(FILTER children EXCLUDE REGEX "/Colossus$")
  foreach(child ${children})
    compile_quickly(${child})
  endforeach()
endfunction()
compile_quickly(${UPSTREAM}/lldb)

# SWIG's output is 100,000 lines that only pass arguments along.
get_target_property(bindings swig_wrapper_python BINARY_DIR)
set_source_files_properties(${bindings}/LLDBWrapPython.cpp
  TARGET_DIRECTORY liblldb
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O0)
