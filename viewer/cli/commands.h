/* The commands, a file each. main.c has checked the number of files, and afterwards checks standard output.
 * `problems` prints to standard error. */
#pragma once

#include "viewer/cli/arguments.h"

typedef enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 } Status;

Status command_view(const Arguments *arguments, Problems *problems);
Status command_info(const Arguments *arguments, Problems *problems);
Status command_query(const Arguments *arguments, Problems *problems);
Status command_check(const Arguments *arguments, Problems *problems);
Status command_convert(const Arguments *arguments, Problems *problems);
Status command_render(const Arguments *arguments, Problems *problems);
Status command_share(const Arguments *arguments, Problems *problems);
Status command_find(const Arguments *arguments, Problems *problems);
Status command_heatmap(const Arguments *arguments, Problems *problems);
Status command_report(const Arguments *arguments, Problems *problems);
