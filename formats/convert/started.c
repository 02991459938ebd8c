#include "formats/convert/started.h"

#include <string.h>

#include "formats/base/date.h"
#include "formats/base/text.h"

bool started_shift(const char *started, Millis delay, Started *shifted) {
    const size_t to_minutes = strlen("2026-03-01T14:05"), to_seconds = strlen("2026-03-01T14:05:09");
    if (strlen(started) < to_minutes || started[4] != '-' || started[13] != ':') return false;

    /* The zone, and any digits past the thousandths, are kept as they were written. */
    const size_t length = started[to_minutes] == ':' ? to_seconds : to_minutes;
    char head[32];
    Date date;
    text_copy(head, length + 1, started);
    if (strlen(head) < length || !date_parse(head, &date) || date.has_zone) return false;
    const char *rest = started + length;
    if (strlen(rest) > 32) return false;

    Millis since_1970 = (Millis)date.seconds * 1000 + delay;
    const bool had_fraction = *rest == '.' || *rest == ',';
    rest += had_fraction;
    for (Millis worth = 100; had_fraction && worth > 0 && ascii_is_digit(*rest); worth /= 10) {
        since_1970 += worth * (*rest++ - '0');
    }
    TimeText text = date_format_any(since_1970, false);
    if (!had_fraction && since_1970 % 1000 == 0) text.text[to_seconds] = '\0';
    text_format(shifted->text, sizeof shifted->text, "%s%s", text.text, rest);
    return true;
}
