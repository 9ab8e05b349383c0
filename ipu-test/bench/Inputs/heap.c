// Builds, walks and frees lists of strings, which is the most work for the
// checkers: calls, narrow stores to fresh memory, and many heap blocks.

#include <stdlib.h>
#include <string.h>

struct Node {
  struct Node *next;
  char *name;
};

int main(void) {
  unsigned total = 0;
  for (int round = 0; round != ROUNDS; ++round) {
    struct Node *list = NULL;
    for (int i = 0; i != 400; ++i) {
      char name[24];
      int length = 3 + i % 16;
      for (int j = 0; j != length; ++j)
        name[j] = 'a' + (i + j) % 16;
      name[length] = 0;
      struct Node *node = malloc(sizeof *node);
      *node = (struct Node){list, strdup(name)};
      list = node;
    }
    for (int pass = 0; pass != 4; ++pass)
      for (struct Node *node = list; node; node = node->next)
        total += strlen(node->name);
    while (list) {
      struct Node *next = list->next;
      free(list->name);
      free(list);
      list = next;
    }
  }
  return total % 64;
}
