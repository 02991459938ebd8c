#include "formats/convert/icon_reference.h"

#include <string.h>

#include "formats/json/json.h"
#include "formats/platform/platform.h"

Path icon_reference_move(const char *icon, const FolderChange *change) {
    const bool is_image = icon_is_image(icon) && !path_is_absolute(icon) &&
                          platform_file_facts(path_join(change->from.text, icon).text).kind == FILE_REGULAR;
    const Path moved = is_image ? map_reference_move(icon, change) : path_from(icon);
    return moved.text[0] && strlen(moved.text) <= LIMIT_NAME_BYTES ? moved : path_from(icon);
}

/* The record's own text is edited too, since it may have members that we do not know. */
static bool pass_respelled(Record *record, const char *icon, RecordSink sink, Problems *problems) {
    JsonOutcome outcome;
    cJSON *tree = json_parse(record->json, record->json_length, (JsonOptions){0}, &outcome);
    cJSON *member = (cJSON *)json_member(tree, "icon");
    TextBuffer json = {.failed = !member || !cJSON_SetValuestring(member, icon)};
    json_write_tree(&json, tree);
    record->json = json.text;
    record->json_length = json.length;
    const bool passed =
        json.failed ? problems_out_of_memory(problems, NULL) : sink.record(sink.context, record);
    buffer_free(&json);
    cJSON_Delete(tree);
    return passed;
}

bool icon_reference_pass(const Record *record, IconRenamer *rename, void *context, RecordSink sink,
                         Problems *problems) {
    Record changed = *record;
    const char **icon = record_icon(&changed);
    if (!icon || !icon_is_image(*icon)) return sink.record(sink.context, record);
    const Path moved = rename(context, *icon);
    if (text_equal(moved.text, *icon)) return sink.record(sink.context, record);
    *icon = moved.text;
    return changed.json ? pass_respelled(&changed, moved.text, sink, problems)
                        : sink.record(sink.context, &changed);
}
