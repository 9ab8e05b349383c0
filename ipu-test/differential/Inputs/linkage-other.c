int tentative[3];
int replaced_data = 2;
int replaced(void) { return 2; }

float scale(float x, short by) { return x * by; }
double unprototyped(int a, double b, long long c) { return a + b + c; }
void bump(void) { ++tentative[1]; }

inline int inline_only(int x) { return x + 1; }
extern int inline_only(int);
