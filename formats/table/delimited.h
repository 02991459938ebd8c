/* The rows of delimited text, once header_find has found where they start. */
#ifndef FORMATS_TABLE_DELIMITED_H
#define FORMATS_TABLE_DELIMITED_H

#include "formats/table/sheet.h"

/* sheet_scan, for delimited text. */
void delimited_scan(Sheet *sheet, RowVisitor *visit, void *context);

#endif
