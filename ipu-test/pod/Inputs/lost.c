// Every tile sends two words east, and none listens.

int main(void) {
  __asm__ volatile("put $OUTGOING_BASE, %0\n"
                   "sync 4\n"
                   "send 1, 0, 1\n"
                   "delay 200\n"
                   "sync 4" ::"r"(0x90000));
}
