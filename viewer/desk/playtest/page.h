/* The Playtest page and its cards. They follow the rules of panel.h. */
#pragma once

#include "viewer/desk/panels/panel.h"
#include "viewer/desk/playtest/study.h"
#include "viewer/desk/search/thumbnails.h"
#include "viewer/widgets/key.h"

#define CARD_CORNER 10
#define CARD_GAP 14
#define CARD_PADDING 16
#define CARD_HEADING_HEIGHT 44

typedef struct {
    Scroll scroll;
    Thumbnails pictures;
} RouteCards;

/* With `is_one_row`, a row of cards fills the height. */
void route_cards_pass(RouteCards *cards, Study *study, const PanelContext *context, Rect area,
                      bool is_one_row);

typedef enum { CELL_UNUSUAL, CELL_MATCH, CELL_RESULT, CELL_LENGTH, CELL_TAG, CELL_COUNT } CellKind;

typedef struct {
    CellKind kind;
    const char *title; /* of a tag, its name */
    uint32_t column;   /* of a count, among the playtest's */
    double total, width;
} TableColumn;

/* A zeroed one has the unusual matches first. */
typedef struct {
    CellKind sort_kind;
    TagText sort_title;
    bool is_reversed;
    ARRAY(uint32_t) order;     /* of the rows */
    ARRAY(TableColumn) extras; /* the tags and counts, of which those that fit are shown */
    size_t first_extra;
    uint64_t listed_from; /* the study's revision; 0 to sort again */
    Scroll scroll;
    size_t cursor; /* a place in `order` */
    double rows_in_view;
} MatchTable;

void match_table_pass(MatchTable *table, const Study *study, const PanelContext *context, Rect area);
/* False if the key is not the table's. */
bool match_table_key(MatchTable *table, const Study *study, Ui *ui, Key key);

/* These two fill the room under a card's heading. */
void contrast_card_pass(Scroll *scroll, Study *study, const PanelContext *context, Rect area);
void balance_card_pass(Scroll *scroll, Study *study, const PanelContext *context, Rect area);

typedef enum {
    SECTION_OF_ROUTES,
    SECTION_OF_MATCHES,
    SECTION_OF_CONTRAST,
    SECTION_OF_BALANCE,
    PAGE_SECTION_COUNT
} PageSection;

/* A zeroed one is ready. */
typedef struct {
    PageSection section; /* in a small window, the one that shows; in a large one, which of the last two */
    RouteCards routes;
    MatchTable matches;
    Scroll contrast_scroll, balance_scroll;
} Page;

void page_pass(Page *page, Study *study, const PanelContext *context, Rect area);
void page_free(Page *page);

/* For the cards' own use. */

/* A rail from none to all, with the share and its interval on it. */
void page_draw_share(const Painter *painter, Rect rail, double share, size_t trials, Color color);
/* In place of a card's contents. */
void page_draw_nothing(const Painter *painter, Rect area, const char *why);
/* Lights a row that leads somewhere while the pointer is on it. True if it was clicked. */
bool page_row(const PanelContext *context, const char *name, size_t index, Rect row, const char *tip);
/* As study_open_moments. */
void page_open(Study *study, const PanelContext *context, Selection *selection, const char *terms);
