#include "viewer/cli/heatmap_output.h"

#include "formats/base/number.h"
#include "viewer/raster/image_file.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/text.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/heat_picture.h"

/* In points. A picture is drawn at a scale of 1 when it has the size of a page. */
#define PAGE_WIDTH 1280
#define PAGE_HEIGHT 800
#define HEADER_HEIGHT 48
#define FOOTER_HEIGHT (HEAT_LEGEND_HEIGHT + 18)
#define MARGIN 24
#define DEFAULT_SCALE 1.25

typedef struct {
    const Heatmap *heatmap;
    const HeatOptions *options;
    bool bare;
    HeatLayer layers[3];
    Renderer renderer;
    Canvas canvas;
    MapDrawing drawing;
} Page;

typedef struct {
    char text[1024];
} Subtitle;

static void add_part(Subtitle *subtitle, const char *first, const char *second) {
    if (!second || !second[0]) return;
    text_append(subtitle->text, sizeof subtitle->text, "%s%s%s", subtitle->text[0] ? "  ·  " : "", first,
                second);
}

static Subtitle subtitle_of(const Page *page) {
    const Filter *filter = &page->options->filter;
    const Match *first = page->heatmap->first;
    Subtitle subtitle = {""};
    char tally[160];
    batch_describe(tally, sizeof tally, &page->heatmap->tally);
    add_part(&subtitle, "", page->heatmap->tally.counted == 1 ? match_title(first) : first->map.name);
    add_part(&subtitle, "", tally);
    add_part(&subtitle, "team ", filter->team);
    add_part(&subtitle, "",
             filter->every_kind           ? "all kinds"
             : filter_states_kind(filter) ? entity_kind_name(filter->kind)
                                          : NULL);
    add_part(&subtitle, "",
             filter->floor                 ? filter->floor
             : first->map.floors.count > 1 ? "all floors"
                                           : NULL);
    for (size_t i = 0; i < filter->tag_count; i++) add_part(&subtitle, "", filter->tags[i]);
    add_part(&subtitle, "from ", filter->has_from ? millis_format(filter->from, 1).text : NULL);
    add_part(&subtitle, "to ", filter->has_to ? millis_format(filter->to, 1).text : NULL);
    add_part(&subtitle, "aligned on ",
             filter->align == ALIGN_LIFE    ? "each life"
             : filter->align == ALIGN_ROUND ? "each round"
                                            : filter->align_event);
    return subtitle;
}

static void draw_header(Page *page, Rect area) {
    const double scale = page->drawing.scale;
    char title[192];
    heat_name_measure(title, sizeof title, page->options);
    shape_rect(&page->canvas, area, THEME_PANEL);
    area = rect_inset(area, MARGIN * scale, 0);
    const TextStyle bold = {THEME_SIZE_TITLE * scale, THEME_TEXT, .weight = WEIGHT_BOLD};
    rect_take_left(&area, text_draw(&page->canvas, page->renderer.fonts, area, title, bold) + 16 * scale);
    text_draw(&page->canvas, page->renderer.fonts, area, subtitle_of(page).text,
              (TextStyle){.size = THEME_SIZE_BODY * scale, .color = THEME_TEXT_SOFT});
}

static void draw_ruler(Page *page, Rect area) {
    const double scale = page->drawing.scale, pixels_per_unit = page->drawing.viewport.pixels_per_unit;
    if (area.width < 120 * scale) return;
    const double length = round_length_under(lesser(220 * scale, area.width / 2) / pixels_per_unit),
                 thickness = greater(round(scale), 1);
    const Rect bar = {round(area.x), round(rect_center(area).y + 3 * scale), round(length * pixels_per_unit),
                      thickness};
    shape_rect(&page->canvas, bar, THEME_TEXT_SOFT);
    shape_rect(&page->canvas, (Rect){bar.x, bar.y - 5 * scale, thickness, 5 * scale}, THEME_TEXT_SOFT);
    shape_rect(&page->canvas, (Rect){rect_right(bar) - thickness, bar.y - 5 * scale, thickness, 5 * scale},
               THEME_TEXT_SOFT);
    const char *unit = page->heatmap->first->unit;
    char label[96];
    text_format(label, sizeof label, "%s %s", number_rounded(length, 9).text, unit ? unit : "");
    rect_take_left(&area, bar.width + THEME_GAP * scale);
    text_draw(&page->canvas, page->renderer.fonts, area, label,
              (TextStyle){.size = THEME_SIZE_SMALL * scale, .color = THEME_TEXT_SOFT});
}

