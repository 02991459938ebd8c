#include "formats/import/rows/time_cell.h"

#include <math.h>

#include "formats/base/number.h"

#define LAST_DAY_OF_9999 2932896

static bool take(const char **at, const char *letters) {
    const bool found = ascii_is_among(**at, letters);
    *at += found;
    return found;
}

static bool take_word(const char **at, const char *word) {
    const size_t length = strlen(word);
    const bool found = strlen(*at) >= length && word_place(*at, length, word) == 0;
    *at += found ? length : 0;
    return found;
}

/* Returns how many digits there were. */
static int32_t take_digits(const char **at, int32_t most, int32_t *value) {
    int32_t count = 0;
    for (*value = 0; count < most && ascii_is_digit(**at); count++) *value = *value * 10 + (*(*at)++ - '0');
    return count;
}

static double take_fraction(const char **at) {
    double digits = 0, scale = 1;
    for (; ascii_is_digit(**at); ++*at) {
        digits = digits * 10 + (**at - '0');
        scale *= 10;
    }
    return digits / scale;
}

int32_t days_in_month(int32_t year, int32_t month) {
    static const int32_t DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month - 1] + (month == 2 && is_leap);
}

static int32_t days_before_year(int32_t year) {
    const int32_t past = year - 1;
    return past * 365 + past / 4 - past / 100 + past / 400 - 719162;
}

static double date_seconds(int32_t year, int32_t month, int32_t day) {
    while (--month > 0) day += days_in_month(year, month);
    return (days_before_year(year) + day - 1) * DAY_S;
}

/* Year first; or last, and then the day comes first unless slashes put the month there. The wrong choice
 * shows only across midnight, as a jump of weeks. */
static bool take_date(const char **text, TimeCell *moment) {
    const char *at = *text;
    int32_t first = 0, second = 0, third = 0;
    const int32_t first_digits = take_digits(&at, 8, &first);
    const char separator[] = {*at, '\0'};
    int32_t year = first / 10000, month = first / 100 % 100, day = first % 100;
    bool month_first = false;
    if (first_digits != 8 || *at != 'T') {
        if (!first_digits || !take(&at, "-/.") || !take_digits(&at, 2, &second) || !take(&at, separator))
            return false;
        const int32_t third_digits = take_digits(&at, 4, &third);
        if (first_digits != 4 && third_digits != 4) return false;
        month_first = first_digits != 4 && separator[0] == '/' && first <= 12;
        year = first_digits == 4 ? first : third;
        month = month_first ? first : second;
        day = first_digits == 4 ? third : month_first ? second : first;
    }
    if (month < 1 || month > 12 || day < 1 || day > days_in_month(year, month)) return false;
    moment->value = date_seconds(year, month, day);
    if (month_first && day <= 12)
        moment->day_first_shift_s = date_seconds(year, second, first) - moment->value;
    *text = at;
    return true;
}

static bool take_time_of_day(const char **at, double *seconds) {
    int32_t hour = 0, minute = 0, second = 0;
    if (!take_digits(at, 2, &hour)) return false;
    take(at, ":.-");
    if (take_digits(at, 2, &minute) != 2) return false;
    if (take(at, ":.") || (ascii_is_digit(**at)) || ((*at)[-3] == '-' && take(at, "-")))
        take_digits(at, 2, &second);
    const double fraction = take(at, ".,:") ? take_fraction(at) : 0;
    take(at, " ");
    if (take_word(at, "am")) hour %= 12;
    if (take_word(at, "pm")) hour = hour % 12 + 12;
    *seconds = hour * 3600 + minute * 60 + second + fraction;
    return hour <= 24 && minute < 60 && second <= 60;
}

static bool read_date(const char *at, TimeCell *moment) {
    double time_s = 0;
    if (!take_date(&at, moment)) return false;
    if (take(&at, "Tt _-,")) {
        take(&at, " ");
        if (!take_time_of_day(&at, &time_s)) return false;
    }
    take(&at, " ");
    bool has_zone = take(&at, "Zz") || take_word(&at, "utc") || take_word(&at, "gmt");
    const int32_t sign = *at == '-' ? -1 : 1;
    if (take(&at, "+-")) {
        int32_t hours = 0, minutes = 0;
        if (!take_digits(&at, 2, &hours)) return false;
        take(&at, ":");
        take_digits(&at, 2, &minutes);
        time_s -= sign * (hours * 3600 + minutes * 60);
        has_zone = true;
    }
    moment->value += time_s;
    moment->form = has_zone ? TIME_FORM_UTC_DATE : TIME_FORM_LOCAL_DATE;
    return *at == '\0';
}

