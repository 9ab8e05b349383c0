# Source enable.sh first.
drift: drift.cpp
	$(CXX) -std=c++17 -o $@ $< -lpoplar
