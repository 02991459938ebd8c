#include "formats/base/date.h"

#include <math.h>
#include <string.h>

#include "formats/base/text.h"

#define DAY_MS 86400000
#define LAST_DAY_OF_9999 2932896

static bool take(const char **at, const char *letters) {
    const bool found = **at != '\0' && strchr(letters, **at);
    *at += found;
    return found;
}

static bool take_word(const char **at, const char *word) {
    size_t length = 0;
    for (; word[length]; length++) {
        if ((*at)[length] != word[length] && (*at)[length] != word[length] - 'a' + 'A') return false;
    }
    *at += length;
    return true;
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

static int32_t days_in_month(int32_t year, int32_t month) {
    static const int32_t DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month - 1] + (month == 2 && is_leap);
}

static int32_t days_before_year(int32_t year) {
    const int32_t past =
        year + 399; /* a whole cycle of leap years on, so that year 0 divides as the rest do */
    return past * 365 + past / 4 - past / 100 + past / 400 - 865259;
}

static double date_seconds(int32_t year, int32_t month, int32_t day) {
    while (--month > 0) day += days_in_month(year, month);
    return (days_before_year(year) + day - 1) * DAY_S;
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

/* A name of three letters or more from `names`, and a point after it. Returns its place from 1, or 0. */
static int32_t take_name(const char **at, const char *const *names, int32_t count) {
    char word[12] = "";
    size_t length = 0;
    for (; length + 1 < sizeof word && ((*at)[length] | 0x20) >= 'a' && ((*at)[length] | 0x20) <= 'z';
         length++)
        word[length] = (char)((*at)[length] | 0x20);
    for (int32_t i = 0; length >= 3 && i < count; i++) {
        if (!text_after(names[i], word)) continue;
        *at += length + ((*at)[length] == '.');
        return i + 1;
    }
    return 0;
}

static void skip_joints(const char **at) {
    *at += strspn(*at, " ,-/.");
}

/* `1 Mar 2024`, `March 1st, 2024` or `2024-Mar-01`, perhaps after the day of the week. C's own form has the
 * time before the year, and then that goes to `*time_s`. */
static bool take_named_date(const char **text, Date *date, double *time_s) {
    static const char *const WEEKDAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                           "friday", "saturday", "sunday"};
    static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    const char *at = *text;
    int32_t day = 0, month = 0, year = 0;
    if (take_name(&at, WEEKDAYS, 7)) skip_joints(&at);
    for (int32_t part = 0; part < 3; part++) {
        if (part > 0) skip_joints(&at);
        if (part == 2 && at[0] && at[1] && (at[1] == ':' || at[2] == ':') && year == 0 &&
            !take_time_of_day(&at, time_s))
            return false;
        int32_t number = 0;
        const int32_t digits = take_digits(&at, 4, &number);
        if (digits == 0) month = take_name(&at, MONTHS, 12);
        if (digits == 0 && month == 0) return false;
        if (digits == 0) continue;
        const bool is_year = digits == 4 || day > 0;
        *(is_year ? &year : &day) = is_year && digits == 2 ? 2000 + number : number;
        if (!is_year && !take_word(&at, "st") && !take_word(&at, "nd") && !take_word(&at, "rd"))
            take_word(&at, "th");
    }
    if (month == 0 || year < 1000 || day < 1 || day > days_in_month(year, month)) return false;
    date->seconds = date_seconds(year, month, day);
    *text = at;
    return true;
}

/* Year first; or last, and then the day comes first unless slashes put the month there. The wrong choice
 * shows only across midnight, as a jump of weeks. */
static bool take_date(const char **text, Date *date) {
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
    date->seconds = date_seconds(year, month, day);
    if (month_first && day <= 12) date->day_first_shift_s = date_seconds(year, second, first) - date->seconds;
    *text = at;
    return true;
}

bool date_parse(const char *at, Date *date) {
    *date = (Date){0};
    double time_s = 0;
    if (!take_date(&at, date) && !take_named_date(&at, date, &time_s)) return false;
    if (take(&at, "Tt _-,:")) {
        take(&at, " ");
        if (!take_time_of_day(&at, &time_s)) return false;
    }
    take(&at, " ");
    date->has_zone = take(&at, "Zz") || take_word(&at, "utc") || take_word(&at, "gmt");
    const int32_t sign = *at == '-' ? -1 : 1;
    if (take(&at, "+-")) {
        int32_t hours = 0, minutes = 0;
        if (!take_digits(&at, 2, &hours)) return false;
        take(&at, ":");
        take_digits(&at, 2, &minutes);
        time_s -= sign * (hours * 3600 + minutes * 60);
        date->has_zone = true;
    }
    date->seconds += time_s;
    return *at == '\0';
}

/* m:ss or h:mm:ss, with a fraction after a point or comma, or milliseconds after a last colon. */
static bool read_clock(const char *at, double *total_s) {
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
    *total_s = (negative ? -1 : 1) * (seconds + fraction);
    return fields > 1 && *at == '\0';
}

bool date_parse_clock(const char *text, double *seconds) {
    const char *at = text;
    int32_t days = 0;
    const bool has_days =
        take_digits(&at, 4, &days) && take(&at, " ") && take_word(&at, "days") && take(&at, " ");
    if (!read_clock(has_days ? at : text, seconds)) return false;
    if (has_days) *seconds += days * DAY_S;
    return true;
}

bool date_parse_compact(const char *digits, size_t length, Date *date) {
    if (length < 14 || length > 30) return false;
    char text[64];
    const int rest = (int)length - 14;
    text_format(text, sizeof text, "%.8sT%.6s%s%.*s", digits, digits + 8,
                rest > 0 && ascii_is_digit(digits[14]) ? "." : "", rest, digits + 14);
    return date_parse(text, date);
}

TimeText date_format_any(Millis since_1970, bool is_utc) {
    const int32_t ms = (int32_t)((since_1970 % DAY_MS + DAY_MS) % DAY_MS);
    int32_t day = (int32_t)((since_1970 - ms) / DAY_MS), month = 1;
    int32_t year = 1969 + day / (day < 0 ? 365 : 366); /* never too late */
    while (days_before_year(year + 1) <= day) year++;
    for (day -= days_before_year(year); day >= days_in_month(year, month); month++)
        day -= days_in_month(year, month);
    TimeText out;
    text_format(out.text, sizeof out.text, "%04d-%02d-%02dT%02d:%02d:%02d.%03d%s", year, month, day + 1,
                ms / 3600000, ms / 60000 % 60, ms / 1000 % 60, ms % 1000, is_utc ? "Z" : "");
    return out;
}

TimeText date_format(double seconds, bool is_utc) {
    if (!(seconds >= 0 && seconds < LAST_DAY_OF_9999 * DAY_S)) return (TimeText){""};
    return date_format_any(llround(seconds * 1000), is_utc);
}
