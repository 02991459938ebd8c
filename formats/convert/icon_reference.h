/* An icon that is an image, respelled so that it names the same file from the folder of another replay. */
#pragma once

#include "formats/base/problems.h"
#include "formats/convert/map_reference.h"
#include "formats/replay/record.h"

/* Any other icon stays as it is. So does a path that leads to no file, which may be a game's own use of the
 * key.
 */
Path icon_reference_move(const char *icon, const FolderChange *change);

typedef Path IconRenamer(void *context, const char *icon);

/* Passes on the record, with its icon renamed if that is an image. */
bool icon_reference_pass(const Record *record, IconRenamer *rename, void *context, RecordSink sink,
                         Problems *problems);
