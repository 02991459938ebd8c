#include "formats/import/rows/preamble.h"

#include <math.h>

#include "formats/base/number.h"
#include "formats/import/rows/cell.h"
#include "formats/import/rows/title.h"

#define WORD_BYTES 32

static size_t count_letters(const char *text) {
    size_t count = 0;
    while (ascii_is_letter(text[count]) || text[count] == '_') count++;
    return count;
}

static bool names_rate(const char *name) {
    ColumnTitle title;
    title_parse(name, &title);
    return title_has_role(&title, ROLE_RATE);
}

/* By the two words before the number and the one after it. A `heart rate` is none. */
static bool is_rate(const char *first, const char *second, const char *after) {
    const char *unit = after + strspn(after, " ");
    if (word_place(unit, count_letters(unit), "fps hz tps") >= 0) return true;
    char both[2 * WORD_BYTES];
    text_format(both, sizeof both, "%s %s", first, second);
    return *second && (names_rate(both) || (!word_is_in(second, "rate") && names_rate(second)));
}

/* A comma after the number is a decimal mark, unless one before it shows that commas separate. */
static const char *scan_rate(const char *at, const char *end, bool follows_comma, double *number) {
    const char *after = number_scan(at, end, number);
    if (!after) return at + 1;
    if (follows_comma || *after != ',' || !ascii_is_digit(after[1])) return after;
    after += 1 + strspn(after + 1, "0123456789");
    cell_number((Cell){at, (uint32_t)(after - at), QUOTING_NONE}, ',', number);
    return after;
}

double preamble_rate_hz(const char *at, const char *end) {
    char words[2][WORD_BYTES] = {"", ""};
    for (const char *start = at; at < end;) {
        const size_t letters = count_letters(at);
        if (letters > 0) {
            memcpy(words[0], words[1], WORD_BYTES);
            text_format(words[1], WORD_BYTES, "%.*s", (int)(letters < WORD_BYTES ? letters : WORD_BYTES - 1),
                        at);
            at += letters;
        } else if (ascii_is_digit(*at)) {
            double number = 0;
            at = scan_rate(at, end, at > start && at[-1] == ',', &number);
            if (number > 0 && isfinite(number) && is_rate(words[0], words[1], at)) return number;
            words[0][0] = words[1][0] = '\0';
        } else if (ascii_is_among(*at++, "\r\n")) {
            words[0][0] = words[1][0] = '\0';
        }
    }
    return 0;
}
