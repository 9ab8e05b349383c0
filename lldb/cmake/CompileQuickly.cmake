# Gives LLDB's own libraries the precompiled header and cheaper options.

# These are below the header's layer, or clash with a name in it.
set(without_header "^lldb(Host|Utility|Version)$|Python")

function(compile_quickly folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC_LIBRARY|SHARED_LIBRARY|EXECUTABLE)$")
      set_upstream_options(${target})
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
