#include "speed_record.h"

#include "support.h"

const char *const speed_change_words[] = {"not_compared", "same",      "faster",
                                          "slower",       "undecided", NULL};

const char *const speed_column_titles[] = {"size",       "time",     "speed",
                                           "of ceiling", "OpenBLAS", "on host",
                                           "first call", "baseline", "ratio"};

void speed_record_free(speed_record *self) {
    free_all(self->call, self->kernels, self->differences, self->cause, self);
}

const char *speed_record_unit(const speed_record *self) {
    return self->arithmetic ? "GFLOPS" : "GB/s";
}

double speed_record_rate(const speed_record *self, double seconds) {
    return seconds > 0 ? self->work / seconds / 1e9 : 0;
}

static char *three_digits(double number, const char *unit) {
    int decimals = number >= 99.95 ? 0 : number >= 9.995 ? 1 : number >= 0.1 ? 2 : 3;
    return g_strdup_printf("%.*f%s%s", decimals, number, *unit ? " " : "", unit);
}

char *speed_time_text(double seconds) {
    return seconds >= 0.9995      ? three_digits(seconds, "s")
           : seconds >= 0.9995e-3 ? three_digits(seconds * 1e3, "ms")
                                  : three_digits(seconds * 1e6, "us");
}

char *speed_record_ratio_text(const speed_record *self) {
    return g_strdup_printf("%.2f (%.2f to %.2f)", self->ratio, self->ratio_low, self->ratio_high);
}

char *speed_record_cell(const speed_record *self, int column) {
    double rate = speed_record_rate(self, self->seconds);
    switch (column) {
    case SPEED_OF_SIZE:
        return g_strdup_printf("%.0f", self->size);
    case SPEED_OF_TIME:
        return speed_time_text(self->seconds);
    case SPEED_OF_RATE:
        return three_digits(rate, speed_record_unit(self));
    case SPEED_OF_CEILING:
        return self->ceiling > 0 ? g_strdup_printf("%.1f%%", 1e11 * rate / self->ceiling)
                                 : g_strdup("-");
    case SPEED_OF_OPENBLAS:
        return self->openblas_seconds > 0
                   ? three_digits(speed_record_rate(self, self->openblas_seconds), "")
                   : g_strdup("-");
    case SPEED_OF_HOST:
        return speed_time_text(self->host_seconds);
    case SPEED_OF_FIRST:
        return speed_time_text(self->first_seconds);
    case SPEED_OF_BASELINE:
        return speed_time_text(self->baseline_seconds);
    default:
        return speed_record_ratio_text(self);
    }
}

char *speed_record_describe(const speed_record *self) {
    g_autofree char *time = speed_time_text(self->seconds),
                    *rate = three_digits(speed_record_rate(self, self->seconds),
                                         speed_record_unit(self));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "'%s' takes %s, which is %s.", self->call, time, rate);
    if (self->change != SPEED_NOT_COMPARED) {
        g_autofree char *ratio = speed_record_ratio_text(self),
                        *before = speed_time_text(self->baseline_seconds);
        g_string_append_printf(
            text, "\nThe baseline takes %s. The ratio is %s, from %u pairs of samples.", before,
            ratio, self->samples);
    }
    if (self->cause)
        g_string_append_printf(text, "\nThe likely cause is %s.", self->cause);
    return g_string_free(text, false);
}
