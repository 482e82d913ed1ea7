/* From a cell to the net's signals. This text is both C99 and C++: cascore compiles it, and puts it
 * into each exported C file, so that the two cannot disagree. A cell's text runs from `at` to
 * `end`. */
#ifndef CASCORE_CELL_ENCODER
#define CASCORE_CELL_ENCODER

#include <float.h>
#include <stdint.h>

static inline int cascore_lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static inline int cascore_is_word(const char *at, const char *end, const char *word, int any_case) {
  for (; at != end && *word != 0; ++at, ++word) {
    if (any_case ? cascore_lower(*at) != cascore_lower(*word) : *at != *word) return 0;
  }
  return at == end && *word == 0;
}

static inline const char *cascore_end_of(const char *text) {
  while (*text != 0) ++text;
  return text;
}

/* Case matters: "Na" is sodium, and "Nan" a name. */
static inline int cascore_means_missing(const char *at, const char *end) {
  static const char marks[][5] = {"",     "?",    "NA",  "N/A", "n/a", "#N/A",
                                  "NULL", "null", "NaN", "nan", "NAN", "-nan",
                                  "-NaN", "+nan"};
  for (unsigned mark = 0; mark < sizeof marks / sizeof marks[0]; ++mark) {
    if (cascore_is_word(at, end, marks[mark], 0)) return 1;
  }
  return 0;
}

/* Steps over a sign, which may be the minus of Unicode, and returns 1 or -1. */
static inline int cascore_read_sign(const char **at, const char *end) {
  if (end - *at >= 3 && cascore_is_word(*at, *at + 3, "\342\210\222", 0)) {
    *at += 3;
    return -1;
  }
  if (*at == end || (**at != '+' && **at != '-')) return 1;
  return *(*at)++ == '-' ? -1 : 1;
}

/* A number to 15 digits, in a form that all its spellings share. */
struct cascore_decimal {
  int is_number;
  int64_t digits;
  int32_t exponent;
};

/* A longer run of bare digits is a code, not a number: all of it counts. */
static inline struct cascore_decimal cascore_read_decimal(const char *at, const char *end) {
  const int64_t full = 1000000000000000;
  const int sign = cascore_read_sign(&at, end);
  struct cascore_decimal read = {0, 0, 0};
  int marks = 0;
  for (; at != end && (*at == '.' || *at == ',' || (*at >= '0' && *at <= '9')); ++at) {
    if (*at < '0') {
      ++marks;
    } else if (read.digits < full) {
      read.is_number = 1;
      read.digits = 10 * read.digits + (*at - '0');
      read.exponent -= marks;
    } else {
      read.exponent += 1 - marks;
    }
  }
  if (marks > 1 || (marks == 0 && at == end && read.digits >= full)) read.is_number = 0;
  if (end - at > 1 && cascore_lower(*at) == 'e') {
    int32_t power = 0;
    ++at;
    const int direction = cascore_read_sign(&at, end);
    for (; at != end && *at >= '0' && *at <= '9' && power < 1000; ++at) {
      power = 10 * power + (*at - '0');
    }
    read.exponent += direction * power;
  }
  if (at != end) read.is_number = 0;
  if (read.digits >= full) read.digits = (read.digits + 5) / 10 * 10;
  for (; read.digits != 0 && read.digits % 10 == 0; read.digits /= 10) ++read.exponent;
  if (read.digits == 0) read.exponent = 0;
  read.digits *= sign;
  return read;
}

static inline int cascore_has_value(const char *label, struct cascore_decimal value) {
  const struct cascore_decimal own = cascore_read_decimal(label, cascore_end_of(label));
  return own.is_number && own.digits == value.digits && own.exponent == value.exponent;
}

/* The label that is spelled like the cell. Failing that, and unless the cell is missing, the only
 * one that has its value or differs from it in letter case alone. Otherwise -1. */
static inline int cascore_find_label(const char *at, const char *end, const char *const *labels,
                                     int count) {
  int found = -1;
  for (int label = 0; label < count; ++label) {
    if (cascore_is_word(at, end, labels[label], 0)) return label;
  }
  if (cascore_means_missing(at, end)) return -1;
  const struct cascore_decimal value = cascore_read_decimal(at, end);
  for (int label = 0; label < count; ++label) {
    if (value.is_number ? cascore_has_value(labels[label], value)
                        : cascore_is_word(at, end, labels[label], 1)) {
      if (found >= 0) return -1;
      found = label;
    }
  }
  return found;
}

#if DBL_MANT_DIG >= 53

/* A number as a model of format version 1 takes it. Whole numbers are exact up to 2^48. */
static inline double cascore_in_single_precision(double number) {
  if (number < -FLT_MAX || number > FLT_MAX) return number;
  const double single = (float)number;
  if (number > -9e18 && number < 9e18 && number != (double)(int64_t)number) return single + 0.0;
  return single + (double)(float)(number - single);
}

static inline float cascore_number_signal(double number, double centre, double spread,
                                          double limit) {
  const double scaled = (number - centre) / spread;
  return (float)(scaled > limit ? limit : scaled < -limit ? -limit : scaled);
}

/* +1 for the chosen label and -1 for the others. A lone signal stands for the second of two labels,
 * and is 0 if neither is chosen. */
static inline float cascore_label_signal(int chosen, int signal, int signals) {
  if (signals == 1) return (float)((chosen == 1) - (chosen == 0));
  return chosen == signal ? 1.0F : -1.0F;
}

#endif
#endif
