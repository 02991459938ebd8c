#include "formats/base/repeat_filter.h"

static void hear(void *context, Severity severity, const char *message) {
    RepeatFilter *filter = context;
    if (severity != SEVERITY_ERROR) {
        if (++filter->heard <= filter->passed_on) return;
        filter->passed_on++;
    }
    problems_add(filter->outlet, severity, NULL, 0, "%s", message);
}

Problems *repeat_filter_rewind(RepeatFilter *filter, Problems *outlet) {
    filter->inlet = (Problems){.listener = hear, .context = filter};
    filter->outlet = outlet;
    filter->heard = 0;
    return &filter->inlet;
}
