/* What drops from the search bar: completions, or for an empty bar recent searches and examples. */
#pragma once

#include "viewer/analysis/find/completion.h"
#include "viewer/desk/preferences.h"
#include "viewer/desk/search/search.h"
#include "viewer/desk/ui.h"

#define MENU_MOST_RECENT 4

/* A zeroed one is empty. */
typedef struct {
    struct {
        QueryText text;
        char hint[sizeof((Completion *)0)->hint];
        bool is_whole;
    } rows[MENU_MOST_RECENT + MOST_COMPLETIONS];
    size_t count;
    int32_t chosen;      /* or -1 */
    bool offers_queries; /* and not words */
    uint64_t listed_from;
    double left; /* where the word at the caret starts, in points */
} SearchMenu;

/* It lies over other panels, so it takes the pointer before them and is drawn after them. */
void search_menu_touch(SearchMenu *menu, Search *search, const Preferences *preferences, Ui *ui, Rect bar);
void search_menu_draw(const SearchMenu *menu, const Search *search, Ui *ui, Rect bar);
/* False if the key is not the menu's. */
bool search_menu_key(SearchMenu *menu, Search *search, Key key);