static void draw_single(Page *page, Rect area) {
    const double scale = page->drawing.scale;
    Rect footer = page->bare ? (Rect){0}
                             : rect_inset(rect_take_bottom(&area, round(FOOTER_HEIGHT * scale)),
                                          MARGIN * scale, 9 * scale);
    page->drawing.viewport = viewport_fit(area, page->layers[0].bounds, page->heatmap->first->axes,
                                          page->bare ? 0 : MARGIN * scale);
    heat_draw_on_map(&page->renderer, &page->canvas, &page->drawing, &page->layers[0]);
    if (page->bare) return;
    shape_rect(&page->canvas, rect_inset(footer, -MARGIN * scale, -9 * scale), THEME_PANEL);
    const Rect legend = rect_take_right(&footer, lesser(1.25 * HEAT_LEGEND_WIDTH * scale, footer.width));
    heat_draw_legend(&page->canvas, page->renderer.fonts, &page->layers[0], legend, scale);
    draw_ruler(page, footer);
}

static void draw(Page *page) {
    Rect area = canvas_rect(&page->canvas);
    canvas_clear(&page->canvas, THEME_VOID);
    if (!page->bare) draw_header(page, rect_take_top(&area, round(HEADER_HEIGHT * page->drawing.scale)));
    page->drawing.viewport.area = area;
    if (page->heatmap->comparison) {
        heat_draw_comparison(&page->renderer, &page->canvas, &page->drawing, page->layers, NULL);
    } else {
        draw_single(page, area);
    }
}

static double natural_height(const Page *page, double width, double scale) {
    const PlaneBox bounds = page->layers[0].bounds;
    const double header = page->bare ? 0 : HEADER_HEIGHT * scale,
                 margins = page->bare ? 0 : 2 * MARGIN * scale;
    if (page->heatmap->comparison) return header + heat_comparison_height(bounds, width, scale);
    const double map_height = (width - margins) * clamp(box_height(bounds) / box_width(bounds), 0.2, 1);
    return page->bare ? map_height : header + margins + map_height + FOOTER_HEIGHT * scale;
}

static bool create_canvas(Page *page, const Arguments *arguments) {
    int32_t width = (int32_t)(PAGE_WIDTH * DEFAULT_SCALE), height = 0;
    arguments_size(arguments, &width, &height);
    const double fitting =
        height > 0 ? sqrt((double)width * height / (PAGE_WIDTH * PAGE_HEIGHT)) : DEFAULT_SCALE;
    page->drawing.scale = arguments_number(arguments, OPTION_UI_SCALE, greater(fitting, 0.75));
    if (height == 0)
        height = (int32_t)clamp(ceil(natural_height(page, width, page->drawing.scale)), 1, LIMIT_IMAGE_SIDE);
    return canvas_create(&page->canvas, width, height);
}

static int32_t floor_to_show(const Match *match, const Filter *filter) {
    if (filter->floor) return map_floor_named(&match->map, filter->floor);
    const int32_t ground = map_floor_at(&match->map, 0);
    return ground == NO_FLOOR && match->map.floors.count > 0 ? 0 : ground;
}

bool heatmap_write_png(const Heatmap *heatmap, const Arguments *arguments, Problems *problems) {
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    const Match *first = heatmap->first;
    const Comparison *comparison = heatmap->comparison;
    MapAssets assets = {0};
    Page page = {heatmap, comparison ? &comparison->options : &heatmap->heat->options,
                 .bare = arguments_has(arguments, OPTION_BARE)};
    page.drawing = (MapDrawing){first, &assets, .floor = floor_to_show(first, &page.options->filter)};
    if (!renderer_open(&page.renderer, problems)) return false;
    /* With no map, one match's floor plan would pass for that of them all. */
    if (first->has_map || heatmap->tally.counted == 1) map_assets_open(&assets, first, problems);
    const bool ready = (comparison ? heat_layer_create_compared(page.layers, comparison, first->unit)
                                   : heat_layer_create(page.layers, heatmap->heat, first->unit)) &&
                       create_canvas(&page, arguments);
    if (ready) draw(&page);
    const bool written =
        ready ? image_save_png(&page.canvas, path, problems) : problems_out_of_memory(problems, path);
    canvas_free(&page.canvas);
    for (size_t i = 0; i < COUNT_OF(page.layers); i++) heat_layer_free(&page.layers[i]);
    map_assets_close(&assets);
    renderer_close(&page.renderer);
    return written;
}
