# All of our headers are on one include path, so the compiler cannot keep the
# layers apart. scripts/check-layers does, before any of our files is compiled.

# Call this last, when every target has its sources and libraries.
function(add_layer_check)
  get_property(ours GLOBAL PROPERTY COLOSSUS_TARGETS)
  set(waiting ${ours})
  while(waiting)
    list(POP_FRONT waiting target)
    if(target IN_LIST seen OR NOT TARGET ${target})
      continue()
    endif()
    list(APPEND seen ${target})
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(APPEND waiting ${private} ${public})
    set(sources "")
    if(target IN_LIST ours)
      get_property(sources TARGET ${target} PROPERTY SOURCES)
    endif()
    string(APPEND table
      "${target}\t${folder}\t${sources}\t${private};${public}\n")
  endwhile()

  set(stem ${PROJECT_BINARY_DIR}/layers)
  set(script ${PROJECT_SOURCE_DIR}/scripts/check-layers)
  file(CONFIGURE OUTPUT ${stem}.tsv CONTENT "@table@" @ONLY)
  add_custom_command(OUTPUT ${stem}.stamp
    COMMAND Python3::Interpreter ${script} ${stem}.tsv
    DEPENDS ${script} ${stem}.tsv
    DEPFILE ${stem}.d
    COMMENT "Checking includes against the layers"
    VERBATIM)
  add_custom_target(check-layers DEPENDS ${stem}.stamp)
  foreach(target ${ours})
    add_dependencies(${target} check-layers)
  endforeach()
endfunction()