/* m:ss or h:mm:ss, with a fraction after a point or comma, or milliseconds after a last colon. */
static bool read_clock(const char *at, TimeCell *moment) {
    const bool negative = take(&at, "-");
    int32_t field = 0, fields = 1;
    if (!take_digits(&at, 9, &field)) return false;
    double seconds = field, fraction = 0;
    while (fraction == 0 && take(&at, ":")) {
        const int32_t digits = take_digits(&at, 3, &field);
        if (digits == 3 && fields > 1 && *at == '\0') {
            fraction = field / 1000.0;
            break;
        }
        if (digits == 0 || field > 60 || ++fields > 3) return false;
        seconds = seconds * 60 + field;
    }
    if (take(&at, ".,")) fraction = take_fraction(&at);
    take(&at, " ");
    const bool is_morning = take_word(&at, "am"), is_evening = take_word(&at, "pm");
    if (is_morning || is_evening) {
        seconds = fmod(fields == 2 ? seconds * 60 : seconds, DAY_S / 2) + (is_evening ? DAY_S / 2 : 0);
    }
    take(&at, "Z");
    *moment = (TimeCell){(negative ? -1 : 1) * (seconds + fraction), TIME_FORM_CLOCK, 0};
    return fields > 1 && *at == '\0';
}

/* 0 days 00:01:24.2, as pandas writes a span of time. */
static bool read_span(const char *at, TimeCell *moment) {
    int32_t days = 0;
    if (!take_digits(&at, 4, &days) || !take(&at, " ") || !take_word(&at, "days") || !take(&at, " "))
        return false;
    if (!read_clock(at, moment)) return false;
    moment->value += days * DAY_S;
    return true;
}

/* 1.5s or 40 ms. */
static bool read_with_unit(const char *text, TimeCell *moment) {
    const char *at = number_scan(text, text + strlen(text), &moment->value);
    if (!at || !isfinite(moment->value)) return false;
    take(&at, " ");
    if (word_is_in(at, "ms")) moment->value /= 1000;
    moment->form = TIME_FORM_CLOCK;
    return word_is_in(at, "s sec ms");
}

/* 20240301120059, perhaps with three more digits or a fraction. No epoch time is of that size. */
static bool read_compact_date(Cell cell, TimeCell *moment) {
    char text[64];
    TimeCell date = {0};
    if (cell.length < 14 || cell.length > 30) return false;
    const int rest = (int)cell.length - 14;
    text_format(text, sizeof text, "%.8sT%.6s%s%.*s", cell.text, cell.text + 8,
                rest > 0 && ascii_is_digit(cell.text[14]) ? "." : "", rest, cell.text + 14);
    if (!read_date(text, &date)) return false;
    *moment = date;
    return true;
}

static bool has_size_of_compact_date(double value) {
    return (value > 1.97e13 && value < 2.1e13) || (value > 1.97e16 && value < 2.1e16);
}

CellResult time_cell_read(Cell cell, char mark, TimeCell *moment) {
    *moment = (TimeCell){0};
    const CellResult result = cell_number(cell, mark, &moment->value);
    if (result == CELL_READ && !isfinite(moment->value)) return CELL_BAD;
    if (result == CELL_READ && has_size_of_compact_date(moment->value))
        read_compact_date(cell_trimmed(cell), moment);
    if (result != CELL_BAD) return result;
    char text[64];
    cell = cell_trimmed(cell);
    if (cell.length > 2 && cell.text[0] == '[' && cell.text[cell.length - 1] == ']') {
        cell = (Cell){cell.text + 1, cell.length - 2, cell.quoting};
    }
    if (cell.length >= sizeof text) return CELL_BAD;
    memcpy(text, cell.text, cell.length);
    text[cell.length] = '\0';
    return read_date(text, moment) || read_clock(text, moment) || read_span(text, moment) ||
                   read_with_unit(text, moment)
               ? CELL_READ
               : CELL_BAD;
}

TimeText time_cell_format(TimeCell date) {
    TimeText out = {""};
    if (!(date.value >= 0 && date.value < LAST_DAY_OF_9999 * DAY_S)) return out;
    const int64_t unix_ms = llround(date.value * 1000);
    const int32_t ms = (int32_t)(unix_ms % 86400000);
    int32_t day = (int32_t)(unix_ms / 86400000), year = 1970 + day / 366, month = 1;
    while (days_before_year(year + 1) <= day) year++;
    for (day -= days_before_year(year); day >= days_in_month(year, month); month++)
        day -= days_in_month(year, month);
    text_format(out.text, sizeof out.text, "%04d-%02d-%02dT%02d:%02d:%02d.%03d%s", year, month, day + 1,
                ms / 3600000, ms / 60000 % 60, ms / 1000 % 60, ms % 1000,
                date.form == TIME_FORM_UTC_DATE ? "Z" : "");
    return out;
}
