#include "formats/base/millis.h"

#include <inttypes.h>
#include <string.h>

#include "formats/base/geometry.h"
#include "formats/base/number.h"
#include "formats/base/text.h"

Millis millis_from_seconds(double seconds) {
    if (isnan(seconds)) return 0;
    /* 1.0005 is stored a hair under the half that was written; the nudge rounds it as written. */
    const double nudged = seconds * 1000.0 + 0.5 + 1e-6;
    return (Millis)floor(clamp(nudged, (double)-MILLIS_FOREVER, (double)MILLIS_FOREVER));
}

bool millis_parse(const char *text, Millis *t) {
    const char *end = text + strlen(text);
    const bool negative = *text == '-';
    double seconds = 0;
    text += negative;
    for (int32_t field = 0; field < 3; field++) {
        double value = 0;
        if (*text == '-' || *text == '+') return false;
        text = number_scan(text, end, &value);
        if (!text || !isfinite(value) || (field > 0 && value >= 60)) return false;
        seconds = seconds * 60 + value;
        if (text == end) {
            *t = millis_from_seconds(negative ? -seconds : seconds);
            return true;
        }
        if (*text++ != ':' || value != floor(value)) return false;
    }
    return false;
}

TimeText millis_format(Millis t, int32_t decimals) {
    const char *sign = t < 0 ? "-" : "";
    const Millis size = t < 0 ? -t : t;
    const int64_t hours = size / 3600000;
    const int32_t minutes = (int32_t)(size / 60000 % 60), seconds = (int32_t)(size / 1000 % 60);
    const int32_t thousandths = (int32_t)(size % 1000);
    TimeText out;
    if (hours > 0) {
        text_format(out.text, sizeof out.text, "%s%" PRId64 ":%02d:%02d.%03d", sign, hours, minutes, seconds,
                    thousandths);
    } else {
        text_format(out.text, sizeof out.text, "%s%d:%02d.%03d", sign, minutes, seconds, thousandths);
    }
    if (decimals < 3) out.text[strlen(out.text) - (decimals > 0 ? 3 - decimals : 4)] = '\0';
    return out;
}

size_t millis_count_until(const void *items, size_t count, size_t item_size, Millis t) {
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        Millis found;
        memcpy(&found, (const char *)items + middle * item_size, sizeof found);
        if (found <= t) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int millis_compare(const void *left, const void *right) {
    const Millis p = *(const Millis *)left, q = *(const Millis *)right;
    return (p > q) - (p < q);
}
