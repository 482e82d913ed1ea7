/* Prints the answers of an exported model for the tab-separated rows on standard input. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define net_HEADER_ONLY
#include "net.c"

int main(void) {
  char line[4096];
  while (fgets(line, sizeof line, stdin) != NULL) {
    double columns[net_COLUMNS];
    double answers[net_OUTPUTS];
    for (int column = 0; column < net_COLUMNS; ++column) {
      const char* cell = strtok(column == 0 ? line : NULL, "\t\n");
      const char* name = net_column_names[column];
      const int has_categories = !strcmp(name, "switch") || !strcmp(name, "kind") || !strcmp(name, "mode");
      const double number = strcmp(cell, "NA") == 0 ? NAN : strtod(cell, NULL);
      columns[column] = has_categories ? net_category(column, cell) : number;
    }
    const int label = net_predict(columns, answers);
    printf("%s", label < 0 ? "" : net_answer_names[label]);
    for (int output = 0; output < net_OUTPUTS; ++output) printf("\t%a", answers[output]);
    printf("\n");
  }
  return 0;
}
