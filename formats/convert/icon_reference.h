/* An icon that is an image, respelled so that it names the same file from the folder of another replay. */
#pragma once

#include "formats/base/problems.h"
#include "formats/convert/map_reference.h"
#include "formats/replay/record.h"

/* Any other icon stays as it is. So does a path that leads to no file, which may be a game's own use of the
 * key.
 */
Path icon_reference_move(const char *icon, const FolderChange *change);
/* Passes on the record, with its icon moved if it has one. */
bool icon_reference_pass(const Record *record, const FolderChange *change, RecordSink sink,
                         Problems *problems);
