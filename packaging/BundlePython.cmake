# The Python that LLDB embeds: its program, and its standard library. LLDB looks
# for them in this folder.

set(python ${toolchain}/python)
set(name python${CPACK_PYTHON_VERSION})
set(python_packages lib${name}-minimal lib${name}-stdlib)

run(dpkg-query --listfiles ${python_packages})
list(FILTER output INCLUDE REGEX "^/usr/lib/${name}/.*\\.(py|so)$")
# Left out are tests, the system's settings, and the modules whose libraries are
# under copyleft.
list(FILTER output EXCLUDE REGEX "/(test/|(_ctypes_|_xx|_)test|xxlimited)")
list(FILTER output EXCLUDE REGEX
  "/(sitecustomize|(_crypt|_dbm|nis|readline)\\.cpython)")
foreach(file ${output})
  cmake_path(GET file PARENT_PATH folder)
  string(REGEX REPLACE "^/usr" ${python} folder ${folder})
  file(COPY ${file} DESTINATION ${folder})
endforeach()

bundle(/usr/bin/${name} ${python}/bin/ipu-python)
file(CREATE_LINK ../lib/colossus-lldb/python/bin/ipu-python ${root}/bin/ipu-python
  SYMBOLIC)
# It finds lldb and lldb_ipu with no PYTHONPATH.
file(WRITE ${python}/lib/python3/dist-packages/lldb.pth
  "../../../../lib/python3/site-packages\n")
# Only a Python that cannot load the true _lldb gets as far as this one.
file(WRITE ${toolchain}/lib/python3/site-packages/lldb/_lldb.py
  "raise ImportError('lldb needs Python ${CPACK_PYTHON_VERSION}: use ipu-python')\n")

# Those who share a tree cannot write Python's cache. It must not depend on the
# files' times, which copying may change.
run(/usr/bin/${name} -I -m compileall -q -j0 --invalidation-mode checked-hash
  -s ${root} ${python}/lib ${toolchain}/lib/python3)

file(GLOB python_binaries ${python}/bin/* ${python}/lib/${name}/lib-dynload/*)
