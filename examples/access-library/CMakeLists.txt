# A program for the host that drives a device:
#
#   cmake -S . -B build    # with -DCMAKE_PREFIX_PATH=PREFIX, unless it is /usr
#   cmake --build build
#   build/count-cycles Sim21:tiles=3 app.elf
cmake_minimum_required(VERSION 3.23)
project(CountCycles CXX)

find_package(IPU 0.1 REQUIRED)

add_executable(count-cycles count-cycles.cpp)
target_link_libraries(count-cycles PRIVATE IPU::Access)
