/* Prints the value of each formula on its command line, by calling calculator.scm. */
#include "calculator.h"

#include <stdio.h>
#include <stdlib.h>

static int status = EXIT_SUCCESS;

static void report(const char *message) {
  fprintf(stderr, "%s\n", message);
  status = EXIT_FAILURE;
}

int main(int count, char **words) {
  calculator_set_error_handler(report);
  if (calculator_init() != 0)
    return EXIT_FAILURE;
  calculator_define("day", 24 * 60 * 60);

  for (int i = 1; i < count; i++) {
    char *value = calculator_evaluate(words[i]);
    if (value != NULL)
      printf("%s = %s\n", words[i], value);
    free(value);
  }
  return status;
}
