/* Balance: who wins, where the sides meet, deaths soon after a spawn, and who kills whom. */
#include "formats/base/number.h"
#include "viewer/desk/playtest/page.h"

#define ROW_HEIGHT 28

/* The rows are gone through twice, to count them and then for those in view. */
typedef struct {
    Study *study;
    const PanelContext *context;
    VisibleRows rows;
    size_t count;
} Listing;

/* False if the next row is out of view. */
static bool next_row(Listing *listing, Rect *row) {
    const size_t index = listing->count++;
    if (index < listing->rows.first || index >= listing->rows.end) return false;
    *row = rows_rect(&listing->rows, index);
    return true;
}

static void add_heading(Listing *listing, const char *title, const char *legend) {
    const Painter *painter = &listing->context->gui->painter;
    Rect row;
    if (!next_row(listing, &row)) return;
    row = (Rect){row.x + 8, row.y + 6, row.width - 16, row.height - 6};
    rect_take_left(&row, paint_text(painter, row, title, text_bold(THEME_SIZE_SMALL, THEME_TEXT_SOFT)) + 10);
    paint_text(painter, row, legend,
               text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT), ALIGN_RIGHT));
}

/* Draws the words of a row, and leaves in `*row` the room for its bar. True if it was clicked. */
static bool words_pass(const Listing *listing, Rect *row, const char *name, size_t index, Color dot,
                       const char *label, const char *amount) {
    const Painter *painter = &listing->context->gui->painter;
    const bool clicked = page_row(listing->context, name, index, *row, NULL);
    *row = rect_inset(*row, 8, 0);
    paint_disc(painter, (ScreenPoint){row->x + 4, rect_center(*row).y}, 4, dot);
    rect_take_left(row, 16);
    paint_text(painter, rect_take_right(row, 116), amount,
               text_tabular(text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT), ALIGN_RIGHT)));
    paint_text(painter, rect_take_left(row, round(row->width * 0.68)), label,
               text_plain(THEME_SIZE_BODY, THEME_TEXT));
    *row = rect_inset(*row, 8, 0);
    return clicked;
}

/* True if it was clicked. */
static bool add_share(Listing *listing, const char *name, const SideRecord *side, size_t count,
                      size_t whole) {
    Rect row;
    if (whole == 0 || !next_row(listing, &row)) return false;
    Caption label;
    text_format(label.text, sizeof label.text, "%.120s: %zu of %zu", side->title, count, whole);
    const bool clicked =
        words_pass(listing, &row, name, (size_t)(side - listing->study->playtest.balance.sides.items),
                   side->color, label.text, share_text(count, whole, whole).text);
    page_draw_share(&listing->context->gui->painter, row, (double)count / (double)whole, whole, side->color);
    return clicked;
}

static const Match *match_of_row(const Listing *listing, size_t row) {
    return viewing_source(listing->context->viewing, listing->study->playtest.rows.items[row].number);
}

static void open_rounds_won(const Listing *listing, const SideRecord *side) {
    Selection selection = {0};
    text_format(selection.name, sizeof selection.name, "Rounds that %s won", side->title);
    for (size_t i = 0; i < listing->study->playtest.rows.count; i++) {
        const Match *match = match_of_row(listing, i);
        for (size_t r = 0; r < match->replay.rounds.count; r++) {
            const Round *round = &match->replay.rounds.items[r];
            if (round->winner && text_equal(replay_team_name(&match->replay, round->winner), side->team) &&
                !ARRAY_PUSH(selection.picks, (Pick){match, NOBODY, round->start, round->end}))
                break;
        }
    }
    page_open(listing->study, listing->context, &selection,
              query_spell("first:round team=", side->team).text);
}

static void add_wins(Listing *listing, const Balance *balance) {
    const SideRecord *first = balance->sides.items, *end = first + balance->sides.count;
    size_t wins = 0, round_wins = 0;
    for (const SideRecord *side = first; side < end; side++) {
        wins += side->wins;
        round_wins += side->round_wins;
    }
    if (wins > 0) add_heading(listing, "Matches won", "with the 95% interval");
    for (const SideRecord *side = first; wins > 0 && side < end; side++) {
        if (add_share(listing, "wins", side, side->wins, side->matches))
            page_open(listing->study, listing->context, NULL,
                      query_spell("first:match winner=", side->team).text);
    }
    if (round_wins > 0) add_heading(listing, "Rounds won", "");
    for (const SideRecord *side = first; round_wins > 0 && side < end; side++) {
        if (add_share(listing, "round wins", side, side->round_wins, side->rounds))
            open_rounds_won(listing, side);
    }
}

