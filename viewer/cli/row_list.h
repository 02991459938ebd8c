/* A report's rows, waiting in a scratch file so that memory does not grow with the number of matches. */
#pragma once

#include <stdio.h>

#include "formats/base/problems.h"
#include "viewer/analysis/batch/report_rows.h"

/* A zeroed one is empty. */
typedef struct {
    FILE *scratch;
    bool failed;
} RowList;

/* Moves the rows to the end of the list. False on failure, with the reason in errno. */
bool row_list_take(RowList *list, ReportRows *rows);
/* Print to standard output: `,"key":[...]`, or a table under any title, which an empty list leaves out. */
bool row_list_print_json(RowList *list, const char *key);
bool row_list_print_table(RowList *list, const char *title);
/* As they were written. */
bool row_list_print_text(RowList *list);
/* Reports the reason in errno. Returns false. */
bool row_list_fail(Problems *problems);
void row_list_free(RowList *list);
