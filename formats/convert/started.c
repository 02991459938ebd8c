#include "formats/convert/started.h"

#include <string.h>

#include "formats/base/text.h"
#include "formats/import/rows/time_cell.h"

#define DAY_MS 86400000
#define DIGITS "0123456789"

enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PART_COUNT };

static int32_t read_digits(const char *text, size_t count) {
    int32_t number = 0;
    for (size_t i = 0; i < count; i++) number = number * 10 + (text[i] - '0');
    return number;
}

/* Returns what follows the seconds, which may be left out; NULL if it is no date and time. */
static const char *read_parts(const char *text, int32_t *parts) {
    static const struct {
        const char *before;
        size_t digits;
        int32_t least, most;
    } RULES[PART_COUNT] = {{NULL, 4, 0, 9998}, {"-", 2, 1, 12}, {"-", 2, 1, 31},
                           {"Tt ", 2, 0, 23},  {":", 2, 0, 59}, {":", 2, 0, 60}};
    for (size_t part = 0; part < PART_COUNT; part++) {
        if (RULES[part].before && (!*text || !strchr(RULES[part].before, *text)))
            return part == SECOND ? text : NULL;
        text += RULES[part].before != NULL;
        if (strspn(text, DIGITS) != RULES[part].digits) return NULL;
        parts[part] = read_digits(text, RULES[part].digits);
        if (parts[part] < RULES[part].least || parts[part] > RULES[part].most) return NULL;
        text += RULES[part].digits;
    }
    return text;
}

static void add_day(int32_t *parts) {
    if (++parts[DAY] <= days_in_month(parts[YEAR], parts[MONTH])) return;
    parts[DAY] = 1;
    parts[YEAR] += parts[MONTH] == 12;
    parts[MONTH] = parts[MONTH] % 12 + 1;
}

bool started_shift(const char *started, Millis delay, Started *shifted) {
    int32_t parts[PART_COUNT] = {0};
    const char *rest = read_parts(started, parts);
    if (!rest || strlen(rest) > 32) return false;
    Millis clock = delay + (Millis)1000 * (parts[HOUR] * 3600 + parts[MINUTE] * 60 + parts[SECOND]);
    const bool had_fraction = *rest == '.' || *rest == ',';
    rest += had_fraction;
    for (Millis worth = 100; had_fraction && worth > 0 && strspn(rest, DIGITS) > 0; worth /= 10) {
        clock += worth * (*rest++ - '0');
    }
    for (; clock >= DAY_MS; clock -= DAY_MS) add_day(parts);
    const int32_t seconds = (int32_t)(clock / 1000), thousandths = (int32_t)(clock % 1000);
    char fraction[8] = "";
    if (had_fraction || thousandths > 0) text_format(fraction, sizeof fraction, ".%03d", thousandths);
    text_format(shifted->text, sizeof shifted->text, "%04d-%02d-%02dT%02d:%02d:%02d%s%s", parts[YEAR],
                parts[MONTH], parts[DAY], seconds / 3600, seconds / 60 % 60, seconds % 60, fraction, rest);
    return true;
}
