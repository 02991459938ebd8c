#include "viewer/cli/row_list.h"

#include <errno.h>
#include <string.h>

#include "formats/base/array.h"
#include "formats/platform/platform.h"
#include "viewer/cli/terminal.h"

#define LINE_BYTES (REPORT_MOST_COLUMNS * (2 * REPORT_CELL_BYTES + 3) + 2)

typedef struct {
    const char *heading, *text;
    bool flush_right;
} TableCell;

typedef struct {
    char line[LINE_BYTES];
    TableCell cells[REPORT_MOST_COLUMNS];
    size_t count;
} TableRow;

bool row_list_take(RowList *list, ReportRows *rows) {
    const size_t length = rows->text.length;
    if (rows->text.failed) {
        errno = ENOMEM;
        list->failed = true;
    } else if (length > 0) {
        if (!list->scratch) list->scratch = platform_open_scratch();
        list->failed |= !list->scratch || fwrite(rows->text.text, 1, length, list->scratch) != length;
    }
    buffer_clear(&rows->text);
    return !list->failed;
}

static bool rewind_list(RowList *list) {
    return !list->failed &&
           (!list->scratch || (fflush(list->scratch) == 0 && platform_seek(list->scratch, 0)));
}

bool row_list_print_json(RowList *list, const char *key) {
    if (!rewind_list(list)) return false;
    printf(",\n\"%s\":[", key);
    const char *before = "\n";
    for (char piece[4096]; list->scratch && fgets(piece, sizeof piece, list->scratch);) {
        const size_t length = strcspn(piece, "\n");
        printf("%s%.*s", before, (int)length, piece);
        before = piece[length] ? ",\n" : "";
    }
    putchar(']');
    return !list->scratch || !ferror(list->scratch);
}

bool row_list_print_text(RowList *list) {
    return rewind_list(list) && (!list->scratch || platform_copy_stream(list->scratch, stdout));
}

static char *cut_at_tab(char **rest) {
    char *start = *rest, *end = start + strcspn(start, "\t");
    *rest = end + (*end != '\0');
    *end = '\0';
    return start;
}

static bool read_row(FILE *file, TableRow *row) {
    if (!fgets(row->line, sizeof row->line, file)) return false;
    row->count = 0;
    for (char *rest = row->line; *rest && *rest != '\n' && row->count < REPORT_MOST_COLUMNS; row->count++) {
        TableCell *cell = &row->cells[row->count];
        cell->flush_right = *rest++ == FLUSH_RIGHT[0];
        cell->heading = cut_at_tab(&rest);
        cell->text = cut_at_tab(&rest);
    }
    return true;
}

/* A column of no width is blank in every row, and is left out. */
static void print_line(const TableRow *row, const size_t *widths, bool headings) {
    size_t owed = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (widths[i] == 0) continue;
        const TableCell *cell = &row->cells[i];
        const char *text = headings ? cell->heading : cell->text;
        const size_t spare = widths[i] - terminal_width(text);
        owed += 2 + (cell->flush_right ? spare : 0);
        if (text[0]) printf("%*s%s", (int)owed, "", text);
        owed = (text[0] ? 0 : owed) + (cell->flush_right ? 0 : spare);
    }
    putchar('\n');
}

bool row_list_print_table(RowList *list, const char *title) {
    if (!rewind_list(list)) return false;
    if (!list->scratch) return true;
    TableRow row;
    size_t widths[REPORT_MOST_COLUMNS] = {0};
    while (read_row(list->scratch, &row)) {
        for (size_t i = 0; i < row.count; i++) {
            const size_t text = terminal_width(row.cells[i].text),
                         heading = terminal_width(row.cells[i].heading);
            if (text > widths[i]) widths[i] = text > heading ? text : heading;
        }
    }
    if (!rewind_list(list)) return false;
    putchar('\n');
    if (title) puts(title);
    for (bool is_first = true; read_row(list->scratch, &row); is_first = false) {
        if (is_first) print_line(&row, widths, true);
        print_line(&row, widths, false);
    }
    return !ferror(list->scratch);
}

bool row_list_fail(Problems *problems) {
    if (errno == ENOMEM) return problems_out_of_memory(problems, NULL);
    return problems_fail(problems, NULL, 0, "cannot keep the rows in a temporary file: %s; check TMPDIR",
                         strerror(errno));
}

void row_list_free(RowList *list) {
    if (list->scratch) fclose(list->scratch);
    *list = (RowList){0};
}