static void open_meetings(const Listing *listing, const Balance *balance) {
    Selection selection = {.name = "First meetings"};
    if (!ARRAY_RESERVE(selection.picks, balance->meetings.count)) return;
    for (size_t i = 0; i < balance->meetings.count; i++) {
        const Meeting *meeting = &balance->meetings.items[i];
        selection.picks.items[selection.picks.count++] =
            (Pick){match_of_row(listing, meeting->match), meeting->entity, meeting->t, meeting->t};
    }
    page_open(listing->study, listing->context, &selection, "");
}

static void add_meetings(Listing *listing, const Balance *balance) {
    const PanelContext *context = listing->context;
    if (balance->meetings.count == 0) return;
    add_heading(listing, "The sides first meet", "median");
    Rect row;
    MeetingSummary summary;
    if (!next_row(listing, &row) || !balance_sum_up_meetings(balance, &summary)) return;
    char where[400], when[48];
    if (summary.area) {
        text_format(where, sizeof where, "In %s, %zu of %zu times", summary.area, summary.area_count,
                    balance->meetings.count);
    } else {
        text_format(where, sizeof where, "Around %s", position_text(context, summary.pos, false).text);
    }
    text_format(when, sizeof when, "after %s s", number_rounded(summary.median_s, 1).text);
    if (words_pass(listing, &row, "meetings", 0, THEME_MARK, where, when)) open_meetings(listing, balance);
}

static void add_spawn_deaths(Listing *listing, const Balance *balance) {
    size_t deaths = 0;
    for (size_t i = 0; i < balance->sides.count; i++) deaths += balance->sides.items[i].deaths;
    if (deaths > 0) add_heading(listing, "Deaths within 5 s of a spawn", "");
    for (size_t i = 0; i < balance->sides.count; i++) {
        const SideRecord *side = &balance->sides.items[i];
        if (!add_share(listing, "spawn deaths", side, side->spawn_deaths, side->deaths)) continue;
        QueryText terms = query_spell("on:spawn team=", side->team);
        text_append(terms.text, sizeof terms.text, " then on:death within %d", SPAWN_DEATH_MS / 1000);
        page_open(listing->study, listing->context, NULL, terms.text);
    }
}

static void open_kills(const Listing *listing, const KillRecord *kills) {
    QueryText terms = query_spell("on:kill team=", kills->killer);
    text_append(terms.text, sizeof terms.text, "%s%s", query_spell(" other.team=", kills->victim).text,
                kills->cause ? query_spell(" cause=", kills->cause).text : "");
    page_open(listing->study, listing->context, NULL, terms.text);
}

static void add_kills(Listing *listing, const Balance *balance) {
    const char *unit = listing->context->viewing->match.unit;
    if (balance->kills.count > 0) add_heading(listing, "Who kills whom", "kills, and their median distance");
    for (size_t i = 0; i < balance->kills.count; i++) {
        const KillRecord *kills = &balance->kills.items[i];
        Rect row;
        if (!next_row(listing, &row)) continue;
        const SideRecord *killer = balance_side(balance, kills->killer);
        const Color color = killer ? killer->color : THEME_TEXT_SOFT;
        char label[400], amount[96];
        text_format(label, sizeof label, "%.100s → %.100s%s%.100s",
                    balance_team_title(balance, kills->killer), balance_team_title(balance, kills->victim),
                    kills->cause ? ", " : "",
                    kills->cause ? death_cause_text(&(Death){.cause = kills->cause}).text : "");
        text_format(amount, sizeof amount, "%zu", kills->count);
        if (kills->distances.count > 0)
            text_append(amount, sizeof amount, "  ·  %s%s%s",
                        number_fixed(quantile(kills->distances.items, kills->distances.count, 0.5), 1).text,
                        unit ? " " : "", unit ? unit : "");
        if (words_pass(listing, &row, "kills", i, color, label, amount)) open_kills(listing, kills);
        const double share = (double)kills->count / (double)balance->kills.items[0].count;
        paint_rounded(&listing->context->gui->painter,
                      (Rect){row.x, rect_center(row).y - 3, greater(row.width * share, 3), 6}, 3, color);
    }
}

static void list_all(Listing *listing) {
    const Balance *balance = &listing->study->playtest.balance;
    listing->count = 0;
    add_wins(listing, balance);
    add_meetings(listing, balance);
    add_spawn_deaths(listing, balance);
    add_kills(listing, balance);
}

void balance_card_pass(Scroll *scroll, Study *study, const PanelContext *context, Rect area) {
    Listing listing = {study, .context = context};
    list_all(&listing);
    if (listing.count == 0)
        page_draw_nothing(&context->gui->painter, area, "The sides never met, and neither won.");
    listing.rows = scroll_pass(scroll, context->gui, "balance", area, listing.count, ROW_HEIGHT);
    list_all(&listing);
}
