// Runs a program on a device, here or behind an ipu-server, and says how each
// tile ended.

#include "ipu/access/Loading.h"
#include "ipu/access/remote/Remote.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/raw_ostream.h"

int main(int Argc, char **Argv) {
  if (Argc != 3) {
    llvm::errs() << "usage: count-cycles '[HOST[:PORT]] DEVICE' PROGRAM\n";
    return 2;
  }
  llvm::ExitOnError Check("count-cycles: ");
  std::unique_ptr<ipu::Device> Device = Check(ipu::connectToDevice(Argv[1]));
  auto Program = Check(ipu::Program::open(Argv[2]));
  ipu::TileSet Tiles = ipu::getTilesWithImages(*Program, Device->tiles());
  Check(ipu::loadProgram(*Device, Tiles, *Program, {Argv[2]}));

  // Simulated time passes only in advance().
  Check(Device->resume(Tiles));
  for (bool More = true; More;) {
    More = Check(Device->advance());
    for (const ipu::TileOutput &Output : Device->takeEvents().Output)
      llvm::outs() << "tile " << Output.Tile << " wrote: "
                   << ipu::printable(llvm::StringRef(Output.Bytes).rtrim())
                   << "\n";
  }

  for (unsigned Tile : Tiles) {

    llvm::outs() << "tile " << Tile << ": "
                 << ipu::tileStateName(Check(Device->status(Tile))[0].State);
    if (ipu::Simulation *Simulation = Device->simulation())
      llvm::outs() << " after " << Simulation->counts(Tile).Cycles << " cycles";
    llvm::outs() << "\n";
  }
}
