#include "formats/json/json_scan.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/base/number.h"

#define DIGITS_A_DOUBLE_HOLDS 15
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

typedef struct {
    const char *at, *end;
    const char *copied; /* everything before this is in the clean copy */
    JsonOptions options;
    JsonScan *scan;
    JsonOutcome *outcome;
} Scanner;

static bool stop(Scanner *scanner, JsonStatus status, const char *cause) {
    scanner->outcome->status = status;
    text_copy(scanner->outcome->cause, sizeof scanner->outcome->cause, cause);
    return false;
}

static bool run_out(Scanner *scanner) {
    scanner->at = scanner->end;
    return stop(scanner, JSON_UNFINISHED, "the JSON is cut off");
}

static bool fail_expecting(Scanner *scanner, const char *expected) {
    if (scanner->at == scanner->end) return run_out(scanner);
    const uint8_t found = (uint8_t)*scanner->at;
    char cause[sizeof scanner->outcome->cause];
    if (found >= ' ' && found < 0x7f) {
        text_format(cause, sizeof cause, "expected %s but found `%c`", expected, found);
    } else {
        text_format(cause, sizeof cause, "expected %s but found the byte 0x%02x", expected, found);
    }
    return stop(scanner, JSON_MALFORMED, cause);
}

/* Brings the clean copy up to here, then gives it `replacement` in place of the next `length` bytes. */
static bool replace(Scanner *scanner, size_t length, const char *replacement) {
    JsonScan *scan = scanner->scan;
    const size_t kept = (size_t)(scanner->at - scanner->copied), added = strlen(replacement);
    if (!ARRAY_RESERVE(scan->clean, scan->clean.count + kept + added + 256)) {
        return stop(scanner, JSON_OUT_OF_MEMORY, "out of memory");
    }
    memcpy(scan->clean.items + scan->clean.count, scanner->copied, kept);
    memcpy(scan->clean.items + scan->clean.count + kept, replacement, added + 1);
    scan->clean.count += kept + added;
    scanner->copied = scanner->at += length;
    return true;
}

static bool mend(Scanner *scanner, size_t length, const char *replacement) {
    if (scanner->outcome->mended_line == 0) scanner->outcome->mended_line = scanner->outcome->line;
    return replace(scanner, length, replacement);
}

static void skip_space(Scanner *scanner) {
    for (; scanner->at < scanner->end && json_is_space(*scanner->at); scanner->at++) {
        scanner->outcome->line += *scanner->at == '\n';
    }
}

static bool next_is(const Scanner *scanner, char letter) {
    return scanner->at < scanner->end && *scanner->at == letter;
}

static bool take(Scanner *scanner, char letter) {
    const bool found = next_is(scanner, letter);
    scanner->at += found;
    return found;
}

int32_t json_escaped_unit(const char *at, const char *end) {
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u') return -1;
    int32_t unit = 0;
    for (size_t i = 2; i < 6; i++) {
        const int32_t lower = at[i] | 0x20;
        const bool is_digit = at[i] >= '0' && at[i] <= '9';
        if (!is_digit && (lower < 'a' || lower > 'f')) return -1;
        unit = unit * 16 + (is_digit ? at[i] - '0' : lower - 'a' + 10);
    }
    return unit;
}

static bool scan_escape(Scanner *scanner) {
    const char *at = scanner->at;
    if (scanner->end - at < 2 || (at[1] == 'u' && scanner->end - at < 6)) return run_out(scanner);
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        scanner->at += 2;
        return true;
    }
    const int32_t unit = json_escaped_unit(at, scanner->end);
    if (unit < 0) return stop(scanner, JSON_MALFORMED, "a text has a bad escape; write a backslash as \\\\");
    const bool is_pair = unit >> 10 == 0x36 && (json_escaped_unit(at + 6, scanner->end) & 0xfc00) == 0xdc00;
    if (!is_pair && (unit == 0 || (unit & 0xf800) == 0xd800)) return mend(scanner, 6, REPLACEMENT_CHARACTER);
    scanner->at += is_pair ? 12 : 6;
    return true;
}

static bool scan_unusual_character(Scanner *scanner) {
    const uint8_t byte = (uint8_t)*scanner->at;
    if (byte == '\\') return scan_escape(scanner);
    if (byte == '\n' || byte == '\r') return stop(scanner, JSON_MALFORMED, "a text has no closing quote");
    if (byte == 0) return fail_expecting(scanner, "a closing quote");
    if (byte < ' ') return mend(scanner, 1, (const char[]){(char)byte, '\0'});
    uint32_t code_point = 0;
    const size_t length = utf8_decode(scanner->at, (size_t)(scanner->end - scanner->at), &code_point);
    scanner->at += length;
    return length > 0 || mend(scanner, 1, REPLACEMENT_CHARACTER);
}

static bool scan_text(Scanner *scanner) {
    for (scanner->at++; scanner->at < scanner->end;) {
        const uint8_t byte = (uint8_t)*scanner->at;
        if (byte >= ' ' && byte < 0x80 && byte != '\\') {
            scanner->at++;
            if (byte == '"') return true;
        } else if (!scan_unusual_character(scanner)) {
            return false;
        }
    }
    return run_out(scanner);
}

static bool scan_digits(Scanner *scanner) {
    const char *start = scanner->at;
    while (scanner->at < scanner->end && *scanner->at >= '0' && *scanner->at <= '9') scanner->at++;
    return scanner->at > start || fail_expecting(scanner, "a digit");
}

