#include "viewer/cli/icon_check.h"

#include "viewer/raster/text.h"
#include "viewer/scene/icon_images.h"

/* Every release of the font has it. */
#define SURE_ICON "flag"

typedef struct {
    Fonts *fonts;
    Names seen;
    const char *file;
    Problems *problems;
} IconCheck;

static bool is_name(const char *icon) {
    return icon && icon[0] && !icon_is_image(icon);
}

static bool names_any_icon(const Replay *replay) {
    for (size_t i = 0; i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        for (size_t k = 0; k < entity->lives.count; k++) {
            if (is_name(entity->lives.items[k].description.icon)) return true;
        }
    }
    for (size_t i = 0; i < replay->events.count; i++) {
        if (is_name(replay->events.items[i].icon)) return true;
    }
    for (size_t i = 0; i < replay->shapes.icons.list.count; i++) {
        if (is_name(replay->shapes.icons.list.items[i])) return true;
    }
    return false;
}

static bool is_known(Fonts *fonts, const char *name) {
    return glyph_draw(NULL, fonts, (ScreenPoint){0, 0}, name, (TextStyle){.size = 24});
}

static bool begin(void *context, const ReplayHeader *header) {
    (void)context;
    (void)header;
    return true;
}

static bool take_record(void *context, const Record *record) {
    IconCheck *check = context;
    Record copy = *record;
    const char *const *icon = record_icon(&copy);
    if (!icon || !is_name(*icon) || names_find(&check->seen, *icon) != NO_INDEX) return true;
    if (!is_known(check->fonts, *icon)) {
        problems_depart(check->problems, check->file, record->line,
                        "the icon \"%.80s\" is drawn as a plain dot: it is neither a Material Icons name nor "
                        "the path of an image",
                        *icon);
    }
    return names_add(&check->seen, *icon) != NO_INDEX || problems_out_of_memory(check->problems, check->file);
}

static void check_names(const Match *match, Source *source, Problems *problems) {
    Problems told_before = {0};
    IconCheck check = {fonts_open(&told_before), .file = source_name(source), .problems = problems};
    if (check.fonts && is_known(check.fonts, SURE_ICON)) {
        load_records(source, &match->options.load, (RecordSink){begin, take_record, .context = &check},
                     &(LoadOutcome){0}, &told_before);
    } else {
        problems_note(problems, check.file, 0,
                      "its icons' names were not checked, since the Material Icons font is not installed");
    }
    if (check.fonts) fonts_close(check.fonts);
    names_free(&check.seen);
}

void icon_check(const Match *match, Source *source, Problems *problems) {
    if (names_any_icon(&match->replay)) check_names(match, source, problems);
    IconImages images = {0};
    icon_images_update(&images, match, problems);
    icon_images_free(&images);
}
