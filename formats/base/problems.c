#include "formats/base/problems.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "formats/base/limits.h"

void problems_add(Problems *problems, Severity severity, const char *file, int64_t line, const char *format,
                  ...) {
    const bool is_first = problems->counts[severity]++ == 0;
    if (!is_first && !problems->listener) return;

    char cause[PROBLEM_BYTES], placed[LIMIT_PATH_BYTES + 2 * PROBLEM_BYTES], printable[sizeof placed];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    if (file && line > 0) {
        text_format(placed, sizeof placed, "%s:%" PRId64 ": %s", file, line, cause);
    } else {
        text_format(placed, sizeof placed, "%s%s%s", file ? file : "", file ? ": " : "", cause);
    }
    text_copy_printable(printable, sizeof printable, placed);
    if (is_first) text_copy(problems->first[severity], PROBLEM_BYTES, printable);
    if (problems->listener) problems->listener(problems->context, severity, printable);
}

static void pass_on_softly(void *context, Severity severity, const char *message) {
    const Softening *softening = context;
    const bool is_error = severity == SEVERITY_ERROR;
    problems_add(softening->target, is_error ? SEVERITY_WARNING : severity, NULL, 0, "%s%s", message,
                 is_error ? softening->consequence : "");
}

Problems problems_softened(Softening *softening) {
    return (Problems){.listener = pass_on_softly, .context = softening};
}

static void pass_errors(void *target, Severity severity, const char *message) {
    if (severity == SEVERITY_ERROR) problems_fail(target, NULL, 0, "%s", message);
}

Problems problems_errors_only(Problems *target) {
    return (Problems){.listener = pass_errors, .context = target};
}