static bool scan_number(Scanner *scanner, JsonMark *mark) {
    const char *start = scanner->at;
    take(scanner, '-');
    if (!take(scanner, '0') && !scan_digits(scanner)) return false;
    if (take(scanner, '.') && !scan_digits(scanner)) return false;
    if (take(scanner, 'e') || take(scanner, 'E')) {
        if (!take(scanner, '+')) take(scanner, '-');
        if (!scan_digits(scanner)) return false;
    }
    const size_t length = (size_t)(scanner->at - start);
    number_scan(start, scanner->at, &mark->number);
    if (length > DIGITS_A_DOUBLE_HOLDS || isinf(mark->number)) {
        mark->spelling = start;
        mark->spelling_length = (uint32_t)length;
    }
    scanner->at = start;
    return replace(scanner, length, "0");
}

static bool scan_word(Scanner *scanner, JsonMark *mark) {
    static const struct {
        const char *spelling;
        double number; /* 0 for JSON's own words */
    } WORDS[] = {{"true", 0},         {"false", 0},           {"null", 0},
                 {"nan", NAN},        {"-nan", NAN},          {"inf", INFINITY},
                 {"-inf", -INFINITY}, {"infinity", INFINITY}, {"-infinity", -INFINITY}};
    char word[12] = "";
    size_t length = 0;
    for (const char *at = scanner->at; at < scanner->end && length + 1 < sizeof word; at++) {
        if (*at != '-' && ((*at | 0x20) < 'a' || (*at | 0x20) > 'z')) break;
        word[length++] = *at;
    }
    const bool touches_end = scanner->at + length == scanner->end;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        const bool is_json = WORDS[i].number == 0;
        if (is_json && text_equal(word, WORDS[i].spelling)) return replace(scanner, length, word);
        if (is_json || !text_equal_folded(word, WORDS[i].spelling)) continue;
        if (!scanner->options.allow_nan) return stop(scanner, JSON_MALFORMED, "JSON has no NaN or infinity");
        mark->number = WORDS[i].number;
        return replace(scanner, length, "0");
    }
    for (size_t i = 0; touches_end && i < COUNT_OF(WORDS); i++) {
        if (text_contains_folded(WORDS[i].spelling, word)) return run_out(scanner);
    }
    return fail_expecting(scanner, "a value");
}

static bool scan_key(Scanner *scanner) {
    if (!next_is(scanner, '"')) return fail_expecting(scanner, "a key in double quotes");
    if (!scan_text(scanner)) return false;
    skip_space(scanner);
    return take(scanner, ':') || fail_expecting(scanner, "`:`");
}

static bool scan_value(Scanner *scanner, int32_t depth);

static bool scan_container(Scanner *scanner, int32_t depth) {
    if (depth > LIMIT_NESTING) {
        text_format(scanner->outcome->cause, sizeof scanner->outcome->cause,
                    "the nesting is deeper than the limit of %d levels", LIMIT_NESTING);
        scanner->outcome->status = JSON_TOO_DEEP;
        return false;
    }
    const bool is_object = *scanner->at++ == '{';
    const char closer = is_object ? '}' : ']';
    skip_space(scanner);
    if (take(scanner, closer)) return true;
    for (;;) {
        if ((is_object && !scan_key(scanner)) || !scan_value(scanner, depth)) return false;
        skip_space(scanner);
        if (take(scanner, closer)) return true;
        if (!take(scanner, ',')) return fail_expecting(scanner, is_object ? "`,` or `}`" : "`,` or `]`");
        skip_space(scanner);
        if (next_is(scanner, closer)) {
            return stop(scanner, JSON_MALFORMED, "JSON allows no comma after the last item; remove it");
        }
    }
}

static bool scan_value(Scanner *scanner, int32_t depth) {
    skip_space(scanner);
    if (scanner->at == scanner->end) return run_out(scanner);
    JsonScan *scan = scanner->scan;
    const int64_t line = scanner->outcome->line;
    if (!ARRAY_RESERVE(scan->marks, scan->marks.count + 16)) {
        return stop(scanner, JSON_OUT_OF_MEMORY, "out of memory");
    }
    JsonMark *mark = &scan->marks.items[scan->marks.count++];
    *mark = (JsonMark){.line = line < INT32_MAX ? (int32_t)line : 0};
    if (next_is(scanner, '{') || next_is(scanner, '[')) return scan_container(scanner, depth + 1);
    if (next_is(scanner, '"')) return scan_text(scanner);
    const char *digit = scanner->at + next_is(scanner, '-');
    const bool is_number = digit < scanner->end && *digit >= '0' && *digit <= '9';
    return is_number ? scan_number(scanner, mark) : scan_word(scanner, mark);
}

bool json_scan(JsonScan *scan, const char *text, size_t length, JsonOptions options, JsonOutcome *outcome) {
    *outcome = (JsonOutcome){.line = options.first_line > 0 ? options.first_line : 1};
    Scanner scanner = {text, text + length, text, options, scan, outcome};
    bool whole = scan_value(&scanner, options.depth) && replace(&scanner, 0, "");
    if (whole && !options.prefix) {
        skip_space(&scanner);
        whole = scanner.at == scanner.end || fail_expecting(&scanner, "nothing after the end of the JSON");
    }
    outcome->length = (size_t)(scanner.at - text);
    assert(outcome->length <= length);
    return whole;
}

void json_scan_free(JsonScan *scan) {
    ARRAY_FREE(scan->clean);
    ARRAY_FREE(scan->marks);
}
