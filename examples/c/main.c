/* C calls the Pascal routines in statistics.pas, which call back. */

void kpa_initialize(int argc, char **argv);
void kpa_finalize(void);
double weighted_mean(const double *values, int count);
void report(const char *name, double value);

float weight(int index) { return index + 1.0f; }

int main(int argc, char **argv) {
    const double marks[] = {2.0, 3.5, 5.0};
    kpa_initialize(argc, argv);
    report("the marks", weighted_mean(marks, 3));
    kpa_finalize();
    return 0;
}
