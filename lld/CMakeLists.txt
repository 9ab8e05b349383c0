# LLD's ELF linker.
