#include <ipu.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

char *texts[6];

IPU_WORKER void grow(void *unused) {
  char **text = &texts[ipu_worker_id()];
  for (int length = 1; length < 90; length *= 3) {
    char *spare = memalign(32, length);
    *text = realloc(*text, length + 1);
    memset(*text, 'a', length);
    (*text)[length] = 0;
    memcpy(spare, *text, length);
    free(spare);
  }
}

int main(void) {
  ipu_run_all(grow, NULL);
  for (int i = 0; i != 6; ++i) {
    if (strlen(texts[i]) != 81)
      return 1;
    free(texts[i]);
  }
}
